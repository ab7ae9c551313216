"""Writes a `cases` step as one `if` inside another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dsl import limits
from dsl.checking.names import Scope
from dsl.codes import Code
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.reading.nodes import Mapping, Node

if TYPE_CHECKING:
    from dsl.checking.steps import Steps


def check_cases(steps: Steps, span: Span, keys: dict[str, Node], scope: Scope) -> s.Step | None:
    node, report, otherwise = keys["cases"], steps.report, keys.get("else")
    if not isinstance(node, Mapping) or not node.entries.keys() - {"else"}:
        help = "under it, write one `CONDITION: STEPS` a line, without dashes"
        steps.shapes.expected(node, "conditions, each with its steps", help)
        return None
    entries = list(node.entries.values())
    for key, _ in entries[limits.CASES :]:
        report.stop(Code.OVER_LIMIT, key.span, f"a `cases` step has at most {limits.CASES} cases", "split it in two")
    cases: list[tuple[x.Expr, list[s.Step]]] = []
    for key, body in entries:
        if key.text != "else":
            steps.checker.count_work(key)
            cases.append((steps.checker.typed(key, scope, t.FLAG), steps.body(body, scope)))
        elif otherwise is not None:
            report.error(Code.GIVEN_TWICE, key.span, "this step has two `else`s", "keep one")
        elif key is not entries[-1][0]:
            report.error(Code.BAD_STEP, key.span, "no case after `else` could ever run", "put `else` last")
        else:
            otherwise = body
    rest = steps.body(otherwise, scope)
    for position, (condition, then) in reversed(list(enumerate(cases))):
        rest = [s.If(condition.span if position else span, condition, then, rest)]
    return rest[0]
