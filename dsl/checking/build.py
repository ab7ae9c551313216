"""Writes the typed expressions that abilities and other shorthands stand for."""

from __future__ import annotations

from functools import reduce

from dsl.builtins import Builtin
from dsl.checking.fitting import read
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t


def true(span: Span) -> x.Expr:
    return x.Literal(span, t.FLAG, 1)


def acting(span: Span) -> x.Expr:
    """`me`, or `none` where nobody is acting."""
    return x.Me(span, t.PLAYER, optional=True)


def compare(operator: str, left: x.Expr, right: x.Expr | int) -> x.Expr:
    right = x.Literal(left.span, left.type, right) if isinstance(right, int) else right
    return x.Operation(left.span, t.FLAG, operator, (left, right))


def both(first: x.Expr, *others: x.Expr | None) -> x.Expr:
    return reduce(lambda left, right: compare("and", left, right), filter(None, others), first)


def either(condition: x.Expr, then: x.Expr, otherwise: x.Expr) -> x.Expr:
    return x.Conditional(then.span, then.type, condition, then, otherwise)


def or_else(value: x.Expr, default: x.Expr) -> x.Expr:
    return either(compare("!=", value, t.NO_VALUE), value, default)


def call(builtin: Builtin, type: t.Type, *arguments: x.Expr) -> x.Expr:
    return x.Call(arguments[0].span, type, builtin, arguments)


def owner(card: x.Expr) -> x.Expr:
    return call(Builtin.OWNER, t.PLAYER, card)


def listed(item: x.Expr) -> x.Expr:
    return x.ListOf(item.span, t.list_of(item.type), (item,))


def joined(lists: list[x.Expr]) -> x.Expr:
    return reduce(lambda left, right: x.Join(left.span, left.type, left, right), lists)


def players(span: Span) -> x.Expr:
    return x.Call(span, t.PLAYERS, Builtin.PLAYERS)


def from_the_actor(span: Span) -> x.Expr:
    """All players, clockwise from whoever is acting, or else from the first seat."""
    return call(Builtin.CLOCKWISE, t.PLAYERS, or_else(acting(span), x.Literal(span, t.PLAYER, 0)))


def item_of(source: x.Expr, name: str = "it") -> x.Local:
    return x.Local(name, source.span, source.type.element, source=source)


def where(item: x.Local, condition: x.Expr) -> x.Expr:
    assert item.source
    return x.Filter(item.span, item.source.type, item.source, item, condition)


def each(item: x.Local, value: x.Expr) -> x.Expr:
    assert item.source
    return x.Map(item.span, t.list_of(value.type), item.source, item, value)


def is_among(items: x.Expr, item: x.Expr) -> x.Expr:
    """`item in items`, as a test of the item alone. That is quicker, and reads no other card that may be a secret."""
    match items:
        case x.Call(builtin=Builtin.ALL_CARDS | Builtin.PLAYERS):
            return true(items.span)
        case x.Contents():
            return compare("==", call(Builtin.ZONE_OF, t.ZONE, item), items.zone)
        case x.Flatten(inner=x.Contents(zone=x.LocalValue(local=local))) if local is items.local:
            return x.Contains(items.span, t.FLAG, items.source, call(Builtin.ZONE_OF, t.ZONE, item))
        case x.ListOf(items=(only,)):
            return compare("==", only, item)
        case x.Filter():
            passes = x.Map(items.span, t.list_of(t.FLAG), listed(item), items.local, items.condition)
            return both(is_among(items.source, item), call(Builtin.ANY, t.FLAG, passes))
        case x.Without():
            is_unwanted = is_among(items.unwanted, item)
            return both(is_among(items.source, item), x.Operation(items.span, t.FLAG, "not", (is_unwanted,)))
        case x.Join():
            return compare("or", is_among(items.left, item), is_among(items.right, item))
        case x.Use(player=None, arguments=()):
            return is_among(items.definition.body, item)
        case _:
            return x.Contains(items.span, t.FLAG, items, item)


def use(definition: x.Definition, player: x.Expr | None, *arguments: x.Expr) -> x.Expr:
    return x.Use(definition.span, definition.body.type, definition, player, arguments)


def named(span: Span, name: str, value: x.Expr) -> tuple[s.Step, x.Expr]:
    """A `let`, and the name that it gives."""
    local = x.Local(name, span, value.type, value=value)
    return s.Let(span, local, value), read(local)


def branch(condition: x.Expr, then: list[s.Step], otherwise: list[s.Step] | None = None) -> s.Step:
    return s.If(condition.span, condition, then, otherwise or [], is_written=False)
