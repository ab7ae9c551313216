"""Where a state's history begins. A state is its origin and the moves since, and can always be rebuilt from them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from interpreter.backends.python.machine import Failed, Machine
from interpreter.chance import stream
from interpreter.errors import SetupError
from interpreter.kernel.hints import set_ruled_out
from interpreter.lowering.entering import CannotEnter
from interpreter.play.backstory import Backstory, relive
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

    @property
    def from_position(self) -> bool:
        return bool(self.given) or self.at != ("game",)

    def entered(self, compiled: Compiled) -> tuple[Machine, int | None]:
        """The game before any step has run, and the label to run from."""
        machine = self._set_out(compiled)
        if self.at is None or self.at == ("game",):
            return machine, None if self.at is None else 0
        try:
            entry = compiled.lowering.entry(self.at, self.player)
            compiled.engine.call(entry.prepare, machine, changing=True)
        except CannotEnter as error:
            raise SetupError(str(error), error.help, ("start", "at")) from None
        except Failed as failure:
            raise compiled.error(failure, machine.cells, self.seed) from None
        return machine, entry.label.index

    def machine(self, compiled: Compiled) -> Machine:
        machine, label = self.entered(compiled)
        try:
            if label is not None:
                compiled.engine.run(machine, label)
        except Failed as failure:
            raise compiled.error(failure, machine.cells, self.seed) from None
        return machine

    def witness(self, compiled: Compiled) -> Witness:
        machine, label = self.entered(compiled)
        witness = Witness(compiled, machine)
        witness.begin(not self.from_position)
        if label is not None:
            compiled.engine.run(machine, label, witness)
        witness.close_move()
        return witness

    def past(self, observer: int) -> list[Event]:
        return []


@dataclass(frozen=True)
class Snapshot:
    """A sampled world. Its viewer remembers what they did; everyone else knows only what its backstory shows them."""

    seed: int
    world: Machine
    viewer: int
    known: list[int]  # the cards that the viewer knows of, and knows the position of
    placed: list[int]
    rounds: dict[int, int]
    earlier: Callable[[bool], list[Event]]  # the events before: the viewer's, or else the public ones
    backstory: Backstory
    hints: dict[int, int] = field(default_factory=dict)  # by card, the faces that the viewer has been told it is not

    @property
    def from_position(self) -> bool:
        return self.backstory.from_position

    def machine(self, compiled: Compiled) -> Machine:
        return self.world.copy()

    def witness(self, compiled: Compiled) -> Witness:
        story, bit = self.backstory, 1 << self.viewer
        witness = Witness(compiled, (story.base or compiled.before_play).copy())
        witness.begin(story.base is None)
        for index in story.picks:
            witness.picks.knowers[index] = bit
        for answer in story.answers:
            witness.note_answer(answer.player, answer.pick)
            relive(compiled.engine, witness.machine, answer, witness)
        witness.drop_move()
        witness.board.machine = self.world.copy()
        for masks, cards in ((witness.known, set(self.known)), (witness.placed, set(self.placed))):
            masks[:] = [
                mask & ~bit | (bit if card in cards else witness.sight(card) & bit) for card, mask in enumerate(masks)
            ]
        witness.vague = [mask | bit for mask in witness.vague]
        for card in range(compiled.layout.cards):
            set_ruled_out(witness.hints, card, self.viewer, self.hints.get(card, 0))
        witness.rounds = dict(self.rounds)
        return witness

    def past(self, observer: int) -> list[Event]:
        return self.earlier(observer == self.viewer)


Origin = Start | Snapshot
