"""Loops, calls, `end`, triggers and the moving of cards."""

import pytest

from interpreter import PlayError
from tests.lowering.little import after, offered, played, trail

SEAT = "add seat(me) to log"


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("{repeat: add 1 to log, times: 3}", [1, 1, 1]),
        ("{repeat: add 1 to log, times: pot - 1}", []),
        ("{repeat: add 1 to log, until: true}", [1]),
        ("{repeat: add 1 to log, while: false}", []),
        ("{repeat: [add 1 to pot, add pot to log], times: pot + 2}", [1, 2]),
        ("{repeat: add 1 to log, times: 5, until: count(log) == 2}", [1, 1]),
        (f"{{turns: {SEAT}, times: 4}}", [1, 2, 3, 1]),
        (f"{{turns: {SEAT}, from: p3, times: 3, where: me != p1}}", [3, 2, 3]),
        (f"{{turns: {SEAT}, times: 3, where: false}}", []),
        (f"{{turns: [{SEAT}, add 1 to purse], times: 9, where: purse < seat(me) - 1}}", [2, 3, 3]),
        (f"{{turns: {SEAT}, times: 2, where: me == p3}}", [3, 3]),
        ("{for: row, in: '[[1, 2]] + [[], [3]] + [4, 5]', do: add count(row) to log}", [2, 0, 1, 2]),
        (
            "{for: row, in: 'group_by(deck, kind) + group_by(deck, rank)', do: add count(row) to log}",
            [6, 3, 3, *[1] * 6],
        ),
        (f"{{turns: {SEAT}, until: me == p2}}", [1, 2]),
        (f"{{turns: {SEAT}, while: me != p3}}", [1, 2]),
        (f"{{each: [p2], do: [{{turns: {SEAT}, times: 2}}, {SEAT}]}}", [2, 3, 2]),
        (f"{{each: [p2], do: {{each: others, do: {SEAT}}}}}", [3, 1]),
        ("{each: players where it.purse == 0, do: [add 1 to left(me).purse, add seat(me) to log]}", [1, 2, 3]),
        ("{for: n, in: 3..1, do: add n to log}", []),
        ("{for: row, in: '[[1, 2], [], [3]]', do: {for: n in reversed(row), do: add n to log}}", [2, 1, 3]),
        ("{if: pot > 0, then: add 1 to log, else: add 2 to log}", [2]),
    ],
)
def test_loops_and_conditions(step, expected):
    assert trail(f"game: [{step}]") == expected


def test_endless_turns_that_pass_over_everyone_say_so():
    with pytest.raises(PlayError, match="this passes over every player"):
        trail("game: {turns: add 1 to purse, where: purse < 2}")


@pytest.mark.parametrize(
    ("steps", "question", "expected"),
    [
        (["move top(deck, 3) to table"], "table.rank", [3, 2, 1]),
        (["move top(deck) to table", "move top(deck, 2) to bottom of table"], "table.rank", [1, 2, 3]),
        (["move top(deck) to bottom of deck"], "bottom(deck).rank", 1),
        (["move top(deck, 2) + top(deck, 1) to table"], "table.rank", [1, 2]),
        (["deal 2 from deck to players.hand"], "p.hand.rank for p in players", [[4, 1], [5, 2], [6, 3]]),
        (["deal 4 from deck to [p1.hand, p2.hand]", "deal 5 from deck to players.hand"], "count(p1.hand)", 5),
        (["deal -1 from deck to table"], "count(table)", 0),
        (["deal 2 from deck to players.hand", "move all_cards to table"], "count(table) + count(p1.hand)", 9),
        (
            ["let z be table", "let c be cards(z)", "deal 2 from deck to z", "add [count(z), count(c)] to log"],
            "log",
            [2, 0],
        ),
        (["add [1, 2, 1, 3] to log", "subtract 1 from log"], "log", [2, 3]),
        (["add [1, 2] to log", "set log to reversed(log) + log"], "log", [2, 1, 1, 2]),
        (["let n be 1", "let n be n + 1", "add n to log"], "log", [2]),
        (["move (deck if pot > 0 else []) to table"], "table == []", True),
    ],
)
def test_one_line_steps(steps, question, expected):
    assert played(f"game: {steps}").evaluate(question) == expected


