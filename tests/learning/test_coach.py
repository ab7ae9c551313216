import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from interpreter import loads
from interpreter.balance import compare
from interpreter.cli import main
from interpreter.cli.training import TrainingLine
from interpreter.learning import progress
from interpreter.learning.coach import TEAMS, Coach, cache_folder
from interpreter.learning.policy import read_policy
from tests.learning.games import ORCHARD


@pytest.fixture
def titles(monkeypatch, tmp_path):
    """What has been trained, with an empty cache."""
    found = {}
    monkeypatch.setenv("RULES_RUN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(progress, "listeners", [lambda title, standing: found.update({title: standing.games})])
    monkeypatch.chdir(tmp_path)
    Path("orchard.yaml").write_text(ORCHARD)
    return found


def run(line):
    return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)


def test_it_trains_once_for_a_set_of_rules_and_briefly_after_an_edit(titles):
    first = Coach(200).policy(loads(ORCHARD), 2, None)
    assert list(titles) == ["Learning Orchard"]
    titles.clear()
    assert Coach(200).policy(loads("# A comment\n" + ORCHARD), 2, None).text == first.text
    assert not titles
    Coach(200).policy(loads(ORCHARD, {"fruit.worth": 3}), 2, None)
    assert list(titles) == ["Adapting to Orchard"]
    assert titles.pop("Adapting to Orchard") < 100
    for path in cache_folder().iterdir():
        path.write_text("damaged")
    assert Coach(200).policy(loads(ORCHARD), 2, None).text == first.text


def test_a_cache_that_cannot_be_written_is_only_a_warning(titles):
    Path("cache").write_text("in the way")
    with pytest.warns(RuntimeWarning, match="RULES_RUN_CACHE"):
        assert Coach(20).policy(loads(ORCHARD), 2, None).games >= 20


def test_both_sides_of_a_comparison_are_trained_alike_and_each_row_can_be_watched(titles):
    options = {"variant_options": {"fruit.worth": 9}, "bots": "trained", "training": 900, "seed": 1, "csv": "rows.csv"}
    report = compare("orchard.yaml", "orchard.yaml", 120, **options)
    changes = {change["metric"]: change for change in report["changes"]}
    assert changes["score"]["significant"]
    assert "luck of their training" in " ".join(str(report).split())
    heading, *rows = (line.split(",") for line in Path("rows.csv").read_text().splitlines())
    rows = [dict(zip(heading, row, strict=True)) for row in rows]
    assert len({row["bots"] for row in rows}) == 2 * TEAMS
    for base, variant in zip(rows[::40], rows[1::40], strict=True):
        one, other = (read_policy(cache_folder() / f"{row['bots'][8:]}.json") for row in (base, variant))
        assert one.games == pytest.approx(other.games, rel=0.1)
    row = rows[-2]
    watched = json.loads(run(f"orchard.yaml --seed {row['seed']} --bots {row['bots']} --json").stdout)
    assert watched["scores"] == [int(row["p1.score"]), int(row["p2.score"])]


def test_train_writes_a_policy_that_plays(titles):
    trained = json.loads(run("train orchard.yaml --out a.policy --games 100 --seed 1 --json").stdout)
    assert trained["games"] == read_policy("a.policy").games >= 100
    assert "wins" in run("orchard.yaml --bots trained:a.policy,random").stdout
    assert not titles
    assert "a bot's policy" in run("simulate orchard.yaml --bots trained:a.policy --csv a.policy").stderr
    assert "would overwrite" in run("train orchard.yaml --out orchard.yaml").stderr


def test_train_writes_its_best_on_ctrl_c(titles, monkeypatch):
    def press(line, title, standing):
        if standing.games > 100:
            raise KeyboardInterrupt

    monkeypatch.setattr(TrainingLine, "__call__", press)
    assert run("train orchard.yaml --out a.policy").exit_code == 130
    assert read_policy("a.policy").games > 0
