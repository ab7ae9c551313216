"""Shows on standard error how training is going, in whichever command a bot has to learn."""

from __future__ import annotations

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from dsl.diagnostics import printable
from interpreter.learning.progress import Standing, listeners

_ON_TERMINAL, _OTHERWISE = 0.2, 10.0  # seconds between updates


class TrainingLine:
    """One line that is rewritten on a terminal, and otherwise a line now and then."""

    def __init__(self) -> None:
        self._due, self._is_open = 0.0, False

    def __call__(self, title: str, standing: Standing) -> None:
        on_terminal, now = sys.stderr.isatty(), time.monotonic()
        if standing.part >= 1:
            self.close()
        elif now >= self._due:
            self._due = now + (_ON_TERMINAL if on_terminal else _OTHERWISE)
            text = f"{printable(title)}: {standing.part:.0%}, {standing.games:,} games{_strength(standing)}"
            if on_terminal:
                text, self._is_open = f"\r{text[: shutil.get_terminal_size().columns - 1]}\x1b[K", True
            with suppress(OSError):  # A closed terminal must not end the training.
                click.echo(text, nl=not on_terminal, err=True)

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            with suppress(OSError):
                click.echo("\r\x1b[K", nl=False, err=True)


def _strength(standing: Standing) -> str:
    if standing.share is None:
        return ""
    if standing.together:
        return f"; wins about {standing.share:.0%}, scoring {standing.lead:.1f}"
    if standing.is_for_payoff:
        return f"; leads greedy by about {standing.lead:+.1f} points"
    return f"; wins about {standing.share:.0%} against greedy"


@contextmanager
def showing_training() -> Iterator[None]:
    listeners.append(line := TrainingLine())
    try:
        yield
    finally:
        listeners.remove(line)
        line.close()
