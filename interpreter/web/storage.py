"""Keeps a table on disk as it changes: one SQLite file, which only its owner can read and one process can use."""

from __future__ import annotations

import contextlib
import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import platformdirs

from interpreter.savefile.playtest import Note
from interpreter.web.lines import Line

_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE rules (digest TEXT PRIMARY KEY, bundle TEXT NOT NULL);
CREATE TABLE lines (number INTEGER PRIMARY KEY, line TEXT NOT NULL);
CREATE TABLE facts (one INTEGER PRIMARY KEY, facts TEXT NOT NULL);
PRAGMA user_version = {_VERSION};
COMMIT;
"""
_MOST_LISTED = 30


class StorageError(Exception):
    pass


@dataclass(frozen=True)
class Stored:
    """`lines` has those that were left under their numbers from 1, and the table's own under lower ones."""

    facts: dict[str, Any]
    lines: dict[int, Line]


@lru_cache(maxsize=64)
def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{path}: {(error.strerror or str(error)).lower()}") from None
    except (sqlite3.Error, ValueError, KeyError, TypeError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise StorageError(f"{path} is open in another rules-run") from None
        raise StorageError(f"{path}: {error if isinstance(error, sqlite3.Error) else 'it is damaged'}") from None


class Storage:
    """Every method raises StorageError. A write is whole, and on the disk when it returns."""

    def __init__(self, path: Path) -> None:
        self.path, self.number = path, int(path.stem)
        self._written: dict[int, Line] = {}
        with _explained(path):
            self._db = sqlite3.connect(path, timeout=0, check_same_thread=False)
            try:
                self._open()
            except BaseException:
                self._db.close()
                raise

    def _open(self) -> None:
        self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; BEGIN EXCLUSIVE; COMMIT;")
        [(version,)] = self._db.execute("PRAGMA user_version")
        if version > _VERSION:
            raise StorageError(f"{self.path} was written by a newer rules-run")
        if not version:
            self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def facts(self) -> dict[str, Any]:
        with _explained(self.path):
            return next((dict(json.loads(text)) for (text,) in self._db.execute("SELECT facts FROM facts")), {})

    def read(self) -> Stored:
        with _explained(self.path):
            rules = dict(self._db.execute("SELECT digest, bundle FROM rules").fetchall())
            for number, text in self._db.execute("SELECT number, line FROM lines"):
                data = json.loads(text)
                notes = tuple(Note(**note) for note in data["notes"])
                self._written[number] = Line(**data | {"rules": rules[data["rules"]], "notes": notes})
            return Stored(self.facts(), dict(self._written))

    def write(self, stored: Stored) -> None:
        known = {digest(line.rules) for line in self._written.values()}
        with _explained(self.path), self._db as db:
            db.execute("REPLACE INTO facts VALUES (1, ?)", [json.dumps(stored.facts)])
            db.executemany("DELETE FROM lines WHERE number = ?", [[n] for n in self._written.keys() - stored.lines])
            for number, line in stored.lines.items():
                if self._written.get(number) is not line:
                    if digest(line.rules) not in known:
                        db.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", [digest(line.rules), line.rules])
                    text = json.dumps(asdict(line) | {"rules": digest(line.rules)})
                    db.execute("REPLACE INTO lines VALUES (?, ?)", [number, text])
        self._written = dict(stored.lines)


class Archive:
    """The tables that have been opened for one rules file, numbered from 1."""

    def __init__(self, game: Path) -> None:
        name = f"{game.stem[:40]}-{digest(str(game.resolve()))[:8]}"
        self.folder = platformdirs.user_state_path("rules-run", appauthor=False) / "tables" / name

    def _path(self, number: int) -> Path:
        return self.folder / f"{number}.sqlite"

    def numbers(self) -> list[int]:
        """The latest first."""
        with _explained(self.folder):
            stems = [path.stem for path in self.folder.glob("*.sqlite")]
        return sorted((int(stem) for stem in stems if stem.isascii() and stem.isdecimal()), reverse=True)

    def open(self, number: int) -> Storage:
        if number not in self.numbers():
            raise StorageError(f"there is no table {number} in {self.folder}")
        return Storage(self._path(number))

    def closed(self) -> dict[int, dict[str, Any]]:
        """The facts of the recent tables that can be read and that nobody has open, the last one used first."""
        found = {}
        for number in self.numbers()[:_MOST_LISTED]:
            with contextlib.suppress(StorageError), contextlib.closing(self.open(number)) as storage:
                found[number] = storage.facts()
        return dict(sorted(found.items(), key=lambda entry: -entry[1].get("when", 0)))

    def discard(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            with contextlib.suppress(OSError):
                self._path(number).unlink()

    def create(self) -> Storage:
        with _explained(self.folder):
            self.folder.parent.mkdir(0o700, parents=True, exist_ok=True)
            self.folder.mkdir(0o700, exist_ok=True)
            while True:
                path = self._path(max(self.numbers(), default=0) + 1)
                with contextlib.suppress(FileExistsError):
                    path.touch(0o600, exist_ok=False)  # SQLite gives its journal the same mode.
                    return Storage(path)
