"""A bot's pick does not depend on who answered first, nor on when its seat was made."""

import random

import pytest

from interpreter import load
from interpreter.bots import Seats

CURIOUS = """
class Bot:
    def choose(self, view, decision, sample):
        seen = str([view, sample().evaluate("cards(players.hand)"), sample().view(None)["waiting"]])
        return decision.moves[sum(seen.encode()) % len(decision.moves)]
"""
BOTS = ["random", "greedy", "search:8", "curious:Bot"]


@pytest.fixture(autouse=True)
def curious(tmp_path, monkeypatch):
    (tmp_path / "curious.py").write_text(CURIOUS)
    monkeypatch.syspath_prepend(tmp_path)


def played(name, bots, order, reseat=0.0, most=60):
    game, dice = load(name), random.Random(order)
    state, seats = game.start(4, seed=5), Seats(game, 4, bots, 5)
    while not state.over and (len(state.history) < most or len(state.decisions) < 4):
        if dice.random() < reseat:
            seats = Seats(game, 4, bots, 5, "python")
        state.play(seats.choose(state, dice.choice(state.decisions).player))
    return state.events(None), state.evaluate("cards(players.hand)")


@pytest.mark.parametrize("bots", BOTS)
def test_one_seed_gives_one_game_whoever_answers_first(bots):
    assert played("six-nimmt", bots, 1) == played("six-nimmt", bots, 2)


@pytest.mark.parametrize("bots", BOTS)
def test_new_seats_go_on_as_the_old_would_have(bots):
    assert played("six-nimmt", bots, 1, most=20) == played("six-nimmt", bots, 3, reseat=0.3, most=20)


@pytest.mark.parametrize("bot", BOTS)
def test_a_rivals_picks_so_far_change_nothing(bot):
    game, picks = load("hearts"), set()
    for rivals in ([], [0], [0, 0, 2], [0, 0, 0, 2, 3]):
        state = game.start(4, seed=2, chance={"places": 1})
        state.play(state.decision(1).moves[0])
        for rival in rivals:
            state.play(state.decision(rival).moves[len(rivals)])
        picks.add(Seats(game, 4, bot, 9).choose(state, 1))
    assert len(picks) == 1
