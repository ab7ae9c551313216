import pytest

from interpreter.backends.python.shuffling import shuffle
from interpreter.chance import MASK, Dice


@pytest.mark.parametrize("size", [0, 1, 2, 3, 52, 128, 129, 130, 257, 1000])
def test_a_shuffle_is_the_specified_one_to_the_bit(size):
    for state in (0, 1, MASK, *(Dice(seed).state for seed in range(20))):
        dice, expected, cards = Dice.resumed(state), list(range(size)), list(range(size))
        dice.shuffle(expected)
        assert (shuffle(cards, state), cards) == (dice.state, expected)
