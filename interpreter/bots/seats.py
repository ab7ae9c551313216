"""Lets bots play on a `State`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from interpreter.backends.python.board import PythonBoard
from interpreter.bots import protocol
from interpreter.bots.specs import BotSpec, parse_bots
from interpreter.chance import Dice
from interpreter.engines import run_kernel
from interpreter.errors import IllegalMove, SetupError
from interpreter.kernel.board import Board
from interpreter.kernel.bots import RANDOM, Bots
from interpreter.kernel.knowledge import Knowledge
from interpreter.kernel.random_bot import RandomBot
from interpreter.play.decisions import Decision, Move
from interpreter.play.game import Game
from interpreter.play.state import State

if TYPE_CHECKING:
    from interpreter.backends.runner import Runner

_FIRST_SAMPLE_STREAM = 1 << 24  # each seat's samples have a stream of their own


class Seats:
    """The bots at one table. It belongs to one thread. The same seed and the same game give the same choices."""

    def __init__(
        self, game: Game, players: int | None, specs: Sequence[BotSpec] | str, seed: int, engine: str | None = None
    ) -> None:
        self._compiled, self._engine = game.compiled(players), engine
        players = self._compiled.players
        self.specs = parse_bots(specs, players) if isinstance(specs, str) else list(specs)
        if len(self.specs) != players:
            raise SetupError(f"{len(self.specs)} bots cannot fill {players} seats")
        self._runner: Runner[Bots] | None = None
        self._board = PythonBoard(self._compiled.engine, machine=self._compiled.before_play)  # only ever read
        self._random = RandomBot(self._board)
        self.begin(seed)

    def begin(self, seed: int) -> None:
        """Gets ready for another game, which is far quicker than making new seats."""
        self._seed = seed
        self._random.begin(seed)
        self._samples = [Dice(seed, _FIRST_SAMPLE_STREAM + seat) for seat in range(len(self.specs))]
        self._own = {seat: protocol.make(spec.name) for seat, spec in enumerate(self.specs) if spec.code is None}
        if self._runner:
            self._runner.call("begin", self._seed)

    def choose(self, state: State, player: int) -> Move:
        """The move of the bot in a seat that is being asked; it is not played. A user's bot may cause BotError."""
        if state._compiled is not self._compiled:
            raise SetupError("these bots were seated for another game, or another number of players")
        for decision in state.decisions:
            if decision.player == player:
                break
        else:
            raise IllegalMove("the game is over" if state.over else f"seat {player!r} is not being asked")
        spec, moves = self.specs[player], decision.moves
        if spec.code == RANDOM:
            self._board.machine = state._machine
            return moves[self._random.pick(player)]
        if len(moves) == 1:
            return moves[0]
        if spec.code is None:
            return self._ask(state, decision)
        runner, witness = self._runner or self._start(), state._watch()
        knowledge = runner.kernel.sampler.dealer.knowledge
        runner.put(state._machine)
        runner.write(knowledge.known, witness.known)
        runner.write(knowledge.placed, witness.placed)
        runner.write(knowledge.named_to, witness.named_to)
        return moves[int(runner.call("choose", player, spec.code, spec.strength))]

    def _ask(self, state: State, decision: Decision) -> Move:
        player, moment = decision.player, state.copy()
        dice = self._samples[player]

        def sample() -> State:
            return moment.sample(player, dice.below(1 << 26) << 26 | dice.below(1 << 26))

        return protocol.ask(self.specs[player].name, self._own[player], state.view(player), decision, sample)

    def _start(self) -> Runner[Bots]:
        compiled = self._compiled

        def build(board: Board) -> Bots:
            return Bots(board, Knowledge(board), compiled.lowering, compiled.invariants, watched=False)

        self._runner = run_kernel(compiled, build, ["begin", "choose"], self._engine)
        self._runner.call("begin", self._seed)
        return self._runner
