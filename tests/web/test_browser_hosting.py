"""An evening at the table, as its host and their friends see it."""

import json

import pytest
import zxingcpp
from PIL import Image

from interpreter import load
from tests.web.hosting import Visitor, edit
from tests.web.playing import PHONE
from tests.web.proxy import Proxy

MARKUP = "<i>Ann</i> p1"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def hand_of(page):
    return sorted(card.get_attribute("data-card") for card in page.locator("#hand [data-card]").all())


def test_a_cut_game_is_returned_to_and_an_error_is_shown_again(host, visit, expect, duel):
    hosted = host(duel, "person random", options={"prize": "2"})
    page = visit(hosted.designer)
    hosted.designer.play("boast 3")
    edit(duel, "size: 1..3", "size: 1..2")
    expect(page.locator(".notice.news")).to_contain_text("keeping 0 of")
    hosted.designer.play("boast 1")
    press(page, "Lines")
    page.locator(".lines li", has_text="before an edit").get_by_role("button").click()
    expect(page.locator("#own .fact")).to_contain_text(["plan 3"])
    expect(page.locator("#flags button")).to_contain_text(["Other rules", "--set prize=2"])

    problem = page.locator(".notice.problem")
    edit(duel, "add prize", "add przie")
    problem.get_by_label("Dismiss").click()
    press(page, "Error")
    problem.get_by_label("Dismiss").click()
    edit(duel, "name: Duel", "name: Dual")
    expect(problem).to_contain_text("przie")
    edit(duel, "add przie", "add prize")
    edit(duel, "prize: 1", "prize: 5")
    expect(page.locator(".notice.news")).to_contain_text("--set prize=2` overrides what you edited")


def test_a_page_carries_on_when_its_table_is_killed_and_resumed(serve, visit, expect, duel):
    served = serve(duel, "--human", "all", "--port", 0)
    page = visit(served.links["p2"])
    served.designer.play("boast 2")
    expect(page.locator("#prompt")).to_have_text("Your tactic?")
    hand = hand_of(page)
    served.kill()
    expect(page.locator(".notice")).to_contain_text("connection is lost")
    serve(duel, "--resume")
    expect(page.locator(".notice")).to_have_count(0)
    assert hand_of(page) == hand
    press(page, "Rob")
    expect(page.locator("#log [data-type=action]")).to_have_text(["p1 boasts 2", "p2 robs"])


def test_an_old_save_waits_for_the_seats_to_be_checked(host, visit, expect, duel, tmp_path):
    state = load(duel).start(2, 1)
    state.play("boast 1")
    (tmp_path / "old.json").write_text(state.to_json())
    page = visit(host(duel, "person random").designer)
    with page.expect_file_chooser() as chooser:
        press(page, "Open")
    chooser.value.set_files(tmp_path / "old.json")
    page.locator(".notice.paused").get_by_role("button", name="Seats").click()
    page.get_by_label("Who plays p2").select_option("a friend")
    press(page, "Close")
    press(page, "Play on")
    expect(page.locator("#prompt")).to_have_text("Waiting for p2 (free seat)…")


