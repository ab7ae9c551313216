"""Runs the kernel's self-play, and hands back its lists as arrays."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from interpreter.engines import run_kernel
from interpreter.kernel import self_play as k
from interpreter.kernel.board import Board
from interpreter.kernel.bots import TRAINED
from interpreter.play.compiled import Compiled

Array = NDArray[Any]


@dataclass(frozen=True)
class Series:
    seed: int
    games: int
    limit: int  # on a game's decisions
    against: int = TRAINED
    strength: int = k.LEARNER
    own: int = TRAINED
    learns: bool = False


@dataclass(frozen=True)
class Rows:
    """Sparse rows: each is a stretch of `features` and `values`."""

    starts: Array
    ends: Array


@dataclass(frozen=True)
class Played:
    # By game, and then by seat.
    lengths: Array
    finished: Array
    shares: Array
    leads: Array
    # By decision.
    game: Array
    seat: Array
    count: Array
    chosen: Array
    positions: Rows
    # By move on offer.
    moves: Rows
    actions: Array
    scores: Array
    features: Array
    values: Array

    def own(self, by_seat: Array) -> Array:
        """For each game, the figure of the learner's seat."""
        games = np.arange(len(by_seat))
        return np.asarray(by_seat[games, games % by_seat.shape[1]])


class Arena:
    """It belongs to one thread at a time."""

    def __init__(self, compiled: Compiled, engine: str | None) -> None:
        def build(board: Board) -> k.SelfPlay:
            return k.SelfPlay(board, compiled.lowering, compiled.wording, compiled.invariants)

        self.compiled, self._runner = compiled, run_kernel(compiled, build, ["begin", "play"], engine)
        self.player = self._runner.kernel.player
        self._seated: list[Array | None] = [None, None]

    def seat(self, learner: Array, rival: Array | None, patience: int) -> None:
        """Weights as `Network` holds them."""
        if learner is not self._seated[0] or (rival is not None and rival is not self._seated[1]):
            both = learner if rival is None else np.concatenate([learner, rival])
            self._runner.write(self.player.network.weights, both.tolist())
            self._seated = [learner, self._seated[1] if rival is None else rival]
        self._runner.write(self.player.patience, [patience] * 2)

    def play(self, series: Series) -> Played:
        """Raises PlayError if a rule fails."""
        runner, kernel, games = self._runner, self._runner.kernel, series.games
        runner.call(
            "begin", series.seed, games, series.limit, series.own, series.against, series.strength, series.learns
        )
        parts: list[list[Array]] = []
        status, before = k.BUSY, 0
        while status == k.BUSY:
            status = runner.call("play")
            totals = runner.read(kernel.totals)
            decisions = self._copy(kernel.decisions, totals[k.DECISIONS] * k.DECISION_FIELDS)
            decisions = decisions.reshape(-1, k.DECISION_FIELDS)
            decisions[:, k.ROW_END] += before
            moves, entries = totals[k.MOVES], totals[k.ENTRIES]
            parts.append(
                [
                    decisions,
                    self._copy(kernel.ends, moves) + before,
                    self._copy(kernel.actions, moves),
                    self._copy(kernel.scores, moves, np.float32),
                    self._copy(kernel.log.features, entries, np.int32),
                    self._copy(kernel.log.values, entries, np.float32),
                ]
            )
            before += entries
        if status == k.FAILED:
            failure = runner.failure()
            assert failure
            raise self.compiled.error(failure, runner.take().cells, series.seed + totals[k.GAMES])
        decisions, ends, actions, scores, features, values = map(np.concatenate, zip(*parts, strict=True))
        count, row_ends = decisions[:, k.COUNT], decisions[:, k.ROW_END]
        first_move, before_move = np.cumsum(count) - count, np.concatenate([[0], ends])
        starts = before_move[:-1].copy()
        starts[first_move] = row_ends
        seats = games * self.compiled.players
        return Played(
            self._copy(kernel.lengths, games),
            self._copy(kernel.finished, games),
            self._copy(kernel.shares, seats, np.float64).reshape(games, -1),
            self._copy(kernel.leads, seats, np.float64).reshape(games, -1),
            decisions[:, k.GAME],
            decisions[:, k.SEAT],
            count,
            decisions[:, k.CHOSEN],
            Rows(before_move[first_move], row_ends),
            Rows(starts, ends),
            actions,
            scores,
            features,
            values,
        )

    def _copy(self, array: list[Any], count: int, kind: type = np.int64) -> Array:
        return np.array(self._runner.peek(array)[:count], kind)


def joined(parts: list[Played]) -> Played:
    games = np.cumsum([0, *(len(part.lengths) for part in parts)])
    entries = np.cumsum([0, *(len(part.features) for part in parts)])

    def join(name: str) -> Any:
        each = [getattr(part, name) for part in parts]
        if isinstance(each[0], Rows):
            shifted = [(rows.starts + by, rows.ends + by) for rows, by in zip(each, entries, strict=False)]
            return Rows(*map(np.concatenate, zip(*shifted, strict=True)))
        return np.concatenate([own + by for own, by in zip(each, games, strict=False)] if name == "game" else each)

    return Played(**{name: join(name) for name in Played.__annotations__})
