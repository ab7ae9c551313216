"""Builds number expressions, folding constants and working out bounds."""

from __future__ import annotations

import operator as python
from collections.abc import Callable, Iterable

from dsl import limits
from dsl.model.constants import OPERATORS
from interpreter.lowering import ir

ANY: ir.Bounds = (limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER)
FLAG: ir.Bounds = (0, 1)
_FOLDS: dict[str, Callable[..., int]] = OPERATORS | {
    "&": python.and_,
    "|": python.or_,
    "<<": python.lshift,
    ">>": python.rshift,
}
_OPPOSITES: dict[str, ir.Operator] = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def const(value: int) -> ir.Const:
    return ir.Const((int(value), int(value)), int(value))


ZERO, ONE, NONE = const(0), const(1), const(-1)


def _lifted(value: ir.Int | int) -> ir.Int:
    return const(value) if isinstance(value, int) else value


def union(bounds: Iterable[ir.Bounds]) -> ir.Bounds:
    lows, highs = zip(*bounds, strict=True)
    return min(lows), max(highs)


def spanning(values: Iterable[int]) -> ir.Bounds:
    values = list(values) or [0]
    return min(values), max(values)


def fits(bounds: ir.Bounds) -> bool:
    return ANY[0] <= bounds[0] and bounds[1] <= ANY[1]


def bounds_of(operator: str, left: ir.Bounds, right: ir.Bounds) -> ir.Bounds:
    match operator:
        case "+" | "-" | "*" | "min" | "max" | "and" | "or" | "<" | "<=" | ">" | ">=":
            return spanning(int(_FOLDS[operator](a, b)) for a in left for b in right)
        case "==" | "!=" if left[1] < right[0] or right[1] < left[0]:
            return (0, 0) if operator == "==" else (1, 1)
        case "==" | "!=":
            return FLAG
        case "div" if right[0] > 0:
            return spanning(a // b for a in left for b in right)
        case "div":
            return -max(map(abs, left)), max(map(abs, left))
        case "mod":
            return min(0, right[0] + 1), max(0, right[1] - 1)
        case "&" if right[0] >= 0:
            return 0, right[1]
    return 0, ANY[1]


def op(operator: ir.Operator, left: ir.Int | int, right: ir.Int | int) -> ir.Int:
    """The caller sees to it that the result fits and that nothing is divided by zero."""
    left, right = _lifted(left), _lifted(right)
    if isinstance(left, ir.Const) and isinstance(right, ir.Const):
        return const(_FOLDS[operator](left.value, right.value))
    neutral = {"+": 0, "*": 1, "and": 1, "or": 0, "|": 0}.get(operator)
    if isinstance(right, ir.Const) and right.value == (0 if operator == "-" else neutral):
        return left
    if isinstance(left, ir.Const) and left.value == neutral:
        return right
    bounds = bounds_of(operator, left.bounds, right.bounds)
    return const(bounds[0]) if bounds[0] == bounds[1] else ir.Op(bounds, operator, left, right)


def joined(operator: ir.Operator, values: Iterable[ir.Int], start: int) -> ir.Int:
    """Combines pairwise, so that many values make a shallow tree."""
    level = list(values) or [const(start)]
    while level[1:]:
        level = [op(operator, *level[n : n + 2]) if level[n + 1 :] else level[n] for n in range(0, len(level), 2)]
    return level[0]


def negated(value: ir.Int) -> ir.Int:
    if isinstance(value, ir.Const):
        return const(not value.value)
    if isinstance(value, ir.Op) and value.operator in _OPPOSITES:
        return op(_OPPOSITES[value.operator], value.left, value.right)
    return ir.Not(FLAG, value)


def select(condition: ir.Int, then: ir.Int, otherwise: ir.Int) -> ir.Int:
    if isinstance(condition, ir.Const):
        return then if condition.value else otherwise
    return ir.Select(union((then.bounds, otherwise.bounds)), condition, then, otherwise)


def load(slot: ir.Slot, offset: ir.Int = ZERO) -> ir.Int:
    return ir.Load(slot.bounds, slot, offset)


def slot_list(slot: ir.Slot, offset: ir.Int = ZERO) -> ir.SlotList:
    return ir.SlotList(slot.capacity or 0, slot.bounds, slot, offset)


def length(items: ir.List) -> ir.Int:
    if isinstance(items, ir.Row) and isinstance(items.position, ir.Const):
        return const(len(items.rows.values[items.position.value]))
    return ir.Length((0, items.capacity), items)


def item(items: ir.List, position: ir.Int | int) -> ir.Int:
    return ir.Item(items.bounds, items, _lifted(position))


def bit(player: ir.Int) -> ir.Int:
    return op("<<", 1, player)


def has_bit(mask: ir.Int, player: ir.Int) -> ir.Int:
    return op("&", op(">>", mask, player), 1)
