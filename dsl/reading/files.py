"""Finding and reading the files that a game refers to."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from dsl import limits
from dsl.diagnostics import suggest
from dsl.format import SHEET_SUFFIXES
from dsl.reading.bundle import Document, pack
from dsl.reading.problems import Unreadable, shown

GAME_SUFFIXES = (".yaml", ".yml")


class Files:
    """Where referenced files are looked for, which may be read, and a record of those that were.

    `shipped` is the folder of shipped games, with their `decks` beside it. `root` confines every other read to one
    folder. `overrides` maps absolute paths to an editor's unsaved text.
    """

    def __init__(
        self, shipped: Path | None = None, root: Path | None = None, overrides: Mapping[str, str] | None = None
    ) -> None:
        self.shipped = shipped
        self.root = root
        self.paths: list[Path] = []
        self._overrides = {_real(Path(path)): text for path, text in (overrides or {}).items()}
        self._game: Document | None = None
        self._opened: dict[Path, Document] = {}

    def bundle(self) -> dict[str, Any]:
        """The last game read, with every file that it rests on, as JSON-ready data for `read_bundle`."""
        if self._game is None:
            raise ValueError("no game has been read")
        return pack(self._game)

    def begin(self, game: Document) -> None:
        """Start on a game, forgetting the contents of files read for an earlier one."""
        self._game = game
        self._opened = {_real(game.path): game} if game.path else {}

    def open(self, path: Path) -> Document:
        """The file that the user named. It may be a pipe."""
        if "\0" in str(path):
            raise Unreadable("there is no such file")
        self._permit(path)
        self._record(path)
        text = self._overrides.get(_real(path))
        document = Document(str(path), self._read(path) if text is None else text, path, path.parent)
        if path.suffix == ".yaml" and _real(path.parent) in map(_real, self._base_folders()):
            document.encoding = "utf-8"
        return document

    def follow(self, origin: Document, reference: str, *, game: bool) -> Document:
        """The base game or the sheet that `origin` calls `reference`."""
        if "\0" in reference or len(reference) > 1000:
            raise Unreadable("that is not a file's name")
        written = Path(reference.replace("\\", "/"))
        refusal = None
        for path in self._candidates(origin, written, game):
            try:
                self._permit(path)
            except Unreadable as outside:
                refusal = outside
                continue
            self._record(path)
            real = _real(path)
            if real in self._overrides or os.path.isfile(real):  # noqa: PTH113 (Path.is_file raises on long names)
                if real not in self._opened:
                    self._opened[real] = self.open(_tidied(path))
                origin.refers[reference] = self._opened[real]
                return self._opened[real]
        if refusal and not (game and _is_bare(written)):
            raise refusal
        raise self._missing(origin, written, game)

    def _candidates(self, origin: Document, written: Path, game: bool) -> Iterator[Path]:
        names = [str(written)]
        if game and written.suffix.lower() not in GAME_SUFFIXES:
            names = [f"{written}{suffix}" for suffix in GAME_SUFFIXES] + (names if written.suffix else [])
        beside = [origin.folder / name for name in names] if origin.folder is not None else []
        itself = [path for path in beside if origin.path and _real(path) == _real(origin.path)]
        yield from (path for path in beside if path not in itself)
        if game and _is_bare(written):
            yield from (folder / names[0] for folder in self._base_folders())
        yield from itself

    def _shipped_folders(self) -> list[Path]:
        return [self.shipped, self.shipped / "variants"] if self.shipped else []

    def _base_folders(self) -> list[Path]:
        """Where `extends` looks. A deck is no game by itself."""
        return [*self._shipped_folders(), self.shipped.parent / "decks"] if self.shipped else []

    def _missing(self, origin: Document, written: Path, game: bool) -> Unreadable:
        choices = []
        if game and _is_bare(written):
            choices += [Path(name).stem for folder in self._base_folders() for name in _list(folder, GAME_SUFFIXES)]
        if origin.folder is None:
            why = "rules given as text can extend only a shipped game, and name no other file"
            return Unreadable(why, suggest(str(written), choices))
        folder = origin.folder / written.parent
        if self._allows(folder):
            names = _list(folder, GAME_SUFFIXES if game else SHEET_SUFFIXES)
            choices += [str(written.parent / name) for name in names if folder / name != origin.path]
        what = "shipped game or file" if game and _is_bare(written) else "file"
        where = f"paths start from the folder of {shown(Path(origin.name).name)}"
        return Unreadable(f"there is no such {what}", suggest(str(written), choices) or where)

    def _allows(self, path: Path) -> bool:
        folders = [folder for folder in (self.root, *self._base_folders()) if folder is not None]
        return self.root is None or any(_real(path).is_relative_to(_real(folder)) for folder in folders)

    def _permit(self, path: Path) -> None:
        if not self._allows(path):
            raise Unreadable("it is outside the folder that this game may read from")

    def _record(self, path: Path) -> None:
        if path not in self.paths:
            self.paths.append(path)

    def _read(self, path: Path) -> bytes:
        try:
            if path.is_dir():
                inside = suggest("", [str(path / name) for name in _list(path, GAME_SUFFIXES)])
                raise Unreadable("it is a folder, not a file", inside)
            with path.open("rb") as stream:
                return stream.read(limits.FILE_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            near = _list(path.parent, GAME_SUFFIXES) if self._allows(path.parent) else []
            if _is_bare(path) and not path.suffix:
                near += [Path(name).stem for folder in self._shipped_folders() for name in _list(folder, GAME_SUFFIXES)]
            raise Unreadable("there is no such file", suggest(path.name, near)) from None
        except OSError as error:
            raise Unreadable((error.strerror or "the system refused").lower()) from None


def _is_bare(written: Path) -> bool:
    return len(written.parts) == 1 and not written.is_absolute()


def _tidied(path: Path) -> Path:
    """Without `folder/..`, unless a link makes that another file."""
    short = Path(os.path.normpath(path))
    return short if _real(short) == _real(path) else path


def _real(path: Path) -> Path:
    # Unlike Path.resolve, this does not raise on a loop of links.
    return Path(os.path.realpath(path))


def _list(folder: Path, suffixes: tuple[str, ...]) -> list[str]:
    try:
        return sorted(path.name for path in folder.iterdir() if path.suffix.lower() in suffixes)
    except OSError:
        return []
