"""Headings, totals and encodings as people have them. Where a message gives advice, the test follows it."""

import pytest

from tests.dsl.reading.sample import Sample

BIRDS = {"gull": 8, "net": 4}


@pytest.mark.parametrize("heading", ["Amount", "How many?", "Number of copies"])
def test_a_count_under_another_usual_heading(heading, tmp_path):
    assert Sample(tmp_path, f"Name,{heading},Cost\nGull,8,1\nNet,4,2\n", "cost: number").deck == BIRDS


@pytest.mark.parametrize(
    ("sheet", "attributes", "copies"),
    [
        ("Name,Amount\nGull,8\n", "amount: number", 1),
        ("Name,Amount,Qty\nGull,8,3\n", "", 3),
        ("Name,Amount\nGull,$2.50\n", "", 1),
    ],
)
def test_an_amount_is_not_always_a_count(sheet, attributes, copies, tmp_path):
    assert Sample(tmp_path, sheet, attributes).rules.faces[0].copies(2) == copies


@pytest.mark.parametrize("heading", ["Anzahl", "#", "Number", "Deck: qty", "Copys", "枚数"])
@pytest.mark.parametrize(
    "cards", ["deck.csv", "[deck.csv]", "{from: deck.csv}", "{from: deck.csv, columns: {Name: name}}"]
)
def test_a_column_that_looks_like_a_count_is_doubted_until_the_game_says(heading, cards, tmp_path):
    def sample():
        return Sample(tmp_path, f"Name,{heading}\nGull,8\nNet,4\n", cards=cards)

    assert [(found.doubt, found.span.text) for found in sample().messages] == [(True, heading)]
    assert sample().follow(0).deck == BIRDS
    assert sample().follow(1).deck == {"gull": 1, "net": 1}


def test_other_numbers_are_not_doubted(tmp_path):
    sheet = "#,Name,Cost,Year\n1,a,2,1990\n2,b,2,1991\n3,c,1,1990\n4,d,5,1999\n"
    assert [found.doubt for found in Sample(tmp_path, sheet).messages] == [False]


@pytest.mark.parametrize("heading", ["Min players", "Players"])
def test_two_plus_is_a_least_number_of_players(heading, tmp_path):
    rules = Sample(tmp_path, f"Name,{heading}\nGull,2+\nNet,2 +\nBuoy,3+\n").rules
    assert ([sum(face.copies(n) for face in rules.faces) for n in (2, 3)], rules.warnings) == ([2, 3], [])


def test_a_column_that_may_give_the_players_is_doubted(tmp_path):
    rules = Sample(tmp_path, "Name,Spieler\nGull,2+\nBuoy,3+\n").follow(0).rules
    assert ([face.copies(2) for face in rules.faces], rules.warnings) == ([1, 0], [])


def test_a_description_is_the_cards_text(tmp_path):
    sheet = "Name,Description\nGull,Take one fish.\n,(a remark)\nNet,Keep two cards.\nSpell: Fire,Burn.\n"
    rules = Sample(tmp_path, sheet).rules
    assert ([face.rules_text for face in rules.faces], rules.warnings) == (
        ["Take one fish.", "Keep two cards.", "Burn."],
        [],
    )


def test_a_column_headed_text_wins_over_a_description(tmp_path):
    assert Sample(tmp_path, "Name,Description,Text\nGull,A bird.,Take one.\n").rules.faces[0].rules_text == "Take one."


def test_a_game_maps_its_own_headings(tmp_path):
    sheet = "Karte;Anzahl;Preis (Gold);Preis (Holz);Regel;Name\nMöwe;8;1;2;Zieh.;Anna\n"
    columns = "{karte: name, Anzahl: copies, Preis (Gold): gold, Preis (Holz): wood, Regel: text}"
    sample = Sample(tmp_path, sheet, "gold: number, wood: number", f"{{from: deck.csv, columns: {columns}}}")
    assert [found.span.text for found in sample.messages] == ["Name"]
    (face,) = sample.follow(-1).rules.faces
    assert (sample.deck, face.data["gold"], face.data["wood"], face.rules_text) == ({"möwe": 8}, 1, 2, "Zieh.")


@pytest.mark.parametrize("attributes", ["", "preis: number"])
def test_a_column_of_names_that_is_not_recognised(attributes, tmp_path):
    sample = Sample(tmp_path, "Karte;Preis\nMöwe;100\nNetz;200\n", attributes)
    assert sample.messages[0].severity == "error" or sample.messages[0].doubt
    assert sample.follow(0).rules.kinds.values == ["möwe", "netz"]


