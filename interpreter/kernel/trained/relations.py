"""The features of a card in a position: its traits, and how it stands to each group of cards."""

from __future__ import annotations

from interpreter.kernel.trained.position import Position
from interpreter.kernel.trained.rows import Names, Row
from interpreter.kernel.trained.traits import TraitWriter

_MOST_GROUPS = 16
_KEPT = 64  # faces whose features are remembered during a decision
_ON_A_LADDER = ("higher", "lower", "equal", "sum", "gap", "is next", "neighbours", "next but one")
_RUNGS = len(_ON_A_LADDER)


def card_features(position: Position) -> list[str]:
    traits, names = position.traits, Names()
    names.block("card", traits.names)
    for group in position.groups.names[:_MOST_GROUPS]:
        names.block(f"{group} with its", traits.class_names)
        for ladder in traits.ladder_names:
            names.block(f"{group} by {ladder}", _ON_A_LADDER)
    return list(names.numbers)


class Relations:
    """Adds a card's features to a row, whose first features they are."""

    def __init__(self, position: Position, to: Row) -> None:
        self.position, self.traits, self.groups, self.to = position, position.traits, position.groups, to
        self.related = min(position.groups.count, _MOST_GROUPS)
        self.width = len(card_features(position))
        self.per_group = self.traits.classes + _RUNGS * self.traits.ladders
        self.row = Row(self.width)
        self.writer = TraitWriter(self.traits, self.row)
        self.faces, self.lengths = [-1] * _KEPT, [0] * _KEPT
        self.features, self.values = [0] * (_KEPT * self.width), [0.0] * (_KEPT * self.width)

    def forget(self) -> None:
        for place in range(_KEPT):
            self.faces[place] = -1

    def add(self, face: int, weight: float) -> None:
        place = face % _KEPT
        first = place * self.width
        if self.faces[place] != face:
            self.faces[place] = face
            self._work_out(face)
            self.lengths[place] = self.row.count
            for at in range(self.row.count):
                self.features[first + at] = self.row.used[at]
                self.values[first + at] = self.row.sums[self.row.used[at]]
        for at in range(first, first + self.lengths[place]):
            self.to.add(self.features[at], self.values[at] * weight)

    def _work_out(self, face: int) -> None:
        self.row.clear()
        self.writer.add(0, face, 1.0)
        for group in range(self.related):
            block = self.traits.count + group * self.per_group
            for each in range(self.traits.classes if self.groups.kinds[group] > 0 else 0):
                trait = self.traits.class_of[each * self.traits.faces + face]
                if trait >= 0:
                    alike = self.position.row.sums[self.position.group_block[group] + trait]
                    if alike != 0.0:
                        self.row.add(block + each, alike)
            for ladder in range(self.traits.ladders):
                self._on_ladder(block + self.traits.classes + ladder * _RUNGS, ladder * self.traits.faces, group, face)

    def _on_ladder(self, block: int, table: int, group: int, face: int) -> None:
        suit = self.traits.suit_of[table + face]
        level = self.traits.level_of[table + face]
        higher = 0
        lower = 0
        equal = 0
        total = 0
        highest = 0
        near = 0  # a bit for each level from two below to two above
        first = group * self.groups.faces
        for at in range(first, first + self.groups.kinds[group]):
            other = self.groups.listed[at]
            if self.traits.suit_of[table + other] == suit:
                its = self.traits.level_of[table + other]
                copies = self.groups.copies[first + other]
                higher += copies * int(its > level)
                lower += copies * int(its < level)
                equal += copies * int(its == level)
                total += copies * its
                highest = max(highest, its)
                near |= 1 << its - level + 2 if abs(its - level) <= 2 else 0
        if level == highest + 1:
            self.row.add(block + 5, 1.0)
        if highest > 0:
            self.row.number(block, higher)
            self.row.number(block + 1, lower)
            self.row.number(block + 2, equal)
            self.row.number(block + 3, total)
            self.row.number(block + 4, level - highest)
            self.row.number(block + 6, (near & 0b01010).bit_count())
            self.row.number(block + 7, (near & 0b10001).bit_count())
