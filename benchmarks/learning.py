"""How strong `trained` bots get, and what they cost.

Run `python -m benchmarks.learning PART [--seconds N | --training N] [--games N] [GAME[:PLAYERS] ...]`.

Training is that of `rules-run train`: a minute by the clock, which needs two idle cores, or else `--training` games.
`--keep` stores the policies, and uses those that it finds there.
Each deal is played from every seat, and the 95% intervals are over deals.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.bots import interval
from interpreter import load, shipped_games
from interpreter.balance import simulate
from interpreter.engines import run_kernel
from interpreter.kernel.board import TRUTH
from interpreter.kernel.bots import GREEDY, SEARCH, TRAINED, Bots
from interpreter.kernel.moves import Moves
from interpreter.kernel.observer import Observer
from interpreter.kernel.sides import Sides
from interpreter.learning.policy import Budget, fingerprint, read_policy, seat_policies
from interpreter.learning.training import Trainer

GUIDED, OUTSIDE, SHORTLIST = 4, 5, 3
LIMIT = 5_000
BOTS = {"trained": (TRAINED, 0), "greedy": (GREEDY, 0), "search:200": (SEARCH, 200), "guided": (GUIDED, 200)}


class GuidedBots(Bots):
    """Adds a search that spends its playouts on the policy's best few moves."""

    def guided(self, player: int, playouts: int) -> int:
        move = self.choose(player, TRAINED, 0)
        if self.moves.count(player) == 1:
            return move
        self.remaining = min(SHORTLIST, self.player.count)
        for place in range(self.remaining):
            best = place
            for other in range(place, self.player.count):
                best = other if self.player.scores[other] > self.player.scores[best] else best
            self._swap(place, best)
            self.player.scores[best] = self.player.scores[place]
        self.board.watch(False)
        self._halve(player, playouts)
        self.board.load(TRUTH)
        self.board.watch(True)
        return self.candidates[0]


class Table:
    def __init__(self, board, compiled):
        self.board, self.moves, self.sides = board, Moves(board), Sides(board, compiled.lowering)
        seats = range(compiled.players)
        board.watcher = self.observer = Observer(board, compiled.rules.secrecy, compiled.wording, seats)
        self.bots = GuidedBots(board, self.observer, compiled.lowering, compiled.invariants, 1)
        self.codes, self.strengths = [0] * compiled.players, [0] * compiled.players
        self.made = 0

    def play(self, seed: int) -> int:
        """Gives the number of decisions that were not forced. It stops early where a bot from outside is asked."""
        self.board.reset()
        self.board.reseed(seed)
        self.observer.begin()
        self.board.watch(True)
        self.bots.begin(seed)
        self.observer.run(0)
        self.made = 0
        return self._play_on()

    def answer(self, move: int) -> int:
        self.observer.answer(self.moves.asked(), move)
        self.made += 1
        return self._play_on()

    def _play_on(self) -> int:
        free = 0
        while self.made < LIMIT and self.moves.waiting() != 0 and not self.board.failed():
            seat = self.moves.asked()
            free += int(self.moves.count(seat) > 1)
            if self.codes[seat] == OUTSIDE and self.moves.count(seat) > 1:
                return -1
            if self.codes[seat] == GUIDED:
                self.observer.answer(seat, self.bots.guided(seat, self.strengths[seat]))
            else:
                self.observer.answer(seat, self.bots.choose(seat, self.codes[seat], self.strengths[seat]))
            self.made += 1
        self.sides.read()
        return free


