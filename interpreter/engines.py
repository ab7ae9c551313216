"""Chooses the engine for bulk play."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from interpreter.backends.python.runner import PythonRunner
from interpreter.backends.runner import Kernel, Runner
from interpreter.errors import SetupError
from interpreter.kernel.board import Board

if TYPE_CHECKING:
    from interpreter.play.compiled import Compiled

ENGINES = ("native", "python")


@cache
def why_not_native() -> str | None:
    """None where the native engine works."""
    try:
        import wasmtime  # noqa: F401

        import interpreter.backends.wasm.runner  # noqa: F401
        from interpreter.backends.wasm.source import definition
    except Exception as error:  # On an unknown platform wasmtime raises more than ImportError.
        return f"wasmtime cannot be loaded ({error})"
    try:
        definition(Board.size)
    except OSError:
        return "the kernel's source is missing (ship interpreter/kernel/*.py as package data)"
    return None


def resolve(engine: str | None) -> str:
    """The engine to use: the one named, or by default the native one, with a warning if Python must stand in."""
    if engine not in (None, *ENGINES):
        raise SetupError(f"unknown engine `{engine}`", "the choices are `native` and `python`")
    if engine != "python" and (reason := why_not_native()):
        warnings.warn(f"{reason}, so the slower Python engine is playing", RuntimeWarning, stacklevel=2)
        return "python"
    return engine or "native"


def run_kernel(
    compiled: Compiled, build: Callable[[Board], Kernel], entries: Sequence[str], engine: str | None = None
) -> Runner[Kernel]:
    """Builds a kernel object over a new board, and makes the named methods of it callable."""
    if resolve(engine) == "python":
        return PythonRunner(compiled.engine, build)
    from interpreter.backends.wasm.runner import NativeRunner

    return NativeRunner(compiled.engine, build, entries)
