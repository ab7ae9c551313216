"""Deadwood against OpenSpiel's `GinRummyUtils`, and poker hands against treys. Set HANDS=20000 for a long run."""

import itertools
import os
import random

import treys

from interpreter import load
from tests.games.pairings import GIN, card, gin_card, least_deadwood

HANDS = int(os.environ.get("HANDS", "500"))


def hands(size):
    """Each card is 13 times its suit plus its rank. Most hands come from a few ranks or suits, so as to hold more."""
    rng = random.Random(size)
    for _ in range(HANDS):
        low, width, suits = rng.randrange(13), rng.choice([4, 6, 8, 13]), rng.sample(range(4), rng.choice([2, 3, 4, 4]))
        pack = [13 * suit + (low + n) % 13 for suit in suits for n in range(width)]
        yield rng.sample(pack if len(pack) >= size else range(52), size)


def test_deadwood():
    game, found = load("gin-rummy"), set()
    for *ten, drawn in hands(11):
        for hand, expected in ((ten, GIN.min_deadwood(ten)), ([*ten, drawn], least_deadwood([*ten, drawn])[0])):
            state = game.start(at=None, given={"p1.hand": [gin_card(number) for number in hand]})
            assert state.evaluate("p1.deadwood") == expected, hand
            found.add(expected)
    assert set(range(40)) <= found


def test_poker_hands_rank_in_the_same_order():
    game, evaluator, ours = load("holdem"), treys.Evaluator(), {}
    question = (
        "[position(combination, combination_of(p1.best_five))] + (position(rank, r) for r in deciders_of(p1.best_five))"
    )
    for hand in hands(7):
        texts = ["23456789TJQKA"[number % 13] + "cdhs"[number // 13] for number in hand]
        given = {"p1.hand": [card(*text) for text in texts[:2]], "board": [card(*text) for text in texts[2:]]}
        strength = game.start(2, at=None, given=given).evaluate(question)
        theirs = evaluator.evaluate(list(map(treys.Card.new, texts[:2])), list(map(treys.Card.new, texts[2:])))
        assert ours.setdefault(theirs, strength) == strength, texts
        assert strength[0] == 10 - max(1, evaluator.get_rank_class(theirs)), texts
    assert all(ours[better] > ours[worse] for better, worse in itertools.pairwise(sorted(ours)))
    assert {strength[0] for strength in ours.values()} == set(range(1, 10))
