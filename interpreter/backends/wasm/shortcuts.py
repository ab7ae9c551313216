"""Quicker native forms of common lowered code. Most spare a loop whose length the processor cannot predict.

They write a little past the end of a list, where `memory.SLACK` leaves room.
"""

from __future__ import annotations

from collections import Counter

from interpreter.backends.python.shortcuts import members
from interpreter.backends.wasm.text import Locals, add, count_bits, get, i64, load, put, store, times
from interpreter.lowering import ir

SHORT_PILE = 16  # cards: four vectors
_LISTED_AT_ONCE = 8
_MOST_UNROLLED, _SMALL_LOOP = 4, 200


def unrolled(loop: ir.ForRange) -> range | None:
    """The numbers of a short loop that is better written out."""
    if not (isinstance(loop.start, ir.Const) and isinstance(loop.stop, ir.Const)):
        return None
    numbers = range(loop.start.value, loop.stop.value)
    if len(numbers) > _MOST_UNROLLED:
        return None
    nodes = loop.walk()
    is_small = len(nodes) * len(numbers) <= _SMALL_LOOP
    return numbers if is_small and not any(isinstance(node, ir.ForRange) for node in nodes[1:]) else None


def lists_of_sets(body: ir.Body) -> set[int]:
    """The temporary lists that are filled from a set and then only counted or stored, so can stay that set."""
    nodes = [node for statement in body for node in statement.walk()]
    filled = set()
    for statements in (body, *(part for node in nodes for part in vars(node).values() if type(part) is list)):
        made = {each.target for each in statements if isinstance(each, ir.NewList)}
        found = (members(each) for each in statements if isinstance(each, ir.ForSet))
        filled |= {target.index for target, _ in filter(None, found) if target in made}
    uses = Counter[int]()
    for node in nodes if filled else ():
        if isinstance(node, ir.TempList):
            uses[node.index] += 1
        elif isinstance(node, ir.Length | ir.StoreList) and isinstance(node.items, ir.TempList):
            uses[node.items.index] -= 1
    return {index for index in filled if uses[index] == 2}  # its making and its filling


def listing(locals: Locals, words: list[str], address: str) -> str:
    """Writes the cards of a set after the length word at an address, lowest first."""
    bits, start, at = locals.new("i64"), locals.new(), locals.new()
    fewer = put(bits, f"(i64.and {get(bits)} (i64.sub {get(bits)} {i64(1)}))")
    code = put(start, address)
    for position, word in enumerate(words):
        lowest, again = add(f"(i32.wrap_i64 (i64.ctz {get(bits)}))", 64 * position), locals.label()
        batch = "".join(store(4 + 4 * number, lowest, get(at)) + fewer for number in range(_LISTED_AT_ONCE))
        code += put(bits, word) + put(at, get(start)) + put(start, add(get(start), times(count_bits([get(bits)]), 4)))
        onward = put(at, add(get(at), 4 * _LISTED_AT_ONCE))
        code += f"(loop {again} {batch} {onward} (br_if {again} (i64.ne {get(bits)} {i64(0)})))"
    return code


def closing_up(locals: Locals, pile: str, card: str) -> str:
    """Moves the cards above this one down a place, in a pile of at most `SHORT_PILE`."""
    at, offsets = locals.new(), range(4, 4 * SHORT_PILE, 16)
    equal = [f"(i32x4.eq {load(offset, pile, 'v128.load')} (i32x4.splat {card}))" for offset in offsets]
    halves = "".join(f"(i16x8.narrow_i32x4_s {equal[first]} {equal[first + 1]})" for first in (0, 2))
    # The lowest match is the card itself, whatever is left over past the top of the pile.
    position = f"(i32.ctz (i8x16.bitmask (i8x16.narrow_i16x8_s {halves})))"
    shifts = (store(offset, load(offset + 4, get(at), "v128.load"), get(at), "v128.store") for offset in offsets)
    return put(at, add(pile, times(position, 4))) + "".join(shifts)
