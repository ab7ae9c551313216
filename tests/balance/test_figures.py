"""The lab's counts, against the same games played move by move through the public API."""

from collections import Counter
from itertools import pairwise
from statistics import mean

import pytest

from interpreter import PlayError, SetupError, load
from interpreter.balance import simulate
from interpreter.bots import Seats


def replayed(game, row, players):
    """Gives the state before each move with that move, and at last the finished state with None."""
    state, seats = game.start(players, int(row["seed"])), Seats(game, players, row["bots"], int(row["seed"]))
    while not state.over:
        move = seats.choose(state, state.decisions[0].player)
        yield state, move
        state.play(move)
    yield state, None


@pytest.mark.parametrize(
    ("name", "players", "bots", "games"),
    [("seasalt", 2, "random", 5), ("amul", 3, "greedy,random,random", 3), ("leduc", 2, "search:10,random", 4)],
)
def test_every_row_is_the_game_that_its_seed_plays(name, players, bots, games, tmp_path, read_rows):
    game = load(name)
    report = simulate(game, games, players=players, bots=bots, rotate=True, seed=3, csv=tmp_path / "games.csv")
    rows, wins = read_rows(tmp_path / "games.csv"), Counter()
    assert len(rows) == games
    is_banked = name == "seasalt"  # Its rows are added up over the rounds.
    for row in rows:
        *moves, (state, _) = replayed(game, row, players)
        assert int(row["decisions"]) == len(moves)
        assert [int(row[f"p{seat + 1}.score"]) for seat in range(players)] == state.result.scores
        assert row["winners"].split() == [f"p{seat + 1}" for seat in state.result.winners]
        for heading in (heading for heading in row if ".points." in heading and not is_banked):
            assert int(row[heading]) == state.evaluate(heading)
        for seat in state.result.winners:
            share = 1 / len(state.result.winners) / games
            name = row["bots"].split(",")[seat if "," in bots else 0]
            wins[seat] += share
            wins[name] += share / bots.split(",").count(name)
    assert [seat["win_share"] for seat in report["seats"]] == pytest.approx([wins[seat] for seat in range(players)])
    assert len(report["by_bot"]) == (2 if "," in bots else 0)
    for bot in report["by_bot"]:
        assert bot["win_share"] == pytest.approx(wins[bot["bot"]])
    assert report["decisions"] == sum(int(row["decisions"]) for row in rows)


@pytest.mark.parametrize("sense", ["most", "fewest"])
def test_choices_leads_and_metrics_match_a_count_by_hand(sense, write, tmp_path, read_rows):
    game = load(write(("most: points", f"{sense}: points")), {"rounds": 4})
    report = simulate(game, 150, seed=1, csv=tmp_path / "games.csv")
    offered, taken, won, sizes, changes, comebacks, holds = Counter(), Counter(), Counter(), [], [], [], []
    for row in read_rows(tmp_path / "games.csv"):
        leaders, takes = [], []
        for number, (state, move) in enumerate(replayed(game, row, 2)):
            if number and number % 2 == 0:
                points = state.evaluate("players.points")
                best = max(points) if sense == "most" else min(points)
                leaders.append({seat for seat in (0, 1) if points[seat] == best})
            if move:
                sizes.append(len(state.decisions[0].moves))
                if sizes[-1] > 1:
                    offered.update(map(str, state.decisions[0].moves))
                    takes.append(move)
        winners = state.result.winners
        for move in takes:
            taken[move.text] += 1
            won[move.text] += (move.player in winners) / len(winners)
        sole = [lead for lead in leaders if len(lead) == 1]
        changes.append(sum(one != other for one, other in pairwise(sole)))
        comebacks.append(not leaders[1] & set(winners))
        holds += [state.evaluate(f"has({seat}.hand, high)") for seat in ("p1", "p2")]
    choices, metrics = {choice["option"]: choice for choice in report["choices"]}, report["metrics"]
    assert {name: (choice["offered"], choice["taken"]) for name, choice in choices.items()} == {
        name: (offered[name], taken[name]) for name in ("low", "middle", "high")
    }
    for name, choice in choices.items():
        assert choice["takers_win_share"]["value"] == pytest.approx(won[name] / taken[name])
    expected = {
        "lead_changes": mean(changes),
        "comebacks": mean(comebacks),
        "moves_per_decision": mean(sizes),
        "forced": mean(size == 1 for size in sizes),
        "metric.holds a high card": mean(holds),
        "metric.cards left": 2,
        "rounds": 4,
        "row_share.points.cards": 1,
    }
    assert min(expected.values()) > 0
    assert {key: metrics[key]["value"] for key in expected} == pytest.approx(expected)


def test_the_starting_order_follows_whoever_is_asked_first(write):
    rules = write(
        ("    - each: players\n", "    - each: clockwise(p2)\n"), ("head_start if me == p1", "99 if seat(me) == 3")
    )
    report = simulate(rules, 40, players=3, seed=1)
    assert [place["win_share"] for place in report["order"]] == [0, 1, 0]
    assert [seat["win_share"] for seat in report["seats"]] == [0, 0, 1]


