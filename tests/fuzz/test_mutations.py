import random
from collections import Counter

import pytest

from dsl import cards_csv
from tests.dsl.helpers import GAMES, SHIPPED, rules_of, write
from tests.fuzz.mutations import load_and_play, mutate


def outcomes(folder, files, name, count):
    text, seen = files[name], Counter()
    for seed in range(count):
        chance, damaged = random.Random(f"{text[:40]} {seed}"), text
        for _ in range(chance.choice((1, 1, 2))):
            damaged = mutate(damaged, chance)
        seen[load_and_play(write(folder, files | {name: damaged}))] += 1
    return seen


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_damaged_game_plays_or_gets_a_positioned_diagnostic(path, tmp_path):
    text = path.read_text(encoding="utf-8").partition("\nexamples:")[0]
    sheets = {sheet.name: sheet.read_bytes() for sheet in path.parent.glob(f"{path.stem}.csv")}
    seen = outcomes(tmp_path, {"game.yaml": text} | sheets, "game.yaml", 30)
    assert seen["refused"]
    assert seen["played"]


def test_a_damaged_sheet_plays_or_gets_a_positioned_diagnostic(tmp_path):
    files = {"game.yaml": "extends: seasalt\ncards: deck.csv", "deck.csv": cards_csv(rules_of(GAMES / "seasalt.yaml"))}
    seen = outcomes(tmp_path, files, "deck.csv", 30)
    assert seen["refused"]
    assert seen["played"]
