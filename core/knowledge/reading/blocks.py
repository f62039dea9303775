"""What every format is read into, and how text without markup is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

# For a line that only looks like a heading, below all six real levels.
LOOKS_LIKE_HEADING = 7
HEADING_CHARS = 120

_ITEM = re.compile(r"\s*([-*•◦▪–]|\d+[.)])\s")
_RULE = re.compile(r"^[ \t]*[-=_*~]{3,}[ \t]*$", re.MULTILINE)
_WRAPPED_CHARS = 60


@dataclass(frozen=True)
class Block:
    text: str
    level: int = 0
    """A heading's depth, from 1. Running text has 0."""
    page: int | None = None


def is_item(line: str) -> bool:
    return bool(_ITEM.match(line))


def is_question(line: str) -> bool:
    return len(line) <= HEADING_CHARS and line.endswith("?") and ". " not in line[4:]


def _is_title(line: str) -> bool:
    says_something = is_item(line) or ":" in line or ". " in line
    return len(line) < _WRAPPED_CHARS and line[-1].isalpha() and not says_something


def _unwrapped(lines: list[str]) -> str:
    ends = (
        " " if len(line) >= _WRAPPED_CHARS and not is_item(following) else "\n"
        for line, following in zip(lines, [*lines[1:], ""], strict=True)
    )
    return "".join(line + end for line, end in zip(lines, ends, strict=True)).strip()


def text_blocks(text: str) -> Iterator[Block]:
    for paragraph in re.split(r"\n\s*\n", _RULE.sub("", text)):
        lines = [line.strip() for line in paragraph.strip().splitlines()]
        if lines and (is_question(lines[0]) or (len(lines) == 1 and _is_title(lines[0]))):
            yield Block(lines.pop(0), LOOKS_LIKE_HEADING)
        if lines:
            yield Block(_unwrapped(lines))
