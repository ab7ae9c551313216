"""A lowered program as pseudo-code, for people. `docs/command-line.md` has the notation.

Temporaries, functions, tables and faults are numbered as they are first printed, so code that is left out, or that
changes elsewhere, moves no number.
"""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import TypeVar, assert_never

from dsl.diagnostics import Span, printable
from interpreter.lowering import ir
from interpreter.lowering.arithmetic import ANY
from interpreter.lowering.program import Program

Key = TypeVar("Key")
_WIDTH = 120
_LONGEST_SET = 48  # characters; a longer set of cards is listed with the tables
_INDENT = "    "


def printed(program: Program, *, watched: bool = False) -> str:
    """The program, safe for a terminal. Code that runs only for a watcher is left out, unless `watched`."""
    return "".join(printable(line).rstrip() + "\n" for line in _Printer(program, watched).lines())


def _number(numbers: dict[Key, int], key: Key) -> int:
    return numbers.setdefault(key, len(numbers) + 1)


def _identifiers(sign: str, names: Iterable[str]) -> Iterator[str]:
    """Each name as one word, and no two alike: "phase `game`: me" becomes `phase_game.me`."""
    uses = Counter[str]()
    for name in names:
        word = ".".join("_".join(re.findall(r"\w+", part)) for part in name.split(": "))
        uses[word] += 1
        yield sign + word + (f"~{uses[word]}" if uses[word] > 1 else "")


def _place(span: Span) -> str:
    return f"{PurePath(span.source.name).name}:{span.source.locate(span.start)[0]}"


def _range(bounds: ir.Bounds) -> str:
    return "number" if bounds == ANY else f"{bounds[0]}..{bounds[1]}"


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


def _entry(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=_INDENT, subsequent_indent=2 * _INDENT, break_long_words=False)


def _section(title: str, lines: Sequence[str]) -> list[str]:
    return ["", title, *lines] if lines else []


