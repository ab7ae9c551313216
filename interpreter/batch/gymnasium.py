"""One learner among bots, as Gymnasium environments. Needs the `rl` extra."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from interpreter.batch.batch import Batch
from interpreter.batch.settings import AnyGame, loaded
from interpreter.bots import DEFAULT_BOT, split_names
from interpreter.errors import IllegalMove, SetupError, without_extra
from interpreter.play.origins import whole

try:
    from gymnasium import Env, error, logger, spaces, vector
except ModuleNotFoundError as missing:
    raise without_extra(missing, "rl") from None

Observation = dict[str, Any]


def observation_space(bounds: Sequence[tuple[int, int]], actions: int) -> spaces.Dict:
    low, high = np.array(bounds, np.float32).T.copy()
    array = spaces.Box(low, high, dtype=np.float32)
    return spaces.Dict({"observation": array, "action_mask": spaces.Box(0, 1, (actions,), np.int8)})


class GameVectorEnv(vector.VectorEnv[Observation, Any, Any]):
    """The learner has one `seat` in each game. `bots` names one bot for all the others, or one for each with commas.

    A finished game is dealt again in the same step. The other `settings` are those of `Batch`.
    """

    def __init__(
        self,
        game: AnyGame,
        size: int,
        players: int | None = None,
        *,
        seat: int = 0,
        bots: str = DEFAULT_BOT,
        **settings: Any,
    ) -> None:
        if not isinstance(bots, str):
            raise SetupError(f"`bots` is a name, or names with commas between, not {bots!r:.40}")
        game, names = loaded(game, settings.pop("options", None)), split_names(bots)
        players = game.seats(len(names) + 1 if players is None and names[1:] else players)
        if whole(seat) not in range(players):
            raise SetupError(f"there is no seat {seat!r}: seats run from 0 to {players - 1}")
        if len(names) not in (1, players - 1):
            raise SetupError(
                f"{len(names)} bots are named for {players - 1} seats", "name one for each, or one for all"
            )
        seated = dict(zip((n for n in range(players) if n != seat), names * players, strict=False))
        self.batch = batch = Batch(game, size, players, bots=seated, _keeps_last=True, **settings)
        self._seat, self.num_envs = int(seat), batch.size
        self.action_names, self.observation_names = batch.action_names, batch.observation_names
        self.metadata = {"autoreset_mode": vector.AutoresetMode.SAME_STEP, "render_modes": []}
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.single_observation_space = observation_space(batch._bounds, len(self.action_names))
        self.action_space = vector.utils.batch_space(self.single_action_space, batch.size)
        self.observation_space = vector.utils.batch_space(self.single_observation_space, batch.size)

    def _observed(self) -> Observation:
        return {"observation": self.batch.observation.copy(), "action_mask": self.batch.action_mask.copy()}

    def action_masks(self) -> NDArray[np.bool_]:
        return self.batch.action_mask.astype(np.bool_)

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        """`seed` is the first game's, or a list of one for each."""
        if options:
            logger.warn("`reset` ignores its options here; give those of the rules when the environment is made")
        self.batch.reset(seed)
        if (number := whole(seed)) is not None:
            super().reset(seed=number % 2**64)
        return self._observed(), {}

    def step(self, actions: ArrayLike) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        batch, infos = self.batch, dict[str, Any]()
        batch.step(actions)
        if batch.done.any():
            last, empty = np.full(batch.size, None, object), np.zeros_like(batch.action_mask[batch.done])
            rows = zip(batch._last_observation[batch.done], empty, strict=True)
            last[batch.done] = [{"observation": row, "action_mask": mask} for row, mask in rows]
            infos = {
                "final_obs": last,
                "_final_obs": batch.done.copy(),
                "final_info": {},
                "_final_info": batch.done.copy(),
            }
        reward = batch.reward[:, self._seat].astype(np.float64)
        return self._observed(), reward, batch.done & ~batch.truncated, batch.truncated.copy(), infos


class GameEnv(Env[Observation, Any]):
    """One game at a time, for learners that want no vector. It takes the arguments of `GameVectorEnv`, but no size."""

    def __init__(self, game: AnyGame, players: int | None = None, **settings: Any) -> None:
        self._games = games = GameVectorEnv(game, 1, players, **settings)
        self.action_space, self.observation_space = games.single_action_space, games.single_observation_space
        self.action_names, self.observation_names = games.action_names, games.observation_names
        self._is_dealt = False  # whether the next game has been, and is waiting for `reset`
        self._is_playing = False

    def action_masks(self) -> NDArray[np.bool_]:
        mask: NDArray[np.bool_] = self._games.action_masks()[0] & self._is_playing
        return mask

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        is_ready = self._is_dealt and seed is None and not options
        observed = self._games._observed() if is_ready else self._games.reset(seed=seed, options=options)[0]
        self._is_dealt, self._is_playing = False, True
        return {name: rows[0] for name, rows in observed.items()}, {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise error.ResetNeeded("no game is in play; call `reset`")
        if (number := whole(action)) is None:
            raise IllegalMove(f"an action is a whole number, not {action!r:.40}")
        observed, rewards, terminated, truncated, infos = self._games.step([number])
        self._is_dealt, self._is_playing = bool(infos), not infos
        last = infos["final_obs"][0] if infos else {name: rows[0] for name, rows in observed.items()}
        return last, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), {}
