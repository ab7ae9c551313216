"""Large lists, and the operations on many items at once. The native engine has quicker ways to the same results."""

from __future__ import annotations

import mmap
from array import array
from typing import Any, Literal

RUN = 24  # as many sums as fit in a processor's registers


def add_rows(
    sums: list[float],
    at: int,
    weights: list[float],
    start: int,
    stride: int,
    rows: list[int],
    factors: list[float],
    first: int,
    last: int,
) -> None:
    """For each entry from `first` to before `last`, adds its factor times `RUN` weights to the sums from `at` on.

    The weights begin at `start`, plus `stride` times the entry's row.
    """
    found = sums[at : at + RUN]
    for row, factor in zip(rows[first:last], factors[first:last], strict=True):
        begin = start + row * stride
        found = [total + weight * factor for total, weight in zip(found, weights[begin : begin + RUN], strict=True)]
    sums[at : at + RUN] = found


def zeros(length: int, kind: Literal["i", "f"] = "i") -> Any:
    """A field that serves as a list of whole numbers, and takes memory only where it is used. It must start as zeros.

    With "f" it holds floats of 32 bits for the host to read, which only `clear` and `add_single` can reach.
    """
    return memoryview(mmap.mmap(-1, 4 * max(1, length), access=mmap.ACCESS_COPY)).cast(kind)


def clear(items: Any, start: int, count: int) -> None:
    """Sets a stretch of some `zeros` back to 0."""
    items[start : start + count] = array(items.format, bytes(4 * count))


def copy(source: Any, start: int, target: Any, to: int, count: int) -> None:
    """Between two fields of whole numbers."""
    target[to : to + count] = array("i", source[start : start + count])


def add_single(items: Any, at: int, amount: int) -> None:
    items[at] += amount
