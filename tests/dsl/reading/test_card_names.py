"""From the names in a sheet to kinds of card."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dsl import cards_csv
from dsl.builtins import BUILTINS, RESERVED
from interpreter import load
from tests.dsl.helpers import deck_of, rules_of, write
from tests.dsl.reading.sample import Sample


def named(*names):
    text = io.StringIO()
    csv.writer(text).writerows([["Name", "Qty"], *([name, 2] for name in names)])
    return text.getvalue()


def test_names_that_differ_in_their_signs_are_different_cards(tmp_path):
    sheet = "Name,Qty,Cost\nTide +1,2,1\nTide -1,3,1\nWind++,1,2\nWind--,1,2\n-2,5,0\n2,10,0\n"
    rules = Sample(tmp_path, sheet, "cost: number").rules
    assert rules.warnings == []
    assert [(face.kind, face.name, face.copies(2)) for face in rules.faces] == [
        ("tide_plus_1", "Tide +1", 2),
        ("tide_minus_1", "Tide -1", 3),
        ("wind_plus_plus", "Wind++", 1),
        ("wind_minus_minus", "Wind--", 1),
        ("minus_2", "-2", 5),
        ("card_2", "2", 10),
    ]


@pytest.mark.parametrize(
    ("names", "kinds"),
    [
        (["Strike+", "Strike"], "strike_plus strike"),
        (["A♠", "A♥", "K♠"], "a_spades a_hearts k"),
        (["1/2", "12", "1 2", "1.2"], "card_1_slash_2 card_12 card_1_2 card_1_dot_2"),
        (["+", "?", "🐟", "❤️"], "plus question fish heavy_black_heart"),
        (["Tide +1", "Tide -1", "Tide plus 1"], "tide_plus_1_2 tide_minus_1 tide_plus_1"),
        (["7", "Card 7"], "card_7 card_7_2"),
        (["Hand", "Card Hand"], "card_hand_2 card_hand"),
        (["Draw +2", "Sea & Sky", "Who?"], "draw_2 sea_sky who"),  # no two alike, so the signs are not needed
    ],
)
def test_each_name_gets_a_kind_of_its_own(names, kinds, tmp_path):
    assert Sample(tmp_path, named(*names)).deck == dict.fromkeys(kinds.split(), 2)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text("a1+-*/!?#♠()", min_size=1, max_size=2), min_size=1, max_size=8, unique=True))
def test_different_names_never_share_a_kind_and_come_back_from_the_written_sheet(tmp_path_factory, names):
    folder = tmp_path_factory.getbasetemp() / "names"
    rules = Sample(folder, named(*names)).rules
    assert [(face.name or face.kind, face.copies(2)) for face in rules.faces] == [(name, 2) for name in names]
    assert len(rules.kinds.values) == len(names)
    assert deck_of(Sample(folder, cards_csv(rules)).rules) == deck_of(rules)


def test_one_name_may_be_typed_in_several_ways(tmp_path):
    names = "King's X-Ray", "king\u2019s x ray", "KING'S  X_RAY", "Tide \u22121", "tide -1", "Tide +1"
    assert Sample(tmp_path, named(*names)).deck == {"kings_x_ray": 6, "tide_minus_1": 4, "tide_plus_1": 2}


def test_names_a_slip_apart_are_doubted_unless_the_game_declares_their_kind(tmp_path):
    sample = Sample(tmp_path, named("Fire Ball", "Fireball"))
    (found,) = sample.messages
    assert (found.doubt, found.line, sample.rules.kinds.values) == (True, 3, ["fire_ball", "fireball"])
    sample.cards = "{fire_ball: {}}"
    variant = write(tmp_path, {"variant.yaml": f"extends: {sample.path.name}\ncards: deck.csv"})
    assert {face.kind: face.copies(2) for face in rules_of(variant).faces} == {"fire_ball": 4}


def test_rules_that_spell_a_sign_out_keep_their_card_when_its_twin_is_cut(tmp_path):
    assert Sample(tmp_path, named("Tide +1"), more="define: {n: 'count(deck, tide_plus_1)'}").deck == {"tide_plus_1": 2}


def test_a_cell_names_a_kind_or_a_value_with_its_signs(tmp_path):
    sheet = "Name,Mate,Grade\nTide +1,Tide -1,A+\nTide -1,Tide +1,A\nHand,Hand,\n"
    cards = load(Sample(tmp_path, sheet, "mate: kind, grade: [a, a_plus]").path).cards()
    assert [tuple(card["attributes"].values()) for card in cards] == [
        ("tide_minus_1", "a_plus"),
        ("tide_plus_1", "a"),
        ("card_hand", None),
    ]


def test_a_value_that_loses_its_sign_is_doubted(tmp_path):
    (found,) = Sample(tmp_path, "Name,Grade\nx,A\ny,A+\n", "grade: [a, b]").messages
    assert (found.doubt, found.span.text, "declare `a_plus`" in found.help) == (True, "A+", True)


def test_a_card_may_be_named_like_a_keyword_a_value_or_a_zone(tmp_path):
    sample = Sample(tmp_path, "Name,Type,Qty\nBase,place,3\nSpell,spell,2\nHand,spell,1\n", "type: [place, spell]")
    assert sample.deck == {"card_base": 3, "card_spell": 2, "card_hand": 1}
    game = load(sample.path)
    assert [card["name"] for card in game.cards()] == ["Base", "Spell", "Hand"]
    state = game.start(seed=1)
    assert state.evaluate("[count(all_cards, spell), count(all_cards, card_spell), count(p1.hand)]") == [3, 2, 1]


def test_a_card_may_have_any_name_that_the_language_or_the_rules_use(tmp_path):
    own = ["deck", "p1", "colour", "red", "goal", "total", "twice", "points"]
    names = [word.title() for word in [*own, *sorted(RESERVED), *BUILTINS]]
    more = """
