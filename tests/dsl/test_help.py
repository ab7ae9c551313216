import pytest

from dsl import RulesError
from interpreter import load


def variant(tmp_path, text, name="variant.yaml", base="kuhn"):
    path = tmp_path / name
    path.write_text(f"extends: {base}\n{text}", encoding="utf-8")
    return load(path).rules


def test_a_variant_changes_texts_one_by_one(tmp_path):
    variant(tmp_path, "help:\n  rules:\n    One: First.\n    Two: Second.\n    Three: Third.\n", "base.yaml")
    rules = variant(tmp_path, "help:\n  rules:\n    One: Other.\n    Two: remove\n", base="base.yaml").help.rules
    assert (rules["One"], rules.get("Two"), rules["Three"]) == ("Other.", None, "Third.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("zones: {hnad: Yours.}", "the game has no zone `hnad`"),
        ("attributes: {size: Big.}", "the game has no attribute `size`"),
        ("values: {size: Big.}", "the game has no value `size`"),
        ("variables: {size: Big.}", "the game has no variable or definition `size`"),
        ("scoring: {size: Big.}", "the game has no score pad or row `size`"),
        ("rules:\n    Goal: Last {runds} rounds.", "the game has no option `runds`"),
        ("rules:\n    Goal: Be #1 at the end.", "start of a comment"),
        ("rules: {Goal: Win, or lose}", "in quotes"),
        ("rules:\n    Goal: Like this: win.", "in quotes"),
        ("labels: {size: Big}", "the game has no zone, variable, definition or value `size`"),
        ("rules: Win.", "expected a text for each heading"),
        ("rules: {Goal: [Win]}", "expected text"),
    ],
)
def test_a_text_that_would_be_lost_is_an_error(tmp_path, text, message):
    with pytest.raises(RulesError, match=message):
        variant(tmp_path, f"help:\n  {text}\n")


def test_a_variant_may_remove_what_its_base_describes(tmp_path):
    variant(tmp_path, "zones:\n  spare: {}\nhelp:\n  zones:\n    spare: Unused.\n", "base.yaml")
    assert "spare" not in variant(tmp_path, "zones:\n  spare: remove\n", base="base.yaml").help.zones
