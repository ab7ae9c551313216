"""Large lists and skipped draws mean the same on both engines."""

import pytest

from interpreter.backends.wasm.checks import SubsetError
from interpreter.chance import Dice
from interpreter.engines import run_kernel
from interpreter.kernel.vectors import add_single, clear, copy, zeros
from tests.backends.wasm.compiling import KUHN


class Lists:
    def __init__(self, board):
        self.small, self.large, self.singles, self.dice = [1, -2, 3], zeros(8), zeros(3, "f"), Dice()

    def copied(self, start: int, to: int, count: int) -> None:
        copy(self.small, start, self.large, to, count)

    def cleared(self, start: int, count: int) -> None:
        clear(self.large, start, count)

    def added(self, at: int, amount: int) -> None:
        add_single(self.singles, at, amount)

    def drawn(self, skipped: int) -> int:
        self.dice.seed(7, 1)
        self.dice.skip(skipped)
        return self.dice.below(1 << 31)


def lists(engine):
    return run_kernel(KUHN, Lists, ["copied", "cleared", "added", "drawn"], engine)


@pytest.mark.parametrize("engine", ["native", "python"])
def test_results(engine):
    runner, dice = lists(engine), Dice(7, 1)
    for call in [("copied", 0, 5, 3), ("copied", 1, 0, 2), ("cleared", 1, 5), ("cleared", 8, 0)]:
        runner.call(*call)
    for at, amount in [(0, 2), (0, -5), (2, 2**24 + 1)]:
        runner.call("added", at, amount)
    assert list(runner.peek(runner.kernel.large)) == [-2, 0, 0, 0, 0, 0, -2, 3]
    assert list(runner.peek(runner.kernel.singles)) == [-3, 0, 2**24]
    assert [runner.call("drawn", skipped) for skipped in range(4)] == [dice.below(1 << 31) for _ in range(4)]


def test_a_stretch_that_leaves_its_list_is_refused():
    runner = lists("native")
    for call in [("copied", 1, 0, 3), ("copied", 0, 6, 3), ("cleared", -1, 1), ("cleared", 1, -1), ("added", 3, 1)]:
        with pytest.raises(SubsetError):
            runner.call(*call)
    assert not any(runner.peek(runner.kernel.large))
