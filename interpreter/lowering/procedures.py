"""Lowers procedures to blocks: their frames, how they start and finish, calls between them, and the trigger queue."""

from __future__ import annotations

from collections import Counter

from dsl import limits
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.memory import Owner, Part
from dsl.model.rules import Trigger
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.context import Context
from interpreter.lowering.environment import Env, InSlots
from interpreter.lowering.frames import Enter
from interpreter.lowering.noting import Noting
from interpreter.lowering.program import Call, Cause, Frame, Held, Mark, Moment, Program


class Procedures:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.b = context.b
        self.layout = layout = context.layout
        self.rules = layout.rules
        self.graph = self.rules.secrecy.graph
        self.program = Program(layout, self.b.faults)
        self.noting = Noting(context, self.program)
        self.calls: dict[tuple[s.Step, s.Procedure], Enter] = {}
        self._names: Counter[str] = Counter()
        self.seat = (0, layout.players - 1)
        self.start = self._label("start")
        ended = {step.name: step for p in self.rules.procedures for step in s.walk(p.steps) if isinstance(step, s.End)}
        self.endings = {name: (number, step.span) for number, (name, step) in enumerate(ended.items(), 1)}
        self.program.endings = {name: number for name, (number, _) in self.endings.items()}
        self.ending = layout.slot("ending", (0, len(ended)))  # which `end` is unwinding, if any
        self.queue = self.program.queue = [
            self._queue(name, type) for name, type in (("trigger", t.NUMBER), ("player", t.PLAYER), ("card", t.CARD))
        ]
        self.next_event = self.program.next_event = layout.slot("next event", (0, limits.LIST_ITEMS))
        self.dispatching = self.program.dispatching = layout.slot("dispatching", a.FLAG)
        for procedure in [*self.rules.procedures, self.graph.dispatcher]:
            self.frame = self._frame(procedure)

    def _unique(self, name: str) -> str:
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name} {self._names[name]}"

    def _label(self, name: str) -> ir.Label:
        self.program.labels.append(ir.Label(len(self.program.labels), self._unique(name)))
        return self.program.labels[-1]

    def _queue(self, name: str, type: t.Type) -> ir.Slot:
        capacity = min(limits.LIST_ITEMS, 1000 + 2 * self.layout.cards * len(self.rules.triggers))
        slot = self.layout.slot(f"waiting {name}s", self.layout.bounds(type), 1, capacity if self.rules.triggers else 0)
        if self.rules.triggers:
            message = f"triggers set each other off more than {capacity:,} times in a row"
            slot.overflow = self.b.fault(self.rules.triggers[0].body.span, message, help="add a `when` that stops them")
        self.program.held[slot] = Held(type, lasting=True)
        return slot

    def _frame(self, procedure: s.Procedure) -> Frame:
        name = self._unique(procedure.title)
        entry, body, exit = (self._label(f"{name}: {part}") for part in ("entry", "body", "exit"))
        me = self.layout.slot(f"{name}: me", (0 if procedure.role == "action" else -1, self.layout.players - 1))
        back = self.layout.slot(f"{name}: back", (-1, a.ANY[1]))
        self.frame = self.program.frames[procedure] = Frame(procedure, name, entry, body, exit, me, back)
        self.program.held |= {me: Held(t.PLAYER), back: Held(None)}
        self.program.slots[procedure, Part.PLAYER] = [me]
        for local in procedure.parameters:
            slots = self.local(procedure, local, self.layout.bounds(local.type), self.layout.list_capacity)
            self.frame.parameters.append(slots)
        return self.frame

    def label(self, name: str) -> ir.Label:
        return self._label(f"{self.frame.name}: {name}")

    def slot(self, name: str, type: t.Type, bounds: ir.Bounds, width: int = 1, capacity: int | None = None) -> ir.Slot:
        """A save does not hold it, so it must not be needed where play rests. Otherwise use `kept` or `local`."""
        slot = self.layout.slot(self._unique(f"{self.frame.name}: {name}"), bounds, width, capacity)
        self.program.held[slot] = Held(type)
        return slot

    def kept(
        self, owner: Owner, part: Part, type: t.Type, bounds: ir.Bounds, width: int = 1, capacity: int | None = None
    ) -> ir.Slot:
        """The slot for something that a step or procedure remembers."""
        slot = self.slot(part.name.lower().replace("_", " "), type, bounds, width, capacity)
        self.program.slots[owner, part] = [slot]
        return slot

    def local(
        self, owner: Owner, local: x.Local, bounds: ir.Bounds, capacity: int = 0, part: Part | None = None
    ) -> list[ir.Slot]:
        """The slots for a name, or for a part held like one, whose values or innermost items are within the bounds."""
        slots = self.program.slots[owner, part or local] = self._slots_for(local, bounds, capacity)
        return slots

    def _slots_for(self, local: x.Local, bounds: ir.Bounds, capacity: int) -> list[ir.Slot]:
        type, width = local.type, self.layout.players if local.per_player else 1
        if type.depth > 1:
            stretches = self.slot(local.name, t.NUMBER, (0, a.ANY[1]), width, capacity)
            return [stretches, self.slot(f"{local.name} items", type.element.element, bounds, width, capacity)]
        return [self.slot(local.name, type.item or type, bounds, width, capacity if type.is_list else None)]

    def env(self, frame: Frame) -> Env:
        parameters = zip(frame.procedure.parameters, frame.parameters, strict=True)
        return Env(a.load(frame.me), {local: InSlots(slots) for local, slots in parameters})

    def place(self, label: ir.Label) -> None:
        """Starts a block, which the one before it runs into unless that has jumped."""
        if self.program.blocks and not self.has_left():
            self.goto(label)
        self.program.blocks[label] = ir.Block(label)
        self.b.out = self.program.blocks[label].body

    def has_left(self) -> bool:
        return bool(self.b.out) and isinstance(self.b.out[-1], ir.Goto | ir.GoBack | ir.Pause | ir.Fail | Enter)

    def goto(self, label: ir.Label, condition: ir.Int | None = None) -> None:
        if condition is None:
            self.b.emit(ir.Goto(label))
        else:
            with self.b.when(condition):
                self.b.emit(ir.Goto(label))

    def mark(self, what: str, span: Span, step: s.Step | None = None) -> None:
        self.program.marks.append(Mark(what, span, self.frame.procedure, step))
        with self.b.watched():
            self.b.note("passed", len(self.program.marks) - 1)

    def spend(self, span: Span, amount: int = limits.STEP_WORK) -> None:
        message = "these steps go on for ever, or at least for too long, without asking any player"
        help = "check that the loop can end, or that it has a `choose` or an `offer` in it"
        self.b.emit(ir.Spend(a.const(amount), 0, self.b.fault(span, message, help=help)))

    def arguments(self, exprs: tuple[x.Expr, ...], env: Env) -> list[ir.Int | ir.List]:
        values = self.context.values(list(exprs), env)
        return [self.b.pin(value) if isinstance(value, ir.Int) else self.b.copy(value) for value in values]

    def call(self, callee: s.Procedure, values: list[ir.Int | ir.List], span: Span, cause: Cause) -> None:
        """Runs a procedure with `me` and its arguments, leaving this one too if an `end` comes through."""
        self._enter(callee, values, span, cause)
        if self.graph.escaping[callee]:
            self.goto(self.frame.exit, a.op("!=", a.load(self.ending), 0))

    def _enter(self, callee: s.Procedure, values: list[ir.Int | ir.List], span: Span, cause: Cause) -> None:
        frame, back = self.program.frames[callee], self.label(f"after {callee.title}")
        frame.returns.append(back)
        self.program.calls[back] = Call(self.frame, frame, cause, span)
        values = [self.b.pin(value) if isinstance(value, ir.Int) else value for value in values]
        call = Enter(self.frame, frame, values, back, self.graph.is_recursive(self.frame.procedure, callee), span)
        self.b.emit(call)
        if not isinstance(cause, Moment):
            self.calls[cause, callee] = call
        self.place(back)

    def begin(self) -> None:
        """The first block: runs `game`, then settles who won."""
        game = self.program.frames[self.rules.procedures[0]]
        self.place(self.start)
        back = self._label("game over")
        game.returns.append(back)
        self.root = Enter(None, game, [a.NONE], back, False, game.procedure.span)
        self.b.emit(self.root)
        self.place(back)
        for name in self.graph.escaping[game.procedure]:
            number, span = self.endings[name]
            self.b.fail_if(
                a.op("==", a.load(self.ending), number), span, f"`{name}` is not running, so it cannot be ended"
            )
        self.context.outcome.finish(self.b.call(self.context.outcome.winners))

    def open(self, frame: Frame) -> None:
        self.frame, procedure = frame, frame.procedure
        self.b.span = procedure.span
        self.place(frame.entry)
        if self.graph.callees[procedure]:
            # Without this, a few phases that each run the next twice would take for ever unnoticed.
            self.spend(procedure.span)
        self.mark("starts", procedure.span)
        for variable in self.rules.variables.values():
            if procedure.role == "phase" and variable.reset == procedure.name:
                self._reset(variable)
        if triggers := [trigger for trigger in self.graph.around(procedure) if trigger.event == "starts"]:
            for trigger in triggers:
                self.enqueue(trigger, a.load(frame.me), a.NONE)
            self.dispatch(procedure.span, Moment.START)
        self.place(frame.body)

    def _reset(self, variable: x.Variable) -> None:
        slot, start = self.layout.variables[variable], variable.start[self.layout.players]
        for offset in map(a.const, range(slot.width)):
            if isinstance(start, int):
                self.b.store(slot, start, offset)
            else:
                self.b.store_list(slot, self.b.row([start]), offset)

    def close(self) -> None:
        b, frame, procedure = self.b, self.frame, self.frame.procedure
        self.place(frame.exit)
        self._stop_unwinding()
        self.mark("finishes", procedure.span)
        if triggers := [trigger for trigger in self.graph.around(procedure) if trigger.event != "starts"]:
            unwinding = self.kept(procedure, Part.ENDING, t.NUMBER, self.ending.bounds)
            after = self.label("after end triggers")
            b.store(unwinding, a.load(self.ending))
            b.store(self.ending, 0)
            for trigger in triggers:
                self.enqueue(trigger, a.load(frame.me), a.NONE)
            self.goto(after, a.load(self.dispatching))
            self._enter(self.graph.dispatcher, [a.NONE], procedure.span, Moment.END)
            self.place(after)
            self._stop_unwinding()
            with b.when(a.op("==", a.load(self.ending), 0)):
                b.store(self.ending, a.load(unwinding))
        if procedure.role == "phase" and procedure.name == self.rules.horizon:
            b.store(self.layout.horizons, a.op("&", a.op("+", a.load(self.layout.horizons), 1), (1 << 30) - 1))
        self._return()

    def _return(self) -> None:
        back = self.b.pin(a.load(self.frame.back))
        self.b.store(self.frame.back, -1)
        self.b.emit(ir.GoBack(back, self.frame.returns))

    def _stop_unwinding(self) -> None:
        name = self.frame.procedure.name
        if name in self.endings and self.frame.procedure.is_called(name):
            with self.b.when(a.op("==", a.load(self.ending), self.endings[name][0])):
                self.b.store(self.ending, 0)

    def enqueue(self, trigger: Trigger, player: ir.Int, card: ir.Int) -> None:
        for slot, value in zip(self.queue, (a.const(self.rules.triggers.index(trigger)), player, card), strict=True):
            self.b.emit(ir.Push(a.slot_list(slot), value))

    def dispatch(self, span: Span, cause: Cause) -> None:
        """Runs the waiting triggers, unless one is running: then they wait their turn."""
        if self.frame.procedure.role != "trigger":
            after = self.label("after triggers")
            self.goto(after, a.op("or", a.load(self.dispatching), a.op("==", a.length(a.slot_list(self.queue[0])), 0)))
            self.call(self.graph.dispatcher, [a.NONE], span, cause)
            self.place(after)

    def dispatcher(self) -> None:
        b, self.frame = self.b, self.program.frames[self.graph.dispatcher]
        frame, triggers, queue = self.frame, self.rules.triggers, [a.slot_list(slot) for slot in self.queue]
        unwinding = self.kept(frame.procedure, Part.ENDING, t.NUMBER, self.ending.bounds)
        self.place(frame.entry)
        b.store(self.dispatching, 1)
        b.store(unwinding, 0)
        self.place(frame.body)
        self.goto(frame.exit, a.op(">=", a.load(self.next_event), a.length(queue[0])))
        b.store(self.next_event, a.op("+", a.load(self.next_event), 1))
        event = a.op("-", a.load(self.next_event), 1)
        labels = [self.label(trigger.body.title) for trigger in triggers]
        b.switch(b.pin(a.item(queue[0], event)), range(len(triggers)), lambda number: self.goto(labels[number]))
        for trigger, label in zip(triggers, labels, strict=True):
            self.place(label)
            values: list[ir.Int | ir.List] = [
                a.item(items, event) for items in queue[1 : 2 + len(trigger.body.parameters)]
            ]
            self._enter(trigger.body, values, trigger.body.span, Moment.TRIGGER)
            if self.graph.escaping[trigger.body]:
                # The events already waiting still get their turn; the first `end` takes effect after them.
                with b.when(a.op("==", a.load(unwinding), 0)):
                    b.store(unwinding, a.load(self.ending))
                b.store(self.ending, 0)
            self.goto(frame.body)
        self.place(frame.exit)
        for slot in (*self.queue, self.next_event, self.dispatching):
            b.clear(slot)
        b.store(self.ending, a.load(unwinding))
        self._return()
