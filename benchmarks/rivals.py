"""This checkout's `search` against another's in Hearts, at equal time: `python -m benchmarks.rivals PATH_OR_REVISION`.

Each checkout plays two opposite seats, in a process of its own. Each deal is played twice, with the seats exchanged.
The other's playouts are set, from some deals beforehand, to take the processor time that this one's do.
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
Ask = Callable[..., Any]


def serve() -> None:
    """Each line gives a seed, the playouts, the moves so far and two seats. Plays while one of those is asked."""
    from interpreter import load
    from interpreter.bots import Seats

    game, tables = load("hearts"), {}
    for seed, playouts, moves, seats in map(json.loads, sys.stdin):
        if playouts not in tables:
            tables[playouts] = Seats(game, 4, f"search:{playouts}", 0)
            tables[playouts].choose(game.start(4, 0), 0)
        if seed is not None:
            state, spent = game.start(4, seed), 0.0
            tables[playouts].begin(seed)
        for player, text in moves[len(state.history) :]:
            state.play(text, player)
        while asked := [decision.player for decision in state.decisions if decision.player in seats]:
            began = time.process_time()
            move = tables[playouts].choose(state, asked[0])
            spent += time.process_time() - began
            state.play(move)
        history = [(move.player, move.text) for move in state.history]
        print(json.dumps([history, state.result and state.evaluate("players.points"), spent]), flush=True)


@contextmanager
def player(root: Path) -> Iterator[Ask]:
    command = [sys.executable, "-P", "-c", f"import runpy; runpy.run_path({__file__!r})['serve']()"]
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(root)}, **pipes) as child:

        def ask(*request: Any) -> Any:
            assert child.stdin and child.stdout
            print(json.dumps(request), file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        yield ask


def deal(sides: list[Ask], playouts: list[int], seed: int) -> tuple[list[float], list[float]]:
    """Each side's mean penalty points for a seat, and its seconds, over both ways of seating them."""
    points, seconds = [0.0, 0.0], [0.0, 0.0]
    for seating in ([[0, 2], [1, 3]], [[1, 3], [0, 2]]):
        moves, penalties, spent, turn = [], None, [0.0, 0.0], 0
        while not penalties:
            side = turn % 2
            moves, penalties, spent[side] = sides[side](
                seed if turn < 2 else None, playouts[side], moves, seating[side]
            )
            turn += 1
        for side in range(2):
            points[side] += sum(penalties[seat] for seat in seating[side]) / 4
            seconds[side] += spent[side]
    return points, seconds


def main() -> None:
    from benchmarks.against import checkout

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the folder of another checkout, or a git revision")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--playouts", type=int, default=400, help="of this checkout's bots")
    options = parser.parse_args()
    with ExitStack() as stack:
        sides = [stack.enter_context(player(root)) for root in (ROOT, stack.enter_context(checkout(options.other)))]
        playouts = [options.playouts] * 2
        for _ in range(3):
            ours, theirs = map(sum, zip(*(deal(sides, playouts, seed)[1] for seed in range(10)), strict=True))
            playouts[1] = round(playouts[1] * ours / theirs)
        points, seconds = zip(*(deal(sides, playouts, 1000 + number) for number in range(options.deals)), strict=True)
    for side, name in enumerate(("this", "other")):
        each, spent = statistics.mean(p[side] for p in points), statistics.mean(s[side] for s in seconds) / 64
        print(f"{name:6} search:{playouts[side]:<5} {spent * 1e3:.2f} ms a decision, {each:.2f} penalty points a deal")
    gains = [theirs - ours for ours, theirs in points]
    print(f"this takes {statistics.mean(gains):.2f} ± {1.96 * statistics.stdev(gains) / len(gains) ** 0.5:.2f} fewer")


if __name__ == "__main__":
    main()
