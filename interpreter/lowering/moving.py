"""Lowers the steps that move, shuffle and show cards."""

from __future__ import annotations

from contextlib import nullcontext
from typing import assert_never

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.secrecy.signs import is_all_cards, is_one_card
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.environment import Env
from interpreter.lowering.procedures import Procedures
from interpreter.lowering.program import Selection, Showing

_NO_CARD = "this is `none`, where a card is needed"
_NO_ZONE = "this is `none`, where a zone is needed"
_Depths = tuple[ir.Int, ir.Int] | None  # how many cards will lie above one, in its zone and in its part of that


class Moving:
    def __init__(self, procedures: Procedures) -> None:
        self.p = procedures
        self.b, self.layout = procedures.b, procedures.layout
        self.scalars, self.lists = procedures.context.scalars, procedures.context.lists
        self.facing, self.grids = procedures.context.facing, procedures.context.grids

    def lower(self, step: s.Move | s.Deal | s.Shuffle | s.Reveal | s.Tell, env: Env) -> None:
        b = self.b
        match step:
            case s.Move():
                self._move(step, env)
            case s.Deal():
                self._deal(step, env)
            case s.Shuffle():
                with b.for_list(self.lists.snapshot(step.zones, env)) as item:
                    zone = b.present(item, step.zones.span, _NO_ZONE)
                    b.spend(a.op("*", a.length(self.facing.part(zone)), 4))
                    b.emit(ir.Shuffle(zone))
                    with b.watched():
                        b.note("shuffled", zone)
            case s.Reveal():
                # Worked out even unwatched, so that a faulty rule fails the same way in every engine.
                cards, audience = self.lists.view(step.cards, env), b.pin(self.audience(step.to, env))
                with b.watched():
                    self.show(self.real_cards(cards), step.cards, step, env, audience, Showing.REVEALED)
            case s.Tell():
                self._tell(step, env)
            case _:
                assert_never(step)
        if self.p.graph.fired_by(step):
            self.p.triggers.dispatch(step.span, step)

    def mask(self, players: x.Expr, env: Env) -> ir.Int:
        mask = self.b.temp((0, self.layout.everyone), a.ZERO)
        for player in self.lists.numbers(players, env):
            with self.b.when(a.op(">=", player, 0)):
                self.b.assign(mask, a.op("|", mask, a.bit(player)))
        return mask

    def audience(self, players: x.Expr | None, env: Env) -> ir.Int:
        return self.mask(players, env) if players else a.const(self.layout.everyone)

    def real_cards(self, cards: ir.Int | ir.List) -> ir.TempList:
        """A list of the cards, without `none`."""
        b, real = self.b, self.b.new_list()
        if isinstance(cards, ir.Int):
            with b.when(a.op(">=", cards, 0)):
                b.push(real, cards)
        elif cards.bounds[0] >= 0:
            b.extend(real, cards)
        else:
            with b.for_list(cards) as card, b.when(a.op(">=", card, 0)):
                b.push(real, card)
        return real

    def _backwards(self, items: ir.List) -> ir.TempList:
        b, size, result = self.b, self.b.pin(a.length(items)), self.b.new_list()
        with b.for_range(a.ZERO, size) as position:
            b.push(result, a.item(items, a.op("-", a.op("-", size, 1), position)))
        return result

    def show(self, cards: ir.List, expr: x.Expr, step: s.Step, env: Env, audience: ir.Int, why: Showing) -> None:
        link = self.p.noting.link(expr, step, env) if why != Showing.OFFERED else (-1, a.ZERO)
        self.b.note("shown", cards, audience, min(self.p.noting.selection(expr), Selection.UNSEEN), *link, why)

    def _tell(self, step: s.Tell, env: Env) -> None:
        """The test is made on one card of each face. Unwatched, that is left out unless it could fail."""
        b, layout = self.b, self.layout
        self.p.program.has_exclusions = True
        cards, audience = self.lists.view(step.cards, env), b.pin(self.mask(step.to, env))
        checks, _ = b.captured(lambda: self.scalars.of(step.test, env.bind(step.each, b.temp((0, layout.cards - 1)))))
        with nullcontext() if checks else b.watched():
            matching = b.new_list()
            with b.for_list(b.row([tuple(layout.first_card[:-1])])) as card:  # noqa: SIM117
                with b.when(self.scalars.of(step.test, env.bind(step.each, card))):
                    b.push(matching, card)
            with b.watched() if checks else nullcontext():
                told = a.select(a.op("==", audience, layout.everyone >> 1), a.const(layout.everyone), audience)
                b.note("hinted", self.real_cards(cards), matching, told, env.me)

    def _move(self, step: s.Move, env: Env) -> None:
        b, expr = self.b, step.cards
        cards: ir.Int | ir.List
        if isinstance(expr, x.ListOf) and len(expr.items) == 1:
            cards = b.pin(self.scalars.present(expr.items[0], env))
        elif is_all_cards(expr):
            cards = b.row([tuple(range(self.layout.cards))])
        else:
            cards = self.lists.snapshot(expr, env)
            if cards.bounds[0] < 0:
                with b.for_list(cards) as card:
                    b.present(card, expr.span, _NO_CARD)
        triggers = self.p.graph.fired_by(step)
        is_together = any(each.listener or each.condition or each.body.parameters != each.given for each in triggers)
        if step.each or step.position or (is_together and isinstance(cards, ir.List)):
            return self._move_together(step, self._each_once(cards, expr, env), env)
        to = self._target(step, env)
        with b.watched():
            self._note(step, self._each_once(cards, expr, env), to, env)
        if isinstance(cards, ir.Int):
            self._move_one(step, cards, to, env)
        elif is_all_cards(expr) and not (step.under or triggers or self.layout.card_variables or self.grids.has_open):
            b.spend(a.const(self.layout.cards))
            b.emit(ir.Gather(to))
        else:
            b.spend(a.op("*", a.length(cards), 3))
            with b.for_list(cards) as card:
                self._move_one(step, card, to, env)
        with b.watched():
            b.note("moved")
        return None

    def _target(self, step: s.Move, env: Env) -> ir.Int:
        return self.facing.arrival(self.b.pin(self.scalars.present(step.to, env)), step.facing, step.span)

    def _each_once(self, cards: ir.Int | ir.List, expr: x.Expr, env: Env) -> ir.List:
        """A card that is listed twice ends up where its last move puts it."""
        moved = self.real_cards(cards)
        if isinstance(cards, ir.Int) or is_all_cards(expr) or self.p.context.sets.is_set(expr, env):
            return moved
        return self._backwards(self.lists.first_of_each(self._backwards(moved)))

    def _note(self, step: s.Move, cards: ir.List, to: ir.Int, env: Env) -> None:
        link = (
            (-1, a.ZERO)
            if step.each or (step.position and not is_one_card(step.cards))
            else self.p.noting.link(step.cards, step, env)
        )
        self.b.note("moving", cards, to, self.p.noting.selection(step.cards), *link, step.under, env.me)

    def _move_together(self, step: s.Move, cards: ir.List, env: Env) -> None:
        """All that goes by where the cards were is worked out before the first of them moves."""
        b, size = self.b, self.b.pin(a.length(cards))
        position = self.scalars.pinned(step.position, env) if step.position else None
        if position and step.position:
            message = "places count from 1 at the top, so there is no position {}"
            b.fail_if(a.op("<", position, 1), step.position.span, message, (t.NUMBER, position))
        target = None if step.each else self._target(step, env)
        to = None if position else target  # if the cards go in one lot
        sources, targets = b.new_list(), b.new_list()
        b.spend(a.op("*", size, 3))
        with b.for_list(cards) as card:
            b.push(sources, self.scalars.where(card))
            b.push(targets, target or self._target(step, env.bind(step.each, card) if step.each else env))

        def journey(number: ir.Int) -> list[ir.Int]:
            return [b.pin(a.item(items, number)) for items in (cards, sources, targets)]

        with self.p.triggers.in_order(self.p.graph.fired_by(step)) as rank:
            with b.for_range(a.ZERO, size) as number:
                self._fire(step, "leaves", env, *journey(number))
                rank(number)
            if to:
                with b.watched():
                    self._note(step, cards, to, env)
            with b.for_range(a.ZERO, size) as number:
                moving, source, target = journey(number)
                depths = self._depths(step, moving, target, position, env)
                with b.when(a.const(to is None)), b.watched():
                    self._note(step, self.real_cards(moving), target, env)
                self._put(step, moving, source, target, depths)
                with b.when(a.const(to is None)), b.watched():
                    b.note("moved")
            if to:
                with b.watched():
                    b.note("moved")
            with b.for_range(a.ZERO, size) as number:
                self._fire(step, "enters", env, *journey(number))
                rank(number)

    def _move_one(
        self, step: s.Move | s.Deal, card: ir.Int, to: ir.Int, env: Env, top_of: ir.Int | None = None
    ) -> None:
        needs_source = self.p.graph.fired_by(step) or self.layout.card_variables
        source = self.b.pin(self.scalars.where(card)) if needs_source else a.NONE
        self._fire(step, "leaves", env, card, source, to)
        self._put(step, card, source, to, top_of=top_of)
        self._fire(step, "enters", env, card, source, to)

    def _depths(self, step: s.Move, card: ir.Int, to: ir.Int, position: ir.Int | None, env: Env) -> _Depths:
        b, layout, facing = self.b, self.layout, self.facing
        zone = b.pin(facing.whole(to)) if position or isinstance(step, s.Turn) else None
        if zone is None:
            return None
        if position is None:
            position = self.p.context.summaries.position(facing.in_order(zone), card)
        others = a.op("-", facing.size(zone), a.op("==", facing.whole(self.scalars.where(card)), zone))
        depth = b.temp((0, layout.cards), a.op("min", a.op("-", a.op("max", position, 1), 1), others))
        in_part = facing.depth_in_part(to, card, depth)
        with b.watched():
            is_public = step.position is None or layout.rules.secrecy.of(step.position).value
            is_open = (
                is_public or top or turns for top, turns in zip(layout.shows_top, layout.has_facing, strict=True)
            )
            told = b.lookup((layout.everyone if each else layout.seen_by[n] for n, each in enumerate(is_open)), to)
            actor = a.select(a.op(">=", env.me, 0), a.bit(a.op("max", env.me, 0)), a.ZERO)
            b.note("placing", in_part, -1 if isinstance(step, s.Turn) else depth, a.op("|", told, actor))
        return depth, in_part

    def _put(
        self,
        step: s.Move | s.Deal,
        card: ir.Int,
        source: ir.Int,
        to: ir.Int,
        depths: _Depths = None,
        top_of: ir.Int | None = None,
    ) -> None:
        b, facing, under = self.b, self.facing, isinstance(step, s.Move) and step.under
        has_facing = any(
            map(facing.may_have, (step.cards, step.to) if isinstance(step, s.Move) else (step.source, step.targets))
        )
        if has_facing:
            left, joined = (facing.others(zone, card) for zone in (b.pin(self.scalars.where(card)), to))
        b.emit(ir.MoveCard(card, to, under, top_of))
        if depths:
            with b.counting(a.ZERO, depths[1]):  # Each pass brings up the lowest of the cards that belong above it.
                b.emit(ir.MoveCard(b.pin(a.item(facing.part(to), depths[1])), to))
        if has_facing:
            facing.keep_order(left)
            facing.keep_order(joined, card, depths[0] if depths else a.const(self.layout.cards * under))
        self._forget_state(card, source, to)
        self.grids.check_size(to, step.span)

    def _fire(self, step: s.Step, event: str, env: Env, card: ir.Int, source: ir.Int, to: ir.Int) -> None:
        b, layout, zone = self.b, self.layout, to if event == "enters" else source
        for trigger in (trigger for trigger in self.p.graph.fired_by(step) if trigger.event == event):
            watched = layout.rules.zones[trigger.subject]
            matches = b.lookup((layout.zones[whole].store is watched for whole in layout.whole), zone)
            with b.when(a.op("and", matches, a.op("!=", self.facing.whole(source), self.facing.whole(to)))):
                player = b.pin(self.scalars.owner(zone)) if watched.per_player else env.me
                if watched.teams:  # The acting player stands for their own team.
                    is_ours = a.op("==", b.lookup((-1, *layout.team_of), a.op("+", env.me, 1)), player)
                    player = b.temp(player.bounds, a.select(is_ours, env.me, player))
                self.p.triggers.fire(trigger, Env(player, {trigger.given[0]: card}))

    def _forget_state(self, card: ir.Int, source: ir.Int, to: ir.Int) -> None:
        """A card loses its variables and attachments when it goes to a zone of another name, or is turned face down."""
        b, layout = self.b, self.layout
        if not layout.rules.card_variables:
            return
        names = [layout.first_zone.get(layout.zones[whole].store, -1) for whole in layout.whole]
        is_open = [seen_by == layout.everyone for seen_by in layout.seen_by]
        is_new = a.op("!=", b.lookup(names, source), b.lookup(names, to))
        if self.facing.exists:
            is_new = a.op("or", is_new, a.op(">", b.lookup(is_open, source), b.lookup(is_open, to)))
        with b.when(is_new):
            for variable in layout.rules.card_variables.values():
                slot, start = layout.card_variables[variable], variable.start[layout.players]
                assert isinstance(start, int)
                if not variable.lasts:
                    b.store(slot, start, card)
                if variable.type == t.CARD:
                    with b.when(b.lookup(is_open, source)), b.for_range(a.ZERO, a.const(layout.cards)) as other:  # noqa: SIM117
                        with b.when(a.op("==", a.load(slot, other), card)):
                            b.store(slot, t.NO_VALUE, other)

    def _deal(self, step: s.Deal, env: Env) -> None:
        b = self.b
        count, source = self.scalars.pinned(step.count, env), b.pin(self.scalars.present(step.source, env))
        targets, pile = self.lists.snapshot(step.targets, env), self.facing.part(source)
        with b.watched("narrates"):
            b.note("dealing")
        has_parts = self.facing.may_have(step.source)
        size = self.facing.size(source) if has_parts else a.length(pile)
        with b.for_range(a.ZERO, a.op("min", count, size)), b.for_list(targets) as item:
            cards = self.facing.in_order(source) if has_parts else pile
            b.break_if(a.op("==", a.length(cards), 0))
            card, to = b.pin(a.item(cards, 0)), b.present(item, step.targets.span, _NO_ZONE)
            to = self.facing.arrival(to, step.facing, step.span)
            with b.watched():
                b.note("moving", self.real_cards(card), to, Selection.BY_POSITION, -1, 0, 0, env.me)
            self._move_one(step, card, to, env, None if has_parts else source)
            with b.watched():
                b.note("moved")
        with b.watched("narrates"):
            b.note("dealt")
