import pytest

from dsl.diagnostics import Report
from dsl.reading import Files, read_game
from tests.dsl.helpers import plain, write


@pytest.fixture
def merge(tmp_path):
    def merged(base, variant, **others):
        files = {"variant.yaml": variant if "extends" in variant else f"extends: base\n{variant}", "base.yaml": base}
        report = Report()
        tree = read_game(write(tmp_path, files | {f"{n}.yaml": text for n, text in others.items()}), Files(), report)
        assert report.diagnostics == []
        return tree

    return merged


def test_names_merge_and_new_ones_follow_the_bases(merge):
    tree = merge("zones: {a: {per: player}, b: {}, c: {}}", "zones: {d: {}, b: remove, a: {visible: all}}")
    assert list(plain(tree)["zones"].items()) == [("a", {"per": "player", "visible": "all"}), ("c", {}), ("d", {})]
    assert [key.layer for key, _ in tree.get("zones").entries.values()] == [0, 0, 1]


def test_tables_lists_and_arguments_are_replaced_whole(merge):
    base = "options: {n: {2: 1, 3: 2}}\nphases: {game: [a, b]}\nactions: {m: {act: {with: {x: a, y: b}, do: c}}}"
    tree = merge(base, "options: {n: {2: 5}}\nphases: {game: [c]}\nactions: {m: {act: {with: {z: a}}}}")
    assert plain(tree) == {
        "options": {"n": {"2": "5"}},
        "phases": {"game": ["c"]},
        "actions": {"m": {"act": {"with": {"z": "a"}, "do": "c"}}},
    }
    assert plain(tree.get("phases").get("game").replaces) == ["a", "b"]


def test_parameters_are_the_variants(merge):
    tree = merge("define: {f(a): a, g(a): a}", "define:\n  f(x, y): base\n  g: remove")
    assert plain(tree) == {"define": {"f(x, y)": "base"}}


def test_a_shared_base_is_applied_once(merge):
    tree = merge(
        "options: {a: 0, b: 0, c: 0}\nexamples: [x]",
        "extends: [one, two]",
        one="extends: base\noptions: {a: 1, c: remove}",
        two="extends: base\noptions: {b: 2, c: remove}",
    )
    assert plain(tree) == {"options": {"a": "1", "b": "2"}}


def test_an_empty_section_changes_nothing(merge):
    assert plain(merge("options: {a: 1}", "options:\n  # a: 2\n")) == {"options": {"a": "1"}}


def test_a_change_does_not_reach_what_shares_an_anchor(merge):
    tree = merge("zones: {a: &z {visible: all}, b: *z}", "zones: {a: {visible: top}}")
    assert plain(tree)["zones"] == {"a": {"visible": "top"}, "b": {"visible": "all"}}


@pytest.mark.parametrize(
    ("base", "variant", "expected"),
    [
        ("most: a", "fewest: b", ["fewest"]),
        ("most: a", "fewest: b, most: c", ["fewest", "most"]),
        ("most: a, fewest: b", "fewest: c", ["most", "fewest"]),
    ],
)
def test_rankings(merge, base, variant, expected):
    assert list(merge(f"winner: {{{base}}}", f"winner: {{{variant}}}").get("winner").entries) == expected


@pytest.mark.parametrize(
    ("base", "variant", "expected"),
    [
        ("vary: {c: [x, y]}", "batches: [{c: z}]", {"batches": [{"c": "z"}]}),
        ("vary: {c: [x]}", "batches: [{n: 1}]", {"vary": {"c": ["x"]}, "batches": [{"n": "1"}]}),
        ("batches: [{c: x}, {c: y}]", "vary: {c: [z]}", {"vary": {"c": ["z"]}}),
        ("c: x, copies: 2", "vary: {c: [y, z]}", {"copies": "2", "vary": {"c": ["y", "z"]}}),
        ("batches: [{n: 1, c: x}, {c: y}]", "n: 5", {"batches": [{"n": "5", "c": "x"}, {"c": "y"}], "n": "5"}),
        ("batches: [{n: 1, c: x}, {n: 2}]", "n: remove", {"batches": [{"c": "x"}, {}]}),
    ],
)
def test_what_a_variant_says_of_a_card_wins(merge, base, variant, expected):
    assert plain(merge(f"cards: {{a: {{{base}}}}}", f"cards: {{a: {{{variant}}}}}"))["cards"]["a"] == expected
