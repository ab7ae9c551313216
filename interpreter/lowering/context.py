"""The parts of the expression compiler, which call on one another."""

from __future__ import annotations

from collections.abc import Callable

from dsl.model import expressions as x
from interpreter.lowering import ir
from interpreter.lowering.builder import Builder
from interpreter.lowering.cardsets import CardSets
from interpreter.lowering.environment import Env
from interpreter.lowering.facing import Facing
from interpreter.lowering.grids import Grids
from interpreter.lowering.layout import Layout
from interpreter.lowering.lists import Lists
from interpreter.lowering.melds import Melds
from interpreter.lowering.ordering import Ordering
from interpreter.lowering.outcome import Outcome
from interpreter.lowering.scalars import Scalars
from interpreter.lowering.summaries import Summaries


class Context:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.b = Builder(layout.rules.span)
        self.scalars = Scalars(self)
        self.lists = Lists(self)
        self.sets = CardSets(self)
        self.summaries = Summaries(self)
        self.ordering = Ordering(self)
        self.melds = Melds(self)
        self.facing = Facing(self)
        self.grids = Grids(self)
        self.outcome = Outcome(self)

    def function(
        self, parameters: list[ir.Bounds], body: Callable[..., ir.Int | list[ir.Int | ir.List]], name: str = ""
    ) -> ir.Function:
        function = ir.Function(self.b.number(), [self.b.temp(bounds) for bounds in parameters], name=name)
        with self.b.apart(function.body):
            result = body(*function.parameters)
            if isinstance(result, list):
                self.b.emit(ir.Result(result))
            else:
                function.bounds = result.bounds
                self.b.emit(ir.Return(result))
        return function

    def values(self, exprs: list[x.Expr], env: Env) -> list[ir.Int | ir.List]:
        """Values for the host: a number or a list each, and for a list of lists its pool as well."""
        values: list[ir.Int | ir.List] = []
        for expr in exprs:
            if expr.type.is_list:
                stored = self.lists.stored(expr, env)
                values += [stored.items, stored.pool] if stored.pool else [stored.items]
            else:
                values.append(self.scalars.of(expr, env))
        return values
