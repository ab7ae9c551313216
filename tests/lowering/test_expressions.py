"""Compiled expressions against plain Python."""

import re
from collections import Counter
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dsl.builtins import BUILTINS
from interpreter import PlayError
from interpreter.play.decisions import copy_of
from tests.lowering import expressions as grammar
from tests.lowering import table
from tests.lowering.oracle import Position, Undefined, Unspecified, plain
from tests.lowering.table import DECKS, RULES, cards_of, game_playing, game_with

position = cache(table.position)
FAILS = "fails"


def check(expression, deck, seeds):
    for seed in seeds:
        state, values = position(deck, seed)
        try:
            found = state.evaluate(expression.text)
        except PlayError:
            found = FAILS
        try:
            assert found == plain(expression.type, expression.value(values)), f"in position {seed}"
        except Undefined:
            assert found == FAILS, f"in position {seed}"
        except Unspecified:
            pass


@pytest.mark.parametrize("deck", DECKS)
@settings(max_examples=settings().max_examples * 2)
@given(expression=grammar.expressions(), first=st.integers(0, 30))
def test_any_expression_means_what_python_says(deck, expression, first):
    check(expression, deck, range(first, first + 6))


@settings(max_examples=settings().max_examples * 3)
@given(grammar.expressions(["N", "F"], grammar.NUMBERS_ONLY))
def test_arithmetic_rounds_down_and_stops_at_overflow(expression):
    check(expression, "plain", range(20))


@pytest.mark.parametrize("deck", DECKS)
@given(expression=grammar.expressions(["Css", "Css", "Nss", "Ns"], grammar.MOSTLY_MELDS, 2), first=st.integers(0, 30))
def test_melds_and_lists_in_order_mean_what_python_says(deck, expression, first):
    check(expression, deck, range(first, first + 6))


@pytest.mark.parametrize(("end", "position"), [("first", 0), ("last", -1)])
def test_ties_for_the_best_card_of_a_set_go_by_the_lists_order(end, position):
    python = f"sorted(some(T.zones[0] + T.zones[6] or None), key=lambda card: card.rank)[{position}]"
    check(grammar.Expression("C", f"{end}(deck + p1.hand sorted by it.rank)", python), "plain", range(40))


def check_choice(expression, deck, seeds):
    """Choices and `let` lower a list in ways of their own."""
    cards = expression.text
    choice = {"choose": "card", "by": "p1", "from": cards, "if_none": "skip"}
    game = game_playing(deck, [f"let held_back be {cards}", choice, "set marked to card", "set kept to held_back"])
    for seed in seeds:
        state, values = table.position(deck, seed, game)
        try:
            expected = expression.value(values)
        except (Undefined, Unspecified):
            continue
        state._compiled.engine.run(state._machine, 0)
        state._take_stock()
        different = {(card.text, Position(values).zone_of(card)) for card in expected if card}
        moves = [move for decision in state.decisions for move in decision.moves]
        # Further like cards are separate moves where the rules can tell them apart.
        firsts = [move.text.split(" in ")[0] for move in moves if copy_of(move.text)[1] == 1]
        assert Counter(firsts) == Counter(text for text, _ in different)
        assert len({move.text for move in moves}) == len(moves)
        if moves:
            state.play(moves[-1])
            assert state.evaluate("marked in kept")
        assert state.evaluate("kept") == plain("Cs", expected)


@settings(max_examples=settings().max_examples // 2)
@given(st.sampled_from(["plain", "twins", "twins", "large"]), grammar.expressions(["Cs"], depth=2))
def test_a_choice_offers_each_different_card_of_any_list_once(deck, expression):
    assume("winners" not in expression.text and not re.search(r"\b(over|score)\b", expression.text))
    check_choice(expression, deck, range(4))


def test_the_generator_reaches_every_builtin():
    tables = (
        grammar.LEAVES,
        grammar.ARITHMETIC,
        grammar.OTHERS,
        grammar.MELDS,
        grammar.OF_ANY_LIST,
        grammar.OF_PLAIN_LISTS,
    )
    texts = [line.split(" | ")[1] for line in "".join(tables).splitlines() if line]
    assert set(BUILTINS) <= set(re.findall(r"\w+", " ".join([*texts, RULES])))


def test_the_decks_take_different_ways_through_the_compiler():
    layouts = [game_with(deck).compiled().layout for deck in DECKS]
    assert [(layout.has_twins, layout.uses_sets, layout.cards > 64) for layout in layouts] == [
        (False, True, False),
        (True, True, False),
        (True, True, True),
        (True, False, True),
    ]
    for deck in DECKS:
        assert position(deck, 0)[0].evaluate("all_cards") == [card.text for card in cards_of(deck)]
