import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from interpreter import IllegalMove, SetupError, restore
from interpreter.bots import Seats, choose, parameters, parse_bots
from interpreter.cli import main
from interpreter.pipe import Session
from interpreter.pipe.lines import answer
from tests.saves.playing import played, shipped

PICKY = """
class Picky:
    def __init__(self, place=0, words=()):
        self.place = place

    def choose(self, view, decision, sample):
        print("thinking")
        return decision.moves[self.place]
"""


@pytest.fixture
def picky(tmp_path, monkeypatch):
    (tmp_path / "picky.py").write_text(PICKY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield
    sys.modules.pop("picky", None)


@pytest.mark.parametrize(("name", "bot"), [("leduc", "search:20"), ("love-letter", "greedy"), ("hearts", "random")])
def test_on_restored_states_and_from_threads_it_plays_as_seated_bots_do(name, bot):
    game = shipped(name)
    state, seats, saves = game.start(seed=4), Seats(game, None, bot, 9), []
    while not state.over and len(saves) < 24:
        saves.append((state.to_json(), player := state.decisions[-1].player))
        state.play(seats.choose(state, player))
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda each: choose(game.restore(each[0]), each[1], bot, 9), saves)) == state.history


def test_it_plays_in_samples_and_from_positions():
    game = shipped("love-letter")
    world = played(played(game.start(seed=1), 3).sample(0, 1), 6)
    fixed = played(game.start(seed=2, chance={"deck": ["guard", "baron", "guard"]}), 8)
    for state in (restore(world.to_json()), fixed):
        player = state.decisions[0].player
        expected = Seats(state.game, None, "greedy", 0, "python").choose(state.copy(), player)
        assert choose(state, player) == expected


def test_what_cannot_be_chosen_is_refused():
    state = shipped("kuhn").start(seed=1)
    with pytest.raises(IllegalMove, match="p2 is not being asked"):
        choose(state, 1)
    with pytest.raises(ValueError, match="no seat 2"):
        choose(state, 2)
    for bot, why in [("gredy", "did you mean `greedy`"), ("greedy,random", "several bots"), (3, "a bot is a name")]:
        with pytest.raises(SetupError, match=why):
            choose(state, 0, bot)
    with pytest.raises(IllegalMove, match="the game is over"):
        choose(played(state), 0)


def test_a_users_bot_takes_parameters(picky):
    state = shipped("kuhn").start(seed=1)
    assert [choose(state, 0, name).text for name in ("picky:Picky", "picky:Picky( place = -1 )")] == ["check", "bet"]
    assert choose(state, 0, sys.modules["picky"].Picky(1)).text == "bet"
    bots = "picky:Picky(place=1, words=['a,b', ')']), picky:Picky(place=0)"
    output = CliRunner().invoke(main, ["kuhn", "--bots", bots, "--seed", "1"]).output
    assert "p1 bets" in output and "p2 folds" in output
    assert parameters.read("a.b:C(x=bold, y=true, z=-1.5)") == ("a.b:C", {"x": "bold", "y": True, "z": -1.5})
    assert parameters.split_names("trained:old (1.json, greedy") == ["trained:old (1.json", "greedy"]


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("picky:Picky(plase=1)", "no parameter `plase`; did you mean `place`"),
        ("picky:Picky(1)", "needs a name"),
        ("picky:Picky(place=1, place=2)", "needs a name|cannot be read"),
        ("picky:Picky(place=1", "cannot be read"),
        ("picky:Picky(place=1)(2)", "cannot be read"),
        ("picky:Picky(place=open('x'))", "not a plain value"),
        ("greedy(depth=2)", "takes no parameters"),
        ("search:20(depth=2)", "write it as `search:200`"),
    ],
)
def test_faulty_parameters_are_named(picky, name, why):
    with pytest.raises(SetupError, match=why):
        parse_bots(name, 2)


def test_the_pipe_chooses_and_looks_ahead(picky, tmp_path, capsys):
    def ask(session, op, **fields):
        reply = answer(session, repr({"op": op, "state": 1, **fields}).replace("'", '"').encode())
        return reply.get("result") or reply["error"]["type"]

    state, free, confined = shipped("kuhn").start(seed=1), Session(), Session(tmp_path)
    for session in (free, confined):
        session.handle({"op": "start", "game": "kuhn", "seed": 1})
        assert ask(session, "choose", player=0, bot="search:9", seed=3) == {
            "move": choose(state, 0, "search:9", 3).text
        }
    assert ask(free, "choose", player=0, bot="picky:Picky(place=1)") == {"move": "bet"}
    assert capsys.readouterr().out == ""
    assert ask(confined, "choose", player=0, bot="picky:Picky") == "bad_request"
    assert ask(free, "choose", player=1) == "illegal_move"
    assert ask(free, "choose", player=0, bot="nobody") == "bad_setup"
    assert ask(free, "playouts", count=9, seed="4", sample_for=1) == vars(state.playouts(9, 4, sample_for=1))
    assert ask(free, "playouts", count=9, seed=4, sample_for=2) == "bad_request"
    assert ask(free, "key", player=1) == {"key": state.key(1).hex()}
    assert ask(free, "estimate", player=1) == {"estimate": state.estimate(1)}
