"""Typed steps, and the procedures (phases, effects, actions, triggers) that hold them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from dsl.diagnostics import Span
from dsl.model.expressions import Attribute, Expr, Local, LocalValue, Place, Template


@dataclass(eq=False)
class Step:
    span: Span = field(repr=False)

    def bodies(self) -> list[list[Step]]:
        """The lists of steps directly inside this one."""
        return [value for value in vars(self).values() if isinstance(value, list)]


def walk(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        for body in step.bodies():
            yield from walk(body)


@dataclass(eq=False)
class Procedure:
    """Steps with a name. A phase has one for each set of parameter types that it is run with."""

    role: str  # "phase", "effect", "action" or "trigger"
    name: str  # what `end` calls it: for an effect, the attribute's name
    title: str  # for people: "phase `round`"
    span: Span = field(repr=False)
    parameters: tuple[Local, ...] = ()
    steps: list[Step] = field(default_factory=list, repr=False)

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
class Move(Step):
    cards: Expr
    to: Expr
    under: bool


@dataclass(eq=False)
class Deal(Step):
    count: Expr
    source: Expr
    targets: Expr


@dataclass(eq=False)
class Shuffle(Step):
    zones: Expr


@dataclass(eq=False)
class Reveal(Step):
    cards: Expr
    to: Expr | None


@dataclass(eq=False)
class Set(Step):
    target: Place
    value: Expr


@dataclass(eq=False)
class Let(Step):
    local: Local
    value: Expr


@dataclass(eq=False)
class Run(Step):
    procedure: Procedure
    arguments: tuple[Expr, ...]
    player: Expr | None


@dataclass(eq=False)
class RunEffect(Step):
    card: Expr
    attribute: Attribute
    player: Expr | None


@dataclass(eq=False)
class Group(Step):
    """The steps that `run base` stands for; `skip` is an empty one."""

    steps: list[Step]


@dataclass(eq=False)
class End(Step):
    name: str


@dataclass(eq=False)
class Win(Step):
    players: Expr


@dataclass(eq=False)
class Say(Step):
    text: Template
    to: Expr | None


@dataclass(eq=False)
class If(Step):
    condition: Expr
    then: list[Step]
    otherwise: list[Step]


@dataclass(eq=False)
class Repeat(Step):
    body: list[Step]
    times: Expr | None
    while_: Expr | None
    until: Expr | None


@dataclass(eq=False)
class Turns(Repeat):
    first: Expr | None
    where: Expr | None


@dataclass(eq=False)
class For(Step):
    local: Local | None  # None for `each`, which binds `me`
    source: Expr
    body: list[Step]


@dataclass(eq=False)
class Offer(Step):
    menu: Menu
    arguments: tuple[Expr, ...]
    by: Expr | None
    times: Amount | None
    prompt: Template | None
    if_none: list[Step] | None


@dataclass(eq=False)
class Pick(Step):
    result: LocalValue
    source: Expr
    say: Template | None
    if_none: list[Step] | None


@dataclass(eq=False)
class Choose(Pick):
    by: Expr | None
    count: Amount | None
    prompt: Template | None


@dataclass(eq=False)
class Random(Pick):
    pass
