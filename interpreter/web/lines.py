"""Lines of play that were left by an edit, an undo or a new deal. Each keeps its own rules."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from interpreter.play.game import Game, stored_game
from interpreter.play.state import State
from interpreter.savefile.format import Save, parse
from interpreter.savefile.playtest import Note
from interpreter.saves import save


@dataclass(frozen=True)
class Line:
    text: str  # a save without its rules, which many lines share
    rules: str
    notes: tuple[Note, ...] = ()
    why: str = ""  # it was left
    number: int = 0
    when: float = field(default_factory=time.time)

    @classmethod
    def of(cls, state: State, notes: Sequence[Note], why: str = "") -> Line:
        return cls(save(state, rules="{}"), state.game.bundle, tuple(notes), why)

    @cached_property
    def save(self) -> Save:
        return parse(self.text)

    def has_rules_of(self, game: Game) -> bool:
        return (self.rules, self.save.options) == (game.bundle, game.overrides)

    def state(self, game: Game) -> State:
        """Under its own rules, which are `game` itself if they are the same. Raises SaveError or RulesError."""
        own = game if self.has_rules_of(game) else stored_game(self.rules, tuple(self.save.options.items()))
        return own.restore_own(self.text)

    def leads_to(self, other: Line) -> bool:
        """Whether the other line has all that this one has, but for notes."""
        one, two = self.save, other.save
        alike = all(getattr(one, key) == getattr(two, key) for key in ("players", "options", "start", "sample"))
        return alike and self.rules == other.rules and one.moves == two.moves[: len(one.moves)]


class Lines:
    def __init__(self, kept: Sequence[Line] = ()) -> None:
        self.kept = {line.number: line for line in kept}

    def add(self, line: Line) -> int | None:
        """Gives the number under which it can be found. A line that is the start of another is not kept twice."""
        if not line.save.moves and not line.notes:
            return None
        number = max(self.kept, default=0) + 1
        for other in list(self.kept.values()):
            if line.leads_to(other):
                self.kept[other.number] = replace(other, notes=_merged(other.notes, line.notes))
                return other.number
            if other.leads_to(line):
                line = replace(line, notes=_merged(other.notes, line.notes))
                del self.kept[other.number]
        self.kept[number] = replace(line, number=number)
        return number


def _merged(old: Sequence[Note], new: Sequence[Note]) -> tuple[Note, ...]:
    """A note that an undo has moved back stays at its own move, where the line still has that move."""
    there = {(note.by, note.text) for note in old}
    return (*old, *(note for note in new if note not in old and not (note.undone and (note.by, note.text) in there)))


def pinned_within(notes: Sequence[Note], state: State) -> list[Note]:
    """The notes for a game that may have become shorter."""
    moves = len(state.history)
    return [note if note.move <= moves else replace(note, move=moves, undone=True) for note in notes]
