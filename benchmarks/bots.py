"""How strong and how quick the built-in bots are.

Run `python -m benchmarks.bots [targets|ladder|hearts|speed|plain] [SCALE]`; SCALE multiplies the number of deals.
Each deal is played once from every seat, and the 95% intervals are over deals.
"""

import os
import random
import statistics
import subprocess
import sys
import time

from interpreter import load, shipped_games
from interpreter.bots import Seats, parse_bots
from tests.bots.duels import Duels

RULES_RUN = "from interpreter.cli import main; main()"
TARGETS = [  # game, players, the bot, the rest of the table, deals, the share of wins aimed at
    ("seasalt", 2, "greedy", "random", 500, 0.85),
    ("seasalt", 2, "search:200", "greedy", 500, 0.60),
    ("amul", 4, "search:200", "greedy", 40, 0.35),
]


def interval(values, form):
    mean, margin = statistics.mean(values), 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{mean:{form}} ± {margin:{form.lstrip('+')}}"


def duel(duels, bot, field, deals):
    specs, started = [parse_bots(name, 1)[0] for name in (bot, field)], time.process_time()
    shares, leads = zip(*(duels.rotated(*specs, 1_000_000 + deal) for deal in range(deals)), strict=True)
    games = deals * duels.compiled.players
    each = (time.process_time() - started) / games
    return (
        f"{bot:10} against {field:6}: wins {interval(shares, '.1%')}, lead {interval(leads, '+.2f')}, "
        f"{games} games of {each * 1e3:.1f} ms"
    )


def targets(scaled):
    for name, players, bot, field, deals, aim in TARGETS:
        print(f"{name:12} {players} {duel(Duels(load(name), players), bot, field, scaled(deals))} (aim {aim:.0%})")


def ladder(scaled):
    for name in shipped_games():
        game = load(name)
        players = game.players.start if game.players.start <= 2 else min(4, game.players[-1])
        duels = Duels(game, players)
        for bot, field, games in (("greedy", "random", 1000), ("search:200", "greedy", 100)):
            print(f"{name:18} {players} {duel(duels, bot, field, scaled(games // players))}")


def speed(scaled):
    duels, specs, games = Duels(load("amul"), 4), parse_bots("greedy", 4), scaled(1000)
    started = time.process_time()
    moves = sum(duels.play(specs, seed)[2] for seed in range(games))
    spent = time.process_time() - started
    print(f"amul, 4 greedy: {spent / moves * 1e6:.0f} µs a move, {spent / games * 1e4:.0f} CPU s for 10,000 games")


def plain(scaled):
    """The whole of `rules-run GAME`, with the most players that each game allows."""
    for name in shipped_games():
        players, times = load(name).players[-1], []
        for seed in range(scaled(3)):
            arguments = [name, "--players", str(players), "--seed", str(seed)]
            before = os.times().children_user + os.times().children_system
            subprocess.run([sys.executable, "-c", RULES_RUN, *arguments], stdout=subprocess.DEVNULL, check=True)
            times.append(os.times().children_user + os.times().children_system - before)
        print(f"rules-run {name} --players {players}: {statistics.median(times):.2f} CPU s")


class HeartsTable:
    """Plays one deal in OpenSpiel and here in step, so that each bot uses its own engine and sampler."""

    def __init__(self, playouts):
        import pyspiel

        self.pyspiel, self.game = pyspiel, load("hearts")
        self.seats = Seats(self.game, 4, f"search:{playouts}", 0)
        self.simulations, self.exploration = 100, 10.0
        self.spent, self.asked = {}, {}
        self.play(["search"] * 4, 0)  # compiles the engine

    def ismcts(self, seed):
        spiel = self.pyspiel
        most_visited = spiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        evaluator = spiel.RandomRolloutEvaluator(1, seed)
        return spiel.ISMCTSBot(seed, evaluator, self.exploration, self.simulations, -1, most_visited, False, False)

    def play(self, kinds, seed):
        from tests.games.test_open_spiel import hearts_card, hearts_chance

        rng, theirs, outcomes = random.Random(seed), self.pyspiel.load_game("hearts").new_initial_state(), []
        while theirs.is_chance_node():
            # The first outcome is the direction of passing. It is always none: the peer's bot crashes otherwise.
            action = rng.choice(theirs.legal_actions()) if outcomes else 0
            outcomes.append((action, theirs.action_to_string(action)))
            theirs.apply_action(action)
        ours, rival = self.game.start(4, seed, chance=hearts_chance(outcomes)), self.ismcts(seed)
        self.seats.begin(seed)
        while not ours.over:
            player = theirs.current_player()
            kind = kinds[player]
            actions = {hearts_card(theirs.action_to_string(player, each)): each for each in theirs.legal_actions()}
            started = time.process_time()
            if len(actions) == 1:
                (text,) = actions
            elif kind == "search":
                text = self.seats.choose(ours, player).text
            else:
                text = hearts_card(theirs.action_to_string(player, rival.step(theirs)))
            if len(actions) > 1:
                self.spent[kind] = self.spent.get(kind, 0) + time.process_time() - started
                self.asked[kind] = self.asked.get(kind, 0) + 1
            theirs.apply_action(actions[text])
            ours.play(text, player)
        assert ours.result.scores == theirs.returns()
        return [26 - payoff for payoff in ours.result.scores]

    def pace(self, kind):
        return self.spent[kind] / self.asked[kind]

    def match(self, deals, first_seed):
        """Two of each bot, in alternate seats and then swapped. Gives each deal's mean penalty for the two kinds."""
        self.spent, self.asked, penalties = {}, {}, []
        for seed in range(first_seed, first_seed + deals):
            one, other = self.play(["search", "ismcts"] * 2, seed), self.play(["ismcts", "search"] * 2, seed)
            penalties.append((statistics.mean(one[::2] + other[1::2]), statistics.mean(one[1::2] + other[::2])))
        return penalties

    def equalise(self):
        for _ in range(3):
            self.match(3, 0)
            self.simulations = max(20, round(self.simulations * self.pace("search") / self.pace("ismcts")))


def hearts(scaled):
    table = HeartsTable(1000)
    table.equalise()
    penalties = table.match(scaled(100), 1_000_000)
    for kind, budget, column in (("search", 1000, 0), ("ismcts", table.simulations, 1)):
        points = interval([deal[column] for deal in penalties], ".2f")
        print(f"hearts, {kind}:{budget}: {points} penalty points a deal, {table.pace(kind) * 1e3:.1f} ms a decision")
    print(f"search less ismcts: {interval([a - b for a, b in penalties], '+.2f')} over {2 * len(penalties)} games")


def main():
    parts = {part.__name__: part for part in (targets, hearts, speed, plain, ladder)}
    scale = float(sys.argv[2]) if sys.argv[2:] else 1.0
    sys.stdout.reconfigure(line_buffering=True)
    for name in sys.argv[1:2] or parts:
        parts[name](lambda deals: max(2, round(deals * scale)))


if __name__ == "__main__":
    main()
