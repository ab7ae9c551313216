"""The pages about the command line are true. In a command's output, `...` stands for any text."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["command-line.md", "examples.md"])
def test_page(run, page):
    blocks = re.findall(r"^```(\w+)\n(.*?)\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    assert len(blocks) > 3
    for language, first, rest in blocks:
        if language == "yaml":
            Path(first.removeprefix("# ")).write_text(f"{first}\n{rest}")
        elif language == "python":
            exec(f"{first}\n{rest}", {})
        else:
            shown = run(first.removeprefix("$ rules-run ")).output
            parts = re.split(r"(?m)^\.\.\.\n|\.\.\.", rest)
            assert re.match(".*".join(map(re.escape, parts)), shown, re.DOTALL), shown
