"""The sentences of retrieved text, and where a quote stands in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.research import vocabulary
from core.sentences import sentence_spans
from core.sources.records import Document

QUOTE_CHARS = 700
_ALIKE = ["'‘’", '"“”', "-–—−"]


@dataclass(frozen=True)
class Passage:
    document: Document
    start: int
    end: int

    @property
    def quote(self) -> str:
        return self.document.text[self.start : self.end]


def _clipped(document: Document, start: int, end: int) -> Passage:
    """Text without full stops, such as a pasted list, is cut between words."""
    if end - start > QUOTE_CHARS:
        end = max(document.text.rfind(" ", start, start + QUOTE_CHARS), start + QUOTE_CHARS // 2)
    return Passage(document, start, end)


def sentences(document: Document) -> list[Passage]:
    """Those that assert something: no question, and no "read on to find out"."""
    passages = (_clipped(document, *span) for span in sentence_spans(document.text))
    return [
        passage
        for passage in passages
        if not passage.quote.endswith("?") and not vocabulary.filler().search(passage.quote)
    ]


def excerpt(passages: Sequence[Passage]) -> str:
    """Sentences of one document in their own order, with a mark where some are left out."""
    parts, end = [], None
    for passage in sorted(passages, key=lambda one: one.start):
        if end is not None and passage.document.text[end : passage.start].strip():
            parts.append("[…]")
        parts.append(passage.quote)
        end = passage.end
    return " ".join(parts)


def locate(quote: str, body: str) -> tuple[int, int] | None:
    """Letter case, spacing and the style of quotation marks and dashes may differ. No word may."""

    def pattern(char: str) -> str:
        alike = next((group for group in _ALIKE if char in group), None)
        return f"[{alike}]" if alike else re.escape(char)

    words = quote.strip().strip("\"“”'‘’….").split()
    if not words:
        return None
    spaced = r"\s+".join("".join(map(pattern, word)) for word in words)
    found = re.search(rf"(?<!\w){spaced}(?!\w)", body, re.IGNORECASE)
    return found.span() if found else None
