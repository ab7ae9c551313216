"""Reads triggers and abilities, and says which cards carry each of them in play."""

from __future__ import annotations

import re
from collections.abc import Hashable
from dataclasses import dataclass, field

from dsl import format, limits
from dsl.builtins import Builtin
from dsl.checking import build
from dsl.checking.cards import content
from dsl.checking.declarations import Declarations
from dsl.checking.expressions import ABILITIES
from dsl.checking.fitting import cards_in_zones, read
from dsl.checking.names import Scope, Written
from dsl.checking.shapes import is_blank
from dsl.codes import Code
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.rules import Face
from dsl.reading.nodes import Node, Scalar

# The key that says what sort of ability it is, with the others that go with it.
_SORTS = {
    "after": ("do",),
    "whenever": ("do",),
    "action": ("with", "blind", "unordered", "say", "quiet", "text", "do"),
    "instead": ("do",),
    "modify": ("of", "to", "by", "at_least", "at_most"),
}


@dataclass(eq=False)
class Ability:
    """A trigger counts as an ability that no card carries."""

    declared: Declarations
    key: Scalar
    keys: dict[str, Node]
    title: str
    sort: str
    faces: list[Face]
    is_trigger: bool = False
    zones: list[x.Zone] = field(default_factory=list)
    subject: str = ""  # the phase or menu, once `heading` has been read
    names: list[Scalar] = field(default_factory=list)  # for its arguments

    @property
    def span(self) -> Span:
        return self.key.span

    @property
    def has_holder(self) -> bool:
        return any(zone.per_player for zone in self.zones)

    @property
    def rules_text(self) -> str:
        return self.faces[0].rules_text if self.faces else ""

    def heading(self, known: dict[str, Written], what: str) -> None:
        """Reads `hurt(card, n)`."""
        declared, node = self.declared, self.keys[self.sort]
        if not isinstance(node, Scalar):
            return declared.shapes.expected(node, f"the name of a {what}")
        name, self.names = declared.heading(node)
        if word := declared.shapes.word(name, known, what, Code.UNKNOWN_NAME):
            declared.names.references.append((name.span, known[word].span))
            if self.fits(node.span, word, [each.text for each in known[word].parameters]):
                self.subject = word
        return None

    def fits(self, span: Span, name: str, parameters: list[str]) -> bool:
        """Whether it names all of the arguments, or none."""
        if self.names and len(self.names) != len(parameters):
            message = f"`{name}` has {len(parameters) or 'no'} argument{'s' * (len(parameters) != 1)}"
            usage = f"{name}({', '.join(parameters)})" if parameters else name
            self.declared.report.error(Code.BAD_CALL, span, message, f"write `{usage}`")
            return False
        return True

    def scope(self, *names: x.Local, **optional: x.Local) -> Scope:
        """The game's own names win over the `optional` ones, which nobody has written."""
        free = {name: local for name, local in optional.items() if name not in self.declared.names.meanings}
        return Scope(locals=free, acting=self.has_holder, in_ability=not self.is_trigger).with_local(*names)

    def is_on(self, card: x.Expr) -> x.Expr:
        """As printed, or as modifiers say. One that sets `abilities` is never lost, or it could undo itself."""
        checker, printed = self.declared.checker, x.HasFace(self.span, t.FLAG, card, frozenset(self.faces))
        in_play = None if ABILITIES in checker.attributes else checker.modified.get(ABILITIES)
        if in_play is None or getattr(self.keys.get("modify"), "text", "") == ABILITIES:
            return printed
        kind = self.faces[0].kind
        has_them = build.compare("==", build.use(in_play, None, card), checker.kinds.positions[kind])
        is_on_whole_kind = sum(face.kind == kind for face in checker.definitions.faces) == len(self.faces)
        return has_them if is_on_whole_kind else build.both(has_them, printed)

    def holder(self, card: x.Expr) -> x.Expr | None:
        return build.owner(card) if self.has_holder else None

    def _among(self, cards: x.Expr) -> x.Expr:
        card = build.item_of(cards)
        return build.where(card, self.is_on(read(card)))

    def _cards(self, zone: x.Zone, owner: x.Expr | None) -> x.Expr:
        owner = owner if zone.per_player else None
        if zone.per_value or zone.count:
            return cards_in_zones(x.Family(self.span, t.ZONES, zone, owner))
        return x.Contents(self.span, t.CARDS, x.Place(self.span, t.ZONE, zone, owner, None))

    def own_cards(self, owner: x.Expr | None = None) -> x.Expr:
        """The cards on which it works for one player, `me` by default."""
        owner = owner or x.Me(self.span, t.PLAYER)
        return self._among(build.joined([self._cards(zone, owner) for zone in self.zones]))

    def all_cards(self) -> x.Expr:
        """The cards on which it works, in no order that matters, and quickest to find."""
        player, parts = build.item_of(build.players(self.span)), list[x.Expr]()
        for zone in self.zones:
            own = self._cards(zone, read(player))
            if not zone.per_player:
                parts.append(own)
            elif isinstance(own, x.Contents):
                parts.append(cards_in_zones(build.each(player, own.zone)))
            else:
                parts.append(x.Flatten(self.span, t.CARDS, build.players(self.span), player, own))
        return self._among(build.joined(parts))

    def in_order(self, players: x.Expr) -> x.Expr:
        """These players' cards in turn, the longest in its zone first."""
        player = build.item_of(players)
        cards = build.call(Builtin.REVERSED, t.CARDS, self.own_cards(read(player)))
        cards = x.Flatten(self.span, t.CARDS, players, player, cards) if self.has_holder else cards
        return build.either(
            build.call(Builtin.EMPTY, t.FLAG, self.all_cards()), x.ListOf(self.span, t.CARDS, ()), cards
        )


