"""Lowers lists of cards to bit sets, for uses that do not care about their order."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dsl.builtins import Builtin, Gives
from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.analysis import by_card, mentions
from interpreter.lowering.environment import Env, Group, Lazy, Stored

if TYPE_CHECKING:
    from interpreter.lowering.context import Context

EMPTY = ir.SetConst(0)
_MOST_ROWS = 300  # of a table of cards by their value


def combined(operator: ir.SetOperator, left: ir.Set, right: ir.Set) -> ir.Set:
    if isinstance(right, ir.SetConst) and operator == "&" and isinstance(left, ir.SetOp) and left.operator == "&":
        inner = left.right
        if isinstance(inner, ir.SetConst):
            return ir.SetOp("&", left.left, ir.SetConst(inner.bits & right.bits))
    return ir.SetOp(operator, left, right)


def any_of(cards: ir.Set) -> ir.Int:
    return ir.SetAny(a.FLAG, cards)


def bits(flags: list[bool]) -> int:
    return sum(1 << card for card, flag in enumerate(flags) if flag)


class CardSets:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.b = context.b
        self.layout = context.layout

    def peek(self, expr: x.Expr, env: Env) -> Lazy:
        """What a name or definition stands for, without emitting anything."""
        self.b.tick()
        if isinstance(expr, x.Use):
            # Only sets stay lazy as arguments (see `Scalars.value`); nothing may be assumed of the others.
            arguments = zip(expr.definition.parameters, expr.arguments, strict=True)
            inner = Env(env.me, {name: Lazy(value, env) for name, value in arguments if self.is_set(value, env)})
            return self.peek(expr.definition.body, inner)
        if isinstance(expr, x.LocalValue) and isinstance(bound := env.locals.get(expr.local), Lazy):
            return self.peek(bound.expr, bound.env)
        return Lazy(expr, env)

    def is_set(self, expr: x.Expr, env: Env) -> bool:
        """Whether these are cards, none of them twice, that can be found from the zones' sets."""
        if expr.type != t.CARDS or not self.layout.uses_sets:
            return False
        seen = self.peek(expr, env)
        expr, env = seen.expr, seen.env
        match expr:
            case x.Contents():
                return not self.context.facing.may_have(expr.zone)
            case x.Call(builtin=Builtin.ALL_CARDS) | x.ListOf(items=()):
                return True
            case x.LocalValue():
                bound = env.locals.get(expr.local)
                return isinstance(bound, Group | Stored) and bound.cards is not None
            case x.Filter() | x.Without():
                return self.is_set(expr.source, env)
            case x.Conditional():
                return self.is_set(expr.then, env) and self.is_set(expr.otherwise, env)
            case x.Call(builtin=Builtin.PREFER):
                return all(self.is_set(option, env) for option in expr.arguments)
            case x.Join():
                left, right = (self.layout.sources.zones(side) for side in (expr.left, expr.right))
                apart = left is not None and right is not None and not left & right
                return apart and self.is_set(expr.left, env) and self.is_set(expr.right, env)
            case x.Flatten(inner=x.Contents(zone=x.LocalValue(local=local))) if local is expr.local:
                return self.context.lists.has_no_repeats(expr.source, env) and self.is_set(expr.inner, env)
            case _:
                return False

    def in_one_zone(self, expr: x.Expr, env: Env) -> bool:
        """Whether the cards are sure to lie in the same zone."""
        seen = self.peek(expr, env)
        expr, env = seen.expr, seen.env
        match expr:
            case x.Filter() | x.Without() | x.Sorted():
                return self.in_one_zone(expr.source, env)
            case x.Call(builtin=Builtin(gives=Gives.BY_POSITION)) if expr.arguments[0].type == t.CARDS:
                return self.in_one_zone(expr.arguments[0], env)
            case x.Conditional():
                return self.in_one_zone(expr.then, env) and self.in_one_zone(expr.otherwise, env)
            case x.Call(builtin=Builtin(gives=Gives.ONE_OF_ITS_LISTS)):
                return all(self.in_one_zone(option, env) for option in expr.arguments)
            case _:
                return isinstance(expr, x.Contents) and not self.context.facing.may_have(expr.zone)

    def count(self, cards: ir.Set) -> ir.Int:
        return ir.SetCount((0, self.layout.cards), cards)

    def of(self, expr: x.Expr, env: Env) -> ir.Set:
        """The set of any list of cards."""
        b, scalars = self.b, self.context.scalars
        if not self.is_set(expr, env):
            return self._gathered(expr, env)
        opened = self.context.lists.opened(expr, env)
        if isinstance(opened, Group | Stored) and opened.cards:
            return opened.cards
        assert isinstance(opened, Lazy)
        expr, env = opened.expr, opened.env
        match expr:
            case x.Contents():
                return ir.ZoneSet(scalars.present(expr.zone, env))
            case x.Call(builtin=Builtin.ALL_CARDS):
                return ir.SetConst((1 << self.layout.cards) - 1)
            case x.Filter():
                return self._narrowed(self.of(expr.source, env), expr.local, expr.condition, env)
            case x.Without():
                return combined("-", self.of(expr.source, env), self.of(expr.unwanted, env))
            case x.Join():
                return combined("|", self.of(expr.left, env), self.of(expr.right, env))
            case x.Conditional():
                result = b.set_temp(EMPTY)
                with b.branches(scalars.of(expr.condition, env)) as fork:
                    for body, option in ((fork.then, expr.then), (fork.otherwise, expr.otherwise)):
                        with b.into(body):
                            b.emit(ir.AssignSet(result, self.of(option, env)))
                return result
            case x.Call(builtin=Builtin.PREFER):
                result = b.set_temp(self.of(expr.arguments[0], env))
                for option in expr.arguments[1:]:
                    with b.when(a.negated(any_of(result))):
                        b.emit(ir.AssignSet(result, self.of(option, env)))
                return result
            case x.Flatten():
                result, inner = b.set_temp(EMPTY), expr.inner
                for zone in self.context.lists.each(expr.source, env):
                    b.emit(ir.AssignSet(result, combined("|", result, self.of(inner, env.bind(expr.local, zone)))))
                return result
            case x.ListOf(items=()):
                return EMPTY
            case _:
                raise AssertionError(f"`is_set` accepts what has no case here: {expr}")

    def _gathered(self, expr: x.Expr, env: Env) -> ir.Set:
        result = self.b.set_temp(EMPTY)
        for card in self.context.lists.numbers(expr, env):
            with self.b.when(a.op(">=", card, 0)):
                self.b.emit(ir.AssignSet(result, combined("|", result, ir.SetOf(card))))
        return result

    def _narrowed(self, cards: ir.Set, card: x.Local, test: x.Expr, env: Env) -> ir.Set:
        """Those of the cards that pass the test. No part of the test is worked out unless some card gets that far."""
        b, scalars = self.b, self.context.scalars
        fixed = by_card(self.layout, card, test)
        if None not in fixed:
            return combined("&", cards, ir.SetConst(bits([bool(value) for value in fixed])))
        if not mentions(test, card):
            result = b.set_temp(cards)
            with b.when(any_of(result)), b.when(a.negated(scalars.of(test, env))):
                b.emit(ir.AssignSet(result, EMPTY))
            return result
        cards = b.pin_set(cards)
        match test:
            case x.Operation(operator="not", operands=(operand,)):
                return combined("-", cards, self._narrowed(cards, card, operand, env))
            case x.Operation(operator="and", operands=(left, right)):
                return self._narrowed(self._narrowed(cards, card, left, env), card, right, env)
            case x.Operation(operator="or", operands=(left, right)):
                passed = b.pin_set(self._narrowed(cards, card, left, env))
                return combined("|", passed, self._narrowed(combined("-", cards, passed), card, right, env))
            case x.Operation(operator="==" | "!=", operands=(left, right)) if left.type.is_ordered:
                for own, other in ((left, right), (right, left)):
                    if not mentions(other, card) and (values := self.tabled(card, own)):
                        matching = self._matching(cards, values, other, env)
                        return matching if test.operator == "==" else combined("-", cards, matching)
        result = b.set_temp(EMPTY)
        with b.for_set(cards, self.layout.cards) as one, b.when(scalars.of(test, env.bind(card, one))):
            b.emit(ir.AssignSet(result, combined("|", result, ir.SetOf(one))))
        return result

    def tabled(self, card: x.Local, expr: x.Expr) -> list[int] | None:
        """Its value for each card, if the face settles that and a table can have a row for each value."""
        values = [value for value in by_card(self.layout, card, expr) if value is not None]
        fits = len(values) == self.layout.cards and max(values) - min(values) < _MOST_ROWS
        return values if fits and max(map(abs, values)) < a.ANY[1] else None

    def having(self, values: list[int], wanted: ir.Int) -> ir.Set:
        """The cards whose value is the wanted one."""
        low, high = max(min(values) - 1, wanted.bounds[0]), min(max(values) + 1, wanted.bounds[1])
        if low > high:
            return EMPTY
        table = self.b.table(bits([value == option for value in values]) for option in range(low, high + 1))
        wanted = a.op("max", wanted, low) if wanted.bounds[0] < low else wanted
        return ir.SetLookup(table, a.op("-", a.op("min", wanted, high) if wanted.bounds[1] > high else wanted, low))

    def _matching(self, cards: ir.Set, values: list[int], wanted: x.Expr, env: Env) -> ir.Set:
        b = self.b
        body, value = b.captured(lambda: self.context.scalars.of(wanted, env))
        matching = combined("&", cards, self.having(values, value))
        if not body:
            return matching
        result = b.set_temp(EMPTY)
        b.emit(ir.If(any_of(cards), [*body, ir.AssignSet(result, matching)], []))
        return result
