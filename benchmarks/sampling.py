"""A kernel object that `against.py` times in this checkout and in release 1, whose kernel had other parts."""

from __future__ import annotations

from interpreter.chance import Dice
from interpreter.kernel.board import Board
from interpreter.kernel.moves import Moves
from interpreter.kernel.sampler import Sampler
from interpreter.play.compiled import Compiled

TRUTH = 0


class Sampling:
    """Plays random games, and draws some worlds at each decision, as a bot does."""

    def __init__(self, board: Board, compiled: Compiled) -> None:
        self.board, self.moves, self.dice = board, Moves(board), Dice()
        self.eyes = (Observing if hasattr(compiled, "wording") else ObservingInRelease1)(board, compiled)
        self.sampler = Sampler(board, board.watcher, compiled.invariants)
        self.eyes.sampler = self.sampler

    def games(self, count: int, worlds: int) -> int:
        moves = 0
        for seed in range(count):
            self.board.reset()
            self.board.reseed(seed)
            self.dice.seed(seed, 1)
            self.board.watch(True)
            self.eyes.begin()
            while self.moves.waiting() != 0:
                player = self.moves.asked()
                self.board.watch(False)
                self.eyes.prepare(player)
                for world in range(worlds):
                    self.sampler.draw(world)
                self.board.load(TRUTH)
                self.board.watch(True)
                self.eyes.answer(player, self.dice.below(self.moves.count(player)))
                moves += 1
        return moves


class Observing:
    def __init__(self, board: Board, compiled: Compiled) -> None:
        from interpreter.kernel.observer import Observer

        board.watcher = self.observer = Observer(
            board, compiled.rules.secrecy, compiled.wording, range(compiled.players)
        )

    def begin(self) -> None:
        self.observer.begin()
        self.observer.run(0)

    def prepare(self, player: int) -> None:
        self.sampler.prepare(player, True)

    def answer(self, player: int, pick: int) -> None:
        self.observer.answer(player, pick)


class ObservingInRelease1:
    def __init__(self, board: Board, compiled: Compiled) -> None:
        from interpreter.kernel.knowledge import Knowledge

        self.board = board
        board.watcher = self.knowledge = Knowledge(board)

    def begin(self) -> None:
        self.knowledge.begin(True)
        self.board.run(0)

    def prepare(self, player: int) -> None:
        self.sampler.prepare(player)

    def answer(self, player: int, pick: int) -> None:
        self.board.answer(player, pick)
