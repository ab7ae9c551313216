"""What pickles of games and states call. A pickle holds a save's text, never compiled code, so these names stay."""

from __future__ import annotations

from interpreter.play.game import Game
from interpreter.play.state import State
from interpreter.saves.restoring import restore_on, stored_game
from interpreter.saves.writing import save


def game_from(bundle: str, options: dict[str, str]) -> Game:
    return stored_game(bundle, tuple(options.items()))


def state_text(state: State) -> str:
    """A save without the rules, which many states in one pickle share."""
    return save(state, rules="{}")


def state_from(game: Game, text: str) -> State:
    return restore_on(game, text, own_rules=True)
