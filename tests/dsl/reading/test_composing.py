import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from dsl.diagnostics import Report
from dsl.reading import Files, composing, read_file, read_text
from tests.dsl.helpers import GAMES, plain, write


def read(text):
    report = Report()
    node = read_text(text, "test.yaml", report)
    assert report.diagnostics == []
    return node


@pytest.mark.parametrize(
    "text",
    [
        "key: é😀 + needle",
        "key: one +\n  two +\n\n   needle",
        "key: &name needle\nother: *name",
        "key: 'it''s\n  a needle'",
        'key: "\\t\\u00e9 \\"a\\" \\\n   \\n needle"',
        "key: |  # needles\n  one\n    two needle\n",
        "key: >-\n\n  one\n  two\n\n  three needle\n",
        "key: >2\n     one\n  needle\n",
        "key:\t“a needle”",
    ],
)
def test_a_word_is_found_where_it_stands_in_every_style(text):
    scalar = read(text).get("key")
    start = scalar.text.index("needle")
    span = scalar.part(start, start + 6)
    assert (span.start, span.text) == (text.rindex("needle"), "needle")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("ab1 \n'\"\\é:#-", min_size=1, max_size=60), st.sampled_from([None, "'", '"', "|", ">"]))
def test_every_letter_of_a_dumped_text_is_found(text, style):
    dumped = yaml.safe_dump({"key": "x" + text}, default_style=style, width=12, allow_unicode=True)
    scalar = read(dumped).get("key")
    assert scalar.text.rstrip("\n") == ("x" + text).rstrip("\n")
    letters = [(n, char) for n, char in enumerate(scalar.text) if char.isalnum()]
    assert [scalar.part(n, n + 1).text for n, _ in letters] == [char for _, char in letters]


def test_scalars_stay_as_written():
    assert plain(read("[no, on, 010, 1:30, 1e3, 2024-01-01, ~]")) == [
        "no",
        "on",
        "010",
        "1:30",
        "1e3",
        "2024-01-01",
        "",
    ]


def test_merge_keys_yield_to_the_mappings_own_and_to_earlier_ones():
    tree = plain(read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  z: 3\n  <<: [*a, *b]\n"))
    assert tree["c"] == {"x": "1", "y": "1", "z": "3"}


CLEAN = "name: Café à 5 €\nlist:\n  - one\n  - two  # note\n\ntext: |\n  a\n  b\n"
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "crlf twice over": CLEAN.replace("\n", "\r\r\n").encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("é", "e\u0301").encode(),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "zero-width spaces": CLEAN.replace("one", "o\u200bne").encode(),
    "long dashes as bullets": CLEAN.replace("- ", "\u2013 ").encode(),
    "curly quotes": CLEAN.replace("one", "“one”").encode(),
    "tabs between words": CLEAN.replace(": ", ":\t").replace("- ", "-\t").replace("\n\n", "\n\t\n").encode(),
    "document markers": f"---\n{CLEAN}...\n---\n".encode(),
    "end-of-file mark": CLEAN.encode() + b"\x1a",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way, tmp_path):
    (tmp_path / "a.yaml").write_bytes(SAVED[way])
    report = Report()
    node = read_file(tmp_path / "a.yaml", Files(), report)
    assert plain(node) == {"name": "Café à 5 €", "list": ["one", "two"], "text": "a\nb"}
    assert [found.span.text for found in report.diagnostics] == (["Café"] if way == "windows-1252" else [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("name: x\nby: Šťastný".encode("cp1250"), "line 2 is not text in the encoding Windows-1252"),
        ("name: Café\n".encode() + "by: Zoé".encode("cp1252"), "line 2"),
        ("name: x".encode("utf-16")[:-1], "UTF-16"),
        (b"{\\rtf1\\ansi name: x}", "rich text"),
        (b"PK\x03\x04", "zipped"),
        (b"name: a\x00b", "U+0000"),
    ],
)
def test_what_is_not_text_in_a_known_encoding_is_refused(data, cause, tmp_path):
    (tmp_path / "a.yaml").write_bytes(data)
    report = Report()
    assert read_file(tmp_path / "a.yaml", Files(), report) is None
    assert cause in report.diagnostics[0].message


@pytest.mark.parametrize(
    ("data", "word"),
    [
        ("name: Морская соль".encode("cp1251"), "Ìîðñêàÿ"),
        ("name: Café\n".encode() + "by: Zoé and me\n".encode("cp1252"), "CafÃ©"),
        (b"# padding\n" * 60_000 + "name: Möwe\n".encode("cp1252"), "Möwe"),
    ],
    ids=["another encoding", "two encodings", "late in a long file"],
)
def test_a_file_that_is_not_unicode_gets_one_warning_with_a_word_as_it_was_read(data, word, tmp_path):
    report = Report()
    read_file(write(tmp_path, {"a.yaml": data}), Files(), report)
    (found,) = report.diagnostics
    assert (found.doubt, found.span.text, f"`{word}`" in found.message) == (True, word, True)


@pytest.mark.parametrize(
    "start", ["# padding\n" * 60_000, "BM: 1\n", "# coding: cp1252\n"], ids=["long", "magic", "claim"]
)
def test_utf_8_is_read_as_such_however_the_file_begins(start, tmp_path):
    report = Report()
    node = read_file(write(tmp_path, {"a.yaml": start + "name: Möwe\n"}), Files(), report)
    assert (node.get("name").text, report.diagnostics) == ("Möwe", [])


@pytest.mark.parametrize("space", ["", " "])
def test_a_full_width_colon_is_named_after_any_key(space):
    text = (GAMES / "kuhn.yaml").read_text(encoding="utf-8")
    colons = list(re.finditer(r"(?m)(?:^[ -]*|\{|, )[\w.]+(: ?)", text))
    assert len(colons) > 80
    for colon in colons:
        report = Report()
        read_text(f"{text[: colon.start(1)]}\uff1a{space}{text[colon.end(1) :]}", "test.yaml", report)
        (found,) = report.diagnostics
        assert (found.span.start, "full-width colon" in found.message) == (colon.start(1), True)


def test_a_full_width_colon_may_stand_in_a_text_or_an_actions_name():
    text = "text: 効果\uff1a引く\n攻撃\uff1a強: {say: a\uff1ab}\noffered: [攻撃\uff1a強]\n"
    assert plain(read(text)) == yaml.safe_load(text)


def test_a_long_run_of_accents_is_kept():
    assert len(read("a: q" + "\u0301\u0323" * 100_000).get("a").text) == 200_001


def test_places_stay_exact_after_repairs():
    text = "a:1\nsay: Score: it's {needle}\nb: {n: max(1, 2), last: thread}\n"
    report = Report()
    node = read_text(text, "test.yaml", report)
    assert plain(node) == {"a": "1", "say": "Score: it's {needle}", "b": {"n": "max(1, 2)", "last": "thread"}}
    assert [(found.line, found.column) for found in report.diagnostics] == [(1, 2), (2, 11), (3, 13)]
    assert node.get("say").part(13, 19).text == "needle"
    assert node.get("b").get("last").span.text == "thread"


def test_the_pure_python_parser_gives_the_same_tree(monkeypatch):
    text = (GAMES / "kuhn.yaml").read_text(encoding="utf-8")
    expected = plain(read(text))
    monkeypatch.setattr(composing, "LOADER", yaml.BaseLoader)
    assert plain(read(text)) == expected
