"""Texts and queries as words. Both databases get the same ones, and neither parses user input."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex

from core.errors import InvalidError
from core.text import fold

QUERY_WORDS = 24
_WORD_CHARS = 60
# Scripts without spaces go by the character. Digits stand apart, so 10442 finds ORD10442.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = regex.compile(rf"(?V1)[{_UNSPACED}]|\p{{N}}+|[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]+")
_NO_LETTER = regex.compile(r"[^\p{L}\p{M}\p{N}]")
_PLAIN = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})  # noqa: RUF001
_TERM = regex.compile(r'["“”„«»]([^"“”„«»]*)["“”„«»]?|([^\s"“”„«»]+)')

Span = tuple[int, int]


@lru_cache(maxsize=20_000)
def _plain(word: str) -> str:
    return str(_NO_LETTER.sub("", fold(word).lower().translate(_PLAIN)))[:_WORD_CHARS]


def _placed(text: str) -> list[tuple[str, Span]]:
    found = ((_plain(one[0][: 2 * _WORD_CHARS]), one.span()) for one in _WORD.finditer(text))
    return [(word, span) for word, span in found if word]


def words_of(text: str) -> list[str]:
    """Only letters and digits, without case or accents."""
    return [word for word, _ in _placed(text)]


@dataclass(frozen=True)
class Term:
    """Words that must follow each other, as in a quoted phrase or an email address."""

    words: tuple[str, ...]
    prefix: bool
    """The last word may go on."""

    def starts(self, words: Sequence[str]) -> Iterator[int]:
        *first, last = self.words
        for end in range(len(first), len(words)):
            ends = words[end].startswith(last) if self.prefix else words[end] == last
            if ends and list(words[end - len(first) : end]) == first:
                yield end - len(first)


def read_query(query: str) -> list[Term]:
    found = (Term(tuple(words_of(a or b)), prefix=not a) for a, b in _TERM.findall(query))
    terms = list(dict.fromkeys(term for term in found if term.words))
    if (count := sum(len(term.words) for term in terms)) > QUERY_WORDS:
        raise InvalidError(f"The search has {count} words; the limit is {QUERY_WORDS}.")
    return terms


def matches(text: str, terms: Sequence[Term]) -> dict[Term, list[Span]]:
    """Where in the text each term is, for those that it has."""
    placed = _placed(text) if terms else []
    words = [word for word, _ in placed]
    found = {
        term: [
            (placed[at][1][0], placed[at + len(term.words) - 1][1][1]) for at in term.starts(words)
        ]
        for term in terms
    }
    return {term: spans for term, spans in found.items() if spans}


def marks(text: str, terms: Sequence[Term]) -> list[Span]:
    """In order, with those that overlap joined."""
    joined: list[Span] = []
    for start, end in sorted(span for spans in matches(text, terms).values() for span in spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
