"""Clients made from public data, through the functions that the commands call."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from core.accounts.access import SYSTEM
from core.clients.templates import create_client
from core.config import editing, paths
from core.config.schema import OUT_OF_SCOPE
from core.intents.examples import import_examples
from core.intents.files import read_examples
from core.intents.records import Example
from core.intents.training import train
from core.intents.trying import Verdict, classify_texts
from core.services import Services
from graphs.desk import Desk

# The files to train on and to score, for the test split and for the validation split.
_FILES = {
    "clinc150": ("clinc150", "train", "train"),
    "banking77": ("banking77", "train", "train_minus_val"),
    "clinc150-10": ("clinc150", "train_10shot", "train_10shot"),
    "banking77-10": ("banking77", "train_10shot", "train_10shot"),
}
NAMES = list(_FILES)


def share(outcomes: Iterable[bool]) -> str:
    counted = list(outcomes)
    return f"{sum(counted) / len(counted):.1%}" if counted else "-"


@dataclass
class Bench:
    desk: Desk
    data: Path
    split: str
    _made: set[str] = field(default_factory=set)

    @property
    def services(self) -> Services:
        return self.desk.services

    def read(self, name: str) -> list[Example]:
        return read_examples(self.data / f"{name}.csv")

    def training(self, name: str) -> list[Example]:
        folder, for_test, for_val = _FILES[name]
        return self.read(f"{folder}/{for_test if self.split == 'test' else for_val}")

    def scored(self, name: str) -> list[Example]:
        return self.read(f"{_FILES[name][0]}/{self.split}")

    def in_scope(self, name: str) -> list[Example]:
        return [one for one in self.scored(name) if one.intent != OUT_OF_SCOPE]

    def client(self, slug: str, examples: Sequence[Example] | None = None) -> str:
        """From `blank`, with the default config. It is trained once."""
        if slug not in self._made:
            self._made.add(slug)
            create_client(self.services, SYSTEM, slug, "blank")
            if rows := self.training(slug) if examples is None else examples:
                import_examples(self.services, SYSTEM, slug, rows)
                train(self.services, SYSTEM, slug)
        return slug

    def configure(self, slug: str, settings: dict[str, Any]) -> None:
        changes = {paths.parse(path): value for path, value in settings.items()}
        editing.edit_config(self.services, SYSTEM, slug, changes=changes)

    def classify(
        self, slug: str, rows: Sequence[Example], **options: Any
    ) -> list[tuple[Example, Verdict]]:
        verdicts = classify_texts(self.services, SYSTEM, slug, [r.text for r in rows], **options)
        return list(zip(rows, verdicts, strict=True))


def accuracy(results: Iterable[tuple[Example, Verdict]]) -> str:
    return share(row.intent == got.intent for row, got in results if row.intent != OUT_OF_SCOPE)
