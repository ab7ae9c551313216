"""Sums over games. They are whole numbers, so tallies merge to the same total in any order and any grouping."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from interpreter.balance.measures import Numbers

Exact = NDArray[Any]  # of Python's own integers
_SAFE = 1 << 25  # below this, the products of a call's games add up within 64 bits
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
    counted: int = 0  # the finished games whose choices were counted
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


def products(*pairs: tuple[Numbers, Numbers]) -> Exact:
    """For each measure, a row with each pair's sum of products."""
    factors = {id(factor): factor for pair in pairs for factor in pair}.values()
    if all(factor.max() < _SAFE and factor.min() > -_SAFE for factor in factors):
        return np.array([np.einsum("mg,mg->m", *pair) for pair in pairs]).T.astype(object)
    return np.array([(one.astype(object) * other.astype(object)).sum(axis=1) for one, other in pairs]).T


def moments(x: Numbers, y: Numbers) -> Exact:
    plain = np.array([np.count_nonzero(y, axis=1), x.sum(axis=1), y.sum(axis=1)]).T.astype(object)
    return np.hstack([plain, products((x, x), (y, y), (x, y))])


def histogram(values: Numbers) -> Counter[int]:
    """Large values are rounded towards zero, which bounds how many different ones there can be."""
    sizes = np.abs(values)
    if values.size and sizes.max() >> _HISTOGRAM_BITS:
        dropped = np.maximum(np.frexp(sizes)[1] - _HISTOGRAM_BITS, 0)
        values = np.sign(values) * (sizes >> dropped << dropped)
    found, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(found.tolist(), counts.tolist(), strict=True)))
