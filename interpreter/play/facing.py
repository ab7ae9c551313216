"""Shows the two parts of a zone with a facing as one zone, as the rules and the players know it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from interpreter.backends.python.machine import Machine
from interpreter.lowering.layout import Layout


def in_order(layout: Layout, machine: Machine, zone: int) -> list[int]:
    """All the cards of a zone, top first."""
    cards = machine.zones[zone][::-1]
    if layout.up[zone] != zone:
        first = layout.card_variables[layout.covered].base
        for above, card in enumerate(reversed(machine.zones[layout.up[zone]])):
            cards.insert(above + machine.cells[first + card], card)
    return cards


def place_of(layout: Layout, machine: Machine, card: int) -> tuple[int, int]:
    """The card's zone, and its position there from 0 at the top."""
    zone = layout.whole[machine.where[card]]
    return zone, in_order(layout, machine, zone).index(card) if layout.has_facing[zone] else machine.position(card)


def lay_out(layout: Layout, machine: Machine, zone: int, cards: Sequence[int], face_up: Collection[int]) -> None:
    """Gives a zone with a facing these cards, top first. `Machine.settle` must follow."""
    down, up, first = list[int](), list[int](), layout.card_variables[layout.covered].base
    for card in cards:
        machine.cells[first + card] = len(down) if card in face_up else 0
        (up if card in face_up else down).append(card)
    machine.zones[zone], machine.zones[layout.up[zone]] = down[::-1], up[::-1]
