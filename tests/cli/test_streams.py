import json
import os
import subprocess
import sys

import pytest

NOISY_BOT = """\
import atexit, os
print("imported")
atexit.register(print, "leaving")
class Bot:
    def choose(self, view, decision, sample):
        print("choosing")
        os.write(1, b"as C would\\n")
        return decision.moves[0]
"""
SHARING = """\
from interpreter.balance import running
from interpreter.cli import main
running.Run._is_worth_sharing = lambda run: True
main()
"""


@pytest.mark.parametrize("line", ["coins.yaml", "simulate coins.yaml -n 4 -j 2"])
def test_what_a_bot_prints_goes_to_standard_error_with_json(spawn, coins, tmp_path, line):
    (tmp_path / "noisy.py").write_text(NOISY_BOT)
    out, err = spawn(f"{line} --bots noisy:Bot --json", program=["-c", SHARING]).communicate()
    assert json.loads(out)["players"] == 2
    assert "imported" in err and "leaving" in err
    assert err.count("choosing") == err.count("as C would") == (24 if "simulate" in line else 6)


def test_a_program_that_calls_the_command_keeps_its_standard_output(spawn, coins, tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY_BOT.replace("os.write(1", "os.write(2"))
    program = "from interpreter.cli import main; main(standalone_mode=False); print('after')"
    first, *rest = spawn("coins.yaml --bots noisy:Bot --json", program=["-c", program]).communicate()[0].splitlines()
    assert (json.loads(first)["players"], rest) == (2, ["after", "leaving"])


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("pipe <&-", 0),
        ("lsp <&- >&-", 0),
        ("kuhn --human 1 --bots random <&- >&-", 0),
        ("cards kuhn --csv >&-", 0),
        ("simulate kuhn -n 5 --engine python --json >&- 2>&-", 0),
        ("check nothing.yaml <&- >&- 2>&-", 1),
    ],
)
def test_a_closed_stream_is_like_the_null_device(line, status):
    result = subprocess.run(["sh", "-c", f'"$0" -m interpreter {line}', sys.executable], capture_output=True, text=True)
    assert (result.returncode, "error" in result.stderr.lower()) == (status, False), result.stderr
