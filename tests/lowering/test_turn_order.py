"""Who goes next, cases, and phases that give a result."""

import pytest

from interpreter import PlayError
from tests.lowering.little import played, trail


def turns(keys, body="skip"):
    return trail(f"game: [{{turns: [add seat(me) to log, {body}], times: 5, {keys}}}]")


@pytest.mark.parametrize(
    ("keys", "body", "seats"),
    [
        ("next: right(me)", "skip", [1, 3, 2, 1, 3]),
        ("next: 'left(me, 2)'", "skip", [1, 3, 2, 1, 3]),
        ("next: 'right(me, -4)'", "skip", [1, 2, 3, 1, 2]),
        ("next: 'left(me, 1 if pot < 3 else -1)'", "add 1 to pot", [1, 2, 3, 2, 1]),
        ("next: me if pot == 2 else left(me)", "add 1 to pot", [1, 2, 2, 3, 1]),
        ("next: p3 if me == p1 else p1", "skip", [1, 3, 1, 3, 1]),
        ("next: right(me), where: me != p3", "skip", [1, 2, 1, 2, 1]),
        ("next: me, where: pot < 2", "add 1 to pot", [1, 1]),
    ],
)
def test_who_goes_next(keys, body, seats):
    assert turns(keys, body) == seats


@pytest.mark.parametrize(
    ("keys", "message"),
    [("next: none", "`none`"), ("next: p2, where: me == p1", "`next` leads only to players who are passed over")],
)
def test_turns_that_lead_nowhere_fail(keys, message):
    with pytest.raises(PlayError, match=message):
        played(f"game: [{{turns: skip, {keys}}}]")


def test_the_first_case_that_holds_runs():
    rules = """
        game:
          - for: n in 1..5
            do:
              - cases:
                  n == 1: add 10 to log
                  n < 3: [add 20 to log, add 21 to log]
                  n in [2, 4]: add 30 to log
                else: add 0 to log
    """
    assert trail(rules) == [10, 20, 21, 0, 30, 0]
    assert trail(rules.replace("else", "  else")) == [10, 20, 21, 0, 30, 0]


def test_a_result_comes_out_of_an_action():
    rules = """
        actions: {bids: {pass: {}, bid: {with: {n: 1..3}, do: end auction with 10 * seat(me) + n}}}
        auction: [{each: players, do: {offer: bids}}]
        game: [{repeat: [let price be run auction, add price to log], times: 2}]
    """
    assert trail(rules, "p1: pass", "p2: bid 3", "p1: pass", "p2: pass", "p3: pass") == [23, 0]


def test_a_phase_can_use_its_own_result():
    rules = """
        fib(n):
          - {if: n < 2, then: end fib with n}
          - let a be run fib(n - 1)
          - let b be run fib(n - 2)
          - end fib with a + b
        game: [let n be run fib(10), add n to log]
    """
    assert trail(rules) == [55]


def test_a_result_that_nobody_took_is_not_passed_on():
    rules = """
        odd(n): [{if: n == 0, then: end odd with 7}, run odd(0)]
        game: [let n be run odd(1), add n to log]
    """
    assert trail(rules) == [0]


def test_a_trigger_that_runs_the_phase_leaves_its_result_alone():
    rules = """
        triggers: {again: {after: twice ends, when: pot == 0, do: [set pot to 1, let n be run twice(1), add n to log]}}
        twice(n): end twice with 2 * n
        game: [let n be run twice(4), add n to log]
    """
    assert trail(rules) == [2, 8]


def test_results_of_other_types():
    rules = """
        cards: {twin: {copies: 3, effect: 'end effect with [1, 2]'}}
        richest: [{if: pot == 0, then: end richest with none}, end richest with me]
        game:
          - let nobody be run richest as p2
          - set pot to 1
          - let somebody be run richest as p2
          - let pair be run last(all_cards).effect
          - let nothing be run first(all_cards).effect
          - add pair + nothing + seat(somebody) + (9 if nobody == none else 0) to log
    """
    assert trail(rules) == [1, 2, 2, 9]


def test_a_name_called_run_still_reads():
    assert trail("game: [let run be 3, let a be run, let b be run mod 2, add a + b to log]") == [4]


def test_a_secret_result_leaves_no_trace():
    state = played(
        """
        pick: [{choose: card, from: hand}, end pick with card]
        play: [let card be run pick, move card to table]
        game: [shuffle deck, deal 3 from deck to players.hand, {turns: run play, times: 6}]
        """
    )
    for _ in range(3):
        assert not any("(" in move.text for move in state.decisions[0].moves)
        state.play(state.decisions[0].moves[0])
    assert "result" not in str([state.view(0)["variables"], state.events(0)])
    assert state.sample(1, 0).view(1) == state.view(1)
    assert state.game.restore(state.sample(1, 0).to_json()).view(1) == state.view(1)
