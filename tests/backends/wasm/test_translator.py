"""Kernel code means natively what it means on CPython, or is refused with its line.

TRANSLATOR_MODULES=2000 makes the comparison a long hunt.
"""

import itertools
import os
import random
import textwrap
import traceback

import pytest

from interpreter.backends.wasm.checks import SubsetError
from interpreter.engines import run_kernel
from interpreter.kernel.board import SNAPSHOTS
from interpreter.kernel.playouts import Playouts
from tests.backends.wasm import generated
from tests.backends.wasm.compiling import KUHN, module_of, native


def both_ways(source, folder, entries):
    runner = native(module_of(source, folder).Kernel, [*entries, "state"])
    reference = generated.limited(source)

    def agree(name, *arguments):
        """Whether the call stayed inside the subset."""
        try:
            expected = getattr(reference, name)(*arguments)
        except (generated.OutsideTheSubset, ArithmeticError, ValueError) as error:
            line = [
                frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<limited>"
            ]
            with pytest.raises(SubsetError, match=f"written.py:{line[-1]}: "):
                runner.call(name, *arguments)
            expected = None
        else:
            assert repr(runner.call(name, *arguments) * 1) == repr(expected * 1), (name, arguments)
        assert runner.call("state") == reference.count
        assert runner.read(runner.kernel.ints) == reference.ints
        assert repr(runner.read(runner.kernel.floats)) == repr(reference.floats)
        return expected is not None

    return agree


@pytest.mark.parametrize("seed", range(int(os.environ.get("TRANSLATOR_MODULES", "15"))))
def test_generated_methods_agree_with_cpython(seed, tmp_path):
    dice = random.Random(seed)
    writer = generated.Writer(dice)
    for _ in range(25):
        writer.method()
    agree = both_ways("\n".join(writer.lines), tmp_path, writer.methods)
    floats = [*generated.FLOATS, float("nan"), float("inf")]
    inside = [
        agree(name, generated.number(dice), generated.number(dice), dice.choice(floats)) for name in writer.methods * 12
    ]
    assert 0.2 < sum(inside) / len(inside) < 1, "both results and refusals must be compared"


@pytest.mark.parametrize("operator", ["+", "-", "*", "//", "%", "<<", ">>", "&", "|", "^", "and", "or", "/"])
def test_each_operator_at_the_edges_of_its_operands_bounds(operator, tmp_path):
    """An operand's bounds decide which checks are made, and the operations that follow rely on the result's."""
    operands = ["{}", "({} >> 32)", "({} & 63)", "max({}, 0)", "min({}, -1)", "1", "(-1)", "3"]
    texts = [f"({a.format('a')} {operator} {b.format('b')})" for a, b in itertools.product(operands, repeat=2)]
    texts += [f"{text} * 2147483648 // 3" for text in texts if operator != "/"]
    result = "float" if operator == "/" else "int"
    methods = [f"    def m{n}(self, a: int, b: int) -> {result}:\n        return {t}\n" for n, t in enumerate(texts)]
    names = [f"m{n}" for n in range(len(texts))]
    agree, dice = both_ways(generated.HEAD + "".join(methods), tmp_path, names), random.Random(0)
    values = [-(2**63), 2**63 - 1, -1, 0, 1, -7, 2] * 5 + generated.EDGES
    for name in names * 6:
        agree(name, dice.choice(values), dice.choice(values))


SHELL = """
from collections.abc import Sequence
from interpreter.chance import Dice

TABLE = [1, 2]
shadowed = 1

class Other:
    value = 0

class Kernel:
    def __init__(self, board):
        self.board, self.dice, self.other, self.number = board, Dice(), Other(), 0
        self.ints, self.floats, self.empty, self.wide, self.mixed = [4, 5], [0.5], [], [2**31], [0.5, 1]

    @property
    def computed(self):
        return self.number

    def half(self, x: float) -> float:
        return x / 2

    def flip(self, on: bool) -> bool:
        return not on

    def first(self, items: Sequence[int], at: int) -> int:
        return items[at]  # in first

    def wipe(self, items: Sequence[int]) -> None:
        items[0] = 0  # in wipe

    def untyped(self, n) -> int:  # in untyped
        return n

    def entry(self, n: int) -> int:  # in entry
"""


