"""A game's rules stay short enough to read at a sitting."""

import re
from pathlib import Path

import pytest

GAMES = Path(__file__).parents[2] / "games"
BUDGETS = {
    "kuhn": 50,
    "goofspiel": 60,
    "leduc": 90,
    "hearts": 90,
    "love-letter": 160,
    "six-nimmt": 160,
    "sushi-go": 160,
    **dict.fromkeys(("lost-cities", "gin-rummy", "holdem", "spades", "crazy-eights"), 150),
    **dict.fromkeys(("hanabi", "klondike", "skyjo"), 150),
    "duel": 150,
    "seasalt": 300,
    "dominion": 350,
    "amul": 310,
}


def lines_of_rules(name):
    """The lines before the help and the examples, without comments and blank lines."""
    rules = re.split(r"\n(?:help|examples):\n", (GAMES / f"{name}.yaml").read_text(encoding="utf-8"))[0]
    return [line for line in rules.splitlines() if line.strip() and not line.lstrip().startswith("#")]


@pytest.mark.parametrize("name", BUDGETS)
def test_rules_fit_their_budget(name):
    lines = lines_of_rules(name)
    assert len(lines) <= BUDGETS[name]
    assert max(map(len, lines)) <= 120
