"""`rules-run pipe`."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from interpreter.cli import common, streams
from interpreter.pipe import Session, serve


@click.command("pipe")
@click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Let requests name only shipped games and files in this folder.",
)
def command(root: Path | None) -> None:
    """Play games for another program, as JSON Lines.

    Each line of standard input is a request, and gets one line of standard output in reply.

    \b
    {"op": "start", "game": "kuhn"}
    {"op": "moves", "state": 1, "player": 0}
    {"op": "play", "state": 1, "player": 0, "move": "bet"}
    """
    if sys.stdin.isatty():
        common.note('Type one request a line, such as {"op": "hello"}. End of input ends it.')
    with streams.reserve_output() as replies:
        serve(sys.stdin.buffer, replies.buffer, Session(root))
