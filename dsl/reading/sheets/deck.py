"""Rows to kinds of card: one batch a row, with what all of a kind's rows agree on stated once."""

from __future__ import annotations

import re
from dataclasses import dataclass

from dsl import limits
from dsl.diagnostics import Report, Span, suggest
from dsl.reading.bundle import Document
from dsl.reading.composing import Allowance
from dsl.reading.decoding import decode
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from dsl.reading.problems import Unreadable, shown
from dsl.reading.sheets import grid
from dsl.reading.sheets.cells import (
    CellReader,
    Column,
    Holds,
    Spellings,
    as_name,
    is_blank,
    loose,
    respelled,
    whole_number,
)
from dsl.reading.sheets.grid import SheetSource, Table
from dsl.reading.sheets.headings import COUNT_LIKE, KIND, TITLE_ROWS, Headings, Vocabulary

_TOTALS = frozenset({"total", "totals", "sum", "grandtotal", "subtotal", "totalcards"})
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|N/A|NUM!|NULL!|ERROR!|SPILL!)|Err:\d{3}")
_NOTE_OR_CARD = "if it is a card, fill in its copies; begin a note or a heading with `#`"


@dataclass(frozen=True)
class Deck:
    cards: Mapping
    # The keys that the sheet has a column for.
    keys: frozenset[str]


@dataclass(frozen=True)
class Names:
    """What the game's YAML declares, which says what the columns hold and how names are spelled."""

    attributes: dict[str, Node]
    options: list[str]
    zones: list[str]
    kinds: list[str]
    # Every word of the rules, free text aside.
    words: set[str]


def read_deck(sheet: Document, names: Names, report: Report, allowance: Allowance) -> Deck | None:
    """None if no card could be read. Raises `Unreadable` for a fault of the file as a whole."""
    kinds = Spellings(names.kinds)
    vocabulary = Vocabulary(names.attributes, names.zones, kinds)
    table, others = _choose_table(sheet, vocabulary)
    headings = vocabulary.find(table)
    if headings is None:
        help = "above the cards, add a row of headings such as `kind, copies`"
        raise Unreadable("no column is headed `kind` or `name`" if table.rows else "it is empty", help)
    if sum(row > headings.row for row in table.rows) > limits.CARDS:
        raise Unreadable(f"it has more rows of cards than the limit of {limits.CARDS:,}")
    source = SheetSource.of(sheet.name, table)
    if others:
        message = f"the cards are read from the tab {shown(table.title)}, and not from {', '.join(map(shown, others))}"
        report.warn(source.cell(headings.row, 0, ""), message, "name the tab that holds the deck `cards`")
    return _DeckReader(
        table, headings, source, vocabulary, names, kinds, report, CellReader(report, allowance, names.options)
    ).read()


def _choose_table(sheet: Document, vocabulary: Vocabulary) -> tuple[Table, list[str]]:
    """The table that holds the cards, and the titles of others that might have."""

    def known(table: Table) -> int:
        headings = vocabulary.find(table)
        return headings.known if headings else 0

    if isinstance(sheet.data, bytes) and sheet.data.startswith(b"PK\x03\x04"):
        from dsl.reading.sheets.workbook import read_workbook

        tables = read_workbook(sheet.data)
        likely = [table for table in tables if known(table)]
        if named := [table for table in likely if loose(table.title) == "cards"]:
            return named[0], []
        best = max(likely or tables or [Table()], key=known)
        return best, [table.title for table in likely if table is not best]
    readings = grid.csv_readings(decode(sheet.data))
    return grid.read_csv(*max(readings, key=lambda each: known(grid.first_rows(each[0], each[1], TITLE_ROWS)))), []


