import hashlib
import itertools
import json
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

from interpreter import IllegalMove, PlayError, RulesError, SetupError, loads, shipped_games
from interpreter.bots import Seats
from interpreter.pettingzoo import GameEnv, env, parallel_env
from interpreter.play.decisions import copy_of
from tests.rl.from_views import FIRST_SEEDS, assert_agrees_with_the_view
from tests.saves.playing import invented, shipped
from tests.secrecy import generator

# PettingZoo excuses its own card games, by name, from this advice against observations that hold a mask.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy", "ignore:Observation space for each agent", "ignore:.*the option `options`"
)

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


HERD = """
name: Herd
players: 1
attributes: {weight: number, price: number}
cards:
  ox: {copies: 3, weight: 5, price: 1, starts_in: field}
  hen: {weight: 1, price: 1, starts_in: field}
  omen: {weight: 2, price: 0, starts_in: deck}
zones: {deck: {visible: nobody}, field: {visible: all}}
variables: {fed: {per: card, start: 0}}
abilities:
  feeding: {modify: weight, of: field where it.fed > 0, by: 2}
  omens: {modify: price, of: field, by: "count(deck, omen)"}
phases:
  game:
    - let first be field[3]
    - add 1 to first.fed
    - {choose: second, from: field, by: p1}
    - add 1 to second.fed
winner: {payoff: sum(field.weight) + sum(field.price)}
"""


def digest_of_spaces(table):
    box = table.observation_space("player_0")["observation"]
    described = [table.action_names, table.observation_names, box.low.tolist(), box.high.tolist()]
    return hashlib.sha256(json.dumps(described).encode()).hexdigest()[:16]


def legal(table):
    return table.observe(table.agent_selection)["action_mask"].nonzero()[0].tolist()


def reachable(table):
    """The move that each way through the masks makes."""
    inner, found = table._table, []
    seat, decision = inner.acting[0], table.game_state.decisions[0]
    before = inner.so_far.get(seat, [])
    inner._play = lambda _, pick: found.append(decision.moves[pick])

    def explore(so_far):
        inner.so_far[seat] = so_far
        inner.go_on()
        for action in legal(table):
            inner.so_far[seat] = so_far
            inner.go_on()
            inner.act(seat, action)
            if inner.so_far[seat] != so_far:
                explore(inner.so_far[seat])

    explore(before)
    del inner._play
    inner.so_far[seat] = before
    inner.go_on()
    return found


def assert_reaches_each_move_once(table):
    moves, has_copies = table.game_state.decisions[0].moves, "copy 1" in table.action_names
    wanted = [move for move in moves if has_copies or all(copy_of(text)[1] == 1 for text in move.arguments)]
    assert sorted(map(str, reachable(table))) == sorted(map(str, wanted))


def play_a_move(table, dice):
    made = len(table.game_state.history)
    while len(table.game_state.history) == made:
        table.step(dice.choice(legal(table)))


@pytest.mark.parametrize("name", shipped_games())
def test_pettingzoos_own_checks(name):
    game = shipped(name)
    api_test(env(game), num_cycles=20)
    seed_test(lambda: env(game), num_cycles=10)
    parallel_api_test(parallel_env(game), num_cycles=20)


@pytest.mark.parametrize("settings", [{"history": True}, {"bots": {0: "greedy"}}, {"max_moves": 3}], ids=str)
def test_pettingzoos_own_checks_with_other_settings(settings):
    game = shipped("goofspiel")
    api_test(env(game, **settings), num_cycles=40)
    parallel_api_test(parallel_env(game, **settings), num_cycles=40)
    parallel_seed_test(lambda: parallel_env(game, illegal="replace", **settings), num_cycles=40)  # It ignores masks.


def test_games_of_release_1_keep_their_spaces():
    pinned = json.loads(Path(__file__).with_name("spaces.json").read_text())
    assert {name: digest_of_spaces(env(shipped(name))) for name in pinned} == pinned


@pytest.mark.parametrize(
    "name", ["amul", "dominion", "duel", "extra-salt", "hanabi", "klondike", "love-letter", "skyjo", 1, 2]
)
def test_the_masks_lead_to_each_legal_move_once_and_observations_are_the_view(name):
    table, dice = GameEnv(shipped(name) if isinstance(name, str) else invented(name)), np.random.default_rng(1)
    table.reset(seed=1)
    for _ in range(int(os.environ.get("RL_MOVES", "40"))):
        if table.game_state.over:
            table.reset()
            continue
        assert_reaches_each_move_once(table)
        assert_agrees_with_the_view(table, dice.integers(table.game_state.players))
        play_a_move(table, dice)


