"""Workbooks in each format, and which of their tabs are read."""

from pathlib import Path

import pytest

from dsl import limits
from tests.dsl.reading.sample import Sample
from tests.dsl.reading.workbooks import ods, strict, xlsx

GOODS = [["Name", "Cost"], ["Rope", 1], ["Tar", 2], ["Sail", 3]]
CREW = [["Crew"], ["Cost", "Name"], [4, "Cook"], [5, "Mate"]]
THREE = {"rope": 1, "tar": 1, "sail": 1}
LIBREOFFICE = {"deck.ods": (Path(__file__).with_name("files") / "libreoffice.ods").read_bytes()}
FORMATS = pytest.mark.parametrize(("name", "make"), [("deck.xlsx", xlsx), ("deck.xlsx", strict), ("deck.ods", ods)])


@FORMATS
@pytest.mark.parametrize("first", ["Goods", "Cards"])
def test_a_tab_that_is_passed_over_is_doubted_until_the_game_names_its_tabs(name, make, first, tmp_path):
    def sample():
        return Sample(tmp_path, {name: make({"Notes": [["To do"]], first: GOODS, "Crew, 2": CREW})}, "cost: number")

    (found,) = sample().messages
    assert (found.doubt, "not from `Crew, 2`" in found.message) == (True, True)
    assert sample().follow(0).deck == THREE | {"cook": 1, "mate": 1}
    assert sample().follow(1).deck == THREE


def test_named_tabs_are_read_in_the_order_given_and_a_mistake_names_its_tab(tmp_path):
    files = {"deck.xlsx": xlsx({"Goods": GOODS, "Crew": CREW, "Bad": [["Name", "Cost"], ["Oar", "two"]]})}
    sample = Sample(tmp_path, files, "cost: number", "{from: deck.xlsx, tabs: [crew, Goods]}")
    assert list(sample.deck) == ["cook", "mate", *THREE]
    for tabs, words in (
        ("[Goods, Bad]", "row 2, column B of the tab `Bad`"),
        ("[Goods, Crwe]", "did you mean `Crew`"),
        ("[Goods, goods]", "listed twice"),
    ):
        sample.cards = f"{{from: deck.xlsx, tabs: {tabs}}}"
        (found,) = sample.messages
        assert (found.severity, words in str(found)) == ("error", True)


def test_many_tabs_are_named_at_once(tmp_path):
    tabs = {"Notes": [["To do"]]} | {f"The people of island {n}": [["Name"], [f"Chief {n}"]] for n in range(30)}
    assert list(Sample(tmp_path, {"deck.ods": ods(tabs)}).follow(0).deck) == [f"chief_{n}" for n in range(30)]


def test_a_tab_past_those_that_are_searched_is_read_once_it_is_named(tmp_path):
    def sample(early, late):
        notes = {f"Notes {n}": [["To do"]] for n in range(limits.SHEET_TABS - len(early))}
        return Sample(tmp_path, {"deck.ods": ods(early | notes | late)}, "cost: number")

    assert sample({}, {"Goods": GOODS}).follow(0).deck == THREE
    assert sample({}, {"Cards": GOODS}).deck == THREE
    assert sample({"Goods": GOODS}, {"Crew": CREW}).messages[0].doubt
    assert sample({"Goods": GOODS}, {"Crew": CREW}).follow(0).deck == THREE


def test_a_hidden_tab_is_read_only_if_it_is_named(tmp_path):
    book = xlsx({"Empty": [], "Goods": GOODS}, lambda book: setattr(book["Goods"], "sheet_state", "hidden"))
    sample = Sample(tmp_path, {"deck.xlsx": book}, "cost: number")
    assert "is hidden" in sample.messages[0].message
    assert sample.follow(0).deck == THREE


@FORMATS
def test_a_column_far_to_the_right_is_read(name, make, tmp_path):
    rows = [["Name", *[None] * 300, "Qty"], ["Rope", *[None] * 300, 4]]
    assert Sample(tmp_path, {name: make({"Deck": rows})}).deck == {"rope": 4}


def test_what_libreoffice_saved(tmp_path):
    """It has a merged name, a comment, a price in euros, formulas, rows alike, and a hidden tab of cards."""
    sample = Sample(tmp_path, LIBREOFFICE, "cost: number, rare: flag")
    assert "not from `Spoilt`" in sample.messages[0].message
    assert "Old" not in str(sample.messages[0])
    assert sample.follow(1).deck == {"möwe 2": 2, "möwe 3": 3, "net": 2}
    assert [(face.data["rare"], face.rules_text) for face in sample.rules.faces] == [
        (1, "Take  one.\nThen two."),
        (0, ""),
        (0, ""),
    ]


def test_errors_and_dates_in_what_libreoffice_saved(tmp_path):
    error, date = Sample(tmp_path, LIBREOFFICE, "cost: number", "{from: deck.ods, tabs: Spoilt}").messages
    assert (error.line, error.column, "`#DIV/0!`" in error.message) == (2, 2, True)
    assert (date.line, date.column, "into a date" in date.message) == (3, 3, True)


CELL = "<table:table-cell{}><text:p>{}</text:p></table:table-cell>"
MILLION_ROWS, WIDE = ' table:number-rows-repeated="1000000"', ' table:number-columns-repeated="16000"'


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"<table:table-row{MILLION_ROWS}>{CELL.format(WIDE, '')}</table:table-row>", None),
        (f"<table:table-row{MILLION_ROWS}>{CELL.format('', 'a')}</table:table-row>", "20,000 rows"),
        (f"<table:table-row{MILLION_ROWS}>{CELL.format(WIDE, 'a')}</table:table-row>", "200,000 cells"),
        (f"<table:table-row>{CELL.format(WIDE, 'a' * 1000)}</table:table-row>", "8 MB"),
        (
            f'<table:table-row>{CELL.format("", "a")}<table:table-cell table:formula="of:=1"/></table:table-row>',
            "result",
        ),
        ("<table:table-row>", "damaged"),
    ],
    ids=["empty to the edge", "rows", "cells", "text", "unworked formula", "damaged"],
)
def test_repeats_and_faults_in_an_ods_file(row, cause, tmp_path):
    messages = Sample(tmp_path, {"deck.ods": ods({"Deck": [*GOODS, row]})}, "cost: number").messages
    assert [cause in found.message for found in messages] == ([True] if cause else [])
