"""Importing events, and the funnel page: python -m bench.analytics"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.analytics import events, page

SIZES = (500_000, 5_000_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the events for the next run")
    kept = parser.parse_args().keep
    if not (path := shutil.which(os.environ.get("CHROMIUM", "chromium"))):
        parser.error("Put Chromium on PATH, or name it in CHROMIUM.")
    with tempfile.TemporaryDirectory() as scratch:
        homes = [Path(kept or scratch, str(size)) for size in SIZES]
        for home, size in zip(homes, SIZES, strict=True):
            if not home.exists():
                events.measure(home, size)
        with sync_playwright() as playwright:
            quiet = ["--disable-background-networking", "--disable-component-update"]
            page.measure(playwright.chromium.launch(executable_path=path, args=quiet), homes)


if __name__ == "__main__":
    main()
