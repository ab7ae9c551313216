"""Compiles the methods of kernel objects, written in the subset of Python that `interpreter.kernel` describes.

Each method is compiled for the very object that it is called on, so fields have fixed addresses and calls are direct.
"""

from __future__ import annotations

import ast
from functools import cache, reduce
from itertools import islice
from types import MethodType

from interpreter.backends.wasm.arithmetic import (
    FLOAT,
    INT,
    INT32,
    INT64,
    NEVER,
    NONE,
    Arithmetic,
    Bounds,
    Value,
    constant,
    expect,
    inside,
    union,
)
from interpreter.backends.wasm.board import BoardCode
from interpreter.backends.wasm.checks import Checks, Place
from interpreter.backends.wasm.expressions import Expressions
from interpreter.backends.wasm.fields import Fields
from interpreter.backends.wasm.signatures import Annotation, signature
from interpreter.backends.wasm.source import targets
from interpreter.backends.wasm.text import Locals, get, i64, put

_INLINED_UP_TO = 70  # nodes of a method without loops
Assigned = dict[str, Bounds]


@cache
def _is_small(method: ast.FunctionDef) -> bool:
    nodes = list(islice((part for statement in method.body for part in ast.walk(statement)), _INLINED_UP_TO + 1))
    return len(nodes) <= _INLINED_UP_TO and not any(isinstance(node, ast.For | ast.While) for node in nodes)


def _on_both(one: Assigned, other: Assigned) -> Assigned:
    return {name: union(bounds, other[name]) for name, bounds in one.items() if name in other}


class Translator:
    def __init__(self, fields: Fields, board: BoardCode) -> None:
        self.fields, self.board, self.checks = fields, board, Checks()
        self.texts: list[str] = []
        self._written: dict[tuple[int, object], list[tuple[str, list[Bounds]]]] = {}
        self._count = 0

    def function(self, method: MethodType, arguments: list[Bounds] | None = None) -> str:
        """The name of a function for the method and arguments within these bounds, written now if there is none.

        Knowing which arguments fit 32 bits spares most checks. A call that gives more gets a second, general function.
        """
        declared = [annotation.bounds for annotation in signature(method.__func__).parameters.values()]
        versions = self._written.setdefault((id(method.__self__), method.__func__), [])
        for name, allowed in versions:
            if all(map(inside, arguments or declared, allowed)):
                return name
        allowed = declared
        if arguments and not versions:
            pairs = zip(arguments, declared, strict=True)
            allowed = [INT32 if widest == INT64 and inside(given, INT32) else widest for given, widest in pairs]
        self._count += 1
        versions.append((name := f"$k{self._count}_{method.__name__}", allowed))
        body, parameters = _Method(self, method, Arithmetic(Locals(), self.checks), ()), ""
        for number, (parameter, annotation) in enumerate(body.signature.parameters.items()):
            body.names[parameter], body.assigned[parameter] = (f"$p{number}", annotation.type), allowed[number]
            parameters += f"(param $p{number} {annotation.type.wasm})"
        code = body.block()
        self.texts.append(f"(func {name} {parameters} {body.result} {body.locals.declarations()} {code})")
        return name


