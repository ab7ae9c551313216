"""Lowers the steps that move, shuffle and show cards."""

from __future__ import annotations

from typing import assert_never

from dsl.builtins import Builtin
from dsl.model import expressions as x
from dsl.model import steps as s
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.environment import Env
from interpreter.lowering.procedures import Procedures
from interpreter.lowering.program import Selection, Showing

_NO_CARD = "this is `none`, where a card is needed"
_NO_ZONE = "this is `none`, where a zone is needed"


class Moving:
    def __init__(self, procedures: Procedures) -> None:
        self.p = procedures
        self.b, self.layout = procedures.b, procedures.layout
        self.scalars, self.lists = procedures.context.scalars, procedures.context.lists

    def lower(self, step: s.Move | s.Deal | s.Shuffle | s.Reveal, env: Env) -> None:
        b = self.b
        match step:
            case s.Move():
                self._move(step, env)
            case s.Deal():
                self._deal(step, env)
            case s.Shuffle():
                with b.for_list(self.lists.snapshot(step.zones, env)) as item:
                    zone = b.present(item, step.zones.span, _NO_ZONE)
                    b.spend(a.op("*", a.length(self._cards_in(zone)), 4))
                    b.emit(ir.Shuffle(zone))
                    with b.watched():
                        b.note("shuffled", zone)
            case s.Reveal():
                # Worked out even unwatched, so that a faulty rule fails the same way in every engine.
                cards, audience = self.lists.view(step.cards, env), b.pin(self.audience(step.to, env))
                with b.watched():
                    self.show(self.real_cards(cards), step.cards, step, env, audience, Showing.REVEALED)
            case _:
                assert_never(step)
        if self.p.graph.fired_by(step):
            self.p.dispatch(step.span, step)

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

    def _cards_in(self, zone: ir.Int) -> ir.ZoneList:
        return ir.ZoneList(self.layout.cards, (0, self.layout.cards - 1), zone)

    def _move(self, step: s.Move, env: Env) -> None:
        b, expr = self.b, step.cards
        cards: ir.Int | ir.List
        if isinstance(expr, x.ListOf) and len(expr.items) == 1:
            cards = b.pin(self.scalars.present(expr.items[0], env))
        elif isinstance(expr, x.Call) and expr.builtin == Builtin.ALL_CARDS:
            cards = b.row([tuple(range(self.layout.cards))])
        else:
            cards = self.lists.snapshot(expr, env)
            if cards.bounds[0] < 0:
                with b.for_list(cards) as card:
                    b.present(card, expr.span, _NO_CARD)
        to = b.pin(self.scalars.present(step.to, env))
        with b.watched():
            moved, link = self.real_cards(cards), self.p.noting.link(expr, step, env)
            if (
                isinstance(cards, ir.List)
                and not self.p.context.sets.is_set(expr, env)
                and not isinstance(cards, ir.Row)
            ):
                # A card that is listed twice ends up where its last move puts it.
                moved = self._backwards(self.lists.first_of_each(self._backwards(moved)))
            b.note("moving", moved, to, self.p.noting.selection(expr), *link, step.under, env.me)
        if isinstance(cards, ir.Int):
            self._move_one(step, cards, to, env)
        elif (
            isinstance(cards, ir.Row)
            and isinstance(expr, x.Call)
            and not step.under
            and not self.p.graph.fired_by(step)
        ):
            b.spend(a.const(self.layout.cards))
            b.emit(ir.Gather(to))
        else:
            b.spend(a.op("*", a.length(cards), 3))
            with b.for_list(cards) as card:
                self._move_one(step, card, to, env)
        with b.watched():
            b.note("moved")

    def _move_one(
        self, step: s.Move | s.Deal, card: ir.Int, to: ir.Int, env: Env, top_of: ir.Int | None = None
    ) -> None:
        b, layout = self.b, self.layout
        if triggers := self.p.graph.fired_by(step):
            source = b.pin(self.scalars.where(card))
            for trigger in triggers:
                zone, watched = to if trigger.event == "enters" else source, layout.rules.zones[trigger.subject]
                matches = b.lookup((cell.store is watched for cell in layout.zones), zone)
                with b.when(a.op("and", matches, a.op("!=", source, to))):
                    self.p.enqueue(trigger, self.scalars.owner(zone) if watched.per_player else env.me, card)
        b.emit(ir.MoveCard(card, to, isinstance(step, s.Move) and step.under, top_of))

    def _deal(self, step: s.Deal, env: Env) -> None:
        b = self.b
        count, source = self.scalars.pinned(step.count, env), b.pin(self.scalars.present(step.source, env))
        targets, pile = self.lists.snapshot(step.targets, env), self._cards_in(source)
        with b.watched("narrates"):
            b.note("dealing")
        with b.for_range(a.ZERO, a.op("min", count, a.length(pile))), b.for_list(targets) as item:
            b.break_if(a.op("==", a.length(pile), 0))
            card, to = b.pin(a.item(pile, 0)), b.present(item, step.targets.span, _NO_ZONE)
            with b.watched():
                b.note("moving", self.real_cards(card), to, Selection.BY_POSITION, -1, 0, 0, env.me)
            self._move_one(step, card, to, env, source)
            with b.watched():
                b.note("moved")
        with b.watched("narrates"):
            b.note("dealt")
