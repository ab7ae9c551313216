"""The settings that every environment for learners shares, checked."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from interpreter.bots import BotSpec, parse_bots, split_names
from interpreter.errors import SetupError
from interpreter.play.game import Game
from interpreter.play.loading import load
from interpreter.play.origins import whole

Reward = Literal["score", "win"]
Illegal = Literal["raise", "replace"]
AnyGame = Game | str | os.PathLike[str]
Opponents = Mapping[int, str] | Sequence[str | None]
USUAL_HISTORY, LONGEST_HISTORY = 16, 256


@dataclass(frozen=True)
class Settings:
    game: Game
    players: int
    pays_scores: bool
    max_moves: int
    history: int
    bots: dict[int, BotSpec]  # by seat
    replaces: bool  # a forbidden action with the next that is allowed

    @property
    def learners(self) -> list[int]:
        return [seat for seat in range(self.players) if seat not in self.bots]


def loaded(game: AnyGame, options: Mapping[str, Any] | None) -> Game:
    if isinstance(game, Game) and options:
        raise SetupError("that game is loaded already", "give the options to `load`")
    return game if isinstance(game, Game) else load(game, options)


def checked(
    game: AnyGame,
    players: int | None,
    options: Mapping[str, Any] | None,
    reward: Reward | None,
    max_moves: int,
    history: int,
    bots: Opponents | None,
    illegal: Illegal,
) -> Settings:
    """Raises SetupError, or RulesError."""
    if reward not in (None, "score", "win"):
        raise SetupError(f"`reward` is `score` or `win`, not {reward!r}")
    if illegal not in ("raise", "replace"):
        raise SetupError(f"`illegal` is `raise` or `replace`, not {illegal!r}")
    if (whole(max_moves) or 0) < 1:
        raise SetupError(f"`max_moves` is a whole number from 1 up, not {max_moves!r}")
    length = USUAL_HISTORY * history if isinstance(history, bool) else whole(history)
    if length is None or not 0 <= length <= LONGEST_HISTORY:
        raise SetupError(f"`history` is True, or a number of moves up to {LONGEST_HISTORY}, not {history!r}")
    game = loaded(game, options)
    if players is None and isinstance(bots, Sequence) and not isinstance(bots, str) and len(bots) in game.players:
        players = len(bots)
    players = game.seats(players)
    pays_scores = reward == "score" if reward else bool(game.rules.winner.payoff)
    limit = min(int(max_moves), 2**31 - 1)
    seated = {} if bots is None else _seated(bots, players)
    return Settings(game, players, pays_scores, limit, length, seated, illegal == "replace")


def _seated(bots: Opponents, players: int) -> dict[int, BotSpec]:
    how = 'write it as `{1: "greedy"}` or `[None, "greedy"]`'
    if isinstance(bots, str) or not isinstance(bots, Mapping | Sequence):
        raise SetupError("`bots` must say which seats they take", how)
    if not isinstance(bots, Mapping) and len(bots) != players:
        raise SetupError(f"`bots` lists {len(bots)} of the {players} seats", how)
    seated = {}
    for written, name in bots.items() if isinstance(bots, Mapping) else enumerate(bots):
        if (seat := whole(written)) is None or not 0 <= seat < players:
            raise SetupError(f"there is no seat {written!r} for a bot: seats run from 0 to {players - 1}")
        if name is not None:
            if not isinstance(name, str) or split_names(name)[1:]:
                raise SetupError(f"seat {seat} needs the name of one bot, not {name!r:.80}", how)
            seated[seat] = parse_bots(name, 1)[0]
    if len(seated) == players:
        raise SetupError("bots fill every seat", "leave one for a learner")
    return seated


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8)) >> 11
