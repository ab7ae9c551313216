"""The formulas that a card's face alone settles, and so can be printed on it."""

from __future__ import annotations

from dsl.model import expressions as x
from dsl.model.constants import Constants, NotConstant
from dsl.model.rules import Face

_MOST_STEPS = 500  # to work out one formula of one card


def printed(face: Face, players: int) -> dict[str, int | None]:
    """Each formula's value, or None where it depends on the play."""
    constants = _Printed(players, face)
    return {name: constants.number(formula) for name, formula in face.formulas.items()}


class _Printed(Constants):
    def __init__(self, players: int, face: Face) -> None:
        super().__init__(players)
        self.face, self.steps = face, 0
        self.this = {formula.parameters[0] for formula in face.formulas.values()}
        self.arguments: dict[x.Local, x.Constant] = {}

    def number(self, formula: x.Definition) -> int | None:
        self.steps = 0
        try:
            return self._number(formula.body)
        except (NotConstant, RecursionError):
            return None

    def value(self, expr: x.Expr) -> x.Constant:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise NotConstant(expr)
        match expr:
            case x.AttributeOf(card=x.LocalValue(local=card), attribute=attribute) if card in self.this:
                if attribute.name in self.face.data:
                    return self.face.data[attribute.name]
            case x.LocalValue(local=local) if local in self.arguments:
                return self.arguments[local]
            case x.Use(definition=definition, player=None) if expr.arguments:
                self.arguments |= dict(zip(definition.parameters, map(self.value, expr.arguments), strict=True))
                return self.value(definition.body)
            case x.Operation(operands=(first, *_)) if first.type.is_list:
                raise NotConstant(expr)
        return super().value(expr)
