"""Lowers the `where` of a `choose`: which further picks are part of some set that meets it.

The condition sees a set in rising order, so its answer cannot depend on the order of picking. One search runs for each
candidate that no earlier search has settled. It goes depth first, and turns back where `prospects` sees no hope.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dsl.model import steps as s
from dsl.model import types as t
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.cardsets import EMPTY, combined
from interpreter.lowering.environment import Env, Group, Stored, Value
from interpreter.lowering.prospects import Ends, Prospects, Trend

if TYPE_CHECKING:
    from interpreter.lowering.asking import Asking

_UNKNOWN, _ABLE, _HOPELESS = range(3)
_STEP_WORK = 2


@dataclass
class _Trial:
    """The set being tried: what is picked already, and the candidates at the first `depth` places of `path`."""

    path: ir.TempList
    depth: ir.Temp
    cards: ir.SetTemp | None  # all of it, where sets of cards are in use
    open: ir.SetTemp | None  # the candidates that may still be of use


class Completing:
    """For one chooser at one moment."""

    def __init__(self, asking: Asking, step: s.Choose, are_twins_apart: bool, env: Env, picked: ir.List) -> None:
        assert step.where and step.trial
        self.asking, self.b, self.layout, self.lists = asking, asking.b, asking.layout, asking.lists
        self.where, self.name, self.env, self.picked = step.where, step.trial, env, picked
        self.is_cards, self.are_twins_apart = step.source.type == t.CARDS, are_twins_apart
        self.uses_sets = self.is_cards and self.layout.uses_sets

    def holds(self) -> ir.Int:
        """Of the picks so far."""
        picks = Group(self._as_set(self.picked)) if self.uses_sets else Stored(self._in_order(self.b.copy(self.picked)))
        return self.asking.scalars.of(self.where, self.env.bind(self.name, picks))

    def candidates(self, pool: ir.List, least: ir.Int, most: ir.Int) -> ir.TempList:
        """Those of the pool that are in some set of `least` to `most` further picks, in the pool's order."""
        b, outer = self.b, self.b.span
        b.span = self.where.span
        self.items, self.states = self._in_order(b.copy(pool)), self._zeros(pool, _HOPELESS)
        self.size = b.pin(a.length(self.items))
        trial = _Trial(self._zeros(pool, pool.capacity), b.temp((0, pool.capacity), a.ZERO), None, None)
        if self.uses_sets:
            trial.cards, trial.open = self._as_set(self.picked), self._as_set(pool)
        with b.counting(a.ZERO, self.size) as place:
            with b.when(a.op("==", a.item(self.states, place), _UNKNOWN)):  # noqa: SIM117
                with b.branches(self._is_like_the_last(place)) as fork:
                    with b.into(fork.then):
                        b.emit(ir.Put(self.states, place, a.item(self.states, a.op("max", a.op("-", place, 1), 0))))
                    with b.into(fork.otherwise):
                        self._search(trial, place, least, most)
            if trial.open:
                with b.when(a.op("==", a.item(self.states, place), _HOPELESS)):
                    b.emit(ir.AssignSet(trial.open, combined("-", trial.open, ir.SetOf(a.item(self.items, place)))))
        able = b.new_list()
        with b.for_list(pool) as item:
            place = b.temp(self.size.bounds, a.op("-", self.asking.context.summaries.position(self.items, item), 1))
            with b.when(a.op("==", a.item(self.states, place), _ABLE)):
                b.push(able, item)
        b.span = outer
        return able

    def _search(self, trial: _Trial, first: ir.Int, least: ir.Int, most: ir.Int) -> None:
        """Settles one candidate, and with it all the others of a set that is found."""
        b, states = self.b, self.states
        ahead, is_fresh = b.temp(self.size.bounds, a.ZERO), b.temp(a.FLAG, a.ONE)  # the next place to add from
        b.emit(ir.Put(states, first, a.const(_HOPELESS)))
        self._add(trial, first)
        with b.loop(1 << 20):
            b.spend(a.const(_STEP_WORK))
            with b.when(a.op("and", is_fresh, a.op(">=", trial.depth, least))):  # noqa: SIM117
                with b.when(self.asking.scalars.of(self.where, self.env.bind(self.name, self._tried(trial)))):
                    with b.counting(a.ZERO, trial.depth) as level:
                        b.emit(ir.Put(states, a.item(trial.path, level), a.const(_ABLE)))
                    b.emit(ir.Break())
            with b.loop(self.items.capacity):
                b.break_if(a.op(">=", ahead, self.size))
                b.break_if(a.op("!=", a.item(states, ahead), _HOPELESS))
                b.assign(ahead, a.op("+", ahead, 1))
            left = a.op("-", self.size, ahead)
            has_room = a.op("and", a.op("<", trial.depth, most), a.op(">", left, 0))
            b.assign(is_fresh, a.op("and", has_room, a.op(">=", a.op("+", trial.depth, left), least)))
            with b.when(is_fresh):
                b.assign(is_fresh, self._has_hope(trial, ahead))
            with b.branches(is_fresh) as fork:
                with b.into(fork.then):
                    self._add(trial, ahead)
                    b.assign(ahead, a.op("+", ahead, 1))
                with b.into(fork.otherwise):
                    b.break_if(a.op("==", trial.depth, 1))
                    b.assign(ahead, self._take_back(trial))
                    with b.loop(self.items.capacity):  # A like one in its place would fare no better.
                        b.assign(ahead, a.op("+", ahead, 1))
                        b.break_if(a.op(">=", ahead, self.size))
                        b.break_if(a.negated(self._is_like_the_last(ahead)))
        with b.loop(self.items.capacity):
            b.break_if(a.op("==", trial.depth, 0))
            self._take_back(trial)

    def _add(self, trial: _Trial, place: ir.Int) -> None:
        self.b.emit(ir.Put(trial.path, trial.depth, place))
        self.b.assign(trial.depth, a.op("+", trial.depth, 1))
        if trial.cards:
            self.b.emit(ir.AssignSet(trial.cards, combined("|", trial.cards, ir.SetOf(a.item(self.items, place)))))

    def _take_back(self, trial: _Trial) -> ir.Int:
        self.b.assign(trial.depth, a.op("-", trial.depth, 1))
        place = self.b.pin(a.item(trial.path, trial.depth))
        if trial.cards:
            self.b.emit(ir.AssignSet(trial.cards, combined("-", trial.cards, ir.SetOf(a.item(self.items, place)))))
        return place

    def _tried(self, trial: _Trial) -> Value:
        if trial.cards:
            return Group(trial.cards)
        items = self.b.copy(self.picked)
        with self.b.counting(a.ZERO, trial.depth) as level:
            self.b.push(items, a.item(self.items, a.item(trial.path, level)))
        return Stored(self._in_order(items))

    def _has_hope(self, trial: _Trial, ahead: ir.Int) -> ir.Int:
        b = self.b

        def lower() -> ir.Int:
            least = greatest = self._tried(trial)
            if trial.cards and trial.open:
                onward = ir.SetLookup(
                    b.table((1 << self.layout.cards) - (1 << n) for n in range(self.layout.cards)),
                    a.item(self.items, ahead),
                )
                greatest = Group(b.set_temp(combined("|", trial.cards, combined("&", trial.open, onward))))
            elif isinstance(least, Stored):
                greatest = Stored(items := b.copy(least.items))
                with b.counting(ahead, self.size) as place, b.when(a.op("!=", a.item(self.states, place), _HOPELESS)):
                    b.push(items, a.item(self.items, place))
            ends = Ends(self.env.bind(self.name, least), self.env.bind(self.name, greatest), {self.name: Trend.RISES})
            return Prospects(self.asking.context).could_be(True, self.where, ends)

        body, hope = b.captured(lower)
        b.out += [] if isinstance(hope, ir.Const) else body
        return hope

    def _is_like_the_last(self, place: ir.Int) -> ir.Int:
        if self.is_cards and (self.are_twins_apart or not self.layout.has_twins):
            return a.ZERO
        items = (self.b.pin(a.item(self.items, at)) for at in (place, a.op("max", a.op("-", place, 1), 0)))
        one, other = map(self.asking.card_key, items) if self.is_cards else items
        return a.op("and", a.op(">", place, 0), a.op("==", one, other))

    def _in_order(self, items: ir.TempList) -> ir.TempList:
        self.lists.sort(items, self.b.copy(items))
        return items

    def _as_set(self, cards: ir.List) -> ir.SetTemp:
        found = self.b.set_temp(EMPTY)
        with self.b.for_list(cards) as card:
            self.b.emit(ir.AssignSet(found, combined("|", found, ir.SetOf(card))))
        return found

    def _zeros(self, like: ir.List, highest: int) -> ir.TempList:
        zeros = self.b.new_list()
        with self.b.for_list(like):
            self.b.push(zeros, a.ZERO)
        zeros.bounds = (0, highest)
        return zeros
