"""For each place where play can rest, what the secrecy analysis proved of the cells that matter there."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.memory import Owner, Part
from dsl.secrecy import Known, Secrecy
from interpreter.kernel.board import Board
from interpreter.lowering import ir
from interpreter.lowering.frames import FRAME
from interpreter.lowering.program import Frame, Moment, Program

# What onlookers know at a rest: all but where the cards are; where in the rules play is; or not even that.
PLAIN, VALUES_SECRET, CONTROL_SECRET = range(3)
# What a sample does with a cell. From `GUESS` on, it holds a secret.
CLEAR, KEEP, SAME_PLACE, SAME_FACE, GUESS, GUESS_EMPTY = range(6)


class _Cells(NamedTuple):
    slot: ir.Slot
    treatment: int


class Rests:
    """A rest is a label's index. The end of the game is one more."""

    def __init__(self, board: Board, secrecy: Secrecy) -> None:
        self.board, self._program, self._secrecy = board, board.program, secrecy
        program, layout = board.program, board.program.layout
        self.over, self.stack = len(program.labels), layout.stack.base
        self.site_cell, self.waiting_cell = layout.site.base, layout.waiting.base
        self.asks = [site.ask.index for site in program.sites]
        self.backs = [frame.back.base for frame in program.frames.values()]
        self.is_back = [0] * layout.cells
        for cell in self.backs:
            self.is_back[cell] = 1
        self._kept = {slot: key for key, slots in program.slots.items() for slot in slots}
        self.in_queue = self._columns()
        self.statuses, self.on_stack = [PLAIN] * (self.over + 1), [KEEP] * layout.cells
        found = {self.over: list(self._variables(secrecy.secret_at_the_end, self.over))}
        for label, frame, at, asking in _rests(program):
            found[label.index] = list(self._cells(label, frame, at, asking))
        for label, slots in program.stacked.items():
            # One treatment serves a cell wherever it is on the stack, and a list there cannot be shortened.
            worst = max(self.on_stack[slot.base] for slot in slots)
            self._worsen(label.index, CONTROL_SECRET if worst == GUESS_EMPTY else int(worst == GUESS))
        self.first_entry, self.cells, self.treatments = [0], list[int](), list[int]()
        for rest in range(self.over + 1):
            for slot, treatment in found.get(rest, ()):
                self.cells += range(slot.base, slot.base + slot.width)
                self.treatments += [treatment] * slot.width
            self.first_entry.append(len(self.cells))
        self.all_plain = not any(self.statuses[: self.over]) and self.statuses[self.over] == PLAIN
        self.running, self.depth = [0] * (len(self.backs) + (layout.stack.capacity or 0) // 2 + 1), 0

    def _worsen(self, rest: int, status: int) -> None:
        self.statuses[rest] = max(self.statuses[rest], status)

    def _variables(self, secret: frozenset[x.Store], rest: int) -> Iterator[_Cells]:
        if not secret.isdisjoint(self._program.layout.card_variables):
            self._worsen(rest, VALUES_SECRET)
        for variable, slot in self._program.layout.variables.items():
            assert isinstance(variable, x.Variable)
            if variable in self._secrecy.idle:
                continue
            treatment = SAME_FACE if t.CARD in (variable.type, variable.type.item) else KEEP
            if self._secrecy.flow.values.held.get(variable, Known()).value:
                treatment = SAME_PLACE
            if variable in secret and variable.visible != "all":
                treatment = GUESS_EMPTY if variable.type.is_list else GUESS
            if treatment >= GUESS or (treatment == SAME_FACE and variable not in self._secrecy.read_by_face_alone):
                self._worsen(rest, VALUES_SECRET)
            yield _Cells(slot, treatment)

    def _cells(self, label: ir.Label, frame: Frame, at: Owner, asking: bool) -> Iterator[_Cells]:
        program, secrecy, rest = self._program, self._secrecy, label.index
        if not isinstance(at, s.Procedure) and not secrecy.can_tell(at, asking):
            self._worsen(rest, CONTROL_SECRET)
        if asking:
            assert isinstance(at, s.Choose | s.Offer)
            yield from self._variables(secrecy.facts(at).secret, rest)
            if at.prompt and not all(secrecy.of(value).value and secrecy.of(value).faces for value in at.prompt.values):
                self._worsen(rest, VALUES_SECRET)
        if at is secrecy.graph.dispatcher:
            self._worsen(rest, self._of_waiting_triggers(secrecy.facts(at).me))
        for slot in sorted(program.stacked.get(label) or program.live[label], key=lambda slot: slot.base):
            treatment = KEEP if slot is frame.back else self._treatment(slot, at)
            if treatment >= GUESS:
                is_nested = len(program.slots[self._kept[slot]]) > 1
                self._worsen(rest, CONTROL_SECRET if is_nested else VALUES_SECRET)
            if label not in program.stacked:
                yield _Cells(slot, treatment)
                continue
            for cell in range(slot.base, slot.base + slot.width):
                earlier = self.on_stack[cell]
                self.on_stack[cell] = treatment if earlier in (KEEP, treatment) else max(earlier, treatment, GUESS)

    def _columns(self) -> dict[ir.Slot, int]:
        """One treatment serves a column of the queue, whichever trigger's value stands in it."""
        found: dict[ir.Slot, int] = {}
        for body, columns in self._program.columns.items():
            for local, column in zip(body.parameters, columns, strict=True):
                is_known = self._secrecy.facts(body).names.get(local, Known()).value
                own = GUESS if not is_known else SAME_PLACE if local.type == t.CARD else KEEP
                found[column] = max(own, found.get(column, own))
        return found

    def _of_waiting_triggers(self, players_known: bool) -> int:
        if not players_known or self._secrecy.flow.events.hidden:
            return CONTROL_SECRET
        for body, columns in self._program.columns.items():
            guessed = {name for name, at in zip(body.parameters, columns, strict=True) if self.in_queue[at] == GUESS}
            parts = (part for step in s.walk(body.steps) for expr in step.reads() for part in expr.walk())
            if any(isinstance(part, x.LocalValue) and part.local in guessed for part in parts):
                return VALUES_SECRET
        return PLAIN

    def _treatment(self, slot: ir.Slot, at: Owner) -> int:
        if slot not in self._kept:
            return GUESS_EMPTY if slot.capacity is not None else GUESS
        owner, part = self._kept[slot]
        known: Known = self._secrecy.of_kept(at, owner, part)
        holds_cards = self._program.held[slot].type == t.CARD
        if known.value:
            return SAME_PLACE if holds_cards else KEEP
        if holds_cards and known.faces and not self._secrecy.has_twins:
            return SAME_FACE
        if slot.capacity is None or (known.size and part != Part.SECRET):
            return GUESS
        return GUESS_EMPTY

    def find(self) -> None:
        """Lists in `running` where each running procedure rests, the question first."""
        self.depth = 1
        if self.board.cell(self.waiting_cell) == 0:
            self.running[0] = self.over
            return
        self.running[0] = self.asks[self.board.cell(self.site_cell)]
        for cell in self.backs:
            self._add(self.board.cell(cell))
        for at in range(0, self.board.length(self.stack), 2):
            cell = self.board.item(self.stack, at)
            if cell != FRAME and self.is_back[cell]:
                self._add(self.board.item(self.stack, at + 1))

    def _add(self, label: int) -> None:
        if label >= 0:
            self.running[self.depth] = label
            self.depth += 1

    def status(self) -> int:
        status = PLAIN
        if not self.all_plain:
            self.find()
            for number in range(self.depth):
                status = max(status, self.statuses[self.running[number]])
        return status


def _rests(program: Program) -> Iterator[tuple[ir.Label, Frame, Owner, bool]]:
    for site in program.sites:
        yield site.ask, program.frames[site.procedure], site.step, True
    for label, call in program.calls.items():
        if call.callee.procedure in program.layout.rules.secrecy.graph.asking:
            yield label, call.caller, call.caller.procedure if isinstance(call.cause, Moment) else call.cause, False
