"""A seat's record as a digest, which grows move by move."""

from __future__ import annotations

import json
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple
from weakref import WeakKeyDictionary

from interpreter.play.compiled import Compiled
from interpreter.play.decisions import Move
from interpreter.play.events import Event, Teller
from interpreter.play.origins import Origin
from interpreter.play.sampling import Sample
from interpreter.play.views import Viewer
from interpreter.play.witness import Record, Witness

_MOST_KEPT = 100_000
_told: WeakKeyDictionary[Compiled, dict[tuple[Record, int], bytes]] = WeakKeyDictionary()


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()


def _of_event(event: Event) -> bytes:
    return _digest(json.dumps(event | {"index": 0}, sort_keys=True).encode())


def _of_view(witness: Witness, observer: int) -> bytes:
    """A view's definitions and pads follow from the rest of it."""
    compiled, machine = witness.compiled, witness.machine
    layout, viewer, cells = compiled.layout, Viewer(compiled, witness, observer), machine.cells
    is_plain = not (layout.has_backs or layout.card_variables or layout.rules.secrecy.has_hints)
    waiting = cells[layout.waiting.base]
    seen: list[object] = [(viewer.positions, viewer.pools) if is_plain else viewer.zones(), waiting]
    seen += viewer.variables().values()
    seen.append(viewer.picked())
    if cells[compiled.over_cell]:
        seen += map(int, (cells[layout.winners.base], *cells[layout.scores.base :][: layout.players]))
    if waiting >> observer & 1:
        seen.append(viewer.decision(next(d for d in compiled.decisions.pending(machine) if d.player == observer)))
    return _digest(repr(seen).encode())


class Trail(NamedTuple):
    """It never changes, so copies of a state share it."""

    observer: int
    events: bytes = b""  # of all so far
    views: bytes = b""  # of those so far, apart from any that was the same as the one before
    view: bytes = b""  # of the last
    witness: Witness | None = None  # None at the origin of a sample, until a move needs it

    @property
    def key(self) -> bytes:
        return _digest(self.events + self.views + bytes([self.observer]))

    @staticmethod
    def first(compiled: Compiled, origin: Origin, observer: int) -> Trail:
        if isinstance(origin, Sample) and origin.viewer == observer:
            return origin.source._trail(observer)._replace(witness=None)
        events = b""
        for event in origin.past(observer):
            events = _digest(events + _of_event(event))
        return Trail(observer, events).seeing(origin.witness(compiled))

    def after(self, compiled: Compiled, origin: Origin, moves: Sequence[tuple[Move, int]]) -> Trail:
        if not moves:
            return self
        trail, witness = self, self.witness.copy() if self.witness else origin.witness(compiled)
        for move, pick in moves:
            witness.log.clear()
            witness.play(move.player, pick)
            trail = trail.seeing(witness)
        return trail

    def seeing(self, witness: Witness) -> Trail:
        """The trail after one more move, whose records are all that the witness's log holds."""
        observer, events, told = self.observer, self.events, _told.setdefault(witness.compiled, {})
        for record in witness.log:
            if record[1] >> observer & 1:
                if (event := told.get((record, observer))) is None:
                    event = _of_event(Teller(witness.compiled, observer).event(record, 0))
                    if len(told) < _MOST_KEPT:
                        told[record, observer] = event
                events = _digest(events + event)
        view = _of_view(witness, observer)
        views = self.views if view == self.view else _digest(self.views + view)
        return Trail(observer, events, views, view, witness)
