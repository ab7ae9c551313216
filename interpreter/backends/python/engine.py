"""Compiles generated Python as play first reaches it, and runs it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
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


def _sorted_by(items: list[int], keys: list[int]) -> list[int]:
    return [items[position] for position in sorted(range(len(items)), key=keys.__getitem__)]


@lru_cache(maxsize=30_000)
def _members(cards: int) -> tuple[int, ...]:
    """The cards in a set. Small sets come up again and again."""
    members = []
    while cards:
        members.append(card := cards.bit_length() - 1)
        cards ^= _BIT[card]
    return tuple(members[::-1])


class _Blocks(dict[int, Callable[..., int]]):
    def __init__(self, compile: Callable[[int], Callable[..., int]]) -> None:
        self._compile = compile

    def __missing__(self, label: int) -> Callable[..., int]:
        self[label] = self._compile(label)
        return self[label]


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
            "members": _members,
            **helpers,
        }
        self._generator = Generator(program, self._names)
        self._lock = threading.Lock()
        self._plain = _Blocks(partial(self._block, watched=False))
        self._watched = _Blocks(partial(self._block, watched=True))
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
        return block

    def run(self, machine: Machine, label: int, watcher: object = None) -> None:
        """Plays on from a label until somebody is asked or the game ends. Raises Failed, which ruins the machine."""
        blocks, cells = self._plain if watcher is None else self._watched, machine.cells
        cells[self._work] = limits.WORK
        while label != PAUSED:
            label = blocks[label](machine, cells, machine.zones, machine.sets, machine.where, watcher)

    def answer(self, machine: Machine, player: int, pick: int, watcher: object = None) -> None:
        """Like `run`, from the answer to a decision. The loop is written again because this is the hottest path."""
        blocks, cells = self._plain if watcher is None else self._watched, machine.cells
        cells[self._who] = player
        cells[self._pick] = pick
        cells[self._work] = limits.WORK
        label = self._resumes[cells[self._site]]
        while label != PAUSED:
            label = blocks[label](machine, cells, machine.zones, machine.sets, machine.where, watcher)

    def call(self, function: ir.Function, machine: Machine, *arguments: int, changing: bool = False) -> Any:
        """Calls a function, which leaves the machine as it is unless it is `changing`."""
        with self._lock:
            if f"f{function.index}" not in self._names:
                self._define(self._generator.function(function))
        cells = machine.cells if changing else machine.cells[:]
        cells[self._work] = limits.WORK
        return self._names[f"f{function.index}"](cells, machine.zones, machine.sets, machine.where, *arguments)
