"""`after`, `whenever`, `action`, `instead` and `react`. `add N to log` leaves a trail to check."""

import pytest

from interpreter import PlayError, loads
from tests.cards.table import little, offered, played

EVERYONE = {"p1.board": ["ogre"], "p2.board": ["ogre"], "p3.board": ["ogre"]}


def trail(*scene):
    return played(*scene).evaluate("log")


def test_the_order_is_the_file_then_clockwise_then_the_oldest():
    rules = """
        elf: {a: {in: board, after: go starts, do: add 100 * seat(me) + this.damage to log}}
        ogre: {b: {in: board, after: go starts, do: add 3 to log}}
        abilities: {c: {after: go starts, do: add 2 to log}}
        triggers: {d: {after: go starts, do: add 1 to log}}
    """
    given = {"p1.board": ["elf", "ogre"], "p2.board": ["elf", "elf"], "p3.board": ["elf"], "p2.board[2].damage": 1}
    assert trail(rules, given, "p1: done", "p2: go") == [1, 2, 3, 201, 200, 300, 100]


@pytest.mark.parametrize(
    ("event", "step"),
    [
        ("card enters {}hand", "deal 1 from deck to hand"),
        ("{}go ends", "skip"),
        ("{}go is taken", "skip"),
        ("{}life changes", "add 1 to life"),
    ],
)
def test_my_narrows_an_event_to_the_cards_owner(event, step):
    rules = f"""
        ogre:
          any: {{in: board, after: {event.format("")}, do: add 10 * seat(me) + seat(player) to log}}
          own: {{in: board, after: {event.format("my ")}, do: add seat(me) to log}}
        go: {step}
    """
    assert trail(rules, EVERYONE, "p1: done", "p2: go") == [22, 32, 12, 2]


def test_waiting_abilities_keep_their_arguments_while_one_asks():
    rules = """
        ogre:
          pay:
            in: board
            after: hurt(victim, n) ends
            do: [{choose: more, from: 1..2}, add 100 * victim.power + 10 * n + more to log]
        go: run hurt(top(table), 7)
        hurt(card, n): skip
    """
    assert trail(rules, EVERYONE | {"table": ["elf"]}, "p1: go", "p1: 1", "p2: 2", "p3: 1") == [171, 172, 171]


def test_a_change_gives_the_old_value_and_no_change_gives_nothing():
    rules = """
        ogre: {wince: {in: board, after: this.damage changes from old, do: "add [old, this.damage] to log"}}
        go: [add 2 to top(board).damage, add 0 to top(board).damage, set top(board).damage to 5, move board to grave]
    """
    assert trail(rules, EVERYONE, "p1: go") == [0, 2, 2, 5]


def test_cards_that_leave_together_see_each_other_as_they_were():
    rules = """
        ogre:
          rally: {in: board, modify: power, of: board - this, by: 3}
          grieve: {in: board, after: card leaves board, do: add 10 * card.power + card.damage to log}
        go: move board to grave
    """
    assert trail(rules, {"p1.board": ["ogre", "elf"], "p1.board[2].damage": 1}, "p1: go") == [20, 41]


def test_a_card_that_arrives_after_an_event_does_not_hear_it():
    rules = """
        triggers: {call: {after: go starts, do: move table to board}}
        ogre: {hear: {in: board, after: go starts, do: add 1 to log}}
    """
    assert trail(rules, {"table": ["ogre"]}, "p1: go", "p1: go") == [1]


def test_whenever_waits_for_the_end_of_the_action_and_runs_until_it_is_false():
    rules = """
        triggers: {cap: {whenever: life > 1, do: [add life to log, subtract 1 from life]}}
        go: [set life to 9, {choose: n, from: 3..4}, set life to n]
    """
    assert trail(rules, {}, "p1: go", "p1: 3") == [3, 2]


def test_whenever_on_a_card_is_tested_for_each_copy():
    rules = """
        ogre: {fall: {in: board, whenever: this.damage > 0, do: move this to grave}}
        go: add 1 to top(p3.board).damage
    """
    assert played(rules, EVERYONE, "p1: go").evaluate("count(p.grave) for p in players") == [0, 0, 1]


