"""Cuts a plan into batches, hands them out, and merges what comes back in the order of the games.

What has been merged is always the first so many games, so a run that is cut short is not biased towards short games,
and the rule error that is reported is the first.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from interpreter.balance.plan import Batch, Plan
from interpreter.balance.playing import Engine, Outcome, PlanRunner
from interpreter.balance.pools import InProcess, Pool, ProcessPool, can_fork
from interpreter.balance.tally import Tally, merged

Progress = Callable[[int, int], None]  # games played, and games in all
INTERRUPTED, LOST = "interrupted", "workers lost"
BATCH_SECONDS = 0.25
_WORTH_FORKING, _WORTH_SPAWNING = 0.15, 3.0  # seconds of play left that repay starting workers
_MOST_IN_BATCH = 1 << 16
_MOST_LOSSES = 4  # how often one batch may lose its worker
_MOST_AHEAD = 16  # batches for each worker that may wait for an earlier one


class Run:
    def __init__(self, plan: Plan, progress: Progress | None, engines: list[Engine] | None = None) -> None:
        self.plan, self.runner = plan, PlanRunner(plan, engines)
        self.tallies: list[Tally] = []
        self.stopped: str | None = None
        self.written = 0  # bytes of the CSV that belong to `tallies`; an interruption may leave more
        self._progress = progress
        self._write: Callable[[str], int] | None = None
        self._games_submitted = self._batches_pending = self._largest_batch = 0
        self._seconds_per_game = 0.0
        self._unmerged: dict[int, Outcome | Exception] = {}  # by first game
        self._losses = Counter[Batch]()

    @property
    def games(self) -> int:
        return self.tallies[0].games if self.tallies else 0

    def play(self, jobs: int, cluster: str | None, write: Callable[[str], int] | None) -> None:
        """Raises the first fault of the rules or of a bot. If it is cut short, `stopped` says why."""
        pool: Pool = InProcess(self.runner)
        self._write = write
        if write:
            self.written = write(self.runner.sheet.header())
        try:
            if cluster is not None:
                from interpreter.balance.cluster import Cluster

                pool = Cluster(self.plan, cluster)
            while self.games < self.plan.games and not self.stopped:
                if isinstance(pool, InProcess) and jobs > 1 and self._is_worth_sharing():
                    pool = ProcessPool(self.runner, jobs)
                self._submit_batches(pool)
                self._merge_results(pool)
                if self._progress:
                    self._progress(self.games, self.plan.games)
        except KeyboardInterrupt:
            self.stopped = INTERRUPTED
        finally:
            pool.close()

    def _is_worth_sharing(self) -> bool:
        if self._largest_batch * self._seconds_per_game < 0.005:
            return False  # So small a batch tells only what a batch costs, not what a game does.
        threshold = _WORTH_FORKING if can_fork(self.plan) else _WORTH_SPAWNING
        return self._seconds_per_game * (self.plan.games - self._games_submitted) > threshold

    def _submit_batches(self, pool: Pool) -> None:
        wanted = 1 if isinstance(pool, InProcess) else 2 * pool.size  # With one in reserve, a worker never waits.
        while self._batches_pending < wanted and len(self._unmerged) < _MOST_AHEAD * wanted:
            left = self.plan.games - self._games_submitted
            if not left:
                return
            in_time = int(BATCH_SECONDS / self._seconds_per_game) if self._seconds_per_game else 1
            count = max(1, min(in_time, 8 * self._largest_batch, _MOST_IN_BATCH, -(-left // wanted)))
            self._submit(pool, Batch(self._games_submitted, count))
            self._games_submitted += count

    def _submit(self, pool: Pool, batch: Batch) -> None:
        self._batches_pending += 1
        try:
            pool.submit(batch)
        except ConnectionError:
            self.stopped = LOST

    def _merge_results(self, pool: Pool) -> None:
        for batch, outcome in pool.collect():
            self._batches_pending -= 1
            if outcome is not None:
                self._unmerged[batch.first] = outcome
                # A small batch is mostly overhead, and would make games look slow.
                if isinstance(outcome, Outcome) and 4 * batch.count >= self._largest_batch:
                    self._seconds_per_game = outcome.seconds / batch.count
                    self._largest_batch = max(self._largest_batch, batch.count)
            elif self._losses[batch] < _MOST_LOSSES:
                self._losses[batch] += 1
                self._submit(pool, batch)
            else:
                self.stopped = LOST
        while self.games in self._unmerged:
            outcome = self._unmerged.pop(self.games)
            if isinstance(outcome, Exception):
                raise outcome
            tallies = merged(self.tallies, outcome.tallies)
            written = self._write(outcome.rows) if self._write else 0
            self.tallies, self.written = tallies, self.written + written
