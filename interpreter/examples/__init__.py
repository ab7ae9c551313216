"""Examples: positions and plays with their expected outcome, which are a game's tests."""

from interpreter.examples.reading import Example, examples_in, examples_of
from interpreter.examples.running import Examiner, Outcome, run_examples

__all__ = ["Examiner", "Example", "Outcome", "examples_in", "examples_of", "run_examples"]
