"""How a game came out, in words."""

from __future__ import annotations

from collections.abc import Sequence

from dsl.model import steps as s
from dsl.model.rules import Rules
from interpreter.kernel.sides import is_cooperative
from interpreter.play.naming import seat_name
from interpreter.play.sentences import listing


def is_for_score_alone(rules: Rules) -> bool:
    """Whether nothing but a score settles the result, so that a side without rivals can neither win nor lose."""
    steps = (step for procedure in rules.procedures for step in s.walk(procedure.steps))
    return rules.winner.condition is None and not any(isinstance(step, s.Win) for step in steps)


def verdict(rules: Rules, players: int, winners: Sequence[int]) -> str:
    if not is_cooperative(rules, players):
        return f"{listing([*map(seat_name, winners)]) if winners else 'nobody'} {'win' if winners[1:] else 'wins'}"
    if is_for_score_alone(rules):
        return "the game is over"
    return f"{'everyone' if players > 1 else seat_name(0)} {'wins' if winners else 'loses'}"
