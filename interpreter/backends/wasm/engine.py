"""Sets wasmtime up, and compiles modules with it."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import wasmtime

from interpreter.backends.wasm.interrupts import INTERRUPTS

_STARTING = threading.Lock()  # Two threads could each start an engine, and a module runs only on its own.


def _address_space_is_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


class _FreedQuietly:
    def __del__(self: Any, exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        # At exit wasmtime's bindings may be gone already, and freeing this would print a traceback.
        if not exiting():
            self.close()


class _Engine(_FreedQuietly, wasmtime.Engine): ...


class _Linker(_FreedQuietly, wasmtime.Linker): ...


class _Module(_FreedQuietly, wasmtime.Module): ...


class _Store(_FreedQuietly, wasmtime.Store): ...


@cache
def _linker(limited: bool) -> wasmtime.Linker:
    config = wasmtime.Config()
    # Its thread pool would not survive a fork, and workers are processes already.
    config.parallel_compilation = False
    if limited:
        # Reserving 4 GB for each module lets wasmtime leave out bounds checks, but `ulimit -v` counts all of it.
        config.memory_reservation = config.memory_reservation_for_growth = 0
        config.memory_guard_size = 1 << 24
    linker = _Linker(_Engine(config))
    linker.define_func("host", "interrupted", wasmtime.FuncType([], [wasmtime.ValType.i32()]), INTERRUPTS.interrupted)
    return linker


@lru_cache(maxsize=16)
def _module(engine: wasmtime.Engine, text: str) -> wasmtime.Module:
    return _Module(engine, text)


def instantiate(text: str) -> tuple[wasmtime.Store, dict[str, Any]]:
    """A new instance of a module, as its store and its exports."""
    with _STARTING:
        linker = _linker(_address_space_is_limited())
    store = _Store(linker.engine)
    return store, dict(linker.instantiate(store, _module(linker.engine, text)).exports(store))
