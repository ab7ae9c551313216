"""Values in a player's words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.rules import Face
from interpreter.kernel.words import Wording
from interpreter.lowering.layout import Cell
from interpreter.play.naming import Naming, seat_name
from interpreter.play.values import Glimpse

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_IN_ORDER = 4  # More cards than this are sorted, as a player would sort a hand.
_SAME_IN_PLURAL = ("fish", "sheep", "deer", "salmon", "i")
_SURFACES = ("table", "pile", "deck", "stack", "board", "tableau")
_PARTICIPLE = re.compile(r"\w\w+[^e]ed|won|drawn|shown|spent|kept|taken|held|sold|bought|built|chosen|hidden|lost")
_ARTICLE = re.compile(r"^(?:an?|the) ")
_ENDS_IN_ARTICLE = re.compile(r"(?:\b(?:an?|the|their|your|his|her)|'s) $", re.IGNORECASE)


def spoken(name: str) -> str:
    return name.replace("_", " ")


def listing(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1]))) if words else "nothing"


def with_s(word: str) -> str:
    """A noun's plural, or a verb's third person."""
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeiou" else word + "s"


def plural(noun: str) -> str:
    if is_plural(noun) or noun.endswith(_SAME_IN_PLURAL):
        return noun
    return noun + "s" if noun.endswith("o") else with_s(noun)


def is_plural(noun: str) -> bool:
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is"))


def with_a(words: str) -> str:
    vowel = words.casefold().startswith(tuple("aeiou")) and not words.casefold().startswith(("uni", "use", "eu", "one"))
    return f"{'an' if vowel else 'a'} {words}"


def in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


class _Name(NamedTuple):
    """A card's name in parts: `black` `crab`, or `queen` `of spades`, or `maki` `2`."""

    colour: str
    noun: str
    rest: str
    article: str  # "a", "the", or "" for a title, which also has no plural

    def __str__(self) -> str:
        return " ".join(filter(None, (self.colour, self.noun, self.rest)))

    @property
    def family(self) -> _Name:
        """What it shares with the cards that are named along with it: `crab`, or `of spades`."""
        if self.article == "the" and self.rest and not self.colour:
            return self._replace(noun="")
        return self._replace(colour="") if self.article else self

    def counted(self, count: int) -> str:
        if count == 1:
            return with_a(str(self)) if self.article == "a" else f"{self.article} {self}".lstrip()
        return f"{in_words(count)} {self._replace(noun=plural(self.noun))}" if self.article else f"{self} x{count}"


