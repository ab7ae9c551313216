"""Compiles generated Python as play first reaches it, and runs it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from dsl import limits
from interpreter.backends.python.generator import PAUSED, Generator
from interpreter.backends.python.machine import Failed, Machine
from interpreter.lowering import ir
from interpreter.lowering.program import Program

Stack = Callable[[Machine, int], None]
Rig = Callable[[Machine, ir.Draw, Sequence[int], int], int]


def _by_keys(items: list[int], keys: list[int]) -> list[int]:
    return [items[position] for position in sorted(range(len(items)), key=keys.__getitem__)]


class _Blocks(dict[int, Callable[..., int]]):
    def __init__(self, compile: Callable[[int], Callable[..., int]]) -> None:
        self._compile = compile

    def __missing__(self, label: int) -> Callable[..., int]:
        self[label] = self._compile(label)
        return self[label]


class PythonEngine:
    """Holds no game's state, so any number of games and threads can share it.

    `stack` and `rig` apply a machine's script to a shuffle and to a `random` step.
    """

    def __init__(self, program: Program, stack: Stack, rig: Rig) -> None:
        self.program = program
        layout = program.layout
        face_of = layout.face_of

        def one_of_each_face(last_first: Iterable[int]) -> list[int]:
            return sorted({face_of[card]: card for card in last_first}.values())

        allowed = {builtin.__name__: builtin for builtin in (len, min, max, range, tuple, reversed)}
        helpers = {"by_keys": _by_keys, "one_of_each_face": one_of_each_face, "stack": stack, "rig": rig}
        self._names: dict[str, Any] = {"__builtins__": allowed, "Failed": Failed, **helpers}
        self._generator = Generator(program, self._names)
        self._lock = threading.Lock()
        self._blocks = _Blocks(self._block)
        self._resumes = [site.resume.index for site in program.sites]
        self._site, self._who, self._pick, self._work = (
            layout.site.base,
            layout.who.base,
            layout.pick.base,
            layout.work.base,
        )

    def _define(self, source: str) -> None:
        exec(compile(source, "<rules>", "exec"), self._names)
        while self._generator.called:
            if f"f{(function := self._generator.called.pop()).index}" not in self._names:
                exec(compile(self._generator.function(function), "<rules>", "exec"), self._names)

    def _block(self, label: int) -> Callable[..., int]:
        with self._lock:
            self._define(self._generator.block(self.program.labels[label]))
        block: Callable[..., int] = self._names[f"b{label}"]
        return block

    def run(self, machine: Machine, label: int, watcher: object = None) -> None:
        """Plays on from a label until somebody is asked or the game ends. Raises Failed, leaving the machine unusable."""
        blocks, cells, zones, sets, where = self._blocks, machine.cells, machine.zones, machine.sets, machine.where
        cells[self._work] = limits.WORK
        while label != PAUSED:
            label = blocks[label](machine, cells, zones, sets, where, watcher)

    def answer(self, machine: Machine, player: int, pick: int, watcher: object = None) -> None:
        cells = machine.cells
        cells[self._who], cells[self._pick] = player, pick
        self.run(machine, self._resumes[cells[self._site]], watcher)

    def call(self, function: ir.Function, machine: Machine, *arguments: int, changing: bool = False) -> Any:
        """Calls a function, which leaves the machine as it is unless it is `changing`."""
        with self._lock:
            if f"f{function.index}" not in self._names:
                self._define(self._generator.function(function))
        cells = machine.cells if changing else machine.cells[:]
        cells[self._work] = limits.WORK
        return self._names[f"f{function.index}"](cells, machine.zones, machine.sets, machine.where, *arguments)