def test_like_cards_are_told_apart_by_their_state():
    table = GameEnv(loads(HERD))
    table.reset(seed=1)
    table.step(table.action_names.index("card ox"))
    assert [table.action_names[action] for action in legal(table)] == ["copy 1", "copy 3"]
    seen = dict(zip(table.observation_names, table.observe("player_0")["observation"], strict=True))
    assert [[seen[f"field ox ({n}) {what}"] for n in (1, 2, 3)] for what in ("fed", "weight")] == [[0, 0, 1], [5, 5, 7]]
    # This one depends on a card that nobody sees.
    assert "field ox (1) price" not in seen


def test_hints_show_by_position_to_all_who_heard_them():
    table = GameEnv(shipped("hanabi"))
    table.reset(seed=1)
    table.step(table.action_names.index("action hint colour"))
    colour = table.action_names[legal(table)[0]].split()[1]
    table.step(legal(table)[0])
    hand, cards = table.game_state.view(0)["zones"]["p2.hand"]["cards"], table.game.cards()
    colours = {card["id"]: card["attributes"]["colour"] for card in cards}
    allowed = {
        f"p2.hand card {at} may be {face}"
        for at, card in enumerate(hand, 1)
        for face in colours
        if (colours[face] == colour) == (colours[card] == colour)
    }
    holder, giver = ({name for name in seen_by(table, f"player_{n}") if "p2.hand card" in name} for n in (1, 0))
    assert holder == allowed
    assert giver == allowed | {f"p2.hand card {at} is {card}" for at, card in enumerate(hand, 1)}


def test_a_seat_alone_sees_its_answer_to_a_sealed_offer():
    offer = "actions: {throw: {show: {with: {n: [1, 2]}}, hide: {}}}\nphases: {game: [{offer: throw, by: players}]}\n"
    table = GameEnv(
        loads(NUMBERS.partition("phases")[0].replace("players: 1", "players: 2") + offer + "winner: {payoff: total}")
    )
    table.reset()
    for name in ("action show", "number 2"):
        table.step(table.action_names.index(name))
    answers = [{name for name in seen_by(table, agent) if name.startswith("answered")} for agent in table.agents]
    assert answers == [{"answered action show", "answered number 2"}, set()]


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


def seen_by(table, agent):
    array = table.observe(agent)["observation"]
    return {table.observation_names[at] for at in array.nonzero()[0]}


def test_history_tells_all_of_leducs_situations_apart():
    tables = [GameEnv(shipped("leduc"), history=length) for length in (0, 8)]
    cards, found = [card["id"] for card in shipped("leduc").cards()], [set(), set()]
    for table, seen in zip(tables, found, strict=True):
        # The card of the seat that is not acting makes no difference, so one choice of it is enough.
        for own, board in itertools.permutations(cards, 2):
            other = next(card for card in cards if card not in (own, board))
            for seat, deal in enumerate(([own, other, board], [other, own, board])):
                waiting = [[]]
                while waiting:
                    table.reset(options={"chance": {"deck": deal}})
                    for action in (actions := waiting.pop()):
                        table.step(action)
                    if not table.game_state.over:
                        waiting += [[*actions, action] for action in legal(table)]
                        if table.agent_selection == f"player_{seat}":
                            seen.add(table.observe(table.agent_selection)["observation"].tobytes())
    assert [len(seen) for seen in found] == [576, 936]


def test_history_holds_what_a_seat_perceived_of_each_move():
    table = GameEnv(shipped("hearts"), history=5)
    table.reset(seed=1)
    while len(table.game_state.history) < 13:
        table.step(legal(table)[0])
    moves = [move.text for move in table.game_state.history]
    past = {name for name in seen_by(table, "player_1") if " ago " in name}
    leader = table.game_state.history[-1].player
    expected = {f"1 ago by p{leader + 1}", f"1 ago saw {moves[12]}", *(f"{6 - n} ago by p{n}" for n in (1, 2, 3, 4))}
    assert {name for name in past if ("card" not in name and name[0] == "1") or " by " in name} == expected
    # It passed three cards and was passed three, and knows nothing of the other six.
    named = {card for card in moves[:12] if any(name.endswith(f" {card}") and name[0] != "1" for name in past)}
    assert len(named) == 6 and {f"4 ago card {card}" for card in moves[3:6]} <= past


@pytest.mark.parametrize("first_seed", FIRST_SEEDS)
def test_in_the_judges_games_observations_show_the_view_and_no_more_than_the_record(first_seed):
    """RL_GAMES=300 makes it a long hunt."""
    repeats = 0
    for seed in range(first_seed, first_seed + int(os.environ.get("RL_GAMES", "3"))):
        try:
            table = GameEnv(loads(generator.rules(seed)), history=4)
        except RulesError:
            continue
        dice, seen = np.random.default_rng(1), {}
        for deal in range(12):
            with suppress(PlayError):
                table.reset(seed=deal)
                for _ in range(8):
                    for seat in range(table.game_state.players):
                        assert_agrees_with_the_view(table, seat)
                        key, found = table.game_state.key(seat), table.observe(f"player_{seat}")["observation"]
                        repeats += key in seen
                        assert np.array_equal(seen.setdefault(key, found), found), seed
                    if table.game_state.over:
                        break
                    assert_reaches_each_move_once(table)
                    play_a_move(table, dice)
    assert repeats


