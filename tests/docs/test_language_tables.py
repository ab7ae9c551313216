"""The tables of the language's pages come from the code. UPDATE_DOCS=1 rewrites them."""

import os
import re
from pathlib import Path

import pytest

from dsl import format
from dsl.builtins import BUILTINS, RESERVED
from dsl.steps import LineStep

PAGES = [Path(__file__).parents[2] / "docs" / name for name in ("language.md", "cards.md")]
GENERATED = re.compile(r"<!-- (?!end)(\w+)(?:: (\w+))? -->\n.*?<!-- end -->", re.DOTALL)


def table(heads, rows):
    return "\n".join("| " + " | ".join(row) + " |" for row in [heads, ["---"] * len(heads), *rows])


def keys_table(record):
    def meaning(key):
        words = key.shape.choices if isinstance(key.shape, format.Words) else ()
        choices = " One of " + ", ".join(f"`{word}`" for word in words) + "." if words else ""
        return key.help + choices + (" Required." if key.required else "")

    return table(["key", "meaning"], [[f"`{name}`", meaning(key)] for name, key in record.keys.items()])


def builtins_table():
    def forms(builtin):
        joint = "" if builtin.is_function else ": "
        return "<br>".join(f"`{builtin.word}{joint}{signature}`" for signature in builtin.signatures)

    return table(["built-in", "gives"], [[forms(builtin), builtin.help] for builtin in BUILTINS.values()])


def generated(match):
    what, name = match.groups()
    text = {
        "keys": lambda: keys_table(getattr(format, name)),
        "step": lambda: keys_table(format.STEPS[name]),
        "builtins": builtins_table,
        "lines": lambda: table(["step", "does"], [[f"`{w}`", does] for k in LineStep for w, does in k.ways.items()]),
        "reserved": lambda: " ".join(f"`{word}`" for word in sorted(RESERVED)),
    }[what]()
    return f"{match[0].splitlines()[0]}\n{text}\n<!-- end -->"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_tables_are_current(page):
    current = GENERATED.sub(generated, page.read_text(encoding="utf-8"))
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(current, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == current, f"run UPDATE_DOCS=1 pytest tests/docs/{Path(__file__).name}"


def test_every_step_is_described():
    page = "".join(each.read_text(encoding="utf-8") for each in PAGES)
    assert [word for word in format.STEPS if f"<!-- step: {word} -->" not in page] == []
    assert "<!-- lines -->" in page