@dataclass
class _DeckReader:
    table: Table
    headings: Headings
    source: SheetSource
    vocabulary: Vocabulary
    names: Names
    kinds: Spellings
    report: Report
    cells: CellReader

    def __post_init__(self) -> None:
        self.titles = self.table.rows[self.headings.row]
        self.first_titles: dict[str, str] = {}
        self.columns: dict[str, tuple[int, Column]] = {}
        for index, column in enumerate(self.headings.columns):
            if column and column.key in self.columns:
                first = f"column {grid.column_letters(self.columns[column.key][0] + 1)} gives it already"
                message = f"two columns give `{column.key}`"
                self.report.error(self.place(self.headings.row, index), message, "keep one, or rename one", [first])
            elif column:
                self.columns[column.key] = index, column
        self.kind_index = (self.columns.get(KIND.key) or self.columns["name"])[0]

    def text(self, row: int, index: int) -> str:
        texts = self.table.rows[row]
        return texts[index] if index < len(texts) else ""

    def place(self, row: int, index: int) -> Span:
        return self.source.cell(row, index, self.text(row, index))

    def read(self) -> Deck | None:
        errors = self.report.errors
        rows_by_kind: dict[str, list[int]] = {}
        for row in self.card_rows():
            rows_by_kind.setdefault(self.kind(self.text(row, self.kind_index)), []).append(row)
        self.mention_unknown_columns()
        if not rows_by_kind:
            if self.report.errors == errors:
                self.report.error(self.place(self.headings.row, 0), "there are no cards below these headings")
            return None
        cards = Mapping(self.place(self.headings.row, 0))
        for kind, rows in rows_by_kind.items():
            cards.entries[kind] = respelled(self.place(rows[0], self.kind_index), kind), self.card(kind, rows)
        return Deck(cards, frozenset(self.columns))

    def kind(self, title: str) -> str:
        """`Silver Coin` is `silver_coin`. Capitals stay where the rules use them, or a `name` column stands beside."""
        words, name = self.names.words, as_name(title)
        beside_names = {"kind", "name"} <= self.columns.keys()
        if (
            title.isidentifier()
            and title.lower() == name
            and (title == name or (name not in words and (title in words or beside_names)))
        ):
            name = title
        name = f"card_{name}" if name[0].isdigit() else name
        known = self.kinds.find(name)
        if known is None or (title == name != known and self.first_titles.get(known) == known):
            self.kinds.add(name)
            self.first_titles[name] = title
            return name
        return known

    def card_rows(self) -> list[int]:
        """The rows below the headings, less repeated headings, totals and notes."""
        rows = [row for row, texts in self.table.rows.items() if row > self.headings.row and texts != self.titles]
        filled = {row: self.filled(row) for row in rows}
        detailed = [keys for keys in filled.values() if len(keys) > 1]
        always_counted = bool(detailed) and all("copies" in keys for keys in detailed)
        cards: list[int] = []
        total = subtotal = 0
        for row in rows:
            title, copies = self.text(row, self.kind_index), self.copies(row)
            if total and (self.is_total(row, filled[row]) or (filled[row] == {"copies"} and copies == total)):
                if "copies" in filled[row] and copies not in (total, subtotal):
                    message = f"this row is taken for a total, but the rows above it hold {total} cards"
                    self.report.warn(self.place(row, self.columns["copies"][0]), message, "mend it, or delete the row")
                subtotal = 0
            elif not filled[row] or (len(filled[row]) == 1 and title.startswith("#")):
                continue
            elif len(filled[row]) == 1 and _reads_as_note(title):
                self.report.warn(self.place(row, self.kind_index), "this row is taken for a note", _NOTE_OR_CARD)
            elif self.is_card(row, bare=always_counted and len(filled[row]) == 1):
                cards.append(row)
                total, subtotal = total + copies, subtotal + copies
        self.doubt_lone_blank(cards)
        return cards

    def doubt_lone_blank(self, rows: list[int]) -> None:
        """Where every other row says how many, even the single cards, an empty count may have been forgotten."""
        if "copies" not in self.columns:
            return
        index = self.columns["copies"][0]
        blank = [row for row in rows if not self.text(row, index)]
        if len(blank) == 1 and any(self.text(row, index) == "1" for row in rows):
            self.report.warn(self.place(blank[0], index), "this row has no count, so it is one card", "fill it in")

    def is_total(self, row: int, filled: set[str]) -> bool:
        label = next(text for text in self.table.rows[row] if text)
        words = [
            key for key in filled if self.columns[key][1].holds not in (Holds.NUMBER, Holds.SETTING, Holds.FORMULA)
        ]
        is_known = self.kinds.find(label)
        return loose(label[:100]) in _TOTALS and len(words) <= 1 and self.copies(row) > 0 and not is_known

    def is_card(self, row: int, *, bare: bool) -> bool:
        title, place = self.text(row, self.kind_index), self.place(row, self.kind_index)
        if fault := self.fault(row, self.kind_index):
            self.report.error(place, *fault)
            return False
        if not as_name(title):
            help = "give every row its card's kind, or delete the row"
            self.report.error(place, "this row does not say what card it is", help)
            return False
        if bare and not self.kinds.find(title) and as_name(title) not in self.names.words:
            message = f"{shown(title)} could be a card or a heading: it is alone in its row"
            self.report.error(place, message, _NOTE_OR_CARD)
        if len(self.table.rows[row]) > self.table.widths.get(self.headings.row, len(self.table.rows[row])):
            help = "give the column a heading; a cell that holds the separator goes in double quotes"
            self.report.error(
                self.place(row, len(self.titles)), "this row has more cells than there are headings", help
            )
        return True

    def fault(self, row: int, index: int) -> tuple[str, str] | None:
        text = self.text(row, index)
        if _SPREADSHEET_ERROR.fullmatch(text):
            help = "mend its formula; a rule's formula is typed without `=`"
            return f"this cell holds the spreadsheet's error {shown(text)}", help
        return self.table.faults.get((row, index))

    def filled(self, row: int) -> set[str]:
        return {key for key, (index, _) in self.columns.items() if self.text(row, index)}

    def copies(self, row: int) -> int:
        number = whole_number(self.text(row, self.columns["copies"][0])[:20]) if "copies" in self.columns else None
        return 1 if number is None else int(number)

    def mention_unknown_columns(self) -> None:
        unknown = [index for index, title in enumerate(self.titles) if title and not self.headings.columns[index]]
        if not unknown:
            return
        absent = [column.key for column in self.vocabulary.columns.values() if column.key not in self.columns]
        help = "to use a column, declare it under `attributes`"
        for index in reversed(unknown[:50]):
            near = suggest(as_name(self.titles[index][:100]), absent)
            if "copies" in absent and loose(self.titles[index][:100]) in COUNT_LIKE:
                help = f"if {shown(self.titles[index])} says how many there are of a card, head it `copies`"
            elif near and near.startswith("did you mean"):
                help = f"for {shown(self.titles[index])}, {near}"
        listed = ", ".join(shown(self.titles[index]) for index in unknown[:20])
        message = f"the column {listed} is" if len(unknown) == 1 else f"the columns {listed} are"
        self.report.warn(self.place(self.headings.row, unknown[0]), f"{message} not used by the game", help)

    def card(self, kind: str, rows: list[int]) -> Mapping:
        card = Mapping(self.place(rows[0], self.kind_index))
        batches = [Mapping(self.place(row, self.kind_index)) for row in rows]
        for key, (index, column) in self.columns.items():
            if index == self.kind_index:
                continue
            if key != "copies" and len({self.text(row, index) for row in rows}) == 1:
                self.put(card, rows[0], index, column)
            else:
                for batch, row in zip(batches, rows, strict=True):
                    self.put(batch, row, index, column)
        title = self.text(rows[0], self.kind_index)
        if title != kind and "name" not in card.entries:
            card.entries["name"] = respelled(card.span, "name"), Scalar(card.span, title)
        card.entries["batches"] = respelled(card.span, "batches"), Sequence(card.span, list(batches))
        return card

    def put(self, target: Mapping, row: int, index: int, column: Column) -> None:
        text = self.text(row, index)
        if is_blank(text, column):
            return
        span = self.place(row, index)
        if fault := self.fault(row, index):
            self.report.error(span, *fault)
        elif value := self.cells.read(text, span, column):
            target.entries[column.key] = respelled(span, column.key), value


def _reads_as_note(title: str) -> bool:
    return ":" in title or title.endswith(".") or len(title.split()) > 5
