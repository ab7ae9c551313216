"""A whole checked game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from dsl.diagnostics import Diagnostic, Span
from dsl.model.expressions import Attribute, Constant, Definition, Expr, Local, Option, Teams, Variable, Zone
from dsl.model.help import Help
from dsl.model.steps import Menu, Procedure
from dsl.model.types import Enumeration
from dsl.reading.nodes import Node

if TYPE_CHECKING:
    from dsl.secrecy import Secrecy


@dataclass(frozen=True)
class Stock:
    """Copies of a face that begin in one zone."""

    zone: Zone
    copies: dict[int, int]  # by number of players. In a zone that each player has, they are shared out evenly.
    key: int = 0  # which one, from 0, if there are several


@dataclass(eq=False)
class Face:
    """What is printed on a card. Cards with the same face cannot be told apart."""

    kind: str
    span: Span = field(repr=False)
    data: dict[str, Constant] = field(repr=False)  # every plain attribute, `kind` too
    written: dict[str, Node] = field(repr=False)  # its attributes and texts as the file has them
    name: str = ""
    rules_text: str = field(default="", repr=False)
    image: str = field(default="", repr=False)
    back: str = field(default="", repr=False)
    stock: list[Stock] = field(default_factory=list, repr=False)
    marks: tuple[str, ...] = ()  # what tells it from others of its kind
    marked_by: tuple[str, ...] = field(default=(), repr=False, kw_only=True)  # the attributes that the marks give
    formulas: dict[str, Definition] = field(default_factory=dict, repr=False)
    effects: dict[str, Procedure] = field(default_factory=dict, repr=False)

    @property
    def text(self) -> str:
        """How moves and examples write it: `crab black`."""
        return " ".join((self.kind, *self.marks))

    def copies(self, players: int) -> int:
        return sum(stock.copies[players] for stock in self.stock)


@dataclass(eq=False)
class Trigger:
    """Its expressions are worked out at the event, as the player whom that concerns. Its body runs later."""

    # "enters", "leaves", "starts", "ends", "taken" or "changes". A `whenever` waits for "holds", which the one trigger
    # on "check" fires once no action or other trigger is running.
    event: str
    subject: str  # the name of the zone, phase, action or variable
    body: Procedure  # tests `when` itself
    given: tuple[Local, ...] = ()  # the event's values, unless they are the parameters of `of`
    of: Procedure | None = None  # the one phase or action that it is for, if it takes their arguments
    listener: Local | None = None  # It runs once for each item of this name's `source`.
    condition: Expr | None = None
    player: Expr | None = None  # who acts in it, if not the player concerned
    arguments: tuple[Expr, ...] = ()  # for the body's parameters

    def reads(self) -> list[Expr]:
        parts = (self.listener and self.listener.source, self.condition, self.player, *self.arguments)
        return [part for part in parts if part]


@dataclass(frozen=True)
class Ranking:
    key: Expr
    highest: bool


@dataclass(frozen=True)
class Winner:
    rankings: tuple[Ranking, ...] = ()
    condition: Expr | None = None
    team: Expr | None = None
    payoff: Expr | None = None


@dataclass(eq=False)
class Rules:
    name: str
    by: str
    about: str
    span: Span = field(repr=False)
    players: range
    options: dict[str, Option] = field(repr=False)
    attributes: dict[str, Attribute] = field(repr=False)  # `kind` first
    kinds: Enumeration = field(repr=False)
    faces: list[Face] = field(repr=False)
    zones: dict[str, Zone] = field(repr=False)
    variables: dict[str, Variable] = field(repr=False)
    definitions: dict[str, Definition] = field(repr=False)  # those without parameters
    pads: dict[str, Definition] = field(repr=False)
    menus: list[Menu] = field(repr=False)
    procedures: list[Procedure] = field(repr=False)  # `game` first
    triggers: list[Trigger] = field(repr=False)
    winner: Winner = field(repr=False)
    invariants: dict[str, Definition] = field(repr=False)
    metrics: dict[str, Definition] = field(repr=False)
    estimate: Definition | None = field(repr=False)
    horizon: str | None = field(repr=False)
    examples: Node | None = field(repr=False)
    # Checks a further expression about a game for so many players. Raises RulesError.
    question: Callable[[Node, int], Definition] = field(repr=False)
    secrecy: Secrecy = field(init=False, repr=False)
    warnings: list[Diagnostic] = field(default_factory=list, repr=False)
    card_variables: dict[str, Variable] = field(default_factory=dict, repr=False)
    modified: dict[str, Definition] = field(default_factory=dict, repr=False)  # attributes' values in play, of a card
    auras: dict[str, Definition] = field(default_factory=dict, repr=False)  # by title: whether each changes anything
    setup: Procedure | None = field(default=None, repr=False)
    help: Help = field(default_factory=Help, repr=False)
    teams: Teams | None = field(default=None, repr=False)

    @property
    def zone_parts(self) -> list[Zone]:
        """The zones, and then the face-up parts of those that have one."""
        return [*self.zones.values(), *(zone.up for zone in self.zones.values() if zone.up)]
