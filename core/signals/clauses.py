"""A message's clauses, and which of them are negated."""

import re
from dataclasses import dataclass
from functools import cache

from core import text
from core.languages import languages
from core.signals.words import courtesies, pattern
from core.visitors.reading import EMAIL

_PUNCTUATION = re.compile(r"[.,:](?=\s|$)|[;!?\n…]|(?<=\D),|\s[-–—]\s")


@dataclass(frozen=True)
class Clause:
    text: str
    negated: bool = False
    refuses: bool = False


@cache
def _refusal() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(known.refusal for known in languages().values())})\b")


def refuses(message: str) -> bool:
    return bool(_refusal().search(text.fold(message)))


def is_negated(said: str) -> bool:
    return bool(pattern("negation").search(pattern("harmless").sub(" ", text.fold(said))))


def _aligned(message: str) -> str:
    """Folded letter by letter, so that a place in it is the same place in the message."""
    if message.isascii():
        return message.lower()
    return "".join(text.fold(char)[:1] or " " for char in message)


def _breaks(message: str, folded: str) -> list[tuple[int, int]]:
    found = [one.span() for one in _PUNCTUATION.finditer(message)]
    found += [one.span() for one in pattern("turns").finditer(folded)]
    found += [
        one.span()
        for one in pattern("joiners").finditer(folded)
        if pattern("openers").match(folded, one.end() + 1)
    ]
    return [*sorted(found), (len(message), len(message))]


def split_clauses(message: str) -> list[Clause]:
    """Without greetings and addresses. "We don't need SSO, SAML or SCIM" is negated to its end."""
    message = EMAIL.sub(" ", message)
    folded, start = _aligned(message), 0
    clauses: list[Clause] = []
    listed: int | None = None  # Where the items after a negated clause begin.
    for end, after in _breaks(message, folded):
        said, plain = message[start:end].strip(), folded[start:end].strip()
        if not set(text.words(said)) <= courtesies():
            refusal = refuses(said)
            clause = Clause(
                said + "?" * (message[end:after] == "?"), refusal or is_negated(said), refusal
            )
            clauses.append(clause)
            if clause.negated:
                listed = len(clauses)
            elif pattern("openers").match(plain):
                listed = None
            elif listed is not None and pattern("alternatives").search(plain):
                clauses[listed:] = [Clause(one.text, True, True) for one in clauses[listed:]]
        if message[end:after] != ",":
            listed = None
        start = max(start, after)
    return clauses
