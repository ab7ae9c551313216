"""A choice under a condition offers just the picks that can be completed, as trying every set shows."""

import random
from itertools import combinations

import pytest

from interpreter import PlayError, loads
from tests.backends.agreement import bulk_play_agrees, probe
from tests.lowering.little import after, offered, played

GAME = """
name: Sets
players: 2
attributes: {{suit: [red, blue], cost: number, swing: number}}
cards:
  pip: {{vary: {{suit: all, cost: 1..4}}, copies: 2}}
  debt: {{suit: red, swing: -3, copies: 2}}
  gift: {{suit: blue, swing: 2, cost: 5, copies: 3}}
  spare: {{copies: {spare}, starts_in: box}}
zones: {{deck: {{}}, box: {{}}, hand: {{per: player}}, table: {{visible: all}}, nothing: {{}}}}
variables: {{price: {{start: 7}}}}
define:
  paid(cards): sum(cards.cost)
  enough(cards, n): paid(cards) >= n
phases:
  game:
    - shuffle deck
    - deal 8 from deck to p1.hand
    - choose: set
      by: p1
      from: hand
      count: {count}
      where: {where}
      if_none: end game
    - move set to table
"""


def total(cards, attribute="cost"):
    return sum(card[attribute] for card in cards)


def suits(cards):
    return [card["suit"] for card in cards]


CONDITIONS = {
    "sum(set.cost) >= price": lambda cards: total(cards) >= 7,
    "sum(set.cost) == price + 2": lambda cards: total(cards) == 9,
    "not (2 * sum(set.cost) > price or has(set, blue))": lambda cards: total(cards) < 4 and "blue" not in suits(cards),
    "sum(set.swing) > 0 and count(set) > 2": lambda cards: total(cards, "swing") > 0 and len(cards) > 2,
    "sum(set.cost) mod 5 == 3": lambda cards: total(cards) % 5 == 3,
    "count(distinct(set.cost)) == 1": lambda cards: len({card["cost"] for card in cards}) == 1,
    "count(group_by(set, suit)) < 2 and enough(set, 6)": lambda cards: len(set(suits(cards))) < 2 and total(cards) >= 6,
    "count(set, red) == count(set, blue)": lambda cards: 2 * suits(cards).count("red") == len(cards),
    "count(hand - set) > 5 or all(it.cost > 2 for it in set)": (
        lambda cards: len(cards) < 3 or all(card["cost"] > 2 for card in cards)
    ),
    "has(set, red) and max(only(set, red).cost) - min(set.cost) == 1": (
        lambda cards: (
            "red" in suits(cards)
            and max(card["cost"] for card in cards if card["suit"] == "red") - min(card["cost"] for card in cards) == 1
        )
    ),
    "sum(set.cost) == 3 or count(set) > 8 and paid(set) > top(nothing).cost": lambda cards: total(cards) == 3,
    "sum(set.cost) mod 99 == 98 and paid(set) > top(nothing).cost": lambda cards: False,
    "not empty(set) and first(set).suit != last(set).suit": (
        lambda cards: bool(cards) and cards[0]["suit"] != cards[-1]["suit"]
    ),
}


@pytest.mark.parametrize("spare", [1, 300], ids=["bit sets", "lists"])
@pytest.mark.parametrize("where", CONDITIONS)
def test_against_trying_every_set(where, spare):
    for count, sizes in (("any", range(9)), ("2..3", (2, 3))):
        game = loads(
            GAME.format(spare=spare, count=count, where=where.replace("for it", "for one").replace("it.", "one."))
        )
        faces = {face.text: face for face in game.rules.faces}

        def holds(texts, faces=faces):
            ordered = (faces[text].data for text in sorted(texts, key=list(faces).index))
            return CONDITIONS[where]([data | {"suit": ["red", "blue"][data["suit"]]} for data in ordered])

        for seed in range(6):
            state, dice, picked = game.start(seed=seed), random.Random(seed), []
            pool = state.evaluate("cards(p1.hand)")
            while True:
                ways = [way for n in range(len(pool) + 1) if n + len(picked) in sizes for way in combinations(pool, n)]
                ways = [way for way in ways if holds([*picked, *way])]
                if state.over:
                    assert ways == ([()] if picked else [])
                    break
                moves = [move.text for move in state.decisions[0].moves]
                assert sorted(moves) == sorted({text for way in ways for text in way or ["done"]})
                state.play(move := dice.choice(moves))
                if move == "done":
                    break
                picked.append(move)
                pool.remove(move)
            assert state.evaluate("cards(table)") == picked[::-1]


@pytest.mark.parametrize("spare", [1, 300], ids=["bit sets", "lists"])
def test_both_engines_offer_the_same(spare):
    where = "count(group_by(set, suit)) < 2 and enough(set, 6) or sum(set.swing) == 1"
    compiled = loads(GAME.format(spare=spare, count="any", where=where)).compiled()
    bulk_play_agrees(compiled, probe(compiled, "native"), range(40))


def test_numbers_chosen_at_once_by_several():
    rules = """
        game:
          - {choose: dice, by: players, from: '[1, 1, 2, 5]', count: any, where: sum(dice) == 2 * seat(me) + 5,
             if_none: add seat(me) to log}
          - add p1.dice + p2.dice to log
    """
    state = played(rules)
    assert offered(state) == {"p1": ["1", "2", "5"], "p2": ["1", "2", "5"]}
    assert offered(after(state, "p1: 1"))["p1"] == ["1", "5"]
    after(state, "p1: 5", "p1: 1", "p1: done", "p2: 1", "p2: 1", "p2: 2", "p2: 5", "p2: done")
    assert state.evaluate("log") == [3, 1, 5, 1, 1, 1, 2, 5]


def test_without_a_count_it_tests_each_item():
    assert offered(played("game: [{choose: n, by: p1, from: 1..6, where: n mod 3 == 0 and it > 1}]")) == {
        "p1": ["3", "6"]
    }


def test_no_way_at_all_is_an_error():
    with pytest.raises(PlayError, match="p1 has no choice here for which this holds"):
        played("game: [{choose: n, by: p1, from: 1..3, count: any, where: sum(n) > 6}]")


@pytest.mark.parametrize(
    ("where", "moves"),
    [("sum(n) >= 1800", 60), ("sum(n) <= 9", 10), ("sum(n) == 12", 12), ("count(n) == 2 and 7 in n", 60)],
)
def test_sums_and_counts_need_no_long_search(where, moves):
    state = played(f"game: [{{choose: n, by: p1, from: 1..60, count: any, where: {where}}}]")
    assert len(state.decisions[0].moves) == moves


def test_a_hopeless_search_is_stopped():
    with pytest.raises(PlayError, match="takes more than the limit"):
        played("game: [{choose: n, by: p1, from: 1..40, count: any, where: sum(n) mod 2 == 3}]")
