"""The balance lab: plays many games between bots and says what they show, with intervals."""

from interpreter.balance.questions import compare, simulate, sweep
from interpreter.balance.report import Interrupted, Report, WorkersLost

__all__ = ["Interrupted", "Report", "WorkersLost", "compare", "simulate", "sweep"]
