"""Figures as people read them."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.balance.changes import Change
from interpreter.balance.intervals import Figure
from interpreter.balance.measures import Measure
from interpreter.balance.plan import Arm
from interpreter.play.sentences import listing


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def some(names: Sequence[str], most: int = 4) -> str:
    return listing([*names[:most], *[f"{len(names) - most} more"] * (len(names) > most)])


def amount(measure: Measure, value: float | None, sign: str = "") -> str:
    if value is None:
        return "-"
    if measure.kind != "mean":
        # A rare event must not read as one that never happens.
        return f"{100 * value:{sign}.{2 if 0 < abs(value) < 0.001 or 0.999 < value < 1 else 1}f}" + "%" * (not sign)
    return f"{value:{sign},.{3 if abs(value) < 1 else 2 if abs(value) < 100 else 1}f}"


def value(figure: Figure) -> str:
    return amount(figure.measure, figure.value)


def spread(figure: Figure) -> str:
    interval = figure.interval()
    return " to ".join(amount(figure.measure, end) for end in interval) if interval else "-"


def with_spread(figure: Figure) -> str:
    return f"{value(figure)} ({spread(figure)})" if figure.interval() else value(figure)


def change_size(change: Change) -> str:
    measure = change.base.measure
    return amount(measure, change.size, "+") + " pts" * (measure.kind != "mean")


def change_spread(change: Change) -> str:
    return " to ".join(amount(change.base.measure, end, "+") for end in (change.low, change.high))


def lineup(arm: Arm) -> str:
    names = [bot.name for bot in arm.bots]
    if not arm.mixed:
        return f"{names[0]} bots"
    return f"bots {listing(names)}, " + ("seats rotated" if arm.rotate else "each kept in its seat")
