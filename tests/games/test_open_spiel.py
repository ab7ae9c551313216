"""Four games played move for move beside OpenSpiel's.

Set LOCKSTEP_GAMES=2000 for a long run.
"""

import itertools
import json
import os
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pyspiel
import pytest

from interpreter import load, loads

GAMES = Path(__file__).parents[2] / "games"
LOCKSTEP_GAMES = int(os.environ.get("LOCKSTEP_GAMES", "100"))

COURT = ["jack", "queen", "king"]
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def hearts_card(text):
    return f"{SUITS[text[1]]} {text[0].replace('T', '10')}"


def hearts_chance(outcomes):
    direction, *deal = outcomes
    return {"places": direction[0], "deck": [hearts_card(text) for _, text in deal]}


def kuhn_move(theirs, player, action):
    facing_a_bet = 1 in theirs.history()[2:]
    return (["fold", "call"] if facing_a_bet else ["check", "bet"])[action]


def leduc_move(theirs, player, action):
    facing_a_raise = 0 in theirs.legal_actions()
    return ["fold", "call" if facing_a_raise else "check", "raise"][action]


@dataclass(frozen=True)
class Pairing:
    """How OpenSpiel's chance outcomes, each an (action, text), and its moves are written in our game."""

    theirs: str
    chance: Callable
    move: Callable


PAIRINGS = {
    "kuhn": Pairing("kuhn_poker", lambda outcomes: {"deck": [COURT[card] for card, _ in outcomes]}, kuhn_move),
    "leduc": Pairing(
        "leduc_poker",
        lambda outcomes: {"deck": [f"{COURT[card // 2]} {['hearts', 'spades'][card % 2]}" for card, _ in outcomes]},
        leduc_move,
    ),
    "goofspiel": Pairing(
        "goofspiel",
        lambda outcomes: {"deck": [f"diamonds {card + 1}" for card, _ in outcomes]},
        lambda theirs, player, action: f"{['spades', 'clubs'][player]} {action + 1}",
    ),
    "hearts": Pairing(
        "hearts", hearts_chance, lambda theirs, player, action: hearts_card(theirs.action_to_string(player, action))
    ),
}


def their_game(pairing, rng):
    """Play one game in OpenSpiel: its chance outcomes, each (player, legal moves, move) in our words, its returns."""
    theirs = pyspiel.load_game(pairing.theirs).new_initial_state()
    outcomes, turns = [], []
    while not theirs.is_terminal():
        if theirs.is_chance_node():
            action = rng.choice(theirs.legal_actions())
            outcomes.append((action, theirs.action_to_string(action)))
            theirs.apply_action(action)
            continue
        together = theirs.is_simultaneous_node()
        actions = []
        for player in range(theirs.num_players()) if together else [theirs.current_player()]:
            actions.append(rng.choice(theirs.legal_actions(player)))
            legal = sorted(pairing.move(theirs, player, action) for action in theirs.legal_actions(player))
            turns.append((player, legal, pairing.move(theirs, player, actions[-1])))
        if together:
            theirs.apply_actions(actions)
        else:
            theirs.apply_action(actions[0])
    return outcomes, turns, theirs.returns()


def follow(game, pairing, outcomes, turns, returns):
    state = game.start(players=len(returns), seed=0, chance=pairing.chance(outcomes))
    for player, legal, move in turns:
        assert not state.over
        assert state.decisions[0].player == player
        assert sorted(map(str, state.decisions[0].moves)) == legal
        state.play(move, player=player)
    if pairing.theirs == "goofspiel":  # OpenSpiel makes the forced last bids itself
        for _ in returns:
            (forced,) = state.decisions[0].moves
            state.play(forced)
    assert state.over
    assert list(state.result.scores) == returns
    return state


@pytest.mark.parametrize("name", PAIRINGS)
def test_same_legal_moves_and_returns(name):
    game, pairing, rng = load(GAMES / f"{name}.yaml"), PAIRINGS[name], random.Random(name)
    for _ in range(LOCKSTEP_GAMES):
        follow(game, pairing, *their_game(pairing, rng))


def test_shooting_the_moon_pays_the_same():
    # Random play shoots the moon in about one deal in a hundred, so look for such deals.
    game, pairing, rng = load(GAMES / "hearts.yaml"), PAIRINGS["hearts"], random.Random(1)
    deals = (their_game(pairing, rng) for _ in range(2000))
    moons = list(itertools.islice((deal for deal in deals if sorted(deal[2]) == [0, 0, 0, 26]), 3))
    assert len(moons) == 3
    for deal in moons:
        assert follow(game, pairing, *deal).evaluate("any(players.shot_the_moon)")


def test_a_changed_rule_is_noticed():
    game = loads("extends: leduc\noptions: {second_raise: 3}\n")
    pairing, rng = PAIRINGS["leduc"], random.Random(0)
    with pytest.raises(AssertionError):
        for _ in range(100):
            follow(game, pairing, *their_game(pairing, rng))


def situations(game, pairing, cards, dealt):
    """Over the whole game tree: what the player to move knows in our game, and their information state."""
    root = pyspiel.load_game(pairing.theirs).new_initial_state()

    def walk(ours, theirs, deal):
        while theirs.is_chance_node():
            theirs, deal = theirs.child(deal[0]), deal[1:]
        if theirs.is_terminal():
            return
        player = theirs.current_player()
        known = json.dumps([player, ours.view(player), ours.events(player)], sort_keys=True, default=repr)
        yield known, theirs.information_state_string(player)
        for action in theirs.legal_actions():
            after = ours.copy()
            after.play(pairing.move(theirs, player, action), player=player)
            yield from walk(after, theirs.child(action), deal)

    for seed, deal in enumerate(itertools.permutations(range(cards), dealt)):
        chance = pairing.chance([(card, "") for card in deal])
        yield from walk(game.start(players=2, seed=seed, chance=chance), root, deal)


@pytest.mark.parametrize(("name", "cards", "dealt", "expected"), [("kuhn", 3, 2, 12), ("leduc", 6, 3, 936)])
def test_players_tell_apart_exactly_the_information_states(name, cards, dealt, expected):
    pairs = set(situations(load(GAMES / f"{name}.yaml"), PAIRINGS[name], cards, dealt))
    assert len({ours for ours, _ in pairs}) == expected
    assert len({theirs for _, theirs in pairs}) == expected
    assert len(pairs) == expected  # one to one: a leak cannot make up for a gap
