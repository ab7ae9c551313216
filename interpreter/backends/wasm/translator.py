"""Compiles the methods of kernel objects, written in the subset of Python that `interpreter.kernel` describes.

Each method is compiled for the very object that it is called on, so fields have fixed addresses and calls are direct.
"""

from __future__ import annotations

import ast
import builtins
import math
from functools import cache, reduce
from itertools import islice
from types import MethodType, ModuleType
from typing import Any

from interpreter.backends.wasm.board import BoardCode
from interpreter.backends.wasm.objects import (
    FLOAT,
    FLOATS,
    INT,
    INTS,
    VOID,
    Fields,
    annotated,
    constant,
    definition,
    list_type,
)
from interpreter.backends.wasm.text import Locals, add, get, i32, i64, load, put, store, times
from interpreter.chance import Dice
from interpreter.kernel.board import Board

Code = tuple[str, str]  # with its type
_ARITHMETIC = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_ON_WHOLE_NUMBERS = {
    ast.FloorDiv: "div_s", ast.Mod: "rem_s", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor",
    ast.LShift: "shl", ast.RShift: "shr_s",
}  # fmt: skip
_COMPARISONS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_INLINED_UP_TO = 70  # nodes of a method without loops
_DYNAMIC = object()


def _wasm(type: str) -> str:
    return "i32" if type in (INTS, FLOATS) else type


def _result(type: str) -> str:
    return f"(result {type})" if type else ""


@cache
def _is_small(method: ast.FunctionDef) -> bool:
    nodes = list(islice((part for statement in method.body for part in ast.walk(statement)), _INLINED_UP_TO + 1))
    return len(nodes) <= _INLINED_UP_TO and not any(isinstance(node, ast.For | ast.While) for node in nodes)


class Translator:
    def __init__(self, fields: Fields, board: BoardCode) -> None:
        self.fields, self.board = fields, board
        self.texts: list[str] = []
        self._names: dict[tuple[int, object], str] = {}

    def function(self, method: MethodType) -> str:
        """The name of the method's function, which is written if it has not been."""
        key = (id(method.__self__), method.__func__)
        if key not in self._names:
            name = self._names[key] = f"$k{len(self._names)}_{method.__name__}"
            body = _Method(self, method, Locals(), ())
            body.names = {parameter: (f"$p{n}", type) for n, (parameter, type) in enumerate(body.parameters)}
            parameters = "".join(f"(param {local} {_wasm(type)})" for local, type in body.names.values())
            code = body.block()
            self.texts.append(f"(func {name} {parameters} {_result(body.result)} {body.locals.declarations()} {code})")
        return self._names[key]


