"""Saves and recordings, which are one format: the rules, where the game began, and the moves' texts."""

from interpreter.errors import SaveError
from interpreter.play.restoring import from_the_start
from interpreter.play.saving import save
from interpreter.saves.files import read_save, write_atomically
from interpreter.saves.opening import open_recording, replay_on, restore, restore_on

__all__ = [
    "SaveError",
    "from_the_start",
    "open_recording",
    "read_save",
    "replay_on",
    "restore",
    "restore_on",
    "save",
    "write_atomically",
]
