"""The last resort, where it is a secret which step is asking and no replay was found.

It plays random games, and at each question tries that game's place in the rules with the cards and variables that the
viewer has before them. Nothing else is taken from the truth.
"""

from __future__ import annotations

from interpreter.chance import Dice
from interpreter.kernel.board import STEP, TRUTH, Board
from interpreter.kernel.dealer import EVERYTHING, KNOWN_CARDS
from interpreter.kernel.moves import Moves
from interpreter.kernel.observer import Observer
from interpreter.kernel.worlds import Worlds

_LONGEST_GAME = 400  # moves


class Improviser:
    def __init__(self, board: Board, observer: Observer, worlds: Worlds, dice: Dice) -> None:
        self.board, self.observer, self.worlds, self.dice, self.moves = board, observer, worlds, dice, Moves(board)
        self.is_list, self.viewers, self.holds_cards = worlds.scrubber.is_list, observer.viewers, observer.holds_cards
        self.face_of, self.first_card = observer.face_of, observer.first_card
        self.dealer, variables = worlds.dealer, board.program.layout.variables.values()
        # The variables in the viewer's sight: each one's number of values, then those.
        self.seen = [0] * (1 + observer.records * sum(slot.width * (1 + (slot.capacity or 1)) for slot in variables))
        self.state = worlds.scrubber.state
        self.viewer = self.effort = self.made = 0

    def begin(self, book: int, effort: int) -> None:
        self.viewer = self.observer.seats[book]
        self.effort = effort
        self.made = _LONGEST_GAME
        self.worlds.forget(self.worlds.digest)
        self.board.load(TRUTH)
        self.observer.open(book)
        self.dealer.prepare()
        self.state.keep(self.viewer, self.dealer.first_place)
        at = 0
        for cell in range(len(self.viewers)):
            if self.viewers[cell] >> self.viewer & 1:
                self.seen[at] = self.board.length(cell) if self.is_list[cell] else 1
                for item in range(self.seen[at]):
                    value = self.board.item(cell, item) if self.is_list[cell] else self.board.cell(cell)
                    is_card = self.holds_cards[cell] != 0 and value >= 0
                    self.seen[at + 1 + item] = self.first_card[self.face_of[value]] if is_card else value
                at += 1 + self.seen[at]

    def search(self) -> bool:
        """Leaves the board where some question has just been put. It can be called again for another."""
        while self.effort > 0:
            self.effort -= 1
            if self._play_on() and self._transplant():
                return True
        return False

    def _play_on(self) -> bool:
        if self.made < _LONGEST_GAME:
            self.board.load(STEP)
            player = self.moves.asked()
            self.board.answer(player, self.dice.below(self.moves.count(player)))
            self.made += 1
        else:
            self.board.reset()
            self.board.reseed(self.dice.below(1 << 31))
            self.board.run(0)
            self.made = 0
        if self.board.failed() or self.moves.waiting() == 0:
            self.made = _LONGEST_GAME
            return False
        self.board.save(STEP)
        return True

    def _transplant(self) -> bool:
        for zone in range(self.dealer.zones):
            self.board.resize_zone(zone, self.dealer.first_place[zone + 1] - self.dealer.first_place[zone])
        if not (self.dealer.deal(EVERYTHING) or self.dealer.deal(KNOWN_CARDS)):
            return False
        self.state.lay_out(self.dealer.card_at)
        at = 0
        for cell in range(len(self.viewers)):
            if self.viewers[cell] >> self.viewer & 1:
                if self.is_list[cell]:
                    self.board.resize(cell, self.seen[at])
                    for item in range(self.seen[at]):
                        self.board.set_item(cell, item, self.seen[at + 1 + item])
                else:
                    self.board.set_cell(cell, self.seen[at + 1])
                at += 1 + self.seen[at]
        return self.worlds.ask_again()