def test_friends_join_by_the_qr_code_and_the_host_sees_no_hand_unasked(
    host, visit, expect, duel, tmp_path, monkeypatch
):
    monkeypatch.setattr("interpreter.web.company._GRACE_SECONDS", 0.2)
    hosted = host(duel, "person person", keep=tmp_path / "games")
    page = visit(hosted.designer)
    own = hand_of(page)
    press(page, "Seats")
    expect(page.locator(".invitation img")).not_to_have_js_property("naturalWidth", 0)
    page.locator(".invitation img").screenshot(path=tmp_path / "qr.png")
    [code] = zxingcpp.read_barcodes(Image.open(tmp_path / "qr.png"))
    assert code.text == hosted.invitation.url == page.get_by_label("Invitation", exact=True).input_value()
    phone = visit(hosted.invitation, ready="#seats button", **PHONE)
    phone.get_by_label("Your name").fill(MARKUP)
    phone.get_by_role("button", name="Take seat 2").tap()
    expect(phone.locator("#prompt")).to_have_text("Waiting for p1…")
    expect(page.locator(".seat-line").last).to_contain_text(f"{MARKUP}here")
    press(page, "Close")

    page.get_by_label("See the table").select_option(f"as {MARKUP}")
    assert hand_of(page) == own
    press(page, "Go ahead")
    expect(phone.locator(".notice")).to_contain_text([f"The host has looked at {MARKUP}'s cards.", "right now"])
    expect(page.locator("#own h2")).to_contain_text(MARKUP)
    page.reload()
    expect(phone.locator(".notice.looking")).to_have_count(0)
    expect(page.locator("#hand [data-card]")).to_have_count(4)
    assert hand_of(page) == own

    press(page, "Rob")
    expect(page.locator(".tray .back")).to_have_count(4)
    page.keyboard.press("1")
    expect(page.locator("#prompt")).to_have_text(f"Waiting for {MARKUP}…")
    page.locator("#log li", has_text="robs").click()
    page.get_by_label("Your note").fill("<i>Too easy</i>")
    press(page, "Pin the note")
    expect(page.locator("#log li:has-text('robs') + .note")).to_have_text("<i>Too easy</i>")
    page.locator("#log li", has_text="robs").click()
    press(page, "Rewind to before this")
    expect(phone.locator(".notice.heard")).to_have_text("The host has rewound the game.\N{MULTIPLICATION SIGN}")

    hosted.designer.play("boast 1")
    phone.goto(hosted.invitation.url)
    press(page, f"Let a bot stand in for {MARKUP}")
    phone.get_by_role("link", name="Back to your seat").tap()
    phone.get_by_role("button", name="Take my seat back").tap()
    expect(page.locator("#log")).to_contain_text(f"{MARKUP} is back.")
    hosted.designer.play("boast 1")
    phone.wait_for_timeout(500)  # Any sooner, and it would be the second half of a double tap.
    phone.get_by_role("button", name="Boast").tap()
    expect(phone.get_by_role("button", name="Cancel")).to_be_visible()
    phone.keyboard.press("1")
    press(page, "Play again")
    phone.get_by_role("button", name="Play again (p1 wants to)").tap()
    expect(page.locator("#dock")).to_have_attribute("data-stage", "asked")
    [kept] = (tmp_path / "games").iterdir()
    assert json.loads(kept.read_text())["table"]["seats"][1]["name"] == MARKUP

    press(page, "Seats")
    page.get_by_label("Who plays p1").select_option("greedy bot")
    expect(page.locator("#hand [data-card]")).to_have_count(0)
    expect(page.locator("#rivals .seat")).to_have_count(2)
    for each in (page, phone):
        expect(each.locator("i:text('Ann'), i:text('Too easy')")).to_have_count(0)


def test_twenty_windows_in_one_browser_stay_live(host, visit, expect):
    hosted = host("kuhn", "person person")
    pages = [visit(hosted.seat(0))]
    pages += [visit([hosted.seat(1), hosted.onlooker][n % 2], context=pages[0].context) for n in range(19)]
    assert {page.evaluate("document.hidden") for page in pages} == {False}
    pages[0].get_by_role("button", name="Bet").click()
    pages[19].get_by_role("button", name="Call").click(timeout=10_000)  # A blocked request would wait 25 seconds.
    for page in pages:
        expect(page.locator("#dock")).to_have_attribute("data-stage", "over", timeout=10_000)


@pytest.mark.parametrize("sockets", [True, False], ids=["as it comes", "own Host and no sockets"])
def test_behind_an_https_proxy(serve, visit, expect, duel, sockets):
    with Proxy("table.localhost", sockets) as proxy:
        served = serve(duel, "--human", "all", "--port", 0, "--allow-host", f"{proxy.address}/")
        proxy.target = served.designer.port
        invitation = served.designer.look()["designer"]["invitation"]
        assert f"  invite    {proxy.address}{invitation}\n" in served.lines
        outside = Visitor(proxy.port, invitation)
        outside.url = proxy.address + invitation
        page = visit(outside, ready="#seats button", ignore_https_errors=True)
        page.get_by_label("Your name").fill("Ann")
        press(page, "Take seat 2")
        expect(page.locator("#prompt")).to_contain_text("Waiting for p1")
        served.designer.until(lambda shown: shown["people"][1]["present"])
        served.designer.play("boast 1")
        press(page, "Rob")
        expect(page.locator(".tray .back")).to_have_count(4)
        assert proxy.polls == 0 if sockets else proxy.polls > 0
        page.close()
