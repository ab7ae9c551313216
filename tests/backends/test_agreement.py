"""The native engine against the Python one, on what no shipped game does. The battery compares them on the rest."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpreter import loads
from interpreter.engines import run_kernel
from interpreter.kernel.board import Board
from tests.backends.agreement import bulk_play_agrees, probe
from tests.battery import made_up
from tests.battery.games import ROOT
from tests.lowering import expressions as grammar
from tests.lowering.table import DECKS, game_with, position

# The native engine hands back single values only, so a list is folded into a number that depends on its order.
AS_NUMBER = {
    "N": "{} mod 1000",
    "F": "(1 if {} else 0)",
    "C": "position(all_cards, {})",
    "P": "position(players, {})",
    "Z": "position(piles + stacks + players.hand, {})",
    "S": "position(suit, {})",
    "K": "position(kinds, {})",
}


def folded(type, text, depth=0):
    if type in AS_NUMBER:
        return AS_NUMBER[type].format(text) if depth else text
    numbers = f"({folded(type[:-1], f'one{depth}', depth + 1)} for one{depth} in ({text}))"
    return f"sum({numbers}[n] * n for n in 1..min(count({numbers}), 40)) mod 1000"


class Measurer:
    def __init__(self, board: Board, functions) -> None:
        self.board = board
        board.measures += functions

    def measure(self, number: int) -> int:
        self.board.load(0)
        return self.board.measure(number, 0)

    def keep(self) -> None:
        self.board.save(0)


def expressions_agree(deck, texts, seeds):
    game = game_with(deck)
    compiled = game.compiled()
    functions = [compiled.lowering.function(game.question(text, compiled.players)) for text in texts]
    runners = [
        run_kernel(compiled, lambda board: Measurer(board, functions), ("measure", "keep"), engine)
        for engine in ("native", "python")
    ]
    for seed in seeds:
        for runner in runners:
            runner.put(position(deck, seed)[0]._machine)
            runner.call("keep")
        for number, text in enumerate(texts):
            native, python = ((r.call("measure", number), r.failure() and r.failure().args) for r in runners)
            assert native == python, f"{text} in position {seed}"


@pytest.mark.parametrize("deck", DECKS)
@settings(max_examples=settings().max_examples // 20)
@given(st.lists(grammar.expressions() | grammar.expressions(["N"], grammar.NUMBERS_ONLY), min_size=15, max_size=15))
def test_expressions_give_the_same_value_or_the_same_fault(deck, batch):
    expressions_agree(deck, [folded(made.type, made.text) for made in batch], range(8))


@pytest.mark.parametrize("operator", ["+", "-", "*", "div", "mod"])
def test_arithmetic_at_the_edges(operator):
    sides = ["huge", "pot", "-1", "2", "-7", "2147483647", "(-2147483647 - 1)"]
    expressions_agree("plain", [f"{left} {operator} {right}" for left in sides for right in sides], range(30))


@settings(max_examples=settings().max_examples // 8)
@given(made_up.risky_games())
def test_games_that_go_wrong_do_so_in_the_same_way(rules):
    compiled = loads(rules).compiled()
    bulk_play_agrees(compiled, probe(compiled, "native"), range(4))


FALLBACK = """
import sys
sys.modules["wasmtime"] = None
from interpreter import load
from interpreter.engines import run_kernel
from interpreter.kernel.playouts import Playouts
runner = run_kernel(load("kuhn").compiled(), Playouts, ["games"])
print(runner.engine, runner.call("games", 0, 20, 100))
"""


def test_python_takes_over_and_says_so_where_wasmtime_cannot_load():
    done = subprocess.run([sys.executable, "-c", FALLBACK], cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout == "python 20\n"
    assert "wasmtime cannot be loaded" in done.stderr
    assert "the slower Python engine is playing" in done.stderr
