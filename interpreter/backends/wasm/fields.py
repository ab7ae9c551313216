"""The fields of kernel objects, in a module's memory."""

from __future__ import annotations

import ast
import struct
from functools import cache
from types import FunctionType
from typing import Any

from interpreter.backends.wasm.arithmetic import FLOAT, Type, Value, constant
from interpreter.backends.wasm.checks import Place
from interpreter.backends.wasm.memory import Memory
from interpreter.backends.wasm.source import definition, targets
from interpreter.backends.wasm.text import i32, load, store
from interpreter.chance import Dice


def list_type(values: list[Any] | memoryview) -> Type:
    if isinstance(values, memoryview) and values.format == "f":
        return Type.SINGLES
    return Type.EMPTY if not values else Type.FLOATS if isinstance(values[0], float) else Type.INTS


def packing(values: list[Any], count: int) -> str:
    return f"<{count}" + {Type.FLOATS: "d", Type.SINGLES: "f"}.get(list_type(values), "i")


@cache
def _assigned_by(method: FunctionType) -> set[str]:
    try:
        return {target.attr for target in targets(definition(method).body) if isinstance(target, ast.Attribute)}
    except OSError:  # Without its source it cannot be compiled, so it never runs natively.
        return set()


def _is_assigned(owner: object, name: str) -> bool:
    members = (member for base in type(owner).__mro__ for key, member in vars(base).items() if key != "__init__")
    return any(
        isinstance(member, FunctionType) and name in member.__code__.co_names and name in _assigned_by(member)
        for member in members
    )


class Fields:
    """A number field that none of its object's methods assigns is a constant."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self._addresses: dict[tuple[int, str], tuple[int, object]] = {}  # Holding an object keeps its id unique.

    def _address(self, owner: object, name: str, content: bytes) -> int:
        if (id(owner), name) not in self._addresses:
            self._addresses[id(owner), name] = self.memory.filled(content), owner
        return self._addresses[id(owner), name][0]

    def dice(self, dice: Dice) -> int:
        return self._address(dice, "state", struct.pack("<Q", dice.state))

    def items(self, values: Any, at: Place) -> Value:
        address = self.known_address(values)
        if address is None and isinstance(values, memoryview):  # It is all zeros, which take no memory until used.
            address = self._address(values, "items", struct.pack("<4xi", len(values))) + 4
            self.memory.reserve(values.nbytes)
        elif address is None:
            try:
                content = struct.pack("<4xi", len(values)) + struct.pack(packing(values, len(values)), *values)
            except struct.error:
                content = b""
            if not content or (list_type(values) is Type.FLOATS and set(map(type, values)) != {float}):
                raise at.error("must hold only floats, or only whole numbers of 32 bits")
            address = self._address(values, "items", content) + 4
        return Value(i32(address), list_type(values), (len(values), len(values)))

    def known_address(self, values: list[Any]) -> int | None:
        """None if no compiled code uses the list."""
        found = self._addresses.get((id(values), "items"))
        return found[0] + 4 if found else None

    def item_addresses(self, numbers: list[int]) -> range:
        """Empty if no compiled code uses the list."""
        address = self.known_address(numbers)
        return range(0) if address is None else range(address + 4, address + 4 + 4 * len(numbers), 4)

    def _number(self, owner: object, name: str, type: Type) -> int:
        return self._address(owner, name, struct.pack("<d" if type is FLOAT else "<q", getattr(owner, name)))

    def read(self, owner: object, name: str, at: Place) -> Value:
        start = constant(getattr(owner, name), at)
        if not _is_assigned(owner, name):
            return start
        return Value(load(self._number(owner, name, start.type), kind=f"{start.type.wasm}.load"), start.type)

    def write(self, owner: object, name: str, value: Value, at: Place) -> str:
        if not _is_assigned(owner, name):
            raise at.error("is assigned by a function that is not one of its object's methods")
        return store(self._number(owner, name, value.type), value.code, kind=f"{value.type.wasm}.store")
