"""Each game in printed/ has its lowered program beside it. `UPDATE_LOWERED=1` rewrites those."""

import os
import re
from pathlib import Path
from typing import get_args

import pytest

from interpreter import load, loads
from interpreter.lowering import Lowering, ir, printing
from interpreter.lowering.printing import printed
from interpreter.play.loading import shipped_games
from tests.lowering.little import little

FOLDER = Path(__file__).parent / "printed"
NAMES = ["cards", "numbers", "watched"]


def lowered(game):
    return Lowering(game.rules, game.players[0]).program


def text_of(name):
    return printed(lowered(load(FOLDER / f"{name}.yaml")), watched=name == "watched")


@pytest.mark.parametrize("name", NAMES)
def test_a_program_prints_as_it_did(name):
    path = FOLDER / f"{name}.txt"
    if os.environ.get("UPDATE_LOWERED"):
        path.write_text(text_of(name), encoding="utf-8")
    assert text_of(name) == path.read_text(encoding="utf-8")


def test_those_programs_print_every_kind_of_node(monkeypatch):
    seen = set()

    def spying(write):
        return lambda self, node: seen.add(type(node)) or write(self, node)

    for method in ("number", "cards", "items"):
        monkeypatch.setattr(printing._Expressions, method, spying(getattr(printing._Expressions, method)))
    monkeypatch.setattr(printing._Printer, "_statement", spying(printing._Printer._statement))
    for name in NAMES:
        text_of(name)
    assert seen == set(get_args(ir.Int | ir.List | ir.Set | ir.Statement)) - {ir.Placeholder}


@pytest.mark.parametrize("name", shipped_games())
def test_every_name_in_a_shipped_game_is_declared_once(name):
    text = printed(lowered(load(name)), watched=True)
    declared = re.findall(r"^(?:    (?=\$\S+: |table\d+ =|fault\d+:)|(?=@|function))([$@]?[\w.~]+)", text, re.MULTILINE)
    used = re.findall(r"[$@][\w.~]+|\b(?:table|fault|function)\d+[\w.]*", text)
    assert sorted(declared) == sorted(set(used))


def test_hidden_code_moves_no_number():
    rules = """
        define: {{twice(n): sum(k * n * pot for k in 1..n where k > pot) + sum(k * k * n for k in log where k < n)}}
        game:
          - say: "{}"
          - add sum(card.rank * pot for card in deck) to pot
    """
    short, long = (lowered(little(rules.format(text))) for text in ("hi", "{twice(pot) * first(deck).rank}"))
    assert printed(short) == printed(long)
    assert "watcher." not in printed(long)
    assert printed(long, watched=True).count("fault") > printed(short, watched=True).count("fault")


def test_names_that_read_alike_stay_apart():
    names = printing._identifiers("@", ["action `a b`: me", "action `a-b`: me"])
    assert list(names) == ["@action_a_b.me", "@action_a_b.me~2"]


def test_a_files_text_is_inert():
    source = (FOLDER / "watched.yaml").read_text(encoding="utf-8")
    text = printed(lowered(loads(source.replace("name: Watched", r'name: "A\e[2J\nB\u202e"'))))
    assert text.startswith("# A\ufffd[2J B")
    assert all(line.isprintable() for line in text.split("\n"))
