"""`rules-run compare`."""

from __future__ import annotations

from typing import Any

import click

from interpreter.cli import lab


@click.command()
@click.argument("base")
@click.argument("variant")
@lab.flags
@click.option("--fresh-seeds", is_flag=True, help="Give the variant other seeds than the base.")
def command(base: str, variant: str, **given: Any) -> None:
    """Plays BASE and VARIANT on the same seeds, and says what changed. --set applies to both.

    \b
      rules-run compare seasalt extra-salt --games 5000 --bots greedy
    """
    lab.run("compare", [base, variant], given)
