import math

import pytest

from interpreter.play import sampling


@pytest.fixture(autouse=True)
def _samples_stay_in_python(monkeypatch):
    """The judge overhears chance and plants faults by replacing Python functions."""
    monkeypatch.setattr(sampling, "COMPILING_SECONDS", math.inf)
