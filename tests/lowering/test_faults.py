"""Rules that go wrong in play: the message, the place, and both engines' verdict."""

import pytest

from interpreter import PlayError
from tests.backends.agreement import bulk_play_agrees, probe
from tests.lowering.little import little, played

FOR_EVER = "go on for ever"
FAULTS = [
    ("game: set pot to 7 div pot", "7 div 0 divides by zero", "7 div pot"),
    ("game: {repeat: set pot to pot * 2 - 1}", "is too large a number", "pot * 2"),
    ("game: move top(table) to deck", "this zone is empty", "table"),
    ("game: set pot to log[pot + 2]", "no item 2 in a list of 0", "log[pot + 2]"),
    ("game: set pot to max(log)", "`max` is given an empty list", "log"),
    ("game: add 1 to owner(deck).purse", "this is `none`", "owner(deck)"),
    ("game: add (1..pot + 5000) to log", "more than the limit of 2,000", "1..pot + 5000"),
    ("game: {repeat: add (1..900) to log}", "grows past the limit", None),
    ("game: {choose: card, by: p1, from: table}", "nothing to choose from", "table"),
    ("game: {choose: card, by: p2, from: deck, count: 10}", "p2 must choose 10 here, but there are only 9", "deck"),
    ("game: {random: card, from: table}", "nothing to pick from", "table"),
    ("game: {offer: m, by: p3}\nactions: {m: {go: {when: pot > 0}}}", "p3 can take no action of `m`", None),
    ("game: {repeat: skip, until: pot > 0}", FOR_EVER, None),
    ("game: {turns: {choose: n, from: 1..2}, where: purse > 0}", FOR_EVER, None),
    ("game: {repeat: shuffle deck, while: count(deck where it.rank > pot) > 0}", FOR_EVER, None),
    ("game: run two(40)\ntwo(n): {if: n > 0, then: [run two(n - 1), run two(n - 1)]}", FOR_EVER, None),
    ("game: run down(65)\ndown(n): {if: n > 0, then: run down(n - 1)}", "more than 64 deep", "run down(n - 1)"),
    (
        "game: deal 1 from deck to table\n"
        "triggers: {a: {after: card enters table, do: [move this to deck, move this to table]}}",
        "triggers set each other off",
        None,
    ),
]


@pytest.mark.parametrize(("rules", "message", "place"), FAULTS)
def test_a_fault_names_its_cause_and_place_in_both_engines(rules, message, place):
    game = little(rules)
    with pytest.raises(PlayError) as caught:
        game.start(seed=3)
    (diagnostic,) = caught.value.diagnostics
    assert message in diagnostic.message
    assert place in (None, diagnostic.span.text)
    assert caught.value.seed == 3
    native = probe(game.compiled(), "native")
    bulk_play_agrees(game.compiled(), native, [3])
    assert native.failure()


def test_recursion_may_reach_its_limit_again_and_again():
    state = played(
        "game: {repeat: run down(64), times: 3}\ndown(n): {if: n > 0, then: [run down(n - 1), add 1 to pot]}"
    )
    assert state.evaluate("pot") == 192


def test_a_move_that_fails_changes_nothing():
    state = played("game: [{choose: n, by: p1, from: 0..1}, deal 2 from deck to table, set pot to 6 div n]")
    before = state.view(0), state.events(0)
    with pytest.raises(PlayError):
        state.play("0")
    assert (state.view(0), state.events(0), state.history) == (*before, [])
    state.play("1")
    assert state.evaluate("pot + count(table)") == 8


def test_a_sentence_that_fails_does_not_stop_play():
    state = played("game: [{say: 'on top: {top(table)}'}, add 1 to pot]")
    assert [event["type"] for event in state.events(0)] == ["garbled", "set", "over"]
