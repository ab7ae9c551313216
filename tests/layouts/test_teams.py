import pytest

from interpreter import SetupError
from tests.layouts.table import little, pips, played, told


def test_partners_share_a_variable_and_a_zone():
    state = played("go: [add 2 to bags, move top(table) to kitty]", {"table": "r1"}, "p1: go")
    assert state.evaluate("players.bags") == [2, 0, 2, 0]
    assert state.evaluate("[teams.bags, (count(each.kitty) for each in players)]") == [[2, 0], [1, 0, 1, 0]]
    assert told(state, 1) == ["p1 and p3's bags are now 2", "p1 puts red pip 1 in their kitty"]


@pytest.mark.parametrize(
    ("zone", "seers"),
    [("{per: team}", [0, 2]), ("{per: player, visible: team}", [0, 2]), ("{per: team, visible: others}", [1, 3])],
)
def test_who_sees_a_teams_cards(zone, seers):
    state = played(f"zones: {{kitty: {zone}}}", {"p1.kitty": "r1"})
    assert [seat for seat in range(4) if state.view(seat)["zones"]["p1.kitty"]["cards"] != [None]] == seers
    assert state.view(None)["zones"]["p1.kitty"]["cards"] == [None]


@pytest.mark.parametrize(
    ("teams", "winners"), [("2", [0, 2]), ("[1, 1, 2, 2]", [0, 1]), ("[7, 2, 2, 2]", [0]), ("1", [0, 1, 2, 3])]
)
def test_a_team_wins_together(teams, winners):
    state = played(f"teams: {teams}\ngo: win me", {}, "p1: go")
    assert list(state.result.winners) == state.evaluate("team(p1)") == winners


def test_the_acting_player_stands_for_their_team_in_a_trigger():
    rules = """
        variables: {last: {type: players}}
        triggers: {note: {after: card enters kitty, do: add me to last}}
        give: [move top(deck) to kitty, move top(deck) to left(me).kitty]
        go: run give as p3
    """
    assert played(rules, {}, "p1: go").evaluate("last") == [2, 1]


def test_given_takes_either_partners_name_but_not_both():
    state = little().start(given={"p3.kitty": pips("r1"), "p4.bags": 5})
    assert state.evaluate("[count(p1.kitty), p2.bags]") == [1, 5]
    with pytest.raises(SetupError, match=r"`p1.bags` and `p3.bags` are the same"):
        little().start(given={"p1.bags": 1, "p3.bags": 2})
