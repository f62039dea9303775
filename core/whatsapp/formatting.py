"""The assistant's text in WhatsApp's own marks. It has no tables, and names no code's language."""

import re
from itertools import zip_longest

from core.reply_blocks import BOLD, Code, Table, read_blocks

_CODE_OR_BOLD = re.compile(rf"(`[^`\n]+`)|\*\*({BOLD})\*\*")


def _running(text: str) -> str:
    return _CODE_OR_BOLD.sub(lambda found: found[1] or f"*{found[2]}*", text)


def _row(header: list[str], cells: list[str]) -> str:
    named = zip_longest(header, cells, fillvalue="")
    return "• " + "; ".join(f"{name}: {cell}" if name else cell for name, cell in named if cell)


def _block(block: str | Code | Table) -> str:
    if isinstance(block, Code):
        return f"```{block.text}```"
    if isinstance(block, Table):
        rows = [_row(block.header, row) for row in block.rows] or [_row([], block.header)]
        return _running("\n".join(rows))
    return _running(block)


def for_whatsapp(text: str) -> str:
    return "".join(map(_block, read_blocks(text)))
