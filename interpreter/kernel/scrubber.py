"""Rewrites the variables and locals of a sampled world, so that none keeps a secret of the true one."""

from __future__ import annotations

from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.chance import Dice
from interpreter.kernel.board import Board
from interpreter.kernel.dealer import Dealer
from interpreter.kernel.knowledge import Knowledge
from interpreter.lowering.frames import FRAME
from interpreter.lowering.program import Secrecy

# What a cell holds.
PLAIN, LABEL, CARD, PICKED_CARD, PLACED_CARD, ANNOUNCED_CARD, SECRET = range(7)
# How a card that a cell refers to is found again in the new world, surest first.
SAME_PLACE, SAME_FACE_THERE, SAME_FACE, SAME_ZONE, UNREFERENCED = range(5)
_CARD_CONTENTS = {Secrecy.OPEN: CARD, Secrecy.PICKED: PICKED_CARD, Secrecy.BY_POSITION: PLACED_CARD}


class Scrubber:
    def __init__(self, board: Board, knowledge: Knowledge, dealer: Dealer, dice: Dice) -> None:
        program, layout = board.program, board.program.layout
        self.board, self.knowledge, self.dealer, self.dice = board, knowledge, dealer, dice
        self.stack, self.face_of = layout.stack.base, layout.face_of
        cells = layout.cells
        self.is_list = [int(slot.capacity is not None) for slot in layout.slots for _ in range(slot.width)]
        self.content, self.choices = [PLAIN] * cells, [-1] * cells
        self.seen_by, self.low, self.high = [layout.everyone] * cells, [0] * cells, [0] * cells
        self.passing = [0] * cells  # 1 for a local, which matters only while it is live
        for slot, held in program.held.items():
            for offset in range(slot.width):
                cell = slot.base + offset
                self.passing[cell] = int(held.type is not None and not held.lasting)
                if held.choices:
                    self.content[cell], self.choices[cell] = SECRET, held.choices.base + offset
                elif held.type in (None, t.CARD):
                    self.content[cell] = _CARD_CONTENTS[held.secrecy] if held.type else LABEL
        for cell, described in layout.variable_cells.items():
            variable = described.store
            assert isinstance(variable, x.Variable)
            self.seen_by[cell] = described.seen_by
            self.content[cell] = ANNOUNCED_CARD if t.CARD in (variable.type, variable.type.item) else PLAIN
            start = variable.start[layout.players]
            fallback = (start, start) if isinstance(start, int) else (0, 0)
            guessable = (0, layout.bounds(variable.type)[1] - (variable.type == t.ZONE))
            self.low[cell], self.high[cell] = (variable.range or fallback) if variable.type == t.NUMBER else guessable
        self.first_live = [0]
        self.live_cells: list[int] = []
        for label in program.labels:
            slots = sorted(program.live.get(label, ()), key=lambda slot: slot.base)
            self.live_cells += [slot.base + offset for slot in slots for offset in range(slot.width)]
            self.first_live.append(len(self.live_cells))
        self.viewer = 0
        self._alive = [0] * cells
        self._rule = [UNREFERENCED] * layout.cards
        self._zone = [0] * layout.cards
        self._referenced, self._references = [0] * layout.cards, 0
        self._becomes, self._taken = [0] * layout.cards, [0] * layout.cards

    def prepare(self, viewer: int, label: int) -> None:
        """Notes, on the true world resting at a label (-1 if it is over), what the viewer knows of each reference."""
        self.viewer = viewer
        for number in range(self._references):
            self._rule[self._referenced[number]] = UNREFERENCED
        self._references = 0
        for cell in range(len(self._alive)):
            self._alive[cell] = 1 - self.passing[cell]
        if label >= 0:
            self._keep_live(label)
            for cell in range(len(self._alive)):
                if self.content[cell] == LABEL:
                    self._keep_live(self.board.cell(cell))
        for at in range(0, self.board.length(self.stack), 2):
            cell = self.board.item(self.stack, at)
            if cell != FRAME and self.content[cell] == LABEL:
                self._keep_live(self.board.item(self.stack, at + 1))
        self._visit(False)

    def _keep_live(self, label: int) -> None:
        if label >= 0:
            for at in range(self.first_live[label], self.first_live[label + 1]):
                self._alive[self.live_cells[at]] = 1

    def scrub(self) -> None:
        """Call after the dealer has dealt, while the cells are still the true ones."""
        for rule in range(UNREFERENCED):
            for number in range(self._references):
                card = self._referenced[number]
                if self._rule[card] == rule:
                    place = self._place_for(card, rule)
                    self._taken[place] = 1
                    self._becomes[card] = self.dealer.card_at[place]
        if self._references > 0:
            for place in range(len(self._taken)):
                self._taken[place] = 0
        self._visit(True)

    def _place_for(self, card: int, rule: int) -> int:
        if rule == SAME_PLACE:
            return self.dealer.place_of[card]
        first = 0 if rule == SAME_FACE else self.dealer.first_place[self._zone[card]]
        last = len(self._taken) if rule == SAME_FACE else self.dealer.first_place[self._zone[card] + 1]
        if rule != SAME_ZONE:
            for place in range(first, last):
                if not self._taken[place] and self.dealer.faces[place] == self.face_of[card]:
                    return place
        start = self.dice.below(last - first)
        for step in range(last - first):
            place = first + (start + step) % (last - first)
            if not self._taken[place]:
                return place
        return first + start

    def _visit(self, rewriting: bool) -> None:
        for cell in range(len(self._alive)):
            hidden = not self.seen_by[cell] >> self.viewer & 1
            if not self._alive[cell] or hidden:
                if rewriting and self.is_list[cell]:
                    self.board.clear(cell)
                elif rewriting:
                    self.board.set_cell(cell, self._guess(cell) if hidden else 0)
            elif self.content[cell] > LABEL and self.is_list[cell]:
                for at in range(self.board.length(cell)):
                    self.board.set_item(cell, at, self._treated(cell, self.board.item(cell, at), rewriting))
            elif self.content[cell] > LABEL:
                self.board.set_cell(cell, self._treated(cell, self.board.cell(cell), rewriting))
        for at in range(0, self.board.length(self.stack), 2):
            cell = self.board.item(self.stack, at)
            if cell != FRAME and self.content[cell] == SECRET:
                if rewriting:
                    self._redraw_stacked(at, self.choices[cell])
            elif cell != FRAME and self.content[cell] > LABEL:
                value = self._treated(cell, self.board.item(self.stack, at + 1), rewriting)
                self.board.set_item(self.stack, at + 1, value)

    def _redraw_stacked(self, at: int, choices: int) -> None:
        """A secret on the stack. Who knows it, and what it could have been, follow it in the same frame."""
        first = at
        size = 0
        later = at
        while self.board.item(self.stack, later) != FRAME:
            if self.board.item(self.stack, later) == choices:
                first = later if size == 0 else first
                size += 1
            later += 2
        if size > 1 and self.board.item(self.stack, first + 1) != self.viewer:
            drawn = first + 2 * (1 + self.dice.below(size - 1))
            self.board.set_item(self.stack, at + 1, self.board.item(self.stack, drawn + 1))

    def _guess(self, cell: int) -> int:
        return self.low[cell] + self.dice.below(min(self.high[cell] - self.low[cell] + 1, 1 << 30))

    def _treated(self, cell: int, value: int, rewriting: bool) -> int:
        if self.content[cell] == SECRET:
            choices = self.choices[cell]
            if not rewriting:
                return value
            size = self.board.length(choices)
            if size < 2 or self.board.item(choices, 0) == self.viewer:
                return value
            return self.board.item(choices, 1 + self.dice.below(size - 1))
        if value < 0:
            return value
        if rewriting:
            return self._becomes[value]
        if self._rule[value] == UNREFERENCED:
            self._referenced[self._references] = value
            self._references += 1
            self._zone[value] = self.board.where(value)
        self._rule[value] = min(self._rule[value], self._rule_for(self.content[cell], value))
        return value

    def _rule_for(self, content: int, card: int) -> int:
        placed = self.knowledge.placed[card] >> self.viewer & 1
        named = self.knowledge.named_to[card] >> self.viewer & 1
        if content == PLACED_CARD or (placed and (named or content != PICKED_CARD)):
            return SAME_PLACE
        if content == ANNOUNCED_CARD:
            return SAME_FACE
        return SAME_FACE_THERE if named and content == PICKED_CARD else SAME_ZONE

    def cards_named(self) -> list[int]:
        """For the host: the cards of the new world that locals refer to and that the viewer saw being picked."""
        cards, named = self._referenced[: self._references], self.knowledge.named_to
        return sorted(self._becomes[c] for c in cards if self._rule[c] != SAME_ZONE and named[c] >> self.viewer & 1)
