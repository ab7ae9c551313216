"""The batch itself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from interpreter.batch.settings import AnyGame, Illegal, Opponents, Reward, checked, fresh_seed
from interpreter.chance import later_seed
from interpreter.engines import run_kernel
from interpreter.errors import IllegalMove, SetupError
from interpreter.kernel.bots import TRAINED, Bots
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.kernel.rl.actions import NONE
from interpreter.kernel.rl.tables import FINE, ILLEGAL, MOST_SKIPPED, NEVER_ASKED, TRUNCATED, Plan, Seeds, Tables
from interpreter.learning.coach import Coach
from interpreter.learning.policy import seat_policies
from interpreter.play.origins import as_seed, whole

MOST_GAMES = 1 << 20


class Batch:
    """So many games, each waiting for one action. It belongs to one thread.

    The arrays have a row for each game, and each step overwrites them. Game `n` is dealt as a PettingZoo environment
    deals it after `reset(seed=seed + n)`, and then after each plain `reset()`.
    """

    observation: NDArray[np.float32]  # of the seat that is to act
    action_mask: NDArray[np.int8]
    player: NDArray[np.int32]  # that seat
    reward: NDArray[np.float32]  # by seat, from a game that the last step ended
    done: NDArray[np.bool_]  # whether it did, so that the other arrays are of a new game
    truncated: NDArray[np.bool_]  # whether that was for reaching `max_moves`

    def __init__(
        self,
        game: AnyGame,
        size: int,
        players: int | None = None,
        seed: int | Sequence[int] | None = None,
        *,
        options: Mapping[str, Any] | None = None,
        bots: Opponents | None = None,
        reward: Reward | None = None,
        history: int = 0,
        max_moves: int = MOVE_LIMIT,
        illegal: Illegal = "raise",
        engine: str | None = None,
        _keeps_last: bool = False,
    ) -> None:
        if (count := whole(size)) is None or not 1 <= count <= MOST_GAMES:
            raise SetupError(f"`size` is a whole number from 1 to {MOST_GAMES:,}, not {size!r:.40}")
        self.size, seeds = count, _first_seeds(fresh_seed() if seed is None else seed, count)
        self._settings = settings = checked(game, players, options, reward, max_moves, history, bots, illegal)
        self.game, self.players = settings.game, settings.players
        self._compile(settings.learners[0] if _keeps_last else NONE, engine)
        tables = self._runner.kernel
        entries = tables.observations.entries
        self.action_names, self.observation_names = tables.actions.alphabet.names, entries.names
        self._bounds = entries.bounds
        rows = self._array(entries.rows, np.float32).reshape(-1, entries.width)
        self.observation, self._last_observation = rows[:count], rows[count:]
        self._leads_to = self._array(tables.actions.leads_to, np.int32).reshape(count, -1)
        self.action_mask = np.zeros(self._leads_to.shape, np.int8)
        self.player = self._array(tables.asked, np.int32)
        self.reward = self._array(tables.paid, np.float32).reshape(count, self.players)
        self.done, self.truncated = np.zeros(count, np.bool_), np.zeros(count, np.bool_)
        self._chosen, self._endings = self._array(tables.chosen, np.int32), self._array(tables.endings, np.int32)
        self._is_sound = False
        self.reset(seeds)

    def _compile(self, last_seat: int, engine: str | None) -> None:
        settings, players = self._settings, self.players
        if own := next((spec.name for spec in settings.bots.values() if spec.code is None), None):
            raise SetupError(f"a batch seats only built-in bots, not `{own}`", "the PettingZoo environment seats any")
        trained = {spec.name: spec for spec in settings.bots.values() if spec.code == TRAINED}
        policies = [Coach().policy(self.game, players, spec.policy) for spec in trained.values()]
        codes, strengths = [NONE] * players, [0] * players
        for seat, spec in settings.bots.items():
            assert spec.code is not None
            codes[seat], strengths[seat] = (
                spec.code,
                list(trained).index(spec.name) if spec.name in trained else spec.strength,
            )
        plan = Plan(
            self.size,
            settings.pays_scores,
            settings.max_moves,
            settings.history,
            codes,
            strengths,
            len(policies),
            last_seat,
            settings.replaces,
        )
        compiled = self.game.compiled(players)
        try:
            self._runner = run_kernel(compiled, lambda board: Tables(board, compiled, plan), ["reset", "step"], engine)
        except (SetupError, OSError, MemoryError) as error:
            if isinstance(error, SetupError) and "memory" not in error.message:
                raise
            message = f"{self.size:,} games of {self.game.name} need more than the 1 GB that a batch can have"
            raise SetupError(message, "make several smaller batches") from None
        if isinstance(bots := self._runner.kernel.bots, Bots):
            seat_policies(self._runner, bots.player, policies)

    def _array(self, items: Any, kind: Any) -> Any:
        """The kernel's own memory, which the array keeps alive."""
        shared: Any = self._runner.peek(items)
        return np.frombuffer(shared, kind)

    @property
    def seeds(self) -> list[int]:
        """Of the games now in play, for `game.start`. Secret."""
        deals, seeds = self._runner.peek(self._runner.kernel.deals), Seeds()
        return [seeds.nth(first, deals[game]) for game, first in enumerate(self._first_seeds)]

    def reset(self, seed: int | Sequence[int] | None = None) -> None:
        """Deals every game again. `seed` is the first game's, or a list of one for each; without it the next follow."""
        if seed is not None:
            self._first_seeds = _first_seeds(seed, self.size)
            signed = np.array([later_seed(each, 0) for each in self._first_seeds], np.int64)
            halves = self._array(self._runner.kernel.first_seeds, np.int32)
            halves[0::2], halves[1::2] = signed >> 32, signed.astype(np.int32)
        self._run("reset", seed is not None)

    def step(self, actions: ArrayLike) -> None:
        """Takes one action in each game. Raises IllegalMove, and changes no game, if any mask forbids its action.

        After a PlayError, or an interruption, the batch needs a `reset`.
        """
        if not self._is_sound:
            raise SetupError("this batch stopped in the middle of a step", "call `reset`")
        try:
            given = np.asarray(actions)
        except ValueError:
            given = np.empty(0, object)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            found = f"{given.dtype} in the shape {given.shape}"
            raise IllegalMove(f"a step takes {self.size:,} whole numbers, one for each game, not {found}")
        np.copyto(self._chosen, given, "unsafe")
        if given.itemsize > 4 and not np.array_equal(self._chosen, given):
            self._chosen[self._chosen != given] = NONE
        if self._run("step") == ILLEGAL:
            game = self._at_fault()
            allowed = np.flatnonzero(self._leads_to[game]).tolist()
            raise IllegalMove(f"game {game} cannot take action {given[game]} now; the mask allows {allowed}")

    def _at_fault(self) -> int:
        return self._runner.read(self._runner.kernel.at_fault)[0]

    def _run(self, method: str, *arguments: int) -> int:
        self._is_sound = False
        trouble: int = self._runner.call(method, *arguments)
        if trouble == NEVER_ASKED:
            raise SetupError(f"{MOST_SKIPPED:,} games in a row ended before a learner was asked anything")
        if trouble not in (FINE, ILLEGAL):
            failure, cells = self._runner.failure(), self._runner.take().cells
            assert failure
            raise self.game.compiled(self.players).error(failure, cells, self.seeds[self._at_fault()])
        np.not_equal(self._leads_to, 0, out=self.action_mask.view(np.bool_))
        np.not_equal(self._endings, 0, out=self.done)
        np.equal(self._endings, TRUNCATED, out=self.truncated)
        self._is_sound = True
        return trouble

    def __reduce__(self) -> Any:
        raise TypeError("a Batch lives in native memory, and cannot be pickled or copied; make one in each process")

    def __repr__(self) -> str:
        return f"<Batch of {self.size:,} games of {self.game.name}, {self.players} players>"


def _first_seeds(seed: Any, size: int) -> list[int]:
    if isinstance(seed, str) or not hasattr(seed, "__len__") or whole(seed) is not None:
        first = as_seed(seed)
        return [first + game if first + game < 2**64 else later_seed(first, game) for game in range(size)]
    if len(seed) != size:
        raise SetupError(f"{len(seed):,} seeds are given for {size:,} games")
    return [as_seed(each) for each in seed]
