import datetime
import io
import json
import zipfile

import pytest

from dsl.diagnostics import Report
from dsl.reading import Files, read_bundle, read_game
from tests.dsl.helpers import deck_of, diagnostics_of, plain, rules_of, write
from tests.dsl.reading.workbooks import xlsx

GAME = """
name: Sheets
players: 2..4
attributes:
  {colour: [dark_blue, red], coins: number, rare: flag, steps_up: numbers, mate: kind, worth: formula, effect: steps}
zones: {deck: {}}
phases: {game: shuffle deck}
cards: %s
"""
IN_YAML = """
  crab:
    mate: big_fish
    batches: [{copies: 3, colour: dark_blue, coins: -2, rare: true}, {copies: 2, colour: red, coins: 0}]
  big_fish: {colour: red, coins: 10, steps_up: [0, 2]}
"""
CLEAN = """kind,copies,colour,coins,rare,steps_up,mate
crab,3,dark_blue,-2,yes,,big_fish
crab,2,red,0,,,big_fish
big_fish,1,red,10,,0 2,
"""
HEADINGS, BODY = CLEAN.split("\n", 1)
SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";").replace("0 2", "0, 2"),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "bom": CLEAN.encode("utf-8-sig"),
    "all quoted": "".join('"' + line.replace(",", '" , "') + '"\n' for line in CLEAN.splitlines()),
    "padded": CLEAN.replace(",", " , "),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "short rows": CLEAN.replace(",\n", "\n"),
    "headings in any case": HEADINGS.title().replace("Copies", "QTY").replace("Steps_Up", "Steps up") + "\n" + BODY,
    "american heading": CLEAN.replace("colour", "Color"),
    "title rows": "My deck; second draft\nName\n,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "repeated headings": CLEAN.replace("\nbig", f"\n{HEADINGS}\nbig"),
    "total row": CLEAN + "Total,6,,8\n",
    "unlabelled total": CLEAN + ",6\n",
    "markdown fence": f"```csv\n{CLEAN}```\n",
    "ruled line": CLEAN.replace("\nbig", "\n-----,---\nbig"),
    "notes": CLEAN.replace("\nbig", "\n# Fish\nbig"),
    "decimals": CLEAN.replace(",3,", ",3.0,").replace(",10,", ',"10,00",'),
    "typeset minus": CLEAN.replace("-2", "\u22122"),
    "full-width characters": CLEAN.replace("10", "\uff11\uff10").replace("red", "\uff52ed"),
    "no-break spaces": CLEAN.replace(",", ",\u00a0").replace("0 2", "0\u00a02"),
    "ticks": CLEAN.replace("yes", "x").replace("0,,,", "0,FALSE,,"),
    "dashes for nothing": CLEAN.replace("10,,", "10,-,"),
    "values as printed": CLEAN.replace("dark_blue", "Dark Blue").replace(",big_fish", ",Big Fish"),
}


def game_with(folder, name, content):
    return write(folder, {"game.yaml": GAME % name, name: content})


def workbook(rows, change=lambda book: None):
    return xlsx({"Sheet": rows}, change)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return deck_of(rules_of(write(tmp_path_factory.mktemp("yaml"), {"game.yaml": GAME % IN_YAML})))


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_gives_the_same_deck_however_it_was_saved(way, tmp_path, expected):
    rules = rules_of(game_with(tmp_path, "deck.csv", SAVED[way]))
    assert (deck_of(rules), rules.warnings) == (expected, [])


def test_a_workbook_with_merged_cells_and_other_tabs(tmp_path, expected):
    def change(book):
        book.active.merge_cells("B4:B5")
        book.create_sheet("Notes", 0).append(["nothing here"])

    rows = [
        ["Deck"],
        [],
        [None, "Kind", "Count", "Colour", "Coins", "Rare", "Steps up", "Mate"],
        [None, "crab", 3.0, "dark blue", -2, True, None, "big fish"],
        [None, None, "2", "Red", 0, False, None, "big fish"],
        [None, "big_fish", 1, "red", 10, None, "0, 2"],
    ]
    path, files = game_with(tmp_path, "deck.xlsx", workbook(rows, change)), Files()
    assert deck_of(rules_of(path)) == expected
    tree = read_game(path, files, Report())
    assert plain(read_bundle(json.loads(json.dumps(files.bundle())), Report())) == plain(tree)


