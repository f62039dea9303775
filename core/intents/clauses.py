"""Cutting a message where a second request may begin."""

import re
from functools import cache

from core import text
from core.languages import languages

_MOST = 4
_LEAST_WORDS = 3


@cache
def _breaks(codes: tuple[str, ...]) -> re.Pattern[str]:
    joiners = "|".join(filter(None, (languages()[code].dialogue.joiners for code in codes)))
    joiner = rf"(?:{joiners or '$^'})\b,?\s+"
    return re.compile(rf"(?:(?<=[.?!;])\s+|\n\s*)(?:{joiner})*|,?\s(?:{joiner})+", re.IGNORECASE)


def clauses(message: str, codes: list[str]) -> list[tuple[int, int]]:
    """Where each begins and ends. Empty unless there are two to four that could ask something."""
    edges = [0]
    for found in _breaks(tuple(codes)).finditer(message):
        edges += found.span()
    edges.append(len(message))
    spans = [
        (start, end)
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        if len(text.words(message[start:end])) >= _LEAST_WORDS
    ]
    return spans if 2 <= len(spans) <= _MOST else []
