"""The native engine in the places where people run it."""

import gc
import json
import signal
import subprocess
import sys
import threading
import zipfile
from contextlib import contextmanager

import pytest

from interpreter import load
from interpreter.bots import Seats
from interpreter.kernel.board import Board
from interpreter.kernel.playouts import Playouts
from tests.backends.wasm.compiling import KUHN, native
from tests.battery.games import ROOT

needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and limits")


@contextmanager
def signalled(number, handler):
    """The signal comes from another thread, once the call has had time to start."""
    before = signal.signal(number, handler)
    timer = threading.Timer(0.05, signal.pthread_kill, (threading.main_thread().ident, number))
    gc.disable()  # A collection can outlast the timer, and Hypothesis's callback then swallows the exception.
    timer.start()
    try:
        yield
    finally:
        gc.enable()
        timer.join()
        assert signal.signal(number, before) is handler


@needs_unix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGUSR1"])
def test_a_signal_whose_handler_raises_stops_play_and_leaves_the_runner_usable(name):
    runner, fresh, games = native(Playouts, ["games"]), native(Playouts, ["games"]), 200_000_000
    with signalled(getattr(signal, name), signal.default_int_handler), pytest.raises(KeyboardInterrupt):
        runner.call("games", 0, games, 100)
    assert 0 < runner.read(runner.kernel.totals)[0] < games
    runner.write(runner.kernel.scores, [0.0, 0.0])
    assert runner.call("games", 5, 300_000, 100) == fresh.call("games", 5, 300_000, 100) == 300_000
    assert runner.read(runner.kernel.scores) == fresh.read(fresh.kernel.scores)


@needs_unix
def test_a_handler_that_raises_nothing_runs_and_play_goes_on():
    runner, seen, games = native(Playouts, ["games"]), [], 5_000_000
    with signalled(signal.SIGUSR1, lambda *_: seen.append(runner.read(runner.kernel.totals)[0])):
        assert runner.call("games", 0, games, 100) == games
    assert len(seen) == 1
    assert seen[0] < games


class Measuring:
    def __init__(self, board: Board, score) -> None:
        self.board, self.done = board, [0]
        board.measures.append(score)

    def measure(self, times: int) -> None:
        for _ in range(times):
            self.done[0] += 1
            self.board.measure(0, 0)


@needs_unix
def test_measuring_without_playing_can_be_stopped_too():
    runner = native(lambda board: Measuring(board, KUHN.lowering.score()), ["measure"])
    with signalled(signal.SIGINT, signal.default_int_handler), pytest.raises(KeyboardInterrupt):
        runner.call("measure", 2_000_000_000)
    assert runner.read(runner.kernel.done)[0] < 2_000_000_000


@needs_unix
def test_a_bot_that_was_interrupted_chooses_as_if_it_had_not_been():
    game = load("hearts")
    state = game.start(4, seed=1)
    seats, calm = (Seats(game, 4, "search:1000000,search:20,greedy,greedy", 1) for _ in range(2))
    assert seats.choose(state, 2) == calm.choose(state, 2)
    with signalled(signal.SIGINT, signal.default_int_handler), pytest.raises(KeyboardInterrupt):
        seats.choose(state, 0)
    seats.specs[0] = calm.specs[0] = seats.specs[1]
    assert [seats.choose(state, 0) for _ in range(5)] == [calm.choose(state, 0) for _ in range(5)]


PLAY = """
import sys
from interpreter import load
from interpreter.engines import run_kernel
from interpreter.kernel.playouts import Playouts
runners = [run_kernel(load(sys.argv[1]).compiled(), Playouts, ["games"]) for _ in range(5)]
runners[0].call("games", 0, 200, 100)
print(runners[0].engine, runners[0].read(runners[0].kernel.scores))
"""


def played(prelude, cwd=ROOT):
    command = [sys.executable, "-c", prelude + PLAY, str(ROOT / "games" / "kuhn.yaml")]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    return done.stdout, done.stderr


def scores():
    runner = native(Playouts, ["games"])
    runner.call("games", 0, 200, 100)
    return runner.read(runner.kernel.scores)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_games_run_in_three_gigabytes_of_address_space():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))"
    assert played(limit) == (f"native {scores()}\n", "")


@pytest.mark.parametrize("with_source", [True, False])
def test_an_application_that_holds_its_code_in_an_archive(with_source, tmp_path):
    with zipfile.PyZipFile(tmp_path / "app.zip", "w") as archive:
        archive.writepy(ROOT / "interpreter")
        for path in (ROOT / "interpreter" / "kernel").glob("*.py") if with_source else ():
            archive.write(path, path.relative_to(ROOT))
    prelude = (
        f"import sys; sys.path[:0] = ['app.zip', {str(ROOT)!r}]; import interpreter as i; assert '.zip' in i.__file__"
    )
    output, errors = played(prelude, tmp_path)
    assert output == f"{'native' if with_source else 'python'} {scores()}\n"
    assert errors == "" if with_source else "the kernel's source is missing" in errors


NO_DECISIONS = """
name: Cut for the highest
players: 3
attributes: {rank: number}
cards:
  card: {vary: {rank: 1..9}}
zones:
  deck: {visible: nobody}
  hand: {per: player}
phases:
  game: [shuffle deck, deal 2 from deck to players.hand]
winner: {most: sum(hand.rank)}
"""


@pytest.mark.parametrize("bots", ["random", "search"])
def test_a_game_without_decisions_is_simulated_alike_by_both_engines(bots, tmp_path):
    (tmp_path / "cut.yaml").write_text(NO_DECISIONS)
    command = [sys.executable, "-m", "interpreter", "simulate", tmp_path / "cut.yaml", "--bots", bots, "--json"]
    command += ["--games", "200", "--seed", "1", "--engine"]
    reports = [json.loads(subprocess.check_output([*command, engine], cwd=ROOT)) for engine in ("native", "python")]
    assert reports[0] == reports[1]
    assert reports[0]["games"] == 200