def test_a_spreadsheet_formula_gives_its_saved_result(tmp_path):
    unworked, worked = zipfile.ZipFile(io.BytesIO(workbook([["kind", "copies"], ["a", "=2+3"]]))), io.BytesIO()
    with zipfile.ZipFile(worked, "w") as archive:
        for name in unworked.namelist():
            archive.writestr(name, unworked.read(name).replace(b"<v />", b"<v>5</v>").replace(b"<v></v>", b"<v>5</v>"))
    assert rules_of(game_with(tmp_path, "deck.xlsx", worked.getvalue())).faces[0].copies(2) == 5


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (datetime.date(2025, 2, 1), "into a date"),
        ("=2+3", "without its result"),
        (2.5, "whole number"),
        ("#REF!", "error"),
    ],
)
def test_a_spoilt_cell_is_reported_by_row_and_column(tmp_path, cell, message):
    sheet = workbook([["Deck"], ["kind", "copies", "coins"], ["a", 1, 1], ["b", 1, cell]])
    (found,) = diagnostics_of(game_with(tmp_path, "deck.xlsx", sheet))
    assert (found.line, found.column) == (4, 3)
    assert message in found.message
    assert "row 4, column C" in str(found)


def test_a_damaged_workbook_is_reported_where_it_is_named(tmp_path):
    (found,) = diagnostics_of(game_with(tmp_path, "deck.xlsx", workbook([["kind"], ["a"]])[:-200]))
    assert (found.span.text, "damaged" in found.message) == ("deck.xlsx", True)


def test_a_printed_name_gives_the_kind(tmp_path):
    rules = rules_of(game_with(tmp_path, "deck.csv", "Name\nSilver Coin\nKing's Épée\n7 Seas\nsilver coin\n"))
    assert [(face.kind, face.name, face.copies(2)) for face in rules.faces] == [
        ("silver_coin", "Silver Coin", 2),
        ("kings_épée", "King's Épée", 1),
        ("card_7_seas", "7 Seas", 1),
    ]


def test_a_mistake_inside_an_effect_points_at_its_word(tmp_path):
    sheet = 'kind,worth,effect\na,=1 + 1,"- shuffle deck\n- shuffle dekc"\nb,cuont(deck),\n'
    found = diagnostics_of(game_with(tmp_path, "deck.csv", sheet))
    assert [(each.line, each.column, each.span.text) for each in found] == [(2, 3, "dekc"), (3, 2, "cuont")]


def test_a_variants_sheet_sets_the_cards_and_keeps_what_it_has_no_column_for(tmp_path):
    base = GAME % "{a: {coins: 1, worth: 7, copies: 3}, b: {coins: 2}}"
    files = {"variant.yaml": "extends: game\ncards: deck.csv", "game.yaml": base, "deck.csv": "kind,coins\na,\nc,4"}
    faces = rules_of(write(tmp_path, files)).faces
    assert [(face.kind, face.data["coins"], face.copies(2), list(face.formulas)) for face in faces] == [
        ("a", 0, 1, ["worth"]),
        ("c", 4, 1, []),
    ]


def test_a_variant_changes_cards_that_came_from_a_sheet(tmp_path):
    game_with(tmp_path, "deck.csv", CLEAN)
    rules = rules_of(write(tmp_path, {"variant.yaml": "extends: game\ncards: {crab: {coins: 9}}"}))
    assert [(face.data["coins"], face.copies(2)) for face in rules.faces] == [(9, 3), (9, 2), (10, 1)]
