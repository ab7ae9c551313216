"""The kernel's `Board` in WebAssembly: each of its methods as a piece of code."""

from __future__ import annotations

from dsl import limits
from interpreter.backends.wasm.memory import FRESH, Memory
from interpreter.backends.wasm.text import Locals, add, get, i32, i64, load, put, store, times
from interpreter.kernel.board import Board


class BoardCode:
    def __init__(self, board: Board, memory: Memory) -> None:
        self.board, self.memory, self.layout = board, memory, memory.layout

    def call(self, method: str, wide: list[str], scratch: Locals) -> tuple[str, bool]:
        """The code for a call with these 64-bit arguments, and whether it gives a 64-bit result."""
        memory = self.memory
        if method == "reseed":
            return store(memory.random, scratch.stream(wide[0], i64(0)), kind="i64.store"), False
        names = [scratch.new() for _ in wide]
        bind = "".join(put(name, f"(i32.wrap_i64 {value})") for name, value in zip(names, wide, strict=True))
        arguments = [get(name) for name in names]
        if result := self._reading(method, arguments):
            return f"(block (result i64) {bind} (i64.extend_i32_s {result}))", True
        return bind + self._changing(method, arguments), False

    def _place(self, zone: str, position: str) -> str:
        pile = add(times(zone, self.memory.zone_stride), self.memory.zones)
        return add(pile, times(f"(i32.sub {load(0, pile)} {position})", 4))

    def _cell(self, cell: str) -> str:
        return load(self.memory.cells, times(cell, 4))

    def _reading(self, method: str, arguments: list[str]) -> str | None:
        memory = self.memory
        match method, arguments:
            case "size", [zone]:
                return load(memory.zones, times(zone, memory.zone_stride))
            case "card", [zone, position]:
                return load(0, self._place(zone, position))
            case "where", [card]:
                return load(memory.where, times(card, 2), "i32.load16_u")
            case "cell", [cell]:
                return self._cell(cell)
            case "length", [cell]:
                return load(0, self._cell(cell))
            case "item", [cell, position]:
                return load(4, add(self._cell(cell), times(position, 4)))
            case "measure", [number, player]:
                return f"(call $measure {number} {player})"
            case "failed", []:
                return f"(i32.ne {load(memory.fault)} {i32(0)})"
        return None

    def _changing(self, method: str, arguments: list[str]) -> str:
        memory, layout = self.memory, self.layout
        match method, arguments:
            case "place", [zone, position, card]:
                return store(0, card, self._place(zone, position))
            case "settle", []:
                return "(call $settle)"
            case "set_cell", [cell, value]:
                return store(memory.cells, value, times(cell, 4))
            case "set_item", [cell, position, value]:
                return store(4, value, add(self._cell(cell), times(position, 4)))
            case "clear", [cell]:
                return store(0, i32(0), self._cell(cell))
            case "watch", [watching]:
                return store(memory.watching, watching)
            case "run", [label]:
                return self._run(label)
            case "answer", [player, pick]:
                resumes = memory.numbers([site.resume.index for site in self.board.program.sites])
                answer = store(memory.cell(layout.who), player) + store(memory.cell(layout.pick), pick)
                return answer + self._run(load(resumes, times(load(memory.cell(layout.site)), 4)))
            case "save", [shelf]:
                return f"(call $save {shelf})"
            case "load" | "reset", _:
                return f"(call $load {arguments[0] if arguments else i32(FRESH)})" + store(memory.fault, i32(0))
        raise TypeError(f"a board has no method `{method}` with {len(arguments)} arguments")

    def _run(self, label: str) -> str:
        plain = f"(drop (call $run {label}))"
        if self.board.watcher is None:
            return plain
        return f"(if {load(self.memory.watching)} (then (drop (call $run_watched {label}))) (else {plain}))"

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
  {store(work, get("$work"))} (local.get $value))"""
