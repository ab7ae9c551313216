import json

import pytest

from interpreter import load, loads
from interpreter.kernel import sampler
from tests.balance.test_commands import run
from tests.secrecy.inference import CASES, agreement
from tests.secrecy.test_faults import GUESS, HIDE, point_if, rules


@pytest.mark.parametrize("case", CASES)
def test_samples_agree_with_what_anyone_could_work_out(case):
    counts = agreement(case, 2)
    assert counts[True] > 100 and not counts[False]


def test_passed_cards_stay_with_whoever_got_them():
    state = load("hearts").start(4, seed=3, chance={"places": 1})
    while len(state.decisions) > 1 or state.decisions[0].prompt != "Which card do you play?":
        state.play(state.decisions[0].moves[0])
    passed = {move.text for move in state.history if move.player == 0}
    assert len(passed) == 3
    assert all(passed <= set(state.sample(0, seed).evaluate("cards(p2.hand)")) for seed in range(20))


# Only one of 10,000 secrets fits what is said, and nothing in the record points to it.
NEEDLE = [HIDE | {"from": "1..100"}, HIDE | {"choose": "m", "from": "1..100"}, {"say": "{(n * 100 + m) * 7}"}, GUESS]


def test_a_sample_that_cannot_be_found_is_relaxed_and_tells_nothing(monkeypatch):
    monkeypatch.setattr(sampler, "SMALL_GAMES_EFFORT", 10)
    game, guesses = loads(rules(*NEEDLE, "set p2.points to n * 100 + m")), []
    for secret in ("17", "93"):
        state = game.start(seed=1)
        state.play(secret)
        state.play("41")
        samples = [state.sample(1, seed) for seed in range(10)]
        assert all(sample.view(1) == state.view(1) for sample in samples)
        for sample in samples:
            sample.play("1")
        guesses.append([sample.result.scores[1] for sample in samples])
    assert guesses[0] == guesses[1]


@pytest.mark.parametrize(("steps", "relaxed"), [(NEEDLE, True), ([HIDE, GUESS], False)])
def test_a_report_says_how_many_worlds_were_relaxed(steps, relaxed, tmp_path):
    (path := tmp_path / "game.yaml").write_text(rules(*steps, point_if("g == n")))
    arguments = ["simulate", path, "--bots", "random,greedy", "-n", 40, "--seed", 1]
    counts = json.loads(run(*arguments, "--json").stdout)["samples"]
    assert sum(counts.values()) >= 40 and bool(counts["relaxed"]) == relaxed
    assert ("could have worked out" in " ".join(run(*arguments).stdout.split())) == relaxed


TWINS = """
name: Twins
players: 2
attributes: {v: formula}
cards: {ace: {copies: 2, v: %s}}
zones: {deck: {visible: nobody}, hand: {per: player, visible: owner}}
phases:
  game: [shuffle deck, deal 1 from deck to players.hand, {choose: n, from: 1..2, by: p1}]
"""
HOLDS_FIRST = "(1 if top(all_cards) in hand else 0)"


@pytest.mark.parametrize(
    ("value", "ending"),
    [
        (1, f"winner: {{most: {HOLDS_FIRST}}}"),
        (1, f"winner: {{when: {HOLDS_FIRST} == 1}}"),
        (1, f"scoring: {{points: {{first: {HOLDS_FIRST}}}}}\nwinner: {{most: points}}"),
        (HOLDS_FIRST, "winner: {most: sum(cards(hand).v)}"),
    ],
    ids=["ranking", "condition", "score pad", "formula"],
)
def test_either_copy_can_come_up_where_only_the_result_tells_them_apart(monkeypatch, value, ending):
    monkeypatch.setattr("interpreter.kernel.books.SMALL", 0)
    state = loads(TWINS % value + ending).start(seed=1)
    samples = [state.sample(0, seed) for seed in range(30)]
    for sample in samples:
        sample.play("1")
    assert {tuple(sample.result.winners) for sample in samples} == {(0,), (1,)}