class _Method(Expressions):
    def __init__(
        self, translator: Translator, method: MethodType, arithmetic: Arithmetic, callers: tuple[MethodType, ...]
    ) -> None:
        super().__init__(method, translator.fields, translator.board, arithmetic)
        self.translator, self.signature = translator, signature(method.__func__)
        self.result = "" if self.signature.result.type is NONE else f"(result {self.signature.result.type.wasm})"
        self.returned: list[Bounds] = []
        self._inlining = (*callers, method)
        self._exit = self.locals.label()
        self._loops: list[tuple[str, str, list[Assigned]]] = []  # where `break` and `continue` go, and each `break`
        self._reachable = True

    def block(self) -> str:
        code = self._body(self.signature.node.body)
        if self.result and self._reachable:
            raise self.at(self.signature.node).error("may end without giving its result")
        return f"(block {self._exit} {self.result} {code} {'(unreachable)' if self.result else ''})"

    def _body(self, statements: list[ast.stmt]) -> str:
        return "\n".join(self._statement(statement) for statement in statements if self._reachable)

    def _join(self, paths: list[Assigned]) -> None:
        self._reachable = bool(paths)
        self.assigned = dict(reduce(_on_both, paths)) if paths else {}

    def _statement(self, node: ast.stmt) -> str:
        at = self.at(node)
        match node:
            case ast.Pass() | ast.Expr(value=ast.Constant()):
                return ""
            case ast.Expr():
                value = self.value(node.value)
                return value.code if value.type is NONE else f"(drop {value.code})"
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target) if node.value:
                return self._assign(target, self.value(node.value))
            case ast.AugAssign(target=ast.Subscript() as target):
                # The index is worked out once, and before the right side, as in Python.
                items, index = self.element(target)
                hold, index = self.arithmetic.held(index)
                value = self.arithmetic.binary(node.op, self.item(items, index), self.value(node.value), at)
                return hold + self.set_item(items, index, value, at)
            case ast.AugAssign():
                value = self.arithmetic.binary(node.op, self.value(node.target), self.value(node.value), at)
                return self._assign(node.target, value)
            case ast.If():
                return self._if(node)
            case ast.While(orelse=[]):
                self._forget_bounds(node)
                endless = isinstance(node.test, ast.Constant) and bool(node.test.value)
                out = self.locals.label()
                test = self.jump(node.test, False, out)
                return self._loop(out, test, "", node.body, "", [] if endless else [dict(self.assigned)])
            case ast.For(target=ast.Name() as name, orelse=[]):
                return self._for(node, name)
            case ast.Break() | ast.Continue():
                out, rest, exits = self._loops[-1]
                exits += [self.assigned] if isinstance(node, ast.Break) else []
                self._join([])
                return f"(br {out if isinstance(node, ast.Break) else rest})"
            case ast.Return():
                value = self.value(node.value) if node.value else Value("", NONE)
                value = self._passed(value, self.signature.result, at)
                self.returned.append(value.bounds)
                self._join([])
                return f"(br {self._exit} {value.code})"
            case _:
                raise at.error()

    def _if(self, node: ast.If) -> str:
        first = (
            node.test.values[0]
            if isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.And)
            else node.test
        )
        if isinstance(first, ast.Attribute) and self.value(first).bounds == (0, 0):
            return self._body(node.orelse)  # What a game never needs takes no time to compile.
        otherwise, end = self.locals.label(), self.locals.label()
        test = self.jump(node.test, False, otherwise)
        before, branches, paths = self.assigned, [], []
        for body in (node.body, node.orelse):
            self._join([before])
            branches.append(self._body(body))
            paths += [self.assigned] if self._reachable else []
        self._join(paths)
        if not node.orelse:
            return f"(block {otherwise} {test} {branches[0]})"
        return f"(block {end} (block {otherwise} {test} {branches[0]} (br {end})) {branches[1]})"

    def _forget_bounds(self, loop: ast.While | ast.For) -> None:
        """Of the variables that an earlier pass through the loop may have changed."""
        for target in targets([loop]):
            if isinstance(target, ast.Name) and target.id in self.assigned:
                self.assigned[target.id] = INT64

    def _loop(self, out: str, test: str, before: str, body: list[ast.stmt], after: str, exits: list[Assigned]) -> str:
        """The test jumps to `out` when the loop is done."""
        rest, again = self.locals.label(), self.locals.label()
        self._loops.append((out, rest, exits))
        code = self._body(body)
        self._join(self._loops.pop()[2])
        return f"(block {out} {test} (loop {again} {before} (block {rest} {code}) {after} {test} (br {again})))"

    def _for(self, node: ast.For, name: ast.Name) -> str:
        counter, out, at = self.locals.new("i64"), self.locals.label(), self.at(node)
        if isinstance(node.iter, ast.Call) and self.static(node.iter.func) is range:
            items, (start, stop, step) = None, self._range(node.iter)
        else:
            (items, stop), start, step = self.items(node.iter), constant(0, at), 1
        hold, stop = self.arithmetic.held(stop)
        low, high = (start.bounds[0], stop.bounds[1] - 1) if step > 0 else (stop.bounds[0] + 1, start.bounds[1])
        position = Value(get(counter), INT, (low, high) if low <= high else (0, 0))
        self._forget_bounds(node)
        exits = [dict(self.assigned)]
        before = self._assign(name, self.item(items, position) if items else position)
        test = f"(br_if {out} (i64.{'ge_s' if step > 0 else 'le_s'} {get(counter)} {stop.code}))"
        after = put(counter, f"(i64.add {get(counter)} {i64(step)})")
        return put(counter, start.code) + hold + self._loop(out, test, before, node.body, after, exits)

    def _range(self, node: ast.Call) -> tuple[Value, Value, int]:
        at = self.at(node)
        if node.keywords or not 1 <= len(node.args) <= 3:
            raise at.error()
        match node.args[2:]:
            case []:
                step = 1
            case [ast.Constant(value=int(size))] if 0 < size <= INT32[1]:
                step = size
            case [ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(size)))] if 0 < size <= INT32[1]:
                step = -size
            case _:
                raise at.error("needs its step written out, as a number of 32 bits other than 0")
        *start, stop = (expect(self.value(end), INT, at) for end in node.args[:2])
        room = (INT64[0], INT64[1] - step + 1) if step > 0 else (INT64[0] - step - 1, INT64[1])
        stop = self.arithmetic.within(stop, room, at, "could step past 64 bits")
        return start[0] if start else constant(0, at), stop, step

    def _assign(self, target: ast.expr, value: Value) -> str:
        at = self.at(target)
        if value.type is NEVER:
            self._join([])
            return value.code
        if value.type not in (INT, FLOAT):
            raise at.error(f"is given {value.type.value}, but only numbers can be assigned")
        match target:
            case ast.Name(id=name) if name != "self":
                if name not in self.names:
                    self.names[name] = self.locals.new(value.type.wasm), value.type
                local, type = self.names[name]
                self.assigned[name] = value.bounds
                return put(local, expect(value, type, at).code)
            case ast.Attribute(value=ast.Name(id="self")):
                value = expect(value, self.value(target).type, at)
                return self.fields.write(self.method.__self__, target.attr, value, at)
            case ast.Attribute():
                raise at.error("is a field of another object, which only that object's methods may assign")
            case ast.Subscript():
                hold, value = self.arithmetic.held(value)
                return hold + self.set_item(*self.element(target), value, at)
            case _:
                raise at.error()

    def _passed(self, value: Value, annotation: Annotation, at: Place) -> Value:
        if annotation.text == "bool":
            return self.arithmetic.within(value, annotation.bounds, at, "has a number where a bool is needed")
        return expect(value, annotation.type, at)

    def call(self, method: MethodType, values: list[Value], at: Place) -> Value:
        node, parameters, result = signature(method.__func__)
        if len(values) != len(parameters):
            raise at.error("must give every argument, and no more")
        values = [self._passed(*pair, at) for pair in zip(values, parameters.values(), strict=True)]
        if method in self._inlining or not _is_small(node):
            function = self.translator.function(method, [value.bounds for value in values])
            code = f"(call {function} {''.join(value.code for value in values)})"
            return Value(code, result.type, result.bounds)
        callee, code = _Method(self.translator, method, self.arithmetic, self._inlining), ""
        for name, value in zip(parameters, values, strict=True):
            local = self.locals.new(value.type.wasm)
            callee.names[name], callee.assigned[name] = (local, value.type), value.bounds
            code += put(local, value.code)
        code += callee.block()
        return Value(code, result.type, reduce(union, callee.returned or [result.bounds]))
