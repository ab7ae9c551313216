import json
import os
import select
import signal
import time
from pathlib import Path

import pytest


def test_a_person_plays_to_the_end_by_number_or_text(run, coins):
    result = run("coins.yaml --human 1 --bots random --seed 1 --json", "1\nGRAB\n" * 3)
    assert "   1  grab\n   2  wait" in result.stderr
    assert sum(json.loads(result.stdout)["scores"]) == 6


def test_wrong_entries_are_asked_again_and_change_nothing(run, coins):
    result = run(
        "coins.yaml --human 1 --bots random --record game.json", f"0\n3\n\n²\n{'9' * 5000}\ngrbb\n?\nlook\nquit\n"
    )
    assert result.exit_code == 0 and result.stdout.count("p1> ") == 9
    assert "from 1 to 2" in result.stdout and "did you mean `grab`" in result.stdout
    assert json.loads(Path("game.json").read_text())["moves"] == []


def test_the_end_of_input_leaves_a_game_that_can_be_resumed(run, coins):
    result = run("coins.yaml --human 1 --bots random --record game.json", "wait\n")
    assert result.exit_code == 0 and "stopped after 2 moves" in result.stderr
    resumed = run(result.stderr.split("to play on: rules-run ")[1], "1\n" * 6)
    assert "p1 waits" in resumed.stdout and resumed.stdout.splitlines()[-1].startswith("seed")


def test_a_seat_sees_only_its_own_card(run):
    shown = run("kuhn --human 1 --seed 2", "?\nlook\n").stdout
    assert "jack" in shown and "king" not in shown and "seed" not in shown


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_two_people_never_share_a_screen_and_ctrl_c_saves(spawn, tmp_path):
    ours, theirs = os.openpty()
    process = spawn("kuhn --human 1,2 --seed 2 --record game.json", stdin=theirs, stdout=theirs)
    os.close(theirs)
    shown = ""
    for prompt, entry in [("Enter. ", "\n"), ("> ", "check\n"), ("Enter. ", "\n"), ("> ", "")]:
        start = len(shown)
        while not shown[start:].endswith(prompt):
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 10_000).decode()
        os.write(ours, entry.encode())
    time.sleep(0.3)  # Python misses a signal that lands just as a read begins.
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130 and "Traceback" not in process.stderr.read()
    os.close(ours)
    screens = [("jack" in screen, "king" in screen) for screen in shown.split("\x1b[3J")]
    assert screens == [(False, False), (True, False), (False, False), (False, True)]
    assert json.loads((tmp_path / "game.json").read_text())["moves"] == ["p1: check"]