class _Expressions:
    """Writes expressions, and collects the slots and tables that they use."""

    def __init__(self, program: Program) -> None:
        self.layout = layout = program.layout
        self.slot_names = dict(zip(layout.slots, _identifiers("$", (slot.name for slot in layout.slots)), strict=True))
        self.slots: set[ir.Slot] = set()
        self.tables: dict[str, int] = {}  # by the text of their contents
        self.temporaries: dict[int, int] = {}

    def temporary(self, index: int) -> str:
        return f"%{_number(self.temporaries, index)}"

    def cell(self, slot: ir.Slot, offset: ir.Int) -> str:
        self.slots.add(slot)
        is_whole = slot.width == 1 and isinstance(offset, ir.Const)
        return self.slot_names[slot] + ("" if is_whole else f"[{self.number(offset)}]")

    def _table(self, contents: str) -> str:
        return f"table{_number(self.tables, contents)}"

    def zone(self, expr: ir.Int) -> str:
        """By name, as far as the number's bounds tell which zone it is."""
        zones, (low, high) = self.layout.zones, expr.bounds
        if not 0 <= low <= high < len(zones) or zones[low].store is not zones[high].store:
            return f"zone({self.number(expr)})"
        if low == high:
            return zones[low].text
        name, first = zones[low].store.name, self.layout.first_zone[zones[low].store]
        if isinstance(expr, ir.Op) and expr.operator == "+":
            for start, offset in ((expr.left, expr.right), (expr.right, expr.left)):
                if start.bounds == (first, first):
                    return f"{name}[{self.number(offset)}]"
        return f"{name}[{self._operand(expr)} - {first}]" if first else f"{name}[{self.number(expr)}]"

    def card(self, expr: ir.Int) -> str:
        if isinstance(expr, ir.Const) and 0 <= expr.value < self.layout.cards:
            return self._card(expr.value)
        return self.number(expr)

    def _card(self, card: int) -> str:
        face = self.layout.face_of[card]
        first, end = self.layout.first_card[face : face + 2]
        return self.layout.faces[face].text + (f"~{card - first + 1}" if end - first > 1 else "")

    def _members(self, bits: int) -> str:
        """By kind where the set has every card of the kind, and otherwise by face where it has every copy."""
        layout = self.layout
        if bits == (1 << layout.cards) - 1:
            return "{every card}"
        absent = [card for card in range(layout.cards) if not bits >> card & 1]
        part_kinds, part_faces = {layout.face(card).kind for card in absent}, {layout.face(card) for card in absent}
        names = []
        for card in range(layout.cards):
            if bits >> card & 1:
                face = layout.face(card)
                names.append(
                    self._card(card) if face in part_faces else face.text if face.kind in part_kinds else face.kind
                )
        return "{" + _listed(dict.fromkeys(names)) + "}"

    def _operand(self, expr: ir.Int) -> str:
        is_call = isinstance(expr, ir.Op) and expr.operator in ("min", "max")
        needs_brackets = isinstance(expr, ir.Op | ir.Not | ir.Select | ir.SetHas) and not is_call
        return f"({self.number(expr)})" if needs_brackets else self.number(expr)

    def operation(self, operator: ir.Operator, left: ir.Int, right: ir.Int) -> str:
        if operator in ("min", "max"):
            return f"{operator}({self.number(left)}, {self.number(right)})"
        if operator in ("==", "!=") and isinstance(left, ir.Where) and isinstance(right, ir.Const):
            return f"{self.number(left)} {operator} {self.zone(right)}"
        return f"{self._operand(left)} {operator} {self._operand(right)}"

    def number(self, expr: ir.Int) -> str:
        number, operand, cards = self.number, self._operand, self.cards
        match expr:
            case ir.Const():
                return str(int(expr.value))
            case ir.Temp():
                return self.temporary(expr.index)
            case ir.Load():
                return self.cell(expr.slot, expr.offset)
            case ir.Op():
                return self.operation(expr.operator, expr.left, expr.right)
            case ir.Not():
                return f"not {operand(expr.operand)}"
            case ir.Select():
                return f"{operand(expr.then)} if {operand(expr.condition)} else {operand(expr.otherwise)}"
            case ir.Lookup():
                return f"{self._table(str(list(expr.table.values)))}[{number(expr.position)}]"
            case ir.Length():
                return f"length({self.items(expr.items)})"
            case ir.Item():
                return f"{self.items(expr.items)}[{number(expr.position)}]"
            case ir.Where():
                return f"zone_of({self.card(expr.card)})"
            case ir.SetCount():
                return f"count({cards(expr.cards)})"
            case ir.SetAny():
                return f"any({cards(expr.cards)})"
            case ir.SetHas():
                card = self.card(expr.card) if isinstance(expr.card, ir.Const) else operand(expr.card)
                return f"{card} in {self._set_operand(expr.cards)}"
            case ir.SetLowest():
                return f"lowest({cards(expr.cards)})"
            case _:
                assert_never(expr)

    def _set_operand(self, expr: ir.Set) -> str:
        return f"({self.cards(expr)})" if isinstance(expr, ir.SetOp) else self.cards(expr)

    def cards(self, expr: ir.Set) -> str:
        match expr:
            case ir.SetConst():
                members = self._members(expr.bits)
                return members if len(members) <= _LONGEST_SET else self._table(members)
            case ir.SetTemp():
                return self.temporary(expr.index)
            case ir.ZoneSet():
                return f"set({self.zone(expr.zone)})"
            case ir.SetOf():
                return "{" + self.card(expr.card) + "}"
            case ir.SetLookup():
                table = self._table(f"[{_listed(map(self._members, expr.table.values))}]")
                return f"{table}[{self.number(expr.position)}]"
            case ir.SetOp():
                return f"{self._set_operand(expr.left)} {expr.operator} {self._set_operand(expr.right)}"
            case _:
                assert_never(expr)

    def items(self, expr: ir.List) -> str:
        match expr:
            case ir.TempList():
                return self.temporary(expr.index)
            case ir.SlotList():
                return self.cell(expr.slot, expr.offset)
            case ir.ZoneList():
                return f"list({self.zone(expr.zone)})"
            case ir.Row():
                return f"{self._table(str([list(row) for row in expr.rows.values]))}[{self.number(expr.position)}]"
            case _:
                assert_never(expr)

    def values(self, values: Iterable[ir.Int | ir.List]) -> str:
        return _listed(self.number(value) if isinstance(value, ir.Int) else self.items(value) for value in values)


