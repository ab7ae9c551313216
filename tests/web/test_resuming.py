"""A table outlives its process. KILLS=200 kills it more often."""

import http.client
import json
import os
import random
import sqlite3
import stat
import threading
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from interpreter.cli import main
from interpreter.web.storage import Archive
from tests.web.hosting import Visitor, edit, eventually


def recording(served):
    return json.loads(served.designer.post("recording")[1]["text"])


def test_no_acknowledged_move_is_lost_to_kill_9(serve):
    served = serve("six-nimmt", "--set", "limit=9999", "--human", "1,2", "-p", 3, "--pace", 0, "--port", 0)
    seats, dice, acknowledged = [served.links["p1"], served.links["p2"]], random.Random(1), [[], []]

    def play(seat):
        try:
            while True:
                shown = seats[seat].look()
                if shown["question"]:
                    move = shown["view"]["decision"]["moves"][0]["text"]
                    if seats[seat].post("move", seat=seat, question=shown["question"], move=move)[0] == 200:
                        acknowledged[seat].append(f"p{seat + 1}: {move}")
        except (OSError, http.client.HTTPException):
            pass

    for _ in range(int(os.environ.get("KILLS", 4))):
        made, threads = len(acknowledged[0]), [threading.Thread(target=play, args=(seat,)) for seat in (0, 1)]
        for thread in threads:
            thread.start()
        eventually(lambda made=made: len(acknowledged[0]) > made)
        threading.Event().wait(dice.uniform(0, 0.15))
        served.kill()
        for thread in threads:
            thread.join()
        served = serve("six-nimmt", "--resume")
        assert [served.links[name].url for name in ("p1", "p2")] == [seat.url for seat in seats]
        moves = recording(served)["moves"]
        for seat, own in enumerate(acknowledged):
            kept = [move for move in moves if move.startswith(f"p{seat + 1}:")]
            assert kept[: len(own)] == own
            assert len(kept) <= len(own) + 1  # One may have been stored, and not yet acknowledged.
            own[:] = kept


def test_everything_comes_back_and_a_plain_serve_says_that_it_could(serve, duel, tmp_path):
    served = serve(duel, "--human", "1,2", "--set", "prize=4", "--port", 0, "--keep", tmp_path / "games")
    host, ann = served.designer, served.links["invite"].join(1, "Ann")
    host.play("boast 1")
    host.post("undo")
    host.play("boast 2")
    ann.post("note", text="Odd.")
    before = [host.look(), ann.look(), host.post("lines")]
    files = list((tmp_path / "state" / "rules-run" / "tables").rglob("*"))
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o700, 0o600}
    busy = CliRunner().invoke(main, ["serve", str(duel), "--resume", "--no-browser"])
    assert (busy.exit_code, "open in another rules-run" in busy.output) == (1, True)
    served.kill()

    assert f"is unfinished. To carry on with it: rules-run serve {duel} --resume" in serve(duel, "--port", 0).kill()
    again = serve(duel, "--resume")
    assert [host.look(), ann.look(), host.post("lines")] == before
    assert ann.post("move", seat=1, question=before[1]["question"], move="boast 3") == (200, {})
    again.kill()

    edit(duel, "size: 1..3", "size: 1..2")
    serve(duel, "--table", 1)
    assert "keeping 1 of 2 moves" in host.until(lambda shown: shown["designer"]["news"])["designer"]["news"]["text"]


def test_a_table_kept_in_version_1_opens_whole(serve, duel):
    (folder := Archive(duel).folder).mkdir(parents=True)
    with closing(sqlite3.connect(folder / "1.sqlite")) as kept:
        kept.executescript((Path(__file__).parent / "files" / "table-version-1.sql").read_text())
    served = serve(duel, "--resume", "--port", 0)
    assert served.designer.url.endswith("/ZpHTu0beX-gtNSM7nzfN1g/")
    saved = recording(served)
    assert (saved["moves"], saved["options"]) == (["p1: boast 2"], {"prize": "4"})
    shown = Visitor(served.designer.port, "/t/KzvRXwx7fDl0GEPV2cY7QA/").look()
    assert [(note["by"], note["text"]) for note in shown["notes"]] == [("Ann", "Odd.")]
    assert [line["why"] for line in served.designer.post("lines")[1]["lines"]] == ["before an undo"]


def test_what_cannot_be_resumed_is_explained(duel, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))

    def refused(*words):
        result = CliRunner().invoke(main, ["serve", str(duel), "--no-browser", *words])
        assert result.exit_code in (1, 2) and "Traceback" not in result.output
        return result.output

    assert "there is no table of" in refused("--resume")
    assert "its own seats and deal" in refused("--resume", "--seed", "1")
    assert "there is no table 4" in refused("--table", "4")
    storage = Archive(duel).create()
    storage.close()
    assert "it is damaged" in refused("--resume")
    storage.path.write_text("not a table at all, but long enough to be looked at" * 9)
    assert "not a database" in refused("--resume")


def test_a_table_that_cannot_be_stored_still_plays(serve, duel, tmp_path):
    (tmp_path / "state").write_text("a file, where a folder should be")
    served = serve(duel, "--port", 0)
    assert served.designer.play("boast 1") == (200, {})
    assert "warning: this table is not kept on disk" in served.kill()


def test_the_host_is_told_if_the_disk_fails_in_mid_game(host, duel, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    hosted = host(duel, "person person")
    hosted.table.storage = Archive(duel).create()
    hosted.table.storage.close()
    assert hosted.designer.play("boast 1") == (200, {})
    assert "cannot be kept on disk" in hosted.designer.look()["designer"]["problem"]["title"]
