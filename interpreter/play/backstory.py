"""How a sampled world came about: an earlier world and the play since, all of it invented by the sampler.

It lets a sample remember what its viewer did, and be sampled again, without holding anything of the true game.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from interpreter.backends.python.engine import PythonEngine
from interpreter.backends.python.machine import Machine
from interpreter.errors import SetupError
from interpreter.kernel.board import Watcher

NOBODY = -1  # answers at the start of a game
KNOWN = -1  # in place of a pool
Outcome = tuple[int, ...] | int  # a shuffled zone's cards, bottom first; or which item a `random` step took, from 1


class Answer(NamedTuple):
    """A move, and the chance that followed it."""

    player: int
    pick: int
    outcomes: tuple[Outcome, ...] = ()
    hands: tuple[tuple[int, ...], ...] = ()  # each as its owner then held it for a blind pick


class Slot(NamedTuple):
    """What the viewer has worked out about one unseen card, in the terms of `kernel.ledger`."""

    card: int
    pool: int
    is_placed: bool
    excluded: int = 0  # a bit for each face
    hinted: int = 0  # the same, for its position


@dataclass(frozen=True)
class Backstory:
    base: Machine | None  # None for the start of the game. Otherwise its question has just been put.
    slots: Sequence[Slot] = ()  # for every card of the base that is out of the viewer's sight, in the ledger's order
    is_exact: bool = False
    picks: Sequence[int] = ()  # the entries of `Picks.knowers` that include the viewer
    answers: Sequence[Answer] = ()
    from_position: bool = False  # whether the game began from a position, of which nothing is public
    is_relaxed: bool = False


class Rigged:
    """Stands between a machine and its watcher for one answer, and makes chance come out as it did."""

    records = True

    def __init__(self, watcher: Watcher, machine: Machine, answer: Answer, pick_cell: int) -> None:
        self._watcher, self._machine, self._pick_cell = watcher, machine, pick_cell
        self._outcomes: Iterator[Outcome] = iter(answer.outcomes)
        self._hands = answer.hands

    def __getattr__(self, name: str) -> Any:
        return getattr(self._watcher, name)

    def shuffled(self, zone: int) -> None:
        order, cards = next(self._outcomes, 0), self._machine.zones[zone]
        if isinstance(order, int) or sorted(order) != sorted(cards):
            raise SetupError("a shuffle that led to the sampled world has other cards")
        cards[:] = order
        self._watcher.shuffled(zone)

    def drawing(self, pick: int, so_far: int, items: Sequence[int]) -> None:
        drawn = next(self._outcomes, 0)
        if not isinstance(drawn, int) or not 0 < drawn <= len(items):
            raise SetupError("a `random` step that led to the sampled world cannot come out as it did")
        self._machine.cells[self._pick_cell] = drawn

    def pointing(self, cards: Sequence[int], chooser: int) -> None:
        for hand in self._hands:
            held = self._machine.zones[self._machine.where[hand[0]]]
            if sorted(held) == sorted(hand) and not set(hand).isdisjoint(cards):
                held[:] = hand
        self._watcher.pointing(cards, chooser)


def relive(engine: PythonEngine, machine: Machine, answer: Answer, watcher: Watcher) -> None:
    """Raises Failed, or SetupError if chance cannot come out as it did."""
    rigged = Rigged(watcher, machine, answer, engine.program.layout.pick.base)
    if answer.player == NOBODY:
        engine.run(machine, 0, rigged)
    else:
        engine.answer(machine, answer.player, answer.pick, rigged)
