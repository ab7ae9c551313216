"""No output destroys an input. The outputs are found in the commands' own declarations, so none can be forgotten."""

import json
import os
import shutil
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from interpreter import load, restore
from interpreter.cli import COMMANDS, main

SOURCES = {
    "top.yaml": "extends: lib/base.yaml\nname: Top\n",
    "lib/base.yaml": """\
name: Base
players: 2
options: {divisor: 1}
cards: deck.csv
zones: {deck: {}, hand: {per: player}}
actions:
  turn: {one: {do: deal 1 div divisor from deck to hand}, two: {do: deal 2 from deck to hand}}
phases:
  game: [{turns: {offer: turn}, until: empty(deck)}]
scoring: {points: {coins: count(hand)}}
winner: {most: points}
""",
    "lib/deck.csv": "kind,copies,image\ncoin,6,coin.svg\n",
    "lib/coin.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "coin.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>',
    "other.yaml": "extends: kuhn\n",
    "examples.yaml": "examples:\n  - {name: all there, expect: count(deck) == 6}\n",
    "first_bot.py": "from first_help import choose\nclass Bot:\n    choose = choose\n",
    "first_help.py": "def choose(self, view, decision, sample):\n    return decision.moves[0]\n",
}
GAME = ["top.yaml", "lib/base.yaml", "lib/deck.csv", "lib/coin.svg", "coin.svg"]
# By a parameter's name: what it is given, and the files which that makes the command read.
GIVEN = {
    "game": ("top.yaml", GAME),
    "base": ("top.yaml", GAME),
    "rules": ("top.yaml", GAME),
    "variant": ("other.yaml", ["other.yaml"]),
    "since": ("other.yaml", ["other.yaml"]),
    "files": ("examples.yaml", ["examples.yaml"]),
    "file": ("game.json", ["game.json"]),
    "bots": ("first_bot:Bot", ["first_bot.py", "first_help.py"]),
    "games": ("3", []),
    "seed": ("1", []),
    "vary": ("divisor=1", []),
    "engine": ("python", []),
}
APART = {("tabletop", "since")}  # flags that do not go together
FAILING = {"test": ["--set", "divisor=0"]}  # It writes only games that fail.
# Parameters that take text, but never the name of something to write.
NOT_WRITTEN = {*GIVEN, "settings", "human", "humans", "viewpoint", "aim", "cluster", "host", "allow_host", "root"}
NOT_WRITTEN |= {"size", "bleed", "offset", "base_url", "template", "fonts", "policy_file", "seat"}


def parameters(name):
    return main.get_command(None, name).params


def is_output(parameter):
    names_a_path = isinstance(parameter.type, click.Path | click.File)
    if isinstance(parameter, click.Argument):
        return names_a_path
    return (names_a_path or parameter.metavar in ("FILE", "FOLDER", "PATH")) and parameter.name not in NOT_WRITTEN


OUTPUTS = [(name, each.name) for name in COMMANDS for each in parameters(name) if is_output(each)]


def command_line(name, output, target):
    """The words, and the files that they make the command read."""
    words, inputs = [name, *FAILING.get(name, [])], []
    for parameter in parameters(name):
        value, read = (target, []) if parameter.name == output else GIVEN.get(parameter.name, (None, []))
        if value and (output, parameter.name) not in APART:
            words += [value] if isinstance(parameter, click.Argument) else [parameter.opts[0], value]
            inputs += read
    return words, inputs


