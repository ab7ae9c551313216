"""Plays card games declared in YAML. Start with `load`."""

from dsl.diagnostics import Diagnostic, RulesError
from interpreter.errors import IllegalMove, PlayError, SampleError, SaveError, SetupError
from interpreter.play.decisions import Decision, Move
from interpreter.play.game import Game
from interpreter.play.loading import load, loads, shipped_games
from interpreter.play.searching import Outlook
from interpreter.play.state import Result, State
from interpreter.saves import restore

__all__ = [
    "Decision",
    "Diagnostic",
    "Game",
    "IllegalMove",
    "Move",
    "Outlook",
    "PlayError",
    "Result",
    "RulesError",
    "SampleError",
    "SaveError",
    "SetupError",
    "State",
    "load",
    "loads",
    "restore",
    "shipped_games",
]
