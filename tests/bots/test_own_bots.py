import pickle
import re
import sys
from pathlib import Path

import pytest

from interpreter import load
from interpreter.bots import BotError, Seats

KUHN = load("kuhn")


@pytest.fixture
def seat(tmp_path, monkeypatch):
    """Writes a module into the current folder, and seats its class `Mine`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])

    def seat(source, game=KUHN, bots="my_bot:Mine"):
        (tmp_path / "my_bot.py").write_text(source)
        return Seats(game, None, bots, 1)

    yield seat
    sys.modules.pop("my_bot", None)


def choosing(body):
    return f"class Mine:\n    def choose(self, view, decision, sample):\n        {body}\n"


def test_a_bot_may_answer_with_a_move_or_its_text(seat):
    seats = seat(choosing("return 'bet' if view['seat'] == 0 else decision.moves[-1]"))
    state = KUHN.start(seed=1)
    while not state.over:
        state.play(seats.choose(state, state.decisions[0].player))
    assert [move.text for move in state.history] == ["bet", "call"]


def test_samples_vary_in_hidden_cards_alone(seat):
    seats = seat(choosing("Mine.given = view, [sample() for _ in range(20)]; return 'bet'"))
    state = KUHN.start(seed=1, chance={"deck": ["queen", "king"]})
    seats.choose(state, 0)
    view, worlds = sys.modules["my_bot"].Mine.given
    assert all(world.view(0) == view == state.view(0) and world.seed != state.seed for world in worlds)
    assert {world.evaluate("sum(p2.hand.value)") for world in worlds} == {1, 3}


def test_each_seat_and_game_has_a_new_bot(seat):
    seats = seat(choosing("assert not vars(self); self.used = True; return 'check'"))
    for seed in range(2):
        state = KUHN.start(seed=seed)
        seats.begin(seed)
        for player in range(2):
            state.play(seats.choose(state, player))
        assert state.over


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (choosing("return 1 / 0"), r"failed as p1 at \S+my_bot.py:3: ZeroDivisionError"),
        (choosing("raise SystemExit"), r"failed as p1 at \S+my_bot.py:3: SystemExit$"),
        (choosing("sample().play('jump')"), r"my_bot.py:3: IllegalMove"),
        (choosing("pass"), "gave None as p1; return one of"),
        (choosing("return 0"), "gave 0 as p1"),
        (choosing("return 'chek'"), "chose `chek`, which p1 cannot play now; did you mean `check`"),
        ("class Mine:\n    def choose(self): pass", "failed as p1: TypeError"),
        (choosing("pass") + "    def __init__(self, size): pass", "while being made: TypeError"),
        ("class Mine(:", "while being imported: SyntaxError.*line 1"),
        ("import no_such_library", r"while being imported at \S+my_bot.py:1: ModuleNotFoundError"),
        (choosing("pass").replace("Mine", "Miner"), "no class `Mine`; did you mean `Miner`"),
    ],
)
def test_a_faulty_bot_is_named_and_changes_nothing(seat, source, message):
    state = KUHN.start(seed=1)
    with pytest.raises(BotError, match=message) as caught:
        seat(source).choose(state, 0)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert state.history == [] and [move.text for move in state.decisions[0].moves] == ["check", "bet"]


def test_the_manuals_bot_calls_with_a_king_and_folds_a_jack(seat):
    page = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
    seats = seat(re.search(r"```python\n(# my_bot.py.*?)```", page, re.S)[1], bots="my_bot:Rollouts")
    for card, answer in (("king", "call"), ("jack", "fold")):
        state = KUHN.start(seed=1, chance={"deck": ["queen", card]})
        state.play("bet")
        assert seats.choose(state, 1).text == answer
