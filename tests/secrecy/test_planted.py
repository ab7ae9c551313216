"""The judge must catch each of these faults, planted in the engine one at a time."""

import pytest

from dsl.secrecy import Secrecy
from dsl.secrecy.control import Control
from dsl.secrecy.flow import Flow
from dsl.secrecy.values import PUBLIC, Values
from interpreter import loads
from interpreter.kernel.dealer import Dealer
from interpreter.kernel.hints import Hints
from interpreter.kernel.knowledge import Knowledge
from interpreter.kernel.observer import Observer
from interpreter.kernel.picks import Picks
from interpreter.kernel.sampler import Sampler
from interpreter.lowering.asking import Asking
from interpreter.lowering.noting import Noting
from interpreter.lowering.program import Selection
from interpreter.play.views import Viewer
from interpreter.play.witness import Witness
from tests.secrecy.judge import judge, judge_generated
from tests.secrecy.test_faults import GUESS, HIDE, point_if, rules

MOST_GAMES = 400


def seeds_from_the_truth(real, sampler, seed):
    found = real(sampler, seed)
    sampler.board.machine.random ^= sum(at * sum(zone) for at, zone in enumerate(sampler.board.saved[0].zones))
    return found


LEAKS = {
    "a view follows cards through a shuffle": (Knowledge, "shuffled", lambda real, *_: None),
    "a view follows a card that leaves unseen": (Knowledge, "_lose_order", lambda real, *_: None),
    "a view works out scores from hidden cards": (Viewer, "known_world", lambda real, viewer: viewer.machine),
    "a secret pick is told to everyone": (Picks, "audience", lambda real, picks, *_: picks.everyone),
    "a private sentence is told to everyone": (
        Witness,
        "saying",
        lambda real, w, number, _: real(w, number, w.everyone),
    ),
    "a move shows where a card lay in a hand": (Noting, "selection", lambda real, *_: Selection.BY_POSITION),
    "moves come in an order that rests on a secret": (Asking, "in_plain_order", lambda real, asking, _, items: items),
    "an event names a step that should be a secret": (Secrecy, "is_named", lambda real, *_: True),
    "a sample leaves the cards where they are": (Dealer, "_lay_out", lambda real, dealer: None),
    "a sample's luck comes from the truth": (Sampler, "draw", seeds_from_the_truth),
    "a sampler sees every hand": (Observer, "_put_card", lambda real, o, card, _, back: real(o, card, True, back)),
    "the analysis takes branches for public": (Control, "depends_on_secret", lambda real, *_, **__: None),
    "the analysis takes arguments for public": (
        Flow,
        "_enter",
        lambda real, flow, procedure, given, facts: real(flow, procedure, [PUBLIC] * len(given), facts),
    ),
}

# The search for a game that shows one of the rarer leaks starts late, to save time.
FIRST_SEEDS = {
    "a secret pick is told to everyone": 40,
    "moves come in an order that rests on a secret": 140,
    "an event names a step that should be a secret": 150,
    "the analysis takes branches for public": 80,
}


@pytest.mark.parametrize("leak", LEAKS)
def test_the_judge_catches_a_planted_leak(leak, monkeypatch):
    owner, name, broken = LEAKS[leak]
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments, **keys: broken(real, *arguments, **keys))
    settings = {"samples": 30 if "sampl" in leak or "analysis" in leak else 0, "as_large": "analysis" in leak}
    seeds = range(FIRST_SEEDS.get(leak, 0), MOST_GAMES)
    assert any(judge_generated(seed, **settings).kinds & {"record", "unequal"} for seed in seeds)


LAYOUT_LEAKS = {
    "a hint is told to everyone": (Witness, "hinted", lambda real, w, *said: real(w, *said[:2], w.everyone, said[3])),
    "a secret position is told to everyone": (Witness, "placing", lambda real, w, *at: real(w, *at[:2], w.everyone)),
    "hints follow cards that nobody can follow": (Hints, "drop", lambda real, *_: None),
}


# Generated games seldom shuffle a card that has a hint on it.
HINTING = """
name: Hinting
players: 2
attributes: {suit: [red, blue]}
cards: {pip: {vary: {suit: all}}, ace: {suit: red}}
zones: {deck: {}, hand: {per: player}}
phases:
  game:
    - shuffle deck
    - tell p1 which of deck are red
    - shuffle deck
    - {choose: depth, by: p1, from: 1..2, secret: true}
    - {each: "[p1]", do: move top(deck) to position depth of deck}
    - {choose: last, by: p2, from: 1..1}
"""


@pytest.mark.parametrize("leak", LAYOUT_LEAKS)
def test_the_judge_catches_a_leak_planted_in_a_layout(leak, monkeypatch):
    assert not judge(loads(HINTING), samples=0).failures
    owner, name, broken = LAYOUT_LEAKS[leak]
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: broken(real, *arguments))
    assert "record" in judge(loads(HINTING), samples=0).kinds


def test_the_judge_catches_a_secret_let_through_a_definition(monkeypatch):
    text = rules(HIDE, "let m be doubled(n)", GUESS, point_if("m == 2 * g"), define={"doubled(x)": "2 * x"})
    assert not judge(loads(text), as_large=True).failures
    monkeypatch.setattr(Values, "_defined", lambda *_: PUBLIC)
    assert "unequal" in judge(loads(text), as_large=True).kinds
