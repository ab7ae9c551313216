"""Checks `move`, `turn` and `shuffle`, and writes `make` and `destroy` as moves from and to the reserve."""

from __future__ import annotations

from dsl.builtins import Builtin
from dsl.checking import build
from dsl.checking.declarations import RESERVE, Declarations
from dsl.checking.fitting import read
from dsl.checking.grids import is_grid
from dsl.checking.names import Scope
from dsl.checking.operators import with_values
from dsl.codes import Code
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.sources import Sources
from dsl.secrecy.signs import is_all_cards
from dsl.steps import LineStep
from dsl.syntax import tree


class Moves:
    def __init__(self, declared: Declarations) -> None:
        self.declared, self.checker = declared, declared.checker

    def move(self, line: tree.Step, cards: x.Expr, scope: Scope) -> s.Step:
        span, under, card = line.span, line.kind == LineStep.MOVE_UNDER, x.Local("it", cards.span, t.CARD, source=cards)
        position = self.checker.want(line.parts[1], scope, t.NUMBER) if line.kind == LineStep.MOVE_INTO else None
        to = self.checker.want(line.parts[-1], scope.with_local(card), t.ZONE)
        facing, each = self.facing(line, to), card if card in self.checker.names.used else None
        if isinstance(position, x.Literal) and position.type == t.NUMBER and position.value < 1:
            self.checker.report.error(Code.OUT_OF_RANGE, position.span, "places count from 1", "the top is position 1")
        if each or position:
            return s.Move(span, _one_by_one(card), to, under, each, facing, position)
        faces, reserve = self.checker.definitions.faces, self.declared.zones.get(RESERVE)
        if not (is_all_cards(cards) and reserve and reserve.is_reserve):
            return s.Move(span, cards, to, under, facing=facing)
        tokens = frozenset(face for face in faces if all(stock.zone is reserve for stock in face.stock))
        naming, pile = build.named(span, "gathered", to)
        card = build.item_of(x.Contents(span, t.CARDS, pile))
        back = s.Move(
            span, build.where(card, x.HasFace(span, t.FLAG, read(card), tokens)), _place(span, reserve), False
        )
        return s.Group(span, [naming, s.Move(span, cards, pile, under, facing=facing), back])

    def facing(self, line: tree.Step, where: x.Expr) -> str | None:
        """`where` gives the zones that the cards end up in, or cards that lie there."""
        if line.facing is None:
            return None
        named = Sources(()).zones(where)
        zones = named or self.declared.zones.values()
        if not where.type.is_unknown and not any(map(x.has_facing, zones)):
            which = f"`{min(zone.name for zone in named)}` has no" if named else "no zone has a"
            help = "give the zone `facing: down` or `facing: up`, and leave out `visible: all`"
            self.checker.report.error(Code.NO_FACING, line.facing.span, f"{which} `facing`", help)
        return line.facing.text.split()[-1]

    def turn(self, line: tree.Step, cards: x.Expr) -> s.Step:
        card = build.item_of(cards)
        zone = build.call(Builtin.ZONE_OF, t.ZONE, read(card))
        return s.Turn(line.span, _one_by_one(card), zone, False, card, self.facing(line, cards))

    def shuffle(self, span: Span, zones: x.Expr) -> s.Step:
        if is_grid(zones):
            help = "move the cards to a pile, shuffle that, and deal them out again"
            self.checker.report.error(Code.BAD_STEP, zones.span, "this would shuffle each slot by itself", help)
        return s.Shuffle(span, zones)

    def make(self, line: tree.Step, scope: Scope) -> s.Step | None:
        checker, span = self.checker, line.span
        *counted, what, _, where = line.parts
        word = counted[0].span.text if counted else ""
        if word in ("a", "an") and word not in scope.locals and word not in checker.names.meanings:
            checker.report.error(Code.UNKNOWN_NAME, counted[0].span, f"unknown name `{word}`", "leave it out")
            return None
        count = checker.want(counted[0], scope, t.NUMBER) if counted else x.Literal(span, t.NUMBER, 1)
        kind, to = checker.want(what, scope, t.value_of(checker.kinds)), checker.want(where, scope, t.ZONE)
        if (reserve := self.declared.reserve(span)) is None or kind.type.is_unknown:
            return None
        waiting = with_values(checker, x.Contents(span, t.CARDS, _place(span, reserve)), [kind])
        return s.Move(span, build.call(Builtin.FIRST, t.CARDS, waiting, count), to, False)

    def destroy(self, span: Span, cards: x.Expr) -> s.Step | None:
        reserve = self.declared.reserve(span)
        return s.Move(span, cards, _place(span, reserve), False) if reserve else None


def _one_by_one(card: x.Local) -> x.Expr:
    """The cards that a name goes through, in a form that is not taken for a gathering of them all."""
    assert card.source
    return build.where(card, build.true(card.span)) if is_all_cards(card.source) else card.source


def _place(span: Span, zone: x.Zone) -> x.Expr:
    return x.Place(span, t.ZONE, zone, None, None)
