import copy
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import interpreter
from interpreter import IllegalMove, PlayError, RulesError, SaveError, SetupError, load, loads
from tests.saves.playing import everything, played, shipped

COUNTING = """
name: Counting
players: 1
cards: {pip: {}}
zones: {deck: {visible: nobody}}
variables: {total: {start: 0}}
phases:
  game:
    - repeat:
        - {choose: n, from: 0..1, by: p1}
        - add 1 div n to total
winner: {most: total}
"""


def again(value):
    return pickle.loads(pickle.dumps(value))


def test_the_public_names():
    assert " ".join(interpreter.__all__) == (
        "Decision Diagnostic Game IllegalMove Move Outlook PlayError Result RulesError SampleError SaveError "
        "SetupError State load loads restore shipped_games"
    )


def test_reprs():
    state = shipped("kuhn").start(seed=1)
    assert [*map(repr, (state.game, state, state.decisions[0], state.decisions[0].moves[1]))] == [
        "<Game Kuhn poker, 2 players>",
        "<State of Kuhn poker, 2 players, 0 moves, waiting for p1>",
        "<Decision p1: 'Check or bet?', 2 moves>",
        "<Move p1: bet>",
    ]


def test_options_are_given_for_a_number_of_players():
    game = load("seasalt", {"call_at": 5})
    assert (game.options()["call_at"], game.options(2)["target"], game.options(4)["target"]) == (5, 40, 30)


def test_games_states_decisions_and_moves_pickle():
    state = played(load("hearts", {"cards_passed": 2}).start(seed=1), 3)
    other, sample, decision = again([state, state.sample(0, 1), state.decisions[0]])
    assert other.game is sample.game
    assert (other.game.options(), decision) == ({"cards_passed": 2}, state.decisions[0])
    assert everything(sample) == everything(state.sample(0, 1))
    for both in (state, other):
        both.play(decision.moves[0])
    assert everything(played(other)) == everything(played(state))
    assert again(state.result) == state.result


def test_a_long_game_pickles_and_copies():
    state = loads(COUNTING).start(seed=1)
    for _ in range(5_000):
        state.play("1")
    assert again(state).evaluate("total") == copy.deepcopy(state).evaluate("total") == 5_000


@pytest.mark.parametrize(
    ("kind", "fail"),
    [
        (RulesError, lambda: loads("name: [")),
        (PlayError, lambda: loads(COUNTING).start(seed=1).play("0")),
        (SetupError, lambda: shipped("kuhn").start(players=9)),
        (SetupError, lambda: shipped("kuhn").start(seed=True)),
        (SetupError, lambda: shipped("kuhn").start().sample(0, "seed")),
        (IllegalMove, lambda: shipped("kuhn").start().play("raise")),
        (SaveError, lambda: shipped("kuhn").restore("{}")),
    ],
)
def test_each_mistake_has_its_own_error_which_pickles(kind, fail):
    with pytest.raises(kind) as caught:
        fail()
    other = again(caught.value)
    assert (type(caught.value), type(other), str(other)) == (kind, kind, str(caught.value))


def test_a_move_that_fails_changes_nothing():
    state = loads(COUNTING).start(seed=1)
    state.play("1")
    before = state.to_json(), everything(state)
    for move, error in (("0", PlayError), ("2", IllegalMove)):
        with pytest.raises(error):
            state.play(move)
        assert (state.to_json(), everything(state)) == before


def test_undo_takes_back_what_was_seen_too_and_leaves_copies_alone():
    state, seen = shipped("love-letter").start(3, seed=2), []
    for _ in range(12):
        seen.append(everything(state))
        played(state, 1)
    kept, moves, last = state.copy(), state.history, everything(state)
    while seen:
        assert (state.undo(), everything(state)) == (moves.pop(), seen.pop())
    with pytest.raises(IllegalMove, match="no move to take back"):
        state.undo()
    assert everything(kept) == last


def test_numpy_numbers_do_for_seats_and_seeds():
    state = shipped("kuhn").start(np.int64(2), np.uint32(7))
    assert json.dumps(state.view(np.int64(1))) == json.dumps(shipped("kuhn").start(2, 7).view(1))
    assert json.loads(state.to_json())["start"] == {"seed": "7"}


def test_threads_share_a_game_that_is_still_compiling():
    def story(game, seed):
        state = played(game.start(2 + seed % 3, seed), 20, seed)
        return everything(state), state.sample(0, 1).to_json(), state.evaluate("count(deck)")

    fresh = load("love-letter")
    with ThreadPoolExecutor(6) as pool:
        stories = list(pool.map(story, [fresh] * 12, range(12)))
    assert stories == [story(shipped("love-letter"), seed) for seed in range(12)]
