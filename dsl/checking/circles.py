"""Refuses modifiers that depend on the value which they change, since no order of working them out would be right."""

from __future__ import annotations

from dsl import limits
from dsl.codes import Code
from dsl.diagnostics import Report, Span
from dsl.model import expressions as x
from dsl.model.rules import Face


class _Refused(Exception):
    pass


def check_circles(report: Report, modified: dict[x.Definition, Span], faces: list[Face]) -> bool:
    """Whether every modified value can be worked out."""
    heights: dict[x.Definition, int] = {}
    path: list[x.Definition] = []

    def refuse_circle(use: x.Expr, definition: x.Definition) -> None:
        circle = path[path.index(definition) :]
        name = next(each.name for each in circle if each in modified)
        notes = [" uses ".join(each.name if "`" in each.name else f"`{each.name}`" for each in (*circle, definition))]
        help = "`base` is the value before any modifier"
        report.error(Code.CIRCULAR_MODIFIER, use.span, f"a modifier of `{name}` depends on `{name}`", help, notes)
        raise _Refused

    def of_definition(definition: x.Definition, use: x.Expr, depth: int) -> int:
        if definition in path:
            refuse_circle(use, definition)
        if definition not in heights:
            path.append(definition)
            heights[definition] = height(definition.body, depth)
            path.pop()
        return heights[definition]

    def height(expr: x.Expr, depth: int) -> int:
        used = [expr.definition] if isinstance(expr, x.Use) else []
        if isinstance(expr, x.AttributeOf) and expr.attribute.form == "formula":
            used = [each for each in dict.fromkeys(face.formulas.get(expr.attribute.name) for face in faces) if each]
        below = 0
        if depth <= limits.EXPRESSION_DEPTH:
            parts = [of_definition(each, expr, depth + 1) for each in used]
            below = max([*parts, *(height(child, depth + 1) for child in expr.children())], default=0)
        if depth + below > limits.EXPRESSION_DEPTH:
            message = f"with its modifiers, `{path[0].name}` nests deeper than the limit of {limits.EXPRESSION_DEPTH}"
            report.error(Code.NESTED_TOO_DEEP, modified[path[0]], message)
            raise _Refused
        return below + 1

    try:
        for definition in modified:
            of_definition(definition, definition.body, 0)
    except _Refused:
        return False
    return True
