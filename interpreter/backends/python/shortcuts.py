"""Finds lowered code that has a quicker form in Python. A native compiler finds the like for itself."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container

from interpreter.lowering import ir

_MOST_UNROLLED, _SMALL_BODY = 8, 24
_TWICE = ("min", "max")  # whose operands the source may give twice
_Temporary = ir.Temp | ir.SetTemp | ir.TempList


class Uses:
    """How often each temporary is named, and written as a statement's `target` or `item`, by its index."""

    def __init__(self) -> None:
        self.writes: Counter[int] = Counter()
        self.mentions: Counter[int] = Counter()

    def count(self, body: ir.Body) -> None:
        for node in (node for statement in body for node in statement.walk()):
            if isinstance(node, _Temporary):
                self.mentions[node.index] += 1
            elif isinstance(written := vars(node).get("target") or vars(node).get("item"), _Temporary):
                self.writes[written.index] += 1

    def is_needless(self, assign: ir.Assign | ir.AssignSet, following: ir.Statement) -> bool:
        """Whether the value is read only once, and before the following statement has changed anything."""
        index = assign.target.index
        if self.writes[index] != 1 or self.mentions[index] != 2:
            return False
        match following:
            case (
                ir.If(condition=value)
                | ir.Assign(value=value)
                | ir.AssignSet(value=value)
                | ir.Store(value=value)
                | ir.Push(value=value)
            ):
                nodes = value.walk()
                is_written_once = not any(
                    isinstance(n, ir.SetLowest) or vars(n).get("operator") in _TWICE for n in nodes
                )
                return is_written_once and any(isinstance(node, _Temporary) and node.index == index for node in nodes)
            case _:
                return False


def is_constant(value: ir.Int, constants: Container[int]) -> bool:
    """Whether Python's own compiler will work it out, given these temporaries' values."""
    return all(
        isinstance(node, ir.Const)
        or (isinstance(node, ir.Temp) and node.index in constants)
        or (isinstance(node, ir.Op) and node.operator in ("+", "-", "*"))
        for node in value.walk()
    )


def unrolled(loop: ir.ForRange) -> range | None:
    """The numbers of a short loop that is better written out."""
    if not (isinstance(loop.start, ir.Const) and isinstance(loop.stop, ir.Const)):
        return None
    numbers, nodes = range(loop.start.value, loop.stop.value), loop.walk()
    is_straight = not any(isinstance(node, ir.Break | ir.Goto | ir.GoBack | ir.ForRange) for node in nodes[1:])
    return numbers if is_straight and 0 < len(numbers) <= _MOST_UNROLLED and len(nodes) <= _SMALL_BODY else None


def members(statement: ir.Statement) -> tuple[ir.TempList, ir.Set] | None:
    """The list and the set, if all that a statement does is add the set's cards to the list."""
    match statement:
        case ir.ForSet(body=[ir.Push(target=ir.TempList(overflow=None) as target, value=card)]) if (
            card is statement.item
        ):
            return target, statement.cards
        case _:
            return None


def late_spending(loop: ir.ForRange) -> ir.Spend | None:
    """Of a loop that only joins zones into a list: it can pay for them all at its end, and fail alike."""
    match loop.body:
        case [
            *first,
            ir.Spend(amount=ir.Length(items=ir.ZoneList())) as spend,
            ir.Extend(target=ir.TempList(overflow=None)),
        ] if all(isinstance(each, ir.Assign) and is_constant(each.value, {loop.item.index}) for each in first):
            return spend
        case _:
            return None


def read_back(store: ir.Store, following: ir.Statement) -> ir.Temp | None:
    """The temporary, if the following statement only copies the cell that has just been stored."""
    match store.offset, following:
        case ir.Const(value=offset), ir.Assign(value=ir.Load(slot=slot, offset=ir.Const(value=other))) if (
            slot is store.slot and offset == other
        ):
            return following.target
        case _:
            return None
