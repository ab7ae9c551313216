"""A sheet as rows of text, whose places are rows and columns."""

from __future__ import annotations

import bisect
import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from dsl import limits
from dsl.diagnostics import Source, Span
from dsl.reading.problems import Unreadable, shown

_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_GAP = " | "
_SPACES = str.maketrans("\u00a0\u202f\x00", "   ")
# Why a cell cannot be used, with the help.
A_DATE = "the spreadsheet has turned this cell into a date or a time", "format the column as text, and type it again"
UNWORKED = (
    "this spreadsheet formula was saved without its result",
    "open the workbook in a spreadsheet and save it; a rule's formula is typed without `=`",
)


def too_many_cells() -> Unreadable:
    return Unreadable(f"it has more than {limits.SHEET_CELLS:,} cells")


class _Misquoted(Unreadable):
    pass


@dataclass(eq=False)
class Worksheet:
    """The rows that are not empty, by their numbers from 1."""

    title: str = ""
    rows: dict[int, list[str]] = field(default_factory=dict)
    # Cells that cannot be used, by row number and column index: why, and the help.
    faults: dict[tuple[int, int], tuple[str, str]] = field(default_factory=dict)
    # In text, how many cells each row has, empty ones included: a stray separator shows as one too many.
    widths: dict[int, int] = field(default_factory=dict)
    cells: int = 0
    characters: int = 0

    def add(self, number: int, texts: list[str]) -> None:
        if not any(text.strip() for text in texts):
            return
        if number > limits.SHEET_ROWS:
            raise Unreadable(f"it has more than {limits.SHEET_ROWS:,} rows")
        while not texts[-1].strip():
            texts.pop()
        self._count(texts)
        self.rows[number] = [text.translate(_SPACES).strip() for text in texts]

    def _count(self, texts: list[str]) -> None:
        """A workbook stores a repeated text once, so its own size says little."""
        self.cells += len(texts)
        self.characters += sum(map(len, texts))
        if self.cells > limits.SHEET_CELLS:
            raise too_many_cells()
        if self.characters > limits.FILE_BYTES:
            raise Unreadable(f"written out, it is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB")

    def fill_down(self, index: int, top: int, bottom: int) -> None:
        """A cell merged over several rows is stored in the first only."""
        first = self.rows.get(top, [])
        if index >= len(first):
            return
        for number in range(top + 1, min(bottom, limits.SHEET_ROWS) + 1):
            row = self.rows.get(number)
            if row is None or (index < len(row) and row[index]):
                return
            padding = [""] * (index + 1 - len(row))
            self._count(padding)
            self.characters += len(first[index])
            row += padding
            row[index] = first[index]


@dataclass(frozen=True)
class Tab:
    """One sheet of a workbook, read only when it is wanted."""

    title: str
    visible: bool
    read: Callable[[], Worksheet]


@dataclass(frozen=True, eq=False)
class SheetSource(Source):
    """A table drawn with one row to a line. A place's column is the number of its cell."""

    cell_starts: dict[int, list[int]] = field(default_factory=dict, repr=False)
    # Empty unless the file has several.
    tab: str = ""

    @classmethod
    def of(cls, name: str, table: Worksheet, tab: str = "") -> SheetSource:
        starts: dict[int, list[int]] = {}
        lines, offset = [], 0
        for number in range(1, max(table.rows, default=0) + 1):
            texts = table.rows.get(number, [])
            starts[number], at = [], offset
            for text in texts:
                starts[number].append(at)
                at += len(text) + len(_GAP)
            lines.append(_GAP.join(texts).replace("\n", " "))
            offset += len(lines[-1]) + 1
        return cls(name, "\n".join(lines), starts, tab)

    def locate(self, offset: int) -> tuple[int, int]:
        row = super().locate(offset)[0]
        return row, max(1, bisect.bisect_right(self.cell_starts.get(row, []), offset))

    def describe(self, offset: int) -> str:
        row, column = self.locate(offset)
        return f"row {row}, column {column_letters(column)}" + (f" of the tab {shown(self.tab)}" if self.tab else "")

    def cell(self, row: int, index: int, text: str) -> Span:
        starts = self.cell_starts[row]
        start = starts[min(index, len(starts) - 1)]
        return Span(self, start, start + len(text))


def column_letters(number: int) -> str:
    letters = ""
    while number:
        number, last = divmod(number - 1, 26)
        letters = chr(ord("A") + last) + letters
    return letters


def csv_readings(text: str) -> list[tuple[str, str]]:
    """The text with each separator that it might use."""
    declared = _DECLARED_SEPARATOR.match(text)
    if declared and declared[1] in _SEPARATORS:
        return [(text[declared.end() :], declared[1])]
    return [(text, separator) for separator in _SEPARATORS]


def first_rows(text: str, separator: str, count: int) -> Worksheet:
    """The top of a text, leniently: enough to look for the headings in."""
    table = Worksheet()
    rows = csv.reader(io.StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
    for number, texts in enumerate(rows, 1):
        if len(table.rows) == count or number > limits.SHEET_ROWS:
            break
        table.add(number, texts)
    return table


def read_csv(text: str, separator: str) -> Worksheet:
    if text.count(separator) + text.count("\n") > 10 * limits.SHEET_CELLS:
        raise too_many_cells()
    # The strict reader refuses even spaces after a closing quote.
    tidy = re.sub(rf'(?<![^{re.escape(separator)}\n]) *+("(?:[^"]++|"")*+") *', r"\1", text)
    try:
        return _table(csv.reader(io.StringIO(tidy), delimiter=separator, skipinitialspace=True, strict=True))
    except _Misquoted:
        if separator != "\t":
            raise
    # Some programs write tab-separated text without any quoting.
    return _table(csv.reader(io.StringIO(text), delimiter=separator, quoting=csv.QUOTE_NONE))


def _table(rows: Iterable[list[str]]) -> Worksheet:
    table, number = Worksheet(), 0
    try:
        for number, texts in enumerate(rows, 1):
            if number <= limits.SHEET_ROWS:
                table.widths[number] = len(texts)
            table.add(number, texts)
    except csv.Error as error:
        if "limit" in str(error):
            raise Unreadable(f"a cell in row {number + 1} is too long", "look there for an open quotation") from None
        help = 'close it; a quote mark inside a quoted cell is written twice, as `""`'
        raise _Misquoted(f"a quotation in row {number + 1} does not end where its cell does", help) from None
    return table
