"""Intervals cover the truth, real differences are found, and chance is not taken for one."""

from statistics import correlation as pearson
from statistics import stdev

import pytest

from interpreter import SetupError
from interpreter.balance import compare, simulate, sweep
from interpreter.balance.changes import changes
from interpreter.balance.intervals import Figure, t_quantile
from interpreter.balance.measures import Measure
from tests.balance.repeats import KUHN, repeated


def test_intervals_cover_the_exact_values_of_kuhn_poker():
    runs = [results for (results,) in repeated("kuhn", 1, 600, 200)]
    for key, value in KUHN.items():
        covered = sum(not results.figures[key].differs_from(value) for results in runs) / len(runs)
        assert 0.925 < covered < 0.975, key


@pytest.mark.parametrize(("source", "runs", "games"), [("seasalt", 100, 60), ("leduc", 400, 200)])
def test_a_game_compared_with_itself_seldom_shows_a_change(source, runs, games):
    alarms = [any(c.significant for c in changes(one, [other])[0]) for one, other in repeated(source, 2, runs, games)]
    assert sum(alarms) / runs <= 0.06


def test_on_the_same_seeds_nothing_differs_at_all(draw):
    same, fresh = (compare(draw, draw, 200, seed=1, fresh_seeds=fresh) for fresh in (False, True))
    assert {(change["change"], change["significant"]) for change in same["changes"]} == {(0, False)}
    assert "exactly the same" in same.findings[0]
    assert any(change["change"] for change in fresh["changes"])


def test_a_planted_advantage_is_found_and_pairing_sharpens_it(draw):
    def change(**keywords):
        report = compare(draw, draw, 500, variant_options={"head_start": 1}, seed=1, **keywords)
        return next(change for change in report["changes"] if change["metric"] == "seat.p1")

    paired, fresh = change(), change(fresh_seeds=True)
    assert paired["significant"]
    assert 0 < paired["low"] < paired["variant"] - paired["base"] < paired["high"]
    assert paired["high"] - paired["low"] < 0.6 * (fresh["high"] - fresh["low"])
    assert "is an advantage" in simulate(draw, 500, options={"head_start": 1}, seed=1).findings[0]
    assert "stands out" in simulate(draw, 5000, seed=1).findings[0]
    assert "Too few games to tell" in simulate(draw, 100, seed=1).findings[0]


def test_a_paired_mean_has_the_interval_of_the_paired_t_test(draw, tmp_path, read_rows):
    report = compare(draw, draw, 80, variant_options={"rounds": 4}, seed=1, csv=tmp_path / "games.csv")
    rows = read_rows(tmp_path / "games.csv")
    old, new = ([int(row["p1.score"]) for row in rows if row["rules"] == side] for side in ("base", "variant"))
    assert pearson(old, new) > 0.5
    spread = stdev(after - before for before, after in zip(old, new, strict=True)) / 80**0.5
    change = next(change for change in report["changes"] if change["metric"] == "seat_score.p1")
    assert change["high"] - change["change"] == pytest.approx(t_quantile(0.05 / len(report["changes"]), 79) * spread)


def test_nothing_is_significant_on_a_handful_of_games(draw):
    report = compare(draw, draw, 10, variant_options={"head_start": 50}, seed=1)
    assert report["changes"]
    assert not any(change["significant"] for change in report["changes"])
    assert "Too few games to tell" in report.findings[0]


@pytest.mark.parametrize(
    ("risk", "freedom", "tabled"), [(0.05, 1, 12.706), (0.05, 2, 4.303), (0.05, 4, 2.776), (0.001, 29, 3.659)]
)
def test_students_quantiles(risk, freedom, tabled):
    assert t_quantile(risk, freedom) == pytest.approx(tabled, abs=0.002)


def test_a_share_has_wilsons_interval():
    share = Measure("share", "", "share")
    assert Figure(share, 1000, 100, 1000, 100, 1000, 100).interval() == pytest.approx((0.0829, 0.1202), abs=1e-4)
    assert Figure(share, 20, 0, 20, 0, 20, 0).interval() == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_sweep_names_the_setting_nearest_to_an_aim(draw):
    report = sweep(draw, {"head_start": [-2, 0, 2], "rounds": [2, 4]}, 400, seed=1, aim="equal-seats")
    assert report["aim"]["nearest"].startswith("head_start=0")
    assert [label.split(",")[0] for label in report["aim"]["as_near"]] == ["head_start=0"]
    assert [each["setting"] for each in report["settings"]][:2] == [{"head_start": -2, "rounds": n} for n in (2, 4)]
    seats = sweep(draw, {"players": [2, 3]}, 50, seed=1, aim="decisions=10")
    assert (seats["aim"]["nearest"], seats["aim"]["distance"]) == ("players=3", 1)
    with pytest.raises(SetupError, match="did you mean `rounds`"):
        sweep(draw, {"rounds": [2]}, aim="ronds=3")
    with pytest.raises(SetupError, match="limit of 100"):
        sweep(draw, {"rounds": range(10**12)})
