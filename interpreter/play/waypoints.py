"""Finds the moves that only finish what has been told: cards that were played pass through a quiet zone in the open."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from interpreter.lowering.layout import Layout

_LOOK_BACK = 60  # records


def only_passes_on(layout: Layout, earlier: Iterable[Sequence[Any]], source: int, to: int, faces: list[int]) -> bool:
    """Whether these cards go, in plain sight, to the player who put them there this turn. `earlier` is latest first."""
    way, owner = layout.zones[source], layout.zones[to].owner
    if not way.store.quiet or way.owner >= 0 or owner < 0 or way.seen_by & layout.seen_by[to] != layout.everyone:
        return False
    for type, _, _, *details in islice((record for record in earlier if record[1] == layout.everyone), _LOOK_BACK):
        if type == "turn":
            break
        if type == "move" and details[2] == source and [glimpse.face for glimpse in details[3]] == faces:
            return bool(layout.zones[details[1]].owner == owner)
    return False
