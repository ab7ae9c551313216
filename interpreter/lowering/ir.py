"""The lowered form: statements over whole numbers, bounded lists of them, and sets of cards.

Expressions here are pure and cannot fail: every check is a statement of its own. Each number carries the bounds that
it is known to stay within, which is how checks get left out.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, get_args

from dsl.diagnostics import Span
from dsl.model.types import Type

Bounds = tuple[int, int]
CheckedOperator = Literal["+", "-", "*", "div"]
Operator = Literal[
    CheckedOperator, "mod", "==", "!=", "<", "<=", ">", ">=", "min", "max", "and", "or", "&", "|", "<<", ">>"
]
Need = Literal["narrates", "records", "deduces", "tallies"]
SetOperator = Literal["&", "|", "-"]
# For operators that arrive as text, from the rules.
OPERATORS: dict[str, Operator] = {name: name for name in get_args(Operator)}
CHECKED_OPERATORS: dict[str, CheckedOperator] = {name: name for name in get_args(CheckedOperator)}


@dataclass(eq=False, repr=False)
class Fault:
    """A run-time error. Its message has a `{}` for each value, whose types are given."""

    index: int
    span: Span
    message: str
    types: tuple[Type, ...] = ()
    help: str | None = None


@dataclass(eq=False, repr=False)
class Slot:
    """`width` cells of a game's state, from `base` on. Each holds a number, or a list if there is a capacity."""

    name: str
    base: int
    width: int
    bounds: Bounds
    capacity: int | None = None
    overflow: Fault | None = None  # set if pushing could outgrow the capacity


@dataclass(eq=False, repr=False)
class Label:
    index: int
    name: str  # for people who read the program


@dataclass(eq=False, repr=False)
class Node:
    def parts(self) -> list[Node]:
        parts = []
        for value in vars(self).values():
            if isinstance(value, Node):
                parts.append(value)
            elif type(value) is list:
                parts += [item for item in value if isinstance(item, Node)]
        return parts

    def walk(self) -> list[Node]:
        """This node and all within it."""
        nodes: list[Node] = [self]
        for node in nodes:
            nodes += node.parts()
        return nodes


# Numbers


@dataclass(eq=False, repr=False)
class _Int(Node):
    bounds: Bounds


@dataclass(eq=False, repr=False)
class Const(_Int):
    value: int


@dataclass(eq=False, repr=False)
class Temp(_Int):
    """Lives within one block or function."""

    index: int


@dataclass(eq=False, repr=False)
class Load(_Int):
    slot: Slot
    offset: Int


@dataclass(eq=False, repr=False)
class Op(_Int):
    """+ - * div mod, comparisons, min max, `and` `or` on 0 and 1, and the bit operations & | << >>."""

    operator: Operator
    left: Int
    right: Int


@dataclass(eq=False, repr=False)
class Not(_Int):
    operand: Int


@dataclass(eq=False, repr=False)
class Select(_Int):
    condition: Int
    then: Int
    otherwise: Int


@dataclass(eq=False, repr=False)
class Table:
    values: tuple[int, ...]


@dataclass(eq=False, repr=False)
class Lookup(_Int):
    table: Table
    position: Int


@dataclass(eq=False, repr=False)
class Length(_Int):
    items: List


@dataclass(eq=False, repr=False)
class Item(_Int):
    items: List
    position: Int  # from 0; a zone's top card is first


@dataclass(eq=False, repr=False)
class Where(_Int):
    card: Int


@dataclass(eq=False, repr=False)
class SetCount(_Int):
    cards: Set


@dataclass(eq=False, repr=False)
class SetAny(_Int):
    cards: Set


@dataclass(eq=False, repr=False)
class SetHas(_Int):
    cards: Set
    card: Int


@dataclass(eq=False, repr=False)
class SetLowest(_Int):
    cards: Set  # not empty


# Lists


@dataclass(eq=False, repr=False)
class _List(Node):
    capacity: int
    bounds: Bounds  # of its items


@dataclass(eq=False, repr=False)
class TempList(_List):
    index: int
    loops: int  # how many enclosed its creation
    overflow: Fault | None = None


@dataclass(eq=False, repr=False)
class SlotList(_List):
    slot: Slot
    offset: Int


@dataclass(eq=False, repr=False)
class ZoneList(_List):
    zone: Int


@dataclass(eq=False, repr=False)
class Rows:
    values: tuple[tuple[int, ...], ...]


@dataclass(eq=False, repr=False)
class Row(_List):
    rows: Rows
    position: Int


# Sets of cards, used only in games with few enough cards


@dataclass(eq=False, repr=False)
class _Set(Node):
    pass


@dataclass(eq=False, repr=False)
class SetConst(_Set):
    bits: int


@dataclass(eq=False, repr=False)
class SetTemp(_Set):
    index: int


@dataclass(eq=False, repr=False)
class ZoneSet(_Set):
    zone: Int


@dataclass(eq=False, repr=False)
class SetOf(_Set):
    card: Int


@dataclass(eq=False, repr=False)
class SetLookup(_Set):
    table: Table
    position: Int


@dataclass(eq=False, repr=False)
class SetOp(_Set):
    operator: SetOperator
    left: Set
    right: Set


# Statements


@dataclass(eq=False, repr=False)
class _Statement(Node):
    pass


@dataclass(eq=False, repr=False)
class Assign(_Statement):
    target: Temp
    value: Int


@dataclass(eq=False, repr=False)
class AssignSet(_Statement):
    target: SetTemp
    value: Set


