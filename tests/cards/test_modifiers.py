import pytest

from tests.cards.table import offered, played

ONE = {"p1.board": ["ogre"]}


def test_the_layers_do_not_go_by_the_order_of_the_file():
    rules = """
        abilities:
          cap: {modify: power, at_most: 12}
          floor: {modify: power, at_least: 7 * base}
          more: {modify: power, by: 3}
          fixed: {modify: power, to: 5}
    """
    state = played(rules, {"table": ["ogre", "elf", "imp"]}, "p1: go")
    assert state.evaluate("table.power") == [12, 8, 8]
    assert state.view(0)["zones"]["table"]["state"] == [{"power": 12}, {"power": 8}, {"power": 8}]


def test_an_aura_may_read_another_modified_value():
    rules = """
        elf: {wings: {in: board, modify: flying, of: board, to: true}}
        ogre: {dive: {in: board, modify: power, by: 5, when: this.flying}}
        go: [add top(board).power to log, move bottom(board) to grave, add top(board).power to log]
    """
    assert played(rules, {"p1.board": ["ogre", "elf"]}, "p1: go").evaluate("log") == [7, 2]


@pytest.mark.parametrize(
    ("time", "powers"),
    [
        ("until go ends", [2, 2, 2, 2]),
        ("until turn ends", [5, 2, 2, 2]),
        ("until my turn starts", [5, 5, 5, 2]),
        ("", [5, 5, 5, 5]),
    ],
)
def test_how_long_a_change_lasts(time, powers):
    state, found = played(f"go: modify power of board by 3 {time}", ONE, "p1: go"), []
    for _ in powers:
        found.append(state.evaluate("top(p1.board).power"))
        state.play("done")
    assert found == powers


@pytest.mark.parametrize("order", [1, -1])
def test_a_value_set_for_a_time_beats_one_set_for_good(order):
    steps = ["modify power of board to 9 until turn ends", "modify power of board to 0"][::order]
    state = played(f"go: {steps}", ONE, "p1: go")
    assert state.evaluate("top(p1.board).power") == 9
    state.play("done")
    assert state.evaluate("top(p1.board).power") == 0


def test_only_a_change_to_all_such_cards_goes_along_to_another_zone():
    rules = """
        go:
          - modify power of board by 10
          - modify power of all_cards where it.kind == ogre by 1 until turn ends
          - move board to grave
    """
    assert played(rules, {"p1.board": ["ogre", "elf"]}, "p1: go").evaluate("p1.grave.power") == [1, 3]


def test_definitions_change_for_some_players_or_for_all():
    rules = """
        define: {limit: 5 + life, price: 3}
        ogre: {tax: {in: board, modify: limit, of: others, by: -1}}
        go: [modify limit by 10 until turn ends, modify price to 1 until turn ends]
    """
    state = played(rules, ONE, "p1: go")
    assert state.evaluate("players.limit + price") == [15, 4, 4, 1]
    state.play("done")
    assert state.evaluate("players.limit + price") == [5, 4, 4, 3]


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ("power of board to 0", "p1's ogre has 0 power"),
        ("flying of board to false", "p1's ogre loses flying"),
        ("abilities of board to none until turn ends", "p1's ogre has no abilities until the turn ends"),
        ("abilities of board to elf", "p1's ogre has the abilities of the elf"),
    ],
)
def test_setting_a_value_is_told_whatever_the_value(change, sentence):
    events = played(f"go: modify {change}", ONE, "p1: go").events(1)
    assert [event["sentence"] for event in events if not event["minor"]][-1] == sentence


EVERY_SORT = """
    elf:
      rally: {in: board, modify: power, by: 10}
      farewell: {after: this leaves board, do: add 1 to log}
      hear: {in: board, after: rest starts, do: add 2 to log}
      stop: {in: board, instead: rest, do: [add 3 to log, run base]}
      flee with: {in: board, action: deed}
    actions: {deed: {go: {do: run go}, leave: {do: [run rest, add top(board).power to log, move board to grave]}}}
    rest: skip
    go: modify abilities of board to %s
"""


def test_a_card_loses_every_sort_of_ability():
    state = played(EVERY_SORT % "none", {"p1.board": ["elf"]}, "p1: go")
    assert offered(state) == ["go", "leave", "done"]
    assert state.view(1)["zones"]["p1.board"]["state"] == [{"abilities": None}]
    state.play("leave")
    assert state.evaluate("log") == [1]  # its printed power


def test_a_card_gets_every_sort_of_ability_from_another():
    state = played(EVERY_SORT % "top(table).abilities", ONE | {"table": ["elf"]}, "p1: go")
    assert offered(state) == ["go", "leave", "flee with ogre", "done"]
    state.play("leave")
    assert state.evaluate("log") == [3, 2, 12, 1]


def test_an_aura_takes_abilities_away_but_not_its_own():
    rules = """
        elf: {rally: {in: board, modify: power, by: 10}}
        ogre: {hush: {in: board, modify: abilities, of: cards(players.board), to: none}}
        go: [add top(p2.board).power to log, move board to grave, add top(p2.board).power to log]
    """
    assert played(rules, ONE | {"p2.board": ["elf"]}, "p1: go").evaluate("log") == [1, 11]


def test_a_view_leaves_out_a_value_that_a_hidden_card_could_change():
    state = played("elf: {plot: {in: hand, modify: power, of: board, by: 1}}", ONE | {"p1.hand": ["elf"]}, "p1: go")
    assert [state.view(seat)["zones"]["p1.board"]["state"] for seat in (0, 1)] == [[{"power": 3}], [{}]]
