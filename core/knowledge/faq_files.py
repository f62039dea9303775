"""A client's FAQ to and from CSV and Excel."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from core import csv_files, excel_files, limits
from core.errors import InvalidError
from core.knowledge.entries import Entry, id_for
from core.table_files import read_table

REQUIRED = ("question", "answer")
_OPTIONAL = ("also_asked", "source", "link", "id")


def phrasings(cell: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in cell.splitlines() if line.strip())


def read_entries(path: Path) -> list[Entry]:
    found: dict[str, tuple[str, Entry]] = {}
    for row in read_table(path, REQUIRED, _OPTIONAL):
        question = row.text("question", limits.MESSAGE_CHARS)
        own_id = row.optional("id", limits.NAME_CHARS)
        entry = Entry(
            id=own_id or id_for(question),
            question=question,
            also_asked=phrasings(row.optional("also_asked", limits.MESSAGE_CHARS)),
            answer=row.text("answer", limits.REPLY_CHARS),
            source=row.optional("source", limits.NAME_CHARS),
            link=row.optional("link", limits.MESSAGE_CHARS),
        )
        where, first = found.setdefault(entry.id, (row.where, entry))
        if first != entry:
            raise InvalidError(
                f"{row.where} has the same {'id' if own_id else 'question'} as {where}, "
                "but other content. Remove one, or give each its own id."
            )
    return [entry for _, entry in found.values()]


def write_entries(entries: Sequence[Entry], format: Literal["csv", "xlsx"]) -> bytes:
    body = [
        (e.question, e.answer, "\n".join(e.also_asked), e.source, e.link, e.id) for e in entries
    ]
    rows = [(*REQUIRED, *_OPTIONAL), *body]
    if format == "xlsx":
        return excel_files.write("FAQ", rows, widths=(50, 80, 50, 20, 30, 15))
    return csv_files.write(rows)
