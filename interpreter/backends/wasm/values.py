"""Writes lowered numbers, sets and lists as WebAssembly text."""

from __future__ import annotations

from functools import reduce
from typing import assert_never

from interpreter.backends.wasm.memory import Memory
from interpreter.backends.wasm.text import Locals, add, count_bits, get, i32, i64, load, one_bit, put, store, times
from interpreter.lowering import ir

_WORD = (1 << 64) - 1


def _set_operation(operator: ir.SetOperator, left: str, right: str) -> str:
    match operator:
        case "&":
            return f"(i64.and {left} {right})"
        case "|":
            return f"(i64.or {left} {right})"
        case "-":
            return f"(i64.and {left} (i64.xor {right} {i64(-1)}))"
        case _:
            assert_never(operator)


class Values:
    """For one function. A temporary list keeps its length in a local, and a set has a local for each word."""

    def __init__(self, memory: Memory, temporary_lists: dict[int, int]) -> None:
        self.memory = memory
        self.locals = Locals()
        self.words = range(memory.words)
        self.names: dict[tuple[int, int], str] = {}
        self._addresses = temporary_lists

    def local(self, index: int, word: int = -1) -> str:
        if (index, word) not in self.names:
            self.names[index, word] = self.locals.new("i32" if word < 0 else "i64")
        return self.names[index, word]

    def forget(self) -> None:
        """Nothing temporary outlives a block."""
        self.names.clear()
        self.locals.release_all()

    def scaled(self, expr: ir.Int, factor: int) -> str:
        return i32(expr.value * factor) if isinstance(expr, ir.Const) else times(self.number(expr), factor)

    def number(self, expr: ir.Int) -> str:
        number, memory = self.number, self.memory
        match expr:
            case ir.Const():
                return i32(expr.value)
            case ir.Temp():
                return get(self.local(expr.index))
            case ir.Load():
                return load(memory.cell(expr.slot), self.scaled(expr.offset, 4))
            case ir.Op():
                return self._operation(expr)
            case ir.Not():
                return f"(i32.eqz {number(expr.operand)})"
            case ir.Select():
                return f"(select {number(expr.then)} {number(expr.otherwise)} {number(expr.condition)})"
            case ir.Lookup():
                return load(memory.numbers(expr.table.values), self.scaled(expr.position, 4))
            case ir.Length():
                return self.length(expr.items)
            case ir.Item(items=ir.ZoneList() as zone):
                from_bottom = f"(i32.sub {self.length(zone)} {number(expr.position)})"
                return load(0, add(self.address(zone), times(from_bottom, 4)))
            case ir.Item():
                return load(4, add(self.address(expr.items), self.scaled(expr.position, 4)))
            case ir.Where():
                return load(memory.where, self.scaled(expr.card, 2), "i32.load16_u")
            case ir.SetCount():
                return count_bits(self.cards(expr.cards))
            case ir.SetAny():
                return self.any_bit(self.cards(expr.cards))
            case ir.SetHas():
                return self.any_bit(self.cards(ir.SetOp("&", expr.cards, ir.SetOf(expr.card))))
            case ir.SetLowest():
                return self.lowest(self.cards(expr.cards))
            case _:
                assert_never(expr)

    def _operation(self, expr: ir.Op) -> str:
        left, right = self.number(expr.left), self.number(expr.right)
        match operator := expr.operator:
            case "+":
                name = "add"
            case "-":
                name = "sub"
            case "*":
                name = "mul"
            case "&" | "and":
                name = "and"
            case "|" | "or":
                name = "or"
            case "<<":
                name = "shl"
            case ">>":
                name = "shr_s"
            case "==":
                name = "eq"
            case "!=":
                name = "ne"
            case "<":
                name = "lt_s"
            case "<=":
                name = "le_s"
            case ">":
                name = "gt_s"
            case ">=":
                name = "ge_s"
            case "min" | "max":
                return self.locals.extreme("i32", operator, left, right)
            case "div" | "mod":
                if expr.left.bounds[0] < 0 or expr.right.bounds[0] <= 0:
                    return f"(i32.wrap_i64 (call ${operator} (i64.extend_i32_s {left}) (i64.extend_i32_s {right})))"
                name = "div_u" if operator == "div" else "rem_u"
            case _:
                assert_never(operator)
        return f"(i32.{name} {left} {right})"

    def any_bit(self, words: list[str]) -> str:
        return f"(i64.ne {reduce(lambda a, b: f'(i64.or {a} {b})', words)} {i64(0)})"

    def lowest(self, words: list[str]) -> str:
        found = add(f"(i32.wrap_i64 (i64.ctz {words[-1]}))", 64 * (len(words) - 1))
        for position, word in reversed(list(enumerate(words[:-1]))):
            found = f"(select {add(f'(i32.wrap_i64 (i64.ctz {word}))', 64 * position)} {found} {self.any_bit([word])})"
        return found

    def cards(self, expr: ir.Set) -> list[str]:
        """Each word of a set."""
        memory, size = self.memory, 8 * self.memory.words
        match expr:
            case ir.SetConst():
                return [i64(expr.bits >> 64 * word & _WORD) for word in self.words]
            case ir.SetTemp():
                return [get(self.local(expr.index, word)) for word in self.words]
            case ir.ZoneSet():
                return [load(memory.sets + 8 * word, self.scaled(expr.zone, size), "i64.load") for word in self.words]
            case ir.SetLookup():
                table = memory.card_sets(expr.table.values)
                return [load(table + 8 * word, self.scaled(expr.position, size), "i64.load") for word in self.words]
            case ir.SetOf():
                return [one_bit(self.number(expr.card), word, memory.words) for word in self.words]
            case ir.SetOp(operator=operator):
                pairs = zip(self.cards(expr.left), self.cards(expr.right), strict=True)
                return [_set_operation(operator, left, right) for left, right in pairs]
            case _:
                assert_never(expr)

    def address(self, items: ir.List) -> str:
        memory = self.memory
        match items:
            case ir.TempList():
                if items.index not in self._addresses:
                    self._addresses[items.index] = memory.new_list(items.capacity)
                return i32(self._addresses[items.index])
            case ir.SlotList():
                return add(self.scaled(items.offset, memory.stride(items.slot)), memory.lists[items.slot])
            case ir.ZoneList():
                return self.zone(items.zone)
            case ir.Row():
                return load(memory.rows(items.rows), self.scaled(items.position, 4))
            case _:
                assert_never(items)

    def zone(self, zone: ir.Int) -> str:
        return add(self.scaled(zone, self.memory.zone_stride), self.memory.zones)

    def length(self, items: ir.List) -> str:
        return get(self.local(items.index)) if isinstance(items, ir.TempList) else load(0, self.address(items))

    def set_length(self, items: ir.List, length: str) -> str:
        if isinstance(items, ir.TempList):
            return put(self.local(items.index), length)
        return store(0, length, self.address(items))
