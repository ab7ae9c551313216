"""Typed steps, and the procedures (phases, effects, actions, triggers) that hold them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import ClassVar

from dsl.diagnostics import Span
from dsl.model.expressions import Attribute, Expr, Local, LocalValue, Place, Template


class Does(Flag):
    """What a step writes or brings about, apart from what the steps inside it do."""

    NOTHING = 0
    MOVE_CARDS = auto()
    SHOW = auto()  # tells players of cards or values
    SET_VARIABLE = auto()
    NAME_VALUE = auto()
    USE_CHANCE = auto()
    ASK = auto()
    RUN_OTHERS = auto()  # the steps of a phase, card or action
    FIRE = auto()  # sets off triggers, other than by moving cards
    LEAVE = auto()  # so the next step never runs


@dataclass(eq=False)
class _Step:
    span: Span = field(repr=False)
    does: ClassVar[Does]

    def __init_subclass__(cls, *, does: Does) -> None:
        cls.does = does

    def bodies(self) -> list[list[Step]]:
        """The lists of steps directly inside this one."""
        return [value for value in vars(self).values() if isinstance(value, list)]

    def reads(self) -> Iterator[Expr]:
        """The expressions of the step itself. They are found from its fields, so that none can be forgotten."""
        for value in vars(self).values():
            if isinstance(value, Amount):
                value = (value.least, value.most)
            elif isinstance(value, Template):
                value = value.parts
            yield from (item for item in (value if isinstance(value, tuple) else (value,)) if isinstance(item, Expr))


def walk(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        for body in step.bodies():
            yield from walk(body)


@dataclass(eq=False)
class Procedure:
    """Steps with a name. A phase has one for each set of parameter types that it is run with."""

    role: str  # "phase", "effect", "action", "trigger", "replacement" or "link"
    name: str  # what `end` calls it: for an effect, the attribute's name
    title: str  # for people: "phase `round`"
    span: Span = field(repr=False)
    parameters: tuple[Local, ...] = ()
    steps: list[Step] = field(default_factory=list, repr=False)
    is_written: bool = True  # or else the checker has made it, and reports leave it out

    def is_called(self, name: str) -> bool:
        """Whether `end NAME` leaves this procedure."""
        return self.name == name and self.role in ("phase", "effect")


@dataclass(eq=False)
class Action:
    name: str
    span: Span = field(repr=False)
    arguments: tuple[Local, ...]  # each with the `source` that it is taken from
    condition: Expr | None
    unordered: bool
    say: Template | None
    text: str
    body: Procedure  # takes the menu's parameters, then the arguments
    quiet: bool = False


@dataclass(eq=False)
class Menu:
    name: str
    span: Span = field(repr=False)
    parameters: tuple[Local, ...] = ()
    actions: list[Action] = field(default_factory=list)


@dataclass(frozen=True)
class Amount:
    """How many to pick. No `most` means any number."""

    least: Expr
    most: Expr | None


@dataclass(eq=False)
class Move(_Step, does=Does.MOVE_CARDS):
    cards: Expr
    to: Expr
    under: bool
    each: Local | None = None  # the card, if `to` differs from one to the next
    facing: str | None = None  # "up" or "down", if not as the zone has it
    position: Expr | None = None  # from 1 at the top


@dataclass(eq=False)
class Turn(Move, does=Does.MOVE_CARDS):
    """Each card goes to the place where it is, with this `facing`."""


@dataclass(eq=False)
class Deal(_Step, does=Does.MOVE_CARDS):
    count: Expr
    source: Expr
    targets: Expr
    facing: str | None = None


@dataclass(eq=False)
class Shuffle(_Step, does=Does.USE_CHANCE):
    zones: Expr


@dataclass(eq=False)
class Reveal(_Step, does=Does.SHOW):
    cards: Expr
    to: Expr | None


@dataclass(eq=False)
class Tell(_Step, does=Does.SHOW):
    to: Expr
    cards: Expr
    each: Local
    test: Expr  # It reads only what is printed on `each`.


@dataclass(eq=False)
class Set(_Step, does=Does.SET_VARIABLE):
    target: Place
    value: Expr


@dataclass(eq=False)
class Let(_Step, does=Does.NAME_VALUE):
    local: Local
    value: Expr


@dataclass(eq=False)
class Run(_Step, does=Does.RUN_OTHERS):
    procedure: Procedure
    arguments: tuple[Expr, ...]
    player: Expr | None


@dataclass(eq=False)
class RunEffect(_Step, does=Does.RUN_OTHERS):
    card: Expr
    attribute: Attribute
    player: Expr | None


@dataclass(eq=False)
class Group(_Step, does=Does.NOTHING):
    """The steps that `run base` stands for; `skip` is an empty one."""

    steps: list[Step]


@dataclass(eq=False)
class End(_Step, does=Does.LEAVE):
    name: str


@dataclass(eq=False)
class Win(_Step, does=Does.LEAVE):
    players: Expr


@dataclass(eq=False)
class Say(_Step, does=Does.SHOW):
    text: Template
    to: Expr | None


@dataclass(eq=False)
class If(_Step, does=Does.NOTHING):
    condition: Expr
    then: list[Step]
    otherwise: list[Step]
    is_written: bool = True  # or else it is part of what another construct stands for


@dataclass(eq=False)
class Fire(_Step, does=Does.FIRE):
    """Sets off the triggers that wait for an event."""

    event: str
    subject: str = ""
    values: tuple[Expr, ...] = ()
    player: Expr | None = None  # whom it concerns, which may be `none`; `me` by default


@dataclass(eq=False)
class Repeat(_Step, does=Does.NOTHING):
    body: list[Step]
    times: Expr | None
    while_: Expr | None
    until: Expr | None


@dataclass(eq=False)
class Turns(Repeat, does=Does.NOTHING):
    first: Expr | None
    where: Expr | None
    next: Expr | None = None


@dataclass(eq=False)
class For(_Step, does=Does.NAME_VALUE):
    local: Local | None  # None for `each`, which binds `me`
    source: Expr
    body: list[Step]


@dataclass(eq=False)
class Offer(_Step, does=Does.ASK | Does.SHOW | Does.RUN_OTHERS):
    menu: Menu
    arguments: tuple[Expr, ...]
    by: Expr | None
    times: Amount | None
    prompt: Template | None
    if_none: list[Step] | None
    while_: Expr | None = None


@dataclass(eq=False)
class SealedOffer(Offer, does=Does.NAME_VALUE | Does.ASK | Does.SHOW):
    """Asks all of `by` at once, and only names their answers. The steps after it run the actions."""

    taken: Local = field(kw_only=True)  # each player's action, from 1; 0 for none
    held: dict[Local, Local] = field(kw_only=True)  # each player's value for a parameter or argument


@dataclass(eq=False)
class _Pick(_Step, does=Does.NAME_VALUE):
    result: LocalValue
    source: Expr
    say: Template | None
    if_none: list[Step] | None
    count: Amount | None


@dataclass(eq=False)
class Choose(_Pick, does=Does.NAME_VALUE | Does.ASK | Does.SHOW):
    by: Expr | None
    prompt: Template | None
    where: Expr | None = None  # with a `count`; it reads `trial`
    trial: Local | None = None  # a set that might be picked


@dataclass(eq=False)
class Random(_Pick, does=Does.NAME_VALUE | Does.USE_CHANCE):
    pass


Pick = Choose | Random
# A union, not a base class, so that mypy names every pass that has no case for a new member.
Step = (
    Move | Deal | Shuffle | Reveal | Set | Let | Run | RunEffect | Group | End | Win | Say | If | Repeat | For | Offer
    | Pick | Fire | Tell
)  # fmt: skip
