"""`kernel.vectors` in WebAssembly's vector instructions."""

from __future__ import annotations

from interpreter.backends.wasm.arithmetic import INT, INT32, NONE, Arithmetic, Type, Value, expect
from interpreter.backends.wasm.checks import Place
from interpreter.backends.wasm.text import add, get, i32, i64, load, put, store, times
from interpreter.kernel.vectors import RUN


def add_rows(values: list[Value], arithmetic: Arithmetic, at: Place) -> Value:
    """Its lists must be fields, whose lengths are known."""
    types = (Type.FLOATS, INT, Type.FLOATS, INT, INT, Type.INTS, Type.FLOATS, INT, INT)
    sums, to, weights, start, stride, rows, factors, first, last = map(expect, values, types, [at] * len(types))
    new, why = arithmetic.locals.new, "has an index that is negative or out of range"

    def place(items: Value, index: Value, room: int, size: int) -> str:
        """The address of an item, less 4."""
        checked = arithmetic.within(index, (0, items.bounds[0] - room), at, why)
        return add(items.code, times(f"(i32.wrap_i64 {checked.code})", size))

    target, source, factor = new(), new(), new("v128")
    entry, stop, base, step = (new("i64") for _ in range(4))
    totals = [new("v128") for _ in range(RUN // 2)]
    code = put(target, place(sums, to, RUN, 8))
    for local, value in ((base, start), (step, stride), (entry, first), (stop, last)):
        code += put(local, arithmetic.within(value, INT32, at, why).code)
    code += "".join(put(total, load(4 + 16 * n, get(target), "v128.load")) for n, total in enumerate(totals))
    index = Value(get(entry), INT, INT32)
    row = load(4, place(rows, index, 1, 4), "i64.load32_s")
    body = put(source, place(weights, Value(f"(i64.add {get(base)} (i64.mul {row} {get(step)}))", INT), RUN, 8))
    body += put(factor, load(4, place(factors, index, 1, 8), "v128.load64_splat"))
    for n, total in enumerate(totals):
        weight = load(4 + 16 * n, get(source), "v128.load")
        body += put(total, f"(f64x2.add {get(total)} (f64x2.mul {weight} {get(factor)}))")
    body += put(entry, f"(i64.add {get(entry)} {i64(1)})")
    more, again = f"(i64.lt_s {get(entry)} {get(stop)})", arithmetic.locals.label()
    code += f"(if {more} (then (loop {again} {body} (br_if {again} {more}))))"
    code += "".join(store(4 + 16 * n, get(total), get(target), "v128.store") for n, total in enumerate(totals))
    return Value(code, NONE)


def _stretch(items: Value, start: Value, count: Value, arithmetic: Arithmetic, at: Place) -> str:
    """The address of the first of so many items of a field. `count` is checked already, and has no effect."""
    if items.type not in (Type.INTS, Type.SINGLES) or items.bounds[0] != items.bounds[1]:
        raise at.error("needs a field that holds a list of 32-bit items")
    why, length = "has an index that is negative or out of range", items.bounds[0]
    hold, first = arithmetic.held(arithmetic.within(start, (0, length), at, why))
    end = Value(f"(i64.add {first.code} {count.code})", INT, (0, first.bounds[1] + count.bounds[1]))
    check = f"(drop {arithmetic.within(end, (0, length), at, why).code})"
    return hold + check + add(add(items.code, 4), times(f"(i32.wrap_i64 {first.code})", 4))


def _count(value: Value, arithmetic: Arithmetic, at: Place) -> tuple[str, Value, str]:
    hold, count = arithmetic.held(arithmetic.within(value, (0, INT32[1]), at, "has a negative count"))
    return hold, count, times(f"(i32.wrap_i64 {count.code})", 4)


def clear(values: list[Value], arithmetic: Arithmetic, at: Place) -> Value:
    items, start, wanted = values
    hold, count, size = _count(wanted, arithmetic, at)
    return Value(f"{hold}{_stretch(items, start, count, arithmetic, at)}{i32(0)}{size}(memory.fill)", NONE)


def copy(values: list[Value], arithmetic: Arithmetic, at: Place) -> Value:
    source, start, target, to, wanted = values
    hold, count, size = _count(wanted, arithmetic, at)
    places = (_stretch(expect(a, Type.INTS, at), b, count, arithmetic, at) for a, b in ((target, to), (source, start)))
    return Value(f"{hold}{''.join(places)}{size}(memory.copy)", NONE)


def add_single(values: list[Value], arithmetic: Arithmetic, at: Place) -> Value:
    items, index, amount = map(expect, values, (Type.SINGLES, INT, INT), [at] * 3)
    index = arithmetic.within(index, (0, items.bounds[0] - 1), at, "has an index that is negative or out of range")
    place = arithmetic.locals.new()
    before = f"(f64.promote_f32 {load(4, get(place), 'f32.load')})"
    total = f"(f32.demote_f64 (f64.add {before} (f64.convert_i64_s {amount.code})))"
    address = add(items.code, times(f"(i32.wrap_i64 {index.code})", 4))
    return Value(put(place, address) + store(4, total, get(place), "f32.store"), NONE)
