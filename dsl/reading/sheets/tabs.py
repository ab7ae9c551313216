"""The tables of a file that hold its cards."""

from __future__ import annotations

from dsl import limits
from dsl.codes import Code
from dsl.diagnostics import Report, suggest
from dsl.reading.bundle import Document
from dsl.reading.decoding import SAVE_AS_UTF8, WESTERN, detect, doubt_encoding, doubt_western
from dsl.reading.problems import Unreadable, shown
from dsl.reading.sheet_list import SheetRequest, as_yaml
from dsl.reading.sheets import grid
from dsl.reading.sheets.archive import read_tabs
from dsl.reading.sheets.grid import SheetSource, Tab, Worksheet
from dsl.reading.sheets.headings import TITLE_ROWS, Vocabulary
from dsl.reading.sheets.page import Page
from dsl.reading.sheets.spelling import loose

_ALL = "all"
_NOT_SEARCHED = f"only the first {limits.SHEET_TABS} tabs are searched for the cards"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_pages(sheet: Document, request: SheetRequest, vocabulary: Vocabulary, report: Report) -> list[Page]:
    """Raises `Unreadable` for a fault of the file as a whole."""
    finder = _Finder(sheet, request, vocabulary, report)
    if isinstance(sheet.data, bytes) and sheet.data.startswith(_OLD_OFFICE):
        raise Unreadable("it is an old or password-protected workbook", "save it as .xlsx, without a password")
    if isinstance(sheet.data, str) or not sheet.is_zipped:
        return [finder.in_text()]
    tabs = read_tabs(sheet.data)
    return finder.named(tabs) if request.tabs else [finder.searched(tabs)]


