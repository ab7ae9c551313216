"""Playouts, keys, estimates and the native sampler."""

import json
import math
from concurrent.futures import ThreadPoolExecutor

import pytest

from interpreter import PlayError, SetupError, load, loads, restore
from interpreter.play import sampling, searching
from tests.saves.playing import everything, invented, played, shipped
from tests.secrecy.histories import list_histories, write_records

FAILING = """
name: Failing
players: 1
cards: {pip: {}}
zones: {deck: {visible: nobody}}
variables: {total: {start: 0}}
phases:
  game:
    - {choose: n, from: "[0, 1]", by: p1}
    - set total to 6 div n
winner: {payoff: total}
"""
# Nothing is told of a sealed choice until it closes, and the prompt alone shows the variable.
SEALED = """
name: Sealed
players: 2
cards: {pip: {copies: 2}, dot: {}}
zones: {deck: {visible: nobody}, hand: {per: player, visible: owner}}
variables: {luck: {start: 0, visible: nobody}}
phases:
  game:
    - shuffle deck
    - deal 1 from deck to players.hand
    - {random: n, from: "[1, 2]", secret: true}
    - set luck to n
    - {choose: bid, from: "[0, 1]", by: players, prompt: "Luck is {luck}."}
    - {choose: last, from: "[0, 1]", by: p1}
winner: {payoff: luck}
"""


def game_for(name):
    return shipped(name) if isinstance(name, str) else invented(name)


def test_playouts_give_the_means_that_the_rules_do():
    state = shipped("kuhn").start(chance={"deck": ["queen", "king"]})
    state.play("bet")
    # The king wins 2 by calling and loses 1 by folding.
    true = state.playouts(20_000, seed=1)
    assert true.finished == 20_000
    assert true.scores == pytest.approx([-0.5, 0.5], abs=0.04)
    assert true.win_shares == pytest.approx([0.5, 0.5], abs=0.02)
    # For all that the queen knows, the other card is as often the jack.
    seen = state.playouts(20_000, seed=1, sample_for=0)
    assert seen.scores == pytest.approx([0.5, -0.5], abs=0.04)
    assert seen.win_shares == pytest.approx([0.75, 0.25], abs=0.02)
    assert state.playouts(20_000, 1) == true != state.playouts(20_000, 2)
    assert len(state.history) == 1


def test_playouts_from_samples_depend_only_on_the_record_and_shuffle_afresh():
    one, other = (shipped("kuhn").start(chance={"deck": ["queen", card]}) for card in ("king", "jack"))
    assert one.playouts(200, 3, sample_for=0) == other.playouts(200, 3, sample_for=0)
    assert one.playouts(200, 3) != other.playouts(200, 3)
    luck = loads(FAILING.replace("set total to 6 div n", '{random: m, from: "[0, 8]"}\n    - set total to m'))
    assert luck.start(seed=1).playouts(4000, 1).scores == pytest.approx([4], abs=0.3)


def test_playouts_of_finished_long_and_failing_games():
    over = played(shipped("kuhn").start(seed=1))
    assert over.playouts(3, 1).scores == over.result.scores == over.playouts(3, 1, sample_for=0).scores
    cut = shipped("kuhn").start(seed=1).playouts(5, 1, max_moves=1)
    assert cut.finished == 0 and math.isnan(cut.scores[0])
    for settings in ({}, {"sample_for": 0}):
        with pytest.raises(PlayError, match="zero"):
            loads(FAILING).start().playouts(50, 1, **settings)
    for count in (0, -1, 1.5, "3", 2**70):
        with pytest.raises(SetupError, match="`count` is a whole number"):
            over.playouts(count, 1)
    with pytest.raises(ValueError, match="no seat 2"):
        over.playouts(1, 1, sample_for=2)


def test_playouts_are_the_same_on_both_engines_and_from_several_threads(monkeypatch):
    def both(state):
        return state.playouts(4, 2**64 - 1), state.playouts(4, 5, sample_for=1)

    state = played(shipped("love-letter").start(seed=1), 7)
    with ThreadPoolExecutor(2) as pool:
        native = list(pool.map(both, [state.copy() for _ in range(4)]))
    run_kernel = searching.run_kernel
    monkeypatch.setattr(searching, "run_kernel", lambda *arguments: run_kernel(*arguments, "python"))
    assert native == [both(played(load("love-letter").start(seed=1), 7))] * 4


