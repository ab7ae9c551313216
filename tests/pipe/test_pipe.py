import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from interpreter import shipped_games
from interpreter.pipe import Session, lines, serve
from interpreter.pipe.requests import OPS
from tests.saves.playing import shipped

START = {"op": "start", "game": "kuhn", "seed": 1}


def replies(*requests, session=None):
    written = [request if isinstance(request, bytes) else json.dumps(request).encode() for request in requests]
    serve(io.BytesIO(b"\r\n".join(written)), out := io.BytesIO(), session or Session())
    return [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_a_node_client_plays_several_games_at_once():
    client = Path(__file__).with_name("client_test.mjs")
    command = ["node", client, sys.executable, "-c", "from interpreter.cli import main; main()", "pipe"]
    results = json.loads(subprocess.check_output(command, timeout=300))
    for result, (name, seed) in zip(results, [("kuhn", 1), ("hearts", 2**64 - 1), ("goofspiel", 3)], strict=True):
        state = shipped(name).start(seed=seed)
        state.play(state.decisions[0].moves[0])
        while not state.over:
            state.play(state.decisions[-1].moves[0])
        assert result == state.view(None)["result"]


@pytest.mark.parametrize(
    ("request_", "kind", "message"),
    [
        (b"{", "bad_request", "not valid JSON"),
        (b"\xff\xfe", "bad_request", "not UTF-8"),
        (b"[" * 50_000, "bad_request", "too deeply nested"),
        (b'{"id": NaN}', "bad_request", "no `NaN`"),
        (b'{"id": 1e999}', "bad_request", "`id` should be"),
        ([], "bad_request", "a JSON object"),
        ({}, "bad_request", "needs `op`"),
        ({"op": "strat"}, "bad_request", "did you mean `start`"),
        ({"op": "view", "state": 1}, "bad_request", "needs `player`"),
        ({"op": "view", "state": 1, "palyer": 0}, "bad_request", "did you mean `player`"),
        ({"op": "view", "state": 1, "player": True}, "bad_request", "a whole number or null"),
        ({"op": "moves", "state": 1, "player": -1}, "bad_request", "no seat -1"),
        ({"op": "start"}, "bad_request", "either `game`"),
        (START | {"seed": "seven"}, "bad_request", "`seed` should be"),
        ({"op": "view", "state": 2, "player": 0}, "unknown_state", "state 2"),
        ({"op": "play", "state": 1, "player": 1, "move": "bet"}, "illegal_move", "p2 is not being asked"),
        ({"op": "undo", "state": 1}, "illegal_move", "no move"),
        (START | {"players": 5}, "bad_setup", "for 2 players"),
        (START | {"game": "no such game"}, "bad_rules", "no such file"),
        (START | {"game": "a\0"}, "bad_rules", "no such file"),
        (START | {"options": {"ante": 2}}, "bad_rules", "ante"),
        ({"op": "evaluate", "state": 1, "expression": "1 div count(cards(deck) - cards(deck))"}, "rule_failed", "zero"),
        ({"op": "restore", "save": "{}"}, "bad_save", "not a rules-run save"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_request_gets_an_error_and_changes_nothing(request_, kind, message):
    started, failed, status = replies(START, request_, b"  ", {"op": "status", "state": 1})
    assert (failed["ok"], failed["error"]["type"], status) == (False, kind, started)
    assert message in failed["error"]["message"]


def test_no_value_in_any_field_is_an_internal_error():
    good = START | {"state": 1, "player": 0, "move": "bet", "expression": "1", "save": "{}"}
    requests = [
        {"op": op} | {name: good[name] for name in (*needed, *optional) if name in good} | {field: odd}
        for op, (needed, optional) in OPS.items()
        for field in (*needed, *optional)
        for odd in (None, -1, 10**30, "", "\ud800", "x" * 5000, [], {"": None}, {"a": {"b": [1]}})
    ]
    answered = replies(START, *requests, {"op": "status", "state": 1})
    assert len(answered) == len(requests) + 2
    assert [reply for reply in answered if not reply["ok"] and reply["error"]["type"] == "internal"] == []


def test_a_whole_number_may_have_a_point():
    *_, whole, broken = replies(START, *({"op": "moves", "state": 1.0, "player": seat} for seat in (0.0, 0.5)))
    assert (whole["result"]["moves"], broken["error"]["type"]) == (["check", "bet"], "bad_request")


def test_an_overlong_line_gets_one_reply(monkeypatch):
    monkeypatch.setattr(lines, "MOST_BYTES", 100)
    long, hello = replies(b"x" * 500, {"op": "hello", "id": "a"})
    assert ("at most 100 bytes" in long["error"]["message"], hello["id"], hello["result"]["protocol"]) == (True, "a", 1)


def test_copies_samples_undo_and_close():
    *_, sampled, undone, closed, gone, copied, idle = replies(
        START,
        {"op": "play", "state": 1, "player": 0, "move": "bet"},
        {"op": "copy", "state": 1},
        {"op": "sample", "state": 1, "player": 1, "seed": 4},
        {"op": "undo", "state": 1},
        {"op": "close", "state": 1},
        {"op": "status", "state": 1},
        {"op": "moves", "state": 2, "player": 1},
        {"op": "moves", "state": 2, "player": 0},
    )
    assert (sampled["result"]["state"], sampled["result"]["waiting"], undone["result"]["waiting"]) == (3, [1], [0])
    assert (closed["ok"], gone["error"]["type"]) == (True, "unknown_state")
    assert (copied["result"]["moves"], idle["result"]) == (["fold", "call"], {"prompt": None, "moves": []})


def test_files_are_read_again_once_edited_and_only_inside_the_root(tmp_path):
    (folder := tmp_path / "games").mkdir()
    (tmp_path / "outside.yaml").write_text(shipped_games()["kuhn"].read_text())
    os.mkfifo(folder / "stalls.yaml")
    session = Session(folder)
    for name in ("First", "Second"):
        (folder / "mine.yaml").write_text(f"extends: kuhn\nname: {name}\n")
        assert replies({"op": "describe", "game": "mine.yaml"}, session=session)[0]["result"]["name"] == name
    outside, stalls = replies(START | {"game": "../outside.yaml"}, START | {"game": "stalls.yaml"}, session=session)
    assert "outside the folder" in outside["error"]["diagnostics"][0]["message"]
    assert "ordinary file" in stalls["error"]["message"]