class _Finder:
    def __init__(self, sheet: Document, request: SheetRequest, vocabulary: Vocabulary, report: Report) -> None:
        self.sheet, self.request, self.vocabulary, self.report = sheet, request, vocabulary, report
        self.cells = 0

    def rank(self, table: Worksheet) -> tuple[bool, int]:
        headings = self.vocabulary.find(table)
        return (headings.named, headings.known) if headings else (False, 0)

    def fit(self, table: Worksheet) -> tuple[bool, int, int]:
        """Of a separator. Where no heading is known, the one that gives the most cells makes for the best advice."""
        named, known = self.rank(table)
        return named, known, 0 if known else table.cells

    def page(self, table: Worksheet, *, one_of_several: bool = False) -> Page:
        headings = self.vocabulary.find(table)
        if headings is None:
            raise self.no_headings(table, f"the tab {shown(table.title)}" if one_of_several else "it")
        source = self.source(table, table.title if one_of_several else "")
        return Page(table, headings, source, self.request, self.vocabulary, self.report)

    def source(self, table: Worksheet, tab: str = "") -> SheetSource:
        source = SheetSource.of(self.sheet.name, table, tab)
        source.named_at.append(self.request.file.span)
        return source

    def no_headings(self, table: Worksheet, it: str) -> Unreadable:
        help = "above the cards, add a row of headings such as `kind, copies`"
        if not table.rows:
            return Unreadable(f"{it} is empty", help)
        widest = max(list(table.rows.values())[:TITLE_ROWS], key=lambda texts: sum(map(bool, texts)))
        first = next((text for text in widest if text and not self.vocabulary.is_mapped(text)), "")
        if 0 < len(first) < 60:
            help += f"; or, if {shown(first)} heads their names, {self.request.column_advice(first, 'name')}"
        return Unreadable(f"{it} has no column headed `kind`, `name` or an attribute's name", help)

    def in_text(self) -> Page:
        sheet, request = self.sheet, self.request
        if request.tabs:
            raise Unreadable("it is text, and has no tabs", "leave out `tabs`")
        naming = "name its encoding (this one is Central Europe's): " + request.advice("encoding", "windows-1250")
        sheet.encoding = request.encoding or sheet.encoding
        text = sheet.text(
            f"name the right one, or {SAVE_AS_UTF8}" if request.encoding else f"{SAVE_AS_UTF8}, or {naming}"
        )
        firsts = {reading: grid.first_rows(reading[0], reading[1], TITLE_ROWS) for reading in grid.csv_readings(text)}
        table = grid.read_csv(*max(firsts, key=lambda reading: self.fit(firsts[reading])))
        if sheet.encoding == WESTERN and not request.encoding:
            help = f"if that is right, {request.advice('encoding', 'windows-1252')}; if not, {naming}"
            doubt_western(self.source(table), self.report, help)
        elif request.encoding and isinstance(sheet.data, bytes) and _is_unicode_instead(sheet.data, request.encoding):
            why = f"this file looks like UTF-8, but is read as {request.encoding}"
            doubt_encoding(self.source(table), self.report, why, request.advice("encoding", "utf-8"))
        return self.page(table)

    def read(self, tab: Tab) -> Worksheet:
        table = tab.read()
        self.cells += table.cells
        if self.cells > limits.SHEET_CELLS:
            raise grid.too_many_cells()
        return table

    def named(self, tabs: list[Tab]) -> list[Page]:
        by_title = {tab.title.strip().casefold(): tab for tab in tabs}
        if [name.text for name in self.request.tabs] == [_ALL] and _ALL not in by_title:
            tables = [self.read(tab) for tab in tabs if tab.visible]
            likely = [table for table in tables if self.vocabulary.find(table)] or tables[:1] or [Worksheet()]
            return [self.page(table, one_of_several=len(tabs) > 1) for table in likely]
        chosen: list[Tab] = []
        for name in self.request.tabs:
            tab = by_title.get(name.text.strip().casefold())
            if tab is None:
                message = f"{shown(self.request.file.text)} has no tab {shown(name.text)}"
                self.report.error(Code.UNKNOWN_TAB, name.span, message, suggest(name.text, (tab.title for tab in tabs)))
            elif tab in chosen:
                self.report.error(Code.GIVEN_TWICE, name.span, f"{shown(name.text)} is listed twice")
            else:
                chosen.append(tab)
        return [self.page(self.read(tab), one_of_several=len(tabs) > 1) for tab in chosen]

    def searched(self, tabs: list[Tab]) -> Page:
        """The tab called `cards`, or else the one with the most known headings."""
        late = tabs[limits.SHEET_TABS :]
        called_cards = [tab for tab in late if loose(tab.title) == "cards" and not self.sheet.release_1]
        tables = [self.read(tab) for tab in (*tabs[: limits.SHEET_TABS], *called_cards[:1]) if tab.visible]
        unsearched = [tab.title for tab in late if tab.visible and tab not in called_cards[:1]]
        ranks = {table: self.rank(table) for table in tables}
        likely = [table for table in tables if ranks[table][1]]
        hidden = [tab.title for tab in tabs if not tab.visible]
        if unsearched and not likely:
            raise Unreadable(_NOT_SEARCHED, "name the tab that holds them: " + self.tab_advice(unsearched[:1]))
        if hidden and not any(table.rows for table in tables):
            message = f"the tab {shown(hidden[0])} is hidden, and the others are empty"
            raise Unreadable(message, self.tab_advice(hidden[:1]))

        def order(table: Worksheet) -> tuple[bool, bool, int]:
            named, known = ranks[table]
            return (named, True, 0) if loose(table.title) == "cards" else (named, False, known)

        best = max(likely, key=order) if likely else max(tables, key=lambda each: each.cells, default=Worksheet())
        page = self.page(best, one_of_several=len(tabs) > 1)
        self.doubt_choice(page, [table.title for table in likely], unsearched)
        return page

    def doubt_choice(self, page: Page, likely: list[str], unsearched: list[str]) -> None:
        title = page.table.title
        place, alone = page.place(page.headings.row, 0), self.tab_advice([title])
        if others := [shown(other) for other in likely if other != title]:
            message = f"the cards are read from the tab {shown(title)}, and not from {', '.join(others[:10])}"
            everything = self.request.advice("tabs", _ALL) if likely[5:] else self.tab_advice(likely)
            self.report.doubt(
                Code.UNUSED_TAB, place, message, f"to read them all, {everything}; for this one alone, {alone}"
            )
        elif unsearched:
            message = f"{_NOT_SEARCHED}, and they are read from {shown(title)}"
            self.report.doubt(Code.UNUSED_TAB, place, message, f"if that is right, {alone}")

    def tab_advice(self, titles: list[str]) -> str:
        return self.request.advice("tabs", f"[{', '.join(map(as_yaml, titles))}]")


def _is_unicode_instead(data: bytes, encoding: str) -> bool:
    """A sheet that is saved anew may leave its old encoding behind."""
    return detect(data).startswith("utf-8") and data.decode(encoding) != data.decode("utf-8", "replace")
