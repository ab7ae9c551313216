"""The `trained` bot, with weights at random: it needs no skill to show that it is the same everywhere, and fair."""

import random

import pytest

from interpreter import load, shipped_games
from interpreter.balance import simulate
from interpreter.bots import BotSpec, Seats
from interpreter.kernel.bots import TRAINED
from interpreter.kernel.dealer import Dealer
from interpreter.kernel.trained.player import Player
from tests.bots.test_built_in import game_named, resampled, swapped
from tests.learning.games import MINT, untrained


def seats_for(game, players, engine, seed=1):
    return Seats(game, players, [BotSpec("trained", TRAINED, policy=untrained(game, players))] * players, seed, engine)


@pytest.mark.parametrize(("name", "players"), [("love-letter", 3), (MINT, 2), ("duel", 2)])
def test_both_engines_give_every_move_the_same_score(name, players):
    game = load(name)
    state, tables = game.start(players, 1), [seats_for(game, players, engine) for engine in ("python", "native")]
    for _ in range(25):
        moves = [seats.choose(state, state.decisions[0].player) for seats in tables]
        runners = [runner for seats in tables for runner in seats._runners.values()]
        assert len({tuple(runner.read(runner.kernel.player.scores)) for runner in runners}) <= 1
        assert moves[0] == moves[1]
        state.play(moves[0])
    assert any(runners[1].read(runners[1].kernel.player.scores))


def test_the_lab_plays_the_game_that_seats_do(tmp_path):
    game = game_named("goofspiel")
    (path := tmp_path / "a.policy").write_text(untrained(game, 2).text)
    simulate(game, 1, bots=f"trained:{path},greedy", seed=1, csv=tmp_path / "rows.csv")
    row = dict(zip(*(line.split(",") for line in (tmp_path / "rows.csv").read_text().replace(",greedy", "").split())))  # noqa: B905
    state = game.start(2, int(row["seed"]))
    seats = Seats(game, 2, f"trained:{path},greedy", state.seed, "python")
    while not state.over:
        state.play(seats.choose(state, state.decisions[-1].player))
    assert state.result.scores == [int(row["p1.score"]), int(row["p2.score"])]


def scores_changed(name, players, disguise, tries=4):
    """At how many points of a game the bot's scores differ between worlds that look the same to it."""
    game, rng = game_named(name), random.Random(name)
    state, seats, changed, tried = game.start(players, 3), seats_for(game, players, "python"), 0, 0
    while not state.over and tried < tries and len(state.history) < 200:
        decision = rng.choice(state.decisions)
        if decision.moves[1:] and (not tried or rng.random() < 0.2):
            found = set()
            for world in (disguise(state, decision.player, rng) for _ in range(2)):
                seats.begin(tried)
                seats.choose(world, decision.player)
                (player,) = (runner.kernel.player for runner in list(seats._runners.values())[-1:])
                assert isinstance(player, Player)
                found.add(tuple(round(score, 6) for score in player.scores[: player.count]))
            changed, tried = changed + len(found) - 1, tried + 1
        state.play(rng.choice(decision.moves))
    assert tried
    return changed


@pytest.mark.parametrize(("name", "players"), [("seasalt", 2), ("hearts", 4)])
def test_no_score_depends_on_where_unseen_cards_lie(name, players):
    assert scores_changed(name, players, swapped) == 0


@pytest.mark.parametrize("name", shipped_games())
def test_no_score_depends_on_what_a_seat_cannot_tell(name):
    assert scores_changed(name, game_named(name).players.start, resampled, 3) == 0


def test_a_bot_that_peeks_would_be_caught(monkeypatch):
    monkeypatch.setattr(Dealer, "_lay_out", lambda dealer: None)
    assert scores_changed("seasalt", 2, swapped) > 0
