"""The order in which the terminal lists cards."""

import pytest

from interpreter.cli.position import position_rows
from tests.lowering.little import little

CARDS = ["twin", "pip 6", "twin", "pip 2"]


@pytest.mark.parametrize(
    ("step", "zone", "shown"),
    [
        ("{choose: c, from: hand}", "hand", "pip 2, pip 6, twin x2"),
        ("move top(hand) to pile", "hand", "1: twin, 2: pip 6, 3: twin, 4: pip 2"),
        ("{choose: c, from: left(me).hand, blind: true}", "hand", "1: twin, 2: pip 6, 3: twin, 4: pip 2"),
        ("{choose: c, from: table}", "table", "twin x2, pip 6, pip 2"),
        ("deal 1 from table to hand", "table", "twin, pip 6, twin, pip 2"),
    ],
)
def test_order_is_kept_where_the_rules_read_it(step, zone, shown):
    game = little(f"game: [{{each: players, do: [{step}]}}]")
    state = game.start(at=None, given={"p1.hand" if zone == "hand" else zone: CARDS})
    rows = dict(position_rows(state.view(0), game.rules))
    assert rows["your hand" if zone == "hand" else zone] == shown
