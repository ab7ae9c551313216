"""How cards differ from what is printed on them: their variables, and the attributes that a rule modifies."""

from __future__ import annotations

from dsl.model import types as t
from interpreter.kernel.board import Board
from interpreter.kernel.trained.groups import Groups
from interpreter.kernel.trained.rows import Names, Row
from interpreter.lowering import Lowering

_MOST_STATES, _MOST_CARDS = 12, 12  # The second is of each zone, from its top.
_NUMBER, _OTHER, _MODIFIED = range(3)


class States:
    """A *state* is 0 on a card as it began. Reading a modified attribute may fail, which leaves the board failed."""

    def __init__(self, board: Board, groups: Groups, lowering: Lowering) -> None:
        layout = board.program.layout
        self.board, self.groups, self.face_of, self.faces = board, groups, layout.face_of, len(layout.faces)
        self.names: list[str] = []
        self.way, self.source = [0] * _MOST_STATES, [0] * _MOST_STATES
        self.plain = [0] * (_MOST_STATES * self.faces)  # by state, and then by face

        def add(name: str, way: int, source: int, plain: list[object]) -> None:
            at = len(self.names)
            self.names.append(name)
            self.way[at], self.source[at] = way, source
            self.plain[at * self.faces : (at + 1) * self.faces] = [n if isinstance(n, int) else 0 for n in plain]

        for name, definition in list(layout.rules.modified.items())[: _MOST_STATES // 2]:
            if definition.body.type in (t.NUMBER, t.FLAG):
                add(name, _MODIFIED, len(board.measures), [face.data.get(name) for face in layout.faces])
                board.measures.append(lowering.of_card(definition))
        for variable, slot in layout.card_variables.items():
            if not variable.modifies and variable is not layout.covered and len(self.names) < _MOST_STATES:
                way = _NUMBER if variable.type in (t.NUMBER, t.FLAG) else _OTHER
                add(variable.name, way, slot.base, [variable.start[layout.players]] * self.faces)
        self.count = len(self.names)
        self.sums = [0] * (groups.zones * self.count + 1)  # by zone, in the position
        self.is_live = [0] * groups.zones  # whether any card there has a state

    def blocks(self, names: Names, prefix: str) -> int:
        """Declares a feature for each group and state."""
        return names.block(prefix, (f"{state} in {group}" for group in self.groups.names for state in self.names))

    def of_card(self, state: int, card: int) -> int:
        plain = self.plain[state * self.faces + self.face_of[card]]
        if self.way[state] == _MODIFIED:
            value = self.board.measure(self.source[state], card)
            return 0 if self.board.failed() else max(-10_000, min(10_000, value - plain))
        value = self.board.cell(self.source[state] + card)
        return max(-10_000, min(10_000, value - plain)) if self.way[state] == _NUMBER else int(value != plain)

    def of_zone(self, state: int, zone: int) -> int:
        total = 0
        for position in range(min(_MOST_CARDS, self.board.size(zone))):
            total += self.of_card(state, self.board.card(zone, position))
        return total

    def read(self) -> None:
        for zone in range(self.groups.zones if self.count > 0 else 0):
            self.is_live[zone] = 0
            for state in range(self.count):
                total = self.of_zone(state, zone) if self.groups.ledger.sees(zone) else 0
                self.sums[zone * self.count + state] = total
                self.is_live[zone] |= int(total != 0)


class StateWriter:
    def __init__(self, states: States, row: Row) -> None:
        self.states, self.groups, self.row, self.count = states, states.groups, row, states.count

    def card(self, block: int, card: int) -> None:
        for state in range(self.count):
            self.row.number(block + state, self.states.of_card(state, card))

    def zones(self, block: int, seat: int) -> None:
        for zone in range(self.groups.zones if self.count > 0 else 0):
            first = block + self.groups.of_zone[seat * self.groups.zones + zone] * self.count
            for state in range(self.count):
                self.row.number(first + state, self.states.sums[zone * self.count + state])

    def changes(self, block: int, seat: int, touched: int) -> None:
        """Since `States.read`. To save time, only where cards had a state then, and in the zone `touched`."""
        for zone in range(self.groups.zones if self.count > 0 else 0):
            if self.states.is_live[zone] != 0 or (zone == touched and self.groups.ledger.sees(zone)):
                first = block + self.groups.of_zone[seat * self.groups.zones + zone] * self.count
                for state in range(self.count):
                    change = self.states.of_zone(state, zone) - self.states.sums[zone * self.count + state]
                    self.row.number(first + state, change)
