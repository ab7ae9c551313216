import random
import subprocess
import sys
from functools import cache

import pytest

from interpreter import IllegalMove, SetupError, load, loads
from interpreter.bots import Seats, parse_bots
from interpreter.engines import run_kernel
from interpreter.kernel.dealer import Dealer
from interpreter.kernel.playouts import MOVE_LIMIT, Playouts
from tests.bots.duels import Duels

game_named = cache(load)


@cache
def duels(name, players):
    return Duels(game_named(name), players)


def played(game, players, bots, seed, engine="python"):
    state, seats = game.start(players, seed), Seats(game, players, bots, seed, engine)
    while not state.over:
        state.play(seats.choose(state, state.decisions[0].player))
    return state


@pytest.mark.parametrize("seed", [0, -3, 2**64 - 1])
def test_random_bots_play_the_games_of_bulk_play(seed):
    game = game_named("amul")
    runner = run_kernel(game.compiled(4), Playouts, ["games"], "python")
    runner.call("games", seed, 1, MOVE_LIMIT)
    assert runner.read(runner.kernel.scores) == played(game, 4, "random", seed).result.scores


@pytest.mark.parametrize(
    ("name", "players", "bots"),
    [("amul", 4, "greedy,random,search:6,greedy"), ("seasalt", 2, "greedy,random"), ("leduc", 2, "search:30,greedy")],
)
def test_seats_in_python_and_the_native_kernel_play_the_same_game(name, players, bots):
    state = played(game_named(name), players, bots, 5)
    scores, _, made = duels(name, players).play(parse_bots(bots, players), 5)
    assert (scores, made) == (state.result.scores, len(state.history))


def test_both_engines_choose_alike_for_any_seed():
    game = game_named("goofspiel")
    native, python = (played(game, 2, "search:20,greedy", 2**64 - 1, engine) for engine in ("native", "python"))
    assert native.history == python.history


def swapped(state, player, rng):
    """A copy in which the cards that a player knows nothing of have changed places, and the generator differs."""
    other, witness, memory = state.copy(), state._watch(), state._remember(player)
    unseen = [card for card, knowers in enumerate(witness.known) if not knowers >> player & 1]
    becomes = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    machine = other._machine
    for zone in machine.zones:
        zone[:] = [becomes.get(card, card) for card in zone]
    machine.settle()
    machine.random = rng.getrandbits(64)
    other._memories = {player: (state._history, memory._replace(machine=machine))}
    return other


def choices_changed(name, players, bot, disguise):
    """At how many points of a game the bot chooses otherwise in a world that looks the same to it."""
    game, rng = game_named(name), random.Random(name)
    state, seats, changed, tried = game.start(players, 3), Seats(game, players, bot, 0, "python"), 0, 0
    while not state.over and tried < 10:
        decision = rng.choice(state.decisions)
        if decision.moves[1:] and rng.random() < 0.3:
            answers = set()
            for world in (disguise(state, decision.player, rng) for _ in range(2)):
                seats.begin(tried)
                answers.add(seats.choose(world, decision.player).text)
            changed, tried = changed + len(answers) - 1, tried + 1
        state.play(rng.choice(decision.moves))
    assert tried >= 5
    return changed


def resampled(state, player, rng):
    return state.sample(player, rng.getrandbits(60))


@pytest.mark.parametrize("bot", ["greedy", "search:6"])
@pytest.mark.parametrize(
    ("name", "players", "disguise"),
    [
        ("seasalt", 2, swapped),
        ("hearts", 4, swapped),
        ("seasalt", 3, resampled),
        ("amul", 3, resampled),
        ("love-letter", 3, resampled),
        ("sushi-go", 3, resampled),
        ("six-nimmt", 3, resampled),
    ],
)
def test_no_choice_depends_on_unseen_cards(name, players, disguise, bot):
    assert choices_changed(name, players, bot, disguise) == 0


def test_a_bot_that_peeks_would_be_caught(monkeypatch):
    monkeypatch.setattr(Dealer, "_lay_out", lambda dealer: None)
    assert choices_changed("seasalt", 2, "greedy", swapped) > 0


