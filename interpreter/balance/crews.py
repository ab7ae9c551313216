"""Who plays the batches: this process, or worker processes on this machine."""

from __future__ import annotations

import contextlib
import multiprocessing
import signal
import sys
import threading
from collections import deque
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Protocol

from interpreter.balance.plan import Batch, Plan
from interpreter.balance.playing import Outcome, Room

# A batch comes back with its outcome, with the fault of the rules or a bot, or with None if its worker was lost.
Answer = tuple[Batch, Outcome | Exception | None]
_PATIENCE = 0.2  # seconds between updates of the progress bar


class Crew(Protocol):
    @property
    def size(self) -> int:
        """How many batches it can play at once."""

    def submit(self, batch: Batch) -> None: ...

    def collect(self) -> list[Answer]:
        """Waits a little, or plays, and gives the batches that have ended."""

    def close(self) -> None: ...


def attempt(room: Room, batch: Batch) -> Outcome | Exception:
    try:
        return room.play(batch)
    except Exception as error:  # It is raised again when the games before it have been merged.
        return error


class Alone:
    size = 1

    def __init__(self, room: Room) -> None:
        self.room = room
        self._batches: deque[Batch] = deque()

    def submit(self, batch: Batch) -> None:
        self._batches.append(batch)

    def collect(self) -> list[Answer]:
        batch = self._batches.popleft()
        return [(batch, attempt(self.room, batch))]

    def close(self) -> None:
        """There is nothing to stop."""


def can_fork(plan: Plan) -> bool:
    """A forked worker starts at once, with the rules compiled, but not beside threads or what a user's bot loads."""
    builtin = all(bot.code is not None for arm in plan.arms for bot in arm.bots)
    return sys.platform == "linux" and threading.active_count() == 1 and builtin


class Workers:
    """Each has a pipe of its own, so one that dies loses only its own batches. The standard pools would lose all."""

    def __init__(self, room: Room, size: int) -> None:
        self.room, self.size = room, size
        self._workers: dict[Connection, tuple[BaseProcess, deque[Batch]]] = {}

    def _hire(self) -> None:
        forks = can_fork(self.room.plan)
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        ours, theirs = context.Pipe()
        arguments = (theirs, self.room, [ours, *self._workers]) if forks else (theirs, self.room.plan, [])
        process = context.Process(target=_work, args=arguments, daemon=True)
        # A worker inherits this, so Ctrl-C cannot reach it while it is starting.
        is_main = threading.current_thread() is threading.main_thread()
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN) if is_main else None
        try:
            process.start()
            self._workers[ours] = (process, deque())
        finally:
            if handler is not None:
                signal.signal(signal.SIGINT, handler)
            theirs.close()

    def submit(self, batch: Batch) -> None:
        if len(self._workers) < self.size and all(batches for _, batches in self._workers.values()):
            self._hire()
        pipe = min(self._workers, key=lambda pipe: len(self._workers[pipe][1]))
        self._workers[pipe][1].append(batch)
        with contextlib.suppress(OSError):  # If it has died, `collect` finds out.
            pipe.send(batch)

    def collect(self) -> list[Answer]:
        answers: list[Answer] = []
        ready = wait(list(self._workers), _PATIENCE)
        for pipe in [pipe for pipe in self._workers if pipe in ready]:
            batches = self._workers[pipe][1]
            try:
                outcome = pipe.recv()
                answers.append((batches.popleft(), outcome))
            except (EOFError, OSError):
                answers += [(batch, None) for batch in batches]
                self._dismiss(pipe)
        return answers

    def _dismiss(self, pipe: Connection) -> None:
        process, _ = self._workers.pop(pipe)
        process.kill()
        process.join()
        pipe.close()

    def close(self) -> None:
        for pipe in list(self._workers):
            self._dismiss(pipe)


def _work(pipe: Connection, work: Room | Plan, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for other in inherited:
        other.close()  # Otherwise the workers would outlive a parent that is killed.
    room = work if isinstance(work, Room) else Room(work)
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(attempt(room, pipe.recv()))
