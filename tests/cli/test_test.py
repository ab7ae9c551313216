import json
from pathlib import Path

import pytest


def test_files_are_run_instead_of_the_games_examples_and_the_hunt(run, coins):
    coins(more="examples: [{name: own, expect: p1.points == 9}]\n")
    Path("more.yaml").write_text("examples: [{name: a, moves: [p1: grab], expect: p1.points == 1}]")
    result = run("test coins.yaml more.yaml")
    assert (result.exit_code, result.stdout) == (0, "1 example passed\n")
    result = run("test coins.yaml --games 0 --json")
    assert result.exit_code == 1 and json.loads(result.stdout)["failures"][0]["name"] == "own"


@pytest.mark.parametrize(
    ("text", "said"), [("", "no examples"), ("exmaples: []", "did you mean"), ("extends: kuhn", "is a game")]
)
def test_a_file_without_examples_does_not_pass(run, coins, text, said):
    Path("more.yaml").write_text(text)
    result = run("test coins.yaml more.yaml")
    assert result.exit_code == 1 and said in result.stderr


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ({"more": "invariants: {modest: count(hand) < 3}\n"}, "the invariant `modest` is broken"),
        ({"old": "deal 1 from", "new": "deal 1 div (1 - count(hand)) from"}, "divides by zero"),
    ],
)
def test_a_failing_game_replays_to_the_same_fault(run, coins, edit, said):
    coins(**edit)
    result = run("test coins.yaml --failures found")
    assert result.exit_code == 1 and said in result.stderr and "1 fault" in result.stdout
    again = run(result.stderr.split("to see it again: rules-run ")[1])
    assert again.exit_code == 1 and said in again.stderr
    assert len(list(Path("found").iterdir())) == 1


def test_what_was_never_used_is_listed_and_is_no_fault(run, coins):
    coins("wait: {}", "wait: {}\n    dance: {when: count(hand) > 6}")
    result = run("test coins.yaml --games 20")
    assert result.exit_code == 0 and "  coins.yaml:12:5: action `dance` was never taken\n" in result.stdout
