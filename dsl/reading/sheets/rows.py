"""Which rows of a table are cards, and which are totals and notes."""

from __future__ import annotations

from collections import Counter

from dsl.codes import Code
from dsl.diagnostics import Report, Span
from dsl.reading.problems import shown
from dsl.reading.sheets.cells import Holds
from dsl.reading.sheets.kinds import UNNAMED
from dsl.reading.sheets.names import Names
from dsl.reading.sheets.page import Page
from dsl.reading.sheets.spelling import Spellings, as_name, loose

_TOTALS = frozenset({"total", "totals", "sum", "grandtotal", "subtotal", "totalcards"})
# A card may well have one of these names, so they mark a total only where the count agrees.
_LIKELY_TOTALS = frozenset(
    {"summe", "gesamt", "insgesamt", "zwischensumme", "somme", "totale", "totaal", "totalt", "suma", "summa", "razem"}
    | {"celkem", "yhteensä", "összesen", "toplam", "итого", "всего", "合計", "合计", "总计", "합계"}
)
_NOTE_OR_CARD = "if it is a card, fill in its `copies`; begin a note or a heading with `#`"
_MOVE_UP = "if it is a card, move it above the others"
_NUMERIC = (Holds.NUMBER, Holds.SETTING, Holds.FORMULA)


class _Sums:
    """What some rows add up to."""

    def __init__(self) -> None:
        self.rows = self.cards = 0
        self.columns: Counter[str] = Counter()
        self.filled: Counter[str] = Counter()  # how many rows give each key


def card_rows(page: Page, names: Names, kinds: Spellings, report: Report, *, lenient: bool) -> list[int]:
    return _RowReader(page, names, kinds, report, lenient).read()


