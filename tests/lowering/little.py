"""Little games for testing steps. `add N to log` leaves a trail to check."""

import textwrap

import yaml

from interpreter import loads

BASE = """
name: Little
players: 3
attributes: {rank: number, effect: steps}
cards:
  pip: {vary: {rank: 1..6}}
  twin: {copies: 3}
zones:
  deck: {visible: nobody}
  pile: {visible: top}
  table: {visible: all}
  hand: {per: player}
  aside: {per: player, visible: nobody}
variables:
  log: {type: numbers}
  pot: {start: 0}
  purse: {per: player}
phases:
  game: skip
winner: {most: purse}
"""
SECTIONS = set(yaml.safe_load(BASE)) | {"actions", "triggers", "define", "invariants"}


def little(text):
    """Sections add to the base's, but for `winner`; any other key is a phase."""
    rules = yaml.safe_load(BASE)
    for key, value in yaml.safe_load(textwrap.dedent(text)).items():
        if key not in SECTIONS:
            rules["phases"][key] = value
        else:
            rules[key] = value if key in ("winner", "players") else rules.get(key, {}) | value
    return loads(yaml.safe_dump(rules, sort_keys=False, width=200))


def after(state, *moves):
    """Plays moves written as `p1: text`."""
    for move in moves:
        seat, text = move.split(": ")
        state.play(text, player=int(seat[1:]) - 1)
    return state


def played(text, *moves, seed=0, **start):
    return after(little(text).start(seed=seed, **start), *moves)


def trail(text, *moves, **start):
    return played(text, *moves, **start).evaluate("log")


def offered(state):
    return {f"p{decision.player + 1}": [move.text for move in decision.moves] for decision in state.decisions}
