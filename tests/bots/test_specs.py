import pickle

import pytest

from interpreter import SetupError, load
from interpreter.bots import DEFAULT_BOT, parse_bots, players_for


def test_one_name_fills_every_seat():
    assert [spec.name for spec in parse_bots(DEFAULT_BOT, 3)] == [DEFAULT_BOT] * 3


def test_names_go_by_seat_and_survive_pickling():
    specs = pickle.loads(pickle.dumps(parse_bots("random, greedy,search:050,search", 4)))
    assert [spec.name for spec in specs] == ["random", "greedy", "search:50", "search:200"]
    assert [spec.strength for spec in specs] == [0, 0, 50, 200]
    assert len({spec.code for spec in specs}) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "name is missing"),
        ("random,", "name is missing"),
        ("random,random,random", "3 bots are named for 2 seats"),
        ("gredy", "did you mean `greedy`"),
        ("serch:200", "did you mean `search`"),
        ("wizard", "the choices are"),
        ("greedy:3", "takes no number"),
        ("search:", "from 1 to 1,000,000"),
        ("search:0", "from 1 to 1,000,000"),
        ("search:-5", "from 1 to 1,000,000"),
        ("search:²", "from 1 to 1,000,000"),
        ("search:lots", "from 1 to 1,000,000"),
        ("search:" + "9" * 5000, "from 1 to 1,000,000"),
        ("bots/mine.py:Mine", "names a file"),
        ("mine.py:Mine", "names a file"),
        ("no_such_module:Bot", "put `no_such_module.py` in the current folder"),
        ("no_such.module:Bot", "there is no module `no_such.module`"),
        ("json:loads", "has no class `loads`"),
        ("json:JSONDecoder", "has no `choose` method"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_name_is_explained(text, message):
    with pytest.raises(SetupError) as caught:
        parse_bots(text, 2)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("game", "named", "people", "players"),
    [
        ("seasalt", 1, [], 2),
        ("seasalt", 3, [], 3),
        ("seasalt", 1, [2], 3),
        ("seasalt", 2, [0], 2),  # one for each seat
        ("seasalt", 3, [0], 4),  # one for each opponent
        ("seasalt", 4, [0], 4),
        ("seasalt", 3, [3], 4),
        ("amul", 2, [0], 3),
    ],
)
def test_the_number_of_players_follows_from_the_bots(game, named, people, players):
    assert players_for(load(game), ",".join(["random"] * named), people) == players


def test_more_bots_than_the_game_can_seat():
    with pytest.raises(SetupError, match="5 bots are named, but Sea Salt & Paper is for 2 to 4 players"):
        players_for(load("seasalt"), "random," * 4 + "random")
