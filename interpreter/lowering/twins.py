"""Lists like cards as separate moves where something tells them apart."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dsl.model import expressions as x
from dsl.secrecy import Marks
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.environment import Env

if TYPE_CHECKING:
    from interpreter.lowering.asking import Asking


def different_cards(asking: Asking, cards: ir.List, marks: Marks, env: Env) -> ir.List:
    """By face and zone, and like cards in the order given, so that the first is the one that a plain text means."""
    b = asking.b
    ordered, keys = b.copy(cards), b.new_list()
    with b.for_list(ordered) as card:
        b.push(keys, asking.card_key(card))
    asking.lists.sort(ordered, keys)
    if marks.always:
        return ordered
    options, first = b.new_list(), b.temp((0, ordered.capacity), a.ZERO)
    with b.for_range(a.ZERO, a.length(ordered)) as number:
        one, is_new = b.pin(a.item(ordered, number)), b.temp(a.FLAG, a.ONE)
        with b.when(a.op("!=", asking.card_key(one), asking.card_key(b.pin(a.item(ordered, first))))):
            b.assign(first, number)
        with b.for_range(first, number) as earlier:
            b.assign(is_new, a.negated(_are_alike(asking, one, b.pin(a.item(ordered, earlier)), marks, env)))
            b.break_if(a.negated(is_new))
        with b.when(is_new):
            b.push(options, one)
    return options


def _are_alike(asking: Asking, one: ir.Int, other: ir.Int, marks: Marks, env: Env) -> ir.Int:
    b, layout, summaries = asking.b, asking.layout, asking.context.summaries
    slots = (layout.card_variables[variable] for variable in marks.state)
    alike = b.temp(a.FLAG, a.joined("and", (a.op("==", a.load(slot, one), a.load(slot, other)) for slot in slots), 1))

    def unless_held(held: ir.Int | ir.List) -> None:
        is_held = a.op("or", summaries.among(held, one), summaries.among(held, other))
        b.assign(alike, a.op("and", alike, a.negated(is_held)))

    with b.when(alike):
        if marks.by_place:
            zone = ir.ZoneList(layout.cards, (0, layout.cards - 1), b.pin(asking.scalars.where(one)))
            apart = b.pin(a.op("-", summaries.position(zone, one), summaries.position(zone, other)))
            b.assign(alike, a.op("or", a.op("==", apart, 1), a.op("==", apart, -1)))
        for slot in (layout.slot_of[variable] for variable in marks.holders):
            with b.for_range(a.ZERO, a.const(slot.width)) as cell:
                unless_held(b.pin(a.load(slot, cell)) if slot.capacity is None else a.slot_list(slot, cell))
        for name in marks.names:
            unless_held(asking.context.values([x.LocalValue(name.span, name.type, name)], env)[0])
    return alike