@pytest.mark.parametrize(
    ("ability", "cause"),
    [
        ("whenever: life > 0, do: skip", "goes on holding"),
        ("after: life changes, do: add 1 to life", "set each other off"),
        ("instead: go, do: run go", "64"),
    ],
)
def test_a_loop_of_abilities_is_stopped(ability, cause):
    state = little(f"{{ogre: {{loop: {{in: board, {ability}}}}}, go: add 1 to life}}").start(given=EVERYONE)
    with pytest.raises(PlayError, match=cause):
        state.play("go")


def test_an_action_is_offered_to_the_owner_and_shows_a_hidden_card():
    rules = "elf: {pray with: {in: hand, action: deed, with: {n: 1..2}, when: n > life, do: add n to life}}"
    state = played(rules, {"p1.hand": ["ogre", "elf"], "p2.hand": ["ogre"]}, "p1: pray with elf, 1")
    assert offered(state) == ["go", "pray with elf, 2", "done"]
    assert state.view(1)["zones"]["p1.hand"]["known"] == ["elf"]
    state.play("done")
    assert offered(state) == ["go", "done"]


def test_each_replacement_gets_an_event_once_and_the_phase_keeps_its_player():
    rules = """
        ogre: {double: {in: board, instead: gain(n), do: [add seat(me) to log, run base(2 * n)]}}
        elf: {more: {in: board, instead: gain(n), when: player == me, do: [{choose: m, from: 0..1}, run base(n + m)]}}
        go: run gain(1)
        gain(n): add n to life
    """
    given = EVERYONE | {"p1.board": ["elf", "ogre"], "p2.board": ["elf", "ogre"]}
    state = played(rules, given, "p1: done", "p2: go", "p2: 1")
    assert state.evaluate("[log, players.life]") == [[2, 3, 1], [0, 9, 0]]


def test_a_replacement_may_hand_the_phase_to_another_player():
    rules = "{ogre: {steal: {in: board, instead: go, do: run base as me}}, go: add seat(me) to log}"
    assert trail(rules, {"p3.board": ["ogre"]}, "p1: go") == [3]


def test_a_window_may_allow_one_answer_each():
    rules = "{actions: {answer: {boo: {do: add seat(me) to log}}}, go: {react: answer, times: 0..1}}"
    assert trail(rules, {}, "p1: go", "p2: boo", "p3: boo") == [2, 3]


def test_a_prevented_phase_neither_starts_nor_ends():
    rules = """
        abilities: {stop: {instead: go, when: life == 0, do: add 1 to life}}
        triggers: {a: {after: go starts, do: add 1 to log}, b: {after: go ends, do: add 2 to log}}
    """
    assert trail(rules, {}, "p1: go", "p1: go") == [1, 2]


def test_everyone_is_asked_and_the_last_answer_takes_effect_first():
    rules = """
        actions: {answer: }
        elf: {answer with: {in: hand, action: answer, do: [move this to grave, run go]}}
        go: [{react: answer}, add seat(me) to log]
    """
    moves = ["p1: go", "p2: done", "p3: answer with elf", "p1: done", "p2: done", "p3: done"]
    assert trail(rules, {"p2.hand": ["ogre"], "p3.hand": ["elf"]}, *moves) == [3, 1]


def test_a_variant_changes_wraps_and_removes_abilities():
    game = loads("""
        extends: duel
        cards:
          captain: {abilities: {rally: {by: base + 2}}}
          herald: {abilities: {dawn: {do: [run base, run base]}}}
          jailer: {abilities: {chains: remove}}
          warden: {abilities: {ward: {do: [add 10 to life, run base]}}}
    """)
    given = {"p1.board": ["wolf", "captain", "herald", "warden"], "p2.board": ["jailer"]}
    state = game.start(given=given, at="game")
    assert state.evaluate("[p1.board[1].attack, p1.life]") == [6, 22]
    state.play("attack with wolf, jailer")
    assert state.evaluate("[p1.board[1].damage, p1.life]") == [1, 32]
