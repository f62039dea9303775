"""The code and the tables in a reply's plain text, for the channels that set them apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent

BOLD = r"[^*\s/](?:[^*\n]*[^*\s])?"
"""What may stand between two pairs of stars. Those of `f(**a, **b)` and `a/**/b/**` are code."""
_BLOCK = re.compile(
    r"^[ \t]*```[^\n`]*\n(?P<code>(?s:.*?))\n[ \t]*```[ \t]*$|(?P<table>^\|.*\|(?:\n\|.*\|$)+)",
    re.MULTILINE,
)
_CELL_END = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[|:\s-]+")


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]


def _table(lines: list[str]) -> Table:
    header, *rows = (
        [cell.strip().replace("\\|", "|") for cell in _CELL_END.split(line[1:-1])]
        for place, line in enumerate(lines)
        if not (place == 1 and _RULE.fullmatch(line))
    )
    return Table(header, rows)


def read_blocks(text: str) -> Iterator[str | Code | Table]:
    """In order. The text between them is left as it is, with its line breaks."""
    at = 0
    for found in _BLOCK.finditer(text):
        yield text[at : found.start()]
        yield _table(found["table"].split("\n")) if found["table"] else Code(dedent(found["code"]))
        at = found.end()
    yield text[at:]
