"""What kernel code may do to a game, whichever engine holds it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from interpreter.lowering import ir
from interpreter.lowering.program import Program

# The copies of a game that a board keeps.
TRUTH, WORLD, STEP, BEFORE_MEASURING, SCRUBBED, DEALT, QUESTION, CHECKPOINTS = range(8)
SNAPSHOTS = CHECKPOINTS + 3


class Watcher:
    """Is called as things happen on a watched board. Masks have a bit for each player, then one for a spectator.

    `pick` is the number of the pick that everyone knows some cards to be from, or -1. `share` is the player whose part
    of a sealed choice they are, or -1 if that is not known, or 0 for any other pick.
    """

    narrates = False  # wants the notes from `saying` to `dealt`
    records = False  # wants prompts, and `drawing`
    deduces = False  # wants `excluded`
    tallies = False  # wants `banked`
    wanted: list[int] | None = None  # by mark, and last for `banked`: while one is 0, an engine may skip that note
    failure: Exception | None = None  # on the Python engine, the cause of the last `garbled`

    def moving(self, cards: Sequence[int], to: int, how: int, pick: int, share: int, under: int, actor: int) -> None:
        """Different cards are about to move, in this order. `how` is a `Selection`."""

    def placing(self, depth: int, position: int, audience: int) -> None:
        """The next card to move goes under so many of its part, at this position of the whole zone.

        Only the audience sees where. The position is -1 if the card is turned over where it lies.
        """

    def moved(self) -> None:
        """They have moved."""

    def shuffled(self, zone: int) -> None:
        """A zone has been shuffled."""

    def shown(self, cards: Sequence[int], audience: int, how: int, pick: int, share: int, why: int) -> None:
        """Cards are shown where they lie."""

    def hinted(self, cards: Sequence[int], matching: Sequence[int], audience: int, actor: int) -> None:
        """The audience is told which of the cards have the face of one of `matching`."""

    def naming(self, arguments: int) -> None:
        """The next cards that come with a `pick` are exactly these of an action's arguments, as a mask."""

    def pointing(self, cards: Sequence[int], chooser: int) -> None:
        """These cards, which may lie in a hand, are about to be offered blind."""

    def picked(self, pick: int, player: int, values: Sequence[int]) -> None:
        """What a choice or chance gave, or an action's arguments."""

    def declined(self, site: int, player: int) -> None:
        """A player takes no more actions."""

    def passed(self, mark: int) -> None:
        """Play passes one of the program's marks."""

    def saying(self, sentence: int, audience: int) -> None:
        """A sentence begins. Its parts follow, and then `said` or `garbled`."""

    def part(self, number: int, pick: int, share: int, values: Sequence[int]) -> None:
        """The value of one of the program's parts."""

    def said(self, player: int) -> None:
        """The sentence is complete."""

    def garbled(self) -> None:
        """The sentence cannot be worked out."""

    def setting(self, cell: int, values: Sequence[int]) -> None:
        """A variable is about to get this value, or list."""

    def marking(self, variable: int, card: int, value: int) -> None:
        """One of the layout's `card_variables` is about to get this value on a card."""

    def turned(self, player: int) -> None:
        """A turn begins."""

    def dealing(self) -> None:
        """The moves until `dealt` are one deal."""

    def dealt(self) -> None:
        """The deal is over."""

    def drawing(self, pick: int, drawn: int, items: Sequence[int]) -> None:
        """Chance, having drawn so many, picks one of these. To say which, put its number from 1 in `pick`."""

    def excluded(self, zone: int, cards: Sequence[int]) -> None:
        """Everyone can work out that the zone holds no card with these cards' faces."""

    def banked(self, row: int, player: int, value: int, adds: int) -> None:
        """A row of a score pad goes into a total. It `adds` to what this round has banked, or else replaces that."""


class Board(ABC):
    """One game in play. Positions count from 0, a zone's top card first.

    A cell holds a number, for `cell` and `set_cell`, or a list, for `length`, `item`, `set_item` and `clear`.
    """

    def __init__(self, program: Program, measures: Sequence[ir.Function]) -> None:
        self.program = program
        self.measures = list(measures)  # functions of a player or card; add to them before anything is compiled
        self.watcher: Watcher | None = None
        self.onlooker: Watcher | None = None  # a second one; only one of the two is told of any move
        self.snapshots = SNAPSHOTS  # raise it, before anything is compiled, to keep more games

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
    def resize(self, cell: int, length: int) -> None:
        """Gives the list in a cell a length that it has room for. Every item must then be set."""

    @abstractmethod
    def resize_zone(self, zone: int, size: int) -> None:
        """Every place in it must then be overwritten."""

    @abstractmethod
    def reset(self) -> None:
        """Goes back to before play, and forgets any failure. `reseed`, then `run(0)`, starts a game."""

    @abstractmethod
    def reseed(self, seed: int) -> None: ...

    @abstractmethod
    def watch(self, watching: bool) -> None:
        """Whether `watcher` is told of what follows. Unwatched play is faster."""

    @abstractmethod
    def look_on(self) -> None:
        """Tells `onlooker` of what follows, until the next `watch`."""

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
