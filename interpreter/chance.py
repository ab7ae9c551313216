"""The random generator, specified to the bit so that a seed means the same game everywhere.

It is SplitMix64. A draw below n is the output's upper 32 bits times n, shifted down by 32. A shuffle goes from a
zone's top card down, swapping each with a card drawn from those at or below it.
"""

from __future__ import annotations

Seed = int  # Seeds count modulo 2**64, so the native engine takes one of any size.

MASK = (1 << 64) - 1
GAMMA = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB


def mix(value: int) -> int:
    value = (value ^ value >> 30) * FIRST_MULTIPLIER & MASK
    value = (value ^ value >> 27) * SECOND_MULTIPLIER & MASK
    return value ^ value >> 31


def stream(seed: int, number: int) -> int:
    """The starting state of one of a seed's independent streams. The game itself uses stream 0."""
    return mix(mix(seed + GAMMA & MASK) + number & MASK)


def later_seed(seed: Seed, count: int) -> Seed:
    """The seed that comes `count` after this one, as a signed number of 64 bits."""
    return (seed + count + 2**63 & MASK) - 2**63


class Dice:
    __slots__ = ("state",)

    def __init__(self, seed: int = 0, number: int = 0) -> None:
        self.state = stream(seed, number)

    @staticmethod
    def resumed(state: int) -> Dice:
        dice = Dice.__new__(Dice)
        dice.state = state
        return dice

    def seed(self, seed: int, number: int) -> None:
        self.state = stream(seed, number)

    def skip(self, draws: int) -> None:
        self.state = self.state + draws * GAMMA & MASK

    def below(self, limit: int) -> int:
        self.state = self.state + GAMMA & MASK
        return (mix(self.state) >> 32) * limit >> 32

    def shuffle(self, items: list[int]) -> None:
        below = self.below
        for last in range(len(items) - 1, 0, -1):
            other = below(last + 1)
            items[last], items[other] = items[other], items[last]
