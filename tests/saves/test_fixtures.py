"""Saves from earlier releases still open, and a seed still means the same game."""

import json
import os
import subprocess
import sys

import pytest

from interpreter import restore
from interpreter.saves import from_the_start
from tests.saves.fingerprint import fingerprints
from tests.saves.make_fixtures import FIXTURES, GOLDEN
from tests.saves.playing import played


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("v*/*.json")), ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_fixture_opens_where_it_was_saved_and_plays_on(path):
    saved, state = json.loads(path.read_text()), restore(path.read_bytes())
    again = json.loads(state.to_json())
    assert (again["moves"], again["position"]) == (saved["moves"], saved["position"])
    assert played(state).over


@pytest.mark.parametrize("name", GOLDEN)
def test_a_seed_gives_the_same_deals_and_the_same_order_of_moves(name):
    golden = restore((FIXTURES / "v1" / f"golden-{name}.json").read_bytes())
    state = played(from_the_start(golden))
    assert (state.history, state.result) == (golden.history, golden.result)


def test_nothing_depends_on_the_hash_seed():
    command = [sys.executable, "-m", "tests.saves.fingerprint", "20"]
    other = {"PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"}
    printed = subprocess.check_output(command, env=os.environ | other, cwd=FIXTURES.parents[2], text=True)
    assert printed.splitlines() == list(fingerprints(20))
