"""The console in Chromium: python -m bench.console [PART…]"""

import argparse
from collections.abc import Callable

from playwright.sync_api import Browser

from bench.console import inbox, pages, pictures, traces
from bench.console.stage import find_chromium, launched

PARTS: dict[str, Callable[[Browser], None]] = {
    "speed": inbox.speed,
    "team": inbox.team,
    "traces": traces.measure,
    "pages": pages.measure,
    "pictures": pictures.take,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; default: the measures")
    chosen = parser.parse_args().parts or list(PARTS)[:-1]
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"No part {min(unknown)}. Choose from {', '.join(PARTS)}.")
    with launched(find_chromium(parser)) as browser:
        for name in chosen:
            PARTS[name](browser)


if __name__ == "__main__":
    main()
