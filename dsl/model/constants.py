"""Works out expressions that depend on nothing but options and the number of players."""

from __future__ import annotations

import operator
from collections.abc import Callable

from dsl import limits
from dsl.builtins import Builtin
from dsl.model import expressions as x

OPERATORS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
    "min": min,
    "max": max,
}


class NotConstant(Exception):
    def __init__(self, part: x.Expr, reason: str = "this must be known before play begins") -> None:
        super().__init__(reason)
        self.part = part


class Constants:
    """Evaluates for one number of players."""

    def __init__(self, players: int) -> None:
        self.players = players
        self._definitions: dict[x.Definition, x.Constant] = {}

    def value(self, expr: x.Expr) -> x.Constant:
        match expr:
            case x.Literal():
                return expr.value
            case x.OptionValue() if self.players in expr.option.values:
                return expr.option.values[self.players]
            case x.Use(arguments=(), player=None):
                if expr.definition not in self._definitions:
                    self._definitions[expr.definition] = self.value(expr.definition.body)
                return self._definitions[expr.definition]
            case x.Call(builtin=Builtin.PLAYERS):
                return tuple(range(self.players))
            case x.Call(builtin=Builtin.COUNT):
                return len(self._items(expr.arguments[0]))
            case x.Call(builtin=Builtin.POSITION, arguments=(items, item)):
                listed, wanted = self._items(items), self._number(item)
                return listed.index(wanted) + 1 if wanted in listed else 0
            case x.Conditional():
                return self.value(expr.then if self._number(expr.condition) else expr.otherwise)
            case x.ListOf():
                return tuple(self._number(item) for item in expr.items)
            case x.Range():
                low, high = self._number(expr.low), self._number(expr.high)
                if high - low >= limits.RANGE_NUMBERS:
                    raise NotConstant(expr, f"a range may hold at most {limits.RANGE_NUMBERS:,} numbers")
                return tuple(range(low, high + 1))
            case x.Operation():
                return self._operate(expr)
            case _:
                raise NotConstant(expr)

    def _operate(self, expr: x.Operation) -> int:
        try:
            result = int(OPERATORS[expr.operator](*map(self._number, expr.operands)))
        except ZeroDivisionError:
            raise NotConstant(expr, "this divides by zero") from None
        if not limits.SMALLEST_NUMBER <= result <= limits.LARGEST_NUMBER:
            raise NotConstant(expr, f"this comes to {result:,}, which is too large a number")
        return result

    def _number(self, expr: x.Expr) -> int:
        value = self.value(expr)
        if isinstance(value, tuple):
            raise NotConstant(expr)
        return value

    def _items(self, expr: x.Expr) -> tuple[int, ...]:
        value = self.value(expr)
        if not isinstance(value, tuple):
            raise NotConstant(expr)
        return value
