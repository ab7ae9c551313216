"""How a game ended: the score pad, the winner and the seed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import click

from interpreter.cli import common
from interpreter.cli.narration import with_seat_colours
from interpreter.examples.explaining import pad_rows
from interpreter.play.naming import seat_name
from interpreter.play.sentences import listing, spoken
from interpreter.play.state import State
from interpreter.play.verdicts import verdict


def _pads(state: State) -> dict[str, dict[str, list[int | None]]]:
    return {name: pad_rows(pad, state._compiled, state._machine) for name, pad in state.game.rules.pads.items()}


def result_json(state: State) -> dict[str, Any]:
    """`scores`, `winners` and `pads` are null for a game that is not over."""
    result = state.result
    return {
        "game": state.game.name,
        "players": state.players,
        "seed": state.seed,
        "decisions": len(state.history),
        "scores": result and result.scores,
        "winners": result and result.winners,
        "pads": result and _pads(state),
    }


def show_result(state: State, names: Sequence[str] = ()) -> None:
    """The end of a finished game. `names` says who sat in each seat."""
    result = state.result
    assert result
    rows: list[tuple[str, Sequence[object], bool]] = [("", [*map(seat_name, range(state.players))], True)]
    if len(set(names)) > 1:
        rows.append(("", names, False))
    totals: list[int | None] = []
    for name, pad in _pads(state).items():
        rows += [("  " + spoken(row), values, False) for row, values in pad.items()]
        totals = [None if None in seat else sum(filter(None, seat)) for seat in zip(*pad.values(), strict=True)]
        rows.append((spoken(name), totals, True))
    if totals != list(result.scores):
        rows.append(("final score" if totals else "score", result.scores, True))
    click.echo()
    figures, teams = [row for row in rows if row[0]], (state.game.rules.teams or {}).get(state.players)
    if result.together and state.players > 1 and all(len(set(values)) == 1 for _, values, _ in figures):
        rows = [("", ["all"], True), *((label, values[:1], strong) for label, values, strong in figures)]
    elif teams and all(values[seat] == values[first] for _, values, _ in figures for seat, first in enumerate(teams)):
        firsts = sorted(set(teams))
        heads = ["+".join(seat_name(seat) for seat, team in enumerate(teams) if team == first) for first in firsts]
        rows = [("", heads, True), *((label, [row[n] for n in firsts], strong) for label, row, strong in figures)]
    _show_table(rows)
    outcome = verdict(state.game.rules, state.players, result.winners)
    if len({teams[seat] if teams else seat for seat in result.winners}) > 1 and not result.together:
        outcome = f"{listing([*map(seat_name, result.winners)])} share the win"
    click.echo(f"\n{with_seat_colours(outcome)}\nseed {state.seed}")


def _show_table(rows: Sequence[tuple[str, Sequence[object], bool]]) -> None:
    from rich.cells import cell_len

    cells = [[label, *("?" if value is None else str(value) for value in values)] for label, values, _ in rows]
    first = max(cell_len(row[0]) for row in cells)
    width = max(cell_len(cell) for row in cells for cell in row[1:]) + 3
    for (label, *values), (_, _, strong) in zip(cells, rows, strict=True):
        line = label + " " * (first - cell_len(label)) + "".join(value.rjust(width) for value in values)
        click.echo(common.styled(line, bold=strong))
