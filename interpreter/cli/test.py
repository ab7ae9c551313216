"""`rules-run test`."""

from __future__ import annotations

import click

from interpreter.cli import common
from interpreter.examples import examples_in, examples_of, run_examples


@click.command()
@common.game
@click.argument("files", nargs=-1, metavar="[EXAMPLES]...")
@common.settings
def command(game: str, files: tuple[str, ...], settings: dict[str, str]) -> None:
    """Runs the game's examples. With files, runs just theirs."""
    loaded = common.load_game(game, settings)
    examples = [example for file in files for example in examples_in(file)] if files else examples_of(loaded)
    outcomes = run_examples(loaded, examples)
    for outcome in outcomes:
        common.show_diagnostics(outcome.failures)
    failed = sum(not outcome.passed for outcome in outcomes)
    click.echo(f"{common.counted(len(outcomes) - failed, 'example')} passed" + (f", {failed} failed" if failed else ""))
    if failed:
        raise click.exceptions.Exit(1)
