"""Games played move for move beside OpenSpiel's.

Set LOCKSTEP_GAMES=2000 for a long run.
"""

import itertools
import json
import os
import random
from collections import Counter

import pytest

from interpreter import load, loads
from tests.games.pairings import PAIRINGS

LOCKSTEP_GAMES = int(os.environ.get("LOCKSTEP_GAMES", "40"))


def their_game(pairing, rng):
    """Play one game in OpenSpiel: its chance outcomes, each (player, legal moves, move) in our words, its returns."""
    theirs = pairing.their_game.new_initial_state()
    outcomes, turns = [], []
    guide = pairing.guide if rng.random() < 0.6 else None
    while not theirs.is_terminal():
        if theirs.is_chance_node():
            action = rng.choice(theirs.legal_actions())
            outcomes.append((action, theirs.action_to_string(action)))
            theirs.apply_action(action)
            continue
        together = theirs.is_simultaneous_node()
        actions = []
        for player in range(theirs.num_players()) if together else [theirs.current_player()]:
            legal = theirs.legal_actions(player)
            actions.append(rng.choice((guide(theirs, rng) if guide else None) or legal))
            texts = [pairing.move(theirs, player, action) for action in legal]
            turns.append((player, sorted(texts + pairing.overlooked(theirs)), texts[legal.index(actions[-1])]))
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
    pairings, rng, seen = PAIRINGS[name], random.Random(name), Counter()
    game = pairings[0].our_game()
    for pairing in itertools.islice(itertools.cycle(pairings), LOCKSTEP_GAMES):
        state = follow(game, pairing, *their_game(pairing, rng))
        seen.update(event for event, test in pairing.must_occur.items() if state.evaluate(test))
    print(name, dict(seen))
    assert set(seen) == set(pairings[0].must_occur)


def test_shooting_the_moon_pays_the_same():
    # Random play shoots the moon in about one deal in a hundred, so look for such deals.
    game, pairing, rng = load("hearts"), PAIRINGS["hearts"][0], random.Random(1)
    deals = (their_game(pairing, rng) for _ in range(2000))
    moons = list(itertools.islice((deal for deal in deals if sorted(deal[2]) == [0, 0, 0, 26]), 3))
    assert len(moons) == 3
    for deal in moons:
        assert follow(game, pairing, *deal).evaluate("any(players.shot_the_moon)")


def test_a_changed_rule_is_noticed():
    game = loads("extends: leduc\noptions: {second_raise: 3}\n")
    pairing, rng = PAIRINGS["leduc"][0], random.Random(0)
    with pytest.raises(AssertionError):
        for _ in range(100):
            follow(game, pairing, *their_game(pairing, rng))


def situations(game, pairing, cards, dealt):
    """Over the whole game tree: what the player to move knows in our game, and their information state."""
    root = pairing.their_game.new_initial_state()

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
    pairs = set(situations(load(name), PAIRINGS[name][0], cards, dealt))
    assert len({ours for ours, _ in pairs}) == expected
    assert len({theirs for _, theirs in pairs}) == expected
    assert len(pairs) == expected  # one to one: a leak cannot make up for a gap
