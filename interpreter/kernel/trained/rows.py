"""Sparse rows of named features."""

from __future__ import annotations

import math
from collections.abc import Iterable


class Names:
    """Numbers features as they are declared."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self.numbers)

    def add(self, name: str) -> int:
        unique, uses = name, 1
        while unique in self.numbers:
            uses += 1
            unique = f"{name} ({uses})"
        return self.numbers.setdefault(unique, len(self.numbers))

    def block(self, prefix: str, names: Iterable[object]) -> int:
        """The number of the first, which the rest follow."""
        first = len(self.numbers)
        for name in names:
            self.add(f"{prefix}: {name}")
        return first


class Row:
    """Sums for one row. They can be read until it is cleared."""

    def __init__(self, width: int) -> None:
        self.sums, self._is_used, self.used = [0.0] * width, [0] * width, [0] * (width + 1)
        self.count = 0

    def clear(self) -> None:
        for at in range(self.count):
            feature = self.used[at]
            self.sums[feature] = 0.0
            self._is_used[feature] = 0
        self.count = 0

    def add(self, feature: int, value: float) -> None:
        self.sums[feature] += value
        self.used[self.count] = feature
        self.count += 1 - self._is_used[feature]
        self._is_used[feature] = 1

    def number(self, feature: int, number: int) -> None:
        if number != 0:
            self.add(feature, self.squashed(number))

    def squashed(self, number: int) -> float:
        """Past 100 a number grows as its root, so that one huge value cannot drown the rest."""
        if abs(number) <= 100:
            return float(number)
        size = 20.0 * math.sqrt(float(abs(number))) - 100.0
        return size if number > 0 else -size


class Log:
    """Rows, one after another."""

    def __init__(self, room: int) -> None:
        self.features, self.values = [0] * room, [0.0] * room
        self.size = 0

    def keep(self, size: int) -> None:
        self.size = size


class Copier:
    def __init__(self, row: Row, log: Log) -> None:
        self.row, self.log = row, log

    def append(self) -> None:
        """Copies the row to the end of the log, without its zeros."""
        size = self.log.size
        for at in range(self.row.count):
            feature = self.row.used[at]
            value = self.row.sums[feature]
            self.log.features[size] = feature
            self.log.values[size] = value
            size += int(value != 0.0)
        self.log.keep(size)
