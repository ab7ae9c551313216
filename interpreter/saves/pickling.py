"""What the first release's pickles of games and states call."""

from __future__ import annotations

from interpreter.play.game import Game, stored_game
from interpreter.play.state import State


def game_from(bundle: str, options: dict[str, str]) -> Game:
    return stored_game(bundle, tuple(options.items()))


def state_from(game: Game, text: str) -> State:
    return game.restore_own(text)
