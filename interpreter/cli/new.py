"""`rules-run new`."""

from __future__ import annotations

import json
import os
import re
import shlex
from pathlib import Path

import click

from dsl.diagnostics import printable
from dsl.model import types as t
from dsl.model.expressions import Constant, Option
from dsl.reading.files import GAME_SUFFIXES
from interpreter.cli import common
from interpreter.play.game import Game
from interpreter.play.loading import SHIPPED, locate
from interpreter.saves.files import Output

_STARTER = """\
name: {name}
about: Everyone plays a card at once, and the highest takes them all.
players: 2..4

options:
  hand_size: 5

attributes:
  power: number

cards:
  knight: {{copies: 4, vary: {{power: 1..6}}}}

zones:
  deck: {{visible: nobody}}
  hand: {{per: player, visible: owner}}
  table: {{visible: all}}
  won: {{per: player, visible: all}}

scoring:
  points:
    knights: sum(won.power)

phases:
  game:
    - shuffle deck
    - deal hand_size from deck to players.hand
    - repeat: run round
      times: hand_size
  round:
    - choose: played
      by: players
      from: hand
      prompt: Which card do you play?
    - each: players
      do: move played to table
    - let best be players where it.played.power == max(table.power)
    - if: count(best) == 1    # after a tie, the cards stay for the next round
      then: move table to first(best).won

winner:
  most: points

examples:
  - name: the highest card takes the others
    given:
      p1.hand: [knight 6, knight 1]
      p2.hand: [knight 2, knight 1]
    start: {{at: round}}
    moves:
      - p1: knight 6
      - p2: knight 2
    expect: p1.points == 8
"""


def _scalar(text: str) -> str:
    return text if re.fullmatch(r"[\w.][\w ./-]*(?<! )", text) else json.dumps(text, ensure_ascii=False)


def _setting(option: Option) -> str:
    def text(value: Constant) -> str:
        if isinstance(value, tuple):
            return str(list(value))
        return str(bool(value)).lower() if option.type == t.FLAG else str(value)

    texts = {players: text(value) for players, value in option.values.items()}
    if len(set(texts.values())) == 1:
        return next(iter(texts.values()))
    return "{" + ", ".join(f"{players}: {value}" for players, value in texts.items()) + "}"


def _remark(option: Option) -> str:
    """The comment beside the option in the base."""
    source = option.span.source
    found = re.search(r"\s#(.*)", source.line(source.locate(option.span.start)[0]))
    return f"    #{found[1]}" if found else ""


def _reference(base: str, file: Path) -> str:
    """How the new file names its base."""
    path = locate(base).resolve()
    shadowed = any((other := file.with_name(path.stem + s)).exists() and other != file for s in GAME_SUFFIXES)
    if not Path(base).is_file() and path.is_relative_to(SHIPPED.resolve()) and not shadowed:
        return path.stem
    try:
        return Path(os.path.relpath(path, file.parent.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()


def variant(base: Game, reference: str, name: str) -> str:
    rules = base.rules
    lines = [
        f"# A variant of {rules.name}. Write only what differs: each section merges into the base's, name by name.",
        f"extends: {_scalar(reference)}",
        f"name: {_scalar(name)}",
    ]
    if rules.options:
        lines += ["", "# Take the # off a line to change that option.", "options:"]
        lines += [f"  # {option.name}: {_setting(option)}{_remark(option)}" for option in rules.options.values()]
    kind = rules.faces[0].kind
    lines += ["", "# `rules-run cards` lists the deck. To change it:", "# cards:", f"#   {kind}: {{copies: 2}}"]
    return "".join(printable(line) + "\n" for line in lines)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--from", "base", metavar="GAME", help="The game to vary. Without it, FILE gets a small game of its own.")
def command(file: Path, base: str | None) -> None:
    """Starts a variant, with the base's options listed as comments. It never overwrites a file."""
    if file.name and not file.suffix and not file.is_dir():
        file = file.with_suffix(".yaml")
    if os.path.lexists(file):
        common.complain(f"{file} exists already", "choose another name")
        raise click.exceptions.Exit(1)
    name = printable(re.sub(r"[-_ ]+", " ", file.stem).strip()) or "my game"
    name = name[0].upper() + name[1:]
    if base is None:
        Output(file).write(_STARTER.format(name=_scalar(name)))
    else:
        loaded = common.load_game(base)
        Output(file, loaded).write(variant(loaded, _reference(base, file), name))
    click.echo(printable(f"wrote {file}; play it with: rules-run {shlex.quote(str(file))}"))
