"""How training is going, for whoever wants to show it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple


class Standing(NamedTuple):
    """The strength is as it was last checked, on a few games."""

    part: float  # of the budget
    games: int
    together: bool = False  # whether all play on one side, so that the strength is among copies of itself
    share: float | None = None  # of the wins, against `greedy`
    lead: float | None = None  # in points, higher being better
    is_for_payoff: bool = False  # The share of wins then says little.


Progress = Callable[[Standing], object]
# Each is told what is being trained, and how far that has got, whenever `trained` has to train before it can play.
listeners: list[Callable[[str, Standing], object]] = []