@pytest.mark.parametrize(
    ("name", "players", "bot", "field", "deals", "least"),
    [("seasalt", 2, "greedy", "random", 25, 0.85), ("amul", 4, "greedy", "random", 15, 0.7)],
)
def test_thinking_wins(name, players, bot, field, deals, least):
    specs = parse_bots(f"{bot},{field}", 2)
    assert sum(duels(name, players).rotated(*specs, seed)[0] for seed in range(deals)) / deals >= least


def tiny(steps, winner="most: points", players=2, more=""):
    return loads(f"""
format: 1
name: Tiny
players: {players}
cards: {{coin: {{copies: 2}}}}
zones: {{deck: {{visible: nobody}}}}
variables: {{points: {{per: player, start: 0}}}}
phases:
  game: {steps}
winner: {{{winner}}}
{more}
""")


def first_choice(game, bot, seed=0):
    return Seats(game, None, bot, seed, "python").choose(game.start(seed=seed), 0).text


TAKE = "{choose: n, from: 1..6}, add n to points"


@pytest.mark.parametrize("bot", ["greedy", "search:30"])
@pytest.mark.parametrize(
    ("game", "best"),
    [
        (tiny(f"[{{each: p1, do: [{TAKE}]}}]", players=1), "6"),
        (tiny(f"[{{each: p1, do: [{TAKE}]}}]", "fewest: points"), "1"),
        (tiny(f"[{{each: p1, do: [{TAKE}]}}]", "when: points == 4"), "4"),
        (tiny(f"[{{each: p1, do: [{TAKE}]}}]", "payoff: p1.points"), "6"),
        (tiny("[{each: p1, do: [{choose: n, from: 2..4}, {each: players where seat(it) == n, do: add 1 to points}]},"
              " add -9 to p1.points]", "most: points, team: seat(me) mod 2", 4), "3"),
    ],
    ids=["solo", "fewest", "condition", "shared payoff", "teams"],
)  # fmt: skip
def test_bots_play_for_what_the_winner_section_asks(game, best, bot):
    assert {first_choice(game, bot, seed) for seed in range(4)} == {best}


def test_search_sees_past_a_bait_that_greedy_takes():
    game = tiny(f"[{{each: p1, do: [{TAKE}]}}, {{repeat: {{each: [p2, p1], do: {{choose: m, from: 1..2}}}}, times: 2}},"
                " set p1.points to 20 - 3 * p1.points, set p2.points to 16]")  # fmt: skip
    assert (first_choice(game, "greedy"), first_choice(game, "search:30")) == ("6", "1")


@pytest.mark.parametrize("bot", ["greedy", "search:1", "search:20"])
def test_a_rule_that_fails_in_thought_does_not_stop_the_game(bot):
    game = tiny("[{each: p1, do: [{choose: n, from: 0..1}, add 6 div n to points]}]")
    assert first_choice(game, bot) == "1"


@pytest.mark.parametrize("bot", ["greedy", "search:20"])
def test_a_bot_moves_even_if_no_world_can_be_drawn(bot, monkeypatch):
    monkeypatch.setattr("interpreter.kernel.sampler.Sampler._catch_up", lambda self: False)
    assert len(played(game_named("kuhn"), 2, bot, 1).history) in (2, 3)


def test_a_bot_weighs_a_selection_of_very_many_moves():
    game = tiny("[{each: p1, do: [{choose: n, from: 1..900}, add n to points]}]")
    assert int(first_choice(game, "greedy")) > 850


def test_only_a_seat_that_is_asked_can_choose():
    game = game_named("kuhn")
    seats = Seats(game, 2, "greedy", 0)
    with pytest.raises(IllegalMove, match="not being asked"):
        seats.choose(game.start(), 1)
    with pytest.raises(SetupError, match="another game"):
        seats.choose(game_named("leduc").start(), 0)


def test_random_bots_do_not_load_the_native_engine():
    script = (
        "import sys, interpreter, interpreter.bots as bots; game = interpreter.load('kuhn');"
        "bots.Seats(game, 2, 'random', 0).choose(game.start(), 0); sys.exit('wasmtime' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_game_between_native_bots_ends_quietly():
    script = "from interpreter.cli import main; main()"
    ran = subprocess.run([sys.executable, "-c", script, "amul", "--seed", "1"], capture_output=True, check=True)
    assert ran.stderr == b""
