"""Plays a batch of a plan's games, in whichever process this is."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from interpreter.balance.landmarks import Landmarks
from interpreter.balance.measures import Measure, Numbers, Records
from interpreter.balance.plan import Arm, Batch, Plan
from interpreter.balance.spreadsheet import Sheet
from interpreter.balance.tally import Tally, histogram, merged, moments, products
from interpreter.bots import Seats
from interpreter.engines import run_kernel
from interpreter.errors import PlayError, SetupError
from interpreter.kernel import choices, trials
from interpreter.kernel.board import Board
from interpreter.kernel.bots import RANDOM
from interpreter.kernel.course import Course

SAMPLES = ("replayed", "dealt", "relaxed", "not_found")  # as `kernel.sampler` numbers them


@dataclass(frozen=True)
class Outcome:
    tallies: list[Tally]  # by arm
    rows: str
    seconds: float


class ArmRunner:
    """Plays the games of one arm. It belongs to one thread."""

    def __init__(self, plan: Plan, arm: Arm) -> None:
        self.plan, self.arm, self.compiled = plan, arm, arm.game.compiled(arm.players)
        self.landmarks = Landmarks(self.compiled.program)
        self._by_hand = any(bot.code is None for bot in arm.bots)
        self._runner = run_kernel(self.compiled, self._build, ["games"], "python" if self._by_hand else plan.engine)
        self._seats: dict[int, Seats] = {}

    def _build(self, board: Board) -> trials.Trials:
        rules, lowering = self.arm.game.rules, self.compiled.lowering
        self.catalogue = choices.Catalogue(board)
        return trials.Trials(
            board,
            lowering,
            self.compiled.wording,
            self.compiled.invariants,
            [(RANDOM if self._by_hand else bot.code or RANDOM, bot.strength) for bot in self.arm.bots],
            Course(self.landmarks.roles),
            self.catalogue,
            [lowering.function(row) for pad in rules.pads.values() for row in (pad.rows or {}).values()],
            [lowering.function(metric) for metric in rules.metrics.values()],
        )

    @cached_property
    def blank(self) -> Records:
        """The records of no games, which still say what is measured."""
        return Records(self.arm, self.landmarks, 0, np.zeros((self._runner.kernel.width, 0), np.int64))

    @cached_property
    def measures(self) -> list[Measure]:
        return [measure for measure, _, _ in self.blank.columns()]

    def play(self, first: int, count: int) -> Records:
        """Raises PlayError or BotError, with a note of the command that plays the game again."""
        runner, seed = self._runner, self.plan.first_seed(self.arm) + first
        if self._by_hand:
            played = self._play_by_hand(seed, first, count)
        else:
            step = int(self.arm.rotate)
            played = runner.call("games", seed, count, self.plan.move_limit, first * step % self.arm.players, step)
        if played < count:
            failure = runner.failure()
            assert failure
            error = self.compiled.error(failure, runner.take().cells, seed + played)
            error.add_note(self.arm.command(seed + played, first + played))
            raise error
        width = runner.kernel.width
        fields = np.asarray(runner.peek(runner.kernel.records)[: count * width]).reshape(count, width)
        return Records(self.arm, self.landmarks, first, np.ascontiguousarray(fields.T, np.int64))

    def _play_by_hand(self, first_seed: int, first: int, count: int) -> int:
        """A bot written in Python needs a `State`, so each move is made there and again on the board that counts."""
        arm, counter = self.arm, self._runner.kernel
        counter.prepare()
        for number in range(count):
            seed, turn = first_seed + number, (first + number) * arm.rotate % arm.players
            try:
                if turn in self._seats:
                    self._seats[turn].begin(seed)
                else:
                    self._seats[turn] = Seats(arm.game, arm.players, arm.seated(turn), seed, self.plan.engine)
                state = arm.game.start(arm.players, seed)
                counter.begin(seed)
                while not state.over and counter.decisions < self.plan.move_limit:
                    decision = state.decisions[0]
                    move = self._seats[turn].choose(state, decision.player)
                    state.play(move)
                    counter.play(decision.player, next(n for n, other in enumerate(decision.moves) if other is move))
            except (PlayError, SetupError) as error:
                error.add_note(arm.command(seed, first + number))
                raise
            if not counter.record(number):
                return number
        return count

    def tally(self, records: Records, own: tuple[Numbers, Numbers], base: tuple[Numbers, Numbers] | None) -> Tally:
        """Of the games just played."""
        runner, (x, y), finished = self._runner, own, records.finished != 0
        sums = np.array(runner.read(runner.kernel.choices.sums)).reshape(-1, choices.SUMS)
        pairs = [(mine, theirs) for mine in own for theirs in base or ()]
        return Tally(
            len(finished),
            int(records.fields[trials.DECISIONS].sum()),
            moments(x, y),
            products(*pairs) if pairs else np.zeros((len(x), 4), object),
            np.frompyfunc(int, 1, 1)(sums),
            frozenset(mark for mark, seen in enumerate(runner.read(runner.kernel.course.seen)) if seen),
            histogram(records.fields[trials.DECISIONS][finished]),
            histogram(records.scores[:, finished]),
            histogram(records.scores[records.won != 0]),
            Counter(dict(zip(SAMPLES, map(int, runner.read(runner.kernel.samples)), strict=True))),
        )


class PlanRunner:
    """Plays the games of every arm of a plan."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.arms = [ArmRunner(plan, arm) for arm in plan.arms]
        self.sheet = Sheet(plan, [runner.blank for runner in self.arms])
        places = {measure.key: place for place, measure in enumerate(self.arms[0].measures)}
        # A measure that the first arm lacks is never compared, so any partner will do.
        self._partners = [[places.get(measure.key, 0) for measure in runner.measures] for runner in self.arms]

    def play(self, batch: Batch) -> Outcome:
        began, end = time.perf_counter(), batch.first + batch.count
        tallies: list[Tally] = []
        rows = []
        for first in range(batch.first, end, trials.RECORDS):
            played = [runner.play(first, min(trials.RECORDS, end - first)) for runner in self.arms]
            tallies = merged(tallies, self._tallies(played))
            if self.plan.wants_rows:
                rows.append(self.sheet.rows(played))
        return Outcome(tallies, "".join(rows), time.perf_counter() - began)

    def _tallies(self, played: list[Records]) -> list[Tally]:
        tallies: list[Tally] = []
        for runner, records, partners in zip(self.arms, played, self._partners, strict=True):
            _, numerators, denominators = zip(*records.columns(), strict=True)
            x, y = np.array(numerators), np.array(denominators)
            if not tallies:
                base_x, base_y = x, y
            tallies.append(runner.tally(records, (x, y), (base_x[partners], base_y[partners]) if tallies else None))
        return tallies
