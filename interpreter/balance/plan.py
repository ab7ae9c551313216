"""What is to be played. A plan is all that a worker needs, and a game's number fixes its seed and its seating."""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field

from interpreter.bots import BotSpec
from interpreter.chance import stream
from interpreter.kernel.sides import is_cooperative
from interpreter.learning.policy import Policy
from interpreter.play.game import Game

MOST_GAMES = 10**12
_FIRST_SEEDS = 1 << 40  # from here on, a run's seed has a stream for each series of games


@dataclass(frozen=True)
class Arm:
    """One of the things being compared, as in a trial: a set of rules, and a bot for each seat."""

    game: Game
    source: str  # what names the game on a command line
    label: str
    bots: tuple[BotSpec, ...]
    rotate: bool
    series: int = 0  # arms in the same series play the same seeds
    # The `trained` bots' policies, by name. A comparison has several teams of them, which take turns.
    teams: tuple[Mapping[str, Policy], ...] = ({},)
    aliases: tuple[Mapping[str, str], ...] = field(default=({},), repr=False)  # what seats each on a command line
    window: tuple[int, int] = (0, 2**31 - 1)  # the decisions of a game at which choices are counted

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def mixed(self) -> bool:
        return len(set(self.bots)) > 1

    @property
    def together(self) -> bool:
        """Whether all win or lose together."""
        return is_cooperative(self.game.rules, self.players)

    def seated(self, number: int) -> list[BotSpec]:
        turn = number if self.rotate else 0
        return [self.bots[(seat - turn) % self.players] for seat in range(self.players)]

    def seating(self, number: int, team: int = 0) -> str:
        names = [self.aliases[team].get(bot.name, bot.name) for bot in self.seated(number)]
        return ",".join(names) if self.mixed else names[0]

    def command(self, seed: int, number: int, team: int = 0) -> str:
        """Plays one game again."""
        words = ["rules-run", self.source, "--players", str(self.players), "--seed", str(seed)]
        words += ["--bots", self.seating(number, team)]
        for name, value in self.game.overrides.items():
            words += ["--set", f"{name}={value}"]
        return shlex.join(words)


@dataclass(frozen=True)
class Plan:
    arms: tuple[Arm, ...]  # the first is what the others are compared with
    games: int  # in each arm
    seed: int
    engine: str
    move_limit: int
    wants_rows: bool = False
    forks: bool = False
    counts_all: bool = False  # whether every game is followed in detail, even in a long run of random play

    @property
    def stint(self) -> int:
        """How many games running one team plays."""
        teams = len(self.arms[0].teams)
        return min(1024, -(-self.games // teams)) if teams > 1 else MOST_GAMES

    def team(self, number: int) -> int:
        return number // self.stint % len(self.arms[0].teams)

    def first_seed(self, arm: Arm) -> int:
        """Game n has this seed plus n. It has 49 bits, since a spreadsheet keeps only 15 digits."""
        return stream(self.seed, _FIRST_SEEDS + arm.series) >> 15


@dataclass(frozen=True)
class Batch:
    first: int
    count: int
