"""What the analysis keeps while it follows the steps, and the operations that all kinds of step share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import replace

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.callgraph import CallGraph
from dsl.secrecy.control import Control
from dsl.secrecy.effects import Effects
from dsl.secrecy.events import Events
from dsl.secrecy.values import (
    PUBLIC,
    Facts,
    Known,
    Values,
    Zones,
    holds_cards,
)


class Following(ABC):
    def __init__(self, graph: CallGraph, hidden_start: bool, also_hidden: frozenset[x.Store]) -> None:
        self.graph, self.rules = graph, graph.rules
        self.values, self.control = Values(graph.rules), Control(graph)
        self.known: dict[int, Known] = {}  # of each expression that a step reads, by `id`
        self.before: dict[s.Step | s.Action, Facts] = {}
        self.during: dict[s.Step | s.Procedure, Facts] = {}  # wherever play rests inside it
        self.dependent: set[s.Step] = set()  # what these do, or whether they ask, depends on a secret
        self.entries: dict[s.Procedure, Facts] = {}
        self.effects = dict.fromkeys(graph.callees, Effects())
        self.events = Events(self)
        self.written: dict[x.Store, Zones] = {}  # where the cards lie that a variable is set on, or set to
        self._variables = (*self.rules.variables.values(), *self.rules.card_variables.values())
        self._lasting = frozenset[x.Store](variable for variable in self._variables if variable.lasts)
        self._stored: dict[x.Store, Known] = {}
        for variable in self.rules.variables.values() if self.values.has_twins and not hidden_start else ():
            if holds_cards(variable.type):
                self.values.hold(variable, PUBLIC)
        stores = (*self._variables, *self.rules.zone_parts)
        hidden = frozenset(each for each in stores if each.visible != "all") | also_hidden
        self._forgives = not hidden_start  # Play may have started past the step that makes something public again.
        self._from_the_start: frozenset[x.Store] = hidden if hidden_start else frozenset()
        self._cards: set[Hashable] = set()  # the keys of names that hold cards
        self._apart: set[x.Local] = set()  # sealed choices in which each picks from their own zones
        self._heads: dict[s.Step, Facts] = {}
        self._waiting: dict[s.Procedure, None] = {}
        self._procedure = self.rules.procedures[0]

    def follow_again(self, procedure: s.Procedure) -> None:
        if procedure in self.entries:
            self._waiting[procedure] = None

    def _enter(self, procedure: s.Procedure, arguments: list[Known], facts: Facts) -> None:
        entry = Facts({}, facts.secret, facts.me)
        for local, known in zip(procedure.parameters, arguments, strict=True):
            entry = self._bind(entry, local, local.type, known)
        if (merged := entry.either(self.entries.get(procedure, entry))) != self.entries.get(procedure):
            self.entries[procedure] = merged
            self._waiting[procedure] = None

    def _bind(self, facts: Facts, key: Hashable, type: t.Type, known: Known) -> Facts:
        if holds_cards(type):
            self._cards.add(key)
        return facts.bind(key, known)

    def _apply(self, effects: Effects, facts: Facts, step: s.Step | None) -> Facts:
        if step in self.control.secret:
            effects = effects._replace(hides=effects.hides | effects.writes)
        effects = effects._replace(hides=effects.hides | (effects.mixes - self.values.in_sight))
        self.effects[self._procedure] |= effects
        names = {key: effects.on(known) if key in self._cards else known for key, known in facts.names.items()}
        return replace(facts, names=names, secret=facts.secret | effects.hides)

    def read(self, expr: x.Expr | None, facts: Facts) -> Known:
        if expr is None:
            return PUBLIC
        known = self.values.of(expr, facts)
        self.known[id(expr)] = known.either(self.known.get(id(expr), known))
        return known

    def _read_text(self, text: x.Template | None, facts: Facts) -> None:
        for value in text.values if text else ():
            self.read(value, facts)

    def _is_public(self, facts: Facts, *exprs: x.Expr | None) -> bool:
        found = [self.read(expr, facts).value for expr in exprs]
        return all(found)

    def _unless(self, proved: bool, step: s.Step, may_be_seen: bool = True) -> None:
        if not proved:
            self.dependent.add(step)
            self.control.depends_on_secret(step, may_be_seen)

    def _note(self, table: dict[s.Step | s.Procedure, Facts], step: s.Step, facts: Facts) -> None:
        table[step] = facts.either(table.get(step, facts))

    def _steps(self, steps: list[s.Step], facts: Facts) -> Facts:
        """What is known afterwards. Steps that leave count as if they went on, which only loses more."""
        inner = facts
        for step in steps:
            self.before[step] = inner
            inner = self._step(step, inner)
        return replace(facts, names={key: inner.names[key] for key in facts.names}, secret=inner.secret)

    def _actor(self, player: x.Expr | None, facts: Facts) -> bool:
        return self._is_public(facts, player) if player else facts.me

    def _call(
        self, step: s.Step, callees: Iterable[s.Procedure], arguments: list[Known], facts: Facts, me: bool
    ) -> Facts:
        effects = Effects()
        for callee in callees:
            self._enter(callee, arguments, facts.acting(me))
            effects |= self.effects[callee]
        after = self._apply(effects, facts, step)
        self._note(self.during, step, after)
        return after

    def _looped(self, step: s.Step, facts: Facts, after_pass: Facts) -> bool:
        """Takes in what a pass of a loop has lost. Gives whether that needs another pass."""
        self._heads[step] = facts.either(after_pass)
        return self._heads[step] != facts

    def _head(self, step: s.Step, facts: Facts) -> Facts:
        return facts.either(self._heads.get(step, facts))

    def _leave(self, outer: Facts, inner: Facts) -> Facts:
        return replace(outer, names={key: inner.names[key] for key in outer.names}, secret=inner.secret)

    @abstractmethod
    def _step(self, step: s.Step, facts: Facts) -> Facts: ...
