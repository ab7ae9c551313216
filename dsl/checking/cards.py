"""Expands the `cards` section into faces, each with its copies and the words that tell it from its kind's others."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Hashable
from typing import assert_never

from dsl import format, limits
from dsl.checking.declarations import RESERVE, Declarations, default_of
from dsl.checking.shapes import is_blank, whole_number
from dsl.codes import Code
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.rules import Face, Stock
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence

_TEXTS = ("name", "text", "image", "back")
_START = re.compile(r"(?P<players>players\.)?(?P<zone>[^\[\]]*?) *(?:\[ *(?P<key>[^\]]*?) *\])?")
Variation = list[tuple[x.Constant, dict[int, int] | None]]  # values, each with its own copies or none


class Deck:
    def __init__(self, declared: Declarations) -> None:
        self.declared = declared
        self.shapes = declared.shapes
        self.report = declared.report
        self.players = declared.checker.players
        self.attributes = {name: a for name, a in declared.checker.attributes.items() if name != "kind"}
        self.kinds = declared.checker.kinds
        self._cards = dict.fromkeys(self.players, 0)
        self._made = 0

    def faces(self, section: Node | None) -> list[Face]:
        faces: list[Face] = []
        errors = self.report.errors
        for key, node in self.shapes.entries(section, "the kinds of card"):
            keys = self.shapes.record(node, format.CARD, more=self.attributes)
            written = self.shapes.items(keys.pop("batches", None))
            batches = [self.shapes.record(batch, format.BATCH, more=self.attributes) for batch in written] or [{}]
            of_kind: dict[Hashable, Face] = {}
            for batch in batches:
                self._add_batch(key, keys, batch, of_kind)
            self._mark(list(of_kind.values()))
            faces += of_kind.values()
        if section is not None and not faces and self.report.errors == errors:
            self.report.error(Code.NO_CARDS, section.span, "a game needs at least one card")
        return faces

    def _add_batch(
        self, kind: Scalar, shared: dict[str, Node], own: dict[str, Node], faces: dict[Hashable, Face]
    ) -> None:
        keys = shared | own
        variations = {} if "vary" in own else self._variations(shared.get("vary"), shared)
        variations = {name: values for name, values in variations.items() if name not in own}
        variations |= self._variations(own.get("vary"), own)
        data = {"kind": self.kinds.positions[kind.text]} | self._data(keys)
        written = {name: node for name, node in keys.items() if name in (*self.attributes, *_TEXTS, "abilities")}
        written = {name: node for name, node in written.items() if not is_blank(node)}
        texts = [self.shapes.text(keys.get(name)) if name not in self.attributes else "" for name in _TEXTS]
        code = tuple(content(written.get(a.name)) for a in self.attributes.values() if a.form != "data")
        code += (content(written.get("abilities")),)
        copies = (self.declared.amounts(keys["copies"], limits.CARDS) if "copies" in keys else None) or {}
        fewest = self.shapes.number(keys.get("min_players"))
        zone, key = self._start(keys.get("starts_in"))
        self._made += math.prod(len(values) for values in variations.values())
        if "copies" in shared and "vary" in shared and not own:
            self._doubt_copies(shared["copies"], max(copies.values(), default=0), shared["vary"])
        for combination in itertools.product(*variations.values()) if self._made <= 4 * limits.CARDS else ():
            values = data | {name: value for name, (value, _) in zip(variations, combination, strict=True)}
            shares = {n: len(zone.holders(n)) for n in self.players} if zone else {}
            factors = [copies, shares, *(factor for _, factor in combination if factor)]
            counts = {n: math.prod(factor.get(n, 1) for factor in factors) * (n >= fewest) for n in self.players}
            face = Face(kind.text, kind.span, values, written, texts[0], texts[1], texts[2], texts[3])
            face = faces.setdefault((*values.values(), *texts, code), face)
            if zone:
                place = key if key is not None else self._own_pile(zone, face, keys.get("starts_in", kind))
                face.stock.append(Stock(zone, counts, place))
            for players, count in counts.items():
                self._cards[players] += count
        if self._made > 4 * limits.CARDS or max(self._cards.values()) > limits.CARDS:
            self.report.stop(
                Code.OVER_LIMIT,
                keys.get("copies", kind).span,
                f"this makes more cards than the limit of {limits.CARDS:,}",
            )

    def _doubt_copies(self, node: Node, copies: int, vary: Node) -> None:
        """A variant that gives a varied kind many `copies` more likely means them as the total."""
        if copies > 3 and node.replaces is None and node.span.source is not vary.span.source:
            message = f"this makes {copies} of each card that the base's `vary` lists, not {copies} in all"
            self.report.warn(
                Code.COPIES_MULTIPLIED, node.span, message, "give `vary` here too, with the values that you want"
            )

    def _data(self, keys: dict[str, Node]) -> dict[str, x.Constant]:
        return {
            name: default_of(attribute.type) if is_blank(keys.get(name)) else self._value(attribute, keys[name])
            for name, attribute in self.attributes.items()
            if attribute.form == "data"
        }

    def _value(self, attribute: x.Attribute, node: Node) -> x.Constant:
        type = attribute.type
        if type.item:
            return tuple(self._single(attribute, type.item, item) for item in self.shapes.items(node))
        return self._single(attribute, type, node)

    def _single(self, attribute: x.Attribute, type: t.Type, node: Node) -> int:
        if type == t.FLAG:
            return int(self.shapes.flag(node))
        if type == t.NUMBER:
            return self._number(attribute, node)
        if type.values is None or (isinstance(node, Scalar) and node.text == "none"):
            return t.NO_VALUE
        if isinstance(node, Scalar) and (numeral := whole_number(node.text)) is not None:
            node = Scalar(node.span, str(numeral))
        word = self.shapes.word(node, type.values.positions, type.values.name)
        return t.NO_VALUE if word is None else type.values.positions[word]

    def _number(self, attribute: x.Attribute, node: Node) -> int:
        if isinstance(node, Scalar) and (option := self.declared.options.get(node.text)):
            self.declared.names.refer(node.span, option, option.span)
            value, *others = set(option.values.values()) or {0}
            if isinstance(value, int) and option.type in (t.NUMBER, t.UNKNOWN) and not others:
                return value
            self.report.error(
                Code.NOT_FIXED, node.span, f"`{option.name}` is not one fixed number", "make the attribute a `formula`"
            )
            return 0
        low, high = self.declared.ranges.get(attribute.name, (limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER))
        number = self.shapes.number(node, max(low, min(0, high)))
        if not low <= number <= high:
            self.report.error(Code.OUT_OF_RANGE, node.span, f"`{attribute.name}` runs from {low} to {high}")
        return number

    def _variations(self, node: Node | None, beside: dict[str, Node]) -> dict[str, Variation]:
        plain = {name: a for name, a in self.attributes.items() if a.form == "data" and not a.type.is_list}
        found = {}
        for key, values in self.shapes.entries(node, "attributes, each with its values"):
            if not self.shapes.word(key, plain, "attribute to vary", Code.UNKNOWN_ATTRIBUTE):
                continue
            if key.text in beside:
                in_base = key.span.source is not beside[key.text].span.source
                help = "add `vary: remove`, and say how many `copies` there are" if in_base else "keep one of the two"
                self.report.error(
                    Code.CONFLICTING_KEYS, beside[key.text].span, f"`{key.text}` is both set and varied", help
                )
            found[key.text] = self._variation(plain[key.text], values)
        return found

    def _variation(self, attribute: x.Attribute, node: Node) -> Variation:
        if isinstance(node, Mapping):
            entries = node.entries.values()
            return [(self._value(attribute, k), self.declared.amounts(copies, limits.CARDS)) for k, copies in entries]
        values = [value for item in self.shapes.items(node) for value in self._stretch(attribute, item)]
        if not self.shapes.items(node):
            self.shapes.expected(node, f"the values of `{attribute.name}`")
        return [(value, None) for value in values[: 4 * limits.CARDS + 1]]

    def _stretch(self, attribute: x.Attribute, node: Node) -> range:
        """One value, a range of them or `all`."""
        text, values = node.text if isinstance(node, Scalar) else "", attribute.type.values
        if text == "all" and attribute.name in self.declared.ranges:
            low, high = self.declared.ranges[attribute.name]
        elif text == "all" and (attribute.type == t.FLAG or (values and "all" not in values.positions)):
            low, high = 0, len(values.values) - 1 if values else 1
        elif isinstance(node, Scalar) and ".." in text:
            ends = [Scalar(node.span, end.strip()) for end in text.split("..", 1)]
            low, high = (self._single(attribute, attribute.type, end) for end in ends)
            if low > high >= 0:
                self.report.error(Code.BACKWARDS_RANGE, node.span, "this range runs backwards")
        elif attribute.type == t.NUMBER and "-" in text[1:]:
            low, high = self.shapes.range(node) or (0, 0)
        else:
            low = high = self._single(attribute, attribute.type, node)
        return range(low, min(high, low + 4 * limits.CARDS) + 1)

    def _start(self, node: Node | None) -> tuple[x.Zone | None, int | None]:
        """The zone, and which of several it is: None if each card goes by its own value."""
        zones = self.declared.zones
        found = _START.fullmatch(node.text) if isinstance(node, Scalar) else None
        word = Scalar(node.part(*found.span("zone")), found["zone"]) if found and isinstance(node, Scalar) else node
        if found and word and found["zone"] == RESERVE and RESERVE not in zones:
            self.declared.reserve(word.span)
        name = self.shapes.word(word, zones, "zone", Code.UNKNOWN_NAME) if node and zones else next(iter(zones), None)
        if name is None:
            return None, 0
        zone = zones[name]
        self.declared.names.used.add(zone)
        for_each, key = bool(found and found["players"]), found and found["key"]
        if zone.per_player != for_each or (zone.count and not key) or (key and not (zone.count or zone.per_value)):
            right = "players." * zone.per_player + name + ("[0, 0]" if zone.is_open_grid else "[1]") * bool(zone.count)
            what = "each player has one" if zone.per_player else "there are several" if zone.count else "it is shared"
            help = f"write `{right}`" if node else "put a shared zone first, or give every card a `starts_in`"
            message = f"cards cannot start in `{node.span.text if node else name}`, since {what}"
            self.report.error(Code.BAD_STARTING_ZONE, node.span if node else zone.span, message, help)
            return None, 0
        if node and zone.is_open_grid and not zone.one_grid:
            message = f"cards cannot start in `{name}`, since its size depends on the number of players"
            self.report.error(Code.BAD_STARTING_ZONE, node.span, message, "move them there under `setup`")
            return None, 0
        if not (found and key and isinstance(node, Scalar)):
            return zone, None if zone.per_value else 0
        numbers = [str(number + 1) for number in range(min((zone.count or {0: 0}).values()))]
        choices = zone.per_value.values if zone.per_value else numbers
        if (grid := zone.one_grid) and ("," in key or grid.is_open):
            key, choices = re.sub(" *, *", ", ", key), [grid.text(slot) for slot in range(grid.slots)]
        chosen = self.shapes.word(Scalar(node.part(*found.span("key")), key), choices, f"`{name}`")
        return zone, choices.index(chosen) if chosen else 0

    def _own_pile(self, zone: x.Zone, face: Face, at: Node) -> int:
        assert zone.per_value
        if (value := face.data[zone.per_value.name]) == t.NO_VALUE:
            message = f"`{face.kind}` has no `{zone.per_value.name}`, so none of the `{zone.name}` is its own"
            self.report.error(Code.BAD_STARTING_ZONE, at.span, message, "give it a `starts_in` of its own")
        assert isinstance(value, int)
        return max(0, value)

    def _mark(self, faces: list[Face]) -> None:
        """Picks the attributes, in declared order, that tell the faces of one kind apart.

        It looks at the faces alone, not at how they were written, so a deck has the same moves from a sheet.
        """
        chosen: list[x.Attribute] = []

        def told_apart(attributes: list[x.Attribute]) -> int:
            return len({tuple(face.data[attribute.name] for attribute in attributes) for face in faces})

        for attribute in self.attributes.values():
            plain = attribute.form == "data" and not attribute.type.is_list
            if plain and told_apart([*chosen, attribute]) > told_apart(chosen):
                chosen.append(attribute)
        bare = sum(attribute.type == t.NUMBER for attribute in chosen) == 1
        alike: dict[tuple[str, ...], list[Face]] = {}
        for face in faces:
            words = (_word(attribute, face.data[attribute.name], bare) for attribute in chosen)
            face.marks = tuple(word for word in words if word)
            face.marked_by = tuple(attribute.name for attribute in chosen)
            alike.setdefault(face.marks, []).append(face)
        for same in alike.values():
            for number, face in enumerate(same if same[1:] else (), 1):
                face.marks += (f"no.{number}",)


def _word(attribute: x.Attribute, value: x.Constant, bare: bool) -> str:
    assert isinstance(value, int)
    if attribute.type.values:
        return "" if value == t.NO_VALUE else attribute.type.values.values[value]
    if attribute.type == t.FLAG:
        return attribute.name if value else ""
    return str(value) if bare else f"{attribute.name}={value}"


def content(node: Node | None) -> Hashable:
    """What a node says, so that batches with the same formula or steps make the same face."""
    match node:
        case Scalar():
            return node.text
        case Sequence():
            return tuple(map(content, node.items))
        case Mapping():
            return tuple((name, content(value)) for name, (_, value) in node.entries.items())
        case None:
            return None
        case _:
            assert_never(node)
