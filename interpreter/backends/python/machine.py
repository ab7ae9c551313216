"""A paused game as plain data, and the few operations that generated code calls on it."""

from __future__ import annotations

from typing import Any

from interpreter.backends.python.shuffling import shuffle
from interpreter.chance import Dice
from interpreter.lowering.program import Program

# Outcomes fixed in advance, each used once: a zone's number with the faces that end on top of it after a shuffle,
# or a `random` step's name with the text of its pick.
Script = tuple[tuple[int | str, Any], ...]


class Failed(Exception):
    """Generated code met a run-time error."""

    def __init__(self, fault: int, values: tuple[int, ...]) -> None:
        super().__init__(fault, values)
        self.fault, self.values = fault, values


class Machine:
    """`cells` hold numbers and tuples; `zones` list their bottom card first; `sets` has each zone's cards as bits."""

    __slots__ = ("cells", "random", "script", "sets", "where", "zones")
    cells: list[Any]
    zones: list[list[int]]
    sets: list[int]
    where: list[int]
    random: int
    script: Script

    @staticmethod
    def before_play(program: Program) -> Machine:
        layout, machine = program.layout, Machine()
        machine.cells = program.start_values()
        machine.zones = [[] for _ in layout.zones]
        for card in reversed(range(layout.cards)):
            machine.zones[layout.start_of[card]].append(card)
        machine.random, machine.script = 0, ()
        machine.settle()
        return machine

    def settle(self) -> None:
        """Works out `where` and `sets` again, after `zones` has been changed directly."""
        self.where = [0] * sum(map(len, self.zones))
        self.sets = [sum(1 << card for card in cards) for cards in self.zones]
        for zone, cards in enumerate(self.zones):
            for card in cards:
                self.where[card] = zone

    def copy(self) -> Machine:
        other = Machine()
        other.cells = self.cells[:]
        other.zones = [*map(list.copy, self.zones)]
        other.sets = self.sets[:]
        other.where = self.where[:]
        other.random = self.random
        other.script = self.script
        return other

    def position(self, card: int) -> int:
        """In its zone, from 0 at the top."""
        cards = self.zones[self.where[card]]
        return len(cards) - 1 - cards.index(card)

    def below(self, limit: int) -> int:
        dice = Dice.resumed(self.random)
        number = dice.below(limit)
        self.random = dice.state
        return number

    def shuffle(self, zone: int) -> None:
        self.random = shuffle(self.zones[zone], self.random)

    def gather(self, zone: int) -> None:
        count = len(self.where)
        for cards in self.zones:
            cards.clear()
        self.zones[zone] += range(count)
        self.where[:] = [zone] * count
        self.sets[:] = [0] * len(self.zones)
        self.sets[zone] = (1 << count) - 1

    def fixed(self, key: int | str) -> Any:
        """Takes the next outcome that the script has for a zone or a `random` step, if any."""
        for position, (wanted, outcome) in enumerate(self.script):
            if wanted == key:
                self.script = self.script[:position] + self.script[position + 1 :]
                return outcome
        return None
