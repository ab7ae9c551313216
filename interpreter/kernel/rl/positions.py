"""The part of an observation that goes by position: the order of spread and face-up piles, and what hints have told."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dsl.model import expressions as x
from dsl.model import steps as s
from interpreter.kernel.board import Board
from interpreter.kernel.knowledge import Knowledge
from interpreter.kernel.rl.actions import NONE
from interpreter.kernel.rl.entries import FLAG, Entries, Writer

if TYPE_CHECKING:
    from interpreter.play.compiled import Compiled

MOST_HINTED = 8  # cards of a zone, from the top


class PositionEntries:
    def __init__(self, compiled: Compiled, entries: Entries) -> None:
        layout, rules, faces = compiled.layout, compiled.rules, compiled.naming.face_texts
        steps = (step for procedure in rules.procedures for step in s.walk(procedure.steps))
        hinted = {zone for step in steps if isinstance(step, s.Tell) for zone in rules.secrecy.of(step.cards).zones}
        self.first_order, self.first_hint = [NONE] * len(layout.zones), [NONE] * len(layout.zones)
        for zone, cell in enumerate(layout.zones[: layout.out_of_play]):
            whole = layout.zones[layout.whole[zone]].store
            assert isinstance(whole, x.Zone)
            if cell.seen_by and not cell.grid and (whole.spread or whole.facing):
                names = (f"{face} at" for face in faces)
                self.first_order[zone] = entries.declare(cell.text, names, (0, layout.cards))[0]
            if {whole, cell.store} & hinted and cell.seen_by != layout.everyone:
                cards = range(1, 1 + min(layout.cards, 1 if cell.grid else MOST_HINTED))
                names = (f"card {n} {verb} {face}" for n in cards for verb in ("is", "may be") for face in faces)
                self.first_hint[zone] = entries.declare(cell.text, names, FLAG)[0]
        self.most_hinted = [1 if cell.grid else MOST_HINTED for cell in layout.zones]


class Positions:
    def __init__(self, board: Board, entries: PositionEntries, knowledge: Knowledge, writer: Writer) -> None:
        layout = board.program.layout
        self.board, self.entries, self.knowledge, self.writer = board, entries, knowledge, writer
        self.face_of, self.faces = layout.face_of, len(layout.faces)
        self.is_needed = any(first != NONE for first in (*entries.first_order, *entries.first_hint))
        self.is_up = [int(whole != zone) for zone, whole in enumerate(layout.whole)]
        self.covered = layout.card_variables[layout.covered].base if any(self.is_up) else 0
        self._met = [0] * self.faces

    def write(self, seat: int) -> None:
        for zone in range(len(self.is_up)):
            if self.entries.first_order[zone] != NONE:
                self._write_order(seat, zone)
            if self.entries.first_hint[zone] != NONE:
                self._write_hints(seat, zone)

    def _write_order(self, seat: int, zone: int) -> None:
        """Of like cards, the highest. A face-up card's position counts the face-down ones above it."""
        for position in range(self.board.size(zone)):
            card = self.board.card(zone, position)
            if self.knowledge.placed[card] >> seat & 1 and not self._met[self.face_of[card]]:
                self._met[self.face_of[card]] = 1
                above = position + (self.board.cell(self.covered + card) if self.is_up[zone] else 0)
                self.writer.add(self.entries.first_order[zone] + self.face_of[card], above + 1)
        for position in range(self.board.size(zone)):
            self._met[self.face_of[self.board.card(zone, position)]] = 0

    def _write_hints(self, seat: int, zone: int) -> None:
        for position in range(min(self.board.size(zone), self.entries.most_hinted[zone])):
            card = self.board.card(zone, position)
            first = self.entries.first_hint[zone] + 2 * self.faces * position
            if self.knowledge.placed[card] >> seat & 1:
                self.writer.add(first + self.face_of[card], 1)
            for face in range(self.faces):
                if self.knowledge.hints.allows(card, seat, face):
                    self.writer.add(first + self.faces + face, 1)
