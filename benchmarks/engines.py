"""Both engines beside OpenSpiel, on one core, in one run: `python benchmarks/engines.py`.

Rivals take turns in short rounds and each keeps its best, in processor time, so that a busy machine hurts both alike.
"""

from __future__ import annotations

import itertools
import random
import time
from collections.abc import Callable

import pyspiel

from interpreter import State, load
from interpreter.engines import run_kernel, why_not_native
from interpreter.kernel.playouts import MOVE_LIMIT, Playouts

ROUNDS, ROUND_SECONDS = 7, 0.25
Work = Callable[[], float]  # does a little, and gives how much


def rates(*works: Work) -> list[float]:
    best = [0.0] * len(works)
    for _ in range(ROUNDS):
        for number, work in enumerate(works):
            start, done = time.process_time(), 0.0
            while (spent := time.process_time() - start) < ROUND_SECONDS:
                done += work()
            best[number] = max(best[number], done / spent)
    return best


def ours(name: str, players: int, engine: str, *, decisions: bool = False) -> Work:
    runner = run_kernel(load(name).compiled(players), Playouts, ["games"], engine)
    batch = 500 if engine == "native" else 5
    seeds = itertools.count(0, batch)

    def work() -> float:
        runner.write(runner.kernel.totals, [0.0] * 3)
        games: int = runner.call("games", next(seeds), batch, MOVE_LIMIT)
        return runner.read(runner.kernel.totals)[2] if decisions else games

    return work


def limit_holdem(players: int) -> str:
    blinds, first = ("1 2" + " 0" * (players - 2), "3 1 1 1" if players > 2 else "1 2 2 2")
    return (
        f"universal_poker(betting=limit,numPlayers={players},numRounds=4,blind={blinds},firstPlayer={first},numSuits=4,"
        "numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1,raiseSize=2 2 4 4,"
        f"maxRaises=3 4 4 4\nstack{' 1000' * players})"  # It ignores its own `stack`, and then seats only four.
    )


PEERS = [
    ("hearts", 4, "hearts"),
    ("goofspiel", 2, "goofspiel"),
    ("gin-rummy", 2, "gin_rummy"),
    ("hanabi", 2, "hanabi(players=2)"),
    ("hanabi", 5, "hanabi(players=5)"),
    ("spades", 4, "spades"),
    ("crazy-eights", 5, "crazy_eights"),
    ("holdem", 2, limit_holdem(2)),
    ("holdem", 6, limit_holdem(6)),
]


def evaluate_bots(name: str) -> Work:
    game, seeds = pyspiel.load_game(name), itertools.count()
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(game.num_players())]

    def work() -> float:
        for _ in range(20):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return 20

    return work


def hearts_decisions_a_game() -> float:
    """52 cards played, and 12 passed in three deals of four."""
    return 52 + 12 * 3 / 4


def our_loop() -> Work:
    game, seeds = load("hearts"), itertools.count()

    def work() -> float:
        for _ in range(10):
            state = game.start(seed=next(seeds))
            while not state.over:
                state.play(random.choice(state.decisions[0].moves))
        return 10

    return work


def their_loop(*, weighted: bool) -> Work:
    """A loop for any game draws chance by its probabilities. In Hearts they are equal, so it could skip that."""
    game = pyspiel.load_game("hearts")

    def work() -> float:
        for _ in range(10):
            state = game.new_initial_state()
            while not state.is_terminal():
                if weighted and state.is_chance_node():
                    outcomes, chances = zip(*state.chance_outcomes(), strict=True)
                    state.apply_action(random.choices(outcomes, chances)[0])
                else:
                    state.apply_action(random.choice(state.legal_actions()))
        return 10

    return work


def copying(copy: Callable[[], object]) -> Work:
    def work() -> float:
        for _ in range(1000):
            copy()
        return 1000

    return work


def mid_game(name: str, moves: int) -> State:
    """The first seeded four-player game that is still going after so many random moves."""
    for seed in itertools.count(1):
        state, dice = load(name).start(4, seed=seed), random.Random(seed)
        while not state.over and len(state.history) < moves:
            state.play(dice.choice(state.decisions[0].moves))
        if not state.over:
            break
    state.view(0)
    return state


def copies() -> tuple[Work, Work, Work]:
    theirs, dice = pyspiel.load_game("hearts").new_initial_state(), random.Random(1)
    for _ in range(90):  # A deal has at least 105 actions.
        theirs.apply_action(dice.choice(theirs.legal_actions()))
    return copying(mid_game("hearts", 37).copy), copying(mid_game("seasalt", 400).copy), copying(theirs.clone)


def compile_seconds() -> float:
    game, start = load("amul"), time.process_time()
    run_kernel(game.compiled(8), Playouts, ["games"], "native")
    return time.process_time() - start


def show(work: str, own: float, peer: float) -> None:
    print(f"{work:<62}{own:>12,.0f}{peer:>12,.0f}{own / peer:>8.2f}")


def main() -> None:
    if reason := why_not_native():
        raise SystemExit(reason)
    random.seed(1)
    print(f"lowering and native compile of eight-player Amul: {compile_seconds():.2f} s\n")
    print(f"{'a second':<62}{'rules-run':>12}{'OpenSpiel':>12}{'ratio':>8}")
    for name, players, theirs in PEERS:
        engines = [ours(name, players, engine) for engine in ("native", "python")]
        native, python, peer = rates(*engines, evaluate_bots(theirs))
        show(f"{name} games for {players}, native, against evaluate_bots", native, peer)
        show(f"{name} games for {players}, Python engine, against evaluate_bots", python, peer)
    for name in ("seasalt", "amul"):
        engines = [ours(name, 4, engine, decisions=True) for engine in ("native", "python")]
        native, python, peer = rates(*engines, evaluate_bots("hearts"))
        show(f"{name} decisions, native, against Hearts'", native, peer * hearts_decisions_a_game())
        show(f"{name} decisions, Python engine, against Hearts'", python, peer * hearts_decisions_a_game())
    own, general, bare = rates(our_loop(), their_loop(weighted=True), their_loop(weighted=False))
    show("hearts games, Python API, against a general loop", own, general)
    show("hearts games, Python API, against a loop that ignores chance", own, bare)
    hearts, seasalt, clone = rates(*copies())
    show("copies of mid-game hearts, against clone()", hearts, clone)
    show("copies of seasalt after 400 moves, against Hearts' clone()", seasalt, clone)


if __name__ == "__main__":
    main()
