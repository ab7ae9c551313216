"""How many samples agree with what anyone could work out, in games too large for the judge.

`python -m tests.secrecy.inference [GAMES]` samples for every seat at every point of so many random games.
"""

import random
import sys
from collections import Counter
from pathlib import Path

from interpreter import load

HERE = Path(__file__).parent


def voids(state):
    """The suits that each player has failed to follow."""
    found, trick = set(), []
    for event in state.events(None):
        if event["type"] == "move" and event["to"].endswith(".played"):
            trick = [*(trick if len(trick) < 4 else ()), event["cards"][0].split()[0]]
            if trick[-1] != trick[0]:
                found.add((event["from"], trick[0]))
    return found


def keeps_voids(state):
    missing = voids(state)
    return missing and (lambda sample: not any(sample.evaluate(f"has({hand}, {suit})") for hand, suit in missing))


def keeps(*expressions):
    def values(state):
        return [sorted(value) if isinstance(value, list) else value for value in map(state.evaluate, expressions)]

    return lambda state: lambda sample: values(sample) == values(state)


CASES = {
    "suits not followed": ("hearts", 4, keeps_voids),
    "each player's own deck": (
        HERE.parent / "games/files/deck-builder.yaml",
        2,
        keeps("p1.library + p1.hand", "p2.library + p2.hand"),
    ),
    "counted chips": (HERE / "files/chips.yaml", 3, keeps("p1.chips", "p2.chips", "p3.chips")),
}


def agreement(case, games):
    """Counts the samples that agree and those that do not, wherever there is something to agree with."""
    name, players, test_at = CASES[case]
    game, counts = load(name), Counter()
    for seed in range(games):
        state, dice = game.start(players, seed), random.Random(seed)
        while not state.over:
            state.play(dice.choice(dice.choice(state.decisions).moves))
            if agrees := test_at(state):
                counts.update(agrees(state.sample(seat, dice.getrandbits(40))) for seat in range(players))
    return counts


if __name__ == "__main__":
    for case in CASES:
        counts = agreement(case, int(sys.argv[1]) if sys.argv[1:] else 50)
        print(f"{case}: {counts[True]:,} of {counts.total():,} samples agree")
