"""Keeps a copy of some lists for each game of a batch."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.kernel.board import CHECKPOINTS, Board
from interpreter.kernel.books import KEPT, SAVED
from interpreter.kernel.observer import Observer
from interpreter.kernel.record import LENGTH
from interpreter.kernel.vectors import copy, zeros

_SHORT = 16  # A loop copies up to this many items sooner than a call does.


class Shelf:
    """Holds the first list, and has another shelf for the rest."""

    def __init__(self, lists: Sequence[list[int]], games: int) -> None:
        self.items, *rest = [each for each in lists if each]
        self.kept, self.is_short = zeros(games * len(self.items)), len(self.items) <= _SHORT
        self.has_rest = bool(rest)
        if rest:
            self.rest = Shelf(rest, games)

    def keep(self, game: int) -> None:
        first = game * len(self.items)
        if self.is_short:
            for at in range(len(self.items)):
                self.kept[first + at] = self.items[at]
        else:
            copy(self.items, 0, self.kept, first, len(self.items))
        if self.has_rest:
            self.rest.keep(game)

    def fetch(self, game: int) -> None:
        first = game * len(self.items)
        if self.is_short:
            for at in range(len(self.items)):
                self.items[at] = self.kept[first + at]
        else:
            copy(self.kept, first, self.items, 0, len(self.items))
        if self.has_rest:
            self.rest.fetch(game)


class ObserverShelf:
    """Both methods leave another game on the board."""

    def __init__(self, board: Board, observer: Observer, games: int) -> None:
        record = observer.record
        self.board, self.observer, self.records = board, observer, observer.records
        self.values, self.zones, self.lengths = record.values, record.zones, record.lengths
        self.shelf = Shelf([x for x in observer.memory if x is not self.values and x is not self.zones], games)
        self.kept_values, self.kept_zones = (zeros(games * len(self.values)) for _ in range(2))
        self.first_snapshot = board.snapshots
        board.snapshots += games * KEPT * self.records

    def keep(self, game: int) -> None:
        self.shelf.keep(game)
        if self.records:
            for book in range(len(self.lengths)):
                at = (game * len(self.lengths) + book) * LENGTH
                copy(self.values, book * LENGTH, self.kept_values, at, min(LENGTH, self.lengths[book]))
                copy(self.zones, book * LENGTH, self.kept_zones, at, min(LENGTH, self.lengths[book]))
            for checkpoint in range(KEPT):
                if self.observer.kinds[checkpoint] == SAVED:
                    self.board.load(CHECKPOINTS + checkpoint)
                    self.board.save(self.first_snapshot + game * KEPT + checkpoint)

    def fetch(self, game: int) -> None:
        self.shelf.fetch(game)
        if self.records:
            for book in range(len(self.lengths)):
                at = (game * len(self.lengths) + book) * LENGTH
                copy(self.kept_values, at, self.values, book * LENGTH, min(LENGTH, self.lengths[book]))
                copy(self.kept_zones, at, self.zones, book * LENGTH, min(LENGTH, self.lengths[book]))
            for checkpoint in range(KEPT):
                if self.observer.kinds[checkpoint] == SAVED:
                    self.board.load(self.first_snapshot + game * KEPT + checkpoint)
                    self.board.save(CHECKPOINTS + checkpoint)
