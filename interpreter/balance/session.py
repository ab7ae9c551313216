"""What `simulate`, `compare` and `sweep` have in common: their keywords, the run, and the files."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import IO, Any, TypedDict

from interpreter.balance import wording as w
from interpreter.balance.plan import MOST_GAMES, Arm, Plan
from interpreter.balance.playing import Engine
from interpreter.balance.report import Interrupted, Report, WorkersLost
from interpreter.balance.results import Data, Results
from interpreter.balance.running import INTERRUPTED, LOST, Progress, Run
from interpreter.bots import parse_bots, players_for
from interpreter.engines import resolve
from interpreter.errors import SetupError
from interpreter.kernel.bots import TRAINED
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.learning.coach import Coach
from interpreter.learning.policy import Policy
from interpreter.play.game import SEEDS, Game
from interpreter.play.loading import load
from interpreter.saves.files import Output

Source = Game | str | os.PathLike[str]
MOST_MOVES, MOST_JOBS = 10**7, 1024


class Keywords(TypedDict, total=False):
    players: int | None
    seed: int | None
    bots: str | None
    rotate: bool
    options: Mapping[str, Any] | None
    engine: str | None
    jobs: int
    cluster: str | None
    move_limit: int
    csv: str | os.PathLike[str] | None
    progress: Progress | None
    training: int | None
    before_play: Callable[[Sequence[Game]], object] | None


class Session:
    def __init__(self, games: int, keywords: Keywords) -> None:
        if unknown := keywords.keys() - Keywords.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        self.keywords = keywords
        self.games = _within("games", games, 1, MOST_GAMES)
        self.jobs = _within("jobs", keywords.get("jobs", 1), 1, MOST_JOBS)
        self.move_limit = _within("move_limit", keywords.get("move_limit", MOVE_LIMIT), 1, MOST_MOVES)
        seed = keywords.get("seed")
        self.seed = int.from_bytes(os.urandom(4)) if seed is None else _within("seed", seed, -SEEDS, 2 * SEEDS - 1)
        self.engine = resolve(keywords.get("engine"))
        training = keywords.get("training")
        self.coach = Coach(None if training is None else _within("training", training, 1, MOST_GAMES), self.jobs)
        self._engines: list[Engine] = []
        self.stopped: str | None = None
        self._csv: Output | None = None

    def load(self, source: Source, options: Mapping[str, Any] | None = None) -> Game:
        options = {**(self.keywords.get("options") or {}), **(options or {})}
        if not isinstance(source, Game):
            return load(source, options)
        if options:
            raise SetupError("a loaded game's options cannot be changed", "give its path or its name instead")
        return source

    def arm(self, source: Source, game: Game, label: str, players: int | None, series: int = 0) -> Arm:
        written = self.keywords.get("bots")
        players = players_for(game, written) if players is None else game.seats(players)
        bots = parse_bots("random" if written is None else written, players)
        name = game.rules.span.source.name if isinstance(source, Game) else os.fspath(source)
        return Arm(game, name, label, tuple(bots), self.keywords.get("rotate", False), series)

    def prepare(
        self, arms: Sequence[Arm], games: int | None = None, forks: bool = False, move_limit: int = MOST_MOVES
    ) -> Run:
        """`games` is given only for further matches, which stay out of the CSV and have their policies already."""
        if games is None:
            loaded = [arm.game for arm in arms]
            if path := self.keywords.get("csv"):
                self._csv = Output(path, *loaded, keep=policy_files(self.keywords.get("bots")))
            if before_play := self.keywords.get("before_play"):
                before_play(loaded)
            arms = self._coached(arms)
        wants_rows = games is None and self._csv is not None
        move_limit = min(move_limit, self.move_limit)
        plan = Plan(
            tuple(arms), games or self.games, self.seed, self.engine, move_limit, wants_rows, forks, wants_rows or forks
        )
        return Run(plan, self.keywords.get("progress"), self._engines)

    def _coached(self, arms: Sequence[Arm]) -> Sequence[Arm]:
        trained = {bot.name: bot.policy for bot in arms[0].bots if bot.code == TRAINED}
        if not trained:
            return arms
        if not arms[1:]:
            (arm,) = arms
            team = {name: self.coach.policy(arm.game, arm.players, given) for name, given in trained.items()}
            return [replace(arm, teams=(team,))]
        sides = [(arm.game, arm.players) for arm in arms]
        by_bot = [self.coach.teams(sides, given) for given in trained.values()]
        coached = []
        for arm, *own in zip(arms, *by_bot, strict=True):
            teams: list[dict[str, Policy]] = [dict(zip(trained, each, strict=True)) for each in zip(*own, strict=True)]
            aliases = [{name: f"trained:{self.coach.keys[policy]}" for name, policy in each.items()} for each in teams]
            coached.append(replace(arm, teams=tuple(teams), aliases=tuple(aliases)))
        return coached

    def play(self, run: Run, is_short: bool = False) -> list[Results]:
        """The results of each arm, or an empty list if the run was stopped before any game had ended."""
        cluster = self.keywords.get("cluster")
        if self._csv and run.plan.wants_rows:
            with tempfile.TemporaryFile() as spool:
                run.play(self.jobs, cluster, lambda rows: _spool(spool, rows))
                spool.truncate(run.written)
                spool.seek(0)
                if run.games:
                    self._csv.write(spool)
        else:
            run.play(1 if is_short else self.jobs, None if is_short else cluster, None)
        self.stopped = run.stopped
        return [Results(arm, tally) for arm, tally in zip(run.runner.arms, run.tallies, strict=False)]

    def report(self, results: Sequence[Results], write: Callable[[], Report]) -> Report:
        """Raises Interrupted or WorkersLost, with the report, if play was cut short."""
        report = write() if results else None
        if self.stopped == INTERRUPTED:
            raise Interrupted(report) if report else KeyboardInterrupt()
        if self.stopped == LOST or report is None:
            raise WorkersLost(report)
        return report

    def plain(self, results: Results) -> Data:
        return {"games": results.tally.games, "seed": self.seed, "move_limit": self.move_limit, "stopped": self.stopped}

    def describe(self, results: Results, each: str = "") -> str:
        """The line under a report's title: what was played. `each` follows the number of games."""
        arm, games = results.arm, results.tally.games
        parts = [w.counted(games, "game") + each, w.counted(arm.players, "player"), w.lineup(arm)]
        parts += [f"{name}={value}" for name, value in arm.game.overrides.items()]
        stopped = f" Stopped early ({self.stopped}); {self.games:,} were asked for." if games < self.games else ""
        return f"{', '.join(parts)}, seed {self.seed}.{stopped}"


def policy_files(bots: str | None) -> dict[str, str]:
    """For `Output` to keep."""
    names = (name.strip().partition(":") for name in (bots or "").split(","))
    return {path: "a bot's policy" for head, _, path in names if head == "trained" and path}


def _spool(spool: IO[bytes], rows: str) -> int:
    try:
        return spool.write(rows.encode("utf-8"))
    except OSError as error:  # Name the temporary folder, since that disk is full and not the CSV's.
        raise OSError(error.errno, error.strerror, tempfile.gettempdir()) from None


def _within(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        raise SetupError(f"`{name}` is a whole number from {least:,} to {most:,}, not {value!r}")
    return value
