"""Checks definitions, score pads and card formulas when they are first used, and finds cycles among them."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, TypeVar

from dsl import limits
from dsl.builtins import Builtin
from dsl.checking.fitting import unknown
from dsl.checking.names import Scope, Written
from dsl.codes import Code
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.rules import Face
from dsl.reading.nodes import Node, Scalar
from dsl.syntax import tree

if TYPE_CHECKING:
    from dsl.checking.expressions import Expressions

Result = TypeVar("Result")


def parameters_for(written: Written, types: tuple[t.Type, ...]) -> tuple[x.Local, ...]:
    return tuple(x.Local(name.text, name.span, type) for name, type in zip(written.parameters, types, strict=True))


def has_arguments_for(checker: Expressions, span: Span, written: Written, given: int) -> bool:
    wanted = len(written.parameters)
    if given != wanted:
        checker.names.used.add(written)
        usage = written.name + (f"({', '.join(name.text for name in written.parameters)})" if wanted else "")
        message = f"`{written.name}` takes {wanted or 'no'} argument{'' if wanted == 1 else 's'}, but is given {given}"
        checker.report.error(Code.BAD_CALL, span, message, f"write `{usage}`")
    return given == wanted


class Definitions:
    def __init__(self, checker: Expressions) -> None:
        self.checker = checker
        self.faces: list[Face] = []
        self.depth = 0
        self._deepest = 0
        self._open: dict[Hashable, str] = {}
        self._checked: dict[tuple[Written, tuple[t.Type, ...]], x.Definition] = {}
        self._formula_heights: dict[x.Attribute, int] = {}

    def descend(self, span: Span, levels: int = 1) -> bool:
        """Goes deeper into an expression, unless that passes the limit."""
        if self.depth + levels > limits.EXPRESSION_DEPTH:
            message = f"expressions and definitions nest deeper here than the limit of {limits.EXPRESSION_DEPTH}"
            self.checker.report.error(Code.NESTED_TOO_DEEP, span, message)
            return False
        self.depth += levels
        self._deepest = max(self._deepest, self.depth)
        return True

    def _reach(self, span: Span, height: int) -> bool:
        if fits := self.descend(span, height):
            self.depth -= height
        return fits

    def _guarded(self, key: Hashable, name: str, span: Span, check: Callable[[], Result]) -> Result | None:
        if key in self._open:
            names = list(self._open.values())[list(self._open).index(key) :]
            circle = " uses ".join(f"`{other}`" for other in [*names, name])
            self.checker.report.error(
                Code.CIRCULAR_DEFINITION, span, f"`{name}` depends on itself", notes=[circle] if names[1:] else []
            )
            return None
        self._open[key] = name
        try:
            return check()
        finally:
            del self._open[key]

    def use(self, span: Span, written: Written, arguments: list[x.Expr], player: x.Expr | None, scope: Scope) -> x.Expr:
        if not has_arguments_for(self.checker, span, written, len(arguments)):
            return unknown(span)
        definition = self.instance(written, tuple(argument.type for argument in arguments), span)
        if definition is None or definition.body.type.is_unknown or not self._reach(span, definition.height):
            return unknown(span)
        if definition.uses_me and player is None:
            scope.me(span, written.name, t.PLAYER)
        return x.Use(span, definition.body.type, definition, player, tuple(arguments))

    def named(self, parsed: tree.Named, scope: Scope, hint: t.Type | None) -> x.Expr:
        """`body with name as value` is a definition of its own, which is given the names that it uses."""
        checker, name = self.checker, parsed.name
        checker.new_name(name)
        value = checker.check(parsed.value, scope)
        local = x.Local(name.text, name.span, value.type)
        body = checker.check(parsed.body, scope.with_local(local), hint)
        parts, known = list(body.walk()), {*scope.locals.values(), *(scope.past.names.values() if scope.past else ())}
        outer = {part.local: part for part in parts if isinstance(part, x.LocalValue) and part.local in known}
        for part in (part for part in outer.values() if part.owner):
            message = f"`{part.local.name}` differs for each player, so it cannot stand before `with`"
            checker.report.error(Code.NOT_AVAILABLE_HERE, part.span, message, "name it first, with `let`")
        definition = x.Definition(name.text, name.span, (*outer, local), body, x.needs_actor(body))
        return x.Use(parsed.span, body.type, definition, None, (*outer.values(), value))

    def instance(self, written: Written, types: tuple[t.Type, ...], span: Span) -> x.Definition | None:
        def check() -> x.Definition:
            if written.is_pad:
                return self._pad(written)
            return self.single(written.name, written.span, written.node, parameters=parameters_for(written, types))

        if (written, types) not in self._checked:
            definition = self._guarded(written, written.name, span, check)
            if definition is None:
                return None
            self._checked[written, types] = definition
        return self._checked[written, types]

    def instances(self) -> list[tuple[Written, x.Definition]]:
        return [(written, definition) for (written, _), definition in self._checked.items()]

    def was_checked(self) -> set[Written]:
        return {written for written, _ in self._checked}

    def single(
        self,
        name: str,
        span: Span,
        node: Node,
        wanted: t.Type | None = None,
        parameters: tuple[x.Local, ...] = (),
        scope: Scope | None = None,
    ) -> x.Definition:
        """One expression as a definition of its own."""
        scope = (scope or Scope()).with_local(*parameters)
        outer, self._deepest = self._deepest, self.depth
        self.depth += 1  # checking a definition takes about as much of Python's stack as a level does
        try:
            body = self.checker.typed(node, scope, wanted) if wanted else self.checker.node(node, scope)
        finally:
            self.depth -= 1
        height, self._deepest = self._deepest - self.depth, max(outer, self._deepest)
        return x.Definition(name, span, parameters, body, bool(scope.needs.me), height=height)

    def _pad(self, pad: Written) -> x.Definition:
        rows = {
            key.text: self.single(key.text, key.span, node, t.NUMBER)
            for key, node in self.checker.shapes.entries(pad.node, "the rows of a score pad")
        }
        uses = x.ListOf(pad.span, t.NUMBERS, tuple(x.Use(row.span, t.NUMBER, row, None) for row in rows.values()))
        total = x.Call(pad.span, t.NUMBER, Builtin.SUM, (uses,))
        height = max((row.height for row in rows.values()), default=0) + 2
        return x.Definition(pad.name, pad.span, (), total, any(row.uses_me for row in rows.values()), rows, height)

    def formulas(self, attribute: x.Attribute, span: Span) -> bool:
        """Checks every card's formula for the attribute, which settles the attribute's type."""
        if attribute not in self._formula_heights:
            height = self._guarded(attribute, attribute.name, span, lambda: self._formulas(attribute))
            if height is None:
                return False
            self._formula_heights[attribute] = height
        return self._reach(span, self._formula_heights[attribute])

    def _formulas(self, attribute: x.Attribute) -> int:
        checked: dict[Hashable, x.Definition] = {}
        for face in self.faces:
            if (node := face.written.get(attribute.name)) is None:
                continue
            key = (node.text, node.layer) if isinstance(node, Scalar) and node.replaces is None else node
            if key not in checked:
                this = x.Local("this", face.span, t.CARD)
                checked[key] = self.single(f"{attribute.name} of {face.kind}", node.span, node, parameters=(this,))
            face.formulas[attribute.name] = checked[key]
        types = {formula.body.type for formula in checked.values() if not formula.body.type.is_unknown}
        attribute.type = t.FLAG if types == {t.FLAG} else t.NUMBER
        for formula in checked.values():
            formula.body = self.checker.fit(formula.body, attribute.type)
        return max((formula.height for formula in checked.values()), default=0)
