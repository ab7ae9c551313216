import pytest
from click.testing import CliRunner

from interpreter import load, loads
from interpreter.cli import main
from interpreter.looks.guide import Topic, guide
from interpreter.play.loading import shipped_games


@pytest.mark.parametrize("name", shipped_games())
def test_a_shipped_game_explains_itself(name):
    rules = load(name).rules
    help = rules.help
    assert next(iter(help.rules)) == "Goal"
    assert any(heading.startswith("The end") for heading in help.rules)
    shown = {name for name, attribute in rules.attributes.items() if attribute.form in ("data", "formula")} - {"kind"}
    rows = {row for pad in rules.pads.values() for row in pad.rows}
    zones = {name for name, zone in rules.zones.items() if not zone.is_reserve}
    assert (shown - set(help.attributes), zones - set(help.zones), rows - set(help.scoring)) == (set(),) * 3


def test_the_words_follow_the_options():
    assert "after 4 rounds" in guide(load("amul", {"rounds": 4}), 3).topics[0].paragraphs[0]
    assert "score 8, 4, 2, 0" in guide(load("amul"), 3).variables["arab_symbols"]
    assert "total of 35 points" in guide(load("seasalt"), 3).topics[0].paragraphs[0]
    assert "total of 40 (2 players), 35 (3), 30 (4) points" in guide(load("seasalt")).topics[0].paragraphs[0]


def test_numbered_lines_are_a_list():
    text = 'extends: kuhn\nhelp: {rules: {Goal: "Do this.\\n1. One,\\n   still.\\n2) Two.\\n\\nDone."}}'
    assert guide(loads(text)).topics[0] == Topic("Goal", ["Do this."], ["One, still.", "Two."], ["Done."])


def test_a_game_without_help_gets_an_outline():
    words = guide(loads("extends: amul\nhelp: remove"), 3)
    topics = {topic.heading: topic.paragraphs for topic in words.topics}
    assert not words.written
    assert topics["Goal"] == ["The player with the highest points wins. Ties go to the highest strength."]
    assert "Which card do you put in the market?" in topics["You may be asked"]
    assert topics["The end"] == ["Play goes on until `round >= rounds`."]
    assert words.zones["hand"] == "Only its owner sees its cards."
    assert words.scoring["red"] == "Worked out as `value(only(table, red))`."


def test_the_terminal_tells_the_rules():
    told = CliRunner().invoke(main, ["amul", "--human", "1", "--seed", "1"], input="rules\nquit\n").output
    assert "`rules`" in told.partition("Goal")[0]
    assert "  2. Sell: everyone at once" in told
    assert "  swords: Military strength" in told
