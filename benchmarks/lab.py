"""How quick and how honest the balance lab is.

Run `python -m benchmarks.lab [amul|workers|overhead|honesty|power] [SCALE]`; SCALE multiplies the games or runs.
`amul` and `workers` time the whole command by the clock, so they need two idle cores.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from interpreter import load
from interpreter.balance import simulate
from interpreter.balance.changes import changes
from interpreter.engines import run_kernel
from interpreter.kernel.playouts import MOVE_LIMIT, Playouts
from tests.balance.repeats import KUHN, WORTH, repeated, repeated_power


def command(*words):
    """The report, the seconds on the clock, and the seconds of processor time."""
    began, before = time.perf_counter(), os.times()
    program = [sys.executable, "-c", "from interpreter.cli import main; main()", "simulate", "--json", "--seed", "1"]
    output = subprocess.run([*program, *map(str, words)], stdout=subprocess.PIPE, check=True).stdout
    after = os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return json.loads(output), time.perf_counter() - began, spent


def amul(scaled):
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "report.html")
        report, clock, spent = command(
            "amul", "-p", 4, "--bots", "greedy", "-n", scaled(10_000), "-j", 2, "--html", page
        )
    print(
        f"{report['games']:,} greedy Amul games and the page: {clock:.1f} s, {spent:.1f} s of CPU (aim: 10,000 in 60 s)"
    )


def workers(scaled):
    for game, bots, games in (("hearts", "random", 1_500_000), ("seasalt", "greedy", 5_000)):
        one, two = (command(game, "--bots", bots, "-n", scaled(games), "-j", jobs) for jobs in (1, 2))
        assert one[0] == two[0], "the reports differ"
        print(
            f"{game:8} {bots:7} one worker {one[1]:.1f} s, two {two[1]:.1f} s: {one[1] / two[1]:.2f} times (aim 1.7), "
            f"for {two[2] / one[2]:.2f} times the CPU"
        )


def overhead(scaled):
    """The whole call, compiling and the report included, against bare playouts in turns with it."""
    for name, games in (("hearts", 600_000), ("goofspiel", 1_500_000), ("seasalt", 200_000), ("amul", 500_000)):
        game, games = load(name), scaled(games)
        bare, ratios = run_kernel(game.compiled(), Playouts, ["games"]), []
        for _ in range(5):
            began = time.process_time()
            bare.call("games", 1, games, MOVE_LIMIT)
            middle = time.process_time()
            simulate(game, games, seed=1)
            ratios.append((time.process_time() - middle) / (middle - began))
        print(f"{name:10} {games:9,} games: {statistics.median(ratios):.2f} times bare playouts' time (aim 1.3)")


def honesty(scaled):
    for name, games in (("seasalt", 200), ("amul", 200), ("hearts", 200), ("kuhn", 200), ("seasalt", 40)):
        runs = scaled(500)
        alarms = sum(any(c.significant for c in changes(one, [two])[0]) for one, two in repeated(name, 2, runs, games))
        print(f"{name:8} against itself, {games} games: a change in {alarms} of {runs} runs ({alarms / runs:.1%})")
    runs = [results.figures for (results,) in repeated("kuhn", 1, scaled(4000), 1000)]
    for key, exact in KUHN.items():
        covered = sum(not figures[key].differs_from(exact) for figures in runs)
        print(f"kuhn {key:18} covers {exact} in {covered / len(runs):.1%} of {len(runs):,} runs of 1,000 games")


def power(scaled):
    runs = list(repeated_power(scaled(2000), 300))
    for option, exact in WORTH.items():
        covered = sum(low <= exact <= high for low, high in (run[option].interval() for run in runs))
        print(
            f"`{option}` is worth {exact:+.3f}, covered in {covered / len(runs):.1%} of {len(runs):,} runs of 300 games"
        )


PARTS = {part.__name__: part for part in (amul, workers, overhead, honesty, power)}

if __name__ == "__main__":
    names = [word for word in sys.argv[1:] if word in PARTS]
    scale = next((float(word) for word in sys.argv[1:] if word not in PARTS), 1.0)
    for chosen in names or PARTS:
        PARTS[chosen](lambda count: max(2, round(count * scale)))
