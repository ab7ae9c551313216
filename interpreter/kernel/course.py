"""Follows the course of a game by the marks that it passes: its rounds, how they end, and how the game does."""

from __future__ import annotations

from collections.abc import Sequence

from dsl.model import steps as s
from interpreter.kernel.board import Board, Watcher
from interpreter.kernel.observer import Observer
from interpreter.kernel.words import Wording
from interpreter.lowering.program import Program

# What a mark can mean. From `ROUND_ENDING` on, each number is one way for a round to end.
ROUND_START, GAME_ENDING, ROUND_ENDING = 1, 2, 3


def regular_sites(program: Program) -> list[int]:
    """1 for each site that `game` reaches outside any `if`. Only those show who plays first: a forfeit does not."""
    regular: set[s.Step] = set()
    waiting = list(program.layout.rules.procedures[0].steps)
    while waiting:
        step = waiting.pop()
        if step not in regular:
            regular.add(step)
            if isinstance(step, s.Run):
                waiting += step.procedure.steps
            elif isinstance(step, s.Repeat | s.For | s.Group):
                waiting += step.bodies()[0]
    return [int(site.step in regular) for site in program.sites]


class Course:
    def __init__(self, roles: Sequence[int], rows: int = 0, players: int = 0) -> None:
        self.roles = list(roles)  # by mark; 0 for most
        self.seen = [0] * len(roles)  # in any game so far
        self.wanted = [1] * (len(roles) + 1)  # as a `Watcher` has it
        self.round_endings = [0] * (max([ROUND_ENDING - 1, *roles]) + 1 - ROUND_ENDING)
        self.rounds = 0
        self.ending = -1  # the mark that ended the game, if any did
        self.is_counting = True
        # By row and player: what has been banked in all, and in the last round in which anything was.
        self.players, self.banks = players, rows > 0
        self.totals, self._latest, self._round = ([0.0] * (rows * players) for _ in range(3))

    def count(self, is_counting: bool) -> None:
        self.is_counting = is_counting

    def forget(self) -> None:
        for mark in range(len(self.seen)):
            self.seen[mark] = 0
            self.wanted[mark] = 1

    def begin(self, banks: bool) -> None:
        self.wanted[len(self.seen)] = int(banks)
        for at in range(len(self.totals) if banks else 0):
            self.totals[at] = 0.0
            self._latest[at] = 0.0
        self.rounds = 0
        self.ending = -1
        for way in range(len(self.round_endings)):
            self.round_endings[way] = 0

    def passed(self, mark: int) -> None:
        self.seen[mark] |= int(self.is_counting)
        role = self.roles[mark]
        if role == 0:
            self.wanted[mark] = 1 - self.seen[mark]
        elif role == ROUND_START:
            self.rounds += 1
        elif role == GAME_ENDING:
            self.ending = mark
        else:
            self.round_endings[role - ROUND_ENDING] += 1

    def bank(self, row: int, player: int, value: int, adds: int) -> None:
        for each in range(max(0, player), self.players if player < 0 else player + 1):
            at = row * self.players + each
            if adds == 0 and self._round[at] == float(self.rounds):
                self.totals[at] -= self._latest[at]
            self.totals[at] += float(value)
            self._latest[at] = float(value)
            self._round[at] = float(self.rounds)


class CourseWatcher(Watcher):
    """For random play, where nobody needs to know what the players know."""

    def __init__(self, board: Board, course: Course) -> None:
        self.board, self.course, self.tallies, self.wanted = board, course, course.banks, course.wanted

    def begin(self) -> None:
        """There is nothing to forget."""

    def run(self, label: int) -> None:
        self.board.run(label)

    def answer(self, player: int, pick: int) -> None:
        self.board.answer(player, pick)

    def passed(self, mark: int) -> None:
        self.course.passed(mark)

    def banked(self, row: int, player: int, value: int, adds: int) -> None:
        self.course.bank(row, player, value, adds)


class CourseObserver(Observer):
    def __init__(self, board: Board, wording: Wording, course: Course) -> None:
        layout = board.program.layout
        super().__init__(board, layout.rules.secrecy, wording, range(layout.players))
        self.course, self.tallies = course, course.banks

    def passed(self, mark: int) -> None:
        self.note_round(mark)
        if not self.record.following:
            self.course.passed(mark)

    def banked(self, row: int, player: int, value: int, adds: int) -> None:
        if not self.record.following:
            self.course.bank(row, player, value, adds)
