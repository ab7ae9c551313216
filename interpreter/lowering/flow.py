"""Lowers steps: conditions, loops, calls and variables here, and the rest by way of `moving` and `asking`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import assert_never

from dsl import limits
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.memory import Part
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.choosing import Choosing
from interpreter.lowering.environment import Env, InSlots, Stored
from interpreter.lowering.moving import Moving
from interpreter.lowering.procedures import Procedures
from interpreter.lowering.program import Showing
from interpreter.lowering.sealing import Sealing

_LOOK_AHEAD = 8  # steps after a choice, for the one that shows the card
_COUNTER = (0, a.ANY[1] - 1)


@dataclass(eq=False)
class LoopSlots:
    left: ir.Slot | None = None  # passes still allowed
    current: ir.Slot | None = None  # whose turn it is
    items: list[ir.Slot] | None = None
    position: ir.Slot | None = None
    inner: list[ir.Slot] | None = None  # the current item


class Flow:
    def __init__(self, procedures: Procedures) -> None:
        self.p = procedures
        self.context = procedures.context
        self.b, self.layout = procedures.b, procedures.layout
        self.scalars, self.lists = self.context.scalars, self.context.lists
        self.moving, self.choosing, self.offering = Moving(procedures), Choosing(self), Sealing(self)
        # Kept so that play can be started in the middle.
        self.envs: dict[s.Step, Env] = {}
        self.loops: dict[s.Step, LoopSlots] = {}

    def steps(self, steps: list[s.Step], env: Env) -> None:
        for position, step in enumerate(steps):
            if self.p.has_left():
                self.p.place(self.p.label("unreached"))
            self.envs[step], self.b.span = env, step.span
            env = self._step(step, env, steps[position + 1 : position + _LOOK_AHEAD]) or env

    def _step(self, step: s.Step, env: Env, following: list[s.Step]) -> Env | None:
        p, b = self.p, self.b
        match step:
            case s.Move() | s.Deal() | s.Shuffle() | s.Reveal() | s.Tell():
                self.moving.lower(step, env)
            case s.Set():
                self._set(step, env)
            case s.Fire():
                p.triggers.lower(step, env)
            case s.Let():
                return env.bind(step.local, InSlots(self.let(step, env)))
            case s.Run():
                p.call(
                    step.procedure, [self.actor(step.player, env), *p.arguments(step.arguments, env)], step.span, step
                )
            case s.RunEffect():
                self._run_effect(step, env)
            case s.Group():
                self.steps(step.steps, env)
            case s.End():
                p.mark("end", step.span, step)
                if not p.frame.procedure.is_called(step.name):
                    b.store(p.ending, p.endings[step.name][0])
                p.goto(p.frame.exit)
            case s.Win():
                p.mark("win", step.span, step)
                self.context.outcome.finish(self.context.outcome.with_teams(self.moving.mask(step.players, env)))
            case s.Say():
                p.noting.say(step, env, lambda: self.moving.audience(step.to, env))
            case s.If():
                self._if(step, env)
            case s.Repeat():
                self._repeat(step, env)
            case s.For():
                self.loop_over(step, env, self.enter_for(step, env), step.body)
            case s.SealedOffer():
                return self.offering.seal(step, env)
            case s.Offer():
                self.offering.lower(step, env)
            case s.Choose() | s.Random():
                return self.choosing.lower(step, env, following)
            case _:
                assert_never(step)
        return None

    def actor(self, player: x.Expr | None, env: Env) -> ir.Int:
        return self.b.pin(self.scalars.present(player, env)) if player else env.me

    def _set(self, step: s.Set, env: Env) -> None:
        b, slot = self.b, self.layout.slot_of[step.target.store]
        self.p.noting.banking(step, env)
        offset = b.pin(self.scalars.offset(step.target, env))
        if isinstance(variable := step.target.store, x.Variable) and variable.per_card:
            return self._set_on_card(step, variable, offset, self.scalars.pinned(step.value, env))
        is_list = step.target.type.is_list
        value = self.lists.snapshot(step.value, env) if is_list else self.scalars.pinned(step.value, env)
        if t.CARD in (step.target.type, step.target.type.item):
            with b.watched():
                audience = b.lookup(
                    (self.layout.variable_cells[slot.base + n].seen_by for n in range(slot.width)), offset
                )
                self.moving.show(self.moving.real_cards(value), step.value, step, env, audience, Showing.ANNOUNCED)
        with b.watched("narrates"):
            b.note("setting", a.op("+", offset, slot.base), self.p.noting.listed(value))
        if isinstance(value, ir.Int):
            b.store(slot, value, offset)
        else:
            b.store_list(slot, value, offset)
        return None

    def _set_on_card(self, step: s.Set, variable: x.Variable, card: ir.Int, value: ir.Int) -> None:
        b, layout = self.b, self.layout
        if variable.type == t.CARD:
            with b.when(a.op(">=", value, 0)):
                hidden = (seen_by != layout.everyone for seen_by in layout.seen_by)
                message = f"`{variable.name}` is on a card, so it can hold only a card that everyone sees"
                help = "move the card to a zone with `visible: all` first"
                b.fail_if(
                    b.lookup(hidden, self.scalars.where(a.op("max", value, 0))), step.value.span, message, help=help
                )
        with b.watched("narrates"):
            b.note("marking", list(layout.card_variables).index(variable), card, value)
        b.store(layout.card_variables[variable], value, card)

    def keep(self, step: s.Step, local: x.Local, expr: x.Expr, env: Env, part: Part | None = None) -> list[ir.Slot]:
        """Stores a value in slots, which are made to fit it the first time."""
        values = self.context.values([expr], env)
        capacity = max((value.capacity for value in values if isinstance(value, ir.List)), default=0)
        slots = self.p.program.slots.get((step, part or local))
        slots = slots or self.p.local(step, local, values[-1].bounds, capacity, part)
        for slot, value in zip(slots, values, strict=True):
            if isinstance(value, ir.Int):
                self.b.store(slot, value)
            else:
                self.b.store_list(slot, value)
        return slots

    def let(self, step: s.Let, env: Env) -> list[ir.Slot]:
        return self.keep(step, step.local, step.value, env)

    def _run_effect(self, step: s.RunEffect, env: Env) -> None:
        p, b, name = self.p, self.b, step.attribute.name
        card, player = (
            p.slot("card", t.CARD, (0, self.layout.cards - 1)),
            p.slot("player", t.PLAYER, self.layout.bounds(t.PLAYER)),
        )
        b.store(card, self.scalars.present(step.card, env))
        b.store(player, self.actor(step.player, env))
        of_card = [self.layout.face(number).effects.get(name) for number in range(self.layout.cards)]
        after = p.label(f"after {name}")
        labels = {effect: p.label(effect.title) if effect else after for effect in dict.fromkeys(of_card)}
        numbers, targets = {effect: number for number, effect in enumerate(labels)}, list(labels.values())
        which = b.pin(b.lookup((numbers[effect] for effect in of_card), a.load(card)))
        b.switch(which, range(len(targets)), lambda number: p.goto(targets[number]))
        for effect, label in labels.items():
            if effect:
                p.place(label)
                p.call(effect, [a.load(player), a.load(card)], step.span, step)
                p.goto(after)
        p.place(after)

    def _if(self, step: s.If, env: Env) -> None:
        p = self.p
        otherwise, after = p.label("else"), p.label("after if")
        with self.b.when(a.negated(self.scalars.of(step.condition, env))):
            p.noting.exclude(self.layout.rules.secrecy.excluded_by_branch(step, False), env)
            p.goto(otherwise if step.otherwise else after)
        p.noting.exclude(self.layout.rules.secrecy.excluded_by_branch(step, True), env)
        p.mark("then", step.span, step)
        self.steps(step.then, env)
        if step.otherwise:
            if not p.has_left():
                p.goto(after)
            p.place(otherwise)
            p.mark("else", step.span, step)
            self.steps(step.otherwise, env)
        p.place(after)

    def enter_repeat(self, step: s.Repeat, env: Env, first: ir.Int | None = None) -> LoopSlots:
        p, b = self.p, self.b
        if step not in self.loops:
            left = p.kept(step, Part.PASSES_LEFT, t.NUMBER, a.ANY) if step.times else None
            self.loops[step] = LoopSlots(
                left, p.kept(step, Part.PLAYER, t.PLAYER, p.seat) if isinstance(step, s.Turns) else None
            )
        slots = self.loops[step]
        if slots.left and step.times:
            b.store(slots.left, self.scalars.of(step.times, env))
        if slots.current and isinstance(step, s.Turns):
            b.store(slots.current, first or a.op("max", self.actor(step.first, env), 0))
        return slots

    def _repeat(self, step: s.Repeat, env: Env) -> None:
        p, b, slots = self.p, self.b, self.enter_repeat(step, env)
        top, again, after = p.label("loop"), p.label("next pass"), p.label("after loop")
        env = env.acting(a.load(slots.current)) if slots.current else env
        where, following = (step.where, step.next) if isinstance(step, s.Turns) else (None, None)
        passed_over = p.slot("passed over", t.NUMBER, p.seat) if where else None
        if passed_over:
            b.store(passed_over, 0)
        p.place(top)
        p.spend(step.span, self._cost(step.body))
        if slots.left:
            p.goto(after, a.op("<=", a.load(slots.left), 0))
        if step.while_:
            p.goto(after, a.negated(self.scalars.of(step.while_, env)))
        if where and passed_over:
            with b.when(a.negated(self.scalars.of(where, env))):
                # Nothing changes while players are passed over, so after one round of that nobody can ever act.
                nobody = a.op("==", a.load(passed_over), self.layout.players - 1)
                if step.times:
                    p.goto(after, nobody)
                else:
                    help = "end them first, with `until` or `while`, or give them `times`"
                    cause = (
                        "`next` leads only to players who are passed over"
                        if following
                        else "this passes over every player"
                    )
                    b.fail_if(nobody, where.span, f"{cause}, so the turns go on for ever", help=help)
                b.store(passed_over, a.op("+", a.load(passed_over), 1))
                p.goto(again)
        if slots.left:
            b.store(slots.left, ir.Op(a.ANY, "-", a.load(slots.left), a.ONE))
        self._tell_turn(step, env)
        self.steps(step.body, env)
        p.place(p.label("end of pass"))
        if passed_over:
            b.store(passed_over, 0)
        if step.until:
            p.goto(after, self.scalars.of(step.until, env))
        p.place(again)
        if slots.current:
            b.store(slots.current, self.actor(following, env) if following else self.scalars.seat_after(env.me, 1))
        p.goto(top)
        p.place(after)

    def _tell_turn(self, step: s.Repeat, env: Env) -> None:
        if isinstance(step, s.Turns):
            with self.b.watched("narrates"):
                self.b.note("turned", env.me)

    def _cost(self, body: list[s.Step]) -> int:
        return limits.STEP_WORK * max(1, sum(1 for _ in s.walk(body)))

    def enter_for(self, step: s.For, env: Env) -> LoopSlots:
        items = self.keep(step, x.Local("items", step.span, step.source.type), step.source, env, Part.ITEMS)
        self.loops[step] = self.loops.get(step) or self.loop_slots(step, step.local, items)
        return self.loops[step]

    def loop_slots(self, step: s.Step, local: x.Local | None, items: list[ir.Slot]) -> LoopSlots:
        p = self.p
        slots = LoopSlots(items=items, position=p.kept(step, Part.POSITION, t.NUMBER, _COUNTER))
        slots.inner = (
            p.local(step, local, items[-1].bounds, items[-1].capacity or 0)
            if local
            else [p.kept(step, Part.PLAYER, t.PLAYER, p.seat)]
        )
        return slots

    def take_item(self, step: s.Step, slots: LoopSlots, position: ir.Int) -> None:
        """Makes the item at this position the current one."""
        assert slots.items and slots.position and slots.inner
        b, position = self.b, self.b.pin(position)
        stored = Stored(*map(a.slot_list, slots.items))
        item = self.lists.element(stored, b.pin(a.item(stored.items, position)))
        if isinstance(item, Stored):
            b.store_list(slots.inner[0], item.items)
        elif isinstance(item, ir.Int):
            binds_me = not (isinstance(step, s.For) and step.local)
            b.store(
                slots.inner[0],
                b.present(item, step.span, "this list holds `none`, who cannot act") if binds_me else item,
            )
        b.store(slots.position, a.op("+", position, 1))

    def loop_over(self, step: s.Step, env: Env, slots: LoopSlots, body: list[s.Step]) -> None:
        assert slots.items and slots.position and slots.inner
        p, local = self.p, step.local if isinstance(step, s.For) else None
        top, after = p.label("for"), p.label("after for")
        self.b.store(slots.position, 0)
        p.place(top)
        p.goto(after, a.op(">=", a.load(slots.position), a.length(a.slot_list(slots.items[0]))))
        p.spend(step.span, self._cost(body))
        self.take_item(step, slots, a.load(slots.position))
        self.steps(body, env.bind(local, InSlots(slots.inner)) if local else env.acting(a.load(slots.inner[0])))
        if not p.has_left():
            p.goto(top)
        p.place(after)
