"""Follows what everyone knows through the steps, until nothing more is lost."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.callgraph import CallGraph
from dsl.model.memory import Part
from dsl.secrecy.changes import Changes
from dsl.secrecy.effects import Effects
from dsl.secrecy.questions import Questions
from dsl.secrecy.signs import is_everyone
from dsl.secrecy.values import (
    PUBLIC,
    Facts,
    Known,
    is_own_cards,
    own,
    wholes,
)


class Flow(Changes, Questions):
    """`hidden_start` is for a position that was set out, whose hidden cards and variables nobody saw."""

    def __init__(self, graph: CallGraph, hidden_start: bool, also_hidden: frozenset[x.Store]) -> None:
        super().__init__(graph, hidden_start, also_hidden)
        self._enter(self._procedure, [], Facts({}, self._from_the_start))
        self._settle()

    @property
    def ever_secret(self) -> frozenset[x.Store]:
        """The variables."""
        return (self._from_the_start | self.effects[self.rules.procedures[0]].hides) - self.values.all_zones

    def _settle(self) -> None:
        secret_steps = -1
        while self._follow_held_cards() or secret_steps != len(self.control.secret):
            secret_steps = len(self.control.secret)
            self._waiting |= dict.fromkeys(self.entries)
            while self._waiting:
                self._follow(self._waiting.popitem()[0])

    def _follow_held_cards(self) -> bool:
        """Everyone can tell which card a variable holds only if it stays in sight. Gives whether any is lost."""
        changed = False
        for variable, before in self.values.held.items():
            known = self.effects[self.rules.procedures[0]].on(before.either(self._stored.get(variable, before)))
            known = Known(True, known.value and known.zones <= self.values.in_sight, True, known.zones)
            if known != before:
                self.values.hold(variable, known)
                changed = True
        return changed

    def _follow(self, procedure: s.Procedure) -> None:
        self._procedure, facts, effects = procedure, self.entries[procedure], self.effects[procedure]
        if procedure is self.graph.dispatcher:
            for trigger in self.rules.triggers:
                arguments = [
                    effects.on(known) if local.type == t.CARD else known
                    for local, known in zip(trigger.body.parameters, self.events.arguments(trigger), strict=True)
                ]
                self._enter(trigger.body, arguments, facts.acting(facts.me and trigger not in self.events.hidden))
                self.effects[procedure] |= self.effects[trigger.body]
            self._enter(procedure, [], replace(facts, secret=facts.secret | self.effects[procedure].hides))
        else:
            self._follow_steps(procedure, facts)
        if self.effects[procedure] != effects:
            again = [
                procedure,
                *self.graph.callers[procedure],
                *([self.graph.dispatcher] if self.rules.triggers else []),
            ]
            self._waiting |= dict.fromkeys(each for each in again if each in self.entries)

    def _follow_steps(self, procedure: s.Procedure, facts: Facts) -> None:
        starting, ending = (
            frozenset(v for v in self._variables if procedure.role == "phase" and v.is_reset_at(procedure.name, event))
            for event in ("starts", "ends")
        )
        forgiven = frozenset(variable for variable in starting if self._forgives and not variable.expiry)
        facts = self._apply(Effects(writes=starting | ending), replace(facts, secret=facts.secret - forgiven), None)
        triggers, resting = self.graph.around(procedure), facts
        self.events.fire([trigger for trigger in triggers if trigger.event == "starts"], facts)
        if triggers:
            anywhere = replace(facts, secret=facts.secret | self.effects[procedure].hides)
            self._enter(self.graph.dispatcher, [], anywhere)
            resting = self._apply(self.effects[self.graph.dispatcher], facts, None)
        self.during[procedure] = resting
        facts = resting if any(trigger.event == "starts" for trigger in triggers) else facts
        after = self._steps(procedure.steps, facts)
        inside = list(s.walk(procedure.steps))
        if triggers and any(
            isinstance(step, s.End) or any(self.graph.escaping[callee] for callee in self.graph.run_by(step))
            for step in inside
        ):
            after = after.either(self._apply(self.effects[procedure], facts, None))
        self.events.fire([trigger for trigger in triggers if trigger.event != "starts"], after)

    def _step(self, step: s.Step, facts: Facts) -> Facts:
        match step:
            case s.Move():
                return self._move(step, facts)
            case s.Deal():
                return self._deal(step, facts)
            case s.Fire():
                values = [self.read(value, facts) for value in step.values]
                me = self._actor(step.player, facts)
                self.events.fire(self.graph.fired_by(step), facts.acting(me), values)
                return self._call(step, self.graph.run_by(step), [], facts, me)
            case s.Shuffle():
                zones = self.read(step.zones, facts)
                self._unless(zones.size, step)
                return self._apply(Effects(mixes=wholes(zones.zones)), facts, step)
            case s.Reveal():
                return self._reveal(step, facts)
            case s.Tell():
                test = self.read(step.test, facts.bind(step.each, Known(size=True, faces=True)))
                self._unless(self._is_public(facts, step.to, step.cards) and test.value, step)
                return facts
            case s.Set():
                return self._set(step, facts)
            case s.Let():
                return self._bind(facts, step.local, step.local.type, self.read(step.value, facts))
            case s.Run():
                arguments = [self.read(argument, facts) for argument in step.arguments]
                return self._call(step, [step.procedure], arguments, facts, self._actor(step.player, facts))
            case s.RunEffect():
                card = self.read(step.card, facts)
                self._unless(card.faces, step)
                return self._call(step, self.graph.called_by(step), [card], facts, self._actor(step.player, facts))
            case s.Group():
                return self._steps(step.steps, facts)
            case s.End():
                return facts
            case s.Win():
                self.read(step.players, facts)
                return facts
            case s.Say():
                self._unless(self._is_public(facts, step.to), step)
                self._read_text(step.text, facts)
                return facts
            case s.If():
                self._unless(self._is_public(facts, step.condition), step)
                return self._steps(step.then, self.values.assuming(step.condition, facts)).either(
                    self._steps(step.otherwise, facts)
                )
            case s.Repeat():
                return self._repeat(step, facts)
            case s.For():
                return self._for(step, facts)
            case s.SealedOffer():
                return self._sealed_offer(step, facts)
            case s.Offer():
                return self._offer(step, facts)
            case s.Choose() | s.Random():
                return self._pick(step, facts)
            case _:
                assert_never(step)

    def _repeat(self, step: s.Repeat, facts: Facts) -> Facts:
        self._unless(self._is_public(facts, step.times), step, may_be_seen=False)
        head, first, where = facts, True, None
        if isinstance(step, s.Turns):  # Each turn's event names its player.
            first, where = self._actor(step.first, facts), step.where
            head = facts.acting(True).bind((step, Part.PLAYER), PUBLIC)
        while True:
            head = self._head(step, head)
            if isinstance(step, s.Turns) and not self._is_public(head, step.next):
                first = False
                self.dependent.add(step)
            followed = self._is_public(head.acting(first) if where else head, where)
            goes_on = self._is_public(replace(head, me=head.me and first and followed), step.while_)
            after = self._steps(step.body, head)
            ends = self._is_public(after, step.until)
            self._unless(goes_on and ends and (followed or not step.times), step)
            if not followed:
                self.dependent.add(step)
            if not self._looped(step, head, after):
                return self._leave(facts, head)

    def _for(self, step: s.For, facts: Facts) -> Facts:
        items = self.read(step.source, facts)
        self._unless(items.size, step, may_be_seen=False)
        head = self._bind(facts, (step, Part.ITEMS), step.source.type, items)
        if step.local is None:
            head = head.acting(items.value).bind((step, Part.PLAYER), items.item)
        # Once every player has had a pass, what was shown of each one's own share is known of all shares.
        sealed = [key for key in facts.names if isinstance(key, x.Local) and key.per_player and key in self._cards]
        nested = any(own(local) in facts.names for local in sealed)
        if step.local or nested or not (is_everyone(step.source) and items.value):
            sealed = []
        for local in sealed:
            head = self._bind(head, (step, local), local.type, replace(PUBLIC, pick=facts.names[local].pick))
            head = self._bind(head, ("to come", local), local.type, facts.names[local])
            if local.source and is_own_cards(local.source):
                self._apart.add(local)
        while True:
            head = inner = self._head(step, head)
            if step.local:
                rest = head.names[step, Part.ITEMS]
                inner = self._bind(head, step.local, step.local.type, rest if step.local.type.is_list else rest.item)
            for local in sealed:
                inner = replace(self._bind(inner, own(local), local.type, head.names["to come", local]), in_turn=True)
            after = self._steps(step.body, inner)
            for local in sealed:
                after = after.bind((step, local), after.names[step, local].either(after.names[own(local)]))
            if not self._looped(step, head, self._leave(head, after)):
                break
        for local in sealed:
            head = head.bind(local, head.names[step, local])
        return self._leave(facts, head)
