"""Sheets inside saves. Release 1 made the fixtures, and misread the sheet of each but `read-right`."""

import json
import pickle

import pytest

from interpreter import SaveError, load, restore
from tests.dsl.helpers import write
from tests.dsl.reading.sample import Sample
from tests.dsl.reading.workbooks import ods
from tests.saves.make_fixtures import FIXTURES


def saved(name):
    return (FIXTURES / "v1" / f"sheet-{name}.json").read_text(encoding="utf-8")


def deck(game):
    return {card["id"]: card["copies"] for card in game.cards()}


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("signs", {"tide_1": 5, "wind": 2, "card_2": 15}),
        ("headings", {"gull": 2, "net": 1, "buoy": 1, "oar": 1}),
        ("total", {"ó³w": 2, "ódÿ": 3, "suma": 5}),
        ("tabs", {"rope": 5, "tar": 2}),
    ],
)
def test_a_recording_from_release_1_keeps_the_cards_that_it_was_played_with(name, cards):
    state = restore(saved(name))
    assert (
        deck(state.game) == deck(restore(state.to_json()).game) == deck(pickle.loads(pickle.dumps(state.game))) == cards
    )
    assert json.loads(state.to_json())["rules"] == json.loads(saved(name))["rules"]


@pytest.mark.parametrize("name", ["read-right", "signs"])
def test_the_same_files_give_the_same_game_only_where_release_1_read_them_right(name, tmp_path):
    game = load(write(tmp_path, {file["name"]: file["text"] for file in json.loads(saved(name))["rules"]["files"]}))
    if name == "read-right":
        assert game.cards() == restore(saved(name)).game.cards()
        assert game.restore(saved(name)).history == restore(saved(name)).history
    else:
        with pytest.raises(SaveError, match="goes differently"):
            game.restore(saved(name))


def test_a_new_save_keeps_its_sheets_as_they_are_read_now_however_often_it_is_saved(tmp_path):
    files = {
        "a.csv": "Name,Amount\nŻółw +,2\nŻółw -,3\n".encode("cp1250"),
        "b.ods": ods({"One": [["Name"], ["Hand"]], "Two": [["Name"], ["Oar"]]}),
    }
    cards = "[{from: a.csv, encoding: windows-1250}, {from: b.ods, tabs: all}]"
    text = load(Sample(tmp_path, files, cards=cards).path).start(seed=1).to_json()
    assert restore(text).to_json() == text
    assert deck(restore(text).game) == {"żółw_plus": 2, "żółw_minus": 3, "card_hand": 1, "oar": 1}
    with pytest.raises(SaveError, match="another version"):
        restore(text.replace('"sheet": 2', '"sheet": 3'))
