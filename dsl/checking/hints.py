"""Checks `tell`."""

from __future__ import annotations

from dsl.checking import build
from dsl.checking.expressions import Expressions
from dsl.checking.fitting import read
from dsl.checking.names import Scope
from dsl.codes import Code
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.syntax import tree


def check_hint(checker: Expressions, line: tree.Step, scope: Scope) -> s.Step:
    audience = checker.one_or_more(checker.check(line.parts[0], scope), t.PLAYER)
    cards = checker.one_or_more(checker.check(line.parts[1], scope), t.CARD)
    card = x.Local("it", line.parts[2].span, t.CARD)
    test = checker.check(line.parts[2], scope.with_local(card))
    if test.type.values:
        attribute = checker.attributes[test.type.values.name]
        test = build.compare("==", x.AttributeOf(test.span, attribute.type, read(card), attribute), test)
    elif test.type != t.FLAG:
        help = f"say what is compared, as in `have it.ATTRIBUTE == {test.span.text[:40]}`"
        test = checker.mismatch(test, "an attribute value or a condition", help)
    if beyond := _beyond_the_face(test, card, set()):
        message = "a hint can test only what is printed on a card, and this reads more"
        checker.report.error(Code.NOT_AVAILABLE_HERE, beyond.span, message, "use plain attributes, as in `it.suit`")
    return s.Tell(line.span, audience, cards, card, test)


def _beyond_the_face(expr: x.Expr, card: x.Local, seen: set[x.Local]) -> x.Expr | None:
    """A use of the card by which two like ones could differ."""

    def is_card(part: x.Expr) -> bool:
        return isinstance(part, x.LocalValue) and part.local is card

    parts = list(expr.children())
    if isinstance(expr, x.HasFace) or (isinstance(expr, x.AttributeOf) and expr.attribute.form == "data"):
        parts = [part for part in parts if not is_card(part)]
    elif isinstance(expr, x.Use):
        for parameter, argument in zip(expr.definition.parameters, expr.arguments, strict=True):
            if is_card(argument) and parameter not in seen:
                seen.add(parameter)
                if _beyond_the_face(expr.definition.body, parameter, seen):
                    return expr
        parts = [part for part in parts if not is_card(part)]
    if any(map(is_card, parts)):
        return expr
    return next(filter(None, (_beyond_the_face(part, card, seen) for part in parts)), None)
