"""The main flows in Firefox. They need `firefox` and `geckodriver` on PATH. SCREENSHOTS=folder adds whole games."""

import os
import random
import shutil
import time
from contextlib import suppress

import pytest

from tests.web.hosting import edit, eventually
from tests.web.playing import OFFERS, POINT

FIREFOX, DRIVER = shutil.which("firefox") or shutil.which("firefox-esr"), shutil.which("geckodriver")


class Window:
    def __init__(self, width, height):
        from selenium import webdriver

        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        options.binary_location = FIREFOX
        options.set_preference("ui.prefersReducedMotion", 1)
        self.driver = webdriver.Firefox(options, webdriver.FirefoxService(DRIVER))
        self.driver.set_window_size(width, height)

    def open(self, visitor):
        self.driver.get(visitor.url)
        self.run("addEventListener('error', ({ message }) => (document.title = message, window.fault = message))")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def shows(self, selector, words="", then=lambda element: None):
        """The page may draw an element anew at any moment, so one that has gone is looked for again."""
        from selenium.common import StaleElementReferenceException

        script = """return [...document.querySelectorAll(arguments[0])]
            .find((element) => element.checkVisibility() && element.textContent.includes(arguments[1]))"""

        def look():
            with suppress(StaleElementReferenceException):
                if element := self.run(script, selector, words):
                    then(element)
                return element

        return eventually(look)

    def click(self, selector, words=""):
        time.sleep(0.5)
        self.shows(selector, words, lambda element: element.click())

    def photograph(self, name):
        assert not self.run("return window.fault")
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(f"{folder}/firefox-{name}.png")


@pytest.fixture
def window():
    if not (FIREFOX and DRIVER):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("these tests need `firefox` and `geckodriver` on PATH")
    windows = []

    def start(width=1366, height=860):
        windows.append(Window(width, height))
        return windows[-1]

    yield start
    for each in windows:
        each.driver.quit()


@pytest.mark.skipif(not os.environ.get("SCREENSHOTS"), reason="set SCREENSHOTS to a folder")
@pytest.mark.parametrize("game, seats", [("amul", 6), ("hearts", 4), ("duel", 2)])
def test_a_whole_game(host, window, game, seats):
    hosted, page, dice = host(game, "person" + " greedy" * (seats - 1)), window(), random.Random(1)
    page.open(hosted.designer)
    page.click("#welcome button", "How to play")
    page.shows("#dialog h3", "Goal")
    page.photograph(f"{game}-help")
    page.click("#dialog .heading button")
    for question in range(500):
        eventually(lambda: [one.player for one in hosted.table.state.decisions] in ([0], []))
        time.sleep(0.5)
        if (found := eventually(lambda: page.run(f"return ({OFFERS})()"))) == "over":
            break
        if question == 10:
            page.photograph(game)
        key = dice.choice(found["keys"])
        assert found["promptInSight"] and page.run(f"return ({POINT})(arguments[0])", key)["clear"]
        page.shows(f'[data-key="{key}"]', then=lambda element: element.click())
    page.shows("[data-receipt='0'] .sum", str(hosted.table.state.result.scores[0]))
    page.photograph(f"{game}-result")


def test_an_evening_with_a_friend(serve, window, duel):
    from selenium.webdriver import ActionChains

    served = serve(duel, "--human", "all", "--port", 0)
    host, friend = window(), window(500, 860)
    host.open(served.designer)
    host.click("#tools button", "Seats")
    friend.open(served.links["invite"])
    friend.shows("#name", then=lambda field: field.send_keys("Ann"))
    friend.shows("#seats button")
    friend.photograph("invitation")
    friend.click("#seats button", "Sit here")
    host.shows(".seat-line", "Annhere")
    host.photograph("seats")
    host.click("#dialog .heading button")

    host.shows("#buttons button", "Rob", lambda button: ActionChains(host.driver).double_click(button).perform())
    host.shows(".tray .back")
    assert served.designer.look()["question"].endswith(".1")
    host.click(".tray .back")
    friend.click("#buttons button", "Boast")
    friend.click("#buttons button", "3")
    host.shows("#log", "Ann boasts 3")

    served.kill()
    friend.shows(".notice", "connection is lost")
    serve(duel, "--resume")
    eventually(lambda: friend.run("return !document.querySelector('.notice.trouble')"))
    edit(duel, "size: 1..3", "size: 1..2")
    friend.shows(".notice", "rewinds the game")
    host.shows(".notice", "keeping 2 of 3 moves")
    host.photograph("cut")
    friend.photograph("friend")
    host.click(".notice button", "Go back to it")
    friend.shows("#own .fact", "plan 3")
