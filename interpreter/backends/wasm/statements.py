"""Writes lowered statements as WebAssembly text."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, assert_never

from dsl import limits
from interpreter.backends.python.shortcuts import members
from interpreter.backends.wasm import chance, shortcuts
from interpreter.backends.wasm.memory import Memory
from interpreter.backends.wasm.text import add, count_bits, get, i32, i64, load, one_bit, put, store, times
from interpreter.backends.wasm.values import Values
from interpreter.lowering import ir

LEAVE = f"(return {i32(0)})"
_ALWAYS_COPIED = 16  # items: copying a few too many is cheaper than a mispredicted loop
_COPIED_SINGLY = 4  # items: reading a vector must wait until its numbers have all been written


class WatcherLookup(NamedTuple):
    function: Callable[[str], str | None]  # for its method of this name, or None if it does not override it
    has: Callable[[ir.Need], bool]
    wanted: range  # the addresses of the items in its list of that name, if it has one


class Statements(Values):
    """Every function gives an i32. One that fails records the fault and returns, and so do its callers."""

    def __init__(self, memory: Memory, temporary_lists: dict[int, int], watcher: WatcherLookup | None = None) -> None:
        super().__init__(memory, temporary_lists)
        self.watcher = watcher
        self.called: list[ir.Function] = []
        self.work = memory.cell(memory.layout.work)
        self._loops: list[str] = []
        self._give_up = LEAVE  # what follows a failure
        self._kept_as_sets: set[int] = set()

    def jump(self, label: ir.Label) -> str:
        raise AssertionError("only blocks jump")

    def whole(self, body: ir.Body) -> str:
        """A block's or a function's."""
        self._kept_as_sets = shortcuts.lists_of_sets(body)
        return self.body(body)

    def _words_of(self, items: ir.TempList) -> list[str]:
        return [self.local(items.index, word) for word in self.words]

    def body(self, body: ir.Body) -> str:
        return "\n".join(map(self._statement, body))

    def _fail(self, fault: ir.Fault, *values: ir.Int) -> str:
        recorded = [i32(fault.index + 1), *map(self.number, values)]
        return "".join(store(self.memory.fault + 4 * n, value) for n, value in enumerate(recorded)) + self._give_up

    def _bounded(self, target: ir.TempList | ir.SlotList, length: str) -> str:
        holder = target if isinstance(target, ir.TempList) else target.slot
        if holder.overflow is None:
            return ""
        return f"(if (i32.gt_s {length} {i32(holder.capacity or 0)}) (then {self._fail(holder.overflow)}))"

    def _statement(self, statement: ir.Statement) -> str:
        number, memory = self.number, self.memory
        match statement:
            case ir.Assign():
                return put(self.local(statement.target.index), number(statement.value))
            case ir.AssignSet():
                targets = [self.local(statement.target.index, word) for word in reversed(self.words)]
                return "".join(self.cards(statement.value)) + "".join(f"(local.set {target})" for target in targets)
            case ir.Checked():
                return self._checked(statement)
            case ir.Store():
                return store(memory.cell(statement.slot), number(statement.value), self.scaled(statement.offset, 4))
            case ir.NewList(target=target) if target.index in self._kept_as_sets:
                return "".join(put(word, i64(0)) for word in self._words_of(target)) + self.set_length(target, i32(0))
            case ir.StoreList(target=target, items=ir.TempList() as items) if items.index in self._kept_as_sets:
                listing = shortcuts.listing(self.locals, list(map(get, self._words_of(items))), self.address(target))
                return listing + self.set_length(target, self.length(items))
            case ir.StoreList(target=target, items=items) if items is not None:
                return self._copy(items, self.address(target)) + self.set_length(target, self.length(items))
            case ir.StoreList() | ir.NewList():
                return self.set_length(statement.target, i32(0))
            case ir.Push():
                return self._push(statement, i32(1))
            case ir.Put(target=target, position=position):
                return store(4, number(statement.value), add(self.address(target), self.scaled(position, 4)))
            case ir.Extend(target=target, items=items):
                length, end = add(self.length(target), self.length(items)), times(self.length(target), 4)
                copy = self._copy(items, add(self.address(target), end))
                return self._bounded(target, length) + copy + self.set_length(target, length)
            case ir.Truncate():
                return self.set_length(statement.target, number(statement.length))
            case ir.Sort(target=items):
                return f"(call $sort {self.address(items)} {self.address(statement.keys)} {self.length(items)})"
            case ir.OneOfEachFace():
                return self._one_of_each_face(statement)
            case ir.Call():
                self.called.append(statement.function)
                call = f"(call $f{statement.function.index} {''.join(map(number, statement.arguments))})"
                return (
                    put(self.local(statement.target.index), call) + f"(if {load(memory.fault)} (then {self._give_up}))"
                )
            case ir.Return():
                return f"(return {number(statement.value)})"
            case ir.Fail():
                return self._fail(statement.fault, *statement.values)
            case ir.Spend():
                left = self.locals.new()
                spend = store(self.work, f"(local.tee {left} (i32.sub {load(self.work)} {number(statement.amount)}))")
                return (
                    spend + f"(if (i32.lt_s {get(left)} {i32(statement.floor)}) (then {self._fail(statement.fault)}))"
                )
            case ir.If():
                return self._if(statement)
            case ir.ForRange() | ir.ForList() | ir.ForSet() | ir.Loop():
                return self._loop(statement)
            case ir.Break():
                return f"(br {self._loops[-1]})"
            case ir.MoveCard():
                return self._move(statement)
            case ir.Gather():
                return f"(call $gather {number(statement.to)})"
            case ir.Shuffle():
                return f"(call $shuffle {self.zone(statement.zone)})"
            case ir.Draw(items=items):
                position = ir.Temp((0, items.capacity), statement.target.index)
                drawn = chance.below(self.locals, memory.random, f"(i64.extend_i32_u {self.length(items)})")
                local = self.local(position.index)
                return put(local, f"(i32.wrap_i64 {drawn})") + put(
                    local, number(ir.Item(items.bounds, items, position))
                )
            case ir.Watched():
                return self._watched(statement)
            case ir.Note():
                return self._note(statement)
            case ir.Goto():
                return self.jump(statement.label)
            case ir.GoBack(targets=targets):
                tests = (f"(i32.eq {number(statement.index)} {i32(label.index)})" for label in targets[:-1])
                jumps = "".join(f"(if {test} (then {self.jump(to)}))" for test, to in zip(tests, targets, strict=False))
                return jumps + (self.jump(targets[-1]) if targets else LEAVE)
            case ir.Pause():
                return LEAVE
            case ir.Result() | ir.Placeholder():
                raise AssertionError(f"{type(statement).__name__} is never compiled natively")
            case _:
                assert_never(statement)

    def _checked(self, statement: ir.Checked) -> str:
        wide = self.locals.new("i64")
        match operator := statement.operator:
            case "+":
                instruction = "i64.add"
            case "-":
                instruction = "i64.sub"
            case "*":
                instruction = "i64.mul"
            case "div":
                instruction = "call $div"
            case _:
                assert_never(operator)
        operands = "".join(f"(i64.extend_i32_s {self.number(side)})" for side in (statement.left, statement.right))
        fail = self._fail(statement.fault, statement.left, statement.right)
        test = f"(i64.ne (local.tee {wide} ({instruction} {operands})) (i64.extend32_s {get(wide)}))"
        return f"(if {test} (then {fail}))" + put(self.local(statement.target.index), f"(i32.wrap_i64 {get(wide)})")

    def _push(self, push: ir.Push, count: str) -> str:
        target = push.target
        write = store(4, self.number(push.value), add(self.address(target), times(self.length(target), 4)))
        return (
            write
            + self.set_length(target, add(self.length(target), count))
            + self._bounded(target, self.length(target))
        )

    def _if(self, statement: ir.If) -> str:
        condition = self.number(statement.condition)
        # Whether a card passes a test is as good as random, so the commonest cases do without a branch.
        match statement.then, statement.otherwise:
            case [ir.Push(target=ir.TempList(), value=ir.Temp()) as push], []:
                return self._push(push, f"(i32.ne {condition} {i32(0)})")
            case [ir.Assign(target=target, value=ir.Const() | ir.Temp() | ir.Op(operator="+" | "|") as value)], []:
                if not any(isinstance(part, ir.Item | ir.Lookup) for part in value.walk()):
                    return put(
                        self.local(target.index), f"(select {self.number(value)} {self.number(target)} {condition})"
                    )
            case _:
                pass
        otherwise = f"(else {self.body(statement.otherwise)})" if statement.otherwise else ""
        return f"(if {condition} (then {self.body(statement.then)}) {otherwise})"

    def _repeat(self, more: str, body: Callable[[], str]) -> str:
        out, again = self.locals.label(), self.locals.label()
        self._loops.append(out)
        inside = body()
        self._loops.pop()
        return f"(block {out} (br_if {out} (i32.eqz {more})) (loop {again} {inside} (br_if {again} {more})))"

    def _each(self, items: ir.List, item: str, body: Callable[[], str], backwards: bool = False) -> str:
        at, stop = self.locals.new(), self.locals.new()
        first, last = self.address(items), add(self.address(items), times(self.length(items), 4))
        if isinstance(items, ir.ZoneList) != backwards:
            first, last, step = last, first, put(item, load(0, get(at))) + put(at, add(get(at), -4))
        else:
            step = put(item, load(4, get(at))) + put(at, add(get(at), 4))
        return put(at, first) + put(stop, last) + self._repeat(f"(i32.ne {get(at)} {get(stop)})", lambda: step + body())

    def _each_bit(self, words: list[str], item: str, body: Callable[[], str]) -> str:
        """Goes through the bits in these locals, lowest first, clearing them."""
        step = put(item, self.lowest([get(word) for word in words]))
        for position, word in reversed(list(enumerate(words))):
            fewer = f"(i64.and {get(word)} (i64.sub {get(word)} {i64(1)}))"
            lower = [get(other) for other in words[:position]]
            step += put(word, f"(select {get(word)} {fewer} {self.any_bit(lower)})" if lower else fewer)
        return self._repeat(self.any_bit([get(word) for word in words]), lambda: step + body())

    def _add_set(self, target: ir.TempList, words: list[str]) -> str:
        if target.index in self._kept_as_sets:
            code = "".join(map(put, self._words_of(target), words))
        else:
            code = shortcuts.listing(self.locals, words, add(self.address(target), times(self.length(target), 4)))
        return code + self.set_length(target, add(self.length(target), count_bits(words)))

    def _loop(self, loop: ir.ForRange | ir.ForList | ir.ForSet | ir.Loop) -> str:
        if isinstance(loop, ir.Loop):
            return self._repeat(i32(1), lambda: self.body(loop.body))
        item = self.local(loop.item.index)
        if isinstance(loop, ir.ForList):
            return self._each(loop.items, item, lambda: self.body(loop.body))
        if found := members(loop):
            return self._add_set(found[0], self.cards(found[1]))
        if isinstance(loop, ir.ForSet):
            words = [self.locals.new("i64") for _ in self.words]
            start = "".join(map(put, words, self.cards(loop.cards)))
            return start + self._each_bit(words, item, lambda: self.body(loop.body))
        if not isinstance(loop, ir.ForRange):
            assert_never(loop)
        if numbers := shortcuts.unrolled(loop):
            self._loops.append(self.locals.label())
            passes = "".join(put(item, i32(number)) + self.body(loop.body) for number in numbers)
            return f"(block {self._loops.pop()} {passes})"
        stop = self.locals.new()
        start = put(item, self.number(loop.start)) + put(stop, self.number(loop.stop))
        more = f"(i32.lt_s {get(item)} {get(stop)})"
        return start + self._repeat(more, lambda: self.body(loop.body) + put(item, add(get(item), 1)))

    def _copy(self, items: ir.List, address: str) -> str:
        """Writes the items after the length word at an address."""
        to, source = self.locals.new(), self.locals.new()
        if isinstance(items, ir.ZoneList):
            write = store(4, get(source), get(to)) + put(to, add(get(to), 4))
            return put(to, address) + self._each(items, source, lambda: write)
        code = put(to, address) + put(source, self.address(items))
        if items.capacity <= _COPIED_SINGLY:
            return code + "".join(
                store(at, load(at, get(source)), get(to)) for at in range(4, 4 + 4 * items.capacity, 4)
            )
        for offset in range(4, 4 + 4 * min(items.capacity, _ALWAYS_COPIED), 16):
            code += store(offset, load(offset, get(source), "v128.load"), get(to), "v128.store")
        if items.capacity > _ALWAYS_COPIED:
            rest = f"(memory.copy {add(get(to), 4)} {add(get(source), 4)} {times(self.length(items), 4)})"
            code += f"(if (i32.gt_u {self.length(items)} {i32(_ALWAYS_COPIED)}) (then {rest}))"
        return code

    def _one_of_each_face(self, statement: ir.OneOfEachFace) -> str:
        layout, target, card = self.memory.layout, statement.target, self.locals.new()
        face_of, card_of = self.memory.numbers(layout.face_of), self.memory.by_face
        is_set = layout.uses_sets and not layout.has_twins  # A card is then its own face.
        face, words = (
            card if is_set else self.locals.new(),
            [self.locals.new("i64") for _ in range(0, len(layout.faces), 64)],
        )
        note = ""
        if not is_set:
            note = put(face, load(face_of, times(get(card), 4))) + store(card_of, get(card), times(get(face), 4))
        for position, word in enumerate(words):
            note += put(word, f"(i64.or {get(word)} {one_bit(get(face), position, len(words))})")
        code = "".join(put(word, i64(0)) for word in words) + self._each(statement.cards, card, lambda: note, True)
        if is_set:
            return code + self._add_set(target, list(map(get, words)))
        push = store(4, load(card_of, times(get(face), 4)), add(self.address(target), times(self.length(target), 4)))
        push += self.set_length(target, add(self.length(target), 1))
        return code + self._each_bit(words, face, lambda: push)

    def _move(self, move: ir.MoveCard) -> str:
        memory, card = self.memory, self.number(move.card)
        zone, pile, at, carried, below = (self.locals.new() for _ in range(5))
        code = put(zone, self.number(move.on_top_of or ir.Where(move.to.bounds, move.card)))
        code += put(pile, add(times(get(zone), memory.zone_stride), memory.zones))
        if not move.on_top_of:
            # Each card from the top down takes the place of the one below it, until this one has been overwritten.
            slowly = put(at, add(get(pile), times(load(0, get(pile)), 4))) + put(carried, load(0, get(at)))
            step = put(at, add(get(at), -4)) + put(below, load(0, get(at))) + store(0, get(carried), get(at))
            slowly += self._repeat(f"(i32.ne {get(carried)} {card})", lambda: step + put(carried, get(below)))
            is_short = (
                f"(i32.le_u {add(load(0, get(pile)), -2)} {i32(shortcuts.SHORT_PILE - 2)})"  # but not a lone card
            )
            code += f"(if {is_short} (then {shortcuts.closing_up(self.locals, get(pile), card)}) (else {slowly}))"
        code += store(0, add(load(0, get(pile)), -1), get(pile)) + put(pile, self.zone(move.to))
        code += put(at, load(0, get(pile))) + store(0, add(get(at), 1), get(pile))
        if move.under:
            code += f"(memory.copy {add(get(pile), 8)} {add(get(pile), 4)} {times(get(at), 4)})" + put(at, i32(0))
        code += store(4, card, add(get(pile), times(get(at), 4)))
        code += store(memory.where, self.number(move.to), self.scaled(move.card, 2), "i32.store16")
        for changed in (get(zone), self.number(move.to)) if memory.words else ():
            word = add(times(changed, memory.words), f"(i32.shr_u {card} {i32(6)})") if memory.words > 1 else changed
            flipped = f"(i64.xor {load(memory.sets, get(at), 'i64.load')} (i64.shl {i64(1)} (i64.extend_i32_u {card})))"
            code += put(at, times(word, 8)) + store(memory.sets, flipped, get(at), "i64.store")
        return code

    def _calls_watcher(self, body: ir.Body) -> bool:
        def calls(node: ir.Node) -> bool:
            if isinstance(node, ir.Note):
                return bool(self.watcher and self.watcher.function(node.method))
            return (not isinstance(node, ir.Watched) or self._is_wanted(node)) and any(map(calls, node.parts()))

        return any(map(calls, body))

    def _is_wanted(self, statement: ir.Watched) -> bool:
        return self.watcher is not None and (statement.needs is None or self.watcher.has(statement.needs))

    def _watched(self, statement: ir.Watched) -> str:
        if not self.watcher or not self._is_wanted(statement) or not self._calls_watcher(statement.body):
            return ""
        code, wanted = self._told(statement), self.watcher.wanted
        match statement.body:
            case [ir.Note(method="passed", values=[ir.Const(value=mark)])] if wanted:
                return f"(if {load(wanted[mark])} (then {code}))"
            case _ if wanted and statement.needs == "tallies":
                return f"(if {load(wanted[-1])} (then {code}))"
            case _:
                return code

    def _told(self, statement: ir.Watched) -> str:
        assert self.watcher
        saved, fault = self.locals.new(), self.memory.fault
        pause = put(saved, load(self.work)) + store(self.work, i32(limits.WORK))
        if statement.needs is None:
            return pause + self.body(statement.body) + store(self.work, get(saved))
        out, outer = self.locals.label(), self._give_up
        self._give_up = f"(br {out})"
        body, self._give_up = self.body(statement.body), outer
        garbled = None if statement.needs in ("deduces", "tallies") else self.watcher.function("garbled")
        report = f"(call {garbled})" if garbled else ""
        recover = f"(if {load(fault)} (then {report} {store(fault, i32(0))}))"
        return f"{pause} (block {out} {body}) {recover}" + store(self.work, get(saved))

    def _note(self, note: ir.Note) -> str:
        function = self.watcher and self.watcher.function(note.method)
        code, arguments = "", ""
        for value in note.values:
            if isinstance(value, ir.Int):
                arguments += f"(i64.extend_i32_s {self.number(value)})"
            elif isinstance(value, ir.ZoneList):  # It lies bottom card first, and a watcher reads it top card first.
                copy = i32(self.memory.new_list(value.capacity))
                code += self._copy(value, copy) + store(0, self.length(value), copy)
                arguments += copy
            else:
                code += store(0, self.length(value), self.address(value))
                arguments += self.address(value)
        return f"{code}(call {function} {arguments})" if function else ""
