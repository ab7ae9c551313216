"""Random play."""

from __future__ import annotations

from interpreter.chance import Seed, later_seed
from interpreter.kernel.board import Board
from interpreter.kernel.moves import Moves
from interpreter.kernel.random_bot import RandomBot

MOVE_LIMIT = 20_000  # a game that takes more counts as unfinished


class Playouts:
    def __init__(self, board: Board) -> None:
        layout = board.program.layout
        self.board, self.moves, self.bot = board, Moves(board), RandomBot(board)
        self.players, self.horizons_cell = layout.players, layout.horizons.base
        self.scores_cell, self.winners_cell = layout.scores.base, layout.winners.base
        self.wins = [0.0] * layout.players  # shared wins count as fractions
        self.scores = [0.0] * layout.players
        self.totals = [0.0] * 3  # finished games, unfinished games, decisions

    def start(self, seed: Seed) -> None:
        self.board.reset()
        self.board.reseed(seed)
        self.bot.begin(seed)
        self.board.run(0)

    def play_on(self, limit: int, to_horizon: bool) -> int:
        """Plays random moves until the game ends, fails, reaches the limit or passes the horizon. Gives how many."""
        horizons = self.board.cell(self.horizons_cell)
        made = 0
        while made < limit and self.moves.waiting() != 0 and not self.board.failed():
            player = self.moves.asked()
            self.board.answer(player, self.bot.pick(player))
            made += 1
            if to_horizon and self.board.cell(self.horizons_cell) != horizons:
                break
        return made

    def games(self, first_seed: Seed, count: int, limit: int) -> int:
        """Plays whole games on successive seeds, adding to the totals. Gives how many, which is fewer if one fails."""
        for number in range(count):
            self.start(later_seed(first_seed, number))
            if not self._finish(limit):
                return number
        return count

    def _finish(self, limit: int) -> bool:
        self.totals[2] += self.play_on(limit, False)
        if self.board.failed():
            return False
        if self.moves.waiting() != 0:
            self.totals[1] += 1
            return True
        self.totals[0] += 1
        winners = self.board.cell(self.winners_cell)
        for player in range(self.players):
            self.scores[player] += self.board.cell(self.scores_cell + player)
            if winners >> player & 1:
                self.wins[player] += 1 / winners.bit_count()
        return True
