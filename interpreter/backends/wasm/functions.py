"""Writes a lowered program's blocks and functions, and the helpers that they call."""

from __future__ import annotations

from dsl import limits
from interpreter.backends.wasm.memory import Memory
from interpreter.backends.wasm.statements import Hearer, Statements
from interpreter.backends.wasm.text import Locals, get, i32, i64, put, store
from interpreter.chance import GAMMA
from interpreter.lowering import ir
from interpreter.lowering.program import Program


class _Blocks(Statements):
    """All blocks make one function. A jump forwards is direct; one backwards goes through the table at its top."""

    def function(self, name: str, program: Program) -> str:
        self._order = {label: position for position, label in enumerate(program.blocks)}
        self._entries = {program.labels[0], *(label for site in program.sites for label in (site.ask, site.resume))}
        bodies = []
        for self._position, block in enumerate(program.blocks.values()):
            self.forget()
            bodies.append(f"end\n{self.body(block.body)}")
        first = program.labels[0]
        table = " ".join(f"$b{(label if label in self._entries else first).index}" for label in program.labels)
        opening = " ".join(f"block $b{label.index}" for label in reversed(program.blocks))
        return (
            f"(func {name} (param $label i32) (result i32) {self.locals.declarations()}"
            f"{store(self.work, i32(limits.WORK))} loop $dispatch {opening} (br_table {table} $b{first.index} {get('$label')})"
            f"{''.join(bodies)} end unreachable)"
        )

    def jump(self, label: ir.Label) -> str:
        if self._order[label] > self._position:
            return f"(br $b{label.index})"
        self._entries.add(label)
        return put("$label", i32(label.index)) + "(br $dispatch)"


class Functions:
    def __init__(self, program: Program, memory: Memory) -> None:
        self.program, self.memory = program, memory
        self.texts = [_arithmetic(), _SORT, self._shuffle(), self._gather(), self._settle(), *self._shelving()]
        self._lists: dict[int, int] = {}
        self._written: set[ir.Function] = set()

    def blocks(self, name: str, hearer: Hearer | None) -> None:
        writer = _Blocks(self.memory, self._lists, hearer)
        self.texts.append(writer.function(name, self.program))
        self.add(writer.called)

    def add(self, functions: list[ir.Function]) -> None:
        waiting = functions[:]
        while waiting:
            if (function := waiting.pop()) in self._written:
                continue
            self._written.add(function)
            writer = Statements(self.memory, self._lists)
            writer.names = {(temp.index, -1): f"$p{temp.index}" for temp in function.parameters}
            parameters = "".join(f"(param {name} i32)" for name in writer.names.values())
            body = writer.body(function.body)
            self.texts.append(
                f"(func $f{function.index} {parameters} (result i32) {writer.locals.declarations()} {body})"
            )
            waiting += writer.called

    def _shuffle(self) -> str:
        scratch, random = Locals(), self.memory.random
        drawn = scratch.scaled(
            f"(local.tee $state (i64.add {get('$state')} {i64(GAMMA)}))", "(i64.extend_i32_u (local.get $n))"
        )
        return f"""
(func $shuffle (param $zone i32) (local $n i32) (local $last i32) (local $other i32) (local $card i32) (local $state i64)
  {scratch.declarations()}
  (local.set $state (i64.load offset={random} (i32.const 0)))
  (if (i32.gt_u (local.tee $n (i32.load (local.get $zone))) (i32.const 1)) (then (loop $next
    (local.set $other (i32.add (local.get $zone) (i32.shl (i32.wrap_i64 {drawn}) (i32.const 2))))
    (local.set $card (i32.load (local.tee $last (i32.add (local.get $zone) (i32.shl (local.get $n) (i32.const 2))))))
    (i32.store (local.get $last) (i32.load offset=4 (local.get $other)))
    (i32.store offset=4 (local.get $other) (local.get $card))
    (br_if $next (i32.gt_u (local.tee $n (i32.sub (local.get $n) (i32.const 1))) (i32.const 1))))))
  (i64.store offset={random} (i32.const 0) (local.get $state)))"""

    def _gather(self) -> str:
        memory, layout = self.memory, self.memory.layout
        empty = "".join(store(memory.zones + memory.zone_stride * zone, i32(0)) for zone in range(len(layout.zones)))
        pile = f"(i32.add (i32.mul (local.get $zone) {i32(memory.zone_stride)}) {i32(memory.zones)})"
        cards = i32(memory.numbers([layout.cards, *range(layout.cards)]))
        return f"(func $gather (param $zone i32) {empty} (memory.copy {pile} {cards} {i32(4 + 4 * layout.cards)}) (call $settle))"

    def _settle(self) -> str:
        """Works out `where` and the sets from the zones."""
        memory = self.memory
        words = [f"$set{word}" for word in range(memory.words)]
        note = "".join(
            put(name, f"(i64.or {get(name)} (i64.shl (i64.extend_i32_u (i32.eq (i32.shr_u (local.get $card) (i32.const 6)) {i32(word)})) (i64.extend_i32_u (local.get $card))))")
            for word, name in enumerate(words)
        )  # fmt: skip
        offset = f"(i32.mul (local.get $zone) {i32(8 * memory.words)})"
        keep = "".join(
            store(memory.sets + 8 * n, get(name), offset, "i64.store") + put(name, i64(0))
            for n, name in enumerate(words)
        )
        return f"""
(func $settle (local $zone i32) (local $pile i32) (local $at i32) (local $card i32) {"".join(f"(local {w} i64)" for w in words)}
  (loop $zones
    (local.set $pile (i32.add (i32.mul (local.get $zone) {i32(memory.zone_stride)}) {i32(memory.zones)}))
    (local.set $at (i32.add (local.get $pile) (i32.shl (i32.load (local.get $pile)) (i32.const 2))))
    (if (i32.ne (local.get $at) (local.get $pile)) (then (loop $cards
      (local.set $card (i32.load (local.get $at)))
      (i32.store16 offset={memory.where} (i32.shl (local.get $card) (i32.const 1)) (local.get $zone))
      {note}
      (br_if $cards (i32.ne (local.tee $at (i32.sub (local.get $at) (i32.const 4))) (local.get $pile))))))
    {keep}
    (br_if $zones (i32.lt_u (local.tee $zone (i32.add (local.get $zone) (i32.const 1))) {i32(len(memory.layout.zones))}))))"""

    def _shelving(self) -> list[str]:
        """`$save` and `$load`. A shelf has the fixed part of a game, then the used part of each list, 32 bytes a time."""
        memory, addresses = self.memory, self.memory.list_addresses()
        texts = []
        for name, source, target in (("save", "$game", "$shelf"), ("load", "$shelf", "$game")):
            halves = (f"(v128.store offset={n} {get(target)} (v128.load offset={n} {get(source)}))" for n in (0, 16))
            texts.append(f"""
(func ${name} (param $shelf i32) (local $game i32) (local $list i32) (local $left i32)
  (local.set $shelf (i32.add (i32.mul (local.get $shelf) {i32(memory.shelf_stride)}) {i32(memory.shelves)}))
  (local.set $game {i32(memory.random)})
  (memory.copy {get(target)} {get(source)} {i32(memory.fixed_size)})
  (local.set $shelf (i32.add (local.get $shelf) {i32(memory.fixed_size)}))
  (loop $lists
    (local.set $game (i32.load offset={memory.numbers(addresses)} (local.get $list)))
    (local.set $left (i32.load {get(source)}))
    (loop $items
      {"".join(halves)}
      (local.set $game (i32.add (local.get $game) (i32.const 32)))
      (local.set $shelf (i32.add (local.get $shelf) (i32.const 32)))
      (br_if $items (i32.ge_s (local.tee $left (i32.sub (local.get $left) (i32.const 8))) (i32.const 0))))
    (br_if $lists (i32.lt_u (local.tee $list (i32.add (local.get $list) (i32.const 4))) {i32(4 * len(addresses))}))))""")
        return texts


