"""Finished games are kept with their notes, and `replay` shows them."""

import json

from click.testing import CliRunner

from interpreter import restore
from interpreter.cli import main

NASTY = "<b>=1+1</b> \x1b[2J\nsecond line"


def replay(*words):
    return CliRunner().invoke(main, ["replay", *map(str, words)])


def test_a_finished_game_is_kept_with_its_notes(host, duel, tmp_path):
    folder = tmp_path / "play" / "tests"
    hosted = host(duel, "person person", keep=folder)
    designer, ann = hosted.designer, hosted.join(1, "Ann")
    designer.play("boast 1")
    first = ann.look()["events"][-1]["index"]
    ann.play("boast 2")
    ann.post("note", text=NASTY, event=first)
    designer.play("boast 3")
    designer.post("note", text="Too strong?")
    designer.post("undo")
    assert [[note["text"] for note in each.look()["notes"]] for each in (designer, ann, hosted.onlooker)] == [
        ["Too strong?"],
        [NASTY],
        [],
    ]
    assert not folder.exists()
    designer.play("boast 1")
    ann.play("boast 1")
    ann.post("note", text="Fun.")
    assert [(note["by"], note["after"]) for note in designer.look()["notes"]] == [
        ("Ann", "p1: boast 1"),
        ("p1", "p2: boast 2"),
        ("Ann", "p2: boast 1"),
    ]
    [kept] = folder.iterdir()
    assert restore(kept.read_text()).over
    assert replay(kept, "--moves").output.splitlines() == [
        "   1  p1: boast 1",
        "      | note by Ann: <b>=1+1</b> \ufffd[2J",
        "      | second line",
        "   2  p2: boast 2",
        "      | note by p1, on a move that was taken back: Too strong?",
        "   3  p1: boast 1",
        "   4  p2: boast 1",
        "      | note by Ann: Fun.",
    ]
    told = replay(kept).output
    assert told.index("p2 is Ann") < told.index("p1 boasts 1") < told.index("second line") < told.index("p2 boasts 2")
    assert ("Too strong" in replay(kept, "--view", 2).output, "Fun." in replay(kept, "--view", 2).output) == (
        False,
        True,
    )
    assert [note["move"] for note in json.loads(replay(kept, "--json", "--to", 2).output)["notes"]] == [1, 2]

    assert replay(kept, "--resume", "--record", kept).exit_code != 0
    assert replay(kept, "--record", kept).exit_code == 0
    assert "Fun." in replay(kept).output
    ann.post("rematch")
    for visitor in (designer, ann) * 2:
        visitor.play("boast 1")
    assert len(list(folder.iterdir())) == 2


def test_bad_notes_are_refused(host, duel, tmp_path):
    hosted = host(duel, "person person")
    assert [hosted.seat(0).post("note", text=text)[0] for text in (" ", "x" * 1_001, 7, "\ud800")] == [
        400,
        400,
        400,
        200,
    ]
    assert hosted.onlooker.post("note", text="Hello")[0] == 403
    save, file = json.loads(hosted.designer.post("recording")[1]["text"]), tmp_path / "game.json"
    file.write_text(json.dumps(save))
    assert "note by p1: \ufffd" in replay(file).output
    for notes, words in [
        ([{"move": 5, "text": ""}], "a move that the save lacks"),
        ([{"move": 0}], "`table.notes.text` is missing"),
        (3, "should be a list"),
    ]:
        file.write_text(json.dumps(save | {"table": {"notes": notes}}))
        assert words in replay(file).output


def test_a_folder_that_cannot_be_written_is_refused_at_the_start(duel):
    result = CliRunner().invoke(main, ["serve", "kuhn", "--no-browser", "--port", "0", "--keep", str(duel)])
    assert (result.exit_code, "duel.yaml" in result.output) == (1, True)
