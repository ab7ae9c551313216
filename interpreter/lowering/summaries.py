"""Lowers what sums a list up in one value: its size, its total, its least item, and the like."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from dsl.builtins import Builtin
from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.analysis import by_card
from interpreter.lowering.cardsets import any_of, bits, combined
from interpreter.lowering.environment import Env, Lazy

if TYPE_CHECKING:
    from interpreter.lowering.context import Context

_MOST_COUNTS_IN_A_SUM = 4


class Summaries:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.b = context.b
        self.layout = context.layout
        self.scalars, self.lists, self.sets = context.scalars, context.lists, context.sets

    def _parts(self, expr: x.Expr, env: Env) -> list[Lazy] | None:
        """The halves of a joined list, under the same filters: each may be a set where the whole is not."""
        seen = self.sets.peek(expr, env).expr
        while isinstance(seen, x.Filter):
            seen = self.sets.peek(seen.source, env).expr
        if not isinstance(seen, x.Join) or expr.type != t.CARDS or not self.layout.uses_sets:
            return None
        opened = self.lists.opened(expr, env)
        if isinstance(opened, Lazy) and isinstance(opened.expr, x.Join):
            return [Lazy(opened.expr.left, opened.env), Lazy(opened.expr.right, opened.env)]
        if isinstance(opened, Lazy) and isinstance(whole := opened.expr, x.Filter):
            name = x.Local("half", whole.span, t.CARDS)
            filtered = replace(whole, source=x.LocalValue(whole.span, t.CARDS, name))
            if halves := self._parts(whole.source, opened.env):
                return [Lazy(filtered, opened.env.bind(name, half)) for half in halves]
        return None

    def count(self, expr: x.Expr, env: Env) -> ir.Int:
        b, seen = self.b, self.sets.peek(expr, env).expr
        if isinstance(seen, x.Call) and seen.builtin == Builtin.PLAYERS:
            return a.const(self.layout.players)
        if not isinstance(seen, x.Contents) and self.sets.is_set(expr, env):
            return self.sets.count(self.sets.of(expr, env))
        if (size := self.context.facing.count(expr, env)) is not None:
            return size
        if halves := self._parts(expr, env):
            left, right = (self.count(half.expr, half.env) for half in halves)
            return self.scalars.arithmetic("+", left, right, expr)
        is_search = isinstance(seen, x.Call) and seen.builtin == Builtin.SUBSETS
        if not is_search and not isinstance(seen, x.Filter | x.Without | x.Groups):
            return a.length(self.lists.view(expr, env))
        total, loops = b.temp((0, a.ANY[1] - 1), a.ZERO), b.loops
        for _ in self.lists.each(expr, env):
            b.assign(total, a.op("+", total, 1))
            most = b.passes(loops)
        total.bounds = (0, most)
        return total

    def has_items(self, expr: x.Expr, env: Env) -> ir.Int:
        seen = self.sets.peek(expr, env).expr
        if not isinstance(seen, x.Contents) and self.sets.is_set(expr, env):
            return any_of(self.sets.of(expr, env))
        if not isinstance(seen, x.Filter | x.Without):
            return a.op(">", self.count(expr, env), 0)
        found = self.b.temp(a.FLAG, a.ZERO)
        for _ in self.lists.each(expr, env):
            self._found(found, a.ONE, a.ONE)
        return found

    def _found(self, result: ir.Temp, condition: ir.Int, value: ir.Int) -> None:
        with self.b.when(condition):
            self.b.assign(result, value)
            self.b.emit(ir.Break())

    def quantified(self, flags: x.Expr, env: Env, *, wanted: bool) -> ir.Int:
        result = self.b.temp(a.FLAG, a.const(not wanted))
        for flag in self.lists.numbers(flags, env):
            self._found(result, flag if wanted else a.negated(flag), a.const(wanted))
        return result

    def among(self, items: ir.List | ir.Int, value: ir.Int) -> ir.Int:
        if isinstance(items, ir.Int):
            return a.op("==", items, value)
        found = self.b.temp(a.FLAG, a.ZERO)
        with self.b.for_list(items) as item:
            self._found(found, a.op("==", item, value), a.ONE)
        return found

    def position(self, items: ir.List, value: ir.Int) -> ir.Int:
        found = self.b.temp((0, items.capacity), a.ZERO)
        with self.b.for_range(a.ZERO, a.length(items)) as index:
            self._found(found, a.op("==", a.item(items, index), value), a.op("+", index, 1))
        return found

    def contains(self, expr: x.Contains, env: Env) -> ir.Int:
        scalars, source = self.scalars, expr.source
        value = scalars.pinned(expr.item, env)
        if self.sets.is_set(source, env):
            cards = self.b.pin_set(self.sets.of(source, env))
            return a.op("and", a.op(">=", value, 0), ir.SetHas(a.FLAG, cards, a.op("max", value, 0)))
        if isinstance(source, x.Map) and self.sets.is_set(source.source, env) and source.item.type.is_ordered:  # noqa: SIM102
            if values := self.sets.tabled(source.local, source.item):
                return any_of(combined("&", self.sets.of(source.source, env), self.sets.having(values, value)))
        if isinstance(source, x.Range):
            return a.op(
                "and", a.op("<=", scalars.of(source.low, env), value), a.op("<=", value, scalars.of(source.high, env))
            )
        return self.among(self.lists.view(source, env), value)

    def equal(self, left: x.Expr, right: x.Expr, env: Env) -> ir.Int:
        b, first, second = self.b, self.lists.view(left, env), self.lists.view(right, env)
        same = b.temp(a.FLAG, a.op("==", a.length(first), a.length(second)))
        with b.when(same), b.counting(a.ZERO, a.length(first)) as index:
            self._found(same, a.op("!=", a.item(first, index), a.item(second, index)), a.ZERO)
        return same

    def _terms(self, values: x.Expr, env: Env) -> Iterator[ir.Int]:
        """The items of a list, in any order."""
        seen = self.sets.peek(values, env)
        if isinstance(seen.expr, x.Map) and self.sets.is_set(seen.expr.source, seen.env):
            opened = self.lists.opened(values, env)
            assert isinstance(opened, Lazy)
            for card in self.lists.in_any_order(seen.expr.source, opened.env):
                yield self.scalars.pinned(seen.expr.item, opened.env.bind(seen.expr.local, card))
        else:
            yield from self.lists.numbers(values, env)

    def total(self, expr: x.Call, env: Env) -> ir.Int:
        b, scalars, values = self.b, self.scalars, expr.arguments[0]
        if isinstance(values, x.ListOf):
            total: ir.Int = a.ZERO
            for item in values.items:
                total = b.pin(scalars.arithmetic("+", total, scalars.of(item, env), expr))
            return total
        if not (isinstance(values, x.Map) and self.sets.is_set(values.source, env)):
            return self._added(expr, self._terms(values, env))
        # Cards whose face settles their term are counted by value; only the others need a loop.
        cards, fixed = b.pin_set(self.sets.of(values.source, env)), by_card(self.layout, values.local, values.item)
        counted = sorted({value for value in fixed if value})
        if len(counted) > _MOST_COUNTS_IN_A_SUM:
            counted = []
        total = a.ZERO
        for value in counted:
            having = bits([other == value for other in fixed])
            count = ir.SetCount((0, having.bit_count()), combined("&", cards, ir.SetConst(having)))
            total = scalars.arithmetic("+", total, scalars.arithmetic("*", count, a.const(value), expr), expr)
        if rest := bits([value != 0 and value not in counted for value in fixed]):

            def terms() -> Iterator[ir.Int]:
                with b.for_set(combined("&", cards, ir.SetConst(rest)), self.layout.cards) as card:
                    yield scalars.pinned(values.item, env.bind(values.local, card))

            total = scalars.arithmetic("+", total, self._added(expr, terms()), expr)
        return total

    def _added(self, expr: x.Expr, terms: Iterator[ir.Int]) -> ir.Int:
        b = self.b
        total, loops = b.temp(a.ANY, a.ZERO), b.loops
        for term in terms:
            bounds = (min(0, term.bounds[0]) * b.passes(loops), max(0, term.bounds[1]) * b.passes(loops))
            if a.fits(bounds):
                total.bounds = bounds
                b.assign(total, ir.Op(bounds, "+", total, term))
            else:
                b.emit(self.scalars.checked(total, "+", total, term, expr))
        return total

    def no_items(self, found: ir.Int, expr: x.Call) -> None:
        source = expr.arguments[0]
        if isinstance(source, x.Contents):
            message, help = (
                "this zone is empty, so there is no such card",
                "test `empty(...)` first, or use `top(zone, 1)`",
            )
        elif expr.builtin in (Builtin.MIN, Builtin.MAX):
            message, help = (
                f"`{expr.builtin.word}` is given an empty list",
                f"add a default: `{expr.builtin.word}(list, {'[]' if expr.type.is_list else 0})`",
            )
        else:
            message, help = f"this list is empty, so it has no {expr.builtin.word} item", "test `empty(...)` first"
        self.b.fail_if(a.negated(found), source.span, message, help=help)

    def extreme(self, expr: x.Call, env: Env) -> ir.Int:
        b = self.b
        best, found = b.temp(a.ANY, a.const(a.ANY[expr.builtin == Builtin.MIN])), b.temp(a.FLAG, a.ZERO)
        for term in self._terms(expr.arguments[0], env):
            b.assign(best, ir.Op(term.bounds, ir.OPERATORS[expr.builtin.word], best, term))
            b.assign(found, a.ONE)
            result = ir.Temp(term.bounds, best.index)
        if expr.arguments[1:]:
            return self.scalars.either(found, lambda: result, lambda: self.scalars.of(expr.arguments[1], env))
        self.no_items(found, expr)
        return result

    def picked(self, expr: x.Item | x.Call, items: ir.List, env: Env) -> ir.Int:
        """`xs[n]`, `first(xs)` or `last(xs)` of a list in memory."""
        b, size = self.b, self.b.pin(a.length(items))
        if isinstance(expr, x.Call):
            self.no_items(a.op(">", size, 0), expr)
            return b.pin(a.item(items, 0 if expr.builtin == Builtin.FIRST else a.op("-", size, 1)))
        number = self.scalars.pinned(expr.position, env)
        outside = a.op("or", a.op("<", number, 1), a.op(">", number, size))
        message, values = "there is no item {} in a list of {}", ((t.NUMBER, number), (t.NUMBER, size))
        b.fail_if(outside, expr.span, message, *values, help="items are numbered from 1")
        return b.pin(a.item(items, ir.Op(a.ANY, "-", number, a.ONE)))

    def end_by_lists(self, expr: x.Call, env: Env) -> ir.Temp | ir.TempList | None:
        """The first or last of what is sorted, in one pass, where the items or some of the keys are lists."""
        seen, ordering = self.sets.peek(expr.arguments[0], env).expr, self.context.ordering
        if not isinstance(seen, x.Sorted) or not any(each.type.is_list for each in (expr, *seen.keys)):
            return None
        opened = self.lists.opened(expr.arguments[0], env)
        assert isinstance(opened, Lazy)
        items, keys = self.lists.each(seen.source, opened.env), ordering.keys(seen, opened.env)
        found, result = ordering.end(items, expr.type.is_list, keys, expr.builtin == Builtin.LAST)
        self.no_items(found, expr)
        return result

    def end(self, expr: x.Call, env: Env) -> ir.Int:
        if isinstance(by_lists := self.end_by_lists(expr, env), ir.Temp):
            return by_lists
        seen = self.sets.peek(expr.arguments[0], env).expr
        by_key = isinstance(seen, x.Sorted) and len(seen.keys) == 1
        if not by_key and not (isinstance(seen, x.Filter | x.Without) and expr.builtin == Builtin.FIRST):
            return self.picked(expr, self.lists.view(expr.arguments[0], env), env)
        opened = self.lists.opened(expr.arguments[0], env)
        assert isinstance(opened, Lazy)
        if isinstance(seen, x.Sorted) and not self.layout.has_twins and self.sets.is_set(seen.source, opened.env):
            keys = by_card(self.layout, seen.local, seen.keys[0])
            if None not in keys:
                return self._end_of_set(expr, seen, opened.env, [key or 0 for key in keys])
        return self._end_in_one_pass(expr, seen, opened.env)

    def _end_of_set(self, expr: x.Call, seen: x.Sorted, env: Env, keys: list[int]) -> ir.Int:
        """As for the highest card of a trick. The cards' order matters only if the best two have one key."""
        b, count = self.b, self.layout.cards
        order = sorted(range(count), key=keys.__getitem__, reverse=expr.builtin == Builtin.FIRST)
        cards, best = b.pin_set(self.sets.of(seen.source, env)), b.temp((0, count - 1), a.ZERO)
        with b.for_set(cards, count) as card:
            b.assign(best, a.op("max", best, b.lookup(map(order.index, range(count)), card)))
        alike = b.table(bits([key == keys[card] for key in keys]) for card in order)
        is_alone = a.op("==", self.sets.count(combined("&", cards, ir.SetLookup(alike, best))), 1)
        return self.scalars.either(
            is_alone, lambda: b.lookup(order, best), lambda: self._end_in_one_pass(expr, seen, env)
        )

    def _end_in_one_pass(self, expr: x.Call, seen: x.Expr, env: Env) -> ir.Int:
        b = self.b
        result, best, found = b.temp(a.ANY, a.ZERO), b.temp(a.ANY, a.ZERO), b.temp(a.FLAG, a.ZERO)
        for item in self.lists.numbers(seen.source if isinstance(seen, x.Sorted) else seen, env):
            result.bounds = item.bounds
            if isinstance(seen, x.Sorted):
                key = self.scalars.pinned(seen.keys[0], env.bind(seen.local, item))
                better = b.pin(
                    a.op("or", a.negated(found), a.op("<" if expr.builtin == Builtin.FIRST else ">=", key, best))
                )
                b.assign(result, ir.Select(item.bounds, better, item, result))
                b.assign(best, a.select(better, key, best))
                b.assign(found, a.ONE)
            else:
                b.assign(found, a.ONE)
                self._found(result, a.ONE, item)
        self.no_items(found, expr)
        return result
