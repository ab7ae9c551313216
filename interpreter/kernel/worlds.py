"""Deals a world at a rest where everyone can tell where play is: the present one, or a checkpoint."""

from __future__ import annotations

from interpreter.chance import Dice
from interpreter.kernel.board import CHECKPOINTS, DEALT, SCRUBBED, TRUTH, Board
from interpreter.kernel.dealer import EVERYTHING, Dealer
from interpreter.kernel.moves import Moves
from interpreter.kernel.observer import Observer
from interpreter.kernel.scrubber import Scrubber
from interpreter.lowering.layout import MUST_ASK

NOW, NOTHING = -1, -2  # in place of a checkpoint


class Worlds:
    def __init__(self, board: Board, observer: Observer, dice: Dice) -> None:
        self.board, self.observer, self.moves = board, observer, Moves(board)
        self.dealer = Dealer(board, observer.ledger, dice)
        self.scrubber = Scrubber(board, observer.rests, self.dealer, dice)
        self.asks = [site.ask.index for site in board.program.sites]
        self.prepared, self.site, self.digest = NOTHING, 0, 0
        self._laid = [0] * board.program.layout.cards  # the cards of the saved base, by place

    def forget(self, digest: int) -> None:
        """`digest` is that of the viewer's open question."""
        self.prepared = NOTHING
        self.digest = digest

    def deal(self, book: int, checkpoint: int, keeps: int) -> bool:
        """The truth is read once, and only by the dealer and the scrubber. Each deal starts from what they kept."""
        if self.prepared == checkpoint:
            self.board.load(SCRUBBED)
        else:
            self.prepared = checkpoint
            self.board.load(TRUTH if checkpoint == NOW else CHECKPOINTS + checkpoint)
            self.site = self.moves.site() if self.moves.waiting() != 0 else -1
            if checkpoint == NOW:
                self.observer.open(book)
            else:
                self.observer.open_checkpoint(book, checkpoint)
            self.dealer.prepare()
            self.scrubber.prepare(self.observer.seats[book])
            self.board.save(SCRUBBED)
        if not self.dealer.deal(keeps):
            return False
        self.scrubber.finish()
        return self.site < 0 or self._ask(self.site)

    def _ask(self, site: int) -> bool:
        self.board.set_cell(self.moves.site_cell, MUST_ASK)
        self.board.run(self.asks[site])
        return not self.board.failed() and self.moves.site() == site

    def ask_again(self) -> bool:
        """Lists the moves afresh, after cards have changed places."""
        return self._ask(self.moves.site())

    def draw_base(self, book: int, checkpoint: int) -> bool:
        if not self.deal(book, checkpoint, EVERYTHING):
            return False
        self.board.save(DEALT)
        for place in range(len(self._laid)):
            self._laid[place] = self.dealer.card_at[place]
        return True

    def swap_in_base(self, card: int, other: int) -> None:
        self.dealer.swap(card, other)

    def load_base(self) -> bool:
        """Takes in the swaps that were made since it was dealt."""
        self.board.watch(False)
        self.board.load(DEALT)
        changed = False
        for place in range(len(self._laid)):
            card = self._laid[place]
            other = self.dealer.card_at[place]
            if card != other:
                changed = True
                self.scrubber.exchange(card, other, True)
                for later in range(place, len(self._laid)):
                    self._laid[later] = card if self._laid[later] == other else self._laid[later]
                self._laid[place] = other
        if changed:
            self.board.save(DEALT)
        return self.ask_again()
