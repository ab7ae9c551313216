"""Lets Ctrl-C, or any other signal whose handler raises, stop native code.

Python runs a signal's handler only while it runs Python. So a module counts the work that its games do, and every few
milliseconds' worth calls back. That costs a few instructions a move, where wasmtime's epochs cost a fifth of the speed.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` wraps these in enums, which would double a short call's time.
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any

from dsl import limits
from interpreter.backends.wasm.memory import Memory
from interpreter.backends.wasm.text import i64, load, store

WORK_BETWEEN_POLLS = 1 << 22
NO_POLLS = 2**63 - 1
IMPORT = '(import "host" "interrupted" (func $interrupted (result i32)))'
_SIGNALS = sorted(_signal.valid_signals())
_LEAST_WORK = 32  # what any move or measure costs


def poll_function(memory: Memory) -> str:
    refill = store(memory.until_poll, i64(WORK_BETWEEN_POLLS), kind="i64.store")
    return f"(func $poll {refill} (if (call $interrupted) (then unreachable)))"


def count_work(memory: Memory, overhead: int = 0) -> str:
    """Follows a run or a measure, whose leftover budget is still in its cell. No watcher is in mid-update then."""
    unspent = load(memory.cell(memory.layout.work), kind="i64.load32_s")
    spent = f"(i64.sub {i64(limits.WORK + _LEAST_WORK + overhead)} {unspent})"
    left = load(memory.until_poll, kind="i64.load")
    return (
        store(memory.until_poll, f"(i64.sub {left} {spent})", kind="i64.store")
        + f"(if (i64.lt_s {left} {i64(0)}) (then (call $poll)))"
    )


class _Interrupts:
    """Around a native call, holds back what a signal's handler raises, and raises it when the call has stopped.

    Raised in the callback, it would be lost: ctypes cannot pass an exception through native code.
    """

    def __init__(self) -> None:
        self._handlers: dict[int, Callable[[int, FrameType | None], Any]] = {}
        self._raised: BaseException | None = None
        self._holding = False

    def interrupted(self) -> int:
        return int(self._raised is not None)

    def _handle(self, number: int, frame: FrameType | None) -> None:
        try:
            self._handlers[number](number, frame)
        except BaseException as error:
            if not self._holding:
                raise
            self._raised = error

    def during(self, call: Callable[[int], Any]) -> Any:
        """The call is given the work that may be done before the first poll."""
        if threading.current_thread() is not threading.main_thread() or self._holding:
            return call(NO_POLLS)  # Other threads handle no signals, and a call from a handler is part of the handler.
        handle = self._handle
        handlers = {n: h for n, h in zip(_SIGNALS, map(_signal.getsignal, _SIGNALS), strict=True) if callable(h)}
        self._handlers |= {number: handler for number, handler in handlers.items() if handler != handle}
        try:
            for number in handlers:
                _signal.signal(number, handle)
            self._holding = True
            return call(WORK_BETWEEN_POLLS)
        finally:
            self._holding, raised, self._raised = False, self._raised, None
            for number in handlers:
                if _signal.getsignal(number) is handle:  # A handler may have put another in its own place.
                    _signal.signal(number, self._handlers[number])
            if raised:
                raise raised from None


INTERRUPTS = _Interrupts()  # One is enough, since only the main thread changes it.
