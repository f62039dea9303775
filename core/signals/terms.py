"""A text as detection compares it: in English, and as terms that lead back to the typed words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from core import text
from core.languages import languages
from core.signals.words import kinds, words_of

_TOKEN = re.compile(r"\d{1,3}(?:[ ,.\u00a0\u202f]\d{3})+\b|\d+(?=k\b)|[\w\u0300-\u036f]+|[$€£]")
_ENDING = re.compile(r"(?<=...)(?:ies|ing|ed|es|e|s|y)$")
_STEM_LETTERS = 6
_MANY = 10


@dataclass(frozen=True)
class Phrasing:
    english: str
    """The text itself, unless its language has a glossary."""
    typed: Sequence[str]
    terms: dict[str, set[int]]
    """Each with its places in `typed`."""


def _glossed_from(folded: Sequence[str], codes: Sequence[str]) -> str | None:
    """The language whose glossary knows most of the words, unless more of them are English."""
    english = sum(word in languages()["en"].markers for word in folded)
    for code in codes:
        if (words := words_of(code)).glossary:
            marked = sum(word in languages()[code].markers for word in folded)
            foreign = sum((words.meaning(word) or word).lower() != word for word in folded)
            if marked > english or (marked == english and 2 * foreign >= len(folded) > 0):
                return code
    return None


def _kind(word: str) -> str | None:
    if word in "$€£":
        return "_money"
    if (digits := re.sub(r"[\s,.]", "", word)).isdecimal():
        return "_many" if len(digits) > 6 or int(digits) >= _MANY else "_few"
    return kinds().get(word)


def read_phrasing(said: str, codes: Sequence[str]) -> Phrasing:
    tokens = [(one, plain) for one in _TOKEN.findall(said) if (plain := text.fold(one))]
    typed, folded = [one for one, _ in tokens], [plain for _, plain in tokens]
    glossed = [(word, range(at, at + 1)) for at, word in enumerate(folded)]
    if code := _glossed_from(folded, codes):
        glossed = words_of(code).gloss(folded)
        said = " ".join(word for word, _ in glossed) + "?" * said.endswith("?")

    terms: dict[str, set[int]] = {}
    row: list[tuple[str, range]] = []
    for phrase, places in glossed:
        for word in [phrase] if phrase[0].isdigit() else re.split("[ -]", phrase.lower()):
            kind, stem = _kind(word), _ENDING.sub("", word)[:_STEM_LETTERS]
            for term in {kind} if kind in {"_many", "_few", "_date"} else {kind, stem}:
                if term:
                    terms.setdefault(term, set()).update(places)
            row.append((kind or stem, places))
    for (first, here), (second, there) in pairwise(row):
        terms.setdefault(f"{first} {second}", set()).update(here, there)
    return Phrasing(said, typed, terms)
