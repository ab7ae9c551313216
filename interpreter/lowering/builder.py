"""Appends statements, and keeps count of what they need: temporaries, tables, faults and room in lists."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from dsl import limits
from dsl.codes import Code
from dsl.diagnostics import Diagnostic, RulesError, Span
from dsl.model.types import Type
from interpreter.lowering import arithmetic as a
from interpreter.lowering import ir

Made = TypeVar("Made")
# Python compiles no deeper nests than about these.
_MOST_LOOPS, _MOST_NESTING = 16, 70
_WRITTEN_ONCE = 16  # The effort that each step or expression may take for nothing, the first time it is lowered.
_PART_OF_A_STEP = 64  # Work this small, done once by a step, is covered by the cost of the step.


class Builder:
    def __init__(self, span: Span) -> None:
        self.span = span  # of the rule being lowered
        self.out: ir.Body = []
        self.faults: list[ir.Fault] = []
        self.effort = 0
        self._lowered: set[Span] = set()
        self._numbers = itertools.count()
        self._trips: list[int] = []  # the most passes of each enclosing loop
        self._nesting = 0
        self._functions = 0
        self._tables: dict[tuple[int, ...], ir.Table] = {}
        self._rows: dict[tuple[tuple[int, ...], ...], ir.Rows] = {}
        self._known_faults: dict[tuple[Span, str], ir.Fault] = {}

    def refuse(self, message: str, help: str | None = None) -> RulesError:
        return RulesError([Diagnostic.of(Code.TOO_COMPLEX, self.span, message, help)])

    def tick(self) -> None:
        if self.span not in self._lowered:
            self._lowered.add(self.span)
            self.effort = max(0, self.effort - _WRITTEN_ONCE)
        self.effort += 1
        if self.effort > limits.WRITTEN_OUT:
            message = f"writing definitions out here makes more than the limit of {limits.WRITTEN_OUT:,} operations"
            raise self.refuse(message)

    def emit(self, statement: ir.Statement) -> None:
        self.tick()
        self.out.append(statement)

    def number(self) -> int:
        return next(self._numbers)

    def temp(self, bounds: ir.Bounds, start: ir.Int | None = None) -> ir.Temp:
        temp = ir.Temp(bounds, self.number())
        if start is not None:
            self.assign(temp, start)
        return temp

    def assign(self, target: ir.Temp, value: ir.Int) -> None:
        self.emit(ir.Assign(target, value))

    def pin(self, value: ir.Int) -> ir.Int:
        """The value as it is now, cheap to use again."""
        return value if isinstance(value, ir.Const | ir.Temp) else self.temp(value.bounds, value)

    def set_temp(self, value: ir.Set) -> ir.SetTemp:
        temp = ir.SetTemp(self.number())
        self.emit(ir.AssignSet(temp, value))
        return temp

    def pin_set(self, value: ir.Set) -> ir.Set:
        return value if isinstance(value, ir.SetConst | ir.SetTemp) else self.set_temp(value)

    def store(self, slot: ir.Slot, value: ir.Int | int, offset: ir.Int = a.ZERO) -> None:
        self.emit(ir.Store(slot, offset, a.const(value) if isinstance(value, int) else value))

    def table(self, values: Iterable[int]) -> ir.Table:
        values = tuple(map(int, values))
        return self._tables.setdefault(values, ir.Table(values))

    def lookup(self, values: Iterable[int], position: ir.Int) -> ir.Int:
        table = self.table(values)
        if isinstance(position, ir.Const) and 0 <= position.value < len(table.values):
            return a.const(table.values[position.value])
        low, high = a.spanning(table.values)
        return a.const(low) if low == high else ir.Lookup((low, high), table, position)

    def row(self, rows: Iterable[tuple[int, ...]], position: ir.Int = a.ZERO) -> ir.Row:
        values = tuple(rows) or ((),)
        bounds = a.spanning(itertools.chain(*values))
        return ir.Row(max(map(len, values)), bounds, self._rows.setdefault(values, ir.Rows(values)), position)

    def fault(self, span: Span, message: str, types: tuple[Type, ...] = (), help: str | None = None) -> ir.Fault:
        if (span, message) not in self._known_faults:
            self.faults.append(ir.Fault(len(self.faults), span, message, types, help))
            self._known_faults[span, message] = self.faults[-1]
        return self._known_faults[span, message]

    def fail_if(self, wrong: ir.Int, span: Span, message: str, *values: tuple[Type, ir.Int], help: str = "") -> None:
        if wrong.bounds != (0, 0):
            fault = self.fault(span, message, tuple(type for type, _ in values), help or None)
            with self.when(wrong):
                self.emit(ir.Fail(fault, [value for _, value in values]))

    def present(self, value: ir.Int, span: Span, message: str) -> ir.Int:
        """The value, checked not to be `none`."""
        if value.bounds[0] >= 0:
            return value
        checked = self.temp(value.bounds, value)
        self.fail_if(a.op("<", checked, 0), span, message)
        return ir.Temp((0, max(0, value.bounds[1])), checked.index)

    def spend(self, amount: ir.Int) -> None:
        if amount.bounds[1] <= _PART_OF_A_STEP and not self._trips and not self._functions:
            return
        # The lower floor lets an endless loop of steps be blamed on the loop, not on some expression inside it.
        message = f"working this out takes more than the limit of {limits.WORK:,} steps"
        self.emit(ir.Spend(amount, -limits.WORK // 2, self.fault(self.span, message)))

    @contextmanager
    def into(self, body: ir.Body) -> Iterator[ir.Body]:
        outer, self.out = self.out, body
        self._nesting += 1
        try:
            if self._nesting > _MOST_NESTING:
                raise self.refuse("conditions nest too deeply here", "name parts under `define`, or use `ladder`")
            yield body
        finally:
            self.out = outer
            self._nesting -= 1

    @contextmanager
    def apart(self, body: ir.Body) -> Iterator[None]:
        """Builds a function's body, which owes nothing to the code under way."""
        outer = self.out, self._trips, self._nesting, self.span
        self.out, self._trips, self._nesting = body, [], 0
        self._functions += 1
        try:
            yield
        finally:
            self._functions -= 1
            self.out, self._trips, self._nesting, self.span = outer

    def captured(self, make: Callable[[], Made]) -> tuple[ir.Body, Made]:
        with self.into([]) as body:
            return body, make()

    @contextmanager
    def when(self, condition: ir.Int) -> Iterator[None]:
        statement = ir.If(condition, [], [])
        if not isinstance(condition, ir.Const) or condition.value:
            self.emit(statement)
        with self.into(statement.then):
            yield

    @contextmanager
    def branches(self, condition: ir.Int) -> Iterator[ir.If]:
        """An `If` whose two bodies the caller fills, with `into`."""
        self.emit(statement := ir.If(condition, [], []))
        yield statement

    def switch(self, value: ir.Int, cases: range, case: Callable[[int], None]) -> None:
        if len(cases) <= 1:
            for only in cases:
                case(only)
            return
        middle = len(cases) // 2
        with self.branches(a.op("<", value, cases[middle])) as fork:
            for body, half in ((fork.then, cases[:middle]), (fork.otherwise, cases[middle:])):
                with self.into(body):
                    self.switch(value, half, case)

    @contextmanager
    def _repeating(self, statement: ir.Statement, body: ir.Body, trips: int) -> Iterator[None]:
        if len(self._trips) >= _MOST_LOOPS:
            raise self.refuse(f"more than {_MOST_LOOPS} loops nest here", "name parts of it under `define`")
        self.emit(statement)
        self._trips.append(trips)
        try:
            with self.into(body):
                yield
        finally:
            self._trips.pop()

    @contextmanager
    def for_range(self, start: ir.Int, stop: ir.Int) -> Iterator[ir.Temp]:
        start, stop = self.pin(start), self.pin(stop)
        trips = max(0, stop.bounds[1] - start.bounds[0])
        self.spend(a.const(trips) if trips <= 64 else a.op("max", a.op("-", stop, a.op("min", start, stop)), 0))
        loop = ir.ForRange(self.temp((start.bounds[0], max(start.bounds[0], stop.bounds[1] - 1))), start, stop, [])
        with self._repeating(loop, loop.body, trips):
            yield loop.item

    @contextmanager
    def counting(self, start: ir.Int, stop: ir.Int, is_paid: bool = False) -> Iterator[ir.Temp]:
        """`for_range` at its exact cost, for a loop that searches repeat. It must not begin after its stop."""
        start, stop = self.pin(start), self.pin(stop)
        if not is_paid:
            self.spend(a.op("-", stop, start))
        loop = ir.ForRange(self.temp((start.bounds[0], max(start.bounds[0], stop.bounds[1] - 1))), start, stop, [])
        with self._repeating(loop, loop.body, max(0, stop.bounds[1] - start.bounds[0])):
            yield loop.item

    @contextmanager
    def for_list(self, items: ir.List) -> Iterator[ir.Temp]:
        self.spend(a.length(items))
        loop = ir.ForList(self.temp(items.bounds), items, [])
        with self._repeating(loop, loop.body, items.capacity):
            yield loop.item

    @contextmanager
    def for_set(self, cards: ir.Set, of: int) -> Iterator[ir.Temp]:
        cards = self.pin_set(cards)
        self.spend(ir.SetCount((0, of), cards))
        loop = ir.ForSet(self.temp((0, max(0, of - 1))), cards, [])
        with self._repeating(loop, loop.body, of):
            yield loop.item

    @contextmanager
    def loop(self, most: int) -> Iterator[None]:
        loop = ir.Loop([])
        with self._repeating(loop, loop.body, most):
            yield

    def break_if(self, condition: ir.Int) -> None:
        with self.when(condition):
            self.emit(ir.Break())

    def passes(self, since: int = 0) -> int:
        """The most times that the code being built can run, within its block or function."""
        return math.prod(self._trips[since:])

    @property
    def loops(self) -> int:
        return len(self._trips)

    def new_list(self) -> ir.TempList:
        items = ir.TempList(0, (0, 0), self.number(), self.loops)
        self.emit(ir.NewList(items))
        return items

    def too_long(self, limit: int) -> ir.Fault:
        return self.fault(self.span, f"this list grows past the limit of {limit:,} items")

    def _make_room(self, target: ir.TempList, items: int, bounds: ir.Bounds) -> None:
        target.bounds = a.union((target.bounds, bounds)) if target.capacity else bounds
        target.capacity += items * self.passes(target.loops)
        if target.capacity > limits.LIST_ITEMS:
            target.capacity, target.overflow = limits.LIST_ITEMS, self.too_long(limits.LIST_ITEMS)

    def push(self, target: ir.TempList, value: ir.Int) -> None:
        self._make_room(target, 1, value.bounds)
        self.emit(ir.Push(target, value))

    def extend(self, target: ir.TempList, items: ir.List) -> None:
        self._make_room(target, items.capacity, items.bounds)
        self.spend(a.length(items))
        self.emit(ir.Extend(target, items))

    def refill(self, target: ir.TempList, items: ir.List) -> None:
        """Replaces the items of a list that has room for these."""
        self.spend(a.length(items))
        self.emit(ir.NewList(target))
        self.emit(ir.Extend(target, items))

    def copy(self, items: ir.List) -> ir.TempList:
        self.extend(copy := self.new_list(), items)
        return copy

    def store_list(self, slot: ir.Slot, items: ir.List | None, offset: ir.Int = a.ZERO) -> None:
        if items and items.capacity > (slot.capacity or 0):
            fail = ir.Fail(self.too_long(slot.capacity or 0), [])
            self.emit(ir.If(a.op(">", a.length(items), slot.capacity or 0), [fail], []))
        self.emit(ir.StoreList(a.slot_list(slot, offset), items))

    def clear(self, slot: ir.Slot, value: int = 0) -> None:
        for offset in map(a.const, range(slot.width)):
            if slot.capacity is None:
                self.store(slot, value, offset)
            else:
                self.store_list(slot, None, offset)

    def call(self, function: ir.Function, *arguments: ir.Int) -> ir.Int:
        self.emit(call := ir.Call(self.temp(function.bounds), function, list(arguments)))
        return call.target

    @contextmanager
    def watched(self, needs: ir.Need | None = None) -> Iterator[None]:
        self.emit(statement := ir.Watched([], needs))
        with self.into(statement.body):
            yield

    def note(self, method: str, *values: ir.Int | ir.List | int) -> None:
        self.emit(ir.Note(method, [a.const(value) if isinstance(value, int) else value for value in values]))