def test_a_reset_takes_a_position_and_options_of_the_rules():
    table = env("leduc")
    table.reset(options={"first_raise": 3, "chance": {"deck": ["king hearts"]}})
    table.step(table.action_names.index("action raise"))
    assert table.game_state.evaluate("p1.stake") == 4 and "p1.hand has king hearts" in seen_by(table, "player_0")
    table = pickle.loads(pickle.dumps(table))
    table.step(table.action_names.index("action raise"))
    assert table.game_state.evaluate("p2.stake") == 7
    with pytest.warns(UserWarning, match="ignores the option `frist_raise`; did you mean `first_raise`"):
        table.reset(options={"frist_raise": 3})
    assert table.game_state.game.options()["first_raise"] == 2
    kuhn = GameEnv("kuhn")
    kuhn.reset(options={"given": {"p1.hand": ["king"], "p2.hand": ["jack"]}, "at": "opening", "player": 1})
    assert kuhn.agent_selection == "player_1"
    assert_agrees_with_the_view(kuhn, 1)
    larger = GameEnv(loads(NUMBERS.replace("{pip: {}}", "{pip: {copies: pips}}") + "options: {pips: 1}"))
    with pytest.raises(SetupError, match="change the spaces"):
        larger.reset(options={"pips": 2})


def test_bots_take_seats_and_play_as_seated_bots_do():
    table, dice = GameEnv(shipped("love-letter"), bots=["greedy", None, "random"]), np.random.default_rng(1)
    table.reset(seed=3)
    assert table.agents == ["player_1"]
    while not table.game_state.over:
        table.step(dice.choice(legal(table)))
    state, seats = table.game.start(3, table.game_state.seed), Seats(table.game, 3, "greedy,random,random", 3)
    for move in table.game_state.history:
        assert move.player == 1 or seats.choose(state, move.player) == move
        state.play(move)
    assert table.rewards == {"player_1": 1 if 1 in state.result.winners else -1}
    for bots, why in [("greedy", "which seats"), ({2: "greedy"}, "no seat 2"), (["random"] * 2, "every seat")]:
        with pytest.raises(SetupError, match=why):
            env("kuhn", bots=bots)


def test_in_parallel_all_who_are_asked_act_at_once_and_the_others_are_ignored():
    table = parallel_env(shipped("goofspiel"))
    observations, _ = table.reset(seed=1)
    first = {agent: seen["action_mask"].argmax() for agent, seen in observations.items()}
    with pytest.raises(IllegalMove, match="player_1 cannot take action None"):
        table.step({"player_0": first["player_0"]})
    assert table.game_state.history == []
    table.step(first)
    assert [move.player for move in table.game_state.history] == [0, 1]
    kuhn = parallel_env("kuhn")
    observations, infos = kuhn.reset(seed=1)
    assert infos["player_1"] == {"asked": False} and not observations["player_1"]["action_mask"].any()
    kuhn.step({"player_0": kuhn.action_names.index("action bet"), "player_1": 99})
    _, rewards, terminated, _, _ = kuhn.step({"player_1": kuhn.action_names.index("action call")})
    assert (rewards, list(terminated.values()), kuhn.agents) == ({"player_0": -2, "player_1": 2}, [True, True], [])


def test_an_environment_that_release_1_pickled_plays_on():
    table = pickle.loads(Path(__file__).with_name("kuhn-release-1.pickle").read_bytes())
    table.step(table.action_names.index("action call"))
    assert table.rewards == {"player_0": -2, "player_1": 2}


def test_the_example_learns_to_beat_random_play():
    example = Path(__file__).parents[2] / "examples" / "train_kuhn.py"
    *_, trained = subprocess.check_output([sys.executable, example, "--games", "400"], text=True).splitlines()
    assert float(trained.split()[1]) > 2 * float(trained.split()[-1])


def test_the_stock_learner_beats_random_play():
    """It needs PyTorch, which is too large for every run: `pip install sb3-contrib`."""
    pytest.importorskip("sb3_contrib")
    example = Path(__file__).parents[2] / "examples" / "train_ppo.py"
    *_, mean, _, margin = subprocess.check_output([sys.executable, example], encoding="utf-8").split()
    assert float(mean) > 1 > 2 * float(margin)
