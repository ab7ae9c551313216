"""Trains a policy by self-play."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from interpreter.chance import stream
from interpreter.kernel.bots import GREEDY, RANDOM
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.kernel.self_play import MOST_GAMES, RIVAL
from interpreter.kernel.sides import is_cooperative, is_for_payoff
from interpreter.learning.arena import Arena, Array, Played, Series, joined
from interpreter.learning.learner import Learner
from interpreter.learning.policy import Budget, Policy, fingerprint
from interpreter.learning.progress import Progress, Standing
from interpreter.play.game import Game

_FIRST_STREAM = 1 << 41
_RATES, _CURIOSITIES = (0.004, 0.0002), (0.015, 0.003)  # at the start and at the end
# Where a seat makes only a few decisions, as in poker, each reply is learned so fast that self-play chases its own
# tail. So it keeps far more chance in its moves, ends on the mean of its later weights, and plays by its chances.
_BRIEF_GAME, _BRIEF_CURIOSITIES, _SETTLING = 5, (0.2, 0.1), 0.3
_RESUMING = 0.5  # how far along those a policy that has been trained before starts
_DECISIONS_IN_BATCH, _MOVES_IN_BATCH, _FEWEST_GAMES = 3072, 40_000, 16
_LEAST_LIMIT = 300  # on a game's decisions, which is otherwise twice what nine games in ten take
_HASTE = 0.3  # of a win, for a whole game's decisions
_LONG_GAME = 100  # decisions. In a shorter one, haste would only teach it to settle for a draw.
_CONTEMPT = 0.25  # of a win
_CHECKS = 6
_KEPT_RIVALS = 8


class Stopped(KeyboardInterrupt):
    """Ctrl-C. `policy` is the best so far."""

    def __init__(self, policy: Policy) -> None:
        super().__init__()
        self.policy = policy


class Trainer:
    """Compiles a game once, for any number of trainings."""

    def __init__(self, game: Game, players: int | None = None, engine: str | None = None, jobs: int = 2) -> None:
        self.game, self.compiled, self.jobs = game, game.compiled(players), jobs
        self.arenas = [Arena(self.compiled, engine) for _ in range(min(2, jobs))]

    def train(
        self,
        budget: Budget,
        seed: int,
        start: Policy | None = None,
        progress: Progress | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> Policy:
        """With a budget of games alone, a seed gives one policy, whatever `jobs` is. Raises Stopped or PlayError."""
        training = _Training(self, budget, seed, start, clock)
        # The matrices are too small to gain from more threads, and play needs the other core.
        with threadpool_limits(1), ThreadPoolExecutor(len(self.arenas)) as pool:
            try:
                return training.run(pool, progress or (lambda standing: None))
            except KeyboardInterrupt:
                if training.best is None:
                    raise
                raise Stopped(training.best) from None


class _Training:
    def __init__(
        self, trainer: Trainer, budget: Budget, seed: int, start: Policy | None, clock: Callable[[], float]
    ) -> None:
        self.trainer, self.budget, self.seed, self.start, self.clock = trainer, budget, seed, start, clock
        self.arenas, self.players, rules = trainer.arenas, trainer.compiled.players, trainer.game.rules
        self.learner = Learner(self.arenas[0].player, stream(seed, _FIRST_STREAM), start)
        self.together = is_cooperative(rules, self.players)
        self.win_weight = 0.0 if is_for_payoff(rules) else 1.0
        self.began = clock()
        self.games = self.decisions = self.batches = self.series = 0
        self.limit, self.usual_length, self.batch_games = MOVE_LIMIT, 1.0, _FEWEST_GAMES
        self.spread, self.fewest_decisions = 0.0, math.inf
        self.is_stuck = self.is_brief = False
        self.rivals: list[Array] = []
        self.best: Policy | None = None
        self._best_weights: Array | None = None
        self.standing = Standing(0.0, 0, self.together, is_for_payoff=is_for_payoff(rules))

    def part(self) -> float:
        games, seconds = self.budget.games, self.budget.seconds
        spent = (self.clock() - self.began) / seconds if seconds else 0.0
        return min(1.0, max(self.games / games if games else 0.0, spent))

    def run(self, pool: ThreadPoolExecutor, progress: Progress) -> Policy:
        self.pool = pool
        self._size_up()
        checks, playing = 1, self._start_batch()
        while playing:
            played = joined([part for future in playing for part in future.result()])
            self._follow(played)
            part = self.part()
            is_due = part * _CHECKS >= checks
            # The next games are played meanwhile, so they are one batch behind. PPO's ratios allow for that.
            playing = [] if is_due else self._start_batch()
            along = _RESUMING + (1 - _RESUMING) * part if self.start else part
            curiosities = _BRIEF_CURIOSITIES if self.is_brief else _CURIOSITIES
            rate, curiosity = (first + (last - first) * along for first, last in (_RATES, curiosities))
            self.learner.learn(played, self._rewards(played), rate, curiosity, self._haste() * (1 - along))
            if self.is_brief and part > _SETTLING:
                self.learner.remember()
            if self.is_brief and part >= 1:
                self.learner.settle()
            if self.batches % 16 == 0:
                self.rivals = [*self.rivals[-_KEPT_RIVALS + 1 :], self.learner.weights()]
            if is_due:
                checks = math.floor(part * _CHECKS) + 1
                self._check(checks - 1)
                playing = self._start_batch() if part < 1 else []
            elif checks == 1 and self.batches.bit_count() == 1:
                self.best = self._policy()
            self.standing = self.standing._replace(part=part, games=self.games)
            progress(self.standing)
        assert self.best
        return self.best

    def _series(self, games: int, **how: Any) -> Series:
        self.series += 1
        games = min(-(-games // self.players) * self.players, MOST_GAMES // self.players * self.players)
        return replace(Series(stream(self.seed, _FIRST_STREAM + self.series) >> 15, games, self.limit), **how)

    def _submit(self, halves: list[list[Series]], rival: Array | None) -> list[Future[list[Played]]]:
        weights, patience = self.learner.weights(), self._patience()

        def play(arena: Arena, wanted: list[Series]) -> list[Played]:
            arena.seat(weights, rival, patience)
            return list(map(arena.play, wanted))

        if len(self.arenas) == 1:
            done: Future[list[Played]] = Future()
            done.set_result(play(self.arenas[0], [series for half in halves for series in half]))
            return [done]
        return [self.pool.submit(play, arena, half) for arena, half in zip(self.arenas, halves, strict=True)]

    def _size_up(self) -> None:
        """Random play shows how long a game can be, and who the partners are."""
        series = self._series(24, own=RANDOM, against=RANDOM, limit=2_000)
        lengths = [arena.play(series).lengths for arena in self.arenas][0]  # noqa: RUF015
        self.usual_length = float(np.median(lengths))
        self.limit = int(min(2_000, max(_LEAST_LIMIT, 1.5 * lengths.max())))

    def _patience(self) -> int:
        return int(2 * self.usual_length / self.players) + 20

    def _start_batch(self) -> list[Future[list[Played]]]:
        self.batches += 1
        games = self.batch_games
        if self.budget.games:
            games = max(2, min(games, self.budget.games // 32))
        first, second = (self._series(-(-games // 2), learns=True) for _ in range(2))
        rival = None
        # Against its latest self alone, a policy can go round in circles, and it learns nothing from draws.
        if self.is_brief and self.batches % 2 == 0:
            second = replace(second, against=GREEDY, games=min(2 * second.games, MOST_GAMES))
        elif self.is_stuck or (self.batches % 8 == 0 and not self.together):
            second = replace(second, against=GREEDY, games=-(-second.games // 2))
        elif self.batches % 4 == 2 and self.rivals and not self.together:
            second, rival = replace(second, strength=RIVAL), self.rivals[self.batches // 4 % len(self.rivals)]
        return self._submit([[first], [second]], rival)

    def _follow(self, played: Played) -> None:
        games = len(played.lengths)
        self.games, self.decisions = self.games + games, self.decisions + len(played.count)
        if self.batches % 2:  # In these, every seat learns.
            self.fewest_decisions = min(self.fewest_decisions, len(played.count) / games)
            self.is_brief = len(played.count) < _BRIEF_GAME * self.players * games and not self.together
        self.is_stuck = bool(self._drawn(played).mean() > 0.4)
        fullness = max(len(played.count) / _DECISIONS_IN_BATCH, len(played.actions) / _MOVES_IN_BATCH, 1e-3)
        self.batch_games = int(max(_FEWEST_GAMES, min(2 * self.batch_games, games / fullness, 2 * MOST_GAMES)))
        if len(ended := played.lengths[played.finished != 0]):
            self.usual_length += 0.1 * (float(np.median(ended)) - self.usual_length)
            wanted = min(MOVE_LIMIT, max(_LEAST_LIMIT, 2 * float(np.quantile(ended, 0.9))))
            self.limit += round(0.1 * (wanted - self.limit))
        self.spread += max(0.05, 1 / self.batches) * (float(played.leads.std()) - self.spread)

    def _rewards(self, played: Played) -> Array:
        """Winning and the lead count about equally. A game that is stopped is clearly lost by all."""
        leads = played.leads / (self.spread or 1.0)
        if not self.together:
            leads = np.where(played.finished[:, None], leads, np.minimum(leads, 0) - 1.5)
        # A draw between all is worth less than an even chance, or they might agree to it before learning to play.
        shares = played.shares - _CONTEMPT * self._drawn(played)[:, None]
        return np.asarray(self.win_weight * shares + 0.5 * leads - 0.1 * (1 - played.finished[:, None]))

    def _drawn(self, played: Played) -> Array:
        is_level = (np.ptp(played.shares, axis=1) == 0) & (np.ptp(played.leads, axis=1) == 0)
        return np.asarray(is_level & (not self.together))

    def _haste(self) -> float:
        """A small cost for each decision. Without it, moves that only pass the time drift in and waste the training."""
        return (
            0.0
            if self.together or self.fewest_decisions < _LONG_GAME
            else _HASTE * self.players / self.fewest_decisions
        )

    def _match(self, games: int, rival: Array | None = None, **how: Any) -> Played:
        halves = [[self._series(games // 2, **how)] for _ in range(2)]
        return joined([part for future in self._submit(halves, rival) for part in future.result()])

    def _check(self, checks: int) -> None:
        """The latest policy becomes the best, unless the best is clearly stronger."""
        games = max(8, min(400, self.games // checks // 20))
        played = self._match(games) if self.together else self._match(games, against=GREEDY)
        is_worse = False
        if self.together:
            results = played.own(played.leads) + self.win_weight * self.spread * played.own(played.shares)
            if self._best_weights is not None:
                error = math.sqrt(results.var() / len(results) + self._best_results.var() / len(self._best_results))
                is_worse = results.mean() < self._best_results.mean() - 2 * error
        elif self._best_weights is not None:
            match = self._match(games, self._best_weights, strength=RIVAL)
            rewards = self._rewards(match)
            results = match.own(rewards) - rewards.mean(axis=1)
            is_worse = results.mean() < -2.5 * results.std() / math.sqrt(len(results))
        if not is_worse:
            self.best, self._best_weights = self._policy(), self.learner.weights()
            self._best_results: Array = results if self.together else played.shares
            share, lead = (float(played.own(each).mean()) for each in (played.shares, played.leads))
            self.standing = self.standing._replace(share=share, lead=lead)

    def _policy(self) -> Policy:
        game, (games, decisions) = self.trainer.game, (self.start.games, self.start.decisions) if self.start else (0, 0)
        facts = (games + self.games, decisions + self.decisions, self._patience())
        return Policy(game.name, fingerprint(game), self.players, *facts, self.learner.tables(), self.is_brief)
