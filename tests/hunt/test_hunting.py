import pytest

from interpreter import loads
from interpreter.bots import Seats
from interpreter.hunt import broken_invariants, hunt

RULES = """\
name: Coins
players: 2..3
cards: {coin: {copies: 6}}
zones: {deck: {}, hand: {per: player}, pit: {}}
actions:
  turn:
    grab: {when: not empty(deck), do: deal 1 from deck to hand}
    wait: {}
    drop: {when: count(hand) > 2, do: DROP}
phases:
  game:
    - turns: {offer: turn}
      until: count(cards(players.hand)) == 6
winner: {most: count(hand)}
"""
# The fewest moves in which p1 can hold three coins and drop them.
SHORTEST = 7


def game(drop="skip", more="", old="", new=""):
    return loads(RULES.replace("DROP", drop).replace(old, new) + more)


@pytest.fixture(params=["python", "native"])
def engine(request):
    return request.param


def test_sound_rules_have_no_faults(engine):
    result = hunt(game(more="invariants: {whole: count(deck) <= 6}"), games=30, engine=engine)
    assert (result.games, result.findings, result.unused, result.unfinished) == ({2: 30, 3: 30}, [], [], 0)


def test_a_broken_invariant_is_shrunk_to_the_fewest_moves(engine):
    (found,) = hunt(game(more="invariants: {modest: count(hand) < 5}"), [2], 200, engine=engine).findings
    assert (found.kind, len(found.moves)) == ("invariant", 9)
    assert "`count(hand)` is 5" in found.diagnostic.notes
    found.state.undo()
    assert broken_invariants(found.state) == []


def test_an_invariant_that_holds_for_all_but_one_number_of_players():
    (found,) = hunt(game(more="invariants: {pair: count(players) == 2}"), games=3, engine="python").findings
    assert (found.players, found.moves) == (3, [])


def test_a_run_time_error_is_reported_once(engine):
    result = hunt(game("deal 1 div (count(hand) - 3) from deck to hand"), games=40, engine=engine)
    (found,) = result.findings
    assert (found.kind, len(found.moves), found.moves[-1], result.unused) == ("error", SHORTEST, "p1: drop", [])


def test_an_invariant_that_cannot_be_worked_out(engine):
    (found,) = hunt(game(more="invariants: {odd: 6 div (count(deck) - 4) < 9}"), [2], 5, engine=engine).findings
    assert "divides by zero" in found.diagnostic.message and len(found.moves) == 2


def test_a_dead_end_is_cut_at_the_move_that_led_into_it():
    (found,) = hunt(game("move hand to pit"), games=40).findings
    assert found.kind == "dead end" and found.moves[-1].endswith("drop")
    assert sum(move.endswith("drop") for move in found.moves) == 1


def test_a_long_game_is_no_dead_end():
    rules = game(old="until: count(cards(players.hand)) == 6", new="times: 5000")
    assert hunt(rules, [2], 2).findings == []


@pytest.mark.parametrize(
    ("rules", "what"),
    [
        ({"drop": '{say: "{1 div (count(hand) - 3)}"}'}, "a sentence"),
        ({"old": "offer: turn", "new": 'offer: turn, prompt: "{1 div (count(deck) - 2)}"'}, "a prompt"),
        ({"more": "metrics: {odd: 1 div count(deck)}"}, "`odd`"),
    ],
)
def test_what_only_onlookers_work_out(rules, what):
    (found,) = hunt(game(**rules), [2], 30, engine="python").findings
    assert found.diagnostic.message.startswith(f"{what} cannot be worked out")


def test_unused_cards_actions_and_branches(engine):
    drop = "[{if: count(hand) > 6, then: {if: empty(pit), then: run odd}}, "
    drop += "{if: count(hand) > 0, then: skip, else: run odd}]"
    rules = RULES.replace("DROP", drop).replace("6}}", "6}, relic: {starts_in: pit}}")
    rules = rules.replace("phases:", "    dance: {when: count(hand) > 6}\nphases:\n  odd: shuffle pit")
    assert [unused.message for unused in hunt(loads(rules), games=30, engine=engine).unused] == [
        "no step ever moved `relic`",
        "`count(hand) > 6` never held",
        "`count(hand) > 0` always held, so `else` never ran",
        "action `dance` was never taken",
        "phase `odd` was never run",
    ]


def test_unused_abilities_are_listed_unless_their_card_never_moved(engine):
    abilities = (
        "{shine: {in: pit, modify: worth, by: 1}, glow: {in: hand, modify: worth, by: 1},"
        " sink: {after: this enters pit, do: skip}, hold: {in: pit, instead: rest, do: skip}}"
    )
    cards = f"6, abilities: {abilities}}}, relic: {{starts_in: vault, effect: skip, abilities: {abilities}}}}}"
    rules = RULES.replace("DROP", "[run rest, run top(hand).effect]").replace("6}}", cards)
    rules = rules.replace("pit: {}", "pit: {}, vault: {}").replace("phases:", "phases:\n  rest: skip")
    rules += "attributes: {worth: number, effect: steps}"
    assert [unused.message for unused in hunt(loads(rules), games=30, engine=engine).unused] == [
        "ability `shine` of `coin` was never seen to change a value",
        "ability `sink` of `coin` was never set off",
        "ability `hold` of `coin` was never used",
        "no step ever moved `relic`",
    ]


def test_many_unmoved_kinds_share_a_line():
    kinds = "".join(f", {kind}: {{starts_in: pit}}" for kind in "abcdef")
    (unused,) = hunt(game(old="6}}", new=f"6}}{kinds}}}"), games=30, engine="python").unused
    assert unused.message == "no step ever moved `a`, `b`, `c`, `d`, `e`, `f`"


def test_a_hunted_game_is_the_one_that_random_bots_play():
    (found,) = hunt(game(more="metrics: {odd: 1 div count(deck)}"), [2], 1, seed=9, engine="python").findings
    state, seats = found.state.game.start(2, 9), Seats(found.state.game, 2, "random", 9)
    while not state.over:
        state.play(seats.choose(state, state.decisions[0].player))
    assert state.history == found.state.history
