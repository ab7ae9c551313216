"""Which cards there are, and which have changed."""

from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from interpreter import load, loads
from interpreter.printing.deck import deck_of
from tests.printing.reading import cards_in, pages

ZONES = "zones: {deck: {}, market: {}}\nphases: {game: skip}\nname: T\nplayers: 1..4\n"


def test_each_copy_says_who_uses_it_and_where_it_starts():
    game = loads(
        ZONES + "cards:\n"
        "  a: {copies: {1: 1, 3: 2}}\n"
        "  b: {copies: {1: 1, 2: 0}}\n"
        "  c: {copies: {1: 0, 2: 1, 3: 0, 4: 1}, starts_in: market}\n"
        "  d: {batches: [{copies: {1: 1, 3: 0}}, {min_players: 3, starts_in: market}]}\n"
        "  e: {copies: 0}\n"
    )
    labels = ["A", "A [3+ players]", "B [1 player]", "C [2, 4+ players; market]", "D [market with 3+]"]
    assert [card.label for card in deck_of(game.rules)] == labels


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 3), min_size=4, max_size=4), min_size=2, max_size=2))
def test_the_cards_for_a_number_of_players_are_those_that_the_game_starts_with(copies):
    deck, market = (dict(enumerate(counts, 1)) for counts in copies)
    game = loads(
        ZONES + f"cards: {{x: {{}}, a: {{batches: [{{copies: {deck}}}, {{copies: {market}, starts_in: market}}]}}}}"
    )
    assert len(deck_of(game.rules)) == 1 + max(map(sum, zip(*copies, strict=True)))
    for players in game.players:
        state = game.start(players, at=None)
        real = Counter((zone, id) for zone in ("deck", "market") for id in state.evaluate(f"cards({zone})"))
        assert Counter((card.zone, card.look.id) for card in deck_of(game.rules, players)) == real


def changed(found):
    return [{card["id"]: card["copies"] for card in found[part]} for part in ("cards", "take_out")]


@pytest.mark.parametrize("old", ["love-letter", "old.json", "old.recording"])
def test_since_prints_what_is_new_or_changed_and_lists_what_goes(run, report, old):
    if old != "love-letter":
        Path(old).write_text(load("love-letter").start(seed=1).to_json())
    Path("new.yaml").write_text(
        "extends: love-letter\nname: Other\ncards:\n"
        "  guard: {copies: 6}\n  priest: {copies: 1}\n  handmaid: {text: Safe.}\n"
        "  baron: {value: 9}\n  spy: {copies: 2}\n"
    )
    assert changed(report(f"new.yaml --out cards.pdf --since {old}")) == [
        {"guard": 1, "baron": 2, "handmaid": 2, "spy": 2},
        {"priest": 1, "baron": 2, "handmaid": 2},
    ]
    assert [card.split()[1] for card in cards_in()] == ["Guard", "Baron", "Baron", "Handmaid", "Handmaid", "Spy", "Spy"]
    assert "1 \N{MULTIPLICATION SIGN} Priest; 2" in pages()[-1].text()


def test_since_in_words(run):
    Path("new.yaml").write_text("extends: seasalt\ncards: {captain: remove}\noptions: {call_at: 5}\n")
    assert run("print new.yaml --out cards.pdf --since seasalt").stdout.splitlines() == [
        "new or changed: 0 cards",
        "take out: 1 card",
        "    1  Captain",
        "wrote cards.pdf: only the rules and the last page, since no card is new or changed",
    ]
    assert len(pages()) == 2


def test_since_sees_pictures_backs_formulas_and_marks(report, write):
    before = {kind: {} for kind in ("same", "turned", "later", "moved")} | {"paid": {"worth": "bonus"}}
    before |= {kind: {"image": f"{kind}.png"} for kind in ("kept", "redrawn")}
    after = before | {"turned": {"back": "II"}, "later": {"min_players": 3}, "moved": {"starts_in": "market"}}
    shared = {"options": {"bonus": 1}, "zones": {"deck": {}, "market": {}}}
    write(before, "old/game.yaml", attributes={"worth": "formula"}, **shared)
    write(after, attributes={"worth": "formula", "unused": "number", "spare": "number"}, **shared)
    for path, colour in (("old/kept", "red"), ("kept", "red"), ("old/redrawn", "red"), ("redrawn", "blue")):
        Image.new("RGB", (9, 9), colour).save(f"{path}.png")
    expected = dict.fromkeys(("turned", "later", "moved", "paid", "redrawn"), 1)
    assert changed(report("game.yaml --out cards.pdf --since old/game.yaml --set bonus=2")) == [expected, expected]
