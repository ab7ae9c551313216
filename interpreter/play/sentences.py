"""Values in a player's words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from interpreter.play.naming import Naming, seat_name
from interpreter.play.values import Glimpse


def spoken(name: str) -> str:
    return name.replace("_", " ")


def listing(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1]))) if words else "nothing"


def with_s(word: str) -> str:
    """A noun's plural, or a verb's third person."""
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeiou" else word + "s"


class Sentences:
    def __init__(self, naming: Naming) -> None:
        self.naming = naming
        self.layout = naming.layout

    def face(self, number: int) -> str:
        face = self.layout.faces[number]
        return " ".join((face.name or spoken(face.kind), *map(spoken, face.marks)))

    def faces(self, faces: Sequence[int | None]) -> str:
        """Cards, of which those that are None were not seen."""
        counts = Counter(face for face in faces if face is not None)
        words = [self.face(face) + (f" x{count}" if count > 1 else "") for face, count in counts.items()]
        if hidden := list(faces).count(None):
            other = "other " if words else ""
            words.append(f"{hidden} {other}cards" if hidden > 1 else "another card" if words else "a card")
        return listing(words)

    def zone(self, number: int, subject: int = -1) -> str:
        cell = self.layout.zones[number]
        name = spoken(cell.store.name)
        if cell.key >= 0:
            name = name.removesuffix("s") if not name.endswith("ss") else name
            name = f"{spoken(cell.key_text)} {name}" if cell.store.per_value else f"{name} {cell.key_text}"
        if cell.owner >= 0:
            return f"their {name}" if cell.owner == subject else f"{seat_name(cell.owner)}'s {name}"
        return name if cell.key >= 0 and not cell.store.per_value else f"the {name}"

    def value(self, type: t.Type, value: Any, observer: int) -> str:
        """A value as `glimpsed` gives it."""
        if type == t.CARDS:
            return self.faces([card.face_for(observer) for card in value if isinstance(card, Glimpse)])
        if type.item:
            return listing([self.value(type.item, item, observer) for item in value])
        if isinstance(value, Glimpse):
            return self.faces([value.face_for(observer)])
        if type == t.ZONE and value != t.NO_VALUE:
            return self.zone(value)
        return spoken(self.naming.text(type, value))

    def filled(self, template: x.Template, values: Sequence[Any], observer: int) -> str:
        remaining = iter(values)
        words = (p if isinstance(p, str) else self.value(p.type, next(remaining), observer) for p in template.parts)
        return "".join(words).strip()

    def question(self, step: s.Choose | s.Offer) -> str:
        """A step's prompt where it needs no values, or else one made from its name."""
        if step.prompt and not step.prompt.values:
            return self.filled(step.prompt, (), -1)
        return f"Choose: {spoken(step.menu.name if isinstance(step, s.Offer) else step.result.local.name)}"
