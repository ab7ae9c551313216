"""What is printed on cards, as numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dsl.model import types as t
from dsl.model.faces import printed
from interpreter.kernel.trained.rows import Names, Row
from interpreter.lowering.layout import Layout

_MOST_CLASSES, _MOST_LADDERS = 4, 3
_MOST_NUMBERS_APART, _MOST_SUITS, _LONG_LADDER = 16, 16, 5


class _Column(NamedTuple):
    """One attribute, with a value for each face."""

    name: str
    values: Sequence[int | None]
    words: Sequence[str] | None  # None for a number
    is_ordered: bool

    @property
    def levels(self) -> list[int]:
        return sorted({value for value in self.values if value is not None})


def _columns(layout: Layout) -> Iterator[_Column]:
    formulas = [printed(face, layout.players) for face in layout.faces]
    for name, attribute in layout.rules.attributes.items():
        type = attribute.type
        if attribute.form == "formula":
            yield _Column(name, [each.get(name) or 0 for each in formulas], None, False)
        elif attribute.form == "data" and not type.is_list:
            values = [value for face in layout.faces if isinstance(value := face.data[name], int)]
            if type.values:
                words = type.values.values
                is_ordered = name != "kind" and any(map(str.isdecimal, words))
                yield _Column(name, [None if value == t.NO_VALUE else value for value in values], words, is_ordered)
            else:
                yield _Column(name, values, None, type == t.NUMBER)


class Traits:
    """A *trait* is a number that a face has: 1 for being a card, for its kind and for each value, and its numbers.

    A *class* is an attribute in which cards can match. A *ladder* is one in which they rank, within a suit if they
    have suits.
    """

    def __init__(self, layout: Layout) -> None:
        names, self.faces = Names(), len(layout.faces)
        found = [[(0, 1)] for _ in layout.faces]
        names.add("cards")
        columns = [column for column in _columns(layout) if len(set(column.values)) > 1]
        classes: dict[str, list[int]] = {}
        for column in columns:
            levels = column.levels
            if column.words is None or column.is_ordered:
                trait = names.add(column.name)
                for own, value in zip(found, column.values, strict=True):
                    own += [(trait, value)] if value else []
            if column.words or (column.is_ordered and 2 < len(levels) <= _MOST_NUMBERS_APART):
                words = {level: column.words[level] if column.words else level for level in levels}
                traits = {level: names.add(f"{column.name} {word}") for level, word in words.items()}
                classes[column.name] = [-1 if value is None else traits[value] for value in column.values]
                for own, trait in zip(found, classes[column.name], strict=True):
                    own += [(trait, 1)] * (trait >= 0)
        self.names, self.count = list(names.numbers), len(names)
        self.class_names = list(classes)[:_MOST_CLASSES]
        self.classes = len(self.class_names)
        self.class_of = [trait for name in self.class_names for trait in classes[name]] + [-1]
        self.first = [0]
        for own in found:
            self.first.append(self.first[-1] + len(own))
        self.trait = [trait for own in found for trait, _ in own]
        self.amount = [Row(0).squashed(amount) for own in found for _, amount in own]
        self._find_ladders(columns)

    def _find_ladders(self, columns: list[_Column]) -> None:
        suits = [each for each in columns if each.words and not each.is_ordered and len(each.levels) <= _MOST_SUITS]
        ladders: list[tuple[str, Sequence[int | None], _Column]] = []
        for rank in sorted((each for each in columns if each.is_ordered), key=lambda each: -len(each.levels)):
            own = [
                suit
                for suit in suits
                if len(set(zip(suit.values, rank.values, strict=True))) >= 2.5 * len(set(suit.values))
            ]
            ladders += [(f"{rank.name} in its {suit.name}", suit.values, rank) for suit in own]
            if len(rank.levels) >= _LONG_LADDER and not own:
                ladders.append((rank.name, [0] * self.faces, rank))
        del ladders[_MOST_LADDERS:]
        self.ladder_names, self.ladders = [name for name, _, _ in ladders], len(ladders)
        self.suit_of = [-1 if suit is None else suit for _, suits, _ in ladders for suit in suits] + [0]
        self.level_of: list[int] = []  # from 1; 0 for none
        for _, _, rank in ladders:
            levels = {value: level for level, value in enumerate(rank.levels, 1)}
            self.level_of += [0 if value is None else levels[value] for value in rank.values]
        self.level_of.append(0)


class TraitWriter:
    def __init__(self, traits: Traits, row: Row) -> None:
        self.row, self.first, self.trait, self.amount = row, traits.first, traits.trait, traits.amount

    def add(self, block: int, face: int, copies: float) -> None:
        for at in range(self.first[face], self.first[face + 1]):
            self.row.add(block + self.trait[at], self.amount[at] * copies)
