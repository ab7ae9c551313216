"""What differs between arms, allowing for how many things are looked at."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from interpreter.balance.intervals import ENOUGH_GAMES, Figure, correlation, difference, with_luck
from interpreter.balance.results import Data, Results


@dataclass(frozen=True)
class Change:
    base: Figure
    variant: Figure
    size: float  # variant minus base
    low: float
    high: float
    # What another number of players does by itself: it changes a fair share, and how many decisions there are.
    plain_effect: float = 0.0

    @property
    def key(self) -> str:
        return self.base.measure.key

    @property
    def significant(self) -> bool:
        return (
            min(self.base.games, self.variant.games) >= ENOUGH_GAMES and not self.low <= self.plain_effect <= self.high
        )

    def plain(self) -> Data:
        return {
            "metric": self.key,
            "label": self.base.measure.label,
            "base": self.base.value,
            "variant": self.variant.value,
            "change": self.size,
            "low": self.low,
            "high": self.high,
            "significant": self.significant,
        }


def changes(base: Results, variants: Sequence[Results]) -> list[list[Change]]:
    """The changes in each variant. All the intervals together hold 95 times in 100 (Bonferroni)."""
    keys = [[key for key in base.figures if _comparable(base, variant, key)] for variant in variants]
    tests = sum(map(len, keys))
    return [[change(base, variant, key, tests) for key in own] for variant, own in zip(variants, keys, strict=True)]


def _comparable(base: Results, variant: Results, key: str) -> bool:
    old, new = base.figures[key], variant.figures.get(key)
    if new is None or not old.measure.compared or old.measure.kind != new.measure.kind:
        return False
    return min(old.games, new.games) >= 2


def change(base: Results, variant: Results, key: str, tests: int, paired: bool = True) -> Change:
    old, new = base.figures[key], variant.figures[key]
    # The engine sums how often moves are taken, so those figures cannot be paired by seed. That only widens intervals.
    rho = correlation(new, old, *variant.with_base[key]) if paired and key in variant.with_base else 0.0
    interval = difference(new, old, rho, tests)
    assert interval and new.value is not None and old.value is not None
    size, family, olds = new.value - old.value, key.partition(".")[0], base.by_team(key)
    by_team = [value - olds[team] for team, value in variant.by_team(key).items() if team in olds]
    plain_effect = 0.0
    if base.arm.players != variant.arm.players:
        if family in ("seat", "order", "bot"):
            plain_effect = variant.fair_share - base.fair_share
        elif family in ("decisions", "team"):
            plain_effect = size
    if by_team[1:] and (usual := difference(new, old, rho, 1)):
        interval = with_luck(size, interval, usual, by_team, tests)
    return Change(old, new, size, *interval, plain_effect)


def only_in(one: Results, other: Results) -> list[Figure]:
    """What happens under one set of rules and is not even measured under the other."""
    return [
        figure
        for key, figure in one.figures.items()
        if figure.measure.compared and figure.y and not (key in other.figures and other.figures[key].y)
    ]
