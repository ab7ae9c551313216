"""The entries of an observation, which come from the rules, and the writing of values into them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from dsl import limits
from dsl.model import types as t
from interpreter.kernel.board import Board
from interpreter.kernel.rl.actions import NONE
from interpreter.kernel.vectors import add_single, clear, zeros
from interpreter.lowering.ir import Bounds

if TYPE_CHECKING:
    from interpreter.play.naming import Naming

FLAG, COUNT = (0, 1), (0, limits.LIST_ITEMS)
LEAST, MOST = ANY = (limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER)


class Entries:
    """Each entry has a key of two texts, which make its name. A *field* is the entries for one value or list."""

    def __init__(self, board: Board, naming: Naming) -> None:
        self.board, self._naming = board, naming
        self._index: dict[tuple[str, str], int] = {}
        self.bounds: list[Bounds] = []
        # By field: the entries of its size and its number, and where its one-hot entries begin in `of_value`.
        self.sizes, self.numbers, self.first_values, self.of_value = (list[int]() for _ in range(4))
        self.width = 0
        self.rows = zeros(0, "f")

    @property
    def names(self) -> list[str]:
        return [" ".join(key).strip() for key in self._index]

    def declare(self, name: str, parts: Iterable[str], bounds: Bounds) -> list[int]:
        entries = []
        for part in parts:
            if (name, part) not in self._index:
                self._index[name, part] = len(self.bounds)
                self.bounds.append(bounds)
            entries.append(self._index[name, part])
        return entries

    def declare_field(self, name: str, type: t.Type) -> int:
        item = type.item or type
        self.sizes += self.declare(name, ["size"], COUNT) if type.is_list else [NONE]
        self.first_values.append(len(self.of_value))
        if item in (t.NUMBER, t.FLAG):
            self.numbers += self.declare(name, ["sum" if type.is_list else ""], FLAG if type == t.FLAG else ANY)
        else:
            values = range(self._naming.layout.bounds(item)[1] + 1)
            verb, bounds = ("has", COUNT) if type.is_list else ("is", FLAG)
            self.of_value += self.declare(name, (f"{verb} {self._naming.text(item, n)}" for n in values), bounds)
            self.numbers.append(NONE)
        return len(self.sizes) - 1

    def make_room(self, rows: int) -> None:
        """Call once all entries are declared."""
        self.width = len(self.bounds)
        self.rows = zeros(rows * self.width, "f")


class Writer:
    """Writes one row at a time."""

    def __init__(self, entries: Entries) -> None:
        self.board, self.rows, self.width = entries.board, entries.rows, entries.width
        self.sizes, self.numbers = entries.sizes, entries.numbers
        self.first_values, self.of_value = entries.first_values, entries.of_value
        self.first = 0

    def open(self, row: int) -> None:
        self.first = row * self.width
        clear(self.rows, self.first, self.width)

    def add(self, entry: int, amount: int) -> None:
        add_single(self.rows, self.first + entry, amount)

    def value(self, field: int, value: int) -> None:
        if self.numbers[field] != NONE:
            self.add(self.numbers[field], value)
        elif value >= 0:
            self.add(self.of_value[self.first_values[field] + value], 1)

    def items(self, field: int, cell: int) -> None:
        self.add(self.sizes[field], self.board.length(cell))
        total = 0
        for at in range(self.board.length(cell)):
            if self.numbers[field] == NONE:
                self.value(field, self.board.item(cell, at))
            else:
                total += self.board.item(cell, at)
        if total != 0:
            self.add(self.numbers[field], max(LEAST, min(MOST, total)))
