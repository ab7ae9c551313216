"""The README's examples work, and every link in the manual leads somewhere."""

import re
from pathlib import Path

import pytest

from interpreter import loads

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(language):
    [found] = re.findall(f"```{language}\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.DOTALL)
    return found


def test_the_variant_changes_what_it_says():
    game = loads(block("yaml"))
    assert "captain" not in {card["kind"] for card in game.cards()}
    state = game.start(given={"p1.hand": ["crab", "crab"]}, at=None)
    assert (state.evaluate("p1.points.crabs"), state.evaluate("call_at")) == (2, 5)


def test_the_program_plays_to_the_end():
    names = {}
    exec(block("python"), names)
    assert names["state"].result.winners


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    text = re.sub("```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
