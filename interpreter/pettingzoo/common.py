"""What the two environments share: their settings, spaces, resets and rendering."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gymnasium import logger, spaces

from dsl.diagnostics import printable, suggest
from interpreter.batch.gymnasium import observation_space
from interpreter.batch.settings import AnyGame, Illegal, Opponents, Reward, checked, fresh_seed
from interpreter.errors import SetupError
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.kernel.rl.tables import MOST_SKIPPED, Seeds
from interpreter.pettingzoo.table import Table
from interpreter.play.game import stored_game
from interpreter.play.origins import as_seed
from interpreter.play.state import State

_POSITION = ("chance", "given", "at", "player")


class Common:
    """Agents are `player_0`, `player_1` and so on, for the seats that no bot takes.

    `reward` is paid at the end: "score", or "win" for 1 to winners and -1 to the rest (0 to all if none stands out).
    The default is "score" for a game with a `payoff`. A game is truncated after `max_moves`.
    """

    _in_order: bool

    def __init__(
        self,
        game: AnyGame,
        players: int | None = None,
        *,
        options: Mapping[str, Any] | None = None,
        bots: Opponents | None = None,
        reward: Reward | None = None,
        history: int = 0,
        max_moves: int = MOVE_LIMIT,
        illegal: Illegal = "raise",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise SetupError(f"`render_mode` is `ansi` or `human`, not {render_mode!r}")
        settings = checked(game, players, options, reward, max_moves, history, bots, illegal)
        self._table = self._usual = Table(settings, self._in_order)
        self._varied: Table | None = None  # for the last options of the rules that a reset gave
        self.game, self.render_mode, self.max_moves = settings.game, render_mode, settings.max_moves
        self.metadata = {"name": "rules_run_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self.action_names, self.observation_names = self._table.action_names, self._table.observation_names
        self._seats = {f"player_{seat}": seat for seat in settings.learners}
        self.possible_agents = list(self._seats)
        actions, bounds = len(self.action_names), self._table.bounds
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces: dict[str, Any] = {agent: observation_space(bounds, actions) for agent in self._seats}
        self._first_seed, self._deals, self._told = fresh_seed(), 0, 0

    @property
    def game_state(self) -> State:
        """Secret: it holds every card."""
        return self._table.state

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def _deal(self, seed: int | None, options: Mapping[str, Any] | None) -> None:
        table, position = self._read(options or {})
        first, deals = (self._first_seed, self._deals) if seed is None else (as_seed(seed), 0)
        settings = table.settings
        for deal in range(deals, deals + MOST_SKIPPED):
            table.begin(settings.game.start(settings.players, Seeds().nth(first, deal), **position))
            if table.acting or not settings.bots:
                self._table, self._first_seed, self._deals, self._told = table, first, deal + 1, 0
                self.agents = self.possible_agents[:]
                return
        raise SetupError(f"{MOST_SKIPPED:,} games in a row ended before a learner was asked anything")

    def _read(self, options: Mapping[str, Any]) -> tuple[Table, dict[str, Any]]:
        """The table for a reset's options of the rules, and what they give to `Game.start`."""
        if not isinstance(options, Mapping):
            raise SetupError(f"the options of a reset map names to values, and cannot be {options!r:.40}")
        own = self.game.rules.options
        for name in (name for name in options if name not in own and name not in _POSITION):
            # PettingZoo's own test gives one that no environment knows.
            logger.warn("%s", f"`reset` ignores the option `{name}`; {suggest(str(name), [*own, *_POSITION])}")
        position = {name: value for name, value in options.items() if name in _POSITION and name not in own}
        if position.get("at", "game") is None:
            raise SetupError("`at` must name a phase, since an environment needs a question to begin with")
        texts = {k: v if isinstance(v, str) else json.dumps(v, default=str) for k, v in options.items() if k in own}
        if not texts:
            return self._usual, position
        game = stored_game(self.game.bundle, tuple((self.game.overrides | texts).items()))
        if self._varied is None or self._varied.settings.game is not game:
            usual, table = self._usual, Table(replace(self._usual.settings, game=game), self._in_order)
            if (table.action_names, table.observation_names, table.bounds) != (
                usual.action_names,
                usual.observation_names,
                usual.bounds,
            ):
                raise SetupError("these options change the spaces", "give them when the environment is made")
            self._varied = table
        return self._varied, position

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
