"""Checked rules to numbered blocks over plain data, for one number of players.

Everything that can go wrong at run time, and the order of everything, is decided here, so that back ends agree.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TypeVar

from dsl.model import expressions as x
from dsl.model.rules import Rules
from interpreter.lowering import ir
from interpreter.lowering.arithmetic import const
from interpreter.lowering.context import Context
from interpreter.lowering.entering import Entering
from interpreter.lowering.environment import Env
from interpreter.lowering.flow import Flow
from interpreter.lowering.frames import Calls
from interpreter.lowering.layout import Layout
from interpreter.lowering.procedures import Procedures
from interpreter.lowering.program import Entry

Lowered = TypeVar("Lowered")


class Lowering:
    """A lowered program, and the means to lower more functions over the same state. Safe to share between threads."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._context = Context(Layout(rules, players))
        self._lock = threading.RLock()
        self._procedures = Procedures(self._context)
        self.program = self._procedures.program
        self._entering = self._guarded(self._lower)

    def _guarded(self, lower: Callable[[], Lowered]) -> Lowered:
        with self._lock:
            self._context.b.effort = 0
            try:
                return lower()
            except RecursionError:
                raise self._context.b.refuse("the steps and expressions here nest too deeply") from None

    def _lower(self) -> Entering:
        procedures, flow = self._procedures, Flow(self._procedures)
        procedures.begin()
        for procedure in procedures.rules.procedures:
            frame = self.program.frames[procedure]
            procedures.open(frame)
            flow.steps(procedure.steps, procedures.env(frame))
            procedures.close()
        procedures.triggers.dispatcher()
        calls = Calls(self.program, self._context.b)
        calls.expand_all()
        return Entering(flow, calls)

    def function(self, definition: x.Definition) -> ir.Function:
        """A number or condition, as a function of `me` and its parameters."""
        return self._guarded(lambda: self._context.scalars.function(definition))

    def of_card(self, definition: x.Definition) -> ir.Function:
        """A modified attribute's value, as a function of the card alone."""
        context, (card,) = self._context, definition.parameters
        cards, nobody = (0, self.program.layout.cards - 1), const(-1)
        return self._guarded(
            lambda: context.function([cards], lambda it: context.scalars.of(definition.body, Env(nobody, {card: it})))
        )

    def question(self, definition: x.Definition) -> ir.Function:
        """Any definition without parameters, as a function of `me` whose result is for the host."""
        seat = (-1, self.program.layout.players - 1)
        context = self._context
        return self._guarded(lambda: context.function([seat], lambda me: context.values([definition.body], Env(me))))

    def estimate(self) -> ir.Function:
        return self._guarded(lambda: self._context.outcome.estimate)

    def score(self) -> ir.Function:
        return self._guarded(lambda: self._context.outcome.score)

    def team(self) -> ir.Function:
        """A number that a player shares with their partners alone."""
        context, team = self._context, self.program.layout.rules.winner.team
        seat = (0, self.program.layout.players - 1)
        return self._guarded(
            lambda: context.function([seat], lambda me: context.scalars.of(team, Env(me)) if team else me)
        )

    def entry(self, names: tuple[str, ...], player: int) -> Entry:
        """Raises CannotEnter if play cannot start at the last of these phases and menus."""
        return self._guarded(lambda: self._entering.entry(names, player))
