"""Compiles generated Python as play first reaches it, and runs it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from dsl import limits
from interpreter.backends.python.generator import PAUSED, Generator
from interpreter.backends.python.machine import Failed, Machine
from interpreter.lowering import ir
from interpreter.lowering.layout import MOST_CARDS_IN_SETS
from interpreter.lowering.program import Program

FixShuffle = Callable[[Machine, int], None]
FixDraw = Callable[[Machine, ir.Draw, Sequence[int], int], int]
_BIT = tuple(1 << card for card in range(MOST_CARDS_IN_SETS))
_RUN_CARDS = 10
# By a set's length in bits, the run that holds its last card.
_RUN = (0, *((1 << _RUN_CARDS) - 1 << card - card % _RUN_CARDS for card in range(MOST_CARDS_IN_SETS)))


def _sorted_by(items: list[int], keys: list[int]) -> list[int]:
    return [items[position] for position in sorted(range(len(items)), key=keys.__getitem__)]


class _Members(dict[int, tuple[int, ...]]):
    """The cards in a set. Only sets within one run of card numbers are kept; any other is joined up from those."""

    def __missing__(self, cards: int) -> tuple[int, ...]:
        last = cards & _RUN[cards.bit_length()]
        if last == cards:
            card = cards.bit_length() - 1
            self[cards] = members = (*self[cards ^ _BIT[card]], card)
            return members
        members = self[last]
        while cards := cards ^ last:
            last = cards & _RUN[cards.bit_length()]
            members = self[last] + members
        return members


_MEMBERS = _Members({0: ()})


class PythonEngine:
    """Holds no game's state, so any number of games and threads can share it.

    `fix_shuffle` and `fix_draw` apply a machine's script to a shuffle and to a `random` step.
    """

    def __init__(self, program: Program, fix_shuffle: FixShuffle, fix_draw: FixDraw) -> None:
        self.program = program
        layout = program.layout
        face_of = layout.face_of

        def one_of_each_face(last_first: Iterable[int]) -> list[int]:
            return sorted({face_of[card]: card for card in last_first}.values())

        allowed = {builtin.__name__: builtin for builtin in (len, min, max, range, tuple, reversed)}
        helpers = {
            "sorted_by": _sorted_by,
            "one_of_each_face": one_of_each_face if layout.has_twins else sorted,
            "fix_shuffle": fix_shuffle,
            "fix_draw": fix_draw,
        }
        self._names: dict[str, Any] = {
            "__builtins__": allowed,
            "Failed": Failed,
            "BIT": _BIT,
            "BACKWARDS": slice(None, None, -1),
            "MEMBERS": _MEMBERS,
            **helpers,
        }
        self._generator = Generator(program, self._names)
        self._lock = threading.Lock()
        self._plain: dict[int, Callable[..., int]] = {}
        self._watched: dict[int, Callable[..., int]] = {}
        self._functions: dict[int, Callable[..., Any]] = {}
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

    def _block(self, label: int, watched: bool) -> Callable[..., int]:
        with self._lock:
            self._define(self._generator.block(self.program.labels[label], watched))
            block: Callable[..., int] = self._names.pop("block")
            (self._watched if watched else self._plain)[label] = block
        return block

    def run(self, machine: Machine, label: int, watcher: object = None) -> None:
        """Plays on from a label until somebody is asked or the game ends. Raises Failed, which ruins the machine."""
        blocks, cells = self._plain if watcher is None else self._watched, machine.cells
        cells[self._work] = limits.WORK
        while label != PAUSED:
            block = blocks[label] if label in blocks else self._block(label, watcher is not None)
            label = block(machine, cells, machine.zones, machine.sets, machine.where, watcher)

    def answer(self, machine: Machine, player: int, pick: int, watcher: object = None) -> None:
        """Like `run`, from the answer to a decision. The loop is written again because this is the hottest path."""
        blocks, cells = self._plain if watcher is None else self._watched, machine.cells
        cells[self._who] = player
        cells[self._pick] = pick
        cells[self._work] = limits.WORK
        label = self._resumes[cells[self._site]]
        while label != PAUSED:
            block = blocks[label] if label in blocks else self._block(label, watcher is not None)
            label = block(machine, cells, machine.zones, machine.sets, machine.where, watcher)

    def call(self, function: ir.Function, machine: Machine, *arguments: int, changing: bool = False) -> Any:
        """Calls a function, which leaves the machine as it is unless it is `changing`."""
        if (code := self._functions.get(function.index)) is None:
            with self._lock:
                if f"f{function.index}" not in self._names:
                    self._define(self._generator.function(function))
                code = self._functions[function.index] = self._names[f"f{function.index}"]
        cells = machine.cells if changing else machine.cells[:]
        cells[self._work] = limits.WORK
        return code(cells, machine.zones, machine.sets, machine.where, *arguments)
