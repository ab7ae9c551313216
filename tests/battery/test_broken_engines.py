"""The battery must fail when the engine is wrong: each test here breaks it in one way."""

import pytest

from interpreter import State
from interpreter.backends.python.machine import Machine
from interpreter.backends.wasm.runner import NativeRunner
from interpreter.kernel.dealer import Dealer
from interpreter.kernel.knowledge import Knowledge
from interpreter.kernel.sampler import Sampler
from interpreter.play.memory import Mind
from interpreter.play.values import Glimpse
from interpreter.play.views import Viewer
from tests.backends.agreement import engines_agree
from tests.battery import checks
from tests.battery.games import game_named


@pytest.fixture
def wrap(monkeypatch):
    """Replaces a method by a function that is given the real one first."""

    def wrap(owner, name, broken):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: broken(real, *arguments))

    return wrap


def caught(check, message, name="love-letter"):
    game = game_named(name)
    with pytest.raises(AssertionError, match=message):
        for seed in range(20):
            check(checks.play(game, game.players[-1], seed))


def test_a_lost_card(wrap):
    wrap(Machine, "shuffle", lambda real, machine, zone: (real(machine, zone), machine.zones[zone].pop(0)))
    caught(checks.cards_are_conserved, "not conserved", "kuhn")


def test_a_copy_that_shares_its_zones(wrap):
    def copy(real, state):
        other = real(state)
        other._machine.zones = state._machine.zones
        return other

    played = checks.play(game_named("hearts"), 4, 0)
    wrap(State, "copy", copy)
    with pytest.raises(AssertionError, match="changes its original"):
        checks.a_copy_is_independent(played)


def test_an_illegal_move_that_leaves_a_mark(wrap):
    def find(real, state, *arguments):
        state._machine.random ^= 1
        return real(state, *arguments)

    wrap(State, "_find", find)
    caught(checks.an_illegal_move_changes_nothing, "changed the game")


def test_a_view_that_shows_every_card(wrap):
    def zones(real, viewer):
        viewer.positions = [[viewer.layout.face_of[card] for card in zone[::-1]] for zone in viewer.machine.zones]
        return real(viewer)

    wrap(Viewer, "zones", zones)
    caught(checks.only_cards_that_were_seen_are_named, "a view names")
    caught(checks.nothing_hidden_shows, "a view leaks")


def test_a_view_that_works_out_definitions_from_hidden_cards(wrap):
    wrap(Viewer, "known_world", lambda real, viewer: viewer.machine)
    caught(checks.nothing_hidden_shows, "a view leaks", "seasalt")


def test_a_view_that_shows_sealed_answers(wrap):
    def picked(real, viewer):
        site = viewer.compiled.decisions.site(viewer.machine)
        return {"picked": viewer.machine.cells[site.picks.base :][: site.picks.width] if site.sealed else []}

    wrap(Viewer, "picked", picked)
    caught(checks.nothing_hidden_shows, "a view leaks", "goofspiel")


def test_events_that_name_every_card(wrap):
    wrap(Glimpse, "face_for", lambda real, glimpse, observer: glimpse.face)
    caught(checks.only_cards_that_were_seen_are_named, "an event names")
    caught(checks.nothing_hidden_shows, "events leak")


def test_knowledge_that_outlives_a_shuffle(wrap):
    wrap(Knowledge, "shuffled", lambda real, knowledge, zone: None)
    caught(lambda played: checks.nothing_hidden_shows(played, samples=False), "a view leaks", "hidden-things")


def test_knowledge_that_follows_a_card_played_face_down(wrap):
    wrap(Knowledge, "_drop_one_of_each", lambda real, *arguments: None)
    caught(lambda played: checks.nothing_hidden_shows(played, 10, samples=False), "a view leaks", "hidden-things")


def test_a_sampler_that_returns_the_truth(wrap):
    wrap(State, "sample", lambda real, state, player, seed: state.copy())
    caught(checks.nothing_hidden_shows, "a sample leaks")


def test_a_sampler_that_peeks_at_the_hidden_cards_order(wrap):
    def prepare(real, dealer):
        real(dealer)
        for _ in range(sum(place * dealer.face_of[card] for place, card in enumerate(dealer.board.machine.zones[0]))):
            dealer.dice.below(2)

    wrap(Dealer, "prepare", prepare)
    caught(checks.nothing_hidden_shows, "a sample leaks")


def test_a_sampler_that_forgets_the_viewers_cards(wrap):
    wrap(Sampler, "_catch_up", lambda real, sampler: real(sampler) or True)
    wrap(Mind, "first_memory", lambda real, mind, origin, seat: real(mind, origin, mind.layout.players))
    caught(checks.samples_look_the_same_and_play_on, "another view")


def test_a_native_engine_that_drops_the_generators_state(wrap):
    def take(real, runner):
        machine = real(runner)
        machine.random &= 2**32 - 1
        return machine

    wrap(NativeRunner, "take", take)
    caught(engines_agree, "engines", "kuhn")
