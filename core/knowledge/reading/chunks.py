"""Cutting a document along its headings into passages that can be sent as a reply."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import PurePath

from semantic_text_splitter import TextSplitter

from core import limits
from core.knowledge.reading.blocks import Block

_SPLITTER = TextSplitter(600)


@dataclass(frozen=True)
class Chunk:
    heading: str
    text: str
    page: int | None


def _under_headings(blocks: Sequence[Block], untitled: str) -> Iterator[Chunk]:
    above: list[Block] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        heads_nothing = following is None or 0 < following.level <= block.level
        if block.level:
            above = [one for one in above if one.level < block.level]
        if block.level and not heads_nothing:
            above.append(block)
        else:
            heading = " › ".join(one.text for one in above[-2:]) or untitled
            yield Chunk(heading[: limits.NAME_CHARS], block.text, block.page)


def cut(blocks: Sequence[Block], name: str) -> list[Chunk]:
    storable = [replace(one, text=limits.UNSTORABLE.sub("", one.text)) for one in blocks]
    paragraphs = _under_headings(storable, PurePath(name).stem)
    return [
        Chunk(heading, text, page)
        for (heading, page), section in groupby(paragraphs, lambda one: (one.heading, one.page))
        for text in _SPLITTER.chunks("\n\n".join(one.text for one in section))
    ]
