"""Runs the two engines side by side."""

import random

from interpreter.engines import run_kernel
from interpreter.kernel.board import TRUTH, Board
from interpreter.kernel.observer import Observer
from interpreter.kernel.playouts import Playouts
from interpreter.kernel.sampler import Sampler
from tests.battery.checks import contents, whole


class Probe:
    """A kernel object that does one thing at a time."""

    def __init__(self, board: Board, compiled) -> None:
        self.board, self.playouts = board, Playouts(board)
        board.watcher = self.observer = Observer(
            board, compiled.rules.secrecy, compiled.wording, range(compiled.players)
        )
        self.sampler = Sampler(board, self.observer, compiled.invariants)

    def begin(self, seed: int) -> None:
        self.board.reset()
        self.board.reseed(seed)
        self.observer.begin()
        self.board.watch(True)
        self.observer.run(0)

    def answer(self, player: int, pick: int, watched: bool) -> None:
        self.board.watch(watched)
        if watched:
            self.observer.answer(player, pick)
        else:
            self.board.answer(player, pick)

    def sample(self, viewer: int, seed: int) -> bool:
        self.board.watch(False)
        self.sampler.prepare(viewer, False)
        return self.sampler.draw(seed)

    def back_to_the_truth(self) -> None:
        self.board.load(TRUTH)

    def game(self, seed: int, limit: int) -> int:
        self.board.watch(False)
        self.playouts.start(seed)
        return self.playouts.play_on(limit, False)


ENTRIES = ("begin", "answer", "sample", "back_to_the_truth", "game")


def probe(compiled, engine):
    runner = run_kernel(compiled, lambda board: Probe(board, compiled), ENTRIES, engine)
    assert runner.engine == engine
    return runner


def outcome(runner, layout):
    """The fault and its values, or else the machine with the work that it has left."""
    if failure := runner.failure():
        return failure.fault, tuple(map(int, failure.values))
    machine = runner.take()
    return contents(machine, layout), machine.cells[layout.work.base]


def bulk_play_agrees(compiled, native, seeds):
    python = probe(compiled, "python")
    for seed in seeds:
        assert native.call("game", seed, 5_000) == python.call("game", seed, 5_000), "the engines make other moves"
        assert outcome(native, compiled.layout) == outcome(python, compiled.layout), "the engines end differently"


def watched_play_agrees(played, native):
    """The same machine and samples as the Python API has."""
    layout, dice, made = played.game.compiled(played.players).layout, played.dice(), 0
    native.call("begin", played.seed)
    for state in played.watched(4):
        for move in played.moves[made : len(state.history)]:
            native.call("answer", *move, True)
        made, viewer = len(state.history), dice.randrange(played.players)
        assert contents(native.take(), layout) == whole(state), "the engines' games differ"
        assert native.call("sample", viewer, made)
        assert contents(native.take(), layout) == whole(state.sample(viewer, made)), "the engines' samples differ"
        native.call("back_to_the_truth")


def a_game_moves_between_engines(played, native):
    compiled, dice = played.game.compiled(played.players), random.Random(played.seed)
    runners = [probe(compiled, "python"), native]
    runners[0].put(played.states[0]._machine)
    for move in played.moves:
        if dice.random() < 0.1:
            runners[1].put(runners[0].take())
            runners.reverse()
        runners[0].call("answer", *move, False)
    assert contents(runners[0].take(), compiled.layout) == whole(played.states[-1]), "changing engines changes the game"


def engines_agree(played):
    compiled = played.game.compiled(played.players)
    native = probe(compiled, "native")
    bulk_play_agrees(compiled, native, range(played.seed, played.seed + 2))
    watched_play_agrees(played, native)
    a_game_moves_between_engines(played, native)
