"""Picks moves at random."""

from __future__ import annotations

from interpreter.chance import Dice, Seed
from interpreter.kernel.board import Board
from interpreter.kernel.moves import Moves

RANDOM_PLAY = 1  # the stream of a game's seed that random bots draw from


class RandomBot:
    """Plays for any seat. `begin` seeds its dice, unless its owner shares and seeds them."""

    def __init__(self, board: Board, dice: Dice | None = None) -> None:
        self.moves, self.dice = Moves(board), dice or Dice()

    def begin(self, seed: Seed) -> None:
        self.dice.seed(seed, RANDOM_PLAY)

    def pick(self, player: int) -> int:
        """The number of one of the moves of a player who is being asked, each as likely."""
        return self.dice.below(self.moves.count(player))
