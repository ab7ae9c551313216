"""Opens a save under its own rules, or under others."""

from __future__ import annotations

from interpreter.play.game import Game, stored_game
from interpreter.play.restoring import on_own_rules, own_game, replayed_on
from interpreter.play.state import State
from interpreter.savefile.format import parse


def restore(text: str | bytes) -> State:
    """The state that `State.to_json` saved, under the rules inside the save. Raises SaveError."""
    save = parse(text)
    return on_own_rules(own_game(save, stored_game), save)


open_recording = restore


def restore_on(game: Game, text: str | bytes, *, own_rules: bool = False) -> State:
    return game.restore_own(text) if own_rules else game.restore(text)


def replay_on(game: Game, recording: str | bytes | State) -> tuple[State, str | None]:
    """Replays a game under other rules as far as its moves stay legal, and says what stopped it, if anything did.

    Raises SaveError if the recording cannot be read, or cannot even begin under these rules.
    """
    return replayed_on(game, parse(recording.to_json() if isinstance(recording, State) else recording), stored_game)
