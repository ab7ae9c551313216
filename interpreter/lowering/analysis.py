"""Facts about expressions that hold in every state of the game."""

from __future__ import annotations

from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.constants import Constants, NotConstant
from dsl.model.rules import Face
from interpreter.lowering.layout import Layout
from interpreter.lowering.program import How, Secrecy


def mentions(expr: x.Expr, *locals: x.Local) -> bool:
    return any(isinstance(part, x.LocalValue) and part.local in locals for part in expr.walk())


def zones_named(expr: x.Expr, depth: int = 12) -> set[x.Store] | None:
    """The declarations of the zones that an expression can give, or hold cards from; None if it could be any."""
    parts: tuple[x.Expr | None, ...]
    match expr:
        case x.Place(store=x.Zone()) | x.Family(store=x.Zone()):
            return {expr.store}
        case x.Contents():
            parts = (expr.zone,)
        case x.Filter() | x.Sorted() | x.Without() | x.Item():
            parts = (expr.source,)
        case x.Map():
            parts = (expr.item,)
        case x.Flatten():
            parts = (expr.inner,)
        case x.Join() | x.ListOf() | x.Call(name="prefer"):
            parts = tuple(expr.children())
        case x.Conditional():
            parts = (expr.then, expr.otherwise)
        case x.Call(name="first" | "last" | "reversed"):
            parts = expr.arguments[:1]
        case x.Use():
            parts = (expr.definition.body,)
        case x.LocalValue() if "zone" in (expr.type.sort, expr.type.element.sort):
            parts = (expr.local.value or expr.local.source,)
        case _:
            return None
    found: set[x.Store] = set()
    for part in parts:
        if part is None or depth == 0 or (named := zones_named(part, depth - 1)) is None:
            return None
        found |= named
    return found


def how_told(expr: x.Expr, depth: int = 12) -> How:
    """What onlookers can tell about which cards these are."""
    parts: tuple[x.Expr, ...]
    match expr:
        case x.Contents() | x.ListOf(items=()):
            return How.BY_POSITION
        case x.LocalValue(local=local):
            if local.blind and not local.secret:
                return How.BY_POSITION
            origin = None if local.picked else local.value or local.source
            if origin is None:
                return How.UNTOLD if local.secret else How.AS_PICKED
            parts = (origin,)
        case x.Call(name="first" | "last" | "reversed"):
            parts = expr.arguments[:1]
        case x.Item():
            parts = (expr.source,)
        case x.Flatten():
            parts = (expr.inner,)
        case x.Map():
            parts = (expr.item,)
        case x.Join() | x.ListOf() | x.Call(name="prefer"):
            parts = tuple(expr.children())
        case x.Conditional():
            parts = (expr.then, expr.otherwise)
        case x.Use(arguments=()):
            parts = (expr.definition.body,)
        case _:
            return How.UNTOLD
    return max(how_told(part, depth - 1) for part in parts) if depth else How.UNTOLD


def picks_behind(expr: x.Expr, depth: int = 12) -> set[x.Local] | None:
    """The choices and arguments that these cards come from; None if a parameter hides which they are."""
    picks: set[x.Local] = set()
    for part in expr.walk():
        if isinstance(part, x.LocalValue) and t.CARD in (part.type, part.type.item):
            origin = part.local.value or part.local.source
            if part.local.picked:
                picks.add(part.local)
            elif origin and depth and (behind := picks_behind(origin, depth - 1)) is not None:
                picks |= behind
            else:
                return None
    return picks


def secrecy_of(cards: x.Expr) -> Secrecy:
    """Who knows which cards a name holds once it is given these."""
    if how_told(cards) == How.BY_POSITION:
        return Secrecy.BY_POSITION
    return Secrecy.PICKED if _is_picked(cards) else Secrecy.OPEN


def _is_picked(expr: x.Expr, depth: int = 12) -> bool:
    """Whether these are just cards that were picked, under whatever name."""
    match expr:
        case x.LocalValue(local=local):
            origin = local.value or local.source
            return local.picked or bool(origin and depth and _is_picked(origin, depth - 1))
        case x.Join() | x.ListOf():
            return all(_is_picked(part, depth) for part in expr.children())
        case x.Call(name="first" | "last" | "reversed"):
            return _is_picked(expr.arguments[0], depth)
        case x.Item() | x.Filter() | x.Sorted() | x.Without():
            return _is_picked(expr.source, depth)
        case x.Map():
            return _is_picked(expr.item, depth)
    return False


class _OfOneFace(Constants):
    def __init__(self, players: int, card: x.Local, face: Face) -> None:
        super().__init__(players)
        self.card, self.face = card, face

    def value(self, expr: x.Expr) -> x.Constant:
        match expr:
            case x.AttributeOf(card=x.LocalValue(local=self.card), attribute=attribute):
                if attribute.form == "data":
                    return self.face.data[attribute.name]
                formula = self.face.formulas.get(attribute.name)
                return _OfOneFace(self.players, formula.parameters[0], self.face).value(formula.body) if formula else 0
            case x.Call(name="empty"):
                return int(not self._items(expr.arguments[0]))
            case x.Contains():
                return int(self._number(expr.item) in self._items(expr.source))
            case x.Operation(operands=(first, *_)) if first.type.is_list:
                raise NotConstant(expr)
        return super().value(expr)


def by_card(layout: Layout, card: x.Local, expr: x.Expr) -> list[int | None]:
    """The expression's value for each card, where its face alone settles that."""
    values: list[int | None] = []
    for face in layout.faces:
        try:
            value = _OfOneFace(layout.players, card, face).value(expr)
        except NotConstant:
            value = ()
        values.append(value if isinstance(value, int) else None)
    return [values[face] for face in layout.face_of]
