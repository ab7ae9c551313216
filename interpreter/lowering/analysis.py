"""Facts about expressions that hold in every state of the game."""

from __future__ import annotations

from dsl.model import expressions as x
from dsl.model.faces import on_face
from interpreter.lowering.layout import Layout


def mentions(expr: x.Expr, *locals: x.Local) -> bool:
    return any(isinstance(part, x.LocalValue) and part.local in locals for part in expr.walk())


def by_card(layout: Layout, card: x.Local, expr: x.Expr) -> list[int | None]:
    """The expression's value for each card, where its face alone settles that."""
    values = [on_face(face, layout.players, card, expr) for face in layout.faces]
    return [values[face] for face in layout.face_of]
