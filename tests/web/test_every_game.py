"""Every shipped game, through the page. Whole games take many minutes, so they are played only on request.

SCREENSHOTS=folder pytest tests/web/test_every_game.py tests/web/test_firefox.py
"""

import os
import random
from itertools import count

import pytest

from interpreter import load
from interpreter.play.loading import shipped_games
from tests.web.playing import DESKTOP, PHONE, opened_at, play_to_the_end

FOLDER = os.environ.get("SCREENSHOTS")
# The other browser tests open these, or games that they are variants of.
SHOWN_ELSEWHERE = {"amul", "amul-late-military", "dominion", "duel", "extra-salt", "hearts", "klondike", "kuhn"}
SHOWN_ELSEWHERE |= {"lost-cities", "love-letter", "seasalt", "six-nimmt", "skyjo", "spades", "sushi-go"}
DEVICES = {"desktop": DESKTOP, "phone": PHONE}


def usual_players(name):
    allowed = load(name).players
    return allowed[len(allowed) // 2]


def shows_the_result(page, expect, state):
    expect(page.locator(".receipt").first).to_be_visible()
    scores = state.result.scores
    shown = page.locator("#pad .final td")
    expect(shown).to_have_text([str(score) for score in scores][: shown.count()])
    expect(page.locator(".notice:not(.told)")).to_have_count(0)


@pytest.mark.parametrize("name", [name for name in shipped_games() if FOLDER or name not in SHOWN_ELSEWHERE])
def test_a_move_in_mid_game_and_the_result(host, visit, expect, name):
    """By touch on a phone, and then at a desktop's size."""
    players, dice = usual_players(name), random.Random(1)
    state, asked = load(name).start(players, 5), []
    while not state.over:
        if (decision := state.decisions[0]).player == 0 and decision.moves[1:] and len(asked) < 12:
            asked.append(state.copy())
        state.play(dice.choice(decision.moves))
    hosted = opened_at(host(name, "person " * players), asked[-1])
    page, before = visit(hosted.seat(0), **PHONE), len(asked[-1].history)
    play_to_the_end(page, hosted.table, dice.choice, True, until=lambda: len(hosted.table.state.history) > before)
    page.set_viewport_size(DESKTOP["viewport"])
    page.wait_for_function("() => board.clientWidth > 900 && board.scrollHeight <= board.clientHeight")
    opened_at(hosted, state)
    expect(page.locator("#pad .final")).to_be_visible()
    if page.locator("[data-key=continue]").count():
        page.locator("[data-key=recap]").click()
    shows_the_result(page, expect, state)


@pytest.mark.skipif(not FOLDER, reason="set SCREENSHOTS to a folder")
@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", shipped_games())
def test_a_whole_game(host, visit, expect, name, device):
    hosted = host(name, "person" + " greedy" * (usual_players(name) - 1), 5)
    page, questions, stages = visit(hosted.seat(0), **DEVICES[device]), count(), set()

    def photograph(found):
        moment = found["stage"] if found["stage"] not in stages else next(questions)
        stages.add(found["stage"])
        if moment in ("asked", "recap", 15, 40):
            page.screenshot(path=f"{FOLDER}/{name}-{device}-{moment}.png")

    play_to_the_end(page, hosted.table, random.Random(1).choice, device == "phone", photograph)
    shows_the_result(page, expect, hosted.table.state)
    page.screenshot(path=f"{FOLDER}/{name}-{device}-over.png")
