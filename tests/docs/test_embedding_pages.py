"""The pages on embedding run as they are written, and list what there is."""

import io
import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import interpreter
from interpreter.cli import main
from interpreter.pipe import Session, serve
from interpreter.pipe.requests import OPS
from tests.saves.playing import invented, played, shipped

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)


def rows(name):
    """The words in backticks in each row of the tables, by the first of them."""
    found = [re.findall(r"`([^`]+)`", line) for line in page(name).splitlines() if line.startswith("| `")]
    return {words[0]: words[1:] for words in found}


@pytest.mark.parametrize("name", ["embedding", "views", "saves", "pettingzoo", "openspiel"])
def test_every_snippet_runs(name):
    snippets, names = blocks(name, "python"), {}
    assert snippets
    for snippet in snippets:
        exec(compile(snippet, f"{name}.md", "exec"), names)


def test_every_public_name_is_documented_or_declared_internal():
    text, state = page("embedding"), shipped("kuhn").start()
    assert [name for name in interpreter.__all__ if f"`{name}" not in text] == []
    assert [name for name in dir(state) if name[0] != "_" and f"`state.{name}" not in text] == []
    members = [name for name in dir(state.game) if name[0] != "_"]
    assert [name for name in members if f"`game.{name}" not in text and f"`{name}`" not in state.game.__doc__] == []


def test_every_key_of_views_and_events_is_documented():
    documented, text = rows("views"), page("views")
    for game in (shipped("love-letter"), shipped("amul"), invented(1), invented(2)):
        state = played(game.start(seed=1))
        view = state.view(0)
        assert [key for key in (*view, *view["zones"]["deck"]) if f"`{key}`" not in text] == []
        for event in state.events(0):
            assert set(event) <= {"index", "type", "player", "minor", "sentence", *documented[event["type"]]}


def test_the_pipes_transcript_and_ops():
    lines = blocks("pipe", "text")[0].splitlines()
    serve(io.BytesIO("\n".join(line[2:] for line in lines[::2]).encode()), out := io.BytesIO(), Session())
    assert out.getvalue().decode().splitlines() == [line[2:] for line in lines[1::2]]
    for op, (needed, _) in OPS.items():
        assert set(needed) <= set(rows("pipe")[op])


def test_the_replay_commands_run_and_the_format_is_listed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = [shlex.split(row)[1:] for row in rows("saves") if row.startswith("rules-run ")]
    assert len(commands) > 5
    for words in commands:
        bots = [] if "replay" in words and "--resume" not in words and "--human" not in words else ["--bots", "random"]
        assert CliRunner().invoke(main, words + bots, input="quit\n").exit_code == 0, words
    assert [key for key in json.loads(Path("next.json").read_text()) if f"`{key}`" not in page("saves")] == []
