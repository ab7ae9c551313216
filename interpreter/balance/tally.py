"""Sums over games. They are whole numbers, so tallies merge to the same total in any order and any grouping."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from interpreter.balance.measures import Numbers

Exact = NDArray[Any]  # of Python's own integers
_HISTOGRAM_BITS = 10


@dataclass(frozen=True)
class Tally:
    """Of one arm. `x` is a measure's numerator in one game and `y` its denominator."""

    games: int
    decisions: int
    sums: Exact  # by measure: the games with a denominator, then the sums of x, y, xx, yy and xy
    with_base: Exact  # by measure: the sums of xx, xy, yx and yy, the second factor being the first arm's
    choices: Exact  # by option, as `kernel.choices` has them
    seen: frozenset[int]  # marks
    lengths: Counter[int] = field(repr=False)
    scores: Counter[int] = field(repr=False)
    winning_scores: Counter[int] = field(repr=False)
    samples: Counter[str] = field(repr=False)  # the worlds that built-in bots asked for, by how each came about
    counted: int = 0  # the finished games that were followed in detail
    sides: frozenset[tuple[int, ...]] = frozenset()  # ways in which the seats were teamed up; two show that they vary
    forks: dict[int, Exact] = field(default_factory=dict, repr=False)  # by option: `moments` of the wins and the lead
    # By team of trained bots: x and y for each measure, and then for how often each option was taken.
    by_team: dict[int, Exact] = field(default_factory=dict, repr=False)

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.games + other.games,
            self.decisions + other.decisions,
            self.sums + other.sums,
            self.with_base + other.with_base,
            self.choices + other.choices,
            self.seen | other.seen,
            self.lengths + other.lengths,
            self.scores + other.scores,
            self.winning_scores + other.winning_scores,
            self.samples + other.samples,
            self.counted + other.counted,
            frozenset(sorted(self.sides | other.sides)[:2]),
            _added(self.forks, other.forks),
            _added(self.by_team, other.by_team),
        )


def _added(one: dict[int, Exact], other: dict[int, Exact]) -> dict[int, Exact]:
    return one | {key: one[key] + sums if key in one else sums for key, sums in other.items()}


def merged(so_far: list[Tally], more: list[Tally]) -> list[Tally]:
    return [one + other for one, other in zip(so_far, more, strict=True)] if so_far else more


class Room:
    """Memory that each batch uses again, since fresh pages cost as much as the sums. It holds an array of each type."""

    def __init__(self) -> None:
        self._kept: dict[type, NDArray[Any]] = {}

    def array(self, shape: tuple[int, int], kind: type) -> NDArray[Any]:
        size = shape[0] * shape[1]
        if kind not in self._kept or len(self._kept[kind]) < size:
            self._kept[kind] = np.empty(size, kind)
        return self._kept[kind][:size].reshape(shape)


class Ratios:
    """Each measure's numerators and denominators in some games. Most measures share a denominator, which is kept once.

    Floats are quickest, and exact while every sum of squares stays within their 53 bits.
    """

    def __init__(
        self, numerators: Sequence[Numbers], denominators: Sequence[Numbers], room: Room | None = None
    ) -> None:
        distinct = {id(each): each for each in denominators}
        places = {key: place for place, key in enumerate(distinct)}
        self._y_of = np.array([places[id(each)] for each in denominators])
        self._whole = [*numerators, *distinct.values()]
        self._count, shape = len(numerators), (len(self._whole), len(numerators[0]))
        self._rows = (room or Room()).array(shape, np.float64)
        np.concatenate(self._whole, out=self._rows.reshape(-1))
        self._squares = np.einsum("mg,mg->m", self._rows, self._rows)
        self._is_exact = self._squares.max() < 2**52

    def _parts(self, as_floats: bool) -> tuple[Exact, Exact]:
        rows = self._rows if as_floats else np.array(self._whole).astype(object)
        return rows[: self._count], rows[self._count :]

    def moments(self) -> Exact:
        """For each measure: the games with a denominator, then the sums of x, y, xx, yy and xy."""
        (x, y), own = self._parts(self._is_exact), self._y_of
        squares = self._squares if self._is_exact else (np.vstack([x, y]) ** 2).sum(axis=1)
        # Not `@`, which would start threads that cost more than they save.
        with_y = [np.einsum("g,g", row, y[place]) for row, place in zip(x, own.tolist(), strict=True)]
        games = np.array([np.count_nonzero(each) for each in self._whole[self._count :]])[own]
        of_x, of_y = np.einsum("mg->m", x), np.einsum("mg->m", y)
        return _whole([games, of_x, of_y[own], squares[: self._count], squares[self._count :][own], with_y])

    def products(self, base: Ratios, partners: Sequence[int]) -> Exact:
        """For each measure, the sums of xx, xy, yx and yy, the second factor being its partner's in `base`."""
        (x, y), (base_x, base_y) = (each._parts(self._is_exact and base._is_exact) for each in (self, base))
        theirs = base_x[list(partners)], base_y[base._y_of[list(partners)]]
        return _whole([(one * other).sum(axis=1) for one in (x, y[self._y_of]) for other in theirs])


def _whole(columns: list[Any]) -> Exact:
    return np.array([list(map(int, column)) for column in columns], object).T


def histogram(values: Numbers, counted: Numbers | None = None) -> Counter[int]:
    """Of the values where `counted` is 1. Large ones are rounded towards zero, which bounds how many can differ."""
    least, most = values.min(initial=0), values.max(initial=0)
    if max(-least, most) >> _HISTOGRAM_BITS:
        values = values if counted is None else values[np.broadcast_to(counted != 0, values.shape)]
        sizes = np.abs(values)
        dropped = np.maximum(np.frexp(sizes)[1] - _HISTOGRAM_BITS, 0)
        found, counts = np.unique(np.sign(values) * (sizes >> dropped << dropped), return_counts=True)
    else:  # Counting is quicker than sorting. Those that are left out fall in place 0.
        places = values - (least - 1)
        if counted is not None:
            places *= counted
        counts = np.bincount(places.ravel())[1:]
        found, counts = np.flatnonzero(counts) + least, counts[counts > 0]
    return Counter(dict(zip(found.tolist(), counts.tolist(), strict=True)))
