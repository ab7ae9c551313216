"""Where a state's history begins. A state is its origin and the moves since, and can always be rebuilt from them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from interpreter.backends.python.machine import Failed, Machine
from interpreter.chance import stream
from interpreter.errors import SetupError
from interpreter.lowering.entering import CannotEnter
from interpreter.play.compiled import Compiled
from interpreter.play.events import Event
from interpreter.play.positions import Position
from interpreter.play.witness import Witness

SEEDS = 2**63


def whole(value: Any) -> int | None:
    """The value as an int if it is a whole number of any library's, such as numpy's."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def as_seed(value: object) -> int:
    if (seed := whole(value)) is None or not -SEEDS <= seed < 2 * SEEDS:
        shown = repr(value)[:40] if seed is None or seed.bit_length() < 130 else "such a long one"
        raise SetupError(f"a seed is a whole number of at most 64 bits, not {shown}", path=("seed",))
    return seed


@dataclass(frozen=True)
class Start:
    """A game from its beginning, or from a position. Everything here is plain data."""

    seed: int
    chance: list[dict[str, Any]] = field(default_factory=list)
    given: Mapping[str, Any] | None = None
    at: tuple[str, ...] | None = ("game",)  # None: no step runs
    player: int = 0

    def _set_out(self, compiled: Compiled) -> Machine:
        machine = compiled.before_play.copy()
        machine.random = stream(self.seed, 0)
        if self.chance:
            machine.script = compiled.scripts.read(self.chance)
        if self.given:
            Position(compiled.naming, machine).set_out(self.given)
        return machine

    def _run(self, compiled: Compiled, machine: Machine, witness: Witness | None) -> None:
        if self.at is None:
            return
        label = 0
        try:
            if self.at != ("game",):
                entry = compiled.lowering.entry(self.at, self.player)
                compiled.engine.call(entry.prepare, machine, changing=True)
                label = entry.label.index
            compiled.engine.run(machine, label, witness)
        except CannotEnter as error:
            raise SetupError(str(error), error.help, ("start", "at")) from None
        except Failed as failure:
            raise compiled.error(failure, machine.cells, self.seed) from None

    def machine(self, compiled: Compiled) -> Machine:
        self._run(compiled, machine := self._set_out(compiled), None)
        return machine

    def witness(self, compiled: Compiled) -> Witness:
        witness = Witness(compiled, self._set_out(compiled))
        witness.begin(not self.given and self.at == ("game",))
        self._run(compiled, witness.machine, witness)
        witness.close_move()
        return witness

    def past(self, observer: int) -> list[Event]:
        return []


@dataclass(frozen=True)
class Snapshot:
    """A sampled world. Its viewer remembers what they did; everyone else knows only what is in sight or was public."""

    seed: int
    world: Machine
    viewer: int
    known: list[int]  # the cards that the viewer knows of, knows the position of, and saw being picked
    placed: list[int]
    named: list[int]
    rounds: dict[int, int]
    earlier: Callable[[bool], list[Event]]  # the events before: the viewer's, or else the public ones

    def machine(self, compiled: Compiled) -> Machine:
        return self.world.copy()

    def witness(self, compiled: Compiled) -> Witness:
        witness = Witness(compiled, self.world.copy())
        witness.begin(False)
        for masks, cards in (
            (witness.known, self.known),
            (witness.placed, self.placed),
            (witness.named_to, self.named),
        ):
            for card in cards:
                masks[card] |= 1 << self.viewer
        witness.vague = [1 << self.viewer] * len(witness.vague)
        witness.rounds = dict(self.rounds)
        return witness

    def past(self, observer: int) -> list[Event]:
        return self.earlier(observer == self.viewer)


Origin = Start | Snapshot
