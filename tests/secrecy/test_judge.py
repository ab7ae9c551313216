"""The engine before the judge, and the judge before samplers that are known to be wrong.

The long run is `python -m tests.secrecy.judge 0 5300 --jobs 2`, and the same with `--as-large`.
"""

import random
import re
from contextlib import suppress
from itertools import product

import pytest

from dsl import format
from interpreter import RulesError, SampleError, load, loads
from interpreter.pettingzoo.environment import GameEnv
from tests.secrecy import flowing, generator, layouts, living
from tests.secrecy.chance import TooLarge
from tests.secrecy.histories import groups_of, list_histories, write_records
from tests.secrecy.judge import MOST_HISTORIES, judge, judge_generated, main


def test_kuhn():
    verdict = judge(load("kuhn"), samples=None)
    assert verdict.counts["groups at decisions"] == 12
    assert not verdict.failures, str(verdict)


def test_leduc():
    verdict = judge(load("leduc"), draws_listed=3)  # Only the top three cards are ever dealt.
    assert verdict.counts["groups at decisions"] == 936
    assert not verdict.kinds - {"stranger"}, str(verdict)  # The order of the rest was not listed.


@pytest.mark.parametrize("as_large", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_generated_games(seed, as_large):
    verdict = judge_generated(seed, as_large=as_large)
    assert not verdict.failures, str(verdict)


@pytest.mark.parametrize(
    ("seed", "as_large"),
    [*((seed, False) for seed in (236, 2464, 2789, 2821)), *((seed, True) for seed in (374, 711, 2174, 4_742_305))],
)
def test_games_that_long_runs_found_hard(seed, as_large):
    verdict = judge_generated(seed, as_large=as_large)
    assert not verdict.failures, str(verdict)


@pytest.mark.parametrize(
    ("seed", "as_large"), [(1_000_160, False), (1_000_165, False), (4_001_270, True), (10_364, True), (10_700, True)]
)
def test_a_record_says_which_of_some_like_cards_its_own_seat_picked(seed, as_large):
    verdict = judge_generated(seed, as_large=as_large, samples=40)
    assert not verdict.failures, str(verdict)


@pytest.mark.parametrize("seed", range(flowing.FIRST_SEED, flowing.FIRST_SEED + 12))
def test_generated_games_with_turn_orders_sets_and_sealed_offers(seed):
    verdict = judge_generated(seed, as_large=seed % 3 == 0)
    assert not verdict.failures, str(verdict)


@pytest.mark.parametrize("seed", range(living.FIRST_SEED, living.FIRST_SEED + 12))
def test_generated_games_with_state_abilities_and_reactions(seed):
    verdict = judge_generated(seed, as_large=seed % 3 == 0)
    assert not verdict.failures, str(verdict)


@pytest.mark.parametrize("seed", range(layouts.FIRST_SEED, layouts.FIRST_SEED + 12))
def test_generated_games_with_facing_grids_hints_and_teams(seed):
    verdict = judge_generated(seed, as_large=seed % 3 == 0)
    assert not verdict.failures, str(verdict)


def perfect_sampler(game):
    """Looks the group up, and takes one of its members."""
    histories = list_histories(game, MOST_HISTORIES)
    write_records(histories)
    groups = {(seat, m.state.seed, m.moves): members for seat, members in groups_of(histories) for m in members}
    return lambda state, seat, seed: (
        random.Random(seed).choice(groups[seat, state.seed, tuple(state.history)]).state.copy()
    )


def test_a_perfect_sampler_passes():
    drawn_out = 0
    for seed in range(15):
        with suppress(TooLarge):
            verdict = judge_generated(seed, perfect_sampler(loads(generator.rules(seed))))
            assert verdict.kinds <= {"record", "observation", "refusal"}, str(verdict)
            drawn_out += verdict.counts["groups drawn out"]
    assert drawn_out > 10


def another_deal(state, seat, seed):
    return state.game.start(seed=seed)


def giving_up(state, seat, seed):
    raise SampleError("no world")


def shifting(state, seat, seed):
    """Honest on a true state, but not on one of its own samples."""
    return state.sample(seat, seed + (bool(state.events(seat)) and not state.history))


@pytest.mark.parametrize(
    ("sample", "kind"),
    [
        (lambda state, seat, seed: state.copy(), "unequal"),
        (another_deal, "view"),
        (another_deal, "stranger"),
        (lambda state, seat, seed: state.sample(seat, 0), "missing"),
        (shifting, "resample"),
        (giving_up, "error"),
    ],
)
def test_a_wrong_sampler_is_caught(sample, kind):
    assert kind in judge(load("kuhn"), sample, samples=None).kinds


def test_membership_can_be_left_out():
    kinds = judge(load("kuhn"), another_deal, members=False).kinds
    assert "view" in kinds and "stranger" not in kinds


def test_a_leak_in_the_events_is_caught(monkeypatch):
    game = load("kuhn")
    events = type(game.start()).events

    def leaking(state, seat, since=0):
        return [event | {"hint": state.evaluate("top(deck)")} for event in events(state, seat, since)]

    monkeypatch.setattr(type(game.start()), "events", leaking)
    assert "record" in judge(game, samples=0).kinds


def test_a_leak_in_the_observations_is_caught(monkeypatch):
    observe = GameEnv.observe

    def leaking(env, agent):
        seen = observe(env, agent)
        return seen | {"observation": seen["observation"] + env.game_state.evaluate("top(deck).value")}

    monkeypatch.setattr(GameEnv, "observe", leaking)
    assert "observation" in judge(load("kuhn"), samples=0).kinds


def test_the_command(capsys):
    assert main(["kuhn"]) == 0
    assert "12 groups at decisions" in capsys.readouterr().out


@pytest.fixture(scope="module")
def batch():
    """The games among the first seeds that the judge does not discard."""
    games = []
    for seed in [
        *range(100),
        *(first + n for first in (living.FIRST_SEED, flowing.FIRST_SEED, layouts.FIRST_SEED) for n in range(50)),
    ]:
        with suppress(RulesError, TooLarge):
            if list_histories(loads(generator.rules(seed)), MOST_HISTORIES):
                games.append(generator.game(seed))
    return games


def parts(data):
    yield data
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from parts(part)


def entries(batch, section):
    return [entry for game in batch for entry in game.get(section, {}).values()]


def test_few_games_are_discarded(batch):
    assert len(batch) >= 150


def test_every_step_and_built_in_is_generated(batch):
    from dsl.builtins import Builtin, Reads  # Imported here so that the other tests run on release 1.
    from dsl.steps import KeyedStep, LineStep

    found = list(parts([entries(batch, section) for section in ("phases", "actions", "triggers", "cards", "define")]))
    text = "\n".join(part for part in found if isinstance(part, str))
    patterns = [
        "^" + re.sub("[A-Z]+", ".+", way.replace(".", r"\.")) + "$" for step in LineStep for way in step.ways
    ] + [rf"\b{builtin.word}\b" + r"\(" * builtin.is_function for builtin in Builtin if builtin.reads != Reads.OUTCOME]
    assert [pattern for pattern in patterns if not re.search(pattern, text, re.MULTILINE)] == [], (
        "write these in phrases.py or generator.py"
    )
    steps = [part for part in found if isinstance(part, dict)]
    used = {(word, key) for step in steps for word, key in product(step, step)}
    assert {(step.word, key) for step in KeyedStep for key in step.keys.keys} - used == set()


def test_every_declaration_is_generated(batch):
    actions = [action for menu in entries(batch, "actions") for action in (menu or {}).values()]
    zones, variables, triggers = (entries(batch, section) for section in ("zones", "variables", "triggers"))
    for record, written in (
        (format.ACTION, actions),
        (format.ZONE, zones),
        (format.VARIABLE, variables),
        (format.TRIGGER, triggers),
        (format.WINNER, [game["winner"] for game in batch]),
    ):
        assert {key for entry in written for key in entry} == set(record.keys)
        if "visible" in record.keys:
            assert {entry.get("visible") for entry in written} >= set(record.keys["visible"].shape.choices)
    events = {re.search("enters|leaves|starts|ends|taken", each["after"])[0] for each in triggers if "after" in each}
    assert len(events) == 5
    abilities = [ability for kind in entries(batch, "cards") for ability in kind.get("abilities", {}).values()]
    assert {key for entry in abilities + actions for key in entry} >= set(format.ABILITY.keys)
    assert {"formula", "steps"} <= {form for form in entries(batch, "attributes") if isinstance(form, str)}
