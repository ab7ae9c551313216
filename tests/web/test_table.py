import threading

import pytest
import yaml

from interpreter import load
from interpreter.bots import Seats
from interpreter.examples import examples_in, run_examples
from interpreter.web import catalogue
from interpreter.web.example import example_file
from tests.web.hosting import after, edit, eventually


def texts(hosted):
    return [move.text for move in hosted.table.state.history]


def test_an_edit_keeps_the_legal_moves_and_taking_it_back_restores_the_rest(host, duel):
    hosted = host(duel, "person person")
    for seat, move in enumerate(["boast 1", "boast 3"]):
        hosted.seat(seat).play(move)
    shown = after(hosted, lambda: edit(duel, "size: 1..3", "size: 1..2"))
    assert texts(hosted) == ["boast 1"]
    assert "keeping 1 of 2 moves" in shown["designer"]["news"]["text"]
    after(hosted, lambda: edit(duel, "size: 1..2", "size: 1..3"))
    assert texts(hosted) == ["boast 1", "boast 3"]


def test_a_sheet_is_watched_even_before_it_exists(host, duel):
    hosted, sheet = host(duel, "person person"), duel.parent / "deck.csv"
    edit(duel, "cards:\n  pike: {vary: {power: 1..12}, text: Beats a lower pike.}", "cards: deck.csv")
    assert (
        "deck.csv" in hosted.designer.until(lambda shown: shown["designer"]["problem"])["designer"]["problem"]["text"]
    )
    for power in (3, 44):
        shown = after(hosted, lambda power=power: sheet.write_text(f"kind,copies,power\npike,12,{power}\n"))
        assert (shown["cards"][0]["attributes"], shown["designer"]["problem"]) == ({"power": power}, None)


def test_an_edit_that_changes_the_number_of_players_deals_again(host, duel):
    hosted = host(duel, "person person")
    assert after(hosted, lambda: edit(duel, "players: 2..3", "players: 3"))["seats"] == ["person", "person", "greedy"]


def test_undo_goes_back_past_the_bots(host, duel):
    hosted = host(duel, "person random")
    before = hosted.designer.look()["view"]
    hosted.designer.play("boast 2")
    hosted.designer.asked()
    assert hosted.designer.post("undo") == (200, {})
    assert hosted.designer.look()["view"] == before


def test_a_thinking_bot_holds_nobody_up_and_a_stale_thought_is_dropped(host, monkeypatch):
    thinking, release, choose = threading.Event(), threading.Event(), Seats.choose

    def slowly(*arguments):
        thinking.set()
        release.wait(30)
        return choose(*arguments)

    monkeypatch.setattr(Seats, "choose", slowly)
    hosted = host("goofspiel", "person random")
    assert thinking.wait(30)
    assert hosted.seat(0).play("spades 4") == (200, {})
    assert hosted.designer.post("seat", seat=1, occupant="person")[0] == 200
    release.set()
    assert hosted.seat(1).play("clubs 9") == (200, {})
    assert texts(hosted) == ["spades 4", "clubs 9"]


def test_a_rule_that_fails_for_a_bot_halts_it_until_the_rules_are_mended(host, duel):
    edit(duel, "prompt: Your tactic?}", "prompt: Your tactic?}\n    - set p1.won to 1 div (p1.plan - 2)")
    edit(duel, "    rob:\n", "    rob:\n      when: me == p1\n")
    hosted = host(duel, "person random")
    hosted.designer.play("boast 2")
    assert "1 div" in hosted.designer.until(lambda shown: shown["halted"])["designer"]["problem"]["text"]
    edit(duel, "p1.plan - 2", "p1.plan + 9")
    assert hosted.designer.asked()["halted"] is False


def test_a_recording_opens_on_its_own_rules_at_another_table(host, duel):
    source, other = host(duel, "person person person"), host("kuhn", "person person")
    source.designer.play("boast 2")
    text = source.designer.post("recording")[1]["text"]
    assert other.designer.post("open", text=text) == (200, {})
    shown = other.designer.look()
    assert (shown["view"]["game"], shown["view"]["variables"]["p1.plan"], len(shown["seats"])) == ("Duel", 2, 3)
    assert other.designer.post("example")[0] == 409


def test_all_cards_shows_hidden_cards_variables_and_scores(host, duel):
    edit(duel, "\nactions:", "\nscoring:\n  might: {pikes: sum(hand.power)}\n\nactions:")
    hosted = host(duel, "person person")
    hosted.designer.play("boast 2")
    view, state = hosted.designer.look("seat=1&open=1")["view"], hosted.table.state
    assert view["zones"]["deck"]["cards"] == state.evaluate("cards(deck)")
    assert view["variables"]["p1.plan"] == 2
    assert view["pads"]["might"][0]["total"] == state.evaluate("p1.might")
    assert hosted.designer.look("seat=1")["view"]["pads"]["might"][0]["total"] is None


@pytest.mark.parametrize(
    "game, seats, moves, options, key",
    [
        ("seasalt", 2, 20, {"call_at": "5"}, "given"),
        ("amul", 3, 7, None, "given"),
        ("love-letter", 3, 3, None, "start"),
        ("hearts", 4, 0, None, "seed"),
        ("kuhn", 2, 9, None, "expect"),
    ],
)
def test_a_saved_position_passes_as_an_example(host, tmp_path, game, seats, moves, options, key):
    hosted = host(game, "person " + "random " * (seats - 1), options=options)
    hosted.designer.play_some(moves)
    status, saved = hosted.designer.post("example")
    assert status == 200, saved
    assert f"    {key}:" in saved["text"]
    (tmp_path / saved["name"]).write_text(saved["text"])
    [outcome] = run_examples(load(game), examples_in(tmp_path / saved["name"]))
    assert outcome.failures == []


def test_an_example_does_not_resume_at_a_point_that_only_looks_the_same(duel):
    edit(duel, "    - run bout\n    - run bout", "    - run bout\n    - run bout\n    - run bout")
    state = load(duel).start(2, 1)
    for _ in range(4):
        state.play("boast 1")
    [example] = yaml.safe_load(example_file(state))["examples"]
    at, player = example["start"]["at"], ["p1", "p2"].index(example["start"].get("player", "p1"))
    resumed = state.game.start(2, example.get("seed", 0), given=example.get("given"), at=at, player=player)
    for _ in range(len(example.get("moves", [])) + 2):
        resumed.play("boast 1")
    assert resumed.over


def test_bots_alone_play_to_the_end(host):
    hosted = host("kuhn", "random random")
    eventually(lambda: hosted.table.state.over)
    assert hosted.designer.look()["view"]["seat"] is None


def test_a_formula_is_printed_only_where_the_card_alone_settles_it():
    printed = {card["id"]: card["printed"] for game in ("six-nimmt", "amul") for card in catalogue.cards(load(game), 3)}
    assert [printed[card] for card in ("ox 55", "ox 20", "ox 1")] == [{"heads": 7}, {"heads": 3}, {"heads": 1}]
    assert [printed[card] for card in ("silk", "yurt")] == [{"worth": 4}, {"worth": None}]
