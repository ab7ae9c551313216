"""Standard input, output and error."""

from __future__ import annotations

import io
import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, TextIO

import click

OWN_PROCESS = object()  # a context's `obj`, unless another program has called the command
_RESERVED = "rules-run.output"
_POLL_SECONDS = 0.2


def prepare() -> None:
    """A closed stream becomes the null device, which also keeps the next file opened from taking its number."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            stream = open(os.devnull, "r" if name == "stdin" else "w", encoding="utf-8")  # noqa: PTH123, SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)
        if name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A card's name may be beyond the terminal's encoding.


class _Input(io.FileIO):
    """Waits in short spells. Python would leave a signal that lands just before a read unhandled until input came."""

    def readinto(self, buffer: Any, /) -> int | None:
        while not select.select([self], [], [], _POLL_SECONDS)[0]:
            pass
        return super().readinto(buffer)


def make_input_interruptible() -> None:
    stdin = sys.__stdin__
    if os.name == "posix" and stdin and stdin is sys.stdin:  # Windows can select only on sockets.
        buffer = io.BufferedReader(_Input(stdin.fileno(), closefd=False))
        sys.stdin = io.TextIOWrapper(buffer, stdin.encoding, stdin.errors, newline="\n")


@contextmanager
def reserve_output() -> Iterator[TextIO]:
    """Gives standard output for machine-readable results alone. Whatever else is printed goes to standard error."""
    ctx = click.get_current_context()
    if ctx.obj is OWN_PROCESS:
        # The descriptor is redirected, and never restored: a bot may print from a worker, from C, or at exit.
        with open(os.dup(sys.stdout.fileno()), "w", encoding="utf-8") as reserved:  # noqa: PTH123
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            yield ctx.meta.setdefault(_RESERVED, reserved)
    else:
        ctx.meta[_RESERVED] = sys.stdout
        with redirect_stdout(sys.stderr):
            yield ctx.meta[_RESERVED]


def output() -> TextIO:
    """Standard output, reserved or not."""
    ctx = click.get_current_context(silent=True)
    reserved: TextIO | None = ctx.meta.get(_RESERVED) if ctx else None
    return reserved or sys.stdout
