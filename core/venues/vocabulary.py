"""The phrases that count in a search: a catalog's own values, and each language's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from core import text
from core.languages import VenueRole, function_words, languages
from core.venues.records import Venue, listed

_ONE_TYPO_FROM = 5
_TWO_TYPOS_FROM = 9


@dataclass(frozen=True)
class Meaning:
    role: VenueRole
    value: str = ""


def key(phrase: str) -> str:
    return " ".join(re.findall(r"\w+", text.fold(phrase)))


@cache
def _known() -> dict[str, Meaning]:
    """Of every language at once, as a catalog need not be in its visitor's language."""
    known = {part: Meaning("filler") for word in function_words() for part in key(word).split()}
    for words in (language.venues for language in languages().values()):
        for role, phrases in words.roles.items():
            known |= {key(phrase): Meaning(role) for phrase in listed(phrases)}
        for role, things in words.things.items():
            for thing, phrases in things.items():
                known |= {key(said): Meaning(role, thing) for said in (thing, *listed(phrases))}
    return known


def concept(value: str) -> str:
    """The same for "Patio" and "terrasse"."""
    meaning = _known().get(key(value))
    return key(meaning.value if meaning and meaning.value else value)


def is_dish(value: str) -> bool:
    return _known().get(key(value), Meaning("filler")).role == "dish"


class Vocabulary:
    def __init__(self, venues: Sequence[Venue]) -> None:
        tags = {Meaning("feature", one) for venue in venues for one in venue.features}
        tags |= {Meaning("area", one) for venue in venues for one in listed(venue.area)}
        tags |= {Meaning("kind", one) for venue in venues for one in listed(venue.kind)}
        own = {concept(tag.value): tag for tag in sorted(tags, key=lambda t: (t.role, t.value))}
        # A later entry wins, so a venue called "Best" does not take over that word.
        self._meanings = {key(venue.name): Meaning("name", venue.name) for venue in venues}
        for phrase, meaning in _known().items():
            self._meanings[phrase] = own.get(key(meaning.value) or phrase, meaning)
        self._meanings |= own
        self._by_initial: dict[str, list[str]] = {}
        for phrase, meaning in self._meanings.items():
            if meaning.value or meaning.role in ("cheap", "cheaper", "upscale", "venue"):
                self._by_initial.setdefault(phrase[:1], []).append(phrase)

    def exactly(self, phrase: str) -> Meaning | None:
        return self._meanings.get(phrase)

    def nearly(self, phrase: str) -> Meaning | None:
        """A typo may not be in the first letter or in a number: "Zone 1" is not "Zone 2"."""
        candidates = self._by_initial.get(phrase[:1], [])
        for near, typos, _ in process.extract(
            phrase, candidates, scorer=OSA.distance, score_cutoff=2
        ):
            lengths = len(near), len(phrase)
            allowed = (max(lengths) >= _ONE_TYPO_FROM) + (min(lengths) >= _TWO_TYPOS_FROM)
            if typos <= allowed and re.findall(r"\d", near) == re.findall(r"\d", phrase):
                return self._meanings[near]
        return None
