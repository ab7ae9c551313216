"""Small games for the learner, and policies that have learned nothing."""

import random
from pathlib import Path

from interpreter.backends.python.board import PythonBoard
from interpreter.kernel.self_play import SelfPlay
from interpreter.learning.policy import WIDTHS, Policy, fingerprint

MINT = Path(__file__).parent / "files" / "mint.yaml"

# A seed scores nothing now, and 1 in each later round. So plant for three rounds, and then take fruit.
ORCHARD = """
format: 1
name: Orchard
players: 2
attributes: {worth: number}
cards:
  seed: {copies: 12}
  fruit: {copies: 12, worth: 2}
  weed: {copies: 12, worth: -1}
zones:
  market: {visible: all}
  garden: {per: player, visible: all}
variables:
  harvest: {per: player}
  luck: {per: player}
phases:
  game:
    - repeat: run round
      times: 6
    - each: players
      do:
        - {random: weather, from: 0..2}
        - set luck to weather
  round:
    - each: players
      do:
        - add count(garden, seed) to harvest
        - {choose: taken, from: market}
        - move taken to garden
winner:
  most: harvest + luck + sum(garden.worth)
"""

# The stones are alike, but for what chance has done to them. Only the last step shows which was the better.
QUARRY = """
format: 1
name: Quarry
players: 2
attributes: {weight: number}
cards: {stone: {copies: 6, weight: 5}}
zones:
  pit: {visible: all}
  cart: {per: player, visible: all}
variables:
  cracks: {per: card}
  fetched: {per: player, start: 0, visible: nobody}
phases:
  game:
    - for: card in pit
      do: [{random: blow, from: 0..4}, BLOW]
    - each: players
      do: [{choose: taken, from: pit}, run fetch(taken)]
  fetch(card):
    - {choose: way, from: 1..2}
    - add card.weight - card.cracks to fetched
    - move card to cart
winner: {most: fetched}
"""


def untrained(game, players, seed=0):
    """A policy in which every feature has a weight, so that any of them can change a choice."""
    compiled, rng = game.compiled(players), random.Random(seed)
    player = SelfPlay(PythonBoard(compiled.engine), compiled.lowering, compiled.wording, []).player
    names = {table: [] for table in WIDTHS} | {
        "position": player.position.names.numbers,
        "move": player.candidates.names.numbers,
        "action": player.candidates.actions,
    }
    tables = {
        table: {name: [-7, *rng.choices(range(-99, 100), k=WIDTHS[table])] for name in own}
        for table, own in names.items()
    }
    return Policy(game.name, fingerprint(game), compiled.players, 8, 100, 1000, tables)
