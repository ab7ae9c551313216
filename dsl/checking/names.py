"""What names mean: the game's shared namespace, and the scope at one place in the file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import assert_never

from dsl.codes import Code
from dsl.diagnostics import Report, Span
from dsl.model import expressions as x
from dsl.model.steps import Procedure, Step
from dsl.model.types import Enumeration, Type
from dsl.reading.nodes import Node, Scalar


@dataclass(eq=False)
class Value:
    """A kind or attribute value. Several attributes may share one."""

    name: str
    span: Span
    within: list[Enumeration]


@dataclass(eq=False)
class Written:
    """A definition, score pad, phase or menu as written. It is checked once for each set of argument types."""

    name: str
    span: Span
    parameters: list[Scalar]
    node: Node
    is_pad: bool = False


@dataclass(eq=False)
class Broken:
    """A name whose declaration has been reported, so that its uses need not be."""

    name: str
    span: Span


Replaced = Callable[[Span, tuple[x.Expr, ...] | None, x.Expr | None], Step | None]
Meaning = Value | Written | Broken | x.Store | x.Option


def _role(meaning: Meaning) -> str:
    match meaning:
        case Value():
            return "a kind of card" if meaning.within[0].name == "kind" else f"a value of `{meaning.within[0].name}`"
        case Written():
            return "a score pad" if meaning.is_pad else "a definition"
        case x.Option():
            return "an option"
        case x.Store() | Broken():
            return "a zone" if isinstance(meaning, x.Zone) else "a variable"
        case _:
            assert_never(meaning)


class Names:
    """The one namespace of kinds, values, zones, variables, options, definitions and score pads."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.meanings: dict[str, Meaning] = {}
        self.layers: dict[str, int] = {}
        self.upcoming: set[str] = set()  # declared in the file, though perhaps not yet read
        self.ended: set[str] = set()  # given by steps, and known only to the steps after them
        self.used: set[object] = set()
        self.references: list[tuple[Span, Span]] = []  # each use with its declaration, for editors

    def declare(self, key: Scalar, meaning: Meaning) -> None:
        earlier = self.meanings.setdefault(meaning.name, meaning)
        self.layers.setdefault(meaning.name, key.layer)
        if earlier is meaning:
            return
        if isinstance(earlier, Value) and isinstance(meaning, Value) and earlier.within[0].name != "kind":
            earlier.within += meaning.within
        elif not isinstance(earlier, Broken):
            message = f"`{meaning.name}` is already the name of {_role(earlier)}"
            help = "rename one of the two"
            if any(isinstance(each, Value) and each.within[0].name == "kind" for each in (earlier, meaning)):
                help += f"; the kind could be `card_{meaning.name}`, and its `name` is what players see"
            self.report.error(Code.NAME_TAKEN, key.span, message, help, [f"the other is at {earlier.span}"])
            self.meanings[meaning.name] = Broken(meaning.name, meaning.span)

    def refer(self, span: Span, meaning: object, declared: Span) -> None:
        self.used.add(meaning)
        self.references.append((span, declared))


@dataclass(eq=False)
class Needs:
    """What a definition or procedure relies on its caller for."""

    me: list[tuple[Span, str]] = field(default_factory=list)  # where it needs somebody acting, and the word there
    calls: list[tuple[Procedure | str, bool]] = field(default_factory=list)  # callee, and whether it is given an actor
    ends: list[tuple[str, Span]] = field(default_factory=list)


@dataclass(eq=False)
class Past:
    """What a trigger reads of a card that has left a zone. It is worked out before the card moves."""

    card: x.Local
    names: dict[x.Expr, x.Local] = field(default_factory=dict)

    def recall(self, expr: x.Expr) -> x.Expr:
        local = self.names.setdefault(expr, x.Local(expr.span.text, expr.span, expr.type))
        return x.LocalValue(expr.span, expr.type, local)


@dataclass(frozen=True)
class Scope:
    needs: Needs = field(default_factory=Needs)
    locals: dict[str, x.Local] = field(default_factory=dict)
    acting: bool = False  # set by an enclosing `each`, `turns` or `by`
    base: Node | None = None  # what a variant replaced here
    players: int | None = None  # known only for questions asked of a game in play
    outcome: bool = False  # whether `winners` and its like may be read
    in_ability: bool = False
    past: Past | None = None
    replaced: Replaced | None = None  # inside an `instead`: makes the step for `run base`

    def with_local(self, *added: x.Local) -> Scope:
        return replace(self, locals=self.locals | {local.name: local for local in added})

    def with_actor(self) -> Scope:
        return replace(self, acting=True)

    def me(self, span: Span, word: str, type: Type) -> x.Me:
        if not self.acting:
            self.needs.me.append((span, word))
        return x.Me(span, type)
