"""Cutting a page along its headings into passages that can be sent as a reply."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import PurePosixPath

from semantic_text_splitter import TextSplitter

from core import limits
from core.knowledge.reading.blocks import HEADING_CHARS, PANEL, Block, Page
from core.knowledge.reading.sites import INDEX_NAMES
from core.text import clipped, words

PASSAGE_CHARS = 900
WHOLE_CHARS = 1_400
"""Up to here, a list, a table or code stays in one passage with its lead-in."""
# Less than this says too little alone, and joins its neighbour.
_SCRAP_CHARS = 200
_SPLITTER = TextSplitter(PASSAGE_CHARS)
_BEFORE_LAST_SENTENCE = re.compile(r".*[.!?。]\s+(?=\S)", re.DOTALL)
_STEP = re.compile(r"(\d+)\. ")


@dataclass(frozen=True)
class Chunk:
    heading: str
    """The page's title, then each heading above the text."""
    text: str
    page: int | None
    anchor: str


def _file_title(name: str) -> str:
    path = PurePosixPath(name)
    stem = (path.stem.lower() in INDEX_NAMES and path.parent.name) or path.stem
    title = re.sub(r"[-_\s]+", " ", stem).strip() or stem
    return title[:1].upper() + title[1:]


def _titled(page: Page, name: str) -> tuple[str, list[Block]]:
    """The title, and the blocks without the heading that says it."""
    blocks = list(page.blocks)
    at, first = next((at, one) for at, one in enumerate(blocks) if one.text)
    rivals = [one for one in blocks[at + 1 :] if one.text and 0 < one.level <= first.level]
    title = page.title or (first.text if 0 < first.level < PANEL and not rivals else "")
    if first.level and words(first.text) == words(title) and any(b.text for b in blocks[at + 1 :]):
        del blocks[at]
    return title or _file_title(name), blocks


def _placed(blocks: Sequence[Block], title: str) -> Iterator[tuple[Chunk, Block]]:
    """Each block of text, with where it stands."""
    above: list[Block] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        heads_nothing = following is None or 0 < following.level <= block.level
        if block.level:
            above = [one for one in above if one.level < block.level]
        if block.text and block.level and not heads_nothing:
            above.append(block)
        elif block.text:
            path = [title, *(one.text for one in above)]
            heading = " › ".join(clipped(one, limits.NAME_CHARS) for one, _ in groupby(path))
            anchor = next((one.anchor for one in reversed(above) if one.anchor), "")
            yield Chunk(heading, "", block.page, anchor), block


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _in_pieces(lead: str, block: Block) -> Iterator[str]:
    """A list, a table or code that is too long for one passage."""
    lines: list[str] = []
    for part in block.parts:
        for line in [part] if len(part) <= WHOLE_CHARS else _SPLITTER.chunks(part):
            if lines and len("\n".join([lead, block.header, *lines, line])) > PASSAGE_CHARS:
                yield _joined(lead, "\n".join(filter(None, [block.header, *lines])))
                lead, lines = "", []
            lines.append(line)
    yield _joined(lead, "\n".join(filter(None, [block.header, *lines])))


def _with_lead(lead: str, block: Block) -> list[str]:
    """A list, a table or code, after the paragraph before it."""
    if len(whole := _joined(lead, block.text)) <= WHOLE_CHARS:
        return [whole]
    before = found[0] if (found := _BEFORE_LAST_SENTENCE.match(lead)) else ""
    if len(whole := _joined(lead[len(before) :], block.text)) <= WHOLE_CHARS:
        return [*_SPLITTER.chunks(before), whole]
    if len(lead) <= 2 * _SCRAP_CHARS:
        return list(_in_pieces(lead, block))
    return [*_SPLITTER.chunks(before), *_in_pieces(lead[len(before) :], block)]


def _leads_in(text: str) -> bool:
    return len(text) <= HEADING_CHARS and (text.endswith(":") or text.isupper())


def _units(blocks: Iterable[Block]) -> list[str]:
    """The stretches of a section that are not cut any further."""
    units: list[str] = []
    after_paragraph = False
    last_steps: int | None = None
    for block in blocks:
        if block.parts:
            added = _with_lead(units.pop() if after_paragraph else "", block)
        elif after_paragraph and _leads_in(units[-1]):
            first, *rest = _SPLITTER.chunks(block.text) or [""]
            added = [_joined(units.pop(), first), *rest]
        else:
            added = _SPLITTER.chunks(block.text)
        units += added
        after_paragraph = bool(added) and not block.parts
        if block.parts and (step := _STEP.match(block.text)):
            # Code or a note between two steps ends the list, but not the procedure.
            goes_on = last_steps is not None and step[1] != "1"
            if goes_on and len(steps := _joined(*units[last_steps:])) <= WHOLE_CHARS:
                units[last_steps:] = [steps]
            last_steps = len(units) - 1
    return units


def _packed(units: Sequence[str]) -> list[str]:
    passages: list[str] = []
    for at, unit in enumerate(units, 1):
        last = passages[-1] if passages else ""
        scrap = len(last) < _SCRAP_CHARS or (at == len(units) and len(unit) < _SCRAP_CHARS)
        if last and len(both := _joined(last, unit)) <= (WHOLE_CHARS if scrap else PASSAGE_CHARS):
            passages[-1] = both
        else:
            passages.append(unit)
    return passages


def _storable(text: str) -> str:
    return limits.UNSTORABLE.sub("", text)


def cut(page: Page, name: str) -> list[Chunk]:
    """In the page's order. Without a title of its own, the page is called after `name`."""
    title, blocks = _titled(page, name)
    blocks = [
        replace(one, text=_storable(one.text), parts=tuple(map(_storable, one.parts)))
        for one in blocks
    ]
    return [
        replace(place, text=text)
        for place, section in groupby(_placed(blocks, _storable(title)), lambda pair: pair[0])
        for text in _packed(_units(block for _, block in section))
    ]
