"""Saves on disk."""

from __future__ import annotations

import contextlib
import os
import stat
from pathlib import Path

from interpreter.saves.format import MOST_BYTES


def read_save(path: str | os.PathLike[str]) -> bytes:
    """A file's contents, or just enough of them to show that they are too long. Raises OSError."""
    with Path(path).open("rb") as stream:
        return stream.read(MOST_BYTES + 1)


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Leaves the file with all of the text, or else as it was. Raises OSError."""
    data = text.encode("utf-8")
    try:
        mode = Path(path).stat().st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        Path(path).write_bytes(data)  # a pipe or a device must not be replaced by a file
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except BaseException as failure:
        with contextlib.suppress(OSError):
            draft.unlink()
        if isinstance(failure, OSError):
            raise OSError(failure.errno, failure.strerror, os.fspath(path)) from None
        raise
