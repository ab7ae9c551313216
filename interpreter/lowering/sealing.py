"""Lowers the question of an `offer` to several players. The steps after it run the actions."""

from __future__ import annotations

from dsl import limits
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.memory import Part
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.environment import Env, InSlots, Stored, Value
from interpreter.lowering.offering import Offering
from interpreter.lowering.program import Site

UNANSWERED = -1


class Sealing(Offering):
    def seal(self, step: s.SealedOffer, env: Env) -> Env:
        p, b, layout = self.p, self.b, self.layout
        assert step.by
        site, done = self.offer_site(step), p.label("all have answered")
        slots = {step.taken: p.local(step, step.taken, (0, len(step.menu.actions)))} | {
            held: p.local(step, held, layout.bounds(held.type), layout.list_capacity) for held in step.held.values()
        }
        site.answers = answers = p.slot("answers", t.NUMBER, (UNANSWERED, limits.LIST_ITEMS), layout.players)
        site.choosers = choosers = p.kept(step, Part.PLAYERS, t.NUMBER, (0, layout.everyone))
        self.add_prompt(site, env)
        p.place(self.starts.setdefault(step, p.label("offer")))
        b.store(choosers, self.flow.moving.mask(step.by, env))
        p.place(site.ask)
        for name, slot in ((name, slot) for name, own in slots.items() for slot in own):
            b.clear(slot, t.NO_VALUE if name.type.may_be_none else 0)
        b.clear(answers, UNANSWERED)
        b.store(layout.waiting, 0)
        with b.for_range(a.ZERO, a.const(layout.players)) as player, b.when(a.has_bit(a.load(choosers), player)):
            self._ask(step, site, env.acting(player))
        b.store(layout.may_stop, a.load(layout.waiting) if _may_pass(step) else 0)
        with b.when(a.op("==", a.load(layout.waiting), 0)):
            self.passing_over(site)
            p.goto(done)
        self.prompt_all(site, env)
        self.pause(site)

        answering, _ = self.answered(site)
        b.store(answers, a.load(layout.pick), answering)
        b.store(layout.waiting, a.op("&", a.load(layout.waiting), a.op("-", layout.everyone, a.bit(answering))))
        with b.when(a.op("!=", a.load(layout.waiting), 0)):
            b.emit(ir.Pause(site.resume))

        p.place(done)
        short = b.new_list()
        with b.for_range(a.ZERO, a.const(layout.players)) as player, b.when(a.has_bit(a.load(choosers), player)):  # noqa: SIM117
            with b.branches(a.op("==", a.load(answers, player), UNANSWERED)) as fork:
                with b.into(fork.then):
                    b.push(short, player)
                with b.into(fork.otherwise):
                    self._unseal(step, site, player, a.load(answers, player))
        if step.if_none is not None:
            self.if_none_for(step, env, short)
        return Env(env.me, env.locals | {name: InSlots(own) for name, own in slots.items()})

    def _slots(self, step: s.SealedOffer, name: x.Local) -> list[ir.Slot]:
        return self.p.program.slots[step, step.held.get(name, name)]

    def _own_env(self, step: s.SealedOffer, me: ir.Int) -> Env:
        """With this player's arguments for the menu."""

        def value(name: x.Local) -> Value:
            slots = self._slots(step, name)
            if name.type.is_list:
                return Stored(*(a.slot_list(slot, me) for slot in slots))
            return self.b.pin(a.load(slots[0], me))

        return Env(me, {name: value(name) for name in step.menu.parameters})

    def _ask(self, step: s.SealedOffer, site: Site, env: Env) -> None:
        b, me, layout = self.b, env.me, self.layout
        for name, argument in zip(step.menu.parameters, step.arguments, strict=True):
            for slot, value in zip(self._slots(step, name), self.context.values([argument], env), strict=True):
                if isinstance(value, ir.Int):
                    b.store(slot, value, me)
                else:
                    b.store_list(slot, value, me)
        inner = self._own_env(step, me)
        site.plain = self.are_plain(step.menu, inner)
        options = self.listed(site, step.menu, inner)
        is_able = a.ONE if _may_pass(step) else b.pin(a.op(">", a.length(options), 0))
        if step.if_none is None:
            self.fail_if_stuck(step, a.negated(is_able), me)
        with b.when(is_able):
            self.put(me, options)
            b.store(layout.waiting, a.op("|", a.load(layout.waiting), a.bit(me)))

    def _unseal(self, step: s.SealedOffer, site: Site, me: ir.Int, answer: ir.Int) -> None:
        """Tells everyone of a player's answer, and keeps it for the steps that follow."""
        b, offered = self.b, a.slot_list(self.layout.options, me)
        at = b.pin(a.op("*", a.op("max", answer, 0), site.stride))

        def take(number: int) -> None:
            action = step.menu.actions[number]
            b.store(self._slots(step, step.taken)[0], number + 1, me)
            _, values = self.announce(action, self._own_env(step, me), at)
            for name, value in zip(action.arguments, values, strict=True):
                b.store(self._slots(step, name)[0], value, me)

        with b.branches(a.op("<", at, a.length(offered))) as fork:
            with b.into(fork.then):
                b.switch(b.pin(a.item(offered, at)), range(len(step.menu.actions)), take)
            with b.into(fork.otherwise), b.watched():
                b.note("declined", site.index, me)


def _may_pass(step: s.Offer) -> bool:
    return step.times is not None and isinstance(step.times.least, x.Literal) and step.times.least.value == 0
