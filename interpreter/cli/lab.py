"""What `simulate`, `compare` and `sweep` share: their flags, the progress bar and the outputs."""

from __future__ import annotations

import importlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any

import click

from interpreter.cli import common, signals
from interpreter.cli.failures import FAULTY_INPUT
from interpreter.errors import SetupError
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.play.game import Game
from interpreter.saves.files import Output

if TYPE_CHECKING:
    from interpreter.balance import Report

_BAR_AFTER, _BAR_EVERY, _LINE_EVERY = 0.5, 0.1, 15.0  # seconds
_FILE = click.Path(dir_okay=False, readable=False)
_FLAGS = (
    click.option(
        "--games", "-n", type=common.WholeNumber(1, 10**12), default=1000, metavar="N", help="How many. Default: 1000."
    ),
    common.players,
    click.option("--bots", metavar="NAMES", help="A bot for each seat, or one for all. Default: random."),
    click.option("--rotate", is_flag=True, help="Move every bot on by one seat after each game."),
    click.option(
        "--training",
        type=common.WholeNumber(1, 10**12),
        metavar="N",
        help="Train `trained` bots on this many games, not for about a minute.",
    ),
    common.settings,
    common.seed,
    common.as_json,
    click.option("--csv", type=_FILE, metavar="FILE", help="Write a row for each game."),
    click.option("--html", type=_FILE, metavar="FILE", help="Write the report as one page, with charts."),
    click.option(
        "--move-limit",
        type=common.WholeNumber(1, 10**7),
        default=MOVE_LIMIT,
        metavar="N",
        help=f"Count a game as unfinished after this many decisions. Default: {MOVE_LIMIT}.",
    ),
    common.engine,
    common.jobs,
    click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
)


def flags(function: common.Function) -> common.Function:
    for flag in reversed(_FLAGS):
        function = flag(function)
    return function


def run(function: str, sources: Sequence[str], given: dict[str, Any]) -> None:
    """Calls the lab's function of this name with the flags given, and writes out its report."""
    # The lab multiplies no matrices, and starting threads for that takes longer than a short run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from interpreter import balance
    from interpreter.balance.session import policy_files

    as_json, html = given.pop("as_json"), given.pop("html")
    given |= {"options": given.pop("settings"), "jobs": given["jobs"] or cores()}
    if given["csv"] == "":
        raise click.UsageError("--csv needs a file's name")
    status, report, page = 0, None, None

    def before_play(games: Sequence[Game]) -> None:
        nonlocal page
        if html is not None:
            keep = {given["csv"]: "the file for --csv"} if given["csv"] else {}
            page = Output(html, *games, keep=keep | policy_files(given["bots"]))
            importlib.import_module("interpreter.balance.page")  # Now, so that Ctrl-C need not wait for Matplotlib.

    try:
        with _progress() as progress:
            report = getattr(balance, function)(*sources, **given, progress=progress, before_play=before_play)
    except balance.Interrupted as stop:
        status, report = signals.exit_status(), stop.report
    except balance.WorkersLost as loss:
        common.complain(str(loss), "the report covers the games that were played" if loss.report else None)
        status, report = FAULTY_INPUT, loss.report
    except SetupError as error:
        if notes := getattr(error, "__notes__", None):
            error.help = "; ".join(filter(None, [error.help, f"to see it again: {notes[-1]}"]))
        raise
    if report:
        write(report, as_json, page)
    if status:
        raise click.exceptions.Exit(status)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def write(report: Report, as_json: bool, page: Output | None) -> None:
    from interpreter.balance import terminal

    def style(text: str, role: str) -> str:
        return common.styled(text, "yellow" if role == "marked" else None, bold=role != "quiet", dim=role == "quiet")

    try:
        if as_json:
            common.print_json(report.data)
        else:
            click.echo(terminal.text(report.document, min(120, shutil.get_terminal_size((120, 0)).columns), style))
    finally:
        if page:  # Even if the reader of a pipe has left.
            page.write(report.html())


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and otherwise a line now and then. A short run shows neither."""
    on_terminal = sys.stderr.isatty()
    began = time.monotonic()
    due = began + (_BAR_AFTER if on_terminal else _LINE_EVERY)
    bar, first, last = None, 0, 0

    def show(played: int, games: int) -> None:
        nonlocal began, due, bar, first, last
        now = time.monotonic()
        if not 0 < last <= played:  # The pace is taken from a match's first games on, leaving out the wait for them.
            began, first = now, played
        last = played
        if now < due:
            return
        due = now + (_BAR_EVERY if on_terminal else _LINE_EVERY)
        left = f", {_duration((now - began) * (games - played) / (played - first))} left" if played > first else ""
        text = f"{played:,} of {games:,} games{left}"
        with suppress(OSError):  # A closed terminal must not end the run.
            if on_terminal:
                bar = bar or stack.enter_context(_bar())
                bar.update(bar.task_ids[0], completed=played, total=games, description=text, refresh=True)
            else:
                common.note(text)

    with ExitStack() as stack:
        yield show


def _bar() -> Any:
    from rich.progress import BarColumn, Progress

    # It has no thread of its own, so that workers can be forked.
    console = common.console(stderr=True)
    bar = Progress(BarColumn(30), "{task.description}", console=console, auto_refresh=False, transient=True)
    bar.add_task("")
    return bar


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:,.1f} h"
