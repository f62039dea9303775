"""Help centres' questions through the real turn: python -m bench.answers DATA_FOLDER [PART…]"""

import argparse
from pathlib import Path

from bench.answers import cost, turns

PARTS = {
    "pretix": turns.pretix,
    "alwaysdata_fr": turns.alwaysdata_fr,
    "techqa": turns.techqa,
    "mtrag": turns.mtrag,
    "prompt": turns.prompt,
    "cost": cost.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds help_centres/")
    parser.add_argument("parts", nargs="*", help=f"default: {', '.join(PARTS)}")
    parser.add_argument("--tuning", action="store_true", help="ask what the weights were fitted on")
    parser.add_argument("--show", action="store_true", help="print each reply that did not help")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"No part {min(unknown)}. Choose from {', '.join(PARTS)}.")
    run = turns.Run(given.data / "help_centres", given.tuning, given.show)
    for name in given.parts or PARTS:
        PARTS[name](run)


if __name__ == "__main__":
    main()
