"""Refuses kernel code that would not mean natively what it means in Python: when compiling, or else as it runs."""

from __future__ import annotations

import ast
import struct
from typing import NamedTuple

_MARKER = b"\x00\x44"  # `unreachable`, then `f64.const`


class SubsetError(Exception):
    """Kernel code has left its subset of Python. That is a fault in rules-run, never in a game's rules."""


class Place(NamedTuple):
    file: str
    node: ast.stmt | ast.expr | ast.arg

    def error(self, why: str = "is outside the kernel's subset of Python") -> SubsetError:
        return SubsetError(f"{self.file}:{self.node.lineno}: `{ast.unparse(self.node).splitlines()[0][:80]}` {why}")


class Checks:
    """A check is a bare trap, the cheapest kind of branch. Its number stands after it, in code that never runs."""

    def __init__(self) -> None:
        self._made: list[tuple[Place, str]] = []

    def fail(self, place: Place, why: str) -> str:
        self._made.append((place, why))
        return f"(unreachable) (drop (f64.const {len(self._made) - 1}))"

    def fail_if(self, condition: str, place: Place, why: str) -> str:
        return f"(if {condition} (then {self.fail(place, why)}))"

    def error(self, module: bytes, offset: int) -> SubsetError | None:
        """Of the check that trapped at this offset, which is that of its `if` or of its `unreachable`."""
        found = module.find(_MARKER, offset, offset + 2 + len(_MARKER))
        if found < 0:
            return None
        place, why = self._made[int(struct.unpack_from("<d", module, found + len(_MARKER))[0])]
        return place.error(why)
