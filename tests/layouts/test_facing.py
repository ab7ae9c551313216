"""Cards that are turned over where they lie, and cards put at a position."""

import pytest

from interpreter import PlayError, SetupError
from tests.cards.table import offered
from tests.layouts.table import little, pips, played, told


def test_a_turned_card_keeps_its_place():
    state = played("go: turn row[2] face up", {"row": "r1 r2 r3"}, "p1: go")
    zone = state.view(None)["zones"]["row"]
    assert (zone["cards"], zone["face_up"]) == ([None, "pip red 2", None], [False, True, False])
    assert state.evaluate("row.rank") == [1, 2, 3]
    assert told(state) == ["p1 turns up red pip 2 in the row"]


def test_a_trump_under_the_pack_is_drawn_last():
    state = played("go: deal 2 from row to table", {"row": "r1 r2 r3+"}, "p1: go")
    assert state.view(1)["zones"]["row"]["cards"] == ["pip red 3"]
    state.play("go")
    assert state.evaluate("table.rank") == [3, 2, 1]


@pytest.mark.parametrize(
    ("step", "ranks", "face_up"),
    [
        ("move top(table) to row", [6, 1, 2, 3], [2]),
        ("move top(table) to row face up", [6, 1, 2, 3], [6, 2]),
        ("move top(table) to bottom of row face up", [1, 2, 3, 6], [2, 6]),
        ("move top(table) to position 2 of row", [1, 6, 2, 3], [2]),
        ("move top(table) to position 3 of row face up", [1, 2, 6, 3], [2, 6]),
        ("move top(table) to position 9 of row", [1, 2, 3, 6], [2]),
        ("move top(row) to position 3 of row", [2, 3, 1], [2]),
        ("move row[2] to row", [2, 1, 3], []),
        ("turn row face up", [1, 2, 3], [1, 2, 3]),
        ("turn row face down", [1, 2, 3], []),
        ("move face_down(row) to table", [2], [2]),
    ],
)
def test_both_facings_lie_in_one_order(step, ranks, face_up):
    state = played(f"go: {step}", {"row": "r1 r2+ r3", "table": "b6"}, "p1: go")
    assert state.evaluate("[row.rank, face_up(row).rank]") == [ranks, face_up]


def test_a_shuffle_leaves_the_face_up_cards_where_they_lie():
    orders = set()
    for seed in range(12):
        state = little("go: shuffle row").start(seed=seed, given={"row": pips("r1", "r2+", "r3")})
        state.play("go")
        orders.add(tuple(state.evaluate("row.rank")))
    assert orders == {(1, 2, 3), (3, 2, 1)}


def test_visible_is_for_the_face_down_cards():
    state = played("go: turn top(stud) face up", {"p1.stud": "r1 r2"}, "p1: go")
    assert state.view(0)["zones"]["p1.stud"]["cards"] == pips("r1", "r2")
    assert state.view(1)["zones"]["p1.stud"]["cards"] == [*pips("r1"), None]


def test_a_card_that_is_turned_down_is_remembered_and_loses_its_state():
    rules = "go: [set top(row).mark to 3, turn row face down, turn row face up, turn row face down]"
    state = played(rules, {"row": "r1+"}, "p1: go")
    assert state.view(2)["zones"]["row"]["cards"] == pips("r1")
    assert state.evaluate("row.mark") == [0]


def test_turning_sets_off_no_trigger_and_arriving_does():
    rules = """
        triggers: {count: {after: card enters row, do: add 1 to bags}}
        go: [turn row face up, move table to row face up]
    """
    assert played(rules, {"row": "r1", "table": "r2"}, "p1: go").evaluate("p1.bags") == 1


def test_a_face_down_card_is_picked_by_pointing():
    rules = "go: [{choose: card, from: face_down(row), blind: true}, turn card face up]"
    state = played(rules, {"row": "r1+ r2 r3"}, "p1: go")
    assert offered(state) == ["card 2", "card 3"]
    state.play("card 3")
    assert state.evaluate("face_up(row).rank") == [1, 3]


def test_a_view_works_out_what_the_face_up_cards_settle():
    rules = (
        "define: {shown: sum(face_up(row).rank), hidden: count(face_down(row)), size: count(row), total: sum(row.rank)}"
    )
    assert played(rules, {"row": "r1 r2+ r3+"}).view(0)["definitions"] == {"shown": 5, "hidden": 1, "size": 3}


BURYING = 'go: [{choose: depth, from: 1..3, secret: true}, "move top(table) to position depth of deck"]'


def test_only_the_acting_player_knows_a_secret_position():
    state = played(BURYING, {"deck": "r1 r2 r3", "table": "b6"}, "p1: go", "p1: 3")
    assert state.view(0)["zones"]["deck"]["cards"] == [None, None, "pip blue 6", None]
    assert state.view(1)["zones"]["deck"]["known"] == ["pip blue 6"]
    assert [event["position"] for seat in (0, 1) for event in state.events(seat) if event["type"] == "move"] == [
        2,
        None,
    ]

    def places(seat):
        return {state.sample(seat, seed).evaluate("cards(deck)").index("pip blue 6") for seed in range(40)}

    assert places(0) == {2} and places(1) >= {0, 1, 2}


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("[let card be top(table), turn card face down]", "the cards in table cannot be turned over"),
        ("move table to position count(row) of deck", "there is no position 0"),
    ],
)
def test_a_step_that_cannot_be_done_says_why(step, message):
    with pytest.raises(PlayError, match=message):
        little(f"go: {step}").start(given={"table": pips("r1")}).play("go")


def test_given_refuses_a_facing_that_the_zone_lacks():
    with pytest.raises(SetupError, match="the cards in `deck` cannot be turned over"):
        little().start(given={"deck": pips("r1+")})


def test_a_sorted_deal_is_no_secret():
    game = little("go: [shuffle deck, 'move reversed(top(deck, 3) sorted by it.rank) to table']")
    assert not game.rules.secrecy.flow.control.secret
