"""Saves on disk."""

from __future__ import annotations

import contextlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from interpreter.saves.format import MOST_BYTES


def read_save(path: str | os.PathLike[str]) -> bytes:
    """A file's contents, or just enough of them to show that they are too long. Raises OSError."""
    with Path(path).open("rb") as stream:
        return stream.read(MOST_BYTES + 1)


def write_atomically(path: str | os.PathLike[str], text: str | Iterable[str]) -> None:
    """Leaves the file with all of the text, which may come in pieces, or else as it was. Raises OSError."""
    data = (piece.encode("utf-8") for piece in ([text] if isinstance(text, str) else text))
    try:
        mode = Path(path).stat().st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        with Path(path).open("wb") as device:  # a pipe or a device must not be replaced by a file
            device.writelines(data)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))
            stream.writelines(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except BaseException as failure:
        with contextlib.suppress(OSError):
            draft.unlink()
        if isinstance(failure, OSError):
            raise OSError(failure.errno, failure.strerror, os.fspath(path)) from None
        raise
