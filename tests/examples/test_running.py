import pytest

from interpreter import load
from interpreter.examples import examples_in, run_examples


@pytest.fixture(scope="module")
def game():
    return load("seasalt")


@pytest.fixture
def failures(game, tmp_path):
    def failures(keys, game=game):
        (tmp_path / "examples.yaml").write_text(f"examples:\n- {{name: one, {keys}}}\n")
        (outcome,) = run_examples(game, examples_in(tmp_path / "examples.yaml"))
        return outcome.failures

    return failures


CALL = "given: {p1.hand: [shell, shell]}, start: {at: may_call}"


@pytest.mark.parametrize(
    "keys",
    [
        "given: {p1.hand: [shell, shell], p2.total: 3}, expect: [p1.points == 2, p2.total == 3, count(deck) == 56]",
        "players: 4, expect: count(players) == 4",
        f"{CALL}, not_offered: [p1: stop, p2: done], offered: [done]",
        f"{CALL}, options: {{call_at: 2}}, moves: ['p1: stop'], expect: p1.total == 2",
        "chance: {lucky: p2, deck: [mermaid]}, moves: [p2: 'take from piles[1]'], expect: 'has(p2.hand, mermaid)'",
        "seed: 9007199254740991, start: {at: game}, expect: count(deck) == 56",
    ],
)
def test_passing(failures, keys):
    assert failures(keys) == []


@pytest.mark.parametrize(
    ("keys", "underlined", "said"),
    [
        ("given: {p1.hand: [shell, carb]}, expect: true", "carb", "did you mean `crab`"),
        ("given: {p1.hnad: []}, expect: true", "p1.hnad", "did you mean `p1.hand`"),
        ("given: {p1.total: many}, expect: true", "many", "a whole number"),
        ("given: {p1.hand: [{crab: black}]}, expect: true", "{crab: black}", "a card or a value"),
        ("players: 9, expect: true", "9", "2 to 4 players"),
        ("options: {call_ta: 1}, expect: true", "call_ta", "did you mean `call_at`"),
        ("start: {at: may_cal}, expect: true", "may_cal", "did you mean `may_call`"),
        ("start: {at: turn, player: 1}, expect: true", "1", "seats are"),
        ("start: turn, expect: true", "turn", "{at: turn}"),
        ("chance: {lukcy: p1}, moves: [draw two]", "lukcy", "did you mean `lucky`"),
        ("chance: {lucky: p1}, expect: true", "chance", "does nothing"),
        ("expect: p1.points", "p1.points", "takes a condition"),
        ("expect: 1 div p1.points == 1", "1 div p1.points", "divides by zero"),
        ("expcet: true", "expcet", "did you mean `expect`"),
        ("given: {p1.hand: []}", "one", "checks nothing"),
        ("not_offered: [p1: stpo]", "stpo", "did you mean `stop`"),
        ("not_offered: [p1: 'play crab, carb']", "'play crab, carb'", "`carb` is not a card"),
        ("not_offered: [p1: play crab]", "play crab", "play LEAD, MATE"),
        ("not_offered: [p3: stop]", "p3", "there is no p3"),
        (f"{CALL}, moves: [p1: stop]", "stop", "p1 may play `done`"),
        (f"{CALL}, offered: [p1: stop]", "stop", "is not on offer"),
        (f"{CALL}, not_offered: [p1: done]", "done", "is on offer"),
    ],
)
def test_failing(failures, keys, underlined, said):
    (failure,) = failures(keys)
    assert failure.span.text == underlined and said in str(failure)


@pytest.mark.parametrize(
    ("condition", "values"),
    [
        ("p1.points == p2.points + 1", ["`p1.points` is 3", "`p2.points + 1` is 1"]),
        ("p1.points == 3 and p2.total > 0", ["`p1.points` is 3", "`p2.total` is 0"]),
        ("has(p1.played, mermaid)", ["`p1.played` is [crab black, crab yellow]"]),
        ("p2.total > 0 and 1 div p2.total == 1", ["`p2.total` is 0"]),
    ],
)
def test_a_failure_shows_each_side_and_the_pad(failures, condition, values):
    given = "given: {p1.hand: [shell, shell], p1.played: [crab black, crab yellow]}"
    (failure,) = failures(f"{given}, expect: '{condition}'")
    assert list(failure.notes) == ["in the example `one`", *values, "p1.points is 3 = crabs 1 + collections 2"]


def test_an_examples_options_go_on_top_of_those_that_were_set(failures):
    game = load("seasalt", {"call_at": 3, "target": 9})
    assert failures("options: {call_at: 4}, expect: [call_at == 4, target == 9]", game) == []
