"""Sets out a position: zones and variables as an example's `given` writes them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from dsl.diagnostics import suggest
from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.backends.python.machine import Machine
from interpreter.errors import SetupError
from interpreter.play.naming import Naming

KEEP_THE_REST = "..."


def _as_list(written: Any) -> list[Any]:
    return list(written) if isinstance(written, list | tuple) else [] if written in ("", None) else [written]


class Position:
    def __init__(self, naming: Naming, machine: Machine) -> None:
        self.naming, self.layout, self.machine = naming, naming.layout, machine

    def set_out(self, given: Mapping[str, Any]) -> None:
        naming = self.naming
        for key in given:
            if key not in naming.zones and key not in naming.variables and not naming.on_card(key):
                owned = f"p1.{key}" in naming.zones or f"p1.{key}" in naming.variables
                help = f"say whose: `p1.{key}`" if owned else suggest(str(key), [*naming.zones, *naming.variables])
                if (name := str(key).rpartition(".")[2]) in self.layout.rules.card_variables:
                    help = f"name the card by its place, as in `{naming.zone_texts[0]}[1].{name}`"
                raise SetupError(
                    f"`{key}` is not a zone or variable of a game for {self.layout.players}", help, ("given", key)
                )
        self._zones({key: _as_list(cards) for key, cards in given.items() if key in naming.zones})
        for key, written in given.items():
            try:
                if key in naming.variables:
                    variable = self.layout.variable_cells[naming.variables[key]].store
                    assert isinstance(variable, x.Variable)
                    self.machine.cells[naming.variables[key]] = self._value(variable.type, written)
                elif on_card := naming.on_card(key):
                    self._mark(*on_card, written)
            except SetupError as error:
                raise SetupError(error.message, error.help, ("given", key)) from None

    def _mark(self, place: str, variable: x.Variable, written: Any) -> None:
        layout, card, value = self.layout, self.naming.card_at(self.machine, place), self._value(variable.type, written)
        assert card is not None
        could_be_hidden = variable.visible != "all" or variable in layout.rules.secrecy.flow.ever_secret
        for needed in [card] * (not could_be_hidden) + [value] * (variable.type == t.CARD and value >= 0):
            if layout.seen_by[zone := self.machine.where[needed]] != layout.everyone:
                raise SetupError(
                    f"`{variable.name}` needs a card that everyone sees, and not all see `{layout.zones[zone].text}`"
                )
        self.machine.cells[layout.card_variables[variable].base + card] = value

    def _zones(self, given: dict[str, list[Any]]) -> None:
        wanted: list[tuple[str, int, Sequence[int]]] = []
        for key, texts in given.items():
            for position, text in enumerate(texts[:-1] if texts[-1:] == [KEEP_THE_REST] else texts):
                try:
                    wanted.append((key, position, self.naming.faces(str(text))))
                except SetupError as error:
                    raise SetupError(error.message, error.help, ("given", key, position)) from None
        first, zones = self.layout.first_card, self.machine.zones
        chosen: dict[tuple[str, int], int] = {}
        taken: set[int] = set()
        # Cards named exactly go first, so that a bare kind does not use up the one that another entry needs.
        for key, position, faces in sorted(wanted, key=lambda entry: len(entry[2])):
            free = [card for face in faces for card in range(first[face], first[face + 1]) if card not in taken]
            if not free:
                copies = sum(first[face + 1] - first[face] for face in faces)
                message = f"there {'is' if copies == 1 else 'are'} only {copies} of `{given[key][position]}`"
                raise SetupError(message, path=("given", key, position))
            home = self.naming.zones[key]
            chosen[key, position] = min(free, key=lambda card: (self.machine.where[card] not in (home, 0), card))
            taken.add(chosen[key, position])
        zones[:] = [[card for card in cards if card not in taken] for cards in zones]
        for key, texts in given.items():
            zone, keeps = self.naming.zones[key], texts[-1:] == [KEEP_THE_REST]
            if not keeps and zone != self.layout.out_of_play:
                zones[self.layout.out_of_play] += zones[zone]
                zones[zone] = []
            zones[zone] += [chosen[key, position] for position in reversed(range(len(texts) - keeps))]
        self.machine.settle()

    def _value(self, type: t.Type, written: Any) -> Any:
        if type.item:
            items = _as_list(written)
            if len(items) > self.layout.list_capacity:
                raise SetupError(f"a variable holds at most {self.layout.list_capacity:,} items")
            return tuple(self._value(type.item, item) for item in items)
        if type != t.CARD or written in (None, "none"):
            return self.naming.parsed(type, written)
        if (card := self.naming.card_at(self.machine, str(written))) is not None:
            return card
        faces = self.naming.faces(str(written))
        cards = [card for card, face in enumerate(self.layout.face_of) if face in faces]
        return max(cards, key=lambda card: self.layout.seen_by[self.machine.where[card]].bit_count())
