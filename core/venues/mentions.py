"""What a message says of venues, in its order, including what no catalog or language lists."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from core.languages import VenueRole, languages
from core.venues.vocabulary import Meaning, Vocabulary, key

_LONGEST_PHRASE = 6
_MONEY = r"[$€£] ?\d+|\b\d+ ?[$€£]"


@dataclass(frozen=True)
class Mention:
    role: VenueRole
    value: str
    negated: bool


@cache
def _pieces() -> re.Pattern[str]:
    listed = [language.venues for language in languages().values()]
    rating = "|".join(pattern for words in listed for pattern in words.ratings)
    money = "|".join([_MONEY, *(pattern for words in listed for pattern in words.amounts)])
    return re.compile(
        rf"(?P<rating>{rating})|(?P<other>{money})|(?P<price>[$€£]{{1,4}})|(?P<pause>[,.;!?])|\w+",
        re.IGNORECASE,
    )


def _next_phrase(words: Sequence[str], vocabulary: Vocabulary) -> tuple[Meaning, int]:
    # Folded, the French "à" would be the English article.
    if any(words[0].lower() in one.venues.accented_in for one in languages().values()):
        return Meaning("in"), 1
    keys = [key(word) for word in words]
    for size in range(len(words), 0, -1):
        phrase = " ".join(keys[:size])
        all_known = all(map(vocabulary.exactly, keys[:size]))
        meaning = vocabulary.exactly(phrase) or (None if all_known else vocabulary.nearly(phrase))
        if meaning:
            return meaning, size
    return Meaning("filler") if words[0][0].isdigit() else Meaning("unknown", words[0]), 1


def _meanings(message: str, vocabulary: Vocabulary) -> Iterator[Meaning]:
    pieces = _pieces().finditer(unicodedata.normalize("NFKC", message))
    roles: dict[str | None, VenueRole] = {r: r for r in ("rating", "other", "price", "pause")}
    for group, run in groupby(pieces, key=lambda piece: piece.lastgroup):
        words = [piece[0] for piece in run]
        if group:
            yield from (Meaning(roles[group], word) for word in words)
        while words and not group:
            meaning, size = _next_phrase(words[:_LONGEST_PHRASE], vocabulary)
            del words[:size]
            yield meaning


def _joined(meanings: Iterator[Meaning]) -> Iterator[Meaning]:
    """Neighbouring unknown words are one thing, as in "Notting Hill"."""
    for role, run in groupby(meanings, key=lambda meaning: meaning.role):
        if role == "unknown":
            yield Meaning(role, " ".join(meaning.value for meaning in run))
        elif role != "article":
            yield from run


def _placed(meanings: list[Meaning]) -> Iterator[Meaning]:
    """An unknown word is a wish, unless it is said in passing beside one that is understood."""
    roles = ["pause", *(meaning.role for meaning in meanings), "pause"]
    alone = sum(bool(meaning.value) and meaning.role != "pause" for meaning in meanings) == 1
    for before, meaning, after in zip(roles, meanings, roles[2:], strict=False):
        proper_noun = before != "pause" and meaning.value.istitle()
        in_passing = "filler" in (before, after) and {before, after} <= {"filler", "pause"}
        if meaning.role != "unknown":
            yield meaning
        elif before == "in":
            yield Meaning("area", meaning.value)
        elif in_passing and not (proper_noun or alone):
            yield Meaning("pause")
        else:
            yield Meaning("other", meaning.value)


def read_mentions(message: str, vocabulary: Vocabulary) -> list[Mention]:
    """A negation holds for the next wish, and for those that "or" joins to it."""
    mentions: list[Mention] = []
    negated = False
    for meaning in _placed(list(_joined(_meanings(message, vocabulary)))):
        if meaning.role in ("not", "pause"):
            negated = meaning.role == "not"
        elif meaning.role == "or":
            negated = bool(mentions) and mentions[-1].negated
        elif meaning.role not in ("filler", "in", "with", "venue"):
            mentions.append(Mention(meaning.role, meaning.value, negated))
            negated = False
    return mentions
