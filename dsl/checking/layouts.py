"""Reads how a zone is laid out, and how the seats form teams."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from dsl import format, limits
from dsl.codes import Code
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.reading.nodes import Node, Scalar

if TYPE_CHECKING:
    from dsl.checking.declarations import Declarations

_GRID = re.compile(r"\s*(up\s+to\s+)?(\S.*?)(?:\s+(?:[xX]|by)\s+|\s*\u00d7\s*|(?<=[0-9])[xX](?=[0-9]))(\S.*?)\s*")


def lay_out(declared: Declarations, zone: x.Zone, keys: dict[str, Node]) -> None:
    report = declared.report

    def word(key: str) -> str | None:
        words = format.ZONE.keys[key].shape
        assert isinstance(words, format.Words)
        return declared.shapes.word(keys.get(key), words.choices, f"`{key}`")

    if (node := keys.get("grid")) and (zone.per_value or "count" in keys):
        other = f"`{zone.per_value.name}`" if zone.per_value else "of its `count`"
        report.error(Code.CONFLICTING_KEYS, node.span, f"there is already one zone for each {other}")
    elif node and (grid := _grid(declared, node)):
        zone.grid, zone.count = grid, {players: each.slots for players, each in grid.items()}
    zone.spread, zone.facing = word("spread"), word("facing")
    if zone.facing and zone.visible in ("all", "top"):
        message = "with `facing`, everyone sees the face-up cards, and `visible` says who sees the others"
        report.error(Code.CONFLICTING_KEYS, keys["visible"].span, message, "leave `visible` out, or write `owner`")
    elif zone.facing:
        zone.up = replace(zone, visible="all", whole=zone)


def _grid(declared: Declarations, node: Node) -> dict[int, x.Grid] | None:
    found = _GRID.fullmatch(node.text) if isinstance(node, Scalar) and len(node.text) < 200 else None
    if not found or not isinstance(node, Scalar):
        help = "write `3 x 4`, `1 x 6` for a row, or `up to 5 x 5` for a grid that grows from its first card"
        declared.shapes.expected(node, "rows and columns", help)
        return None
    sides = [Scalar(node.part(*found.span(side)), found[side], layer=node.layer) for side in (2, 3)]
    rows, columns = (declared.amounts(side, limits.ZONES) for side in sides)
    if not rows or not columns:
        return None
    grids = {players: x.Grid(rows[players], columns[players], bool(found[1])) for players in rows}
    if min(*rows.values(), *columns.values()) < 1:
        declared.report.error(Code.OUT_OF_RANGE, node.span, "a grid has at least one row and one column")
    elif (most := max(grid.slots for grid in grids.values())) > limits.ZONES:
        message = f"this needs {most:,} slots, and a game has at most {limits.ZONES:,} zones"
        declared.report.error(Code.OVER_LIMIT, node.span, message)
    else:
        return grids
    return None


def read_teams(declared: Declarations, node: Node) -> x.Teams:
    """After a mistake, everyone plays alone."""
    type, values = declared.setting(node, None)
    teams = {players: tuple(range(players)) for players in declared.checker.players}
    if type not in (t.NUMBER, t.NUMBERS):
        if not type.is_unknown:
            help = "write `2` for two teams that sit in turn, or give each seat's team, as in `[1, 1, 2, 2]`"
            declared.report.error(Code.WRONG_TYPE, node.span, f"expected a number or numbers, but this is {type}", help)
        return teams
    for players, value in values.items():
        if isinstance(value, int) and not 1 <= value <= players:
            declared.report.error(Code.OUT_OF_RANGE, node.span, f"{players} players cannot form {value} teams")
            break
        sides = [seat % value for seat in range(players)] if isinstance(value, int) else list(value)
        if len(sides) != players:
            help = "give a list for each number of players, as in `{3: [1, 2, 2], 4: [1, 2, 1, 2]}`"
            message = f"this names the teams of {len(sides)} seats, but {players} can play"
            declared.report.error(Code.BAD_PLAYER_TABLE, node.span, message, help)
            break
        teams[players] = tuple(map(sides.index, sides))
    return teams
