"""The numbers that the rules themselves name for a player: variables, the score, pads and definitions."""

from __future__ import annotations

from collections.abc import Sequence

from dsl.diagnostics import RulesError
from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.kernel.board import Board
from interpreter.lowering import Lowering
from interpreter.lowering.layout import Cell

_MOST_DEFINITIONS, _MOST_ROWS, _MOST_VARIABLES, _MOST_ZONES = 12, 16, 32, 12
_CELL, _LENGTH, _SIZE, _MEASURE = range(4)


def is_internal(cell: Cell) -> bool:
    """Whether a variable is the engine's own. A modifier shows in the definition that it modifies."""
    return isinstance(cell.store, x.Variable) and (cell.store.modifies is not None or cell.store.is_result)


class Gauges:
    """The first `watched` are cheap or telling enough to be read again after each move."""

    def __init__(self, board: Board, lowering: Lowering) -> None:
        layout = board.program.layout
        self.board, self.players, rules = board, layout.players, layout.rules
        self.names: list[str] = []
        self.way: list[int] = []
        self.source: list[int] = []  # for each player
        self.is_personal: list[int] = []
        seats = range(layout.players)

        def add(name: str, way: int, sources: Sequence[int], is_personal: bool) -> None:
            self.names.append(name)
            self.way.append(way)
            self.source += sources
            self.is_personal.append(int(is_personal))

        cells = [(n, cell) for n, cell in layout.variable_cells.items() if cell.owner <= 0 and not is_internal(cell)]
        for number, cell in cells[:_MOST_VARIABLES]:
            type = rules.variables[cell.store.name].type
            if type in (t.NUMBER, t.FLAG) or type.is_list:
                way, name = _LENGTH if type.is_list else _CELL, cell.text.removeprefix("p1.")
                add(name, way, [number + layout.first_offset(cell.store, seat) for seat in seats], cell.owner == 0)
        zones = [(n, cell) for n, cell in enumerate(layout.zones[:-1]) if cell.owner <= 0 and cell.key < 0]
        for number, cell in zones[:_MOST_ZONES]:
            sources = [number + layout.first_offset(cell.store, seat) for seat in seats]
            add(f"size of {cell.text.removeprefix('p1.')}", _SIZE, sources, cell.owner == 0)
        self.score = len(self.names)
        add("score", _MEASURE, [len(board.measures)] * self.players, True)
        board.measures.append(lowering.score())
        numbers = {name: each for name, each in rules.definitions.items() if each.body.type in (t.NUMBER, t.FLAG)}
        watched = list((rules.pads | numbers).items())[:_MOST_DEFINITIONS]
        rows = [(f"{name}.{key}", row) for name, pad in rules.pads.items() for key, row in (pad.rows or {}).items()]
        self.with_pads = self.watched = len(self.names)
        for place, (name, definition) in enumerate([*watched, *rows[:_MOST_ROWS]]):
            try:
                board.measures.append(lowering.function(definition))
            except RulesError:  # Play may never need a definition that is too large to compile.
                continue
            add(name, _MEASURE, [len(board.measures) - 1] * self.players, definition.uses_me)
            self.with_pads += name in rules.pads
            self.watched += place < len(watched)
        self.count = len(self.names)

    def read(self, gauge: int, player: int) -> int:
        """A definition may fail, which leaves the board failed."""
        way = self.way[gauge]
        source = self.source[gauge * self.players + player]
        if way == _CELL:
            return self.board.cell(source)
        if way == _SIZE:
            return self.board.size(source)
        if way == _LENGTH:
            return self.board.length(source)
        return self.board.measure(source, player)
