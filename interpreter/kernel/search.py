"""What a host's own search asks of a game in play: random play to the end, and one seat's samples."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.chance import Dice, Seed
from interpreter.kernel.board import TRUTH, Board
from interpreter.kernel.observer import Observer
from interpreter.kernel.playouts import Playouts
from interpreter.kernel.sampler import RELAXED, Sampler
from interpreter.lowering import ir

FINE, RULE_FAILED, NO_SAMPLE = range(3)
MOVES_AT_ONCE = 1024
_STREAM = 1 << 22


class Search(Playouts):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.dice = Dice()

    def play_out(self, seed: Seed, count: int, limit: int) -> int:
        """Plays on from the game on the board so many times, each with luck of its own."""
        self.board.save(TRUTH)
        self._begin(seed)
        for _ in range(count):
            self.board.load(TRUTH)
            self.board.reseed(self._next_seed())
            if not self._finish(limit):
                return RULE_FAILED
        return FINE

    def _begin(self, seed: Seed) -> None:
        self.dice.seed(seed, _STREAM)
        self.bot.begin(seed)
        for player in range(self.players):
            self.wins[player] = 0.0
            self.scores[player] = 0.0
        for total in range(len(self.totals)):
            self.totals[total] = 0.0

    def _next_seed(self) -> Seed:
        return self.dice.below(1 << 31) << 31 | self.dice.below(1 << 31)


class SeatSearch(Search):
    """The true game is the snapshot `TRUTH`, and the observer has one book."""

    def __init__(self, board: Board, observer: Observer, invariants: Sequence[ir.Function]) -> None:
        super().__init__(board)
        self.observer, self.sampler = observer, Sampler(board, observer, invariants)
        self.answers = [0] * (2 * MOVES_AT_ONCE)  # a player and a pick for each

    def keep(self, snapshot: int) -> None:
        self.board.save(snapshot)

    def fetch(self, snapshot: int) -> None:
        self.board.load(snapshot)

    def watch_start(self, seed: Seed, seat: int) -> None:
        self.observer.seats[0] = seat
        self.board.reset()
        self.board.reseed(seed)
        self.board.watch(True)
        self.observer.begin()
        self.observer.run(0)
        self.board.save(TRUTH)

    def follow(self, count: int) -> None:
        """Plays the first of `answers` on the true game, which is left on the board."""
        self.board.load(TRUTH)
        self.board.watch(True)
        for number in range(count):
            self.observer.answer(self.answers[2 * number], self.answers[2 * number + 1])
        self.board.save(TRUTH)

    def _prepare(self) -> None:
        self.board.watch(False)
        self.board.load(TRUTH)
        self.sampler.prepare(0, False)

    def sample(self, seed: Seed) -> int:
        """Leaves a world on the board, and gives how it came about."""
        self._prepare()
        self.sampler.draw(seed)
        return self.sampler.origin[1]

    def play_out_samples(self, seed: Seed, count: int, limit: int) -> int:
        self._begin(seed)
        self._prepare()
        for _ in range(count):
            if not self.sampler.draw(self._next_seed()):
                return NO_SAMPLE
            # A relaxed world may be one that the rules cannot reach, so a failure there is no fault of theirs.
            if not self._finish(limit) and self.sampler.origin[1] != RELAXED:
                return RULE_FAILED
        return FINE
