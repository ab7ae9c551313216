from functools import cache

import numpy as np
import pytest

from interpreter import PlayError, load, loads
from interpreter.balance.lessons import lessons
from interpreter.kernel.bots import GREEDY, RANDOM
from interpreter.learning.arena import Series
from interpreter.learning.learner import _LAMBDA, advantages
from interpreter.learning.policy import Budget, read_policy
from interpreter.learning.training import Stopped, Trainer
from tests.learning.games import MINT, ORCHARD, QUARRY


@cache
def orchard():
    trainer = Trainer(loads(ORCHARD))
    return trainer, trainer.train(Budget(4000, None), 1)


def share_against_greedy(trainer, policy, games):
    arena = trainer.arenas[0]
    arena.seat(np.array(policy.weights(arena.player)), None, policy.patience)
    played = arena.play(Series(1, games, 2000, against=GREEDY))
    return played.own(played.shares).mean()


def test_it_learns_what_pays_only_later_and_says_so():
    trainer, policy = orchard()
    report = lessons(trainer.game, "orchard.yaml", policy, 1, 60)
    habits = {habit["option"]: habit for habit in report["habits"]}
    assert habits["seed"]["early"] > 0.9 > 0.1 > habits["seed"]["late"]
    assert [match["verdict"] for match in report["strength"]] == ["stronger", "stronger"]
    text = " ".join(report.findings)
    assert "Early in a game it likes seed" in text
    assert "Late in a game it turns to fruit" in text
    assert habits["weed"]["taken"] < 0.02


def test_a_policy_stored_in_version_1_still_plays_well():
    policy, trainer = read_policy(MINT.with_name("orchard-version-1.policy")), Trainer(loads(ORCHARD), jobs=1)
    player = trainer.arenas[0].player
    assert policy.fits(trainer.game, 2)
    assert policy.tables["position"].keys() <= player.position.names.numbers.keys()
    assert policy.tables["move"].keys() <= player.candidates.names.numbers.keys()
    assert share_against_greedy(trainer, policy, 100) >= 0.8


def test_it_learns_a_deck_builder():
    trainer = Trainer(load(MINT), 2, jobs=1)
    assert share_against_greedy(trainer, trainer.train(Budget(300, None), 1), 20) >= 0.9


@pytest.mark.parametrize("blow", ["set card.cracks to blow", "modify weight of card by -blow"])
def test_it_tells_like_cards_apart_by_their_state(blow):
    trainer = Trainer(loads(QUARRY.replace("BLOW", blow)), jobs=1)
    policy, arena = trainer.train(Budget(3000, None), 1), trainer.arenas[0]
    arena.seat(np.array(policy.weights(arena.player)), None, policy.patience)
    played = arena.play(Series(1, 400, 100, against=RANDOM))
    assert played.own(played.shares).mean() > 0.75


def test_in_poker_it_mixes_its_moves_and_beats_greedy():
    trainer = Trainer(load("leduc"), jobs=1)
    policy, arena = trainer.train(Budget(30_000, None), 1), trainer.arenas[0]
    arena.seat(np.array(policy.weights(arena.player)), None, policy.patience)
    played = arena.play(Series(1, 2000, 100, against=GREEDY))
    assert policy.mixes
    assert played.own(played.leads).mean() > 0.3


def test_a_seed_gives_one_policy_on_any_number_of_cores():
    two, one = orchard()[0], Trainer(loads(ORCHARD), jobs=1)
    texts = [trainer.train(Budget(300, None), seed).text for trainer, seed in ((two, 5), (one, 5), (one, 6))]
    assert texts[0] == texts[1] != texts[2]


def test_a_policy_carries_over_by_names():
    _, policy = orchard()
    edited = ORCHARD.replace("  seed: {copies: 12}\n", "  stone: {copies: 3, worth: -1}\n").replace(
        "zones:\n", "  seed: {copies: 12}\nzones:\n  shed: {}\n"
    )
    edited = edited.replace("  shed: {}\n  market: {visible: all}", "  market: {visible: all}\n  shed: {}")
    trainer = Trainer(loads(edited), jobs=1)
    assert share_against_greedy(trainer, policy, 40) > 0.8
    further = trainer.train(Budget(100, None), 1, policy)
    assert further.games > policy.games
    assert further.fits(trainer.game, 2)
    assert share_against_greedy(trainer, further, 40) > 0.8


def test_ctrl_c_keeps_the_best_so_far():
    def press(standing):
        if standing.part > 0.7:
            raise KeyboardInterrupt

    trainer, _ = orchard()
    with pytest.raises(Stopped) as stop:
        trainer.train(Budget(3000, None), 1, progress=press)
    assert 0 < stop.value.policy.games < 3000
    assert share_against_greedy(trainer, stop.value.policy, 40) > 0.8


def test_a_budget_of_time_goes_by_the_clock():
    ticks = iter(range(1000))
    policy = orchard()[0].train(Budget(None, 5), 1, clock=lambda: next(ticks))
    assert policy.games > 0
    assert next(ticks) == 6


def test_a_rule_that_fails_stops_training_with_its_place():
    game = loads(ORCHARD.replace("set luck to weather", "set luck to 1 div weather"))
    with pytest.raises(PlayError, match="zero"):
        Trainer(game, engine="python", jobs=1).train(Budget(50, None), 1)


def test_the_learner_sees_the_scores_that_the_bot_played_by():
    trainer, policy = orchard()
    arena = trainer.arenas[0]
    arena.seat(weights := np.array(policy.weights(arena.player)), None, policy.patience)
    played, network = arena.play(Series(1, 3, 100, learns=True)), arena.player.network
    rows = weights.reshape(network.rows, -1)

    def levels(of, row, offset):
        entries = slice(of.starts[row], of.ends[row])
        return played.values[entries] @ rows[offset + played.features[entries]]

    assert len(played.count) == 36
    for move, decision in enumerate(np.repeat(np.arange(36), played.count)):
        units = levels(played.positions, decision, 0) + levels(played.moves, move, network.first_of_move)
        score = np.maximum(units + rows[network.biases], 0) @ rows[network.biases + 1 + played.actions[move]]
        assert played.scores[move] == pytest.approx(score, abs=1e-4)


def test_only_the_judge_has_weights_on_the_truth():
    trainer = Trainer(load("love-letter"), 2, jobs=1)
    tables = trainer.train(Budget(64, None), 1).tables
    assert any(name.startswith("in truth") for name in tables["judge"])
    assert not any(name.startswith("in truth") for name in tables["position"])


def test_advantages_follow_each_seat_through_its_own_game():
    played = orchard()[0].arenas[0].play(Series(1, 3, 100, learns=True))
    rng = np.random.default_rng(1)
    worth, rewards = rng.random(len(played.count)), rng.random((3, 2))
    expected, later = np.zeros_like(worth), {}
    for at in reversed(range(len(worth))):
        key = played.game[at], played.seat[at]
        value, gain = later.get(key, (rewards[key], 0))
        expected[at] = value - 0.01 - worth[at] + _LAMBDA * gain
        later[key] = worth[at], expected[at]
    assert advantages(played, worth, rewards, 0.01) == pytest.approx(expected)
