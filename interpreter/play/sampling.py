"""Makes the origin of a sampled state."""

from __future__ import annotations

from collections import Counter
from functools import cache

from interpreter.backends.python.machine import Machine
from interpreter.errors import SampleError
from interpreter.play.compiled import Compiled
from interpreter.play.events import Event, tell
from interpreter.play.memory import Memory, mind_for
from interpreter.play.origins import Origin, Snapshot
from interpreter.play.witness import Witness


def sample(compiled: Compiled, origin: Origin, memory: Memory, witness: Witness, viewer: int, seed: int) -> Snapshot:
    with mind_for(compiled, origin) as mind:
        found = mind.sample(memory, seed)
    if found is None:
        raise SampleError(f"no world was found that gives p{viewer + 1} the same view and moves")
    world, backstory = found
    log, counts = witness.log[:], witness.counts[:]

    @cache
    def earlier(own: bool) -> list[Event]:
        observer = viewer if own else compiled.players
        past = origin.past(observer)
        return past + tell(compiled, log, counts[observer], observer, len(past), len(past))

    return Snapshot(seed, world, viewer, *_in_view(witness, viewer, world), dict(witness.rounds), earlier, backstory)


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
