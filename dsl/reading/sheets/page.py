"""One table of cards under its headings: a text file, or a tab of a workbook."""

from __future__ import annotations

import re

from dsl.codes import Code
from dsl.diagnostics import Report, Span
from dsl.reading.sheet_list import IGNORE, SheetRequest
from dsl.reading.sheets import grid
from dsl.reading.sheets.cells import Column, whole_number
from dsl.reading.sheets.grid import SheetSource, Worksheet
from dsl.reading.sheets.headings import Headings, Vocabulary

_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|N/A|NUM!|NULL!|ERROR!|SPILL!)|Err:\d{3}")
_LINE = re.compile("(?:[-=_:\u2014]{3,}|```\\w*)?")


class Page:
    def __init__(
        self,
        table: Worksheet,
        headings: Headings,
        source: SheetSource,
        request: SheetRequest,
        vocabulary: Vocabulary,
        report: Report,
    ) -> None:
        self.table, self.headings, self.source = table, headings, source
        self.request, self.vocabulary = request, vocabulary
        self.titles = table.rows[headings.row]
        # The rows below the headings, but for those that repeat them, draw a line or end a Markdown block.
        self.rows = [
            row
            for row, texts in table.rows.items()
            if row > headings.row and texts != self.titles and not all(map(_LINE.fullmatch, texts))
        ]
        self.columns: dict[str, tuple[int, Column]] = {}
        for index, column in enumerate(headings.columns):
            if column and column.key in self.columns:
                self._given_twice(index, column.key, report)
            elif column:
                self.columns[column.key] = index, column
        # The keys whose columns were recognised by their cells as well as their headings.
        self.guessed: set[str] = set()
        for index in self.unused()[:200]:
            column = vocabulary.likely(self.titles[index], self.cells(index, self.rows))
            if column and column.key not in self.columns:
                self.columns[column.key] = index, column
                self.guessed.add(column.key)
        # The columns that say which card a row is: the first that is filled counts.
        self.labels = [self.columns[key][0] for key in ("kind", "name") if key in self.columns]

    def _given_twice(self, index: int, key: str, report: Report) -> None:
        first = self.columns[key][0]
        help = "keep one, or rename one"
        if self.titles[index].casefold() != self.titles[first].casefold():
            help += ", or " + self.request.column_advice(self.titles[index], IGNORE)
        note = f"column {grid.column_letters(first + 1)} gives it already"
        report.error(Code.GIVEN_TWICE, self.place(self.headings.row, index), f"two columns give `{key}`", help, [note])

    def unused(self) -> list[int]:
        """The headed columns that the game neither reads nor says to ignore."""
        used = {index for index, _ in self.columns.values()}
        return [
            index
            for index, title in enumerate(self.titles)
            if title and index not in used and not self.headings.columns[index] and not self.vocabulary.is_mapped(title)
        ]

    def text(self, row: int, index: int) -> str:
        texts = self.table.rows[row]
        return texts[index] if index < len(texts) else ""

    def cells(self, index: int, rows: list[int]) -> list[str]:
        """Those that are filled."""
        return [text for row in rows if (text := self.text(row, index))]

    def place(self, row: int, index: int) -> Span:
        return self.source.cell(row, index, self.text(row, index))

    def label_index(self, row: int) -> int:
        return next((index for index in self.labels if self.text(row, index)), self.labels[0] if self.labels else 0)

    def label(self, row: int) -> str:
        return self.text(row, self.label_index(row)) if self.labels else ""

    def fault(self, row: int, index: int) -> tuple[str, str] | None:
        text = self.text(row, index)
        if _SPREADSHEET_ERROR.fullmatch(text):
            help = "mend its formula; a rule's formula is typed without `=`"
            return f"this cell holds the spreadsheet's error `{text}`", help
        return self.table.faults.get((row, index))

    def filled(self, row: int) -> set[str]:
        return {key for key, (index, _) in self.columns.items() if self.text(row, index)}

    def number(self, row: int, key: str) -> int | None:
        text = self.text(row, self.columns[key][0])[:20] if key in self.columns else ""
        number = whole_number(text.strip("x\u00d7 ") if key == "copies" else text)
        return None if number is None else int(number)

    def copies(self, row: int) -> int:
        number = self.number(row, "copies")
        return 1 if number is None else number
