"""`rules-run lsp`."""

from __future__ import annotations

import sys

import click

from interpreter.cli import streams
from interpreter.lsp import serve


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Accepted because editors pass it; it is the only way.")
def command() -> None:
    """Runs the language server on standard input and output. An editor starts it."""
    with streams.reserve_output() as replies:
        raise click.exceptions.Exit(serve(sys.stdin.buffer, replies.buffer))
