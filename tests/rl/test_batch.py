"""Batches, and the Gymnasium environments that are made of them."""

import gc
import os
from contextlib import suppress

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from interpreter import IllegalMove, PlayError, RulesError, SetupError, loads, shipped_games
from interpreter.batch import Batch
from interpreter.batch.gymnasium import GameEnv, GameVectorEnv
from interpreter.pettingzoo import GameEnv as ZooEnv
from tests.play.test_search import FAILING
from tests.rl.from_views import FIRST_SEEDS
from tests.saves.playing import invented, shipped
from tests.secrecy import generator

STEPS = int(os.environ.get("RL_STEPS", "90"))


def at_random(masks, dice):
    return ((dice.random(masks.shape) + 1) * masks).argmax(axis=1)


def assert_plays_as_pettingzoo(game, players=None, seed=2**63 - 1, steps=STEPS, engine=None, **settings):
    """Gives how many games ended."""
    batch, dice = Batch(game, 2, players, seed, engine=engine, **settings), np.random.default_rng(1)
    tables, ended = [ZooEnv(game, players, **settings) for _ in range(batch.size)], 0
    for number, table in enumerate(tables):
        table.reset(seed=seed + number)
    assert (batch.action_names, batch.observation_names) == (table.action_names, table.observation_names)
    for _ in range(steps):
        assert batch.seeds == [table.game_state.seed for table in tables]
        for number, table in enumerate(tables):
            assert table.agent_selection == f"player_{batch.player[number]}"
            seen = table.observe(table.agent_selection)
            assert np.array_equal(seen["observation"], batch.observation[number])
            assert np.array_equal(seen["action_mask"], batch.action_mask[number])
        batch.step(actions := at_random(batch.action_mask, dice))
        for number, table in enumerate(tables):
            table.step(actions[number])
            assert table.rewards == {agent: batch.reward[number, int(agent[7:])] for agent in table.agents}
            assert batch.truncated[number] == any(table.truncations.values())
            assert batch.done[number] == (table.game_state.over or batch.truncated[number])
            if batch.done[number]:
                ended += 1
                table.reset()
    return ended


