"""The tabs of an OpenDocument spreadsheet."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element, fromstring

from dsl import limits
from dsl.reading.decoding import decode
from dsl.reading.sheets.grid import A_DATE, UNWORKED, Tab, Worksheet, too_many_cells

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def ods_tabs(content: bytes) -> list[Tab]:
    root = fromstring(content)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if style.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None
    }
    return [
        Tab(tab.get(f"{_TABLE}name", ""), tab.get(f"{_TABLE}style-name") not in hidden, partial(_table, tab))
        for tab in root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    ]


def _times(element: Element, attribute: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{attribute}", "1")))


def _table(tab: Element) -> Worksheet:
    table, number = Worksheet(tab.get(f"{_TABLE}name", "")), 1
    merged: list[tuple[int, int, int]] = []
    for row in tab.iter(f"{_TABLE}table-row"):
        # Empty rows and cells are repeated to the very edge of the sheet, so only filled ones are written out.
        cells, times = list(_filled_cells(row)), _times(row, "rows-repeated")
        texts = [""] * (cells[-1][0] + 1 if cells else 0)
        for index, _, text, _ in cells:
            texts[index] = text
        for each in range(number, number + times) if cells else ():
            table.add(each, list(texts))
            table.faults |= {(each, index): fault for index, _, _, fault in cells if fault}
        merged += [(index, number, number + _times(cell, "rows-spanned") - 1) for index, cell, _, _ in cells]
        number += times
    for index, top, bottom in merged:
        table.fill_down(index, top, bottom)
    return table


def _filled_cells(row: Element) -> Iterator[tuple[int, Element, str, tuple[str, str] | None]]:
    start = 0
    for cell in row:
        end = start + _times(cell, "columns-repeated")
        text, fault = _value(cell) if cell.tag == f"{_TABLE}table-cell" else ("", None)
        if text.strip():
            if end > limits.SHEET_CELLS:
                raise too_many_cells()
            yield from ((index, cell, text, fault) for index in range(start, end))
        start = end


def _value(cell: Element) -> tuple[str, tuple[str, str] | None]:
    """A cell's text, and why it cannot be used. An error is shown as its text, as in `#REF!`."""
    type, paragraphs = cell.get(f"{_OFFICE}value-type"), cell.findall(f"{_TEXT}p")
    shown = decode("\n".join(map(_text, paragraphs)))
    if type in ("float", "percentage", "currency") and not shown.startswith(("#", "Err:")):
        return f"{float(cell.attrib[f'{_OFFICE}value']):.12g}", None
    if type == "boolean":
        return str(cell.get(f"{_OFFICE}boolean-value") == "true"), None
    if type in ("date", "time"):
        return shown or cell.attrib[f"{_OFFICE}{type}-value"], A_DATE
    if type is None and not paragraphs and (formula := cell.get(f"{_TABLE}formula")):
        return formula.removeprefix("of:"), UNWORKED
    return shown or decode(cell.get(f"{_OFFICE}string-value", "")), None


def _text(element: Element) -> str:
    inner = "".join(_text(child) + (child.tail or "") for child in element)
    space = _SPACES.get(element.tag, "") * min(int(element.get(f"{_TEXT}c", "1")), 20)
    return space + (element.text or "") + inner
