"""A sampled world's cells by names. A card is its place, `[zone, position from the top]`, since twins differ."""

from __future__ import annotations

from typing import Any

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.memory import Part
from interpreter.backends.python.machine import Machine
from interpreter.errors import SetupError
from interpreter.lowering import ir
from interpreter.lowering.lists import STRETCH
from interpreter.play.compiled import Compiled
from interpreter.play.naming import unpacked
from interpreter.savefile.format import brief, field, of_kind
from interpreter.savefile.places import Kept


def _is_per_player(kept: Kept) -> bool:
    local = kept.owner.result.local if isinstance(kept.owner, s.Pick) else None
    return local is not None and local.per_player and kept.part in (local, Part.SECRET)


def _secret_type(kept: Kept) -> t.Type:
    assert isinstance(kept.owner, s.Pick)
    return kept.owner.source.type.element


class Values:
    """Writes and reads the values of one machine, whose cards must be in place.

    Reading raises SaveError for what no save could hold, and SetupError for what does not fit these rules.
    """

    def __init__(self, compiled: Compiled, machine: Machine) -> None:
        self.program, self.layout, self.naming = compiled.program, compiled.layout, compiled.naming
        self.machine = machine

    def type_of(self, slot: ir.Slot) -> t.Type:
        return self.program.held[slot].type or t.NUMBER

    def seats(self, mask: int) -> list[int]:
        return [player for player in range(self.layout.players) if mask >> player & 1]

    def mask(self, seats: object) -> int:
        return sum({1 << self._seat(seat) for seat in of_kind(seats, list, "a list of seats")})

    def _seat(self, written: object) -> int:
        if (seat := self.read(t.PLAYER, written)) < 0:
            raise SetupError("expected a player, but found `none`")
        return seat

    def write(self, type: t.Type, value: Any) -> Any:
        """One value of the type, or tuples of them."""
        if isinstance(value, tuple):
            return [self.write(type, item) for item in value]
        if type == t.CARD and value != t.NO_VALUE:
            return [self.naming.zone_texts[self.machine.where[value]], self.machine.position(value)]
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

    def write_faces(self, faces: int) -> list[str]:
        return [text for face, text in enumerate(self.naming.face_texts) if faces >> face & 1]

    def read_faces(self, written: object, where: str) -> int:
        texts = {of_kind(text, str, where) for text in of_kind(written, list, where)}
        return sum(1 << face for face, text in enumerate(self.naming.face_texts) if text in texts)

    def _variable(self, cell: int) -> tuple[ir.Slot, t.Type]:
        variable = self.layout.variable_cells[cell].store
        assert isinstance(variable, x.Variable)
        return self.layout.variables[variable], variable.type.item or variable.type

    def write_variable(self, cell: int) -> Any:
        return self.write(self._variable(cell)[1], self.machine.cells[cell])

    def read_variable(self, cell: int, written: object) -> None:
        self.machine.cells[cell] = self.read_cell(*self._variable(cell), written)

    def write_kept(self, kept: Kept, slots: list[ir.Slot], live: set[ir.Slot], cells: list[Any]) -> Any:
        def one(offset: int) -> Any:
            value: Any
            value, *pool = (cells[slot.base + offset] if slot in live else () for slot in slots)
            if pool:
                return self.write(self.type_of(slots[1]), unpacked(t.list_of(t.NUMBERS), iter([value, *pool])))
            if kept.part == Part.PLAYERS:
                return self.seats(value)
            if kept.part == Part.ENDING:
                return next((name for name, number in self.program.endings.items() if number == value), None)
            if kept.part == Part.SECRET and value:
                could_be = self.write(_secret_type(kept), value[1:])
                return {"known to": self.write(t.PLAYER, value[0]), "could be": could_be}
            return None if kept.part == Part.SECRET else self.write(self.type_of(slots[0]), value)

        return [one(player) for player in range(self.layout.players)] if _is_per_player(kept) else one(0)

    def read_kept(self, kept: Kept, slots: list[ir.Slot], written: object) -> None:
        each = of_kind(written, list, kept.key) if _is_per_player(kept) else [written]
        if len(each) != slots[0].width:
            raise SetupError(f"it has {slots[0].width} values, not {len(each)}")
        for offset, value in enumerate(each):
            for slot, cell in zip(slots, self._cells(kept, slots, value), strict=True):
                self.machine.cells[slot.base + offset] = cell

    def _cells(self, kept: Kept, slots: list[ir.Slot], written: object) -> list[Any]:
        slot = slots[0]
        if slots[1:]:
            stretches, pool = [], list[Any]()
            for items in of_kind(written, list, kept.key):
                stretches.append(len(pool) * STRETCH + len(of_kind(items, list, kept.key)))
                pool += items
            items = self.read_cell(slots[1], self.type_of(slots[1]), pool)
            return [self.read_cell(slot, t.NUMBER, stretches), items]
        if kept.part == Part.PLAYERS:
            return [self.mask(written)]
        if kept.part == Part.ENDING and written is not None:
            if (name := of_kind(written, str, kept.key)) not in self.program.endings:
                raise SetupError(f"no step ends `{brief(name)}`")
            return [self.program.endings[name]]
        if kept.part == Part.SECRET and written is not None:
            secret = of_kind(written, dict, kept.key)
            could_be = [self.read(_secret_type(kept), item) for item in field(secret, "could be", list, kept.key)]
            return [self.read_cell(slot, t.NUMBER, [self.read(t.PLAYER, secret.get("known to")), *could_be])]
        if kept.part in (Part.ENDING, Part.SECRET):
            return [0 if kept.part == Part.ENDING else ()]
        return [self.read_cell(slot, self.type_of(slot), written)]

    def read_cell(self, slot: ir.Slot, type: t.Type, written: object) -> Any:
        if slot.capacity is None:
            return self._bounded(slot, self.read(type, written), blank=True)
        if not isinstance(written, list):
            raise SetupError(f"expected a list, but found `{brief(written)}`")
        if len(written) > slot.capacity:
            raise SetupError(f"it holds at most {slot.capacity:,} items")
        return tuple(self._bounded(slot, self.read(type, item)) for item in written)

    def _bounded(self, slot: ir.Slot, value: int, blank: bool = False) -> int:
        """Generated code relies on a slot's bounds. One that is yet to be written holds 0, whatever they are."""
        if not (slot.bounds[0] <= value <= slot.bounds[1] or (blank and value == 0)):
            raise SetupError("it holds a value that these rules cannot give it")
        return value