@pytest.mark.parametrize(
    ("heading", "cells", "value"), [("Cost", "3 -1", 3), ("Is rare", "yes no", 1), ("Suit", "Cups Coins", 0)]
)
def test_an_unused_column_can_be_declared_or_ignored_as_advised(heading, cells, value, tmp_path):
    sheet = "Name,Qty,{}\nGull,8,{}\nNet,4,{}\n".format(heading, *cells.split())
    declared = Sample(tmp_path, sheet).follow(0)
    assert (declared.deck, list(declared.rules.faces[0].data.values())[1:]) == (BIRDS, [value])
    assert Sample(tmp_path, sheet).follow(1).deck == BIRDS


@pytest.mark.parametrize(
    ("cell", "key", "field"), [("Take one more fish.", "text", "rules_text"), ("a.png", "image", "image")]
)
def test_an_unused_column_can_be_headed_as_advised(cell, key, field, tmp_path):
    (found,) = Sample(tmp_path, f"Name,Extra\nGull,{cell}\n").messages
    assert f"head it `{key}`" in found.help
    assert getattr(Sample(tmp_path, f"Name,{key}\nGull,{cell}\n").rules.faces[0], field) == cell


def test_other_columns_are_ignored_at_once_but_a_likely_count_is_still_doubted(tmp_path):
    sheet = "Name,Anzahl,{}\nGull,8\nNet,4\n".format(",".join(f"Layout {n}" for n in range(80)))
    sample = Sample(tmp_path, sheet, cards="{from: deck.csv, other_columns: ignore}")
    assert sample.follow(0).deck == BIRDS
    assert Sample(tmp_path, sheet).follow(0).follow(-1).deck == BIRDS


def test_unnamed_rows_that_differ_only_in_an_unused_column_are_doubted(tmp_path):
    sheet = "ID,Age,Gold\n7,1,0\n8,1,3\n9,2,3\n"
    found = Sample(tmp_path, sheet, "age: number").messages[0]
    assert (found.doubt, "rows 2 and 3 are read as the same card" in found.message) == (True, True)
    assert len(Sample(tmp_path, sheet, "age: number").follow(0).follow(-1).deck) == 3
    assert Sample(tmp_path, sheet, "age: number").follow(1).deck == {"card 1": 2, "card 2": 1}


def test_a_misspelt_heading_and_a_second_heading_for_one_key(tmp_path):
    assert Sample(tmp_path, "Name,Coinz\nGull,300\n", "coins: number").follow(0).rules.faces[0].data["coins"] == 300
    assert Sample(tmp_path, "Name,Qty,Count\nGull,8,1\nNet,4,1\n").follow(0).deck == BIRDS


@pytest.mark.parametrize(
    ("cards", "place", "words"),
    [
        ("{from: deck.csv, columns: {Anzhal: copies}}", "Anzhal", "did you mean `Anzahl`"),
        ("{from: deck.csv, columns: {Anzahl: coppies}}", "coppies", "did you mean `copies`"),
        ("{from: deck.csv, columns: {copies: Anzahl}}", "Anzahl", "write `Anzahl: copies`"),
        ("{from: deck.csv, columns: [Anzahl]}", "[Anzahl]", "each with what it holds"),
        ("{from: deck.csv, colums: {}}", "colums", "did you mean `columns`"),
        ("{from: deck.csv, encoding: polish}", "polish", "unknown encoding"),
        ("{from: deck.csv, encoding: hex}", "hex", "unknown encoding"),
        ("{from: deck.csv, tabs: Goods}", "deck.csv", "has no tabs"),
        ("{from: []}", "[]", "expected a file's name"),
        ("{file: deck.csv}", "deck.csv", "write `from: deck.csv`"),
        ("[deck.csv, {tabs: A}]", "{tabs: A}", "needs `from`"),
        ("[deck.csv, ./deck.csv]", "./deck.csv", "in the deck already"),
    ],
)
def test_a_mistake_in_naming_a_sheet(cards, place, words, tmp_path):
    found = Sample(tmp_path, "Name,Anzahl\nGull,8\n", cards=cards).messages[0]
    assert (found.severity, found.span.text, words in str(found)) == ("error", place, True)


def test_several_files_make_one_deck(tmp_path):
    files = {"base.csv": "Name,Qty,Cost\nGull,5,1\nNet,4,2\n", "more.tsv": "Karte\tQty\nBuoy\t1\nGull\t3\n"}
    sample = Sample(tmp_path, files, "cost: number", "[base.csv, {from: more.tsv, columns: {Karte: name}}]")
    assert list(sample.deck.items()) == [("gull 1", 5), ("gull 0", 3), ("net", 4), ("buoy", 1)]


