"""What the prose of docs/language.md says, tried out."""

import json

import pytest

from interpreter import load, loads
from interpreter.errors import PlayError

GAME = """
name: Fine print
players: 3
attributes: {value: number, rank: [2, 10, J], shade: [red, green], mine: formula}
cards:
  stone: {vary: {value: 1..4}, mine: seat(me)}
  twin: {copies: 2, shade: green, rank: J}
zones: {deck: {visible: all}, pile: {visible: all}, hand: {per: player, visible: all}}
variables: {log: {type: numbers}}
"""
STONES = ["stone 1", "stone 2", "stone 3", "stone 4"]


@pytest.fixture(scope="module")
def position():
    return loads(GAME + "phases: {game: skip}").start(given={"pile": STONES[:3], "p2.hand": ["stone 4"]}, at=None)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("[-7 div 2, -7 mod 2, 7 mod -2]", [-4, 1, -1]),
        ("(pile sorted by it.value mod 2).value", [2, 1, 3]),
        ("(pile sorted by [it.value mod 2, -it.value]).value", [2, 3, 1]),
        ("a * b for a in 1..2 for b in [10, 100]", [10, 100, 20, 200]),
        ("[green in deck, red in deck]", [True, False]),
        ("deck[1] == deck[2]", False),
        ("count(deck - deck[1])", 1),
        ("top(deck).rank > 10", True),
        ("[top(pile).shade == none, top(deck).value == 0, count(shade) == 2]", [True, True, True]),
        ("top(p2.hand).mine", 2),
        ("true or top(p1.hand).value > 0", True),
        ("[ladder(0, [3, 5]), ladder(9, [3, 5]), max(p1.hand.value, 7)]", [0, 5, 7]),
    ],
)
def test_expressions(position, expression, value):
    assert position.evaluate(expression) == value


@pytest.mark.parametrize("expression", ["2147483647 + count(pile)", "1 div count(p1.hand)", "pile[4]", "top(p1.hand)"])
def test_faults_stop_the_game(position, expression):
    with pytest.raises(PlayError):
        position.evaluate(expression)


@pytest.mark.parametrize(
    ("steps", "expression", "value"),
    [
        (["move top(deck, 2) to pile"], "pile.value", [2, 1]),
        (["move top(deck, 2) to bottom of pile"], "pile.value", [1, 2]),
        (["deal 2 from deck to players.hand"], "p1.hand.value + p3.hand.value", [4, 1, 3]),
        (["let zone be deck", "move deck to pile", "add count(zone) to log"], "log", [0]),
        (["let snapshot be cards(deck)", "move deck to pile", "add count(snapshot) to log"], "log", [4]),
        (["add [1, 2, 3] to log", "subtract 2 from log"], "log", [1, 3]),
        ([{"repeat": "add 1 to log", "until": "true"}, {"repeat": "add 2 to log", "while": "false"}], "log", [1]),
        ([{"turns": "add seat(me) to log", "from": "p2", "where": "me != p3", "times": 3}], "log", [2, 1, 2]),
        ([{"each": "players where empty(log)", "do": "add seat(me) to log"}], "log", [1, 2, 3]),
        ([{"choose": "n", "by": "p2", "from": "log", "if_none": "add seat(me) to log"}, "add n to log"], "log", [2, 0]),
    ],
)  # fmt: skip
def test_steps(steps, expression, value):
    state = loads(GAME + "phases: " + json.dumps({"game": steps})).start(given={"deck": STONES})
    assert state.evaluate(expression) == value


def test_the_order_of_triggers():
    rules = """
phases:
  game: [run outer, add 9 to log]
  outer: run inner
  inner: ["move top(deck, 2) to pile", end outer]
triggers:
  outer: {after: outer ends, do: add 8 to log}
  inner: {after: inner ends, do: add 7 to log}
  passing on: {after: card enters pile, do: [add this.value to log, move this to p3.hand]}
  then: {after: card enters pile, do: add 10 * this.value to log}
  caused: {after: card enters hand, do: add 100 * seat(me) to log}
"""
    assert loads(GAME + rules).start(given={"deck": STONES}).evaluate("log") == [1, 10, 2, 20, 300, 300, 7, 8, 9]


def test_an_unordered_action_accepts_either_order():
    state = load("seasalt").start(given={"p1.hand": ["shark black", "swimmer yellow"]}, at="duo")
    state.play("play swimmer yellow, shark black")
    assert state.evaluate("count(p1.played)") == 2
