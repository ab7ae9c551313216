"""Draws worlds that a player cannot tell from the true one. What it draws depends only on what that player knows."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.chance import Dice
from interpreter.kernel.board import Board
from interpreter.kernel.dealer import Dealer
from interpreter.kernel.knowledge import Knowledge
from interpreter.kernel.moves import Moves
from interpreter.kernel.scrubber import Scrubber
from interpreter.lowering import ir
from interpreter.lowering.layout import MUST_ASK

TRUTH = 0  # the shelf where `prepare` leaves the true world
_TRIES, _TRIES_WITH_INVARIANTS = 400, 200
_STREAM = 1 << 20


class Sampler:
    def __init__(self, board: Board, knowledge: Knowledge, invariants: Sequence[ir.Function]) -> None:
        program, layout = board.program, board.program.layout
        self.board, self.moves, self.dice = board, Moves(board), Dice()
        self.dealer = Dealer(board, knowledge, self.dice)
        self.scrubber = Scrubber(board, knowledge, self.dealer, self.dice)
        self.players = layout.players
        self.first_invariant, self.invariants = len(board.measures), len(invariants)
        board.measures += invariants
        self.leftovers = [layout.who.base, layout.pick.base, layout.work.base]
        self.ask = [site.ask.index for site in program.sites]
        self.picks = [site.picks.base if site.picks else -1 for site in program.sites]
        self.sealed = [int(site.sealed) for site in program.sites]
        self.viewer = self.site = self.waiting = self.digest = self.own_count = 0
        self.own = [0] * max((site.picks.capacity or 1 for site in program.sites if site.picks), default=0)

    def prepare(self, viewer: int) -> None:
        """Looks at the true world, which is on the board and must not be watched until it is loaded from `TRUTH`."""
        self.board.save(TRUTH)
        self.viewer = viewer
        self.waiting = self.moves.waiting()
        self.site = self.moves.site()
        self.dealer.prepare(viewer)
        self.scrubber.prepare(viewer, self.ask[self.site] if self.waiting else -1)
        asked = self.waiting >> viewer & 1
        self.digest = self.moves.digest(viewer) if asked else 0
        self.own_count = 0
        if self.waiting and self.picks[self.site] >= 0 and (asked or self.sealed[self.site]):
            cell = self.picks[self.site] + (viewer if self.sealed[self.site] else 0)
            if self.scrubber.is_list[cell]:
                for at in range(self.board.length(cell)):
                    self._note_own(self.board.item(cell, at))
            elif not asked:
                self._note_own(self.board.cell(cell))

    def _note_own(self, value: int) -> None:
        is_card = self.moves.card_positions[self.moves.first_form[self.site]]
        self.own[self.own_count] = self.moves.card_key(value) if is_card and value >= 0 else value
        self.own_count += 1

    def draw(self, seed: int) -> bool:
        """Puts a sampled world on the board. If none can be found, gives False and leaves the board unusable."""
        self.dice.seed(seed, _STREAM)
        for attempt in range(_TRIES):
            self.board.load(TRUTH)
            self.dealer.deal()
            self.scrubber.scrub()
            for player in range(self.players):
                self.board.clear(self.moves.options_cell + player)
            self.board.reseed(self.dice.below(1 << 31) << 31 | self.dice.below(1 << 31))
            if self.waiting == 0 or (self._asks_again() and (attempt >= _TRIES_WITH_INVARIANTS or self._is_sound())):
                for cell in self.leftovers:
                    self.board.set_cell(cell, 0)
                return True
        return False

    def _is_asking(self, players: int) -> bool:
        return not self.board.failed() and self.moves.site() == self.site and self.moves.waiting() & players == players

    def _asks_again(self) -> bool:
        """Puts the pending question afresh, then repeats the viewer's answers and draws those of the others."""
        self.board.set_cell(self.moves.site_cell, MUST_ASK)
        self.board.run(self.ask[self.site])
        if not self._is_asking(self.waiting):
            return False
        if self._is_asking(1 << self.viewer):
            for number in range(self.own_count):
                if not self._is_asking(self.waiting | 1 << self.viewer) or not self._repeats(self.own[number]):
                    return False
        for player in range(self.players):
            while not self.waiting >> player & 1 and self._is_asking(self.waiting | 1 << player):
                count = self.moves.count(player)
                self.board.answer(player, count - 1 if player == self.viewer else self.dice.below(count))
        if not self._is_asking(self.waiting) or self.moves.waiting() != self.waiting:
            return False
        return not self.waiting >> self.viewer & 1 or self.moves.digest(self.viewer) == self.digest

    def _repeats(self, key: int) -> bool:
        for move in range(self.moves.listed(self.viewer)):
            if self.moves.key(self.viewer, move, 0) == key:
                self.board.answer(self.viewer, move)
                return True
        return False

    def _is_sound(self) -> bool:
        for number in range(self.first_invariant, self.first_invariant + self.invariants):
            for player in range(self.players):
                if not self.board.measure(number, player):
                    return False
        return True
