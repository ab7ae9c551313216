"""Rosettes that differ from kind to kind, so that cards without pictures can be told apart at a glance."""

from __future__ import annotations

import math
from functools import cache

_PETALS = (5, 3, 8, 4, 6, 12, 7)
_SHAPES = ((12, 1.15), (24, 0), (5, 0.75), (30, 1.3), (15, 0))  # a petal's waist and bulge
_HOLES = (7, 0, 11)
EMBLEMS = len(_PETALS) * len(_SHAPES)  # so many differ in their outline


@cache
def emblem(number: int) -> str:
    """An SVG path within 50 of the origin, to be filled by the even-odd rule."""
    petals, (waist, bulge) = _PETALS[number % len(_PETALS)], _SHAPES[number % len(_SHAPES)]
    inner = min(waist, petals * 4.5)

    def at(radius: float, turn: float) -> str:
        angle = 2 * math.pi * turn / petals
        return f"{radius * math.sin(angle):.1f} {-radius * math.cos(angle):.1f}"

    path = f"M{at(inner, -0.5)}"
    for n in range(petals):
        if bulge:
            path += f"Q{at(38 * bulge, n - 0.42)} {at(46, n)}Q{at(38 * bulge, n + 0.42)} {at(inner, n + 0.5)}"
        else:
            path += f"L{at(48, n)}L{at(inner, n + 0.5)}"
    hole = min(_HOLES[number % len(_HOLES)], inner - 5)  # A wider one would cut the petals off.
    return f"{path}Z" + (f"M0 {-hole:g}a{hole:g} {hole:g} 0 1 0 .01 0Z" if hole > 0 else "")
