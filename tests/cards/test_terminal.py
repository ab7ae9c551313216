from tests.cli.conftest import run  # noqa: F401 - a fixture

RULES = """
name: Ogres
players: 1
cards: {ogre: {copies: 3}, elf: {copies: 2}}
zones: {board: {visible: all}}
variables: {damage: {per: card}}
phases:
  game:
    - add 2 to board[2].damage
    - modify abilities of board[2] to none
    - {choose: target, from: board, by: p1}
    - add 1 to target.damage
"""


def test_like_cards_are_described_only_where_they_differ(run, tmp_path):  # noqa: F811
    (tmp_path / "ogres.yaml").write_text(RULES)
    shown = run(f"{tmp_path / 'ogres.yaml'} --human 1", "quit\n").stdout
    assert "   2  ogre (2)  - ogre [damage 2, no abilities]\n   3  ogre (3)  - ogre at place 3\n   4  elf\n" in shown
