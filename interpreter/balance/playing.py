"""Plays a batch of a plan's games, in whichever process this is."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from interpreter.balance.landmarks import Landmarks
from interpreter.balance.measures import Measure, Records
from interpreter.balance.plan import Arm, Batch, Plan
from interpreter.balance.spreadsheet import Sheet
from interpreter.balance.tally import Exact, Ratios, Room, Tally, histogram, merged
from interpreter.bots import Seats
from interpreter.engines import run_kernel
from interpreter.errors import PlayError, SetupError
from interpreter.kernel import choices, forks, trials
from interpreter.kernel.board import Board
from interpreter.kernel.bots import GREEDY, RANDOM, TRAINED, Bots
from interpreter.kernel.course import Course
from interpreter.learning.policy import Policy, seat_policies

SAMPLES = ("replayed", "dealt", "relaxed", "not_found")  # as `kernel.sampler` numbers them


@dataclass(frozen=True)
class Outcome:
    tallies: list[Tally]  # by arm
    rows: str
    seconds: float


class Engine:
    """A game compiled with the lab's counters. Arms that differ only in their bots share one."""

    def __init__(self, plan: Plan, arm: Arm) -> None:
        self.compiled, self.bots = arm.game.compiled(arm.players), _needs(arm)
        self.landmarks, self.policies = Landmarks(self.compiled.program), len(arm.teams[0])
        rules, lowering = arm.game.rules, self.compiled.lowering
        rows = [lowering.function(row) for pad in rules.pads.values() for row in (pad.rows or {}).values()]

        def build(board: Board) -> trials.Trials:
            self.catalogue = choices.Catalogue(board)
            return trials.Trials(
                board,
                lowering,
                self.compiled.wording,
                self.compiled.invariants,
                [(GREEDY if self.bots == "thinking" else RANDOM, 0)] * arm.players,
                Course(self.landmarks.roles, len(rows) * bool(self.landmarks.banked), arm.players),
                self.catalogue,
                rows,
                [lowering.function(metric) for metric in rules.metrics.values()],
                self.policies * (self.bots == "thinking"),
                plan.forks,
            )

        engine, self.forks = "python" if self.bots == "own" else plan.engine, plan.forks
        self.runner = run_kernel(self.compiled, build, ["games"], engine)
        self._seated: list[Policy] = []

    def serves(self, plan: Plan, arm: Arm) -> bool:
        same = (self.compiled, self.bots, self.forks) == (arm.game.compiled(arm.players), _needs(arm), plan.forks)
        return same and len(arm.teams[0]) <= self.policies

    def seat(self, arm: Arm, team: int) -> None:
        runner, kernel, names = self.runner, self.runner.kernel, list(arm.teams[team])
        runner.write(kernel.window, arm.window)
        if isinstance(kernel.bots, Bots):
            runner.write(kernel.codes, [bot.code or RANDOM for bot in arm.bots])
            strengths = [names.index(bot.name) if bot.code == TRAINED else bot.strength for bot in arm.bots]
            runner.write(kernel.strengths, strengths)
            if names and self._seated != (policies := list(arm.teams[team].values())):
                seat_policies(runner, kernel.bots.player, policies)
                self._seated = policies


def _needs(arm: Arm) -> str:
    codes = {bot.code for bot in arm.bots}
    return "own" if None in codes else "random" if codes == {RANDOM} else "thinking"


