import pytest

from tests.dsl.helpers import GAMES, SHIPPED, diagnostics_of, write

BASE = GAMES.parent / "tests/dsl/broken/base.yaml"
ASK = "{offer: take}"


@pytest.mark.parametrize(
    ("steps", "warned"),
    [
        (f"let n be boats, {ASK}, add n to total", True),
        (f"let n be points, let m be n + 1, {ASK}, add m to total", True),
        (f"let n be top(deck).coins, {{repeat: [add n to total, {ASK}], times: 2}}", True),
        ("let n be boats, run ask, add n to total", True),
        (f"{{random: r, from: 1..6, secret: true}}, let n be r * 2, {ASK}, add n to total", True),
        (f"let n be boats, add n to total, {ASK}", False),
        (f"{ASK}, let n be boats, add n to total", False),
        (f"let n be boats, {{if: total > 1, then: {ASK}, else: add n to total}}", False),
        (f"let n be count(hand), {ASK}, add n to total", False),
        (f"let n be top(hand), {ASK}, add n.coins to total", False),
        (f"'let n be top(piles[1]).coins', {ASK}, add n to total", False),
        (f"let c be top(hand), reveal c, let n be c.coins, {ASK}, add n to total", False),
        (f"{{for: c in hand, do: {ASK}}}", False),
    ],
)
def test_only_a_hidden_value_that_lasts_past_a_choice_is_doubted(steps, warned, tmp_path):
    text = f"extends: '{BASE}'\nphases: {{turn: [{steps}, run ask], ask: {ASK}}}"
    found = diagnostics_of(write(tmp_path, {"game.yaml": text}))
    assert ["bots could peek" in each.message for each in found] == [True] * warned


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_no_shipped_game_gets_a_warning(path):
    assert diagnostics_of(path) == []
