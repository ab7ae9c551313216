"""Turns a ledger into slots that are tied to the cards of one world, and back.

Faces and the contents of pools are read from those cards, so no list of slots can contradict its world.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from interpreter.backends.python.machine import Machine
from interpreter.kernel.dealer import Dealer
from interpreter.kernel.ledger import NONE, WORD, Ledger
from interpreter.lowering.layout import Layout
from interpreter.play.backstory import KNOWN, Slot


def slots_of(ledger: Ledger, dealer: Dealer) -> list[Slot]:
    """The open book, for the cards as they were last dealt from it."""
    cards = dict(zip(dealer.slot_at, dealer.card_at, strict=True))
    slots, pools, words = [], {NONE: KNOWN}, range(ledger.words)
    for zone in range(ledger.zones):
        slot = ledger.first(zone)
        while slot != NONE:
            pool = pools.setdefault(ledger.pool[slot], len(pools) - 1)
            excluded = sum([ledger.excluded[slot * ledger.words + word] << word * WORD for word in words])
            hinted = sum([ledger.hinted[slot * ledger.words + n] << n * WORD for n in range(ledger.hint_words)])
            slots.append(Slot(cards[slot], pool, ledger.placed[slot] != 0, excluded, hinted))
            slot = ledger.next[slot]
    return slots


def slots_from_view(
    layout: Layout, world: Machine, seat: int, known: Collection[int] = (), placed: Collection[int] = ()
) -> list[Slot]:
    """For a seat that knows what is in sight, that some cards are in their zones, and of some of those where."""
    slots = []
    for zone, cards in enumerate(world.zones):
        if not layout.seen_by[zone] >> seat & 1:
            in_order = all(card in placed or card not in known for card in cards)
            for position, card in enumerate(reversed(cards)):
                is_placed = card in placed or (position == 0 and bool(layout.shows_top[zone]))
                slots.append(Slot(card, KNOWN if is_placed or card in known else 0, is_placed or in_order))
    return slots


def fill(ledger: Ledger, layout: Layout, world: Machine, slots: Sequence[Slot]) -> None:
    """Writes the open book afresh."""
    ledger.clear()
    for card, pool, is_placed, excluded, hinted in reversed(slots):
        face = layout.face_of[card]
        slot = ledger.push(world.where[card], face, 0)
        ledger.placed[slot] = int(is_placed)
        for word in range(ledger.hint_words):
            ledger.hinted[slot * ledger.words + word] = hinted >> word * WORD & (1 << WORD) - 1
        if pool != KNOWN:
            ledger.forget(slot, ledger.at + pool)
            for word in range(ledger.words):  # A relaxed sample may have put a face where it was ruled out.
                ledger.excluded[slot * ledger.words + word] = (excluded & ~(1 << face)) >> word * WORD & (1 << WORD) - 1
