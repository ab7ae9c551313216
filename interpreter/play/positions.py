"""Sets out a position: zones and variables as an example's `given` writes them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from dsl.diagnostics import suggest
from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.backends.python.machine import Machine
from interpreter.errors import SetupError
from interpreter.play.facing import in_order, lay_out
from interpreter.play.naming import Naming

KEEP_THE_REST = "..."


def _as_list(written: Any) -> list[Any]:
    return list(written) if isinstance(written, list | tuple) else [] if written in ("", None) else [written]


class Position:
    def __init__(self, naming: Naming, machine: Machine) -> None:
        self.naming, self.layout, self.machine = naming, naming.layout, machine

    def set_out(self, given: Mapping[str, Any]) -> None:
        naming, self._as_written = self.naming, {self.naming.usual(key): key for key in given}
        if len(self._as_written) < len(given):
            key = next(key for key in given if self._as_written[naming.usual(key)] != key)
            raise SetupError(f"`{key}` and `{self._as_written[naming.usual(key)]}` are the same", path=("given", key))
        try:
            self._set_out({naming.usual(key): written for key, written in given.items()})
        except SetupError as error:
            raise SetupError(
                error.message, error.help, ("given", self._as_written[str(error.path[1])], *error.path[2:])
            ) from None

    def _set_out(self, given: Mapping[str, Any]) -> None:
        naming = self.naming
        for key in given:
            on_card = naming.on_card(key)
            is_on_card = on_card is not None and on_card[1] is not self.layout.covered
            if key not in naming.whole_texts and key not in naming.variables and not is_on_card:
                owned = f"p1.{key}" in naming.zones or f"p1.{key}" in naming.variables
                help = (
                    f"say whose: `p1.{key}`" if owned else suggest(str(key), [*naming.whole_texts, *naming.variables])
                )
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
        layout, machine = self.layout, self.machine
        wanted: list[tuple[str, int, Sequence[int]]] = []
        turned: dict[tuple[str, int], str | None] = {}
        for key, texts in given.items():
            for position, text in enumerate(texts[:-1] if texts[-1:] == [KEEP_THE_REST] else texts):
                try:
                    name, turned[key, position] = self._facing(key, str(text))
                    wanted.append((key, position, self.naming.faces(name)))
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
            chosen[key, position] = min(
                free, key=lambda card: (layout.whole[machine.where[card]] not in (home, 0), card)
            )
            taken.add(chosen[key, position])
        face_up = {card for card, zone in enumerate(machine.where) if layout.whole[zone] != zone} - taken
        face_up |= {chosen[place] for place, way in turned.items() if way == "up"}
        whole = [
            in_order(layout, machine, zone)[::-1] if zone == each else [] for zone, each in enumerate(layout.whole)
        ]
        zones[:] = [[card for card in cards if card not in taken] for cards in whole]
        for key, texts in given.items():
            zone, keeps = self.naming.zones[key], texts[-1:] == [KEEP_THE_REST]
            if not keeps and zone != self.layout.out_of_play:
                zones[self.layout.out_of_play] += zones[zone]
                zones[zone] = []
            zones[zone] += [chosen[key, position] for position in reversed(range(len(texts) - keeps))]
        for zone in range(layout.named_zones):
            if layout.has_facing[zone]:
                lay_out(layout, machine, zone, zones[zone][::-1], face_up)
        self.machine.settle()

    def _facing(self, zone: str, text: str) -> tuple[str, str | None]:
        """A card's text without any `face up` or `face down`, and how it lies."""
        store, found = self.layout.zones[self.naming.zones[zone]].store, re.search(r"\s+face\s+(up|down)\s*$", text)
        assert isinstance(store, x.Zone)
        if found and not store.facing:
            raise SetupError(f"the cards in `{zone}` cannot be turned over", "give the zone a `facing`")
        return (text[: found.start()], found[1]) if found else (text, store.facing)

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
