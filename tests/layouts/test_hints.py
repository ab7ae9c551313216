import random

import pytest

from interpreter import load
from tests.layouts.table import pips, played, told

HAND = {"p2.hand": "r1 b1 r2"}


def test_a_hint_says_which_cards_match_and_which_do_not():
    state = played("go: tell p2 which of p2.hand are red", HAND, "p1: go")
    hand = state.view(1)["zones"]["p2.hand"]
    assert hand["hints"] == [{"colour": ["red"]}, {"colour": ["blue"]}, {"colour": ["red"]}]
    assert hand["possible"][1] == pips("b1", "b2", "b3", "b4", "b5", "b6")
    assert told(state, 1) == ["p1 tells p2 that cards 1 and 3 of p2's hand are red"]
    assert told(state, 2) == ["p1 tells p2 something about p2's hand"]
    assert state.view(2)["zones"]["p2.hand"]["hints"] == [{}, {}, {}]


def test_hints_add_up_and_leave_out_the_cards_in_sight():
    rules = "go: [tell players which of p2.hand are red, tell players which of p2.hand have it.rank < 3]"
    state = played(rules, HAND | {"table": "b2"}, "p1: go")
    assert state.view(1)["zones"]["p2.hand"]["possible"] == [pips("r1", "r2"), pips("b1"), pips("r1", "r2")]
    assert state.view(0)["zones"]["p2.hand"]["hints"][1] == {"colour": ["blue"], "rank": [1, 2]}
    drawn = {tuple(state.sample(1, seed).evaluate("cards(p2.hand)")) for seed in range(20)}
    assert drawn == {tuple(pips("r1", "b1", "r2")), tuple(pips("r2", "b1", "r1"))}


@pytest.mark.parametrize(
    ("step", "zone", "hints"),
    [
        ("move p2.hand[2] to row", "row", [{"colour": ["blue"]}]),
        ("move top(p2.hand) to table", "p2.hand", [{"colour": ["blue"]}, {"colour": ["red"]}]),
        ("shuffle p2.hand", "p2.hand", [{}, {}, {}]),
        ("move first(p2.hand sorted by -it.rank) to table", "p2.hand", [{}, {}]),
    ],
)
def test_a_hint_lasts_while_its_card_can_be_followed(step, zone, hints):
    state = played(f"go:\n- tell p2 which of p2.hand are red\n- {step}", HAND, "p1: go")
    assert state.view(1)["zones"][zone]["hints"] == hints


@pytest.mark.parametrize("players", [2, 5])
def test_every_sample_of_hanabi_agrees_with_every_hint(players):
    """Hints are followed here from the moves alone. Nobody plays a card, so the game runs to the end of the deck."""
    rng, state, checked = random.Random(players), load("hanabi").start(players, seed=players), 0
    said = [[[] for _ in state.evaluate(f"cards(p{seat + 1}.hand)")] for seat in range(players)]
    while not state.over:
        decision = state.decisions[0]
        move, me = rng.choice([move for move in decision.moves if move.action != "play"]), decision.player
        if move.action == "discard":
            del said[me][int(move.arguments[0].split()[1]) - 1]
            said[me][:0] = [[]] * (state.evaluate("count(deck)") > 0)
        else:
            friend, word = move.arguments
            for hints, card in zip(said[int(friend[1:]) - 1], state.evaluate(f"cards({friend}.hand)"), strict=True):
                hints.append((word, word in card.split()))
        state.play(move)
        seat = rng.randrange(players)
        for hints, card in zip(
            said[seat], state.sample(seat, checked).evaluate(f"cards(p{seat + 1}.hand)"), strict=True
        ):
            assert all((word in card.split()) == matches for word, matches in hints)
            checked += len(hints)
    assert checked > 200
