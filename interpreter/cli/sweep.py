"""`rules-run sweep`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import click

from dsl.diagnostics import printable
from interpreter.cli import common, lab

_RANGE = re.compile(r"(-?[0-9]{1,18})\s*\.\.\s*(-?[0-9]{1,18})(?:\s*\.\.\s*([0-9]{1,18}))?")


def _vary(ctx: click.Context, param: click.Parameter, written: tuple[str, ...]) -> dict[str, Sequence[int | str]]:
    found: dict[str, Sequence[int | str]] = {}
    for text in written:
        name, _, values = (part.strip() for part in text.partition("="))
        if not (name and values):
            raise click.BadParameter(f"write NAME=5..9 or NAME=a,b, not `{printable(text)}`")
        if name in found:
            raise click.BadParameter(f"`{printable(name)}` is varied twice")
        found[name] = _values(values)
    return found


def _values(text: str) -> Sequence[int | str]:
    if match := _RANGE.fullmatch(text):
        first, last, step = int(match[1]), int(match[2]), int(match[3] or 1)
        if first > last or not 0 < step <= max(1, last - first):
            raise click.BadParameter(f"`{text}` is no range; write FIRST..LAST or FIRST..LAST..STEP, going up")
        return range(first, last + 1, step)
    values, depth = [""], 0
    for char in text:  # A comma inside a list or a mapping is part of the value.
        depth += (char in "[{") - (char in "]}")
        if char == "," and not depth:
            values.append("")
        else:
            values[-1] += char
    distinct = dict.fromkeys(value.strip() for value in values)
    return [int(value) if re.fullmatch("0|-?[1-9][0-9]{0,17}", value) else value for value in distinct]


@click.command()
@common.game
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="NAME=VALUES",
    callback=_vary,
    help="An option, CARD.ATTRIBUTE or `players`, with values: 5..9, 20..50..10 or true,false. It may be repeated.",
)
@click.option("--aim", metavar="AIM", help="Name the setting nearest to this: equal-seats, rounds=5, comebacks=30%.")
@lab.flags
def command(game: str, **given: Any) -> None:
    """Compares GAME with itself under each value of one or more options. --games is for each setting.

    \b
      rules-run sweep seasalt --vary call_at=5..9 --aim rounds=5 --bots greedy
    """
    lab.run("sweep", [game], given)
