"""Makes SIGTERM and SIGHUP end a command as Ctrl-C does, by raising KeyboardInterrupt."""

from __future__ import annotations

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

import click

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP")
# `timeout`, and a terminal that closes, send their signal twice. The second must not cut the saving short.
_REPEAT_SECONDS = 0.5
_RECEIVED = "rules-run.signal"


@contextmanager
def interrupting(ctx: click.Context) -> Iterator[None]:
    """A signal that is ignored, as under `nohup`, stays so."""
    terminals = [number for number in (1, 2) if os.isatty(number)]
    last = -_REPEAT_SECONDS

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal last
        if time.monotonic() - last < _REPEAT_SECONDS:
            return
        last = time.monotonic()
        ctx.meta.setdefault(_RECEIVED, number)
        for terminal in terminals:
            if not os.isatty(terminal):  # It has closed, and writing to it would fail before the files are written.
                os.dup2(os.open(os.devnull, os.O_WRONLY), terminal)
        raise KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in _NAMES if is_main and hasattr(signal, name)]
    before = {number: signal.getsignal(number) for number in numbers}
    before = {number: handler for number, handler in before.items() if handler not in (signal.SIG_IGN, None)}
    try:
        for number in before:
            signal.signal(number, interrupt)
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def exit_status() -> int:
    """What a shell reports for the signal that interrupted the command: 130 after Ctrl-C."""
    return 128 + int(click.get_current_context().meta.get(_RECEIVED, signal.SIGINT))
