"""Rows to kinds of card: one batch a row, with what all of a kind's rows agree on stated once."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import PurePath

from dsl import limits
from dsl.codes import Code
from dsl.diagnostics import Report, Span, suggest
from dsl.reading.bundle import Document
from dsl.reading.composing import Allowance
from dsl.reading.nodes import Mapping, Scalar, Sequence
from dsl.reading.problems import Unreadable, shown
from dsl.reading.sheet_list import IGNORE, SheetRequest
from dsl.reading.sheets.cells import CellReader, is_blank, respelled
from dsl.reading.sheets.headings import Vocabulary
from dsl.reading.sheets.kinds import UNNAMED, Title, name_kinds
from dsl.reading.sheets.names import Names
from dsl.reading.sheets.page import Page
from dsl.reading.sheets.rows import card_rows
from dsl.reading.sheets.spelling import Spellings, spelled_out
from dsl.reading.sheets.tabs import read_pages
from dsl.reading.sheets.unused import mention_unused


@dataclass(frozen=True)
class Deck:
    cards: Mapping
    # For each kind, the keys that its rows have a column for.
    keys: dict[str, frozenset[str]]


@dataclass(frozen=True)
class _Row:
    page: Page
    number: int
    # Its card's name or kind; for a row without one, what stands in for it.
    title: str

    @property
    def place(self) -> Span:
        return self.page.place(self.number, self.page.label_index(self.number))

    def text(self, key: str) -> str | None:
        """None where there is no such column, or it is the one that gives the kind."""
        index = self.page.columns[key][0] if key in self.page.columns else None
        if index is None or index in self.page.labels[:1]:
            return None
        return self.page.text(self.number, index)


def read_deck(
    sheets: list[tuple[SheetRequest, Document]], names: Names, report: Report, allowance: Allowance
) -> Deck | None:
    """None if some sheet, or every card, could not be read."""
    lenient = not any(sheet.release_1 for _, sheet in sheets)
    kinds = Spellings(names.kinds, signs=lenient)
    pages = _pages(sheets, names, kinds, report, lenient)
    rows: list[_Row] = []
    for page in pages:
        errors = report.errors
        numbers = card_rows(page, names, kinds, report, lenient=lenient)
        mention_unused(page, numbers, names, report)
        if not numbers and report.errors == errors:
            report.error(Code.NO_CARDS, page.place(page.headings.row, 0), "there are no cards below these headings")
        # Two tables without names may hold like values, and still be different cards.
        several = sum(not each.labels for each in pages) > 1 and not page.labels
        stand_in = (page.source.tab or PurePath(page.request.file.text).stem) if several else UNNAMED
        rows += [_Row(page, number, page.label(number) or stand_in) for number in numbers]
    if not rows:
        return None
    titles: dict[str, Title] = {}
    for row in rows:
        titles.setdefault(row.title, Title(row.title, row.place, len(row.page.labels) > 1))
    kind_of = name_kinds(list(titles.values()), names, report, signs=lenient)
    by_kind: dict[str, list[_Row]] = {}
    for row in rows:
        by_kind.setdefault(kind_of[row.title], []).append(row)
    for title in titles:
        kinds.add(kind_of[title], title)
    cells = CellReader(report, allowance, names.options)
    cards = Mapping(pages[0].place(pages[0].headings.row, 0))
    for kind, alike in by_kind.items():
        cards.entries[kind] = respelled(alike[0].place, kind), _card(kind, alike, cells, report)
    keys = {kind: frozenset(key for row in alike for key in row.page.columns) for kind, alike in by_kind.items()}
    return Deck(cards, keys)


def _pages(
    sheets: list[tuple[SheetRequest, Document]], names: Names, kinds: Spellings, report: Report, lenient: bool
) -> list[Page]:
    """Empty unless every sheet could be read."""
    pages: dict[tuple[Document, str], Page] = {}
    for request, sheet in sheets:
        errors = report.errors
        vocabulary = Vocabulary(names, kinds, request, report, lenient=lenient)
        if report.errors > errors:
            return []
        try:
            found = read_pages(sheet, request, vocabulary, report)
            for page in found:
                if pages.setdefault((sheet, page.table.title), page) is not page:
                    raise Unreadable("its cards are in the deck already", "name each file or tab once")
            if sum(len(page.rows) for page in pages.values()) > limits.CARDS:
                raise Unreadable(f"it has more rows of cards than the limit of {limits.CARDS:,}")
        except Unreadable as problem:
            report.error(
                Code.UNREADABLE_SHEET,
                request.file.span,
                f"cannot read {shown(request.file.text)}: {problem.message}",
                problem.help,
            )
            return []
        if len(found) < len(request.tabs):
            return []
    _check_mapped(list(pages.values()), report)
    return list(pages.values())


def _check_mapped(pages: list[Page], report: Report) -> None:
    """A slip in `columns` would leave the real column unread."""
    titles = [title for page in pages for title in page.titles[:500] if title]
    entries = {heading: holds for page in pages for heading, holds in page.request.columns}
    present = {spelled_out(title[:200]) for title in titles} if entries else set()
    for heading, holds in entries.items():
        if holds.text != IGNORE and spelled_out(heading.text) not in present:
            report.error(
                Code.UNKNOWN_COLUMN,
                heading.span,
                f"no column is headed {shown(heading.text)}",
                suggest(heading.text, titles),
            )


def _card(kind: str, rows: list[_Row], cells: CellReader, report: Report) -> Mapping:
    def put(target: Mapping, row: _Row, key: str) -> None:
        text = row.text(key)
        if text is None or is_blank(text, column := row.page.columns[key][1]):
            return
        index = row.page.columns[key][0]
        span = row.page.place(row.number, index)
        if fault := row.page.fault(row.number, index):
            report.error(Code.BAD_CELL, span, *fault)
        elif value := cells.read(text, span, column):
            target.entries[key] = respelled(span, key), value

    card = Mapping(rows[0].place)
    batches = [Mapping(row.place) for row in rows]
    for key in dict.fromkeys(key for page in dict.fromkeys(row.page for row in rows) for key in page.columns):
        if key != "copies" and len({row.text(key) for row in rows}) == 1:
            put(card, rows[0], key)
        else:
            for batch, row in zip(batches, rows, strict=True):
                put(batch, row, key)
    if rows[0].title not in (kind, UNNAMED) and "name" not in card.entries:
        card.entries["name"] = respelled(card.span, "name"), Scalar(card.span, rows[0].title)
    card.entries["batches"] = respelled(card.span, "batches"), Sequence(card.span, list(batches))
    return card
