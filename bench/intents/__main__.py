"""Intent routing on public data: python -m bench.intents DATA_FOLDER [PART…]"""

import argparse
from collections.abc import Callable
from pathlib import Path

from bench.intents import dialogue, flywheel, rivals, single, third_layer
from bench.intents.sets import Bench
from bench.scratch import scratch_desk


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds clinc150/, banking77/, sgd/ and the rest")
    parser.add_argument("parts", nargs="*", help="default: all but `model`")
    parser.add_argument("--split", choices=["test", "val"], default="test", help="tune on val")
    parser.add_argument("--peer", metavar="PYTHON", help="one that has peer-requirements.txt")
    parser.add_argument("--encoder", help="for the part `languages`")
    parser.add_argument("--model", nargs=2, metavar=("URL", "NAME"), help="for the part `model`")
    given = parser.parse_args()
    parts: dict[str, Callable[[Bench], None]] = {
        "accuracy": single.accuracies,
        "budget": single.budgets,
        "unsupported": single.unsupported,
        "languages": lambda bench: single.languages(bench, given.encoder),
        "follow-ups": dialogue.follow_ups,
        "pairs": dialogue.pairs,
        "rivals": lambda bench: rivals.measure(bench, given.peer),
        "flywheel": flywheel.measure,
        "model": third_layer.measure,
    }
    chosen = given.parts or list(parts)[:-1]
    if unknown := set(chosen) - set(parts):
        parser.error(f"No part {min(unknown)}. Choose from {', '.join(parts)}.")
    if ("model" in chosen) != bool(given.model):
        parser.error("The part `model` and --model go together.")
    settings = dict(zip(("openai_base_url", "model"), given.model or (), strict=False))
    with scratch_desk(**settings) as desk:
        bench = Bench(desk, given.data, given.split)
        for name in chosen:
            parts[name](bench)


if __name__ == "__main__":
    main()
