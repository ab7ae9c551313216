"""What everyone at the table can know of an expression's value. Nothing is known unless a rule here proves it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import assert_never

from dsl.builtins import Builtin, Gives, Reads
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.rules import Rules

Zones = frozenset[x.Store]
Picker = s.Choose | s.Random | s.Action  # An action's arguments count as one pick.


@dataclass(frozen=True)
class Known:
    """Of one value, or of every item of a list and their order."""

    size: bool = False  # how long its lists are; of one card, whether it is `none`
    value: bool = False  # what it is; of cards, where each lies
    faces: bool = False  # what is printed on its cards; of anything else, the same as `value`
    zones: Zones = frozenset()  # where its cards can be, or which zones it can be
    pick: Picker | None = None  # its cards are a known part of what was picked there last

    def either(self, other: Known) -> Known:
        return Known(
            self.size and other.size,
            self.value and other.value,
            self.faces and other.faces,
            self.zones | other.zones,
            self.pick if self.pick is other.pick else None,
        )

    def given(self, proved: bool) -> Known:
        """All that is known of it rests on something else being known."""
        return self if proved else Known(zones=self.zones)

    @property
    def item(self) -> Known:
        return replace(self, size=self.value or self.faces)


PUBLIC = Known(True, True, True)


@dataclass(frozen=True)
class Facts:
    """What is known at one place in the steps."""

    names: Mapping[Hashable, Known]
    secret: frozenset[x.Store]  # the variables and zones whose contents do not follow from what everyone has seen
    me: bool = True
    in_turn: bool = False  # whether `me` is the player of the innermost `each` over all players

    def bind(self, key: Hashable, known: Known) -> Facts:
        return replace(self, names={**self.names, key: known})

    def acting(self, known: bool) -> Facts:
        return replace(self, me=known, in_turn=False)

    def either(self, other: Facts) -> Facts:
        names = {key: known.either(other.names[key]) for key, known in self.names.items() if key in other.names}
        return Facts(names, self.secret | other.secret, self.me and other.me, self.in_turn and other.in_turn)


def own(local: x.Local) -> Hashable:
    """The key for `me`'s share of a sealed choice, inside an `each` over all players."""
    return "own", local


def holds_cards(type: t.Type) -> bool:
    return holds_cards(type.item) if type.item else type == t.CARD


def is_own_cards(cards: x.Expr) -> bool:
    """Whether these lie in `me`'s zones, so that no two players can pick the same card from them."""
    match cards:
        case x.Contents(zone=x.Place(owner=x.Me(), store=zone)):
            return zone.teams is None
        case x.Filter() | x.Sorted() | x.Without():
            return is_own_cards(cards.source)
        case x.Use(player=None):
            return is_own_cards(cards.definition.body)
        case x.Join() | x.Call(builtin=Builtin.PREFER | Builtin.FACE_UP | Builtin.FACE_DOWN):
            return all(map(is_own_cards, cards.children()))
        case _:
            return False


def wholes(zones: Zones) -> Zones:
    """The zones of which these are parts."""
    return frozenset((isinstance(zone, x.Zone) and zone.whole) or zone for zone in zones)


def parts(zones: Zones) -> Zones:
    """Both parts of each zone that has a facing."""
    return wholes(zones) | arrivals(zones, "up")


def arrivals(zones: Zones, facing: str | None) -> Zones:
    """The parts where cards lie that are put in these zones."""
    return frozenset(
        zone.up if isinstance(zone, x.Zone) and zone.up and (facing or zone.facing) == "up" else zone
        for zone in wholes(zones)
    )


