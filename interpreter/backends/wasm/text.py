"""Small pieces of WebAssembly text."""

from __future__ import annotations

from functools import reduce
from typing import Literal


def i32(value: int) -> str:
    return f"(i32.const {value})"


def i64(value: int) -> str:
    return f"(i64.const {value})"


def get(local: str) -> str:
    return f"(local.get {local})"


def put(local: str, value: str) -> str:
    return f"(local.set {local} {value})"


def tee(local: str, value: str) -> str:
    return f"(local.tee {local} {value})"


def one_bit(number: str, word: int, words: int) -> str:
    """One word of the set that holds just this number. A shift counts modulo 64."""
    one = f"(i64.extend_i32_u (i32.eq (i32.shr_u {number} {i32(6)}) {i32(word)}))" if words > 1 else i64(1)
    return f"(i64.shl {one} (i64.extend_i32_u {number}))"


def add(left: str, right: str | int) -> str:
    return f"(i32.add {left} {i32(right) if isinstance(right, int) else right})"


def count_bits(words: list[str]) -> str:
    return reduce(add, (f"(i32.wrap_i64 (i64.popcnt {word}))" for word in words))


def times(value: str, factor: int) -> str:
    return f"(i32.mul {value} {i32(factor)})"


def load(address: int, offset: str = i32(0), kind: str = "i32.load") -> str:
    return f"({kind} offset={address} {offset})"


def store(address: int, value: str, offset: str = i32(0), kind: str = "i32.store") -> str:
    return f"({kind} offset={address} {offset} {value})"


class Locals:
    """A function's locals, and names for its blocks."""

    def __init__(self) -> None:
        self._made = {"i32": 0, "i64": 0, "f64": 0, "v128": 0}
        self._in_use = dict(self._made)
        self._labels = 0

    def new(self, type: str = "i32") -> str:
        self._in_use[type] += 1
        self._made[type] = max(self._made[type], self._in_use[type])
        return f"${type}_{self._in_use[type]}"

    def release_all(self) -> None:
        self._in_use = dict.fromkeys(self._in_use, 0)

    def label(self) -> str:
        self._labels += 1
        return f"$l{self._labels}"

    def declarations(self) -> str:
        return "".join(f"(local ${type}_{n + 1} {type})" for type, count in self._made.items() for n in range(count))

    def extreme(self, type: str, name: Literal["min", "max"], left: str, right: str) -> str:
        """`min` or `max` of whole numbers."""
        a, b = self.new(type), self.new(type)
        test = "lt_s" if name == "min" else "gt_s"
        return f"(select (local.tee {a} {left}) (local.tee {b} {right}) ({type}.{test} {get(a)} {get(b)}))"
