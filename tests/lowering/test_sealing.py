"""Offers to several players at once, and actions with blind arguments."""

import pytest

from interpreter import PlayError
from tests.backends.agreement import bulk_play_agrees, probe
from tests.lowering.little import after, little, offered, played

DUEL = """
    actions:
      plans(most):
        bid: {with: {n: 1..most}, do: [add 10 * seat(me) + n to log, add n to purse]}
        play: {with: {card: hand}, do: [move card to table, {choose: n, from: 1..2}, add n to purse]}
    game:
      - shuffle deck
      - deal 2 from deck to players.hand
      - repeat: {offer: plans(seat(me)), by: reversed(players), times: 0..1}
        times: 2
"""


def test_all_answer_in_any_order_and_act_in_the_order_given():
    state = played(DUEL)
    assert [[move for move in moves if "play" not in move] for moves in offered(state).values()] == [
        ["bid 1", "done"],
        ["bid 1", "bid 2", "done"],
        ["bid 1", "bid 2", "bid 3", "done"],
    ]
    told = len(state.events(None))
    after(state, "p3: bid 3", "p1: bid 1")
    assert (state.evaluate("log"), len(state.events(None)), list(offered(state))) == ([], told, ["p2"])
    after(state, "p2: done")
    assert state.evaluate("log") == [33, 11]
    assert [event["sentence"] for event in state.events(None)[told:][:3]] == ["p1 bids 1", "p2 is done", "p3 bids 3"]


def test_only_its_giver_sees_an_answer_and_samples_keep_only_theirs():
    one, other = (played(DUEL, f"p3: bid {n}") for n in (1, 3))
    assert (other.view(2)["answer"], one.view(0)) == ("bid 3", other.view(0))
    assert "answer" not in one.view(0)

    def bids(state, seat):
        return {after(state.sample(seat, seed), "p1: done", "p2: done").evaluate("sum(log)") for seed in range(40)}

    assert (bids(other, 2), bids(other, 0)) == ({33}, {0, 31, 32, 33})


def test_samples_are_saved_while_answers_are_sealed_and_while_actions_wait():
    state = played(DUEL)
    for seat in (2, 0, 1):
        state.play(next(move for move in state.decision(seat).moves if move.action == "play"))
        for viewer in range(3):
            sample = state.sample(viewer, 1)
            restored = state.game.restore(sample.to_json())
            assert restored.view(viewer) == state.view(viewer)
            while sample.decisions:
                restored.play(sample.decisions[0].moves[0])
                sample.play(sample.decisions[0].moves[0])
            assert restored.view(0) == sample.view(0)


def test_a_player_without_an_action():
    rules = """
        actions: {odd: {go: {when: seat(me) mod 2 == 1, do: add seat(me) to log}}}
        game: [{offer: odd, by: players + p1, if_none: add -seat(me) to log}]
    """
    assert played(rules, "p3: go", "p1: go").evaluate("log") == [-2, 1, 3]
    with pytest.raises(PlayError, match="p2 can take no action of `odd`"):
        played(rules.replace(", if_none: add -seat(me) to log", ""))


def test_play_can_start_at_the_menu():
    state = little(DUEL).start(seed=0, at="plans")
    assert offered(state)["p2"] == ["bid 1", "bid 2", "done"]


def test_blind_arguments_are_places():
    rules = """
        actions: {thefts: {steal: {with: {loot: left(me).aside}, blind: loot, do: move loot to hand}}}
        game: [shuffle deck, deal 2 from deck to players.aside, {offer: thefts, by: players}]
    """
    state = played(rules)
    assert offered(state)["p1"] == ["steal card 1", "steal card 2"]
    loot = state.evaluate("p2.aside[2]")
    after(state, "p1: steal card 2", "p2: steal card 1", "p3: steal card 1")
    assert state.evaluate("cards(p1.hand)") == [loot]


def test_both_engines_play_alike():
    compiled = little(DUEL).compiled()
    bulk_play_agrees(compiled, probe(compiled, "native"), range(30))


def test_a_sample_follows_an_answer_that_is_told_after_a_pass():
    rules = """
        variables: {kept: {per: player, visible: owner, range: 0..99}}
        actions: {plans: {keep: {with: {n: 1..9}, do: add 10 * n + top(deck).rank mod 1 to kept}}}
        game: [shuffle deck, {offer: plans, by: players, times: 0..1}, {choose: n, by: p1, from: 1..2}]
    """
    state = played(rules, "p1: done", "p2: done", "p3: keep 7")
    assert {state.sample(0, seed).evaluate("p3.kept") for seed in range(5)} == {70}
