"""Files on disk: reading a save, and the one way in which anything is written."""

from __future__ import annotations

import contextlib
import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from interpreter.errors import SetupError
from interpreter.savefile.format import MOST_BYTES

if TYPE_CHECKING:
    from interpreter.play.game import Game

FileName = str | os.PathLike[str]
Content = str | bytes | Iterable[str] | Iterable[bytes]


def read_save(path: FileName) -> bytes:
    """A file's contents, or just enough of them to show that they are too long. Raises OSError."""
    with Path(path).open("rb") as stream:
        return stream.read(MOST_BYTES + 1)


class Output:
    """A file to be written. Make it before the long work, since that checks it; checking changes nothing on disk.

    Under any name or link, it may not be a file that one of `games` was read from, a card's picture, Python code that
    has been imported (such as a bot), or a file in `keep`, which says what each is: `{path: "the recording"}`. That
    raises SetupError. A file that cannot be written raises OSError, with its name. `parents` makes missing folders.
    """

    def __init__(
        self, path: FileName, *games: Game, keep: Mapping[str, str] | None = None, parents: bool = False
    ) -> None:
        self.name = os.fspath(path)
        if not self.name or "\0" in self.name:
            raise SetupError("the file to write needs a name")
        self._games, self._keep, self._parents = games, dict(keep or {}), parents
        with _named(self.name):
            if not self.is_stream:
                folder = self._target().parent
                while parents and not folder.exists():
                    folder = folder.parent
                with _draft(folder / "check"):
                    pass

    @property
    def is_stream(self) -> bool:
        """A pipe, a device, or the file that standard output goes to. It is written to as it is, never replaced."""
        status = _status(self.name)
        if status is None or stat.S_ISDIR(status.st_mode):
            return False
        return not stat.S_ISREG(status.st_mode) or _standard_stream(status) is not None

    @property
    def has_contents(self) -> bool:
        """Whether writing would replace something."""
        status = _status(os.path.realpath(self.name))
        return status is not None and status.st_size > 0 and not self.is_stream

    def write(self, content: Content) -> None:
        """Leaves the file with all of the content, which may come in pieces, or else as it was. Text becomes UTF-8."""
        pieces: Iterable[str | bytes] = [content] if isinstance(content, str | bytes) else content
        data = (piece.encode("utf-8") if isinstance(piece, str) else piece for piece in pieces)
        with _named(self.name):
            if self.is_stream:
                self._write_to_stream(data)
            else:
                self._replace(data)

    def _write_to_stream(self, data: Iterable[bytes]) -> None:
        status = Path(self.name).stat()
        if stat.S_ISREG(status.st_mode):
            self._refuse_inputs(Path(os.path.realpath(self.name)))
        number = _standard_stream(status)
        with open(self.name if number is None else os.dup(number), "wb") as stream:  # noqa: PTH123
            stream.writelines(data)

    def _replace(self, data: Iterable[bytes]) -> None:
        target = self._target()  # again, since a link may have moved during the work
        if self._parents:
            target.parent.mkdir(parents=True, exist_ok=True)
        with _draft(target) as (draft, stream):
            if status := _status(target):
                draft.chmod(stat.S_IMODE(status.st_mode))
            stream.writelines(data)
            stream.flush()
            os.fsync(stream.fileno())
            stream.close()  # Windows renames no open file.
            draft.replace(target)

    def _target(self) -> Path:
        """The file behind any links, if it may be replaced."""
        target = Path(os.path.realpath(self.name))
        self._refuse_inputs(target)
        with contextlib.suppress(FileNotFoundError):
            target.stat()  # It raises on a loop of links, and on a name that is too long.
            if not os.access(target, os.W_OK):  # Renaming would get round a designer's "read only".
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if target.is_dir() or self.name.endswith(("/", os.sep)):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        return target

    def _refuse_inputs(self, target: Path) -> None:
        status = _status(target)
        inputs = [*(each for game in self._games for each in _files_of(game)), *self._keep.items()]
        if status:
            inputs += [(file, "Python code that is in use") for file in imported_files().values()]
        for path, what in inputs:
            if status is None:
                # A file that was looked for in vain counts too: once written, it would be read in place of another.
                if "\0" not in path and Path(os.path.realpath(path)) == target:
                    raise SetupError(f"writing {self.name} would take the place of {what}", "give another name")
            elif (other := _status(path)) and os.path.samestat(status, other):
                place = "" if os.path.normpath(path) == os.path.normpath(self.name) else f" ({path})"
                raise SetupError(f"writing {self.name} would overwrite {what}{place}", "give another name")


def write_atomically(path: FileName, text: Content) -> None:
    """`Output(path).write(text)`, for a file that is made from no other."""
    Output(path).write(text)


def _files_of(game: Game) -> Iterator[tuple[str, str]]:
    for path in game.files.paths:
        yield str(path), f"a file that {game.name} is read from"
    pictures = {face.image.replace("\\", "/") for face in game.rules.faces if face.image}
    for folder in {path.parent for path in game.files.paths}:
        for picture in pictures:
            yield str(folder / picture), f"a card's picture in {game.name}"


def imported_files() -> dict[str, str]:
    """The file of each Python module that is in use, by the module's name."""
    # Asking a lazy module for an attribute could make it import something.
    files = {name: getattr(module, "__dict__", {}).get("__file__") for name, module in sys.modules.copy().items()}
    return {name: file for name, file in files.items() if isinstance(file, str)}


def _status(path: FileName) -> os.stat_result | None:
    try:
        return os.stat(path)  # noqa: PTH116 - a Path would drop a final slash
    except (OSError, ValueError):
        return None


def _standard_stream(status: os.stat_result) -> int | None:
    for number in (1, 2):
        with contextlib.suppress(OSError):
            if stat.S_ISREG(status.st_mode) and os.path.samestat(status, os.fstat(number)):
                return number
    return None


@contextlib.contextmanager
def _draft(target: Path) -> Iterator[tuple[Path, BinaryIO]]:
    """A new file beside the target, which is gone afterwards unless it has been renamed."""
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            yield draft, stream
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def _named(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), name) from None
