"""Finds the setting of a sweep that comes nearest to what the designer wants."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from dsl.diagnostics import suggest
from interpreter.balance import wording as w
from interpreter.balance.intervals import ENOUGH_GAMES, Figure, with_luck
from interpreter.balance.results import Data, Results
from interpreter.errors import SetupError
from interpreter.play.sentences import listing

EQUAL_SEATS = "equal-seats"
_HELP = f"write `{EQUAL_SEATS}`, or a figure and its value, as in `rounds=5` or `comebacks=30%`"


def interval_of(figure: Figure, results: Results, tests: int) -> tuple[float, float] | None:
    """It allows for the luck of training, where several teams of bots played."""
    interval, usual, by_team = (
        figure.interval(tests),
        figure.interval(),
        list(results.by_team(figure.measure.key).values()),
    )
    if not (interval and usual and by_team[1:]) or figure.value is None:
        return interval
    low, high = with_luck(figure.value, interval, usual, by_team, tests)
    return (max(0.0, low), min(1.0, high)) if figure.measure.kind == "share" else (low, high)


@dataclass(frozen=True)
class Aim:
    text: str
    key: str | None = None  # None for equal seats
    target: float = 0.0

    @staticmethod
    def read(text: str, keys: Collection[str]) -> Aim:
        if text.strip().replace(" ", "-").replace("_", "-") == EQUAL_SEATS:
            return Aim(EQUAL_SEATS)
        name, _, written = (part.strip() for part in text.rpartition("="))
        try:
            target = float(written.removesuffix("%")) / (100 if written.endswith("%") else 1)
        except ValueError:
            target = math.nan
        if not name or not math.isfinite(target):
            raise SetupError(f"`{text[:80]}` is not an aim", _HELP)
        key = next((key for key in (name, f"metric.{name}", "decisions" * (name == "length")) if key in keys), None)
        if key is None:
            raise SetupError(f"no figure is called `{name[:80]}`", suggest(name, keys) or _HELP)
        return Aim(f"{name}={written}", key, target)

    def distance(self, results: Results, settings: int) -> tuple[float, float, float] | None:
        """How far a setting is from the aim, and the least and most that this could be."""
        if self.key is None:
            figures, target = [*results.family("seat").values(), *results.family("order").values()], results.fair_share
        else:
            figures, target = [results.figures[self.key]] if self.key in results.figures else [], self.target
        gaps = []
        for figure in figures:
            if figure.value is not None:
                low, high = interval_of(figure, results, settings * len(figures)) or (-math.inf, math.inf)
                least = max(0.0, low - target, target - high) if figure.games >= ENOUGH_GAMES else 0.0
                gaps.append((abs(figure.value - target), least, max(high - target, target - low)))
        return (max(g[0] for g in gaps), max(g[1] for g in gaps), max(g[2] for g in gaps)) if gaps else None

    def nearest(self, settings: Sequence[Results]) -> tuple[Data, str]:
        """The answer as data, and as a finding."""
        gaps = {results: gap for results in settings if (gap := self.distance(results, len(settings)))}
        if not gaps:
            return {"aim": self.text, "nearest": None}, f"No setting's games say anything about the aim {self.text}."
        best = min(gaps, key=lambda results: gaps[results][0])
        rivals = [other.arm.label for other, gap in gaps.items() if other is not best and gap[1] <= gaps[best][2]]
        if self.key is None:
            how = f"no seat or starting place is more than {100 * gaps[best][0]:.1f} points from a fair share"
        else:
            figure = best.figures[self.key]
            ends = [w.amount(figure.measure, end) for end in interval_of(figure, best, 1) or ()]
            how = f"it gives {w.value(figure)}" + f" ({' to '.join(ends)})" * bool(ends)
        sentence = f"Nearest to the aim {self.text} is {best.arm.label}: {how}."
        if rivals:
            others = listing(rivals) if len(rivals) < 5 else f"{len(rivals)} other settings"
            sentence += f" Too few games to tell it from {others}."
        return {"aim": self.text, "nearest": best.arm.label, "distance": gaps[best][0], "as_near": rivals}, sentence
