"""The visible worksheets of an .xlsx file, as tables. Imported only for one, since openpyxl is slow to load."""

from __future__ import annotations

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import column_index_from_string

from dsl import limits
from dsl.reading.decoding import decode
from dsl.reading.problems import Unreadable
from dsl.reading.sheets.grid import Table

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")
_WIDEST = 256
_AS_TEXT = "format the column as text, and type it again"
_SAVE_AGAIN = "save it again as .xlsx or .csv"


def read_workbook(data: bytes) -> list[Table]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of every feature that it drops
            return _tables(data)
    except Unreadable:
        raise
    except Exception:  # a damaged workbook fails in zipfile, the XML parser or openpyxl, in any way
        raise Unreadable("it is not an .xlsx workbook, or it is damaged", _SAVE_AGAIN) from None


def _tables(data: bytes) -> list[Table]:
    _check_size(zipfile.ZipFile(io.BytesIO(data)))
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    tables, formulas = [], None
    for sheet in book.worksheets[: limits.SHEET_TABS]:
        if sheet.sheet_state != "visible":
            continue
        xml = _xml(sheet)
        _check_length(xml)
        table, blanks = _table(sheet)
        if blanks and _FORMULA.search(xml):
            formulas = formulas or openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            _mark_unworked(table, blanks, formulas[sheet.title])
        for left, top, _, bottom in _MERGED.findall(xml):
            _fill_down(table, column_index_from_string(left.decode()) - 1, int(top), int(bottom))
        tables.append(table)
        if sum(each.cells for each in tables) > limits.SHEET_CELLS:
            raise Unreadable(f"it has more than {limits.SHEET_CELLS:,} cells")
    return tables


def _check_size(archive: zipfile.ZipFile) -> None:
    """openpyxl is slow, so what it would have to parse is measured first. Pictures are never unpacked."""
    parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
    if sum(part.file_size for part in parts) > limits.FILE_BYTES:
        raise Unreadable(f"unpacked, it is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB")
    contents = [archive.read(part) for part in parts]
    if any(b"<!DOCTYPE" in content or b"<\0!\0D\0" in content for content in contents):
        raise Unreadable("it declares XML entities, which no spreadsheet does", _SAVE_AGAIN)
    tags, rows = (sum(content.count(mark) for content in contents) for mark in (b"<", b"row r="))
    if tags > limits.WORKBOOK_TAGS or rows > limits.SHEET_ROWS:
        raise Unreadable("it holds too many cells, counting empty ones with a format", "save the cards' sheet as .csv")


def _xml(sheet: Any) -> bytes:
    """openpyxl's streaming mode tells of neither merged cells nor formulas, and its other mode has no bounds."""
    return bytes(sheet._get_source().read())


def _rows(sheet: Any) -> Iterator[tuple[int, list[tuple[int, Any]]]]:
    sheet.reset_dimensions()  # the stated size is often wrong
    gap = None
    for number, cells in enumerate(sheet.iter_rows(max_row=limits.SHEET_ROWS, max_col=_WIDEST), 1):
        if cells is gap:  # one tuple stands for every row that the file leaves out
            continue
        if present := [(index, cell) for index, cell in enumerate(cells) if cell is not EMPTY_CELL]:
            yield number, present
        else:
            gap = cells


def _check_length(xml: bytes) -> None:
    last_value = max(xml.rfind(b"v>"), xml.rfind(b"is>"), 0)
    last_row = re.compile(rb'row r="(\d{1,9})').match(xml, max(xml.rfind(b'row r="', 0, last_value), 0))
    if last_row and int(last_row[1]) > limits.SHEET_ROWS:
        raise Unreadable(f"it has more than {limits.SHEET_ROWS:,} rows")


def _table(sheet: Any) -> tuple[Table, set[tuple[int, int]]]:
    """Also the cells that are there but hold no value, as a formula that was never worked out does."""
    table, blanks = Table(sheet.title), set()
    for number, cells in _rows(sheet):
        texts = [""] * (cells[-1][0] + 1)
        for index, cell in cells:
            if cell.value is None and cell.data_type != "str":
                blanks.add((number, index))
            texts[index] = _text(cell.value)
            if isinstance(cell.value, datetime.date | datetime.time | datetime.timedelta):
                table.faults[number, index] = "the spreadsheet has turned this cell into a date or a time", _AS_TEXT
        table.add(number, texts)
    return table, blanks


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, str):
        return decode(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), value))
    return "" if value is None else str(value)


def _mark_unworked(table: Table, blanks: set[tuple[int, int]], sheet: Any) -> None:
    for number, cells in _rows(sheet):
        for index, cell in cells if number in table.rows else ():
            if cell.data_type == "f" and (number, index) in blanks:
                row = table.rows[number]
                row += [""] * (index + 1 - len(row))
                row[index] = _text(cell.value)
                help = "open the workbook in a spreadsheet and save it; a rule's formula is typed without `=`"
                table.faults[number, index] = "this spreadsheet formula was saved without its result", help


def _fill_down(table: Table, index: int, top: int, bottom: int) -> None:
    """A cell merged over several rows is stored in the first only."""
    first = table.rows.get(top, [])
    if index >= len(first):
        return
    for number in range(top + 1, min(bottom, limits.SHEET_ROWS) + 1):
        row = table.rows.get(number)
        if row is None or (index < len(row) and row[index]):
            return
        row += [""] * (index + 1 - len(row))
        row[index] = first[index]
