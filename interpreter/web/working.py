"""Explains a score from what one seat knows: the cards behind each row, and what decided the game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from dsl.builtins import Builtin
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.rules import Ranking
from interpreter.kernel.sides import is_cooperative
from interpreter.looks.guide import quantity
from interpreter.play.naming import seat_name
from interpreter.play.sentences import listing
from interpreter.play.state import State
from interpreter.web.sight import Sight, stands_alone

Term = dict[
    str, Any
]  # its `points`, the `cards` that it counts, and the named `values` that it rests on, `among` others
_MOST_DEPTH = 8


def working(sight: Sight, player: int) -> dict[str, dict[str, list[Term] | None]]:
    """For each row of each pad, terms that add up to it; None for a row that rests on a secret."""
    return {
        name: {row: _row(sight, definition.body, player) for row, definition in (pad.rows or {}).items()}
        for name, pad in sight.rules.pads.items()
    }


def _row(sight: Sight, expr: x.Expr, player: int) -> list[Term] | None:
    if sight.value(expr, player) is None:
        return None
    terms = list(_terms(sight, expr, player, _MOST_DEPTH))
    # A row can go through its cards several times. One that scores in none of them is still listed, once.
    listed = {card for term in terms if term["points"] for card in term["cards"]}
    kept = []
    for term in terms:
        if term["points"] or term["values"] or not listed >= set(term["cards"]):
            kept.append(term)
            listed |= set(term["cards"])
    return kept


def _terms(sight: Sight, expr: x.Expr, player: int, depth: int) -> Iterator[Term]:
    match expr:
        case x.Operation(operator="+", operands=operands):
            for operand in operands:
                yield from _terms(sight, operand, player, depth)
            return
        case x.Use(player=None) if depth and _is_sum(expr.definition.body):
            body = _with(expr.definition.body, dict(zip(expr.definition.parameters, expr.arguments, strict=True)))
            yield from _terms(sight, body, player, depth - 1)
            return
        case x.Call(builtin=Builtin.SUM, arguments=(x.Map(source=source) as each,)) if source.type.element in (
            t.CARD,
            t.CARDS,
        ):
            items, points = (sight.value(part, player, in_any_order=True) for part in (source, each))
            if items is not None and points is not None:
                # That a plain attribute is 0 is on the card, but a formula that comes to 0 can surprise.
                is_plain = isinstance(each.item, x.AttributeOf) and each.item.attribute.form == "data"
                yield from (term for term in _itemised(items, points) if term["points"] or not is_plain)
                return
    cards = (sight.value(part, player, in_any_order=True) for part in _parts(expr) if part.type == t.CARDS)
    named = [part for part in _parts(expr) if _is_named_number(part)]
    # A value that is set against other players' is given with everyone's.
    compared = {part.definition for part in expr.walk() if isinstance(part, x.Use) and part.player}
    yield {
        "points": sight.value(expr, player),
        "cards": [card for found in cards for card in found or ()],
        "values": {part.definition.name: sight.value(part, player) for part in named},
        "among": {
            part.definition.name: [sight.value(part, seat) for seat in range(sight.players)]
            for part in named
            if part.definition in compared
        },
    }


def _is_sum(expr: x.Expr) -> bool:
    return (isinstance(expr, x.Operation) and expr.operator == "+") or (
        isinstance(expr, x.Call) and expr.builtin is Builtin.SUM
    )


def _is_named_number(expr: x.Expr) -> bool:
    return isinstance(expr, x.Use) and expr.type == t.NUMBER and expr.player is None and not expr.arguments


def _parts(expr: x.Expr) -> Iterator[Any]:
    """The outermost lists of cards and named numbers in an expression, each once."""
    if (expr.type == t.CARDS and stands_alone(expr)) or _is_named_number(expr):
        yield expr
    elif expr.type == t.ZONE and stands_alone(expr):
        yield x.Contents(expr.span, t.CARDS, expr)
    elif not expr.type.is_list or isinstance(expr, x.Map):
        yield from dict.fromkeys(part for child in expr.children() for part in _parts(child))


def _itemised(items: Sequence[str | list[str]], points: Sequence[int]) -> Iterator[Term]:
    """Like cards make one term."""
    terms: dict[object, Term] = {}
    for place, (item, worth) in enumerate(zip(items, points, strict=True)):
        empty: Term = {"points": 0, "cards": [], "values": {}, "among": {}}
        term = terms.setdefault(item if isinstance(item, str) else place, empty)
        term["points"] += worth
        term["cards"] += [item] if isinstance(item, str) else item
    yield from terms.values()


def _with(part: Any, arguments: Mapping[x.Local, x.Expr]) -> Any:
    """An expression with arguments in place of a definition's parameters."""
    if isinstance(part, x.LocalValue) and part.local in arguments:
        return arguments[part.local]
    if isinstance(part, tuple):
        return tuple(_with(item, arguments) for item in part)
    if isinstance(part, x.Expr):
        return replace(part, **{each.name: _with(getattr(part, each.name), arguments) for each in fields(part)[2:]})
    return part


