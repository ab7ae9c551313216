"""What kernel code may do to a game, whichever engine holds it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from interpreter.lowering import ir
from interpreter.lowering.program import Program

SNAPSHOTS = 4  # how many copies of a game a board can keep


class Watcher:
    """Is called as things happen on a watched board. Masks have a bit for each player, then one for a spectator."""

    narrates = False

    def moving(self, cards: Sequence[int], to: int, how: int, under: int, actor: int) -> None:
        """Cards are about to move."""

    def moved(self) -> None:
        """They have moved."""

    def shuffled(self, zone: int) -> None:
        """A zone has been shuffled."""

    def shown(self, cards: Sequence[int], audience: int, how: int, why: int) -> None:
        """Cards are shown where they lie."""

    def named(self, cards: Sequence[int], chooser: int, secret: int) -> None:
        """Cards have been picked, by chance or blind if the chooser is -1."""

    def passed(self, mark: int) -> None:
        """Play passes one of the program's marks."""


class Board(ABC):
    """One game in play. Positions count from 0, a zone's top card first.

    A cell holds a number, for `cell` and `set_cell`, or a list, for `length`, `item`, `set_item` and `clear`.
    """

    def __init__(self, program: Program, measures: Sequence[ir.Function]) -> None:
        self.program = program
        self.measures = list(measures)  # functions of a player; add to them before anything is compiled
        self.watcher: Watcher | None = None

    @abstractmethod
    def size(self, zone: int) -> int: ...

    @abstractmethod
    def card(self, zone: int, position: int) -> int: ...

    @abstractmethod
    def where(self, card: int) -> int: ...

    @abstractmethod
    def place(self, zone: int, position: int, card: int) -> None:
        """Overwrites one place in a zone. Once every card has one place again, call `settle`."""

    @abstractmethod
    def settle(self) -> None: ...

    @abstractmethod
    def cell(self, cell: int) -> int: ...

    @abstractmethod
    def set_cell(self, cell: int, value: int) -> None: ...

    @abstractmethod
    def length(self, cell: int) -> int:
        """Of the list in a cell."""

    @abstractmethod
    def item(self, cell: int, position: int) -> int: ...

    @abstractmethod
    def set_item(self, cell: int, position: int, value: int) -> None: ...

    @abstractmethod
    def clear(self, cell: int) -> None:
        """Empties the list in a cell."""

    @abstractmethod
    def reset(self) -> None:
        """Goes back to before play, and forgets any failure. `reseed`, then `run(0)`, starts a game."""

    @abstractmethod
    def reseed(self, seed: int) -> None: ...

    @abstractmethod
    def watch(self, watching: bool) -> None:
        """Whether `watcher` is told of what follows. Unwatched play is faster."""

    @abstractmethod
    def run(self, label: int) -> None:
        """Plays on from a label until somebody is asked, the game ends or a rule fails."""

    @abstractmethod
    def answer(self, player: int, pick: int) -> None:
        """Plays the move at this place among the player's moves, and runs on."""

    @abstractmethod
    def measure(self, number: int, player: int) -> int:
        """Calls one of `measures`; 0 if that fails, or something has."""

    @abstractmethod
    def failed(self) -> bool:
        """Whether a rule has failed. The game is then unusable until `load` or `reset`."""

    @abstractmethod
    def save(self, snapshot: int) -> None:
        """Keeps a copy of the game as the snapshot of this number."""

    @abstractmethod
    def load(self, snapshot: int) -> None: ...
