"""A little game with every sort of layout, played on both engines and through saves and samples."""

import textwrap

import yaml

from interpreter import loads
from tests.cards.table import play_checked

BASE = """
name: Little
players: 4
teams: 2
attributes: {colour: [red, blue], rank: number}
cards:
  pip: {vary: {colour: all, rank: 1..6}}
zones:
  deck: {visible: nobody}
  table: {visible: all}
  hand: {per: player, visible: others}
  row: {facing: down}
  stud: {per: player, facing: down, visible: owner}
  field: {grid: 3 x 3, facing: up}
  realm: {per: player, grid: up to 2 x 3, visible: all}
  kitty: {per: team}
variables:
  bags: {per: team}
  mark: {per: card}
actions:
  deed:
    go: {do: run go}
    draw: {do: [shuffle deck, deal 1 from deck to hand]}
phases:
  game: {turns: run turn, times: 8}
  turn: {offer: deed, times: any}
  go: skip
"""


def little(text="{}"):
    """Sections add to the base's, and any other key is a phase."""
    rules = yaml.safe_load(BASE)
    for key, value in yaml.safe_load(textwrap.dedent(text)).items():
        if key in (*rules, "triggers", "define", "winner"):
            rules[key] = rules.get(key, {}) | value if isinstance(value, dict) and key != "teams" else value
        else:
            rules["phases"][key] = value
    return loads(yaml.safe_dump(rules, sort_keys=False, width=200))


def pips(*cards):
    """`r1` is the red 1, and `b2+` the blue 2 face up."""
    ways = {"+": " face up", "-": " face down", "": ""}
    return [f"pip {'red' if card[0] == 'r' else 'blue'} {card[1]}{ways[card[2:]]}" for card in cards]


def played(text, given, *moves):
    game = little(text)
    return play_checked(game.start(seed=1, given={zone: pips(*cards.split()) for zone, cards in given.items()}), moves)


def told(state, seat=None):
    return [event["sentence"] for event in state.events(seat) if not event["minor"] and event["type"] != "action"]
