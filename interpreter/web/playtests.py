"""The folder in which finished games are kept."""

from __future__ import annotations

import time
from itertools import count
from pathlib import Path

from interpreter.saves.files import Output


class Playtests:
    """Raises OSError or SetupError if games cannot be written there."""

    def __init__(self, folder: str | Path, game: str) -> None:
        self.folder, self._game = Path(folder).absolute(), game
        Output(self.folder / self._new_name(), parents=True)

    def _new_name(self) -> str:
        stem = f"{self._game}-{time.strftime('%Y-%m-%d-%H%M%S')}"
        names = (f"{stem}{f'-{number}' * (number > 1)}.json" for number in count(1))
        return next(name for name in names if not (self.folder / name).exists())

    def keep(self, recording: str, name: str | None) -> str:
        """Writes a game, under the name that it was given before if it has one."""
        name = name or self._new_name()
        Output(self.folder / name, parents=True).write(recording)
        return name
