"""A sampled world's cells by names. A card is its place, `[zone, position from the top]`, since twins differ."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.backends.python.machine import Machine
from interpreter.errors import SetupError
from interpreter.lowering import ir
from interpreter.play.compiled import Compiled
from interpreter.saves.format import brief, damaged, of_kind


class Values:
    """Writes and reads the values of one machine, whose cards must be in place.

    Reading raises SaveError for what no save could hold, and SetupError for what does not fit these rules.
    """

    def __init__(self, compiled: Compiled, machine: Machine) -> None:
        self.naming, self.machine = compiled.naming, machine
        held = compiled.program.held
        self._types = {slot: about.type for slot, about in held.items() if about.type}
        for variable, slot in compiled.layout.variables.items():
            assert isinstance(variable, x.Variable)
            self._types[slot] = variable.type.item or variable.type
        self._secrets = {about.choices: about.type for about in held.values() if about.choices and about.type}

    def type_at(self, slot: ir.Slot, position: int = 0) -> t.Type:
        if slot in self._secrets:
            return self._secrets[slot] if position else t.PLAYER
        return self._types.get(slot, t.NUMBER)

    def write(self, type: t.Type, value: int) -> Any:
        if type == t.CARD and value != t.NO_VALUE:
            cards = self.machine.zones[zone := self.machine.where[value]]
            return [self.naming.zone_texts[zone], len(cards) - 1 - cards.index(value)]
        return self.naming.plain(type, value)

    def read(self, type: t.Type, written: object) -> int:
        if type != t.CARD:
            if isinstance(written, list | dict | float):
                raise SetupError(f"expected {type}, but found `{brief(written)}`")
            return self.naming.parsed(type, written)
        match written:
            case None:
                return t.NO_VALUE
            case [str(zone), int(position)] if zone in self.naming.zones:
                cards = self.machine.zones[self.naming.zones[zone]]
                if 0 <= position < len(cards):
                    return cards[-1 - position]
        raise SetupError(f"there is no card at {brief(written)}")

    def write_slots(self, slots: Iterable[ir.Slot], cells: list[Any]) -> dict[str, list[Any]]:
        return {
            slot.name: [self._write_cell(slot, cell) for cell in cells[slot.base : slot.base + slot.width]]
            for slot in sorted(slots, key=lambda slot: slot.name)
        }

    def _write_cell(self, slot: ir.Slot, cell: Any) -> Any:
        if slot.capacity is None:
            return self.write(self.type_at(slot), cell)
        return [self.write(self.type_at(slot, position), item) for position, item in enumerate(cell)]

    def read_slot(self, slot: ir.Slot, written: object) -> None:
        cells = of_kind(written, list, slot.name)
        if len(cells) != slot.width:
            raise SetupError(f"{slot.name} has {slot.width} values, not {len(cells)}")
        try:
            self.machine.cells[slot.base : slot.base + slot.width] = [self._read_cell(slot, cell) for cell in cells]
        except SetupError as error:
            raise SetupError(f"{slot.name}: {error.message}") from None

    def _read_cell(self, slot: ir.Slot, written: object) -> Any:
        if slot.capacity is None:
            return self._bounded(slot, self.read(self.type_at(slot), written), blank=True)
        if not isinstance(written, list):
            raise damaged(f"{slot.name} should hold lists")
        if len(written) > slot.capacity:
            raise SetupError(f"it holds at most {slot.capacity:,} items")
        return tuple(self._bounded(slot, self.read(self.type_at(slot, at), item)) for at, item in enumerate(written))

    def _bounded(self, slot: ir.Slot, value: int, blank: bool = False) -> int:
        """Generated code relies on a slot's bounds. One that is yet to be written holds 0, whatever they are."""
        if not (slot.bounds[0] <= value <= slot.bounds[1] or (blank and value == 0)):
            raise SetupError("it holds a value that these rules cannot give it")
        return value
