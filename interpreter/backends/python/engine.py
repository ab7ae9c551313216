"""Compiles generated Python as play first reaches it, and runs it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from dsl import limits
from interpreter.backends.python.generator import PAUSED, Generator, set_bytes
from interpreter.backends.python.machine import Failed, Machine
from interpreter.lowering import ir
from interpreter.lowering.layout import MOST_CARDS_IN_SETS
from interpreter.lowering.program import Program

FixShuffle = Callable[[Machine, int], None]
FixDraw = Callable[[Machine, ir.Draw, Sequence[int], int], int]
_BIT = tuple(1 << card for card in range(MOST_CARDS_IN_SETS))


def _sorted_by(items: list[int], keys: list[int]) -> list[int]:
    return [items[position] for position in sorted(range(len(items)), key=keys.__getitem__)]


@cache
def _in_byte(place: int) -> list[tuple[int, ...]]:
    """The cards in one byte of a set, by its value. These stay in the processor's cache, as larger tables do not."""
    cards: list[tuple[int, ...]] = [()]
    for card in range(8 * place, 8 * place + 8):
        cards += [(*earlier, card) for earlier in cards]
    return cards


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
            **{f"B{place}": _in_byte(place) for place in range(set_bytes(program))},
            **helpers,
        }
        self._generator = Generator(program, self._names)
        self._lock = threading.Lock()
        self._plain: dict[int, Callable[..., int]] = {}
        self._watched: dict[int, Callable[..., int]] = {}
        self._functions: dict[int, Callable[..., Any]] = {}
        self._resumes = [site.resume.index for site in program.sites]
        # By site, what plays an answer unwatched. It gives the label to `go_on` from, unless that is PAUSED.
        self.answers: list[Callable[[Machine, int, int], int]] = [self._first_answer] * len(program.sites)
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

    def _first_answer(self, machine: Machine, player: int, pick: int) -> int:
        site: int = machine.cells[self._site]
        with self._lock:
            self._define(self._generator.answer(self.program.sites[site].resume))
            self.answers[site] = self._names.pop("block")
        return self.answers[site](machine, player, pick)

    def run(self, machine: Machine, label: int, watcher: object = None) -> None:
        """Plays on from a label until somebody is asked or the game ends. Raises Failed, which ruins the machine."""
        machine.cells[self._work] = limits.WORK
        self.go_on(machine, label, watcher)

    def go_on(self, machine: Machine, label: int, watcher: object = None) -> None:
        blocks, cells = self._plain if watcher is None else self._watched, machine.cells
        while label != PAUSED:
            block = blocks[label] if label in blocks else self._block(label, watcher is not None)
            label = block(machine, cells, machine.zones, machine.sets, machine.where, watcher)

    def answer(self, machine: Machine, player: int, pick: int, watcher: object = None) -> None:
        """Like `run`, from the answer to a decision."""
        cells = machine.cells
        if watcher is not None:
            cells[self._who], cells[self._pick], cells[self._work] = player, pick, limits.WORK
            self.go_on(machine, self._resumes[cells[self._site]], watcher)
        elif (label := self.answers[cells[self._site]](machine, player, pick)) != PAUSED:
            self.go_on(machine, label)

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
