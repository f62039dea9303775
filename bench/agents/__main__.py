"""The specialists and the guard: python -m bench.agents guard DATA_FOLDER | tokens URL MODEL"""

import argparse
from pathlib import Path

from bench.agents import guard, tokens


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(dest="part", required=True)
    parts.add_parser("guard").add_argument("data", type=Path, help="holds banking77/ and clinc150/")
    counting = parts.add_parser("tokens")
    counting.add_argument("url", help="of an OpenAI-compatible server")
    counting.add_argument("model")
    given = parser.parse_args()
    if given.part == "guard":
        guard.measure(given.data)
    else:
        tokens.measure(given.url, given.model)


if __name__ == "__main__":
    main()
