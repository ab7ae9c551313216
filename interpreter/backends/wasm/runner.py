"""Compiles a game and a kernel object into one module, and runs it on wasmtime."""

from __future__ import annotations

import ctypes
import struct
import sys
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

import wasmtime

from interpreter.backends.python.board import PythonBoard
from interpreter.backends.python.engine import PythonEngine
from interpreter.backends.python.machine import Failed, Machine
from interpreter.backends.runner import Kernel, Number, Runner
from interpreter.backends.wasm import engine, interrupts
from interpreter.backends.wasm.arithmetic import FLOAT, INT32, INT64, inside
from interpreter.backends.wasm.board import BoardCode
from interpreter.backends.wasm.fields import Fields, packing
from interpreter.backends.wasm.functions import Functions
from interpreter.backends.wasm.memory import FAULT_VALUES, MOST_BYTES, Memory
from interpreter.backends.wasm.signatures import Annotation, signature
from interpreter.backends.wasm.statements import WatcherLookup
from interpreter.backends.wasm.translator import Translator
from interpreter.chance import later_seed
from interpreter.errors import SetupError
from interpreter.kernel.board import Board, Watcher

_PAGE = 65_536


def _argument(value: float, name: str, annotation: Annotation) -> float:
    if annotation.type is FLOAT:
        return float(value)
    number = later_seed(int(value), 0) if annotation.text == "Seed" else int(value)
    if not inside((number, number), annotation.bounds):
        raise OverflowError(f"`{name}` is {value}, which does not fit a native {annotation.text}")
    return number


class NativeRunner(Runner[Kernel]):
    engine = "native"

    def __init__(self, reference: PythonEngine, build: Callable[[Board], Kernel], entries: Sequence[str]) -> None:
        # The object is built on a Python board, which it may read while it makes its tables.
        board = PythonBoard(reference)
        self.kernel = build(board)
        self._faults = board.program.faults
        self._memory = Memory(board.program, board.snapshots)
        self._fields = Fields(self._memory)
        self._translator = Translator(self._fields, BoardCode(board, self._memory))
        self._text = self._module_text(board, entries)
        self._store, self._exports = engine.instantiate(self._text)
        memory = self._exports["memory"]
        start = ctypes.addressof(memory.data_ptr(self._store).contents)
        whole: Any = (ctypes.c_ubyte * memory.data_len(self._store)).from_address(start)
        whole.owner = self._store  # What `peek` gives may outlive the runner.
        self._view = memoryview(whole).cast("B")
        for address, content in self._memory.data:
            self._view[address : address + len(content)] = content
        self._signatures = {name: signature(getattr(self.kernel, name).__func__) for name in entries}
        self.put(Machine.before_play(board.program))
        self._exports["save"](self._store, self._memory.before_play)

    def _module_text(self, board: Board, entries: Sequence[str]) -> str:
        memory, translator = self._memory, self._translator
        self._check_size()
        functions = Functions(board.program, memory)

        def note(watcher: Watcher, name: str) -> str | None:
            method = getattr(watcher, name)
            if method.__func__ is getattr(Watcher, name):
                return None
            parameters = signature(method.__func__).parameters.values()
            return translator.function(method, [INT32 if p.bounds == INT64 else p.bounds for p in parameters])

        exports = [
            f'(export "call {name}" (func {translator.function(getattr(self.kernel, name))}))' for name in entries
        ]
        functions.blocks("$run", None)
        for name, watcher in (("$run_watched", board.watcher), ("$run_looked_on", board.onlooker)):
            if watcher:
                wanted = self._fields.item_addresses(watcher.wanted or [])
                functions.blocks(name, WatcherLookup(partial(note, watcher), partial(getattr, watcher), wanted))
        functions.add(board.measures)
        body = "\n".join([*functions.texts, translator.board.measure(), *translator.texts, *exports])
        self._check_size()
        pages = memory.size // _PAGE + 1
        declaration = f'(memory (export "memory") {pages} {pages})'
        return f'(module {interrupts.IMPORT} {declaration} {body} (export "save" (func $save)))'

    def _check_size(self) -> None:
        if self._memory.size > MOST_BYTES:
            raise SetupError("these rules need too much memory for the native engine", "use the `python` engine")

    @cached_property
    def _binary(self) -> bytes:
        return bytes(wasmtime.wat2wasm(self._text))

    def call(self, method: str, *arguments: float) -> Any:
        _, parameters, returns = self._signatures[method]
        values = [_argument(value, *parameter) for value, parameter in zip(arguments, parameters.items(), strict=True)]

        def run(until_poll: int) -> Any:
            struct.pack_into("<q", self._view, self._memory.until_poll, until_poll)
            return self._exports[f"call {method}"](self._store, *values)

        try:
            result = interrupts.INTERRUPTS.during(run)
        except wasmtime.Trap as trap:
            raise self._translator.checks.error(self._binary, trap.frames[0].module_offset) or trap from None
        return bool(result) if returns.text == "bool" else result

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
