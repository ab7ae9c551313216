"""What prompts and sentences say where the author has written none."""

import pytest

from tests.lowering.little import played

ZONES = "zones: {discards: {visible: all}, stack: {visible: all, quiet: true}, board: {per: player, visible: all}}\n"


def begun(steps, more=""):
    start = "deal 2 from deck to players.hand, deal 1 from deck to table"
    return played(f"{ZONES}{more}\ngame: [{start}, {{each: p1, do: [{steps}]}}]")


def told(state, move):
    before = len(state.events(0))
    state.play(move)
    return [event["sentence"] for event in state.events(0, before) if not event["minor"] and event["type"] != "over"]


@pytest.mark.parametrize(
    ("steps", "prompt"),
    [
        ("{choose: card, from: hand}, move card to discards", "Choose a card from your hand to discard."),
        (
            "{choose: sold, from: hand, count: 2}, move sold to table",
            "Choose two cards from your hand to put on the table.",
        ),
        ("{choose: c, from: table, count: 0..1}, move c to hand", "You may choose a card from the table to take."),
        (
            "{choose: c, from: hand, count: 0..2}, move c to bottom of deck",
            "Choose up to two cards from your hand to put under the deck.",
        ),
        (
            "{choose: c, from: hand, by: players}, {each: players, do: move c to board}",
            "Choose a card from your hand to put on your board.",
        ),
        ("{choose: payment, from: hand + table, count: any}, reveal payment", "Choose any number of cards (payment)."),
        ("{choose: victim, from: others}", "Choose a player as the victim."),
        ("{choose: trumps, from: kinds}", "Choose a kind as trumps."),
        ("{choose: n, from: 1..3}", "Choose a number."),
        (
            "shuffle deck, {if: top(deck).rank > 0, then: {choose: bid, from: 1..2}}, {choose: bid, from: 1..2}",
            "Make your choice (bid).",
        ),
    ],
)
def test_choices(steps, prompt):
    assert begun(steps).decisions[0].prompt == prompt


@pytest.mark.parametrize(
    ("actions", "times", "prompt"),
    [
        ("fold: {}, check: {when: false}, call: {}, raise: {}", 1, "Fold, call or raise?"),
        ("draw two: {}, take from: {with: {where_: '[table]'}}", 1, "Draw two or take?"),
        ("play card: {with: {c: hand}}", 1, "Which card do you play?"),
        ("attack with: {with: {c: hand}}", "any", "Attack with a card?"),
        ("bid: {with: {n: 1..3}}", 1, "What do you bid?"),
        ("knock: {}", "0..1", "Knock?"),
        ("knock: {when: false}", "0..1", "There is nothing to do."),
        ("hop: {}, skip: {}, jump: {}, run: {}, sit: {}", 1, "What do you do?"),
    ],
)
def test_offers(actions, times, prompt):
    state = begun(f"{{offer: act, times: {times}}}", f"actions: {{act: {{{actions}}}}}")
    assert state.decisions[0].prompt == prompt


def test_a_prompt_follows_the_actions_on_offer():
    actions = "actions: {act: {aim: {do: add 1 to pot}, hold: {}, wait: {}, fire: {when: pot > 0}}}"
    state = begun("{offer: act, times: 2}", actions)
    assert state.decisions[0].prompt == "Aim, hold or wait?"
    state.play("aim")
    assert state.decisions[0].prompt == "Aim, hold, wait or fire?"


@pytest.mark.parametrize(
    ("action", "arguments", "sentence"),
    [
        ("give", "{to_whom: others, c: table}", "p1 gives a twin to p2"),
        ("play card", "{c: table, target: others}", "p1 plays a twin on p2"),
        ("ask", "{whom: others, n: 7..7}", "p1 asks p2 for 7"),
        ("ask for", "{n: 7..7, whom: others}", "p1 asks p2 for 7"),
        ("strike with", "{c: table, whom: others}", "p1 strikes p2 with a twin"),
        ("attack with", "{c: table, other: hand}", "p1 attacks pip 1 with a twin"),
        ("steal", "{whom: others, n: 2..2}", "p1 steals 2 from p2"),
        ("sell", "{c: table, n: 3..3}", "p1 sells a twin for 3"),
        ("take from", "{place: '[table]'}", "p1 takes from the table"),
        ("no thanks", "{}", 'p1 chooses "no thanks"'),
        ("all in", "{}", 'p1 chooses "all in"'),
        ("go fish", "{}", "p1 goes fish"),
    ],
)
def test_actions(action, arguments, sentence):
    rules = f"actions: {{act: {{{action}: {{with: {arguments}}}}}}}"
    start = "move deck where it.kind == twin to table, move deck where it.rank == 1 to p1.hand"
    state = played(f"{rules}\ngame: [{start}, {{offer: act, by: p1}}]")
    assert told(state, state.decisions[0].moves[0]) == [sentence]


def test_picks_flags_and_discards():
    steps = "{choose: dealer, from: others}, set has_priority to true, move table to hand, move top(hand) to discards"
    state = begun(steps, "variables: {has_priority: {per: player, start: false}}")
    sentences = told(state, "p2")
    assert sentences[:2] == ["p1 chooses p2 as the dealer", "p1 now has priority"]
    assert told(begun("{choose: n, from: 3..3}, add n to gems", "variables: {gems: {}}"), "3")[1] == "gems are now 3"
    assert sentences[3].startswith("p1 discards ")


@pytest.mark.parametrize(("to", "is_told"), [("board", False), ("p2.board", True), ("hand", True)])
def test_a_card_that_passes_through_a_quiet_zone_is_told_once(to, is_told):
    actions = f"actions: {{act: {{play: {{with: {{c: hand}}, do: [move c to stack, move stack to {to}]}}}}}}"
    state = begun("{offer: act}", actions)
    assert len(told(state, state.decisions[0].moves[0])) == 1 + is_told
