"""What players remember, and what they must forget. The battery checks that they never know too much."""

import pytest

from interpreter import loads
from tests.lowering.little import played

GIVEN = {"table": ["pip 1", "twin"], "p1.hand": ["pip 2", "twin"], "deck": ["pip 3", "pip 4", "pip 5"]}


def known(state, viewer, zone):
    seen = state.view(viewer)["zones"][zone]
    return sorted(filter(None, seen["cards"] + seen["known"]))


def as_p1(steps, *moves, more=""):
    return played(f"game: {{each: [p1], do: {steps}}}\n{more}", *moves, given=GIVEN)


TAKE, PICK = "move table to hand", {"choose": "card", "from": "hand"}


@pytest.mark.parametrize(
    ("steps", "moves", "zone", "cards"),
    [
        ([], [], "p1.hand", []),
        ([TAKE], [], "p1.hand", ["pip 1", "twin"]),
        ([TAKE, "shuffle hand"], [], "p1.hand", []),
        ([TAKE, "move hand to p3.hand"], [], "p3.hand", ["pip 1", "twin"]),
        ([TAKE, PICK, "move card to table"], ["p1: pip 2"], "p1.hand", ["pip 1", "twin"]),
        ([TAKE, PICK, "move card to table"], ["p1: twin"], "p1.hand", ["pip 1"]),
        ([TAKE, "move bottom(hand) to table"], [], "p1.hand", ["pip 1", "twin"]),
        ([TAKE, PICK, "move card to aside"], ["p1: pip 2"], "p1.hand", []),
        (["reveal hand", "reveal hand"], [], "p1.hand", ["pip 2", "twin"]),
        (["reveal hand to p3"], [], "p1.hand", []),
        (["reveal top(deck) to p2", "deal 1 from deck to hand"], [], "p1.hand", ["pip 3"]),
        (["move top(deck, 2) to pile"], [], "pile", ["pip 4"]),
        (["deal 2 from deck to pile"], [], "pile", ["pip 3", "pip 4"]),
        (["move top(deck, 2) to pile", "move top(pile) to hand"], [], "pile", ["pip 3"]),
        (["move top(table) to bottom of deck"], [], "deck", ["pip 1"]),
        ([{"choose": "card", "from": "top(deck, 2)", "by": "p2"}], [], "deck", ["pip 3", "pip 4"]),
        ([{"choose": "card", "from": "top(deck, 2)", "by": "p2", "blind": True}], [], "deck", []),
    ],
)
def test_what_the_second_player_knows(steps, moves, zone, cards):
    assert known(as_p1(steps, *moves), 1, zone) == cards


def test_a_thief_and_the_victim_know_the_loot_and_nobody_else_does():
    state = as_p1([{"random": "loot", "from": "hand"}, "move loot to p2.hand"])
    assert [known(state, viewer, "p2.hand") for viewer in (0, 2, None)] == [state.evaluate("cards(p2.hand)"), [], []]


def test_knowing_what_a_hand_holds_is_not_knowing_its_order():
    state = as_p1(["reveal hand"], more="define: {worth: sum(hand.rank), uppermost: top(hand).rank}")
    assert state.view(0)["definitions"]["p1.uppermost"] == 2
    assert state.view(1)["definitions"]["p1.worth"] == 2
    assert "p1.uppermost" not in state.view(1)["definitions"]


def test_a_hidden_variable_shows_to_its_owner_alone():
    state = as_p1(["set bid to 2"], more="variables: {bid: {per: player, visible: owner, range: 0..3}}")
    assert state.view(0)["variables"]["p1.bid"] == 2
    assert "p1.bid" not in str([state.view(1), state.events(1)])


def test_a_card_that_is_shown_does_not_give_away_an_earlier_pick_of_it():
    for show in ("move other to table", "reveal other"):
        steps = [PICK, {"random": "other", "from": "only(hand, twin)"}, show]
        assert as_p1(steps, "p1: twin").events(1) == as_p1(steps, "p1: pip 2").events(1)


def test_a_pick_that_is_played_at_once_is_named():
    events = as_p1([PICK, "let same be card", "move same to table"], "p1: twin").events(1)
    assert [event["value"] for event in events if event["type"] == "pick"] == ["twin"]


def test_a_pick_that_is_shown_does_not_give_away_another_players_pick_of_the_same_card():
    steps = [{"choose": "card", "from": "deck", "by": "others"}, {"each": "[p2]", "do": "reveal card to p1"}]
    one, other = (as_p1(steps, "p2: pip 3", f"p3: pip {rank}").events(0) for rank in (3, 4))
    assert one == other
    assert [event["value"] for event in one if event["type"] == "pick"] == ["pip 3", None]


def test_a_draw_that_is_shown_does_not_give_away_the_draw_of_an_earlier_pass():
    draw = [{"random": "card", "from": "deck"}, {"if": "n == 2", "then": "reveal card"}]
    rules = f"game: {[{'for': 'n in 1..2', 'do': draw}]}"
    one, other = (played(rules, chance=[{"card": first}, {"card": "pip 3"}]).events(0) for first in ("pip 3", "pip 4"))
    assert one == other


@pytest.mark.parametrize("seed", range(8))
def test_a_card_like_a_known_one_is_taken_for_it_whichever_it_was(seed):
    state = loads("""
        name: Twins
        players: 2
        cards: {twin: {copies: 2}, other: {}}
        zones: {deck: {}, table: {visible: all}, hand: {per: player}}
        phases:
          game:
            - shuffle deck
            - move deck to p2.hand
            - reveal last(only(p2.hand, twin))
            - {choose: card, by: p2, from: hand}
            - move card to table
        winner: {most: count(hand)}
    """).start(seed=seed)
    assert state.view(0)["zones"]["p2.hand"]["known"] == ["twin"]
    state.play("twin")
    assert state.view(0)["zones"]["p2.hand"]["known"] == []
