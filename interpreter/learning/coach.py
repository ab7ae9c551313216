"""Gives `trained` bots their policies, training them when it must, and keeps what it has trained in a cache."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from interpreter.engines import why_not_native
from interpreter.errors import SetupError
from interpreter.kernel.trained.traits import Traits
from interpreter.learning import progress
from interpreter.learning.policy import VERSION, Budget, Policy, fingerprint, read_policy
from interpreter.play.game import Game
from interpreter.saves.files import Output

if TYPE_CHECKING:
    from interpreter.learning.training import Trainer

CACHE = "RULES_RUN_CACHE"
TEAMS = 6  # of bots that are trained apart, to show how much the luck of training matters
_BRIEFLY, _MOST_BRIEF_DECISIONS = 4, 500_000  # Training on takes a quarter of the games, within a limit.
_SHARED_TRAITS = 0.75  # With fewer in common, two games that have one name are not versions of each other.
_MOST_KEPT = 400


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get(CACHE) or platformdirs.user_cache_path("rules-run", appauthor=False)) / "policies"


def find_policy(name: str) -> Policy:
    """A file, or the key of a policy in the cache, as reports give it. Raises SetupError."""
    is_key = re.fullmatch("[0-9a-f]{16}-[0-9a-f]{16}", name) and not os.path.exists(name)  # noqa: PTH110
    return read_policy(cache_folder() / f"{name}.json" if is_key else os.path.expanduser(name))  # noqa: PTH111


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr((VERSION, *parts)).encode()).hexdigest()[:16]


class Coach:
    """`games` replaces the default budget. Seeds are fixed, so that the cache serves every run."""

    def __init__(self, games: int | None = None, jobs: int = 2) -> None:
        self._budget, self._jobs = Budget(games, None) if games else Budget(), jobs
        self._trainers: dict[tuple[Game, int], Trainer] = {}
        self.keys: dict[Policy, str] = {}

    def policy(self, game: Game, players: int, given: Policy | None) -> Policy:
        """A policy of other rules is trained on briefly. With none given, so is one of this game before an edit."""
        if given:
            return given if given.fits(game, players) else self._carried(given, game, players, 0)
        family = _digest(game.name, players, self._budget)
        key = f"{family}-{_digest(fingerprint(game))}"
        if found := self._cached(key):
            return found
        traits = {f"card: {name}" for name in Traits(game.compiled(players).layout).names}
        for path in _newest_first(f"{family}-*.json"):
            if earlier := self._cached(path.stem):
                known = {name for name in earlier.tables["move"] if name.startswith("card: ")}
                if len(known & traits) >= _SHARED_TRAITS * len(known):
                    return self._carried(earlier, game, players, 0)
        return self._trained(key, f"Learning {game.name}", game, players, self._budget, 0, None)

    def teams(self, sides: Sequence[tuple[Game, int]], given: Policy | None) -> list[list[Policy]]:
        """`TEAMS` policies for each set of rules. The nth of each comes from one policy, by equal further training.

        The sets of rules take turns at being the one that it first learned, so that none is favoured.
        """
        games, seconds = self._budget
        share = Budget(games and max(1, games // 3), seconds and seconds / 3)
        found: list[list[Policy]] = [[] for _ in sides]
        for team in range(TEAMS):
            for own, (game, players) in zip(found, sides, strict=True):
                peers = [other for other, count in sides if count == players]
                first = peers[team * len(peers) // TEAMS]
                key = f"{_digest('team', team, players, share)}-{_digest(fingerprint(first))}"
                title = f"Learning {first.name} (team {team + 1} of {TEAMS})"
                start = given or self._trained(key, title, first, players, share, team + 1, None)
                own.append(self._carried(start, game, players, team + 1))
        return found

    def _carried(self, start: Policy, game: Game, players: int, team: int) -> Policy:
        games = min(start.games // _BRIEFLY, start.games * _MOST_BRIEF_DECISIONS // max(1, start.decisions))
        key = f"{_digest(start.digest, team)}-{_digest(fingerprint(game), players)}"
        title = f"Adapting to {game.name}" + f" (team {team} of {TEAMS})" * (team > 0)
        budget = Budget(max(1, min(games, (Budget().games or 0) // _BRIEFLY)), None)
        return self._trained(key, title, game, players, budget, TEAMS + 1 + team, start)

    def _trained(
        self, key: str, title: str, game: Game, players: int, budget: Budget, seed: int, start: Policy | None
    ) -> Policy:
        if found := self._cached(key):
            return found
        from interpreter.learning.training import Trainer

        def tell(standing: progress.Standing) -> None:
            for listener in progress.listeners:
                listener(title, standing)

        if (game, players) not in self._trainers:
            self._trainers[game, players] = Trainer(game, players, "python" if why_not_native() else None, self._jobs)
        policy = self._trainers[game, players].train(budget, seed, start, tell)
        try:
            Output(cache_folder() / f"{key}.json", parents=True).write(policy.text)
            for path in _newest_first("*-*.json")[_MOST_KEPT:]:
                path.unlink(missing_ok=True)
        except OSError as error:
            message = f"cannot keep what was learned in {cache_folder()} ({error.strerror}); set {CACHE} to a folder"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        self.keys[policy] = key
        return policy

    def _cached(self, key: str) -> Policy | None:
        with contextlib.suppress(SetupError):  # One that is missing or damaged is trained again.
            policy = read_policy(cache_folder() / f"{key}.json")
            self.keys[policy] = key
            return policy
        return None


def _newest_first(pattern: str) -> list[Path]:
    try:
        return sorted(cache_folder().glob(pattern), key=lambda path: -path.stat().st_mtime)
    except OSError:
        return []