class Sentences:
    def __init__(self, naming: Naming) -> None:
        self.naming = naming
        self.layout = naming.layout
        self._names: dict[int, _Name] = {}

    def _name(self, number: int) -> _Name:
        if number not in self._names:
            self._names[number] = self._parts(self.layout.faces[number])
        return self._names[number]

    def _parts(self, face: Face) -> _Name:
        """English puts a colour before the noun, and a suit after `of`."""
        marks = list(face.marks)

        def take(*attributes: str) -> str:
            for name in attributes:
                if name in face.data:
                    text = self.naming.text(self.layout.rules.attributes[name].type, face.data[name])
                    if text in marks:
                        marks.remove(text)
                        return spoken(text)
            return ""

        noun, the = face.name or spoken(face.kind), "the" if face.copies(self.layout.rules.players[-1]) == 1 else "a"
        if face.name or not noun.islower():
            return _Name("", noun, spoken(" ".join(marks)), "")
        colour = take("colour", "color")
        if len(marks) == 1 and is_plural(noun) and (rank := marks[0] if marks[0].isdecimal() else take("rank")):
            return _Name(colour, rank, f"of {noun}", the)
        if noun == "card" and len(marks) == 2 and {*face.marked_by} >= {"rank", "suit"}:
            return _Name(colour, take("rank"), f"of {take('suit')}", the)
        if len(marks) == 1 and (suit := take("suit")):
            return _Name(colour, noun, f"of {suit}", the)
        article = "" if marks or is_plural(noun) else "a" if colour else the
        return _Name(colour, noun, spoken(" ".join(marks)), article)

    def face(self, number: int) -> str:
        """A card's name without an article."""
        return str(self._name(number))

    def faces(self, faces: Sequence[int | None]) -> str:
        """Cards, of which those that are None were not seen."""
        alike: dict[_Name, list[_Name]] = {}
        seen = [face for face in faces if face is not None]
        for name in map(self._name, sorted(seen) if len(seen) > _MOST_IN_ORDER else seen):
            alike.setdefault(name.family, []).append(name)
        words = []
        for common, names in alike.items():
            if len(set(names)) == 1:
                words.append(names[0].counted(len(names)))
            elif not common.noun:
                words.append(f"the {listing([name.noun for name in names])} {common}")
            else:
                colours = Counter(name.colour or "plain" for name in names)
                each = (colour if count == 1 else f"{count} {colour}" for colour, count in colours.items())
                words.append(f"{common.counted(len(names))} ({', '.join(each)})")
        if hidden := list(faces).count(None):
            other = "other " if words else ""
            words.append(f"{in_words(hidden)} {other}cards" if hidden > 1 else "another card" if words else "a card")
        return listing(words)

    def lying(self, face: int, zone: int) -> str:
        """One card in play: `p1's ogre`, `the ogre`."""
        name, owner = self._name(face), self.layout.zones[zone].owner
        return f"{seat_name(owner)}'s {name}" if owner >= 0 else f"the {name}" if name.article else str(name)

    def modified(self, subject: str, variable: x.Variable, value: int) -> str:
        """What the timed modifiers that end together now come to."""
        name, expiry, until = spoken(variable.modifies or ""), variable.expiry, ""
        if expiry:
            whose = "the" if expiry.seat is None else f"{seat_name(expiry.seat)}'s"
            until = f" until {whose} {spoken(expiry.phase)} {expiry.event}"
        if variable.type.values:
            kind = spoken(self.naming.text(variable.type, value))
            has = "no abilities" if value == t.NO_VALUE else f"the abilities of the {kind}"
            return f"{subject or 'each such card'} has {has}{until}"
        if variable.type == t.FLAG and subject:
            return f"{subject} {'has' if value else 'loses'} {name}{until}"
        amount = f"{value:+}" if variable.adds else self.naming.text(variable.type, value)
        if subject:
            return f"{subject} has {amount} {name}{until}"
        return f"{name} {'changes by' if variable.adds else 'is'} {amount}{until}"

    def zone(self, number: int, subject: int = -1) -> str:
        cell = self.layout.zones[number]
        name = spoken(cell.store.name)
        if cell.grid:
            row, column = cell.grid.at(cell.key)
            slot = f"row {row}, column {column}" if "," in cell.key_text else f"slot {column}"
            return f"{slot} of {self.grid(number, subject)}"
        if cell.key >= 0:
            name = name.removesuffix("s") if not name.endswith("ss") else name
            name = f"{spoken(cell.key_text)} {name}" if cell.store.per_value else f"{name} {cell.key_text}"
        elif _PARTICIPLE.fullmatch(name):
            name += " cards"
        if cell.owner >= 0:
            return f"{self.whose(cell, subject)} {name}"
        return name if cell.key >= 0 and not cell.store.per_value else f"the {name}"

    def grid(self, slot: int, subject: int = -1) -> str:
        cell = self.layout.zones[slot]
        return f"{self.whose(cell, subject) if cell.owner >= 0 else 'the'} {spoken(cell.store.name)}"

    def whose(self, cell: Cell, subject: int = -1) -> str:
        owners = self.layout.owners(cell.store, cell.owner)
        if subject >= 0 and owners >> subject & 1:
            return "their"
        return listing([seat_name(seat) for seat in range(self.layout.players) if owners >> seat & 1]) + "'s"

    def into(self, number: int, subject: int = -1) -> str:
        """Where cards are put: `on pile 2`, `in the market`, `with their played cards`."""
        store, zone = self.layout.zones[number].store, self.zone(number, subject)
        if self.layout.zones[number].grid:
            return f"in {zone}"
        flat = store.visible == "top" or spoken(store.name).removesuffix("s").endswith(_SURFACES)
        return f"{'on' if flat else 'with' if zone.endswith(' cards') else 'in'} {zone}"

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
        remaining, text = iter(values), ""
        for part in template.parts:
            words = part if isinstance(part, str) else self.value(part.type, next(remaining), observer)
            if not isinstance(part, str) and part.type in (t.CARD, t.CARDS, t.ZONE) and _ENDS_IN_ARTICLE.search(text):
                words = _ARTICLE.sub("", words)  # The designer has written one already.
            text += words
        return text.strip()

    def wording(self, types: set[t.Type]) -> Wording:
        """How values of these types read."""
        faces = range(len(self.layout.faces))
        values = {t.CARD: [self.faces([face]) for face in (None, *faces)]}
        for type in sorted(types - {t.CARD, t.NUMBER}, key=str):
            every = range(self.layout.bounds(type)[1] + 1)
            values[type] = ["none", *(self.value(type, value, -1) for value in every)]
        return Wording(values, [self._name(face).family for face in faces])
