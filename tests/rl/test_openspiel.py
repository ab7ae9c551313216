import pickle
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy, rl_environment
from open_spiel.python.algorithms import expected_game_score, exploitability, mcts, outcome_sampling_mccfr

from interpreter import IllegalMove, SetupError, loads
from interpreter.openspiel import register
from tests.saves.playing import invented, shipped

DICE = """
name: Dice
players: 1
cards: {pip: {copies: 2}, dot: {}}
zones: {deck: {visible: nobody}, table: {visible: all}}
variables: {total: {start: 0}}
phases:
  game:
    - {choose: n, from: "[1, 100]", by: p1}
    - shuffle table
    - shuffle deck
    - deal 1 from deck to table
    - {random: m, from: "[1, 2, 2, 3]"}
    - set total to n * m + 10 * count(table, pip)
winner: {payoff: total}
"""


def loaded(game, **settings):
    return pyspiel.load_game(register(game, **settings))


def test_the_example_solves_kuhn_poker():
    example = Path(__file__).parents[2] / "examples" / "solve_kuhn.py"
    value, exploitable = subprocess.check_output([sys.executable, example], text=True).splitlines()
    assert float(value.split()[1].rstrip(",")) == pytest.approx(-1 / 18, abs=1e-4)
    assert float(exploitable.split()[1]) < 1e-3


@pytest.mark.parametrize("name", ["kuhn", "goofspiel", "love-letter", "hanabi", "duel", 1, 2])
def test_openspiels_own_checks(name):
    game = loaded(shipped(name) if isinstance(name, str) else invented(name), max_moves=12, history=2)
    pyspiel.random_sim_test(game, num_sims=1, serialize=name == "kuhn", verbose=False)


def test_chance_has_the_rules_odds():
    def ends(state, chance):
        if state.is_terminal():
            yield state.returns()[0], chance
        for action, odds in state.chance_outcomes() if state.is_chance_node() else ():
            yield from ends(state.child(action), chance * odds)

    state, found = loaded(loads(DICE)).new_initial_state(), Counter()
    assert [state.action_to_string(action) for action in state.legal_actions()] == ["number 1", "hundreds"]
    for total, chance in ends(state.child(state.legal_actions()[0]), 12):
        found[total] += chance
    assert found == pytest.approx({1: 1, 2: 2, 3: 1, 11: 2, 12: 4, 13: 2})
    with pytest.raises(IllegalMove, match="not legal now"):
        state.apply_action(0)


def test_kuhn_is_openspiels_own_kuhn_with_our_keys():
    ours, theirs = loaded(shipped("kuhn"), zero_sum=True), pyspiel.load_game("kuhn_poker")
    figures = [
        [
            len(policy.TabularPolicy(game).states),
            exploitability.nash_conv(game, uniform := policy.UniformRandomPolicy(game)),
            *expected_game_score.policy_value(game.new_initial_state(), [uniform] * 2),
        ]
        for game in (ours, theirs)
    ]
    assert figures[0] == pytest.approx(figures[1])
    state, own = ours.new_initial_state(), shipped("kuhn").start(chance={"deck": ["king", "jack"]})
    for text in ("king #2", "jack #0", "action bet"):
        state.apply_action(state.string_to_action(text))
    own.play("bet")
    assert pickle.loads(pickle.dumps(state)).information_state_string(1) == own.key(1).hex()
    assert "p2.hand has jack 1" in state.observation_string(1) and "king" not in state.observation_string(1)


def test_other_kinds_of_algorithm_run():
    game, dice = loaded(shipped("kuhn"), zero_sum=True, bounds=(-2, 2), history=3), np.random.RandomState(1)
    native = pyspiel.CFRPlusSolver(game)
    for _ in range(30):
        native.evaluate_and_update_policy()
    assert pyspiel.exploitability(game, native.average_policy()) < 0.01
    np.random.seed(1)
    sampler = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
    for _ in range(500):
        sampler.iteration()
    assert exploitability.exploitability(game, sampler.average_policy()) < 0.25  # Uniform play has 0.46.
    state = game.new_initial_state().child(0).child(2).child(1)  # The jack bets against the king.
    bot = mcts.MCTSBot(game, 2, 20, mcts.RandomRolloutEvaluator(1, dice), random_state=dice)
    assert state.action_to_string(bot.step(state)) == "action call"
    step = rl_environment.Environment(game).reset()
    assert (
        len(step.observations["info_state"][0]) == game.information_state_tensor_size() > game.observation_tensor_size()
    )


def test_false_promises_and_names_are_refused():
    state = loaded(loads(DICE), zero_sum=True).new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    with pytest.raises(SetupError, match="registered as `zero_sum`"):
        state.returns()
    for settings, why in [({"name": "kuhn_poker"}, "already"), ({"name": "a(b)"}, "only"), ({"bounds": 3}, "bounds")]:
        with pytest.raises(SetupError, match=why):
            register(shipped("kuhn"), **settings)
