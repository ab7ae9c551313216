"""Lowers zones whose cards can be turned over.

Each is kept as a face-down part and a face-up part, which to everything that keeps secrets are ordinary zones. Their
common order follows from `Layout.covered`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dsl.builtins import Builtin
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.environment import Env, Lazy

if TYPE_CHECKING:
    from interpreter.lowering.context import Context


class Facing:
    def __init__(self, context: Context) -> None:
        self.context, self.b, self.layout = context, context.b, context.layout
        self.exists = any(self.layout.has_facing)
        self._counts = (0, self.layout.cards)
        self._is_up_part = [int(whole != zone) for zone, whole in enumerate(self.layout.whole)]

    def may_have(self, expr: x.Expr) -> bool:
        """Whether the zones that it gives, or that its cards lie in, may have a facing."""
        return self.exists and ((zones := self.layout.sources.zones(expr)) is None or any(map(x.has_facing, zones)))

    def part(self, zone: ir.Int) -> ir.ZoneList:
        return ir.ZoneList(self.layout.cards, (0, self.layout.cards - 1), zone)

    def whole(self, zone: ir.Int) -> ir.Int:
        return self.b.lookup(self.layout.whole, zone) if self.exists else zone

    def _has(self, zone: ir.Int) -> ir.Int:
        return self.b.lookup(self.layout.has_facing, zone)

    def _up(self, zone: ir.Int) -> ir.ZoneList:
        return self.part(self.b.pin(self.b.lookup(self.layout.up, zone)))

    def size(self, zone: ir.Int) -> ir.Int:
        down = a.length(self.part(zone))
        if not self.exists:
            return down
        return self.b.temp(self._counts, a.op("+", down, a.select(self._has(zone), a.length(self._up(zone)), a.ZERO)))

    def in_order(self, zone: ir.Int) -> ir.TempList:
        b, down, items = self.b, self.part(zone), self.b.new_list()
        items.capacity, items.bounds = down.capacity, down.bounds
        taken = b.temp(self._counts, a.ZERO)

        def take(stop: ir.Int) -> None:
            with b.counting(taken, stop) as position:
                b.emit(ir.Push(items, a.item(down, position)))

        with b.when(self._has(zone)), b.for_list(self._up(zone)) as card:
            covered = a.load(self.layout.card_variables[self.layout.covered], card)
            take(stop := b.pin(a.op("max", taken, a.op("min", covered, a.length(down)))))
            b.assign(taken, stop)
            b.emit(ir.Push(items, card))
        take(a.length(down))
        return items

    def is_up(self, card: ir.Int) -> ir.Int:
        b, layout, zone = self.b, self.layout, self.b.pin(self.context.scalars.where(card))
        is_up = b.temp(a.FLAG, b.lookup((seen_by == layout.everyone for seen_by in layout.seen_by), zone))
        with b.when(b.lookup(layout.shows_top, zone)):
            b.assign(is_up, a.op("==", a.item(self.part(zone), 0), card))
        return is_up

    def _is_whole_zones(self, cards: x.Expr, env: Env) -> bool:
        match self.context.sets.peek(cards, env).expr:
            case x.Contents(zone=zones):
                return self.may_have(zones)
            case x.Flatten(source=zones, local=each, inner=x.Contents(zone=x.LocalValue(local=local))):
                return local is each and self.may_have(zones)
            case _:
                return False

    def _zones(self, cards: x.Expr, env: Env) -> Iterator[ir.Int]:
        """Opens a loop over the zones of such a list. A view can then count or read one part and not the other."""
        opened = self.context.lists.opened(cards, env)
        assert isinstance(opened, Lazy) and isinstance(opened.expr, x.Contents | x.Flatten)
        if isinstance(opened.expr, x.Contents):
            yield self.b.pin(self.context.scalars.present(opened.expr.zone, opened.env))
            return
        for zone in self.context.lists.numbers(opened.expr.source, opened.env):
            yield self.b.pin(self.b.present(zone, opened.expr.span, "this is `none`, where a zone is needed"))

    def add_lying(self, items: ir.TempList, cards: x.Expr, env: Env, is_up: bool) -> None:
        b = self.b

        def test(card: ir.Int) -> None:
            with b.when(a.op("==", self.is_up(card), int(is_up))):
                b.push(items, card)

        if not self._is_whole_zones(cards, env):
            for card in self.context.lists.numbers(cards, env):
                test(b.pin(b.present(card, cards.span, "this list holds `none`, where cards are needed")))
            return
        for zone in self._zones(cards, env):
            with b.when(self._has(zone)):
                b.extend(items, self._up(zone) if is_up else self.part(zone))
            with b.when(a.negated(self._has(zone))), b.for_list(self.part(zone)) as card:
                test(card)

    def count(self, cards: x.Expr, env: Env) -> ir.Int | None:
        """Of whole zones or their parts, without reading a card. None for any other list."""
        seen = self.context.sets.peek(cards, env)
        is_part = isinstance(seen.expr, x.Call) and seen.expr.builtin in (Builtin.FACE_UP, Builtin.FACE_DOWN)
        if is_part:
            zones = self.layout.sources.zones(seen.expr)
            if not (
                zones and all(map(x.has_facing, zones)) and self._is_whole_zones(next(seen.expr.children()), seen.env)
            ):
                return None
            opened = self.context.lists.opened(cards, env)
            assert isinstance(opened, Lazy) and isinstance(opened.expr, x.Call)
            cards, env, is_up = opened.expr.arguments[0], opened.env, opened.expr.builtin == Builtin.FACE_UP
        elif not self._is_whole_zones(cards, env):
            return None
        b, total, loops = self.b, self.b.temp((0, a.ANY[1] - 1), a.ZERO), self.b.loops
        for zone in self._zones(cards, env):
            size = a.length(self._up(zone) if is_up else self.part(zone)) if is_part else self.size(zone)
            b.assign(total, ir.Op(total.bounds, "+", total, size))
            most = self.layout.cards * b.passes(loops)
        total.bounds = (0, most)
        return total

    def arrival(self, zone: ir.Int, facing: str | None, span: Span) -> ir.Int:
        """The part where a card lies that is put in the zone."""
        b, layout = self.b, self.layout
        if facing:
            message, help = "the cards in {} cannot be turned over", "give the zone a `facing`"
            b.fail_if(a.negated(self._has(zone)), span, message, (t.ZONE, zone), help=help)
        if not self.exists:
            return zone
        ways = (facing or (isinstance(cell.store, x.Zone) and cell.store.facing) for cell in layout.zones)
        return b.pin(b.lookup((layout.up[n] if way == "up" else n for n, way in enumerate(ways)), zone))

    def others(self, zone: ir.Int, card: ir.Int) -> ir.TempList:
        """The cards beside this one in the zone of which this is a part, if it has a facing."""
        b, rest = self.b, self.b.new_list()
        with b.when(self._has(zone)), b.for_list(self.in_order(b.pin(self.whole(zone)))) as other:  # noqa: SIM117
            with b.when(a.op("!=", other, card)):
                b.push(rest, other)
        return rest

    def depth_in_part(self, part: ir.Int, card: ir.Int, depth: ir.Int) -> ir.Int:
        """How many cards of the part will lie above a card that is put under so many of the whole zone."""
        if not self.exists:
            return depth
        b, rest = self.b, self.others(part, card)
        above = b.temp(self._counts, a.select(self._has(part), a.ZERO, depth))
        with b.for_range(a.ZERO, a.op("min", depth, a.length(rest))) as position:
            is_in_part = a.op("==", self.context.scalars.where(a.item(rest, position)), part)
            b.assign(above, ir.Op(self._counts, "+", above, is_in_part))
        return above

    def keep_order(self, rest: ir.List, added: ir.Int | None = None, depth: ir.Int = a.ZERO) -> None:
        """Records that a zone has these cards, and perhaps one more under so many of them."""
        b, slot = self.b, self.layout.card_variables[self.layout.covered]
        down = b.temp(self._counts, a.ZERO)

        def lay(card: ir.Int) -> None:
            is_up = b.pin(b.lookup(self._is_up_part, self.context.scalars.where(card)))
            b.store(slot, a.select(is_up, down, a.ZERO), card)
            b.assign(down, ir.Op(self._counts, "+", down, a.negated(is_up)))

        with b.for_range(a.ZERO, a.length(rest)) as position:
            if added:
                with b.when(a.op("==", position, depth)):
                    lay(added)
            lay(b.pin(a.item(rest, position)))
        if added:
            with b.when(a.op(">=", depth, a.length(rest))):
                lay(added)
