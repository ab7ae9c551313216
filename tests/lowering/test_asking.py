"""`choose`, `offer` and `random`."""

import pytest

from interpreter import IllegalMove, SetupError
from interpreter.chance import Dice, mix, stream
from tests.lowering.little import after, offered, played, trail

HANDS = {"p1.hand": ["twin", "pip 3", "twin", "pip 1"], "p2.hand": ["pip 2"], "table": ["twin"]}


def choosing(step, *moves, then="skip"):
    return played(f"game: {{each: [p1], do: [{{choose: it1, {step}}}, {then}]}}", *moves, given=HANDS)


@pytest.mark.parametrize(
    ("step", "moves"),
    [
        ("from: hand", {"p1": ["pip 1", "pip 3", "twin"]}),
        ("from: hand + table", {"p1": ["pip 1", "pip 3", "twin in table", "twin in p1.hand"]}),
        ("from: hand + hand", {"p1": ["pip 1", "pip 3", "twin"]}),
        ("from: hand, blind: true", {"p1": ["card 1", "card 2", "card 3", "card 4"]}),
        ("from: hand, count: 0..1", {"p1": ["pip 1", "pip 3", "twin", "done"]}),
        ("from: hand, by: p2", {"p2": ["pip 2"]}),
        ("from: others", {"p1": ["p2", "p3"]}),
        ("from: '[3, 1, 3]'", {"p1": ["3", "1"]}),
        ("from: players.hand, count: 1", {"p1": ["p1.hand", "p2.hand", "p3.hand"]}),
        ("from: kinds", {"p1": ["pip", "twin"]}),
        ("from: aside, count: any", {"p1": ["done"]}),
        ("from: hand, count: 0", {}),
        ("from: hand, by: players, if_none: skip", {"p1": ["pip 1", "pip 3", "twin"], "p2": ["pip 2"]}),
        ("from: 1..2, by: players where false", {}),
    ],
)
def test_what_a_choice_offers(step, moves):
    assert offered(choosing(step)) == moves


def test_several_are_picked_one_at_a_time_and_done_comes_with_the_minimum():
    state = choosing("from: hand, count: 2..3", "p1: twin", then="add it1.rank to log")
    assert offered(state) == {"p1": ["pip 1", "pip 3", "twin"]}
    assert state.view(0)["picked"] == ["twin"]
    assert state.view(1)["picked"] == []
    assert offered(after(state, "p1: twin")) == {"p1": ["pip 1", "pip 3", "done"]}
    assert after(state.copy(), "p1: done").evaluate("log") == [0, 0]
    assert after(state, "p1: pip 3").evaluate("log") == [0, 0, 3]


def test_a_blind_choice_goes_by_position_and_takes_no_card_by_name():
    state = choosing("from: p1.hand, by: p2, blind: true", then="add it1.rank to log")
    with pytest.raises(IllegalMove):
        state.play("pip 3")
    assert "pip 3" not in str([state.view(1), state.events(1)])
    assert after(state, "p2: card 2").evaluate("log") == [3]


def test_if_none_runs_as_each_chooser_who_fell_short():
    step = "from: hand, by: players, count: 2, if_none: add seat(me) to log"
    state = choosing(step, "p2: pip 2", "p1: twin", "p1: twin", then="add (count(p.it1) for p in players) to log")
    assert state.evaluate("log") == [2, 3, 2, 1, 0]


def test_after_if_none_the_name_holds_nothing_even_on_a_later_pass():
    rules = """
    game:
      each: [p2, p3]
      do: [{choose: card, from: hand, if_none: add -1 to log}, add (0 if card == none else card.rank) to log]
    """
    assert trail(rules, "p2: pip 2", given=HANDS) == [2, -1, 0]


