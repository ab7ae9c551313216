"""Lowers lists: as loops where each item is wanted once, and into memory where that will not do.

`each` and its like are generators that yield exactly once, inside the loop that they have opened: the body of the
`for` statement in this compiler becomes the body of the loop in the program. An `ir.Break` there leaves that loop.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, assert_never

from dsl import limits
from dsl.builtins import Builtin, Gives
from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.lowering import arithmetic as a
from interpreter.lowering import builtins, ir
from interpreter.lowering.cardsets import any_of, bits, combined
from interpreter.lowering.environment import Env, Group, InSlots, Lazy, Stored, Value

if TYPE_CHECKING:
    from interpreter.lowering.context import Context

# An item of a list of lists is `start * STRETCH + length`.
STRETCH = 1 << 15
_LOOPS = (x.Filter, x.Map, x.Without, x.Range, x.Family, x.Groups)


class Lists:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.b = context.b
        self.layout = context.layout

    def opened(self, expr: x.Expr, env: Env) -> Lazy | Stored | Group:
        """Looks through names and definitions, and finds the lists that are in memory already."""
        b, scalars = self.b, self.context.scalars
        b.tick()
        match expr:
            case x.Use():
                return self.opened(expr.definition.body, scalars.entered(expr, env))
            case x.LocalValue():
                bound = env.locals[expr.local]
                if isinstance(bound, InSlots):
                    offset = b.pin(scalars.present(expr.owner, env)) if expr.owner else a.ZERO
                    return Stored(*(a.slot_list(slot, offset) for slot in bound.slots))
                assert not isinstance(bound, ir.Int)
                return self.opened(bound.expr, bound.env) if isinstance(bound, Lazy) else bound
            case x.OptionValue() if isinstance(values := expr.option.values[self.layout.players], tuple):
                return Stored(b.row([values]))
            case x.ListOf() if expr.items and all(isinstance(item, x.Literal) for item in expr.items):
                return Stored(b.row([tuple(item.value for item in expr.items if isinstance(item, x.Literal))]))
            case x.AttributeOf():
                rows = (row for row in scalars.printed(expr.attribute) if isinstance(row, tuple))
                return Stored(b.row(rows, b.pin(scalars.card_for(expr, env))))
            case x.Place():
                return Stored(a.slot_list(self.layout.variables[expr.store], b.pin(scalars.offset(expr, env))))
            case x.Item() | x.Call(builtin=Builtin.FIRST | Builtin.LAST, arguments=(_,)):
                if isinstance(expr, x.Call) and isinstance(
                    best := self.context.summaries.end_by_lists(expr, env), ir.TempList
                ):
                    return Stored(best)
                outer = self.stored(expr.source if isinstance(expr, x.Item) else expr.arguments[0], env)
                inner = self.element(outer, self.context.summaries.picked(expr, outer.items, env))
                assert isinstance(inner, Stored)
                return inner
            case _:
                return Lazy(expr, env)

    def has_no_repeats(self, expr: x.Expr, env: Env) -> bool:
        seen = self.context.sets.peek(expr, env)
        expr, env = seen.expr, seen.env
        match expr:
            case x.Range() | x.Contents() | x.Family(store=x.Zone()):
                return True
            case x.Call(builtin=Builtin(gives=Gives.NO_REPEATS)):
                return True
            case x.Filter() | x.Without() | x.Sorted():
                return self.has_no_repeats(expr.source, env)
            case x.Call(builtin=Builtin(gives=Gives.ONE_OF_ITS_LISTS) | Builtin.FACE_UP | Builtin.FACE_DOWN):
                return all(self.has_no_repeats(option, env) for option in expr.arguments)
            case x.Map(item=x.Place(store=x.Zone(teams=None), owner=x.LocalValue(local=local))) if local is expr.local:
                return self.has_no_repeats(expr.source, env)
            case x.ListOf():
                return len(expr.items) < 2
            case _:
                return False

    def numbers(self, expr: x.Expr, env: Env) -> Iterator[ir.Int]:
        """`each`, for a list that holds no lists."""
        for value in self.each(expr, env):
            assert isinstance(value, ir.Int)
            yield value

    def in_any_order(self, expr: x.Expr, env: Env) -> Iterator[Value]:
        """`each`, for uses that do not care about order."""
        if self.context.sets.is_set(expr, env):
            with self.b.for_set(self.context.sets.of(expr, env), self.layout.cards) as card:
                yield card
        else:
            yield from self.each(expr, env)

    def each(self, expr: x.Expr, env: Env) -> Iterator[Value]:
        yield from self._each(self.opened(expr, env))

    def _each(self, source: Lazy | Stored | Group) -> Iterator[Value]:
        b = self.b
        if isinstance(source, Group) and source.source is None:
            with b.for_set(source.cards, self.layout.cards) as member:
                yield member
        elif isinstance(source, Group) and source.source:
            for card in self.numbers(source.source.expr, source.source.env):
                with b.when(ir.SetHas(a.FLAG, source.cards, card)):
                    yield card
        elif isinstance(source, Lazy) and self._is_loop(source.expr):
            yield from self._loop(source.expr, source.env)
        else:
            stored = self.kept(source)
            with b.for_list(stored.items) as item:
                yield self.element(stored, item)

    def _is_loop(self, expr: x.Expr) -> bool:
        if isinstance(expr, x.Call):
            return expr.builtin in builtins.LOOPS
        return isinstance(expr, _LOOPS) or (
            isinstance(expr, x.ListOf) and len(expr.items) == 1 and expr.type.depth == 1
        )

    def element(self, stored: Stored, item: ir.Int) -> Value:
        if stored.pool is None:
            return item
        b = self.b
        inner = b.new_list()
        with b.counting(*self.stretch(stored.pool, item)) as position:
            b.push(inner, a.item(stored.pool, position))
        return Stored(inner)

    def stretch(self, pool: ir.List, item: ir.Int) -> tuple[ir.Int, ir.Int]:
        """Where an item of a list of lists starts and stops."""
        start = self.b.temp((0, pool.capacity), a.op("div", item, STRETCH))
        return start, self.b.temp(start.bounds, a.op("+", start, a.op("mod", item, STRETCH)))

    def _loop(self, expr: x.Expr, env: Env) -> Iterator[Value]:
        b, scalars, sets = self.b, self.context.scalars, self.context.sets
        match expr:
            case x.Filter():
                for item in self.each(expr.source, env):
                    with b.when(scalars.of(expr.condition, env.bind(expr.local, item))):
                        yield item
            case x.Map():
                for item in self.each(expr.source, env):
                    yield scalars.value(expr.item, env.bind(expr.local, item))
            case x.Without():
                others = expr.unwanted.items if isinstance(expr.unwanted, x.ListOf) else ()
                unwanted = scalars.pinned(others[0], env) if len(others) == 1 else self.view(expr.unwanted, env)
                for number in self.numbers(expr.source, env):
                    with b.when(a.negated(self.context.summaries.among(unwanted, number))):
                        yield number
            case x.Range():
                yield from self._range(expr, env)
            case x.Family(store=x.Zone(is_open_grid=True)):
                yield from self.context.grids.in_reach(expr, env)
            case x.Family():
                first = b.pin(scalars.first_offset(expr.store, expr.owner, env))
                with b.for_range(a.ZERO, a.const(self.layout.keys(expr.store) or 0)) as key:
                    offset = b.pin(a.op("+", first, key))
                    if expr.type.depth > 1:
                        yield Stored(a.slot_list(self.layout.variables[expr.store], offset))
                    else:
                        yield b.pin(scalars.cell(expr.store, offset))
            case x.Groups():
                yield from self._set_groups(expr, env) if sets.is_set(expr.source, env) else self._groups(expr, env)
            case x.ListOf():
                with b.for_range(a.ZERO, a.ONE):
                    yield scalars.pinned(expr.items[0], env)
            case x.Call():
                yield from builtins.LOOPS[expr.builtin](self.context, expr, env)
            case _:
                raise AssertionError(f"`_is_loop` accepts what has no case here: {expr}")

    def _range(self, expr: x.Range, env: Env) -> Iterator[Value]:
        b, scalars = self.b, self.context.scalars
        ends = [scalars.present(end, env) if end.type.values else scalars.of(end, env) for end in (expr.low, expr.high)]
        low, high = map(b.pin, ends)
        steps = b.pin(scalars.arithmetic("-", a.op("max", low, high), low, expr))
        message = f"the range {{}}..{{}} holds more than the limit of {limits.RANGE_NUMBERS:,} numbers"
        most = limits.CARDS * 4 if expr.low.type.values else limits.RANGE_NUMBERS
        b.fail_if(a.op(">=", steps, most), expr.span, message, (t.NUMBER, low), (t.NUMBER, high))
        count = a.select(a.op("<=", low, high), a.op("+", a.op("min", steps, most - 1), 1), a.ZERO)
        with b.for_range(a.ZERO, count) as position:
            yield b.temp((low.bounds[0], max(low.bounds[0], high.bounds[1])), ir.Op(a.ANY, "+", low, position))

    def _ranks(self, attribute: x.Attribute) -> list[int]:
        printed = self.context.scalars.printed(attribute)
        order = {value: rank for rank, value in enumerate(sorted(set(printed)))}
        return [order[value] for value in printed]

    def _set_groups(self, expr: x.Groups, env: Env) -> Iterator[Value]:
        b, ranks = self.b, self._ranks(expr.attribute)
        masks = [bits([rank == wanted for rank in ranks]) for wanted in range(max(ranks) + 1)]
        cards, source = b.set_temp(self.context.sets.of(expr.source, env)), Lazy(expr.source, env)
        if ranks == sorted(ranks):
            # The lowest card left belongs to the next group, so absent values cost nothing.
            b.spend(self.context.sets.count(cards))
            with b.loop(len(masks)):
                b.break_if(a.negated(any_of(cards)))
                lowest = ir.SetLowest((0, self.layout.cards - 1), cards)
                group = b.set_temp(combined("&", cards, ir.SetLookup(b.table(masks[rank] for rank in ranks), lowest)))
                b.emit(ir.AssignSet(cards, combined("-", cards, group)))
                yield Group(group, source, expr.attribute)
        else:
            with b.for_range(a.ZERO, a.const(len(masks))) as rank:
                group = b.set_temp(combined("&", cards, ir.SetLookup(b.table(masks), rank)))
                with b.when(any_of(group)):
                    yield Group(group, source, expr.attribute)

    def _groups(self, expr: x.Groups, env: Env) -> Iterator[Value]:
        b, ranks = self.b, self._ranks(expr.attribute)
        cards, keys = b.new_list(), b.new_list()
        for card in self.numbers(expr.source, env):
            card = b.present(card, expr.source.span, "this list holds `none`, where cards are needed")
            b.push(cards, card)
            b.push(keys, b.lookup(ranks, card))
        self.sort(cards, keys)
        size, position = b.pin(a.length(cards)), b.temp((0, cards.capacity), a.ZERO)
        with b.loop(min(cards.capacity, max(ranks) + 1)):
            b.break_if(a.op(">=", position, size))
            rank, group = b.temp((0, max(ranks)), b.lookup(ranks, a.item(cards, position))), b.new_list()
            with b.loop(cards.capacity):
                b.break_if(a.op(">=", position, size))
                b.break_if(a.op("!=", b.lookup(ranks, a.item(cards, position)), rank))
                b.push(group, a.item(cards, position))
                b.assign(position, a.op("+", position, 1))
            yield Stored(group)

    def sort(self, items: ir.TempList, keys: ir.TempList) -> None:
        self.b.spend(a.op("*", a.length(items), 2))
        self.b.emit(ir.Sort(items, keys))

    def view(self, expr: x.Expr, env: Env) -> ir.List:
        """The list, to be read before anything in the game changes."""
        return self.stored(expr, env).items

    def snapshot(self, expr: x.Expr, env: Env) -> ir.List:
        """The list, safe from later changes to the game."""
        items = self.view(expr, env)
        return items if isinstance(items, ir.TempList | ir.Row) else self.b.copy(items)

    def stored(self, expr: x.Expr, env: Env) -> Stored:
        outer, self.b.span = self.b.span, expr.span
        stored = self.kept(self.opened(expr, env))
        self.b.span = outer
        return stored

    def in_memory(self, value: Value) -> Stored:
        assert not isinstance(value, ir.Int)
        return self.stored(value.expr, value.env) if isinstance(value, Lazy) else self.kept(value)

    def kept(self, source: Lazy | Stored | Group) -> Stored:
        b = self.b
        if isinstance(source, Stored):
            return source
        if isinstance(source, Lazy) and isinstance(source.expr, x.Contents):
            zone = b.pin(self.context.scalars.present(source.expr.zone, source.env))
            facing = self.context.facing
            return Stored(facing.in_order(zone) if facing.may_have(source.expr.zone) else facing.part(zone))
        if isinstance(source, Lazy) and isinstance(source.expr, x.Sorted):
            return self._sorted(source.expr, source.env)
        items, pool = b.new_list(), b.new_list() if isinstance(source, Lazy) and source.expr.type.depth > 1 else None
        self._fill(items, pool, source)
        if isinstance(source, Lazy) and self.has_no_repeats(source.expr, source.env) and source.expr.type == t.CARDS:
            items.capacity = min(items.capacity, self.layout.cards)
        return Stored(items, pool)

    def add(self, items: ir.TempList, pool: ir.TempList | None, value: Value) -> None:
        b = self.b
        if isinstance(value, ir.Int):
            b.push(items, value)
            return
        assert pool is not None
        whole = (0, limits.LIST_ITEMS)
        start = b.temp(whole, ir.Length(whole, pool))
        self._fill(pool, None, self.opened(value.expr, value.env) if isinstance(value, Lazy) else value)
        b.push(items, b.temp((0, a.ANY[1]), a.op("+", a.op("*", start, STRETCH - 1), ir.Length(whole, pool))))

    def _fill(self, items: ir.TempList, pool: ir.TempList | None, source: Lazy | Stored | Group) -> None:
        """Adds a list's items to those in memory."""
        b, scalars = self.b, self.context.scalars
        expr, env = (source.expr, source.env) if isinstance(source, Lazy) else (None, Env(a.NONE))
        match expr:
            case x.ListOf():
                for item in expr.items:
                    self.add(items, pool, scalars.value(item, env))
            case x.Join():
                for part in (expr.left, expr.right):
                    self._fill(items, pool, self.opened(part, env))
            case x.Flatten():
                for value in self.each(expr.source, env):
                    self._fill(items, pool, self.opened(expr.inner, env.bind(expr.local, value)))
            case x.Conditional():
                with b.branches(scalars.of(expr.condition, env)) as fork:
                    for body, option in ((fork.then, expr.then), (fork.otherwise, expr.otherwise)):
                        with b.into(body):
                            self._fill(items, pool, self.opened(option, env))
            case x.Call() if expr.builtin in builtins.FILLS:
                builtins.FILLS[expr.builtin](self.context, expr, env, items)
            case x.Call() if expr.builtin in builtins.SEARCHES:
                for value in builtins.SEARCHES[expr.builtin](self.context, expr, env):
                    self.add(items, pool, value)
            case x.Contents() | x.Sorted() | None if pool is None and not isinstance(source, Group):
                b.extend(items, self.kept(source).items)
            case (
                x.Contents() | x.Sorted() | x.Filter() | x.Map() | x.Without() | x.Range() | x.Family() | x.Groups()
                | x.Call() | None
            ):  # fmt: skip
                for value in self._each(source):
                    self.add(items, pool, value)
            case x.Use() | x.LocalValue() | x.OptionValue() | x.AttributeOf() | x.Place() | x.Item():
                raise AssertionError(f"`opened` has looked through this: {expr}")
            case x.Literal() | x.Me() | x.Operation() | x.Contains() | x.HasFace():
                raise AssertionError(f"this is not a list: {expr}")
            case _:
                assert_never(expr)

    def extend(self, items: ir.TempList, expr: x.Expr, env: Env) -> None:
        """Adds the items of a list that holds no lists."""
        self._fill(items, None, self.opened(expr, env))

    def without_repeats(self, expr: x.Expr, env: Env) -> ir.List:
        if self.has_no_repeats(expr, env):
            return self.view(expr, env)
        return self.first_of_each(self.view(expr, env))

    def first_of_each(self, source: ir.List) -> ir.List:
        b, items = self.b, self.b.new_list()
        with b.for_list(source) as number:
            items.capacity, items.bounds = source.capacity, source.bounds
            with b.when(a.negated(self.context.summaries.among(items, number))):
                b.emit(ir.Push(items, number))
        return items

    def _sorted(self, expr: x.Sorted, env: Env) -> Stored:
        b, stored = self.b, self.stored(expr.source, env)
        items = stored.items if isinstance(stored.items, ir.TempList) and self._is_own(expr.source, env) else None
        items = items or b.copy(stored.items)
        for key in reversed(expr.keys):
            if key.type.is_list:
                self.context.ordering.sort(items, key, lambda item: env.bind(expr.local, self.element(stored, item)))
                continue
            keys = b.new_list()
            with b.for_list(items) as item:
                b.push(keys, self.context.scalars.of(key, env.bind(expr.local, self.element(stored, item))))
            self.sort(items, keys)
        return Stored(items, stored.pool)

    def _is_own(self, expr: x.Expr, env: Env) -> bool:
        """Whether storing this list makes a new one, which nothing else reads."""
        return isinstance(self.context.sets.peek(expr, env).expr, _LOOPS)
