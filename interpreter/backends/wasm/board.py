"""The kernel's `Board` in WebAssembly: each of its methods as a piece of code."""

from __future__ import annotations

from dsl import limits
from interpreter.backends.wasm import chance
from interpreter.backends.wasm.arithmetic import FLAG, INT, INT32, NONE, Arithmetic, Bounds, Value, expect, flag
from interpreter.backends.wasm.checks import Place
from interpreter.backends.wasm.interrupts import count_work
from interpreter.backends.wasm.memory import MOST_BYTES, Memory
from interpreter.backends.wasm.text import add, get, i32, i64, load, store, times
from interpreter.kernel.board import Board

_LOOKED_ON = 2  # in `watching`


class BoardCode:
    def __init__(self, board: Board, memory: Memory) -> None:
        self.board, self.memory, self.layout = board, memory, memory.layout

    def call(self, method: str, values: list[Value], arithmetic: Arithmetic, at: Place) -> tuple[Value, list[Bounds]]:
        """The result, and the bounds that the arguments are known to be within once it has been checked."""
        held, call = [arithmetic.held(expect(value, INT, at)) for value in values], _Call(self, arithmetic, at)
        result = call.code(method, [value for _, value in held])
        proved = [call.proved.get(value, value.bounds) for _, value in held]
        return result._replace(code="".join(hold for hold, _ in held) + result.code), proved

    def run(self, label: str) -> str:
        code = f"(drop (call $run {label}))"
        if self.board.watcher is not None:
            code = f"(if {load(self.memory.watching)} (then (drop (call $run_watched {label}))) (else {code}))"
        if self.board.onlooker is not None:
            is_looked_on = f"(i32.eq {load(self.memory.watching)} {i32(_LOOKED_ON)})"
            code = f"(if {is_looked_on} (then (drop (call $run_looked_on {label}))) (else {code}))"
        # Between two runs the kernel may copy or deal the whole game.
        return code + count_work(self.memory, (self.layout.cards + self.layout.cells) // 8)

    def measure(self) -> str:
        """A measure has a budget of work to itself, and leaves the game's as it was."""
        memory, measures = self.memory, self.board.measures
        work, failed = memory.cell(self.layout.work), load(memory.fault)
        opening = " ".join(f"block $m{number}" for number in reversed(range(len(measures))))
        table = " ".join(f"$m{number}" for number in range(len(measures)))
        cases = "".join(f" end (local.set $value (call $f{f.index} (local.get $player))) (br $done)" for f in measures)
        return f"""
(func $measure (param $number i32) (param $player i32) (result i32) (local $work i32) (local $value i32)
  (if {failed} (then (return (i32.const 0))))
  (local.set $work {load(work)}) {store(work, i32(limits.WORK))}
  block $done {opening} (br_table {table} $done (local.get $number)) {cases} end
  {count_work(memory)} {store(work, get("$work"))} (local.get $value))"""


class _Call:
    """One call, whose arguments are in locals. Each is checked to be in range, as an index of a list is."""

    def __init__(self, board: BoardCode, arithmetic: Arithmetic, at: Place) -> None:
        self.board, self.memory, self.layout = board, board.memory, board.layout
        self.arithmetic, self.at = arithmetic, at
        self.proved: dict[Value, Bounds] = {}

    def _within(self, value: Value, bounds: Bounds, what: str) -> str:
        code, _, self.proved[value] = self.arithmetic.within(value, bounds, self.at, f"has {what} out of range")
        return f"(i32.wrap_i64 {code})"

    def _below(self, value: Value, count: int, what: str) -> str:
        return self._within(value, (0, count - 1), what)

    def _cell(self, cell: Value) -> str:
        """Its offset among the cells."""
        return times(self._below(cell, self.layout.cells, "a cell"), 4)

    def _list(self, cell: Value) -> str:
        return load(self.memory.cells, self._cell(cell))

    def _zone(self, zone: Value) -> str:
        return add(
            times(self._below(zone, len(self.layout.zones), "a zone"), self.memory.zone_stride), self.memory.zones
        )

    def _item(self, items: str, position: Value, from_end: bool = False) -> str:
        """The address of an item, less 4."""
        address = self.arithmetic.locals.new()
        length = Value(load(0, get(address), "i64.load32_u"), INT, (0, INT32[1]))
        index = f"(i32.wrap_i64 {self.arithmetic.index(position, length, self.at, 'a position').code})"
        if from_end:
            index = f"(i32.sub {add(load(0, get(address)), -1)} {index})"
        return add(f"(local.tee {address} {items})", times(index, 4))

    def code(self, method: str, arguments: list[Value]) -> Value:
        memory, layout = self.memory, self.layout
        match method, arguments:
            case "size", [zone]:
                return Value(load(0, self._zone(zone), "i64.load32_u"), INT, (0, layout.cards))
            case "card", [zone, position]:
                found = load(4, self._item(self._zone(zone), position, True), "i64.load32_u")
                return Value(found, INT, (0, layout.cards - 1))
            case "where", [card]:
                found = load(memory.where, times(self._below(card, layout.cards, "a card"), 2), "i64.load16_u")
                return Value(found, INT, (0, len(layout.zones) - 1))
            case "cell", [cell]:
                return Value(load(memory.cells, self._cell(cell), "i64.load32_s"), INT, INT32)
            case "length", [cell]:
                return Value(load(0, self._list(cell), "i64.load32_u"), INT, (0, MOST_BYTES // 4))
            case "item", [cell, position]:
                return Value(load(4, self._item(self._list(cell), position), "i64.load32_s"), INT, INT32)
            case "measure", [number, player]:
                measure = self._below(number, len(self.board.board.measures), "a measure")
                subject = self._within(player, (-1, max(layout.players, layout.cards) - 1), "a player or card")
                call = f"(call $measure {measure} {subject})"
                return Value(f"(i64.extend_i32_s {call})", INT, INT32)
            case "failed", []:
                return flag(f"(i32.ne {load(memory.fault)} {i32(0)})")
            case _:
                return Value(self._change(method, arguments), NONE)

    def _change(self, method: str, arguments: list[Value]) -> str:
        memory, layout, program = self.memory, self.layout, self.board.board.program
        match method, arguments:
            case "place", [zone, position, card]:
                return store(4, self._below(card, layout.cards, "a card"), self._item(self._zone(zone), position, True))
            case "settle", []:
                return "(call $settle)"
            case "set_cell", [cell, value]:
                return store(memory.cells, self._within(value, INT32, "a value"), self._cell(cell))
            case "set_item", [cell, position, value]:
                return store(4, self._within(value, INT32, "a value"), self._item(self._list(cell), position))
            case "clear", [cell]:
                return store(0, i32(0), self._list(cell))
            case "resize", [cell, length]:
                return store(0, self._within(length, (0, limits.LIST_ITEMS), "a length"), self._list(cell))
            case "resize_zone", [zone, size]:
                return store(0, self._within(size, (0, layout.cards), "a size"), self._zone(zone))
            case "reseed", [seed]:
                return store(memory.random, chance.stream(self.arithmetic.locals, seed.code, i64(0)), kind="i64.store")
            case "watch", [watching]:
                return store(memory.watching, self._within(watching, FLAG, "a bool"))
            case "look_on", []:
                return store(memory.watching, i32(_LOOKED_ON))
            case "run", [label]:
                return self.board.run(self._below(label, len(program.labels), "a label"))
            case "answer", [player, pick]:
                resumes = memory.numbers([site.resume.index for site in program.sites])
                return (
                    store(memory.cell(layout.who), self._below(player, layout.players, "a player"))
                    + store(memory.cell(layout.pick), self._within(pick, (0, INT32[1]), "a move"))
                    + self.board.run(load(resumes, times(load(memory.cell(layout.site)), 4)))
                )
            case "save", [snapshot]:
                return f"(call $save {self._below(snapshot, memory.before_play, 'a snapshot')})"
            case "load", [snapshot]:
                return f"(call $load {self._below(snapshot, memory.before_play, 'a snapshot')})" + store(
                    memory.fault, i32(0)
                )
            case "reset", []:
                return f"(call $load {i32(memory.before_play)})" + store(memory.fault, i32(0))
            case _:
                raise self.at.error("is not a call that a native board takes")
