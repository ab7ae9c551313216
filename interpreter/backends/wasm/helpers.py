"""The hand-written functions that every module has."""

from __future__ import annotations

from interpreter.backends.wasm import chance
from interpreter.backends.wasm.interrupts import poll_function
from interpreter.backends.wasm.memory import Memory
from interpreter.backends.wasm.text import Locals, add, get, i32, i64, load, one_bit, put, store, tee, times

# Division rounds down. A zero divisor has been refused already wherever the result is used.
_DIVISION = """
(func $mod (param $a i64) (param $b i64) (result i64) (local $r i64)
  (if (i64.eqz (local.get $b)) (then (return (i64.const 0))))
  (local.set $r (i64.rem_s (local.get $a) (local.get $b)))
  (select (i64.add (local.get $r) (local.get $b)) (local.get $r)
    (i32.and (i64.ne (local.get $r) (i64.const 0)) (i64.lt_s (i64.xor (local.get $r) (local.get $b)) (i64.const 0)))))
(func $div (param $a i64) (param $b i64) (result i64)
  (if (i64.eqz (local.get $b)) (then (return (i64.const 0))))
  (i64.div_s (i64.sub (local.get $a) (call $mod (local.get $a) (local.get $b))) (local.get $b)))"""


def helpers(memory: Memory) -> list[str]:
    copying = [_copy_game(memory, "save", "$game", "$snapshot"), _copy_game(memory, "load", "$snapshot", "$game")]
    return [_DIVISION, _sort(), _shuffle(memory), _gather(memory), _settle(memory), *copying, poll_function(memory)]


def _locals(names: str) -> str:
    return "".join(f"(local ${name} i32)" for name in names.split())


def _sort() -> str:
    """An insertion sort: stable, and the quickest for the handful of items that games sort."""
    item, key = add(get("$items"), get("$j")), add(get("$keys"), get("$j"))
    return f"""
(func $sort (param $items i32) (param $keys i32) (param $n i32) {_locals("i j item key")}
  (block $sorted (loop $outer
    (br_if $sorted (i32.ge_u {tee("$i", add(get("$i"), 4))} {times(get("$n"), 4)}))
    {put("$j", get("$i"))} {put("$item", load(4, item))} {put("$key", load(4, key))}
    (block $found (loop $inner
      (br_if $found (i32.le_s {load(0, key)} {get("$key")}))
      {store(4, load(0, key), key)} {store(4, load(0, item), item)}
      (br_if $inner {tee("$j", add(get("$j"), -4))})))
    {store(4, get("$key"), key)} {store(4, get("$item"), item)}
    (br $outer))))"""


def _shuffle(memory: Memory) -> str:
    scratch = Locals()
    drawn = chance.draw(scratch, "$state", f"(i64.extend_i32_u {get('$n')})")
    return f"""
(func $shuffle (param $pile i32) {_locals("n last other card")} (local $state i64) {scratch.declarations()}
  {put("$state", load(memory.random, kind="i64.load"))}
  (if (i32.gt_u {tee("$n", load(0, get("$pile")))} {i32(1)}) (then (loop $next
    {put("$other", add(get("$pile"), times(f"(i32.wrap_i64 {drawn})", 4)))}
    {put("$card", load(0, tee("$last", add(get("$pile"), times(get("$n"), 4)))))}
    {store(0, load(4, get("$other")), get("$last"))} {store(4, get("$card"), get("$other"))}
    (br_if $next (i32.gt_u {tee("$n", add(get("$n"), -1))} {i32(1)})))))
  {store(memory.random, get("$state"), kind="i64.store")})"""


def _pile(memory: Memory) -> str:
    return add(times(get("$zone"), memory.zone_stride), memory.zones)


def _gather(memory: Memory) -> str:
    layout = memory.layout
    empty = "".join(store(memory.zones + memory.zone_stride * zone, i32(0)) for zone in range(len(layout.zones)))
    cards = i32(memory.numbers([layout.cards, *range(layout.cards)]))
    fill = f"(memory.copy {_pile(memory)} {cards} {i32(4 + 4 * layout.cards)})"
    return f"(func $gather (param $zone i32) {empty} {fill} (call $settle))"


def _settle(memory: Memory) -> str:
    """Works out `where` and the sets from the zones."""
    words, note, keep = "", "", ""
    for word in range(memory.words):
        name, offset = f"$set{word}", times(get("$zone"), 8 * memory.words)
        words += f"(local {name} i64)"
        note += put(name, f"(i64.or {get(name)} {one_bit(get('$card'), word, memory.words)})")
        keep += store(memory.sets + 8 * word, get(name), offset, "i64.store") + put(name, i64(0))
    return f"""
(func $settle {_locals("zone pile at card")} {words}
  (loop $zones
    {put("$pile", _pile(memory))} {put("$at", add(get("$pile"), times(load(0, get("$pile")), 4)))}
    (if (i32.ne {get("$at")} {get("$pile")}) (then (loop $cards
      {put("$card", load(0, get("$at")))} {note}
      {store(memory.where, get("$zone"), times(get("$card"), 2), "i32.store16")}
      (br_if $cards (i32.ne {tee("$at", add(get("$at"), -4))} {get("$pile")})))))
    {keep}
    (br_if $zones (i32.lt_u {tee("$zone", add(get("$zone"), 1))} {i32(len(memory.layout.zones))}))))"""


def _copy_game(memory: Memory, name: str, source: str, target: str) -> str:
    """A snapshot has the fixed part of a game, then the used part of each list, in pieces of 32 bytes."""
    addresses = memory.list_addresses()
    piece = "".join(store(at, load(at, get(source), "v128.load"), get(target), "v128.store") for at in (0, 16))
    return f"""
(func ${name} (param $snapshot i32) {_locals("game list left")}
  {put("$snapshot", add(times(get("$snapshot"), memory.snapshot_stride), memory.snapshots))}
  {put("$game", i32(memory.random))}
  (memory.copy {get(target)} {get(source)} {i32(memory.fixed_size)})
  {put("$snapshot", add(get("$snapshot"), memory.fixed_size))}
  (loop $lists
    {put("$game", load(memory.numbers(addresses), get("$list")))} {put("$left", load(0, get(source)))}
    (loop $items
      {piece} {put("$game", add(get("$game"), 32))} {put("$snapshot", add(get("$snapshot"), 32))}
      (br_if $items (i32.ge_s {tee("$left", add(get("$left"), -8))} {i32(0)})))
    (br_if $lists (i32.lt_u {tee("$list", add(get("$list"), 4))} {i32(4 * len(addresses))}))))"""