@dataclass(eq=False, repr=False)
class Checked(_Statement):
    """Arithmetic whose result may not fit 32 bits."""

    target: Temp
    operator: CheckedOperator
    left: Int
    right: Int
    fault: Fault


@dataclass(eq=False, repr=False)
class Store(_Statement):
    slot: Slot
    offset: Int
    value: Int


@dataclass(eq=False, repr=False)
class StoreList(_Statement):
    target: SlotList
    items: List | None  # None empties it


@dataclass(eq=False, repr=False)
class NewList(_Statement):
    target: TempList


@dataclass(eq=False, repr=False)
class Push(_Statement):
    target: TempList | SlotList
    value: Int


@dataclass(eq=False, repr=False)
class Put(_Statement):
    """Replaces an item that the list has."""

    target: TempList
    position: Int
    value: Int


@dataclass(eq=False, repr=False)
class Extend(_Statement):
    target: TempList
    items: List


@dataclass(eq=False, repr=False)
class Truncate(_Statement):
    target: SlotList
    length: Int


@dataclass(eq=False, repr=False)
class Sort(_Statement):
    """Stable and ascending. `keys` has one for each item, and is left in no particular order."""

    target: TempList
    keys: TempList


@dataclass(eq=False, repr=False)
class OneOfEachFace(_Statement):
    """Fills the empty target with the first card of each face, in the order of the faces."""

    target: TempList
    cards: List


@dataclass(eq=False, repr=False)
class Function:
    index: int
    parameters: list[Temp]
    body: Body = field(default_factory=list)
    bounds: Bounds = (0, 0)
    name: str = ""  # for people who read the program


@dataclass(eq=False, repr=False)
class Call(_Statement):
    target: Temp
    function: Function
    arguments: list[Int]


@dataclass(eq=False, repr=False)
class Return(_Statement):
    value: Int


@dataclass(eq=False, repr=False)
class Result(_Statement):
    """Returns several values to the host. Only the Python back end meets this."""

    values: list[Int | List]


@dataclass(eq=False, repr=False)
class Fail(_Statement):
    fault: Fault
    values: list[Int]


@dataclass(eq=False, repr=False)
class Spend(_Statement):
    """Uses up work, and fails if what is left falls below the floor."""

    amount: Int
    floor: int
    fault: Fault


@dataclass(eq=False, repr=False)
class If(_Statement):
    condition: Int
    then: Body
    otherwise: Body


@dataclass(eq=False, repr=False)
class ForRange(_Statement):
    item: Temp
    start: Int
    stop: Int  # exclusive, and worked out once
    body: Body


@dataclass(eq=False, repr=False)
class ForList(_Statement):
    item: Temp
    items: List  # not changed by the body
    body: Body


@dataclass(eq=False, repr=False)
class ForSet(_Statement):
    item: Temp
    cards: Set
    body: Body


@dataclass(eq=False, repr=False)
class Loop(_Statement):
    body: Body


@dataclass(eq=False, repr=False)
class Break(_Statement):
    pass


@dataclass(eq=False, repr=False)
class MoveCard(_Statement):
    card: Int
    to: Int
    under: bool = False
    on_top_of: Int | None = None  # the zone whose top card it is, if that is known


@dataclass(eq=False, repr=False)
class Gather(_Statement):
    """Puts every card in one zone, the first card lowest."""

    to: Int


@dataclass(eq=False, repr=False)
class Shuffle(_Statement):
    zone: Int


@dataclass(eq=False, repr=False)
class Draw(_Statement):
    """A random item of a list that is not empty."""

    target: Temp
    items: List
    name: str  # of the `random` step, for fixed outcomes
    type: Type


@dataclass(eq=False, repr=False)
class Watched(_Statement):
    """Runs only if somebody watches the game. It costs no work, and changes nothing unless the watcher does.

    With `needs`, it runs only if the watcher's attribute of that name is true, and a rule that fails inside it just
    ends it: play must not depend on being watched.
    """

    body: Body
    needs: Need | None


@dataclass(eq=False, repr=False)
class Note(_Statement):
    """Calls the watcher's method of this name."""

    method: str
    values: list[Int | List]


@dataclass(eq=False, repr=False)
class Goto(_Statement):
    label: Label


@dataclass(eq=False, repr=False)
class GoBack(_Statement):
    """Goes to the label with this index, which is one of `targets`."""

    index: Int
    targets: list[Label]


@dataclass(eq=False, repr=False)
class Pause(_Statement):
    """Hands control to the players, or stops because the game is over."""

    resumes: Label | None = None


@dataclass(eq=False, repr=False)
class Placeholder(_Statement):
    """Lowering replaces it before a back end sees the program."""


@dataclass(eq=False, repr=False)
class Block:
    label: Label
    body: Body = field(default_factory=list)  # never runs off its end


# A node can be used only once it is listed here, and then mypy asks each back end to handle it.
Int = Const | Temp | Load | Op | Not | Select | Lookup | Length | Item | Where | SetCount | SetAny | SetHas | SetLowest
List = TempList | SlotList | ZoneList | Row
Set = SetConst | SetTemp | ZoneSet | SetOf | SetLookup | SetOp
Simple = (
    Assign | AssignSet | Checked | Store | StoreList | NewList | Push | Extend | Truncate | Sort | OneOfEachFace | Call
    | Return | Result | Fail | Spend | Break | MoveCard | Gather | Shuffle | Draw | Note | Goto | GoBack | Pause
    | Put | Placeholder
)  # fmt: skip
Statement = Simple | If | ForRange | ForList | ForSet | Loop | Watched
Body = list[Statement]
