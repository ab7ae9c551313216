"""A small game in a random position, once for the engine and once as plain Python objects."""

import json
import random
from dataclasses import dataclass
from functools import cache

from interpreter import loads

RULES = """
name: Table
players: 3
teams: 2
options: {steps: [3, -1, 7], bonus: 4}
attributes:
  suit: [red, green, blue]
  rank: number
  shiny: flag
  tags: numbers
  worth: formula
cards:
  pip:
    vary: {suit: all, rank: 1..4}
    copies: COPIES
  joker: {rank: -3, tags: [2, 5], shiny: true, copies: COPIES, worth: count(hand) + purse}
  king: {vary: {suit: all}, rank: 10, tags: [9], worth: this.rank * 2}
zones:
  deck: {}
  piles: {count: 2, visible: all}
  stacks: {per: suit}
  hand: {per: player}
variables:
  pot: {start: 0}
  huge: {start: 0}
  purse: {per: player}
  bids: {per: suit}
  trumps: {type: suit}
  leader: {type: player}
  marked: {type: card}
  noted: {type: numbers}
  kept: {type: cards}
define:
  gap(a, b): a - b
  above(some, n): some where it.rank > n
  twice(some): some + some
  both(some, other): count(some) * 10 + count(some - other)
  held: hand + piles[1]
  rivals: others where it.purse >= purse
  weight(n): >-
    sum(c.rank * n for c in hand) + count(hand where it.suit == trumps) * 3 + max(hand.rank, 0)
    - count(rivals) + (purse if n > 0 else -purse)
scoring:
  points:
    pairs: sum(count(g) div 2 for g in group_by(held, rank))
    worth: sum(held.worth)
phases:
  game: skip
winner:
  most: purse
  team: me
"""
# Without twins, with them, and with too many cards for the compiler to keep sets of them.
DECKS = {"plain": 1, "twins": 2, "wide": 9, "large": 20}
SUITS, KINDS, PLAYERS = ("red", "green", "blue"), ("pip", "joker", "king"), 3
ZONES = ["deck", "piles[1]", "piles[2]", *(f"stacks[{suit}]" for suit in SUITS), "p1.hand", "p2.hand", "p3.hand"]
EXTREMES = (2**31 - 1, -(2**31), 2**30, -(2**30), 46341, -1)


@dataclass(frozen=True)
class Card:
    number: int
    text: str
    kind: int
    suit: int | None
    rank: int
    tags: list[int]
    shiny: bool = False


def game_playing(deck, steps):
    return loads(RULES.replace("COPIES", str(DECKS[deck])).replace("game: skip", f"game: {json.dumps(steps)}"))


@cache
def game_with(deck):
    return game_playing(deck, "skip")


@cache
def cards_of(deck):
    faces = [(f"pip {SUITS[suit]} {rank}", 0, suit, rank, []) for suit in range(3) for rank in range(1, 5)]
    faces = [face for face in [*faces, ("joker", 1, None, -3, [2, 5], True)] for _ in range(DECKS[deck])]
    faces += [(f"king {SUITS[suit]}", 2, suit, 10, [9]) for suit in range(3)]
    return [Card(number, *face) for number, face in enumerate(faces)]


def position(deck, seed, game=None):
    """A state, and the same position as values by name. Zones list their top card first."""
    dice, cards = random.Random(seed), cards_of(deck)
    rest = dice.sample(cards, len(cards))
    zones = [[rest.pop() for _ in range(min(len(rest), dice.choice((0, 1, 2, 3, 5))))] for _ in ZONES[1:]]
    dice.shuffle(zones)
    zones.insert(0, rest[:6])
    values = {
        "pot": dice.randint(-4, 6),
        "huge": dice.choice(EXTREMES),
        "trumps": dice.choice((None, 0, 1, 2, 2)),
        "leader": dice.choice((None, 0, 1, 2, 2)),
        "marked": dice.choice([None, *zones[0], *zones[-1]]),
        "noted": [dice.randint(-3, 5) for _ in range(dice.randrange(5))],
        "kept": dice.choices(rest[:2] + [card for zone in zones for card in zone], k=dice.randrange(5)),
    }
    purse, bids = ([dice.randint(-2, 4) for _ in range(3)] for _ in range(2))
    cells = values | {f"p{n + 1}.purse": purse[n] for n in range(3)} | {f"bids[{SUITS[n]}]": bids[n] for n in range(3)}

    state = (game or game_with(deck)).start(at=None, seed=0)
    machine, naming = state._machine, state._compiled.naming
    for name, held in zip([*ZONES, "out_of_play"], [*zones, rest[6:]], strict=True):
        machine.zones[naming.zones[name]] = [card.number for card in reversed(held)]
    machine.settle()
    for name, value in cells.items():
        machine.cells[naming.variables[name]] = _stored(value)
    return state, values | {"zones": [*zones, rest[6:]], "purse": purse, "bids": bids, "all_cards": cards}


def _stored(value):
    if isinstance(value, list):
        return tuple(map(_stored, value))
    return -1 if value is None else getattr(value, "number", value)
