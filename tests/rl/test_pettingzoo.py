import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from interpreter import IllegalMove, loads, shipped_games
from interpreter.pettingzoo import GameEnv, env
from tests.saves.playing import invented, shipped

# PettingZoo excuses its own card games, by name, from this advice against observations that hold a mask.
pytestmark = pytest.mark.filterwarnings("ignore:Observation is not a NumPy", "ignore:Observation space for each agent")

NUMBERS = """
name: Numbers
players: 1
cards: {pip: {}}
zones: {deck: {visible: nobody}}
variables: {total: {start: 0}}
phases:
  game:
    - {choose: n, from: "[-101, -1, 0, 1, 99, 100, 101, 10001, 2000000000]", by: p1}
    - set total to n
winner: {payoff: total}
"""


def legal(table):
    return table.observe(table.agent_selection)["action_mask"].nonzero()[0].tolist()


def reachable(table):
    """The move that each way through the masks makes."""
    for action in legal(table):
        other = GameEnv.__new__(GameEnv)
        vars(other).update(vars(table), game_state=table.game_state.copy())
        other._cumulative_rewards = dict(table._cumulative_rewards)
        other.step(action)
        yield from other.game_state.history[len(table.game_state.history) :] or reachable(other)


@pytest.mark.parametrize("name", shipped_games())
def test_pettingzoos_own_checks(name):
    game = shipped(name)
    api_test(env(game), num_cycles=30)
    seed_test(lambda: env(game), num_cycles=20)


@pytest.mark.parametrize("name", ["amul", "extra-salt", "love-letter", 0, 1, 2, 3])
def test_the_masks_lead_to_each_legal_move_once_and_observations_show_no_secret(name):
    table, dice = GameEnv(shipped(name) if isinstance(name, str) else invented(name)), np.random.default_rng(1)
    table.reset(seed=1)
    for _ in range(30):
        if not (state := table.game_state).decisions:
            break
        assert sorted(map(str, reachable(table))) == sorted(map(str, state.decisions[0].moves))
        agent = table.possible_agents[seat := dice.integers(state.players)]
        other = GameEnv.__new__(GameEnv)
        vars(other).update(vars(table), game_state=state.sample(seat, 1))
        other._advance()
        np.testing.assert_equal(other.observe(agent), table.observe(agent))
        made = len(state.history)
        while len(state.history) == made:
            table.step(dice.choice(legal(table)))


def test_any_number_can_be_spelled():
    table = GameEnv(loads(NUMBERS))
    table.reset()
    assert sorted(map(str, reachable(table))) == sorted(map(str, table.game_state.decisions[0].moves))


def test_an_observation_says_what_its_names_say():
    table = env("kuhn")
    table.reset(seed=1)
    table.step(table.action_names.index("action bet"))
    seen = dict(zip(table.observation_names, table.observe("player_1")["observation"], strict=True))
    assert {name: value for name, value in seen.items() if value and "is known" not in name} == {
        "seat p2": 1,
        "waiting for p2": 1,
        "question answer": 1,
        "deck size": 1,
        "p1.hand size": 1,
        "p2.hand size": 1,
        f"p2.hand has {table.game_state.evaluate('top(p2.hand)')}": 1,
        "p1.stake": 2,
        "p2.stake": 1,
    }


@pytest.mark.parametrize(("reward", "size"), [(None, 2), ("win", 1)])
def test_rewards(reward, size):
    table = env("kuhn", reward=reward, render_mode="ansi")
    table.reset(seed=1)
    for name in ("action bet", "action call"):
        table.step(table.action_names.index(name))
    (winner,) = table.game_state.result.winners
    assert table.rewards == {f"player_{winner}": size, f"player_{1 - winner}": -size}
    assert table.render().endswith(f"p{winner + 1} wins")


def test_a_forbidden_action_changes_nothing_and_a_long_game_is_truncated():
    table = GameEnv("kuhn", max_moves=1)
    table.reset(seed=1)
    for action in (table.action_names.index("action call"), -1, None, 0.5):
        with pytest.raises(IllegalMove, match="the mask allows"):
            table.step(action)
    assert table.game_state.history == []
    table = pickle.loads(pickle.dumps(table))
    table.step(legal(table)[0])
    assert list(table.truncations.values()) == [True, True]


def test_the_example_learns_to_beat_random_play():
    example = Path(__file__).parents[2] / "examples" / "train_kuhn.py"
    *_, trained = subprocess.check_output([sys.executable, example, "--games", "400"], text=True).splitlines()
    assert float(trained.split()[1]) > 2 * float(trained.split()[-1])
