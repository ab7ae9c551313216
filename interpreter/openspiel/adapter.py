# mypy: disable-error-code="misc, import-not-found, import-untyped"
"""OpenSpiel's interfaces, over a `Tree`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pyspiel

from dsl import limits
from dsl.model import steps as s
from dsl.model import types as t
from interpreter.batch.settings import AnyGame, Reward, Settings, checked
from interpreter.errors import SetupError
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.openspiel.tree import CHANCE, OVER, Node, Sight, Tree

_PREFIX = "rules_run_"
_trees: dict[str, Tree] = {}  # by their registered names
_games: list[type] = []  # OpenSpiel frees its own reference after Python has stopped, which must not be the last.


def register(
    game: AnyGame,
    players: int | None = None,
    *,
    name: str | None = None,
    options: Mapping[str, Any] | None = None,
    reward: Reward | None = None,
    zero_sum: bool = False,
    bounds: tuple[float, float] | None = None,
    history: int = 0,
    max_moves: int = MOVE_LIMIT,
) -> str:
    """Gives the name for `pyspiel.load_game`. A later game of the same name replaces this one.

    `zero_sum` and `bounds` promise something of the returns, which some algorithms need. A game that ends otherwise
    raises SetupError.
    """
    settings = checked(game, players, options, reward, max_moves, history, None, "raise")
    if name is None:
        name = _PREFIX + (re.sub("[^a-z0-9]+", "_", settings.game.name.lower()).strip("_") or "game")
    if not isinstance(name, str) or not re.fullmatch("[A-Za-z0-9_]+", name):
        raise SetupError(f"a name in OpenSpiel has only letters, digits and `_`, unlike {name!r:.60}")
    if name in pyspiel.registered_names() and name not in _trees:
        raise SetupError(f"OpenSpiel has a game called `{name}` already", "give another `name`")
    widest = (limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER) if settings.pays_scores else (-1, 1)
    try:
        least, most = map(float, widest if bounds is None else bounds)
    except (TypeError, ValueError):
        raise SetupError(f"`bounds` are the least and the greatest return, not {bounds!r:.40}") from None
    tree = _trees[name] = Tree(settings, lambda actions: (_node, (name, actions)))
    kind, facts = _kind(name, settings, zero_sum), _facts(tree, least, most, zero_sum)

    class Registered(_Game):
        def __init__(self, params: Mapping[str, Any] | None = None) -> None:
            super().__init__(kind, facts, dict(params or {}))
            self.tree, self.is_zero_sum, self.bounds = tree, zero_sum, (least, most)

    _games.append(Registered)
    pyspiel.register_game(kind, Registered)
    return name


def _node(name: str, actions: list[int]) -> Node:
    """Pickles name this function."""
    node = _trees[name].root
    for action in actions:
        node = node.child(action)
    return node


def _kind(name: str, settings: Settings, zero_sum: bool) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=name,
        long_name=settings.game.name,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=settings.players,
        min_num_players=settings.players,
        provides_information_state_string=True,
        provides_information_state_tensor=settings.history > 0,
        provides_observation_string=True,
        provides_observation_tensor=True,
    )


def _facts(tree: Tree, least: float, most: float, zero_sum: bool) -> Any:
    draws = any(isinstance(picker, s.Random) for picker in tree.compiled.program.picks)
    return pyspiel.GameInfo(
        num_distinct_actions=len(tree.alphabet.names),
        max_chance_outcomes=max(tree.compiled.layout.cards, limits.LIST_ITEMS * draws),
        num_players=tree.settings.players,
        min_utility=least,
        max_utility=most,
        utility_sum=0.0 if zero_sum else None,
        max_game_length=min(tree.settings.max_moves * len(tree.actions.so_far), 1 << 29),
    )


class _Game(pyspiel.Game):
    tree: Tree
    is_zero_sum: bool
    bounds: tuple[float, float]

    def new_initial_state(self) -> _State:
        return _State(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return pyspiel.load_game, (self.get_type().short_name,)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer | None:
        if params:
            raise SetupError(f"an observer of this game takes no parameters, not {params!r:.60}")
        if iig_obs_type and not (
            iig_obs_type.public_info and iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        ):
            return None
        return _Observer(self.tree, bool(iig_obs_type and iig_obs_type.perfect_recall))


class _State(pyspiel.State):
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.node, self._promised = game.tree.root, (game.is_zero_sum, *game.bounds)

    def current_player(self) -> int:
        return self.node.player

    def is_terminal(self) -> bool:
        return self.node.player == OVER

    def _legal_actions(self, player: int) -> list[int]:
        return self.node.legal

    def chance_outcomes(self) -> list[tuple[int, float]]:
        legal = self.node.legal
        return [(action, 1 / len(legal)) for action in legal]

    def _apply_action(self, action: int) -> None:
        self.node = self.node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        tree = self.node.tree
        if player != CHANCE:
            return tree.alphabet.names[action]
        if self.node.undecided.is_shuffle:
            return f"{tree.compiled.naming.text(t.CARD, action)} #{action}"
        return f"item {action + 1}"

    def returns(self) -> list[float]:
        returns, (is_zero_sum, least, most) = self.node.returns, self._promised
        if self.node.player == OVER:
            if is_zero_sum and sum(returns) != 0:
                raise SetupError(f"this game was registered as `zero_sum`, but has ended with the returns {returns}")
            if not least <= min(returns) <= max(returns) <= most:
                raise SetupError(f"this game has ended with the returns {returns}, outside its `bounds`")
        return returns[:]

    def __str__(self) -> str:
        return " ".join(map(str, self.history()))


class _Observer:
    def __init__(self, tree: Tree, recalls: bool) -> None:
        self._tree, self._recalls = tree, recalls
        has_tensor = not recalls or tree.settings.history > 0
        self.tensor = np.zeros(len(self._sight.names), np.float32) if has_tensor else None
        self.dict = {"observation": self.tensor} if has_tensor else {}

    @cached_property
    def _sight(self) -> Sight:
        return self._tree.sight(self._tree.settings.history * self._recalls)

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._sight.of(state.node, player)

    def string_from(self, state: _State, player: int) -> str:
        if self._recalls:
            return state.node.information(player)
        seen = self._sight.of(state.node, player)
        return ", ".join(f"{self._sight.names[at]} {seen[at]:g}" for at in seen.nonzero()[0])