class Values:
    def __init__(self, rules: Rules) -> None:
        self.all_zones: Zones = frozenset(rules.zone_parts)
        self.in_sight: Zones = frozenset(zone for zone in self.all_zones if zone.visible == "all")
        self._tops = self.in_sight | {zone for zone in self.all_zones if zone.visible == "top"}
        self.has_twins = any(face.copies(players) > 1 for face in rules.faces for players in rules.players)
        self._formulas: dict[str, dict[x.Definition, None]] = {}
        for face in rules.faces:
            for name, formula in face.formulas.items():
                self._formulas.setdefault(name, {})[formula] = None
        # What is known of the cards in a variable, where like cards make it matter which one it holds.
        self.held: dict[x.Store, Known] = {}
        self.listing_cards: set[int] = set()  # each `all_cards` that has been met, by `id`
        self._found: dict[Hashable, Known] = {}

    def of(self, expr: x.Expr, facts: Facts) -> Known:
        match expr:
            case x.Literal() | x.OptionValue():
                return PUBLIC
            case x.Me():
                return PUBLIC.given(facts.me)
            case x.LocalValue():
                if isinstance(expr.owner, x.Me) and facts.in_turn and own(expr.local) in facts.names:
                    return facts.names[own(expr.local)]
                return facts.names[expr.local].given(self.public(facts, expr.owner))
            case x.Place(store=x.Variable(per_card=True), key=card) if card:
                return self._on_card(expr, self.of(card, facts)).given(expr.store not in facts.secret)
            case x.Place() | x.Family():
                return self._stored(expr, facts).given(self.public(facts, *expr.children()))
            case x.Contents():
                zone = self.of(expr.zone, facts)
                return Known(True, True, not parts(zone.zones) & facts.secret, parts(zone.zones)).given(zone.value)
            case x.Use():
                me = self.public(facts, expr.player) if expr.player else facts.me
                return self._defined(expr.definition, tuple(self.of(each, facts) for each in expr.arguments), me, facts)
            case x.AttributeOf():
                return PUBLIC.given(self._attribute(expr.attribute, self.of(expr.card, facts), facts))
            case x.HasFace():
                return PUBLIC.given(self.of(expr.card, facts).faces)
            case x.Operation(operands=(card, x.Literal()) | (x.Literal(), card)) if card.type == t.CARD:
                return PUBLIC.given(self.of(card, facts).size)
            case x.Operation(operator="and", operands=(left, right)):
                return PUBLIC.given(self.public(facts, left) and self.public(self._facing(left, facts), right))
            case x.Operation() | x.Range() | x.Contains():
                return PUBLIC.given(self._comparable(facts, *expr.children()))
            case x.Conditional():
                both = self.of(expr.then, self._facing(expr.condition, facts)).either(self.of(expr.otherwise, facts))
                return both.given(self.public(facts, expr.condition))
            case x.ListOf():
                found = _together([self.of(item, facts) for item in expr.items])
                return found if expr.type.depth > 1 else replace(found, size=True)
            case x.Join():
                return self.of(expr.left, facts).either(self.of(expr.right, facts))
            case x.Without():
                return self.of(expr.source, facts).given(self._comparable(facts, expr.source, expr.unwanted))
            case x.Item():
                return self._one_of(expr, self.of(expr.source, facts)).given(self.public(facts, expr.position))
            case x.Filter() | x.Sorted() | x.Map() | x.Flatten():
                return self._looped(expr, facts)
            case x.Groups():
                return (cards := self.of(expr.source, facts)).given(cards.faces)
            case x.Call():
                return self._called(expr, facts)
            case _:
                assert_never(expr)

    def public(self, facts: Facts, *exprs: x.Expr | None) -> bool:
        return all(expr is None or self.of(expr, facts).value for expr in exprs)

    def assuming(self, condition: x.Expr, facts: Facts) -> Facts:
        """A card that is among others lies in one of their zones."""
        match condition:
            case x.Operation(operator="and", operands=(left, right)):
                return self.assuming(right, self.assuming(left, facts))
            case x.Contains(item=x.LocalValue(local=card, owner=None)) if card.type == t.CARD:
                known = facts.names[card]
                return facts.bind(card, replace(known, zones=known.zones & self.of(condition.source, facts).zones))
            case _:
                return self._facing(condition, facts)

    def _facing(self, condition: x.Expr, facts: Facts) -> Facts:
        """Everyone knows a card that is found to lie face up."""
        match condition:
            case x.Operation(operator="and", operands=(left, right)):
                return self._facing(right, self._facing(left, facts))
            case x.Call(builtin=Builtin.FACE_UP | Builtin.FACE_DOWN, arguments=(x.LocalValue(local=card, owner=None),)):
                return facts.bind(card, self._turned(condition.builtin, facts.names[card]))
            case _:
                return facts

    def _turned(self, facing: Builtin, cards: Known) -> Known:
        """Of those of the cards that lie this way."""
        if facing == Builtin.FACE_DOWN:
            return replace(cards, zones=cards.zones - self.in_sight)
        return replace(cards, faces=cards.faces or cards.value, zones=cards.zones & self._tops)

    def _comparable(self, facts: Facts, *exprs: x.Expr) -> bool:
        """Cards are compared by which card they are, and a face settles that only if no two are alike."""
        found = [self.of(expr, facts) for expr in exprs]
        return all(each.value for each in found) or (not self.has_twins and all(each.faces for each in found))

    def _stored(self, expr: x.Place | x.Family, facts: Facts) -> Known:
        if isinstance(expr.store, x.Zone):
            return replace(PUBLIC, zones=frozenset({expr.store}))
        unplaced = Known(True, not holds_cards(expr.type), True, self.all_zones)
        return self.held.get(expr.store, unplaced).given(expr.store not in facts.secret)

    def _on_card(self, expr: x.Place, card: Known) -> Known:
        """While a variable on cards is no secret, only those in sight have anything but its first value."""
        zones = self.in_sight if expr.type == t.CARD else self.all_zones
        return replace(PUBLIC, zones=zones).given(card.value or (card.size and not card.zones & self.in_sight))

    def hold(self, variable: x.Store, known: Known) -> None:
        self.held[variable] = known
        self._found.clear()

    def _defined(self, definition: x.Definition, arguments: tuple[Known, ...], me: bool, facts: Facts) -> Known:
        if (key := (definition, arguments, me, facts.secret)) not in self._found:
            inner = Facts(dict(zip(definition.parameters, arguments, strict=True)), facts.secret, me)
            self._found[key] = self.of(definition.body, inner)
        return self._found[key]

    def _attribute(self, attribute: x.Attribute, card: Known, facts: Facts) -> bool:
        if (key := (attribute, card, facts.me, facts.secret)) not in self._found:
            formulas = self._formulas.get(attribute.name, ())
            holder = facts.me and card.value
            proved = card.faces and all(self._defined(each, (card,), holder, facts).value for each in formulas)
            self._found[key] = PUBLIC.given(proved)
        return self._found[key].value

    def _one_of(self, expr: x.Expr, items: Known) -> Known:
        return items if expr.type.is_list else items.item

    def _looped(self, expr: x.Filter | x.Sorted | x.Map | x.Flatten, facts: Facts) -> Known:
        source = self.of(expr.source, facts)
        inner = facts.bind(expr.local, source if expr.local.type.is_list else source.item)
        match expr:
            case x.Filter():
                kept = self._facing(expr.condition, inner).names[expr.local]
                return replace(source, faces=kept.faces, zones=kept.zones).given(self.public(inner, expr.condition))
            case x.Sorted():
                ordered = source.given(self.public(inner, *expr.keys))
                return ordered if expr.type.depth > 1 else replace(ordered, size=source.size)
            case x.Map():
                item = self.of(expr.item, inner)
                return (item if expr.type.depth > 1 else replace(item, size=True)).given(source.size)
            case x.Flatten():
                return self.of(expr.inner, inner).given(source.size)
            case _:
                assert_never(expr)

    def _called(self, call: x.Call, facts: Facts) -> Known:
        found = [self.of(argument, facts) for argument in call.arguments]
        if call.builtin in (Builtin.FACE_UP, Builtin.FACE_DOWN) and call.type.is_list:
            return self._turned(call.builtin, found[0]).given(found[0].value)
        match call.builtin.gives:
            case Gives.SIZE:
                return PUBLIC.given(found[0].size)
            case Gives.BY_POSITION:
                part = self._one_of(call, found[0]).given(all(each.value for each in found[1:]))
                return replace(part, faces=True) if part.value and self._is_top(call, part) else part
            case Gives.ONE_OF_ITS_LISTS:
                return _together(found).given(all(each.size for each in found))
            case Gives.COMPUTED | Gives.NO_REPEATS | Gives.SHORTHAND:
                return self._computed(call, found)
            case _:
                assert_never(call.builtin.gives)

    def _is_top(self, call: x.Call, card: Known) -> bool:
        source, *count = call.arguments
        just_one = all(isinstance(each, x.Literal) and each.value <= 1 for each in count)
        return (
            call.builtin == Builtin.FIRST and just_one and isinstance(source, x.Contents) and card.zones <= self._tops
        )

    def _computed(self, call: x.Call, found: list[Known]) -> Known:
        zones = _together(found).zones if found else self.all_zones
        match call.builtin.reads:
            case Reads.OUTCOME:
                return Known(zones=zones)
            case Reads.NOTHING | Reads.ACTOR | Reads.PLACES:
                if holds_cards(call.type) and not found:
                    self.listing_cards.add(id(call))
                    return Known(size=True, faces=True, zones=zones)  # The rules name these, wherever they lie.
                faces = not holds_cards(call.type) or all(each.faces for each in found)
                return Known(True, True, faces, zones).given(all(each.value for each in found))
            case _:
                assert_never(call.builtin.reads)


def _together(found: list[Known]) -> Known:
    return reduce(Known.either, found) if found else PUBLIC
