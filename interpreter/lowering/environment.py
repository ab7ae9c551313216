"""What local names stand for while an expression is lowered."""

from __future__ import annotations

from dataclasses import dataclass, field

from dsl.model import expressions as x
from interpreter.lowering import ir


@dataclass(frozen=True)
class Stored:
    """A list in memory. In a list of lists, each item says which stretch of `pool` it is."""

    items: ir.List
    pool: ir.List | None = None
    cards: ir.Set | None = field(default=None, kw_only=True)  # the same cards as a set, if that is at hand


@dataclass(frozen=True)
class Lazy:
    """An expression not yet worked out, so that each use can take the cheapest way."""

    expr: x.Expr
    env: Env


@dataclass(frozen=True)
class Group:
    """A set of cards. As one list of a `group_by`, they are alike in an attribute and keep the order of `source`."""

    cards: ir.Set
    source: Lazy | None = None
    attribute: x.Attribute | None = None


@dataclass(frozen=True)
class InSlots:
    """A step's local: one slot, or two for a list of lists."""

    slots: list[ir.Slot]


Value = ir.Int | Stored | Lazy | Group


@dataclass(frozen=True)
class Env:
    me: ir.Int  # -1 where nobody is acting
    locals: dict[x.Local, Value | InSlots] = field(default_factory=dict)

    def bind(self, local: x.Local, value: Value | InSlots) -> Env:
        return Env(self.me, self.locals | {local: value})

    def acting(self, me: ir.Int) -> Env:
        return Env(me, self.locals)
