import re
from pathlib import Path

import pytest

from interpreter import load


@pytest.mark.parametrize("base", ["seasalt", "amul", "kuhn", "extra-salt"])
def test_a_variant_is_its_base_with_or_without_the_comment_marks(run, base):
    assert run(f"new house-rules.yaml --from {base}").exit_code == 0
    path, options = Path("house-rules.yaml"), {name: each.values for name, each in load(base).rules.options.items()}
    assert load(path).name == "House rules"
    text, count = re.subn(r"(?m)^  # ", "  ", path.read_text())
    path.write_text(text)
    assert count == len(options)
    assert {name: each.values for name, each in load(path).rules.options.items()} == options


def test_the_base_is_found_from_the_new_files_folder(run, coins):
    Path("a: b").mkdir()
    run(["new", "a: b/no #1.yaml", "--from", "coins.yaml"])
    assert load("a: b/no #1.yaml").name == "No #1"
    assert "# goal: 6    # coins in hands" in Path("a: b/no #1.yaml").read_text()


def test_a_variant_may_have_its_bases_name(run):
    run("new kuhn.yaml --from kuhn")
    assert run("check kuhn.yaml").stdout == "kuhn.yaml: ok\n"


def test_the_starter_game_is_sound(run):
    run("new first")
    assert run("check first.yaml").stdout == "first.yaml: ok\n"
    assert run("test first.yaml --games 5 --engine python").stdout.startswith("1 example passed\n15 random games")


def test_nothing_is_overwritten(run):
    Path("mine.yaml").write_text("precious")
    assert run("new mine.yaml --from kuhn").exit_code == 1
    assert Path("mine.yaml").read_text() == "precious"
