"""Grids, columns, face-down cards, hints, and what a team shares."""

from tests.web.playing import PHONE, Hand, last_move, seated

REALMS = """
name: Realms
players: 4
teams: 2
cards: {farm: {copies: 12}, wood: {copies: 12}}
zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}
  chest: {per: team, visible: all}
  realm: {per: player, grid: up to 3 x 3, visible: all}
variables:
  coins: {per: team, start: 0}
actions:
  plan:
    save: {do: add 1 to coins}
    spend: {do: subtract 1 from coins}
phases:
  game:
    - deal 2 from deck to players.hand
    - deal 1 from deck to p1.chest
    - repeat:
        - {choose: slot, by: p3, from: p3.realm where empty(it)}
        - move top(p3.hand) to slot
      times: 2
    - {offer: plan, by: players}
    - {offer: plan, by: p1}
winner: {most: coins}
"""


def test_hints_are_on_the_backs_of_my_cards_and_under_theirs_for_the_others(host, visit, expect):
    hand = ["firework red 1", "firework blue 1", "firework red 4"]
    hosted = seated(host, "hanabi", given={"p1.hand": ["firework green 2"], "p2.hand": hand}, at="turn")
    teller = visit(hosted.seat(0))
    expect(teller.locator("[data-zone='p2.hand'] [data-card]")).to_have_count(3)
    pointer = Hand(teller)
    pointer.press("player 1 #0")
    pointer.press("colour red")
    assert last_move(hosted, 1) == "hint colour p2, red"
    expect(teller.locator("[data-zone='p2.hand'] figcaption span")).to_have_text(["R", "R"])
    told = visit(hosted.seat(1), **PHONE)
    expect(told.locator("#hand .hints")).to_have_text(["red", "YGWB", "red"])
    expect(told.locator("#hand [data-card]")).to_have_count(0)
    expect(told.locator("#hand .fresh")).to_have_count(2)
    told.locator("#hand .back").last.tap()
    expect(told.locator("#preview")).to_contain_text("Colour: red. It can still be: firework red 1")


def test_a_card_that_i_cannot_see_is_played_by_its_place(host, visit, expect):
    hosted = seated(host, "hanabi")
    page = visit(hosted.seat(0))
    page.locator("#hand .back").nth(3).click()
    expect(page.locator(".tray")).to_have_count(0)
    assert last_move(hosted, 1) == "play card 4"


def test_a_run_moves_between_columns_and_the_stock_is_drawn_from(host, visit, expect):
    given = {"columns[1]": ["spades 7", "hearts 8", "clubs 2 face down"], "columns[5]": ["clubs 9"]}
    hosted = seated(host, "klondike", 1, given=given, at="turn")
    page, column = visit(hosted.seat(0), **PHONE), "[data-zone='columns[1]'] .card"
    tops = [card.bounding_box()["y"] for card in page.locator(column).all()]
    assert tops[0] < tops[1] < tops[2] < tops[0] + page.locator(column).first.bounding_box()["height"]
    expect(page.locator(column).first).to_have_attribute("aria-label", "A hidden card ")
    assert len({round(zone.bounding_box()["y"]) for zone in page.locator(".columns .zone").all()}) == 1
    hand = Hand(page, touch=True)
    for key in ["card columns[1] hearts 8 #0", "zone columns[5] #0", "confirm"]:
        hand.press(key)
    assert last_move(hosted, 1) == "move hearts 8, columns[5]"
    page = visit(seated(host, "klondike", 1).seat(0), **PHONE)
    hand = Hand(page, touch=True)
    for key in ["zone stock #0", "confirm"]:
        hand.press(key)
    expect(page.locator("[data-zone=waste] [data-card]")).to_have_count(1)


def test_a_slot_that_can_mean_two_moves_asks_which(host, visit, expect):
    hosted = seated(host, "skyjo")
    page = visit(hosted.seat(0))
    hand = Hand(page)
    boxes = [slot.bounding_box() for slot in page.locator("#middle .slot").all()]
    assert [len({round(box[axis]) for box in boxes}) for axis in "yx"] == [3, 4]
    for key in ("zone p1.layout[1, 1] #0", "zone p1.layout[2, 3] #0"):
        hand.press(key)
    page.locator("[data-key=confirm]").click()
    last_move(hosted, 2)
    for slot in ("1, 1", "1, 2"):
        hosted.seat(1).play(f"p2.layout[{slot}]")
    if hosted.table.state.decision(1):
        hosted.seat(1).play("take p2.layout[1, 1]")
    expect(page.locator("#middle .slot [data-card]")).to_have_count(2)
    expect(page.locator("#rivals .slot [data-card]")).to_have_count(2)
    page.locator("[data-zone=deck].target").click()
    expect(page.locator("[data-zone='p1.drawn'] [data-card]")).to_have_count(1)
    made = len(hosted.table.state.history)
    hand.press("zone p1.layout[3, 4] #0")
    expect(page.locator("#buttons .move > span")).to_have_text(["Keep row 3, column 4", "Turn row 3, column 4"])
    page.get_by_role("button", name="Turn row 3").click()
    assert last_move(hosted, made + 1) == "turn p1.layout[3, 4]"


def test_a_grid_that_grows_what_a_team_shares_and_a_sealed_offer(host, visit, expect, tmp_path):
    (tmp_path / "realms.yaml").write_text(REALMS)
    hosted = host(tmp_path / "realms.yaml", "person " * 4)
    page = visit(hosted.seat(2))
    hand, slots = Hand(page), page.locator("#middle .slot")
    expect(page.locator("#own [data-zone='p1.chest']")).to_contain_text("team's chest")
    expect(slots).to_have_count(1)
    hand.press("zone p3.realm[0, 0] #0")
    expect(slots).to_have_count(5)
    hand.press("zone p3.realm[-1, 0] #0")
    expect(slots).to_have_count(2)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#prompt")).to_contain_text("You chose save. Waiting for")
    for seat, move in [(0, "save"), (1, "spend"), (3, "spend")]:
        hosted.seat(seat).play(move)
    expect(page.locator("#pad .kept td")).to_have_text(["2", "-2", "2", "-2"])


def test_all_cards_turns_a_layout_over_and_it_can_be_written_as_an_example(host):
    hosted = seated(host, "klondike", 1, moves=["draw"])
    column = hosted.designer.look("open=1")["view"]["zones"]["columns[7]"]
    assert column["cards"] == hosted.table.state.evaluate("cards(columns[7])")
    assert column["face_up"] == [True] + [False] * 6
    assert "face down" in hosted.designer.post("example")[1]["text"]
