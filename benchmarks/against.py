"""This checkout against another, in one run: `python -m benchmarks.against PATH_OR_REVISION [WORD ...]`.

The words pick the rows whose names hold one of them. Each checkout runs in a process of its own. They take turns at the
same seeded work on one core, so that a busy machine hurts both alike. The times are each one's best, in processor time.
The ratio is the median over the turns, and over 1 means that this checkout is slower.
"""

from __future__ import annotations

import argparse
import importlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GAMES = {"hearts": 4, "goofspiel": 2, "seasalt": 4, "amul": 4}
OTHER_GAMES = ("kuhn", "leduc", "love-letter", "six-nimmt", "sushi-go")
Work = Callable[[], object]


class Moves(int):
    """What work gives if its games can differ between checkouts. Its time is then for a thousand moves."""


# Each of these gets some work ready. They import late, because the process decides which checkout they import.


def random_play(engine: str, moves: int, name: str) -> Work:
    from interpreter import load
    from interpreter.engines import run_kernel
    from interpreter.kernel.playouts import MOVE_LIMIT, Playouts

    runner = run_kernel(load(name).compiled(GAMES[name]), Playouts, ["games"], engine)
    runner.call("games", 0, 5, MOVE_LIMIT)
    games = max(1, int(5 * moves / runner.read(runner.kernel.totals)[2]))

    def work() -> Moves:
        runner.write(runner.kernel.totals, [0.0] * 3)
        runner.call("games", 0, games, MOVE_LIMIT)
        return Moves(runner.read(runner.kernel.totals)[2])

    return work


def lab(bots: str, games: int, name: str) -> Work:
    """What `simulate` runs natively, counters included."""
    from interpreter import load
    from interpreter.balance.landmarks import Landmarks
    from interpreter.bots import parse_bots
    from interpreter.engines import run_kernel
    from interpreter.kernel.choices import Catalogue
    from interpreter.kernel.course import Course
    from interpreter.kernel.trials import DECISIONS, Trials

    compiled = load(name).compiled(GAMES[name])
    seats = [(bot.code, bot.strength) for bot in parse_bots(bots, compiled.players)]
    course = Course(Landmarks(compiled.program).roles)
    parts = [compiled.lowering, *filter(None, [getattr(compiled, "wording", None)])]  # Release 1 has no wording.
    runner = run_kernel(
        compiled,
        lambda board: Trials(board, *parts, compiled.invariants, seats, course, Catalogue(board), [], []),
        ["games"],
        "native",
    )

    def work() -> Moves:
        runner.call("games", 0, games, 20_000, 0, 0)
        width = runner.kernel.width
        return Moves(sum(runner.peek(runner.kernel.records)[DECISIONS : games * width : width]))

    return work


def seated(bots: str, moves: int, name: str) -> Work:
    from interpreter import load
    from interpreter.bots import Seats

    game = load(name)
    seats = Seats(game, GAMES[name], bots, 1)

    def work() -> None:
        seats.begin(1)
        state = game.start(GAMES[name], 1)
        for made in range(moves):
            state = game.start(GAMES[name], made) if state.over else state
            state.play(seats.choose(state, state.decisions[0].player))

    return work


def sampling(name: str) -> Work:
    from interpreter import load

    state = load(name).start(GAMES[name], 1)
    for _ in range(10):
        state.play(state.decisions[0].moves[0])
    return lambda: [state.sample(0, seed) for seed in range(10)]


def native_sampling(name: str) -> Work:
    from interpreter import load
    from interpreter.engines import run_kernel

    sys.path.append(str(ROOT / "benchmarks"))
    game, kernel = load(name), importlib.import_module("sampling").Sampling
    compiled = game.compiled(min(4, game.players[-1]))
    runner = run_kernel(compiled, lambda board: kernel(board, compiled), ["games"], "native")
    return lambda: Moves(runner.call("games", 100 if name in ("kuhn", "leduc") else 3, 8))


def loading(name: str) -> Work:
    from interpreter import load

    return lambda: load(name).compiled(GAMES[name])


def compiling(bots: str, name: str) -> Work:
    """A first game in a new process, since compiled modules are kept. Its time is that of the child."""
    script = f"import runpy; runpy.run_path({__file__!r})['lab']({bots!r}, 1, {name!r})()"
    return lambda: subprocess.run([sys.executable, "-P", "-c", script], check=True)


