"""Plays through the page as a person does: with the mouse, or with a finger."""

import math
import time

from interpreter import load
from tests.web.hosting import eventually

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 800, "height": 360}}

# Waits for a question, then gives the key of each thing on offer, or "over".
OFFERS = """() => {
  const stage = document.getElementById("dock").dataset.stage;
  if (stage === "over") return stage;
  const all = document.querySelectorAll(".target:not(.held), #buttons .move:enabled");
  const board = document.getElementById("board");
  const prompt = document.getElementById("prompt").getBoundingClientRect();
  return all.length > 0 && {
    stage,
    keys: [...all].map((element) => element.dataset.key),
    fits: board.scrollHeight <= board.clientHeight,
    promptInSight: prompt.top >= 0 && prompt.bottom <= innerHeight && document.body.scrollWidth <= innerWidth,
  };
}"""

# Scrolls to it, and gives a point of it that nothing covers.
POINT = """(key) => {
  const element = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  element?.scrollIntoView({ block: "nearest" });
  const box = (element?.querySelector(":scope.zone > .cards") ?? element)?.getBoundingClientRect();
  const [x, y] = box ? [box.left + box.width / 2, box.top + Math.min(box.height / 2, 12)] : [];
  const top = box && document.elementFromPoint(x, y);
  return box && { x, y, clear: element.contains(top), underReader: Boolean(top?.closest("#preview")) };
}"""


class Hand:
    """Never so quick on one spot that the page would take it for a double click."""

    def __init__(self, page, touch=False):
        self.page, self.touch, self.last = page, touch, (0, (0, 0))

    def press(self, key):
        point = self.page.evaluate(POINT, key)
        if point and point["underReader"] and self.touch:
            self.at(point["x"], point["y"])
            point = self.page.evaluate(POINT, key)
        if point:
            assert point["clear"], key
            self.at(point["x"], point["y"])

    def at(self, x, y):
        when, where = self.last
        if math.dist(where, (x, y)) < 30:
            time.sleep(max(0, when + 0.5 - time.monotonic()))
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)
        self.last = time.monotonic(), (x, y)


def play_to_the_end(page, table, choose, touch=False, each=lambda found: None, until=lambda: False):
    """Checks at each question that the prompt is in sight, and that what is picked can be reached."""
    hand = Hand(page, touch)

    def look():
        # The bots are let finish first, so that nothing moves between the look and the click.
        is_bots_turn = any(table.seating.bot_at(one.player) for one in table.state.decisions)
        return "over" if until() else not is_bots_turn and page.evaluate(OFFERS)

    for presses in range(5_000):
        if (found := eventually(look)) == "over":
            return presses
        assert found["promptInSight"]
        each(found)
        confirming = "confirm" in found["keys"] and (touch or len(found["keys"]) == 1)
        hand.press("confirm" if confirming and choose(["yes", "yes", "no"]) == "yes" else choose(found["keys"]))
    raise AssertionError("the game does not end")


def opened_at(hosted, state):
    assert hosted.designer.post("open", text=state.to_json()) == (200, {})
    return hosted


def seated(host, name, players=2, seed=1, moves=(), **start):
    """A table of people, at a position."""
    state = load(name).start(players, seed, **start)
    for move in moves:
        state.play(move, state.decisions[0].player)
    return opened_at(host(name, "person " * players), state)


def last_move(hosted, count):
    return eventually(lambda: hosted.table.state.history[count - 1 :])[-1].text
