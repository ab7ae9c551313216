"""Small games whose figures can be worked out by hand."""

import csv

import pytest

# Each player draws a card, and the higher wins. With no head start, the seats are exactly even.
DRAW = """
format: 1
name: High card
players: 2..3
options: {head_start: 0, rounds: 3}
attributes: {value: number}
cards:
  low: {value: 1, copies: 4}
  middle: {value: 2, copies: 4}
  high: {value: 3, copies: 4}
zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}
  table: {per: player, visible: all}
scoring:
  points:
    cards: sum(table.value)
    gift: head_start if me == p1 else 0
phases:
  game:
    - shuffle deck
    - deal 1 from deck to players.hand
    - repeat: run round
      until: count(p1.table) >= rounds
  round:
    - each: players
      do:
        - deal 1 from deck to hand
        - choose: laid
          from: hand
        - move laid to table
winner:
  most: points
metrics:
  holds a high card: has(hand, high)
  cards left: count(deck)
"""


@pytest.fixture
def write(tmp_path):
    def write(*replacements, name="draw.yaml"):
        text = DRAW
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return write


@pytest.fixture
def draw(write):
    return write()


@pytest.fixture
def read_rows():
    def read_rows(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return read_rows
