"""Small games, each of which holds a secret in a way that once leaked or was forgotten."""

import json
from collections import Counter

import pytest

from interpreter import loads
from interpreter.cli import main
from interpreter.pettingzoo.environment import GameEnv
from tests.secrecy.judge import judge

BASE = {
    "name": "Secret",
    "players": 2,
    "attributes": {"v": "number"},
    "cards": {"pip": {"vary": {"v": "1..4"}}},
    "zones": {"deck": {}, "box": {}, "table": {"visible": "all"}, "hand": {"per": "player"}},
    "variables": {"points": {"per": "player"}},
    "winner": {"payoff": "points"},
}
DEAL = ["shuffle deck", "deal 2 from deck to p1.hand"]
HIDE = {"choose": "n", "by": "p1", "from": "1..4", "secret": True}
GUESS = {"choose": "g", "by": "p2", "from": "1..4"}


def rules(*steps, phases=None, **sections):
    return json.dumps(BASE | {"phases": {"game": steps, **(phases or {})}} | sections)


def point_if(condition):
    return f"set p2.points to 1 if {condition} else 0"


def guess_as(name, right):
    return [{"choose": name, "by": "p2", "from": "1..2", "prompt": "Guess"}, point_if(f"{name} == {right}")]


def effect(points):
    return {"copies": 2, "effect": [{"choose": "g", "from": "1..2"}, f"set points to {points}"]}


def old_maid(plain):
    return rules(
        "shuffle deck",
        "move deck to p2.hand",
        "move table to p2.hand",
        {"choose": "taken", "by": "p1", "from": "p2.hand", "blind": True},
        "move taken to p1.hand",
        cards={"maid": {"starts_in": "table"}, "plain": {"copies": plain}},
        winner={"payoff": "count(hand, maid)"},
    )


def held_outwards(**keys):
    return rules(
        "shuffle deck",
        "deal 2 from deck to p1.hand",
        {"offer": "turn", "by": "p1"},
        zones=BASE["zones"] | {"hand": {"per": "player", "visible": "others"}},
        actions={"turn": {"play": {"with": {"card": "hand"}, "do": "move card to table", **keys}}},
    )


GAMES = {
    "conditional": rules(
        "move deck to table",
        HIDE | {"from": "table"},
        "let same be n if count(table) > 0 else none",
        GUESS | {"from": "1..6"},
        point_if("same.v == g"),
        cards={"pip": {"vary": {"v": "1..6"}}},
    ),
    "argument": rules(HIDE, "run ask(n)", phases={"ask(right)": [GUESS, point_if("g == right")]}),
    "menu-argument": rules(
        *DEAL,
        {"offer": "ask(top(p1.hand).v)", "by": "p2"},
        actions={"ask(right)": {"guess": {"with": {"g": "1..4"}, "do": point_if("g == right")}}},
    ),
    "branch": rules(HIDE | {"from": "1..2"}, {"if": "n == 1", "then": guess_as("g", 1), "else": guess_as("h", 2)}),
    "pick-from-hand": rules(*DEAL, HIDE | {"from": "p1.hand.v"}, GUESS, point_if("g == n")),
    "count": rules(HIDE | {"from": "1..3", "count": "any"}, GUESS, "set p2.points to count(n)"),
    "hidden-effect": rules(
        *DEAL,
        "run top(p1.hand).effect as p2",
        attributes={"effect": "steps"},
        cards={"straight": effect("g"), "crooked": effect("3 - g")},
    ),
    "moved-unseen": rules(
        *DEAL,
        {"choose": "kept", "by": "p1", "from": "p1.hand"},
        {"random": "lost", "from": "p1.hand"},
        "move lost to box",
        GUESS,
        point_if("kept in box"),
    ),
    "twin-variable": rules(
        "deal 2 from deck to p1.hand",
        {"random": "drawn", "from": "p1.hand"},
        "set marked to drawn",
        "reveal p1.hand",
        GUESS,
        "set p2.points to position(cards(p1.hand), marked)",
        cards={"twin": {"copies": 2}},
        variables=BASE["variables"] | {"marked": {"type": "card"}},
    ),
    "blind-sorted": rules(
        *DEAL, {"choose": "k", "by": "p2", "from": "p1.hand sorted by it.v", "blind": True}, "set p2.points to k.v"
    ),
    "blind-from-hand": old_maid(2),
    "private-say": rules(*DEAL, {"say": "You hold {first(p1.hand where it.v == 4)}", "to": "p1"}, GUESS),
    "same-pick": rules(
        "shuffle deck",
        {"choose": "a", "by": "p1", "from": "deck"},
        {"choose": "b", "by": "p2", "from": "deck"},
        {"say": "p1 took {a}"},
        GUESS | {"from": "1..1"},
        cards={"pip": {"vary": {"v": "1..3"}}},
    ),
    "own-deck": rules(
        "move only(table, gold) to p1.library",
        "move only(table, curse) to p2.library",
        "shuffle players.library",
        GUESS,
        cards={"gold": {"copies": 2}, "curse": {"copies": 2}},
        zones={"table": {"visible": "all"}, "library": {"per": "player", "visible": "nobody"}},
    ),
}


