"""python -m bench.research DATA_FOLDER [PART…]. docs/benchmarks.md has the method."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bench.research import conflicts, parallel, reports


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help="all that this machine can run, if none is named")
    parser.add_argument("--queries", type=int, default=reports.QUERIES)
    parser.add_argument("--split", choices=["val", "test"], default="test")
    parser.add_argument("--model", nargs=2, metavar=("URL", "NAME"), help="a real chat model")
    given = parser.parse_args()
    data, count = given.data, given.queries

    parts: dict[str, Callable[[], dict[str, Any]]] = {
        "citations": lambda: reports.without_model(data, count, nli=False),
        "fabrication": lambda: reports.fabricating_model(data),
        "parallel": lambda: parallel.measure(data),
        "conflicts": lambda: conflicts.measure(data, given.split, nli=False),
        "citations-nli": lambda: reports.without_model(data, count, nli=True),
        "conflicts-nli": lambda: conflicts.measure(data, given.split, nli=True),
    }
    if given.model:
        parts["model"] = lambda: reports.real_model(data, count, *given.model)
    if unknown := set(given.parts) - parts.keys():
        parser.error(
            f"Cannot run {', '.join(unknown)}. Choose from {', '.join(parts)}. "
            "The part model needs --model."
        )
    for name in given.parts or parts:
        print(name)
        for figure, value in parts[name]().items():
            print(f"  {figure}: {round(value, 3)}", flush=True)


if __name__ == "__main__":
    main()
