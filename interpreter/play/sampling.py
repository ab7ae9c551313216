"""Brings a seat's memory up to date and draws its samples, on whichever engine is quicker. Both give the same."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from interpreter.backends.python.machine import Machine
from interpreter.engines import why_not_native
from interpreter.errors import SetupError
from interpreter.kernel.hints import faces_ruled_out
from interpreter.play.backstory import Backstory
from interpreter.play.compiled import Compiled
from interpreter.play.events import Event, tell
from interpreter.play.memory import Memory, mind_for
from interpreter.play.origins import Origin, Snapshot, Start
from interpreter.play.searching import no_sample, searcher_for
from interpreter.play.witness import Witness

if TYPE_CHECKING:
    from interpreter.play.state import State

COMPILING_SECONDS = 0.3  # about what the native sampler takes to compile
_FEW_MOVES = 4  # Python follows this many in less time than it takes to hand a memory over.
# For each game, the time that the native engine would have saved so far. It is compiled once it would have paid.
_lost: WeakKeyDictionary[Compiled, float] = WeakKeyDictionary()


def _lose(compiled: Compiled, seconds: float) -> None:
    _lost[compiled] = _lost.get(compiled, 0.0) + seconds


def _goes_native(compiled: Compiled, from_position: bool, eager: bool = False) -> bool:
    if not (eager or _lost.get(compiled, 0.0) >= COMPILING_SECONDS) or _lost.get(compiled, 0.0) < 0 or why_not_native():
        return False
    try:
        with searcher_for(compiled, from_position):
            return True
    except SetupError:  # The rules are too large for it.
        _lost[compiled] = -float("inf")
        return False


def remember(
    compiled: Compiled, origin: Origin, seat: int, memory: Memory | None, moves: Sequence[tuple[int, int]], eager: bool
) -> Memory:
    """A seat's memory after some moves, which follow an earlier memory or else the origin."""
    is_scripted = isinstance(origin, Start) and bool(origin.chance)  # Only the Python engine follows a script.
    if len(moves) <= _FEW_MOVES or is_scripted or not _goes_native(compiled, origin.from_position, eager):
        with mind_for(compiled, origin) as mind:
            return mind.after(memory or mind.first_memory(origin, seat), moves)
    with searcher_for(compiled, origin.from_position) as searcher:
        if memory is None and isinstance(origin, Start) and not origin.from_position:
            return searcher.from_the_start(origin.seed, seat, moves)
        return searcher.after(memory or remember(compiled, origin, seat, None, (), eager), moves)


class Sample(Snapshot):
    """The origin of a sampled state. A search seldom looks at a world, so all but the world itself waits until then."""

    source: State  # never played on
    _memory: Memory
    _witness: Witness
    is_relaxed: bool
    _story: Backstory | None
    _seconds: float  # that Python took to draw it

    def __init__(self, source: State, viewer: int, seed: int) -> None:
        compiled, origin, memory = source._compiled, source._origin, source._remember(viewer)
        fields: dict[str, Any] = vars(self)  # The class is frozen.
        fields.update(source=source, viewer=viewer, seed=seed)
        fields.update(_memory=memory, _witness=source._witness, _story=None, _seconds=0.0)
        if _goes_native(compiled, origin.from_position):
            with searcher_for(compiled, origin.from_position) as searcher:
                drawn = searcher.sample(memory, seed)
        else:
            start, drawn = time.thread_time(), None
            if found := self._draw_in_python():
                drawn = found[0], found[1].is_relaxed
                fields.update(_story=found[1], _seconds=time.thread_time() - start)
                _lose(compiled, self._seconds)
        if drawn is None:
            raise no_sample(viewer)
        fields["world"], fields["is_relaxed"] = drawn

    def _draw_in_python(self) -> tuple[Machine, Backstory] | None:
        with mind_for(self.source._compiled, self.source._origin) as mind:
            return mind.sample(self._memory, self.seed)

    @property
    def from_position(self) -> bool:
        return self.source._origin.from_position

    @cached_property
    def backstory(self) -> Backstory:
        """Only the Python engine keeps one, so a world that was drawn natively is drawn again."""
        if self._story:
            _lose(self.source._compiled, -min(self._seconds, max(0.0, _lost[self.source._compiled])))
            return self._story
        found = self._draw_in_python()
        assert found
        return found[1]

    @cached_property
    def _named(self) -> tuple[list[int], list[int]]:
        return _in_view(self._witness, self.viewer, self.world)

    @property
    def known(self) -> list[int]:
        return self._named[0]

    @property
    def placed(self) -> list[int]:
        return self._named[1]

    @cached_property
    def hints(self) -> dict[int, int]:
        """The viewer's, on the world's cards in the same places."""
        hints = self._witness.hints
        pairs = zip(chain(*self._witness.machine.zones), chain(*self.world.zones), strict=True) if hints.words else ()
        return {card: faces for true_card, card in pairs if (faces := faces_ruled_out(hints, true_card, self.viewer))}

    @property
    def rounds(self) -> dict[int, int]:
        return self._witness.rounds

    @cached_property
    def earlier(self) -> Callable[[bool], list[Event]]:
        source, viewer, witness = self.source, self.viewer, self._witness

        @cache
        def told(own: bool) -> list[Event]:
            observer = viewer if own else source.players
            past = source._origin.past(observer)
            return past + tell(source._compiled, witness.log, witness.counts[observer], observer, len(past), len(past))

        return told


def _in_view(witness: Witness, viewer: int, world: Machine) -> tuple[list[int], list[int]]:
    """The world's unseen cards that the viewer's view names, and those of them whose positions it gives."""
    bit, face_of = 1 << viewer, witness.face_of
    known, placed = [], []
    for zone, (true_cards, cards) in enumerate(zip(witness.machine.zones, world.zones, strict=True)):
        if witness.seen_by[zone] & bit or not any(witness.known[card] & bit for card in true_cards):
            continue
        loose = Counter(face_of[card] for card in true_cards if witness.known[card] & ~witness.placed[card] & bit)
        for true_card, card in zip(true_cards, cards, strict=True):
            if witness.placed[true_card] & bit:
                placed.append(card)
            elif loose[face_of[card]] > 0:
                loose[face_of[card]] -= 1
                known.append(card)
    return sorted(known + placed), sorted(placed)
