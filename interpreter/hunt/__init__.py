"""Hunts for faults in a game's rules by playing many random games."""

from interpreter.hunt.coverage import Unused
from interpreter.hunt.findings import Finding, broken_invariants
from interpreter.hunt.hunting import Bag, hunt

__all__ = ["Bag", "Finding", "Unused", "broken_invariants", "hunt"]
