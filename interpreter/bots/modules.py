"""The Python files that users' bots consist of, for a process that lives on while they are edited."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from interpreter.bots.protocol import BotError, find_class
from interpreter.saves.files import imported_files

_NEVER = ("__main__", "__mp_main__", "dsl", "interpreter")
_LIBRARIES = ("site-packages", "dist-packages")


def digests(bots: Iterable[str]) -> dict[str, str]:
    """A digest of each imported module of these bots, which is the same on any machine."""
    return {
        name: hashlib.sha256(b"\n".join(file.read_bytes().splitlines())).hexdigest()
        for name, file in _modules(bots).items()
        if file.is_file()
    }


def import_again(bots: Iterable[str], expected: Mapping[str, str]) -> None:
    """Imports the bots as their files now are. Raises BotError if those are not the files that `digests` described."""
    bots = list(bots)
    for name in _modules(bots):
        del sys.modules[name]
    for bot in bots:
        find_class(bot)
    for name, digest in digests(bots).items():
        if expected.get(name, digest) != digest:
            message = f"a worker has another version of `{name}`, in {sys.modules[name].__file__}"
            raise BotError(message, "copy your version to every worker")


def _modules(bots: Iterable[str]) -> dict[str, Path]:
    """Each bot's package and, unless that is installed among the libraries, whatever was imported from beside it."""
    files = {name: Path(file) for name, file in imported_files().items()}
    # A package with compiled parts cannot be imported twice.
    kept = {*_NEVER, *(name.partition(".")[0] for name, file in files.items() if file.suffix != ".py")}
    files = {name: file for name, file in files.items() if name.partition(".")[0] not in kept}
    named = {bot.partition(":")[0] for bot in bots}
    packages = {name.partition(".")[0] for name in named}
    folders = {_imported_from(name, files[name]) for name in named & files.keys()}
    folders = {folder for folder in folders if folder.name not in _LIBRARIES}
    return {
        name: file
        for name, file in files.items()
        if name.partition(".")[0] in packages or _imported_from(name, file) in folders
    }


def _imported_from(name: str, file: Path) -> Path:
    for _ in range(name.count(".") + 1 + (file.stem == "__init__")):
        file = file.parent
    return file
