"""Typed expressions, and the declarations that they refer to. Two expressions are equal if they mean the same."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, cast

from dsl.builtins import Builtin
from dsl.diagnostics import Span
from dsl.model.types import UNKNOWN, Enumeration, Type

if TYPE_CHECKING:
    from dsl.model.rules import Face

Constant = int | tuple[int, ...]
ByPlayers = dict[int, Constant]  # a value for every allowed number of players
Teams = dict[int, tuple[int, ...]]  # by number of players: for each seat, the first seat of its team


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
    teams: Teams | None = field(default=None, kw_only=True, repr=False)  # if partners share what is `per_player`

    def holders(self, players: int) -> list[int]:
        """The seats that have one each. A team's goes by the name of its first seat."""
        if not self.per_player:
            return [-1]
        return sorted(set(self.teams[players])) if self.teams else list(range(players))


@dataclass(frozen=True)
class Grid:
    """Its slots are numbered row by row. An open one has every slot that cards could reach from `[0, 0]`."""

    rows: int
    columns: int
    is_open: bool = False

    @property
    def row_numbers(self) -> range:
        return range(1 - self.rows, self.rows) if self.is_open else range(1, self.rows + 1)

    @property
    def column_numbers(self) -> range:
        return range(1 - self.columns, self.columns) if self.is_open else range(1, self.columns + 1)

    @property
    def slots(self) -> int:
        return len(self.row_numbers) * len(self.column_numbers)

    def at(self, slot: int) -> tuple[int, int]:
        row, column = divmod(slot, len(self.column_numbers))
        return self.row_numbers[row], self.column_numbers[column]

    def text(self, slot: int) -> str:
        """What stands in its brackets. A single row needs only the column."""
        return "{}, {}".format(*self.at(slot)) if self.rows > 1 or self.is_open else str(slot + 1)


@dataclass(eq=False)
class Zone(Store):
    """One with a `facing` is kept as two, so that what is face up is plainly public. This is the face-down one."""

    count: dict[int, int] | None = None
    is_reserve: bool = False  # the engine's own, for tokens
    grid: dict[int, Grid] | None = None  # by number of players
    spread: str | None = None
    facing: str | None = None  # how cards arrive: "up" or "down"
    up: Zone | None = field(default=None, repr=False)  # where its face-up cards are
    whole: Zone | None = field(default=None, repr=False)  # if this is such a part

    @property
    def one_grid(self) -> Grid | None:
        """Its grid, if that is the same for any number of players."""
        grids = set((self.grid or {}).values())
        return grids.pop() if len(grids) == 1 else None

    @property
    def is_open_grid(self) -> bool:
        return any(grid.is_open for grid in (self.grid or {}).values())


def is_hand(store: Store) -> bool:
    """Whether whoever sees it holds it, so that nobody else sees where in it a card lies."""
    return store.visible in ("owner", "team") and not has_facing(store)


def has_facing(store: Store) -> bool:
    return isinstance(store, Zone) and store.facing is not None


@dataclass(frozen=True)
class Expiry:
    """When a timed modifier ends."""

    phase: str
    event: str  # "starts" or "ends"
    seat: int | None  # who must be acting then


@dataclass(eq=False)
class Variable(Store):
    type: Type = UNKNOWN
    start: ByPlayers = field(default_factory=dict)
    range: tuple[int, int] | None = None
    reset: str | None = None
    per_card: bool = False  # a `Place` then has the card as its key
    lasts: bool = False  # on a card: it is kept when the card changes zone
    modifies: str | None = None  # the attribute or definition, if the engine keeps this for a timed modifier
    adds: bool = False  # whether that modifier adds to the value, or sets it
    expiry: Expiry | None = None
    is_result: bool = False  # the engine's own, for a phase's result on its way to the step that ran it

    def is_reset_at(self, phase: str, event: str) -> bool:
        if self.expiry:
            return (self.expiry.phase, self.expiry.event) == (phase, event)
        return event == "starts" and self.reset == phase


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
class _Expr:
    span: Span = field(compare=False, repr=False)
    type: Type

    def children(self) -> Iterator[Expr]:
        for part in fields(self)[2:]:
            value = getattr(self, part.name)
            items = value if isinstance(value, tuple) else (value,)
            yield from (cast("Expr", item) for item in items if isinstance(item, _Expr))

    def walk(self) -> Iterator[Expr]:
        """This expression and all within it, without entering definitions."""
        yield cast("Expr", self)
        for child in self.children():
            yield from child.walk()


