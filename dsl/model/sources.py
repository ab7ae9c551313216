"""Which zones an expression can give, or hold cards from, whatever the state of the game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from dsl.builtins import Builtin, Gives
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t

Zones = frozenset[x.Store] | None  # None if it could be any


class Sources:
    def __init__(self, procedures: Iterable[s.Procedure]) -> None:
        self._found: dict[int, tuple[x.Expr, Zones]] = {}  # by `id`, since hashing an expression walks all of it
        for step in (step for procedure in procedures for step in s.walk(procedure.steps)):
            if isinstance(step, s.Let):
                self.zones(step.value)  # In the file's order, so that a long chain of names needs no deep recursion.

    def zones(self, expr: x.Expr) -> Zones:
        if id(expr) not in self._found:
            self._found[id(expr)] = expr, self._traced(expr)
        return self._found[id(expr)][1]

    def _traced(self, expr: x.Expr) -> Zones:
        match expr:
            case x.Place() | x.Family():
                return frozenset({expr.store}) if isinstance(expr.store, x.Zone) else None
            case x.LocalValue():
                origin = expr.local.value or expr.local.source
                # A card may have moved since it was named.
                return self.zones(origin) if origin and t.ZONE in (expr.type, expr.type.item) else None
            case x.Contents(zone=part) | x.Map(item=part) | x.Flatten(inner=part):
                return self.zones(part)
            case x.Item() | x.Filter() | x.Sorted() | x.Without():
                return self.zones(expr.source)
            case x.Join() | x.ListOf():
                return self._together(*expr.children())
            case x.Conditional():
                return self._together(expr.then, expr.otherwise)
            case x.Use():
                return self.zones(expr.definition.body)
            case x.Call(builtin=Builtin.FACE_UP | Builtin.FACE_DOWN | Builtin.NEIGHBOURS) if expr.type.is_list:
                return self.zones(expr.arguments[0])
            case x.Call():
                if expr.builtin.gives == Gives.ONE_OF_ITS_LISTS:
                    return self._together(*expr.arguments)
                return self.zones(expr.arguments[0]) if expr.builtin.gives == Gives.BY_POSITION else None
            case (
                x.Literal() | x.OptionValue() | x.Me() | x.AttributeOf() | x.Operation() | x.Range() | x.Contains()
                | x.Groups() | x.HasFace()
            ):  # fmt: skip
                return None
            case _:
                assert_never(expr)

    def _together(self, *parts: x.Expr) -> Zones:
        found = [zones for zones in map(self.zones, parts) if zones is not None]
        return frozenset[x.Store]().union(*found) if len(found) == len(parts) else None
