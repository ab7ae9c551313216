"""Where the cards or zones that an expression gives come from. One walk finds all that the later stages ask."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import assert_never

from dsl.builtins import Gives
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t


class Selection(IntEnum):
    """What onlookers can tell about which cards these are. Each tells less than the one before."""

    BY_POSITION = 0  # they see where each one lay
    AS_PICKED = 1  # they do not, but know that these are the cards just picked
    UNSEEN = 2


@dataclass(frozen=True)
class Source:
    """The defaults assume the worst."""

    zones: frozenset[x.Store] | None = None  # the zones that it gives, or holds cards from; None if it could be any
    selection: Selection = Selection.UNSEEN
    picks: frozenset[x.Local] | None = None  # the picks of cards that it reads; None if a parameter hides which
    only_picks: bool = False  # whether it gives nothing but cards that were picked


class Sources:
    def __init__(self, procedures: Iterable[s.Procedure]) -> None:
        self._found: dict[int, tuple[x.Expr, Source]] = {}  # by `id`, since hashing an expression walks all of it
        for step in (step for procedure in procedures for step in s.walk(procedure.steps)):
            for expr in step.reads():
                self.of(expr)  # In the file's order, so that a long chain of names needs no deep recursion.

    def of(self, expr: x.Expr) -> Source:
        if id(expr) not in self._found:
            picks = [self.of(child).picks for child in expr.children()]
            if isinstance(expr, x.LocalValue) and t.CARD in (expr.type, expr.type.item):
                origin = expr.local.value or expr.local.source
                behind = self.of(origin).picks if origin else None
                picks.append(frozenset({expr.local}) if expr.local.picked else behind)
            known = [each for each in picks if each is not None]
            whole = frozenset[x.Local]().union(*known) if len(known) == len(picks) else None
            self._found[id(expr)] = expr, replace(self._traced(expr), picks=whole)
        return self._found[id(expr)][1]

    def _traced(self, expr: x.Expr) -> Source:
        match expr:
            case x.Place() | x.Family():
                return Source(frozenset({expr.store})) if isinstance(expr.store, x.Zone) else Source()
            case x.Contents():
                return Source(self.of(expr.zone).zones, Selection.BY_POSITION)
            case x.LocalValue():
                return self._named(expr.local)
            case x.Item():
                return self.of(expr.source)
            case x.Map():
                return self.of(expr.item)
            case x.Filter() | x.Sorted() | x.Without():
                return replace(self.of(expr.source), selection=Selection.UNSEEN)
            case x.Flatten():
                return replace(self.of(expr.inner), only_picks=False)
            case x.Join() | x.ListOf():
                return self._together(*expr.children())
            case x.Conditional():
                return replace(self._together(expr.then, expr.otherwise), only_picks=False)
            case x.Use():
                body = self.of(expr.definition.body)
                return Source(body.zones, Selection.UNSEEN if expr.arguments else body.selection)
            case x.Call():
                return self._called(expr)
            case (
                x.Literal() | x.OptionValue() | x.Me() | x.AttributeOf() | x.Operation() | x.Range() | x.Contains()
                | x.Groups()
            ):  # fmt: skip
                return Source()
            case _:
                assert_never(expr)

    def _called(self, call: x.Call) -> Source:
        match call.builtin.gives:
            case Gives.BY_POSITION:
                return self.of(call.arguments[0])
            case Gives.ONE_OF_ITS_LISTS:
                return replace(self._together(*call.arguments), only_picks=False)
            case Gives.COMPUTED | Gives.NO_REPEATS | Gives.SIZE | Gives.SHORTHAND:
                return Source()
            case _:
                assert_never(call.builtin.gives)

    def _named(self, local: x.Local) -> Source:
        origin = local.value or local.source
        found = self.of(origin) if origin else Source(selection=Selection.AS_PICKED)
        if t.ZONE not in (local.type, local.type.item):
            found = replace(found, zones=None)  # A card may have moved since it was named.
        if not local.picked:
            return found
        seen = Selection.BY_POSITION if local.blind else Selection.AS_PICKED
        return replace(found, selection=Selection.UNSEEN if local.secret else seen, only_picks=True)

    def _together(self, *parts: x.Expr) -> Source:
        found = [self.of(part) for part in parts]
        zones = [each.zones for each in found if each.zones is not None]
        return Source(
            frozenset[x.Store]().union(*zones) if len(zones) == len(found) else None,
            max((each.selection for each in found), default=Selection.BY_POSITION),
            only_picks=all(each.only_picks for each in found),
        )
