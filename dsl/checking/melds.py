"""Types the built-ins that take an attribute's name: `group_by`, `groups`, `runs` and `best_split`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dsl.builtins import Builtin
from dsl.checking.fitting import read, unknown
from dsl.checking.names import Scope
from dsl.checking.operators import is_not_empty
from dsl.codes import Code
from dsl.diagnostics import Span, suggest
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.syntax import tree

if TYPE_CHECKING:
    from dsl.checking.expressions import Expressions

MELDS = t.list_of(t.CARDS)
ARGUMENTS = {Builtin.GROUP_BY: (2,), Builtin.BEST_SPLIT: (2,), Builtin.GROUPS: (3, 4), Builtin.RUNS: (3, 4)}


def check_melds(checker: Expressions, call: tree.Call, builtin: Builtin, scope: Scope) -> x.Expr:
    """The call has one of the numbers of arguments in `ARGUMENTS`."""
    if builtin == Builtin.BEST_SPLIT:
        return _best_split(checker, call, scope)
    cards = checker.one_or_more(checker.check(call.arguments[0], scope), t.CARD)
    key = _key(checker, call.arguments[1], cards, builtin)
    if builtin == Builtin.GROUP_BY:
        return x.Groups(call.span, MELDS, cards, key) if key else unknown(call.span)
    sizes = checker.one_or_more(checker.check(call.arguments[2], scope), t.NUMBER)
    wild = [checker.one_or_more(checker.check(each, scope), t.CARD) for each in call.arguments[3:]]
    if key is None or any(each.type.is_unknown for each in (cards, sizes, *wild)):
        return unknown(call.span)
    natural = _having(x.Without(cards.span, t.CARDS, cards, wild[0]) if wild else cards, key)
    grouped = x.Groups(call.span, MELDS, natural, key)
    if builtin == Builtin.RUNS:
        return x.Call(call.span, MELDS, builtin, (grouped, sizes, *wild))
    return _groups(call.span, grouped, sizes, wild)


def _key(checker: Expressions, name: tree.Tree, cards: x.Expr, builtin: Builtin) -> x.Attribute | None:
    if not isinstance(name, tree.Name):
        checker.report.error(
            Code.BAD_CALL, name.span, "expected the name of an attribute here", suggest("", checker.attributes)
        )
        return None
    key = checker.attribute_of(name.span, cards, name)
    if not isinstance(key, x.AttributeOf):
        return None
    if key.attribute.form != "data" or key.type.is_list:
        message = f"cards cannot be grouped by `{name.text}`, which is not one plain value"
    elif builtin == Builtin.RUNS and not key.type.is_ordered:
        message = f"cards cannot form runs by `{name.text}`, which is neither a number nor a list of values"
    else:
        return key.attribute
    checker.report.error(Code.WRONG_TYPE, name.span, message)
    return None


def _having(cards: x.Expr, attribute: x.Attribute) -> x.Expr:
    if not attribute.type.values:
        return cards
    span, card = cards.span, x.Local("it", cards.span, t.CARD, source=cards)
    sides = x.AttributeOf(span, attribute.type, read(card), attribute), x.Literal(span, attribute.type, t.NO_VALUE)
    return x.Filter(span, t.CARDS, cards, card, x.Operation(span, t.FLAG, "!=", sides))


def _groups(span: Span, grouped: x.Groups, sizes: x.Expr, wild: list[x.Expr]) -> x.Expr:
    """The subsets of each value's cards and the wild ones, but for those with nothing else in them."""
    alike = x.Local("group", span, t.CARDS, source=grouped)
    cards = x.Join(span, t.CARDS, read(alike), wild[0]) if wild else read(alike)
    subsets = x.Call(span, MELDS, Builtin.SUBSETS, (cards, sizes))
    subset = x.Local("it", span, t.CARDS, source=subsets)
    natural = x.Without(span, t.CARDS, read(subset), wild[0]) if wild else read(subset)
    return x.Flatten(span, MELDS, grouped, alike, x.Filter(span, MELDS, subsets, subset, is_not_empty(span, natural)))


def _best_split(checker: Expressions, call: tree.Call, scope: Scope) -> x.Expr:
    span, melds, worth = call.span, checker.want(call.arguments[0], scope, MELDS), call.arguments[1]
    is_attribute = isinstance(worth, tree.Name) and worth.text in checker.attributes
    if not isinstance(worth, tree.Name) or not is_attribute or worth.text in scope.locals:
        return x.Call(span, MELDS, Builtin.BEST_SPLIT, (melds, checker.want(worth, scope, t.NUMBERS)))
    # A definition of its own, so that the lists are worked out once.
    given = x.Local("melds", span, MELDS)
    meld = x.Local("meld", span, t.CARDS, source=read(given))
    card = x.Local("it", span, t.CARD, source=read(meld))
    value = checker.fit(checker.attribute_of(worth.span, read(card), worth), t.NUMBER)
    total = x.Call(span, t.NUMBER, Builtin.SUM, (x.Map(span, t.NUMBERS, read(meld), card, value),))
    body = x.Call(span, MELDS, Builtin.BEST_SPLIT, (read(given), x.Map(span, t.NUMBERS, read(given), meld, total)))
    return x.Use(span, MELDS, x.Definition("best_split", span, (given,), body, False), None, (melds,))
