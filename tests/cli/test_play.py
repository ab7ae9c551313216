import json
import re
import shlex
from pathlib import Path

import pytest

from interpreter import load, shipped_games
from interpreter.cli import sitting


@pytest.mark.parametrize("name", shipped_games())
def test_every_shipped_game_is_told_to_its_end(run, name):
    result = run(f"{name} --seed 1 --bots random")
    lines = result.stdout.splitlines()
    assert (result.exit_code, result.stderr) == (0, "")
    assert lines[1] == load(name).about and lines[-1] == "seed 1" and re.search(" win| loses", lines[-2])
    assert not {"\x1b", "_", "{"} & set(result.stdout)


def test_the_ending_agrees_with_json(run, coins):
    data = json.loads(run("coins.yaml --seed 4 --bots random -p 3 --json").stdout)
    rows = [line.split() for line in run("coins.yaml --seed 4 --bots random -p 3").stdout.splitlines()]
    assert sum(data["scores"]) == 6 and data["pads"] == {"points": {"coins": data["scores"]}}
    assert data["winners"] == [seat for seat in range(3) if data["scores"][seat] == max(data["scores"])]
    assert ["points", *map(str, data["scores"])] in rows
    assert [word.strip(",") for word in rows[-2] if word[0] == "p"] == [f"p{seat + 1}" for seat in data["winners"]]


def test_the_printed_seed_plays_the_same_game(run, coins):
    first = run("coins.yaml").stdout
    assert run(f"coins.yaml --seed {first.split()[-1]}").stdout == first


def test_options_and_bots_set_up_the_table(run, coins):
    data = json.loads(run("coins.yaml --set goal=2 --bots random,random,random --json").stdout)
    assert (data["players"], sum(data["scores"])) == (3, 2)


@pytest.mark.parametrize(("view", "named"), [("all", 2), ("1", 1), ("public", 0)])
def test_whose_view(run, view, named):
    assert run(f"kuhn --seed 2 --bots random --view {view}").stdout.count("is dealt the") == named


def test_colour_only_on_request(run, coins):
    assert "\x1b[" in run("coins.yaml --bots random", color=True).stdout
    assert "\x1b[" not in run("coins.yaml --bots random", color=True, env={"NO_COLOR": "1"}).stdout


def test_a_files_text_stays_text(run, coins):
    coins("Take them all.", '"[red]x\\e[2J"')
    assert "[red]x\ufffd[2J" in run("coins.yaml --bots random", color=True).stdout


def test_a_failing_rule_prints_a_command_that_fails_alike(run, coins):
    coins("deal 1 from", "deal 1 div (1 - count(hand)) from")
    result = run("coins.yaml --bots random --set goal=5 -p 3")
    assert result.exit_code == 1 and "divides by zero" in result.stderr and "in action `grab`" in result.stderr
    again = run(shlex.split(result.stderr.split("to see it again: rules-run ")[1]))
    assert (again.stdout, again.stderr) == (result.stdout, result.stderr)


def test_rules_that_loop_without_asking(run, coins):
    coins("turns: {offer: turn}", "repeat: skip")
    result = run("coins.yaml")
    assert result.exit_code == 1 and "coins.yaml:14:7: error: these steps go on for ever" in result.stderr


def test_a_game_that_asks_for_ever(run, coins, monkeypatch):
    monkeypatch.setattr(sitting, "MOVE_LIMIT", 200)
    result = run("coins.yaml --set goal=7 --bots random --record game.json")
    assert result.exit_code == 1 and "has not ended after 200 moves" in result.stderr
    assert len(json.loads(Path("game.json").read_text())["moves"]) == 200


def test_a_recording_is_retold_word_for_word(run):
    played = run("seasalt --seed 5 --bots random --record game.json")
    assert run("replay game.json").stdout == played.stdout


def test_a_recording_that_cannot_be_written_stops_play_before_it_begins(run, coins):
    result = run("coins.yaml --record nowhere/game.json")
    assert (result.exit_code, result.stdout) == (1, "") and "nowhere/game.json: No such file" in result.stderr
