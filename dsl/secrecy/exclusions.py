"""What a choice or a condition shows that a hidden zone does not hold, such as a suit that was not followed.

Each finding is a pair of new expressions that read only what everyone knows. Missing one only loses a deduction.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from dsl.builtins import Builtin
from dsl.model import expressions as x
from dsl.model import types as t
from dsl.secrecy.values import Facts, Known, Values

_MOST_PARTS = 400  # of expressions looked at, for one step


class Exclusion(NamedTuple):
    zone: x.Expr
    cards: x.Expr  # It holds none with these faces.


def _none(at: x.Expr) -> x.Expr:
    return x.ListOf(at.span, t.CARDS, ())


def _all(at: x.Expr) -> x.Expr:
    return x.Call(at.span, t.CARDS, Builtin.ALL_CARDS)


def _only_if(test: x.Expr, truth: bool, found: list[Exclusion]) -> list[Exclusion]:
    def guarded(cards: x.Expr) -> x.Expr:
        return x.Conditional(test.span, t.CARDS, test, *((cards, _none(test)) if truth else (_none(test), cards)))

    return [Exclusion(each.zone, guarded(each.cards)) for each in found]


class Exclusions:
    def __init__(self, values: Values) -> None:
        self.values, self._effort = values, _MOST_PARTS
        self._face = Known(size=True, faces=True, zones=values.all_zones)

    def _spent(self) -> bool:
        self._effort -= 1
        return self._effort < 0

    def _inside(
        self, use: x.Use, facts: Facts, card: x.Local | None, find: Callable[[x.Expr, Facts], list[Exclusion]]
    ) -> list[Exclusion]:
        """What is found in a definition's body, as uses of new definitions. `card` is passed along to them."""
        known = [self.values.of(argument, facts) for argument in use.arguments]
        if not (self.values.public(facts, use.player) if use.player else facts.me or not use.definition.uses_me):
            return []
        parameters, arguments = use.definition.parameters, use.arguments
        if card and card not in parameters:
            parameters, known = (*parameters, card), [*known, self._face]
            arguments += (x.LocalValue(card.span, t.CARD, card),)
        inner = Facts(dict(zip(parameters, known, strict=True)), facts.secret, facts.me or use.player is not None)

        def used(body: x.Expr) -> x.Expr:
            definition = replace(use.definition, parameters=parameters, body=body, rows=None)
            return x.Use(use.span, body.type, definition, use.player, arguments)

        # Working out a secret argument could fail, and whether it does would then show.
        if not all(each.value or each.faces for each in known):
            return []
        return [Exclusion(used(each.zone), used(each.cards)) for each in find(use.definition.body, inner)]

    def if_empty(self, cards: x.Expr, facts: Facts) -> list[Exclusion]:
        if self._spent():
            return []
        match cards:
            case x.Contents() if (zone := self.values.of(cards, facts)).value and not zone.faces:
                return [Exclusion(cards.zone, _all(cards))]
            case x.Filter() if cards.type == t.CARDS and self._by_face(cards.local, cards.condition, facts):
                return [Exclusion(e.zone, replace(cards, source=e.cards)) for e in self.if_empty(cards.source, facts)]
            case x.Sorted() | x.Map():
                return self.if_empty(cards.source, facts)
            case x.Join() | x.Call(builtin=Builtin.PREFER):
                return [each for part in cards.children() for each in self.if_empty(part, facts)]
            case x.Conditional() if self.values.public(facts, cards.condition):
                then, otherwise = self.if_empty(cards.then, facts), self.if_empty(cards.otherwise, facts)
                return _only_if(cards.condition, True, then) + _only_if(cards.condition, False, otherwise)
            case x.Use():
                return self._inside(cards, facts, None, self.if_empty)
            case _:
                return []

    def _by_face(self, local: x.Local, expr: x.Expr, facts: Facts) -> bool:
        return self.values.public(facts.bind(local, self._face), expr)

    def if_it_is(self, test: x.Expr, truth: bool, facts: Facts) -> list[Exclusion]:
        if self._spent():
            return []
        match test:
            case x.Operation(operator="not", operands=(operand,)):
                return self.if_it_is(operand, not truth, facts)
            case x.Operation(operator="and" | "or" as operator, operands=(left, right)):
                if truth == (operator == "and"):
                    return self.if_it_is(left, truth, facts) + self.if_it_is(right, truth, facts)
                pairs = (
                    (one, other) for one, other in ((left, right), (right, left)) if self.values.public(facts, one)
                )
                return [e for one, other in pairs for e in _only_if(one, not truth, self.if_it_is(other, truth, facts))]
            case x.Call(builtin=Builtin.EMPTY, arguments=(cards,)) if truth:
                return self.if_empty(cards, facts)
            case x.Operation(operands=(x.Call(builtin=Builtin.COUNT, arguments=(cards,)), x.Literal(value=number))):
                none = {("==", 0), ("<=", 0), ("<", 1)} if truth else {("!=", 0), (">", 0), (">=", 1)}
                return self.if_empty(cards, facts) if (test.operator, number) in none else []
            case x.Call(builtin=Builtin.ANY | Builtin.ALL, arguments=(x.Map() as each,)):
                wanted = x.Operation(test.span, t.FLAG, "not", (each.item,)) if truth else each.item
                cards = x.Filter(test.span, each.source.type, each.source, each.local, wanted)
                return self.if_empty(cards, facts) if truth == (test.builtin == Builtin.ALL) else []
            case x.Contains(source=x.Map() as each) if not truth:
                same = x.Operation(test.span, t.FLAG, "==", (each.item, test.item))
                return self.if_empty(x.Filter(test.span, each.source.type, each.source, each.local, same), facts)
            case x.Use():
                return self._inside(test, facts, None, lambda body, inner: self.if_it_is(body, truth, inner))
            case _:
                return []

    def if_picked(self, card: x.Local, source: x.Expr, facts: Facts) -> list[Exclusion]:
        """`card` was among `source`, and its face is about to be shown."""
        if self._spent():
            return []
        facts, picked = facts.bind(card, self._face), x.LocalValue(card.span, t.CARD, card)

        def unless_among(cards: x.Expr, found: list[Exclusion]) -> list[Exclusion]:
            return _only_if(x.Contains(cards.span, t.FLAG, self._at_most(cards, facts), picked), False, found)

        match source:
            case x.Call(builtin=Builtin.PREFER):
                found: list[Exclusion] = []
                for option in source.arguments[-2::-1]:
                    found = unless_among(option, self.if_empty(option, facts) + found)
                return found
            case x.Conditional(condition=test, then=then, otherwise=otherwise):
                if self.values.public(facts, test):
                    one, other = self.if_picked(card, then, facts), self.if_picked(card, otherwise, facts)
                    return _only_if(test, True, one) + _only_if(test, False, other)
                was_false, was_true = self.if_it_is(test, False, facts), self.if_it_is(test, True, facts)
                return unless_among(then, was_false) + unless_among(otherwise, was_true)
            case x.Filter(local=it):
                found = self.if_it_is(source.condition, True, facts.bind(it, self._face))
                just_it = x.ListOf(card.span, t.CARDS, (picked,))
                return self.if_picked(card, source.source, facts) + [
                    Exclusion(each.zone, x.Flatten(source.span, t.CARDS, just_it, it, each.cards))
                    for each in found
                    if not any(isinstance(part, x.LocalValue) and part.local is it for part in each.zone.walk())
                ]
            case x.Sorted() | x.Without():
                return self.if_picked(card, source.source, facts)
            case x.Use():
                return self._inside(source, facts, card, lambda body, inner: self.if_picked(card, body, inner))
            case _:
                return []

    def _at_most(self, cards: x.Expr, facts: Facts) -> x.Expr:
        """Every card with a face that could be among these."""
        match cards:
            case x.Filter() if self._by_face(cards.local, cards.condition, facts):
                return replace(cards, source=self._at_most(cards.source, facts))
            case x.Filter() | x.Sorted() | x.Without():
                return self._at_most(cards.source, facts)
            case x.Use() if not self._spent():
                found = self._inside(cards, facts, None, lambda body, at: [Exclusion(body, self._at_most(body, at))])
                return found[0].cards if found else _all(cards)
            case _:
                return _all(cards)
