"""Estimates and their intervals. Each game is one observation, since events within a game are not independent."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from statistics import variance as sample_variance

from interpreter.balance.measures import Measure

RISK = 0.05
ENOUGH_GAMES = 30  # with fewer, nothing is called significant


@dataclass(frozen=True)
class Figure:
    """A measure's sums over games, of a numerator `x` and a denominator `y`."""

    measure: Measure
    games: int
    x: int
    y: int
    xx: int
    yy: int
    xy: int

    @property
    def value(self) -> float | None:
        return self.x / (self.y * self.measure.scale) if self.y else None

    @property
    def squared_residuals(self) -> int:
        """The sum of the squared residuals, times the square of `y`."""
        return max(0, self.y**2 * self.xx - 2 * self.x * self.y * self.xy + self.x**2 * self.yy)

    def interval(self, tests: int = 1) -> tuple[float, float] | None:
        """Wide enough that this many such intervals all hold, 95 times in 100."""
        value = self.value
        if value is None or self.games < 2:
            return None
        variance = self.squared_residuals * self.games / (self.y**4 * self.measure.scale**2 * (self.games - 1))
        if self.measure.kind != "share":
            half = t_quantile(RISK / tests, self.games - 1) * math.sqrt(variance)
            return value - half, value + half
        # Wilson's interval, for as many independent trials as would vary this much.
        if variance:
            trials, quantile = value * (1 - value) / variance, t_quantile(RISK / tests, self.games - 1)
        else:
            trials, quantile = self.games, NormalDist().inv_cdf(1 - RISK / tests / 2)
        weight = quantile**2 / trials
        half = math.sqrt(weight * value * (1 - value) + weight**2 / 4)
        low, high = (value + weight / 2 - half) / (1 + weight), (value + weight / 2 + half) / (1 + weight)
        return min(value, max(0.0, low)), max(value, min(1.0, high))

    def differs_from(self, expected: float, tests: int = 1) -> bool:
        interval = self.interval(tests)
        return self.games >= ENOUGH_GAMES and interval is not None and not interval[0] <= expected <= interval[1]

    def plain(self) -> dict[str, float | None]:
        low, high = self.interval() or (None, None)
        return {"value": self.value, "low": low, "high": high}


def correlation(variant: Figure, base: Figure, xx: int, xy: int, yx: int, yy: int) -> float:
    """Between two estimates from the same seeds, given the sums of the variant's x and y times the base's."""
    if not (variant.squared_residuals and base.squared_residuals):
        return 0.0
    shared = variant.y * (base.y * xx - base.x * xy) - variant.x * (base.y * yx - base.x * yy)
    return math.copysign(math.sqrt(min(1.0, shared**2 / (variant.squared_residuals * base.squared_residuals))), shared)


def difference(variant: Figure, base: Figure, rho: float, tests: int) -> tuple[float, float] | None:
    """The interval of variant minus base, put together from their own intervals and their correlation `rho` (MOVER)."""
    new, old, new_range, old_range = variant.value, base.value, variant.interval(tests), base.interval(tests)
    if new is None or old is None or new_range is None or old_range is None:
        return None

    def margin(one: float, other: float) -> float:
        return math.sqrt((one - other) ** 2 + 2 * (1 - rho) * one * other)

    below, above = margin(new - new_range[0], old_range[1] - old), margin(new_range[1] - new, old - old_range[0])
    return new - old - below, new - old + above


def with_luck(
    size: float, interval: tuple[float, float], usual: tuple[float, float], by_team: Sequence[float], tests: int
) -> tuple[float, float]:
    """Widens a change's interval by how much more it varies between teams of bots than their deals explain.

    `usual` is its plain 95% interval. The degrees of freedom are Satterthwaite's.
    """
    of_deals = ((usual[1] - usual[0]) / (2 * NormalDist().inv_cdf(1 - RISK / 2))) ** 2
    in_all = sample_variance(by_team) / len(by_team)
    if in_all <= of_deals:
        return interval
    freedom = int(min(1e6, (len(by_team) - 1) * (in_all / (in_all - of_deals)) ** 2))
    half = t_quantile(RISK / tests, freedom) * math.sqrt(in_all)
    return min(interval[0], size - half), max(interval[1], size + half)


def t_quantile(risk: float, freedom: int) -> float:
    """The two-sided quantile of Student's t, by the Cornish-Fisher series. SciPy loads slower than most runs."""
    if freedom == 1:
        return math.tan(math.pi * (1 - risk) / 2)
    if freedom == 2:
        return (1 - risk) * math.sqrt(2 / (1 - (1 - risk) ** 2))
    z = NormalDist().inv_cdf(1 - risk / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
