"""Runs kernel objects as the Python that they are."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from interpreter.backends.python.board import PythonBoard
from interpreter.backends.python.engine import PythonEngine
from interpreter.backends.python.machine import Failed, Machine
from interpreter.backends.runner import Kernel, Number, Runner
from interpreter.kernel.board import Board


class PythonRunner(Runner[Kernel]):
    engine = "python"

    def __init__(self, engine: PythonEngine, build: Callable[[Board], Kernel]) -> None:
        self._board = PythonBoard(engine)
        self.kernel = build(self._board)

    def call(self, method: str, *arguments: float) -> Any:
        return getattr(self.kernel, method)(*arguments)

    def read(self, array: list[Number]) -> list[Number]:
        return array[:]

    def write(self, array: list[Number], values: Sequence[Number]) -> None:
        array[: len(values)] = values

    def put(self, machine: Machine) -> None:
        self._board.machine, self._board.failure = machine.copy(), None

    def take(self) -> Machine:
        return self._board.machine.copy()

    def failure(self) -> Failed | None:
        return self._board.failure
