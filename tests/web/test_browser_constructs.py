"""State on cards, like cards told apart, reactions, a supply, lanes, teams and sets."""

import random

import pytest

from tests.web.hosting import edit
from tests.web.playing import DESKTOP, PHONE, Hand, last_move, opened_at, seated

BATTLE = {
    "p1.hand": ["bolt"],
    "p1.turns_taken": 5,
    "p2.board": ["ogre", "ogre", "ogre", "captain"],
    "p2.board[2].damage": 2,
    "p2.armoury": ["sword"],
    "p2.armoury[1].bearer": "p2.board[4]",
}


def test_counters_changed_values_and_attachments_are_on_their_cards(host, visit, expect):
    page = visit(seated(host, "duel", given=BATTLE, at="turn").seat(0))
    board = page.locator("#middle [data-zone='p2.board']")
    expect(board.locator(".marks")).to_have_text(["damage 2"])
    expect(board.locator("[data-card=ogre] [data-way=up]")).to_have_text(["attack 5"] * 3)
    bearer = board.locator(".bearer")
    assert bearer.locator("[data-card]").evaluate_all("all => all.map(e => e.dataset.card)") == ["captain", "sword"]
    expect(page.locator("[data-card=sword]")).to_have_count(1)
    expect(page.locator("[data-zone=reserve]")).to_have_count(0)
    board.locator("[data-card]:has(.marks)").hover()
    expect(page.locator("#preview")).to_contain_text("Attack 5 (Printed: 4.)")
    expect(page.locator("#preview")).to_contain_text("Damage 2 It stays until")


def test_each_of_several_like_cards_plays_its_own_move(host, visit, expect):
    hosted = seated(host, "duel", given=BATTLE, at="turn", moves=["play bolt", "done"])
    asked, page = hosted.table.state.copy(), visit(hosted.designer)
    hand, ogres = Hand(page), page.locator("#middle [data-card=ogre].target")
    for clicked, move in enumerate(["ogre", "ogre (2)", "ogre"]):
        expect(ogres).to_have_count(3)
        hand.press(ogres.nth(clicked).get_attribute("data-key"))
        assert last_move(hosted, 3) == move
        opened_at(hosted, asked)
        expect(page.locator("#log")).not_to_contain_text("chooses")


def test_a_reaction_shows_what_is_answered(host, visit, expect):
    given = {"p1.hand": ["wolf"], "p2.hand": ["denial"], "p1.turns_taken": 5, "p2.mana": 2}
    hosted = seated(host, "duel", given=given, at="turn", moves=["play wolf"])
    player, rival = visit(hosted.seat(0)), visit(hosted.seat(1))
    expect(rival.locator("#prompt")).to_contain_text("Do you answer a wolf?")
    expect(rival.locator("#log")).to_contain_text("wolf")
    expect(rival.locator("[data-zone=stack] [data-card]")).to_have_attribute("data-card", "wolf")
    expect(player.locator("#prompt")).to_contain_text("Waiting for p2")
    rival.get_by_role("button", name="Pass").click()
    expect(player.locator("#buttons button").last).to_have_text("Done")


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_supply_of_17_piles_is_all_in_sight(host, visit, expect, size):
    hosted = seated(host, "dominion", moves=["done"])
    page = visit(hosted.seat(0), **size)
    piles = page.locator(".supply .stock")
    expect(piles).to_have_count(17)
    for pile in (piles.first, piles.last):
        expect(pile).to_be_in_viewport(ratio=0.99)
    silver = page.locator("[data-zone='supply[silver]']")
    expect(silver.locator(".coin, .size")).to_have_text(["3", "40"])
    hand = Hand(page, size is PHONE)
    hand.press(silver.locator(".target").get_attribute("data-key"))
    if size is PHONE:
        hand.press("confirm")
    expect(silver.locator(".size")).to_have_text("39")


def test_a_pile_that_has_run_out_keeps_its_place(host, visit, expect):
    given = {"supply[curse]": ["curse"], "supply[province]": ["province"], "p1.hand": ["copper"]}
    page = visit(seated(host, "dominion", given=given, at="turn", moves=["done", "buy curse"]).seat(0))
    expect(page.locator(".spent")).to_have_text(["curse"])


def test_zones_with_one_key_lie_in_one_lane(host, visit):
    page = visit(seated(host, "lost-cities").seat(0), **PHONE)
    names = ["p2.expeditions[green]", "piles[green]", "p1.expeditions[green]"]
    boxes = [page.locator(f"[data-zone='{name}']").bounding_box() for name in names]
    assert len({round(box["x"]) for box in boxes}) == 1
    assert boxes[0]["y"] < boxes[1]["y"] < boxes[2]["y"]


def test_partners_are_named_and_win_together(host, visit, expect):
    hosted = seated(host, "spades", 4)
    page = visit(hosted.seat(0))
    expect(page.locator(".seat .team")).to_have_text(["with p4", "your partner", "with p2", "with p3"])
    state, dice = hosted.table.state.copy(), random.Random(1)
    while not state.over:
        state.play(dice.choice(state.decisions[0].moves))
    opened_at(hosted, state)
    first, second = (f"p{seat + 1}" for seat in state.result.winners)
    expect(page.locator(".verdict")).to_contain_text(f"{first} and {second} are highest on")


def test_a_set_is_picked_under_its_condition(host, visit, expect, duel):
    paying = "{choose: paid, from: hand, count: any, where: sum(paid.power) == 9}"
    edit(duel, "{offer: tactics, prompt: Your tactic?}", paying)
    hands = {"p1.hand": ["pike 1", "pike 2", "pike 6", "pike 8", "pike 12"], "p2.hand": ["pike 9"]}
    hosted = seated(host, duel, given=hands, at="bout")
    page = visit(hosted.seat(0))
    hand, open_cards = Hand(page), page.locator("#hand .target:not(.held) .big")
    expect(open_cards).to_have_text(["1", "2", "6", "8"])
    hand.press("card p1.hand pike 2 #0")
    expect(open_cards).to_have_text(["1", "6"])
    hand.press("card p1.hand pike 6 #0")
    expect(page.locator("#prompt")).to_contain_text("2 picked")
    expect(page.locator("[data-key=confirm]")).to_be_disabled()
    hand.press("card p1.hand pike 1 #0")
    assert hosted.table.state.history == []
    page.locator("[data-key=confirm]").click()
    expect(page.locator("#prompt")).to_contain_text("Waiting for p2")
    assert [move.text for move in hosted.table.state.history][:3] == ["pike 2", "pike 6", "pike 1"]
