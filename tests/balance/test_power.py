"""`simulate --power`, on games in which the worth of each option is known."""

import pytest

from interpreter import SetupError, loads
from interpreter.balance import simulate
from tests.balance.repeats import GAMBLE, WORTH, repeated_power
from tests.balance.test_fitting import picking


def by_option(report):
    return {entry["option"]: entry for entry in report["power"]}


def test_it_finds_a_planted_card_and_a_trap(write):
    cards = "  high: {value: 3, copies: 4}\n  crown: {value: 9}\n  curse: {value: -9}"
    game = write(("  high: {value: 3, copies: 4}", cards), ("rounds: 3", "rounds: 1"))
    report = simulate(game, 1500, power=True, seed=1)
    assert (report["power"][0]["option"], report["power"][-1]["option"]) == ("crown", "curse")
    assert report["power"][0]["question"] == "round.laid"
    assert report["power"][0]["low"] > 0.3
    assert "next choice: crown (laid) +" in report.findings[0]
    assert "win share: curse (laid) -" in report.findings[1]
    assert "What each option is worth" in report.html()


TROPHY = """
format: 1
name: Trophy
players: 2
cards: {trophy: {}}
zones: {deck: {visible: all}, shelf: {per: player}}
variables: {points: {per: player}}
phases:
  game:
    - run roll
    - each: players where it.points > left(it).points
      do:
        - {choose: prize, from: deck, count: 0..1}
        - move prize to shelf
    - run roll
  roll:
    - each: players
      do: [{random: pips, from: 1..6}, add pips to points]
winner: {most: points}
"""


@pytest.mark.parametrize("bots", ["random", "greedy"])
def test_a_useless_card_for_the_leader_is_worth_nothing(bots):
    report = simulate(loads(TROPHY), 400, bots=bots, power=True, seed=1)
    assert report["choices"][0]["takers_win_share"]["low"] > 0.65
    trophy = by_option(report)["trophy"]
    assert -0.02 < trophy["low"] < trophy["effect"] == 0 < trophy["high"] < 0.02


def test_where_all_play_for_a_score_the_findings_go_by_points():
    report = simulate(picking("{payoff: total}", "0..2"), 200, players=2, power=True, seed=1, engine="python")
    two = by_option(report)["2"]
    assert two["effect"] == 0
    assert two["lead"]["low"] < 1.5 < two["lead"]["high"]
    assert report.findings[0].startswith("Strongest, in points over the bots' next choice: 2 (n) +1.")
    assert "Effect in points" in report.html()


def test_intervals_cover_known_values():
    runs = list(repeated_power(200, 200))
    for option, exact in WORTH.items():
        covered = sum(low <= exact <= high for low, high in (run[option].interval() for run in runs))
        assert 0.9 <= covered / len(runs) < 0.995, option


def test_forks_change_no_other_figure_and_are_the_same_on_both_engines():
    game, keywords = loads(GAMBLE), {"bots": "greedy,random", "rotate": True, "seed": 1}
    plain = simulate(game, 20, engine="python", **keywords)
    native, python = (simulate(game, 20, power=True, engine=engine, **keywords) for engine in ("native", "python"))
    assert native["power"] == python["power"] != []
    assert [plain[key] == native[key] for key in ("metrics", "choices", "never")] == [True] * 3


def test_a_users_bot_cannot_be_forked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "forked_bot.py").write_text("class Bot:\n    def choose(self, view, decision, sample): ...\n")
    with pytest.raises(SetupError, match="built-in bots"):
        simulate("kuhn", 10, bots="forked_bot:Bot", power=True)
