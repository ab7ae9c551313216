"""The tabs of an .xlsx file."""

from __future__ import annotations

import datetime
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import column_index_from_string

from dsl import limits
from dsl.reading.decoding import decode
from dsl.reading.problems import Unreadable
from dsl.reading.sheets.grid import A_DATE, UNWORKED, Tab, Worksheet

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")
# Strict Open XML differs, in what is read here, only by the names of its namespaces.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument|drawingml)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"


def xlsx_tabs(data: bytes, parts: dict[str, bytes]) -> list[Tab]:
    """`parts` are the contents of the archive in `data`, pictures aside."""
    if any(_STRICT.search(part) for part in parts.values()):
        data = _transitional(parts)
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    formulas = cache(lambda: openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False))
    return [Tab(each.title, each.sheet_state == "visible", partial(_read, each, formulas)) for each in book.worksheets]


def _transitional(parts: dict[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _STRICT.sub(_TRANSITIONAL, part))
    return stream.getvalue()


def _read(sheet: Any, formulas: Callable[[], Any]) -> Worksheet:
    xml = _xml(sheet)
    _check_length(xml)
    table, blanks = _table(sheet)
    if blanks and _FORMULA.search(xml):
        _mark_unworked(table, blanks, formulas()[sheet.title])
    for left, top, _, bottom in _MERGED.findall(xml):
        table.fill_down(column_index_from_string(left.decode()) - 1, int(top), int(bottom))
    return table


def _xml(sheet: Any) -> bytes:
    """openpyxl's streaming mode tells of neither merged cells nor formulas, and its other mode has no bounds."""
    return bytes(sheet._get_source().read())


def _rows(sheet: Any) -> Iterator[tuple[int, list[tuple[int, Any]]]]:
    sheet.reset_dimensions()  # the stated size is often wrong
    for number, cells in enumerate(sheet.iter_rows(max_row=limits.SHEET_ROWS), 1):
        if present := [(index, cell) for index, cell in enumerate(cells) if cell is not EMPTY_CELL]:
            yield number, present


def _check_length(xml: bytes) -> None:
    last_value = max(xml.rfind(b"v>"), xml.rfind(b"is>"), 0)
    last_row = re.compile(rb'row r="(\d{1,9})').match(xml, max(xml.rfind(b'row r="', 0, last_value), 0))
    if last_row and int(last_row[1]) > limits.SHEET_ROWS:
        raise Unreadable(f"it has more than {limits.SHEET_ROWS:,} rows")


def _table(sheet: Any) -> tuple[Worksheet, set[tuple[int, int]]]:
    """Also the cells that are there but hold no value, as a formula that was never worked out does."""
    table, blanks = Worksheet(sheet.title), set[tuple[int, int]]()
    for number, cells in _rows(sheet):
        blanks.update((number, index) for index, cell in cells if cell.value is None and cell.data_type != "str")
        values = {index: cell.value for index, cell in cells if cell.value is not None}
        for index, value in values.items():
            if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
                table.faults[number, index] = A_DATE
        table.add(number, [_text(values.get(index)) for index in range(max(values, default=-1) + 1)])
    return table, blanks


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, str):
        return decode(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), value))
    return "" if value is None else str(value)


def _mark_unworked(table: Worksheet, blanks: set[tuple[int, int]], sheet: Any) -> None:
    for number, cells in _rows(sheet):
        for index, cell in cells if number in table.rows else ():
            if cell.data_type == "f" and (number, index) in blanks:
                row = table.rows[number]
                row += [""] * (index + 1 - len(row))
                row[index] = _text(cell.value)
                table.faults[number, index] = UNWORKED
