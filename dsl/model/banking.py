"""Finds where the rules bank a score pad, so that a report can add its rows up over the rounds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.rules import Rules

_Uses = Counter[tuple[x.Definition, x.Expr | None]]  # how often each row counts, and whose it is


class Banked(NamedTuple):
    row: int  # among the rows of all pads
    value: x.Use
    adds: bool  # to what this round has banked so far, instead of replacing it


class Banking:
    """A pad is banked by a step that sets a number to it, or adds it to one.

    A pad that `winner` reads is a running total, which already covers every round. It counts as banked only if one of
    its own rows is the bank, and that row then stands for the others.
    """

    def __init__(self, rules: Rules) -> None:
        pads = {row: pad for pad in rules.pads.values() for row in (pad.rows or {}).values()}
        numbers = {row: number for number, row in enumerate(pads)}
        winner = rules.winner
        deciding = set(_reached([*(each.key for each in winner.rankings), winner.condition, winner.payoff]))
        self._rows, self._found = set(pads), dict[x.Definition, _Uses]()
        self.steps: dict[s.Step, list[Banked]] = {}
        self.counts_at_the_end = [True] * len(pads)
        for step in (step for procedure in rules.procedures for step in s.walk(procedure.steps)):
            if not isinstance(step, s.Set) or step.target.type != t.NUMBER:
                continue
            adds = isinstance(step.value, x.Operation) and step.target in step.value.operands
            for row, player in self._uses(step.value):
                pad = pads[row]
                banks = [each for each in (pad.rows or {}).values() if each.body == step.target]
                if pad not in deciding or row in banks:
                    self.counts_at_the_end[numbers[row]] = False
                if row not in banks and (banks or pad not in deciding):
                    banked = Banked(numbers[row], x.Use(step.span, t.NUMBER, row, player), adds)
                    self.steps.setdefault(step, []).append(banked)

    def _uses(self, expr: x.Expr) -> _Uses:
        if isinstance(expr, x.Use) and not expr.arguments:
            found = self._within(expr.definition)
            return Counter({(row, expr.player): n for (row, player), n in found.items() if player is None})
        if isinstance(expr, x.Conditional):
            return self._uses(expr.then) | self._uses(expr.otherwise)
        if isinstance(expr, x.Operation) and expr.operator in ("+", "-", "*"):
            first, *rest = map(self._uses, expr.operands)
            # `points - points.bonus` banks all but that row, and `total - points` banks them all.
            return first - rest[0] if expr.operator == "-" and first and rest else sum(rest, first)
        return Counter()

    def _within(self, definition: x.Definition) -> _Uses:
        if definition not in self._found:
            rows = [definition] if definition in self._rows else list((definition.rows or {}).values())
            self._found[definition] = Counter((row, None) for row in rows) if rows else self._uses(definition.body)
        return self._found[definition]


def _reached(roots: Iterable[x.Expr | None]) -> Iterator[x.Definition]:
    waiting, seen = [root for root in roots if root], set()
    while waiting:
        for part in waiting.pop().walk():
            if isinstance(part, x.Use) and part.definition not in seen:
                seen.add(part.definition)
                waiting.append(part.definition.body)
                yield part.definition
