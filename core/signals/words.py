"""What detection knows of each language, from data/signals."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

import regex
import yaml
from pydantic import BaseModel

from core.languages import languages
from core.settings import DATA

_NEVER = "(?!)"
_LONGEST_PHRASE = 4
_SHORTEST_STEM = 3


class Words(BaseModel, extra="forbid"):
    negation: str = _NEVER
    harmless: str = _NEVER
    turns: str = _NEVER
    joiners: str = _NEVER
    openers: str = _NEVER
    alternatives: str = _NEVER
    courtesy: str = ""
    kinds: dict[str, str] = {}
    ordinary: list[str] = []
    glossary: str = ""

    @cached_property
    def meanings(self) -> dict[str, str]:
        pairs = (entry.replace("_", " ").split("=") for entry in self.glossary.split())
        return dict(pairs)

    def meaning(self, word: str) -> str | None:
        known = self.meanings
        if word in known:
            return known[word]
        if word[-1] in "sx" and len(word) > _SHORTEST_STEM and (one := known.get(word[:-1])):
            return re.sub(r"(?<=[^aeou])ys$", "ies", one if one[-1] == "s" else f"{one}s")
        stems = (f"{word[:end]}*" for end in range(len(word), _SHORTEST_STEM - 1, -1))
        return next((known[stem] for stem in stems if stem in known), None)

    def gloss(self, folded: Sequence[str]) -> list[tuple[str, range]]:
        """Each English word or phrase, with the places of the words that it stands for."""
        glossed, at = [], 0
        while at < len(folded):
            ends = range(min(at + _LONGEST_PHRASE, len(folded)), at + 1, -1)
            end = next((end for end in ends if " ".join(folded[at:end]) in self.meanings), at + 1)
            said = " ".join(folded[at:end])
            if (meaning := self.meaning(said)) != "":
                glossed.append((meaning or said, range(at, end)))
            at = end
        return glossed


@cache
def words_of(code: str) -> Words:
    path = DATA / "signals" / f"{code}.yaml"
    return Words.model_validate(yaml.safe_load(path.read_bytes())) if path.exists() else Words()


@cache
def pattern(name: str) -> regex.Pattern[str]:
    """Of all languages: a visitor may write in one that the client does not answer in."""
    either = "|".join(getattr(words_of(code), name) for code in languages())
    return regex.compile(rf"\b(?:{either})(?:\b|(?<=\W))")


@cache
def courtesies() -> frozenset[str]:
    return frozenset(word for code in languages() for word in words_of(code).courtesy.split())


@cache
def kinds() -> dict[str, str]:
    return {word: kind for kind, said in words_of("en").kinds.items() for word in said.split()}
