"""How well the templates' signals are detected, with no chat model."""

import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bench.config.vectors import template_config
from core.config.schema import Config
from core.models.encoder import load_encoder
from core.models.names import DEFAULT_ENCODER
from core.signals.detector import detect

HELD_OUT = Path(__file__).with_name("signals_held_out.csv")
TUNING = Path(__file__).with_name("signals_tuning.csv")
TARGET = 0.85


def read_messages(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def fired_by(config: Config, message: str) -> set[str]:
    encoder = load_encoder(DEFAULT_ENCODER)
    found = detect(encoder, config, message, lambda _: encoder.embed(message))
    return {one.signal for one in found.fired}


def detected(path: Path) -> Iterator[tuple[dict[str, str], set[str]]]:
    rows = read_messages(path)
    configs = {name: template_config(name) for name in {row["template"] for row in rows}}
    for row in rows:
        yield row, fired_by(configs[row["template"]], row["text"])


def measure(path: Path = HELD_OUT) -> dict[str, float]:
    """Each pair of a message and a signal is a trial."""
    tallies: dict[str, Counter[str]] = {}
    quiet = Counter[bool]()
    for row, fired in detected(path):
        labelled = set(row["signals"].split())
        if not labelled:
            quiet[not fired] += 1
        for group in ("all", row["language"], row["template"]):
            tallies.setdefault(group, Counter()).update(
                right=len(fired & labelled), fired=len(fired), labelled=len(labelled)
            )
    total = tallies["all"]
    figures = {
        f"F1, {group}": 2 * one["right"] / (one["fired"] + one["labelled"])
        for group, one in tallies.items()
    }
    figures["precision"] = total["right"] / total["fired"]
    figures["recall"] = total["right"] / total["labelled"]
    figures["unlabelled messages that fire nothing"] = quiet[True] / quiet.total()
    return {name: round(figure, 3) for name, figure in figures.items()}


def detecting() -> None:
    for name, path in (("tuning", TUNING), ("held-out", HELD_OUT)):
        figures = measure(path)
        print(f"{len(read_messages(path))} {name} messages:")
        print("\n".join(f"  {label}: {figure:.3f}" for label, figure in figures.items()))
    print(f"target F1 {TARGET}: {'met' if figures['F1, all'] >= TARGET else 'MISSED'}")