class _RowReader:
    def __init__(self, page: Page, names: Names, kinds: Spellings, report: Report, lenient: bool) -> None:
        self.page, self.names, self.kinds, self.report, self.lenient = page, names, kinds, report, lenient
        self.numeric = [key for key, (_, column) in page.columns.items() if column.holds in _NUMERIC]
        self.label_counts = Counter(map(page.label, page.rows))
        self.all, self.section = _Sums(), _Sums()
        self.doubts: dict[tuple[Code, str, str], list[Span]] = {}

    def read(self) -> list[int]:
        page = self.page
        # Remarks and headings are often typed in the column of descriptions, and do not make a card.
        filled = {row: page.filled(row) - (page.guessed & {"text"}) for row in page.rows}
        detailed = [keys for keys in filled.values() if len(keys) > 1]
        always_counted = bool(detailed) and all("copies" in keys for keys in detailed)
        cards: list[int] = []
        for row in page.rows:
            label, alone = page.label(row), len(filled[row]) == 1
            first = label or next(text for text in page.table.rows[row] if text)
            described = self.lenient and len(page.filled(row)) > 1
            if self.all.cards and self.is_total(row, filled[row]):
                self.section = _Sums()
            elif not filled[row] or (alone and first.startswith("#")):
                continue
            elif alone and not described and _reads_as_note(label if page.labels else first, page, filled[row]):
                self.doubt(
                    Code.ROW_TAKEN_FOR_NOTE,
                    page.place(row, page.label_index(row)),
                    "this row is taken for a note",
                    _NOTE_OR_CARD,
                )
            elif self.is_card(row, filled[row], bare=always_counted and alone and not described):
                self.doubt_headings(row)
                doubted = self.doubt_sum(row, filled[row])
                self.count(row, filled[row])
                self.section = _Sums() if doubted else self.section
                cards.append(row)
        self.doubt_total_on_top(cards)
        self.doubt_lone_blank(cards)
        for (code, message, help), (first_place, *others) in self.doubts.items():
            rows = ", ".join(str(page.source.locate(place.start)[0]) for place in others[:10])
            notes = [f"the same goes for row{'s' * (len(others) > 1)} {rows}{', ...' * (len(others) > 10)}"]
            self.report.doubt(code, first_place, message, help, notes if others else ())
        return cards

    def doubt(self, code: Code, place: Span, message: str, help: str) -> None:
        self.doubts.setdefault((code, message, help), []).append(place)

    def count(self, row: int, filled: set[str]) -> None:
        for sums in (self.all, self.section):
            sums.rows += 1
            sums.cards += self.page.copies(row)
            sums.filled.update(filled)
            sums.columns.update({key: self.page.number(row, key) or 0 for key in self.numeric})

    def words(self, filled: set[str]) -> set[str]:
        return filled.difference(self.numeric)

    def counts_up(self, row: int) -> bool:
        return self.page.number(row, "copies") in (self.all.cards, self.section.cards)

    def is_total(self, row: int, filled: set[str]) -> bool:
        page = self.page
        first = next(text for text in page.table.rows[row] if text)
        words, word = self.words(filled), loose(first[:100])
        if word in _TOTALS and len(words) <= 1 and page.copies(row) > 0 and not self.kinds.find(first):
            if "copies" in filled and not self.counts_up(row):
                message = f"this row is taken for a total, but the rows above it hold {self.all.cards} cards"
                self.doubt(
                    Code.ROW_TAKEN_FOR_TOTAL,
                    page.place(row, page.columns["copies"][0]),
                    message,
                    f"mend its count; or, {_MOVE_UP}",
                )
            elif "copies" not in filled and page.label(row) and row != page.rows[-1] and not self.sums(row):
                message = f"{shown(first)} is taken for a total"
                self.doubt(
                    Code.ROW_TAKEN_FOR_TOTAL,
                    page.place(row, page.label_index(row)),
                    message,
                    f"delete the row; or, {_MOVE_UP}",
                )
            return True
        if filled == {"copies"} and page.copies(row) == self.all.cards:
            return True
        if not self.lenient or self.all.rows < 2 or not self.counts_up(row) or self.is_mentioned(first):
            return False
        unnamed = not words and not page.label(row) and len(self.label_counts) > 1 == self.label_counts[""]
        return unnamed or (word in _LIKELY_TOTALS and len(words) <= 1)

    def is_mentioned(self, label: str) -> bool:
        return bool(self.kinds.find(label)) or as_name(label) in self.names.words

    def sums(self, row: int) -> bool:
        """Whether some number in the row is the sum of its column."""
        both = (self.all, self.section)
        return any(self.page.number(row, key) == sums.columns[key] for sums in both for key in self.numeric)

    def adds_up(self, row: int, sums: _Sums) -> bool:
        """Whether the row looks like the total of these. Two small numbers often add up to a third by chance."""
        numbers = {key: number for key in self.numeric if (number := self.page.number(row, key))}
        every = all(number == sums.columns[key] for key, number in numbers.items() if key != "copies")
        if "copies" in self.page.columns:
            return numbers.get("copies") == sums.cards and sums.rows >= (2 if every else 3)
        return bool(numbers) and every and sums.rows >= 3

    def doubt_sum(self, row: int, filled: set[str]) -> bool:
        """A total stands last, before a gap, or without a value that every card has."""
        page, label = self.page, self.page.label(row)
        if len(self.words(filled)) > 1 or (label and (self.label_counts[label] > 1 or self.is_mentioned(label))):
            return False
        for sums in (self.all, self.section):
            sparse = any(times == sums.rows and key not in filled for key, times in sums.filled.items())
            if (sparse or row + 1 not in page.table.rows) and self.adds_up(row, sums):
                what = shown(label) if label else "this row"
                message = f"{what} is read as a card, but looks like a total of the rows above it"
                help = f"if it is a total, {'call it `Total`' if page.labels else 'delete it'}; {_MOVE_UP}"
                self.doubt(Code.ROW_TAKEN_FOR_CARD, page.place(row, page.label_index(row)), message, help)
                return True
        return False

    def doubt_headings(self, row: int) -> None:
        """A second table below the first, or the real headings below a title such as `Name: Harbour`."""
        page, knows = self.page, self.page.vocabulary.knows
        texts = [text for text in page.table.rows[row] if text]
        if knows(page.label(row) or texts[0]) and len({text for text in texts if knows(text)}) > max(1, len(texts) / 2):
            help = "give each table a tab or a file of its own; if these are the only headings, delete the rows above"
            self.doubt(
                Code.ROW_TAKEN_FOR_CARD,
                page.place(row, 0),
                "this row is read as a card, but looks like a row of headings",
                help,
            )

    def doubt_total_on_top(self, cards: list[int]) -> None:
        page = self.page
        label = page.label(cards[0]) if cards[2:] else ""
        if loose(label) in _TOTALS | _LIKELY_TOTALS and 2 * page.copies(cards[0]) == self.all.cards:
            message = f"{shown(label)} is read as a card, but looks like a total of the rows below it"
            self.doubt(
                Code.ROW_TAKEN_FOR_CARD,
                page.place(cards[0], page.label_index(cards[0])),
                message,
                "move it above the headings",
            )

    def doubt_lone_blank(self, rows: list[int]) -> None:
        """Where every other row says how many, even the single cards, an empty count may have been forgotten."""
        if "copies" not in self.page.columns:
            return
        index = self.page.columns["copies"][0]
        blank = [row for row in rows if not self.page.text(row, index)]
        if len(blank) == 1 and any(self.page.text(row, index) == "1" for row in rows):
            self.doubt(
                Code.ROW_WITHOUT_COUNT,
                self.page.place(blank[0], index),
                "this row has no count, so it is one card",
                "fill it in",
            )

    def is_card(self, row: int, filled: set[str], *, bare: bool) -> bool:
        page = self.page
        label, place = page.label(row), page.place(row, page.label_index(row))
        if page.labels and (fault := page.fault(row, page.label_index(row))):
            self.report.error(Code.BAD_CELL, place, *fault)
            return False
        if not label and (filled == {"copies"} or not self.lenient):
            help = "give every row its card's kind, or delete the row"
            self.report.error(Code.UNCLEAR_ROW, place, "this row does not say what card it is", help)
            return False
        if not label and len(self.label_counts) > 1:
            message = f"this row has no name, so it is a `{UNNAMED}` that only its values tell apart"
            self.doubt(Code.ROW_WITHOUT_NAME, place, message, f"fill in its name, or write `{UNNAMED}`")
        if bare and label and not self.is_mentioned(label):
            message = f"{shown(label)} could be a card or a heading: it is alone in its row"
            self.report.error(Code.UNCLEAR_ROW, place, message, _NOTE_OR_CARD)
        if len(page.table.rows[row]) > page.table.widths.get(page.headings.row, len(page.table.rows[row])):
            help = "give the column a heading; a cell that holds the separator goes in double quotes"
            self.report.error(
                Code.EXTRA_CELLS,
                page.place(row, len(page.titles)),
                "this row has more cells than there are headings",
                help,
            )
        return True


def _reads_as_note(text: str, page: Page, filled: set[str]) -> bool:
    if not page.labels and page.columns[min(filled)][1].holds not in (Holds.NAME, Holds.NUMBER, Holds.FLAG):
        return False
    return ":" in text or text.endswith(".") or len(text.split()) > 5
