"""`simulate`, `compare` and `sweep`, as a designer types them."""

import base64
import json
import re
import shlex
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from interpreter.balance.spreadsheet import as_text
from interpreter.cli import lab, main

HOSTILE = "=1+1;@x <script>$\\frac{$ [red]\x1b[2J é"


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words])


def test_simulate_prints_one_json_object_and_a_seed_plays_again(draw, tmp_path, read_rows):
    words = ["--bots", "greedy,random", "--set", "head_start=1"]
    result = run("simulate", draw, "--games", 40, "--json", "--rotate", "--csv", tmp_path / "games.csv", *words)
    data = json.loads(result.stdout)
    assert (result.exit_code, data["games"], data["unfinished"], data["decisions"]) == (0, 40, 0, 240)
    assert all(seat["low"] < seat["win_share"] < seat["high"] and seat["mean_score"] > 3 for seat in data["seats"])
    row = read_rows(tmp_path / "games.csv")[1]
    assert row["bots"] == "random,greedy"
    again = run(draw, "--seed", row["seed"], "--bots", row["bots"], "--set", "head_start=1", "--json")
    assert json.loads(again.stdout)["scores"] == [int(row["p1.score"]), int(row["p2.score"])]


def test_the_report_says_who_played(draw):
    assert "200 games, 2 players, random bots, seed 7." in run("simulate", draw, "-n", 200, "--seed", 7).stdout
    assert "cannot be told from its bot's" in run("simulate", draw, "-n", 50, "--bots", "greedy,random").stdout


def test_compare_and_sweep(draw, write, tmp_path):
    variant = write(("head_start: 0", "head_start: 2"), ("  cards left: count(deck)\n", ""), name="variant.yaml")
    changes = json.loads(run("compare", draw, variant, "--json", "--seed", 1).stdout)["changes"]
    gift = next(change for change in changes if change["metric"] == "row.points.gift")
    assert [gift[key] for key in ("base", "variant", "low", "high", "significant")] == [0, 1, 1, 1, True]
    text = run("compare", draw, variant, "--seed", 1, "--html", tmp_path / "compare.html").stdout
    assert "variant.yaml (variant) against draw.yaml (base)" in text
    assert "Only in the base: Cards left." in text
    assert "Points from gift" in (tmp_path / "compare.html").read_text(encoding="utf-8")
    swept = run("sweep", draw, "--vary", "rounds=1..5..2", "--aim", "length=7", "--html", tmp_path / "sweep.html")
    assert "Nearest to the aim length=7 is rounds=3" in swept.stdout
    assert "rounds=5" in (tmp_path / "sweep.html").read_text(encoding="utf-8")
    by_players = run("sweep", draw, "--vary", "rounds={2: 1, 3: 2},4", "-p", 3, "-n", 5, "--json")
    assert [each["metrics"]["rounds"]["value"] for each in json.loads(by_players.stdout)["settings"]] == [2, 4]


def test_text_from_the_rules_stays_text(write, tmp_path):
    name = json.dumps(HOSTILE)
    offer = "      do:\n        - offer: moves\n"
    actions = f"actions:\n  moves:\n    {name}: {{text: a}}\n    other: {{text: b}}\nphases:"
    rules = write(("High card", name), ("cards left", name), ("      do:\n", offer), ("phases:", actions))
    result = run("simulate", rules, "-n", 40, "--csv", tmp_path / "games.csv", "--html", tmp_path / "report.html")
    assert result.exit_code == 0, result.output
    assert "[red]" in result.stdout
    assert "\x1b" not in result.stdout
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    sources = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert all(source.startswith("data:image/svg+xml;base64,") for source in sources)
    charts = [ElementTree.fromstring(base64.b64decode(source.partition(",")[2])) for source in sources]
    assert any("<script>$\\frac{$" in "".join(chart.itertext()) for chart in charts)
    sheet = (tmp_path / "games.csv").read_text(encoding="utf-8")
    assert sheet.startswith("\ufeff")
    assert not re.search('[,;\n]"?[=@+]', sheet)


@pytest.mark.parametrize("text", ["=A1", "+1", "-1+2", "@SUM(1)", " =A1", "\t=A1", "\r=A1"])
def test_no_cell_is_a_formula(text):
    assert as_text(text).startswith("'")


def test_a_rule_error_gives_a_command_that_meets_it_again(write):
    rules = write(("- move laid to table", "- move laid to table\n        - let x be 1 div (sum(table.value) - 9)"))
    result = run("simulate", rules, "--bots", "greedy,random", "--rotate", "--set", "head_start=1")
    assert (result.exit_code, result.stdout) == (1, "")
    again = run(*shlex.split(result.stderr.partition("to see it again: rules-run ")[2]))
    assert again.exit_code == 1
    assert again.stderr == result.stderr


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("simulate GAME --games 0", 2, "from 1 to"),
        ("simulate GAME --bots gredy", 2, "did you mean `greedy`"),
        ("simulate GAME --csv GAME", 2, "would overwrite a file that High card is read from"),
        ("simulate GAME -n 999999999999 --html GAME/page.html", 1, "Not a directory"),
        ("simulate GAME -n 999999999999 --csv missing/games.csv", 1, "No such file"),
        ("compare GAME amul --players 2", 2, "Amul is for"),
        ("sweep GAME --vary rounds=5..1", 2, "no range"),
        ("sweep GAME --vary rounds=1..99999999999", 2, "limit of 100"),
        ("sweep GAME --vary round=1,2", 1, "did you mean `rounds`"),
        ("sweep GAME --vary rounds=1,x", 1, "error"),
        ("sweep GAME --vary rounds=1,2 --aim rounds=nan", 2, "not an aim"),
    ],
)
def test_mistakes_are_explained_before_any_play(words, status, message, draw):
    result = run(*(word.replace("GAME", draw) for word in words.split()))
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_progress_goes_to_standard_error(draw, monkeypatch):
    monkeypatch.setattr(lab, "_LINE_EVERY", 0)
    result = run("simulate", draw, "-n", 100, "--json", "--jobs", 1)
    assert json.loads(result.stdout)["games"] == 100
    assert re.search(r"\d+ of 100 games, \d+ s left", result.stderr)


@pytest.mark.parametrize("words", ["simulate GAME", "compare GAME GAME", "sweep GAME --vary rounds=2"])
def test_the_list_of_bots_gives_the_number_of_players(words, draw):
    result = run(*(word.replace("GAME", draw) for word in words.split()), "-n", 3, "--bots", "random,greedy,random")
    assert (result.exit_code, ", 3 players," in result.stdout) == (0, True)
