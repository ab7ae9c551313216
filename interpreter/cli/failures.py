"""Turns whatever escapes a command into a message and an exit status."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from dsl.diagnostics import RulesError
from interpreter.cli import common, signals
from interpreter.errors import IllegalMove, PlayError, SampleError, SaveError, SetupError

FAULTY_INPUT, WRONG_USAGE = 1, 2
PIPE_CLOSED = 141  # as a shell reports that signal
TRACEBACKS = "RULES_RUN_TRACEBACK"


@contextmanager
def explained(ctx: click.Context) -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.showwarning = _show_warning
        try:
            try:
                yield
            finally:
                sys.stdout.flush()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (Exception, KeyboardInterrupt) as error:
            if os.environ.get(TRACEBACKS):
                raise
            ctx.exit(_explain(error, ctx))


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    common.warn(" ".join(str(message).split()))


def _explain(error: BaseException, ctx: click.Context) -> int:
    from interpreter.bots import BotError

    match error:
        case KeyboardInterrupt() | click.Abort():
            click.echo(err=True)
            return signals.exit_status()
        case BrokenPipeError():
            _discard_output()
            return PIPE_CLOSED
        case RulesError():
            common.show_diagnostics(error.diagnostics)
            if isinstance(error, PlayError) and (command := common.reproduction(ctx, error)):
                common.note(f"  to see it again: {command}")
        case SetupError():
            common.complain(error.message, error.help)
            return FAULTY_INPUT if isinstance(error, BotError) else WRONG_USAGE
        case SaveError():
            common.complain(error.message, error.help)
        case IllegalMove() | SampleError():
            common.complain(str(error))
        case OSError():
            _discard_output()
            cause = error.strerror or str(error)
            common.complain(f"{error.filename}: {cause}" if error.filename else cause)
        case MemoryError():
            common.complain("there is not enough memory to go on")
        case _:
            help = f"if no bot of yours raised it, it is a fault in rules-run; set {TRACEBACKS}=1 to see where"
            common.complain(f"unexpected {type(error).__name__}: {error}", help)
    return FAULTY_INPUT


def _discard_output() -> None:
    """Python flushes standard output once more on leaving, and would report a second failure."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