def read_abilities(declared: Declarations, sections: dict[str, Node], faces: list[Face]) -> list[Ability]:
    """In the one order in which they apply: `triggers`, `abilities`, then those of the cards."""
    written: dict[Hashable, tuple[Scalar, Node, format.Record, list[Face]]] = {}
    for section, shape in (("triggers", format.TRIGGER), ("abilities", format.ABILITY)):
        for key, node in _named(declared, sections.get(section), f"the {section}"):
            written[section, key.text] = key, node, shape, []
    for face in faces if "abilities" not in declared.checker.attributes else ():
        for key, node in _named(declared, face.written.get("abilities"), "the card's abilities"):
            written.setdefault((face.kind, key.text, content(node)), (key, node, format.ABILITY, []))[3].append(face)
    carried = [key for key, _, shape, _ in written.values() if shape is format.ABILITY]
    for key in carried[limits.ABILITIES :]:
        declared.report.stop(Code.OVER_LIMIT, key.span, f"a game has at most {limits.ABILITIES:,} abilities")
    return [ability for each in written.values() if (ability := _ability(declared, *each))]


def _named(declared: Declarations, node: Node | None, what: str) -> list[tuple[Scalar, Node]]:
    entries = list(declared.shapes.entries(node, what))
    if bare := next((key for key, value in entries if key.text in _SORTS and _is_text(value)), None):
        message, help = f"each of {what} needs a name", f"put these keys under one: `NAME: {{{bare.text}: ...}}`"
        declared.report.error(Code.WRONG_SHAPE, entries[0][0].span, message, help)
        return []
    return entries


def _is_text(node: Node) -> bool:
    return isinstance(node, Scalar) and not is_blank(node)


def _ability(
    declared: Declarations, key: Scalar, node: Node, shape: format.Record, faces: list[Face]
) -> Ability | None:
    report, errors = declared.report, declared.report.errors
    keys = declared.shapes.record(node, shape, key.span)
    sorts = [word for word in keys if word in _SORTS]
    if not sorts:
        if report.errors == errors:
            zone = next(iter(declared.zones), "ZONE")
            *others, last = (f"`{word}`" for word in _SORTS if word in shape.keys)
            message = f"{shape.what} needs {', '.join(others)} or {last}"
            report.error(Code.MISSING_KEY, key.span, message, f"for instance, `after: card enters {zone}`")
        return None
    for word in (word for word in keys if word not in ("in", "when", sorts[0], *_SORTS[sorts[0]])):
        help = "make it two, each under a name of its own" if word in _SORTS else "leave it out"
        report.error(Code.CONFLICTING_KEYS, keys[word].span, f"`{word}` does not go with `{sorts[0]}`", help)
    if shape is format.ABILITY and sorts[0] in ("after", "whenever", "instead") and "do" not in keys:
        report.error(
            Code.MISSING_KEY, key.span, f"{shape.what} with `{sorts[0]}` needs `do`", "for nothing, `do: skip`"
        )
    what = "trigger" if shape is format.TRIGGER else "ability"
    title = f"{what} `{key.text}`" + (f" of `{faces[0].kind}`" if faces else "")
    ability = Ability(declared, key, keys, title, sorts[0], faces, shape is format.TRIGGER)
    return ability if _read_zones(ability) else None


def _read_zones(ability: Ability) -> bool:
    declared, node, errors = ability.declared, ability.keys.get("in"), ability.declared.report.errors
    for item in declared.shapes.items(node):
        if name := declared.shapes.word(item, declared.zones, "zone", Code.UNKNOWN_NAME):
            declared.names.refer(item.span, declared.zones[name], declared.zones[name].span)
            ability.zones += [declared.zones[name]] * (declared.zones[name] not in ability.zones)
    is_about_itself = re.match(r"this\b", getattr(ability.keys.get("after"), "text", ""))
    if node and not ability.faces:
        declared.report.error(Code.CONFLICTING_KEYS, node.span, "no card carries this ability, so it lies in no zone")
    elif ability.faces and not (ability.zones or is_about_itself) and declared.report.errors == errors:
        help = "name the zone where the card must lie for it to work"
        declared.report.error(Code.MISSING_KEY, ability.span, "a card's ability needs `in`", help)
    elif node and len({zone.per_player for zone in ability.zones}) > 1:
        message = "some of these zones have an owner and some are shared, so `me` would be unclear"
        declared.report.error(Code.CONFLICTING_KEYS, node.span, message, "make it two abilities")
    return declared.report.errors == errors
