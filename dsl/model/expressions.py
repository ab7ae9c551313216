"""Typed expressions, and the declarations that they refer to. Two expressions are equal if they mean the same."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields

from dsl.diagnostics import Span
from dsl.model.types import UNKNOWN, Enumeration, Type

Constant = int | tuple[int, ...]
ByPlayers = dict[int, Constant]  # a value for every allowed number of players


@dataclass(eq=False)
class Local:
    """A name bound by a step, a parameter or a loop."""

    name: str
    span: Span = field(repr=False)
    type: Type
    value: Expr | None = field(default=None, repr=False)  # what `let` bound it to
    source: Expr | None = field(default=None, repr=False)  # the list that it was taken from
    per_player: bool = False  # the result of a sealed choice
    picked: bool = False  # by a player or by chance
    blind: bool = False
    secret: bool = False
    quiet: bool = False


@dataclass(eq=False)
class Store:
    """What zones and variables share: there may be one for each player, each value, or both."""

    name: str
    span: Span = field(repr=False)
    per_player: bool
    per_value: Enumeration | None
    visible: str
    quiet: bool = field(default=False, kw_only=True)


@dataclass(eq=False)
class Zone(Store):
    count: dict[int, int] | None = None


@dataclass(eq=False)
class Variable(Store):
    type: Type = UNKNOWN
    start: ByPlayers = field(default_factory=dict)
    range: tuple[int, int] | None = None
    reset: str | None = None


@dataclass(eq=False)
class Option:
    name: str
    span: Span = field(repr=False)
    type: Type = UNKNOWN
    values: ByPlayers = field(default_factory=dict)


@dataclass(eq=False)
class Attribute:
    name: str
    span: Span = field(repr=False)
    type: Type
    form: str = "data"  # or "formula", or "steps"


@dataclass(eq=False)
class Definition:
    """A named expression, a score pad or row, or a card's formula, checked for one set of parameter types."""

    name: str
    span: Span = field(repr=False)
    parameters: tuple[Local, ...]
    body: Expr = field(repr=False)
    uses_me: bool
    rows: dict[str, Definition] | None = field(default=None, repr=False)
    height: int = 0


@dataclass(frozen=True)
class Expr:
    span: Span = field(compare=False, repr=False)
    type: Type

    def children(self) -> Iterator[Expr]:
        for part in fields(self)[2:]:
            value = getattr(self, part.name)
            yield from (item for item in (value if isinstance(value, tuple) else (value,)) if isinstance(item, Expr))

    def walk(self) -> Iterator[Expr]:
        """This expression and all within it, without entering definitions."""
        yield self
        for child in self.children():
            yield from child.walk()


@dataclass(frozen=True)
class Literal(Expr):
    value: int


@dataclass(frozen=True)
class OptionValue(Expr):
    option: Option


@dataclass(frozen=True)
class Me(Expr):
    pass


@dataclass(frozen=True)
class LocalValue(Expr):
    local: Local
    owner: Expr | None = None


@dataclass(frozen=True)
class Place(Expr):
    """One zone or variable. `key` is an attribute value, or a number from 1."""

    store: Store
    owner: Expr | None
    key: Expr | None


@dataclass(frozen=True)
class Family(Expr):
    """All the zones or variables of one name that a player, or the table, has."""

    store: Store
    owner: Expr | None


@dataclass(frozen=True)
class Use(Expr):
    definition: Definition
    player: Expr | None  # None passes on whoever is acting
    arguments: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class AttributeOf(Expr):
    card: Expr
    attribute: Attribute


@dataclass(frozen=True)
class Operation(Expr):
    """An operator on single values: arithmetic, a comparison, `and`, `or` or `not`."""

    operator: str
    operands: tuple[Expr, ...]


@dataclass(frozen=True)
class Conditional(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True)
class Call(Expr):
    """A built-in, with arguments that fit one of its signatures exactly."""

    name: str
    arguments: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class ListOf(Expr):
    items: tuple[Expr, ...]


@dataclass(frozen=True)
class Range(Expr):
    low: Expr
    high: Expr


@dataclass(frozen=True)
class Contents(Expr):
    """The cards of a zone, top first."""

    zone: Expr


@dataclass(frozen=True)
class Join(Expr):
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Without(Expr):
    source: Expr
    unwanted: Expr


@dataclass(frozen=True)
class Contains(Expr):
    source: Expr
    item: Expr


@dataclass(frozen=True)
class Item(Expr):
    source: Expr
    position: Expr


@dataclass(frozen=True)
class Filter(Expr):
    source: Expr
    local: Local
    condition: Expr


@dataclass(frozen=True)
class Map(Expr):
    source: Expr
    local: Local
    item: Expr


@dataclass(frozen=True)
class Sorted(Expr):
    source: Expr
    local: Local
    keys: tuple[Expr, ...]


@dataclass(frozen=True)
class Flatten(Expr):
    """The items of `inner` for each item of `source` in turn."""

    source: Expr
    local: Local
    inner: Expr


@dataclass(frozen=True)
class Groups(Expr):
    source: Expr
    attribute: Attribute


@dataclass(frozen=True)
class Template:
    span: Span
    parts: tuple[str | Expr, ...]

    @property
    def values(self) -> list[Expr]:
        return [part for part in self.parts if isinstance(part, Expr)]