class _Method:
    def __init__(
        self, translator: Translator, method: MethodType, locals: Locals, within: tuple[MethodType, ...]
    ) -> None:
        self.translator, self.fields, self.method, self.locals = translator, translator.fields, method, locals
        self.within = (*within, method)
        self.node = definition(method.__func__)
        self.parameters = [(argument.arg, annotated(argument.annotation)) for argument in self.node.args.args[1:]]
        self.result = annotated(self.node.returns)
        self.names: dict[str, Code] = {}
        self._exit = locals.label()
        self._loops: list[tuple[str, str]] = []

    def _unsupported(self, node: ast.AST, why: str = "is outside the kernel's subset of Python") -> TypeError:
        place = f"{self.method.__func__.__code__.co_filename}:{getattr(node, 'lineno', '?')}"
        return TypeError(f"{place}: `{ast.unparse(node)[:80]}` {why}")

    def block(self) -> str:
        ending = "unreachable" if self.result else ""
        return f"(block {self._exit} {_result(self.result)} {self._body(self.node.body)} {ending})"

    def _body(self, statements: list[ast.stmt]) -> str:
        return "\n".join(map(self._statement, statements))

    def _statement(self, node: ast.stmt) -> str:
        match node:
            case ast.Pass() | ast.Expr(value=ast.Constant()):
                return ""
            case ast.Expr():
                code, type = self._value(node.value)
                return f"(drop {code})" if type else code
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target) if node.value:
                return self._assign(target, self._value(node.value))
            case ast.AugAssign(target=ast.Subscript() as target):
                # The index is worked out once, and before the right side, as in Python.
                address, (element, type) = self.locals.new(), self._element(target)
                value = self._binary(node, node.op, self._loaded(get(address), type), self._value(node.value))
                return put(address, element) + self._stored(node, get(address), type, value)
            case ast.AugAssign():
                return self._assign(
                    node.target, self._binary(node, node.op, self._value(node.target), self._value(node.value))
                )
            case ast.If():
                return f"(if {self._test(node.test)} (then {self._body(node.body)}) (else {self._body(node.orelse)}))"
            case ast.While(orelse=[]):
                return self._loop(self._test(node.test), "", node.body, "")
            case ast.For(target=ast.Name() as name, orelse=[]):
                return self._for(node, name)
            case ast.Break() | ast.Continue():
                return f"(br {self._loops[-1][isinstance(node, ast.Continue)]})"
            case ast.Return():
                return f"(br {self._exit} {self._as(node, self._value(node.value), self.result) if node.value else ''})"
        raise self._unsupported(node)

    def _loop(self, test: str, before: str, body: list[ast.stmt], after: str) -> str:
        out, rest, again = self.locals.label(), self.locals.label(), self.locals.label()
        self._loops.append((out, rest))
        inside = self._body(body)
        self._loops.pop()
        repeat = f"(loop {again} {before} (block {rest} {inside}) {after} (br_if {again} {test}))"
        return f"(block {out} (br_if {out} (i32.eqz {test})) {repeat})"

    def _for(self, node: ast.For, name: ast.Name) -> str:
        at, stop, step = self.locals.new(INT), self.locals.new(INT), 1
        if isinstance(node.iter, ast.Call) and self._static(node.iter.func) is range:
            ends = [self._as(end, self._value(end), INT) for end in node.iter.args[:2]]
            step = ast.literal_eval(node.iter.args[2]) if node.iter.args[2:] else 1
            start = put(at, ends[0] if ends[1:] else i64(0)) + put(stop, ends[-1])
            item = (get(at), INT)
        else:
            address, type = self._value(node.iter)
            start = put(at, i64(0)) + put(stop, self._length(node.iter))
            item = self._loaded(self._offset(address, type, get(at)), type)
        test = f"(i64.{'lt_s' if step > 0 else 'gt_s'} {get(at)} {get(stop)})"
        return start + self._loop(
            test, self._assign(name, item), node.body, put(at, f"(i64.add {get(at)} {i64(step)})")
        )

    def _assign(self, target: ast.expr, value: Code) -> str:
        match target:
            case ast.Name() if value[1] in (INT, FLOAT):
                if target.id not in self.names:
                    self.names[target.id] = self.locals.new(value[1]), value[1]
                local, type = self.names[target.id]
                return put(local, self._as(target, value, type))
            case ast.Attribute() if (owner := self._static(target.value)) is not _DYNAMIC:
                return self.fields.write(owner, target.attr, self._as(target, value, self._value(target)[1]))
            case ast.Subscript():
                held = self.locals.new(value[1])
                return put(held, value[0]) + self._stored(target, *self._element(target), (get(held), value[1]))
        raise self._unsupported(target)

    def _as(self, node: ast.AST, value: Code, type: str) -> str:
        if value[1] == type:
            return value[0]
        if (value[1], type) == (INT, FLOAT):
            return f"(f64.convert_i64_s {value[0]})"
        raise self._unsupported(node, f"is of type {value[1] or 'None'}, where {type or 'None'} is needed")

    def _offset(self, address: str, type: str, index: str) -> str:
        return add(address, times(f"(i32.wrap_i64 {index})", 8 if type == FLOATS else 4))

    def _element(self, node: ast.Subscript) -> Code:
        address, type = self._value(node.value)
        if type not in (INTS, FLOATS):
            raise self._unsupported(node)
        return self._offset(address, type, self._as(node, self._value(node.slice), INT)), type

    def _loaded(self, element: str, type: str) -> Code:
        return (load(4, element, "f64.load"), FLOAT) if type == FLOATS else (load(4, element, "i64.load32_s"), INT)

    def _stored(self, node: ast.AST, element: str, type: str, value: Code) -> str:
        item, kind = (FLOAT, "f64.store") if type == FLOATS else (INT, "i64.store32")
        return store(4, self._as(node, value, item), element, kind)

    def _length(self, node: ast.expr) -> str:
        known = self._static(node)
        return i64(len(known)) if isinstance(known, list) else load(0, self._value(node)[0], "i64.load32_s")

    def _static(self, node: ast.expr) -> Any:
        """The object that a name or a chain of attributes stands for, where that is known now."""
        match node:
            case ast.Name(id="self"):
                return self.method.__self__
            case ast.Name() if node.id not in self.names:
                return self.method.__func__.__globals__.get(node.id, getattr(builtins, node.id, _DYNAMIC))
            case ast.Attribute() if (owner := self._static(node.value)) is not _DYNAMIC:
                return _DYNAMIC if isinstance(owner, int | float) else getattr(owner, node.attr)
            case ast.Call(func=ast.Name(id="super")):
                instance, function = self.method.__self__, self.method.__func__
                return super(next(c for c in type(instance).__mro__ if function in vars(c).values()), instance)
        return _DYNAMIC

    def _test(self, node: ast.expr) -> str:
        match node:
            case ast.UnaryOp(op=ast.Not()):
                return f"(i32.eqz {self._test(node.operand)})"
            case ast.BoolOp(op=ast.And()):
                return reduce(
                    lambda a, b: f"(if (result i32) {a} (then {b}) (else {i32(0)}))", map(self._test, node.values)
                )
            case ast.BoolOp():
                return reduce(
                    lambda a, b: f"(if (result i32) {a} (then {i32(1)}) (else {b}))", map(self._test, node.values)
                )
            case ast.Compare(ops=[operator], comparators=[right]) if type(operator) in _COMPARISONS:
                (first, second), kind = self._alike(node, self._value(node.left), self._value(right))
                signed = "_s" if kind == INT and not isinstance(operator, ast.Eq | ast.NotEq) else ""
                return f"({kind}.{_COMPARISONS[type(operator)]}{signed} {first} {second})"
            case ast.Compare(ops=[_, _], comparators=[ast.Name() | ast.Attribute() as middle, right]):
                halves: list[ast.expr] = [
                    ast.Compare(node.left, node.ops[:1], [middle]),
                    ast.Compare(middle, node.ops[1:], [right]),
                ]
                return self._test(ast.BoolOp(ast.And(), halves))
            case ast.Compare():
                raise self._unsupported(node)
        code, kind = self._value(node)
        return f"({kind}.ne {code} ({kind}.const 0))"

    def _alike(self, node: ast.AST, *values: Code) -> tuple[list[str], str]:
        type = FLOAT if any(value[1] == FLOAT for value in values) else INT
        return [self._as(node, value, type) for value in values], type

    def _binary(self, node: ast.AST, operator: ast.operator, left: Code, right: Code) -> Code:
        if isinstance(operator, ast.Div):
            return f"(f64.div {self._as(node, left, FLOAT)} {self._as(node, right, FLOAT)})", FLOAT
        (first, second), kind = self._alike(node, left, right)
        instructions: dict[Any, str] = {**_ARITHMETIC, **(_ON_WHOLE_NUMBERS if kind == INT else {})}
        if type(operator) not in instructions:
            raise self._unsupported(node)
        return f"({kind}.{instructions[type(operator)]} {first} {second})", kind

    def _value(self, node: ast.expr) -> Code:
        match node:
            case ast.Constant(value=int() | float() as number):
                return constant(number)
            case ast.Name() if node.id in self.names:
                return get(self.names[node.id][0]), self.names[node.id][1]
            case ast.Name() | ast.Attribute():
                return self._field(node)
            case ast.Subscript():
                return self._loaded(*self._element(node))
            case ast.BinOp():
                return self._binary(node, node.op, self._value(node.left), self._value(node.right))
            case ast.UnaryOp(op=ast.USub()):
                code, type = self._value(node.operand)
                return f"(f64.neg {code})" if type == FLOAT else f"(i64.sub {i64(0)} {code})", type
            case ast.UnaryOp(op=ast.Invert()):
                return self._binary(node, ast.BitXor(), self._value(node.operand), constant(-1))
            case ast.UnaryOp(op=ast.Not()) | ast.Compare() | ast.BoolOp():
                return f"(i64.extend_i32_u {self._test(node)})", INT
            case ast.IfExp():
                test, ((then, otherwise), type) = (
                    self._test(node.test),
                    self._alike(node, *map(self._value, (node.body, node.orelse))),
                )
                return f"(if (result {type}) {test} (then {then}) (else {otherwise}))", type
            case ast.Call(keywords=[]):
                return self._call(node)
        raise self._unsupported(node)

    def _field(self, node: ast.Name | ast.Attribute) -> Code:
        value = self._static(node)
        if isinstance(value, list):
            return i32(self.fields.address(value)), list_type(value)
        if not isinstance(value, int | float):
            raise self._unsupported(node)
        if isinstance(node, ast.Name) or isinstance(owner := self._static(node.value), type | ModuleType):
            return constant(value)
        return self.fields.read(owner, node.attr)

    def _call(self, node: ast.Call) -> Code:
        called = self._static(node.func)
        if called is len:
            return self._length(node.args[0]), INT
        if called is bool:
            return f"(i64.extend_i32_u {self._test(node.args[0])})", INT
        values = [self._value(argument) for argument in node.args]
        if isinstance(called, MethodType):
            return self._method(node, called, values)
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("bit_count", "bit_length"):
            number = self._as(node, self._value(node.func.value), INT)
            return (
                f"(i64.popcnt {number})"
                if node.func.attr == "bit_count"
                else f"(i64.sub {i64(64)} (i64.clz {number}))",
                INT,
            )
        codes, type = self._alike(node, *values)
        if called in (min, max) and codes[1:]:
            name = called.__name__
            return reduce(
                lambda a, b: f"(f64.{name} {a} {b})" if type == FLOAT else self.locals.extreme(INT, name, a, b), codes
            ), type
        if called is abs:
            held = self.locals.new(INT)
            whole = self.locals.extreme(INT, "max", f"(local.tee {held} {codes[0]})", f"(i64.sub {i64(0)} {get(held)})")
            return f"(f64.abs {codes[0]})" if type == FLOAT else whole, type
        if called is int:
            return f"(i64.trunc_sat_f64_s {codes[0]})" if type == FLOAT else codes[0], INT
        if called in (float, math.sqrt):
            number = self._as(node, values[0], FLOAT)
            return number if called is float else f"(f64.sqrt {number})", FLOAT
        raise self._unsupported(node)

    def _method(self, node: ast.Call, method: MethodType, values: list[Code]) -> Code:
        owner = method.__self__
        if isinstance(owner, Board | Dice):
            numbers = [self._as(node, value, INT) for value in values]
            if isinstance(owner, Board):
                code, gives = self.translator.board.call(method.__name__, numbers, self.locals)
                return code, INT if gives else VOID
            if method.__name__ == "below":
                return self.locals.below(self.fields.address(owner), numbers[0]), INT
            return store(self.fields.address(owner), self.locals.stream(*numbers), kind="i64.store"), VOID
        callee = _Method(self.translator, method, self.locals, self.within)
        if len(values) != len(callee.parameters):
            raise self._unsupported(node, "does not give every argument")
        arguments = [self._as(node, value, type) for value, (_, type) in zip(values, callee.parameters, strict=True)]
        if method in self.within or not _is_small(callee.node):
            return f"(call {self.translator.function(method)} {''.join(arguments)})", callee.result
        callee.names = {name: (self.locals.new(_wasm(type)), type) for name, type in callee.parameters}
        bind = "".join(
            put(local, argument) for (local, _), argument in zip(callee.names.values(), arguments, strict=True)
        )
        return f"(block {_result(callee.result)} {bind} {callee.block()})", callee.result
