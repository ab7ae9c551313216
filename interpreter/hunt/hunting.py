"""The hunt as a whole: how many games to play, and what to do about those that go wrong."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from dsl.diagnostics import Span
from interpreter.engines import resolve
from interpreter.hunt.coverage import Coverage, Unused
from interpreter.hunt.driver import Driver, OutOfTime, Run
from interpreter.hunt.findings import Finding, explained, replayed
from interpreter.hunt.listening import Listener
from interpreter.kernel.hunter import ENDED, GOING
from interpreter.play.game import Game

GAMES = 1_000  # at each number of players
# Shared among the numbers of players. Moves make the hunt repeatable; seconds guard against very slow rules.
_MOVES = {"native": 1_500_000, "python": 60_000}
_SECONDS = 6.0
_NARRATED_MOVES = 6_000
_MOST_FINDINGS = 5
_MOST_UNFINISHED, _MOST_FAULTY = 3, 50  # games, after which more would only repeat them


@dataclass
class HuntResult:
    games: dict[int, int] = field(default_factory=dict)  # by number of players
    unfinished: int = 0  # games that reached the move limit, or the hunt's time limit
    findings: list[Finding] = field(default_factory=list)
    unused: list[Unused] = field(default_factory=list)  # empty if faults cut games short


def hunt(
    game: Game, players: Iterable[int] | None = None, games: int | None = None, seed: int = 0, engine: str | None = None
) -> HuntResult:
    """Plays `games` random games at each number of players, from `seed` on, or by default a few seconds' worth."""
    counts = [game.seats(count) for count in (game.players if players is None else players)]
    search = _Hunt(game, games, seed, resolve(engine), len(counts))
    for count in counts:
        search.with_players(count)
    if all(finding.kind == "sentence" for finding in search.result.findings):
        search.result.unused = search.coverage.unused()
    return search.result


class _Hunt:
    def __init__(self, game: Game, games: int | None, seed: int, engine: str, player_counts: int) -> None:
        self.game, self.games, self.seed, self.engine = game, games, seed, engine
        self.move_budget, self.time_budget = _MOVES[engine] // player_counts, _SECONDS / player_counts
        self.narrated_moves = _NARRATED_MOVES // player_counts
        self.result, self.coverage = HuntResult(), Coverage(game.rules)
        self._reported: set[tuple[int | str, Span | None]] = set()

    def _seed(self, number: int) -> int:
        return (self.seed + number - 1) % 2**64

    def with_players(self, players: int) -> None:
        driver = Driver(self.game.compiled(players), self.engine)
        runs = self._play(driver)
        first_passed = driver.runner.read(driver.hunter.first_passed)
        self.coverage.add(driver.compiled.program, first_passed, driver.runner.read(driver.hunter.was_moved))
        self.coverage.add_auras(driver.runner.read(driver.hunter.aura_applied))
        for run in runs:
            driver.deadline = time.process_time() + _SECONDS / 3
            short = driver.dead_end(run) if run.status == GOING else driver.shortened(run, _MOVES[self.engine] // 2)
            if short:
                self.result.findings.append(explained(self.game, players, short))
            else:
                self._reported.remove((run.status, run.place))
        self._check_sentences(driver, sorted({1, 2, 3, *first_passed} - {0}))

    def _play(self, driver: Driver) -> list[Run]:
        """Gives the first game that shows each new fault."""
        runs, played, unfinished, faulty = [], 0, 0, 0
        began = time.process_time()
        if self.games is None:
            driver.deadline = began + _SECONDS  # A game in progress may outlast its share of the time.
        while played < (self.games or GAMES) and unfinished < _MOST_UNFINISHED and faulty < _MOST_FAULTY:
            spent = driver.total_moves > self.move_budget or time.process_time() > began + self.time_budget
            if self.games is None and played and spent:
                break
            played += 1
            try:
                status = driver.play(self._seed(played), played)
            except OutOfTime:
                unfinished += driver.game_moves > driver.longest
                break
            unfinished += status == GOING
            faulty += status != ENDED
            if status != ENDED and self._is_new(status, driver.place(status)):
                runs.append(driver.last_run(status, self._seed(played)))
        self.result.games[driver.compiled.players] = played
        self.result.unfinished += unfinished
        return runs

    def _is_new(self, kind: int | str, place: Span | None) -> bool:
        if (kind, place) in self._reported or len(self._reported) >= _MOST_FINDINGS:
            return False
        self._reported.add((kind, place))
        return True

    def _check_sentences(self, driver: Driver, numbers: list[int]) -> None:
        """Only the Python engine works out sentences, so it replays the games that first reached each branch."""
        compiled, left = driver.compiled, self.narrated_moves
        deadline = time.process_time() + self.time_budget
        for number in numbers:
            if left <= 0 or time.process_time() > deadline:
                return
            listener = Listener(compiled, self._seed(number))
            listener.listen(max(driver.longest, 20))
            left -= len(listener.moves)
            for diagnostic, picks in listener.faults.values():
                if self._is_new("sentence", diagnostic.span):
                    state, move, _ = replayed(self.game, compiled.players, self._seed(number), picks)
                    found = Finding("sentence", diagnostic, compiled.players, self._seed(number), state, move)
                    self.result.findings.append(found)
