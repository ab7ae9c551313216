"""The one operation on many floats at once. The native engine does it two at a time, with the same result."""

from __future__ import annotations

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
