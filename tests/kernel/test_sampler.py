"""Sampled worlds vary in all that is hidden, and in nothing else. The battery checks that they never peek."""

from collections import Counter

import pytest

from tests.lowering.little import after, played

WAIT = "{choose: pause, by: p3, from: 1..1}"


def outcomes(state, viewer, question, *moves, samples=60):
    return Counter(str(after(state.sample(viewer, seed), *moves).evaluate(question)) for seed in range(samples))


def test_unknown_cards_are_spread_evenly():
    state = played(f"game: [shuffle deck, deal 1 from deck to players.hand, {WAIT}]", chance={"deck": ["pip 1"]})
    counts = outcomes(state, 0, "top(p2.hand)", samples=800)
    assert set(counts) == {"twin", *(f"pip {rank}" for rank in range(2, 7))}
    assert 250 < counts.pop("twin") < 350
    assert all(65 < count < 135 for count in counts.values())


def test_a_card_known_to_be_in_a_hand_stays_there_in_any_place():
    rules = f"game: [shuffle deck, deal 3 from deck to p2.hand, reveal p2.hand where it.rank == 1, {WAIT}]"
    state = played(rules, chance={"deck": ["twin", "twin", "pip 1"]})
    assert set(outcomes(state, 0, "position(p2.hand.rank, 1)")) == {"1", "2", "3"}


def test_a_card_goes_only_where_its_back_is():
    state = played(f"cards: {{king: {{back: gold}}}}\ngame: [shuffle deck, {WAIT}]")
    assert len(outcomes(state, 0, "position(deck.kind, king)")) == 1


def test_sealed_answers_are_drawn_again_but_for_the_viewers():
    state = played("game: [{choose: n, by: players, from: 1..3}, add players.n to log]", "p1: 2", "p2: 3")
    assert set(outcomes(state, 0, "log", "p3: 1")) == {"[2, 1, 1]", "[2, 2, 1]", "[2, 3, 1]"}


def test_secrets_are_drawn_from_what_they_could_be_at_every_level_of_a_recursion():
    rules = f"""
    game: run down(2) as p1
    down(n):
      - {{choose: wager, from: '[0, 5, 10]', secret: true}}
      - {{if: n > 1, then: run down(n - 1) as left(me), else: {WAIT}}}
      - add wager to log
    """
    state = played(rules, "p1: 5", "p2: 10")
    assert set(outcomes(state, 0, "log", "p3: 1")) == {"[0, 5]", "[5, 5]", "[10, 5]"}
    assert set(outcomes(state, 1, "log", "p3: 1")) == {"[10, 0]", "[10, 5]", "[10, 10]"}


def test_cards_picked_at_outer_levels_of_a_recursion_follow_the_new_deal():
    rules = f"""
    game: [shuffle deck, deal 2 from deck to players.hand, run down(2) as p1]
    down(n):
      - {{choose: card, from: hand}}
      - {{if: n > 1, then: run down(n - 1) as left(me), else: {WAIT}}}
      - move card to table
    """
    state = played(rules, "p1: pip 1", "p2: pip 2", chance={"deck": ["pip 1", "pip 2", "pip 3", "pip 4"]})
    assert set(outcomes(state, 0, "top(table)", "p3: 1")) == {"pip 1"}
    assert len(outcomes(state, 1, "top(table)", "p3: 1")) > 3
    assert set(outcomes(state, 2, "count(p.hand) for p in players", "p3: 1")) == {"[1, 1, 2]"}


@pytest.mark.parametrize(
    "steps",
    [
        f"let same be card, {WAIT}, add same.rank to log]",
        f"{{for: same, in: '[card]', do: [{WAIT}, add same.rank to log]}}]",
        f"run use(card)]\nuse(same): [{WAIT}, add same.rank to log]",
    ],
)
def test_a_secret_card_stays_secret_under_another_name(steps):
    rules = f"game: [{{choose: card, by: p1, from: table, secret: true}}, {steps}"
    state = played(rules, "p1: pip 2", given={"table": ["pip 1", "pip 2"]})
    assert set(outcomes(state, 0, "log", "p3: 1")) == {"[2]"}
    assert set(outcomes(state, 1, "log", "p3: 1")) == {"[1]", "[2]"}


def test_a_hidden_variable_is_drawn_from_its_range_only_if_the_rules_do_not_settle_it():
    rules = f"variables: {{bid: {{per: player, visible: owner, range: 2..4, start: 3}}}}\ngame: {WAIT}"
    assert set(outcomes(played(rules), 0, "[p1.bid, p2.bid]")) == {"[3, 3]"}
    state = played(rules, given={"p2.bid": 4})
    assert set(outcomes(state, 0, "[p1.bid, p2.bid]")) == {"[3, 2]", "[3, 3]", "[3, 4]"}


def test_a_world_that_breaks_an_invariant_is_passed_over():
    rules = (
        f"game: [shuffle deck, 'move only(deck, twin) to p2.hand', {WAIT}]\ninvariants: {{a: 'not has(deck, twin)'}}"
    )
    assert set(outcomes(played(rules), 0, "count(p2.hand, twin)", samples=3)) == {"3"}


def test_a_world_where_the_question_would_be_skipped_is_passed_over():
    for step in (
        "{choose: card, from: 'only(hand, twin)', if_none: deal 1 from deck to hand}",
        "{choose: card, from: 'only(hand, twin)', count: 1, if_none: deal 1 from deck to hand}",
        "{offer: menu, if_none: deal 1 from deck to hand}",
    ):
        rules = f"""
        game: [shuffle deck, deal 1 from deck to p2.hand, {{each: [p2], do: {{repeat: {step}, times: 9}}}}]
        actions: {{menu: {{show: {{when: 'has(hand, twin)'}}}}}}
        """
        assert set(outcomes(played(rules, chance={"deck": ["twin"]}), 0, "cards(p2.hand)")) == {"['twin']"}
