"""What steps can do, in any order, to what is known outside them."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import NamedTuple

from dsl.model import expressions as x
from dsl.secrecy.values import Known, Picker, Zones

Way = tuple[Zones, Zones]  # from, to


def reachable(zones: Zones, ways: Iterable[Way]) -> Zones:
    ways, before = list(ways), None
    while zones != before:
        before, zones = zones, zones.union(*(to for source, to in ways if source & zones))
    return zones


class Effects(NamedTuple):
    moves: frozenset[Way] = frozenset()
    mixes: Zones = frozenset()  # where cards change places unseen
    picks: frozenset[Picker] = frozenset()
    hides: frozenset[x.Store] = frozenset()  # variables and zones that become secret
    writes: frozenset[x.Store] = frozenset()  # variables that change without an event for everyone

    def __or__(self, other: Effects) -> Effects:
        return Effects._make(map(operator.or_, self, other))

    def on(self, known: Known) -> Known:
        zones = reachable(known.zones, self.moves)
        value = known.value and not zones & self.mixes
        return Known(known.size, value, known.faces, zones, None if known.pick in self.picks else known.pick)
