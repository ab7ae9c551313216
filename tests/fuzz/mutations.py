"""Damage of the kinds that editing does, and what must hold of a file whatever the damage."""

import random
import re

from dsl.builtins import BUILTINS, RESERVED
from dsl.format import CARD, GAME, STEPS
from dsl.syntax.mistakes import STEP_WORDS
from interpreter import RulesError, load

SIGNS = [*":,-[]{}()#&*!|>'\"=/.+<?%\\\t\n ", ": ", "- ", " #", "..", "==", "<<: ", "---\n", "[]", "{}", "é", "\u201c"]
NUMBERS = [
    "0",
    "1",
    "2",
    "-1",
    "99",
    "010",
    "1.5",
    "2147483647",
    "-2147483648",
    "99999999999",
    "0..2",
    "\u0663",
    "\u00b2",
]
KEYS = [*GAME.keys, *CARD.keys, *(key for step in STEPS.values() for key in step.keys)]
WORDS = sorted({*BUILTINS, *RESERVED, *STEP_WORDS, *KEYS, "p1", "p9"})
_TOKEN = re.compile(r"\w+|[^\w\s]")


def mutate(text, chance):
    """The text with one slip in it."""
    lines = text.split("\n")
    n = chance.randrange(len(lines))
    line, other = lines[n], chance.choice(lines)
    start, end = chance.choice([found.span() for found in _TOKEN.finditer(line)] or [(0, 0)])
    own_word = chance.choice(re.findall(r"\w+", other) or WORDS)
    key, colon, _ = line.partition(": ")
    lines[n : n + 1] = chance.choice(
        [
            [],
            [line, line],
            [line, other],
            [" " * chance.choice((1, 2, 4)) + line],
            [line.removeprefix("  ")],
            [line[:start]],
            [line[:start] + line[end:]],
            [line[:start] + chance.choice(SIGNS) + line[start:]],
            [line[:start] + chance.choice(NUMBERS) + line[end:]],
            [line[:start] + chance.choice(WORDS) + line[end:]],
            *[[line[:start] + own_word + line[end:]]] * 3,
            *[[key + colon + other.partition(": ")[2]]] * 3,
        ]
    )
    return "\n".join(lines)


def check_positioned(diagnostics):
    for found in diagnostics:
        assert 0 <= found.span.start <= found.span.end <= len(found.span.source.text), found
        assert f":{found.line}:{found.column}: {found.severity}: " in str(found).partition("\n")[0]
        str(found).encode()


def load_and_play(path, moves=60):
    """Says how it went. Any exception from here is a fault of rules-run."""
    try:
        game = load(path, root=path.parent)
    except RulesError as error:
        assert error.diagnostics
        check_positioned(error.diagnostics)
        return "refused"
    check_positioned(game.warnings)
    chance = random.Random(0)
    try:
        state = game.start(seed=1)
        while moves and not state.over:
            state.play(chance.choice(state.decisions[0].moves))
            moves -= 1
        state.view(0)
        state.events(0)
    except RulesError as error:
        check_positioned(error.diagnostics)
        return "failed in play"
    return "played"
