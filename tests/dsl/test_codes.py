"""Every code is explained, and is really given."""

import ast
import json
import re
from pathlib import Path

import pytest

from dsl.codes import WARNINGS, Code
from dsl.diagnostics import Diagnostic, Source, Span
from tests.cli.conftest import run  # noqa: F401 - a fixture
from tests.dsl.helpers import GAMES, write
from tests.dsl.reading.workbooks import xlsx

ROOT = GAMES.parent
BROKEN = ROOT / "tests/dsl/broken"
BASE = f"extends: '{BROKEN / 'base.yaml'}'\n"
PLAIN = "name: Plain\nplayers: 2\nzones: {deck: {}}\nphases: {game: shuffle deck}\n"
CHECK, TEST, PRINT = "check", "test --games 0", "print --out cards.pdf"
HUNT = "test --games 1 --players 2 --engine python"
DECK = [["kind", "copies"], ["crab", 2]]


def sheet(text, more=""):
    return {"game.yaml": f"{PLAIN}cards: deck.csv\n{more}", "deck.csv": text}


def nested(wrapper, times):
    """Definitions that each use the one before."""
    lines = (f"  d{n + 1}: {wrapper.format(f'd{n}')}\n" for n in range(times))
    return f"{BASE}phases: {{turn: move d{times} to hand}}\ndefine:\n  d0: top(deck, 1)\n{''.join(lines)}"


# The codes that the catalogue of broken files cannot show, each with a command and its files.
INPUTS = {
    "control-character": (CHECK, BASE + "about: a\x01b"),
    "nested-too-deep": (CHECK, BASE + "about: " + "[" * 500),
    "too-complex": (CHECK, nested("{0} + {0}", 24)),
    "ambiguous-value": (CHECK, BASE + "attributes: {sail: [red]}\ndefine: {a: red}"),
    "guessed-encoding": (CHECK, (BASE + "about: Möwe").encode("cp1252")),
    "unknown-code": (CHECK, BASE + "# allow: unusd-zone"),
    "unknown-tab": (CHECK, {"game.yaml": PLAIN + "cards: {from: a.xlsx, tabs: B}", "a.xlsx": xlsx({"A": DECK})}),
    "unused-tab": (CHECK, {"game.yaml": PLAIN + "cards: a.xlsx", "a.xlsx": xlsx({"A": DECK, "B": DECK})}),
    "unknown-column": (CHECK, {"game.yaml": PLAIN + "cards: {from: a.csv, columns: {N: copies}}", "a.csv": "kind\nox"}),
    "row-taken-for-card": (CHECK, sheet("kind,copies\ncrab,2\nboat,3\nfish,4\n,\nEverything,9\n")),
    "rows-merged": (CHECK, sheet("coins,Cost\n1,7\n1,8\n", "attributes: {coins: number}")),
    "similar-cards": (CHECK, sheet("name\nSea Horse\nSeahorse\n")),
    "sign-dropped": (CHECK, sheet("kind,grade\ncrab,A+\n", "attributes: {grade: [a, b]}")),
    "pointless-example": (CHECK, BASE + "examples: [{name: idle}]"),
    "bad-start": (CHECK, BASE + "examples: [{name: crowd, players: 9, expect: true}]"),
    "unknown-move": (CHECK, BASE + "examples: [{name: slip, moves: [p1: darw]}]"),
    "illegal-move": (TEST, BASE + "examples: [{name: early, moves: [p2: draw]}]"),
    "example-failed": (TEST, BASE + "examples: [{name: wrong, expect: p1.total == 5}]"),
    "rule-failed": (HUNT, BASE + "phases: {turn: add 1 div total to total}"),
    "broken-invariant": (HUNT, BASE + "invariants: {low: total < 2}"),
    "endless-game": (HUNT, BASE + "phases: {turn: subtract 1 from total}"),
    "text-overflows": (PRINT, f"{PLAIN}cards: {{ox: {{name: {'W' * 60}}}}}"),
    "missing-font": (PRINT, PLAIN + "cards: {ox: {text: \U000f4242}}"),
    "unusable-picture": (PRINT, PLAIN + "cards: {ox: {image: ox.png}}"),
    "set-up-failed": (PRINT, BASE + "phases: {game: deal 1 div count(p1.hand) from deck to piles}"),
}


@pytest.mark.parametrize("code", INPUTS)
def test_a_code_is_given_and_only_a_warning_can_be_silenced(code, run):  # noqa: F811
    command, files = INPUTS[code]
    path = write(Path(), files if isinstance(files, dict) else {"game.yaml": files})
    heading = re.compile(rf"^\S+ {'warning' if code in WARNINGS else 'error'}: .* \[{code}\]$", re.MULTILINE)
    assert heading.search(run(f"{command} game.yaml").stderr)
    if code in WARNINGS or command == TEST:
        path.write_bytes(
            b"".join(b"%s  # allow: %s\n" % (line, code.encode()) for line in path.read_bytes().splitlines())
        )
        assert bool(heading.search(run(f"{command} game.yaml").stderr)) == (code not in WARNINGS)


def test_no_code_is_left_without_an_input():
    """The catalogue's own test holds that each file gets the codes that it names."""
    texts = (path.read_text(encoding="utf-8") for path in BROKEN.glob("*/*.yaml"))
    in_catalogue = {code for text in texts for code in re.findall(r"### [^«]*?(\S+) «", text)}
    assert in_catalogue | INPUTS.keys() == set(Code)


def test_each_code_has_one_entry_among_the_errors_or_the_warnings():
    page = (ROOT / "docs/errors.md").read_text(encoding="utf-8").partition("\n## Codes\n")[2]
    entries = [
        (code, section.startswith("Warnings"))
        for section in page.split("\n### ")
        for code in re.findall(r"^\| `(\S+)` \| \S.* \|$", section, re.MULTILINE)
    ]
    assert sorted(entries) == sorted((code, code in WARNINGS) for code in Code)


def test_every_code_has_the_hyphen_that_tells_it_from_a_reason():
    assert [code for code in Code if not re.fullmatch("[a-z]+(-[a-z]+)+", code)] == []


def test_the_source_builds_no_diagnostic_without_a_code():
    """Other programs may, so mypy cannot refuse it."""
    bare = [
        f"{path}:{node.lineno}"
        for path in [*ROOT.glob("dsl/**/*.py"), *ROOT.glob("interpreter/**/*.py")]
        if "Diagnostic(" in (text := path.read_text(encoding="utf-8"))
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Diagnostic"
    ]
    assert bare == []


def test_a_program_may_still_build_one_without_a_code():
    found = Diagnostic(Span(Source("mine", ""), 0, 0), "odd", "mend it", "warning", ("see",))
    assert (found.code, str(found)) == (None, "mine:1:1: warning: odd\n  note: see\n  help: mend it")


def test_programs_are_given_the_code(run):  # noqa: F811
    Path("game.yaml").write_text(BASE + "define: {a: hnad}")
    checked = json.loads(run("check game.yaml --json").stdout)
    piped = json.loads(run("pipe", input='{"op": "describe", "game": "game.yaml"}\n').stdout)["error"]
    assert [each["diagnostics"][0]["code"] for each in (checked, piped)] == ["unknown-name"] * 2
