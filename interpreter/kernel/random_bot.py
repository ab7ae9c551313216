"""Picks moves at random."""

from __future__ import annotations

from interpreter.chance import Dice, Seed
from interpreter.kernel.board import Board
from interpreter.kernel.moves import Moves

_STREAM = 1
_WORD, _HALF = 0xFFFFFFFF, 1 << 31  # A list holds signed numbers.


class RandomMoves:
    """For playing on in an imagined world."""

    def __init__(self, board: Board, dice: Dice) -> None:
        self.moves, self.dice = Moves(board), dice

    def pick(self, player: int) -> int:
        """The number of one of the moves of a player who is being asked, each as likely."""
        return self.dice.below(self.moves.count(player))


class RandomBot:
    """Plays for any seat. Each has a stream of its own, so a move does not depend on who answered first.

    A stream is one word, scrambled by a keyed permutation. That is as much as the hottest loop of all can afford.
    """

    def __init__(self, board: Board) -> None:
        self.moves, self.dice = Moves(board), Dice()
        self.words = [0] * board.program.layout.players
        self.key = 0

    def begin(self, seed: Seed) -> None:
        self.dice.seed(seed, _STREAM)
        self.key = self.dice.below(1 << 32)
        for player in range(len(self.words)):
            self.words[player] = self.dice.below(1 << 32) - _HALF

    def pick(self, player: int) -> int:
        """The number of one of the moves of a player who is being asked, each as likely."""
        return self.among(player, self.moves.count(player))

    def among(self, player: int, count: int) -> int:
        word = self.words[player] + _HALF
        self.words[player] = ((word ^ word >> 15) * 0x735A2D97 + self.key & _WORD) - _HALF
        return word * count >> 32