def teams(state: State, seat: int | None) -> list[list[int]]:
    """The seats of each team, if there are several teams and the seat knows them."""
    if (team := state.game.rules.winner.team) is None:
        return []
    sight = Sight.of(state, seat)
    found = [sight.value(team, player) for player in range(state.players)]
    sides = [[player for player, own in enumerate(found) if own == side] for side in dict.fromkeys(found)]
    return sides if None not in found and 1 < len(sides) < state.players else []


def verdict(sight: Sight, winners: Sequence[int]) -> list[str]:
    """Why these seats have won, as far as the seat can tell."""
    winner, seats = sight.rules.winner, list(range(sight.players))
    if is_cooperative(sight.rules, sight.players):
        return []

    def is_one_team(leaders: list[int]) -> bool:
        sides = {sight.value(winner.team, seat) for seat in leaders} if winner.team else {None}
        return len(sides) == 1 and None not in sides

    if winner.condition:
        able = {seat: sight.value(winner.condition, seat) for seat in seats}
        if None in able.values():
            return []
        seats = [seat for seat in seats if able[seat]]
    lines: list[str] = []
    for place, ranking in enumerate(winner.rankings if seats[1:] else ()):
        values = {seat: sight.value(ranking.key, seat) for seat in seats}
        if not all(isinstance(value, int) for value in values.values()):
            return lines
        best = (max if ranking.highest else min)(values.values())
        seats = [seat for seat in seats if values[seat] == best]
        what = sight.rules.help.labels.get(ranking.key.span.text.strip()) or quantity(ranking.key)
        lines.append(_ranked(ranking, what, values, seats, is_tie_break=place > 0, as_one=is_one_team(seats)))
        if not seats[1:] or is_one_team(seats):
            break
    if lines and not set(seats) <= set(winners):
        return ["The game was won outright, whatever the scores."]
    return [*lines, "They share the win."] if lines and seats[1:] and not is_one_team(seats) else lines


def _ranked(
    ranking: Ranking, what: str, values: dict[int, int], leaders: list[int], *, is_tie_break: bool, as_one: bool
) -> str:
    way = "highest" if ranking.highest else "lowest"
    names, best = listing([*map(seat_name, leaders)]), _said(values[leaders[0]])
    if leaders[1:] and not as_one:
        return f"{names} {'also ' * is_tie_break}tie on {what}, with {best}."
    if is_tie_break:
        each = listing([f"{seat_name(seat)} has {_said(value)}" for seat, value in values.items()])
        return f"The tie goes to the {way} on {what}: {each}."
    return f"{names} {'are' if leaders[1:] else 'is'} {way} on {what}, with {best}."


def _said(value: int) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