TOTALLED = "Name;Qty\nMöwe;6\nNetz;3\nBoje;7\n{};16\n"
SIXTEEN = {"möwe": 6, "netz": 3, "boje": 7}


@pytest.mark.parametrize("label", ["Summe", "Total", "合計", ""])
def test_a_total_is_no_card(label, tmp_path):
    assert Sample(tmp_path, TOTALLED.format(label)).deck == SIXTEEN


@pytest.mark.parametrize(
    ("sheet", "row"),
    [
        (TOTALLED.format("Alle Karten"), 5),
        ("Name,Qty\na,6\nb,3\nGoods,9\n\nc,1\nd,5\n", 4),
        ("Name,Qty,Colour\na,6,red\nb,3,red\nGoods,9,\nc,1,red\n", 4),
        ("Name,Cost\na,6\nb,3\nc,4\nAll,13\n", 5),
        ("Name,Qty\nTotal,9\na,6\nb,3\n", 2),
    ],
)
def test_a_row_that_adds_the_others_up_is_doubted(sheet, row, tmp_path):
    (found,) = Sample(tmp_path, sheet, "colour: [red], cost: number").messages
    assert (found.doubt, found.line, "looks like a total" in found.message) == (True, row, True)


@pytest.mark.parametrize(("name", "copies"), [("Anker", 16), ("Sum", 2)])
def test_a_card_that_looks_like_a_total_can_be_moved_up_as_advised(name, copies, tmp_path):
    others, row = "Möwe;6\nNetz;3\nBoje;7\n", f"{name};{copies}\n"
    assert "move it above the others" in Sample(tmp_path, f"Name;Qty\n{others}{row}").messages[0].help
    assert Sample(tmp_path, f"Name;Qty\n{row}{others}").deck == {name.lower(): copies} | SIXTEEN


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Cost\nJack,1\nQueen,2\nKing,3\n",
        "Name,Qty\na,1\nb,1\nc,2\nd,1\n",
        "Name,Qty,Cost\na,1,5\nb,1,5\nc,2,3\n",
        "Name,Qty,Colour\na,1,red\nb,2,red\nc,3,red\n",
        "Name,Qty\na,6\nb,3\nSumme,2\n",
    ],
)
def test_a_card_that_adds_up_by_chance_is_not_doubted(sheet, tmp_path):
    assert len(Sample(tmp_path, sheet, "colour: [red], cost: number").deck) == sheet.count("\n") - 1


@pytest.mark.parametrize(
    ("sheet", "row"), [("Title,Harbour\nCost,Qty\n1,2\n", 2), ("Name,Text\nGull,Fly.\n\nName,Image\nNet,a.png\n", 4)]
)
def test_a_second_row_of_headings_is_doubted(sheet, row, tmp_path):
    messages = Sample(tmp_path, sheet, "cost: number").messages
    assert [(found.doubt, found.line) for found in messages if "row of headings" in found.message] == [(True, row)]


POLISH = "Name,Qty\nŻółw,2\nŁódź,3\n"


def test_a_sheet_in_another_encoding_shows_a_word_and_reads_right_once_that_is_named(tmp_path):
    sample = Sample(tmp_path, POLISH.encode("cp1250"))
    (found,) = sample.messages
    assert (found.doubt, "`¯ó³w`" in found.message) == (True, True)
    assert sample.follow(1).deck == {"żółw": 2, "łódź": 3}
    assert sample.rules.faces[0].name == "Żółw"


def test_a_sheet_that_cannot_be_windows_1252_is_refused_until_its_encoding_is_named(tmp_path):
    sample = Sample(tmp_path, "Name\nŠťastný\n".encode("cp1250"))
    assert "line 2 is not text" in sample.messages[0].message
    assert sample.follow(0).deck == {"šťastný": 1}


@pytest.mark.parametrize("text", ["Sag »Gruß« und zieh.", "Sag „Gruß“ und zieh."])
def test_windows_1252_with_german_quotes(text, tmp_path):
    sample = Sample(tmp_path, f"Name,Qty,Text\nMöwe,2,{text}\n".encode("cp1252"))
    assert (len(sample.messages), sample.rules.faces[0].rules_text) == (1, text)
    assert sample.follow(0).deck == {"möwe": 2}


def test_a_sheet_saved_anew_as_utf_8_is_not_silently_read_in_its_old_encoding(tmp_path):
    sample = Sample(tmp_path, "Name\nMöwe\n", cards="{from: deck.csv, encoding: windows-1250}")
    assert sample.messages[0].doubt
    assert sample.follow(0).deck == {"möwe": 1}
