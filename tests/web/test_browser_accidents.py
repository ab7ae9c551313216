"""No move is made by accident."""

import pytest

from interpreter import load
from tests.web.hosting import edit, eventually
from tests.web.playing import PHONE, Hand, opened_at


def texts(hosted):
    return [move.text for move in hosted.table.state.history]


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_second_click_of_a_double_click_answers_nothing(host, visit, expect, duel):
    edit(duel, "do: {offer: tactics, prompt: Your tactic?}", "do: {repeat: [{choose: card, from: hand}], times: 3}")
    hosted = host(duel, "person person")
    page = visit(hosted.designer)
    page.mouse.click(*middle(page.locator("#hand .target").first))
    hosted.designer.until(lambda shown: shown["question"].endswith(".1"))
    expect(page.locator("#log")).to_contain_text("chooses")
    expect(page.locator("#hand .target")).to_have_count(4)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("#hand .target")).to_have_count(4)
    page.locator("#hand .target").last.click()
    hosted.designer.until(lambda shown: shown["question"].endswith(".2"))
    assert len(texts(hosted)) == len(set(texts(hosted))) == 2


@pytest.mark.parametrize(
    "game, given, at, moves, part",
    [
        ("seasalt", {"piles[1]": ["crab black"]}, "take_a_card", [], "[data-zone='piles[1]']"),
        (
            "six-nimmt",
            {"p1.hand": ["ox 1"], "p2.hand": ["ox 2"]} | {f"rows[{n}]": [f"ox {n}0"] for n in range(1, 5)},
            "turn",
            ["ox 1", "ox 2"],
            "[data-zone='rows[2]']",
        ),
        (
            "love-letter",
            {"p1.hand": ["priest"], "p2.hand": ["king"], "p2.discards": ["baron"]},
            "turn",
            ["priest"],
            "[data-seat='1']",
        ),
    ],
    ids=["pile", "row", "seat"],
)
def test_a_tap_reads_a_card_and_only_the_button_plays(host, visit, expect, game, given, at, moves, part):
    state = load(game).start(2, 1, given=given, at=at)
    for move in moves:
        state.play(move, state.decisions[0].player)
    hosted = opened_at(host(game, "person person"), state)
    page = visit(hosted.seat(0), **PHONE)
    card = page.locator(f"{part}.target [data-card]").first
    card.tap()
    expect(page.locator("#preview [data-card]")).to_have_attribute("data-card", card.get_attribute("data-card"))
    page.get_by_role("button", name="Cancel").tap()
    spot = middle(card)
    for _ in range(2):
        page.touchscreen.tap(*spot)
    expect(page.locator(".held")).to_have_count(int(page.locator("[data-key=confirm]").count()))
    assert texts(hosted) == moves
    if not page.locator(".held").count():  # On a slow machine the two taps are not a double one, and undo each other.
        card.tap()
    page.locator("[data-key=confirm]").tap()
    eventually(lambda: len(texts(hosted)) == len(moves) + 1)


def test_a_pick_of_several_is_counted_and_can_be_cancelled(host, visit, expect):
    hosted = host("hearts", "person person person person")
    page = visit(hosted.seat(0))
    hand, confirm = Hand(page), page.locator("[data-key=confirm]")
    cards = [card.get_attribute("data-card") for card in page.locator("#hand .target").all()]

    def pick(*places):
        for place in places:
            hand.press(f"card p1.hand {cards[place]} #0")

    pick(0, 2)
    expect(page.locator("#prompt")).to_contain_text("2 of 3 picked")
    expect(confirm).to_be_disabled()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#prompt")).to_contain_text("0 of 3 picked")
    pick(4, 5, 6)
    expect(page.locator("#hand .target")).to_have_count(3)
    pick(5)
    expect(page.locator("#hand .target")).to_have_count(13)
    pick(9)
    expect(confirm).to_be_enabled()
    assert texts(hosted) == []
    confirm.click()
    expect(page.locator("#hand .chosen")).to_have_count(3)
    assert texts(hosted) == [cards[4], cards[6], cards[9]]


def test_two_tabs_on_one_seat_report_no_refusal(host, visit, expect):
    hosted = host("seasalt", "person random", 4)
    hosted.designer.asked()
    first = visit(hosted.designer)
    second = visit(hosted.designer, context=first.context)
    held = []
    second.route("**/move", lambda route: held.append(route))  # Its pass arrives after the other tab's.
    first.locator("[data-zone='piles[1]'] .card").click()
    hosted.designer.until(lambda shown: sum(move.player == 0 for move in hosted.table.state.history) > 2)
    expect(second.locator("#log")).to_contain_text("p1 takes")
    second.wait_for_function("() => document.querySelector('.target')")
    with second.expect_response("**/move") as response:
        for route in held:
            route.continue_()
    assert response.value.status == 200
    for page in (first, second):
        expect(page.locator(".notice")).to_have_count(0)
