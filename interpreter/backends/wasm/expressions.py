"""Compiles the expressions of one kernel method."""

from __future__ import annotations

import ast
import builtins
import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import reduce
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any, TypeVar

from interpreter.backends.wasm import chance, vectors
from interpreter.backends.wasm.arithmetic import (
    FLOAT,
    INT,
    INT32,
    LISTS,
    NEVER,
    NONE,
    Arithmetic,
    Bounds,
    Type,
    Value,
    common_type,
    constant,
    expect,
    flag,
    union,
)
from interpreter.backends.wasm.board import BoardCode
from interpreter.backends.wasm.checks import Place
from interpreter.backends.wasm.fields import Fields
from interpreter.backends.wasm.text import add, get, i32, i64, load, store, times
from interpreter.chance import GAMMA, Dice, later_seed
from interpreter.kernel.board import Board
from interpreter.kernel.vectors import add_rows, add_single, clear, copy

Code = TypeVar("Code", str, Value)
_DYNAMIC = object()  # stands for a value that is known only when the code runs


class Expressions(ABC):
    def __init__(self, method: MethodType, fields: Fields, board: BoardCode, arithmetic: Arithmetic) -> None:
        self.method, self.fields, self.board, self.arithmetic = method, fields, board, arithmetic
        self.locals, self._code = arithmetic.locals, method.__func__.__code__
        self.names: dict[str, tuple[str, Type]] = {}  # each variable's local and type
        self.assigned: dict[str, Bounds] = {}  # the variables that have a value on every path to this point

    @abstractmethod
    def call(self, method: MethodType, values: list[Value], at: Place) -> Value:
        """Calls a method of a kernel object."""

    def at(self, node: ast.stmt | ast.expr) -> Place:
        return Place(self._code.co_filename, node)

    def static(self, node: ast.expr) -> Any:
        """The object that a name or a chain of attributes stands for, where that is known now."""
        match node:
            case ast.Name(id="self"):
                return self.method.__self__
            case ast.Name(id=name) if name not in self._code.co_varnames and name not in self._code.co_freevars:
                return self.method.__func__.__globals__.get(name, getattr(builtins, name, _DYNAMIC))
            case ast.Attribute() if (owner := self.static(node.value)) is not _DYNAMIC:
                return _DYNAMIC if isinstance(owner, int | float) else self._attribute(owner, node)
            case ast.Call(func=ast.Name(id="super"), args=[]):
                instance, function = self.method.__self__, self.method.__func__
                return super(next(c for c in type(instance).__mro__ if function in vars(c).values()), instance)
            case _:
                return _DYNAMIC

    def _attribute(self, owner: object, node: ast.Attribute) -> Any:
        declared = getattr(type(owner), node.attr, None)
        if not isinstance(declared, FunctionType):
            if isinstance(owner, Board | Dice):
                raise self.at(node).error("looks inside a board or dice, which have only their methods natively")
            if hasattr(declared, "__get__") and not isinstance(declared, MemberDescriptorType):
                raise self.at(node).error("is neither a plain field nor a method")
        if not hasattr(owner, node.attr):
            raise self.at(node).error("does not exist once `__init__` has run")
        return getattr(owner, node.attr)

    def jump(self, node: ast.expr, when: bool, label: str) -> str:
        """Goes to the label if the expression's truth is `when`."""
        match node:
            case ast.UnaryOp(op=ast.Not()):
                return self.jump(node.operand, not when, label)
            case ast.BoolOp(values=[*early, last]):
                decides = isinstance(node.op, ast.Or)  # the truth that makes it skip the other operands
                past = self.locals.label()
                to = label if decides == when else past
                code = self.jump(early[0], decides, to)
                for operand in early[1:]:
                    code += self._maybe(lambda operand: self.jump(operand, decides, to), operand)
                code += self._maybe(lambda operand: self.jump(operand, when, label), last)
                return code if to == label else f"(block {past} {code})"
            case _:
                test = self.test(node)
                return f"(br_if {label} {test if when else f'(i32.eqz {test})'})"

    def test(self, node: ast.expr) -> str:
        """The expression's truth, as an i32."""
        match node:
            case ast.UnaryOp(op=ast.Not()):
                return f"(i32.eqz {self.test(node.operand)})"
            case ast.BoolOp():
                true, false = self.locals.label(), self.locals.label()
                test = self.jump(node, False, false)
                return f"(block {true} (result i32) (block {false} {test} (br {true} {i32(1)})) {i32(0)})"
            case ast.Compare():
                return self._comparison(node)
            case _:
                return self.arithmetic.truth(self.value(node), self.at(node))

    def _maybe(self, compile: Callable[[ast.expr], Code], node: ast.expr) -> Code:
        """For an operand that may be skipped, so that its checks prove nothing afterwards."""
        before = dict(self.assigned)
        code = compile(node)
        self.assigned = before
        return code

    def _comparison(self, node: ast.Compare) -> str:
        left, tests = self.value(node.left), []
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            right = again = self._maybe(self.value, operand)
            if operand is not node.comparators[-1] and right.type is not NEVER:
                hold, again = self.arithmetic.held(right)
                right = again._replace(code=hold + again.code)
            tests.append(self.arithmetic.compare(operator, left, right, self.at(node)))
            left = again
        return reduce(_both, tests)

    def value(self, node: ast.expr) -> Value:
        arithmetic, at = self.arithmetic, self.at(node)
        match node:
            case ast.Name(id=name) if name in self.assigned:
                return Value(get(self.names[name][0]), self.names[name][1], self.assigned[name])
            case ast.Name(id=name) if name in self._code.co_varnames and name != "self":
                raise at.error("may have no value here")
            case ast.Name() | ast.Attribute():
                return self._field(node)
            case ast.Constant(value=int() | float() as number):
                return constant(number, at)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
                return constant(-number, at)
            case ast.Subscript():
                return self.item(*self.element(node))
            case ast.BinOp():
                return arithmetic.binary(node.op, self.value(node.left), self.value(node.right), at)
            case ast.UnaryOp(op=ast.USub()):
                return arithmetic.negative(self.value(node.operand), at)
            case ast.UnaryOp(op=ast.Invert()):
                return arithmetic.inverted(self.value(node.operand), at)
            case ast.UnaryOp(op=ast.Not()) | ast.Compare():
                return flag(self.test(node))
            case ast.BoolOp():
                return self._first_that_decides(node)
            case ast.IfExp():
                test = self.test(node.test)
                return _choice(test, self._maybe(self.value, node.body), self._maybe(self.value, node.orelse), at)
            case ast.Call(keywords=[]):
                return self._call(node)
            case _:
                raise at.error()

    def _first_that_decides(self, node: ast.BoolOp) -> Value:
        """`and` and `or` give one of their operands, not a truth value."""
        at, values = self.at(node), [self._maybe(self.value, operand) for operand in node.values]
        type, result = common_type(values, at), values.pop()
        for value in reversed(values):
            hold, first = self.arithmetic.held(expect(value, type, at))
            then, otherwise = (result, first) if isinstance(node.op, ast.And) else (first, result)
            result = _choice(hold + self.arithmetic.truth(first, at), then, otherwise, at)
        return result

    def _field(self, node: ast.Name | ast.Attribute) -> Value:
        value, at = self.static(node), self.at(node)
        owner = self.static(node.value) if isinstance(node, ast.Attribute) else None
        if isinstance(node, ast.Name) or isinstance(owner, type | ModuleType):
            if isinstance(value, int | float):
                return constant(value, at)
        elif isinstance(value, list | memoryview):
            return self.fields.items(value, at)
        elif isinstance(value, int | float):
            return self.fields.read(owner, node.attr, at)
        raise at.error("is neither a number nor a field that holds a list")

    def items(self, node: ast.expr) -> tuple[Value, Value]:
        """A list and its length. No call gives a list, so the code of neither has any effect."""
        items = self.value(node)
        if items.type not in LISTS:
            raise self.at(node).error("is not a list")
        shortest, longest = items.bounds
        length = i64(longest) if shortest == longest else load(0, items.code, "i64.load32_s")
        return items, Value(length, INT, items.bounds)

    def element(self, node: ast.Subscript) -> tuple[Value, Value]:
        """A list, and an index that is within it."""
        (items, length), at = self.items(node.value), self.at(node)
        if isinstance(node.slice, ast.UnaryOp) and isinstance(node.slice.op, ast.USub):
            raise at.error("counts from the end of a list")
        index = self.arithmetic.index(self.value(node.slice), length, at)
        self._learn(node.slice, index.bounds)
        return items, index

    def _learn(self, node: ast.expr, bounds: Bounds) -> None:
        """A variable that has passed a check need not pass it again."""
        if isinstance(node, ast.Name) and node.id in self.assigned:
            self.assigned[node.id] = bounds

    def item(self, items: Value, index: Value) -> Value:
        if items.type is Type.EMPTY:
            return Value(index.code + "(unreachable)", NEVER)
        if items.type is Type.FLOATS:
            return Value(load(4, _offset(items, index), "f64.load"), FLOAT)
        return Value(load(4, _offset(items, index), "i64.load32_s"), INT, INT32)

    def set_item(self, items: Value, index: Value, value: Value, at: Place) -> str:
        if items.type is Type.READ_ONLY:
            raise at.error("changes a Sequence")
        if items.type is Type.EMPTY:
            return f"(drop {index.code})"
        if items.type is Type.FLOATS:
            return store(4, expect(value, FLOAT, at).code, _offset(items, index), "f64.store")
        value = self.arithmetic.within(value, INT32, at, "stores a number that does not fit a list's 32 bits")
        return store(4, value.code, _offset(items, index), "i64.store32")

    def _call(self, node: ast.Call) -> Value:
        called, arithmetic, at = self.static(node.func), self.arithmetic, self.at(node)
        match node.func, node.args:
            case _, [items] if called is len:
                return self.items(items)[1]
            case _, [condition] if called is bool:
                return flag(self.test(condition))
            case ast.Attribute(
                ast.BinOp(ast.Name(a) as mask, ast.BitAnd(), ast.UnaryOp(ast.USub(), ast.Name(b))), "bit_length"
            ), [] if a == b:
                return arithmetic.lowest_bit(self.value(mask), at)
            case ast.Attribute(value=number, attr="bit_count" | "bit_length" as name), [] if called is _DYNAMIC:
                return arithmetic.bits(self.value(number), name == "bit_count", at)
        values = [self.value(argument) for argument in node.args]
        if isinstance(called, MethodType):
            if isinstance(called.__self__, Board):
                result, proved = self.board.call(called.__name__, values, arithmetic, at)
                for argument, bounds in zip(node.args, proved, strict=True):
                    self._learn(argument, bounds)
                return result
            if isinstance(called.__self__, Dice):
                return self._dice(called.__name__, self.fields.dice(called.__self__), values, at)
            return self.call(called, values, at)
        match values:
            case [_, _, *_] if called is min or called is max:
                return reduce(lambda a, b: arithmetic.extreme(a, b, called is min, at), values)
            case [seed, count] if called is later_seed:
                return Value(f"(i64.add {expect(seed, INT, at).code} {expect(count, INT, at).code})", INT)
            case [value] if called is abs:
                return arithmetic.absolute(value, at)
            case [value] if called is int:
                return arithmetic.to_int(value, at)
            case [value] if called is float:
                return arithmetic.to_float(value, at)
            case [value] if called is math.sqrt:
                return arithmetic.square_root(value, at)
            case [_, _, _, _, _, _, _, _, _] if called is add_rows:
                return vectors.add_rows(values, arithmetic, at)
            case [_, _, _] if called is add_single:
                return vectors.add_single(values, arithmetic, at)
            case [_, _, _] if called is clear:
                return vectors.clear(values, arithmetic, at)
            case [_, _, _, _, _] if called is copy:
                return vectors.copy(values, arithmetic, at)
        raise at.error()

    def _dice(self, method: str, address: int, values: list[Value], at: Place) -> Value:
        match method, [expect(value, INT, at) for value in values]:
            case "below", [limit]:
                limit = self.arithmetic.within(limit, (0, 2**32), at, "draws below a limit outside 0 to 2**32")
                return Value(chance.below(self.locals, address, limit.code), INT, (0, max(0, limit.bounds[1] - 1)))
            case "skip", [count]:
                step = f"(i64.mul {count.code} {i64(later_seed(GAMMA, 0))})"
                return Value(
                    store(address, f"(i64.add {load(address, kind='i64.load')} {step})", kind="i64.store"), NONE
                )
            case "seed", [seed, number]:
                return Value(store(address, chance.stream(self.locals, seed.code, number.code), kind="i64.store"), NONE)
            case _:
                raise at.error()


def _both(first: str, second: str) -> str:
    return f"(if (result i32) {first} (then {second}) (else {i32(0)}))"


def _choice(test: str, then: Value, otherwise: Value, at: Place) -> Value:
    type = common_type([then, otherwise], at)
    code = f"(if (result {type.wasm}) {test} (then {then.code}) (else {otherwise.code}))"
    return Value(code, type, union(then.bounds, otherwise.bounds))


def _offset(items: Value, index: Value) -> str:
    return add(items.code, times(f"(i32.wrap_i64 {index.code})", 8 if items.type is Type.FLOATS else 4))
