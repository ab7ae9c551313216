"""Lowers whether a condition could hold for some set between a least and a greatest one, so that a search can give up.

Many values only rise, or only fall, as a set grows: a count, a sum of costs, `has`. Their extremes are their values at
the two ends. Where nothing of the sort is known, or an end cannot be worked out, the answer is that it could hold.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from dsl.builtins import Builtin
from dsl.model import expressions as x
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.analysis import mentions
from interpreter.lowering.environment import Env

if TYPE_CHECKING:
    from interpreter.lowering.context import Context

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


class Trend(Flag):
    """What a value can do as the set grows. A list rises by gaining items, and a condition by coming to hold."""

    STAYS = 0
    RISES = auto()
    FALLS = auto()
    ANY = RISES | FALLS

    @property
    def turned(self) -> Trend:
        return {Trend.RISES: Trend.FALLS, Trend.FALLS: Trend.RISES}.get(self, self)


@dataclass(frozen=True)
class Ends:
    least: Env
    greatest: Env
    trends: dict[x.Local, Trend]  # of the names that differ between the two


class Prospects:
    def __init__(self, context: Context) -> None:
        self.context, self.b, self.scalars = context, context.b, context.scalars

    def could_be(self, truth: bool, test: x.Expr, ends: Ends) -> ir.Int:
        match test:
            case x.Operation(operator="not", operands=(operand,)):
                return self.could_be(not truth, operand, ends)
            case x.Operation(operator="and" | "or" as operator, operands=(left, right)):
                first, second = self.could_be(truth, left, ends), lambda: self.could_be(truth, right, ends)
                if truth == (operator == "and"):
                    return self.scalars.either(first, second, lambda: a.ZERO)
                return self.scalars.either(first, lambda: a.ONE, second)
            case x.Use() if not (test.player and mentions(test.player, *ends.trends)):
                return self._unless_it_fails(
                    lambda: self.could_be(truth, test.definition.body, self._within(test, ends))
                )
            case x.Operation(operands=(left, right)) if left.type.sort == "number" and test.operator in _OPPOSITES:
                sign = test.operator if truth else _OPPOSITES[test.operator]
                return self._unless_it_fails(lambda: self._could_compare(sign, left, right, ends))
            case _:
                return self._unless_it_fails(lambda: self._could_equal(truth, test, ends))

    def _could_equal(self, truth: bool, test: x.Expr, ends: Ends) -> ir.Int:
        value = self._extreme(truth, test, ends)
        return a.ONE if value is None else value if truth else a.negated(value)

    def _could_compare(self, operator: str, left: x.Expr, right: x.Expr, ends: Ends) -> ir.Int:
        if operator == "==":
            return a.op("and", *(self._could_compare(each, left, right, ends) for each in ("<=", ">=")))
        is_above = operator in (">", ">=")
        one = None if operator == "!=" else self._extreme(is_above, left, ends)
        other = None if one is None else self._extreme(not is_above, right, ends)
        return a.ONE if one is None or other is None else a.op(ir.OPERATORS[operator], one, other)

    def _extreme(self, is_highest: bool, expr: x.Expr, ends: Ends) -> ir.Int | None:
        trend = self._trend(expr, ends)
        if trend != Trend.ANY:
            at_greatest = trend == (Trend.RISES if is_highest else Trend.FALLS)
            return self.scalars.pinned(expr, ends.greatest if at_greatest else ends.least)
        return None

    def _within(self, use: x.Use, ends: Ends) -> Ends:
        pairs = zip(use.definition.parameters, use.arguments, strict=True)
        trends = {name: trend for name, value in pairs if (trend := self._trend(value, ends))}
        return Ends(self.scalars.entered(use, ends.least), self.scalars.entered(use, ends.greatest), trends)

    def _trend(self, expr: x.Expr, ends: Ends) -> Trend:
        self.b.tick()
        if not mentions(expr, *ends.trends):
            return Trend.STAYS

        def of(*parts: x.Expr) -> Trend:
            return reduce(or_, (self._trend(part, ends) for part in parts), Trend.STAYS)

        match expr:
            case x.LocalValue(owner=None):
                return ends.trends[expr.local]
            case x.Use() if not (expr.player and of(expr.player)):
                return self.b.captured(lambda: self._trend(expr.definition.body, self._within(expr, ends)))[1]
            case x.Filter(condition=part) | x.Map(item=part) | x.Flatten(inner=part) | x.Contains(item=part) if not of(
                part
            ):
                return of(expr.source)
            case x.Join() | x.Operation(operator="+" | "and" | "or" | "min" | "max"):
                return of(*expr.children())
            case x.Without(source=left, unwanted=right) | x.Operation(operator="-", operands=(left, right)):
                return of(left) | of(right).turned
            case x.Operation(operator="*", operands=(x.Literal() as times, part) | (part, x.Literal() as times)):
                return of(part) if times.value >= 0 else of(part).turned
            case x.Conditional() if not of(expr.condition):
                return of(expr.then, expr.otherwise)
            case x.Call(builtin=Builtin.COUNT, arguments=(x.Groups(source=items),)):
                return of(items)
            case x.Call(arguments=(items,)) if items.type.depth == 1 and not (expr.type.values or expr.type.depth > 1):
                return self._of_summary(expr.builtin, items, of(items), ends)
            case _:
                return Trend.ANY

    def _of_summary(self, builtin: Builtin, items: x.Expr, trend: Trend, ends: Ends) -> Trend:
        if builtin in (Builtin.COUNT, Builtin.DISTINCT, Builtin.ANY, Builtin.MAX):
            return trend
        if builtin in (Builtin.EMPTY, Builtin.ALL, Builtin.MIN):
            return trend.turned
        if builtin == Builtin.SUM and trend != Trend.ANY:
            low, high = self.b.captured(lambda: self.context.lists.view(items, ends.greatest))[1].bounds
            return trend if low >= 0 else trend.turned if high <= 0 else Trend.ANY
        return Trend.ANY

    def _unless_it_fails(self, lower: Callable[[], ir.Int]) -> ir.Int:
        """The rules may never work this out for an end, so its failing there must not stop the game."""
        b, result = self.b, self.b.temp(a.FLAG, a.ONE)
        with b.into([]) as whole, b.loop(1):
            body, value = b.captured(lower)
            b.out += [*_leaving_at_failures(body), ir.Assign(result, value), ir.Break()]
        if _can_fail(whole) or value is a.ONE:
            return a.ONE
        b.out += whole
        return result


def _leaving_at_failures(body: ir.Body) -> ir.Body:
    for statement in body:
        if isinstance(statement, ir.If):
            statement.then, statement.otherwise = map(_leaving_at_failures, (statement.then, statement.otherwise))
    return [ir.Break() if isinstance(statement, ir.Fail) else statement for statement in body]


def _can_fail(body: ir.Body) -> bool:
    """Other than by running out of work, or by a number that overflows."""
    nodes = (node for statement in body for node in statement.walk())
    return any(
        isinstance(node, ir.Fail) or (isinstance(node, ir.Call) and _can_fail(node.function.body)) for node in nodes
    )
