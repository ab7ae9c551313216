"""A game in which chance is a player: its outcomes are given, and never drawn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from interpreter.backends.python.machine import Failed, Machine
from interpreter.kernel.board import Watcher
from interpreter.play.backstory import NOBODY, Answer, relive
from interpreter.play.compiled import Compiled
from interpreter.play.keys import Trail
from interpreter.play.witness import Witness

Value = TypeVar("Value")


class Undecided(Exception):
    """Play has reached a shuffle of some cards, or a `random` step's draw among some items."""

    def __init__(self, options: Sequence[int], is_shuffle: bool) -> None:
        self.options, self.is_shuffle = sorted(options), is_shuffle


class _Chance(Watcher):
    records = True

    def __init__(self, machine: Machine, answer: Answer, pick_cell: int) -> None:
        self._machine, self._outcomes, self._pick_cell = machine, iter(answer.outcomes), pick_cell

    def shuffled(self, zone: int) -> None:
        if (order := next(self._outcomes, None)) is None:
            raise Undecided(self._machine.zones[zone], True)
        self._machine.zones[zone][:] = cast(tuple[int, ...], order)

    def drawing(self, pick: int, drawn: int, items: Sequence[int]) -> None:
        if (number := next(self._outcomes, None)) is None:
            raise Undecided(range(len(items)), False)
        self._machine.cells[self._pick_cell] = number


class Moment:
    """Where play rests after a move and its chance. It never changes, and works out what seats know when asked."""

    def __init__(self, compiled: Compiled, before: Moment | None, answer: Answer) -> None:
        """Raises Undecided if the answer has too few outcomes, and PlayError."""
        self.compiled, self.before, self.answer = compiled, before, answer
        self.moves: int = before.moves + 1 if before else 0
        self.machine: Machine = (before.machine if before else compiled.before_play).copy()
        self._found: dict[object, Any] = {}
        chance = _Chance(self.machine, answer, compiled.layout.pick.base)
        try:
            if answer.player == NOBODY:
                compiled.engine.run(self.machine, 0, chance)
            else:
                compiled.engine.answer(self.machine, answer.player, answer.pick, chance)
        except Failed as failure:
            raise compiled.error(failure, self.machine.cells, None) from None

    def folded(self, key: object, step: Callable[[Moment, Value | None], Value]) -> Value:
        """A value that each moment works out from the one before, once. A long game must not need deep recursion."""
        missing, moment = [], cast(Moment | None, self)
        while moment and key not in moment._found:
            missing.append(moment)
            moment = moment.before
        for moment in reversed(missing):
            moment._found[key] = step(moment, moment.before._found[key] if moment.before else None)
        return cast(Value, self._found[key])

    def _witnessed(self, earlier: Witness | None) -> Witness:
        witness = earlier.copy() if earlier else Witness(self.compiled, self.compiled.before_play.copy())
        if earlier is None:
            witness.begin(True)
        witness.log.clear()
        witness.note_answer(self.answer.player, self.answer.pick)
        relive(self.compiled.engine, witness.machine, self.answer, witness)
        witness.close_move()
        return witness

    def key(self, seat: int) -> bytes:
        """As `State.key` gives it."""

        def step(moment: Moment, trail: Trail | None) -> Trail:
            return (trail or Trail(seat)).seeing(moment.folded(Witness, Moment._witnessed))

        return self.folded(seat, step).key
