"""A reply or a passage as HTML, with its steps, code, tables and links. Nothing else is markup."""

import re

from core.reply_blocks import BOLD, Code, Table, read_blocks
from pages.parts.draw import link, safe

_MARKS = re.compile(
    rf"`(?P<code>[^`\n]+)`|\*\*(?P<bold>{BOLD})\*\*"
    r"""|(?P<address>https?://[^\s<>"]*[^\s<>".,;:!?)”»])"""
)
_ITEM = re.compile(r"^( *(?:\d+[.)]|[•*-]) .*\n?)", re.MULTILINE)


def _marked(found: re.Match[str]) -> str:
    if found["address"]:
        return link(found["address"], found["address"])
    return (
        f"<code>{safe(found['code'])}</code>" if found["code"] else f"<b>{safe(found['bold'])}</b>"
    )


def _inline(text: str) -> str:
    pieces, at = [], 0
    for found in _MARKS.finditer(text):
        pieces += [safe(text[at : found.start()]), _marked(found)]
        at = found.end()
    return "".join(pieces) + safe(text[at:])


def _row(cells: list[str], tag: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{_inline(cell)}</{tag}>' for cell in cells)}</tr>"


def _block(block: str | Code | Table) -> str:
    if isinstance(block, Code):
        return f'<div class="sb-code">{safe(block.text)}</div>'
    if isinstance(block, Table):
        rows = _row(block.header, "th") + "".join(_row(row, "td") for row in block.rows)
        return f'<div class="sb-grid" tabindex="0"><table>{rows}</table></div>'
    return "".join(
        f'<span class="sb-item">{_inline(part)}</span>' if place % 2 else _inline(part)
        for place, part in enumerate(_ITEM.split(block.strip("\n")))
    )


def formatted(text: str) -> str:
    return "".join(map(_block, read_blocks(text)))


def said(role: str, text: str) -> str:
    """What a visitor wrote stays as it was typed, and none of it is a link."""
    return safe(text) if role == "visitor" else formatted(text)
