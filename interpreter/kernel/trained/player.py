"""Picks a move by a policy."""

from __future__ import annotations

import math

from interpreter.chance import Dice
from interpreter.kernel.board import Board
from interpreter.kernel.ledger import Ledger
from interpreter.kernel.trained.candidates import Candidates
from interpreter.kernel.trained.network import Network
from interpreter.kernel.trained.position import Position
from interpreter.kernel.trained.rows import Copier, Log
from interpreter.lowering import Lowering

MOST_MOVES = 128  # of more, a random selection is weighed
_DRAWS = 1024
# The best of scores with this noise added is drawn by their softmax. Rounding makes it the same on every platform.
_GUMBEL = [round(-256 * math.log(-math.log((n + 0.5) / _DRAWS))) / 256 for n in range(_DRAWS)]
COOL = 0.25  # It keeps a little chance, so that close calls, such as a bluff, go both ways.


class NoPlayer:
    """Stands in where no seat is `trained`, which spares compiling it."""

    def choose(self, seat: int, policy: int, made: int, count: int) -> int:
        return 0


class Player:
    """While it is learning, it draws moves by their softmax, and keeps its rows in the log, which has `spare` room."""

    def __init__(
        self,
        board: Board,
        ledger: Ledger,
        lowering: Lowering,
        dice: Dice,
        moves: list[int],
        policies: int,
        spare: int = 0,
    ) -> None:
        self.dice, self.moves, self.noise = dice, moves, _GUMBEL
        self.position = Position(board, ledger, lowering)
        self.candidates = Candidates(board, self.position)
        widths = len(self.position.names), len(self.candidates.names)
        self.room = widths[0] + MOST_MOVES * widths[1] + 1  # for one decision
        self.log = Log(self.room + spare)
        self.of_position, self.of_move = Copier(self.position.row, self.log), Copier(self.candidates.row, self.log)
        self.network = Network(self.log, *widths, len(self.candidates.actions), policies)
        self.patience = [0] * policies  # a seat's moves, after which it takes more chances, to get out of a rut
        # Of the last decision: where the position's row ends and then each move's, and each move's action and score.
        self.ends, self.actions, self.scores = [0] * (MOST_MOVES + 1), [0] * MOST_MOVES, [0.0] * MOST_MOVES
        self.count = self.chosen = 0
        self.is_learning = False

    def learn(self, is_learning: bool) -> None:
        self.is_learning = is_learning
        self.count = 0

    def choose(self, seat: int, policy: int, made: int, count: int) -> int:
        """The place of a move among the first `count` of `moves`, in the world that is saved as `WORLD`."""
        start = self.log.size
        self.position.describe(seat)
        if self.is_learning:
            self.position.add_hindsight(seat)
        self.of_position.append()
        self.ends[0] = self.log.size
        self.network.see_position(policy, start, self.log.size)
        self.candidates.relations.forget()
        heat = 1.0 if self.is_learning else max(COOL, float(made - self.patience[policy]) / float(made + 1) * 4.0)
        luck = self.dice.below(1 << 20)
        best = 0.0
        self.count = count
        for at in range(count):
            self.candidates.describe(seat, self.moves[at], luck)
            self.of_move.append()
            self.ends[at + 1] = self.log.size
            self.actions[at] = self.candidates.action
            self.scores[at] = self.network.score(self.candidates.action, self.ends[at], self.log.size)
            drawn = self.scores[at] + heat * self.noise[self.dice.below(_DRAWS)]
            if at == 0 or drawn > best:
                best = drawn
                self.chosen = at
        if not self.is_learning:
            self.log.keep(start)
        return self.chosen
