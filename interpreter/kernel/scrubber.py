"""Keeps of a game's cells only what is proved public, or what the viewer can see, and guesses the rest."""

from __future__ import annotations

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from interpreter.chance import Dice
from interpreter.kernel.board import Board
from interpreter.kernel.card_state import CardState
from interpreter.kernel.dealer import Dealer
from interpreter.kernel.moves import Moves
from interpreter.kernel.rests import CLEAR, GUESS, GUESS_EMPTY, KEEP, SAME_FACE, SAME_PLACE, Rests
from interpreter.lowering.frames import FRAME
from interpreter.lowering.program import Site

_WIDEST_GUESS = 1_000  # A number that can be anything is taken for its first value.


def _sealed_picks(site: Site) -> list[x.Local]:
    if isinstance(step := site.step, s.SealedOffer):
        return [local for local in step.held.values() if local.picked]
    return [step.result.local] if isinstance(step, s.Choose) and site.sealed else []


class Scrubber:
    def __init__(self, board: Board, rests: Rests, dealer: Dealer, dice: Dice) -> None:
        program, layout = board.program, board.program.layout
        self.board, self.rests, self.dealer, self.dice, self.moves = board, rests, dealer, dice, Moves(board)
        self.stack, self.face_of, self.first_card = layout.stack.base, layout.face_of, layout.first_card
        cells = layout.cells
        self.is_list = [int(slot.capacity is not None) for slot in layout.slots for _ in range(slot.width)]
        self.is_card, self.viewers, self.choices = [0] * cells, [0] * cells, [-1] * cells
        self.is_choices = [0] * cells
        self.low, self.high = [0] * cells, [0] * cells
        self.while_running, self.at_the_end = [CLEAR] * cells, [CLEAR] * cells
        self.blank = [cell if isinstance(cell, int) else 0 for cell in program.start_values()]
        for slot in (layout.over, layout.winners, layout.scores):
            self.at_the_end[slot.base : slot.base + slot.width] = [KEEP] * slot.width
        frames = [frame.back for frame in program.frames.values()]
        counts = filter(None, (program.depth, program.actions, program.next_event, program.dispatching))
        for slot in (layout.stack, *counts, *program.queue, *frames):
            self.while_running[slot.base] = rests.in_queue.get(slot, KEEP)
        self.state = CardState(board)
        for on_card, slot in layout.card_variables.items():
            self.is_card[slot.base : slot.base + slot.width] = [int(on_card.type == t.CARD)] * slot.width
        for slot, held in program.held.items():
            for offset in range(slot.width):
                self._describe(slot.base + offset, held.type, slot.bounds)
                if held.choices:
                    self.choices[slot.base + offset] = held.choices.base + offset
                    self.is_choices[held.choices.base + offset] = 1
        for site in program.sites:
            for local in (local for local in _sealed_picks(site) if not local.blind):
                slot = program.slots[site.step, local][0]
                self.viewers[slot.base : slot.base + slot.width] = [1 << seat for seat in range(slot.width)]
        for cell, described in layout.variable_cells.items():
            variable = described.store
            assert isinstance(variable, x.Variable)
            self._describe(cell, variable.type.item or variable.type, variable.range or layout.bounds(variable.type))
            self.viewers[cell] = described.seen_by
        self._treatment = [CLEAR] * cells
        self._unfinished, self._unfinished_count = [0] * cells, 0

    def _describe(self, cell: int, type: t.Type | None, bounds: tuple[int, int]) -> None:
        self.is_card[cell] = int(type == t.CARD)
        low, high = bounds
        if type and type.may_be_none:
            low, high = 0, min(high, self.board.program.layout.named_zones - 1) if type == t.ZONE else high
        elif high - low > _WIDEST_GUESS and type == t.NUMBER and bounds[1] == 2**31 - 1:
            low = high = max(low, self.blank[cell])
        self.low[cell], self.high[cell] = low, max(low, high)

    def prepare(self, viewer: int) -> None:
        """Wipes the board's secrets. Until `finish`, a card in a cell is a place or a face."""
        self.state.keep(viewer, self.dealer.first_place)
        self.rests.find()
        is_over = self.rests.running[0] == self.rests.over
        for cell in range(len(self._treatment)):
            self._treatment[cell] = self.at_the_end[cell] if is_over else self.while_running[cell]
        for number in range(self.rests.depth):
            rest = self.rests.running[number]
            for entry in range(self.rests.first_entry[rest], self.rests.first_entry[rest + 1]):
                cell = self.rests.cells[entry]
                self._treatment[cell] = self.rests.treatments[entry]
                if self._treatment[cell] >= GUESS and self._is_own(cell, viewer):
                    self._treatment[cell] = SAME_FACE if self.is_card[cell] else KEEP
        self._unfinished_count = 0
        for cell in range(len(self._treatment)):
            if self._treatment[cell] != KEEP:
                self._wipe(cell, self._treatment[cell])
        for at in range(0, self.board.length(self.stack), 2):
            cell = self.board.item(self.stack, at)
            if cell != FRAME and self.rests.on_stack[cell] != KEEP:
                value = self._wiped(self.board.item(self.stack, at + 1), self.rests.on_stack[cell])
                self.board.set_item(self.stack, at + 1, value)

    def _is_own(self, cell: int, viewer: int) -> bool:
        """Whether it is a variable that the viewer sees, or what they picked themselves, or could have."""
        choices = cell if self.is_choices[cell] else self.choices[cell]
        if choices >= 0 and self.board.length(choices) > 0:
            return self.board.item(choices, 0) == viewer
        return self.viewers[cell] >> viewer & 1 != 0

    def _wipe(self, cell: int, treatment: int) -> None:
        if treatment == CLEAR or treatment == GUESS_EMPTY:  # noqa: SIM109
            if self.is_list[cell]:
                self.board.clear(cell)
            else:
                self.board.set_cell(cell, self.blank[cell])
            return
        self._unfinished[self._unfinished_count] = cell
        self._unfinished_count += 1
        if not self.is_list[cell]:
            self.board.set_cell(cell, self._wiped(self.board.cell(cell), treatment))
        for at in range(self.board.length(cell) if self.is_list[cell] else 0):
            self.board.set_item(cell, at, self._wiped(self.board.item(cell, at), treatment))

    def _wiped(self, value: int, treatment: int) -> int:
        if treatment >= GUESS:
            return 0
        if value < 0:
            return value
        if treatment == SAME_PLACE:
            return self.dealer.first_place[self.board.where(value)] + self.moves.position(value)
        return self.face_of[value]

    def finish(self) -> None:
        """Call on the wiped board, once the dealer has dealt."""
        self.state.lay_out(self.dealer.card_at)
        for number in range(self._unfinished_count):
            cell = self._unfinished[number]
            if not self.is_list[cell]:
                self.board.set_cell(cell, self._finished(cell, self.board.cell(cell), self._treatment[cell]))
            for at in range(self.board.length(cell) if self.is_list[cell] else 0):
                self.board.set_item(cell, at, self._finished(cell, self.board.item(cell, at), self._treatment[cell]))
        for at in range(0, self.board.length(self.stack), 2):
            cell = self.board.item(self.stack, at)
            if cell != FRAME and self.rests.on_stack[cell] != KEEP:
                value = self.board.item(self.stack, at + 1)
                self.board.set_item(self.stack, at + 1, self._finished(cell, value, self.rests.on_stack[cell]))

    def _finished(self, cell: int, value: int, treatment: int) -> int:
        if treatment >= GUESS:
            choices = self.choices[cell]
            if choices >= 0 and self.board.length(choices) > 1:
                return self.board.item(choices, 1 + self.dice.below(self.board.length(choices) - 1))
            return self.low[cell] + self.dice.below(min(self.high[cell] - self.low[cell] + 1, 1 << 30))
        if value < 0:
            return value
        if treatment == SAME_PLACE:
            return self.dealer.card_at[value]
        return self.first_card[value] + self.dice.below(self.first_card[value + 1] - self.first_card[value])

    def exchange(self, card: int, other: int, is_as_dealt: bool) -> None:
        """Makes two cards change places, in the zones and in the cells that hold them.

        On a board that is as it was dealt, a cell that stands for a known face keeps its card.
        """
        zone = self.board.where(card)
        position = self.moves.position(card)
        self.board.place(self.board.where(other), self.moves.position(other), card)
        self.board.place(zone, position, other)
        self.board.settle()
        self.state.exchange(card, other)
        both = card + other
        for cell in range(len(self.is_card)):
            if is_as_dealt and self._treatment[cell] == SAME_FACE:
                continue
            if self.is_card[cell] and self.is_list[cell]:
                for at in range(self.board.length(cell)):
                    self._exchange_item(cell, at, card, other)
            elif self.is_card[cell] and (self.board.cell(cell) == card or self.board.cell(cell) == other):
                self.board.set_cell(cell, both - self.board.cell(cell))
        for at in range(0, self.board.length(self.stack), 2):
            cell = self.board.item(self.stack, at)
            if cell != FRAME and self.is_card[cell] and not (is_as_dealt and self.rests.on_stack[cell] == SAME_FACE):
                self._exchange_item(self.stack, at + 1, card, other)

    def _exchange_item(self, cell: int, at: int, card: int, other: int) -> None:
        value = self.board.item(cell, at)
        if value == card or value == other:  # noqa: SIM109
            self.board.set_item(cell, at, card + other - value)