options: {goal: 1}
variables: {total: {}}
define: {twice(n): 2 * n}
scoring: {points: {all: "twice(goal) + total + count(others) + count(all_cards) + count(p1.hand) + count(colour)"}}
metrics: {most: sum(count(deck where it.kind == k) for k in kinds) + count(winners)}
"""
    sheet = "Name,Qty,Colour\n" + "".join(f"{name},1,red\n" for name in dict.fromkeys(names))
    game = load(Sample(tmp_path, sheet, "colour: [red]", more=more).path)
    assert ([card["name"] for card in game.cards()], game.warnings) == (list(dict.fromkeys(names)), [])
    assert game.start(seed=1).evaluate("p1.points") == 2 + 1 + len(game.cards()) + 1 + 1


def test_a_built_in_that_the_rules_use_as_a_kind_stays_one(tmp_path):
    more = "define: {n: 'count(deck, others) + count(top(deck, 1), top)'}"
    assert Sample(tmp_path, named("Others", "Top"), more=more).deck == {"others": 2, "top": 2}


def test_rows_without_names_are_told_apart_by_their_values(tmp_path):
    sample = Sample(tmp_path, "colour,value\nred,1\nred,2\nblue,1\nblue,2\n", "colour: [red, blue], value: number")
    assert sample.deck == {"card red 1": 1, "card red 2": 1, "card blue 1": 1, "card blue 2": 1}


def test_a_value_in_such_a_row_is_not_taken_for_a_heading(tmp_path):
    sample = Sample(tmp_path, "Deck\nsort,value,qty\ntitle,1,2\nland,2,5\n,,7\n", "sort: [title, land], value: number")
    assert sample.deck == {"card title": 2, "card land": 5}


def test_unnamed_rows_among_named_ones_are_read_but_doubted(tmp_path):
    sheet = "Name,Value\nJoker,0\n,5\n,7\n"
    sample = Sample(tmp_path, sheet, "value: number")
    (found,) = sample.messages
    assert (found.doubt, found.line, found.notes) == (True, 3, ("the same goes for row 4",))
    texts = [face.text for face in sample.rules.faces]
    assert list(Sample(tmp_path, sheet.replace("\n,", "\ncard,"), "value: number").deck) == texts
    assert texts == ["joker", "card 5", "card 7"]


def test_tables_without_names_each_give_a_kind(tmp_path):
    files = {"gems.csv": "value\n1\n2\n", "nobles.csv": "value\n1\n"}
    sample = Sample(tmp_path, files, "value: number", "[gems.csv, nobles.csv]")
    assert sample.deck == {"gems 1": 1, "gems 2": 1, "nobles": 1}
