"""Where the batches are played: this process, or worker processes on this machine."""

from __future__ import annotations

import contextlib
import multiprocessing
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterator
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Protocol

from interpreter.balance.plan import Batch, Plan
from interpreter.balance.playing import Outcome, PlanRunner

# A batch comes back with its outcome, with the fault of the rules or a bot, or with None if its worker was lost.
BatchResult = tuple[Batch, Outcome | Exception | None]
_POLL_SECONDS = 0.2  # the longest wait between updates of the progress bar
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_HAS_MASKS = hasattr(signal, "pthread_sigmask")


class Pool(Protocol):
    @property
    def size(self) -> int:
        """How many batches it can play at once."""

    def submit(self, batch: Batch) -> None: ...

    def collect(self) -> list[BatchResult]:
        """The batches that have ended, after a short wait, or after playing one in this process."""

    def close(self) -> None: ...


def attempt(runner: PlanRunner, batch: Batch) -> Outcome | Exception:
    try:
        return runner.play(batch)
    except Exception as error:  # It is raised again when the games before it have been merged.
        return error


class InProcess:
    size = 1

    def __init__(self, runner: PlanRunner) -> None:
        self.runner = runner
        self._batches: deque[Batch] = deque()

    def submit(self, batch: Batch) -> None:
        self._batches.append(batch)

    def collect(self) -> list[BatchResult]:
        batch = self._batches.popleft()
        return [(batch, attempt(self.runner, batch))]

    def close(self) -> None:
        """There is nothing to stop."""


def can_fork(plan: Plan) -> bool:
    """A forked worker starts at once, with the rules compiled. Threads, or a user's bot, make forking unsafe."""
    builtin = all(bot.code is not None for arm in plan.arms for bot in arm.bots)
    return sys.platform == "linux" and threading.active_count() == 1 and builtin


class ProcessPool:
    """Each worker has its own pipe, so one that dies loses only its own batches. The standard pools would lose all."""

    def __init__(self, runner: PlanRunner, size: int) -> None:
        self.runner, self.size = runner, size
        self._workers: dict[Connection, tuple[BaseProcess, deque[Batch]]] = {}

    def _start_worker(self) -> None:
        forks = can_fork(self.runner.plan)
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        ours, theirs = context.Pipe()
        arguments = (theirs, self.runner, [ours, *self._workers]) if forks else (theirs, None, [])
        process = context.Process(target=_work, args=arguments, daemon=True)
        if not forks and _HAS_MASKS:
            resource_tracker.ensure_running()  # Started later, it would unblock the signals.
        with theirs, _signals_blocked():
            process.start()
            self._workers[ours] = (process, deque())
        if not forks:
            with contextlib.suppress(OSError):  # Sending a large plan blocks, so Ctrl-C must work by now.
                ours.send(self.runner.plan)

    def submit(self, batch: Batch) -> None:
        if len(self._workers) < self.size and all(batches for _, batches in self._workers.values()):
            self._start_worker()
        pipe = min(self._workers, key=lambda pipe: len(self._workers[pipe][1]))
        self._workers[pipe][1].append(batch)
        with contextlib.suppress(OSError):  # If it has died, `collect` finds out.
            pipe.send(batch)

    def collect(self) -> list[BatchResult]:
        results: list[BatchResult] = []
        ready = wait(list(self._workers), _POLL_SECONDS)
        for pipe in [pipe for pipe in self._workers if pipe in ready]:
            batches = self._workers[pipe][1]
            try:
                outcome = pipe.recv()
                results.append((batches.popleft(), outcome))
            except (EOFError, OSError):
                results += [(batch, None) for batch in batches]
                self._stop_worker(pipe)
        return results

    def _stop_worker(self, pipe: Connection) -> None:
        process, _ = self._workers.pop(pipe)
        process.kill()
        process.join()
        pipe.close()

    def close(self) -> None:
        for pipe in list(self._workers):
            self._stop_worker(pipe)


@contextlib.contextmanager
def _signals_blocked() -> Iterator[None]:
    """Delays the stop signals. A worker inherits the mask, so none reaches it while it is starting."""
    if not _HAS_MASKS:
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: Connection, runner: PlanRunner | None, inherited: list[Connection]) -> None:
    # Signals often go to the whole group. The parent reports, so a worker ignores Ctrl-C and dies of the rest.
    for number in _STOP_SIGNALS:
        ignored = number == signal.SIGINT or signal.getsignal(number) == signal.SIG_IGN
        signal.signal(number, signal.SIG_IGN if ignored else signal.SIG_DFL)
    if _HAS_MASKS:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    for other in inherited:
        other.close()  # Otherwise the workers would outlive a parent that is killed.
    with contextlib.suppress(EOFError, OSError):
        runner = runner or PlanRunner(pipe.recv())
        while True:
            outcome = attempt(runner, pipe.recv())
            if sys.stdout:
                sys.stdout.flush()  # A worker is killed in the end, which would lose what a bot has printed.
            pipe.send(outcome)
