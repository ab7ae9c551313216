"""Types the operators, `where`, `sorted by` and generators."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dsl.builtins import Builtin
from dsl.checking.fitting import read, unknown
from dsl.checking.names import Scope
from dsl.codes import Code
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.syntax import tree

if TYPE_CHECKING:
    from dsl.checking.expressions import Expressions


def check_binary(checker: Expressions, parsed: tree.Binary, scope: Scope, hint: t.Type | None) -> x.Expr:
    span, operator, sides = parsed.span, parsed.operator, (parsed.left, parsed.right)
    match operator:
        case "and" | "or":
            return x.Operation(span, t.FLAG, operator, tuple(checker.want(side, scope, t.FLAG) for side in sides))
        case "*" | "div" | "mod":
            return x.Operation(span, t.NUMBER, operator, tuple(checker.want(side, scope, t.NUMBER) for side in sides))
        case "+" | "-":
            left = checker.check(parsed.left, scope)
            return add_or_subtract(checker, span, operator, left, checker.check(parsed.right, scope, left.type.item))
        case "..":
            low, high = checker.alike(checker.together(sides, scope, hint and hint.item))
            if not low.type.is_ordered:
                return checker.mismatch(low, "a number or an attribute value")
            return x.Range(span, t.list_of(low.type), low, high)
        case "in":
            return _membership(checker, parsed, scope)
        case "where" | "sorted by":
            source = checker.listed(checker.check(parsed.left, scope, hint))
            it = x.Local("it", parsed.left.span, source.type.element, source=source)
            refine = _filtered if operator == "where" else _sorted
            return refine(checker, span, source, it, parsed.right, scope)
        case _:
            return _comparison(checker, parsed, scope)


def add_or_subtract(checker: Expressions, span: Span, operator: str, left: x.Expr, right: x.Expr) -> x.Expr:
    """Arithmetic on numbers; on anything else, joining lists or leaving items out."""
    if left.type.is_unknown or right.type.is_unknown:
        return unknown(span)
    if left.type in (t.NUMBER, t.FLAG) and right.type != t.NUMBERS:
        return x.Operation(span, t.NUMBER, operator, (checker.fit(left, t.NUMBER), checker.fit(right, t.NUMBER)))
    types = (left.type, right.type)
    item = next((type.item for type in types if type.item and type.item != t.NOTHING), None)
    if item is None or (item == t.ZONE and {t.CARD, t.CARDS} & set(types)):
        single = right.type if left.type.is_list or left.type == t.NONE else left.type
        item = t.CARD if single == t.ZONE or item == t.ZONE else single
    if item.is_list and operator == "-":
        return checker.mismatch(left if left.type.depth > 1 else right, "a plain list")
    if t.NUMBER in types and item != t.NUMBER:
        return checker.fit(left if left.type != t.NUMBER else right, t.NUMBER)
    left, right = checker.one_or_more(left, item), checker.one_or_more(right, item)
    type = t.list_of(item)
    return x.Join(span, type, left, right) if operator == "+" else x.Without(span, type, left, right)


def _comparison(checker: Expressions, parsed: tree.Binary, scope: Scope) -> x.Expr:
    sides = checker.together((parsed.left, parsed.right), scope)
    if sides[1].type == t.NUMBER and (sides[0].type.is_list or sides[0].type == t.ZONE):
        return checker.fit(sides[0], t.NUMBER)
    left, right = checker.alike(sides)
    if parsed.operator not in ("==", "!=") and not left.type.compares:
        return checker.fit(left, t.NUMBER)
    if left.type.depth > 1:
        return checker.mismatch(left, "a value or a plain list")
    return x.Operation(parsed.span, t.FLAG, parsed.operator, (left, right))


def _membership(checker: Expressions, parsed: tree.Binary, scope: Scope) -> x.Expr:
    if isinstance(parsed.right, tree.List) or (isinstance(parsed.right, tree.Binary) and parsed.right.operator == ".."):
        item = checker.check(parsed.left, scope)
        source = checker.listed(checker.check(parsed.right, scope, t.list_of(item.type)))
    else:
        source = checker.listed(checker.check(parsed.right, scope))
        item = checker.check(parsed.left, scope, source.type.item)
    if source.type == t.CARDS and item.type.values:
        return is_not_empty(parsed.span, with_values(checker, source, [item]))
    if source.type.depth > 1:
        return checker.mismatch(source, "a plain list")
    if source.type.item == t.NOTHING:
        return x.Literal(parsed.span, t.FLAG, 0)
    return x.Contains(parsed.span, t.FLAG, source, checker.fit(item, source.type.element))


def is_not_empty(span: Span, items: x.Expr) -> x.Expr:
    return x.Operation(span, t.FLAG, "not", (x.Call(span, t.FLAG, Builtin.EMPTY, (items,)),))


def with_values(checker: Expressions, cards: x.Expr, values: list[x.Expr]) -> x.Expr:
    """The cards that carry all these attribute values."""
    fixed: dict[t.Type, x.Literal] = {}
    for value in values:
        if isinstance(value, x.Literal) and value.type.values and fixed.setdefault(value.type, value) != value:
            first, name = fixed[value.type].span.text, value.type.values.name
            help = f"for either, write `CARDS where it.{name} in [{first}, {value.span.text}]`"
            checker.report.error(
                Code.NEVER_TRUE, value.span, f"no card is both `{first}` and `{value.span.text}`", help
            )
        if value.type.values is None:
            return checker.mismatch(value, "a kind or an attribute value", "test anything else with `where`")
        attribute = checker.attributes[value.type.values.name]
        checker.names.used.add(attribute)
        card = x.Local("it", value.span, t.CARD, source=cards)
        carried = x.AttributeOf(value.span, attribute.type, read(card), attribute)
        cards = x.Filter(cards.span, t.CARDS, cards, card, x.Operation(value.span, t.FLAG, "==", (carried, value)))
    return cards


def _filtered(checker: Expressions, span: Span, source: x.Expr, item: x.Local, test: tree.Tree, scope: Scope) -> x.Expr:
    return x.Filter(span, source.type, source, item, checker.want(test, scope.with_local(item), t.FLAG))


def _sorted(checker: Expressions, span: Span, source: x.Expr, item: x.Local, order: tree.Tree, scope: Scope) -> x.Expr:
    written = order.items if isinstance(order, tree.List) else (order,)
    keys = tuple(checker.check(key, scope.with_local(item)) for key in written)
    for key in keys:
        if not key.type.compares and (key.type.item or key.type) not in (t.FLAG, t.PLAYER):
            checker.mismatch(key, "a number, an attribute value, a player, a condition or a list of those to sort by")
    return x.Sorted(span, source.type, source, item, keys)


def check_generator(checker: Expressions, parsed: tree.Generator, loops: tuple[tree.Loop, ...], scope: Scope) -> x.Expr:
    loop = loops[0]
    source = checker.listed(checker.check(loop.source, scope))
    checker.new_name(loop.name)
    local = x.Local(loop.name.text, loop.name.span, source.type.element, source=source)
    if loop.condition:
        source = _filtered(checker, loop.span, source, local, loop.condition, scope)
    if loop.order:
        source = _sorted(checker, loop.span, source, local, loop.order, scope)
    if loops[1:]:
        inner = check_generator(checker, parsed, loops[1:], scope.with_local(local))
        return x.Flatten(parsed.span, inner.type, source, local, inner)
    item = checker.check(parsed.item, scope.with_local(local))
    return x.Map(parsed.span, checker.nested(parsed.span, item.type), source, local, item)
