"""The environment itself."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped,unused-ignore]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped,unused-ignore]

from dsl.diagnostics import printable
from interpreter.chance import Dice
from interpreter.errors import IllegalMove, SetupError
from interpreter.lowering.program import Site
from interpreter.pettingzoo.actions import Actions, Spelling
from interpreter.pettingzoo.observations import Observations
from interpreter.play.game import Game
from interpreter.play.loading import load
from interpreter.play.origins import as_seed, whole
from interpreter.play.state import Result, State
from interpreter.play.views import Viewer

Reward = Literal["score", "win"]
_SEEDS_STREAM = 1 << 21


def env(game: Game | str | os.PathLike[str], players: int | None = None, **settings: Any) -> Any:
    """A `GameEnv` inside PettingZoo's usual check on the order of calls."""
    return OrderEnforcingWrapper(GameEnv(game, players, **settings))


class GameEnv(AECEnv):  # type: ignore[misc,type-arg,unused-ignore]
    """Agents are `player_0`, `player_1` and so on. In a simultaneous choice they act in seat order, unseen.

    `reward` is paid at the end: "score", or "win" for 1 to winners and -1 to the rest (0 to all if none stands out).
    The default is "score" for a game with a `payoff`. A game is truncated after `max_moves`.
    """

    game_state: State  # secret: it holds every card

    def __init__(
        self,
        game: Game | str | os.PathLike[str],
        players: int | None = None,
        *,
        options: Mapping[str, Any] | None = None,
        reward: Reward | None = None,
        max_moves: int = 20_000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if isinstance(game, Game) and options:
            raise SetupError("that game is loaded already", "give the options to `load`")
        if reward not in (None, "score", "win"):
            raise SetupError(f"`reward` is `score` or `win`, not {reward!r}")
        if render_mode not in (None, "ansi", "human"):
            raise SetupError(f"`render_mode` is `ansi` or `human`, not {render_mode!r}")
        if (whole(max_moves) or 0) < 1:
            raise SetupError(f"`max_moves` is a whole number from 1 up, not {max_moves!r}")
        self.game = game if isinstance(game, Game) else load(game, options)
        self.metadata = {"name": "rules_run_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self.render_mode, self.max_moves = render_mode, max_moves
        self._reward = reward or ("score" if self.game.rules.winner.payoff else "win")
        self._players = self.game.seats(players)
        self._derive()
        self.action_names, self.observation_names = self._actions.names, self._observations.names
        self.possible_agents = [f"player_{seat}" for seat in range(self._players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self._seeds = Dice(int.from_bytes(os.urandom(8)), _SEEDS_STREAM)

    def _derive(self) -> None:
        compiled = self.game.compiled(self._players)
        self._actions = Actions(compiled)
        self._observations = Observations(compiled, self._actions.names)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_actions", "_observations")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._derive()

    def _observation_space(self) -> spaces.Dict:
        array = spaces.Box(self._observations.low, self._observations.high, dtype=np.float32)
        return spaces.Dict({"observation": array, "action_mask": spaces.Box(0, 1, (len(self.action_names),), np.int8)})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, the game is that of `game.start(seed=seed)`, and later resets without one follow from it."""
        if seed is None:
            seed = self._seeds.below(1 << 31) << 31 | self._seeds.below(1 << 31)
        else:
            self._seeds.seed(seed := as_seed(seed), _SEEDS_STREAM)
        self.game_state = self.game.start(self._players, seed)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._moves = self._told = 0
        self._advance()

    def _advance(self) -> None:
        """Takes up the next decision, or ends the episode."""
        state = self.game_state
        self._views: dict[int, dict[str, Any]] = {}
        self._open: dict[Spelling, str] = {}  # the moves that the actions so far could still lead to
        self._so_far: Spelling = ()
        if state.result:
            self.rewards = dict(zip(self.agents, self._paid(state.result), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._moves >= self.max_moves:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            seat, site = state.decisions[0].player, self._site()
            assert site
            self.agent_selection = self.possible_agents[seat]
            self._open = {self._actions.spelling(m, site): m["text"] for m in self._view(seat)["decision"]["moves"]}
        if self.render_mode == "human":
            self.render()

    def _paid(self, result: Result) -> list[float]:
        if self._reward == "score":
            return [float(score) for score in result.scores]
        if self._players > 1 and len(result.winners) in (0, self._players) and self._is_competitive():
            return [0.0] * self._players
        return [1.0 if seat in result.winners else -1.0 for seat in range(self._players)]

    def _is_competitive(self) -> bool:
        """Where the only way to win is a condition, all winning together is a win rather than a draw."""
        winner = self.game.rules.winner
        return winner.condition is None and bool(winner.rankings or winner.payoff)

    def _site(self) -> Site | None:
        state = self.game_state
        return state._compiled.decisions.site(state._machine) if state.decisions else None

    def _view(self, seat: int) -> dict[str, Any]:
        """The parts of `State.view` that observations use, without the cost of its definitions and pads."""
        if seat not in self._views:
            state = self.game_state
            viewer, decision = Viewer(state._compiled, state._watch(), seat), state.decision(seat)
            self._views[seat] = {
                "seat": seat,
                "zones": viewer.zones(),
                "variables": viewer.variables(),
                "waiting": [decision.player for decision in state.decisions],
                "decision": decision and viewer.decision(decision),
                **viewer.picked(),
            }
        return self._views[seat]

    def observe(self, agent: str) -> dict[str, Any]:
        mask, acting = np.zeros(len(self.action_names), np.int8), agent == self.agent_selection
        if acting:
            mask[[spelling[len(self._so_far)] for spelling in self._open]] = 1
        view = self._view(self._seats[agent])
        return {
            "observation": self._observations.array(view, self._site(), self._so_far if acting else ()),
            "action_mask": mask,
        }

    def step(self, action: Any) -> None:
        """Raises IllegalMove, and changes nothing, for an action that the mask forbids."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        at, number = len(self._so_far), whole(action)
        left = {spelling: text for spelling, text in self._open.items() if spelling[at] == number}
        if not left:
            allowed = sorted({spelling[at] for spelling in self._open})
            raise IllegalMove(f"{agent} cannot take action {action!r} now; the mask allows {allowed}")
        if len(left) > 1:
            # Parts that all the remaining moves share are no choice, so nobody is asked for them.
            first, last = min(left), max(left)
            self._open, self._so_far = left, first[: next(n for n, part in enumerate(first) if part != last[n])]
            return
        self.game_state.play(left.popitem()[1], self._seats[agent])
        self._moves += 1
        self._advance()

    def render(self) -> str | None:
        """What a spectator has seen: all of it as text for "ansi", and printed as it happens for "human"."""
        if self.render_mode is None:
            logger.warn("`render` needs a `render_mode`: `ansi` or `human`")
            return None
        events = self.game_state.events(None, self._told)
        text = "\n".join(printable(event["sentence"]) for event in events if not event["minor"])
        if self.render_mode == "ansi":
            return text
        self._told += len(events)
        if text:
            print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""
