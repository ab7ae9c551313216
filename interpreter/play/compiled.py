"""A game made ready for one number of players. Shared by all its states, and safe to share between threads."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from dsl.codes import Code
from dsl.diagnostics import Diagnostic
from dsl.model import expressions as x
from dsl.model.rules import Rules
from dsl.secrecy import Secrecy
from interpreter.backends.python.board import PythonBoard
from interpreter.backends.python.engine import PythonEngine
from interpreter.backends.python.machine import Failed, Machine
from interpreter.errors import PlayError
from interpreter.kernel.picks import Picks
from interpreter.kernel.sides import is_cooperative
from interpreter.kernel.words import Wording
from interpreter.lowering import Lowering, ir
from interpreter.lowering.program import Site
from interpreter.play.decisions import Decisions
from interpreter.play.naming import Naming, unpacked
from interpreter.play.rests import Rest, rests
from interpreter.play.script import Scripts
from interpreter.play.sentences import Sentences

_MOST_SHARED_RECORDS = 200_000


class Compiled:
    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        self.lowering = Lowering(rules, players)
        self.program = self.lowering.program
        self.layout = self.program.layout
        self.over_cell, self.site_cell = self.layout.over.base, self.layout.site.base
        self.naming = Naming(self.layout)
        self.sentences = Sentences(self.naming)
        self.scripts = Scripts(self.naming)
        self.engine = PythonEngine(self.program, self.scripts.stack, self.scripts.rig)
        self.decisions = Decisions(self.engine, self.naming, self.sentences)
        self.before_play = Machine.before_play(self.program)
        self._questions: dict[x.Definition, ir.Function] = {}
        self.idle: dict[object, list[Any]] = {}  # objects that are costly to make, and serve one thread at a time
        self._records: dict[Any, Any] = {}

    @cached_property
    def invariants(self) -> list[ir.Function]:
        return [self.lowering.function(invariant) for invariant in self.rules.invariants.values()]

    @cached_property
    def together(self) -> bool:
        return is_cooperative(self.rules, self.players)

    @cached_property
    def rests(self) -> list[Rest]:
        return rests(self.program)

    @cached_property
    def viewers(self) -> dict[x.Variable, list[int]]:
        return {variable: self.layout.viewers(variable) for variable in self.layout.card_variables}

    @cached_property
    def modified(self) -> dict[str, ir.Function]:
        """Each modified attribute's value in play, as a function of `me` and a card."""
        return {name: self.lowering.function(definition) for name, definition in self.rules.modified.items()}

    @cached_property
    def picks(self) -> Picks:
        """To copy, with a board and knowers of one's own."""
        return Picks(PythonBoard(self.engine, machine=self.before_play))

    @cached_property
    def wording(self) -> Wording:
        return self.sentences.wording({part.type.item or part.type for part in self.program.parts})

    @cached_property
    def doubtful_sites(self) -> set[Site]:
        """Those that a player may be unable to tell from another."""
        secrecy = self.rules.secrecy
        return {
            site
            for site in self.program.sites
            if not (secrecy.is_followed(site.step) and secrecy.can_tell(site.step, True))
        }

    def secrecy(self, from_position: bool) -> Secrecy:
        return self.rules.secrecy.of_positions if from_position else self.rules.secrecy

    def value(self, definition: x.Definition, machine: Machine, me: int = -1) -> Any:
        """A definition's value as numbers and tuples. Raises Failed."""
        if definition not in self._questions:
            self._questions[definition] = self.lowering.question(definition)
        return unpacked(definition.body.type, iter(self.engine.call(self._questions[definition], machine, me)))

    def shared(self, record: Any) -> Any:
        """An equal record that other games may hold already, which keeps many live games small."""
        if len(self._records) < _MOST_SHARED_RECORDS:
            return self._records.setdefault(record, record)
        return self._records.get(record, record)

    def diagnostic(self, failure: Failed, cells: Sequence[Any] | None = None) -> Diagnostic:
        """What went wrong, and with the cells as the failure left them, the phases that led there."""
        fault = self.program.faults[failure.fault]
        message = fault.message
        for type, value in zip(fault.types, failure.values, strict=False):
            message = message.replace("{}", self.naming.text(type, value), 1)
        return Diagnostic.of(
            Code.RULE_FAILED, fault.span, message, fault.help, notes=self._trail(cells) if cells else ()
        )

    def error(self, failure: Failed, cells: Sequence[Any] | None, seed: int | None) -> PlayError:
        return PlayError([self.diagnostic(failure, cells)], seed, self.players)

    def _trail(self, cells: Sequence[Any]) -> tuple[str, ...]:
        program = self.program
        running = {frame: cells[frame.back.base] for frame in program.frames.values() if cells[frame.back.base] >= 0}
        calls = {frame: program.calls.get(program.labels[back]) for frame, back in running.items()}
        callers = {call.caller for call in calls.values() if call}
        frame = next((frame for frame in reversed(running) if frame not in callers), next(reversed(running), None))
        notes = []
        while frame in calls:
            assert frame
            call, me = calls.pop(frame), cells[frame.me.base]
            if frame.procedure.role != "dispatcher" and frame.procedure.is_written:
                actor = f" as p{me + 1}" if me >= 0 else ""
                notes.append(f"in {frame.procedure.title}{actor}" + (f", run at {call.span}" if call else ""))
            frame = call.caller if call else None
        return tuple(notes[:12])
