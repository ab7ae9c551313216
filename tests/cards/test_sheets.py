"""The column `abilities`, in a sheet that takes the place of the duel's."""

import pytest

from interpreter import load
from tests.dsl.helpers import write

RALLY = "rally: {in: board, modify: attack, of: board - this, by: 5}"
ON_LINES = "rally:\r\n  in: board\r\n  modify: attack\r\n  of: board - this\r\n  by: max(1, 5)"


@pytest.mark.parametrize(
    ("heading", "cell", "attack"),
    [
        ("abilities", RALLY, 8),
        ("Ability", ON_LINES, 8),
        ("abilities", "", 3),
        ("abilities", "Leads the others", 4),  # Words for players are not read, so the base's ability stays.
    ],
)
def test_what_a_cell_gives(heading, cell, attack, tmp_path):
    sheet = f'kind,starts_in,{heading}\nwolf,players.library,\ncaptain,players.library,"{cell}"\n'
    game = load(write(tmp_path, {"game.yaml": "extends: duel\ncards: deck.csv", "deck.csv": sheet}))
    state = game.start(given={"p1.board": ["wolf", "captain"]}, at=None)
    assert state.evaluate("p1.board[1].attack") == attack
    assert ("unused-column" in [warning.code for warning in game.warnings]) == (attack == 4)
