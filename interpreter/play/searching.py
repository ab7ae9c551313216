"""Runs the kernel's search for a state, natively where that is possible."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from interpreter.backends.python.machine import Machine
from interpreter.backends.runner import Runner
from interpreter.engines import run_kernel
from interpreter.errors import SampleError
from interpreter.kernel.board import CHECKPOINTS, TRUTH, Board
from interpreter.kernel.books import KEPT, SAVED
from interpreter.kernel.observer import Observer
from interpreter.kernel.record import LENGTH
from interpreter.kernel.sampler import NOT_FOUND, RELAXED
from interpreter.kernel.search import MOVES_AT_ONCE, NO_SAMPLE, Search, SeatSearch
from interpreter.play.compiled import Compiled
from interpreter.play.memory import Memory

Tool = TypeVar("Tool")


@dataclass(frozen=True)
class Outlook:
    """How random play turned out. The means are by seat, over the playouts that ended; NaN if none did."""

    scores: list[float]
    win_shares: list[float]  # A shared win counts as a fraction.
    finished: int


@contextmanager
def borrowed(compiled: Compiled, key: object, make: Callable[[], Tool]) -> Iterator[Tool]:
    """Something that is costly to make and serves one thread at a time. One that is interrupted is not used again."""
    idle: list[Any] = compiled.idle.setdefault(key, [])
    try:
        tool = idle.pop()
    except IndexError:
        tool = None
    tool = tool or make()
    yield tool
    idle.append(tool)


def no_sample(seat: int) -> SampleError:
    return SampleError(f"no world was found that gives p{seat + 1} the same view and moves")


def _outlook(runner: Runner[Any]) -> Outlook:
    finished = runner.read(runner.kernel.totals)[0]
    scores, wins = (
        [total / finished if finished else math.nan for total in runner.read(totals)]
        for totals in (runner.kernel.scores, runner.kernel.wins)
    )
    return Outlook(scores, wins, int(finished))


def _raise_failure(compiled: Compiled, runner: Runner[Any]) -> None:
    failure = runner.failure()
    assert failure
    raise compiled.error(failure, runner.take().cells, None)


def play_out(compiled: Compiled, machine: Machine, count: int, seed: int, limit: int) -> Outlook:
    with borrowed(compiled, Search, lambda: run_kernel(compiled, Search, ["play_out"])) as runner:
        runner.put(machine)
        if runner.call("play_out", seed, count, limit):
            _raise_failure(compiled, runner)
        return _outlook(runner)


class Searcher:
    """Does what a `Mind` does, far faster, but cannot say how a sample came about. It holds one memory at a time."""

    def __init__(self, compiled: Compiled, from_position: bool) -> None:
        def build(board: Board) -> SeatSearch:
            board.watcher = observer = Observer(board, compiled.secrecy(from_position), compiled.wording, [0])
            return SeatSearch(board, observer, compiled.invariants)

        entries = ["keep", "fetch", "watch_start", "follow", "sample", "play_out_samples"]
        self._compiled, self._runner = compiled, run_kernel(compiled, build, entries)
        self._observer = self._runner.kernel.observer
        self._holds: Memory | None = None

    def _load(self, memory: Memory) -> None:
        if self._holds is not memory:
            runner = self._runner
            for snapshot, machine in (*memory.checkpoints.items(), (TRUTH, memory.machine)):
                runner.put(machine)
                runner.call("keep", snapshot)
            for array, values in zip(self._observer.memory, memory.arrays, strict=True):
                runner.write(array, values)
            self._holds = memory

    def from_the_start(self, seed: int, seat: int, moves: Sequence[tuple[int, int]]) -> Memory:
        self._runner.call("watch_start", seed, seat)
        return self._follow(moves)

    def after(self, memory: Memory, moves: Sequence[tuple[int, int]]) -> Memory:
        self._load(memory)
        return self._follow(moves)

    def _follow(self, moves: Sequence[tuple[int, int]]) -> Memory:
        runner, observer = self._runner, self._observer
        for first in range(0, max(1, len(moves)), MOVES_AT_ONCE):
            some = moves[first : first + MOVES_AT_ONCE]
            runner.write(runner.kernel.answers, [number for move in some for number in move])
            runner.call("follow", len(some))
        machine, kinds, checkpoints = runner.take(), runner.read(observer.kinds), {}
        for snapshot in (CHECKPOINTS + checkpoint for checkpoint in range(KEPT) if kinds[checkpoint] == SAVED):
            runner.call("fetch", snapshot)
            checkpoints[snapshot] = runner.take()
        written, record = min(runner.read(observer.record.lengths)[0], LENGTH), observer.record
        arrays = [
            list(runner.peek(array)[:written])
            if array is record.values or array is record.zones
            else runner.read(array)
            for array in observer.memory
        ]
        self._holds = Memory(machine, arrays, checkpoints)
        return self._holds

    def sample(self, memory: Memory, seed: int) -> tuple[Machine, bool] | None:
        """A world, and whether it is a relaxed one."""
        self._load(memory)
        outcome = self._runner.call("sample", seed)
        return None if outcome == NOT_FOUND else (self._runner.take(), outcome == RELAXED)

    def play_out(self, memory: Memory, seat: int, count: int, seed: int, limit: int) -> Outlook:
        self._load(memory)
        if trouble := self._runner.call("play_out_samples", seed, count, limit):
            if trouble == NO_SAMPLE:
                raise no_sample(seat)
            _raise_failure(self._compiled, self._runner)
        return _outlook(self._runner)


def searcher_for(compiled: Compiled, from_position: bool) -> AbstractContextManager[Searcher]:
    return borrowed(compiled, (Searcher, from_position), lambda: Searcher(compiled, from_position))
