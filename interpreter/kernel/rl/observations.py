"""What a seat knows, as an array of fixed length."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from interpreter.kernel.board import Board
from interpreter.kernel.knowledge import Knowledge
from interpreter.kernel.moves import Moves
from interpreter.kernel.rl.actions import NONE, Actions, item_type
from interpreter.kernel.rl.entries import COUNT, FLAG, Entries, Writer
from interpreter.kernel.rl.history import History
from interpreter.kernel.rl.positions import PositionEntries, Positions
from interpreter.kernel.rl.states import StateEntries, States
from interpreter.lowering.program import Site

if TYPE_CHECKING:
    from interpreter.play.compiled import Compiled


def _question(site: Site) -> str:
    return site.step.menu.name if isinstance(site.step, s.Offer) else site.step.result.local.name


class Observations:
    """It gives the board an onlooker, which must be told of all play."""

    def __init__(self, board: Board, compiled: Compiled, actions: Actions, history: int, rows: int) -> None:
        layout, sites, names = compiled.layout, compiled.program.sites, actions.alphabet.names
        self.board, self.moves, self.so_far, self.players = board, Moves(board), actions.so_far, layout.players
        self.actions, self.face_of, self.back_of, self.has_backs = (
            actions,
            layout.face_of,
            layout.back_of,
            layout.has_backs,
        )
        self.has_history = history > 0
        if history:
            self.history = History(board, actions.alphabet, history)
        self.knowledge = self.history if history else Knowledge(board)
        board.onlooker = self.knowledge
        self.entries = entries = Entries(board, compiled.naming)
        seats = [f"p{player + 1}" for player in range(layout.players)]
        self.first_seat = entries.declare("seat", seats, FLAG)[0]
        self.first_waiting = entries.declare("waiting for", seats, FLAG)[0]
        # Which step is asking can be a secret. Then only the prompt and the moves may say anything of it.
        questions = zip(sites, entries.declare("question", map(_question, sites), FLAG), strict=True)
        self.questions = [NONE if site in compiled.doubtful_sites else entry for site, entry in questions]
        self.first_so_far = entries.declare("so far", names, COUNT)[0]
        self._declare_zones(compiled)
        self._declare_variables(compiled)
        self._declare_picks(compiled)
        states = StateEntries(board, compiled, entries)
        positions = PositionEntries(compiled, entries)
        # A seat's own move at a sealed offer, while others have yet to answer.
        self.answers = [site.answers.base if site.answers else NONE for site in sites]
        self.has_answers, self._parts = any(site.answers for site in sites), [0] * len(self.so_far)
        self.first_answer = entries.declare("answered", names, COUNT)[0] if self.has_answers else NONE
        self.first_past = len(entries.bounds)
        for ago in range(1, history + 1):
            facts = (*(f"by {seat}" for seat in seats), *names, *(f"saw {text}" for text in compiled.naming.face_texts))
            entries.declare(f"{ago} ago", facts, FLAG)
        entries.make_room(rows)
        self.writer = Writer(entries)
        self.states = States(board, states, self.writer)
        self.positions = Positions(board, positions, self.knowledge, self.writer)

    def _declare_zones(self, compiled: Compiled) -> None:
        layout, entries, faces = compiled.layout, self.entries, compiled.naming.face_texts
        backs = list(dict.fromkeys(face.back for face in layout.faces))
        self.sizes, self.first_top, self.first_back = (list[int]() for _ in range(3))
        self.first_face = [NONE] * len(layout.zones)
        for zone, cell in enumerate(layout.zones[: layout.out_of_play]):
            self.sizes += entries.declare(cell.text, ["size"], (0, layout.cards))
            self.first_face[zone] = len(entries.bounds)
            for face in layout.faces:
                entries.declare(cell.text, [f"has {face.text}"], (0, face.copies(layout.players)))
            tops = [f"top is {face}" for face in faces if cell.store.visible != "owner"]  # A hand's order is nothing.
            self.first_top += entries.declare(cell.text, tops, FLAG)[:1] or [NONE]
            if self.has_backs:
                self.first_back += entries.declare(cell.text, (f"backs {b}" for b in backs), (0, layout.cards))[:1]

    def _declare_variables(self, compiled: Compiled) -> None:
        self.cells, self.viewers, self.is_known, self.fields = (list[int]() for _ in range(4))
        for number, cell in compiled.layout.variable_cells.items():
            if isinstance(cell.store, x.Variable) and not cell.store.is_result:
                self.cells.append(number)
                self.viewers.append(cell.seen_by)
                self.is_known += self.entries.declare(cell.text, ["is known"], FLAG)
                self.fields.append(self.entries.declare_field(cell.text, cell.store.type))

    def _declare_picks(self, compiled: Compiled) -> None:
        """By site, for a choice that takes more than one answer."""
        sites = compiled.program.sites
        self.pick_fields, self.picks, self.choosers = ([NONE] * len(sites) for _ in range(3))
        self.is_sealed, self.is_blind = [int(site.sealed) for site in sites], [int(site.blind) for site in sites]
        self.is_several = [int(bool(site.picks and site.picks.capacity is not None)) for site in sites]
        for site in sites:
            if site.picks and isinstance(site.step, s.Choose):
                type = t.list_of(item_type(site.step.result.local))
                self.pick_fields[site.index] = self.entries.declare_field("picked", type)
                self.picks[site.index] = site.picks.base
                self.choosers[site.index] = site.choosers.base if site.choosers else NONE

    def begin(self, all_known: bool) -> None:
        """Call before play."""
        self.knowledge.begin(all_known)
        if self.has_history:
            self.history.forget()
        self.so_far[0] = 0

    def write(self, seat: int, row: int) -> None:
        """The actions so far must be this seat's."""
        self.writer.open(row)
        self.writer.add(self.first_seat + seat, 1)
        waiting = self.moves.waiting()
        for player in range(self.players):
            self.writer.add(self.first_waiting + player, waiting >> player & 1)
        for at in range(self.so_far[0]):
            self.writer.add(self.first_so_far + self.so_far[1 + at], 1)
        if waiting != 0:
            self._write_question(seat, self.moves.site(), waiting >> seat & 1)
        self._write_zones(1 << seat)
        for variable in range(len(self.cells)):
            if self.viewers[variable] >> seat & 1:
                self.writer.add(self.is_known[variable], 1)
                field = self.fields[variable]
                if self.writer.sizes[field] == NONE:
                    self.writer.value(field, self.board.cell(self.cells[variable]))
                else:
                    self.writer.items(field, self.cells[variable])
        if self.states.is_needed:
            self.states.write(seat)
        if self.positions.is_needed:
            self.positions.write(seat)
        if self.has_history:
            self._write_history(seat)

    def _write_question(self, seat: int, site: int, is_asked: int) -> None:
        if is_asked and self.questions[site] != NONE:
            self.writer.add(self.questions[site], 1)
        if self.has_answers and self.answers[site] != NONE:
            self._write_answer(seat, self.board.cell(self.answers[site] + seat))
        if self.choosers[site] == NONE or not self.board.cell(self.choosers[site]) >> seat & 1:
            return
        field = self.pick_fields[site]
        cell = self.picks[site] + (seat if self.is_sealed[site] else 0)
        if self.is_blind[site]:
            self.writer.add(
                self.writer.sizes[field], self.board.length(cell) if self.is_several[site] else 1 - is_asked
            )
        elif self.is_several[site]:
            self.writer.items(field, cell)
        elif not is_asked:
            self.writer.add(self.writer.sizes[field], 1)
            self.writer.value(field, self.board.cell(cell))

    def _write_answer(self, seat: int, move: int) -> None:
        if move == self.moves.listed(seat):
            self.writer.add(self.first_answer + self.actions.alphabet.done, 1)
        elif move >= 0:
            for at in range(self.actions.spell(seat, move, self._parts)):
                self.writer.add(self.first_answer + self._parts[at], 1)

    def _write_zones(self, bit: int) -> None:
        for zone in range(len(self.sizes)):
            size = self.board.size(zone)
            if size > 0:
                self.writer.add(self.sizes[zone], size)
                top = self.board.card(zone, 0)
                if self.first_top[zone] != NONE and self.knowledge.placed[top] & bit:
                    self.writer.add(self.first_top[zone] + self.face_of[top], 1)
                if self.has_backs:
                    for position in range(size):
                        back = self.back_of[self.face_of[self.board.card(zone, position)]]
                        self.writer.add(self.first_back[zone] + back, 1)
        for card in range(len(self.face_of)):
            if self.knowledge.known[card] & bit:
                first = self.first_face[self.board.where(card)]
                if first != NONE:
                    self.writer.add(first + self.face_of[card], 1)

    def _write_history(self, seat: int) -> None:
        for ago in range(min(self.history.count[0], self.history.length)):
            first = self.history.first_mask(self.history.count[0] - ago)
            for fact in range(self.history.width):
                if self.history.masks[first + fact] >> seat & 1:
                    self.writer.add(self.first_past + ago * self.history.width + fact, 1)
