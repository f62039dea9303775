"""The knowledge base on public data: python -m bench.knowledge DATA_FOLDER [PART…]"""

import argparse
from pathlib import Path

from bench.knowledge import covid, scale
from bench.scratch import scratch_desk

PARTS = {"recall": covid.recall, "abstention": covid.abstention, "scale": scale.measure}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds covid_faq/ and fm2/")
    parser.add_argument("parts", nargs="*", help=f"default: {', '.join(PARTS)}")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"No part {min(unknown)}. Choose from {', '.join(PARTS)}.")
    with scratch_desk() as desk:
        for name in given.parts or PARTS:
            PARTS[name](desk, given.data)


if __name__ == "__main__":
    main()
