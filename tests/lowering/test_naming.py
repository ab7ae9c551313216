"""`with` names a value inside an expression."""

import pytest

from interpreter import RulesError, load


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("n * n with n as count(deck) + 1", 16),
        ("a + b with a as 2, b as a * 10", 22),
        ("(sum(high.value) - c.value with high as deck where it.value >= c.value) for c in deck", [5, 3, 0]),
        ("(n with n as n + 1) for n in 1..2", [2, 3]),
        ("with + 1 with with as 1", 2),
    ],
)
def test_a_named_value_is_known_to_its_expression(expression, value):
    assert load("kuhn").start(at=None).evaluate(expression) == value


def test_the_name_ends_with_its_brackets():
    with pytest.raises(RulesError, match="unknown name `n`"):
        load("kuhn").start(at=None).evaluate("(n with n as 1) + n")
