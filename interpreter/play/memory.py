"""Runs the kernel's observer for one seat of a state, and its sampler. Between uses the state keeps a `Memory`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

from interpreter.backends.python.machine import Machine
from interpreter.kernel.board import CHECKPOINTS, Watcher
from interpreter.kernel.books import FIRST, KEPT, LAST_PLAIN, MISSING, SAVED, STATUS
from interpreter.kernel.record import LENGTH
from interpreter.kernel.rests import CONTROL_SECRET, VALUES_SECRET
from interpreter.kernel.sampler import RELAXED, Sampler
from interpreter.kernel.worlds import NOW
from interpreter.play.backstory import NOBODY, Backstory, Rigged
from interpreter.play.compiled import Compiled
from interpreter.play.origins import Origin, Snapshot, Start
from interpreter.play.slots import fill, slots_from_view, slots_of
from interpreter.play.taping import TapingBoard, TapingObserver


class Memory(NamedTuple):
    """It never changes, so copies of a state share it. It holds the true game."""

    machine: Machine
    arrays: list[list[int]]  # the start of each of `Observer.memory`
    checkpoints: dict[int, Machine]  # by the board's number for each


class Mind:
    """Holds one memory at a time."""

    def __init__(self, compiled: Compiled, from_position: bool) -> None:
        self.compiled, self.layout, self.from_position = compiled, compiled.layout, from_position
        self.board = TapingBoard(compiled.engine)
        self.board.watcher = self.observer = TapingObserver(
            self.board, compiled.secrecy(from_position), compiled.wording
        )
        self.sampler = Sampler(self.board, self.observer, compiled.invariants)
        self._holds: Memory | None = None
        self._prepared: Memory | None = None

    def first_memory(self, origin: Origin, seat: int) -> Memory:
        self.observer.seats[0] = seat
        self.board.watch(True)
        if isinstance(origin, Start):
            self._start(origin, seat)
        else:
            self._relive(origin, seat)
        return self._stored()

    def _start(self, origin: Start, seat: int) -> None:
        self.board.machine, label = origin.entered(self.compiled)
        if self.from_position:
            self._begin_at(seat, None)
        else:
            self.observer.begin()
        if label is not None:
            self.observer.run(label)
        if self.from_position:
            self._first_checkpoint(is_invented=False)

    def _relive(self, origin: Snapshot, seat: int) -> None:
        story, board, observer = origin.backstory, self.board, self.observer
        board.machine = (story.base or self.compiled.before_play).copy()
        if story.base is None:
            observer.begin()
        else:
            self._begin_at(seat, story if seat == origin.viewer else None)
            self._first_checkpoint(is_invented=True)
        for answer in story.answers:
            board.watcher = (
                cast(Watcher, Rigged(observer, board.machine, answer, self.layout.pick.base))
                if observer.records
                else observer
            )
            board.watch(True)
            if answer.player == NOBODY:
                observer.run(0)
            else:
                observer.answer(answer.player, answer.pick)
        board.watcher, board.machine = observer, origin.world.copy()

    def _begin_at(self, seat: int, story: Backstory | None) -> None:
        observer, machine = self.observer, self.board.machine
        observer.forget_all()
        observer.open(0)
        fill(
            observer.ledger, self.layout, machine, story.slots if story else slots_from_view(self.layout, machine, seat)
        )
        if story and not story.is_exact:
            observer.ledger.lose_exactness()
        for index in story.picks if story else ():
            observer.picks.knowers[index] = 1 << seat

    def _first_checkpoint(self, is_invented: bool) -> None:
        """Nothing before this can be replayed. Where play rests is no secret in a world that was made up."""
        observer = self.observer
        observer.kinds[:] = [MISSING] * KEPT
        observer.facts[STATUS] = status = observer.rests.status()
        if observer.records and observer.moves.waiting() and (is_invented or status != CONTROL_SECRET):
            observer.keep(FIRST if observer.is_small else LAST_PLAIN, min(status, VALUES_SECRET))

    def after(self, memory: Memory, moves: Iterable[tuple[int, int]]) -> Memory:
        self._load(memory)
        self.board.machine = memory.machine.copy()
        self.board.watch(True)
        for player, pick in moves:
            self.observer.answer(player, pick)
        return self._stored()

    def _stored(self) -> Memory:
        observer, written = self.observer, min(self.observer.record.lengths[0], LENGTH)
        saved = (CHECKPOINTS + checkpoint for checkpoint in range(KEPT) if observer.kinds[checkpoint] == SAVED)
        in_record = (observer.record.values, observer.record.zones)
        arrays = [
            array[:written] if any(array is each for each in in_record) else array[:] for array in observer.memory
        ]
        self._holds = Memory(self.board.machine, arrays, {number: self.board.saved[number] for number in saved})
        self._prepared = None
        return self._holds

    def _load(self, memory: Memory) -> None:
        if self._holds is not memory:
            for array, values in zip(self.observer.memory, memory.arrays, strict=True):
                array[: len(values)] = values
            self.board.saved |= memory.checkpoints
            self._holds, self._prepared = memory, None

    def sample(self, memory: Memory, seed: int) -> tuple[Machine, Backstory] | None:
        self._load(memory)
        board, observer = self.board, self.observer
        board.watch(False)
        if self._prepared is not memory or observer.records:  # A replay leaves its mark on the dealer.
            board.machine, board.failure, self._prepared = memory.machine, None, memory
            self.sampler.prepare(0, False)
        board.is_taping = True
        found = self.sampler.draw(seed)
        board.is_taping, board.failure = False, None
        return (board.machine, self._backstory()) if found else None

    def _backstory(self) -> Backstory:
        observer, checkpoint, picks = self.observer, self.sampler.origin[0], self.observer.picks
        base, answers = self.board.tape
        knowers = picks.knowers
        if checkpoint == NOW:
            observer.open(0)
            base, answers = (base, answers) if self.sampler.waiting else (self.board.machine, ())
        elif base is None:
            return Backstory(None, answers=answers)
        else:
            observer.open_checkpoint(0, checkpoint)
            knowers = observer.kept_knowers[checkpoint * len(knowers) :][: len(knowers)]
        seat, slots = observer.seats[0], slots_of(observer.ledger, self.sampler.worlds.dealer)
        known = [at for at, mask in enumerate(knowers) if mask >> seat & 1 and picks.is_followed[at // picks.players]]
        is_relaxed = self.sampler.origin[1] == RELAXED
        return Backstory(base, slots, observer.ledger.is_exact(), known, answers, self.from_position, is_relaxed)


@contextmanager
def mind_for(compiled: Compiled, origin: Origin) -> Iterator[Mind]:
    """One that is interrupted is not used again."""
    idle: list[Any] = compiled.idle.setdefault((Mind, origin.from_position), [])
    try:
        mind = idle.pop()
    except IndexError:
        mind = Mind(compiled, origin.from_position)
    yield mind
    idle.append(mind)