def _arithmetic() -> str:
    """Division that rounds down. The divisor is never zero when its result is used."""
    return """
(func $mod (param $a i64) (param $b i64) (result i64) (local $r i64)
  (if (i64.eqz (local.get $b)) (then (return (i64.const 0))))
  (local.set $r (i64.rem_s (local.get $a) (local.get $b)))
  (select (i64.add (local.get $r) (local.get $b)) (local.get $r)
    (i32.and (i64.ne (local.get $r) (i64.const 0)) (i64.lt_s (i64.xor (local.get $r) (local.get $b)) (i64.const 0)))))
(func $div (param $a i64) (param $b i64) (result i64)
  (if (i64.eqz (local.get $b)) (then (return (i64.const 0))))
  (i64.div_s (i64.sub (local.get $a) (call $mod (local.get $a) (local.get $b))) (local.get $b)))"""


# An insertion sort: stable, and the quickest for the handful of items that games sort.
_SORT = """
(func $sort (param $items i32) (param $keys i32) (param $n i32) (local $i i32) (local $j i32) (local $item i32) (local $key i32)
  (local.set $n (i32.shl (local.get $n) (i32.const 2)))
  (block $sorted (loop $outer
    (br_if $sorted (i32.ge_u (local.tee $i (i32.add (local.get $i) (i32.const 4))) (local.get $n)))
    (local.set $item (i32.load offset=4 (i32.add (local.get $items) (local.tee $j (local.get $i)))))
    (local.set $key (i32.load offset=4 (i32.add (local.get $keys) (local.get $j))))
    (block $found (loop $inner
      (br_if $found (i32.le_s (i32.load (i32.add (local.get $keys) (local.get $j))) (local.get $key)))
      (i32.store offset=4 (i32.add (local.get $keys) (local.get $j)) (i32.load (i32.add (local.get $keys) (local.get $j))))
      (i32.store offset=4 (i32.add (local.get $items) (local.get $j)) (i32.load (i32.add (local.get $items) (local.get $j))))
      (br_if $inner (local.tee $j (i32.sub (local.get $j) (i32.const 4))))))
    (i32.store offset=4 (i32.add (local.get $keys) (local.get $j)) (local.get $key))
    (i32.store offset=4 (i32.add (local.get $items) (local.get $j)) (local.get $item))
    (br $outer))))"""
