"""Says on standard error, whatever the command, when a game's deck may be wrong."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager
from pathlib import PurePath

from dsl.diagnostics import Diagnostic, reporting_doubts
from interpreter.cli import common


def showing_doubts() -> AbstractContextManager[None]:
    """Each is shown once, however often a command loads the game, and never by a worker that it forks."""
    shown: set[tuple[str, int, str]] = set()
    process = os.getpid()

    def show(doubt: Diagnostic) -> None:
        key = PurePath(doubt.file).name, doubt.line, doubt.message  # a save keeps no folders
        if key not in shown and os.getpid() == process:
            shown.add(key)
            common.show_diagnostics([doubt])

    return reporting_doubts(show)
