import json
import os
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

from interpreter import shipped_games
from interpreter.cli import COMMANDS, common


def test_help_lists_the_commands_and_the_shipped_games(run):
    result = run("--help", terminal_width=200)
    assert result.exit_code == 0
    assert all(name in result.stdout for name in (*COMMANDS, *shipped_games()))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(run, name):
    assert run(f"help {name}").stdout.startswith(f"Usage: rules-run {name} ")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (None, "there is no such file"),
        (b"", "this file is empty"),
        (b"name: [a\nplayers: 2", "game.yaml:"),
        (b"- a\n- b", "holds a list"),
        (bytes(range(256)), "cannot read this file"),
    ],
)
@pytest.mark.parametrize("command", ["", "check", "test", "cards", "new x.yaml --from"])
def test_a_bad_file_is_explained(run, command, content, said):
    if content is not None:
        Path("game.yaml").write_bytes(content)
    result = run(f"{command} game.yaml")
    assert result.exit_code == 1
    assert result.stderr.startswith("game.yaml:") and said in result.stderr


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "Usage"),
        ("chekc coins.yaml", "did you mean `check`"),
        ("coins.yaml --players 9", "Coins is for 2 to 3 players, not 9"),
        ("coins.yaml --players two", "not a whole number"),
        ("coins.yaml --seed " + "9" * 30, "it must be from"),
        ("coins.yaml --set goal", "NAME=VALUE"),
        ("coins.yaml --set goal=1 --set goal=2", "two values"),
        ("coins.yaml --bots randon", "did you mean `random`"),
        ("coins.yaml --human 0", "seats count from 1"),
        ("coins.yaml --human 4", "there is no p4"),
        ("coins.yaml --view me", "`public`"),
        ("coins.yaml --record coins.yaml", "would overwrite a file that Coins is read from"),
        ("cards coins.yaml --csv --json", "takes no"),
    ],
)
def test_wrong_usage(run, coins, line, said):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr


def test_a_misspelt_game_gets_the_shipped_name(run):
    result = run("seasult")
    assert result.exit_code == 1 and "did you mean `seasalt`" in result.stderr


def test_a_warning_is_one_line(run, monkeypatch):
    def load(*_):
        warnings.warn("two\nlines", RuntimeWarning, stacklevel=1)
        raise KeyboardInterrupt

    monkeypatch.setattr(common, "load", load)
    result = run("kuhn")
    assert (result.exit_code, result.stderr) == (130, "warning: two lines\n\n")


def test_a_fault_of_our_own_has_no_traceback(monkeypatch):
    from click.testing import CliRunner

    from interpreter.cli import main

    monkeypatch.setattr(common, "load", lambda *_: 1 // 0)
    result = CliRunner().invoke(main, ["kuhn"], catch_exceptions=False)
    assert result.exit_code == 1 and result.stderr.startswith("error: unexpected ZeroDivisionError")


def test_a_closed_pipe_is_silent(spawn):
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn("kuhn --bots random", stdout=writer)
    os.close(writer)
    assert (process.stderr.read(), process.wait()) == ("", 141)


def test_a_narrow_encoding_is_no_obstacle(spawn, coins, monkeypatch):
    coins("Take them all.", "金貨")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    process = spawn("coins.yaml --bots random")
    assert "\n??\n" in process.stdout.read() and process.wait() == 0


def test_a_random_game_loads_no_heavy_library():
    program = "import sys; from interpreter.cli import main; main(['kuhn', '--bots', 'random'], standalone_mode=False)"
    shown = subprocess.check_output([sys.executable, "-c", f"{program}; print(*sys.modules)"], text=True)
    assert "seed" in shown.split()
    assert not {"wasmtime", "openpyxl", "pygls", "numpy", "rich.console"} & set(shown.split())


def test_schema(run):
    assert "phases" in json.loads(run("schema").stdout)["properties"]
