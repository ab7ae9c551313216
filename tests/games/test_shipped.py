"""What the shipped games promise beyond their own examples."""

import random
from pathlib import Path

import pytest

from interpreter import load

GAMES = Path(__file__).parents[2] / "games"
FILES = sorted([*GAMES.rglob("*.yaml"), *(Path(__file__).parent / "files").glob("*.yaml")])
AMUL_DECKS = {3: 51, 4: 74, 5: 97, 6: 111, 7: 125, 8: 139}


def played_out(state, seed):
    rng = random.Random(seed)
    while not state.over:
        state.play(rng.choice(state.decisions[0].moves))
    return state


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_no_warnings_and_every_sentence_can_be_told(path):
    game = load(path)
    assert game.warnings == []
    state = played_out(game.start(seed=1), 1)
    assert [event for event in state.events(0) if event["type"] == "garbled"] == []


@pytest.fixture(scope="module")
def amul():
    return load(GAMES / "amul.yaml")


@pytest.mark.parametrize("players", AMUL_DECKS)
def test_nine_rounds_of_amul_use_up_the_deck_exactly(amul, players):
    box = amul.start(players, at=None)
    assert box.evaluate("[count(deck), count(palace), count(bazaar)]") == [AMUL_DECKS[players], 2 * players, players]
    for seed in range(3):
        state = amul.start(players, seed)
        rng = random.Random(seed)
        while state.evaluate("round") < 9:
            state.play(rng.choice(state.decisions[0].moves))
        # The last refill is a full one, and leaves nothing.
        assert state.evaluate("(count(player.hand) for player in players)") == [6] * players
        assert state.evaluate("[count(market), count(deck)]") == [min(players - 2, 3), 0]
        assert played_out(state, seed).evaluate("round") == 9


def test_amul_says_that_its_deck_is_a_stand_in(amul):
    assert "stand-in" in amul.about


def test_amuls_stand_in_deck_has_the_printed_games_variety(amul):
    box = {players: amul.start(players, at=None) for players in (3, 8)}
    assert box[3].evaluate("count(distinct(deck.kind))") >= 20
    assert box[8].evaluate("count(distinct(deck.kind))") > box[3].evaluate("count(distinct(deck.kind))")
    for state in box.values():
        assert state.evaluate("all(has(deck, each) for each in colour) and all(has(deck, each) for each in symbol)")
        assert state.evaluate("min(sum(deck.arab), sum(deck.mongol), sum(deck.trade), sum(deck.gift))") > 0
        assert state.evaluate("all(has(deck, card.kind) and card.symbol != hand_only for card in palace)")
        assert state.evaluate("all(count(order.wants) == 3 for order in bazaar)")
        assert state.evaluate(
            "all(count(deck, good) >= count(order.wants where it == good) for order in bazaar for good in order.wants)"
        )


def test_a_sushi_go_player_remembers_the_hand_they_passed():
    given = {"p1.hand": ["egg", "squid", "wasabi"], "p2.hand": ["egg"] * 3, "p3.hand": ["egg", "tempura", "tempura"]}
    state = load(GAMES / "sushi-go.yaml").start(3, 0, given=given, at="turn")
    for player in range(3):
        state.play("egg", player=player)
    assert "squid" in str(state.view(0)["zones"])
    assert "squid" not in str(state.view(2)["zones"])


def test_only_the_priests_player_sees_the_card():
    given = {"deck": ["priest", "guard", "guard"], "p1.hand": ["guard"], "p2.hand": ["princess"], "p3.hand": ["king"]}
    state = load(GAMES / "love-letter.yaml").start(3, 0, given=given, at="turn")
    state.play("priest")
    state.play("p2")
    assert "princess" in str(state.view(0)["zones"])
    assert "princess" not in str([state.view(2)["zones"], state.events(2)])
