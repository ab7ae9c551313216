"""`rules-run lowered`."""

from __future__ import annotations

import click

from interpreter.cli import common
from interpreter.lowering.printing import printed


@click.command()
@common.game
@common.players
@common.settings
@click.option("--watched", is_flag=True, help="Include the code that runs only for views, events and narration.")
def command(game: str, players: int | None, settings: dict[str, str], watched: bool) -> None:
    """Prints the program that both engines run, as pseudo-code. It is for reading, and may change in any release."""
    program = common.load_game(game, settings).compiled(players).program
    click.echo(printed(program, watched=watched), nl=False)