class Matches:
    def __init__(self, game, policy):
        self.compiled = compiled = game.compiled(policy.players)
        self.runner = run_kernel(compiled, lambda board: Table(board, compiled), ["play", "answer"])
        self.table, self.players = self.runner.kernel, compiled.players
        seat_policies(self.runner, self.table.bots.player, [policy])
        self.play(["greedy"] * self.players, 0)
        self.side = self.runner.read(self.table.sides.side)

    def play(self, names, seed):
        """A bot from outside is a function from the machine and its seat to a move's number."""
        codes, strengths = zip(*(BOTS.get(name, (OUTSIDE, 0)) for name in names), strict=True)
        self.runner.write(self.table.codes, codes)
        self.runner.write(self.table.strengths, strengths)
        free = self.runner.call("play", seed)
        while free < 0:
            machine = self.runner.take()
            seat = machine.cells[self.compiled.layout.waiting.base].bit_length() - 1
            free = self.runner.call("answer", names[seat](machine, seat))
        return free

    def result(self, seat):
        return [self.runner.read(array)[seat] for array in (self.table.sides.shares, self.table.sides.leads)]

    def against(self, bot, field, games):
        deals, sides = [], sorted(set(self.side))
        for deal in range(max(2, games // len(sides))):
            results = []
            for own in sides:
                self.play([bot if side == own else field for side in self.side], 1_000_000 + deal)
                results.append(self.result(own))
            deals.append([statistics.mean(each) for each in zip(*results, strict=True)])
        shares, leads = zip(*deals, strict=True)
        return f"wins {interval(shares, '.1%')} (fair {1 / len(sides):.0%}), lead {interval(leads, '+.2f')}"

    def alone(self, bot, games):
        """A table of one bot."""
        scores, shares, decisions, spent, first = [], [], 0, 0.0, self.compiled.layout.scores.base
        for deal in range(games):
            began = time.process_time()
            decisions += self.play([bot] * self.players, 1_000_000 + deal)
            spent += time.process_time() - began
            scores.append(statistics.mean(self.runner.take().cells[first : first + self.players]))
            shares.append(self.result(0)[0])
        wins = f"wins {interval(shares, '.1%')}, " * self.table.sides.together
        return f"{wins}scores {interval(scores, '.2f')}, {spent / decisions * 1e6:,.0f} µs a decision"


def trained(name, given, options=None):
    source, _, players = name.partition(":")
    game = load(source, options)
    players = game.seats(int(players) if players else None)
    kept = given.keep and Path(given.keep, f"{Path(source).stem}-{players}-{given.seed}-{fingerprint(game)[:6]}.policy")
    if kept and kept.exists():
        return game, read_policy(kept)
    budget = Budget(given.training, None) if given.training else Budget()._replace(seconds=given.seconds)
    began = time.process_time()
    policy = Trainer(game, players).train(budget, given.seed)
    print(f"{name}: trained on {policy.games:,} games in {time.process_time() - began:.0f} s of CPU time")
    if kept:
        kept.write_text(policy.text)
    return game, policy


def greedy(given):
    for name in given.names or shipped_games():
        game, policy = trained(name, given)
        matches, head = Matches(game, policy), f"{name:20} after {policy.games:,} games"
        if matches.table.sides.together:
            print(f"{head}: {matches.alone('trained', given.games)}; greedy {matches.alone('greedy', given.games)}")
        else:
            against = matches.against("trained", "greedy", given.games)
            print(f"{head}: {against}; against itself it {matches.alone('trained', given.games // 2)}")


def search(given):
    for name in given.names or ["seasalt", "amul:4", "hearts"]:
        matches = Matches(*trained(name, given))
        for bot in ("trained", "search:200", "guided"):
            print(f"{name:10} {bot:10} {matches.alone(bot, 100 if bot == 'trained' else 4).rpartition(', ')[2]}")
        for bot, field in (("trained", "greedy"), ("search:200", "trained"), ("guided", "trained")):
            print(f"{name:10} {bot} against {field}: {matches.against(bot, field, given.games)}")


def dominion(given):
    """A name is a kingdom, with commas between its cards. By default it is the first game's."""
    from benchmarks.pyminion_bots import DECIDERS, Rival

    for kingdom in given.names or [None]:
        matches = Matches(*trained("dominion", given, kingdom and {"kingdom": kingdom.split(",")}))
        for name in given.rivals or DECIDERS:
            print(f"against {name:22} {matches.against('trained', Rival(name, matches.compiled), given.games)}")


def amul(given):
    """How often each card is bought at each table, as the mean of `--trainings`, since each finds a plan of its own.

    A four-player policy trains on for each table, for a quarter as many decisions as it has had.
    """
    for name in given.names or ["amul", "amul-retuned"]:
        bought = defaultdict(lambda: defaultdict(list))
        for seed in range(given.seed, given.seed + given.trainings):
            game, start = trained(f"{name}:4", argparse.Namespace(**vars(given) | {"seed": seed}))
            for players in given.tables or game.players:
                policy = Trainer(game, players).train(Budget(start.games // players, None), seed, start)
                with tempfile.TemporaryDirectory() as folder:
                    Path(folder, "policy").write_text(policy.text)
                    report = simulate(game, given.games, players=players, bots=f"trained:{folder}/policy", seed=seed)
                for choice in report["choices"]:
                    if choice["decision"] == "buy.bought":
                        bought[players][choice["option"]].append(choice["taken_share"]["value"])
        for players, kinds in bought.items():
            shares = sorted((statistics.mean(own), kind) for kind, own in kinds.items())
            odd = sum(not 0.1 <= share <= 0.9 for share, _ in shares)
            listed = ", ".join(f"{kind} {share:.0%}" for share, kind in shares)
            print(f"{name} for {players}: {odd} kinds bought under 10% or over 90% of the time. {listed}")


def main():
    parts = {part.__name__: part for part in (greedy, search, dominion, amul)}
    parser = argparse.ArgumentParser()
    parser.add_argument("part", choices=parts)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seconds", type=float, default=Budget().seconds)
    parser.add_argument("--training", type=int, help="games to train on, in place of --seconds")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep")
    parser.add_argument("--rivals", type=lambda text: text.split(","), help="some of pyminion's bots, for `dominion`")
    parser.add_argument("--tables", type=lambda text: list(map(int, text.split(","))), help="players, for `amul`")
    parser.add_argument("--trainings", type=int, default=3, help="for `amul`")
    given = parser.parse_intermixed_args()
    sys.stdout.reconfigure(line_buffering=True)
    parts[given.part](given)


if __name__ == "__main__":
    main()
