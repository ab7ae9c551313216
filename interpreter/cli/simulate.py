"""`rules-run simulate`."""

from __future__ import annotations

from typing import Any

import click

from interpreter.cli import common, lab


@click.command()
@common.game
@lab.flags
@click.option(
    "--skill",
    type=common.WholeNumber(0, 10**12),
    is_flag=False,
    flag_value=200,
    default=0,
    metavar="[N]",
    help="Also play N games (200) of each built-in bot against weaker ones, to see how much skill matters.",
)
@click.option("--power", is_flag=True, help="Measure what each card and option is worth, by forking the games.")
def command(game: str, **given: Any) -> None:
    """Plays many games between bots and reports on balance.

    \b
      rules-run simulate seasalt --games 5000 --bots greedy --html report.html
      rules-run simulate amul --players 4 --bots trained --power
      rules-run simulate seasalt --bots search:200,greedy --rotate
    """
    lab.run("simulate", [game], given)
