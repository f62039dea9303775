"""CSV, as spreadsheets and editors really save and open it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import charset_normalizer

from core.errors import InvalidError

SEPARATORS = ",;\t|"

# An apostrophe in front keeps a spreadsheet from running a cell. A text that already starts that
# way gets one more, so that reading can always take one off.
_FORMULA = re.compile(r"['\s]*[=+\-@]")


def decode(name: str, raw: bytes, kind: str = "CSV") -> str:
    found = charset_normalizer.from_bytes(
        raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    )
    # Valid UTF-8 is no accident, but in a short file a "€" can rank below its garbled reading.
    text = min(found, key=lambda one: one.encoding != "utf_8" or "\x00" in str(one), default=None)
    if text is None or "\x00" in str(text):
        raise InvalidError(
            f"{name} is not {kind} in an encoding that can be read. Save it as {kind} (UTF-8)."
        )
    # Text pasted from a web page brings no-break spaces that nobody can see in a cell.
    return str(text).replace("\xa0", " ")


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def records(text: str | Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the line that it starts on. Takes a text or its lines."""
    lines = io.StringIO(text, newline=None) if isinstance(text, str) else text
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if said := "".join(cells := list(map(str.strip, cells))):
                yield line, list(map(_unguarded, cells)) if "'" in said else cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(f"line {line} has a misplaced or unclosed quote ({error})") from None


def write(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    # Where Excel splits on semicolons, an unquoted "a;=1" would end in a formula.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_guarded, row) for row in rows)
    # Without the byte-order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def write_records(rows: Sequence[Mapping[str, object]]) -> bytes:
    """The first one's keys are the columns. What is None or missing is an empty cell."""

    def cell(value: object) -> str:
        return "" if value is None else str(round(value, 4) if isinstance(value, float) else value)

    columns = list(rows[0])
    return write([columns, *([cell(row.get(name)) for name in columns] for row in rows)])
