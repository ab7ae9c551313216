"""The pages on errors and spreadsheets show what happens."""

import csv
import io
import re

from dsl import cards_csv
from tests.dsl.helpers import GAMES, diagnostics_of, rules_of, write


def page(name):
    return (GAMES.parent / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(rf"^( *)```{language}\n(.*?)^ *```", page(name), re.DOTALL | re.MULTILINE)
    return [re.sub(rf"(?m)^{indent}", "", text) for indent, text in found]


def test_the_errors_shown_are_the_errors_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = write(tmp_path, {"quick.yaml": blocks("errors.md", "yaml")[0]})
    given = "\n".join(map(str, diagnostics_of(path.relative_to(tmp_path))))
    assert blocks("errors.md", "console") == [f"$ rules-run check quick.yaml\n{given}\n"]


def test_the_sheet_shown_loads(tmp_path):
    files = {"harbour.yaml": blocks("spreadsheets.md", "yaml")[0], "harbour.csv": blocks("spreadsheets.md", "csv")[0]}
    rules = rules_of(write(tmp_path, files))
    assert [found.message for found in rules.warnings] == ["the column `Art` is not used by the game"]
    assert "effect" in rules.faces[0].effects
    assert (rules.faces[-1].kind, rules.faces[-1].name) == ("old_lighthouse", "Old Lighthouse")


def test_an_owner_of_amul_can_replace_every_card(tmp_path):
    headings = next(csv.reader(io.StringIO(cards_csv(rules_of(GAMES / "amul.yaml")))))
    assert [name for name in headings if f"`{name}`" not in page("spreadsheets.md").partition("## Entering")[2]] == []
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, headings)
    writer.writeheader()
    writer.writerow({"kind": "Salt", "copies": 51, "colour": "Blue", "symbol": "both", "set_points": "[2, 6, 11]"})
    writer.writerow({"kind": "Salt Order", "copies": 3, "starts_in": "bazaar", "wants": "[salt, salt]"})
    writer.writerow({"kind": "Emir", "copies": 6, "starts_in": "palace", "effect": "run take(1, bazaar)"})
    files = {"my-amul.yaml": blocks("spreadsheets.md", "yaml")[1], "my-deck.csv": sheet.getvalue()}
    rules = rules_of(write(tmp_path, files))
    assert (rules.kinds.values, rules.warnings) == (["salt", "salt_order", "emir"], [])