def test_a_game_with_very_many_kinds_is_counted_alike(write, draw):
    unused = "".join(f"  spare{number}: {{value: 0, starts_in: box}}\n" for number in range(70))
    many = write(("zones:\n", unused + "zones:\n"), ("scoring:", "  box: {visible: all}\nscoring:"), name="many.yaml")
    assert simulate(many, 100, seed=1)["choices"] == simulate(draw, 100, seed=1)["choices"]


def test_a_forfeit_in_a_simultaneous_game_is_no_starting_order():
    assert simulate("six-nimmt", 20, seed=1)["order"] == []
    assert len(simulate("hearts", 20, seed=1)["order"]) == 4


def test_endings_and_what_never_happens():
    report = simulate("seasalt", 200, seed=1, options={"call_at": 99, "target": 1}, move_limit=600)
    assert report["unfinished"] + round(200 * (1 - report["metrics"]["unfinished"]["value"])) == 200
    assert report["unfinished"] > 100
    assert report["metrics"]["game_end.four mermaids"]["value"] == 1
    assert report["metrics"]["metric.won by mermaids"]["value"] == 1
    assert report["metrics"]["round_end.stop"]["value"] == 0
    never = [found["what"] for found in report["never"]]
    assert {"action `stop`", "action `last chance`"} <= set(never)
    assert "phase `void_round`" not in never
    assert "had not ended after 600 decisions" in report.findings[0]


def test_a_run_with_no_finished_game_still_reports(draw):
    report = simulate(draw, 5, move_limit=2)
    assert (report["games"], report["unfinished"], report["decisions"]) == (5, 5, 10)
    assert report["seats"][0]["win_share"] is None
    assert "Too few games to tell" in str(report)


def test_both_engines_give_one_report(draw):
    python, native = (simulate(draw, 40, bots="greedy,random", seed=2, engine=name) for name in ("python", "native"))
    assert python.data == native.data


def test_neighbouring_seeds_share_no_game(draw, tmp_path, read_rows):
    seeds = []
    for seed in (1, 2):
        simulate(draw, 500, seed=seed, csv=tmp_path / "games.csv")
        seeds += [row["seed"] for row in read_rows(tmp_path / "games.csv")]
    assert len(set(seeds)) == 1000
    assert max(map(len, seeds)) <= 15


@pytest.mark.parametrize("engine", ["python", "native"])
def test_a_score_or_row_that_the_rules_never_ask_for_may_fail(engine, write, draw):
    fragile = write(
        ("most: points", "most: points + 0 * (1 div (count(table) - 1))"),
        ("phases:", "  unused:\n    ratio: 6 div (sum(table.value) - 6)\nphases:"),
        name="fragile.yaml",
    )
    report, plain = (simulate(rules, 60, seed=1, engine=engine) for rules in (fragile, draw))
    assert (report["seats"], report["choices"]) == (plain["seats"], plain["choices"])
    assert report["metrics"]["row.unused.ratio"]["value"] is not None


def test_huge_scores_do_not_overflow(draw):
    report = simulate(draw, 2000, seed=1, options={"head_start": 2_000_000_000})
    small = simulate(draw, 2000, seed=1)
    huge, plain = (each["metrics"]["seat_score.p1"] for each in (report, small))
    assert huge["high"] - huge["low"] == pytest.approx(plain["high"] - plain["low"], rel=1e-3)


def test_a_rule_error_names_the_first_seed_that_meets_it(write):
    game = load(
        write(("- move laid to table", "- move laid to table\n        - let x be 1 div (sum(table.value) - 9)"))
    )
    with pytest.raises(PlayError) as caught:
        simulate(game, 5000, seed=1)
    assert f"--seed {caught.value.seed} --bots random" in caught.value.__notes__[0]
    with pytest.raises(PlayError) as again:
        list(replayed(game, {"seed": caught.value.seed, "bots": "random"}, 2))
    assert str(again.value) == str(caught.value)


def test_a_python_bot_feeds_the_same_counters(draw, tmp_path, monkeypatch):
    (tmp_path / "lab_bots.py").write_text(
        "class Highest:\n"
        "    def choose(self, view, decision, sample):\n"
        "        return min(decision.moves, key=lambda move: 'hml'.index(move.text[0]))\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    alone = simulate(draw, 30, bots="lab_bots:Highest", seed=1)
    assert {c["option"]: c["taken_share"]["value"] for c in alone["choices"] if c["option"] != "middle"} == {
        "high": 1,
        "low": 0,
    }
    mixed = simulate(draw, 150, bots="lab_bots:Highest,random", rotate=True, seed=1)
    assert mixed["by_bot"][0]["low"] > 0.5


def test_skill_is_a_ladder_of_rotated_matches(draw):
    report = simulate(draw, 50, skill=300, seed=1)
    assert [(match["bot"], match["against"]) for match in report["skill"]] == [
        ("greedy", "random"),
        ("search:50", "greedy"),
    ]
    assert report["skill"][0]["low"] > 0.5
    assert any(finding.startswith("Skill matters: against random") for finding in report.findings)


@pytest.mark.parametrize(
    "wrong", [{"games": 0}, {"games": 1.5}, {"jobs": 0}, {"players": 9}, {"bots": ""}, {"seed": ""}]
)
def test_wrong_arguments_are_refused(wrong, draw):
    with pytest.raises(SetupError):
        simulate(draw, **wrong)
