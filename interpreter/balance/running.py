"""Cuts a plan into batches, hands them out, and merges what comes back in the order of the games.

What has been merged is always the first so many games, so a run that is cut short is not biased towards short games,
and the rule error that is reported is the first.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from interpreter.balance.crews import Alone, Crew, Workers, can_fork
from interpreter.balance.plan import Batch, Plan
from interpreter.balance.playing import Outcome, Room
from interpreter.balance.tally import Tally, merged

Progress = Callable[[int, int], None]  # games played, and games in all
INTERRUPTED, LOST = "interrupted", "workers lost"
BATCH_SECONDS = 0.25
_WORTH_FORKING, _WORTH_SPAWNING = 0.15, 3.0  # seconds of play left
_MOST_IN_BATCH = 1 << 16
_MOST_LOSSES = 4  # of one batch
_MOST_AHEAD = 16  # batches for each worker that may wait for an earlier one


class Run:
    def __init__(self, plan: Plan, progress: Progress | None) -> None:
        self.plan, self.room = plan, Room(plan)
        self.tallies: list[Tally] = []
        self.stopped: str | None = None
        self.written = 0  # bytes of the CSV that belong to `tallies`; an interruption may leave more
        self._progress = progress
        self._write: Callable[[str], int] | None = None
        self._handed_out = self._in_play = self._largest = 0
        self._pace = 0.0  # seconds a game
        self._ended: dict[int, Outcome | Exception] = {}
        self._losses = Counter[Batch]()

    @property
    def games(self) -> int:
        return self.tallies[0].games if self.tallies else 0

    def play(self, jobs: int, cluster: str | None, write: Callable[[str], int] | None) -> None:
        """Raises the first fault of the rules or of a bot. If it is cut short, `stopped` says why."""
        crew: Crew = Alone(self.room)
        self._write = write
        if write:
            self.written = write(self.room.sheet.header())
        try:
            if cluster is not None:
                from interpreter.balance.cluster import Cluster

                crew = Cluster(self.plan, cluster)
            while self.games < self.plan.games and not self.stopped:
                if isinstance(crew, Alone) and jobs > 1 and self._is_worth_sharing():
                    crew = Workers(self.room, jobs)
                self._hand_out(crew)
                self._take_in(crew)
                if self._progress:
                    self._progress(self.games, self.plan.games)
        except KeyboardInterrupt:
            self.stopped = INTERRUPTED
        finally:
            crew.close()

    def _is_worth_sharing(self) -> bool:
        if self._largest * self._pace < 0.005:
            return False  # So small a batch tells only what a batch costs, not what a game does.
        worth = _WORTH_FORKING if can_fork(self.plan) else _WORTH_SPAWNING
        return self._pace * (self.plan.games - self._handed_out) > worth

    def _hand_out(self, crew: Crew) -> None:
        wanted = 1 if isinstance(crew, Alone) else 2 * crew.size  # With one in reserve, a worker never waits.
        while self._in_play < wanted and len(self._ended) < _MOST_AHEAD * wanted:
            left = self.plan.games - self._handed_out
            if not left:
                return
            timely = int(BATCH_SECONDS / self._pace) if self._pace else 1
            count = max(1, min(timely, 8 * self._largest, _MOST_IN_BATCH, -(-left // wanted)))
            self._submit(crew, Batch(self._handed_out, count))
            self._handed_out += count

    def _submit(self, crew: Crew, batch: Batch) -> None:
        self._in_play += 1
        try:
            crew.submit(batch)
        except ConnectionError:
            self.stopped = LOST

    def _take_in(self, crew: Crew) -> None:
        for batch, outcome in crew.collect():
            self._in_play -= 1
            if outcome is not None:
                self._ended[batch.first] = outcome
                if isinstance(outcome, Outcome) and 4 * batch.count >= self._largest:
                    self._pace, self._largest = outcome.seconds / batch.count, max(self._largest, batch.count)
            elif self._losses[batch] < _MOST_LOSSES:
                self._losses[batch] += 1
                self._submit(crew, batch)
            else:
                self.stopped = LOST
        while self.games in self._ended:
            outcome = self._ended.pop(self.games)
            if isinstance(outcome, Exception):
                raise outcome
            tallies = merged(self.tallies, outcome.tallies)
            written = self._write(outcome.rows) if self._write else 0
            self.tallies, self.written = tallies, self.written + written
