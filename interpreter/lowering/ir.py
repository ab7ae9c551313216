"""The lowered form: statements over whole numbers, bounded lists of them, and sets of cards.

Expressions here are pure and cannot fail: every check is a statement of its own. Each number carries the bounds that
it is known to stay within, which is how checks get left out.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from dsl.diagnostics import Span
from dsl.model.types import Type

Bounds = tuple[int, int]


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
class Int(Node):
    bounds: Bounds


@dataclass(eq=False, repr=False)
class Const(Int):
    value: int


@dataclass(eq=False, repr=False)
class Temp(Int):
    """Lives within one block or function."""

    index: int


@dataclass(eq=False, repr=False)
class Load(Int):
    slot: Slot
    offset: Int


@dataclass(eq=False, repr=False)
class Op(Int):
    """+ - * div mod, comparisons, min max, `and` `or` on 0 and 1, and the bit operations & | << >>."""

    operator: str
    left: Int
    right: Int


@dataclass(eq=False, repr=False)
class Not(Int):
    operand: Int


@dataclass(eq=False, repr=False)
class Select(Int):
    condition: Int
    then: Int
    otherwise: Int


@dataclass(eq=False, repr=False)
class Table:
    values: tuple[int, ...]


@dataclass(eq=False, repr=False)
class Lookup(Int):
    table: Table
    position: Int


@dataclass(eq=False, repr=False)
class Length(Int):
    items: List


@dataclass(eq=False, repr=False)
class Item(Int):
    items: List
    position: Int  # from 0; a zone's top card is first


@dataclass(eq=False, repr=False)
class Where(Int):
    card: Int


@dataclass(eq=False, repr=False)
class SetCount(Int):
    cards: Set


@dataclass(eq=False, repr=False)
class SetAny(Int):
    cards: Set


@dataclass(eq=False, repr=False)
class SetHas(Int):
    cards: Set
    card: Int


@dataclass(eq=False, repr=False)
class SetLowest(Int):
    cards: Set  # not empty


# Lists


@dataclass(eq=False, repr=False)
class List(Node):
    capacity: int
    bounds: Bounds  # of its items


@dataclass(eq=False, repr=False)
class TempList(List):
    index: int
    loops: int  # how many enclosed its creation
    overflow: Fault | None = None


@dataclass(eq=False, repr=False)
class SlotList(List):
    slot: Slot
    offset: Int


@dataclass(eq=False, repr=False)
class ZoneList(List):
    zone: Int


@dataclass(eq=False, repr=False)
class Rows:
    values: tuple[tuple[int, ...], ...]


@dataclass(eq=False, repr=False)
class Row(List):
    rows: Rows
    position: Int


# Sets of cards, used only in games with few enough cards


@dataclass(eq=False, repr=False)
class Set(Node):
    pass


@dataclass(eq=False, repr=False)
class SetConst(Set):
    bits: int


@dataclass(eq=False, repr=False)
class SetTemp(Set):
    index: int


@dataclass(eq=False, repr=False)
class ZoneSet(Set):
    zone: Int


@dataclass(eq=False, repr=False)
class SetOf(Set):
    card: Int


@dataclass(eq=False, repr=False)
class SetLookup(Set):
    table: Table
    position: Int


@dataclass(eq=False, repr=False)
class SetOp(Set):
    operator: str  # & | -
    left: Set
    right: Set


# Statements


@dataclass(eq=False, repr=False)
class Statement(Node):
    pass


Body = list[Statement]


@dataclass(eq=False, repr=False)
class Assign(Statement):
    target: Temp
    value: Int


@dataclass(eq=False, repr=False)
class AssignSet(Statement):
    target: SetTemp
    value: Set


@dataclass(eq=False, repr=False)
class Checked(Statement):
    """Arithmetic whose result may not fit 32 bits."""

    target: Temp
    operator: str
    left: Int
    right: Int
    fault: Fault


@dataclass(eq=False, repr=False)
class Store(Statement):
    slot: Slot
    offset: Int
    value: Int


@dataclass(eq=False, repr=False)
class StoreList(Statement):
    target: SlotList
    items: List | None  # None empties it


@dataclass(eq=False, repr=False)
class NewList(Statement):
    target: TempList


@dataclass(eq=False, repr=False)
class Push(Statement):
    target: TempList | SlotList
    value: Int


@dataclass(eq=False, repr=False)
class Extend(Statement):
    target: TempList
    items: List


@dataclass(eq=False, repr=False)
class Truncate(Statement):
    target: SlotList
    length: Int


@dataclass(eq=False, repr=False)
class Sort(Statement):
    """Stable and ascending. `keys` has one for each item, and is left in no particular order."""

    target: TempList
    keys: TempList


@dataclass(eq=False, repr=False)
class OneOfEachFace(Statement):
    """Fills the empty target with the first card of each face, in the order of the faces."""

    target: TempList
    cards: List


@dataclass(eq=False, repr=False)
class Function:
    index: int
    parameters: list[Temp]
    body: Body = field(default_factory=list)
    bounds: Bounds = (0, 0)


@dataclass(eq=False, repr=False)
class Call(Statement):
    target: Temp
    function: Function
    arguments: list[Int]


@dataclass(eq=False, repr=False)
class Return(Statement):
    value: Int


@dataclass(eq=False, repr=False)
class Result(Statement):
    """Returns several values to the host. Only the Python back end meets this."""

    values: list[Int | List]


@dataclass(eq=False, repr=False)
class Fail(Statement):
    fault: Fault
    values: list[Int]


@dataclass(eq=False, repr=False)
class Spend(Statement):
    """Uses up work, and fails if what is left falls below the floor."""

    amount: Int
    floor: int
    fault: Fault


@dataclass(eq=False, repr=False)
class If(Statement):
    condition: Int
    then: Body
    otherwise: Body


@dataclass(eq=False, repr=False)
class ForRange(Statement):
    item: Temp
    start: Int
    stop: Int  # exclusive, and worked out once
    body: Body


@dataclass(eq=False, repr=False)
class ForList(Statement):
    item: Temp
    items: List  # not changed by the body
    body: Body


@dataclass(eq=False, repr=False)
class ForSet(Statement):
    item: Temp
    cards: Set
    body: Body


@dataclass(eq=False, repr=False)
class Loop(Statement):
    body: Body


@dataclass(eq=False, repr=False)
class Break(Statement):
    pass


@dataclass(eq=False, repr=False)
class MoveCard(Statement):
    card: Int
    to: Int
    under: bool = False
    on_top_of: Int | None = None  # the zone whose top card it is, if that is known


@dataclass(eq=False, repr=False)
class Gather(Statement):
    """Puts every card in one zone, the first card lowest."""

    to: Int


@dataclass(eq=False, repr=False)
class Shuffle(Statement):
    zone: Int


@dataclass(eq=False, repr=False)
class Draw(Statement):
    """A random item of a list that is not empty."""

    target: Temp
    items: List
    name: str  # of the `random` step, for fixed outcomes
    type: Type


@dataclass(eq=False, repr=False)
class Watched(Statement):
    """Runs only if somebody watches the game, or reads its story if `narrative`. Costs no work, and changes nothing."""

    body: Body
    narrative: bool


@dataclass(eq=False, repr=False)
class Note(Statement):
    """Calls the watcher's method of this name."""

    method: str
    values: list[Int | List]


@dataclass(eq=False, repr=False)
class Goto(Statement):
    label: Label


@dataclass(eq=False, repr=False)
class GoBack(Statement):
    """Goes to the label with this index, which is one of `targets`."""

    index: Int
    targets: list[Label]


@dataclass(eq=False, repr=False)
class Pause(Statement):
    """Hands control to the players, or stops because the game is over."""

    resumes: Label | None = None


@dataclass(eq=False, repr=False)
class Block:
    label: Label
    body: Body = field(default_factory=list)  # never runs off its end
