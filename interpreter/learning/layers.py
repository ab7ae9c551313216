"""Weights that learn, by Adam."""

from __future__ import annotations

import numpy as np

from interpreter.learning.arena import Array, Rows

_MOMENTUM, _SMOOTHING, _TINY = 0.9, 0.99, 1e-8
_MEMORY = 0.9  # of the features' statistics, from one batch to the next
_FLOOR = 0.1  # of a feature's usual square, added to its variance so that a rare one is not blown up
_MOST_COLUMNS = 2048


class Adam:
    def __init__(self, *shape: int) -> None:
        self.values = np.zeros(shape, np.float32)
        self.mean, self.square = np.zeros(shape, np.float32), np.zeros(shape, np.float32)

    def change(self, gradient: Array, rate: float) -> Array:
        """It uses the gradient up."""
        self.mean *= _MOMENTUM
        self.mean += (1 - _MOMENTUM) * gradient
        gradient *= gradient
        gradient *= 1 - _SMOOTHING
        self.square *= _SMOOTHING
        self.square += gradient
        self.square += _TINY**2  # It also keeps denormal numbers, which are slow, out of the squares.
        np.sqrt(self.square, out=gradient)
        np.divide(self.mean, gradient, out=gradient)
        gradient *= -rate
        return gradient

    def step(self, gradient: Array, rate: float) -> None:
        self.values += self.change(gradient, rate)


def spans(starts: Array, lengths: Array) -> Array:
    """The numbers of each stretch, one after another."""
    ends = np.cumsum(lengths)
    return np.asarray(np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1]))


class Inputs:
    """Weights on features in their own units, which step as if the features were standardised.

    So the statistics can follow the play without changing what the network computes. Between `open` and `close`, only
    the features that occur in the batch are handled.
    """

    def __init__(self, features: int, units: int, barred: tuple[int, int] = (0, 0)) -> None:
        """`barred` is a feature and a number of units: from that feature on, none feeds the first so many."""
        self.all, self._barred = Adam(features, units), barred
        self._sums = np.zeros((3, features))  # how often each is not zero, its mean, and its mean square
        self._weight = 0.0

    def open(self, rows: Rows, features: Array, values: Array, sample: Array) -> None:
        """The statistics come from these of the rows."""
        entries = spans(rows.starts[sample], (rows.ends - rows.starts)[sample])
        found, amounts, width = features[entries], values[entries].astype(np.float64), len(self.all.values)
        sums = np.array([np.bincount(found, weights, width) for weights in (None, amounts, amounts * amounts)])
        self._sums = _MEMORY * self._sums + sums / len(sample)
        self._weight = _MEMORY * self._weight + 1
        # A feature with weights counts though the sample lacks it, since the bot's scores took it in.
        often = self._sums[0] + 1e-30 * self.all.values.any(axis=1)
        self.used = np.sort(np.argsort(-often, kind="stable")[: min(np.count_nonzero(often), _MOST_COLUMNS)])
        self._column = np.full(width, len(self.used))
        self._column[self.used] = np.arange(len(self.used))
        often, mean, square = self._sums[:, self.used] / self._weight
        usual = np.divide(square, often, out=np.ones_like(square), where=often > 1e-30)
        self.centre = mean.astype(np.float32)
        self.scale = (np.maximum(square - mean**2, 0) + _FLOOR * usual).astype(np.float32)[:, None] ** -0.5
        self.own = Adam(0)
        self.own.values, self.own.mean, self.own.square = (
            each[self.used] for each in (self.all.values, self.all.mean, self.all.square)
        )
        self.own.mean[np.abs(self.own.mean) < 1e-20] = 0

    def close(self) -> None:
        self.all.values[self.used], self.all.mean[self.used] = self.own.values, self.own.mean
        self.all.square[self.used] = self.own.square

    def dense(self, rows: Rows, features: Array, values: Array, wanted: Array) -> Array:
        lengths, width = rows.ends[wanted] - rows.starts[wanted], len(self.used) + 1
        entries = spans(rows.starts[wanted], lengths)
        matrix = np.zeros(len(wanted) * width, np.float32)
        places = self._column.take(features.take(entries))
        places += np.repeat(np.arange(0, len(matrix), width), lengths)
        matrix[places] = values.take(entries)
        return matrix.reshape(-1, width)[:, :-1]

    def add(self, change: Array) -> Array:
        """Changes the weights on the standardised features. Gives what the biases must gain to match."""
        change *= self.scale
        change[np.searchsorted(self.used, self._barred[0]) :, : self._barred[1]] = 0
        self.own.values += change
        return np.asarray(-(self.centre @ change))

    def step(self, dense: Array, errors: Array, total: Array, rate: float | Array, decay: float | Array) -> Array:
        """`total` is the sum of the errors over the rows. Gives what `add` does."""
        gradient = dense.T @ errors
        gradient -= self.centre[:, None] * total
        gradient *= self.scale
        change = self.own.change(gradient, 1.0)
        change -= self.own.values / self.scale * decay
        change *= rate
        return self.add(change)