@dataclass(frozen=True)
class Literal(_Expr):
    value: int


@dataclass(frozen=True)
class OptionValue(_Expr):
    option: Option


@dataclass(frozen=True)
class Me(_Expr):
    optional: bool = False  # gives `none` where nobody is acting, and does not fail


@dataclass(frozen=True)
class LocalValue(_Expr):
    local: Local
    owner: Expr | None = None


@dataclass(frozen=True)
class Place(_Expr):
    """One zone or variable. `key` is an attribute value, a number from 1, a card, or with `column` a grid's row."""

    store: Store
    owner: Expr | None
    key: Expr | None
    column: Expr | None = None


@dataclass(frozen=True)
class Family(_Expr):
    """All the zones or variables of one name that a player, or the table, has."""

    store: Store
    owner: Expr | None


@dataclass(frozen=True)
class Use(_Expr):
    definition: Definition
    player: Expr | None  # None passes on whoever is acting
    arguments: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class AttributeOf(_Expr):
    card: Expr
    attribute: Attribute


@dataclass(frozen=True)
class HasFace(_Expr):
    """Whether a card is one of those that carry an ability."""

    card: Expr
    faces: frozenset[Face]


@dataclass(frozen=True)
class Operation(_Expr):
    """An operator on single values: arithmetic, a comparison, `and`, `or` or `not`."""

    operator: str
    operands: tuple[Expr, ...]


@dataclass(frozen=True)
class Conditional(_Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True)
class Call(_Expr):
    """A built-in, with arguments that fit one of its signatures exactly."""

    builtin: Builtin
    arguments: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class ListOf(_Expr):
    items: tuple[Expr, ...]


@dataclass(frozen=True)
class Range(_Expr):
    low: Expr
    high: Expr


@dataclass(frozen=True)
class Contents(_Expr):
    """The cards of a zone, top first."""

    zone: Expr


@dataclass(frozen=True)
class Join(_Expr):
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Without(_Expr):
    source: Expr
    unwanted: Expr


@dataclass(frozen=True)
class Contains(_Expr):
    source: Expr
    item: Expr


@dataclass(frozen=True)
class Item(_Expr):
    source: Expr
    position: Expr


@dataclass(frozen=True)
class Filter(_Expr):
    source: Expr
    local: Local
    condition: Expr


@dataclass(frozen=True)
class Map(_Expr):
    source: Expr
    local: Local
    item: Expr


@dataclass(frozen=True)
class Sorted(_Expr):
    source: Expr
    local: Local
    keys: tuple[Expr, ...]


@dataclass(frozen=True)
class Flatten(_Expr):
    """The items of `inner` for each item of `source` in turn."""

    source: Expr
    local: Local
    inner: Expr


@dataclass(frozen=True)
class Groups(_Expr):
    source: Expr
    attribute: Attribute


# A union, not a base class, so that mypy names every pass that has no case for a new member.
Expr = (
    Literal | OptionValue | Me | LocalValue | Place | Family | Use | AttributeOf | Operation | Conditional | Call
    | ListOf | Range | Contents | Join | Without | Contains | Item | Filter | Map | Sorted | Flatten | Groups
    | HasFace
)  # fmt: skip


def needs_actor(expr: Expr) -> bool:
    return any(
        (isinstance(part, Me) and not part.optional)
        or (isinstance(part, Use) and part.player is None and part.definition.uses_me)
        for part in expr.walk()
    )


@dataclass(frozen=True)
class Template:
    span: Span
    parts: tuple[str | Expr, ...]

    @property
    def values(self) -> list[Expr]:
        return [part for part in self.parts if not isinstance(part, str)]
