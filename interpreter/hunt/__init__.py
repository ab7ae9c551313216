"""Hunts for faults in a game's rules by playing many random games."""

from interpreter.hunt.coverage import Unused
from interpreter.hunt.findings import Finding, broken_invariants
from interpreter.hunt.hunting import HuntResult, hunt

Bag = HuntResult  # Programs written for release 1 import this name.

__all__ = ["Bag", "Finding", "HuntResult", "Unused", "broken_invariants", "hunt"]
