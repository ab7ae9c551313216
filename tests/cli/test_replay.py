import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from interpreter import loads, restore
from interpreter.cli import main
from tests.play.test_api import COUNTING
from tests.saves.playing import shipped


def run(*words, input=None):
    return CliRunner().invoke(main, list(map(str, words)), input=input)


@pytest.fixture
def recording(tmp_path):
    state = shipped("kuhn").start(seed=1, chance={"deck": ["queen", "king"]})
    for move in ("check", "bet", "fold"):
        state.play(move)
    (path := tmp_path / "game.json").write_text(state.to_json())
    return path


def test_a_replay_tells_the_game_as_it_was_told(tmp_path):
    told = run("love-letter", "--seed", 3, "--bots", "random", "--record", path := tmp_path / "game.json")
    assert (told.exit_code, run("replay", path).stdout) == (0, told.stdout)


def test_a_seat_sees_only_its_own_cards(recording):
    assert "king" in run("replay", recording, "--to", 2).stdout
    for flags in ((), ("--json",)):
        shown = run("replay", recording, "--to", 2, "--view", 1, *flags).stdout
        assert ("queen" in shown, "king" in shown, "jack" in shown, "folds" in shown) == (True, False, False, False)


def test_the_moves_are_listed_by_number(recording):
    assert run("replay", recording, "--moves", "--to", 2).stdout == "   1  p1: check\n   2  p2: bet\n"


def test_play_resumes_at_a_move_and_leaves_the_recording_alone(recording, tmp_path):
    before = recording.read_text()
    resumed = run(
        "replay", recording, "--to", 2, "--human", 1, "--record", new := tmp_path / "new.json", input="call\n"
    )
    assert (resumed.exit_code, restore(new.read_text()).result.scores, recording.read_text()) == (0, [-2, 2], before)
    assert json.loads(run("replay", recording, "--to", 1, "--json").stdout)["scores"] is None
    assert sum(json.loads(run("replay", recording, "--to", 1, "--resume", "--json").stdout)["scores"]) == 0


def test_other_rules_go_as_far_as_they_can(recording, tmp_path):
    text = json.loads(recording.read_text())["rules"]["files"][0]["text"].split("\nexamples:")[0]
    (rules := tmp_path / "mine.yaml").write_text(text.replace("fold: {", "quit: {"))
    result = run("replay", recording, "--rules", rules)
    assert (result.exit_code, "p2 bets" in result.stdout) == (1, True)
    assert "move 3 (`p1: fold`) is not legal" in result.stderr
    assert run("replay", recording, "--rules", rules, "--to", 2).exit_code == 0


def test_a_recorded_failure_fails_again(tmp_path):
    save = json.loads(loads(COUNTING).start(seed=1).to_json()) | {"fails": "p1: 0"}
    (path := tmp_path / "game.json").write_text(json.dumps(save))
    result = run("replay", path)
    assert (result.exit_code, "add 1 div n to total" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--to", 4], "the recording has 3 moves"),
        (["--view", 3], "no p3"),
        (["--set", "a=1"], "needs --rules"),
        (["--moves", "--view", 1], "everyone's moves"),
    ],
)
def test_wrong_usage(recording, flags, message):
    result = run("replay", recording, *flags)
    assert (result.exit_code, message in result.stderr, result.stdout) == (2, True, "")


def test_a_bad_file_is_named(recording):
    recording.write_text(recording.read_text()[:300])
    result = run("replay", recording)
    assert (result.exit_code, result.stderr) == (
        1,
        f"error: {recording}: the save is cut short, after 300 characters\n",
    )


def test_a_recording_survives_ctrl_c(tmp_path):
    start = "import signal; signal.signal(2, signal.default_int_handler); from interpreter.cli import main; main()"
    words = ["hearts", "--seed", "1", "--bots", "random", "--human", "4", "--record", path := tmp_path / "game.json"]
    with subprocess.Popen(
        [sys.executable, "-u", "-c", start, *words], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        next(line for line in process.stdout if line.startswith("   1  "))
        process.send_signal(signal.SIGINT)
        assert process.wait(120) == 130
    state = restore(path.read_text())
    assert (len(state.history), [decision.player for decision in state.decisions]) == (9, [3])
