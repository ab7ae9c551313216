"""The page teaches the game, and shows what has just happened."""

import random

import pytest

from interpreter import load
from tests.web.hosting import edit
from tests.web.playing import DESKTOP, PHONE, SIDEWAYS, opened_at

# Whether each card's text is there in full, at a size that can be read.
LEGIBLE = """(cards) => cards.map((card) => {
  const text = card.querySelector(".text");
  const [box, whole] = [text?.getBoundingClientRect(), card.getBoundingClientRect()];
  return Boolean(box?.height) && box.bottom <= whole.bottom && text.scrollHeight <= text.clientHeight + 1
    && parseFloat(getComputedStyle(text).fontSize) >= 9;
})"""


def overlap(one, other):
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def played(game, players, until, seed=1, **start):
    state, dice = load(game).start(players, seed, **start), random.Random(seed)
    while not until(state):
        state.play(dice.choice(state.decisions[0].moves))
    return state


def test_amul_is_explained_in_help_and_where_the_question_arises(host, visit, expect):
    page = visit(host("amul", "person random random", options={"rounds": "7"}).designer)
    expect(page.locator("#welcome")).to_contain_text("Have the most points after 7 rounds")
    page.get_by_role("button", name="How to play").click()
    expect(page.locator("#dialog h3")).to_contain_text(
        ["Goal", "A round", "Pick order", "Orders", "Majorities", "The end"]
    )
    expect(page.locator("#dialog dt")).to_contain_text(["Swords", "Letter", "Hand only", "Bazaar", "Mongols"])
    page.keyboard.press("Escape")
    expect(page.locator("#facts .fact")).to_contain_text(["round", "pick order", "marker"])
    for part, words in [
        ("[data-zone=bazaar] h3 [data-term]", "Only a card that says so"),
        ("#pad th:text-is('arabs')", "8, 4, 2, 0"),
        ("#facts .fact:has-text('marker')", "without swords"),
        ("#middle [data-card='rider P']", "the earliest letter picks first"),
    ]:
        page.locator(part).hover()
        expect(page.locator("#preview")).to_contain_text(words)
    page.reload()
    expect(page.locator("#hand .target")).to_have_count(6)
    expect(page.locator("#welcome")).to_be_hidden()


def test_a_game_without_words_gets_an_outline(host, visit, expect, duel):
    edit(duel, "  field: {visible: all}", "  field: {visible: all}\n  constructor: {visible: all}")
    page = visit(host(duel, "person random").designer)
    page.keyboard.press("?")
    expect(page.locator("#dialog")).to_contain_text("The player with the highest won wins.")
    expect(page.locator("#dialog")).to_contain_text("Only its owner sees its cards.")


def test_a_trick_stays_in_sight_and_the_end_of_hearts_is_explained(host, visit, expect):
    state = played(
        "hearts",
        4,
        lambda state: state.evaluate("count(cards(players.won))") == 48 and state.evaluate("count(trick)") == 1,
    )
    hosted = opened_at(host("hearts", "person person person person"), state)
    page = visit(hosted.seat(0))
    trick = [move.text for move in state.history[-5:-1]]
    assert [card.get_attribute("data-card") for card in page.locator("#trick [data-card]").all()] == trick
    expect(page.locator("#trick")).to_contain_text("takes the trick")
    while decisions := hosted.table.state.decisions:
        hosted.seat(decisions[0].player).play(decisions[0].moves[0].text)
    expect(page.locator("#recap")).to_contain_text("Your final score is 26 less your points")
    expect(page.locator("#recap .closing")).to_contain_text("takes the trick")
    for seat, score in enumerate(hosted.table.state.result.scores):
        expect(page.locator(f"[data-receipt='{seat}'] .sum td")).to_have_text([str(26 - score), str(score)])


def test_the_end_of_a_round_is_shown_until_it_has_been_seen(host, visit, expect):
    state = played("sushi-go", 2, lambda state: state.evaluate("count(p1.hand)") == 1 and len(state.decisions) == 1)
    hosted = opened_at(host("sushi-go", "person person"), state)
    page = visit(hosted.seat(0))
    hosted.seat(1).play(state.decisions[0].moves[0].text)
    for _ in range(2):
        expect(page.locator("#recap h2")).to_have_text("Round 1 is over")
        expect(page.locator("#recap .closing")).to_contain_text(
            f"p2 has {hosted.table.state.evaluate('p2.eaten')} points"
        )
        expect(page.locator("[data-receipt='1'] .terms .chip").first).to_be_visible()
        expect(page.locator(".target")).to_have_count(0)
        page.reload()
    page.locator("#buttons").get_by_role("button", name="Continue").click()
    expect(page.locator("#hand .target")).to_have_count(10)


def test_a_tie_in_amul_is_explained_with_the_working(host, visit, expect):
    given = {"round": 9, "p1.hand": ["jewels", "silver"], "p2.hand": ["jewels", "sword C"], "p3.hand": ["jewels"]}
    state = load("amul").start(3, 1, given=given, at="play")
    for seat in range(3):
        state.play("jewels", seat)
    page = visit(opened_at(host("amul", "person person person"), state).seat(0), **PHONE)
    expect(page.locator(".verdict")).to_have_text(
        "p1 and p2 tie on points, with 3. The tie goes to the highest on swords: p1 has 0 and p2 has 1."
    )
    expect(page.locator("[data-receipt='0'] tr").first.locator("> *")).to_have_text(["blue", "Silver", "3"])
    page.get_by_role("button", name="See the table").tap()
    expect(page.locator("#recap")).to_be_hidden()


@pytest.mark.parametrize("size", [DESKTOP, PHONE, SIDEWAYS], ids=["desktop", "phone", "sideways"])
def test_six_at_amul_can_read_their_cards_and_the_prompt(host, visit, expect, size):
    state = played("amul", 6, lambda state: state.evaluate("round") == 7 and state.evaluate("count(market)") == 9)
    seat = state.decisions[0].player
    page = visit(opened_at(host("amul", "person " * 6), state).seat(seat), **size)
    cards = page.locator("#hand [data-card], .target")
    assert cards.count() > 9
    assert set(cards.evaluate_all(LEGIBLE)) == {True}
    for card in (page.locator("#hand [data-card]").first, page.locator(".target").last):
        (card.hover if size is DESKTOP else card.tap)()
        expect(page.locator("#preview [data-card]")).to_have_attribute("data-card", card.get_attribute("data-card"))
        assert not overlap(page.locator("#preview").bounding_box(), page.locator("#dock").bounding_box())
        if size is not DESKTOP:
            page.locator("#preview").tap()
    for part in ("#prompt", "#hand [data-card] >> nth=-1"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
