import json
from pathlib import Path

from interpreter.cli import check


def test_every_file_is_reported(run, coins):
    Path("bad.yaml").write_text("extends: coins.yaml\ndefine: {a: hnad, b: gaol}\n")
    result = run("check bad.yaml missing.yaml coins.yaml")
    assert result.exit_code == 1
    assert result.stdout == "bad.yaml: 2 errors\nmissing.yaml: 1 error\ncoins.yaml: ok\n"
    assert "bad.yaml:2:13: error: unknown name `hnad`" in result.stderr


def test_like_mistakes_in_one_cell_are_each_reported(run):
    Path("deck.csv").write_text('kind,effect\nox,"[move piles[1] to deck, move piles[2] to deck]"\n')
    Path("game.yaml").write_text("extends: seasalt\ncards: deck.csv\n")
    assert run("check game.yaml").stderr.count("[needs-quotes]") == 2


def test_warnings_do_not_fail(run, coins):
    coins("deck: {},", "deck: {}, attic: {},")
    result = run("check coins.yaml --json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data["errors"], data["warnings"]) == (0, 0, 1)
    assert [data["diagnostics"][0][key] for key in ("file", "line", "column")] == ["coins.yaml", 7, 19]


def test_examples_are_checked_but_not_played(run, coins):
    coins(more="examples:\n- {name: false, expect: p1.points == 9}\n- {name: slip, expect: p1.pionts == 0}\n")
    Path("more.yaml").write_text("examples:\n- {name: slip, moves: [p1: grba]}\n")
    result = run("check coins.yaml more.yaml")
    assert result.stdout == "coins.yaml: 1 error\nmore.yaml: 1 error\n"
    assert "did you mean `points`" in result.stderr and "did you mean `grab`" in result.stderr


def test_watch_follows_a_base_that_breaks_and_is_mended(run, coins, monkeypatch):
    Path("variant.yaml").write_text("extends: coins.yaml\n")
    edits = [lambda: None, lambda: coins("not empty(deck)", "not emty(deck)"), Path("coins.yaml").unlink, coins]

    def sleep(_):
        if not edits:
            raise KeyboardInterrupt
        edits.pop(0)()

    monkeypatch.setattr(check.time, "sleep", sleep)
    result = run("check variant.yaml --watch")
    assert [line.split(": ")[1] for line in result.stdout.splitlines()] == ["ok", "1 error", "1 error", "ok"]
