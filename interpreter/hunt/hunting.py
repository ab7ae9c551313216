"""The hunt as a whole: how many games to play, and what to do about those that go wrong."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from dsl.diagnostics import Span
from interpreter.engines import resolve
from interpreter.hunt.coverage import Coverage, Unused
from interpreter.hunt.findings import Finding, explained, replayed
from interpreter.hunt.listening import Listener
from interpreter.hunt.tracker import OutOfTime, Run, Tracker
from interpreter.kernel.hunter import ENDED, GOING
from interpreter.play.game import Game

GAMES = 1_000  # at each number of players
# Shared among the numbers of players. Moves make the hunt repeatable; seconds guard against very slow rules.
_MOVES = {"native": 1_500_000, "python": 60_000}
_SECONDS = 6.0
_MOVES_LISTENED_TO = 6_000
_MOST_FINDINGS = 5
_MOST_UNFINISHED, _MOST_FAULTY = 3, 50  # games, after which more would only repeat them


@dataclass
class Bag:
    """What a hunt brought back."""

    games: dict[int, int] = field(default_factory=dict)  # by number of players
    unfinished: int = 0  # games that reached the move limit, or the hunt's time limit
    findings: list[Finding] = field(default_factory=list)
    unused: list[Unused] = field(default_factory=list)  # empty if faults cut games short


def hunt(
    game: Game, players: Iterable[int] | None = None, games: int | None = None, seed: int = 0, engine: str | None = None
) -> Bag:
    """Plays `games` random games at each number of players, from `seed` on, or else a few seconds' worth."""
    counts = [game.seats(count) for count in (game.players if players is None else players)]
    search = _Hunt(game, games, seed, resolve(engine), len(counts))
    for count in counts:
        search.with_players(count)
    if all(finding.kind == "sentence" for finding in search.bag.findings):
        search.bag.unused = search.coverage.unused()
    return search.bag


class _Hunt:
    def __init__(self, game: Game, games: int | None, seed: int, engine: str, shares: int) -> None:
        self.game, self.games, self.seed, self.engine = game, games, seed, engine
        self.moves, self.seconds = _MOVES[engine] // shares, _SECONDS / shares
        self.moves_listened_to = _MOVES_LISTENED_TO // shares
        self.bag, self.coverage = Bag(), Coverage(game.rules)
        self._known: set[tuple[int | str, Span | None]] = set()

    def _seed(self, number: int) -> int:
        return (self.seed + number - 1) % 2**64

    def with_players(self, players: int) -> None:
        tracker = Tracker(self.game.compiled(players), self.engine)
        runs = self._play(tracker)
        first_passed = tracker.runner.read(tracker.hunter.first_passed)
        self.coverage.add(tracker.compiled.program, first_passed, tracker.runner.read(tracker.hunter.was_moved))
        for run in runs:
            tracker.deadline = time.process_time() + _SECONDS / 3
            short = tracker.dead_end(run) if run.status == GOING else tracker.shortened(run, _MOVES[self.engine] // 2)
            if short:
                self.bag.findings.append(explained(self.game, players, short))
            else:
                self._known.remove((run.status, run.place))
        self._listen(tracker, sorted({1, 2, 3, *first_passed} - {0}))

    def _play(self, tracker: Tracker) -> list[Run]:
        """Gives the first game that shows each new fault."""
        runs, played, unfinished, faulty = [], 0, 0, 0
        began = time.process_time()
        if self.games is None:
            tracker.deadline = began + _SECONDS  # A game in progress may outlast its share of the time.
        while played < (self.games or GAMES) and unfinished < _MOST_UNFINISHED and faulty < _MOST_FAULTY:
            spent = tracker.moves > self.moves or time.process_time() > began + self.seconds
            if self.games is None and played and spent:
                break
            played += 1
            try:
                status = tracker.play(self._seed(played), played)
            except OutOfTime:
                unfinished += tracker.made > tracker.longest
                break
            unfinished += status == GOING
            faulty += status != ENDED
            if status != ENDED and self._is_new(status, tracker.place(status)):
                runs.append(tracker.run(status, self._seed(played)))
        self.bag.games[tracker.compiled.players] = played
        self.bag.unfinished += unfinished
        return runs

    def _is_new(self, kind: int | str, place: Span | None) -> bool:
        if (kind, place) in self._known or len(self._known) >= _MOST_FINDINGS:
            return False
        self._known.add((kind, place))
        return True

    def _listen(self, tracker: Tracker, numbers: list[int]) -> None:
        """Only the Python engine works out sentences, so it replays the games that first reached each branch."""
        compiled, left = tracker.compiled, self.moves_listened_to
        deadline = time.process_time() + self.seconds
        for number in numbers:
            if left <= 0 or time.process_time() > deadline:
                return
            listener = Listener(compiled, self._seed(number))
            listener.listen(max(tracker.longest, 20))
            left -= len(listener.picks)
            for diagnostic, picks in listener.faults.values():
                if self._is_new("sentence", diagnostic.span):
                    state, move, _ = replayed(self.game, compiled.players, self._seed(number), picks)
                    found = Finding("sentence", diagnostic, compiled.players, self._seed(number), state, move)
                    self.bag.findings.append(found)
