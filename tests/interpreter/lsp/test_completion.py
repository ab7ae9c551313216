"""State on cards and abilities, as they are typed into a variant of `duel`."""

from functools import cache

import pytest

from dsl.diagnostics import Source
from interpreter.lsp.analysis import analyse
from interpreter.lsp.completion import complete
from interpreter.lsp.cursor import locate
from interpreter.lsp.lookup import look_up
from tests.dsl.helpers import GAMES

BASE = "extends: duel\n"
ABILITY = "cards:\n  wolf:\n    abilities:\n      howl:\n        "
MORE = "\n        "


@cache
def known(text):
    return analyse(text, "game.yaml", None, GAMES, {})


@pytest.mark.parametrize(
    ("typed", "offered", "withheld"),
    [
        ("variables:\n  age: {per: ", {"card", "player"}, set()),
        ("zones:\n  pit: {per: ", {"player"}, {"card"}),
        ("define:\n  hurt: board.", {"damage", "attack"}, {"life"}),
        ("define:\n  hurt: me.", {"life"}, {"damage"}),
        ("define:\n  hurt: ", {"life"}, {"damage"}),
        ("cards:\n  wolf:\n    starts_in: players.", {"library"}, {"life", "reserve"}),
        ("phases:\n  wait:\n    - react: ", {"answer"}, {"board"}),
        ("phases:\n  wait:\n    - modify ", {"attack", "draws", "abilities"}, {"board", "life"}),
        ("phases:\n  wait:\n    - modify attack of ", {"board"}, {"turn"}),
        ("phases:\n  wait:\n    - modify draws by 1 until my ", {"turn"}, {"board"}),
        ("phases:\n  wait:\n    - modify draws by 1 until my turn ", {"starts", "ends"}, {"turn"}),
        (ABILITY, {"in", "after", "instead"}, {"copies"}),
        (ABILITY + "in: ", {"board"}, {"life"}),
        (ABILITY + "action: ", {"answer"}, {"hurt"}),
        (ABILITY + "instead: ", {"hurt"}, {"answer"}),
        (ABILITY + "modify: ", {"attack", "draws", "abilities"}, {"board"}),
        (ABILITY + "after: ", {"this", "card", "turn", "life", "strike with"}, {"board"}),
        (ABILITY + "after: this ", {"enters", "leaves"}, {"board"}),
        (ABILITY + "after: this.", {"damage"}, {"life", "attack"}),
        (ABILITY + "after: card enters my ", {"board"}, {"my", "life"}),
        (ABILITY + "after: my hurt(card, n) ", {"starts", "ends"}, {"changes"}),
        (ABILITY + "after: strike with ", {"is taken"}, {"starts"}),
        (ABILITY + "after: this.damage ", {"changes"}, {"starts"}),
        (ABILITY + f"after: life changes from old{MORE}when: ", {"old", "player", "this"}, set()),
        (ABILITY + f"after: card leaves board{MORE}do: move ", {"card", "player"}, set()),
        (ABILITY + f"instead: hurt(victim, n){MORE}do: add ", {"victim", "n", "player"}, {"card"}),
        (ABILITY + f"in: board{MORE}when: this.", {"damage", "attack"}, {"life"}),
        ("abilities:\n  floor: {modify: ", {"cost"}, {"board"}),
        ("triggers:\n  toll:\n    after: ", {"card", "turn"}, {"this", "my"}),
    ],
)
def test_completion(typed, offered, withheld):
    text = BASE + typed
    found = {each.text for each in complete(locate(text, len(text)), known(BASE), [])}
    assert offered <= found
    assert not withheld & found


@pytest.mark.parametrize(
    ("part", "about"),
    [
        ("in: boa", "board: a zone"),
        ("this.dam", "damage: a variable on each card: a number"),
        ("instead: hu", "hurt: a phase that takes card, n, source"),
        ("my tu", "turn: a phase"),
        ("modify: att", "attack: an attribute"),
        ("action: ans", "answer: a menu"),
    ],
)
def test_a_name_in_an_ability_leads_to_its_declaration(part, about):
    text = f"""{BASE}{ABILITY}in: board{MORE}instead: hurt{MORE}do: add 1 to this.damage
      wake: {{in: board, after: my turn starts, do: skip}}
      grow: {{in: board, modify: attack, by: 1}}
      bark: {{in: board, action: answer}}
"""
    meaning = look_up(Source("game.yaml", text), text.index(part) + len(part), known(text))
    assert meaning.about.startswith(about)
    assert meaning.declared.source.name.endswith("duel.yaml")
