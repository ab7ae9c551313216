"""What release 1 stored still opens, goes on alike, and shows each seat what it showed then.

UPDATE_PLAYTHROUGHS=1 rewrites the playthroughs, for a change that corrects a view. Read the diff.
"""

import os

import pytest

from interpreter import SaveError, load, shipped_games
from interpreter.backends.python import engine
from interpreter.backends.python.machine import Machine
from interpreter.lowering.lists import Lists
from interpreter.play.game import stored_game
from interpreter.play.views import Viewer
from tests.pins.make_pins import sequel, without_rules
from tests.pins.playthrough import playthrough
from tests.pins.stored import FOLDER, NAMES, opened, pins, text


def without_automatic_prompt(view, stored):
    """Release 1 asked `Choose: NAME` wherever the rules give no prompt."""
    if view["decision"] and stored["decision"] and stored["decision"]["prompt"].startswith("Choose: "):
        view["decision"]["prompt"] = stored["decision"]["prompt"]
    return view


def with_like_cards_as_one(view):
    """Release 1 offered only the first of them, and did not say where it lay."""
    if view["decision"]:
        moves = view["decision"]["moves"]
        moves[:] = [move for move in moves if all(each.get("copy", 1) == 1 for each in move["arguments"])]
        for argument in (each for move in moves for each in move["arguments"]):
            argument.pop("copy", None)
            argument.pop("place", None)
    return view


def check_playthrough(name):
    assert playthrough(opened(name, pins(name)["recording"])) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", NAMES)
def test_every_seat_sees_what_it_saw(name):
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        (FOLDER / f"{name}.txt").write_text(playthrough(opened(name, pins(name)["recording"])), encoding="utf-8")
    check_playthrough(name)


@pytest.mark.parametrize("kind", ["samples", "positions"])
@pytest.mark.parametrize("name", NAMES)
def test_a_save_opens_as_it_was_and_goes_on_alike(name, kind):
    for pin in pins(name)[kind]:
        state = opened(name, pin["save"])
        saved_again = opened(name, without_rules(state))
        for each in (state, saved_again):
            assert without_automatic_prompt(with_like_cards_as_one(each.view(pin["seat"])), pin["view"]) == pin["view"]
            assert sequel(each) == pin["sequel"]


@pytest.mark.parametrize("name", [name for name in NAMES if name in shipped_games()])
def test_a_recording_plays_on_the_game_as_it_ships(name):
    recording = pins(name)["recording"]
    assert load(name, recording["options"]).restore(text(name, recording)).over


def gather_the_other_way(patch):
    def gather(self, zone, real=Machine.gather):
        real(self, zone)
        self.zones[zone].reverse()

    patch.setattr(Machine, "gather", gather)


def take_the_lowest_of_like_cards(patch):
    def init(self, *arguments, real=engine.PythonEngine.__init__):
        real(self, *arguments)
        usual = self._names["one_of_each_face"]
        self._names["one_of_each_face"] = lambda cards: usual(list(cards)[::-1])

    patch.setattr(engine.PythonEngine, "__init__", init)


def sort_the_options(patch):
    def first_of_each(self, source, real=Lists.first_of_each):
        items = real(self, source)
        self.sort(items, self.b.copy(items))
        return items

    patch.setattr(Lists, "first_of_each", first_of_each)


def show_every_card(patch):
    def init(self, *arguments, real=Viewer.__init__):
        real(self, *arguments)
        self.positions = [[self.layout.face_of[card] for card in zone[::-1]] for zone in self.machine.zones]

    patch.setattr(Viewer, "__init__", init)


@pytest.mark.parametrize(
    ("plant", "name"),
    [
        (gather_the_other_way, "orders"),
        (take_the_lowest_of_like_cards, "orders"),
        (sort_the_options, "orders"),
        (show_every_card, "kuhn"),
    ],
)
def test_the_pins_notice_a_planted_change(plant, name, monkeypatch):
    plant(monkeypatch)
    stored_game.cache_clear()
    try:
        with pytest.raises((AssertionError, SaveError)):
            check_playthrough(name)
    finally:
        stored_game.cache_clear()
