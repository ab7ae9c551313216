"""The text of every value, as moves, examples and saves write it, and the way back."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from dsl import limits
from dsl.checking.shapes import FLAG_WORDS, whole_number
from dsl.diagnostics import suggest
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.rules import Face
from interpreter.backends.python.machine import Machine
from interpreter.errors import SetupError
from interpreter.lowering.layout import Layout
from interpreter.lowering.lists import STRETCH
from interpreter.play.facing import in_order


def seat_name(player: int) -> str:
    return f"p{player + 1}"


def unpacked(type: t.Type, values: Iterator[Any]) -> Any:
    """Takes one value of the type from those that a function gave the host."""
    if type.depth < 2:
        return next(values)
    stretches, pool = next(values), next(values)
    return tuple(pool[stretch // STRETCH :][: stretch % STRETCH] for stretch in stretches)


class Naming:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.face_texts = [face.text for face in layout.faces]
        self.zone_texts = [zone.text for zone in layout.zones]
        self.whole_texts = [self.zone_texts[whole] for whole in layout.whole]  # as players know each part

    def text(self, type: t.Type, value: Any) -> str:
        if type.item:
            return "[" + ", ".join(self.text(type.item, item) for item in value) + "]"
        if type == t.FLAG:
            return "true" if value else "false"
        if type.may_be_none and value == t.NO_VALUE:
            return "none"
        return seat_name(value) if type == t.PLAYER else str(self.plain(type, value))

    def plain(self, type: t.Type, value: Any) -> Any:
        """As JSON has it: players are seats from 0; cards, zones and attribute values are their text."""
        if type.item:
            return [self.plain(type.item, item) for item in value]
        if type == t.FLAG:
            return bool(value)
        if type.may_be_none and value == t.NO_VALUE:
            return None
        if type.values:
            return type.values.values[value]
        if type == t.CARD:
            return self.face_texts[self.layout.face_of[value]]
        return self.zone_texts[value] if type == t.ZONE else int(value)

    @cached_property
    def zones(self) -> dict[str, int]:
        return {text: zone for zone, text in enumerate(self.zone_texts)}

    @cached_property
    def variables(self) -> dict[str, int]:
        """Each variable's text, with its cell."""
        return {described.text: cell for cell, described in self.layout.variable_cells.items()}

    def usual(self, key: object) -> str:
        """A zone or variable as `zones` and `variables` have it, however spaced and whichever partner is named."""
        text = re.sub(r"\s*,\s*", ", ", str(key))
        if found := re.match(r"p([1-9][0-9]?)\.(\w+)", text):
            rules, seat = self.layout.rules, int(found[1]) - 1
            store = rules.zones.get(found[2]) or rules.variables.get(found[2])
            if store and store.teams and seat < self.layout.players:
                return seat_name(self.layout.team_of[seat]) + text[found.end(1) :]
        return text

    def listed(self, machine: Machine, zone: int) -> list[str]:
        """A zone's cards as `given` has them."""
        store, texts = self.layout.zones[zone].store, []
        for card in in_order(self.layout, machine, zone):
            way = "down" if machine.where[card] == zone else "up"
            is_usual = not isinstance(store, x.Zone) or store.facing in (None, way)
            texts.append(self.text(t.CARD, card) + ("" if is_usual else f" face {way}"))
        return texts

    def state(self, machine: Machine) -> Iterator[tuple[str, t.Type, int]]:
        """The variables on cards that are not at their first value, each named as in `p1.board[2].damage`."""
        for variable, slot in self.layout.card_variables.items():
            for zone, cards in zip(self.zone_texts, machine.zones, strict=True):
                for position, card in enumerate(reversed(cards), 1):
                    if (value := machine.cells[slot.base + card]) != variable.start[self.layout.players]:
                        yield f"{zone}[{position}].{variable.name}", variable.type, value

    def card_at(self, machine: Machine, text: str, *, by_part: bool = False) -> int | None:
        """The card that a text such as `p1.board[2]` names; None if it is no such text. Saves count in each part."""
        found = re.fullmatch(r"(.+)\[([0-9]{1,9})\]", text.strip())
        if found is None or found[1] not in self.zones:
            return None
        zone = self.zones[found[1]]
        cards = machine.zones[zone] if by_part else in_order(self.layout, machine, zone)[::-1]
        if not 1 <= int(found[2]) <= len(cards):
            raise SetupError(f"`{found[1]}` has no card {found[2]}", "cards count from 1 at the top")
        return cards[-int(found[2])]

    def on_card(self, text: object) -> tuple[str, x.Variable] | None:
        """The place and the variable in a text such as `p1.board[2].damage`."""
        place, _, name = str(text).rpartition("].")
        variable = next((each for each in self.layout.card_variables if each.name == name), None)
        return (place + "]", variable) if variable and place.rpartition("[")[0] in self.zones else None

    @cached_property
    def _faces_by_kind(self) -> dict[str, list[tuple[int, set[str]]]]:
        by_kind: dict[str, list[tuple[int, set[str]]]] = {}
        for number, face in enumerate(self.layout.faces):
            by_kind.setdefault(face.kind, []).append((number, self._words(face)))
        return by_kind

    @cached_property
    def _faces_by_text(self) -> dict[str, int]:
        return {text: face for face, text in enumerate(self.face_texts)}

    def _words(self, face: Face) -> set[str]:
        words = set(face.marks)
        for name, value in face.data.items():
            type = self.layout.rules.attributes[name].type
            if name != "kind" and not type.is_list:
                words.add(f"{name}={self.text(type, value)}")
                if type.values and value != t.NO_VALUE:
                    words.add(self.text(type, value))
                elif type == t.FLAG and value:
                    words.add(name)
        return words

    def faces(self, text: str) -> Sequence[int]:
        """The faces that a card's text could mean: its kind, then any of its attribute values."""
        kind, *words = text.split() or [""]
        if (exact := self._faces_by_text.get(" ".join((kind, *words)))) is not None:
            return [exact]
        if kind not in self._faces_by_kind:
            if kind in self.layout.rules.kinds.positions:
                raise SetupError(f"there is no `{kind}` in a game for {self.layout.players}")
            if len(self._faces_by_kind) == 1 and kind in {mark for face in self.layout.faces for mark in face.marks}:
                return self.faces(f"{self.layout.faces[0].kind} {text}")  # The only kind goes without saying.
            raise SetupError(f"unknown card `{text}`", suggest(kind, self._faces_by_kind))
        matching = [face for face, own in self._faces_by_kind[kind] if own.issuperset(words)]
        if not matching:
            alike = [self.face_texts[face] for face, _ in self._faces_by_kind[kind]]
            raise SetupError(f"there is no card `{text}`", suggest(text, alike))
        return matching

    def parsed(self, type: t.Type, written: object) -> int:
        """One value other than a card, from its text or as `plain` gives it."""
        text = "none" if written is None else str(written).strip()
        if type.may_be_none and text == "none":
            return t.NO_VALUE
        if type == t.PLAYER and isinstance(written, int) and 0 <= written < self.layout.players:
            return written
        if type == t.NUMBER:
            number = whole_number(text)
            if number is None or not limits.SMALLEST_NUMBER <= number <= limits.LARGEST_NUMBER:
                raise SetupError(f"expected a whole number, but found `{text}`")
            return number
        choices: dict[str, int] = {seat_name(player): player for player in range(self.layout.players)}
        if type == t.FLAG:
            text, choices = text.casefold(), {word: int(value) for word, value in FLAG_WORDS.items()}
        elif type.values:
            choices = type.values.positions
        elif type != t.PLAYER:
            text, choices = self.usual(text), {text: self.zones[text] for text in self.whole_texts}
        if text not in choices:
            raise SetupError(f"expected {type}, but found `{text}`", suggest(text, choices))
        return choices[text]
