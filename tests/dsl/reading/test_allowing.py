"""Comments that silence a warning."""

import re
from pathlib import Path

import pytest

from dsl import limits
from dsl.diagnostics import reporting_doubts
from interpreter import load, restore
from tests.cli.conftest import run  # noqa: F401 - a fixture
from tests.dsl.helpers import diagnostics_of, write

RULES = "name: Plain\nplayers: 2\nphases: {game: shuffle deck}\n"
CARDS = "cards: {coin: {}}\n"
ZONES = "zones:\n  deck: {}\n"
SHEET = "Name,Anzahl\nGull,8\n"


def codes(folder, files):
    return [found.code for found in diagnostics_of(write(folder, files))]


@pytest.mark.parametrize(
    ("more", "left"),
    [
        ("  attic: {}\n  barn: {}", "attic barn"),
        ("  attic: {}  # allow: unused-zone\n  barn: {}", "barn"),
        ("  attic: {}\n  # allow: unused-zone\n  barn: {}", "attic"),
        ("# allow: unused-zone\n\n  # for later\n  attic: {}\n  barn: {}", "barn"),
        ("  attic: {}  # allow: unused-variable\n  barn: {}", "attic barn"),
        ("  attic: {}\n  # allow: unused-zone", "attic"),
        ("variables:  # allow: unused-variable\n  a: {}\n# b too\n\n  b: {}\noptions: {c: 1}", "c"),
        ("# allow: unused-option\nvariables: {a: {}}\noptions: {c: 1}", "a c"),
        ('  attic: {}\nabout: "a # allow: unused-variable"\nvariables: {a: {}}', "attic a"),
        ("about: |\n  # allow: unused-variable\nvariables: {a: {}}", "a"),
        ("about: |\n  Text\n# allow: unused-variable\nvariables: {a: {}}", ""),
        ("about: Text # allow: unused-zone", ""),
        ("about: Draw #two  # allow: text-cut-short", ""),
        ("# allow two players to swap\n# allowance: none", ""),
    ],
)
def test_a_comment_covers_its_line_and_what_is_under_it(more, left, tmp_path):
    found = diagnostics_of(write(tmp_path, {"game.yaml": RULES + CARDS + ZONES + more}))
    assert [each.span.text for each in found] == left.split()


def test_a_list_may_stand_in_its_keys_column(tmp_path):
    text = "name: A\nplayers: 2\n" + CARDS + ZONES + "phases:\n  game:{}\n  - shuffle deck{}\n  - end game\n  - skip\n"
    comment = "  # allow: unreachable-step"
    assert codes(tmp_path, {"game.yaml": text.replace(":{}", ":" + comment).replace("deck{}", "deck")}) == []
    assert codes(tmp_path, {"game.yaml": text.replace(":{}", ":").replace("deck{}", "deck" + comment)}) == [
        "unreachable-step"
    ]


@pytest.mark.parametrize(
    "comment",
    [
        "#allow:unused-zone",
        "# Allow : Unused_Zone",
        "# allow unused-zone",
        "# allow: [unused-option, unused-zone]",
        "# allow: unused-option `unused-zone`",
        "#\u00a0allow\uff1a\tunused\u2013zone\r",
        "# allow: unused-zone, kept for two-player games",
        "# allow: unused-zone (two-player games)",
        "# allow: unused-zone -- later",
        "# for later # allow: unused-zone",
    ],
)
def test_a_comment_as_people_type_it(comment, tmp_path):
    assert codes(tmp_path, {"game.yaml": f"{RULES}{CARDS}{ZONES}  attic: {{}} {comment}\n"}) == []


@pytest.mark.parametrize(
    ("named", "marked", "said"),
    [
        ("unusd-zone", "unusd-zone", "did you mean `unused-zone`?"),
        ("unused variable", "unused", "did you mean `unused-variable`?"),
        ("unused-zone, no-stpes", "no-stpes", "did you mean `no-steps`?"),
        ("unknown-name", "unknown-name", "only warnings can be silenced"),
        ("all", "all", "in square brackets"),
        ("", "# allow:", "names no warning"),
    ],
)
def test_what_is_not_a_warnings_code_is_reported(named, marked, said, tmp_path):
    (found,) = diagnostics_of(write(tmp_path, {"game.yaml": f"# allow: {named}\n{RULES}{CARDS}{ZONES}"}))
    assert (found.severity, found.code, found.span.text) == ("warning", "unknown-code", marked)
    assert said in str(found)


def test_a_sheet_is_covered_by_the_line_that_names_it(tmp_path):
    game = f"{RULES}{ZONES}cards:\n  - a.csv  # allow: suspect-column\n  - b.csv\n"
    heard = []
    with reporting_doubts(heard.append):
        found = diagnostics_of(write(tmp_path, {"game.yaml": game, "a.csv": SHEET, "b.csv": "Name,Anzahl\nNet,2\n"}))
    assert [Path(each.file).name for each in found] == ["b.csv"]
    assert heard == found


@pytest.mark.parametrize(
    ("variant", "left"),
    [
        ("extends: base.yaml", ["suspect-column", "unused-zone"]),
        ("extends: base.yaml  # allow: unused-zone, suspect-column", []),
        ("extends: other.yaml  # allow: unused-zone, suspect-column", []),
        ("extends:\n- base.yaml\n- other.yaml  # allow: unused-zone", ["suspect-column"]),
        ("extends: base.yaml  # allow: unused-zone, suspect-column\nzones: {barn: {}}", ["unused-zone"]),
        ("extends: base.yaml  # allow: unused-zone, suspect-column\nzones: {loft: {visible: all}}", []),
    ],
)
def test_a_base_is_covered_by_the_line_that_names_it_and_by_its_own_comments(variant, left, tmp_path):
    base = f"{RULES}cards: a.csv\n{ZONES}  attic: {{}}\n  loft: {{}}  # allow: unused-zone\n"
    files = {"game.yaml": variant, "base.yaml": base, "other.yaml": "extends: base.yaml", "a.csv": SHEET}
    assert codes(tmp_path, files) == left


def test_silenced_warnings_crowd_out_no_others(tmp_path):
    many = "".join(f"  v{n}: {{}}\n" for n in range(limits.DIAGNOSTICS))
    game = f"{RULES}{CARDS}{ZONES}variables:  # allow: unused-variable\n{many}options: {{c: 1}}"
    assert codes(tmp_path, {"game.yaml": game}) == ["unused-option"]


def test_a_save_keeps_them_silent(tmp_path):
    game = f"{RULES}{ZONES}  attic: {{}}\ncards: a.csv  # allow: suspect-column"
    save = load(write(tmp_path, {"game.yaml": game, "a.csv": SHEET})).start(seed=1).to_json()
    assert [found.code for found in restore(save).game.warnings] == ["unused-zone"]


def test_doing_as_check_says_silences_each_warning(run):  # noqa: F811
    base = f"{RULES}cards: a.csv\n{ZONES}"
    path = write(Path(), {"game.yaml": "zones:\n  attic: {}\nextends: base.yaml\n", "base.yaml": base, "a.csv": SHEET})
    for _ in range(2):
        comment, line = re.search(
            r"`(# allow: \S+)` above line (\d+) of game.yaml", run("check game.yaml").stderr
        ).groups()
        lines = path.read_text().splitlines()
        lines.insert(int(line) - 1, comment)
        path.write_text("\n".join(lines))
    assert run("check game.yaml").output == "game.yaml: ok\n"
