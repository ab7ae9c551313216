"""Scores moves with one hidden layer. Floats are added in a fixed order, so every engine and platform agrees."""

from __future__ import annotations

from interpreter.kernel.trained.rows import Log
from interpreter.kernel.vectors import RUN, add_rows

HIDDEN = 2 * RUN  # units


class Network:
    """Holds several policies. Each is rows of `HIDDEN` weights: one for each feature of a position, one for each
    feature of a move, the biases, and one for each action that reads the units out.
    """

    def __init__(self, log: Log, of_positions: int, of_moves: int, actions: int, policies: int) -> None:
        self.log, self.first_of_move, self.biases = log, of_positions, of_positions + of_moves
        self.rows = self.biases + 1 + actions
        self.weights = [0.0] * (policies * self.rows * HIDDEN)
        self.units = [0.0] * (2 * HIDDEN)  # after the position, then after the move too
        self.first_row = 0

    def see_position(self, policy: int, first: int, last: int) -> None:
        """Takes in this stretch of the log."""
        self.first_row = policy * self.rows
        for unit in range(HIDDEN):
            self.units[unit] = self.weights[(self.first_row + self.biases) * HIDDEN + unit]
        self._add(0, self.first_row, first, last)

    def score(self, action: int, first: int, last: int) -> float:
        for unit in range(HIDDEN):
            self.units[HIDDEN + unit] = self.units[unit]
        self._add(HIDDEN, self.first_row + self.first_of_move, first, last)
        reading = (self.first_row + self.biases + 1 + action) * HIDDEN
        score = 0.0
        for unit in range(HIDDEN):
            level = self.units[HIDDEN + unit]
            score += (level + abs(level)) * self.weights[reading + unit]
        return score * 0.5

    def _add(self, to: int, first_row: int, first: int, last: int) -> None:
        for run in range(HIDDEN // RUN):
            start = first_row * HIDDEN + run * RUN
            at = to + run * RUN
            add_rows(self.units, at, self.weights, start, HIDDEN, self.log.features, self.log.values, first, last)
