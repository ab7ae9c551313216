"""`Dice.shuffle` to the bit, several times as fast: its draws are mixed together, as the lanes of one long number."""

from __future__ import annotations

import struct
from functools import lru_cache

from interpreter.chance import FIRST_MULTIPLIER, GAMMA, MASK, SECOND_MULTIPLIER

_LANE = 128  # bits: room for the product of two numbers of 64
_MOST_LANES = 128


@lru_cache(maxsize=_MOST_LANES)
def _lanes(count: int) -> tuple[int, int, int, struct.Struct]:
    """A 1 in each lane, each lane's step from the first state, each lane's mask, and a reader of their upper halves."""
    ones = sum(1 << _LANE * lane for lane in range(count))
    steps = sum((lane + 1) * GAMMA << _LANE * lane for lane in range(count))
    return ones, steps, ones * MASK, struct.Struct("<" + "4xI8x" * count)


def shuffle(items: list[int], state: int) -> int:
    """Gives the generator's state afterwards."""
    limit = len(items)
    while limit > 1:
        count = min(limit - 1, _MOST_LANES)
        ones, steps, masks, upper_halves = _lanes(count)
        value = state * ones + steps & masks
        value = ((value ^ value >> 30) & masks) * FIRST_MULTIPLIER & masks
        value = ((value ^ value >> 27) & masks) * SECOND_MULTIPLIER & masks
        for drawn in upper_halves.unpack((value ^ value >> 31).to_bytes(upper_halves.size, "little")):
            other = drawn * limit >> 32
            limit -= 1
            items[limit], items[other] = items[other], items[limit]
        state = state + count * GAMMA & MASK
    return state
