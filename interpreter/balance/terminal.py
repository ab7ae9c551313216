"""A report as text."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterator

from rich.cells import cell_len

from dsl.diagnostics import printable
from interpreter.balance.document import Document, Section

Style = Callable[[str, str], str]  # a text and its role: "title", "quiet" or "marked"


def text(document: Document, width: int = 100, style: Style = lambda text, role: text) -> str:
    """Notes are wrapped to the width. Tables never are, so a figure is never cut."""

    def wrapped(words: str, first: str = "") -> list[str]:
        return textwrap.wrap(printable(words), max(30, width), initial_indent=first, subsequent_indent=" " * len(first))

    lines = [style(printable(document.title), "title"), *wrapped(document.setting), ""]
    for finding in document.findings:
        lines += wrapped(finding, "- ")
    for section in document.sections:
        if not section.on_page_only:
            lines += ["", style(printable(section.title), "title")]
            lines += [style(line, "quiet") for line in wrapped(section.note, "  ")]
            lines += _table(section, style)
    return "\n".join(lines)


def _table(section: Section, style: Style) -> Iterator[str]:
    rows = [list(map(printable, row)) for row in (section.headings, *section.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows, -1):
        cells = []
        for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
            gap = " " * (width - cell_len(cell))
            if (number, column) in section.marked:
                cell = style(cell, "marked")
            elif cell and (number < 0 or "interval" in section.headings[column]):
                cell = style(cell, "quiet")
            cells.append(gap + cell if column else cell + gap)
        if any(row):
            yield ("  " + "  ".join(cells)).rstrip()
