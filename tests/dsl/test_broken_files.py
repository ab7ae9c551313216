"""The catalogue of mistakes. Each file in `broken/` says what it must get, and it must get nothing else.

A comment `### CODE «UNDERLINED» MESSAGE ... HELP` stands on the offending line, with `warning` first for a warning. One
for another file begins with `FILE:LINE:COLUMN`. The comments are taken out before the file is read.
"""

import re
from pathlib import Path

import pytest

from tests.dsl.helpers import diagnostics_of

BROKEN = Path(__file__).with_name("broken")
CATALOGUE = sorted(BROKEN.glob("*/*.yaml"))


def as_comment(found, path):
    place = "" if found.file == str(path) else f"{Path(found.file).name}:{found.line}:{found.column} "
    severity = "warning " if found.severity == "warning" else ""
    underlined = found.span.text.partition("\n")[0]
    comment = f"{place}{severity}{found.code} «{underlined}» {found.message}" + (
        f" ... {found.help}" if found.help else ""
    )
    return 0 if place else found.line, comment


@pytest.mark.parametrize("path", CATALOGUE, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_broken_file_gets_its_messages_and_no_others(path):
    lines = [re.split(r" *### ", line) for line in path.read_text(encoding="utf-8").splitlines()]
    expected = [
        (0 if re.match(r"\S+:\d+:\d+ ", comment) else number, comment)
        for number, (_, *comments) in enumerate(lines, 1)
        for comment in comments
    ]
    found = diagnostics_of(path, overrides={str(path): "".join(f"{text}\n" for text, *_ in lines)})
    assert expected
    assert sorted(as_comment(each, path) for each in found) == sorted(expected)


def test_the_base_of_the_catalogue_is_sound():
    assert diagnostics_of(BROKEN / "base.yaml") == []


@pytest.mark.parametrize(
    ("name", "note"),
    [("yaml/duplicate-key", "duplicate-key.yaml:3:3"), ("variants/remove-what-is-used", "base.yaml:22:22")],
)
def test_a_mistake_with_two_places_names_both(name, note):
    (found,) = diagnostics_of(BROKEN / f"{name}.yaml")
    assert found.notes[0].endswith(note)
