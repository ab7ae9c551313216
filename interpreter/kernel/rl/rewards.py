"""What a finished game pays."""

from __future__ import annotations

from interpreter.kernel.board import Board
from interpreter.kernel.sides import is_cooperative


class Rewards:
    def __init__(self, board: Board, pays_scores: bool) -> None:
        layout = board.program.layout
        winner = layout.rules.winner
        self.board, self.pays_scores, self.all_seats = board, pays_scores, layout.everyone >> 1
        self.scores_cell, self.winners_cell = layout.scores.base, layout.winners.base
        # Where the only way to win is a condition, all winning together is a win rather than a draw.
        is_ranked = winner.condition is None and bool(winner.rankings or winner.payoff)
        self.has_draws = is_ranked and not is_cooperative(layout.rules, layout.players)

    def paid(self, seat: int) -> int:
        if self.pays_scores:
            return self.board.cell(self.scores_cell + seat)
        winners = self.board.cell(self.winners_cell)
        if self.has_draws and (winners == 0 or winners == self.all_seats):
            return 0
        return 1 if winners >> seat & 1 else -1
