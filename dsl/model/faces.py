"""Works out what a card's face alone settles, such as a formula that could be printed on it as a number."""

from __future__ import annotations

from dsl.builtins import Builtin
from dsl.model import expressions as x
from dsl.model.constants import Constants, NotConstant
from dsl.model.rules import Face

_MOST_STEPS = 2_000  # for one card; what takes more is left to be worked out in play


def on_face(face: Face, players: int, card: x.Local, expr: x.Expr) -> int | None:
    """The value of an expression in which `card` has this face, or None if it depends on anything else in the game."""
    try:
        value = _OnFace(players, face, card).value(expr)
    except (NotConstant, RecursionError):
        return None
    return value if isinstance(value, int) else None


def printed(face: Face, players: int) -> dict[str, int | None]:
    """Each formula's value, or None where it depends on the play."""
    return {name: on_face(face, players, each.parameters[0], each.body) for name, each in face.formulas.items()}


class _OnFace(Constants):
    def __init__(self, players: int, face: Face, card: x.Local) -> None:
        super().__init__(players)
        self.face, self.steps = face, 0
        self.cards = {card}  # the names that stand for the card
        self.arguments: dict[x.Local, x.Constant] = {}

    def value(self, expr: x.Expr) -> x.Constant:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise NotConstant(expr)
        match expr:
            case x.AttributeOf(card=x.LocalValue(local=local), attribute=attribute) if local in self.cards:
                if attribute.form == "data":
                    return self.face.data[attribute.name]
                if (formula := self.face.formulas.get(attribute.name)) is None:
                    return 0
                self.cards.add(formula.parameters[0])
                return self.value(formula.body)
            case x.HasFace(card=x.LocalValue(local=local)) if local in self.cards:
                return int(self.face in expr.faces)
            case x.LocalValue(local=local) if local in self.arguments:
                return self.arguments[local]
            case x.Use(definition=definition, player=None) if expr.arguments:
                self.arguments |= dict(zip(definition.parameters, map(self.value, expr.arguments), strict=True))
                return self.value(definition.body)
            case x.Call(builtin=Builtin.EMPTY):
                return int(not self._items(expr.arguments[0]))
            case x.Contains():
                return int(self._number(expr.item) in self._items(expr.source))
            case x.Operation(operands=(first, *_)) if first.type.is_list:
                raise NotConstant(expr)
            case _:
                return super().value(expr)
