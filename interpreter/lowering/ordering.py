"""Lowers the order of lists, which compare item by item. A list comes before a longer one that begins like it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from dsl.model import expressions as x
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir
from interpreter.lowering.environment import Env, Value

if TYPE_CHECKING:
    from interpreter.lowering.context import Context

_SIGN = (-1, 1)
Holder = ir.Temp | ir.TempList


class Key(NamedTuple):
    is_list: bool
    of: Callable[[Value], Value]


def _sign(left: ir.Int, right: ir.Int) -> ir.Int:
    return a.op("-", a.op(">", left, right), a.op("<", left, right))


class Ordering:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.b = context.b

    def compare(self, left: ir.Int | ir.List, right: ir.Int | ir.List) -> ir.Int:
        """-1, 0 or 1, as the left comes first, neither does, or the right does."""
        b = self.b
        if isinstance(left, ir.Int) and isinstance(right, ir.Int):
            return _sign(left, right)
        assert not isinstance(left, ir.Int) and not isinstance(right, ir.Int)
        sizes = b.pin(a.length(left)), b.pin(a.length(right))
        sign = b.temp(_SIGN, _sign(*sizes))
        with b.counting(a.ZERO, a.op("min", *sizes)) as position:
            items = b.pin(a.item(left, position)), b.pin(a.item(right, position))
            with b.when(a.op("!=", *items)):
                b.assign(sign, _sign(*items))
                b.emit(ir.Break())
        return sign

    def test(self, operator: ir.Operator, left: ir.Int | ir.List, right: ir.Int | ir.List) -> ir.Int:
        if isinstance(left, ir.Int) and isinstance(right, ir.Int):
            return a.op(operator, left, right)
        return a.op(operator, self.compare(left, right), 0)

    def holder(self, is_list: bool) -> Holder:
        return self.b.new_list() if is_list else self.b.temp(a.ANY, a.ZERO)

    def fitted(self, holder: Holder, value: Value) -> ir.Int | ir.List:
        """The value, with room made for it in the holder, as there must be before that is read."""
        if isinstance(value, ir.Int):
            return self.b.pin(value)
        assert isinstance(holder, ir.TempList)
        items = self.context.lists.in_memory(value).items
        holder.capacity, holder.bounds = items.capacity, items.bounds
        return items

    def hold(self, holder: Holder, value: ir.Int | ir.List) -> None:
        if isinstance(holder, ir.Temp) and isinstance(value, ir.Int):
            self.b.assign(holder, value)
        else:
            assert isinstance(holder, ir.TempList) and not isinstance(value, ir.Int)
            self.b.refill(holder, value)

    def keys(self, expr: x.Sorted, env: Env) -> list[Key]:
        def key(of: x.Expr) -> Key:
            return Key(of.type.is_list, lambda item: self.context.scalars.value(of, env.bind(expr.local, item)))

        return list(map(key, expr.keys))

    def end(self, items: Iterator[Value], are_lists: bool, keys: list[Key], last: bool) -> tuple[ir.Int, Holder]:
        """Whether there are items, and the one that sorting would put first or last.

        A key is worked out only for an item that those before it have left in the running.
        """
        b, ahead = self.b, 1 if last else -1
        found, result, leading = b.temp(a.FLAG, a.ZERO), self.holder(are_lists), [self.holder(k.is_list) for k in keys]
        for item in items:
            sign = b.temp(_SIGN, a.select(found, a.ZERO, a.const(ahead)))
            for key, holder in zip(keys, leading, strict=True):
                with b.when(a.op("!=", sign, -ahead)):
                    value = self.fitted(holder, key.of(item))
                    with b.when(a.op("==", sign, 0)):
                        b.assign(sign, self.compare(value, holder))
                    with b.when(a.op("==", sign, ahead)):
                        self.hold(holder, value)
            with b.when(a.op(">=" if last else "<", sign, 0)):
                self.hold(result, value := self.fitted(result, item))
                result.bounds = value.bounds
            b.assign(found, a.ONE)
        return found, result

    def sort(self, items: ir.TempList, key: x.Expr, names: Callable[[ir.Int], Env]) -> None:
        """A stable sort by a list for each item: by the lists' lengths, and then by each place from the last."""
        b, lists = self.b, self.context.lists
        stretches, pool, order, lengths = (b.new_list() for _ in range(4))
        longest = b.temp((0, a.ANY[1]), a.ZERO)
        with b.counting(a.ZERO, a.length(items)) as number:
            own = lists.stored(key, names(b.pin(a.item(items, number))))
            lists.add(stretches, pool, own)
            b.push(order, number)
            b.push(lengths, a.length(own.items))
            b.assign(longest, a.op("max", longest, a.length(own.items)))
        longest.bounds = (0, own.items.capacity)
        lists.sort(order, lengths)
        with b.counting(a.ZERO, longest) as passes:
            place, keys = b.pin(a.op("-", a.op("-", longest, 1), passes)), b.new_list()
            with b.for_list(order) as number:
                start, stop = lists.stretch(pool, b.pin(a.item(stretches, number)))
                value, at = b.temp(a.ANY, a.const(a.ANY[0])), b.pin(a.op("+", start, place))
                with b.when(a.op("<", at, stop)):
                    b.assign(value, a.item(pool, at))
                b.push(keys, value)
            lists.sort(order, keys)
        before = b.copy(items)
        with b.counting(a.ZERO, a.length(order)) as number:
            b.emit(ir.Put(items, number, a.item(before, a.item(order, number))))
