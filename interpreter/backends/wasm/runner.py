"""Compiles a game and a kernel object into one module, and runs it on wasmtime."""

from __future__ import annotations

import ctypes
import struct
import sys
import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

import wasmtime

from interpreter.backends.python.board import PythonBoard
from interpreter.backends.python.engine import PythonEngine
from interpreter.backends.python.machine import Failed, Machine
from interpreter.backends.runner import Kernel, Number, Runner
from interpreter.backends.wasm.board import BoardCode
from interpreter.backends.wasm.functions import Functions
from interpreter.backends.wasm.memory import FAULT_VALUES, FRESH, Memory
from interpreter.backends.wasm.objects import FLOAT, Fields, annotated, definition, packing
from interpreter.backends.wasm.translator import Translator
from interpreter.errors import SetupError
from interpreter.kernel.board import Board, Watcher

_PAGE = 65_536
_MOST_BYTES = 2**30
_STARTING = threading.Lock()  # Two threads could each start an engine, and a module runs only on its own.


def _engine() -> wasmtime.Engine:
    with _STARTING:
        return _only_engine()


@cache
def _only_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    # Its thread pool would not survive a fork, and workers are processes already.
    config.parallel_compilation = False
    return wasmtime.Engine(config)


@lru_cache(maxsize=16)
def _module(text: str) -> wasmtime.Module:
    return wasmtime.Module(_engine(), text)


class _Store(wasmtime.Store):
    def __del__(self, exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        # At exit wasmtime's bindings may be gone already, and freeing the store would print a traceback.
        if not exiting():
            self.close()


class NativeRunner(Runner[Kernel]):
    engine = "native"

    def __init__(self, reference: PythonEngine, build: Callable[[Board], Kernel], entries: Sequence[str]) -> None:
        # The object is built on a Python board, which it may read while it makes its tables.
        board = PythonBoard(reference)
        self.kernel = build(board)
        self._faults = board.program.faults
        self._memory = Memory(board.program)
        self._fields = Fields(self._memory)
        module = _module(self._text(board, entries))
        self._store = _Store(_engine())
        self._exports: dict[str, Any] = dict(wasmtime.Instance(self._store, module, []).exports(self._store))
        memory = self._exports["memory"]
        start = ctypes.addressof(memory.data_ptr(self._store).contents)
        self._view = memoryview((ctypes.c_ubyte * memory.data_len(self._store)).from_address(start)).cast("B")
        for address, content in self._memory.data:
            self._view[address : address + len(content)] = content
        self._signatures = {name: definition(getattr(self.kernel, name).__func__) for name in entries}
        self.put(Machine.before_play(board.program))
        self._exports["save"](self._store, FRESH)

    def _text(self, board: Board, entries: Sequence[str]) -> str:
        memory, code = self._memory, BoardCode(board, self._memory)
        functions, translator = Functions(board.program, memory), Translator(self._fields, code)

        def hearer(name: str) -> str | None:
            method = getattr(board.watcher, name)
            return None if method.__func__ is getattr(Watcher, name) else translator.function(method)

        exports = [
            f'(export "call {name}" (func {translator.function(getattr(self.kernel, name))}))' for name in entries
        ]
        functions.blocks("$run", None)
        if board.watcher:
            functions.blocks("$run_watched", hearer)
        functions.add(board.measures)
        body = "\n".join(
            [*functions.texts, code.measure(), self._fields.resolved("\n".join(translator.texts)), *exports]
        )
        if memory.size > _MOST_BYTES:
            raise SetupError("these rules need too much memory for the native engine", "use the `python` engine")
        return f'(module (memory (export "memory") {memory.size // _PAGE + 1}) {body} (export "save" (func $save)))'

    def call(self, method: str, *arguments: float) -> Any:
        node = self._signatures[method]
        values = [
            float(value) if annotated(parameter.annotation) == FLOAT else ctypes.c_int64(int(value)).value
            for parameter, value in zip(node.args.args[1:], arguments, strict=True)
        ]
        result = self._exports[f"call {method}"](self._store, *values)
        return bool(result) if getattr(node.returns, "id", None) == "bool" else result

    def read(self, array: list[Number]) -> list[Number]:
        address = self._fields.known_address(array)
        if address is None:  # No compiled code touches it.
            return array[:]
        return list(struct.unpack_from(packing(array, len(array)), self._view, address + 4))

    def peek(self, array: list[Number]) -> Sequence[Number]:
        address = self._fields.known_address(array)
        if address is None or sys.byteorder != "little":
            return self.read(array)
        layout: Any = packing(array, len(array))
        items: Sequence[Number] = self._view[address + 4 : address + 4 + struct.calcsize(layout)].cast(layout[-1])
        return items

    def write(self, array: list[Number], values: Sequence[Number]) -> None:
        if len(values) > len(array):
            raise ValueError(f"{len(values)} values do not fit a list of {len(array)}")
        address = self._fields.known_address(array)
        if address is None:
            array[: len(values)] = values
        else:
            struct.pack_into(packing(array, len(values)), self._view, address + 4, *values)

    def put(self, machine: Machine) -> None:
        self._memory.put(machine, self._view)

    def take(self) -> Machine:
        return self._memory.take(self._view)

    def failure(self) -> Failed | None:
        fault, *values = struct.unpack_from(f"<{1 + FAULT_VALUES}i", self._view, self._memory.fault)
        return Failed(fault - 1, tuple(values[: len(self._faults[fault - 1].types)])) if fault else None
