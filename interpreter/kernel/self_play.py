"""Plays games for training, and writes down the learner's decisions."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.chance import Seed, later_seed
from interpreter.kernel.board import Board
from interpreter.kernel.bots import TRAINED, Bots
from interpreter.kernel.moves import Moves
from interpreter.kernel.observer import Observer
from interpreter.kernel.sides import Sides
from interpreter.kernel.trained.player import MOST_MOVES, Player
from interpreter.kernel.words import Wording
from interpreter.lowering import Lowering, ir

LEARNER, RIVAL = range(2)  # the policies
MOST_GAMES = 2048  # in a series
GAME, SEAT, COUNT, CHOSEN, ROW_END, DECISION_FIELDS = range(6)
DECISIONS, MOVES, ENTRIES, GAMES, TOTALS = range(5)
_SPARE, _MOST_DECISIONS, _MOST_CANDIDATES = 1 << 18, 1 << 12, 1 << 14
BUSY, DONE, FAILED = range(3)


class SelfPlay:
    """In a series, the learner's side takes each seat in turn, and one kind of bot plays the other sides."""

    def __init__(self, board: Board, lowering: Lowering, wording: Wording, invariants: Sequence[ir.Function]) -> None:
        layout = board.program.layout
        self.board, self.moves, self.players = board, Moves(board), layout.players
        board.watcher = self.observer = Observer(board, layout.rules.secrecy, wording, range(layout.players))
        self.bots, self.sides = Bots(board, self.observer, lowering, invariants, 2, _SPARE), Sides(board, lowering)
        assert isinstance(self.bots.player, Player)
        self.player, self.log = self.bots.player, self.bots.player.log
        self.decisions = [0] * (_MOST_DECISIONS * DECISION_FIELDS)
        self.ends, self.actions = [0] * _MOST_CANDIDATES, [0] * _MOST_CANDIDATES
        self.scores = [0.0] * _MOST_CANDIDATES
        self.totals = [0] * TOTALS  # the first three are of the last call
        # By game, and then by seat.
        self.lengths, self.finished = [0] * MOST_GAMES, [0] * MOST_GAMES
        self.shares, self.leads = [0.0] * (MOST_GAMES * self.players), [0.0] * (MOST_GAMES * self.players)
        self.seed = self.games = self.limit = self.own = self.code = self.strength = self.made = 0
        self.is_learning = self.is_playing = False

    def begin(self, seed: Seed, games: int, limit: int, own: int, code: int, strength: int, learns: bool) -> None:
        """The learner's side is played by the bot `own`, and the rest by `code`. Game n has the seed plus n."""
        self.seed = seed
        self.games = games
        self.limit = limit
        self.own = own
        self.code = code
        self.strength = strength
        self.is_learning = learns
        self.is_playing = False
        self.totals[GAMES] = 0

    def play(self) -> int:
        """Plays on until the series is over, or `BUSY` if the lists must be read first."""
        self.log.keep(0)
        self.totals[DECISIONS] = 0
        self.totals[MOVES] = 0
        self.totals[ENTRIES] = 0
        while self.totals[GAMES] < self.games:
            if not self.is_playing:
                self._start()
            while self.moves.waiting() != 0 and self.made < self.limit and not self.board.failed():
                is_full = self.totals[DECISIONS] == _MOST_DECISIONS or self.log.size > _SPARE
                if is_full or self.totals[MOVES] + MOST_MOVES > _MOST_CANDIDATES:
                    return BUSY
                self._move(self.moves.asked())
            if self.board.failed():
                return FAILED
            self._finish()
        return DONE

    def _start(self) -> None:
        seed = later_seed(self.seed, self.totals[GAMES])
        self.board.reset()
        self.board.reseed(seed)
        self.observer.begin()
        self.bots.begin(seed)
        self.board.watch(True)
        self.observer.run(0)
        self.made = 0
        self.is_playing = True

    def _move(self, seat: int) -> None:
        is_own = self.sides.side[seat] == self.sides.side[self.totals[GAMES] % self.players]
        code = self.own if is_own else self.code
        strength = LEARNER if is_own else self.strength
        self.player.learn(self.is_learning and code == TRAINED and strength == LEARNER)
        move = self.bots.choose(seat, code, strength)
        if self.player.is_learning and self.player.count > 0:
            self._note(seat)
        self.observer.answer(seat, move)
        self.made += 1

    def _note(self, seat: int) -> None:
        at = self.totals[DECISIONS] * DECISION_FIELDS
        self.decisions[at + GAME] = self.totals[GAMES]
        self.decisions[at + SEAT] = seat
        self.decisions[at + COUNT] = self.player.count
        self.decisions[at + CHOSEN] = self.player.chosen
        self.decisions[at + ROW_END] = self.player.ends[0]
        first = self.totals[MOVES]
        for move in range(self.player.count):
            self.ends[first + move] = self.player.ends[move + 1]
            self.actions[first + move] = self.player.actions[move]
            self.scores[first + move] = self.player.scores[move]
        self.totals[DECISIONS] += 1
        self.totals[MOVES] += self.player.count
        self.totals[ENTRIES] = self.log.size

    def _finish(self) -> None:
        game = self.totals[GAMES]
        self.lengths[game] = self.made
        self.finished[game] = int(self.moves.waiting() == 0)
        self.sides.read()
        for seat in range(self.players):
            self.shares[game * self.players + seat] = self.sides.shares[seat]
            self.leads[game * self.players + seat] = self.sides.leads[seat]
        self.totals[GAMES] = game + 1
        self.is_playing = False
