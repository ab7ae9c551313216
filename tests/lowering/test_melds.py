"""Subsets, runs, groups, the best split and the order of lists, as a designer meets them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dsl.diagnostics import RulesError
from interpreter import PlayError, loads
from tests.backends.test_agreement import expressions_agree, folded
from tests.lowering import expressions as grammar
from tests.lowering.table import DECKS

RULES = """
name: Melds
players: 3
attributes: {suit: [red, blue], rank: [1, 2, 3, 4, J, Q], value: number, shiny: flag, worth: formula}
cards:
  pip: {vary: {suit: all, rank: all}, value: 1, worth: 5 if this.rank == Q else 1, copies: COPIES}
  joker: {copies: 2}
zones: {deck: {}, hand: {per: player}}
phases: {game: skip}
winner: {most: [count(hand), largest_first(hand.rank)]}
"""


def holding(*hands, copies=1, rules=RULES):
    texts = [[card if card == "joker" else f"pip {card}" for card in hand.split(", ")] for hand in hands]
    given = {f"p{seat}.hand": cards for seat, cards in enumerate(texts, 1)}
    return loads(rules.replace("COPIES", str(copies))).start(at=None, given=given)


@pytest.mark.parametrize("copies", [1, 30])
@pytest.mark.parametrize(
    ("hand", "melds", "expected"),
    [
        ("red 3, red 1, blue 2", "subsets(h, 2)", ["3 1", "3 2", "1 2"]),
        ("red 3, red 1", "subsets(h, 0..9)", ["", "3", "1", "3 1"]),
        ("red J, red 3, blue 4, red 1, red Q", "runs(h, rank, 3..13)", ["3 4 J", "3 4 J Q", "4 J Q"]),
        ("red Q, red 1, red 2", "runs(h, rank, 3)", []),
        ("red 1, red 3, joker", "runs(h, rank, 3)", []),
        ("red 1, red 3, joker", "runs(h, rank, 3, only(h, joker))", ["1 None 3"]),
        ("red 1, red 4, joker", "runs(h, rank, 3..4, only(h, joker))", []),
        ("red J, red Q, red 2", "runs(h, rank, 3, only(h, 2))", ["J Q 2"]),
        ("red 2, blue 2, red 4, joker, joker", "groups(h, rank, 2)", ["2 2"]),
        ("red 2, blue 2, red 4, joker", "groups(h, rank, 3..4, only(h, joker))", ["2 2 None"]),
        ("red 3, red 4, red J, red Q", "best_split(runs(h, rank, 2..3), value)", ["3 4", "J Q"]),
        ("red 3, red 4, red J, red Q", "best_split(runs(h, rank, 3), worth)", ["4 J Q"]),
        ("red 3, red 4, red J, red Q", "best_split(runs(h, rank, 3), [7, 7])", ["3 4 J"]),
    ],
)
def test_melds(hand, melds, expected, copies):
    found = holding(hand, copies=copies).evaluate(f"(meld.rank for meld in {melds}) with h as p1.hand")
    assert [" ".join(map(str, meld)) for meld in found] == expected


def test_lists_compare_item_by_item():
    state = holding("red 1")
    assert state.evaluate("[1, 9] < [2] and [2] < [2, -5] and [] < [-2147483648] and not [3, 1] <= [3, 0, 7]")
    assert state.evaluate("[[2, 1], [], [2], [1, 9]] sorted by it") == [[], [1, 9], [2], [2, 1]]
    assert state.evaluate("max([J, Q], [Q], [J])") == ["Q"]


def test_numerals_in_a_list_of_values_are_values():
    rules = RULES + "define: {low: [2, 1, Q]}"
    assert holding("red 2, red 1, red Q", rules=rules).evaluate("p1.hand.rank == low")


def test_a_list_breaks_a_tie_for_the_win():
    assert holding("red Q, red 1", "blue 2, blue Q", "red J, blue J").evaluate("winners") == [1]
    assert holding("red Q, red 2", "blue 2, blue Q", "red J").evaluate("winners") == [0, 1]


def test_many_separate_lists_are_split_at_once():
    assert holding("red 1", copies=30).evaluate("count(best_split(subsets(deck, 1), value))") == 359


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("any(count(some) > 9 for some in subsets(deck, 9))", "takes more than the limit of 1,000,000 steps"),
        ("count(runs(deck, rank, 6))", "grows past the limit of 30,000 items"),
        ("count(best_split(subsets(top(deck, 21), 2), value))", "takes more than the limit of 1,000,000 steps"),
        ("count(best_split(subsets(p1.hand, 1), [1, 2]))", "there are 1 lists here, but 2 numbers"),
        ("max(some.rank for some in subsets(p1.hand, 2))", "`max` is given an empty list"),
    ],
)
def test_a_search_that_cannot_finish_says_why(expression, message):
    with pytest.raises(PlayError, match=message):
        holding("red 1", copies=9).evaluate(expression)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("runs(deck, rank)", r"takes 3 or 4 arguments, but is given 2(.|\n)*runs\(CARDS, ATTRIBUTE, NUMBERS\)"),
        ("runs(deck, 3, rank)", "expected the name of an attribute"),
        ("runs(deck, shiny, 3)", "cannot form runs by `shiny`"),
        ("groups(deck, rank, 3, joker)", r"only\(ZONE, VALUE\)"),
        ("best_split(deck, value)", "`subsets`, `groups` and `runs` give such lists"),
        ("best_split(subsets(deck, 2), rank)", "expected a number here, but this is a `rank` value"),
        ("subsets(subsets(deck, 2), 2)", "cannot be given a list of lists of cards"),
        ("combinations(deck, 2)", r"subsets\(LIST, NUMBER\)"),
        ("deck.rank < deck.value", "expected a list of `rank` values"),
    ],
)
def test_a_mistake_is_named(expression, message):
    with pytest.raises(RulesError, match=message):
        holding("red 1").evaluate(expression)


def test_a_list_cannot_be_the_score():
    with pytest.raises(RulesError, match="put a number before this list, or add a `payoff`"):
        holding("red 1", rules=RULES.replace("[count(hand), ", "["))


@pytest.mark.parametrize("deck", DECKS)
@settings(max_examples=settings().max_examples // 30)
@given(st.lists(grammar.expressions(["Css", "Css", "Nss", "Ns"], grammar.MOSTLY_MELDS, 1), min_size=8, max_size=8))
def test_both_engines_find_the_same(deck, batch):
    expressions_agree(deck, [folded(made.type, made.text) for made in batch], range(8))