ROWS: dict[str, Callable[[], Work]] = {
    **{f"random play, native, {name}": partial(random_play, "native", 100_000, name) for name in GAMES},
    **{f"random play, Python, {name}": partial(random_play, "python", 1_000, name) for name in GAMES},
    "simulate random, hearts": partial(lab, "random", 1000, "hearts"),
    "simulate random, amul": partial(lab, "random", 500, "amul"),
    "simulate greedy, seasalt": partial(lab, "greedy", 2, "seasalt"),
    "simulate greedy, amul": partial(lab, "greedy", 3, "amul"),
    "simulate search, hearts": partial(lab, "search:100", 1, "hearts"),
    "seats random, hearts": partial(seated, "random", 1000, "hearts"),
    "seats greedy, seasalt": partial(seated, "greedy", 50, "seasalt"),
    "seats search, seasalt": partial(seated, "search:200", 10, "seasalt"),
    **{f"sampling, native, {name}": partial(native_sampling, name) for name in (*GAMES, *OTHER_GAMES)},
    "sampling, Python, amul": partial(sampling, "amul"),
    "load and lower, amul": partial(loading, "amul"),
    "start and compile random, amul": partial(compiling, "random", "amul"),
    "start and compile greedy, amul": partial(compiling, "greedy", "amul"),
}


def serve() -> None:
    """Does the work of each row that is named on standard input, and prints the seconds that it took."""
    import interpreter

    if not Path(interpreter.__file__).is_relative_to(os.environ["PYTHONPATH"]):
        raise SystemExit(f"{os.environ['PYTHONPATH']} is not a checkout of rules-run")
    ready: dict[str, Work] = {}

    def spent() -> float:
        return time.process_time() + os.times().children_user + os.times().children_system

    for name in map(str.strip, sys.stdin):
        if name not in ready:
            ready[name] = ROWS[name]()
            ready[name]()
        start = spent()
        done = ready[name]()
        seconds = spent() - start
        print(seconds, seconds * 1000 / done if isinstance(done, Moves) else seconds, flush=True)


@contextmanager
def checkout(other: str) -> Iterator[Path]:
    if Path(other).is_dir():
        yield Path(other).resolve()
        return
    with tempfile.TemporaryDirectory() as folder:
        git = partial(subprocess.run, cwd=ROOT, env=os.environ | {"GIT_INDEX_FILE": f"{folder}/index"})
        if git(["git", "read-tree", other]).returncode:
            raise SystemExit(f"`{other}` is neither a folder nor a git revision")
        git(["git", "checkout-index", "--all", f"--prefix={folder}/tree/"], check=True)
        yield Path(folder, "tree").resolve()


@contextmanager
def timer(root: Path) -> Iterator[Callable[[str], list[float]]]:
    command = [sys.executable, "-P", "-c", f"import runpy; runpy.run_path({__file__!r})['serve']()"]
    with tempfile.TemporaryDirectory() as bytecode:  # Both sides compile theirs afresh, and leave none behind.
        settings = {"PYTHONPATH": str(root), "PYTHONHASHSEED": "0", "PYTHONPYCACHEPREFIX": bytecode}
        environment = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": ""}
        with subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as child:

            def seconds(name: str) -> list[float]:
                assert child.stdin and child.stdout
                print(name, file=child.stdin, flush=True)
                if not (answer := child.stdout.readline()):
                    raise SystemExit(f"{root} could not run `{name}`")
                return [*map(float, answer.split())]

            yield seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the folder of another checkout, or a git revision")
    parser.add_argument("words", nargs="*", help="run only the rows whose names hold one of these")
    parser.add_argument("--seconds", type=float, default=1.0, help="of processor time for each row and checkout")
    options = parser.parse_intermixed_args()
    names = [name for name in ROWS if any(word in name for word in options.words or [""])]
    if not names:
        parser.error("the rows are: " + "; ".join(ROWS))
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with ExitStack() as stack:
        roots = ROOT, stack.enter_context(checkout(options.other))
        ours, theirs = (stack.enter_context(timer(root)) for root in roots)
        print(f"{'best milliseconds':<34}{'this':>10}{'other':>10}{'ratio':>8}")
        for name in names:
            own: list[float] = []
            other: list[float] = []
            spent = 0.0
            while len(own) < 5 or spent < options.seconds:
                seconds, scaled = ours(name)
                spent += seconds
                own.append(scaled)
                other.append(theirs(name)[1])
            ratio = statistics.median(a / b for a, b in zip(own, other, strict=True))
            print(f"{name:<34}{min(own) * 1e3:>10.3f}{min(other) * 1e3:>10.3f}{ratio:>8.2f}", flush=True)


if __name__ == "__main__":
    main()
