"""Where everything lives in a module's memory. All addresses are fixed before any code runs.

A list is its length and then its items, 32 bits each. A zone is a list with its bottom card first. A cell holds a
number, or the unchanging address of its list.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence

from interpreter.backends.python.machine import Machine
from interpreter.lowering import ir
from interpreter.lowering.program import Program

MOST_BYTES = 2**30
SLACK = 80  # bytes past a list's capacity, since lists are copied in whole vectors
FAULT_VALUES = 3


class Memory:
    def __init__(self, program: Program, snapshots: int) -> None:
        self.layout = layout = program.layout
        self.size = 64
        self.data: list[tuple[int, bytes]] = []  # what to write before the first call
        self._constants: dict[object, int] = {}
        self.words = -(-layout.cards // 64) if layout.uses_sets else 0  # in a set of cards
        self.fault = self.reserve(4 + 4 * FAULT_VALUES)  # its index plus one, then its values
        self.watching = self.reserve(4)
        self.until_poll = self.reserve(8)  # see `interrupts`
        self.by_face = self.reserve(4 * len(layout.faces))  # scratch space
        self.random = self.reserve(8)
        self.cells = self.reserve(4 * layout.cells)
        self.sets = self.reserve(8 * self.words * len(layout.zones))
        self.where = self.reserve(2 * layout.cards)
        self.fixed_size = self.size - self.random  # of the part of a game that is not lists
        self.zone_stride = self._list_bytes(layout.cards)
        self.zones = self.reserve(self.zone_stride * len(layout.zones))
        self.lists = {
            slot: self.reserve(self.stride(slot) * slot.width) for slot in layout.slots if slot.capacity is not None
        }
        game_size = self.size - self.random
        self.snapshot_stride = game_size + SLACK
        self.before_play = snapshots  # one more snapshot holds the game before play
        self.snapshots = self.reserve(self.snapshot_stride * (snapshots + 1))

    def reserve(self, size: int) -> int:
        address = self.size
        self.size += -(-size // 16) * 16
        return address

    def _list_bytes(self, capacity: int) -> int:
        return -(-(4 + 4 * capacity + SLACK) // 16) * 16

    def stride(self, slot: ir.Slot) -> int:
        return self._list_bytes(slot.capacity or 0)

    def new_list(self, capacity: int) -> int:
        return self.reserve(self._list_bytes(capacity))

    def cell(self, slot: ir.Slot) -> int:
        return self.cells + 4 * slot.base

    def filled(self, content: bytes) -> int:
        self.data.append((self.reserve(len(content) + SLACK), content))
        return self.data[-1][0]

    def _constant(self, content: bytes) -> int:
        if content not in self._constants:
            self._constants[content] = self.filled(content)
        return self._constants[content]

    def numbers(self, values: Sequence[int]) -> int:
        return self._constant(struct.pack(f"<{len(values)}i", *values))

    def card_sets(self, values: Sequence[int]) -> int:
        return self._constant(b"".join(value.to_bytes(8 * self.words, "little") for value in values))

    def rows(self, rows: ir.Rows) -> int:
        """A table of the addresses of constant lists."""
        return self.numbers([self.numbers([len(row), *row]) for row in rows.values])

    def list_addresses(self) -> list[int]:
        """Every list of a game that can hold something."""
        zones = [self.zones + self.zone_stride * zone for zone in range(len(self.layout.zones))]
        slots = [(slot, address) for slot, address in self.lists.items() if slot.capacity]
        return zones + [address + self.stride(slot) * offset for slot, address in slots for offset in range(slot.width)]

    def put(self, machine: Machine, view: memoryview) -> None:
        layout, cells = self.layout, machine.cells[:]
        for slot, first in self.lists.items():
            for offset in range(slot.width):
                items, address = cells[slot.base + offset], first + self.stride(slot) * offset
                if len(items) > (slot.capacity or 0):
                    raise ValueError(f"`{slot.name}` holds more than these rules can put there")
                struct.pack_into(f"<{len(items) + 1}i", view, address, len(items), *items)
                cells[slot.base + offset] = address
        struct.pack_into(f"<{len(cells)}i", view, self.cells, *cells)
        for zone, cards in enumerate(machine.zones):
            struct.pack_into(f"<{len(cards) + 1}i", view, self.zones + self.zone_stride * zone, len(cards), *cards)
        if self.words:
            sets = b"".join(cards.to_bytes(8 * self.words, "little") for cards in machine.sets)
            view[self.sets : self.sets + len(sets)] = sets
        struct.pack_into(f"<{layout.cards}H", view, self.where, *machine.where)
        struct.pack_into("<Q", view, self.random, machine.random)
        struct.pack_into("<i", view, self.fault, 0)

    def take(self, view: memoryview) -> Machine:
        def items(address: int) -> tuple[int, ...]:
            return struct.unpack_from(f"<{struct.unpack_from('<i', view, address)[0]}i", view, address + 4)

        machine = Machine()
        machine.cells = list(struct.unpack_from(f"<{self.layout.cells}i", view, self.cells))
        for slot in self.lists:
            for cell in range(slot.base, slot.base + slot.width):
                machine.cells[cell] = items(machine.cells[cell])
        machine.zones = [list(items(self.zones + self.zone_stride * zone)) for zone in range(len(self.layout.zones))]
        machine.random, machine.script = struct.unpack_from("<Q", view, self.random)[0], ()
        machine.settle()
        return machine
