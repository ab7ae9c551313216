"""Lowers the `winner` section."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from dsl.model.rules import Ranking
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.environment import Env

if TYPE_CHECKING:
    from interpreter.lowering.context import Context


class Outcome:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.b = context.b
        self.layout = context.layout
        self.rule = context.layout.rules.winner
        self._players = a.const(self.layout.players)
        self._seat = (0, self.layout.players - 1)

    @cached_property
    def winners(self) -> ir.Function:
        """The mask of those who won, or would if the game ended now."""
        over, settled = a.load(self.layout.over), a.load(self.layout.winners)
        either = self.context.scalars.either
        return self.context.function([], lambda: either(over, lambda: settled, self._ranked), "winners")

    @cached_property
    def score(self) -> ir.Function:
        """A player's payoff or first ranking key; with neither, 1 for a winner."""
        key = self.rule.payoff or next((ranking.key for ranking in self.rule.rankings), None)

        def body(player: ir.Int) -> ir.Int:
            if key:
                return self.context.scalars.of(key, Env(player))
            return a.has_bit(self.b.call(self.winners), player)

        return self.context.function([self._seat], body, "score")

    @cached_property
    def estimate(self) -> ir.Function:
        """How well a player stands, higher being better."""
        if given := self.layout.rules.estimate:
            return self.context.scalars.function(given)
        if self.rule.payoff or not self.rule.rankings or self.rule.rankings[0].highest:
            return self.score
        key = self.rule.rankings[0].key
        return self.context.function(
            [self._seat],
            lambda player: self.context.scalars.arithmetic("-", a.ZERO, self.b.call(self.score, player), key),
        )

    def _ranked(self) -> ir.Int:
        b, rule, scalars, ordering = self.b, self.rule, self.context.scalars, self.context.ordering
        rankings = rule.rankings or ((Ranking(rule.payoff, True),) if rule.payoff and not rule.condition else ())
        everyone = (1 << self.layout.players) - 1
        running = b.temp((0, everyone), a.const(everyone if rankings and not rule.condition else 0))
        if rule.condition:
            with b.for_range(a.ZERO, self._players) as player, b.when(scalars.of(rule.condition, Env(player))):
                b.assign(running, a.op("|", running, a.bit(player)))
        for ranking in rankings:
            with b.when(a.op("!=", a.op("&", running, a.op("-", running, 1)), 0)):
                best, leaders = ordering.holder(ranking.key.type.is_list), b.temp((0, everyone), a.ZERO)
                with b.for_range(a.ZERO, self._players) as player, b.when(a.has_bit(running, player)):
                    key = ordering.fitted(best, scalars.value(ranking.key, Env(player)))
                    is_ahead = ordering.test(">" if ranking.highest else "<", key, best)
                    with b.when(a.op("or", a.op("==", leaders, 0), is_ahead)):
                        ordering.hold(best, key)
                        b.assign(leaders, a.ZERO)
                    with b.when(ordering.test("==", key, best)):
                        b.assign(leaders, a.op("|", leaders, a.bit(player)))
                b.assign(running, leaders)
        return self.with_teams(running)

    def with_teams(self, winners: ir.Int) -> ir.Int:
        b, team, scalars = self.b, self.rule.team, self.context.scalars
        if team is None:
            return winners
        everyone = b.temp(self.layout.winners.bounds, winners)
        with b.for_range(a.ZERO, self._players) as winner, b.when(a.has_bit(winners, winner)):
            side = scalars.pinned(team, Env(winner))
            with b.for_range(a.ZERO, self._players) as player, b.when(a.op("==", scalars.of(team, Env(player)), side)):
                b.assign(everyone, a.op("|", everyone, a.bit(player)))
        return everyone

    def finish(self, winners: ir.Int) -> None:
        b, layout = self.b, self.layout
        b.store(layout.winners, winners)
        b.store(layout.over, 1)
        b.store(layout.waiting, 0)
        b.store(layout.site, -1)
        with b.for_range(a.ZERO, self._players) as player:
            b.store(layout.scores, b.call(self.score, player), player)
        b.emit(ir.Pause())
