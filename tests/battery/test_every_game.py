"""The battery, on every rules file for its fewest and most players.

BATTERY_GAMES=100 makes it a long hunt, at every number of players.
"""

import os
import random

import pytest

from interpreter import loads
from tests.backends.agreement import engines_agree
from tests.battery import checks, made_up
from tests.battery.games import FILES, TABLES, game_named

GAMES = int(os.environ.get("BATTERY_GAMES", "1"))


def examine(played):
    for check in [*checks.CHECKS, engines_agree]:
        check(played)


def is_extreme(name, players):
    return players in (game_named(name).players[0], game_named(name).players[-1])


@pytest.mark.parametrize(("name", "players"), [table for table in TABLES if GAMES > 1 or is_extreme(*table)])
def test_a_rules_file(name, players):
    for seed in range(100 * players, 100 * players + GAMES):
        examine(checks.play(game_named(name), players, seed))


@pytest.mark.parametrize("seed", range(12 * GAMES))
def test_a_made_up_game(seed):
    game = loads(made_up.rules(random.Random(seed).choice))
    examine(checks.play(game, game.players[0], seed))


@pytest.mark.parametrize("name", FILES)
def test_the_search_for_leaks_finds_worlds_to_compare(name):
    game = game_named(name)
    assert any(checks.nothing_hidden_shows(checks.play(game, game.players[0], seed)) for seed in range(20))
