"""Turns calls between procedures into jumps.

Each procedure's locals have fixed slots. A call that could re-enter the caller first moves the caller's live slots to
the stack, as pairs of cell and value (a list has a pair for each item), topped by the pair `FRAME`, their size.
"""

from __future__ import annotations

from dataclasses import dataclass

from dsl import limits
from dsl.diagnostics import Span
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.builder import Builder
from interpreter.lowering.program import Frame, Program

FRAME = -1


@dataclass(eq=False)
class Enter(ir.Placeholder):
    """A call, until it is known which slots are live after it."""

    caller: Frame | None
    callee: Frame
    values: list[ir.Int | ir.List]  # `me`, then each parameter's slots; none reads the state
    back: ir.Label
    recursive: bool
    span: Span


class Liveness:
    """Which slots may be read, from each label on, before they are written or their procedure returns."""

    def __init__(self, program: Program) -> None:
        self.at: dict[ir.Label, set[ir.Slot]] = {label: set() for label in program.blocks}
        self._local = {slot for slot, held in program.held.items() if not held.lasting}
        self._reads: dict[ir.Statement, set[ir.Slot]] = {}
        self._also: dict[ir.Label, set[ir.Slot]] = {}
        for site in program.sites:
            body = site.prompt.body if site.prompt else []
            self._also[site.resume] = {slot for statement in body for slot in self._read_by(statement)}
        changed = True
        while changed:
            changed = False
            for block in reversed(program.blocks.values()):
                live = self._before(block.body, set()) | self._also.get(block.label, set())
                changed |= live != self.at[block.label]
                self.at[block.label] = live

    def _read_by(self, statement: ir.Statement) -> set[ir.Slot]:
        if statement not in self._reads:
            written = statement.target if isinstance(statement, ir.StoreList) else None
            parts = (part for part in statement.walk() if part is not written)
            self._reads[statement] = {p.slot for p in parts if isinstance(p, ir.Load | ir.SlotList)} & self._local
        return self._reads[statement]

    def _before(self, body: ir.Body, after: set[ir.Slot]) -> set[ir.Slot]:
        live = after
        for statement in reversed(body):
            match statement:
                case ir.If():
                    live = self._before(statement.then, live) | self._before(statement.otherwise, live)
                    live |= {p.slot for p in statement.condition.walk() if isinstance(p, ir.Load | ir.SlotList)}
                    live &= self._local
                    continue
                case ir.Goto(label=label) | Enter(back=label) | ir.Pause(resumes=ir.Label() as label):
                    live = self.at[label]
                case ir.Pause() | ir.GoBack() | ir.Fail():
                    live = set()
                # A slot with a cell for each player is cleared from its first cell on before it is filled.
                case ir.Store(slot=slot, offset=ir.Const(value=0)):
                    live = live - {slot}
                case ir.StoreList(target=ir.SlotList(slot=slot, offset=ir.Const(value=0))):
                    live = live - {slot}
                case _:
                    pass  # it neither jumps nor overwrites a whole slot
            live = live | self._read_by(statement)
        return live


class Calls:
    def __init__(self, program: Program, b: Builder) -> None:
        self.program = program
        self.b = b
        self.stack = program.layout.stack
        self.depth = program.depth = program.layout.slot("depth", (0, limits.CALL_DEPTH))
        self.liveness = Liveness(program)

    def live_at(self, label: ir.Label) -> set[ir.Slot]:
        live = self.liveness.at[label]
        return live | {choices for slot in live if (choices := self.program.held[slot].choices)}

    def expand_all(self) -> None:
        program = self.program
        for site in program.sites:
            program.live[site.ask] = self.live_at(site.ask)
        for block in program.blocks.values():
            if isinstance(call := block.body[-1], Enter):
                block.body.pop()
                program.live[call.back] = set() if call.recursive else self.live_at(call.back)
                with self.b.apart(block.body):
                    self.push(call)
                    self.b.emit(ir.Goto(call.callee.entry))
                if call.recursive:
                    program.stacked[call.back] = self._saved(call)
                    rest, program.blocks[call.back].body = program.blocks[call.back].body, []
                    with self.b.apart(program.blocks[call.back].body):
                        self._restore(call)
                    program.blocks[call.back].body += rest

    def _saved(self, call: Enter) -> list[ir.Slot]:
        assert call.caller
        return sorted(self.live_at(call.back) | {call.caller.back}, key=lambda slot: slot.base)

    def push(self, call: Enter) -> None:
        """Everything of a call but the jump."""
        b, callee = self.b, call.callee
        b.span = call.span
        if call.recursive:
            self._save(call)
        for slot, value in zip(
            [callee.me, *(s for slots in callee.parameters for s in slots)], call.values, strict=True
        ):
            if isinstance(value, ir.Int):
                b.store(slot, value)
            else:
                b.store_list(slot, value)
        b.store(callee.back, call.back.index)

    def _save(self, call: Enter) -> None:
        b, saved = self.b, self._saved(call)
        assert call.caller
        message = f"steps run themselves more than {limits.CALL_DEPTH} deep here"
        b.fail_if(
            a.op(">=", a.load(self.depth), limits.CALL_DEPTH), call.span, message, help="use `repeat` for a long loop"
        )
        b.store(self.depth, a.op("+", a.load(self.depth), 1))
        needed = 2 + sum(2 * slot.width * (1 if slot.capacity is None else slot.capacity) for slot in saved)
        self.stack.capacity = max(self.stack.capacity or 0, min(needed * limits.CALL_DEPTH, 8 * limits.LIST_ITEMS))
        self.stack.overflow = b.fault(call.span, "steps that run themselves have too much to remember here")
        stack = a.slot_list(self.stack)
        before = b.pin(a.length(stack))
        for slot in saved:
            for offset in map(a.const, range(slot.width)):
                cell = a.const(slot.base + offset.value)
                if slot.capacity is None:
                    b.out += [ir.Push(stack, cell), ir.Push(stack, a.load(slot, offset))]
                else:
                    with b.for_list(a.slot_list(slot, offset)) as item:
                        b.out += [ir.Push(stack, cell), ir.Push(stack, item)]
        size = b.pin(a.op("-", a.length(stack), before))
        b.out += [ir.Push(stack, a.const(FRAME)), ir.Push(stack, size)]
        b.store(call.caller.back, -1)

    def _restore(self, call: Enter) -> None:
        b, saved = self.b, self._saved(call)
        b.span = call.span
        stack = ir.SlotList(8 * limits.LIST_ITEMS, a.ANY, self.stack, a.ZERO)
        end = b.pin(a.op("-", a.length(stack), 2))
        size = b.temp((0, stack.capacity), a.item(stack, a.op("+", end, 1)))
        start = b.pin(a.op("-", end, size))
        for slot in saved:
            b.clear(slot)
        with b.for_range(a.ZERO, a.op("div", size, 2)) as pair:
            at = b.pin(a.op("+", start, a.op("*", pair, 2)))
            cell, value = b.temp((0, a.ANY[1]), a.item(stack, at)), b.pin(a.item(stack, a.op("+", at, 1)))
            for slot in saved:
                with b.when(a.op("and", a.op(">=", cell, slot.base), a.op("<", cell, slot.base + slot.width))):
                    offset = a.op("-", cell, slot.base)
                    b.emit(
                        ir.Store(slot, offset, value)
                        if slot.capacity is None
                        else ir.Push(a.slot_list(slot, offset), value)
                    )
        b.emit(ir.Truncate(stack, start))
        b.store(self.depth, a.op("-", a.load(self.depth), 1))
