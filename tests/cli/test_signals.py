"""Ctrl-C, SIGTERM and SIGHUP end every command cleanly. `benchmarks/interrupts.py` measures how soon."""

import json
import os
import signal
import socket

import pytest

from interpreter import restore
from interpreter.cli import COMMANDS, common, main

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
GREETING = '{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
PATIENCE = 120  # only so that a hang fails

# It says when it has begun to think, from its fifth move in a game on, and then never ends.
SLOW_BOT = """\
import sys, time
class Bot:
    moves = 0
    def choose(self, view, decision, sample):
        self.moves += 1
        if self.moves == 5:
            print("thinking", file=sys.stderr, flush=True)
            time.sleep(1000)
        return "wait"
"""
# Shares the games from the start, and says when some have come back.
SHARING = """\
import sys
from interpreter.balance import pools, running
from interpreter.cli import lab, main
running.Run._is_worth_sharing = lambda run: run.games > 0
lab._LINE_EVERY = 0
if sys.argv.pop(1) == "spawn":
    pools.can_fork = lambda plan: False
main()
"""
# Marks SIGTERM as received without waking the read, like one that lands just before the read begins.
UNWOKEN = """\
import _thread, signal, threading
from interpreter.cli import main
def mark():
    signal.sigwait([signal.SIGUSR1])
    threading.Timer(0.3, _thread.interrupt_main, [signal.SIGTERM]).run()
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
threading.Thread(target=mark, daemon=True).start()
main()
"""


def wait_for(stream, text):
    assert any(text in line for line in iter(stream.readline, ""))


def ended(process):
    """Standard output and error close only once every worker has gone too."""
    out, err = process.communicate(timeout=PATIENCE)
    assert "Traceback" not in err and "error" not in err, err
    return out


@pytest.mark.parametrize("number", SIGNALS)
@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_stops(run, monkeypatch, name, number):
    """The signal arrives as the command begins its work."""
    command = main.get_command(None, name)
    monkeypatch.setattr(command, "params", [])
    monkeypatch.setattr(command, "callback", lambda: signal.raise_signal(number))
    before = signal.signal(number, lambda *_: None)
    try:
        result = run(name)
    finally:
        signal.signal(number, before)
    assert (result.exit_code, result.stderr) == (128 + number, "\n")


@pytest.mark.parametrize("number", SIGNALS)
def test_a_signal_that_lands_in_a_finalizer_still_stops_the_command(spawn, coins, tmp_path, number):
    litter = f"class Litter:\n    def __del__(self): signal.raise_signal({int(number)})\n"
    bot = "class Bot:\n    def choose(self, view, decision, sample): Litter(); time.sleep(1000)\n"
    (tmp_path / "littering.py").write_text("import signal, time\n" + litter + bot)
    process = spawn("coins.yaml --bots littering:Bot")
    ended(process)
    assert process.returncode == 128 + number


def test_an_ignored_signal_stays_ignored(run, monkeypatch):
    load = common.load
    monkeypatch.setattr(common, "load", lambda *given: signal.raise_signal(signal.SIGHUP) or load(*given))
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        assert run("kuhn --bots random").exit_code == 0
    finally:
        signal.signal(signal.SIGHUP, before)


@pytest.mark.parametrize("number", SIGNALS[1:])
def test_a_game_is_recorded(spawn, coins, tmp_path, number):
    (tmp_path / "slow.py").write_text(SLOW_BOT)
    process = spawn("coins.yaml --bots slow:Bot --record game.json")
    wait_for(process.stderr, "thinking")
    process.send_signal(number)
    ended(process)
    assert (process.returncode, len(restore((tmp_path / "game.json").read_text()).history)) == (128 + number, 8)
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(("number", "start"), [*((number, "fork") for number in SIGNALS), (signal.SIGINT, "spawn")])
def test_a_signal_to_the_workers_too_leaves_a_report_and_no_worker(spawn, coins, tmp_path, number, start):
    line = f"{start} simulate coins.yaml -n 1000000000 -j 2 --json --csv games.csv"
    process = spawn(line, program=["-c", SHARING], start_new_session=True)
    for _ in range(3):
        wait_for(process.stderr, "games")
    os.killpg(process.pid, number)
    report = json.loads(ended(process))
    assert (process.returncode, report["stopped"]) == (128 + number, "interrupted")
    assert len((tmp_path / "games.csv").read_bytes().splitlines()) == 1 + report["games"]


def test_closing_the_terminal_still_writes_the_files(spawn, coins, tmp_path):
    ours, theirs = os.openpty()
    process = spawn(
        "simulate coins.yaml -n 1000000000 -j 1 --csv games.csv --html page.html", stdout=theirs, stderr=theirs
    )
    os.close(theirs)
    shown = b""
    while b"games" not in shown:
        shown += os.read(ours, 4096)
    os.close(ours)
    process.send_signal(signal.SIGHUP)
    assert process.wait(PATIENCE) == 128 + signal.SIGHUP
    assert "Stopped early" in (tmp_path / "page.html").read_text("utf-8") and (tmp_path / "games.csv").exists()


@pytest.mark.parametrize("number", SIGNALS[1:])
def test_the_table_closes_with_a_bot_thinking_and_a_request_half_sent(spawn, coins, tmp_path, number):
    (tmp_path / "slow.py").write_text(SLOW_BOT)
    process = spawn("serve coins.yaml --human none --bots slow:Bot --pace 0 --port 0 --no-browser")
    process.stdout.readline()
    _, _, place, path = process.stdout.readline().split()[1].split("/", 3)
    wait_for(process.stderr, "thinking")
    with socket.create_connection(("127.0.0.1", int(place.partition(":")[2]))) as browser:
        headers = f"Host: {place}\r\nContent-Type: application/json\r\nContent-Length: 9\r\nExpect: 100-continue"
        browser.sendall(f"POST /{path}move HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        assert b" 100 " in browser.recv(100)
        process.send_signal(number)
        ended(process)
    assert process.returncode == 0


@pytest.mark.parametrize("wakes", [True, False])
@pytest.mark.parametrize(
    ("line", "request_", "reply"),
    [
        ("pipe", "{}\n", "ok"),
        ("lsp", f"Content-Length: {len(GREETING)}\r\n\r\n{GREETING}", "Content-Length"),
        ("kuhn --human 1", "", "Type a move"),
    ],
    ids=["pipe", "lsp", "play"],
)
def test_waiting_for_input_is_no_obstacle(spawn, line, request_, reply, wakes):
    process = spawn(line) if wakes else spawn(line, program=["-c", UNWOKEN])
    process.stdin.write(request_)
    process.stdin.flush()
    wait_for(process.stdout, reply)
    process.send_signal(signal.SIGTERM if wakes else signal.SIGUSR1)
    assert process.wait(PATIENCE) == 128 + signal.SIGTERM
    assert "Traceback" not in process.stderr.read()


def test_ctrl_c_during_the_imports_prints_nothing(spawn):
    hook = "lambda event, given: event == 'import' and given[0] == 'lark' and signal.raise_signal(signal.SIGINT)"
    process = spawn(
        "kuhn", program=["-c", f"import signal, sys, _rules_run; sys.addaudithook({hook}); _rules_run.main()"]
    )
    assert (process.communicate(timeout=PATIENCE), process.returncode) == (("", ""), -signal.SIGINT)
