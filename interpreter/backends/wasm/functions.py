"""Writes a lowered program's blocks and functions."""

from __future__ import annotations

from dsl import limits
from interpreter.backends.wasm.helpers import helpers
from interpreter.backends.wasm.memory import Memory
from interpreter.backends.wasm.statements import Statements, WatcherLookup
from interpreter.backends.wasm.text import get, i32, put, store
from interpreter.lowering import ir
from interpreter.lowering.program import Program


def _dispatch(labels: list[int]) -> str:
    """Goes to the one in `$label` by halving, which processors predict better than a table of jumps."""
    if len(labels) == 1:
        return f"(br $b{labels[0]})"
    lower, upper = labels[: len(labels) // 2], labels[len(labels) // 2 :]
    return f"(if (i32.lt_u {get('$label')} {i32(upper[0])}) (then {_dispatch(lower)})) {_dispatch(upper)}"


class _Blocks(Statements):
    """All blocks make one function. A jump forwards is direct; one backwards goes through the tests at its top."""

    def function(self, name: str, program: Program) -> str:
        self._order = {label: position for position, label in enumerate(program.blocks)}
        self._entries = {program.labels[0], *(label for site in program.sites for label in (site.ask, site.resume))}
        bodies = []
        for self._position, block in enumerate(program.blocks.values()):
            self.forget()
            bodies.append(f"end\n{self.whole(block.body)}")
        opening = " ".join(f"block $b{label.index}" for label in reversed(program.blocks))
        return (
            f"(func {name} (param $label i32) (result i32) {self.locals.declarations()}"
            f"{store(self.work, i32(limits.WORK))} loop $dispatch {opening}"
            f"{_dispatch(sorted(label.index for label in self._entries))}"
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
        self.texts = helpers(memory)
        self._lists: dict[int, int] = {}
        self._written: set[ir.Function] = set()

    def blocks(self, name: str, watcher: WatcherLookup | None) -> None:
        writer = _Blocks(self.memory, self._lists, watcher)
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
            body = writer.whole(function.body)
            self.texts.append(
                f"(func $f{function.index} {parameters} (result i32) {writer.locals.declarations()} {body})"
            )
            waiting += writer.called
