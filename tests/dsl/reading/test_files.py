import json
import os
from pathlib import Path

import pytest

from dsl.diagnostics import Report
from dsl.reading import Files, read_bundle, read_game, read_game_text
from tests.dsl.helpers import GAMES, plain, rules_of, write


def read(path, files):
    report = Report()
    tree = read_game(path, files, report)
    return plain(tree) if tree else str(report.diagnostics[0])


def test_a_file_beside_wins_over_a_shipped_game_unless_it_is_the_file_itself(tmp_path):
    path = write(tmp_path, {"mine.yaml": "extends: seasalt", "seasalt.yaml": "extends: seasalt\nname: Mine"})
    tree = read(path, Files(GAMES))
    assert tree["name"] == "Mine"
    assert "crab" in tree["cards"]


def test_a_shipped_variant_is_found_by_name_and_a_windows_path_is_followed(tmp_path):
    path = write(tmp_path, {"mine.yaml": "extends: sub\\other.yaml", "sub/other.yaml": "extends: extra-salt"})
    assert "starfish" in read(path, Files(GAMES))["cards"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone.yaml", "no such file"), ("", "a folder"), ("empty.yaml", "is empty"), ("list.yaml", "holds a list")],
)
def test_what_is_no_game_says_why(tmp_path, name, cause):
    write(tmp_path, {"empty.yaml": "# nothing\n", "list.yaml": "- a"})
    assert cause in read(tmp_path / name, Files())


@pytest.mark.parametrize("line", ["extends: ../out.yaml", "extends: link.yaml", "extends: {}/out", "cards: ../out.csv"])
def test_nothing_outside_the_root_is_read(tmp_path, line):
    path = write(tmp_path, {"in/a.yaml": line.format(tmp_path), "out.yaml": "name: x", "out.csv": "kind\nx"})
    (tmp_path / "in/link.yaml").symlink_to(tmp_path / "out.yaml")
    assert isinstance(read(path, Files(GAMES)), dict)
    assert "cannot read" in read(path, Files(GAMES, root=tmp_path / "in"))


def test_a_refusal_does_not_tell_what_exists_outside_the_root(tmp_path):
    path = write(tmp_path, {"in/a.yaml": "extends: ../out.yaml"})
    before = read(path, Files(GAMES, root=path.parent))
    write(tmp_path, {"out.yaml": "name: x"})
    assert read(path, Files(GAMES, root=path.parent)) == before


def test_the_standard_deck_is_found_by_name_from_inside_a_root(tmp_path):
    text = "extends: standard-52\nname: Snap\nplayers: 2\nzones: {deck: {}}\nphases: {game: shuffle deck}"
    faces = rules_of(write(tmp_path, {"snap.yaml": text}), root=tmp_path).faces
    assert (len(faces), faces[34].text, faces[-1].text) == (52, "hearts 10", "spades A")


def test_shipped_games_may_be_extended_from_inside_a_root(tmp_path):
    assert "crab" in read(write(tmp_path, {"a.yaml": "extends: seasalt"}), Files(GAMES, root=tmp_path))["cards"]


def test_text_without_a_folder_reads_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = write(tmp_path, {"a.yaml": "name: x"})
    for reference in ("a.yaml", path, "../games/seasalt"):
        assert read_game_text(f"extends: {reference}", "<text>", None, Files(GAMES), Report()) is None
    assert read_game_text("extends: seasalt", "<text>", None, Files(GAMES), Report())


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_reference_to_a_pipe_does_not_wait(tmp_path):
    os.mkfifo(tmp_path / "pipe.yaml")
    assert "cannot read" in read(write(tmp_path, {"a.yaml": "extends: pipe.yaml"}), Files())


def test_unsaved_text_is_read_and_missing_files_are_watched(tmp_path):
    path = write(tmp_path, {"a.yaml": "extends: b", "b.yaml": "name: saved"})
    assert read(path, Files(overrides={str(tmp_path / "b.yaml"): "name: typed"})) == {"name": "typed"}
    files = Files()
    read(write(tmp_path, {"a.yaml": "cards: deck.csv"}), files)
    assert files.paths == [path, tmp_path / "deck.csv"]


def test_a_bundle_holds_the_game_without_its_paths(tmp_path):
    sheet = "kind,copies\ncafé,2".encode("utf-16")
    path = write(tmp_path, {"a.yaml": "extends: [sub/a, kuhn]", "sub/a.yaml": "cards: d.csv", "sub/d.csv": sheet})
    files = Files(GAMES)
    expected = read(path, files)
    stored = json.dumps(files.bundle())
    for file in tmp_path.rglob("*.*"):
        Path.unlink(file)
    assert str(tmp_path) not in stored
    assert str(GAMES) not in stored
    assert plain(read_bundle(json.loads(stored), Report())) == expected


@pytest.mark.parametrize(
    "bundle",
    [
        None,
        {"version": 2, "files": []},
        {"version": 1, "files": []},
        {"version": 1, "files": [{"name": "a", "text": 3}]},
        {"version": 1, "files": [{"name": "a", "base64": "é"}]},
        {"version": 1, "files": [{"name": "a", "text": "extends: b", "refers": {"b": 1}}]},
        {"version": 1, "files": [{"name": "a", "text": "extends: b", "refers": {"b": 0}}]},
        {"version": 1, "files": [{"name": "a", "text": f"extends: {GAMES / 'kuhn.yaml'}"}]},
    ],
)
def test_a_damaged_bundle_is_a_diagnostic(bundle):
    report = Report()
    assert read_bundle(bundle, report) is None
    assert report.errors == 1
