"""Plays a few moves of a little game, and holds each position to both engines, to saves and to samples."""

import textwrap

import yaml

from interpreter import loads
from interpreter.engines import run_kernel
from interpreter.kernel.board import Board
from interpreter.play.saving import position
from tests.battery.checks import contents, moves_of, whole

BASE = """
name: Little
players: 3
attributes: {power: number, flying: flag}
cards:
  ogre: {power: 2, copies: 4}
  elf: {power: 1, copies: 4}
  imp: {copies: 2, starts_in: reserve}
zones:
  deck: {visible: nobody}
  table: {visible: all}
  hand: {per: player}
  board: {per: player, visible: all}
  grave: {per: player, visible: all}
variables:
  log: {type: numbers}
  life: {per: player}
  damage: {per: card}
actions:
  deed: {go: {do: run go}}
phases:
  game: {turns: run turn, times: 6}
  turn: {offer: deed, times: any}
  go: skip
"""


class _Player:
    def __init__(self, board: Board) -> None:
        self.board = board

    def answer(self, player: int, pick: int) -> None:
        self.board.answer(player, pick)


def little(text):
    """`ogre` and `elf` give those cards' abilities. Sections add to the base's, and any other key is a phase."""
    rules = yaml.safe_load(BASE)
    for key, value in yaml.safe_load(textwrap.dedent(text)).items():
        if key in rules["cards"]:
            rules["cards"][key]["abilities"] = value
        elif key in (*rules, "triggers", "abilities", "define"):
            rules[key] = rules.get(key, {}) | value
        else:
            (rules if key == "setup" else rules["phases"])[key] = value
    return loads(yaml.safe_dump(rules, sort_keys=False, width=200))


def played(text, given, *moves):
    return play_checked(little(text).start(seed=1, given=given), moves)


def play_checked(state, moves):
    """Moves are written as `p1: text`."""
    compiled = state._compiled
    native = run_kernel(compiled, _Player, ["answer"], "native")
    assert native.engine == "native"
    native.put(state._machine)
    for written in moves:
        seat, move = written.split(": ")
        player = int(seat[1:]) - 1
        offered = [each.text for each in moves_of(state, player)]
        assert move in offered
        native.call("answer", player, offered.index(move))
        state.play(move, player)
        assert contents(native.take(), compiled.layout) == whole(state), "the engines differ"
        _survives(state, player)
    return state


def _survives(state, seat):
    assert whole(state.game.restore(state.to_json())) == whole(state), "a save differs"
    sample = state.sample(seat, 1)
    assert (sample.view(seat), sample.events(seat)) == (state.view(seat), state.events(seat)), "a sample differs"
    opened = state.game.restore(sample.to_json())
    for _ in range(3):
        assert position(opened) == position(sample), "a sample's save differs"
        for each in (opened, sample) if not sample.over else ():
            each.play(each.decisions[0].moves[-1])


def offered(state):
    return [move.text for decision in state.decisions for move in decision.moves]
