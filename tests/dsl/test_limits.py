"""What is refused. How soon, and in how much memory, is measured by benchmarks/limits.py."""

import re

import pytest

from dsl import limits
from tests.dsl.helpers import GAMES, diagnostics_of, rules_of, write
from tests.dsl.oversized import GAME, OVERSIZED, chain, lines, many_cards, many_rows, one


@pytest.mark.parametrize("name", OVERSIZED)
def test_past_a_limit_the_refusal_names_it(name, tmp_path):
    build, refusal = OVERSIZED[name]
    found = diagnostics_of(write(tmp_path, build()))
    assert (found[0].severity, refusal in found[0].message) == ("error", True)
    assert len(found) <= limits.DIAGNOSTICS


@pytest.mark.parametrize("build", [many_cards, many_rows])
def test_two_thousand_unlike_cards_load(build, tmp_path):
    assert len(rules_of(write(tmp_path, build(2_000))).faces) == 2_000


def test_five_megabytes_load(tmp_path):
    examples = lines("  - name: example {n} " + "and so on " * 100 + "\n    expect: true\n", 5_000)
    path = write(tmp_path, one(f"{GAME}examples:\n{examples}"))
    assert path.stat().st_size > 5_000_000
    assert len(rules_of(path).examples.items) == 5_000


def test_the_longest_chain_of_variants_loads(tmp_path):
    files = chain(limits.EXTENDS_DEPTH, GAME + "define: {n: 1}", "define: {n: base + 1}")
    assert rules_of(write(tmp_path, files)).definitions["n"].body.span.text == "base + 1"


def test_the_docs_state_every_limit():
    page = (GAMES.parent / "docs/limits.md").read_text(encoding="utf-8")
    stated = {name: most for most, name in re.findall(r"\| (-?[0-9,]+) \| `(\w+)` \|", page)}
    actual = {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
    assert stated == actual
