import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from interpreter.cli import main


def _heed_signals():
    """A test run started in the background or under `nohup` ignores these, and its children would too."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


COINS = """\
name: Coins
about: Take them all.
players: 2..3
options:
  goal: 6    # coins in hands
cards: {coin: {copies: 6}}
zones: {deck: {}, hand: {per: player}}
actions:
  turn:
    grab: {when: not empty(deck), do: deal 1 from deck to hand}
    wait: {}
phases:
  game:
    - turns: {offer: turn}
      until: count(cards(players.hand)) == goal
scoring:
  points: {coins: count(hand)}
winner: {most: points}
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, input=None, **more):
        words = line.split() if isinstance(line, str) else line
        result = CliRunner().invoke(main, words, input=input, catch_exceptions=False, **more)
        assert "unexpected" not in result.stderr
        return result

    return run


@pytest.fixture
def coins(tmp_path):
    """Writes coins.yaml, with one text replaced and more at its end."""

    def write(old="", new="", more=""):
        assert old in COINS
        (tmp_path / "coins.yaml").write_text(COINS.replace(old, new) + more, encoding="utf-8")

    write()
    return write


@pytest.fixture
def spawn(tmp_path, monkeypatch):
    """Starts the command as a process of its own."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    started = []

    def spawn(line, program=("-m", "interpreter"), **streams):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        command = [sys.executable, *program, *line.split()]
        heed = _heed_signals if os.name == "posix" else None
        started.append(subprocess.Popen(command, cwd=tmp_path, text=True, preexec_fn=heed, **streams))
        return started[-1]

    yield spawn
    for process in started:
        with process:
            process.kill()
