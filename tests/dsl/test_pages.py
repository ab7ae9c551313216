"""The pages on errors and spreadsheets show what happens."""

import csv
import io
import re

from dsl import cards_csv
from dsl.format import SHEET
from tests.dsl.helpers import GAMES, diagnostics_of, rules_of, write
from tests.dsl.reading.sample import Sample
from tests.dsl.reading.workbooks import xlsx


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


def test_the_comments_shown_silence_every_warning(tmp_path):
    text = blocks("errors.md", "yaml")[1]
    given = {found.code for found in diagnostics_of(write(tmp_path, {"bare.yaml": re.sub("#.*", "", text)}))}
    assert given == set(re.findall(r"\w+(?:-\w+)+", text))
    assert diagnostics_of(write(tmp_path, {"roomy.yaml": text})) == []


def test_the_sheet_shown_loads(tmp_path):
    files = {"harbour.yaml": blocks("spreadsheets.md", "yaml")[0], "harbour.csv": blocks("spreadsheets.md", "csv")[0]}
    rules = rules_of(write(tmp_path, files))
    assert [found.message for found in rules.warnings] == ["the column `Art` is not used by the game"]
    assert "effect" in rules.faces[0].effects
    assert (rules.faces[-1].kind, rules.faces[-1].name) == ("old_lighthouse", "Old Lighthouse")


def test_the_keys_shown_read_a_workbook(tmp_path):
    headings = ["Karte", "Anzahl", "Wert", "Grafik"]
    book = xlsx({"Mannschaft": [headings, ["Koch", 1, 5, "a"]], "Waren": [headings, ["Tau", 3, 1, "b"]]})
    rules = rules_of(write(tmp_path, {"hafen.yaml": blocks("spreadsheets.md", "yaml")[1], "karten.xlsx": book}))
    assert [(face.kind, face.copies(2), face.data["value"]) for face in rules.faces] == [("tau", 3, 1), ("koch", 1, 5)]
    assert rules.warnings == []
    assert [key for key in SHEET.keys if f"| `{key}` |" not in page("spreadsheets.md")] == []


def test_the_names_shown_give_the_kinds_shown(tmp_path):
    rows = re.findall(r"\| (`.*`) \| (`.*`) \|", page("spreadsheets.md").partition("## Names")[2].partition("##")[0])
    names, kinds = (re.findall("`(.*?)`", " ".join(column)) for column in zip(*rows, strict=True))
    assert list(Sample(tmp_path, "\n".join(["Name", *names])).deck) == kinds != []


def test_an_owner_of_amul_can_replace_every_card(tmp_path):
    headings = next(csv.reader(io.StringIO(cards_csv(rules_of(GAMES / "amul.yaml")))))
    assert [name for name in headings if f"`{name}`" not in page("spreadsheets.md").partition("## Entering")[2]] == []
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, headings)
    writer.writeheader()
    writer.writerow({"kind": "Salt", "copies": 51, "colour": "Blue", "symbol": "both", "set_points": "[2, 6, 11]"})
    writer.writerow({"kind": "Salt Order", "copies": 3, "starts_in": "bazaar", "wants": "[salt, salt]"})
    writer.writerow({"kind": "Emir", "copies": 6, "starts_in": "palace", "effect": "run take(1, bazaar)"})
    files = {"my-amul.yaml": blocks("spreadsheets.md", "yaml")[2], "my-deck.csv": sheet.getvalue()}
    rules = rules_of(write(tmp_path, files))
    assert (rules.kinds.values, rules.warnings) == (["salt", "salt_order", "emir"], [])