def test_end_leaves_every_phase_up_to_the_named_one_and_restores_me():
    rules = f"""
    game: {{each: [p1], do: [run outer as p2, {SEAT}]}}
    outer: [{{repeat: run inner as p3}}, add -1 to log]
    inner: [{{each: players, do: [add 10 to log, end outer]}}, add -2 to log]
    triggers:
      a: {{after: outer ends, do: add 20 + seat(me) to log}}
      b: {{after: inner ends, do: add 30 + seat(me) to log}}
    """
    assert trail(rules) == [10, 33, 22, 1]


def test_end_leaves_only_the_innermost_of_a_recursion():
    rules = """
    game: run down(2)
    down(n): [{if: n == 0, then: run leave}, run down(n - 1), add n to log]
    leave: end down
    """
    assert trail(rules) == [1, 2]


def test_end_leaves_a_cards_steps_and_an_offer():
    rules = """
    cards: {ace: {effect: [add 1 to log, {offer: menu, times: any}, add -1 to log]}}
    actions: {menu: {stop: {do: end effect}}}
    game: [run bottom(deck).effect as p2, run top(deck).effect as p2, add 2 to log]
    """
    assert trail(rules, "p2: stop") == [1, 2]


def test_end_game_fires_end_triggers_but_win_does_not():
    rules = """
    game: [run inner, add -1 to log]
    inner: STEP
    triggers: {a: {after: inner ends, do: add 1 to log}, b: {after: game ends, do: add 2 to log}}
    """
    assert trail(rules.replace("STEP", "end game")) == [1, 2]
    assert trail(rules.replace("STEP", "win p1")) == []


def test_triggers_wait_for_the_step_then_go_by_event_and_by_file_order():
    rules = """
    game: [deal 2 from deck to table, add 0 to log]
    triggers:
      first: {after: card enters table, do: [move this to pile, add 10 * count(deck) + this.rank to log]}
      second: {after: card leaves deck, do: add -this.rank to log}
      third: {after: card enters table, do: add 1000 to log}
      later: {after: card enters pile, do: add 100 + this.rank to log}
    """
    assert trail(rules) == [-1, 71, 1000, -2, 72, 1000, 101, 102, 0]


def test_when_is_tested_just_before_each_trigger_and_me_owns_the_zone():
    rules = """
    game: deal 1 from deck to players.hand
    triggers: {a: {after: card enters hand, when: count(log) < 2, do: add seat(me) to log}}
    """
    assert trail(rules) == [1, 2]


def test_a_trigger_may_ask_while_others_wait():
    rules = """
    game: [deal 1 from deck to players.hand, add 0 to log]
    triggers: {a: {after: card enters hand, do: [{choose: n, from: 1..2}, add 10 * n + this.rank to log]}}
    """
    assert trail(rules, "p1: 2", "p2: 1", "p3: 2") == [21, 12, 23, 0]


def test_end_in_a_trigger_takes_effect_after_the_waiting_triggers():
    rules = """
    game: [run round, add 0 to log]
    round: [deal 2 from deck to table, add -1 to log]
    triggers: {a: {after: card enters table, do: [add this.rank to log, end round, add -2 to log]}}
    """
    assert trail(rules) == [1, 2, 0]


def test_an_action_is_taken_once_its_steps_have_run():
    rules = """
    game: [{offer: menu, by: p2, times: 2}, add 0 to log]
    actions: {menu: {go: {do: add 1 to log}, wait: {do: add 2 to log}}}
    triggers: {a: {after: go is taken, do: add 10 * seat(me) to log}}
    """
    assert trail(rules, "p2: go", "p2: wait") == [1, 20, 2, 0]


