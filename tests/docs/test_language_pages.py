"""Every YAML block in the pages about the language is true. Its first line says how it is tested:

`# from PATH`        an excerpt, which that file must contain
`# NAME.yaml`        a file that later blocks and commands on the page may use
`# add to NAME.yaml` names to add to that file, or to replace in it
anything else        a whole game or variant
"""

import re
import shlex
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from interpreter import load
from interpreter.cli import main

ROOT = Path(__file__).parents[2]
PAGES = ["language.md", "cards.md", "layouts.md", "tutorial.md", "patterns.md", "games.md"]
FEWER_GAMES = dict.fromkeys(["test", "compare"], ("--games", "4", "--engine", "python", "--jobs", "1"))


def blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```(yaml|console)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def as_written(text):
    return yaml.load(text, Loader=yaml.BaseLoader)


def contains(whole, part):
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(name in whole and contains(whole[name], value) for name, value in part.items())
    if isinstance(part, list) and isinstance(whole, list):
        return any(whole[start : start + len(part)] == part for start in range(len(whole)))
    return whole == part


def with_additions(text, additions):
    game = as_written(text)
    for section, entries in as_written(additions).items():
        game[section] = game.get(section, {}) | entries if isinstance(entries, dict) else entries
    return yaml.safe_dump(game, sort_keys=False, width=1000)


def run(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)])
def test_blocks_are_true(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, text in blocks(page):
        heading = text.splitlines()[0]
        if language == "console":
            for command in re.findall(r"^\$ rules-run (.*)", text, re.MULTILINE):
                run(*shlex.split(command), *FEWER_GAMES.get(command.split()[0], ()))
        elif excerpt := re.fullmatch(r"# from (\S+)", heading):
            assert contains(as_written((ROOT / excerpt[1]).read_text(encoding="utf-8")), as_written(text)), text
        else:
            named = re.fullmatch(r"# (add to )?(\S+\.yaml)", heading)
            file = Path(named[2] if named else "block.yaml")
            whole = with_additions(file.read_text(encoding="utf-8"), text) if named and named[1] else text
            file.write_text(whole, encoding="utf-8")
            assert list(load(file).warnings) == [], text
            run("test", str(file), *FEWER_GAMES["test"])


def test_a_changed_excerpt_is_noticed():
    whole = as_written("phases: {game: [shuffle deck, skip, end game]}")
    assert contains(whole, as_written("phases: {game: [skip, end game]}"))
    assert not contains(whole, as_written("phases: {game: [shuffle deck, end game]}"))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = (ROOT / "docs" / (target or page)).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", linked, re.MULTILINE)
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", head).lower().replace(" ", "-") for head in headings]
