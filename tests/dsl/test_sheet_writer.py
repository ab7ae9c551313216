import csv
import io
import random
import re

import pytest

from dsl import cards_csv
from interpreter import load
from tests.dsl.helpers import GAMES, SHIPPED, deck_of, rules_of, write

GAME = """
name: Awkward
players: 2..4
attributes: {size: [1, 2, Big], coins: number, ups: numbers, mate: kind, worth: formula, effect: steps}
zones: {deck: {}, box: {}}
phases: {game: [shuffle deck, shuffle box]}
cards: %s
"""
CARDS = """
  Q: {name: '=HYPERLINK("x")', text: "+1 coin,\\nor two", back: "@home", coins: -3, ups: [-1, 2], size: Big}
  q: {text: "'=1", worth: -count(deck), mate: Q, copies: {2: 0, 3: 2}, size: 2}
  café: {text: "- a dash", effect: [say: "=1: it's {1}", shuffle deck], batches: [{}, {starts_in: box}]}
  total: {copies: 0}
"""


def game_record(path):
    state, chance = load(path).start(seed=3), random.Random(3)
    for _ in range(400):
        if not state.over:
            state.play(chance.choice(state.decisions[0].moves))
    return [str(event) for event in state.events(0)]


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_games_sheet_loads_back_to_the_same_game(path, tmp_path):
    rules = rules_of(path)
    # The base keeps only the names of its kinds, so that everything else must come from the sheet.
    bare = f"extends: '{path}'\ncards: names.csv"
    names = (
        ",".join(["kind", *list(rules.attributes)[1:], "text", "name", "abilities"])
        + "\n"
        + "\n".join(rules.kinds.values)
    )
    files = {"game.yaml": "extends: bare\ncards: deck.csv", "bare.yaml": bare, "names.csv": names}
    again = write(tmp_path, files | {"deck.csv": cards_csv(rules)})
    assert deck_of(rules_of(again)) == deck_of(rules)
    assert game_record(again) == game_record(path)


def test_awkward_cells_come_back_and_none_is_a_formula(tmp_path):
    rules = rules_of(write(tmp_path, {"game.yaml": GAME % CARDS}))
    sheet = cards_csv(rules)
    cells = [cell for row in csv.reader(io.StringIO(sheet)) for cell in row]
    assert [cell for cell in cells if re.match(r"[-+=@\t\r]", cell)] == ["-3"]
    assert sheet.startswith("\ufeff")
    again = rules_of(write(tmp_path, {"game.yaml": GAME % "deck.csv", "deck.csv": sheet}))
    assert deck_of(again) == deck_of(rules)
    assert [face.rules_text for face in again.faces] == [face.rules_text for face in rules.faces]
    assert cards_csv(again) == sheet


def test_what_a_variant_wraps_is_written_out(tmp_path):
    cards = "{lighthouse: {worth: 2 * base}, fish: {effect: [run base, shuffle deck]}}"
    rules = rules_of(write(tmp_path, {"game.yaml": f"extends: '{GAMES / 'seasalt.yaml'}'\ncards: {cards}"}))
    rows = {row["kind"]: row for row in csv.DictReader(io.StringIO(cards_csv(rules)))}
    assert rows["lighthouse"]["worth"] == "2 * (count(held, boat))"
    assert rows["fish"]["effect"] == "['move top(deck, 1) to hand', shuffle deck]"
