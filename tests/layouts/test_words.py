"""What a person reads of layouts and teams, in sentences, prompts and the terminal."""

import pytest

from interpreter import RulesError, loads
from interpreter.cli.position import position_rows, unsaid
from interpreter.cli.results import show_result
from interpreter.looks.guide import _who_sees
from tests.layouts.table import little, pips, played, told


def rows(state, seat):
    return list(position_rows(state.view(seat), state.game.rules))


def test_the_terminal_draws_a_grid_with_its_numbers():
    state = played("{}", {"field[1, 1]": "r1", "field[2, 3]": "b2-"})
    start = rows(state, 0).index(("field", "     [1]    [2]  [3]"))
    assert [line for _, line in rows(state, 0)[start + 1 : start + 3]] == ["[1]  red 1  .    .", "[2]  .      .    ?"]


def test_the_terminal_numbers_a_hand_and_gives_its_hints():
    state = played("go: tell players which of p2.hand are red", {"p2.hand": "r1 b1"}, "p1: go")
    assert ("your hand", "1: ? (colour red), 2: ? (colour blue)") in rows(state, 1)


def test_each_partner_is_shown_the_teams_variables():
    state = played("go: add 2 to bags", {}, "p1: go")
    assert {("you (p3)", "team bags 2"), ("p1", "team bags 2, your partner")} <= set(rows(state, 2))


def test_a_team_has_one_column_and_wins_without_sharing(capsys):
    show_result(played("winner: {most: bags}\ngo: [add 2 to bags, end game]", {}, "p1: go"))
    assert capsys.readouterr().out.split()[:9] == ["p1+p3", "p2+p4", "score", "2", "0", "p1", "and", "p3", "win"]


def test_cards_that_go_to_another_team_are_not_credited_to_whoever_acts():
    assert told(played("go: move table to p2.kitty", {"table": "r1"}, "p1: go")) == [
        "red pip 1 goes to p2 and p4's kitty"
    ]


def test_a_slot_is_where_something_is_placed():
    rules = """
        actions: {lay: {place: {with: {slot: realm}, do: move top(deck) to slot}}}
        turn: {offer: lay}
    """
    state = little(rules).start()
    assert state.decisions[0].prompt == "Where do you place?"
    state.play("place p1.realm[0, 0]")
    assert "p1 places at row 0, column 0 of their realm" in [event["sentence"] for event in state.events(0)]


PACK = """
name: Pack
players: 2
attributes: {suit: [hearts, clubs], rank: [J, Q], worth: number}
cards: {card: {batches: [{vary: {suit: all, rank: [J]}, worth: 2}, {vary: {suit: all, rank: [Q]}, worth: 3}]}}
zones: {deck: {visible: all}, table: {visible: all}}
phases: {game: move top(deck) to table}
"""


def test_one_kind_with_suits_and_ranks_reads_as_a_pack():
    state = loads(PACK).start(given={"deck": ["hearts Q"]})
    assert state.events(0)[0]["sentence"] == "the Q of hearts goes from the deck to the table"


def test_the_terminal_can_say_what_a_cards_text_leaves_out():
    assert unsaid(loads(PACK).cards())["card hearts Q"] == "worth 3"
    assert set(unsaid(little().cards()).values()) == {""} and pips("r1")[0] in unsaid(little().cards())


def test_the_outline_says_how_cards_arrive():
    assert _who_sees(little().rules.zones["field"]).startswith("Cards arrive face up, and can be turned over.")


def test_mixed_keys_outside_a_sort_get_advice():
    with pytest.raises(RulesError, match="only the keys written straight after `sorted by` may be mixed"):
        little('define: {power: "[top(deck).colour == red, top(deck).rank]"}')
