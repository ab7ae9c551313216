"""From a file, a shipped game's name or a text to a Game."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dsl.diagnostics import Report
from dsl.reading import Files, read_game, read_game_text
from interpreter.play.game import Game, checked

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the games inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "games" if (_PACKAGE / "games").is_dir() else _PACKAGE.parent / "games"


def shipped_games() -> dict[str, Path]:
    """The games and variants that come with rules-run, by name."""
    return {path.stem: path for path in [*sorted(SHIPPED.glob("*.yaml")), *sorted(SHIPPED.glob("variants/*.yaml"))]}


def shipped_bases() -> list[str]:
    """The names that `extends` takes: the games, and the decks that are no games by themselves."""
    return [*shipped_games(), *(path.stem for path in sorted(SHIPPED.parent.glob("decks/*.yaml")))]


def locate(game: str | os.PathLike[str], root: Path | None = None) -> Path:
    """The file that a path or a shipped game's name stands for. A file that exists wins."""
    path = Path(game) if root is None else root / game
    return path if os.path.isfile(path) else shipped_games().get(str(game), path)  # noqa: PTH113 - it never raises


def load(
    game: str | os.PathLike[str],
    options: Mapping[str, Any] | None = None,
    *,
    root: str | os.PathLike[str] | None = None,
) -> Game:
    """Loads a rules file, or a shipped game by name. Raises RulesError with every mistake.

    `options` maps names to values, or to their YAML text. With `root`, a relative path starts there, and no file
    outside that folder is read but the shipped games.
    """
    folder = None if root is None else Path(root)
    report, files = Report(), Files(SHIPPED, folder)
    return checked(read_game(locate(game, folder), files, report), files, report, options)


def loads(
    text: str,
    options: Mapping[str, Any] | None = None,
    *,
    name: str = "<text>",
    root: str | os.PathLike[str] | None = None,
) -> Game:
    """Loads rules from a text. They may refer to shipped games, and to files inside `root` if that is given."""
    folder = None if root is None else Path(root)
    report, files = Report(), Files(SHIPPED, folder)
    return checked(read_game_text(text, name, folder, files, report), files, report, options)
