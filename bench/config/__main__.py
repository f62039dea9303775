"""Config, signals and what-if: python -m bench.config [PART…]"""

import argparse
from collections.abc import Callable

from bench.config import cascade, replay, signals

PARTS: dict[str, Callable[[], None]] = {
    "resolve": cascade.resolving,
    "publish": cascade.publishing,
    "signals": signals.detecting,
    "replay": replay.equality,
    "replay-cost": replay.cost,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; default: all")
    chosen = parser.parse_args().parts or list(PARTS)
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"No part {min(unknown)}. Choose from {', '.join(PARTS)}.")
    for name in chosen:
        PARTS[name]()


if __name__ == "__main__":
    main()
