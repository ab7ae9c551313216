"""The environment in which agents act one at a time."""

from __future__ import annotations

from typing import Any

from pettingzoo import AECEnv  # type: ignore[import-untyped,unused-ignore]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped,unused-ignore]

from interpreter.batch.settings import AnyGame
from interpreter.pettingzoo.common import Common


def env(game: AnyGame, players: int | None = None, **settings: Any) -> Any:
    """A `GameEnv` inside PettingZoo's usual check on the order of calls."""
    return OrderEnforcingWrapper(GameEnv(game, players, **settings))


class GameEnv(Common, AECEnv):  # type: ignore[misc,type-arg,unused-ignore]
    """In a simultaneous choice agents act in seat order, unseen."""

    _in_order = True

    def __setstate__(self, stored: dict[str, Any]) -> None:
        if "_table" not in stored:  # It was pickled by release 1.
            Common.__init__(
                self, stored["game"], stored["_players"], reward=stored["_reward"], max_moves=stored["max_moves"]
            )
            if state := stored.pop("game_state", None):
                self._table.begin(state, {self._seats[stored["agent_selection"]]: list(stored["_so_far"])})
        for name, value in stored.items():
            setattr(self, name, value)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, the game is that of `game.start(seed=seed)`, and later resets without one follow from it."""
        self._deal(seed, options)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._advance()

    def _advance(self) -> None:
        """Takes up the next decision, or ends the episode."""
        table = self._table
        if table.acting:
            self.agent_selection = f"player_{table.acting[0]}"
        elif table.state.over:
            self.rewards = {agent: table.paid(seat) for agent, seat in self._seats.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        return self._table.observe(self._seats[agent])

    def step(self, action: Any) -> None:
        """Raises IllegalMove, and changes nothing, for an action that the mask forbids."""
        agent, table = self.agent_selection, self._table
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        table.act(self._seats[agent], table.allowed(self._seats[agent], action))
        table.go_on()
        self._advance()
