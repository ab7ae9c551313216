"""Plays in Chromium, as people do."""

import random

from interpreter import load
from interpreter.examples import examples_in, run_examples
from interpreter.looks import looks
from tests.web.hosting import edit, eventually
from tests.web.playing import PHONE, play_to_the_end


def fits(found):
    assert found["fits"]


def test_sea_salt_is_played_to_the_end_by_clicking(host, visit, expect):
    hosted, dice = host("seasalt", "person greedy", 4, {"target": "15"}), random.Random(1)
    page = visit(hosted.designer)

    def eagerly(keys):
        return dice.choice([key for key in keys if key != "move done"] or keys)

    assert play_to_the_end(page, hosted.table, eagerly, each=fits) > 20
    state = hosted.table.state
    assert {move.action for move in state.history if move.player == 0} >= {"draw two", "take from", "play"}
    expect(page.locator("#pad .final td")).to_have_text([str(score) for score in state.result.scores])


def test_amul_for_eight_is_played_to_the_end_on_a_laptop(host, visit, expect):
    hosted = host("amul", "person" + " random" * 7)
    page = visit(hosted.designer)
    assert play_to_the_end(page, hosted.table, random.Random(1).choice, each=fits) >= 27
    expect(page.locator("#pad .final td")).to_have_text([str(score) for score in hosted.table.state.result.scores])
    page.get_by_role("button", name="See the table").click()
    for part in ("#prompt", "#pad .final", "#log li:last-child", '[data-seat="7"]', "#own"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#dock")).to_have_attribute("data-stage", "asked")


def test_two_people_choose_at_once_and_lose_nothing_to_a_reload_or_an_outage(host, visit, expect):
    hosted = host("amul", "person person random")
    laptop, phone = visit(hosted.seat(0)), visit(hosted.seat(1), **PHONE)
    hands = [hosted.table.state.evaluate(f"cards(p{seat}.hand)") for seat in (1, 2)]
    for page, hand in zip((laptop, phone), hands, strict=True):
        assert sorted(card.get_attribute("data-card") for card in page.locator("#hand [data-card]").all()) == sorted(
            hand
        )
        expect(page.locator("#rivals [data-card]")).to_have_count(0)
        expect(page.locator("#tools button")).to_have_text(["Help", "Notes", "Seats"])
    expect(phone.locator("#hand [data-card]").last).to_be_in_viewport(ratio=1)

    laptop.locator(f'#hand [data-card="{hands[0][0]}"]').first.click()
    expect(laptop.locator("#prompt")).to_contain_text("Waiting for p2")
    laptop.reload()
    expect(laptop.locator("#hand .chosen")).to_have_attribute("data-card", hands[0][0])

    laptop.context.set_offline(True)
    expect(laptop.locator(".notice")).to_contain_text("connection is lost")
    phone.locator(f'#hand [data-card="{hands[1][0]}"]').first.tap()
    phone.locator("[data-key=confirm]").tap()
    expect(phone.locator("#hand [data-card]")).to_have_count(5)
    laptop.context.set_offline(False)
    expect(laptop.locator("#hand .card")).to_have_count(5)
    expect(laptop.locator(".notice")).to_have_count(0)
    told = hosted.seat(0).until(lambda shown: 2 not in shown["view"]["waiting"])["events"]
    sentences = [event["sentence"] for event in told if not event["minor"] and event["type"] != "turn"]
    expect(laptop.locator("#log [data-event]")).to_have_text(sentences)


def test_the_file_is_edited_in_mid_game(host, visit, expect, duel):
    hosted = host(duel, "person person")
    page, guest = visit(hosted.designer), visit(hosted.seat(1))
    page.get_by_role("button", name="Thrust").click()
    page.locator("#hand .target").first.click()
    expect(page.locator("#pad .kept").first.locator("td")).to_have_text(["1", "0"])

    edit(duel, "add prize to won", "add przie to won")
    expect(page.locator(".notice.problem")).to_contain_text("do: [move card to field, add przie to won]")
    guest.get_by_role("button", name="Thrust").click()
    guest.locator("#hand .target").first.click()
    expect(page.locator("#pad .kept").first.locator("td")).to_have_text(["1", "1"])
    expect(guest.locator(".notice")).to_have_count(0)

    edit(duel, "add przie to won", "add 5 * prize to won")
    for each in (page, guest):
        expect(each.locator("#pad .kept").first.locator("td")).to_have_text(["5", "5"])
    expect(page.locator(".notice")).to_contain_text(["Every move still stands"])
    expect(page.locator(".notice.problem")).to_have_count(0)


def test_every_kind_of_move_is_made_by_keyboard(host, visit, expect, duel):
    hosted = host(duel, "person person")
    page, state = visit(hosted.designer, reduced_motion="no-preference"), hosted.table.state
    hand = sorted(state.evaluate("cards(p1.hand)"), key=lambda card: int(card.split()[1]))
    for key in ("1", "Escape", "ArrowRight", "ArrowRight", "ArrowRight", "Enter", "1"):
        page.keyboard.press(key)
    expect(page.locator("#prompt")).to_contain_text("Waiting for p2")
    page.get_by_label("See the table").select_option("as p2")
    page.get_by_role("button", name="Boast").press("Enter")
    page.keyboard.press("3")
    expect(page.locator("#prompt")).to_contain_text("Waiting for p1")
    page.get_by_label("See the table").select_option("as p1")
    page.get_by_role("button", name="Rob").press("Enter")
    expect(page.locator(".tray .back")).to_have_count(4)
    page.keyboard.press("2")
    expect(page.locator("#hand .card")).to_have_count(3)
    assert [move.text for move in state.history] == [f"cross {hand[2]}, {hand[0]}", "boast 3", "rob", "card 2"]


def test_the_designers_tools(host, visit, expect, duel, tmp_path):
    hosted = host(duel, "person random")
    page = visit(hosted.designer)

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    def saved(name):
        with page.expect_download() as download:
            press(name)
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        return path

    press("All cards")
    expect(page.locator("#rivals [data-card]")).to_have_count(4)
    press("Hint")
    expect(page.locator("#prompt")).to_contain_text("Hint: Thrust")
    page.locator("button.hinted").click()
    page.locator(".card.hinted").click()
    expect(page.locator("#own .fact").first).to_have_text("won 1")
    hosted.designer.asked()
    recording = saved("Save")
    press("Example")
    assert [outcome.passed for outcome in run_examples(load(duel), examples_in(saved("Save file")))] == [True]
    press("Close")
    press("Undo")
    expect(page.locator("#own .fact").first).to_have_text("won 0")
    with page.expect_file_chooser() as chooser:
        press("Open")
    chooser.value.set_files(recording)
    expect(page.locator("#own .fact").first).to_have_text("won 1")
    press("Seats")
    page.get_by_label("Who plays p2").select_option("a friend")
    expect(page.get_by_label("Link for p2")).to_have_value(
        eventually(lambda: hosted.table.seating.links[1] and hosted.seat(1).url)
    )
    press("Close")
    press("New")
    page.get_by_role("combobox", name="Players").select_option("3")
    press("Deal")
    expect(page.locator("#rivals .seat")).to_have_count(2)


def test_text_from_the_file_stays_text_and_pictures_show(host, visit, expect, duel):
    markup = "<marquee>x</marquee>"
    (duel.parent / "pike.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    edit(duel, "text: Beats a lower pike.", f'image: pike.svg, name: "{markup}", text: "{markup}"')
    edit(duel, "name: Duel", f'name: "{markup}"\nabout: "{markup}"')
    edit(duel, "Your tactic?", f'"{markup}"')
    page = visit(host(duel, "person random").designer)
    page.keyboard.press("?")
    for part in ("#title", "#prompt", "#log", "#hand", "#dialog"):
        expect(page.locator(part)).to_contain_text(markup)
    expect(page.locator("marquee")).to_have_count(0)
    expect(page.locator("#hand img").first).to_have_js_property("naturalWidth", 9)


def test_fronts_and_backs_have_the_colours_of_printed_cards(host, visit, expect, duel):
    def css(paint):
        return "rgb({}, {}, {})".format(*bytes.fromhex(paint.colour[1:]))

    edit(duel, "  pike: {vary: {power: 1..12}, text: Beats a lower pike.}", "  red: {copies: 12, back: blue}")
    [look] = looks(load(duel).rules).values()
    page = visit(host(duel, "person person").designer)
    expect(page.locator("#hand .name").first).to_have_css("background-color", css(look.paint))
    expect(page.locator("[data-zone=deck] .back")).to_have_css("background-color", css(look.back_paint))