def until_p2_is_asked(name, seed=0, pick=0):
    state = loads(GAMES[name]).start(seed=seed)
    while not state.decision(1):
        state.play(state.decisions[0].moves[pick])
    return state


def points_in_samples(state, count):
    """What p2's first move would score, over p2's samples."""
    points = Counter()
    for seed in range(count):
        sample = state.sample(1, seed)
        sample.play(sample.decision(1).moves[0])
        points[sample.result.scores[1]] += 1
    return points


@pytest.mark.parametrize("name", GAMES)
def test_the_judge_finds_nothing(name):
    verdict = judge(loads(GAMES[name]), samples=150)
    assert not verdict.failures, str(verdict)


@pytest.mark.parametrize(
    ("name", "ways"), [("conditional", 6), ("argument", 4), ("menu-argument", 4), ("branch", 2), ("pick-from-hand", 4)]
)
def test_a_guess_is_right_only_by_luck(name, ways):
    assert points_in_samples(until_p2_is_asked(name), 300)[1] / 300 == pytest.approx(1 / ways, abs=0.1)


@pytest.mark.parametrize(
    ("name", "possible"),
    [("count", {0, 1, 2, 3}), ("hidden-effect", {1, 2}), ("moved-unseen", {0, 1}), ("twin-variable", {1, 2})],
)
def test_samples_vary_over_all_that_is_possible(name, possible):
    assert set(points_in_samples(until_p2_is_asked(name), 120)) == possible


def test_both_branches_give_one_observation():
    seen = []
    for pick in range(2):
        env = GameEnv(loads(GAMES["branch"]))
        env.reset(seed=0)
        env.step(env.observe("player_0")["action_mask"].nonzero()[0][pick])
        seen.append({key: array.tolist() for key, array in env.observe("player_1").items()})
    assert seen[0] == seen[1]


def test_the_order_of_blind_moves_tells_nothing():
    orders = {tuple(map(str, until_p2_is_asked("blind-sorted", seed).decision(1).moves)) for seed in range(20)}
    assert len(orders) == 1


def test_an_owner_may_hold_their_hand_in_any_order():
    state, found = loads(old_maid(9)).start(seed=0), 0
    for seed in range(300):
        sample = state.sample(0, seed)
        sample.play("card 1")
        found += sample.result.scores[0]
    assert found / 300 == pytest.approx(0.1, abs=0.07)


def test_only_its_audience_learns_that_a_sentence_failed():
    states = [until_p2_is_asked("private-say", seed) for seed in range(20)]
    told = [{event["type"] for state in states for event in state.events(seat)} for seat in (0, 1)]
    assert {"say", "garbled"} <= told[0]
    assert not {"say", "garbled"} & told[1]


def test_a_sentence_does_not_tell_that_two_picks_are_one_card():
    state = until_p2_is_asked("same-pick")
    state.play(state.history[0].text)
    assert [event["sentence"] for event in state.events(1) if event["type"] == "say"] == ["p1 took a card"]


@pytest.mark.parametrize("blind", ["card", ["card"]])
def test_an_action_can_take_a_card_blind(blind):
    game = loads(held_outwards(blind=blind))
    state = game.start(seed=0)
    assert [move.text for move in state.decision(0).moves] == ["play card 1", "play card 2"]
    assert "pip" not in json.dumps([state.view(0), state.events(0)])
    assert not any("blind" in f"{warning.message} {warning.help}" for warning in game.warnings)
    verdict = judge(game)
    assert not verdict.failures, str(verdict)


def test_check_warns_of_an_action_that_shows_a_hand_to_its_owner(tmp_path, capsys):
    (path := tmp_path / "game.yaml").write_text(held_outwards())
    with pytest.raises(SystemExit):
        main(["check", str(path)])
    assert "blind" in "".join(capsys.readouterr())


@pytest.mark.parametrize("seat", [0, 1])
def test_everyone_knows_what_a_shuffled_library_holds(seat):
    state = until_p2_is_asked("own-deck")
    assert all(state.sample(seat, seed).evaluate("count(p1.library, gold)") == 2 for seed in range(30))
