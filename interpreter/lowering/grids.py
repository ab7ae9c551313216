"""Lowers what reads a grid. Each slot is a zone, so rows, columns and neighbours are tables by zone."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from dsl.builtins import Builtin
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.environment import Env, Stored, Value

if TYPE_CHECKING:
    from interpreter.lowering.context import Context


class _Spot(NamedTuple):
    first: int  # the zone of its grid's first slot
    row: int
    column: int
    grid: x.Grid


class Grids:
    def __init__(self, context: Context) -> None:
        self.context, self.b, self.layout = context, context.b, context.layout
        self.has_open = any(zone.is_open_grid for zone in self.layout.rules.zones.values())

    @cached_property
    def _spots(self) -> list[_Spot]:
        spots = []
        for zone in self.layout.whole:
            cell = self.layout.zones[zone]
            grid, key = self.layout.grid(cell.store), max(0, cell.key)
            spots.append(_Spot(zone - key, *grid.at(key), grid))
        return spots

    @cached_property
    def _neighbours(self) -> list[tuple[int, ...]]:
        zones = {spot[:3]: zone for zone, spot in enumerate(self._spots[: self.layout.named_zones])}
        ways = ((-1, 0), (0, -1), (0, 1), (1, 0))
        beside = ([(spot.first, spot.row + down, spot.column + right) for down, right in ways] for spot in self._spots)
        return [tuple(zones[place] for place in places if place in zones) for places in beside]

    def _apart(self, one: ir.Int, other: ir.Int) -> list[ir.Int]:
        """How many rows, and how many columns."""
        distances = []
        for table in ([spot.row for spot in self._spots], [spot.column for spot in self._spots]):
            way = self.b.pin(a.op("-", self.b.lookup(table, one), self.b.lookup(table, other)))
            distances.append(a.op("max", way, a.op("-", 0, way)))
        return distances

    def _first(self, zone: ir.Int) -> ir.Int:
        return self.b.lookup((spot.first for spot in self._spots), zone)

    def slot(self, place: x.Place, env: Env) -> ir.Int:
        """Its number in its grid, from 0."""
        assert place.key and place.column
        b, grid = self.b, self.layout.grid(place.store)
        row, column = (self.context.scalars.pinned(part, env) for part in (place.key, place.column))
        rows, columns = grid.row_numbers, grid.column_numbers
        message = (
            f"there is no `{place.store.name}[{{}}, {{}}]`: "
            f"rows run from {rows[0]} to {rows[-1]}, and columns from {columns[0]} to {columns[-1]}"
        )
        offsets = []
        for number, numbers in ((row, rows), (column, columns)):
            is_outside = a.op("or", a.op("<", number, numbers[0]), a.op(">", number, numbers[-1]))
            b.fail_if(is_outside, place.span, message, (t.NUMBER, row), (t.NUMBER, column))
            offsets.append(a.op("-", b.temp((numbers[0], numbers[-1]), number), numbers[0]))
        return a.op("+", a.op("*", offsets[0], len(columns)), offsets[1])

    def coordinate(self, call: x.Call, env: Env) -> ir.Int:
        b, zone = self.b, self.b.pin(self.context.scalars.present(call.arguments[0], env))
        is_alone = b.lookup((cell.key < 0 for cell in self.layout.zones), zone)
        b.fail_if(is_alone, call.span, f"{{}} is not in a grid, so it has no {call.builtin.word}", (t.ZONE, zone))
        return b.lookup((spot.row if call.builtin == Builtin.ROW else spot.column for spot in self._spots), zone)

    def lines(self, call: x.Call, env: Env) -> Iterator[Value]:
        b, by_row = self.b, call.builtin == Builtin.ROWS
        names = [(spot.first, spot.row if by_row else spot.column) for spot in self._spots]
        numbers = {name: number for number, name in enumerate(sorted(set(names)))}
        line_of, slots, keys = [numbers[name] for name in names], b.new_list(), b.new_list()
        for zone in self.context.lists.numbers(call.arguments[0], env):
            b.push(slots, zone := b.present(zone, call.span, "this list holds `none`, where slots are needed"))
            b.push(keys, b.lookup(line_of, zone))
        self.context.lists.sort(slots, keys)
        size, position = b.pin(a.length(slots)), b.temp((0, slots.capacity), a.ZERO)
        with b.loop(min(slots.capacity, len(numbers))):
            b.break_if(a.op(">=", position, size))
            wanted, line = b.temp((0, len(numbers)), b.lookup(line_of, a.item(slots, position))), b.new_list()
            with b.loop(slots.capacity):
                b.break_if(a.op(">=", position, size))
                b.break_if(a.op("!=", b.lookup(line_of, a.item(slots, position)), wanted))
                b.push(line, a.item(slots, position))
                b.assign(position, a.op("+", position, 1))
            yield Stored(line)

    def neighbours(self, call: x.Call, env: Env) -> Iterator[Value]:
        b, zone = self.b, self.b.pin(self.context.scalars.present(call.arguments[0], env))
        with b.for_list(b.row(self._neighbours, zone)) as other:  # noqa: SIM117
            with b.when(b.call(self._fits, other) if self.has_open else a.ONE):
                yield other

    @cached_property
    def _fits(self) -> ir.Function:
        """Whether a card in this slot keeps an open grid within its size. True of any other zone."""
        b, spots = self.b, self._spots

        def body(zone: ir.Int) -> ir.Int:
            fits, first = b.temp(a.FLAG, a.ONE), b.pin(self._first(zone))
            with b.for_range(a.ZERO, b.lookup((spot.grid.slots * spot.grid.is_open for spot in spots), zone)) as key:
                other = b.temp(zone.bounds, a.op("+", first, key))
                with b.when(a.op(">", self.context.facing.size(other), 0)):
                    rows, columns = self._apart(zone, other)
                    too_high = a.op(">=", rows, b.lookup((spot.grid.rows for spot in spots), zone))
                    too_wide = a.op(">=", columns, b.lookup((spot.grid.columns for spot in spots), zone))
                    with b.when(a.op("or", too_high, too_wide)):
                        b.assign(fits, a.ZERO)
            return fits

        return self.context.function([(0, len(spots) - 1)], body, "fits its grid")

    def check_size(self, zone: ir.Int, span: Span) -> None:
        """Call once a card has been put there."""
        if self.has_open:
            zone = self.b.pin(self.context.facing.whole(zone))
            message, help = "a card in {} makes the grid too large", "pick among the grid's own slots, which all fit"
            self.b.fail_if(a.negated(self.b.call(self._fits, zone)), span, message, (t.ZONE, zone), help=help)

    def in_reach(self, family: x.Family, env: Env) -> Iterator[Value]:
        """An open grid's slots: those with cards and those beside them that fit, or else the middle one."""
        b, scalars, size = self.b, self.context.scalars, self.context.facing.size
        slots, used = self.layout.grid(family.store).slots, b.temp(a.FLAG, a.ZERO)
        first = b.pin(scalars.cell(family.store, scalars.first_offset(family.store, family.owner, env)))
        with b.for_range(a.ZERO, a.const(slots)) as key, b.when(a.op(">", size(b.pin(a.op("+", first, key))), 0)):
            b.assign(used, a.ONE)
        with b.for_range(a.ZERO, a.const(slots)) as key:
            zone = b.pin(a.op("+", first, key))
            is_listed = b.temp(a.FLAG, a.select(used, a.op(">", size(zone), 0), a.op("==", key, slots // 2)))
            with b.when(a.negated(is_listed)):
                with b.for_list(b.row(self._neighbours, zone)) as other, b.when(a.op(">", size(other), 0)):
                    b.assign(is_listed, a.ONE)
                with b.when(is_listed):
                    b.assign(is_listed, b.call(self._fits, zone))
            with b.when(is_listed):
                yield zone

    def regions(self, call: x.Call, env: Env) -> Iterator[Value]:
        """In the order of their first cards, each in the list's order."""
        b, where = self.b, self.context.scalars.where
        cards = b.new_list()
        with b.for_list(self.context.lists.without_repeats(call.arguments[0], env)) as card:
            b.push(cards, b.present(card, call.span, "this list holds `none`, where cards are needed"))

        def with_room() -> ir.TempList:
            items = b.new_list()
            items.capacity, items.bounds = cards.capacity, cards.bounds
            return items

        b.refill(rest := with_room(), cards)
        with b.loop(cards.capacity):
            b.break_if(a.op("==", a.length(rest), 0))
            found, done = with_room(), b.temp((0, cards.capacity), a.ZERO)
            zone = b.temp((0, len(self._spots) - 1), where(a.item(rest, 0)))
            with b.loop(cards.capacity):
                left = with_room()
                with b.for_list(rest) as card:
                    other = b.pin(where(card))
                    is_near = a.op("<=", a.op("+", *self._apart(zone, other)), 1)
                    with b.branches(a.op("and", a.op("==", self._first(zone), self._first(other)), is_near)) as fork:
                        fork.then.append(ir.Push(found, card))
                        fork.otherwise.append(ir.Push(left, card))
                b.refill(rest, left)
                b.assign(done, ir.Op(done.bounds, "+", done, a.ONE))
                b.break_if(a.op(">=", done, a.length(found)))
                b.assign(zone, where(a.item(found, done)))
            region = with_room()
            with b.for_list(cards) as card, b.when(self.context.summaries.among(found, card)):
                b.emit(ir.Push(region, card))
            yield Stored(region)
