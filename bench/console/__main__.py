"""The console in Chromium: python -m bench.console [PART…]"""

import argparse
import os
import shutil
from collections.abc import Callable

from playwright.sync_api import Browser, sync_playwright

from bench.console import inbox, pages, pictures, traces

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
    if not (path := shutil.which(os.environ.get("CHROMIUM", "chromium"))):
        parser.error("Put Chromium on PATH, or name it in CHROMIUM.")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        for name in chosen:
            PARTS[name](browser)


if __name__ == "__main__":
    main()
