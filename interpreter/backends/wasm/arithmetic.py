"""Python's operators on the kernel's numbers.

Each whole number carries the bounds that it is known to stay within, and a check that they rule out is left out.
"""

from __future__ import annotations

import ast
from enum import Enum
from typing import NamedTuple

from interpreter.backends.wasm.checks import Checks, Place
from interpreter.backends.wasm.text import Locals, get, i32, i64, put, tee

Bounds = tuple[int, int]
INT64: Bounds = (-(2**63), 2**63 - 1)
INT32: Bounds = (-(2**31), 2**31 - 1)
FLAG: Bounds = (0, 1)
_EXACT_IN_FLOAT: Bounds = (-(2**53), 2**53)
_OVERFLOW = "does not fit 64 bits"
_ON_FLOATS: dict[type[ast.operator], str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_ON_BITS: dict[type[ast.operator], str] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_COMPARISONS: dict[type[ast.cmpop], str] = {
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}  # fmt: skip


class Type(Enum):
    INT = "int"  # A bool is an int within FLAG.
    FLOAT = "float"
    NONE = "None"
    # A list is the address of 4 bytes of length, which 32-bit numbers or floats follow.
    INTS = "list[int]"
    FLOATS = "list[float]"
    READ_ONLY = "Sequence[int]"
    SINGLES = "floats of 32 bits"  # for `kernel.vectors` alone
    EMPTY = "an empty list"
    NEVER = "an item of an empty list"  # It passes for any type, since reading it fails.

    @property
    def wasm(self) -> str:
        return "i64" if self is INT else "f64" if self is FLOAT else "i32"


INT, FLOAT, NONE, NEVER = Type.INT, Type.FLOAT, Type.NONE, Type.NEVER
LISTS = (Type.INTS, Type.FLOATS, Type.READ_ONLY, Type.EMPTY)


class Value(NamedTuple):
    code: str
    type: Type
    bounds: Bounds = INT64  # of a whole number, or of a list's length


def inside(bounds: Bounds, allowed: Bounds) -> bool:
    return allowed[0] <= bounds[0] and bounds[1] <= allowed[1]


def union(one: Bounds, other: Bounds) -> Bounds:
    return min(one[0], other[0]), max(one[1], other[1])


def _clamped(bounds: Bounds, allowed: Bounds) -> Bounds:
    low, high = max(bounds[0], allowed[0]), min(bounds[1], allowed[1])
    return (low, high) if low <= high else (0, 0)  # The check always fails, so any bounds are true.


def constant(number: float, at: Place) -> Value:
    if isinstance(number, float):
        return Value(f"(f64.const {number.hex()})", FLOAT)
    if not inside((number, number), INT64):
        raise at.error(_OVERFLOW)
    return Value(i64(int(number)), INT, (int(number), int(number)))


def flag(test: str) -> Value:
    return Value(f"(i64.extend_i32_u {test})", INT, FLAG)


def expect(value: Value, type: Type, at: Place) -> Value:
    """An int does not pass for a float, because Python would go on treating it as an int."""
    if value.type is type:
        return value
    if value.type is NEVER:
        return Value(value.code, type, (0, 0))
    if (value.type is Type.EMPTY and type in LISTS) or (value.type, type) == (Type.INTS, Type.READ_ONLY):
        return Value(value.code, type, value.bounds)
    raise at.error(f"has {value.type.value} where {type.value} is needed")


def common_type(values: list[Value], at: Place) -> Type:
    """Of numbers, one of which will be the result."""
    type = next((value.type for value in values if value.type is not NEVER), INT)
    for value in values:
        expect(value, FLOAT if type is FLOAT else INT, at)
    return type


class Arithmetic:
    """For one function. Each method's code works its operands out once, from left to right."""

    def __init__(self, locals: Locals, checks: Checks) -> None:
        self.locals, self.checks = locals, checks

    def held(self, value: Value) -> tuple[str, Value]:
        """Code that works a value out now, and the value for use any number of times later."""
        local = self.locals.new(value.type.wasm)
        return put(local, value.code), Value(get(local), value.type, value.bounds)

    def within(self, value: Value, allowed: Bounds, at: Place, why: str) -> Value:
        code, _, bounds = value = expect(value, INT, at)
        if inside(bounds, allowed):
            return value
        (low, high), local = allowed, self.locals.new("i64")
        if allowed == INT32:
            outside = f"(i64.ne {get(local)} (i64.extend32_s {get(local)}))"
        elif low > high:
            outside = i32(1)
        else:
            from_low = f"(i64.sub {get(local)} {i64(low)})" if low else get(local)
            outside = f"(i64.gt_u {from_low} {i64(high - low)})"
        return Value(tee(local, code) + self.checks.fail_if(outside, at, why), INT, _clamped(bounds, allowed))

    def index(self, value: Value, length: Value, at: Place, what: str = "an index") -> Value:
        """From 0 to below a length, whose code must have no effects."""
        why, (shortest, longest) = f"has {what} that is negative or out of range", length.bounds
        if shortest == longest:
            return self.within(value, (0, longest - 1), at, why)
        value, local = expect(value, INT, at), self.locals.new("i64")
        check = self.checks.fail_if(f"(i64.ge_u {get(local)} {length.code})", at, why)
        return Value(tee(local, value.code) + check, INT, _clamped(value.bounds, (0, longest - 1)))

    def to_float(self, value: Value, at: Place) -> Value:
        if value.type is INT:
            return Value(f"(f64.convert_i64_s {value.code})", FLOAT)
        return expect(value, FLOAT, at)

    def _exactly(self, value: Value, at: Place) -> Value:
        """Python compares an int with a float, and divides two ints, without rounding them first."""
        if value.type is INT:
            value = self.within(value, _EXACT_IN_FLOAT, at, "has a whole number that a float cannot hold exactly")
        return self.to_float(value, at)

    def to_int(self, value: Value, at: Place) -> Value:
        if value.type is not FLOAT:
            return expect(value, INT, at)
        hold, number = self.held(value)
        fits = f"(i32.and (f64.ge {number.code} (f64.const -0x1p63)) (f64.lt {number.code} (f64.const 0x1p63)))"
        check = self.checks.fail_if(f"(i32.eqz {fits})", at, _OVERFLOW)
        return Value(f"{hold}{check}(i64.trunc_sat_f64_s {number.code})", INT)

    def truth(self, value: Value, at: Place) -> str:
        type = common_type([value], at).wasm
        return f"({type}.ne {value.code} ({type}.const 0))"

    def compare(self, operator: ast.cmpop, left: Value, right: Value, at: Place) -> str:
        if (name := _COMPARISONS.get(type(operator))) is None:
            raise at.error()
        if FLOAT in (left.type, right.type):
            return f"(f64.{name} {self._exactly(left, at).code} {self._exactly(right, at).code})"
        signed = "" if name in ("eq", "ne") else "_s"
        return f"(i64.{name}{signed} {expect(left, INT, at).code} {expect(right, INT, at).code})"

    def binary(self, operator: ast.operator, left: Value, right: Value, at: Place) -> Value:
        if NEVER in (left.type, right.type):
            return Value(left.code + right.code + "(unreachable)", NEVER)
        if isinstance(operator, ast.Div):
            convert = self._exactly if left.type is right.type else self.to_float
            local = self.locals.new("f64")
            check = self.checks.fail_if(f"(f64.eq {get(local)} (f64.const 0))", at, "divides by zero")
            return Value(f"(f64.div {convert(left, at).code} {tee(local, convert(right, at).code)} {check})", FLOAT)
        if FLOAT in (left.type, right.type) and (name := _ON_FLOATS.get(type(operator))):
            return Value(f"(f64.{name} {self.to_float(left, at).code} {self.to_float(right, at).code})", FLOAT)
        left, right = expect(left, INT, at), expect(right, INT, at)
        match operator:
            case ast.Add() | ast.Sub():
                return self._add(left, right, isinstance(operator, ast.Sub), at)
            case ast.Mult():
                return self._multiply(left, right, at)
            case ast.FloorDiv() | ast.Mod():
                return self._divide(left, right, isinstance(operator, ast.Mod), at)
            case ast.LShift() | ast.RShift():
                return self._shift(left, right, isinstance(operator, ast.LShift), at)
            case ast.BitAnd() | ast.BitOr() | ast.BitXor():
                code = f"(i64.{_ON_BITS[type(operator)]} {left.code} {right.code})"
                return Value(code, INT, _bit_bounds(left.bounds, right.bounds, isinstance(operator, ast.BitAnd)))
            case _:
                raise at.error()

    def _add(self, left: Value, right: Value, subtract: bool, at: Place) -> Value:
        low, high = (-right.bounds[1], -right.bounds[0]) if subtract else right.bounds
        bounds, name = (left.bounds[0] + low, left.bounds[1] + high), "sub" if subtract else "add"
        if inside(bounds, INT64):
            return Value(f"(i64.{name} {left.code} {right.code})", INT, bounds)
        a, b, result = (self.locals.new("i64") for _ in range(3))
        code = tee(result, f"(i64.{name} {tee(a, left.code)} {tee(b, right.code)})")
        if not subtract and left.bounds[0] >= 0 > low:  # The test is simpler when the sign of the change is known.
            a, (low, high) = b, left.bounds
        wrapped = f"(i64.{'gt_s' if high <= 0 else 'lt_s'} {get(result)} {get(a)})"
        if low < 0 < high:  # The result must fall if, and only if, the change is negative.
            wrapped = f"(i32.ne {wrapped} (i64.{'gt_s' if subtract else 'lt_s'} {get(b)} {i64(0)}))"
        return Value(code + self.checks.fail_if(wrapped, at, _OVERFLOW), INT, _clamped(bounds, INT64))

    def _multiply(self, left: Value, right: Value, at: Place) -> Value:
        corners = [a * b for a in left.bounds for b in right.bounds]
        bounds = min(corners), max(corners)
        if inside(bounds, INT64):
            return Value(f"(i64.mul {left.code} {right.code})", INT, bounds)
        if 0 < (factor := right.bounds[0]) == right.bounds[1]:
            left = self.within(left, (-(-INT64[0] // factor), INT64[1] // factor), at, _OVERFLOW)
            return self._multiply(left, right, at)
        a, b, result = (self.locals.new("i64") for _ in range(3))
        code = tee(result, f"(i64.mul {tee(a, left.code)} {tee(b, right.code)})")
        # Small factors are the rule, and spare a division.
        large = f"(i64.gt_u (i64.or {get(a)} {get(b)}) {i64(INT32[1])})"
        wrapped = (
            f"(if (result i32) (i64.le_u (i64.add {get(a)} {i64(1)}) {i64(1)})"
            f"(then (i32.and (i64.eq {get(a)} {i64(-1)}) (i64.eq {get(b)} {i64(INT64[0])})))"
            f"(else (i64.ne (i64.div_s {get(result)} {get(a)}) {get(b)})))"
        )
        check = f"(if {large} (then {self.checks.fail_if(wrapped, at, _OVERFLOW)}))"
        return Value(code + check, INT, _clamped(bounds, INT64))

    def _divide(self, left: Value, right: Value, remainder: bool, at: Place) -> Value:
        """WebAssembly rounds towards zero, and Python down."""
        largest = max(map(abs, left.bounds))
        bounds = (min(0, right.bounds[0] + 1), max(0, right.bounds[1] - 1)) if remainder else (-largest, largest)
        if left.bounds[0] >= 0 and right.bounds[0] > 0:
            return Value(f"(i64.{'rem_u' if remainder else 'div_u'} {left.code} {right.code})", INT, (0, bounds[1]))
        (hold_a, (a, _, _)), (hold_b, (b, _, _)) = self.held(left), self.held(right)
        code, rest = hold_a + hold_b, self.locals.new("i64")
        if right.bounds[0] <= 0:
            code += self.checks.fail_if(f"(i64.eqz {b})", at, "divides by zero")
        general = put(rest, f"(i64.rem_s {a} {b})")
        rounded_up = f"(i32.and (i64.ne {get(rest)} {i64(0)}) (i64.lt_s (i64.xor {a} {b}) {i64(0)}))"
        if remainder:
            general += f"(select (i64.add {get(rest)} {b}) {get(rest)} {rounded_up})"
        else:
            too_large = f"(i32.and (i64.eq {a} {i64(INT64[0])}) (i64.eq {b} {i64(-1)}))"
            general += self.checks.fail_if(too_large, at, _OVERFLOW)
            general += f"(i64.sub (i64.div_s {a} {b}) (i64.extend_i32_u {rounded_up}))"
        # Nearly always neither is negative or large, and then one quick instruction does.
        small = f"(i64.le_u (i64.or {a} {b}) {i64(INT32[1])})"
        quick = f"(i64.extend_i32_u (i32.{'rem_u' if remainder else 'div_u'} (i32.wrap_i64 {a}) (i32.wrap_i64 {b})))"
        return Value(f"{code}(if (result i64) {small} (then {quick}) (else {general}))", INT, _clamped(bounds, INT64))

    def _shift(self, left: Value, right: Value, up: bool, at: Place) -> Value:
        low, high = left.bounds
        if up and 0 < low == high:  # For a constant, such as the 1 of a mask, one check does for both.
            count = self.within(right, (0, 63 - high.bit_length()), at, f"shifts by a negative count, or {_OVERFLOW}")
        else:
            count = self.within(right, (0, 63), at, "shifts by a count outside 0 to 63")
        corners = [a << b if up else a >> b for a in left.bounds for b in count.bounds]
        bounds = min(corners), max(corners)
        if inside(bounds, INT64):
            return Value(f"(i64.{'shl' if up else 'shr_s'} {left.code} {count.code})", INT, bounds)
        a, b, result = (self.locals.new("i64") for _ in range(3))
        code = tee(result, f"(i64.shl {tee(a, left.code)} {tee(b, count.code)})")
        lost = f"(i64.ne (i64.shr_s {get(result)} {get(b)}) {get(a)})"
        return Value(code + self.checks.fail_if(lost, at, _OVERFLOW), INT, _clamped(bounds, INT64))

    def negative(self, value: Value, at: Place) -> Value:
        if value.type is FLOAT:
            return Value(f"(f64.neg {value.code})", FLOAT)
        return self.binary(ast.Sub(), constant(0, at), value, at)

    def inverted(self, value: Value, at: Place) -> Value:
        code, _, (low, high) = expect(value, INT, at)
        return Value(f"(i64.xor {code} {i64(-1)})", INT, (~high, ~low))

    def extreme(self, left: Value, right: Value, least: bool, at: Place) -> Value:
        """Python keeps the first unless the second beats it, which matters for NaN and the two zeros."""
        type, pick = common_type([left, right], at), min if least else max
        a, b = self.locals.new(type.wasm), self.locals.new(type.wasm)
        beaten = f"({type.wasm}.{'lt' if least else 'gt'}{'_s' if type is INT else ''} {get(b)} {get(a)})"
        bounds = pick(left.bounds[0], right.bounds[0]), pick(left.bounds[1], right.bounds[1])
        return Value(f"{put(a, left.code)}(select {tee(b, right.code)} {get(a)} {beaten})", type, bounds)

    def _magnitude(self, value: Value) -> str:
        """As an unsigned number."""
        if value.bounds[0] >= 0:
            return value.code
        local = self.locals.new("i64")
        return self.locals.extreme("i64", "max", tee(local, value.code), f"(i64.sub {i64(0)} {get(local)})")

    def absolute(self, value: Value, at: Place) -> Value:
        if value.type is NEVER:
            return value
        if value.type is FLOAT:
            return Value(f"(f64.abs {value.code})", FLOAT)
        value = self.within(value, (-INT64[1], INT64[1]), at, _OVERFLOW)
        return Value(self._magnitude(value), INT, (0, max(map(abs, value.bounds))))

    def bits(self, value: Value, count: bool, at: Place) -> Value:
        """`bit_count` or `bit_length`, which Python takes of the absolute value."""
        number = self._magnitude(expect(value, INT, at))
        code = f"(i64.popcnt {number})" if count else f"(i64.sub {i64(64)} (i64.clz {number}))"
        return Value(code, INT, (0, max(map(abs, value.bounds)).bit_length()))

    def lowest_bit(self, value: Value, at: Place) -> Value:
        """`(n & -n).bit_length()`, which is how the kernel goes through a mask."""
        local = self.locals.new("i64")
        position = f"(i64.add (i64.ctz {tee(local, expect(value, INT, at).code)}) {i64(1)})"
        return Value(f"(select {position} {i64(0)} (i64.ne {get(local)} {i64(0)}))", INT, (0, 64))

    def square_root(self, value: Value, at: Place) -> Value:
        hold, number = self.held(self.to_float(value, at))
        check = self.checks.fail_if(f"(f64.lt {number.code} (f64.const 0))", at, "takes the root of a negative number")
        return Value(f"{hold}{check}(f64.sqrt {number.code})", FLOAT)


def _bit_bounds(left: Bounds, right: Bounds, is_and: bool) -> Bounds:
    masks = [high for low, high in (left, right) if low >= 0]
    if is_and and masks:
        return 0, min(masks)
    size = 1 << max((end if end >= 0 else ~end).bit_length() for end in (*left, *right))
    return 0 if len(masks) == 2 else -size, size - 1
