"""Reports fit the game: its sides, its questions and its rounds."""

import math
import random
from pathlib import Path
from types import SimpleNamespace

import pytest

from interpreter import RulesError, load, loads
from interpreter.balance import compare, simulate, sweep
from interpreter.balance.aims import interval_of
from interpreter.balance.intervals import Figure, with_luck
from interpreter.balance.measures import Measure
from interpreter.kernel.sides import is_cooperative
from interpreter.kernel.trials import ALL_COUNTED, THEN_ONE_IN

PARTNERS = Path(__file__).parents[1] / "games" / "files" / "partners.yaml"


def picking(winner="{when: total >= 0, payoff: total}", numbers="0..9", more=""):
    return loads(f"""
format: 1
name: Pick a number
players: 1..2
cards: {{stone: {{}}}}
zones: {{deck: {{}}}}
variables: {{total: {{}}, own: {{per: player}}}}
phases:
  game:
    - each: players
      do:
        - choose: n
          from: {numbers}
        - add n to total
        - set own to n
    {more}
winner: {winner}
""")


def small(game, games=40, **keywords):
    return simulate(game, games, seed=1, engine="python", **keywords)


@pytest.mark.parametrize(
    ("winner", "more", "expected"),
    [
        ("{when: total > 5}", "", True),
        ("{payoff: sum(players.own)}", "", True),
        ("{when: total > 5, payoff: own}", "", True),
        ("{most: own, team: 1}", "", True),
        ("{when: total > 5}", "- {if: total == 0, then: win none, else: win players}", True),
        ("{when: total > 5}", "- {if: total == 0, then: win p1}", False),
        ("{most: own}", "", False),
        ("{when: own > 5}", "", False),
        ("{fewest: sum(others.own)}", "", False),
    ],
)
def test_which_games_are_cooperative(winner, more, expected):
    assert is_cooperative(picking(winner, more=more).rules, 2) is expected


def test_players_who_win_together_are_not_told_to_even_their_seats():
    report = small(picking(), players=2)
    assert report["cooperative"]
    assert [seat["win_share"] for seat in report["seats"]] == [1, 1]
    assert "The team wins 100.0%" in report.findings[0]
    assert "seat" not in str(report).lower()
    assert "Shared wins" not in str(report)


def test_a_solo_game_gives_how_often_it_is_won():
    report = small(picking("{when: total >= 7}"), 200)
    won = report["metrics"]["won"]
    assert won["low"] < 0.3 < won["high"]
    assert report.findings[0].startswith("The player wins")


def test_bots_in_a_cooperative_game_are_measured_table_against_table():
    report = simulate(picking(), 30, players=2, bots="greedy", seed=1)
    beside_random = report["strength"][0]
    assert (beside_random["against"], beside_random["verdict"]) == ("random", "stronger")
    assert beside_random["lead"] == pytest.approx(9, abs=1.5)


def test_partners_have_one_figure_and_their_win_is_no_tie():
    report = simulate(PARTNERS, 60, bots="greedy", seed=1)
    assert [team["team"] for team in report["teams"]] == ["p1 and p3", "p2 and p4"]
    assert report["teams"][0]["win_share"] == pytest.approx(2 * report["seats"][0]["win_share"])
    assert report["ties"] < 30
    assert "Wins by team" in str(report)
    assert report["strength"][0]["par"] == 0.5


def test_bots_that_do_no_better_than_random_are_warned_of():
    report = simulate(picking("{most: seat(me)}"), 30, players=2, bots="greedy", seed=1)
    assert any(finding.startswith("Warning: greedy did no better than random") for finding in report.findings)


def test_where_only_the_payoff_counts_strength_goes_by_it():
    report = simulate("kuhn", 30, bots="greedy", seed=1)
    (said,) = (finding for finding in report.findings if finding.startswith("How strong"))
    assert "greedy leads by" in said
    assert "fair share" not in said


def test_choices_with_one_name_stay_apart():
    game = loads("""
format: 1
name: Namesakes
players: 1
attributes: {effect: steps}
cards:
  cellar: {effect: [{choose: c, from: hand}, move c to pile]}
  militia: {effect: [{choose: c, from: hand}, move c to pile]}
  a: {starts_in: hand, copies: 5}
  b: {starts_in: hand, copies: 5}
zones: {deck: {}, hand: {visible: all}, pile: {visible: all}}
phases:
  game:
    - for: card in deck
      do: run card.effect as p1
    - each: players
      do: [{choose: c, from: hand}, move c to pile]
    - each: players
      do: [{choose: c, from: hand}, move c to pile]
winner: {payoff: count(pile)}
""")
    offered = {(choice["decision"], choice["offered"]) for choice in small(game)["choices"]}
    assert offered == {(name, 40) for name in ("cellar.effect.c", "militia.effect.c", "game.c", "game.c (2)")}


def test_numbers_are_shown_in_order():
    report = small(picking(numbers="[5000, -3, 2, 250, 50 * 5 + 3, 10]"), 100)
    assert [choice["option"] for choice in report["choices"]] == ["-3", "2", "10", "250", "251 to 259", "5000"]
    assert {choice["offered"] for choice in report["choices"]} == {100}
    assert sum(choice["taken"] for choice in report["choices"]) == 100


