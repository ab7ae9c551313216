"""The `rules-run` command. Command NAME is `command` in NAME.py, imported only when it is used."""

from __future__ import annotations

import atexit
import gc
import importlib
import os
import sys
from collections.abc import Sequence
from typing import Any

import click

from dsl.diagnostics import nearest, printable
from interpreter.cli import signals, streams
from interpreter.cli.doubts import showing_doubts
from interpreter.cli.failures import explained
from interpreter.cli.training import showing_training
from interpreter.play.loading import shipped_games

COMMANDS = {
    "play": "Play one game; `rules-run GAME` is short for this.",
    "check": "Report every mistake in rules files, without playing.",
    "test": "Run a game's examples, and hunt for faults in random games.",
    "cards": "List the deck, or write it as a spreadsheet.",
    "print": "Make real cards: a PDF, PNGs, or decks for Tabletop Simulator.",
    "new": "Start a variant or a new game.",
    "replay": "Retell or resume a recorded game.",
    "simulate": "Play many games and report on balance.",
    "compare": "Say what a variant changed.",
    "sweep": "Compare across the values of options.",
    "train": "Teach a bot the game, and say what it learned.",
    "serve": "Open the table in a browser.",
    "pipe": "Play over standard input and output, in JSON lines.",
    "schema": "Print the JSON Schema of rules files.",
    "lsp": "Run the language server for an editor.",
    "lowered": "Print the program that a game compiles to.",
}
_OWN_FLAGS = ("-h", "--help", "--version")


class Commands(click.Group):
    def main(self, args: Sequence[str] | None = None, *more: Any, **settings: Any) -> Any:
        streams.prepare()
        if args is None and settings.get("standalone_mode", True) and sys.stdout is sys.__stdout__:
            settings.setdefault("obj", streams.OWN_PROCESS)
            streams.make_input_interruptible()
        return super().main(args, *more, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        command.name = cmd_name
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:2], "--help"]
        if args and args[0] not in (*COMMANDS, *_OWN_FLAGS):
            word = args[0]
            is_game = word in shipped_games() or os.path.exists(word)  # noqa: PTH110 - it never raises
            if word.isalpha() and not is_game and (meant := nearest(word, COMMANDS)):
                ctx.fail(f"`{printable(word)}` is not a command or a game; did you mean `{meant}`?")
            args = ["play", *args]
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))
        with formatter.section("Shipped games"):
            formatter.write_text(", ".join(shipped_games()))

    def invoke(self, ctx: click.Context) -> Any:
        # Loading makes many lasting objects and little garbage; looking for it as often as usual slows every command.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        with signals.interrupting(ctx), explained(ctx), showing_doubts(), showing_training():
            return super().invoke(ctx)


@click.group(
    "rules-run",
    cls=Commands,
    options_metavar="",
    subcommand_metavar="[COMMAND] GAME [OPTIONS]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="rules-run", message="rules-run %(version)s")
def main() -> None:
    """Plays card games declared in YAML. GAME is a rules file, or the name of a shipped game.

    \b
      rules-run amul                 watch bots play a game
      rules-run seasalt --human 1    take the first seat
      rules-run play --help          the options of a command
    """