def test_reset_comes_on_each_entry_before_the_triggers():
    rules = """
    variables: {fuel: {start: 5, per: player, reset: round}}
    game: {repeat: run round, times: 2}
    round: [add 1 to p3.fuel, add p3.fuel to log]
    triggers: {a: {after: round starts, do: add p3.fuel to log}}
    """
    assert trail(rules) == [5, 6, 5, 6]


def test_recursion_keeps_each_levels_locals_loops_and_player():
    rules = """
    game: run tree(2, [7]) as p1
    tree(depth, path):
      - let mine be path + depth
      - if: depth > 0
        then:
          for: branch in 1..2
          do: ['run tree(depth - 1, mine) as left(me)', add 100 * seat(me) + 10 * sum(mine) + branch to log]
    """
    assert trail(rules) == [301, 302, 191, 301, 302, 192]


def test_phases_that_run_each_other_keep_their_choices():
    rules = """
    game: run ping as p1
    ping: [{choose: n, from: 0..3}, {if: n > 0, then: run pong as left(me)}, add n to log]
    pong: [{choose: m, from: 1..3, count: 2}, run ping as left(me), add m to log]
    """
    assert trail(rules, "p1: 3", "p2: 2", "p2: 1", "p3: 1", "p1: 3", "p1: 2", "p2: 0") == [0, 3, 2, 1, 2, 1, 3]


NESTED = """
game: [add -1 to log, {repeat: run round, times: 2}]
round: [let worth be 10, {each: players, do: [run turn(worth), add seat(me) to log]}]
turn(worth): [add -2 to log, offer: menu, add worth to log]
actions: {menu: {go: {do: skip}}}
variables: {fuel: {start: 5, reset: turn}}
triggers: {a: {after: turn starts, do: add -3 to log}}
"""


def test_play_starts_in_the_players_pass_without_resets_or_triggers_and_goes_on_to_the_end():
    state = played(NESTED, at="menu", player=2, given={"fuel": 1})
    assert (offered(state), state.evaluate("log + fuel")) == ({"p3": ["go"]}, [1])
    assert after(state, "p3: go").evaluate("log + fuel") == [10, 3, -3, -2, 5]
    assert after(state, "p1: go", "p2: go", "p3: go").over


def test_play_starts_at_a_phases_first_step():
    assert trail(NESTED, at="turn", player=1) == [-2]


@pytest.mark.parametrize(
    ("winner", "scores", "winners"),
    [
        ("{most: purse}", [5, 2, 5], [0, 2]),
        ("{fewest: purse}", [5, 2, 5], [1]),
        ("{most: [purse, seat(me)]}", [5, 2, 5], [2]),
        ("{most: purse, fewest: seat(me)}", [5, 2, 5], [0]),
        ("{fewest: seat(me) div 2, most: purse}", [0, 1, 1], [0]),
        ("{fewest: purse, when: me != p2}", [5, 2, 5], [0, 2]),
        ("{most: purse, when: false}", [5, 2, 5], []),
        ("{when: purse > 2}", [1, 0, 1], [0, 2]),
        ("{payoff: -purse}", [-5, -2, -5], [1]),
        ("{payoff: -purse, most: seat(me)}", [-5, -2, -5], [2]),
        ("{most: seat(me), team: purse}", [1, 2, 3], [0, 2]),
    ],
)
def test_who_wins(winner, scores, winners):
    result = played(f"game: skip\nwinner: {winner}", given={"p1.purse": 5, "p2.purse": 2, "p3.purse": 5}).result
    assert (result.scores, result.winners) == (scores, winners)


@pytest.mark.parametrize(("who", "winners"), [("p2", [1]), ("[p1, p3]", [0, 2]), ("none", [])])
def test_win_overrules_the_ranking(who, winners):
    assert played(f"game: [add 9 to p1.purse, 'win {who}']").result.winners == winners
