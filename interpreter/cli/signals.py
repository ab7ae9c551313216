"""Makes SIGTERM and SIGHUP end a command as Ctrl-C does, by raising KeyboardInterrupt."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

import click

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP")
# `timeout`, and a terminal that closes, send their signal twice. The second must not cut the saving short.
_REPEAT_SECONDS = 0.5
_RESEND_SECONDS = 0.01
_RECEIVED = "rules-run.signal"


@contextmanager
def interrupting(ctx: click.Context) -> Iterator[None]:
    """A signal that is ignored, as under `nohup`, stays so."""
    terminals = [number for number in (1, 2) if os.isatty(number)]
    last = -_REPEAT_SECONDS
    report_unraisable = sys.unraisablehook
    resends: list[threading.Timer] = []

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

    def resend(unraisable: sys.UnraisableHookArgs) -> None:
        """Python drops what is raised in a finalizer. Sent again at once, the signal would be dropped here too."""
        nonlocal last
        if unraisable.exc_type is KeyboardInterrupt and _RECEIVED in ctx.meta:
            last = -_REPEAT_SECONDS
            resends.append(threading.Timer(_RESEND_SECONDS, _send_to_main_thread, [ctx.meta[_RECEIVED]]))
            resends[-1].start()
        else:
            report_unraisable(unraisable)

    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in _NAMES if is_main and hasattr(signal, name)]
    before = {number: signal.getsignal(number) for number in numbers}
    before = {number: handler for number, handler in before.items() if handler not in (signal.SIG_IGN, None)}
    try:
        if before:
            sys.unraisablehook = resend
        for number in before:
            signal.signal(number, interrupt)
        yield
    finally:
        for timer in resends:
            timer.cancel()
        if before:
            sys.unraisablehook = report_unraisable
        for number, handler in before.items():
            signal.signal(number, handler)


def _send_to_main_thread(number: int) -> None:
    if hasattr(signal, "pthread_kill"):
        signal.pthread_kill(threading.main_thread().ident or 0, number)
    else:
        signal.raise_signal(number)


def exit_status() -> int:
    """What a shell reports for the signal that interrupted the command: 130 after Ctrl-C."""
    return 128 + int(click.get_current_context().meta.get(_RECEIVED, signal.SIGINT))