def test_the_estimate_is_the_games_or_else_the_score():
    state = played(shipped("six-nimmt").start(seed=1), 14)
    assert [state.estimate(seat) for seat in (0, 1)] == [-state.evaluate(f"p{n}.points") for n in (1, 2)] != [0, 0]
    over = played(shipped("kuhn").start(seed=1))
    assert [over.estimate(0), over.estimate(1)] == over.result.scores


@pytest.mark.parametrize(("name", "situations"), [("kuhn", 12), ("leduc", 936)])
def test_keys_count_the_situations_of_small_poker_games(name, situations):
    game, keys = shipped(name), set()
    cards = [card["id"] for card in game.cards()]
    deals = [[a, b, c] for a in cards for b in cards for c in cards if len({a, b, c}) == 3]
    waiting = [game.start(seed=0, chance={"deck": deal}) for deal in deals]
    while waiting:
        for decision in (state := waiting.pop()).decisions:
            keys.add(state.key(decision.player))
            for move in decision.moves:
                waiting.append(state.copy())
                waiting[-1].play(move)
    assert len(keys) == situations


@pytest.mark.parametrize("game", [loads(SEALED), shipped("kuhn")], ids=["sealed", "kuhn"])
def test_keys_are_equal_exactly_when_records_are(game):
    write_records(histories := list_histories(game))
    pairs = {(each.state.key(seat), (seat, each.record(seat))) for each in histories for seat in (0, 1)}
    assert len(pairs) == len({key for key, _ in pairs}) == len({record for _, record in pairs}) > 20


@pytest.mark.parametrize("name", ["amul", "love-letter", 1, 3])
def test_a_key_follows_the_record_through_samples_saves_and_undo(name):
    state, seen = game_for(name).start(seed=2), {}
    for turn in range(12):
        for seat in (0, None):
            record = json.dumps([seat, state.view(seat), state.events(seat)])
            assert seen.setdefault(state.key(seat), record) == record
        if state.over:
            break
        before, world = state.key(0), state.sample(0, turn)
        assert world.key(0) == before
        played(state, 1, turn)
        if turn % 4 == 0:
            assert restore(state.to_json()).key(0) == state.key(0)
            (undone := state.copy()).undo()
            assert undone.key(0) == before


def test_a_samples_key_goes_on_as_the_true_one_does():
    state = shipped("leduc").start(seed=1)
    world = state.sample(0, 1)
    for each in (state, world):
        each.play("raise")
        each.play("raise")
    assert world.key(0) == state.key(0) != state.key(1)


@pytest.mark.parametrize("name", ["leduc", "duel", 1])
def test_a_native_sample_is_the_python_one(name, monkeypatch):
    def worlds():
        game = game_for(name)
        state = game.start(seed=3)
        for moves in (1, 6, 6):
            world = played(state, moves).sample(0, moves)
            later = played(world.copy(), 6)
            yield world._origin._story is None, world.to_json(), everything(later), later.sample(1, 1).to_json()

    monkeypatch.setattr(sampling, "COMPILING_SECONDS", math.inf)
    python = list(worlds())
    monkeypatch.setattr(sampling, "COMPILING_SECONDS", 0)
    native = list(worlds())
    assert [each[0] for each in python + native] == [False] * 3 + [True] * 3
    assert [each[1:] for each in native] == [each[1:] for each in python]


def test_sampling_turns_native_only_for_worlds_that_nobody_looks_at(monkeypatch):
    monkeypatch.setattr(sampling, "COMPILING_SECONDS", 0.02)
    state = load("kuhn").start(seed=1)
    state.sample(0, 0).view(0)
    for seed in range(150):
        (world := state.sample(0, seed)).view(0)
        assert world._origin._story
    assert any(state.sample(0, seed)._origin._story is None for seed in range(5000))
