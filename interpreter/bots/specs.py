"""Reads the names of bots."""

from __future__ import annotations

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from dsl.diagnostics import nearest
from interpreter.bots import parameters
from interpreter.bots.protocol import find_class
from interpreter.errors import SetupError
from interpreter.kernel.bots import GREEDY, RANDOM, SEARCH, TRAINED
from interpreter.learning.coach import find_policy
from interpreter.learning.policy import Policy
from interpreter.play.game import Game

DEFAULT_BOT = "greedy"
DEFAULT_PLAYOUTS, MOST_PLAYOUTS = 200, 1_000_000
_CODES = {"random": RANDOM, "greedy": GREEDY, "search": SEARCH, "trained": TRAINED}
_CHOICES = "the choices are `random`, `greedy`, `search:N`, `trained`, `trained:FILE` and `module:Class`"


@dataclass(frozen=True)
class BotSpec:
    name: str
    code: int | None = None  # for `kernel.bots.Bots.choose`; None for a user's class
    strength: int = 0  # the playouts of `search`
    policy: Policy | None = field(default=None, compare=False, repr=False)  # of `trained:FILE`


def parse_bots(text: str, players: int) -> list[BotSpec]:
    """A bot for each seat, from names with commas between; one name fills every seat. Raises SetupError."""
    names = parameters.split_names(text)
    if len(names) not in (1, players):
        seats = f"{players} seat{'s' * (players != 1)}"
        raise SetupError(f"{len(names)} bots are named for {seats}", "name one for each seat, or one for all")
    return [_parse(name) for name in names] * (players // len(names))


def players_for(game: Game, bots: str | None, people: Collection[int] = ()) -> int:
    """How many play if nobody says: the fewest that seat `people` and these bots. Raises SetupError.

    A list of bots may skip the people's seats. One that is too long for the fewest players is taken to, if it can.
    """
    needed = max(people, default=-1) + 1
    fewest = needed if needed in game.players else game.players.start
    named = len(parameters.split_names(bots or ""))
    if named in (1, fewest):
        return fewest
    for players in (named + len(people), named):
        if players >= fewest and players in game.players:
            return players
    try:
        return game.seats(max(named + len(people), needed))
    except SetupError as error:
        raise SetupError(
            f"{named} bots are named, but {error.message}", "name one for each seat, or one for all"
        ) from None


def _parse(name: str) -> BotSpec:
    bare = parameters.read(name)[0]
    head, colon, tail = bare.partition(":")
    if head == "search" and not tail[:1].isupper():  # A module may be called `search` too.
        playouts = DEFAULT_PLAYOUTS if not colon else int(tail) if re.fullmatch("[0-9]{1,9}", tail) else 0
        playouts *= bare == name
        if not 1 <= playouts <= MOST_PLAYOUTS:
            raise SetupError(f"`{name[:80]}` needs from 1 to {MOST_PLAYOUTS:,} playouts", "write it as `search:200`")
        return BotSpec(f"search:{playouts}", SEARCH, playouts)
    names_class = tail[:1].isupper() and tail.isidentifier() and not os.path.exists(tail)  # noqa: PTH110
    if head == "trained" and colon and not names_class:
        if not tail:
            raise SetupError("`trained:` needs a policy's file", "write `trained:FILE`, or `trained` alone")
        return BotSpec(name, TRAINED, policy=find_policy(tail))
    if name in _CODES:
        return BotSpec(name, _CODES[name])
    if tail.isidentifier() and all(part.isidentifier() for part in head.split(".")) and not head.endswith(".py"):
        find_class(name)
        return BotSpec(name)
    if not name:
        raise SetupError("a bot's name is missing", _CHOICES)
    if head.endswith(".py") or "/" in head:
        raise SetupError(f"`{name[:80]}` names a file", "name its module, as in `my_bot:MyBot`, and run in its folder")
    if head in _CODES:
        raise SetupError(f"`{head}` takes no number", "only `search` does")
    if head.partition("(")[0] in _CODES:
        raise SetupError(f"`{head.partition('(')[0]}` takes no parameters", "only a bot of your own does")
    near = nearest(head, _CODES)
    raise SetupError(f"unknown bot `{name[:80]}`", f"did you mean `{near}`?" if near else _CHOICES)
