"""The kernel's `Board`, over the Python engine."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.backends.python.engine import PythonEngine
from interpreter.backends.python.machine import Failed, Machine
from interpreter.chance import stream
from interpreter.kernel.board import Board, Watcher
from interpreter.lowering import ir


class PythonBoard(Board):
    def __init__(
        self, engine: PythonEngine, measures: Sequence[ir.Function] = (), machine: Machine | None = None
    ) -> None:
        super().__init__(engine.program, measures)
        self.engine = engine
        self.machine = machine or Machine.before_play(engine.program)
        self.failure: Failed | None = None
        self._watching: Watcher | None = None
        self.saved: dict[int, Machine] = {}
        self._fresh: Machine | None = None

    def size(self, zone: int) -> int:
        return len(self.machine.zones[zone])

    def card(self, zone: int, position: int) -> int:
        return self.machine.zones[zone][-1 - position]

    def where(self, card: int) -> int:
        return self.machine.where[card]

    def place(self, zone: int, position: int, card: int) -> None:
        self.machine.zones[zone][-1 - position] = card

    def settle(self) -> None:
        self.machine.settle()

    def cell(self, cell: int) -> int:
        return int(self.machine.cells[cell])

    def set_cell(self, cell: int, value: int) -> None:
        self.machine.cells[cell] = value

    def length(self, cell: int) -> int:
        return len(self.machine.cells[cell])

    def item(self, cell: int, position: int) -> int:
        return int(self.machine.cells[cell][position])

    def set_item(self, cell: int, position: int, value: int) -> None:
        items = self.machine.cells[cell]
        self.machine.cells[cell] = (*items[:position], value, *items[position + 1 :])

    def clear(self, cell: int) -> None:
        self.machine.cells[cell] = ()

    def resize(self, cell: int, length: int) -> None:
        self.machine.cells[cell] = (0,) * length

    def resize_zone(self, zone: int, size: int) -> None:
        self.machine.zones[zone] = [0] * size

    def reset(self) -> None:
        self._fresh = self._fresh or Machine.before_play(self.program)
        self.machine, self.failure = self._fresh.copy(), None

    def reseed(self, seed: int) -> None:
        self.machine.random, self.machine.script = stream(seed, 0), ()

    def watch(self, watching: bool) -> None:
        self._watching = self.watcher if watching else None

    def look_on(self) -> None:
        self._watching = self.onlooker

    def run(self, label: int) -> None:
        try:
            self.engine.run(self.machine, label, self._watching)
        except Failed as failure:
            self.failure = failure

    def answer(self, player: int, pick: int) -> None:
        try:
            self.engine.answer(self.machine, player, pick, self._watching)
        except Failed as failure:
            self.failure = failure

    def measure(self, number: int, player: int) -> int:
        if self.failure is None:
            try:
                return int(self.engine.call(self.measures[number], self.machine, player))
            except Failed as failure:
                self.failure = failure
        return 0

    def failed(self) -> bool:
        return self.failure is not None

    def save(self, snapshot: int) -> None:
        self.saved[snapshot] = self.machine.copy()

    def load(self, snapshot: int) -> None:
        self.machine, self.failure = self.saved[snapshot].copy(), None
