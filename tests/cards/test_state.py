"""Variables on cards, like cards, tokens and the set-up."""

import pytest

from interpreter import PlayError, SetupError, loads
from tests.cards.table import little, offered, played


def test_state_goes_along_to_a_zone_of_the_same_name_and_no_further():
    rules = """
        variables: {age: {per: card, reset: never}}
        go:
          - {for: card in board, do: [add 2 to card.damage, add 1 to card.age]}
          - move top(board) to p2.board
          - move board to grave
    """
    state = played(rules, {"p1.board": ["ogre", "elf"]}, "p1: go")
    assert state.evaluate("[p2.board.damage, p1.grave.damage, p1.grave.age]") == [[2], [0], [1]]


def test_a_phase_resets_every_card():
    rules = """
        variables: {tapped: {per: card, start: false, reset: turn}}
        go: {for: card in cards(players.board), do: set card.tapped to true}
    """
    state = played(rules, {"p1.board": ["ogre"], "p3.board": ["elf"]}, "p1: go")
    assert state.evaluate("cards(players.board).tapped") == [True, True]
    state.play("done")
    assert state.evaluate("cards(players.board).tapped") == [False, False]


ATTACHING = """
    variables: {bearer: {per: card, type: card}}
    actions: {deed: {go: {do: run go}, steal: {do: move board to p2.board}, kill: {do: move p2.board to grave}}}
    go: set top(table).bearer to top(%s)
"""


def test_an_attachment_follows_its_card_until_that_goes_to_another_zone():
    state = played(ATTACHING % "board", {"table": ["elf"], "p1.board": ["ogre"]}, "p1: go", "p1: steal")
    held = {"bearer": {"card": "ogre", "zone": "p2.board", "position": 0}}
    assert state.view(None)["zones"]["table"]["state"] == [held]
    state.play("kill")
    assert state.evaluate("top(table).bearer") is None


def test_an_attachment_to_a_hidden_card_is_an_error():
    with pytest.raises(PlayError, match="everyone"):
        little(ATTACHING % "hand").start(given={"table": ["elf"], "p1.hand": ["ogre"]}).play("go")


@pytest.mark.parametrize(
    ("zone", "visible", "seats"),
    [("board", "all", [0, 1]), ("board", "owner", [0]), ("board", "others", [1]), ("hand", "all", [0])],
)
def test_state_is_seen_with_its_zone_unless_visible_narrows_that(zone, visible, seats):
    rules = f"""
        variables: {{mark: {{per: card, visible: {visible}}}}}
        go: set top({zone}).mark to 7
    """
    state = played(rules, {f"p1.{zone}": ["ogre"]}, "p1: go")
    assert [seat for seat in (0, 1) if state.view(seat)["zones"][f"p1.{zone}"]["state"] == [{"mark": 7}]] == seats
    assert [seat for seat in (0, 1) if state.events(seat)[-1]["type"] == "change"] == seats


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"damage": 1}, "name the card by its place"), ({"p1.board[1].damage": 1}, "has no card 1")],
)
def test_given_state_must_name_a_card(given, cause):
    with pytest.raises(SetupError) as raised:
        little("go: skip").start(given=given)
    assert cause in f"{raised.value.message} {raised.value.help}"


PICKING = "go: [{choose: target, from: board}, add 1 to target.damage]"


def test_like_cards_are_one_move_for_each_different_state():
    given = {"p1.board": ["ogre", "ogre", "elf", "ogre", "ogre"], "p1.board[4].damage": 1}
    assert offered(played(PICKING, given, "p1: go")) == ["ogre", "ogre (2)", "elf"]
    assert played(PICKING, given, "p1: go", "p1: ogre (2)").evaluate("p1.board.damage") == [0, 0, 0, 2, 0]


def test_like_cards_differ_by_a_timed_modifier():
    rules = "go: [modify power of bottom(board) by 1 until turn ends, {choose: it_, from: board}, move it_ to grave]"
    state = played(rules, {"p1.board": ["ogre", "ogre"]}, "p1: go", "p1: ogre (2)")
    assert state.evaluate("p1.board.power") == [2]


def test_a_list_that_holds_one_of_two_like_cards_tells_them_apart():
    game = loads("""
        name: One is wounded
        players: 1
        cards: {ogre: {copies: 2}}
        zones: {board: {visible: all}, grave: {visible: all}}
        variables: {wounded: {type: cards}}
        phases:
          game:
            - add board[2] to wounded
            - {choose: target, from: board, by: p1}
            - {if: target in wounded, then: move target to grave}
        winner: {when: not empty(grave)}
    """)
    winners = {}
    for move in offered(game.start()):
        state = game.start()
        state.play(move)
        winners[move] = state.result.winners
    assert winners == {"ogre": [], "ogre (2)": [0]}


def test_tokens_run_out_and_come_back():
    rules = "go: [make 3 imp in board, add count(board) to log, destroy top(board), make imp in table]"
    state = played(rules, {}, "p1: go")
    assert state.evaluate("log + [count(p1.board), count(table), count(reserve)]") == [2, 1, 1, 0]


def test_a_new_deal_leaves_the_tokens_out():
    state = played("go: [make imp in board, move all_cards to deck]", {}, "p1: go")
    assert state.evaluate("[count(deck), count(reserve, imp)]") == [8, 2]


def test_cards_start_with_each_player_and_in_their_own_piles():
    rules = """
        zones: {supply: {per: kind, visible: all}, rows: {count: 2, visible: all}}
        cards:
          coin: {batches: [{copies: 2, starts_in: players.hand}, {copies: 5, starts_in: supply}]}
          gem: {starts_in: "rows[2]"}
        setup:
          - {random: picked, from: "[ogre, elf, gem]", count: 3}
          - move deck where it.kind in picked to supply[it.kind]
    """
    state = played(rules, {}, "p1: go")
    sizes = "(count(p.hand) for p in players) + (count(pile) for pile in supply) + count(rows[2])"
    assert state.evaluate(sizes) == [2, 2, 2, 4, 4, 0, 5, 0, 1]
    assert [event["sentence"] for event in state.events(1) if not event["minor"]] == ["the game is set up", "p1 goes"]
