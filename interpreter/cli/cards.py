"""`rules-run cards`."""

from __future__ import annotations

from collections import Counter
from itertools import groupby

import click
from rich import box
from rich.table import Table

from dsl import cards_csv
from dsl.diagnostics import printable
from dsl.model import types as t
from dsl.model.rules import Face
from interpreter.cli import common
from interpreter.play.game import Game
from interpreter.play.naming import Naming

_MOST_VALUES_TOTALLED = 24


def _values(face: Face, naming: Naming) -> dict[str, str]:
    """What is printed on the card, leaving out attributes that are 0, false, `none` or empty."""
    values = {}
    for name, attribute in naming.layout.rules.attributes.items():
        if name in face.formulas:
            values[name] = " ".join(face.formulas[name].body.span.text.split())
        elif name in face.effects:
            values[name] = ""
        elif name != "kind" and name in face.data:
            text = naming.text(attribute.type, face.data[name])
            if text not in ("none", "[]", "false") and (text != "0" or attribute.type != t.NUMBER):
                values[name] = "" if attribute.type == t.FLAG else text
    return values


def _table(naming: Naming) -> Table:
    players = naming.layout.players
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("kind", overflow="fold")
    table.add_column("cards", justify="right")
    table.add_column("which", overflow="fold")
    table.add_column("printed on each", overflow="fold")
    for kind, group in groupby(naming.layout.faces, lambda face: face.kind):
        faces = list(group)
        each = [_values(face, naming) for face in faces]
        shared = [f"{name} {text}".strip() for name, text in each[0].items() if all(v.get(name) == text for v in each)]
        which = [" ".join(face.marks) + (f" x{n}" if (n := face.copies(players)) > 1 else "") for face in faces]
        texts = dict.fromkeys(face.rules_text for face in faces if face.rules_text)
        printed = "\n".join(printable(line) for line in (", ".join(shared), *texts) if line)
        total = sum(face.copies(players) for face in faces)
        table.add_row(printable(kind), str(total), printable(", ".join(which)) if faces[1:] else "", printed)
    if not any(table.columns[2].cells):
        del table.columns[2]
    return table


def _totals(game: Game, naming: Naming) -> list[str]:
    players, faces = naming.layout.players, naming.layout.faces
    lines = []
    for name, attribute in game.rules.attributes.items():
        if name != "kind" and attribute.type.values not in (None, game.rules.kinds):
            counts: Counter[int] = Counter()
            for face in faces:
                if isinstance(value := face.data.get(name), int) and value != t.NO_VALUE:
                    counts[value] += face.copies(players)
            if 0 < len(counts) <= _MOST_VALUES_TOTALLED:
                each = (f"{naming.text(attribute.type, value)} {counts[value]}" for value in sorted(counts))
                lines.append(f"by {name}: {', '.join(each)}")
    sizes = {count: sum(face.copies(count) for face in game.rules.faces) for count in game.players}
    total = f"{common.counted(sizes[players], 'card')} of {common.counted(len({face.kind for face in faces}), 'kind')}"
    if len(set(sizes.values())) > 1:
        others = ", ".join(f"{size} for {count}" for count, size in sizes.items() if count != players)
        total += f" for {common.counted(players, 'player')} ({others})"
    return [*lines, total]


@click.command()
@common.game
@click.option("--csv", "as_csv", is_flag=True, help="Print a sheet that `cards: deck.csv` reads back as the same deck.")
@click.option("--players", "-p", type=int, metavar="N", help="List the deck for so many. Default: the most allowed.")
@common.settings
@common.as_json
def command(game: str, as_csv: bool, players: int | None, settings: dict[str, str], as_json: bool) -> None:
    """Lists the deck with totals, or writes it as a spreadsheet."""
    if as_csv and (as_json or players is not None):
        raise click.UsageError("--csv writes the deck for every number of players, and takes no --players or --json")
    loaded = common.load_game(game, settings)
    if as_csv:
        click.echo(cards_csv(loaded.rules).encode(), nl=False)
        return
    players = loaded.players[-1] if players is None else players
    if as_json:
        cards = loaded.cards(players)
        total = sum(card["copies"] for card in cards)
        common.print_json({"game": loaded.name, "players": players, "total": total, "cards": cards})
        return
    naming, console = loaded.compiled(players).naming, common.console()
    with console.capture() as captured:
        console.print(_table(naming))
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()) + "\n")
    for line in _totals(loaded, naming):
        click.echo(printable(line))
