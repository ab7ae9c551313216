"""Flags and helpers that the commands share.

Each flag is a decorator that passes one argument: `@common.players` gives `players`, `@common.settings` gives `--set`
as the dict `settings`, and `@common.as_json` gives `as_json`.
"""

from __future__ import annotations

import functools
import json
import os
import shlex
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from dsl.diagnostics import Diagnostic, printable
from interpreter.cli import streams
from interpreter.errors import PlayError
from interpreter.play.game import SEEDS, Game
from interpreter.play.loading import load

if TYPE_CHECKING:
    from rich.console import Console

Function = TypeVar("Function", bound=Callable[..., Any])
_LOADED = "rules-run.loaded"
_COLOURS = {"error": "red", "warning": "yellow"}


class WholeNumber(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    name = "number"

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            number = int(value)
        except ValueError:
            self.fail(f"`{printable(str(value)[:40])}` is not a whole number", param, ctx)
        if not self.least <= number <= self.most:
            self.fail(f"it must be from {self.least:,} to {self.most:,}", param, ctx)
        return number


def _settings(ctx: click.Context, param: click.Parameter, written: tuple[str, ...]) -> dict[str, str]:
    found: dict[str, str] = {}
    for setting in written:
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (name and equals):
            raise click.BadParameter(f"write NAME=VALUE, not `{printable(setting)}`")
        if found.setdefault(name, value) != value:
            raise click.BadParameter(f"`{printable(name)}` is given two values")
    return found


game = click.argument("game", metavar="GAME")
players = click.option(
    "--players",
    "-p",
    type=WholeNumber(-SEEDS, SEEDS),
    metavar="N",
    help="How many play. Default: the fewest that the other flags allow.",
)
seed = click.option(
    "--seed", type=WholeNumber(-SEEDS, 2 * SEEDS - 1), metavar="N", help="The same seed gives the same result."
)
bots = click.option("--bots", metavar="NAMES", help="A bot for each seat, as in random,greedy; one fills every seat.")
settings = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="Set an option, or CARD.ATTRIBUTE.",
)
engine = click.option(
    "--engine", type=click.Choice(["python", "native"]), help="What runs bulk play. Both give the same results."
)
jobs = click.option("--jobs", "-j", type=WholeNumber(1, 1024), metavar="N", help="How many cores to use.")


def as_json(command: Function) -> Function:
    """With `--json`, only `print_json` reaches standard output."""

    @functools.wraps(command)
    def reserving(**given: Any) -> Any:
        with streams.reserve_output() if given["as_json"] else nullcontext():
            return command(**given)

    return cast(Function, click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")(reserving))


def load_game(game: str, settings: Mapping[str, str] | None = None) -> Game:
    """Loads GAME with the `--set` options, and remembers both for `reproduction`."""
    loaded = load(game, settings)
    if ctx := click.get_current_context(silent=True):
        ctx.meta.setdefault(_LOADED, []).append((game, loaded, ctx.params.get("bots")))
    return loaded


def play_command(game: str, loaded: Game, players: int | None, seed: int, bots: str | None) -> str:
    """The command that plays one game again."""
    words = ["rules-run", game, "--players", str(loaded.seats(players)), "--seed", str(seed)]
    words += ["--bots", bots] if bots else []
    for name, value in loaded.overrides.items():
        words += ["--set", f"{name}={value}"]
    return shlex.join(words)


def reproduction(ctx: click.Context, error: PlayError) -> str | None:
    """The command that fails the same way: the error's own note, or else the one that plays its seed."""
    if notes := getattr(error, "__notes__", None):
        return str(notes[-1])
    loaded = ctx.meta.get(_LOADED, [])
    if len(loaded) != 1 or error.seed is None:
        return None
    game, rules, bots = loaded[0]
    return play_command(game, rules, error.players, error.seed, bots)


def console(*, stderr: bool = False) -> Console:
    """A rich console that takes no text as markup or emoji. Pass a file's text through `printable` first."""
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal and "COLUMNS" not in os.environ:
        made.width = 200
    return made


def styled(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """One line made safe for a terminal, in a colour that `click.echo` drops in a pipe."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not (colour or bold or dim):
        return printable(text)
    return click.style(printable(text), fg=colour, bold=bold or None, dim=dim or None)


def print_json(data: Any) -> None:
    click.echo(json.dumps(data), streams.output())


def note(text: str) -> None:
    """A line for standard error."""
    click.echo(printable(text), err=True)


def warn(message: str) -> None:
    click.echo(f"{styled('warning:', 'yellow', bold=True)} {printable(message)}", err=True)


def complain(message: str, help: str | None = None) -> None:
    text = "\n".join(map(printable, message.splitlines()))
    click.echo(f"{styled('error:', 'red', bold=True)} {text}", err=True)
    if help:
        note(f"  help: {help}")


def show_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        colour = _COLOURS[diagnostic.severity]
        heading, *lines = str(diagnostic).split("\n")
        place, severity, message = heading.partition(f" {diagnostic.severity}:")
        shown = [styled(place, bold=True) + styled(severity, colour, bold=True) + styled(message, bold=True)]
        shown += [line[:7] + styled(line[7:], colour) if line.startswith("      |") else line for line in lines]
        click.echo("\n".join(shown), err=True)


def diagnostic_json(diagnostic: Diagnostic) -> dict[str, Any]:
    end_line, end_column = diagnostic.span.source.locate(diagnostic.span.end)
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "file": diagnostic.file,
        "line": diagnostic.line,
        "column": diagnostic.column,
        "end_line": end_line,
        "end_column": end_column,
        "message": diagnostic.message,
        "notes": list(diagnostic.notes),
        "help": diagnostic.help,
    }


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