def contents(folder=Path()):
    return {str(path): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    Path("lib").mkdir()
    for name, text in SOURCES.items():
        Path(name).write_text(text)
    state = load("top.yaml").start(seed=1)
    for move in ("one", "two"):
        state.play(move)
    Path("game.json").write_text(state.to_json())
    yield
    for name in ("first_bot", "first_help"):
        sys.modules.pop(name, None)


def test_every_parameter_that_takes_text_is_known_to_be_an_output_or_not():
    texts = [(name, each) for name in COMMANDS for each in parameters(name) if each.type is click.STRING]
    assert [(name, each.name) for name, each in texts if not is_output(each) and each.name not in NOT_WRITTEN] == []
    assert {("play", "record"), ("sweep", "html"), ("test", "failures"), ("new", "file")} <= set(OUTPUTS)


@pytest.mark.parametrize(("name", "output"), OUTPUTS)
def test_an_output_that_names_an_input_is_refused(project, run, name, output):
    Path("linked").symlink_to(".")
    for number, path in enumerate(command_line(name, output, "")[1]):
        soft, hard = (f"{kind}{number}{Path(path).suffix}" for kind in ("soft", "hard"))
        Path(soft).symlink_to(path)
        os.link(path, hard)
        before = contents()
        for target in (path, f"lib/../{path}", f"linked/{path}", soft, hard):
            result = run(command_line(name, output, target)[0])
            assert contents() == before, target
            assert result.exit_code and not result.stdout, result.output
            assert target in result.stderr or result.stderr.startswith("Usage:")


# `serve` runs until it is stopped, and gives each game a name that no file has.
@pytest.mark.parametrize(("name", "output"), [each for each in OUTPUTS if each[0] != "serve"])
def test_a_link_in_the_place_of_anything_written_does_not_lead_to_an_input(project, run, name, output):
    """This reaches the files whose names a command chooses itself, inside a folder."""
    (words, inputs), before = command_line(name, output, "fresh"), contents()
    result = run(words)
    written = contents().keys() - before.keys()
    assert written and all(path.startswith("fresh") for path in written), result.output
    for path in inputs:
        for link in map(Path, written):
            link.unlink()
            link.symlink_to(Path(path).absolute())
        run(words)
        after = contents()
        assert after.keys() - written == before.keys() and all(after[each] == before[each] for each in before), path


def test_csv_and_html_need_a_file_each(project, run):
    result = run("simulate top.yaml --csv out --html ./out")
    assert (result.exit_code, "the file for --csv" in result.stderr, Path("out").exists()) == (2, True, False)


@pytest.mark.parametrize("flags", ["--to 1", "--to 1 --resume", "--to 0 --human 1", "--rules top.yaml --set divisor=2"])
def test_a_recording_is_not_replaced_by_less_than_itself(project, run, flags):
    before = contents()
    result = run(f"replay game.json {flags} --record game.json", input="one\n")
    assert (result.exit_code, "would overwrite the recording" in result.stderr, contents()) == (2, True, before)


def test_a_recording_is_replaced_by_its_own_continuation(project, run):
    assert run("replay game.json --human 1 --bots random --record game.json", input="two\n").exit_code == 0
    assert json.loads(Path("game.json").read_text())["moves"][:3] == ["p1: one", "p2: two", "p1: two"]


@pytest.mark.parametrize("seat", [1, 2])
def test_an_older_recording_stays_until_a_person_has_moved(project, run, seat):
    before, line = contents(), f"top.yaml --human {seat} --bots random --seed 9 --record game.json"
    left = run(line, input="quit\n")
    assert (contents(), "game.json is left as it was" in left.stderr) == (before, True)
    assert "to play on" in run(line, input="one\nquit\n").stderr
    assert restore(Path("game.json").read_text()).seed == 9


def test_an_older_recording_outlasts_a_game_that_fails_at_once(project, run):
    shutil.copy("game.json", "old.json")
    assert run("top.yaml --bots first_bot:Bot --set divisor=0 --record game.json").exit_code == 1
    assert Path("game.json").read_text() == Path("old.json").read_text()


def test_a_new_recording_is_written_even_without_a_move(project, run):
    assert "to play on" in run("top.yaml --human 1 --record new.json", input="quit\n").stderr
    assert restore(Path("new.json").read_text()).history == []


def test_a_folder_that_cannot_be_written_is_named_before_the_hunt(project):
    result = CliRunner().invoke(main, ["test", "top.yaml", "--games", "3", "--failures", "top.yaml/failures"])
    assert result.output.index("cannot write top.yaml/failures") < result.output.index("no faults")


def test_a_file_that_standard_output_is_added_to_keeps_its_past(project, spawn):
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        assert spawn("top.yaml --bots random --record /dev/stdout", stdout=log).wait() == 0
    text = Path("log").read_text()
    assert text.startswith("earlier\n") and "rules-run save" in text and "seed " in text
