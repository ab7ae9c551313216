"""A board and an observer that keep a tape of how the world on the board came about, for a sample's backstory."""

from __future__ import annotations

from collections.abc import Sequence

from dsl.secrecy import Secrecy
from interpreter.backends.python.board import PythonBoard
from interpreter.backends.python.engine import PythonEngine
from interpreter.backends.python.machine import Machine
from interpreter.kernel.observer import Observer
from interpreter.kernel.words import Wording
from interpreter.play.backstory import NOBODY, Answer, Outcome

Tape = tuple[Machine | None, tuple[Answer, ...]]


class TapingBoard(PythonBoard):
    """The tape begins at the start of a game, or where the sampler puts a question afresh."""

    def __init__(self, engine: PythonEngine) -> None:
        super().__init__(engine)
        self.is_taping = False
        self.tape: Tape = (None, ())
        self.outcomes: list[Outcome] = []
        self.hands: dict[int, tuple[int, ...]] = {}
        self._tapes: dict[int, Tape] = {}

    def run(self, label: int) -> None:
        super().run(label)
        if self.is_taping:
            self.tape = (self.machine.copy(), ()) if label else (None, (self._answer(NOBODY, 0),))

    def answer(self, player: int, pick: int) -> None:
        super().answer(player, pick)
        if self.is_taping:
            self.tape = self.tape[0], (*self.tape[1], self._answer(player, pick))

    def _answer(self, player: int, pick: int) -> Answer:
        answer = Answer(player, pick, tuple(self.outcomes), tuple(self.hands.values()))
        self.outcomes, self.hands = [], {}
        return answer

    def save(self, snapshot: int) -> None:
        super().save(snapshot)
        self._tapes[snapshot] = self.tape

    def load(self, snapshot: int) -> None:
        super().load(snapshot)
        self.tape = self._tapes.get(snapshot, (None, ()))


class TapingObserver(Observer):
    board: TapingBoard

    def __init__(self, board: TapingBoard, secrecy: Secrecy, wording: Wording) -> None:
        super().__init__(board, secrecy, wording, [0])

    def shuffled(self, zone: int) -> None:
        super().shuffled(zone)
        if self.board.is_taping:
            self.board.outcomes.append(tuple(self.board.machine.zones[zone]))

    def drawing(self, pick: int, drawn: int, items: Sequence[int]) -> None:
        super().drawing(pick, drawn, items)
        if self.board.is_taping:
            self.board.outcomes.append(self.board.cell(self.guide.pick_cell))

    def pointing(self, cards: Sequence[int], chooser: int) -> None:
        super().pointing(cards, chooser)
        for zone in {self.board.where(card) for card in cards} if self.rearranging else ():
            if self.is_hand[zone]:
                self.board.hands[zone] = tuple(self.board.machine.zones[zone])
