"""A whole game of every shipped game, through the page. It takes many minutes, so it runs only on request.

SCREENSHOTS=folder pytest tests/web/test_every_game.py
"""

import os
import random
from itertools import count

import pytest

from interpreter import load
from interpreter.play.loading import shipped_games
from tests.web.playing import DESKTOP, PHONE, play_to_the_end

FOLDER = os.environ.get("SCREENSHOTS")
pytestmark = pytest.mark.skipif(not FOLDER, reason="set SCREENSHOTS to a folder")


@pytest.mark.parametrize("device", ["desktop", "phone"])
@pytest.mark.parametrize("name", shipped_games())
def test_a_whole_game(host, visit, expect, name, device):
    allowed = load(name).players
    hosted = host(name, "person" + " greedy" * (allowed[len(allowed) // 2] - 1), 5)
    page, questions, stages = visit(hosted.seat(0), **(DESKTOP if device == "desktop" else PHONE)), count(), set()

    def photograph(found):
        moment = found["stage"] if found["stage"] not in stages else next(questions)
        stages.add(found["stage"])
        if moment in ("asked", "recap", 15, 40):
            page.screenshot(path=f"{FOLDER}/{name}-{device}-{moment}.png")

    play_to_the_end(page, hosted.table, random.Random(1).choice, device == "phone", photograph)
    expect(page.locator(".receipt")).to_have_count(hosted.table.state.players)
    expect(page.locator("#pad .final td")).to_have_text([str(score) for score in hosted.table.state.result.scores])
    expect(page.locator(".notice")).to_have_count(0)
    page.screenshot(path=f"{FOLDER}/{name}-{device}-over.png")
