import json

import pytest

from interpreter import load, restore, shipped_games
from interpreter.chance import Dice
from tests.saves.playing import everything, invented, picked, played, shipped

# Restoring replays the moves so far, so the time grows with the square of a game's length.
SHORTER = {"seasalt": {"target": 12}, "extra-salt": {"target": 12}, "lost-cities": {"rounds": 1}}


@pytest.mark.parametrize("name", shipped_games())
def test_a_game_restored_at_every_decision_goes_on_as_one_never_saved(name):
    game = load(name, SHORTER[name]) if name in SHORTER else shipped(name)
    unbroken, restored, dice = game.start(seed=5), game.start(seed=5), Dice(1)
    while not unbroken.over:
        move = picked(unbroken, dice)
        unbroken.play(move)
        restored.play(move)
        restored = game.restore(restored.to_json())
        assert restored.decisions == unbroken.decisions
    assert restored.result == unbroken.result
    assert everything(restored) == everything(unbroken)


def check_samples(game, players, every, most):
    state, dice = game.start(players, seed=3), Dice(2)
    for number in range(most):
        if number % every == 0 or state.over:
            viewer = dice.below(players)
            sample = state.sample(viewer, number)
            text = sample.to_json()
            # The viewer cannot tell the true world from another sample, so a save that tells them apart leaks.
            assert state.sample(viewer, 1000 + number).sample(viewer, number).to_json() == text
            restored = game.restore(text)
            assert restored.to_json() == text
            assert restored.sample(viewer, 7).to_json() == sample.sample(viewer, 7).to_json()
            assert everything(played(restored, 12)) == everything(played(sample, 12))
            assert game.restore(restored.to_json()).decisions == sample.decisions
        if state.over:
            return
        state.play(picked(state, dice))


@pytest.mark.parametrize("name", shipped_games())
def test_a_sampled_world_is_restored_and_its_save_gives_nothing_away(name):
    game = shipped(name)
    check_samples(game, min(game.players[-1], 4), every=1 if name in ("kuhn", "leduc") else 17, most=60)


@pytest.mark.parametrize("seed", range(5))
def test_so_is_one_of_a_made_up_game(seed):
    game = invented(seed)
    check_samples(game, game.players[0], every=4, most=24)


def test_a_sampled_save_is_the_same_whatever_the_seed_and_the_hidden_cards():
    game = shipped("kuhn")
    one = game.start(seed=111_222_333, chance={"deck": ["queen", "king"]})
    other = game.start(seed=444_555_666, chance={"deck": ["queen", "jack"]})
    assert one.sample(0, 9).to_json() == other.sample(0, 9).to_json()
    assert one.sample(1, 9).to_json() != other.sample(1, 9).to_json()


def test_a_save_needs_none_of_its_files(tmp_path):
    (tmp_path / "base.yaml").write_text(shipped_games()["leduc"].read_text())
    (tmp_path / "mine.yaml").write_text("extends: base.yaml\nname: Poker à deux\n", encoding="utf-8")
    state = played(load(tmp_path / "mine.yaml", {"first_raise": 3}).start(seed=2), 1)
    text = state.to_json()
    for path in tmp_path.iterdir():
        path.unlink()
    restored = restore(text)
    assert (restored.game.name, restored.game.options()["first_raise"]) == ("Poker à deux", 3)
    assert restored.to_json() == text


@pytest.mark.parametrize(
    "start",
    [
        {"seed": 2**64 - 1},
        {"seed": -(2**63)},
        {"chance": [{"deck": ("king", "jack")}]},
        {"given": {"p1.hand": ["king"], "p2.hand": ["jack"], "p2.folded": False}, "at": "betting", "player": 1},
        {"given": {"p1.stake": 3}, "at": None},
    ],
)
def test_every_way_to_start_is_saved(start):
    state = played(shipped("kuhn").start(**start), 1)
    restored = restore(state.to_json())
    assert (restored.seed, everything(restored)) == (state.seed, everything(state))
    assert everything(restore(state.sample(0, 1).to_json())) == everything(state.sample(0, 1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_survives_being_laid_out_and_encoded_again(encoding):
    state = played(shipped("leduc").start(seed=2), 2)
    text = json.dumps(json.loads(state.to_json(), parse_int=float), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert state.game.restore(text.encode(encoding)).history == state.history
