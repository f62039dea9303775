"""Importing events, and the funnel page: python -m bench.analytics"""

import argparse
import tempfile
from pathlib import Path

from bench.analytics import events, page
from bench.console.stage import find_chromium, launched

SIZES = (500_000, 5_000_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the events for the next run")
    kept = parser.parse_args().keep
    chromium = find_chromium(parser)
    with tempfile.TemporaryDirectory() as scratch:
        homes = [Path(kept or scratch, str(size)) for size in SIZES]
        for home, size in zip(homes, SIZES, strict=True):
            if not home.exists():
                events.measure(home, size)
        with launched(chromium) as browser:
            page.measure(browser, homes)


if __name__ == "__main__":
    main()
