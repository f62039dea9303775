"""A PDF as plain blocks. It has only lines, so headings are told by their size.

PDFium reads it, because markitdown's converter drops pages and sizes, and runs words together
on any page that it takes for a form.
"""

import re
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2
from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex

from core.knowledge.reading.blocks import (
    HEADING_CHARS,
    LOOKS_LIKE_HEADING,
    Block,
    is_item,
    is_question,
)

_LARGER = 1.12
_FULL_LINE = 0.7
_PARAGRAPH_GAP = 1.7
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_CONTENTS_LINE = re.compile(r"(\. ?){5}\s*\d+$")
# PDFium is not thread-safe.
_reading = threading.Lock()


@dataclass(frozen=True)
class _Line:
    text: str
    size: int
    bottom: float
    page: int


def _lines(page: pypdfium2.PdfTextPage, number: int) -> Iterator[_Line]:
    for line in _LINE.finditer(page.get_text_range()):
        ends = (
            FPDFText_GetCharIndexFromTextIndex(page, at) for at in (line.start(), line.end() - 1)
        )
        boxes = [page.get_charbox(at, loose=True) for at in ends]
        size = min(top - bottom for _, bottom, _, top in boxes)
        # U+FFFE stands where a word was hyphenated.
        yield _Line(line[0].replace("\ufffe", ""), round(size), boxes[0][1], number)


def _without_margins(pages: Sequence[list[_Line]]) -> list[_Line]:
    """Running heads and page numbers stand at the same height on most pages."""

    def place(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.bottom)

    edges = Counter(at for page in pages for at in set(map(place, page[:1] + page[-1:])))
    most = max(2, len(pages) / 2)
    return [line for page in pages for line in page if edges[place(line)] <= most]


def _paragraphs(lines: Sequence[_Line]) -> Iterator[tuple[_Line, str]]:
    """Each with its first line."""
    widths = sorted(len(line.text) * line.size for line in lines)
    full = _FULL_LINE * widths[len(widths) * 9 // 10]
    first, text = lines[0], lines[0].text
    for line, following in pairwise(lines):
        near = line.bottom - following.bottom < _PARAGRAPH_GAP * line.size
        alike = abs(line.size - following.size) <= 1
        wraps = following.text[0].islower() or len(line.text) * line.size >= full
        turns_page = line.page != following.page and not following.text[0].islower()
        asks = is_question(text) or (is_question(following.text) and text.endswith("."))
        if near and alike and not turns_page and not asks:
            text += (" " if wraps and not is_item(following.text) else "\n") + following.text
        else:
            yield first, text
            first, text = following, following.text
    yield first, text


def pdf_blocks(raw: bytes, check_length: Callable[[int], None]) -> Iterator[Block]:
    """Many pages can share one stored text, so the length is checked as it grows."""
    pages, characters = [], 0
    with _reading, pypdfium2.PdfDocument(raw) as pdf:
        for number, page in enumerate(pdf, 1):
            with closing(page):
                text = page.get_textpage()
                check_length(characters := characters + text.count_chars())
                pages.append(list(_lines(text, number)))
    lines = [line for line in _without_margins(pages) if not _CONTENTS_LINE.search(line.text)]
    if not lines:
        return
    sizes: Counter[int] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    ((usual, _),) = sizes.most_common(1)
    larger = sorted((size for size in sizes if size >= _LARGER * usual), reverse=True)
    levels = {size: min(level, 6) for level, size in enumerate(larger, 1)}
    for first, text in _paragraphs(lines):
        level = levels.get(first.size, LOOKS_LIKE_HEADING if is_question(text) else 0)
        if level and len(text) <= HEADING_CHARS:
            yield Block(text.replace("\n", " "), level, first.page)
        else:
            yield Block(text, page=first.page)