class _Printer:
    def __init__(self, program: Program, watched: bool) -> None:
        self.program, self.watched = program, watched
        self.expressions = _Expressions(program)
        self.labels = list(_identifiers("@", (label.name for label in program.labels)))
        self.functions: dict[ir.Function, int] = {}
        self.faults: dict[ir.Fault, int] = {}
        self._unprinted: list[ir.Function] = []

    def lines(self) -> list[str]:
        code = [*self._blocks(), *self._functions()]  # First, since it finds what the other sections list.
        layout = self.program.layout
        slots = [self._slot(slot) for slot in layout.slots if slot in self.expressions.slots]
        tables = [line for text, n in self.expressions.tables.items() for line in _entry(f"table{n} = {text}")]
        faults = [f"{_INDENT}fault{n}: {fault.message}  # {_place(fault.span)}" for fault, n in self.faults.items()]
        return [
            f"# {layout.rules.name}, for {layout.players} player{'s' * (layout.players != 1)}",
            *_section("zones", _entry(_listed(f"{n}={zone.text}" for n, zone in enumerate(layout.zones)))),
            *_section("cards", _entry(_listed(self._faces()))),
            *_section("slots", slots),
            *code,
            *_section("tables", tables),
            *_section("faults", faults),
        ]

    def _faces(self) -> Iterator[str]:
        layout = self.program.layout
        for face, first, end in zip(layout.faces, layout.first_card, layout.first_card[1:], strict=False):
            yield f"{first if end == first + 1 else _range((first, end - 1))}={face.text}"

    def _slot(self, slot: ir.Slot) -> str:
        name = self.expressions.slot_names[slot] + (f"[{slot.width}]" if slot.width != 1 else "")
        holds = "label" if self._holds_label(slot) else _range(slot.bounds)
        if slot.capacity is not None:
            holds = f"list of {holds}, at most {slot.capacity}{self._otherwise(slot.overflow)}"
        return f"{_INDENT}{name}: {holds}"

    def _holds_label(self, slot: ir.Slot) -> bool:
        return slot in self.program.held and self.program.held[slot].type is None

    def _blocks(self) -> Iterator[str]:
        program = self.program
        notes = {label: f"back from the call at {_place(call.span)}" for label, call in program.calls.items()}
        for frame in program.frames.values():
            if frame.procedure.role != "dispatcher":  # It is not written in the rules.
                notes[frame.entry] = _place(frame.procedure.span)
        for site in program.sites:
            notes[site.ask] = notes[site.resume] = f"site {site.index}, {_place(site.step.span)}"
        for label, block in program.blocks.items():
            self.expressions.temporaries.clear()
            yield ""
            yield f"{self.labels[label.index]}:" + (f"  # {notes[label]}" if label in notes else "")
            yield from self._body(block.body)

    def _functions(self) -> Iterator[str]:
        """Those that the blocks call, the prompts, and all that these call in turn."""
        prompts = {site.prompt: site for site in self.program.sites if site.prompt}
        for prompt in prompts:
            self._function(prompt)
        while self._unprinted:
            function = self._unprinted.pop(0)
            self.expressions.temporaries.clear()
            parameters = _listed(f"{self.expressions.number(p)}: {_range(p.bounds)}" for p in function.parameters)
            site = prompts.get(function)
            end = f":  # the prompt of site {site.index}" if site else f" -> {_range(function.bounds)}:"
            yield ""
            yield f"{self._function(function)}({parameters}){end}"
            yield from self._body(function.body)

    def _function(self, function: ir.Function) -> str:
        if function not in self.functions:
            self._unprinted.append(function)
        name = next(_identifiers(".", [function.name])) if function.name else ""
        return f"function{_number(self.functions, function)}{name}"

    def _fail(self, fault: ir.Fault) -> str:
        return f"fail fault{_number(self.faults, fault)}"

    def _otherwise(self, fault: ir.Fault | None) -> str:
        return f", else {self._fail(fault)}" if fault else ""

    def _is_shown(self, statement: ir.Statement) -> bool:
        """Expressions are pure, so a branch or loop that holds nothing but hidden code is hidden with it."""
        if self.watched:
            return True
        if isinstance(statement, ir.If):
            return any(map(self._is_shown, (*statement.then, *statement.otherwise)))
        if isinstance(statement, ir.ForRange | ir.ForList | ir.ForSet):
            return any(map(self._is_shown, statement.body))
        return not isinstance(statement, ir.Watched)

    def _body(self, body: ir.Body) -> list[str]:
        lines = [line for statement in filter(self._is_shown, body) for line in self._statement(statement)]
        return [_INDENT + line for line in lines or ["pass"]]

    def _statement(self, statement: ir.Statement) -> list[str]:
        number = self.expressions.number
        match statement:
            case ir.If():
                lines = [f"if {number(statement.condition)}:", *self._body(statement.then)]
                has_else = any(map(self._is_shown, statement.otherwise))
                return [*lines, "else:", *self._body(statement.otherwise)] if has_else else lines
            case ir.ForRange():
                head = f"for {number(statement.item)} in range({number(statement.start)}, {number(statement.stop)}):"
            case ir.ForList():
                head = f"for {number(statement.item)} in {self.expressions.items(statement.items)}:"
            case ir.ForSet():
                head = f"for {number(statement.item)} in {self.expressions.cards(statement.cards)}:"
            case ir.Loop():
                head = "loop:"
            case ir.Watched():
                head = f"when the watcher {statement.needs}:" if statement.needs else "when watched:"
            case _:
                return [self._simple(statement)]
        return [head, *self._body(statement.body)]

    def _stored(self, slot: ir.Slot, value: ir.Int) -> str:
        if self._holds_label(slot) and isinstance(value, ir.Const) and 0 <= value.value < len(self.labels):
            return self.labels[value.value]
        return self.expressions.number(value)

    def _simple(self, statement: ir.Simple) -> str:
        write = self.expressions
        number, items, cards, zone = write.number, write.items, write.cards, write.zone
        match statement:
            case ir.Assign():
                return f"{number(statement.target)} = {number(statement.value)}"
            case ir.AssignSet():
                return f"{cards(statement.target)} = {cards(statement.value)}"
            case ir.Checked():
                target = number(statement.target)
                value = write.operation(statement.operator, statement.left, statement.right)
                return f"{target} = checked({value}){self._otherwise(statement.fault)}"
            case ir.Store(slot=slot):
                return f"{write.cell(slot, statement.offset)} = {self._stored(slot, statement.value)}"
            case ir.StoreList():
                return f"{items(statement.target)} = {items(statement.items) if statement.items else '[]'}"
            case ir.NewList(target=new):
                return f"{items(new)} = new list, at most {new.capacity}{self._otherwise(new.overflow)}"
            case ir.Push():
                return f"push {number(statement.value)} onto {items(statement.target)}"
            case ir.Put():
                return f"{items(statement.target)}[{number(statement.position)}] = {number(statement.value)}"
            case ir.Extend():
                return f"extend {items(statement.target)} with {items(statement.items)}"
            case ir.Truncate():
                return f"truncate {items(statement.target)} to {number(statement.length)}"
            case ir.Sort():
                return f"sort {items(statement.target)} by {items(statement.keys)}"
            case ir.OneOfEachFace():
                return f"{items(statement.target)} = one_of_each_face({items(statement.cards)})"
            case ir.Call():
                function = self._function(statement.function)
                return f"{number(statement.target)} = {function}({write.values(statement.arguments)})"
            case ir.Return():
                return f"return {number(statement.value)}"
            case ir.Result():
                return f"return [{write.values(statement.values)}]"
            case ir.Fail():
                values = f"({write.values(statement.values)})" if statement.values else ""
                return f"{self._fail(statement.fault)}{values}  # {_place(statement.fault.span)}"
            case ir.Spend():
                floor = f" down to {statement.floor}" if statement.floor else ""
                return f"spend {number(statement.amount)}{floor}{self._otherwise(statement.fault)}"
            case ir.Break():
                return "break"
            case ir.MoveCard():
                card = write.card(statement.card)
                source = f" from the top of {zone(statement.on_top_of)}" if statement.on_top_of else ""
                return f"move {card}{source} {'under' if statement.under else 'to'} {zone(statement.to)}"
            case ir.Gather():
                return f"gather every card in {zone(statement.to)}"
            case ir.Shuffle():
                return f"shuffle {zone(statement.zone)}"
            case ir.Draw():
                return f"{number(statement.target)} = random({items(statement.items)})  # {statement.name}"
            case ir.Note():
                return f"watcher.{statement.method}({write.values(statement.values)})"
            case ir.Goto():
                return f"goto {self.labels[statement.label.index]}"
            case ir.GoBack():
                targets = _listed(self.labels[label.index] for label in statement.targets)
                return f"goto {number(statement.index)}  # {targets or 'never reached'}"
            case ir.Pause():
                return "pause" + (f", then goto {self.labels[statement.resumes.index]}" if statement.resumes else "")
            case ir.Placeholder():
                raise AssertionError(f"lowering has left {type(statement).__name__} in the program")
            case _:
                assert_never(statement)
