"""Lowers the searches among sets of cards: subsets, runs and the best split. Each pass of each loop costs work."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dsl import limits
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.constants import Constants, NotConstant
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.cardsets import EMPTY, combined
from interpreter.lowering.environment import Env, Stored, Value

if TYPE_CHECKING:
    from interpreter.lowering.context import Context

_MOST_PASSES = 2 * limits.WORK  # of a loop that spends work on each
_NO_CARD = "this list holds `none`, where cards are needed"


class Melds:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.b, self.layout = context.b, context.layout
        self.lists, self.sets = context.lists, context.sets

    def _sizes(self, expr: x.Expr, env: Env) -> ir.List:
        try:
            fixed = Constants(self.layout.players).value(expr)
        except NotConstant:
            return self.lists.without_repeats(expr, env)
        assert isinstance(fixed, tuple)
        return self.b.row([tuple(dict.fromkeys(fixed))])

    def _may_reach(self, cards: x.Expr, env: Env, size: ir.Int) -> ir.Int:
        """False if a glance at the set shows that there are fewer cards, which saves listing them."""
        if not self.sets.is_set(cards, env):
            return a.ONE
        return a.op(">=", self.sets.count(self.sets.of(cards, env)), size)

    def _scratch(self, items: ir.List) -> ir.TempList:
        """Room for as many positions as the list has items."""
        scratch = self.b.copy(items)
        scratch.bounds = (0, max(0, items.capacity - 1))
        return scratch

    def subsets(self, call: x.Call, env: Env) -> Iterator[Value]:
        source, sizes = call.arguments[0], self._sizes(call.arguments[1], env)
        with self.b.when(self._may_reach(source, env, a.const(sizes.bounds[0]))):
            yield from self._subsets(self.lists.view(source, env), sizes, self.sets.is_set(source, env))

    def _subsets(self, items: ir.List, sizes: ir.List, are_sets: bool) -> Iterator[Stored]:
        """One loop. Each pass moves one position on and closes up those after it, or else begins the next size."""
        b, most = self.b, max(0, min(items.capacity, sizes.bounds[1]))
        count, positions = b.pin(a.length(items)), self._scratch(items)
        size, begun = b.temp((-1, most), a.ZERO), b.temp((0, sizes.capacity), a.ZERO)
        moving = b.temp((-1, most), a.NONE)
        with b.loop(_MOST_PASSES):
            shift = b.temp((0, items.capacity), a.ZERO)
            with b.branches(a.op("<", moving, 0)) as fork:
                with b.into(fork.then):
                    self._next_size(size, sizes, begun, count)
                    b.break_if(a.op("<", size, 0))
                    b.assign(moving, a.ZERO)
                with b.into(fork.otherwise):
                    b.assign(shift, a.op("-", a.op("+", a.item(positions, moving), 1), moving))
            b.spend(a.op("+", size, 1))
            chosen, cards = b.new_list(), b.set_temp(EMPTY) if are_sets else None
            with b.counting(a.ZERO, size, is_paid=True) as place:
                with b.when(a.op(">=", place, moving)):
                    b.emit(ir.Put(positions, place, a.op("+", place, shift)))
                b.push(chosen, item := b.pin(a.item(items, a.item(positions, place))))
                if cards:
                    b.emit(ir.AssignSet(cards, combined("|", cards, ir.SetOf(item))))
            has_room = a.op("<", a.op("+", size, shift), count)
            b.assign(moving, a.op("-", a.select(has_room, size, moving), 1))
            yield Stored(chosen, cards=cards)

    def _next_size(self, size: ir.Temp, sizes: ir.List, begun: ir.Temp, count: ir.Int) -> None:
        """Leaves -1 if no other size is possible."""
        b = self.b
        b.assign(size, a.NONE)
        with b.loop(sizes.capacity):
            b.break_if(a.op(">=", begun, a.length(sizes)))
            b.spend(a.ONE)
            wanted = b.pin(a.item(sizes, begun))
            b.assign(begun, a.op("+", begun, 1))
            with b.when(a.op("and", a.op(">=", wanted, 0), a.op("<=", wanted, count))):
                b.assign(size, wanted)
                b.emit(ir.Break())

    def _places(self, attribute: x.Attribute) -> list[int]:
        """Each card's value, counted from the lowest. Gaps that no list could fill are narrowed, against overflow."""
        values = [value for value in self.context.scalars.printed(attribute) if isinstance(value, int)]
        places, place, previous = {}, 0, min(values)
        for value in sorted(set(values)):
            place = places[value] = place + min(value - previous, limits.LIST_ITEMS + 2)
            previous = value
        return [places[value] for value in values]

    def runs(self, call: x.Call, env: Env) -> Iterator[Value]:
        b, grouped = self.b, call.arguments[0]
        assert isinstance(grouped, x.Groups)
        sizes, values = self._sizes(call.arguments[1], env), grouped.attribute.type.values
        wild = self.lists.view(call.arguments[2], env) if call.arguments[2:] else None
        spare = b.pin(a.length(wild)) if wild else a.ZERO
        longest = max(0, min(sizes.bounds[1], len(values.values) if values else limits.LIST_ITEMS))
        places = self._places(grouped.attribute)
        with b.when(self._may_reach(grouped.source, env, a.op("-", max(0, sizes.bounds[0]), spare))):
            cards, keys = b.new_list(), b.new_list()
            for card in self.lists.numbers(grouped.source, env):
                b.push(cards, card := b.present(card, grouped.source.span, _NO_CARD))
                b.push(keys, b.lookup(places, card))
            self.lists.sort(cards, keys)
            for chain, gaps in self._chains(cards, places, spare, longest):
                if wild is None:
                    with b.when(self.context.summaries.among(sizes, b.pin(a.length(chain)))):
                        yield Stored(chain)
                    continue
                needed, size = b.new_list(), b.pin(a.length(chain))
                with b.for_list(sizes) as wanted:  # noqa: SIM117
                    with b.when(a.op("and", a.op(">=", wanted, a.op("+", size, gaps)), a.op("<=", wanted, longest))):
                        b.push(needed, b.temp((0, longest), ir.Op(a.ANY, "-", wanted, size)))
                for fillers in self._subsets(wild, needed, False):
                    yield Stored(self._filled(chain, fillers.items, places))

    def _chains(
        self, cards: ir.List, places: list[int], spare: ir.Int, longest: int
    ) -> Iterator[tuple[ir.List, ir.Int]]:
        """Each rising choice among sorted cards that leaves at most `spare` values out, with how many it does."""
        b, count, path = self.b, self.b.pin(a.length(cards)), self._scratch(cards)
        depth, at = b.temp((0, min(longest, cards.capacity)), a.ZERO), b.temp((0, cards.capacity), a.ZERO)

        def place(position: ir.Int) -> ir.Int:
            return b.lookup(places, a.item(cards, position))

        with b.loop(_MOST_PASSES):
            b.spend(a.ONE)
            gaps, rises = b.temp((-limits.LIST_ITEMS, 1 << 30), a.ZERO), b.temp(a.FLAG, a.ONE)
            goes_on = b.temp(a.FLAG, a.op("and", a.op("<", at, count), a.op("<", depth, longest)))
            with b.when(a.op("and", goes_on, a.op(">", depth, 0))):
                b.assign(gaps, a.op("-", a.op("-", place(at), place(a.item(path, 0))), depth))
                b.assign(rises, a.op(">", place(at), place(a.item(path, a.op("-", depth, 1)))))
                b.assign(goes_on, a.op("<=", gaps, spare))
            with b.branches(goes_on) as fork:
                with b.into(fork.then), b.when(rises):
                    b.emit(ir.Put(path, depth, at))
                    b.assign(depth, a.op("+", depth, 1))
                    chain = b.new_list()
                    with b.counting(a.ZERO, depth) as step:
                        b.push(chain, a.item(cards, a.item(path, step)))
                    yield chain, gaps
                with b.into(fork.otherwise):
                    b.break_if(a.op("==", depth, 0))
                    b.assign(depth, a.op("-", depth, 1))
                    b.assign(at, a.item(path, depth))
            b.assign(at, a.op("+", at, 1))

    def _filled(self, chain: ir.List, wild: ir.List, places: list[int]) -> ir.List:
        """The chain with wild cards in its gaps, and the rest of them after it."""
        b, run = self.b, self.b.new_list()
        lowest, placed = b.pin(b.lookup(places, a.item(chain, 0))), b.temp((0, chain.capacity), a.ZERO)
        with b.counting(a.ZERO, a.op("+", a.length(chain), a.length(wild))) as step:
            card = b.temp(a.union((chain.bounds, wild.bounds)))
            b.assign(card, a.item(chain, a.op("min", placed, a.op("-", a.length(chain), 1))))
            with b.branches(a.op("==", b.lookup(places, card), a.op("+", lowest, step))) as fork:
                with b.into(fork.then):
                    b.assign(placed, a.op("+", placed, 1))
                with b.into(fork.otherwise):
                    b.assign(card, a.item(wild, a.op("-", step, placed)))
            b.push(run, card)
        return run

    def best_split(self, call: x.Call, env: Env) -> Iterator[Value]:
        b, melds, worths = self.b, self.lists.stored(call.arguments[0], env), self.lists.view(call.arguments[1], env)
        sizes = (t.NUMBER, a.length(melds.items)), (t.NUMBER, a.length(worths))
        message = "there are {} lists here, but {} numbers for what they are worth"
        b.fail_if(a.op("!=", sizes[0][1], sizes[1][1]), call.span, message, *sizes)
        best = b.new_list()
        with b.when(a.op(">", a.length(worths), 0)):
            self._search(call, melds, worths, best)
        with b.for_list(best) as number:
            yield self.lists.element(melds, b.pin(a.item(melds.items, number)))

    def _search(self, call: x.Call, melds: Stored, worths: ir.List, best: ir.TempList) -> None:
        """Tries the lists in order, turning back where all that remain could not beat the best so far."""
        b, pool, ahead = self.b, melds.pool, self._worth_ahead(call, worths)
        assert pool is not None
        if pool.bounds[0] < 0:
            with b.for_list(pool) as listed:
                b.present(listed, call.arguments[0].span, _NO_CARD)
        taken, path = b.copy(b.row([(0,) * self.layout.cards])), self._scratch(melds.items)
        taken.bounds, best.capacity, best.bounds = a.FLAG, path.capacity, path.bounds
        depth, at = (b.temp((0, path.capacity), a.ZERO) for _ in range(2))
        total, record = (b.temp((0, a.ANY[1]), a.ZERO) for _ in range(2))

        def cards() -> Iterator[ir.Int]:
            with b.counting(*self.lists.stretch(pool, b.pin(a.item(melds.items, at)))) as position:
                yield a.item(pool, position)

        def mark(flag: ir.Int) -> None:
            for card in cards():
                b.emit(ir.Put(taken, card, flag))
            b.assign(total, ir.Op(total.bounds, "+" if flag is a.ONE else "-", total, a.item(worths, at)))

        with b.loop(_MOST_PASSES):
            b.spend(a.ONE)
            with b.branches(a.op(">", ir.Op(total.bounds, "+", total, a.item(ahead, at)), record)) as fork:
                with b.into(fork.then):
                    is_free = b.temp(a.FLAG, a.op(">", a.item(worths, at), 0))
                    for card in cards():
                        with b.when(a.item(taken, card)):
                            b.assign(is_free, a.ZERO)
                            b.emit(ir.Break())
                    with b.when(is_free):
                        mark(a.ONE)
                        b.emit(ir.Put(path, depth, at))
                        b.assign(depth, a.op("+", depth, 1))
                        with b.when(a.op(">", total, record)):
                            b.assign(record, total)
                            b.emit(ir.NewList(best))
                            with b.counting(a.ZERO, depth) as step:
                                b.emit(ir.Push(best, a.item(path, step)))
                with b.into(fork.otherwise):
                    b.break_if(a.op("==", depth, 0))
                    b.assign(depth, a.op("-", depth, 1))
                    b.assign(at, a.item(path, depth))
                    mark(a.ZERO)
            b.assign(at, a.op("+", at, 1))

    def _worth_ahead(self, call: x.Call, worths: ir.List) -> ir.List:
        """For each list, the most that it and those after it could add; and then 0."""
        b, ahead = self.b, self.b.new_list()
        left = b.temp((0, a.ANY[1]), a.ZERO)
        with b.for_list(worths) as worth:
            b.emit(self.context.scalars.checked(left, "+", left, b.pin(a.op("max", worth, 0)), call))
        b.push(ahead, left)
        with b.for_list(worths) as worth:
            b.assign(left, a.op("-", left, a.op("max", worth, 0)))
            b.push(ahead, left)
        return ahead
