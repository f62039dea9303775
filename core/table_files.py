"""Reading the tables that people import, as spreadsheets and editors really save them."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import charset_normalizer

from core import limits
from core.errors import InvalidError

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 20


@dataclass(frozen=True)
class Row:
    where: str
    """File and line, for error messages."""
    cells: dict[str, str]

    def text(self, column: str, limit: int) -> str:
        return limits.check_text(self.cells[column], f"{self.where}: {column}", limit)

    def optional(self, column: str, limit: int) -> str:
        return self.text(column, limit) if self.cells.get(column) else ""


def _decode(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InvalidError(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > limits.FILE_BYTES:
        raise InvalidError(f"{path.name} is over {limits.FILE_BYTES >> 20} MB. Split it.")
    text = charset_normalizer.from_bytes(
        raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    ).best()
    if text is None or "\x00" in str(text):
        raise InvalidError(
            f"{path.name} is not CSV text in an encoding that can be read. Save it as CSV (UTF-8)."
        )
    # Text pasted from a web page brings no-break spaces that nobody can see in a cell.
    return str(text).replace("\xa0", " ")


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the line that it starts on."""
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(f"line {line} has a misplaced or unclosed quote ({error})") from None


def _names(cells: Sequence[str]) -> list[str]:
    return [cell.casefold() for cell in cells]


def _find_header(path: Path, text: str, required: Sequence[str]) -> tuple[str, int, list[str]]:
    """The separator is the one that splits some early row into the required columns."""
    found = []
    for separator in _SEPARATORS:
        try:
            for line, cells in islice(_records(text, separator), _TITLE_ROWS):
                if set(required) <= set(_names(cells)):
                    found.append((separator, line, _names(cells)))
                    break
        except csv.Error:
            continue
    if not found:
        first = text.strip().partition("\n")[0].strip()[:80]
        seen = f"Its first line is {first!r}" if first else "It is empty"
        raise InvalidError(f"{path.name} needs a header row with {', '.join(required)}. {seen}.")
    return max(found, key=lambda header: len(header[2]))


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    text = _decode(path)
    separator, header_line, header = _find_header(path, text, required)
    wanted = [name for name in (*required, *optional) if name in header]
    if twice := [name for name in wanted if header.count(name) > 1]:
        raise InvalidError(f"{path.name} has two columns named {twice[0]}. Remove one.")
    if len(header) == 1:
        # People type a list of messages with its commas unquoted.
        separator = "\x1f"
    width = max(index for index, name in enumerate(header) if name) + 1

    rows: list[Row] = []
    try:
        for line, cells in _records(text, separator):
            if line <= header_line or _names(cells) == header:
                continue
            where = f"{path.name}, line {line}"
            if any(cells[width:]):
                raise InvalidError(
                    f"{where} has more cells than the header. "
                    f"Put text that holds {separator!r} in double quotes."
                )
            named = dict(zip(header, cells, strict=False))
            rows.append(Row(where, {name: named.get(name, "") for name in wanted}))
            if len(rows) > limits.FILE_ROWS:
                raise InvalidError(f"{path.name} has over {limits.FILE_ROWS:,} rows. Split it.")
    except csv.Error as error:
        raise InvalidError(f"{path.name}, {error}.") from None
    if not rows:
        raise InvalidError(f"{path.name} has a header but no rows.")
    return rows


def read_texts(path: Path) -> list[str]:
    return [row.text("text", limits.MESSAGE_CHARS) for row in read_table(path, ["text"])]
