"""Every command says when the deck may be wrong."""

import json
from pathlib import Path

import pytest

from interpreter import load
from interpreter.cli import COMMANDS
from interpreter.play.game import stored_game

DOUBT = "the column `Anzahl` is not used by the game, but may say how many"
LINES = {
    "play": ["game.yaml --seed 1", "play game.yaml --seed 1 --json"],
    "check": ["check game.yaml", "check game.yaml --json"],
    "test": ["test game.yaml --games 2 --engine python"],
    "cards": ["cards game.yaml", "cards game.yaml --csv", "cards game.yaml --json"],
    "new": ["new mine.yaml --from game.yaml"],
    "replay": ["replay save.json", "replay save.json --rules game.yaml"],
    "simulate": ["simulate game.yaml --games 20 --engine python --jobs 1 --json"],
    "compare": ["compare game.yaml variant.yaml --games 20 --engine python --jobs 1"],
    "sweep": ["sweep game.yaml --vary goal=1,2 --games 20 --engine python --jobs 1"],
    "train": ["train game.yaml --games 20 --out bot.json"],
    "pipe": ["pipe"],
    "lowered": ["lowered game.yaml"],
    "print": ["print game.yaml --out cards.pdf"],
}


@pytest.fixture
def doubtful(run, coins):
    coins("{coin: {copies: 6}}", "deck.csv")
    Path("game.yaml").write_text("extends: coins.yaml\noptions: {goal: 2}\nvariables: {spare: {}}\n")
    Path("variant.yaml").write_text("extends: game.yaml\noptions: {goal: 1}\n")
    Path("deck.csv").write_text("Name,Anzahl\nGold,8\nSilver,4\n")
    Path("save.json").write_text(load("game.yaml").start(seed=1).to_json())
    stored_game.cache_clear()


def test_no_command_is_left_out():
    assert COMMANDS.keys() - LINES.keys() == {"serve", "schema", "lsp"}  # the table has its own tests


@pytest.mark.parametrize("line", [line for lines in LINES.values() for line in lines])
def test_a_command_says_once_on_standard_error_that_the_deck_may_be_wrong(line, run, doubtful):
    result = run(line, input='{"op": "start", "game": "game.yaml"}\n' * 2)
    assert (result.exit_code, result.stderr.count(DOUBT)) == (0, 1)
    assert ("is never used" in result.stderr) == (line == "check game.yaml")
    if "--json" in line:
        json.loads(result.stdout)


@pytest.mark.parametrize("command", ["check", "cards"])
def test_a_doubt_is_shown_beside_the_errors_that_it_may_have_caused(command, run, doubtful):
    Path("game.yaml").write_text("extends: coins.yaml\ndefine: {n: copper}\n")
    result = run(f"{command} game.yaml")
    assert (result.exit_code, result.stderr.count(DOUBT), "unknown name" in result.stderr) == (1, 1, True)


@pytest.mark.parametrize("line", ["check kuhn more.yaml", "test kuhn more.yaml --games 0"])
def test_a_file_of_examples_that_is_not_unicode_gets_its_warning(line, run):
    Path("more.yaml").write_bytes("examples:\n- {name: Möwe, expect: true}\n".encode("cp1252"))
    result = run(line)
    assert (result.exit_code, result.stderr.count("read as Windows-1252")) == (0, 1)


def test_a_program_is_told_only_through_the_games_warnings(doubtful, capsys):
    assert [(found.doubt, DOUBT in found.message) for found in load("game.yaml").warnings] == [
        (True, True),
        (False, False),
    ]
    assert capsys.readouterr() == ("", "")
