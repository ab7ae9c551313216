"""Learns Kuhn poker against a random opponent, through PettingZoo: `python examples/train_kuhn.py`.

The policy is a table with the mean reward that followed each action in each observation.
"""

import argparse
import random
import statistics
from collections import defaultdict

from interpreter.pettingzoo import env


def episode(table, learner, choose, dice):
    """Plays one game. Gives the learner's reward, and what it did in which observation."""
    taken, earned = [], 0.0
    table.reset()
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, _ = table.last()
        earned += reward if agent == learner else 0
        if terminated or truncated:
            table.step(None)
            continue
        seen, legal = observation["observation"].tobytes(), observation["action_mask"].nonzero()[0].tolist()
        action = choose(seen, legal) if agent == learner else dice.choice(legal)
        if agent == learner:
            taken.append((seen, action))
        table.step(action)
    return earned, taken


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="kuhn")
    parser.add_argument("--games", type=int, default=3000, help="how many to learn from, and to be judged on")
    settings = parser.parse_args()

    table, dice = env(settings.game), random.Random(1)
    table.reset(seed=1)
    seats = table.possible_agents
    mean, tries = defaultdict(float), defaultdict(int)

    def best(seen, legal):
        return max(legal, key=lambda action: mean[seen, action])

    def exploring(seen, legal):
        return dice.choice(legal) if dice.random() < 0.3 else best(seen, legal)

    for number in range(settings.games):
        reward, taken = episode(table, seats[number % len(seats)], exploring, dice)
        for choice in taken:
            tries[choice] += 1
            mean[choice] += (reward - mean[choice]) / tries[choice]

    for name, choose in (("random", lambda seen, legal: dice.choice(legal)), ("trained", best)):
        rewards = [episode(table, seats[number % len(seats)], choose, dice)[0] for number in range(settings.games)]
        margin = 1.96 * statistics.stdev(rewards) / len(rewards) ** 0.5
        print(f"{name}: {statistics.mean(rewards):+.2f} a game against random play, give or take {margin:.2f}")


if __name__ == "__main__":
    main()