@pytest.mark.parametrize(("name", "players"), [("lost-cities", 2), ("sushi-go", 3), ("amul", 3)])
def test_a_pads_rows_add_up_to_the_score_of_the_whole_game(name, players):
    metrics = simulate(name, 20, players=players, seed=1)["metrics"]
    rows = {key: figure["value"] for key, figure in metrics.items() if key.startswith("row.points.")}
    assert sum(rows.values()) == pytest.approx(metrics["score"]["value"])
    assert not rows.get("row.points.earlier_rounds")


def test_rows_cover_every_round_on_both_engines():
    native, python = (simulate("seasalt", 3, seed=1, engine=engine)["metrics"] for engine in ("native", "python"))
    assert native == python
    # A round ends only when somebody has 7 points, and a game takes 40.
    assert sum(figure["value"] for key, figure in native.items() if key.startswith("row.points.")) > 25


def test_every_significant_change_is_named_or_counted():
    report = compare("seasalt", "seasalt", 300, variant_options={"call_at": 3}, seed=1)
    significant = sum(change["significant"] for change in report["changes"])
    assert significant > 5
    assert any(finding.startswith(f"{significant - 5} more changed too") for finding in report.findings)


def test_more_players_alone_is_no_change(draw):
    report = sweep(draw, {"players": [3]}, 2000, seed=1)
    changes = {change["metric"]: change for change in report["settings"][0]["changes"]}
    assert changes["seat.p1"]["high"] < 0 < changes["decisions"]["low"]
    assert not any(changes[key]["significant"] for key in ("seat.p1", "order.1", "decisions"))
    assert changes["winning_score"]["significant"]


def test_a_cards_attributes_and_copies_can_be_set_and_varied(draw):
    cards = {card["kind"]: card for card in load(draw, {"high.value": 7, "low.copies": "2"}).cards()}
    assert (cards["high"]["attributes"]["value"], cards["low"]["copies"]) == (7, 2)
    report = sweep(draw, {"high.value": [3, 9]}, 40, seed=1, engine="python")
    scores = [each["metrics"]["score"]["value"] for each in (report["base"], *report["settings"])]
    assert scores[0] == scores[1] < scores[2]
    state = load(draw, {"high.value": 7}).start(seed=1)
    assert state.game.restore(state.to_json()).evaluate("max(all_cards.value)") == 7


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("hihg.value", 1, "did you mean `high`"),
        ("high.valeu", 1, "did you mean `value`"),
        ("high.value", "x", "number"),
    ],
)
def test_a_wrong_card_setting_names_the_cause(draw, name, value, message):
    with pytest.raises(RulesError, match=message):
        load(draw, {name: value})


def test_a_long_random_run_says_how_many_games_it_followed_in_detail():
    report = simulate(picking(), ALL_COUNTED + 10 * THEN_ONE_IN, seed=1)
    assert report["choices"][0]["offered"] == report["games_in_detail"] == ALL_COUNTED + 10
    assert "were followed in 20,010 of the games" in " ".join(str(report).split())


@pytest.mark.parametrize("name", ["seasalt", "hearts", "love-letter"])
def test_games_that_are_not_followed_in_detail_count_in_all_else(name, monkeypatch):
    whole = simulate(name, 200, seed=1)
    monkeypatch.setattr("interpreter.kernel.trials.ALL_COUNTED", 1)
    some = simulate(name, 200, seed=1)
    assert (whole["games_in_detail"], some["games_in_detail"]) == (200, 7)
    for key, figure in whole["metrics"].items():
        if not key.startswith(("row", "lead_changes", "comebacks")):
            assert some["metrics"][key] == figure, key
    assert some["never"] == whole["never"]
    assert some["histograms"] == whole["histograms"]


def test_an_aims_interval_is_wide_where_the_teams_of_bots_disagree():
    figure = Figure(Measure("won", "Games won", "share"), 600, 300, 600, 300, 600, 300)
    alike, apart = (
        interval_of(figure, SimpleNamespace(by_team=lambda key, shares=shares: dict(enumerate(shares))), 1)
        for shares in ([0.5] * 6, [0.1, 0.9] * 3)
    )
    assert alike == pytest.approx(figure.interval(), abs=0.01)
    assert apart[0] < 0.2 < 0.8 < apart[1]


@pytest.mark.parametrize("luck", [0, 1, 10])
def test_intervals_allow_for_the_luck_of_training(luck):
    rng, wrong, half = random.Random(1), 0, 1.96 / math.sqrt(6)
    for _ in range(2000):
        by_team = [rng.gauss(0, 1) + rng.gauss(0, luck) for _ in range(6)]
        size = sum(by_team) / 6
        low, high = with_luck(size, (size - half, size + half), (size - half, size + half), by_team, 1)
        wrong += not low <= 0 <= high
    assert 0.02 < wrong / 2000 < 0.08
