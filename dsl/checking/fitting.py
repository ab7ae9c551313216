"""Makes an expression fit the type that its place asks for, or reports why it cannot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from dsl.codes import Code
from dsl.diagnostics import Report, Span
from dsl.model import expressions as x
from dsl.model import types as t


def unknown(span: Span) -> x.Expr:
    return x.Literal(span, t.UNKNOWN, 0)


def cards_in_zones(zones: x.Expr) -> x.Expr:
    zone = x.Local("zone", zones.span, t.ZONE, source=zones)
    return x.Flatten(zones.span, t.CARDS, zones, zone, x.Contents(zones.span, t.CARDS, read(zone)))


def read(local: x.Local) -> x.LocalValue:
    return x.LocalValue(local.span, local.type, local)


def converted(expr: x.Expr, wanted: t.Type) -> x.Expr | None:
    """The expression as the wanted type, where the language allows that without a word."""
    if expr.type == wanted or expr.type.is_unknown or wanted.is_unknown:
        return expr
    if expr.type == t.ZONE and wanted == t.CARDS:
        return x.Contents(expr.span, wanted, expr)
    if expr.type == t.NONE and wanted.may_be_none:
        return x.Literal(expr.span, wanted, t.NO_VALUE)
    if expr.type.item == t.NOTHING and wanted.is_list:
        return x.ListOf(expr.span, wanted, ())
    if isinstance(expr, x.ListOf) and wanted.item:
        items = [converted(item, wanted.item) for item in expr.items]
        if all(items):
            return replace(expr, type=wanted, items=tuple(item for item in items if item))
    return None


def _help(found: t.Type, wanted: t.Type) -> str | None:
    if (found, wanted) == (t.ZONES, t.ZONE):
        return "say which, as in `ZONES[1]` or `GRID[2, 3]`, or let a player `choose` one"
    if found.item == wanted or (found == t.ZONE and wanted == t.CARD):
        return "pick one of them, with `first(...)`, `top(...)` or `choose`"
    if wanted == t.FLAG and found == t.NUMBER:
        return "compare it with something, as in `... > 0`"
    if wanted == t.FLAG and (found.is_list or found == t.ZONE):
        return "use `any(...)` or `all(...)`" if found.item == t.FLAG else "write `not empty(...)`"
    if wanted == t.NUMBER and (found.is_list or found == t.ZONE):
        return "use `count(...)` for how many there are"
    if wanted == t.NUMBER and found == t.FLAG:
        return "write `1 if ... else 0`"
    if wanted == t.list_of(t.CARDS):
        return "`subsets`, `groups` and `runs` give such lists"
    if wanted == t.CARDS and found == t.list_of(t.CARDS):
        return "use `cards(...)` for the cards in them"
    if wanted == t.CARDS and found == t.NUMBER:
        return "say which cards, as in `top(ZONE, 2)`"
    if wanted == t.CARDS and found.values:
        return "say where they are, as in `only(ZONE, VALUE)`"
    if wanted in (t.ZONE, t.ZONES) and t.PLAYER in (found, found.item):
        return "name a zone of theirs, as in `PLAYER.ZONE`"
    if wanted == t.CARD and found.values:
        return f"compare the card's attribute, as in `card.{found.values.name} == ...`"
    return None


class Fitter:
    def __init__(self, report: Report) -> None:
        self.report = report

    def mismatch(self, expr: x.Expr, wanted: object, help: str | None = None) -> x.Expr:
        if not expr.type.is_unknown:
            self.report.error(Code.WRONG_TYPE, expr.span, f"expected {wanted} here, but this is {expr.type}", help)
        return unknown(expr.span)

    def fit(self, expr: x.Expr, wanted: t.Type) -> x.Expr:
        return converted(expr, wanted) or self.mismatch(expr, wanted, _help(expr.type, wanted))

    def listed(self, expr: x.Expr) -> x.Expr:
        """A list; a zone stands for its cards."""
        if expr.type == t.ZONE:
            return self.fit(expr, t.CARDS)
        return expr if expr.type.is_list else self.mismatch(expr, "a list or a zone")

    def one_or_more(self, expr: x.Expr, item: t.Type) -> x.Expr:
        """A list of such items, from a list, one item, `none`, or the zones that hold cards."""
        wanted = t.list_of(item)
        if expr.type == t.NONE:
            return x.ListOf(expr.span, wanted, ())
        if expr.type == item:
            return x.ListOf(expr.span, wanted, (expr,))
        if expr.type == t.list_of(t.ZONES) and item in (t.ZONE, t.CARD):
            some = x.Local("zones", expr.span, t.ZONES, source=expr)
            return self.one_or_more(x.Flatten(expr.span, t.ZONES, expr, some, read(some)), item)
        if expr.type == t.ZONES and item == t.CARD:
            return cards_in_zones(expr)
        return converted(expr, wanted) or self.mismatch(expr, f"{item} or several", _help(expr.type, wanted))

    def alike(self, exprs: Sequence[x.Expr]) -> list[x.Expr]:
        """The expressions, all of one type."""
        if any(expr.type.is_unknown for expr in exprs):
            return [unknown(expr.span) for expr in exprs]
        for wanted in dict.fromkeys([*(expr.type for expr in exprs), t.CARDS]):  # a zone and `[]` are both cards
            fitted = [converted(expr, wanted) for expr in exprs]
            if all(fitted):
                return [expr for expr in fitted if expr]
        for expr in exprs:
            self.fit(expr, exprs[0].type)
        return [unknown(expr.span) for expr in exprs]

    def nested(self, span: Span, item: t.Type) -> t.Type:
        """The type of a list of such items."""
        if item.depth < 2:
            return t.list_of(item)
        self.report.error(Code.NESTED_TOO_DEEP, span, "lists nest at most two deep")
        return t.UNKNOWN
