"""Every rules file that the battery covers."""

from functools import cache
from pathlib import Path

from interpreter import load

ROOT = Path(__file__).parents[2]
FILES = {
    path.stem: path
    for folder in ("games", "tests/games/files", "tests/battery/files")
    for path in sorted((ROOT / folder).rglob("*.yaml"))
}


@cache
def game_named(name):
    return load(FILES[name])


TABLES = [(name, players) for name in FILES for players in game_named(name).players]
