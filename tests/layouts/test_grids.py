import pytest

from interpreter import PlayError
from tests.cards.table import offered
from tests.layouts.table import little, pips, played, told

FIELD = {"field[1, 1]": "r1", "field[1, 2]": "r2", "field[2,2]": "b3", "field[3, 1]": "r4", "field[3, 2]": "b5"}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("(cards(line).rank for line in rows(field))", [[1, 2], [3], [4, 5]]),
        ("(cards(line).rank for line in columns(field))", [[1, 4], [2, 3, 5], []]),
        ("neighbours(field[1, 1])", ["field[1, 2]", "field[2, 1]"]),
        ("neighbours(top(field[2, 2])).rank", [2, 5]),
        ("(part.rank for part in regions(field))", [[1, 2, 3, 4, 5]]),
        ("(part.rank for part in regions(field, colour))", [[1, 2], [4], [3, 5]]),
        ("[row(field[6]), column(field[6]), row(top(field[3, 1]))]", [2, 3, 3]),
        ("sum(field.rank)", 15),
        ("neighbours(deck)", []),
    ],
)
def test_what_is_read_off_a_grid(question, answer):
    state = played("{}", FIELD)
    assert state.evaluate(question) == answer


def test_both_engines_read_a_grid_alike():
    rules = """
        variables: {log: {type: numbers}}
        go:
          - set log to (count(part) for part in regions(field, colour))
          - add (sum(cards(line).rank) for line in columns(field)) to log
          - add count(neighbours(field[2, 2])) to log
    """
    assert played(rules, FIELD, "p1: go").evaluate("log") == [2, 1, 2, 5, 10, 0, 4]


PLACING = "go: [{choose: slot, from: realm where empty(it)}, move top(deck) to slot]"


def test_an_open_grid_grows_from_its_first_card_up_to_its_size():
    state = played(PLACING, {}, "p1: go")
    assert offered(state) == ["p1.realm[0, 0]"]
    moves = [f"p1: {move}" for slot in ("0, 0", "-1, 0", "0, 1", "0, 2") for move in ("go", f"p1.realm[{slot}]")]
    state = played(PLACING, {}, *moves, "p1: go")
    assert offered(state) == ["p1.realm[-1, 1]", "p1.realm[-1, 2]"]
    assert told(state)[-1].endswith("in row 0, column 2 of their realm")


def test_an_open_grid_refuses_a_card_that_makes_it_too_large():
    state = little("go: move top(deck) to realm[1, 0]").start(given={"p1.realm[-1, 0]": pips("r1")})
    with pytest.raises(PlayError, match=r"a card in p1.realm\[1, 0\] makes the grid too large"):
        state.play("go")


def test_a_slot_outside_the_grid_is_an_error():
    with pytest.raises(PlayError, match=r"there is no `field\[4, 1\]`: rows run from 1 to 3"):
        little().start().evaluate("field[count(players), 1]")


def test_a_card_in_a_slot_is_pointed_at_by_the_slot():
    rules = (
        "actions: {deed: {swap: {with: {one: cards(field), other: cards(field) - one}, blind: [one, other], do: skip}}}"
    )
    state = played(rules, {"field[1, 1]": "r1-", "field[2, 3]": "r2"})
    assert "swap field[1, 1], field[2, 3]" in offered(state)
    state.play("swap field[1,1],field[2,3]")


def test_a_deal_to_every_slot_is_one_sentence():
    state = played("go: [shuffle deck, deal 1 from deck to field face down]", {}, "p1: go")
    assert told(state)[1:] == ["the field gets nine cards face down"]
    slot = state.view(0)["zones"]["field[2, 3]"]
    assert (slot["row"], slot["column"], slot["grid"]) == (2, 3, {"rows": 3, "columns": 3, "open": False})


def test_cards_can_start_in_a_slot_of_each_players_grid():
    rules = """
        cards:
          castle: {starts_in: "players.realm[0,0]"}
          well: {starts_in: "field[2, 3]"}
    """
    state = little(rules).start()
    assert state.evaluate("[top(p4.realm[0, 0]), top(face_up(field[2, 3]))]") == ["castle", "well"]
