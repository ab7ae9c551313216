"""One bot against a table of another, wholly inside an engine."""

from __future__ import annotations

from interpreter.engines import run_kernel
from interpreter.kernel.board import Board
from interpreter.kernel.bots import Bots
from interpreter.kernel.moves import Moves
from interpreter.kernel.observer import Observer
from interpreter.kernel.playouts import MOVE_LIMIT


class Duel:
    def __init__(self, board: Board, compiled) -> None:
        self.board, self.moves = board, Moves(board)
        board.watcher = self.observer = Observer(
            board, compiled.rules.secrecy, compiled.wording, range(compiled.players)
        )
        self.bots = Bots(board, self.observer, compiled.lowering, compiled.invariants)
        self.codes, self.strengths = [0] * compiled.players, [0] * compiled.players

    def play(self, seed: int) -> int:
        """Gives the number of moves made."""
        self.board.reset()
        self.board.reseed(seed)
        self.observer.begin()
        self.board.watch(True)
        self.bots.begin(seed)
        self.observer.run(0)
        made = 0
        while made < MOVE_LIMIT and self.moves.waiting() != 0 and not self.board.failed():
            player = self.moves.asked()
            self.observer.answer(player, self.bots.choose(player, self.codes[player], self.strengths[player]))
            made += 1
        return made


class Duels:
    def __init__(self, game, players, engine=None):
        self.compiled = game.compiled(players)
        self.runner = run_kernel(self.compiled, lambda board: Duel(board, self.compiled), ["play"], engine)

    def play(self, specs, seed):
        """The scores, the mask of winners and the number of moves."""
        duel, layout = self.runner.kernel, self.compiled.layout
        self.runner.write(duel.codes, [spec.code for spec in specs])
        self.runner.write(duel.strengths, [spec.strength for spec in specs])
        made = self.runner.call("play", seed)
        assert self.runner.failure() is None
        cells = self.runner.take().cells
        return list(cells[layout.scores.base : layout.scores.base + len(specs)]), cells[layout.winners.base], made

    def rotated(self, bot, field, seed):
        """The bot's mean share of the win and mean lead in score, when it plays one deal from every seat."""
        seats, share, lead = self.compiled.players, 0.0, 0.0
        for seat in range(seats):
            scores, winners, _ = self.play([bot if other == seat else field for other in range(seats)], seed)
            share += (winners >> seat & 1) / max(1, winners.bit_count())
            lead += scores[seat] - (sum(scores) - scores[seat]) / (seats - 1)
        return share / seats, lead / seats