def test_sealed_answers_show_only_once_all_are_in():
    state = choosing("from: 1..seat(me) + 1, by: players", "p3: 4", then="add players.it1 to log")
    assert offered(state) == {"p1": ["1", "2"], "p2": ["1", "2", "3"]}
    assert [event for event in state.events(0) if event["type"] == "pick"] == []
    with pytest.raises(IllegalMove):
        state.play("1", player=2)
    assert after(state, "p1: 2", "p2: 1").evaluate("log") == [2, 1, 4]
    assert [event["value"] for event in state.events(None) if event["type"] == "pick"] == [2, 1, 4]


def test_a_secret_is_told_to_its_chooser_alone():
    state = choosing("from: 1..9, secret: true, say: 'it is {it1}'", "p1: 7")
    told = [[event["sentence"] for event in state.events(seat) if event["type"] == "pick"] for seat in (0, 1)]
    assert told == [["it is 7"], ["p1 chooses in secret"]]


MENU = """
game: [{offer: menu(2), by: p1, times: TIMES, if_none: add -1 to log}, add 0 to log]
actions:
  menu(least):
    play: {with: {card: hand}, when: card.rank >= least, do: [move card to table, add card.rank to log]}
    pair: {with: {a: hand, b: hand - a}, unordered: true, do: move a + b to table}
    rich: {when: purse > 0}
"""


def test_an_offer_lists_each_set_of_arguments_once():
    state = played(MENU.replace("TIMES", "1"), given=HANDS)
    assert offered(state) == {
        "p1": ["play pip 3", "pair pip 1, pip 3", "pair pip 1, twin", "pair pip 3, twin", "pair twin, twin"]
    }
    assert after(state, "p1: pair twin, pip 3").evaluate("p1.hand.rank") == [0, 1]


def test_an_offer_asks_even_when_done_is_the_only_move():
    state = played(MENU.replace("TIMES", "1..3"), "p1: play pip 3", "p1: pair twin, twin", given=HANDS)
    assert offered(state) == {"p1": ["done"]}
    assert after(state, "p1: done").evaluate("log") == [3, 0]


def test_an_offer_runs_if_none_below_its_minimum():
    assert trail(MENU.replace("TIMES", "3"), "p1: play pip 3", "p1: pair twin, twin", given=HANDS) == [3, -1, 0]


CHANCE = """
game:
  repeat: [shuffle deck, {random: roll, from: 1..6}, add top(deck).rank to log, add roll to log]
  times: 2
"""


def test_a_script_fixes_successive_outcomes():
    script = [{"deck": ["pip 5", "twin"], "roll": 6}, {"roll": 1, "deck": "pip 2"}]
    assert {tuple(trail(CHANCE, chance=script, seed=seed)) for seed in range(3)} == {(5, 6, 2, 1)}


@pytest.mark.parametrize(
    ("script", "message"),
    [({"roll": 7}, "cannot be"), ({"rol": 1}, "neither a zone"), ({"deck": ["pip 1", "pip 1"]}, "none left")],
)
def test_an_impossible_script_is_refused(script, message):
    with pytest.raises(SetupError, match=message):
        played(CHANCE, chance=script)


def test_the_generator_is_splitmix64():
    # The first outputs of the reference implementation from the state 1234567.
    outputs = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [mix((1234567 + n * 0x9E3779B97F4A7C15) % 2**64) for n in (1, 2, 3)] == outputs
    dice = Dice()
    dice.state = 1234567
    assert [dice.below(1000) for _ in outputs] == [(output >> 32) * 1000 >> 32 for output in outputs]


def test_a_seed_means_the_same_shuffle_for_ever():
    dice, cards = Dice(7), [1, 2, 3, 4, 5, 6, 0, 0, 0]
    for place in range(len(cards) - 1):
        other = len(cards) - 1 - dice.below(len(cards) - place)
        cards[place], cards[other] = cards[other], cards[place]
    assert played("game: shuffle deck", seed=7).evaluate("deck.rank") == cards == [1, 2, 3, 0, 6, 4, 5, 0, 0]
    assert [stream(0, 0), stream(7, 1)] == [5197578548964807871, 4369894418777901244]
