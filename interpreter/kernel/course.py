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
    def __init__(self, roles: Sequence[int]) -> None:
        self.roles = list(roles)  # by mark; 0 for most
        self.seen = [0] * len(roles)  # in any game so far
        self.round_endings = [0] * (max([ROUND_ENDING - 1, *roles]) + 1 - ROUND_ENDING)
        self.rounds = 0
        self.ending = -1  # the mark that ended the game, if any did

    def begin(self) -> None:
        self.rounds = 0
        self.ending = -1
        for way in range(len(self.round_endings)):
            self.round_endings[way] = 0

    def passed(self, mark: int) -> None:
        self.seen[mark] = 1
        role = self.roles[mark]
        if role == 0:
            return
        if role == ROUND_START:
            self.rounds += 1
        elif role == GAME_ENDING:
            self.ending = mark
        else:
            self.round_endings[role - ROUND_ENDING] += 1


class CourseWatcher(Watcher):
    """For random play, where nobody needs to know what the players know."""

    def __init__(self, board: Board, course: Course) -> None:
        self.board, self.course = board, course

    def begin(self) -> None:
        """There is nothing to forget."""

    def run(self, label: int) -> None:
        self.board.run(label)

    def answer(self, player: int, pick: int) -> None:
        self.board.answer(player, pick)

    def passed(self, mark: int) -> None:
        self.course.passed(mark)


class CourseObserver(Observer):
    def __init__(self, board: Board, wording: Wording, course: Course) -> None:
        layout = board.program.layout
        super().__init__(board, layout.rules.secrecy, wording, range(layout.players))
        self.course = course

    def passed(self, mark: int) -> None:
        self.note_round(mark)
        if not self.record.following:
            self.course.passed(mark)
