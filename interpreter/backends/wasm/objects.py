"""Kernel objects as a module sees them: their fields in memory, and their methods' source."""

from __future__ import annotations

import ast
import inspect
import re
import struct
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from interpreter.backends.wasm.memory import Memory
from interpreter.backends.wasm.text import load, store
from interpreter.chance import Dice

INT, FLOAT, VOID = "i64", "f64", ""
INTS, FLOATS = "ints", "floats"  # the address of a list: 4 bytes of length, then 32-bit numbers or floats
_PARSING = threading.Lock()  # In Python 3.11, two threads in `ast.parse` can make it raise SystemError.


@cache
def _definitions(path: str) -> dict[int, ast.FunctionDef]:
    with _PARSING:
        waiting = ast.parse(Path(path).read_text(encoding="utf-8")).body
    functions = []
    for node in waiting:
        waiting += getattr(node, "body", ())
        if isinstance(node, ast.FunctionDef):
            functions.append(node)
    return {(node.decorator_list[0] if node.decorator_list else node).lineno: node for node in functions}


def definition(function: Callable[..., Any]) -> ast.FunctionDef:
    return _definitions(inspect.getfile(function))[function.__code__.co_firstlineno]


@cache
def annotated(annotation: ast.expr | None) -> str:
    written = ast.unparse(annotation) if annotation else "None"
    if written.endswith("]"):
        return FLOATS if "float" in written else INTS
    return {"None": VOID, "float": FLOAT}.get(written, INT)


def list_type(values: list[Any]) -> str:
    return FLOATS if values and isinstance(values[0], float) else INTS


def packing(values: list[Any], count: int) -> str:
    return f"<{count}{'d' if list_type(values) == FLOATS else 'i'}"


def constant(value: float) -> tuple[str, str]:
    if isinstance(value, float):
        return f"(f64.const {value.hex()})", FLOAT
    return f"(i64.const {int(value)})", INT


class Fields:
    """A number field that no method assigns becomes a constant, which is known only once all are translated."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self._lists: dict[int, tuple[int, object]] = {}  # by identity; holding the object keeps that unique
        self._numbers: dict[tuple[int, str], int] = {}
        self._values: list[float] = []
        self._assigned: dict[int, int] = {}

    def address(self, held: list[Any] | Dice) -> int:
        if id(held) not in self._lists:
            if isinstance(held, Dice):
                address = self.memory.filled(struct.pack("<Q", held.state))
            else:
                content = struct.pack("<4xi", len(held)) + struct.pack(packing(held, len(held)), *held)
                address = self.memory.filled(content) + 4
            self._lists[id(held)] = address, held
        return self._lists[id(held)][0]

    def known_address(self, array: list[Any]) -> int | None:
        return self._lists[id(array)][0] if id(array) in self._lists else None

    def _number(self, owner: object, name: str) -> tuple[int, str]:
        if (id(owner), name) not in self._numbers:
            self._numbers[id(owner), name] = len(self._values)
            self._values.append(getattr(owner, name))
        number = self._numbers[id(owner), name]
        return number, constant(self._values[number])[1]

    def read(self, owner: object, name: str) -> tuple[str, str]:
        number, type = self._number(owner, name)
        return f"@{number}@", type

    def write(self, owner: object, name: str, value: str) -> str:
        number, type = self._number(owner, name)
        if number not in self._assigned:
            self._assigned[number] = self.memory.filled(
                struct.pack("<d" if type == FLOAT else "<q", self._values[number])
            )
        return store(self._assigned[number], value, kind=f"{type}.store")

    def resolved(self, text: str) -> str:
        def read(found: re.Match[str]) -> str:
            code, type = constant(self._values[int(found[1])])
            address = self._assigned.get(int(found[1]))
            return code if address is None else load(address, kind=f"{type}.load")

        return re.sub(r"@(\d+)@", read, text)
