"""Reading the tables that people import, as spreadsheets and editors really save them."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from core import csv_files, excel_files, limits
from core.errors import InvalidError
from core.input_files import read_bytes
from core.text import counted

_TITLE_ROWS = 20
_NAMED_ROWS = 10

_Records = Iterator[tuple[int, list[str]]]
_Body = Iterator[tuple[str, list[str]]]


@dataclass(frozen=True)
class Row:
    where: str
    """File and line, or file, sheet and row, for error messages."""
    cells: dict[str, str]

    def text(self, column: str, limit: int) -> str:
        return limits.check_text(self.cells[column], f"{self.where}: {column}", limit)

    def optional(self, column: str, limit: int) -> str:
        return self.text(column, limit) if self.cells.get(column) else ""


def _names(cells: Sequence[str], aliases: Mapping[str, str]) -> list[str]:
    names = [cell.casefold() for cell in cells]
    for alias, name in aliases.items():
        if alias in names and name not in names:
            names[names.index(alias)] = name
    return names


def _find_header(
    records: _Records, required: Sequence[str], aliases: Mapping[str, str]
) -> tuple[int, list[str]] | None:
    for number, cells in islice(records, _TITLE_ROWS):
        if set(required) <= set(_names(cells, aliases)):
            return number, _names(cells, aliases)
    return None


def _csv_starts(
    text: str, required: Sequence[str], aliases: Mapping[str, str]
) -> list[tuple[str, int, list[str]]]:
    """Each separator that splits some early row into the required columns, with that row."""
    found = []
    for separator in csv_files.SEPARATORS:
        with suppress(csv.Error):
            if start := _find_header(csv_files.records(text, separator), required, aliases):
                found.append((separator, *start))
    return found


def holds_table(
    path: Path, required: Sequence[str], aliases: Mapping[str, str] | None = None
) -> bool:
    """For endings that do not tell: Excel's "Unicode text" is a .txt."""
    try:
        text = csv_files.decode(path.name, read_bytes(path))
        return bool(_csv_starts(text, required, aliases or {}))
    except InvalidError:
        return False


def csv_start(
    name: str, text: str, required: Sequence[str], aliases: Mapping[str, str]
) -> tuple[str, int, list[str]]:
    """The separator, the header's line, and its names."""
    if not (found := _csv_starts(text, required, aliases)):
        first = text.strip().partition("\n")[0].strip()[:80]
        seen = f"Its first line is {first!r}" if first else "It is empty"
        raise InvalidError(f"{name} needs a header row with {', '.join(required)}. {seen}.")
    return max(found, key=lambda start: len(start[2]))


def _csv_table(
    name: str, raw: bytes, required: Sequence[str], aliases: Mapping[str, str]
) -> tuple[str, list[str], _Body]:
    text = csv_files.decode(name, raw)
    separator, header_line, header = csv_start(name, text, required, aliases)
    if len(header) == 1:
        # People type a list of messages with its commas unquoted.
        separator = "\x1f"
    width = max(index for index, column in enumerate(header) if column) + 1

    def body() -> _Body:
        try:
            for line, cells in csv_files.records(text, separator):
                if line <= header_line:
                    continue
                if any(cells[width:]):
                    raise InvalidError(
                        f"{name}, line {line} has more cells than the header. "
                        f"Put text that holds {separator!r} in double quotes."
                    )
                yield f"{name}, line {line}", cells
        except csv.Error as error:
            raise InvalidError(f"{name}, {error}.") from None

    return name, header, body()


def _excel_table(
    name: str, raw: bytes, required: Sequence[str], aliases: Mapping[str, str]
) -> tuple[str, list[str], _Body]:
    """The sheet is the one that has the required columns."""
    sheets = excel_files.sheets(name, raw)
    headers = {
        title: start[1]
        for title, records in sheets.items()
        if (start := _find_header(records, required, aliases))
    }
    if not headers:
        raise InvalidError(
            f"{name} needs a header row with {', '.join(required)}. "
            f"There is none on sheet {' or '.join(map(repr, sheets))}."
        )
    if len(headers) > 1:
        raise InvalidError(
            f"{name} has a table on sheets {' and '.join(map(repr, headers))}. "
            "Keep one, and hide the rest or move them to other files."
        )
    ((title, header),) = headers.items()
    table = f"{name}, sheet {title!r}"
    return table, header, ((f"{table}, row {number}", cells) for number, cells in sheets[title])


def each_row(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
    *,
    most: int | None = None,
) -> Iterator[Row]:
    """`aliases` gives other lower-case headings, each with the column that it stands in for."""
    aliases, most = aliases or {}, most or limits.FILE_ROWS
    raw = read_bytes(path)
    excel_files.refuse_old_or_encrypted(path.name, raw)
    find_table = _excel_table if path.suffix.lower() == ".xlsx" else _csv_table
    table, header, body = find_table(path.name, raw, required, aliases)
    wanted = [name for name in (*required, *optional) if name in header]
    if twice := [name for name in wanted if header.count(name) > 1]:
        raise InvalidError(f"{table} has two columns named {twice[0]}. Remove one.")

    rows = 0
    for where, cells in body:
        if _names(cells, aliases) == header:
            continue
        named = dict(zip(header, cells, strict=False))
        row = Row(where, {name: named.get(name, "") for name in wanted})
        for name, cell in row.cells.items():
            if isinstance(cell, excel_files.FailedFormula):
                raise InvalidError(
                    f"{where}: {name} shows the error {cell}. "
                    "Fix the formula, or type an apostrophe first to make it text."
                )
        if (rows := rows + 1) > most:
            raise InvalidError(f"{table} has over {most:,} rows. Split it.")
        yield row
    if not rows:
        raise InvalidError(f"{table} has a header but no rows.")


def read_table(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
) -> list[Row]:
    return list(each_row(path, required, optional, aliases))


def read_texts(path: Path) -> list[str]:
    return [row.text("text", limits.MESSAGE_CHARS) for row in read_table(path, ["text"])]


def refuse_bad_rows(problems: Sequence[str], whole: str = "the file") -> None:
    """For an import that takes all of a file's rows or none."""
    if problems:
        summary = f"Nothing was imported: {whole} has {counted(len(problems), 'bad row')}."
        raise InvalidError("\n".join([summary, *problems[:_NAMED_ROWS]]))
