import pytest

from tests.dsl.helpers import GAMES, SHIPPED, diagnostics_of, write

BASE = GAMES.parent / "tests/dsl/broken/base.yaml"
ASK = "{offer: take}"


@pytest.mark.parametrize(
    ("steps", "warned"),
    [
        (f"{{if: boats > 0, then: {ASK}}}", True),
        ("let n be points, let m be n + 1, {if: m > 1, then: run ask}", True),
        (f"{{random: r, from: 1..6, secret: true}}, {{if: r > 3, then: {ASK}}}", True),
        (f"{{each: players where it.boats > 0, do: {ASK}}}", True),
        (f"{{turns: {ASK}, where: boats > 0, times: 2}}", True),
        (f"{{if: boats > 0, then: {ASK}, else: run ask}}", False),
        (f"{{if: count(hand) > 0, then: {ASK}}}", False),
        (f"{{random: r, from: 1..6}}, {{if: r > 3, then: {ASK}}}", False),
        (f"{{if: 'top(piles[1]).coins > 0', then: {ASK}}}", False),
        (f"let c be top(hand), reveal c, {{if: c.coins > 0, then: {ASK}}}", False),
        (f"let n be boats, {ASK}, add n to total", False),
        (f"{{for: c in hand, do: {ASK}}}", False),
    ],
)
def test_a_question_that_hangs_on_a_secret_is_warned_of(steps, warned, tmp_path):
    text = f"extends: '{BASE}'\nphases: {{turn: [shuffle deck, {steps}, run ask], ask: {ASK}}}"
    found = diagnostics_of(write(tmp_path, {"game.yaml": text}))
    assert [each.code == "secret-given-away" for each in found] == [True] * warned


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_no_shipped_game_gets_a_warning(path):
    assert diagnostics_of(path) == []
