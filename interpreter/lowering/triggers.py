"""Lowers the queue of triggers: how events fill it, and the procedure that works it off."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from dsl import limits
from dsl.diagnostics import Span
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.memory import Part
from dsl.model.rules import Trigger
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.environment import Env
from interpreter.lowering.program import Cause, Held, Moment

if TYPE_CHECKING:
    from interpreter.lowering.procedures import Procedures


class Triggers:
    """The queue is a list for each column: the trigger, its player, and as many cards and numbers as any needs."""

    def __init__(self, procedures: Procedures) -> None:
        self.p, self.b, self.layout, self.program = procedures, procedures.b, procedures.layout, procedures.program
        self.all = procedures.rules.triggers
        self._capacity = min(limits.LIST_ITEMS, 1000 + 2 * self.layout.cards * len(self.all)) if self.all else 0
        self.queue = self.program.queue
        self._column("trigger", t.NUMBER)
        self._column("player", t.PLAYER)
        columns = {t.CARD: [self._column("card", t.CARD)], t.NUMBER: []}
        for trigger in self.all:
            own = self.program.columns[trigger.body] = []
            for local in trigger.body.parameters:
                type = t.CARD if local.type == t.CARD else t.NUMBER
                if set(columns[type]) <= set(own):
                    columns[type].append(self._column(f"further {type.sort}", type))
                own.append(next(column for column in columns[type] if column not in own))
        self.next_event = self.program.next_event = self.layout.slot("next event", (0, limits.LIST_ITEMS))
        self.dispatching = self.program.dispatching = self.layout.slot("dispatching", a.FLAG)
        if any(trigger.event == "check" for trigger in self.all):
            self.program.actions = self.layout.slot("actions", (0, limits.LIST_ITEMS))

    def _column(self, name: str, type: t.Type) -> ir.Slot:
        slot = self.layout.slot(f"waiting {name}s", self.layout.bounds(type), 1, self._capacity)
        self.program.held[slot] = Held(type, lasting=True)
        self.queue.append(slot)
        return slot

    def _waiting(self) -> ir.Int:
        return a.length(a.slot_list(self.queue[0]))

    def count_action(self, procedure: s.Procedure, change: int) -> None:
        if self.program.actions and procedure.role == "action":
            self.b.store(self.program.actions, a.op("+", a.load(self.program.actions), change))

    def lower(self, step: s.Fire, env: Env) -> None:
        scalars, triggers = self.p.context.scalars, self.p.graph.fired_by(step)
        me = scalars.pinned(step.player, env) if step.player else env.me
        values = [scalars.pinned(value, env) for value in step.values]
        for trigger in triggers:
            self.fire(trigger, Env(me, dict(zip(trigger.given, values, strict=True))))
        if triggers:
            self.dispatch(step.span, step)

    def fire(self, trigger: Trigger, env: Env, inside: int = 0) -> None:
        """`inside` is how many actions may be running for a `whenever` to be tested."""
        b, context = self.b, self.p.context
        if trigger.event == "check" and self.program.actions:
            with b.when(
                a.op("and", a.op("==", a.load(self.program.actions), inside), a.negated(a.load(self.dispatching)))
            ):
                self._push(trigger, env.me, [])
            return
        listener = trigger.listener
        for item in context.lists.numbers(listener.source, env) if listener and listener.source else [a.NONE]:
            inner = env.bind(listener, item) if listener else env
            with b.when(context.scalars.of(trigger.condition, inner)) if trigger.condition else nullcontext():
                player = context.scalars.pinned(trigger.player, inner) if trigger.player else env.me
                self._push(trigger, player, [context.scalars.pinned(each, inner) for each in trigger.arguments])

    def _push(self, trigger: Trigger, player: ir.Int, arguments: list[ir.Int]) -> None:
        # Room is kept for the check, so that the blame falls on a rule that somebody wrote.
        room = self._capacity - 2 * bool(self.program.actions and trigger.event != "check")
        message, help = f"triggers set each other off more than {room:,} times in a row", "add a `when` that stops them"
        if trigger.event == "holds":
            message, help = (
                "this goes on holding, however often its steps run",
                "let its steps make the condition false",
            )
        self.b.fail_if(a.op(">=", self._waiting(), room), trigger.body.span, message, help=help)
        values = dict(zip(self.program.columns[trigger.body], arguments, strict=True))
        values |= {self.queue[0]: a.const(self.all.index(trigger)), self.queue[1]: player}
        for slot in self.queue:
            self.b.emit(ir.Push(a.slot_list(slot), values.get(slot, a.NONE)))

    @contextmanager
    def in_order(self, triggers: list[Trigger]) -> Iterator[Callable[[ir.Int], None]]:
        """Sorts what is fired inside. Each call of what it gives ranks the triggers fired since the last."""
        b = self.b
        if len({trigger.event for trigger in triggers}) < 2:
            yield lambda _: None
            return
        start, ranks = b.pin(self._waiting()), b.new_list()

        def rank(number: ir.Int) -> None:
            ranked = ir.Length((0, self._capacity), ranks)
            with b.for_range(a.op("+", start, ranked), self._waiting()):
                b.push(ranks, number)

        yield rank
        end = b.pin(self._waiting())
        for column in map(a.slot_list, self.queue):
            fired = b.new_list()
            with b.for_range(start, end) as position:
                b.push(fired, a.item(column, position))
            self.p.context.lists.sort(fired, b.copy(ranks))
            b.emit(ir.Truncate(column, start))
            with b.for_list(fired) as value:
                b.emit(ir.Push(column, value))

    def is_idle(self) -> ir.Int:
        """Whether no trigger is to start now: none is waiting, or one is running and the others wait their turn."""
        return a.op("or", a.load(self.dispatching), a.op("==", self._waiting(), 0))

    def dispatch(self, span: Span, cause: Cause) -> None:
        p = self.p
        if p.frame.procedure.role != "trigger":
            after = p.label("after triggers")
            p.goto(after, self.is_idle())
            p.call(p.graph.dispatcher, [a.NONE], span, cause)
            p.place(after)

    def dispatcher(self) -> None:
        p, b = self.p, self.b
        frame = p.frame = self.program.frames[p.graph.dispatcher]
        unwinding = p.kept(frame.procedure, Part.ENDING, t.NUMBER, p.ending.bounds)
        p.place(frame.entry)
        b.store(self.dispatching, 1)
        b.store(unwinding, 0)
        p.place(frame.body)
        p.goto(frame.exit, a.op(">=", a.load(self.next_event), self._waiting()))
        b.store(self.next_event, a.op("+", a.load(self.next_event), 1))

        def current(slot: ir.Slot) -> ir.Int:
            return a.item(a.slot_list(slot), a.op("-", a.load(self.next_event), 1))

        def comes_last(trigger: Trigger) -> None:
            with b.when(a.op("<", a.load(self.next_event), self._waiting())):
                self._push(trigger, b.pin(current(self.queue[1])), [])
                p.goto(frame.body)

        labels = [p.label(trigger.body.title) for trigger in self.all]
        b.switch(b.pin(current(self.queue[0])), range(len(labels)), lambda number: p.goto(labels[number]))
        for trigger, label in zip(self.all, labels, strict=True):
            p.place(label)
            if trigger.event == "check":  # It waits for all others, and comes again if it has set any off.
                p.goto(frame.body, a.op("!=", a.load(unwinding), 0))
                comes_last(trigger)
            columns = zip(trigger.body.parameters, self.program.columns[trigger.body], strict=True)
            values = [b.temp(self.layout.bounds(local.type), current(column)) for local, column in columns]
            p.enter(trigger.body, [current(self.queue[1]), *values], trigger.body.span, Moment.TRIGGER)
            if trigger.event == "check":
                comes_last(trigger)
            if p.graph.escaping[trigger.body]:
                # The events already waiting still get their turn; the first `end` takes effect after them.
                with b.when(a.op("==", a.load(unwinding), 0)):
                    b.store(unwinding, a.load(p.ending))
                b.store(p.ending, 0)
            p.goto(frame.body)
        p.place(frame.exit)
        for slot in (*self.queue, self.next_event, self.dispatching):
            b.clear(slot)
        b.store(p.ending, a.load(unwinding))
        p.leave()
