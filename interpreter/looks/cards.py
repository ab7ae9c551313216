"""What a card shows. It knows colour words and suits, and no game."""

from __future__ import annotations

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from dsl.model import types as t
from dsl.model.faces import printed
from dsl.model.rules import Face, Rules
from interpreter.looks.counts import by_players
from interpreter.looks.emblems import EMBLEMS, emblem
from interpreter.looks.paint import BACK, MADE_UP, NEUTRAL, Hsl, Paint, named, paint
from interpreter.play.sentences import spoken

_SUITS = {"clubs": ("♣", "black"), "spades": ("♠", "black"), "hearts": ("♥", "red"), "diamonds": ("♦", "red")}
_AS_TEXT = "\ufe0e"  # keeps a suit sign from turning into an emoji
_INDEX = re.compile(r"-?\d{1,3}|.{1,2}")
_MOST_NAMED_FACES = 8  # A kind with more is known by its numbers.
_MOST_CLASSES = 6
_GAINS = re.compile(r"\+\d+ \w+(, \+\d+ \w+)*\.")  # a text that opens like "+1 card, +2 actions."


@dataclass(frozen=True)
class Look:
    """A text that a card lacks is empty."""

    id: str  # as moves write it
    kind: str
    name: str
    title: str  # the name, with what tells the card from others of its kind
    short: str  # for a one-line label
    index: str  # a rank, number or letter for the corner
    glyph: str  # a suit sign
    numbered: bool  # whether the index takes the emblem's place
    colour: str  # in words, or the class that it stands for, since colour is never the only sign
    varies_in_colour: bool
    symbols: tuple[str, ...]
    details: tuple[str, ...]  # lists and other kinds, for where there is room
    text: str
    image: str  # as the file names it
    emblem: str
    paint: Paint
    back: str
    back_paint: Paint
    attributes: dict[str, Any]  # as JSON has them
    formulas: dict[str, str]  # those that the face settles, unless they come to 0


def looks(rules: Rules, players: int | None = None) -> dict[Face, Look]:
    """Every face's look. `players` matters only to formulas; without it, they give their value for each number."""
    deck = _Deck(rules, rules.players if players is None else [players])
    return {face: deck.look(face, order) for order, face in enumerate(rules.faces)}