def refusal(body, folder, why):
    """Expects the error on the line marked `# here`, or else on the last."""
    body, _, inside = body.partition("  # see ")
    source = SHELL + textwrap.indent(body, " " * 8)
    lines = source.splitlines()
    marked = [n for n, line in enumerate(lines, 1) if line.endswith(f"# in {inside}" if inside else "# here")]
    expected = pytest.raises(SubsetError, match=rf"written\.py:{(marked or [len(lines)])[0]}: `.*` .*{why}")
    return module_of(source, folder).Kernel, expected


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("return self.ints[-1]", "counts from the end"),
        ("return self.ints[0:1]", "outside the kernel's subset"),
        ("return n ** 2", "outside the kernel's subset"),
        ("return n in self.ints", "outside the kernel's subset"),
        ("return int(1.5 // n)", "has float where int"),
        ("return 9223372036854775808", "64 bits"),
        ("if n:\n    m = 1\nreturn m", "may have no value"),
        ("for m in range(n):\n    pass\nreturn m", "may have no value"),
        ("while n:\n    m = 1\n    break\nreturn m", "may have no value"),
        ("n = shadowed  # here\nshadowed = 2\nreturn n", "may have no value"),
        ("if n:\n    return 1  # see entry", "may end without"),
        ("return", "has None where int"),
        ("return self.board.settle()", "has None where int"),
        ("m = 1.0\nm = 1  # here\nreturn n", "has int where float"),
        ("n /= 2  # here\nreturn n", "has float where int"),
        ("self.floats[0] = n  # here\nreturn n", "has int where float"),
        ("return int(self.half(n))", "has int where float"),
        ("return int(max(n, 0.5))", "has float where int"),
        ("return int(n or 0.5)", "has float where int"),
        ("return 1 if self.ints else 0", "has list"),
        ("items = self.ints  # here\nreturn n", "only numbers"),
        ("a, b = n, n  # here\nreturn n", "outside the kernel's subset"),
        ("for m in range(0, 9, n):  # here\n    pass\nreturn n", "step"),
        ("for m in range(0, 9, 0):  # here\n    pass\nreturn n", "step"),
        ("for m in n:  # here\n    pass\nreturn n", "not a list"),
        ("self.other.value = 1  # here\nreturn n", "another object"),
        ("self.fresh = 1  # here\nreturn n", "does not exist"),
        ("return self.computed", "plain field"),
        ("return self.dice.state", "inside a board or dice"),
        ("return TABLE[0]", "neither a number nor a field"),
        ("return self.wide[0]", "32 bits"),
        ("return int(self.mixed[0])", "only floats"),
        ("return self.flip()", "every argument"),
        ("return self.flip(on=True)", "outside the kernel's subset"),
        ("return abs(n, n)", "outside the kernel's subset"),
        ("self.wipe(self.ints)\nreturn n  # see wipe", "changes a Sequence"),
        ("return self.untyped(n)  # see untyped", "annotated"),
    ],
)
def test_code_that_is_refused_when_it_is_compiled(body, why, tmp_path):
    kernel, expected = refusal(body, tmp_path, why)
    with expected:
        native(kernel, ["entry"])


@pytest.mark.parametrize(
    ("body", "fine", "wrong", "why"),
    [
        ("return self.ints[n]", 1, 2, "an index"),
        ("return self.ints[n]", 0, -1, "an index"),
        ("return self.ints[n]", 0, 2**32, "an index"),
        ("for _ in range(1):\n    pass\nreturn self.first(self.ints, n)  # see first", 1, 2, "an index"),
        ("m = n == 0 and self.ints[n]\nreturn self.ints[n]", 0, 2, "an index"),
        ("if n == 0 and self.ints[n]:\n    pass\nreturn self.ints[n]", 0, 2, "an index"),
        ("m = self.ints[n] if n == 0 else 0\nreturn self.ints[n]", 0, 2, "an index"),
        ("m = 0\nfor _ in range(n):\n    n = self.ints[m]  # here\n    m += 1\nreturn n", 2, 3, "an index"),
        ("if n:\n    self.floats[0] = self.empty[0] * 2  # here\nreturn n", 0, 1, "an index"),
        ("if n:\n    self.empty[0] = 0.5  # here\nreturn n", 0, 1, "an index"),
        ("self.ints[0] = n  # here\nreturn n", 2**31 - 1, 2**31, "32 bits"),
        ("return 7 // n", -2, 0, "by zero"),
        ("return 1 << n", 62, 63, "64 bits"),
        ("return self.flip(n)", 1, 2, "bool"),
        ("return self.dice.below(n)", 2**32, 2**32 + 1, "limit"),
        ("for m in range(n - 1, n, 2):  # here\n    pass\nreturn n", 2**63 - 2, 2**63 - 1, "64 bits"),
        ("return self.board.where(n)", 2, 3, "a card"),
        ("return self.board.size(n)", 0, -1, "a zone"),
        ("return self.board.card(self.board.where(0), n)", 2, 3, "a position"),
        ("return self.board.cell(n)", 0, 10_000, "a cell"),
        ("self.board.set_cell(0, n)  # here\nreturn self.board.cell(0)", -(2**31), -(2**31) - 1, "a value"),
        ("self.board.save(n)  # here\nreturn n", SNAPSHOTS - 1, SNAPSHOTS, "a snapshot"),
    ],
)
def test_code_that_is_refused_as_it_runs(body, fine, wrong, why, tmp_path):
    kernel, expected = refusal(body, tmp_path, why)
    runner = native(kernel, ["entry"])
    with expected:
        runner.call("entry", wrong)
    assert runner.call("entry", fine) == run_kernel(KUHN, kernel, ["entry"], "python").call("entry", fine)


def test_only_a_seed_may_be_of_any_size():
    runners = [run_kernel(KUHN, Playouts, ["games"], engine) for engine in ("native", "python")]
    for seed in (2**63 - 10, 2**64 - 10, -(2**70)):
        assert [runner.call("games", seed, 20, 100) for runner in runners] == [20, 20]
        assert runners[0].read(runners[0].kernel.scores) == runners[1].read(runners[1].kernel.scores)
    with pytest.raises(OverflowError, match="`limit`"):
        runners[0].call("games", 0, 1, 2**64)
