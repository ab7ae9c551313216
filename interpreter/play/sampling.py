"""Makes the origin of a sampled state."""

from __future__ import annotations

from functools import cache

from interpreter.backends.python.board import PythonBoard
from interpreter.errors import SampleError
from interpreter.kernel.dealer import UNKNOWN
from interpreter.kernel.knowledge import Knowledge
from interpreter.kernel.sampler import Sampler
from interpreter.play.compiled import Compiled
from interpreter.play.events import Event, tell
from interpreter.play.origins import Origin, Snapshot
from interpreter.play.witness import Witness


def sample(compiled: Compiled, origin: Origin, witness: Witness, viewer: int, seed: int) -> Snapshot:
    board = PythonBoard(compiled.engine, machine=witness.machine.copy())
    knowledge = Knowledge(board)
    knowledge.known, knowledge.placed, knowledge.named_to = witness.known, witness.placed, witness.named_to
    sampler = Sampler(board, knowledge, compiled.invariants)
    sampler.prepare(viewer)
    if not sampler.draw(seed):
        raise SampleError(f"no world was found that gives p{viewer + 1} the same view and moves")
    dealer, places = sampler.dealer, range(compiled.layout.cards)
    placed = [dealer.card_at[place] for place in places if dealer.fixed[place] != UNKNOWN]
    pooled = [dealer.card_at[place] for place in places if dealer.from_pool[place]]
    log, counts = witness.log[:], witness.counts[:]

    @cache
    def earlier(own: bool) -> list[Event]:
        observer = viewer if own else compiled.players
        past = origin.past(observer)
        return past + tell(compiled, log, counts[observer], observer, len(past), len(past))

    named = sampler.scrubber.cards_named()
    return Snapshot(
        seed, board.machine, viewer, sorted(placed + pooled), sorted(placed), named, dict(witness.rounds), earlier
    )
