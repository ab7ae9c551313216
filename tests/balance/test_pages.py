"""The lab's pages, as a reader would follow them."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from interpreter.cli import main

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_guides_commands_run_and_print_the_rows_that_it_quotes(tmp_path, monkeypatch):
    """Training has tests of its own, so random bots stand in, and `train` only has its flags read."""
    monkeypatch.chdir(tmp_path)
    Path("cheap-smithy.yaml").write_text(blocks("designers-guide.md", "yaml")[0], encoding="utf-8")
    printed = ""
    for command in blocks("designers-guide.md", "sh"):
        words = shlex.split(re.sub(r" --games \d+| --html \S+| --bots \S+", "", command))[1:]
        result = CliRunner().invoke(
            main, [*words, *(["--help"] if words[0] == "train" else ["--games", "100" if "--power" in words else "3"])]
        )
        assert result.exit_code == 0, result.output
        printed += result.stdout
    quoted = re.findall(r"^  (\S.*?)  ", "".join(blocks("designers-guide.md", "text")), re.MULTILINE)
    assert len(quoted) > 5
    assert [label for label in quoted if label not in printed] == []


def test_the_references_python_runs(capsys):
    exec(blocks("balance.md", "python")[0], {})
    printed = capsys.readouterr().out
    assert "'rounds'" in printed
    assert printed.endswith("call_at=8\n")
