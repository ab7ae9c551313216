"""The environment in which all agents that are asked act in one step."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pettingzoo import ParallelEnv  # type: ignore[import-untyped,unused-ignore]

from interpreter.batch.settings import AnyGame
from interpreter.errors import IllegalMove
from interpreter.pettingzoo.common import Common

ByAgent = dict[str, Any]


def parallel_env(game: AnyGame, players: int | None = None, **settings: Any) -> ParallelGameEnv:
    return ParallelGameEnv(game, players, **settings)


class ParallelGameEnv(Common, ParallelEnv):  # type: ignore[misc,type-arg,unused-ignore]
    """An agent that is not being asked has an empty mask. Its action may be left out, and is ignored."""

    _in_order = False

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[ByAgent, ByAgent]:
        self._deal(seed, options)
        return self._observed()

    def _observed(self) -> tuple[ByAgent, ByAgent]:
        if self.render_mode == "human":
            self.render()
        table, seats = self._table, self._seats.items()
        return {a: table.observe(seat) for a, seat in seats}, {a: {"asked": seat in table.acting} for a, seat in seats}

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Raises IllegalMove, and changes nothing, if an agent that is asked has no action that its mask allows."""
        if not getattr(self, "agents", None):
            raise IllegalMove("no game is in play; call `reset`")
        if not isinstance(actions, Mapping):
            raise IllegalMove(f"a step takes an action by each agent's name, not {actions!r:.40}")
        table = self._table
        for seat, action in [(seat, table.allowed(seat, actions.get(f"player_{seat}"))) for seat in table.acting]:
            table.act(seat, action)
        table.go_on()
        agents, is_over = self.agents, table.state.over
        self.agents = agents if table.acting else []
        observations, infos = self._observed()
        rewards = {agent: table.paid(seat) for agent, seat in self._seats.items()}
        is_cut = not (is_over or table.acting)
        return observations, rewards, dict.fromkeys(agents, is_over), dict.fromkeys(agents, is_cut), infos
