"""What is refused. How soon, and in how much memory, is measured by benchmarks/limits.py."""

import re

import pytest

from dsl import limits
from interpreter import RulesError, load
from tests.dsl import boundaries
from tests.dsl.helpers import GAMES, diagnostics_of, rules_of, write
from tests.dsl.oversized import GAME, OVERSIZED, chain, lines, many_cards, many_rows, one

PAGE = (GAMES.parent / "docs/limits.md").read_text(encoding="utf-8")
STATED = {name: int(most.replace(",", "")) for most, name in re.findall(r"\| (-?[0-9,]+) \| `(\w+)` \|", PAGE)}


def refusal(files, folder):
    """Why the game does not load or start; None if it does."""
    try:
        load(write(folder, files)).start(seed=1)
    except RulesError as error:
        return error.diagnostics[0].message
    return None


@pytest.mark.parametrize("name", OVERSIZED)
def test_past_a_limit_the_refusal_names_it(name, tmp_path):
    build, cause = OVERSIZED[name]
    found = diagnostics_of(write(tmp_path, build()))
    assert (found[0].severity, cause in found[0].message) == ("error", True)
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


def test_the_docs_state_every_limit_and_each_is_tested():
    assert {name: value for name, value in vars(limits).items() if name.isupper()} == STATED
    assert {name for name, _, _ in boundaries.BOUNDARIES} | {
        "DIAGNOSTICS",
        "WORK",
        "STEP_WORK",
        "WRITTEN_OUT",
    } == STATED.keys()


@pytest.mark.parametrize(
    ("name", "build", "cause"), boundaries.BOUNDARIES, ids=[row[0] for row in boundaries.BOUNDARIES]
)
def test_a_game_may_reach_the_stated_figure_but_not_pass_it(name, build, cause, tmp_path):
    figure = STATED[name]
    assert refusal(build(figure), tmp_path) is None
    assert cause in refusal(build(figure + (1 if figure > 0 else -1)), tmp_path)


def test_loops_nest_as_deep_as_stated(tmp_path):
    depth = int(re.search(r"Loops nest at most (\d+) deep", PAGE)[1])
    assert refusal(boundaries.nested_loops(depth), tmp_path) is None
    assert "loops nest" in refusal(boundaries.nested_loops(depth + 1), tmp_path)


def test_conditions_nest_as_deep_as_stated(tmp_path):
    depth = int(re.search(r"and conditions (\d+)", PAGE)[1])
    assert refusal(boundaries.nested_conditions(depth), tmp_path) is None
    assert "conditions nest" in refusal(boundaries.nested_conditions(depth + 1), tmp_path)


def test_definitions_are_written_out_up_to_the_stated_figure(tmp_path):
    # A copy takes at least one operation, and fewer than 64.
    doublings = STATED["WRITTEN_OUT"].bit_length()
    assert refusal(boundaries.doubled(doublings - 7), tmp_path) is None
    assert f"{STATED['WRITTEN_OUT']:,}" in refusal(boundaries.doubled(doublings), tmp_path)


def test_steps_that_are_written_once_never_reach_that_figure(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WRITTEN_OUT", 500)
    step = "    - set total to count(deck where it.kind == a) + {n} * max(total, 3) div (total + 1)\n"
    assert refusal(boundaries.playing(lines(step, 500)), tmp_path) is None


def test_a_list_variable_holds_twice_the_cards_of_a_large_deck(tmp_path):
    cards = STATED["VARIABLE_ITEMS"]
    assert refusal(boundaries.variable_items(2 * cards, cards), tmp_path) is None
    assert f"{2 * cards:,} items" in refusal(boundaries.variable_items(2 * cards + 1, cards), tmp_path)


@pytest.mark.parametrize(
    ("severity", "line"),
    [("error", "  v{n}: {{type: nmuber}}\n"), ("warning", "  v{n}: {{}}\n")],
    ids=["errors", "warnings"],
)
def test_so_many_mistakes_are_reported_and_no_more(severity, line, tmp_path):
    most = STATED["DIAGNOSTICS"]
    for made, reported in ((most - 1, most - 1), (most, most), (most + 1, most)):
        found = diagnostics_of(write(tmp_path, one(f"{GAME}variables:\n{lines(line, made)}")))
        assert [each.severity for each in found] == [severity] * reported


def test_steps_spend_the_work_at_the_stated_price(tmp_path):
    steps = STATED["WORK"] // STATED["STEP_WORK"]
    # The phase and the loop cost a few steps themselves.
    assert refusal(boundaries.step(f"{{repeat: add 1 to total, times: {steps - 3}}}"), tmp_path) is None
    assert "for ever" in refusal(boundaries.step(f"{{repeat: add 1 to total, times: {steps + 1}}}"), tmp_path)


def test_an_item_of_a_list_spends_one_of_the_work(tmp_path):
    def items(thousands):
        return boundaries.step(
            f"set total to sum(sum(b mod a for b in 1..total + 999) for a in 1..total + {thousands})"
        )

    most = STATED["WORK"] * 3 // 2
    assert refusal(items(most // 1_000 - 1), tmp_path) is None
    assert f"{STATED['WORK']:,}" in refusal(items(most // 1_000 + 1), tmp_path)


def test_a_long_file_is_refused_at_the_first_line_that_nests_too_deeply(tmp_path):
    (found,) = diagnostics_of(write(tmp_path, OVERSIZED["many deep lines"][0]()))
    assert found.line == 7
