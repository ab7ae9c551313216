"""`interpreter.chance` in WebAssembly. The locals are those of the function that the code goes into."""

from __future__ import annotations

from interpreter.backends.wasm.text import Locals, get, i64, load, put, store, tee
from interpreter.chance import FIRST_MULTIPLIER, GAMMA, SECOND_MULTIPLIER


def _mix(locals: Locals, value: str) -> str:
    z = locals.new("i64")
    for shift, factor in ((30, FIRST_MULTIPLIER), (27, SECOND_MULTIPLIER), (31, 1)):
        value = f"(i64.mul (i64.xor {tee(z, value)} (i64.shr_u {get(z)} {i64(shift)})) {i64(factor)})"
    return value


def _advanced(state: str) -> str:
    return f"(i64.add {state} {i64(GAMMA)})"


def stream(locals: Locals, seed: str, number: str) -> str:
    return _mix(locals, f"(i64.add {_mix(locals, _advanced(seed))} {number})")


def draw(locals: Locals, state: str, limit: str) -> str:
    """A number below a 64-bit limit, from the generator whose state is in a local."""
    output = _mix(locals, tee(state, _advanced(get(state))))
    return f"(i64.shr_u (i64.mul (i64.shr_u {output} {i64(32)}) {limit}) {i64(32)})"


def below(locals: Locals, address: int, limit: str) -> str:
    """Like `draw`, for the generator at an address. The limit comes first, since it may draw too."""
    state, bound = locals.new("i64"), locals.new("i64")
    start = put(bound, limit) + put(state, load(address, kind="i64.load"))
    return start + draw(locals, state, get(bound)) + store(address, get(state), kind="i64.store")
