"""The memory that many live games take: `python -m benchmarks.memory [GAME] [--states N] [--moves N] [--watched]`.

The figure is the whole process's peak resident size, Python and the rules included.
"""

import argparse
import random
import resource
import sys

from interpreter import load


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="seasalt")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--states", type=int, default=10_000)
    parser.add_argument("--moves", type=int, default=200, help="random moves in each game")
    parser.add_argument("--watched", action="store_true", help="ask each state for a view, as a server would")
    settings = parser.parse_args()

    game, dice, states, before = load(settings.game), random.Random(1), [], peak_megabytes()
    for seed in range(settings.states):
        states.append(state := game.start(settings.players, seed))
        for _ in range(settings.moves):
            if state.decisions:
                state.play(dice.choice(state.decisions[0].moves))
        if settings.watched:
            state.view(0)
    live, peak = sum(bool(state.decisions) for state in states), peak_megabytes()
    print(f"{live:,} live of {len(states):,} states: {peak:.0f} MB, {(peak - before) / len(states) * 1000:.1f} kB each")


if __name__ == "__main__":
    main()
