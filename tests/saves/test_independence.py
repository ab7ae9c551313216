"""Saves name only what the rules name, so the compiler is free to rename and reorder everything of its own."""

import json
import pickle

import pytest

from interpreter import restore
from interpreter.lowering import Lowering
from interpreter.lowering.layout import Layout
from interpreter.lowering.procedures import Procedures
from interpreter.play.game import stored_game
from tests.battery.games import FILES, game_named
from tests.pins.make_pins import sequel, without_rules
from tests.pins.stored import opened, pins
from tests.saves.make_fixtures import FIXTURES
from tests.saves.playing import invented


def another_compiler(patch):
    def slot(self, name, *arguments, real=Layout.slot):
        real(self, "unused", (0, 0))
        return real(self, f"slot {self.cells}", *arguments)

    def lower(self, rules, players, real=Lowering.__init__):
        rules.procedures[1:] = rules.procedures[:0:-1]
        real(self, rules, players)

    patch.setattr(Layout, "slot", slot)
    patch.setattr(Procedures, "_unique", lambda self, name: f"label {len(self.program.labels)}")
    patch.setattr(Lowering, "__init__", lower)


@pytest.mark.parametrize("name", ["resting-places", "hidden-things"])
def test_another_compiler_opens_both_versions_and_writes_the_same(name, monkeypatch):
    samples = pins(name)["samples"][::2]
    saves = [without_rules(opened(name, pin["save"])) for pin in samples]
    assert {save["version"] for save in saves} == {2}
    another_compiler(monkeypatch)
    stored_game.cache_clear()
    try:
        for pin, save in zip(samples, saves, strict=True):
            for state in (opened(name, pin["save"]), opened(name, save)):
                assert without_rules(state) == save
                assert sequel(state) == pin["sequel"]
    finally:
        stored_game.cache_clear()


def test_a_save_has_a_name_for_every_slot_that_is_needed_where_play_rests():
    resting = opened("resting-places", pins("resting-places")["recording"]).game
    for game in (resting, *map(game_named, FILES), *map(invented, range(10))):
        compiled = game.compiled()
        program = compiled.program
        for rest in compiled.rests:
            needed = set(program.stacked.get(rest.label) or program.live[rest.label]) - {rest.frame.back}
            named = {slot for _, slots, _ in rest.kept(program) for slot in slots}
            assert [slot.name for slot in needed - named] == []


def test_an_ordinary_save_keeps_the_version_that_the_first_release_reads():
    assert json.loads(game_named("kuhn").start().to_json())["version"] == 1


def test_the_first_releases_pickles_open():
    state, sample = pickle.loads((FIXTURES / "v1" / "states.pickle").read_bytes())
    assert ([move.text for move in state.history], state.game) == (["raise"], sample.game)
    assert restore(sample.to_json()).view(0) == state.view(0)
