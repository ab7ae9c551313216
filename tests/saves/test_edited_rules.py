import pytest

from interpreter import SaveError, load, loads, restore, shipped_games
from interpreter.saves import replay_on
from tests.saves.playing import played

RULES = """
name: Climb
players: 2..3
options: {step: 1}
attributes: {value: number}
cards:
  pip: {vary: {value: 1..9}}
zones:
  deck: {visible: nobody}
  hand: {per: player}
variables:
  height: {per: player}
actions:
  menu:
    climb: {do: add step to height}
    draw: {do: deal 1 from deck to hand}
    rest: {do: set height to 0}
phases:
  game:
    - shuffle deck
    - turns: {offer: menu}
      times: 6
winner: {most: height}
"""


def edited(old, new):
    assert old in RULES
    return loads(RULES.replace(old, new))


@pytest.fixture
def state():
    state = loads(RULES).start(2, seed=1)
    for move in ("draw", "climb", "climb"):
        state.play(move)
    return state


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("name: Climb", "# Retitled.\nname: Ascent"),
        ("  height:", "  unused: {start: 3}\n  height:"),
        ("  deck:", "  deck: {visible: nobody}\n  box:"),
        ("    climb:", "    wait: {}\n    climb:"),
        ("set height to 0", "set height to 5"),
    ],
)
def test_a_save_goes_on_under_an_edit_that_leaves_the_game_so_far_alone(state, old, new):
    game = edited(old, new)
    restored = game.restore(state.to_json())
    assert (restored.game, restored.history) == (game, state.history)
    restored.play("rest")
    assert restored.evaluate("p2.height") == (5 if new.endswith("5") else 0)


@pytest.mark.parametrize(
    ("old", "new", "difference"),
    [
        ("step: 1", "step: 2", r"after move 2 \(`p2: climb`\), `p2.height` is 2 instead of 1"),
        ("deal 1", "deal 2", r"after move 1 \(`p1: draw`\), `deck` has 7 cards instead of 8"),
        ("- shuffle deck", "- skip", "before the first move, card . of `deck` is `pip .*` instead of `pip "),
        ("climb:", "ascend:", r"move 2 \(`p2: climb`\) is not legal"),
        ("times: 6", "times: 2", r"after move 2 .*, the game is over instead of waiting for p1"),
        ("2..3", "3", "Climb is for 3 players, not 2"),
        ("add step to", "add 1 div height to", r"move 2 .* makes a rule fail: <text>:\d+:\d+"),
    ],
)
def test_otherwise_the_error_names_the_first_difference(state, old, new, difference):
    with pytest.raises(SaveError, match=difference) as caught:
        edited(old, new).restore(state.to_json())
    assert "interpreter.restore(text)" in caught.value.help
    assert restore(state.to_json()).history == state.history


def test_options_and_other_games_count_as_edits(state):
    with pytest.raises(SaveError, match="height` is 3 instead of 1"):
        loads(RULES, {"step": 3}).restore(state.to_json())
    with pytest.raises(SaveError, match="this save of Climb goes differently under Kuhn poker"):
        load("kuhn").restore(state.to_json())


def test_a_finished_game_must_keep_its_result(state):
    with pytest.raises(SaveError, match="the scores are"):
        edited("most: height", "most: height + 1").restore(played(state).to_json())


def test_replay_on_goes_as_far_as_the_moves_are_legal(state):
    replayed, problem = replay_on(edited("step: 1", "step: 2"), state)
    assert (replayed.evaluate("p1.height"), problem) == (2, None)
    replayed, problem = replay_on(edited("times: 6", "times: 2"), state.to_json())
    assert (len(replayed.history), problem) == (2, "move 3 (`p1: climb`) is not legal: the game is over")
    with pytest.raises(SaveError, match="cannot begin"):
        replay_on(edited("2..3", "3"), state)


def test_a_sampled_world_goes_on_only_where_its_steps_and_cards_are_the_same(state):
    sample = state.sample(0, 1)
    restored = edited("  height:", "  unused: {start: 3}\n  height:").restore(sample.to_json())
    assert (restored.evaluate("unused"), restored.view(0)["zones"]) == (3, sample.view(0)["zones"])
    with pytest.raises(SaveError, match=r"the steps have changed .*`offer menu` in phase game is new"):
        edited("- shuffle deck", "- {offer: menu, by: p1}").restore(sample.to_json())
    with pytest.raises(SaveError, match=r"the game has no `pip .*9`"):
        edited("1..9", "1..8").restore(sample.to_json())


def test_a_sampled_world_survives_an_edit_that_renumbers_its_steps():
    trigger = "triggers: {drawn: {after: card enters hand, do: {offer: menu}}}\n"
    rules = RULES.replace("deal 1 from deck to hand", "[move top(deck) to hand, add 5 to height]") + trigger
    state = loads(rules).start(2, seed=1)
    state.play("draw")
    game = loads(rules.replace("[move top", "[move none to deck, move top"))
    restored = game.restore(state.sample(0, 1).to_json())
    restored.play("climb")
    assert (restored.evaluate("p1.height"), restored.decisions[0].player) == (6, 1)


def test_a_variant_of_a_shipped_game_takes_its_bases_saves():
    state = played(load("hearts").start(seed=1), 20)
    variant = loads(shipped_games()["hearts"].read_text().replace("26 - points", "-points"))
    assert played(variant.restore(state.to_json())).result.scores == [s - 26 for s in played(state).result.scores]
