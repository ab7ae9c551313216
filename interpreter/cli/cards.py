"""`rules-run cards`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import groupby

import click
from rich import box
from rich.table import Table

from dsl import cards_csv
from dsl.checking.cards import content
from dsl.diagnostics import printable
from dsl.model import types as t
from dsl.model.rules import Face
from dsl.sheet_writer import steps_text
from interpreter.cli import common
from interpreter.play.game import Game
from interpreter.play.naming import Naming
from interpreter.play.sentences import spoken

_MOST_VALUES_TOTALLED = 24


def _values(face: Face, naming: Naming) -> dict[str, tuple[Hashable, str, str]]:
    """For each attribute: what to compare, what to show where a kind's cards differ in it, and where they do not.

    Nothing is shown for 0, false, `none` or an empty list.
    """
    values: dict[str, tuple[Hashable, str, str]] = {}
    for name, attribute in naming.layout.rules.attributes.items():
        if name in face.formulas:
            text = f"{name} {' '.join(face.formulas[name].body.span.text.split())}"
            values[name] = text, text, text
        elif name in face.effects:
            values[name] = content(face.written[name]), f"{name} {steps_text(face.written[name])}", name
        elif name not in face.data:
            values[name] = None, "", ""
        elif name != "kind":
            text = naming.text(attribute.type, face.data[name])
            blank = text in ("none", "[]", "false") or (text == "0" and attribute.type == t.NUMBER)
            shown = "" if blank else name if attribute.type == t.FLAG else f"{name} {text}"
            values[name] = text, shown, shown
    for name, text in (("back", face.back), ("image", face.image)):
        values.setdefault(name, (text, text and f"{name} {text}", ""))
    return values


def _name(face: Face) -> str:
    """The printed name, if the kind does not say it."""
    return "" if face.name.casefold() in ("", spoken(face.kind).casefold()) else f'"{face.name}"'


def _rows(faces: list[Face], naming: Naming) -> Iterator[tuple[str, str, str, str]]:
    """One row for a kind. If its cards differ in more than what moves call them, one for each of those too."""
    players, first = naming.layout.players, faces[0]
    each = [_values(face, naming) for face in faces]
    differing = [name for name, (value, _, _) in each[0].items() if any(other[name][0] != value for other in each)]
    unmarked = [name for name in differing if name not in first.marked_by]
    one_name, one_text = (len({getattr(face, key) for face in faces}) == 1 for key in ("name", "rules_text"))
    shared = [_name(first) * one_name, *(shown for name, (_, _, shown) in each[0].items() if name not in differing)]
    printed = _lines(shared, first.rules_text * one_text)
    total = str(sum(face.copies(players) for face in faces))
    which = [" ".join(face.marks) + (f" x{n}" if (n := face.copies(players)) > 1 else "") for face in faces]
    if one_name and one_text and not unmarked:
        yield first.kind, total, ", ".join(which) if faces[1:] else "", printed
        return
    yield first.kind, total, "", printed
    for face, values, which_one in zip(faces, each, which, strict=True):
        own = ["" if one_name else f'"{face.name or spoken(face.kind)}"', *(values[name][1] for name in unmarked)]
        yield "", "", which_one, _lines(own, "" if one_text else face.rules_text)


def _lines(values: list[str], text: str) -> str:
    return "\n".join(printable(line) for line in (", ".join(filter(None, values)), text) if line)


def _table(naming: Naming) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("kind", overflow="fold")
    table.add_column("cards", justify="right")
    table.add_column("which", overflow="fold")
    table.add_column("printed on each", overflow="fold")
    for _, faces in groupby(naming.layout.faces, lambda face: face.kind):
        for kind, total, which, printed in _rows(list(faces), naming):
            table.add_row(printable(kind), total, printable(which), printed)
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