class _Deck:
    def __init__(self, rules: Rules, players: Sequence[int]) -> None:
        self.rules, self.players = rules, players
        self.sizes = Counter(face.kind for face in rules.faces)
        self.emblems, self.colours = _spread(self.sizes, EMBLEMS), _spread(self.sizes, len(MADE_UP))
        self.backs = _spread(dict.fromkeys(face.back for face in rules.faces if face.back), len(MADE_UP))
        declared = [attribute for attribute in rules.attributes.values() if attribute.form == "data"]
        self.numbers = [attribute.name for attribute in declared if attribute.type == t.NUMBER]
        self.minor = {a.name for a in declared if a.type.is_list or a.type.values is rules.kinds}
        self.values = {
            face: {name: _plain(rules.attributes[name].type, value) for name, value in face.data.items()}
            for face in rules.faces
        }
        self.has_colours = any(self._colour_attribute(face) for face in rules.faces)
        # Too many kinds for a colour each are coloured by the first attribute that sorts them into a few classes.
        classing = (
            each
            for each in declared
            if each.name not in self.minor and each.type.values and len(each.type.values.values) <= _MOST_CLASSES
        )
        found = None if self.has_colours or len(self.sizes) <= len(MADE_UP) else next(classing, None)
        self.classed_by = found.name if found else ""
        self.classes = found.type.values.values if found and found.type.values else ()

    def _colour_attribute(self, face: Face) -> str | None:
        return next(
            (name for name, value in self.values[face].items() if name not in self.minor and named(value)), None
        )

    def look(self, face: Face, order: int) -> Look:
        attributes = {name: value for name, value in self.values[face].items() if name != "kind"}
        rest = {name: value for name, value in attributes.items() if value}

        def take(words: Iterable[str]) -> str:
            """The first attribute with one of these values, which then needs no symbol of its own."""
            found = (name for name, value in rest.items() if name not in self.minor and str(value) in words)
            return str(rest.pop(name)) if (name := next(found, None)) else ""

        colour = rest.pop(self._colour_attribute(face) or "", "")
        class_ = rest.pop(self.classed_by, "")
        suit = face.kind if face.kind in _SUITS else take(_SUITS)
        glyph = _SUITS[suit][0] + _AS_TEXT if suit else ""
        marks = [mark for mark in face.marks if mark not in (colour, suit)]
        index = next(filter(_INDEX.fullmatch, marks), "")
        if not index and len(self.numbers) == 1 and not suit and _INDEX.fullmatch(str(attributes[self.numbers[0]])):
            index = str(attributes[self.numbers[0]])
        if sum(str(value) == index for value in rest.values()) == 1:  # Of two, neither can go without its name.
            take([index])
        for said in _said_in(face.rules_text, {name: rest[name] for name in self.numbers if name in rest}):
            del rest[said]
        alone = len(self.sizes) == 1
        numbered = bool(index) and (face.kind == suit or alone or self.sizes[face.kind] > _MOST_NAMED_FACES)
        name = face.name or spoken(face.kind)
        name = name[:1].upper() + name[1:]
        label = " ".join(filter(None, (name, *map(spoken, marks), glyph)))
        formulas = self._formulas(face)

        def is_scored(value: str) -> bool:
            return len(formulas) == 1 and f"Scores {value}." in face.rules_text

        renamed_colour = face.kind if named(face.kind) and spoken(face.kind).lower() not in name.lower() else ""
        return Look(
            id=face.text,
            kind=face.kind,
            name=name,
            title=f"{label} ({spoken(colour)})" if colour in face.marks else label,
            short=index + glyph if numbered and (suit or alone) else label,
            index=index,
            glyph=glyph,
            numbered=numbered,
            colour=spoken(colour or class_ or ("" if suit else renamed_colour)),
            varies_in_colour=colour in face.marks,
            symbols=(
                *(self._brief(name, value) for name, value in rest.items() if name not in self.minor),
                *(f"{spoken(name)} {value}" for name, value in formulas.items() if not is_scored(value)),
            ),
            details=tuple(_symbol(name, value) for name, value in rest.items() if name in self.minor),
            text=face.rules_text,
            image=face.image,
            emblem=emblem(self.emblems[face.kind]),
            paint=paint(named(colour or (_SUITS[suit][1] if suit else face.kind)) or self._made_up(face, order)),
            back=face.back,
            back_paint=paint((named(face.back) or MADE_UP[self.backs[face.back]]) if face.back else BACK),
            attributes=attributes,
            formulas=formulas,
        )

    def _brief(self, name: str, value: Any) -> str:
        """A word speaks for itself; a number or a letter needs its attribute's name."""
        if isinstance(value, str) and len(value) > 2 and not value.isdecimal():
            return self.rules.help.labels.get(value) or spoken(value)
        return _symbol(name, value)

    def _made_up(self, face: Face, order: int) -> Hsl:
        if self.has_colours:  # Where colour is part of the game, a card without one must not seem to have one.
            return NEUTRAL
        if self.classed_by:
            class_ = self.values[face][self.classed_by]
            return MADE_UP[self.classes.index(class_)] if class_ else MADE_UP[-1]
        if len(self.sizes) == 1:
            return (205 + 300 * order / len(self.rules.faces)) % 360, 46, 40
        return MADE_UP[self.colours[face.kind]]

    def _formulas(self, face: Face) -> dict[str, str]:
        values = {players: printed(face, players) for players in self.players if face.formulas and face.copies(players)}
        found = {name: {players: each[name] for players, each in values.items()} for name in face.formulas}
        return {
            name: by_players({players: str(number) for players, number in numbers.items()})
            for name, numbers in found.items()
            if any(numbers.values()) and None not in numbers.values()
        }


def _said_in(text: str, numbers: dict[str, int]) -> list[str]:
    """The last of a card's numbers, if its text opens by giving just those."""
    opening = _GAINS.match(text)
    said = [int(number) for number in re.findall(r"\+(\d{1,9}) ", opening[0])] if opening else []
    return list(numbers)[-len(said) :] if said and list(numbers.values())[-len(said) :] == said else []


def _spread(names: Iterable[str], choices: int) -> dict[str, int]:
    """A number for each name, none twice while others are free.

    It follows from the name, unless an earlier name has taken it, so that an edit seldom changes other cards.
    """
    numbers: dict[str, int] = {}
    taken: set[int] = set()
    for name in names:
        if len(taken) == choices:
            taken.clear()
        first = zlib.crc32(name.encode(errors="replace"))
        numbers[name] = next(n % choices for n in range(first, first + choices) if n % choices not in taken)
        taken.add(numbers[name])
    return numbers


def _plain(type: t.Type, value: Any) -> Any:
    if type.item:
        return [_plain(type.item, item) for item in value]
    if type.values:
        return None if value == t.NO_VALUE else type.values.values[value]
    return bool(value) if type == t.FLAG else value


def _symbol(name: str, value: Any) -> str:
    if isinstance(value, list):
        return f"{spoken(name)}: {', '.join('none' if item is None else spoken(str(item)) for item in value)}"
    return spoken(name) if value is True else f"{spoken(name)} {spoken(str(value))}"
