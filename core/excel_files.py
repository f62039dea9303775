"""Excel workbooks as rows of text. openpyxl is slow to import, so it is loaded on use."""

import io
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

from core import limits, zip_files
from core.errors import InvalidError

_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
_SHEET_ROWS = 1_048_576
_SHEET_CELLS = 10_000_000
_NUMBER_FORMAT = re.compile(
    r"(?P<before>[^#0?@]*)(?P<whole>[#,]*0+)(?:\.(?P<decimals>0+))?(?P<after>[^#0?@,]*)"
)
# Colours, padding, and the marks around a currency sign or a literal.
_FORMAT_MARKS = re.compile(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]')
# What XML cannot hold is written as _x001B_, and so is the underscore of a text that looks like it.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_PLAIN_NUMBER = re.compile(r"[0-9]{1,13}(?:\.[0-9]{1,2})?")
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")


class FailedFormula(str):
    """What a cell shows in place of a value, such as #NAME?."""


class ShownNumber(str):
    """A number as its format shows it, which may round it or group its thousands."""

    digits: str


def refuse_encrypted(name: str, raw: bytes) -> None:
    """Word locks a file in the same way."""
    if raw.startswith(_OLD_CONTAINER) and "EncryptedPackage".encode("utf-16-le") in raw:
        raise InvalidError(f"{name} is encrypted. Save a copy without a password.")


def refuse_old_or_encrypted(name: str, raw: bytes) -> None:
    refuse_encrypted(name, raw)
    if raw.startswith(_OLD_CONTAINER):
        raise InvalidError(f"{name} is in the old Excel format (.xls). Save it as .xlsx or CSV.")


def _formatted(digits: str, number_format: str) -> str:
    form = _NUMBER_FORMAT.fullmatch(_FORMAT_MARKS.sub(r"\1", number_format.partition(";")[0]))
    if not form:
        return digits
    number = abs(Decimal(digits)) * (100 if "%" in form[0] else 1)
    places = len(form["decimals"] or "")
    width = form["whole"].count("0") + (places + 1 if places else 0)
    grouping = "," if "," in form["whole"] else ""
    with localcontext(rounding=ROUND_HALF_UP):
        shown = f"{number:0{width}{grouping}.{places}f}"
    return f"{'-' * (Decimal(digits) < 0)}{form['before']}{shown}{form['after']}".strip()


def _number(value: float, number_format: str) -> ShownNumber:
    digits = f"{value:.15g}" if isinstance(value, float) else str(value)
    shown = ShownNumber(_formatted(digits, number_format))
    shown.digits = digits
    return shown


def _clock(value: time) -> str:
    return value.isoformat("seconds" if value.second else "minutes")


def _shown(cell: Any) -> str:
    match value := cell.value:
        case str() if cell.data_type == "e":
            return FailedFormula(value)
        case str():
            text = _ESCAPED.sub(lambda code: chr(int(code[1], 16)), value)
            return re.sub("\r\n?", "\n", text).replace("\xa0", " ").strip()
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, cell.number_format)
        case datetime():
            # Excel orders day and month by the reader's region, which the file does not hold.
            return f"{value.date()} {_clock(value.time())}".removesuffix(" 00:00")
        case time():
            return _clock(value)
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case _:
            return str(value)


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except InvalidError:
        raise
    except Exception as error:
        # openpyxl has no error of its own for damage: it raises whatever its parsers do.
        raise InvalidError(
            f"{name} is damaged or is not an Excel workbook. Open it and save it again as .xlsx."
        ) from error


def _records(name: str, sheet: Any) -> Iterator[tuple[int, list[str]]]:
    # The size that a sheet claims can be far too large, or too small.
    sheet.reset_dimensions()
    cells_seen = blank_rows = 0
    with _refusing_damage(name):
        for number, cells in enumerate(sheet.iter_rows(), 1):
            cells_seen += len(cells)
            if number > _SHEET_ROWS or cells_seen > _SHEET_CELLS or blank_rows > limits.FILE_ROWS:
                raise InvalidError(
                    f"{name}, sheet {sheet.title!r} has too many cells, counting empty ones. "
                    "Copy just the table to a new workbook."
                )
            # A row that the file leaves out comes as a list and costs nothing; a stored one does.
            if cells == []:
                continue
            texts = ["" if cell.value is None else _shown(cell) for cell in cells]
            if any(texts):
                yield number, texts
            else:
                blank_rows += 1


def sheets(name: str, raw: bytes) -> dict[str, Iterator[tuple[int, list[str]]]]:
    """For each visible sheet, the rows that are not blank, with their numbers."""
    from openpyxl import load_workbook

    if not raw:
        raise InvalidError(f"{name} is empty.")
    with _refusing_damage(name):
        zip_files.check_unpacked(name, raw, "Split it, or save the table as CSV.")
        book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return {sheet.title: _records(name, sheet) for sheet in visible}


def write(
    title: str, rows: Iterable[Sequence[str]], widths: Sequence[int], numeric: Container[int] = ()
) -> bytes:
    """In the `numeric` columns, counted from 0, a plain number is one that can be summed."""
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width

    def text_cell(text: str) -> Cell:
        cell = WriteOnlyCell(sheet, _NEEDS_ESCAPE.sub(lambda c: f"_x{ord(c[0]):04X}_", text))
        # The type keeps "=1+1" text when the file is opened, and the format when it is edited.
        cell.data_type = "s"
        cell.number_format = "@"
        return cell

    for row in rows:
        sheet.append(
            [
                Decimal(text)
                if at in numeric and _PLAIN_NUMBER.fullmatch(text)
                else text_cell(text)
                for at, text in enumerate(row)
            ]
        )
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