class ArmRunner:
    """Plays the games of one arm. It belongs to one thread."""

    def __init__(self, plan: Plan, arm: Arm, engines: list[Engine]) -> None:
        if not any(engine.serves(plan, arm) for engine in engines):
            engines.append(Engine(plan, arm))
        self.plan, self.arm, self._engine = plan, arm, next(engine for engine in engines if engine.serves(plan, arm))
        self.compiled, self.landmarks = self._engine.compiled, self._engine.landmarks
        self.catalogue, self._runner = self._engine.catalogue, self._engine.runner
        self._seats: dict[tuple[int, int], Seats] = {}
        self.room, self.most_games = Room(), self._runner.kernel.room

    @cached_property
    def blank(self) -> Records:
        """The records of no games, which still say what is measured."""
        return Records(self.arm, self.landmarks, 0, np.zeros((self._runner.kernel.width, 0), np.int64))

    @cached_property
    def measures(self) -> list[Measure]:
        return [measure for measure, _, _ in self.blank.columns()]

    def play(self, first: int, count: int) -> Records:
        """The records hold until the next call.

        Raises PlayError or BotError, with a note of the command that plays the game again.
        """
        runner, seed = self._runner, self.plan.first_seed(self.arm) + first
        self._engine.seat(self.arm, team := self.plan.team(first))
        if self._engine.bots == "own":
            played = self._play_by_hand(seed, first, count)
        else:
            step = int(self.arm.rotate)
            runner.write(runner.kernel.first_game, [0 if self.plan.counts_all else first])
            played = runner.call("games", seed, count, self.plan.move_limit, first * step % self.arm.players, step)
        if played < count:
            failure = runner.failure()
            assert failure
            error = self.compiled.error(failure, runner.take().cells, seed + played)
            if not self.plan.forks:  # The failure may lie in a fork, which no command plays.
                error.add_note(self.arm.command(seed + played, first + played, team))
            raise error
        width = runner.kernel.width
        fields = self.room.array((width, count), np.int64)
        fields[:] = np.asarray(runner.peek(runner.kernel.records)[: count * width]).reshape(count, width).T
        return Records(self.arm, self.landmarks, first, fields)

    def _play_by_hand(self, first_seed: int, first: int, count: int) -> int:
        """A bot written in Python needs a `State`, so each move is made there and again on the board that counts."""
        arm, counter, team = self.arm, self._runner.kernel, self.plan.team(first)
        counter.prepare()
        for number in range(count):
            seed, turn = first_seed + number, (first + number) * arm.rotate % arm.players
            try:
                if (turn, team) in self._seats:
                    self._seats[turn, team].begin(seed)
                else:
                    bots = [replace(bot, policy=arm.teams[team].get(bot.name)) for bot in arm.seated(turn)]
                    self._seats[turn, team] = Seats(arm.game, arm.players, bots, seed, self.plan.engine)
                state = arm.game.start(arm.players, seed)
                counter.begin(seed)
                while not state.over and counter.decisions < self.plan.move_limit:
                    decision = state.decisions[0]
                    move = self._seats[turn, team].choose(state, decision.player)
                    state.play(move)
                    counter.play(decision.player, next(n for n, other in enumerate(decision.moves) if other is move))
            except (PlayError, SetupError) as error:
                error.add_note(arm.command(seed, first + number, team))
                raise
            if not counter.record(number):
                return number
        return count

    def tally(self, records: Records, own: Ratios, with_base: Exact) -> Tally:
        """Of the games just played."""
        runner, finished = self._runner, records.finished
        sums = np.array(runner.peek(runner.kernel.choices.sums), np.int64).reshape(-1, choices.SUMS).astype(object)
        measured = own.moments()
        ratios = np.vstack([measured[:, 1:3], sums[:, [choices.TAKES, choices.OFFERS]]])
        return Tally(
            len(finished),
            int(records.fields[trials.DECISIONS].sum()),
            measured,
            with_base,
            sums,
            frozenset(mark for mark, seen in enumerate(runner.read(runner.kernel.course.seen)) if seen),
            histogram(records.fields[trials.DECISIONS], finished),
            histogram(records.scores, finished),
            histogram(records.scores, records.won),
            Counter(dict(zip(SAMPLES, map(int, runner.read(runner.kernel.samples)), strict=True))),
            int(records.fields[trials.IN_DETAIL].sum()),
            records.sides(),
            self._forks(len(finished)),
            {self.plan.team(int(records.numbers[0])): ratios} if self.arm.teams[1:] else {},
        )

    def _forks(self, games: int) -> dict[int, Exact]:
        kernel = self._runner.kernel.forks
        if not isinstance(kernel, forks.Forks):
            return {}
        rows = np.array(self._runner.peek(kernel.records)[: games * forks.MOST_FORKS * forks.FIELDS], np.int64)
        rows = rows.reshape(-1, forks.FIELDS)
        rows = rows[rows[:, forks.WEIGHT] > 0]
        found = {}
        for option in np.unique(rows[:, forks.OPTION]).tolist():
            own = rows[rows[:, forks.OPTION] == option].T
            weights = own[forks.WEIGHT]
            found[option] = Ratios([own[forks.WINS] * weights, own[forks.LEAD] * weights], [weights] * 2).moments()
        return found


class PlanRunner:
    """Plays the games of every arm of a plan."""

    def __init__(self, plan: Plan, engines: list[Engine] | None = None) -> None:
        self.plan, engines = plan, [] if engines is None else engines
        self.arms = [ArmRunner(plan, arm, engines) for arm in plan.arms]
        self.sheet = Sheet(plan, [runner.blank for runner in self.arms])
        places = {measure.key: place for place, measure in enumerate(self.arms[0].measures)}
        # A measure that the first arm lacks is never compared, so any partner will do.
        self._partners = [[places.get(measure.key, 0) for measure in runner.measures] for runner in self.arms]

    def play(self, batch: Batch) -> Outcome:
        began, end = time.perf_counter(), batch.first + batch.count
        tallies: list[Tally] = []
        rows = []
        first, stint = batch.first, self.plan.stint
        while first < end:
            count = min(*(runner.most_games for runner in self.arms), end - first, stint - first % stint)
            played, own = self._play(first, count)
            tallies, first = merged(tallies, own), first + count
            if self.plan.wants_rows:
                rows.append(self.sheet.rows(played))
        return Outcome(tallies, "".join(rows), time.perf_counter() - began)

    def _play(self, first: int, count: int) -> tuple[list[Records], list[Tally]]:
        played: list[Records] = []
        tallies: list[Tally] = []
        for runner, partners in zip(self.arms, self._partners, strict=True):
            played.append(records := runner.play(first, count))
            _, numerators, denominators = zip(*records.columns(), strict=True)
            own = Ratios(numerators, denominators, runner.room)
            if not tallies:
                base, with_base = own, np.zeros((len(numerators), 4), object)
            else:
                with_base = own.products(base, partners)
            tallies.append(runner.tally(records, own, with_base))
        return played, tallies
