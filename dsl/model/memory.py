"""What a running step or procedure remembers, besides the values that the rules give names."""

from __future__ import annotations

from enum import Enum, auto

from dsl.model.steps import Procedure, Step

Owner = Step | Procedure


class Part(Enum):
    PLAYER = auto()  # who acts in it
    PLAYERS = auto()  # who chooses, where a choice takes several answers
    PASSES_LEFT = auto()
    ITEMS = auto()  # what a loop goes through
    POSITION = auto()  # how many of them it has begun
    LEAST = auto()  # actions to take
    MOST = auto()
    TAKEN = auto()
    SECRET = auto()  # who knows a secret pick, and what it could have been
    ENDING = auto()  # the `end` that is put off until the triggers have run
