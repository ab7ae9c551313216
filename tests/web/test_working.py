import random

import pytest

from interpreter import load
from interpreter.play.loading import shipped_games
from interpreter.web.showing import working_shown
from interpreter.web.sight import Sight
from interpreter.web.working import verdict, working


@pytest.mark.parametrize("name", shipped_games())
def test_the_terms_of_each_row_add_up_to_it(name):
    state, dice = load(name).start(seed=2), random.Random(2)
    for _ in range(120):
        if state.decisions:
            state.play(dice.choice(state.decisions[0].moves))
    rounds = [event["index"] for event in state.events(0) if event["type"] == "round" and event["number"] > 1]
    for shown in (working_shown(state, 0, event) for event in (None, *rounds[:2])):
        for pad, columns in shown["view"]["pads"].items():
            for column, rows in zip(columns, shown["working"], strict=True):
                sums = {
                    row: None if terms is None else sum(term["points"] for term in terms)
                    for row, terms in rows[pad].items()
                }
                assert sums == column["rows"]


def test_a_row_names_its_cards_and_what_it_is_compared_with():
    given = {"p1.table": ["spice", "silver", "spice", "silver", "carpet"], "p2.table": ["guard B", "guard E"]}
    rows = working(Sight.of(load("amul").start(3, 1, given=given, at=None), None), 0)["points"]
    assert [(term["cards"], term["points"]) for term in rows["blue"]] == [(["silver"] * 2, 6), (["spice"] * 2, 6)]
    assert rows["arabs"] == [
        {"points": 4, "cards": [], "values": {"arab_symbols": 1}, "among": {"arab_symbols": [1, 2, 0]}}
    ]


def test_a_card_that_scores_nothing_is_listed_once():
    state = load("amul").start(3, 1, given={"p1.table": ["monk", "sword C", "vizier"]}, at=None)
    terms = working(Sight.of(state, None), 0)["points"]["green"]
    assert [(term["cards"], term["points"]) for term in terms] == [(["monk"], 0), (["vizier"], -2)]


@pytest.mark.parametrize("name", shipped_games())
def test_every_seat_can_work_out_the_final_scores(name):
    state, dice = load(name).start(seed=3), random.Random(3)
    while not state.over:
        state.play(dice.choice(state.decisions[0].moves))
    assert None not in [column["total"] for pad in state.view(0)["pads"].values() for column in pad]


def test_a_row_lists_only_the_cards_that_it_is_about():
    state = load("sushi-go").start(2, 1, given={"p1.table": ["tempura", "squid"]}, at=None)
    assert [term["cards"] for term in working(Sight.of(state, None), 0)["points"]["nigiri"]] == [["squid"]]
    state = load("lost-cities").start(2, 1, given={"p1.expeditions[red]": ["stage red 7"]}, at=None)
    [term] = working(Sight.of(state, None), 0)["points"]["red"]
    assert (term["cards"], term["points"]) == (["stage red 7"], -13)


def test_a_hand_is_worked_out_only_for_those_who_know_it():
    state = load("seasalt").start(2, 1, given={"p1.hand": ["shell black", "shell yellow"]}, at="may_call")
    assert working(Sight.of(state, 0), 0)["points"]["collections"][0]["points"] == 2
    assert working(Sight.of(state, 1), 0)["points"]["collections"] is None


def test_a_round_is_shown_as_it_ended():
    state, dice = load("sushi-go").start(3, 1), random.Random(1)
    while state.evaluate("round") < 2:
        state.play(dice.choice(state.decisions[0].moves))
    [event] = [event["index"] for event in state.events(0) if event.get("number") == 2]
    view = working_shown(state, 0, event)["view"]
    assert (view["variables"]["round"], view["zones"]["p2.hand"]["size"], state.evaluate("count(p2.table)")) == (
        1,
        0,
        0,
    )
    assert view["zones"]["p2.table"]["size"] > 4
    assert [column["total"] - column["rows"]["puddings"] for column in view["pads"]["points"]] == state.evaluate(
        "players.eaten"
    )


@pytest.mark.parametrize(
    "tables, winners, lines",
    [
        ([["silk"], ["silver"]], [0], ["p1 is highest on points, with 4."]),
        (
            [["silver"], ["sword C"]],
            [1],
            ["p1 and p2 tie on points, with 3.", "The tie goes to the highest on swords: p1 has 0 and p2 has 1."],
        ),
        (
            [["silk"], ["silk"]],
            [0, 1],
            ["p1 and p2 tie on points, with 4.", "p1 and p2 also tie on swords, with 0.", "They share the win."],
        ),
        ([["silk"], ["silver"]], [2], ["The game was won outright, whatever the scores."]),
    ],
)
def test_the_verdict(tables, winners, lines):
    state = load("amul").start(3, 1, given=dict(zip(("p1.table", "p2.table"), tables, strict=True)), at=None)
    assert verdict(Sight.of(state, None), winners) == lines
