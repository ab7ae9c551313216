"""Lets bots play on a `State`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from interpreter.backends.python.board import PythonBoard
from interpreter.bots import protocol
from interpreter.bots.openings import Openings
from interpreter.bots.specs import BotSpec, parse_bots
from interpreter.chance import Dice
from interpreter.engines import run_kernel
from interpreter.errors import IllegalMove, SetupError
from interpreter.kernel.board import Board
from interpreter.kernel.bots import RANDOM, TRAINED, Bots
from interpreter.kernel.observer import Observer
from interpreter.kernel.random_bot import RandomBot
from interpreter.learning.coach import Coach
from interpreter.learning.policy import seat_policies
from interpreter.play.decisions import Decision, Move
from interpreter.play.game import Game
from interpreter.play.memory import Memory
from interpreter.play.state import History, State

if TYPE_CHECKING:
    from interpreter.backends.runner import Runner

_FIRST_SAMPLE_STREAM = 1 << 40  # the samples for each decision of each seat have a stream of their own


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
        trained, coach = {spec.name: spec for spec in self.specs if spec.code == TRAINED}, Coach()
        self._policies = {name: coach.policy(game, players, spec.policy) for name, spec in trained.items()}
        self._runners: dict[bool, Runner[Bots]] = {}  # by whether the game began from a position
        self._board = PythonBoard(self._compiled.engine, machine=self._compiled.before_play)  # only ever read
        self._random = RandomBot(self._board)
        self.begin(seed)

    def begin(self, seed: int) -> None:
        """Gets ready for another game, which is far quicker than making new seats."""
        self._seed = seed
        self._random.begin(seed)
        self._own = {seat: protocol.make(spec.name) for seat, spec in enumerate(self.specs) if spec.code is None}
        self._chosen, self._played = [0] * len(self.specs), [0] * len(self.specs)
        self._drawn = [0] * len(self.specs)  # from each seat's random stream
        self._counted: History = None
        self._openings = Openings()
        for runner in self._runners.values():
            runner.call("begin", self._seed)

    def seat(self, player: int, bot: protocol.Bot) -> None:
        """Gives a seat to a bot that is made already, for this game."""
        self.specs[player], self._own[player] = BotSpec(type(bot).__name__), bot

    def resume(self) -> None:
        """Call when a choice was not played, or was taken back. The bots then choose as if it had not been made."""
        self._chosen = [0] * len(self.specs)

    def choose(self, state: State, player: int) -> Move:
        """The move of the bot in a seat that is being asked; it is not played. A user's bot may cause BotError."""
        if state._compiled is not self._compiled:
            raise SetupError("these bots were seated for another game, or another number of players")
        for decision in state.decisions:
            if decision.player == player:
                break
        else:
            raise IllegalMove("the game is over" if state.over else f"seat {player!r} is not being asked")
        turn = self._turn(state, player)
        move = self._choice(state, decision, turn)
        self._chosen[player] = turn + 1
        return move

    def _choice(self, state: State, decision: Decision, turn: int) -> Move:
        player, spec, moves = decision.player, self.specs[decision.player], decision.moves
        if spec.code == RANDOM:
            self._board.machine = state._machine
            if turn != self._drawn[player]:
                self._wind(player, turn)
            self._drawn[player] = turn + 1
            return moves[self._random.pick(player)]
        if len(moves) == 1:
            return moves[0]
        if spec.code is None:
            return self._ask(state, decision, turn)
        runner = self._runner_for(state._origin.from_position)
        hand_over(state._remember(player), runner)
        runner.write(runner.kernel.made, [turn] * len(self.specs))
        strength = list(self._policies).index(spec.name) if spec.code == TRAINED else spec.strength
        return moves[int(runner.call("choose", player, spec.code, strength))]

    def _turn(self, state: State, player: int) -> int:
        """Which of its moves a seat is at, which decides its luck. Seats that join a game late count the history."""
        history = state._history
        while history is not None and history is not self._counted:
            self._played[history[1].player] += 1
            history = history[0]
        if history is not self._counted:  # It is another line of play.
            self._played, self._counted = [0] * len(self.specs), None
            return self._turn(state, player)
        self._counted = state._history
        return max(self._chosen[player], self._played[player])

    def _wind(self, player: int, turn: int) -> None:
        fresh = RandomBot(self._board)
        fresh.begin(self._seed)
        for _ in range(turn):
            fresh.pick(player)
        self._random.words[player] = fresh.words[player]

    def _ask(self, state: State, decision: Decision, turn: int) -> Move:
        player, moment = decision.player, self._openings.with_own_answers(state, decision.player)
        dice = Dice(self._seed, _FIRST_SAMPLE_STREAM + turn * len(self.specs) + player)

        def sample() -> State:
            return moment.sample(player, dice.below(1 << 26) << 26 | dice.below(1 << 26))

        return protocol.ask(self.specs[player].name, self._own[player], moment.view(player), decision, sample)

    def _runner_for(self, from_position: bool) -> Runner[Bots]:
        compiled = self._compiled

        def build(board: Board) -> Bots:
            observer = Observer(board, compiled.secrecy(from_position), compiled.wording, [0])
            if observer.records:
                board.watcher = observer
            return Bots(board, observer, compiled.lowering, compiled.invariants, len(self._policies))

        if from_position not in self._runners:
            runner = run_kernel(compiled, build, ["begin", "keep", "choose"], self._engine)
            seat_policies(runner, runner.kernel.player, list(self._policies.values()))
            runner.call("begin", self._seed)
            self._runners[from_position] = runner
        return self._runners[from_position]


def hand_over(memory: Memory, runner: Runner[Bots]) -> None:
    """Sets a game on the runner's board, with all that its observer would have noted."""
    for snapshot, machine in memory.checkpoints.items():
        runner.put(machine)
        runner.call("keep", snapshot)
    runner.put(memory.machine)
    for array, values in zip(runner.kernel.observer.memory, memory.arrays, strict=True):
        runner.write(array, values)
