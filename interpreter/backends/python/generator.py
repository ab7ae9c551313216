"""Writes lowered code as Python source. The source holds numbers and generated names only, never a file's text."""

from __future__ import annotations

from collections import Counter
from typing import Any, assert_never

from dsl import limits
from interpreter.backends.python import shortcuts
from interpreter.lowering import ir
from interpreter.lowering.layout import MOST_CARDS_IN_SETS
from interpreter.lowering.program import Program

PAUSED = -1
STATE = "V, Z, M, W"  # a machine's cells, zones, sets and where
_SMALL_BLOCK, _LARGE_FUNCTION, _DEEPEST_INLINING = 60, 2500, 20
_SHORT_RANGE = 16
_SHORT_SEARCH = 64  # cards, among which it does not pay to look at the top one first


def jumps(body: ir.Body) -> list[ir.Label]:
    labels = []
    for statement in body:
        if isinstance(statement, ir.If):
            labels += jumps(statement.then) + jumps(statement.otherwise)
        elif isinstance(statement, ir.Goto):
            labels.append(statement.label)
        elif isinstance(statement, ir.GoBack):
            labels += statement.targets
    return labels


def set_bytes(program: Program) -> int:
    return -(-min(program.layout.cards, MOST_CARDS_IN_SETS) // 8)


def _operation(operator: ir.Operator, left: str, right: str) -> str:
    match operator:
        case "+" | "-" | "*" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "and" | "or" | "&" | "|" | "<<" | ">>":
            return f"({left} {operator} {right})"
        case "div":
            return f"({left} // {right})"
        case "mod":
            return f"({left} % {right})"
        case "min" | "max":
            return f"{operator}({left}, {right})"
        case _:
            assert_never(operator)


def _set_operation(operator: ir.SetOperator, left: str, right: str) -> str:
    match operator:
        case "&" | "|":
            return f"({left} {operator} {right})"
        case "-":
            return f"({left} & ~ {right})"
        case _:
            assert_never(operator)


class Generator:
    """Writes one function at a time. `constants` and `called` collect what the source refers to."""

    def __init__(self, program: Program, constants: dict[str, Any]) -> None:
        self.program = program
        self.constants = constants
        self.called: list[ir.Function] = []
        self._work = program.layout.work.base
        self._names: dict[object, str] = {}
        self._jumps_to = Counter(label for block in program.blocks.values() for label in jumps(block.body))
        self._sizes: dict[ir.Label, int] = {}
        self._lines: list[str] = []
        self._path: list[ir.Label] = []
        self._uses = shortcuts.Uses()
        self._counted: set[ir.Label] = set()
        self._known: dict[int, str] = {}  # temporaries that are constant where the source has got to
        self._once: dict[int, str] = {}  # the values of those that are written out where they are read
        self._lengths: dict[int, str] = {}  # for those of them that are lengths, the list
        self._tuples: set[int] = set()  # the temporary lists that never change
        self._size = 0
        self._is_watched = False

    def function(self, function: ir.Function) -> str:
        parameters = "".join(f", t{parameter.index}" for parameter in function.parameters)
        self._lines = [f"def f{function.index}({STATE}{parameters}):"]
        self._uses.count(function.body)
        self._body(function.body, 1)
        return "\n".join(self._lines)

    def block(self, label: ir.Label, watched: bool) -> str:
        """A function `block` that runs from the label, and returns the index of the label to go on from."""
        self._is_watched = watched
        self._lines, self._path, self._size = [f"def block(m, {STATE}, T):", " while True:"], [label], 0
        self._body(self._entered(label), 2)
        return "\n".join(self._lines)

    def answer(self, label: ir.Label) -> str:
        """The same, unwatched, as a function of the machine and of who answers what."""
        layout, body = self.program.layout, self.block(label, False).partition("\n")[2]
        cells = ((layout.who.base, "who"), (layout.pick.base, "pick"), (self._work, limits.WORK))
        head = ["def block(m, who, pick):", " V = m.cells; Z = m.zones; M = m.sets; W = m.where"]
        return "\n".join([*head, *(f" V[{cell}] = {value}" for cell, value in cells), body])

    def _entered(self, label: ir.Label) -> ir.Body:
        body = self.program.blocks[label].body
        if label not in self._counted:
            self._counted.add(label)
            self._uses.count(body)
        return body

    def _constant(self, owner: object, value: object) -> str:
        if owner not in self._names:
            self._names[owner] = f"k{len(self._names)}"
            self.constants[self._names[owner]] = value
        return self._names[owner]

    def _cell(self, slot: ir.Slot, offset: ir.Int) -> str:
        if isinstance(offset, ir.Const):
            return f"V[{slot.base + offset.value}]"
        return f"V[{slot.base} + {self.number(offset)}]"

    def number(self, expr: ir.Int) -> str:
        number, cards = self.number, self.cards
        match expr:
            case ir.Const():
                return f"({expr.value})" if expr.value < 0 else str(expr.value)
            case ir.Temp():
                return self._once.pop(expr.index, None) or self._known.get(expr.index) or f"t{expr.index}"
            case ir.Load():
                return self._cell(expr.slot, expr.offset)
            case ir.Op(operator="min" | "max", left=ir.Const() | ir.Temp(), right=ir.Const() | ir.Temp()):
                left, right = number(expr.left), number(expr.right)
                return f"({left} if {left} {'<' if expr.operator == 'min' else '>'} {right} else {right})"
            case ir.Op():
                return _operation(expr.operator, number(expr.left), number(expr.right))
            case ir.Not():
                return f"(not {self._test(expr.operand)})"
            case ir.Select():
                return f"({number(expr.then)} if {self._test(expr.condition)} else {number(expr.otherwise)})"
            case ir.Lookup():
                return f"{self._constant(expr.table, expr.table.values)}[{number(expr.position)}]"
            case ir.Length():
                return f"len({self._stored(expr.items)})"
            case ir.Item(items=ir.ZoneList(), position=ir.Const(value=position)):
                return f"{self._stored(expr.items)}[{-1 - position}]"
            case ir.Item():
                top_first = "-1 - " if isinstance(expr.items, ir.ZoneList) else ""
                return f"{self._stored(expr.items)}[{top_first}{number(expr.position)}]"
            case ir.Where():
                return f"W[{number(expr.card)}]"
            case ir.SetCount():
                return f"({cards(expr.cards)}).bit_count()"
            case ir.SetAny():
                return f"({cards(expr.cards)} != 0)"
            case ir.SetHas():
                return f"({cards(expr.cards)} >> {number(expr.card)} & 1)"
            case ir.SetLowest():
                return f"(({cards(expr.cards)} & -{cards(expr.cards)}).bit_length() - 1)"
            case _:
                assert_never(expr)

    def _test(self, expr: ir.Int) -> str:
        """Source that is true when the number is not 0, and quicker than the number itself."""
        match expr:
            case ir.Not(operand=ir.Not(operand=operand)) | ir.Op(operator="!=", left=operand, right=ir.Const(value=0)):
                return self._test(operand)
            case ir.Op(operator=">", left=ir.Length() as length, right=ir.Const(value=0)):
                return self._test(length)
            case ir.Op(operator="==" | "<=", left=ir.Length() as length, right=ir.Const(value=0)):
                return f"(not {self._test(length)})"
            case ir.Op(operator="<=", left=ir.Temp(index=index), right=ir.Const(value=0)) if (
                index in self._lengths and index in self._once
            ):
                del self._once[index]
                return f"(not {self._lengths.pop(index)})"
            case ir.Op(operator="and" | "or"):
                return f"({self._test(expr.left)} {expr.operator} {self._test(expr.right)})"
            case ir.Length():
                return self._stored(expr.items)
            case ir.SetAny():
                return self.cards(expr.cards)
            case _:
                return self.number(expr)

    def cards(self, expr: ir.Set) -> str:
        match expr:
            case ir.SetConst():
                return str(expr.bits)
            case ir.SetTemp():
                return self._once.pop(expr.index, None) or f"t{expr.index}"
            case ir.ZoneSet():
                return f"M[{self.number(expr.zone)}]"
            case ir.SetOf():
                return f"(1 << {self.number(expr.card)})"
            case ir.SetLookup():
                return f"{self._constant(expr.table, expr.table.values)}[{self.number(expr.position)}]"
            case ir.SetOp():
                return _set_operation(expr.operator, self.cards(expr.left), self.cards(expr.right))
            case _:
                assert_never(expr)

    def _members(self, cards: ir.Set) -> str:
        size = set_bytes(self.program)
        first = f"B0[(b := ({self.cards(cards)}).to_bytes({size}, 'little'))[0]]"
        return " + ".join([first, *(f"B{place}[b[{place}]]" for place in range(1, size))])

    def _stored(self, items: ir.List) -> str:
        match items:
            case ir.TempList():
                return f"t{items.index}"
            case ir.SlotList():
                return self._cell(items.slot, items.offset)
            case ir.ZoneList():
                return f"Z[{self.number(items.zone)}]"
            case ir.Row():
                return f"{self._constant(items.rows, items.rows.values)}[{self.number(items.position)}]"
            case _:
                assert_never(items)

    def _in_order(self, items: ir.List) -> str:
        return self._stored(items) + ("[BACKWARDS]" if isinstance(items, ir.ZoneList) else "")

    def _value(self, value: ir.Int | ir.List) -> str:
        if isinstance(value, ir.Int):
            return self.number(value)
        is_tuple = isinstance(value, ir.TempList) and value.index in self._tuples
        return self._in_order(value) if is_tuple else f"tuple({self._in_order(value)})"

    def _body(self, body: ir.Body, depth: int) -> None:
        before = len(self._lines)
        pending = self._to_write(body)
        path = len(self._path)
        while pending:
            statement = pending.pop()
            label = statement.label if isinstance(statement, ir.Goto) else None
            if isinstance(statement, ir.GoBack) and len(statement.targets) == 1:
                label = statement.targets[0]
            if isinstance(statement, ir.NewList) and pending and (whole := self._whole(statement.target, pending[-1])):
                self._write(depth, f"{self._stored(statement.target)} = {whole}")
                pending.pop()
            elif (
                isinstance(statement, ir.Assign | ir.AssignSet)
                and pending
                and self._uses.is_needless(statement, pending[-1])
            ):
                self._put_off(statement.target.index, statement.value)
            elif isinstance(statement, ir.Store) and pending and (copy := shortcuts.read_back(statement, pending[-1])):
                cell = self._cell(statement.slot, statement.offset)
                self._write(depth, f"{cell} = {self.number(copy)} = {self.number(statement.value)}")
                pending.pop()
            elif label is None:
                self._statement(statement, depth)
            elif self._inlines(label, depth):
                self._path.append(label)
                pending = self._to_write(self._entered(label))
            else:
                self._write(depth, "continue" if label is self._path[0] else f"return {label.index}")
        del self._path[path:]
        if len(self._lines) == before:
            self._write(depth, "pass")

    def _put_off(self, index: int, value: ir.Int | ir.Set) -> None:
        if isinstance(value, ir.Length):
            self._lengths[index] = self._stored(value.items)
            self._once[index] = f"len({self._lengths[index]})"
        else:
            self._once[index] = self.number(value) if isinstance(value, ir.Int) else self.cards(value)

    def _to_write(self, body: ir.Body) -> list[ir.Statement]:
        """Last first."""
        return [each for each in reversed(body) if self._is_watched or not isinstance(each, ir.Watched)]

    def _whole(self, target: ir.TempList, filling: ir.Statement) -> str | None:
        """The source of a new list's items, if one statement gives them all and nothing else changes them."""
        if self._uses.writes[target.index] != 2 or target.overflow:
            return None
        if (members := shortcuts.members(filling)) and members[0] is target:
            self._tuples.add(target.index)
            return self._members(members[1])
        if isinstance(filling, ir.Extend) and filling.target is target and not isinstance(filling.items, ir.TempList):
            return self._in_order(filling.items)
        if isinstance(filling, ir.ForRange) and (numbers := self._numbers(filling)):
            return self._listed(target, filling, numbers)
        return None

    def _numbers(self, loop: ir.ForRange) -> range | None:
        return shortcuts.unrolled(loop) if self._uses.writes[loop.item.index] == 1 else None

    def _listed(self, target: ir.TempList, loop: ir.ForRange, numbers: range) -> str | None:
        match loop.body:
            case [ir.Assign(target=item, value=value), ir.Push(target=pushed_to, value=pushed)] if (
                pushed_to is target and pushed is item and self._uses.writes[item.index] == 1
            ):
                items = []
                self._tuples.add(target.index)
                for number in numbers:
                    self._known[loop.item.index] = f"({number})"
                    items.append(self.number(value))
                return f"({', '.join(items)},)"
            case _:
                return None

    def _unrolled(self, loop: ir.ForRange, numbers: range, depth: int) -> None:
        spend, amounts = shortcuts.late_spending(loop), list[str]()
        for number in numbers:
            self._known[loop.item.index] = f"({number})"
            for statement in loop.body:
                if spend and statement is spend:
                    self._write(depth, f"s{len(amounts)} = {self.number(spend.amount)}")
                    amounts.append(f"s{len(amounts)}")
                elif (
                    isinstance(statement, ir.Assign)
                    and self._uses.writes[statement.target.index] == 1
                    and shortcuts.is_constant(statement.value, self._known)
                ):
                    self._known[statement.target.index] = self.number(statement.value)
                else:
                    self._statement(statement, depth)
        if spend:
            self._write(depth, *self._spend(spend, f"({' + '.join(amounts)})"))

    def _inlines(self, label: ir.Label, depth: int) -> bool:
        """Copying a block to where it is jumped to saves a call, so long as functions stay of a sane size."""
        if label in self._path or depth > _DEEPEST_INLINING or self._size > _LARGE_FUNCTION:
            return False
        if label not in self._sizes:
            self._sizes[label] = sum(len(statement.walk()) for statement in self.program.blocks[label].body)
        size = self._sizes[label]
        if self._jumps_to[label] > 1 and size > _SMALL_BLOCK:
            return False
        self._size += size
        return True

    def _write(self, depth: int, *lines: str) -> None:
        self._lines += [" " * depth + line for line in lines]

    def _raise(self, fault: ir.Fault, *values: ir.Int) -> str:
        return f"raise Failed({fault.index}, ({''.join(self.number(value) + ', ' for value in values)}))"

    def _statement(self, statement: ir.Statement, depth: int) -> None:
        number = self.number
        match statement:
            case ir.If(condition=ir.Const(value=1)) if statement.then:
                return self._body(statement.then, depth)
            case ir.If():
                self._write(depth, f"if {self._test(statement.condition)}:")
                self._body(statement.then, depth + 1)
                if statement.otherwise:
                    self._write(depth, "else:")
                    self._body(statement.otherwise, depth + 1)
                return None
            case ir.Watched():
                return self._watched(statement, depth)
            case ir.ForRange() if numbers := self._numbers(statement):
                return self._unrolled(statement, numbers, depth)
            case ir.ForRange(start=ir.Const(value=start), stop=ir.Const(value=stop)) if stop - start <= _SHORT_RANGE:
                head = [f"for {number(statement.item)} in {tuple(range(start, stop))}:"]
            case ir.ForRange():
                head = [f"for {number(statement.item)} in range({number(statement.start)}, {number(statement.stop)}):"]
            case ir.ForList():
                head = [f"for {number(statement.item)} in {self._in_order(statement.items)}:"]
            case ir.ForSet() if members := shortcuts.members(statement):
                return self._write(depth, f"{self._stored(members[0])} += {self._members(members[1])}")
            case ir.ForSet():
                head = [f"for {number(statement.item)} in {self._members(statement.cards)}:"]
            case ir.Loop():
                head = ["while True:"]
            case _:
                return self._write(depth, *self._simple(statement))
        self._write(depth, *head)
        return self._body(statement.body, depth + 1)

    def _watched(self, statement: ir.Watched, depth: int) -> None:
        if not self._is_watched:
            return
        test = f"T.{statement.needs}" if statement.needs else "True"
        saved = f"w{depth}"
        self._write(depth, f"if {test}:", f" {saved} = V[{self._work}]", f" V[{self._work}] = {limits.WORK}")
        if statement.needs:
            self._write(depth, " try:")
            self._body(statement.body, depth + 2)
            report = "pass" if statement.needs in ("deduces", "tallies") else "T.failure = failure; T.garbled()"
            self._write(depth, " except Failed as failure:", f"  {report}")
        else:
            self._body(statement.body, depth + 1)
        self._write(depth, f" V[{self._work}] = {saved}")

    def _bounded(self, target: ir.TempList | ir.SlotList) -> list[str]:
        holder = target if isinstance(target, ir.TempList) else target.slot
        if holder.overflow is None:
            return []
        return [f"if len({self._stored(target)}) > {holder.capacity}: {self._raise(holder.overflow)}"]

    def _simple(self, statement: ir.Simple) -> list[str]:
        number, stored = self.number, self._stored
        match statement:
            case ir.Assign(target=target, value=ir.Op(operator="min" | "max" as which, left=kept, right=other)) if (
                kept is target
            ):
                sign = "<" if which == "min" else ">"
                return [f"if (n := {number(other)}) {sign} {number(target)}: {number(target)} = n"]
            case ir.Assign():
                return [f"{number(statement.target)} = {number(statement.value)}"]
            case ir.AssignSet():
                return [f"{self.cards(statement.target)} = {self.cards(statement.value)}"]
            case ir.Checked(operator=operator, left=left, right=right):
                fail = self._raise(statement.fault, left, right)
                return [
                    f"n = {_operation(operator, number(left), number(right))}",
                    f"if not {limits.SMALLEST_NUMBER} <= n <= {limits.LARGEST_NUMBER}: {fail}",
                    f"{number(statement.target)} = n",
                ]
            case ir.Store():
                return [f"{self._cell(statement.slot, statement.offset)} = {number(statement.value)}"]
            case ir.StoreList():
                return [f"{stored(statement.target)} = {self._value(statement.items) if statement.items else '()'}"]
            case ir.NewList():
                return [f"{stored(statement.target)} = []"]
            case ir.Push(target=ir.TempList() as target):
                return [f"{stored(target)}.append({number(statement.value)})", *self._bounded(target)]
            case ir.Push():
                return [f"{stored(statement.target)} += ({number(statement.value)},)", *self._bounded(statement.target)]
            case ir.Put():
                return [f"{stored(statement.target)}[{number(statement.position)}] = {number(statement.value)}"]
            case ir.Extend():
                return [
                    f"{stored(statement.target)} += {self._in_order(statement.items)}",
                    *self._bounded(statement.target),
                ]
            case ir.Truncate():
                return [f"{stored(statement.target)} = {stored(statement.target)}[: {number(statement.length)}]"]
            case ir.Sort():
                return [f"{stored(statement.target)} = sorted_by({stored(statement.target)}, {stored(statement.keys)})"]
            case ir.OneOfEachFace(cards=cards):
                last_first = stored(cards) if isinstance(cards, ir.ZoneList) else f"reversed({stored(cards)})"
                return [f"{stored(statement.target)} = one_of_each_face({last_first})"]
            case ir.Call():
                self.called.append(statement.function)
                arguments = "".join(f", {number(argument)}" for argument in statement.arguments)
                return [f"{number(statement.target)} = f{statement.function.index}({STATE}{arguments})"]
            case ir.Return():
                return [f"return {number(statement.value)}"]
            case ir.Result():
                return [f"return [{', '.join(map(self._value, statement.values))}]"]
            case ir.Fail():
                return [self._raise(statement.fault, *statement.values)]
            case ir.Spend():
                return self._spend(statement, number(statement.amount))
            case ir.Break():
                return ["break"]
            case ir.MoveCard():
                return self._move(statement)
            case ir.Gather():
                return [f"m.gather({number(statement.to)})"]
            case ir.Shuffle():
                return [
                    f"m.shuffle({number(statement.zone)})",
                    f"if m.script: fix_shuffle(m, {number(statement.zone)})",
                ]
            case ir.Draw():
                drawn = number(statement.target)
                return [
                    f"n = {self._in_order(statement.items)}",
                    f"{drawn} = n[m.below(len(n))]",
                    f"if m.script: {drawn} = fix_draw(m, {self._constant(statement, statement)}, n, {drawn})",
                ]
            case ir.Note():
                return [f"T.{statement.method}({', '.join(map(self._value, statement.values))})"]
            case ir.Goto():
                return [f"return {statement.label.index}"]
            case ir.GoBack():
                return [f"return {number(statement.index)}"]
            case ir.Pause():
                return [f"return {PAUSED}"]
            case ir.Placeholder():
                raise AssertionError(f"lowering has left {type(statement).__name__} in the program")
            case _:
                assert_never(statement)

    def _spend(self, spend: ir.Spend, amount: str) -> list[str]:
        return [
            f"V[{self._work}] = n = V[{self._work}] - {amount}",
            f"if n < {spend.floor}: {self._raise(spend.fault)}",
        ]

    def _move(self, move: ir.MoveCard) -> list[str]:
        card, to = self.number(move.card), self.number(move.to)
        if move.on_top_of:
            source = self.number(move.on_top_of) if isinstance(move.on_top_of, ir.Const | ir.Temp) else "z"
            lines = [f"z = {self.number(move.on_top_of)}"] * (source == "z") + [f"Z[{source}].pop()"]
        else:
            source = "z"
            lines = [f"z = W[{card}]", "n = Z[z]", f"if n[-1] == {card}: n.pop()", f"else: n.remove({card})"]
            if self.program.layout.cards <= _SHORT_SEARCH:
                lines = [f"Z[z := W[{card}]].remove({card})"]
        lines += [f"Z[{to}].insert(0, {card})" if move.under else f"Z[{to}].append({card})", f"W[{card}] = {to}"]
        if self.program.layout.uses_sets:
            lines += [f"n = BIT[{card}]", f"M[{source}] = M[{source}] ^ n", f"M[{to}] = M[{to}] | n"]
        return lines
