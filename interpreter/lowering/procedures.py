"""Lowers procedures to blocks: their frames, how they start and finish, and calls between them."""

from __future__ import annotations

from collections import Counter
from contextlib import nullcontext

from dsl import limits
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.memory import Owner, Part
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.context import Context
from interpreter.lowering.environment import Env, InSlots
from interpreter.lowering.frames import Enter
from interpreter.lowering.noting import Noting
from interpreter.lowering.program import Call, Cause, Frame, Held, Mark, Moment, Program
from interpreter.lowering.triggers import Triggers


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
        self.triggers = Triggers(self)
        for procedure in [*self.rules.procedures, self.graph.dispatcher]:
            self.frame = self._frame(procedure)

    def _unique(self, name: str) -> str:
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name} {self._names[name]}"

    def _label(self, name: str) -> ir.Label:
        self.program.labels.append(ir.Label(len(self.program.labels), self._unique(name)))
        return self.program.labels[-1]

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
        if not (self.frame.procedure.is_written and getattr(step, "is_written", True)):
            return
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
        self.enter(callee, values, span, cause)
        if self.graph.escaping[callee]:
            self.goto(self.frame.exit, a.op("!=", a.load(self.ending), 0))

    def enter(self, callee: s.Procedure, values: list[ir.Int | ir.List], span: Span, cause: Cause) -> None:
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
        self._reset("starts")
        self.triggers.count_action(procedure, 1)
        if triggers := [trigger for trigger in self.graph.around(procedure) if trigger.event == "starts"]:
            for trigger in triggers:
                self.triggers.fire(trigger, self.env(frame))
            self.triggers.dispatch(procedure.span, Moment.START)
        self.place(frame.body)

    def _reset(self, event: str) -> None:
        b, layout, procedure = self.b, self.layout, self.frame.procedure
        for variable in (*self.rules.variables.values(), *layout.card_variables) if procedure.role == "phase" else ():
            if not variable.is_reset_at(procedure.name, event):
                continue
            slot, start = layout.slot_of[variable], variable.start[layout.players]
            seat = variable.expiry.seat if variable.expiry else None
            with nullcontext() if seat is None else b.when(a.op("==", a.load(self.frame.me), seat)):
                if variable.per_card and isinstance(start, int):
                    with b.for_range(a.ZERO, a.const(slot.width)) as card:
                        b.store(slot, start, card)
                    continue
                for offset in map(a.const, range(slot.width)):
                    if isinstance(start, int):
                        b.store(slot, start, offset)
                    else:
                        b.store_list(slot, b.row([start]), offset)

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
                self.triggers.fire(trigger, self.env(frame), inside=1)
            self.goto(after, self.triggers.is_idle())
            self.enter(self.graph.dispatcher, [a.NONE], procedure.span, Moment.END)
            self.place(after)
            self._stop_unwinding()
            with b.when(a.op("==", a.load(self.ending), 0)):
                b.store(self.ending, a.load(unwinding))
        self._reset("ends")
        self.triggers.count_action(procedure, -1)
        if procedure.role == "phase" and procedure.name == self.rules.horizon:
            b.store(self.layout.horizons, a.op("&", a.op("+", a.load(self.layout.horizons), 1), (1 << 30) - 1))
        self.leave()

    def leave(self) -> None:
        back = self.b.pin(a.load(self.frame.back))
        self.b.store(self.frame.back, -1)
        self.b.emit(ir.GoBack(back, self.frame.returns))

    def _stop_unwinding(self) -> None:
        name = self.frame.procedure.name
        if name in self.endings and self.frame.procedure.is_called(name):
            with self.b.when(a.op("==", a.load(self.ending), self.endings[name][0])):
                self.b.store(self.ending, 0)
