"""What a cell means, by what its column holds."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from dsl.codes import Code
from dsl.diagnostics import Report, Span
from dsl.format import FORMULA_STARTS
from dsl.reading.composing import Allowance, compose
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from dsl.reading.problems import shown
from dsl.reading.sheets.spelling import FULL_WIDTH, Spellings, spelled_out

_YES = {"true", "yes", "y", "x", "on", "1", "✓", "✔", "☑", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "vero"}
_NO = {"false", "no", "n", "off", "0", "☐", "falsch", "nein", "faux", "non", "falso"}
_DASHES = {"-", "\u2013", "\u2014"}
_SIGN = re.compile(r"[+*]|(?<!\w)[-\u2212]\w|[-\u2212]$")
# `3x` copies, for `2+` players.
_WORDED = {
    "copies": re.compile(r"[x\u00d7] ?([0-9]+)|([0-9]+) ?[x\u00d7]"),
    "min_players": re.compile(r"(?i)(?:\u2265|>=) ?([0-9]+)|([0-9]+) ?(?:\+ ?p?|p\+?|\+? ?players?|or more)"),
}
_WHOLE = re.compile(r"'?([-+\u2212\u2013]?)\s?([0-9]+)(?:[.,](0*))?")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:[.,\s'][0-9]{3})+")
_SCIENTIFIC = re.compile(r"[-+]?[0-9]{1,10}(?:[.,][0-9]{1,15})?[eE]\+?[0-9]{1,2}")
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?: .*)?|\d{1,2}[-. ]+[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d")


class Holds(Enum):
    TEXT = auto()
    NAME = auto()
    NUMBER = auto()
    SETTING = auto()
    FLAG = auto()
    FORMULA = auto()
    STEPS = auto()


@dataclass(frozen=True)
class Column:
    key: str
    holds: Holds
    many: bool = False
    spellings: Spellings = field(default_factory=Spellings)


def whole_number(text: str) -> str | None:
    """`3.0` and `3,00` as `3`."""
    if _SCIENTIFIC.fullmatch(text) and (value := float(text.replace(",", "."))).is_integer():
        return str(int(value))
    found = _WHOLE.fullmatch(text)
    if not found or (_GROUPED.fullmatch(text) and found[3] is not None):
        return None
    return ("-" if found[1] not in ("", "+") else "") + found[2]


def _flag_word(text: str) -> str:
    return whole_number(text) or text.casefold().rstrip("\ufe0f")


def is_flag(text: str) -> bool:
    return _flag_word(text) in _YES | _NO


def is_blank(text: str, column: Column) -> bool:
    return not text or (text in _DASHES and column.holds not in (Holds.TEXT, Holds.SETTING))


class CellReader:
    def __init__(self, report: Report, allowance: Allowance, options: Iterable[str]) -> None:
        self._settings = {"players", *options}
        self._report = report
        self._allowance = allowance
        self._doubted: set[tuple[str, str]] = set()

    def read(self, text: str, span: Span, column: Column) -> Node | None:
        """None once an error is reported."""
        if text.startswith("'") and text.lstrip("'").startswith(FORMULA_STARTS):
            text, span = text[1:], Span(span.source, span.start + 1, span.end)
        if column.holds not in (Holds.TEXT, Holds.STEPS):
            text = text.translate(FULL_WIDTH)
        if column.many:
            return self._list(text, span, column)
        return self._one(text, span, column)

    def _error(self, span: Span, message: str, help: str | None) -> Node | None:
        self._report.error(Code.BAD_CELL, span, message, help)
        return None

    def _one(self, text: str, span: Span, column: Column) -> Node | None:
        match column.holds:
            case Holds.TEXT:
                return Scalar(span, text)
            case Holds.NAME:
                return respelled(span, whole_number(text) or self._name(text, span, column))
            case Holds.FLAG:
                return self._flag(text, span, column)
            case Holds.FORMULA:
                if text.startswith("="):
                    return Scalar(Span(span.source, span.start + 1, span.end), text[1:])
                return respelled(span, whole_number(text) or text)
            case Holds.STEPS:
                return compose(span.source, self._report, self._allowance, text, span.start)
            case Holds.SETTING if ":" in text and not _DATE.fullmatch(text):
                return self._table(text, span, column)
        return self._number(text, span, column)

    def _name(self, text: str, span: Span, column: Column) -> str:
        name = column.spellings.find(text)
        if name and _SIGN.search(text) and not column.spellings.is_printed(text):
            help = f"write `{name}`; or, if it is another value, declare `{spelled_out(text)}`"
            if (column.key, text) not in self._doubted:
                self._doubted.add((column.key, text))
                self._report.doubt(
                    Code.SIGN_DROPPED, span, f"{shown(text)} is read as `{name}`, without its sign", help
                )
        return name or text

    def _flag(self, text: str, span: Span, column: Column) -> Node | None:
        if not is_flag(text):
            help = "write `yes`, `x` or `TRUE`; or `no`, `FALSE` or nothing"
            return self._error(span, f"`{column.key}` is yes or no, and {shown(text)} is neither", help)
        return respelled(span, "true" if _flag_word(text) in _YES else "false")

    def _number(self, text: str, span: Span, column: Column) -> Node | None:
        worded = _WORDED[column.key].fullmatch(text) if column.key in _WORDED else None
        if number := (worded[1] or worded[2] if worded else whole_number(text)):
            return respelled(span, number)
        if _GROUPED.fullmatch(text):
            message = f"{shown(text)} could be a number with decimals or with thousands"
            return self._error(span, message, "write it in digits alone")
        if _DATE.fullmatch(text):
            message = f"{shown(text)} looks like a date, and `{column.key}` needs a whole number"
            return self._error(span, message, "format the column as text, and type it again")
        if self._settings.intersection(re.findall(r"\w+", text)):
            return Scalar(span, text)  # the checker works it out
        return self._error(span, f"`{column.key}` needs a whole number, not {shown(text)}", None)

    def _table(self, text: str, span: Span, column: Column) -> Node | None:
        """`3: 1, 5: 2`, by number of players."""
        table = Mapping(span)
        for piece, place in _pieces(text, span, r"[^,;{}\n]+"):
            found = re.fullmatch(r"([0-9]+) *: *([0-9]+)", piece)
            if not found or found[1] in table.entries:
                help = "write each number of players once, as in `3: 1, 5: 2`"
                return self._error(place, f"{shown(piece)} does not fit a table by number of players", help)
            table.entries[found[1]] = respelled(place, found[1]), respelled(place, found[2])
        return table

    def _list(self, text: str, span: Span, column: Column) -> Node | None:
        if column.holds is Holds.NUMBER and re.fullmatch(r"[0-9]+\.[0-9]+", text) and not whole_number(text):
            help = "format the column as text, and type the list with commas and spaces: `1, 2`"
            return self._error(span, f"{shown(text)} is a decimal, not a list of whole numbers", help)
        between = r",;/|\[\]\n" + (r"\s" if column.holds is Holds.NUMBER else "")
        if _DATE.fullmatch(text) and re.search(r"[0-9]{4}|[a-z]", text):
            return self._number(text, span, column)
        items = [self._one(piece, place, column) for piece, place in _pieces(text, span, f"[^{between}]+")]
        return None if None in items else Sequence(span, [item for item in items if item])


def _pieces(text: str, span: Span, pattern: str) -> list[tuple[str, Span]]:
    pieces = []
    for found in re.finditer(pattern, text):
        if piece := found[0].strip():
            start = span.start + found.start() + found[0].index(piece)
            pieces.append((piece, Span(span.source, start, start + len(piece))))
    return pieces


def respelled(span: Span, text: str) -> Scalar:
    """A scalar for a cell whose own spelling may be longer or shorter."""
    if len(text) == span.end - span.start:
        return Scalar(span, text)
    last = max(span.start, span.end - 1)
    return Scalar(span, text, [*(min(span.start + n, last) for n in range(len(text) - 1)), last, span.end])
