"""How a slot of a grid stands to the slots in line with it and next to it."""

from __future__ import annotations

from interpreter.kernel.ledger import NONE
from interpreter.kernel.trained.position import Position
from interpreter.kernel.trained.rows import Names, Row

_WAYS = ("row", "column", "neighbours")


def grid_features(position: Position, names: Names) -> int:
    """None in a game without grids."""
    has_grids = any(zone.grid for zone in position.board.program.layout.zones)
    counts = ("cards", *(f"with its {name}" for name in position.traits.class_names))
    return names.block("slot's", (f"{way}: {count}" for way in _WAYS * has_grids for count in counts))


class Grids:
    def __init__(self, position: Position, row: Row, block: int) -> None:
        layout = position.board.program.layout
        self.groups, self.traits, self.row, self.block = position.groups, position.traits, row, block
        self.first = [0]  # in `mates` and `ways`, by zone
        self.mates: list[int] = []
        self.ways: list[int] = []
        for number, zone in enumerate(layout.zones):
            for other in range(zone.grid.slots) if zone.grid and number < layout.named_zones else ():
                assert zone.grid
                down, across = (abs(a - b) for a, b in zip(zone.grid.at(zone.key), zone.grid.at(other), strict=True))
                for way, holds in enumerate((down == 0 < across, across == 0 < down, down + across == 1)):
                    self.mates += [number - zone.key + other] * holds
                    self.ways += [way] * holds
            self.first.append(len(self.mates))
        self.mates.append(0)
        self.ways.append(0)

    def add(self, zone: int) -> None:
        """Counts the cards in sight there, and those that match the slot's own."""
        if self.first[zone] == self.first[zone + 1]:
            return
        face = self.groups.showing(zone)
        for at in range(self.first[zone], self.first[zone + 1]):
            other = self.groups.showing(self.mates[at])
            if other != NONE:
                block = self.block + self.ways[at] * (1 + self.traits.classes)
                self.row.add(block, 1.0)
                for each in range(self.traits.classes if face != NONE else 0):
                    table = each * self.traits.faces
                    if self.traits.class_of[table + face] == self.traits.class_of[table + other]:
                        self.row.add(block + 1 + each, 1.0)
