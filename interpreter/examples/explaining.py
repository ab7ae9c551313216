"""Why an expectation does not hold: the values in it, and the score pads."""

from __future__ import annotations

from collections.abc import Iterator

from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.backends.python.machine import Failed, Machine
from interpreter.play.compiled import Compiled
from interpreter.play.naming import seat_name

_MOST_VALUES = 8
_WIDEST_VALUE = 400


def values_in(condition: x.Definition, compiled: Compiled, machine: Machine, me: int = -1) -> list[str]:
    """A line for each side of the condition's comparisons, except for literals."""
    lines: dict[str, None] = {}
    for part in _sides(condition.body, condition.body):
        if part.type == t.ZONE and isinstance(part, x.Place):
            part = x.Contents(part.span, t.CARDS, part)
        try:
            value = compiled.value(x.Definition("side", part.span, (), part, me >= 0), machine, me)
        except Failed:  # The condition may have skipped this part, after an `and` or `or`.
            continue
        written, text = " ".join(part.span.text.split()), compiled.naming.text(part.type, value)
        if written.replace(" ", "") != text.replace(" ", ""):
            lines[f"`{written}` is {text[:_WIDEST_VALUE]}"] = None
        if len(lines) == _MOST_VALUES:
            break
    return list(lines)


def _sides(expr: x.Expr, whole: x.Expr) -> Iterator[x.Expr]:
    if isinstance(expr, x.Literal):
        return
    joins = expr.type == t.FLAG and isinstance(expr, x.Operation | x.Call | x.Contains)
    if joins or expr.span == whole.span or not _stands_alone(expr):
        for child in expr.children():
            yield from _sides(child, expr if joins else whole)
    elif inner := next((child for child in expr.children() if child.span == expr.span), None):
        yield from _sides(inner, whole)  # The checker added this node, which has no text of its own.
    else:
        yield expr


def _stands_alone(expr: x.Expr) -> bool:
    """Whether it needs no name that a loop around it binds."""
    bound = {getattr(part, "local", None) for part in expr.walk() if not isinstance(part, x.LocalValue)}
    return all(part.local in bound for part in expr.walk() if isinstance(part, x.LocalValue))


def pad_rows(pad: x.Definition, compiled: Compiled, machine: Machine) -> dict[str, list[int | None]]:
    """Each row's value for each seat, on the full state. None where a row cannot be worked out."""

    def value(row: x.Definition, player: int) -> int | None:
        try:
            return int(compiled.value(row, machine, player))
        except Failed:
            return None

    return {name: [value(row, seat) for seat in range(compiled.players)] for name, row in (pad.rows or {}).items()}


def pads(compiled: Compiled, machine: Machine) -> list[str]:
    """A line for each pad of each seat that has something on it."""
    lines = []
    for name, pad in compiled.rules.pads.items():
        rows = pad_rows(pad, compiled, machine)
        for seat in range(compiled.players):
            scored = {row: value for row, values in rows.items() if (value := values[seat])}
            if scored:
                terms = " + ".join(f"{row} {value}" for row, value in scored.items())
                lines.append(f"{seat_name(seat)}.{name} is {sum(scored.values())} = {terms}")
    return lines