@pytest.mark.parametrize("name", shipped_games())
def test_a_batch_plays_the_games_of_pettingzoo(name):
    assert assert_plays_as_pettingzoo(shipped(name), max_moves=STEPS // 3)


@pytest.mark.parametrize(
    ("name", "players", "settings"),
    [
        ("leduc", 2, {"history": 3, "engine": "python", "reward": "win"}),
        ("holdem", 2, {"bots": {0: "random", 1: None}, "history": True}),
        ("love-letter", 4, {"bots": ["greedy", None, "search:8", "random"], "steps": 40}),
        ("leduc", 2, {"bots": {1: "greedy"}, "steps": 30}),
        ("six-nimmt", 3, {"bots": {1: "greedy"}, "max_moves": 50, "steps": 40}),
        (1, None, {"history": 4, "max_moves": 30}),
    ],
)
def test_it_does_so_with_bots_and_history_and_on_the_python_engine(name, players, settings):
    assert assert_plays_as_pettingzoo(
        shipped(name) if isinstance(name, str) else invented(name), players, -7, **settings
    )


@pytest.mark.skipif("RL_GAMES" not in os.environ, reason="a long hunt, for RL_GAMES=30")
@pytest.mark.parametrize("first_seed", FIRST_SEEDS)
def test_it_does_so_in_the_judges_games(first_seed):
    ended = 0
    for seed in range(first_seed, first_seed + int(os.environ["RL_GAMES"])):
        with suppress(RulesError):
            game = loads(generator.rules(seed))
            if all(game.start(seed=deal).decisions for deal in range(200)):
                ended += assert_plays_as_pettingzoo(game, steps=30, history=3)
    assert ended


def test_an_illegal_action_names_its_game_and_changes_none():
    batch, twin = (Batch(shipped("kuhn"), 3, seed=1) for _ in range(2))
    for action in (2, -1, 4, 2**32):
        with pytest.raises(IllegalMove, match=rf"game 2 cannot take action {action} now; the mask allows \[0, 1\]"):
            batch.step([0, 1, action])
    for actions in ([0, 0], [0.0, 0.0, 0.0], [[0], 0, 0], None, [True] * 3):
        with pytest.raises(IllegalMove, match="a step takes 3 whole numbers"):
            batch.step(actions)
    for each in (batch, twin):
        each.step(np.array([0, 1, 1], np.uint8))
    assert np.array_equal(batch.observation, twin.observation)


def test_seeds_and_resets():
    batch = Batch(shipped("kuhn"), 3, seed=[5, -1, 5])
    assert batch.seeds == [5, -1, 5]
    batch.reset()
    assert batch.seeds[0] == batch.seeds[2] != 5
    batch.reset(np.int64(4))
    assert batch.seeds == [4, 5, 6] != Batch(shipped("kuhn"), 3).seeds


def test_the_arrays_outlive_their_batch():
    batch = Batch(shipped("kuhn"), 3, seed=1)
    rows, expected = batch.observation[1:], batch.observation[1:].copy()
    del batch
    gc.collect()
    assert np.array_equal(rows, expected)


def test_a_failing_rule_gives_its_seed_and_needs_a_reset():
    batch = Batch(loads(FAILING), 2, seed=8)
    zero, one = (batch.action_names.index(f"number {number}") for number in (0, 1))
    with pytest.raises(PlayError, match="zero") as caught:
        batch.step([one, zero])
    assert caught.value.seed == 9
    with pytest.raises(SetupError, match="call `reset`"):
        batch.step([one, one])
    batch.reset()
    batch.step([one, one])
    assert batch.reward.tolist() == [[6], [6]]


def test_what_cannot_be_a_batch_is_refused():
    kuhn, unasked = shipped("kuhn"), loads(FAILING.replace("players: 1", "players: 2").replace("6 div", "6 +"))
    for make, why in [
        (lambda: Batch(kuhn, 0), "`size` is a whole number"),
        (lambda: Batch(kuhn, 2, seed=[1]), "1 seeds are given for 2"),
        (lambda: Batch(kuhn, 2, seed="12"), "a seed is a whole number"),
        (lambda: Batch(kuhn, 2, history=-1), "`history` is True"),
        (lambda: Batch(shipped("hearts"), 1 << 20), "make several smaller batches"),
        (lambda: Batch(unasked, 1, bots={0: "random"}), "before a learner was asked"),
        (lambda: GameVectorEnv(kuhn, 2, seat=2), "no seat 2"),
        (lambda: GameVectorEnv(kuhn, 2, 2, bots="random,random"), "2 bots are named"),
    ]:
        with pytest.raises(SetupError, match=why):
            make()


@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.parametrize(("name", "bots"), [("leduc", "greedy"), ("hearts", "random")])
def test_gymnasiums_own_checks(name, bots):
    check_env(GameEnv(shipped(name), seat=1, bots=bots, illegal="replace"))  # They know nothing of masks.


def test_the_vector_is_gymnasiums_own_vector_of_single_games():
    settings, dice = {"seat": 1, "bots": "random", "max_moves": 5}, np.random.default_rng(1)
    ours = GameVectorEnv(shipped("leduc"), 3, **settings)
    singles = [lambda: GameEnv(shipped("leduc"), **settings)] * 3
    theirs = gymnasium.vector.SyncVectorEnv(singles, autoreset_mode=ours.metadata["autoreset_mode"])
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert data_equivalence(ours.reset(seed=3), theirs.reset(seed=3), exact=True)
    endings = set()
    for _ in range(20):
        actions = at_random(ours.action_masks(), dice)
        observations, _, terminated, truncated, _ = found = ours.step(actions)
        assert data_equivalence(found, theirs.step(actions), exact=True)
        assert observations in ours.observation_space
        endings |= set(zip(terminated, truncated, strict=True))
    assert endings == {(False, False), (True, False), (False, True)}


def test_a_forbidden_action_can_stand_for_the_next_that_is_allowed():
    batch, strict = Batch(shipped("kuhn"), 4, seed=1, illegal="replace"), Batch(shipped("kuhn"), 4, seed=1)
    with pytest.raises(IllegalMove, match="game 3 cannot take action 4"):
        batch.step([0, 1, 2, 4])
    batch.step([0, 1, 2, 3])
    strict.step([0, 1, 0, 0])
    assert np.array_equal(batch.observation, strict.observation)
