"""What everyone knows of the triggers that an event sets off: whether they run, and with what values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.rules import Trigger
from dsl.secrecy.effects import Effects
from dsl.secrecy.values import PUBLIC, Facts, Known, Zones, parts

if TYPE_CHECKING:
    from dsl.secrecy.following import Following


class Events:
    def __init__(self, flow: Following) -> None:
        self.flow = flow
        self.hidden: set[Trigger] = set()  # nobody can tell how many of these are waiting
        self._arguments: dict[Trigger, list[Known]] = {}

    def arguments(self, trigger: Trigger) -> list[Known]:
        return self._arguments.get(trigger, [PUBLIC] * len(trigger.arguments))

    def fire(
        self,
        triggers: list[Trigger],
        facts: Facts,
        values: Sequence[Known] = (),
        afterwards: Callable[[x.Expr, Known], Known] = lambda _, known: known,
    ) -> None:
        flow = self.flow
        for trigger in triggers:
            inner, proved = replace(facts, names={**facts.names, **dict(zip(trigger.given, values, strict=True))}), True
            if trigger.listener:
                listeners = flow.read(trigger.listener.source, inner)
                inner, proved = inner.bind(trigger.listener, listeners.item), listeners.size
            proved = all([proved, flow.read(trigger.condition, inner).value, flow.read(trigger.player, inner).value])
            known = [afterwards(each, flow.read(each, inner)).given(proved) for each in trigger.arguments]
            known = list(map(Known.either, known, self._arguments.get(trigger, known)))
            if known != self._arguments.get(trigger) or not (proved or trigger in self.hidden):
                self._arguments[trigger] = known
                flow.follow_again(flow.graph.dispatcher)
            if not proved:
                self.hidden.add(trigger)
                flow.dependent.add(trigger.body.steps[0])
                flow.control.depends_on_secret(trigger.body.steps[0], may_be_seen=False)

    def moved(self, step: s.Step, cards: Known, to: Zones, effects: Effects, before: Facts, after: Facts) -> None:
        """Each card is seen to arrive, and the event names its zones and the acting player."""
        flow, in_sight = self.flow, self.flow.values.in_sight
        is_followed = step not in flow.control.secret
        is_on_top = not (isinstance(step, s.Move) and step.position)
        for trigger in flow.graph.fired_by(step):
            zone = parts(frozenset({flow.rules.zones[trigger.subject]}))
            if len(zone) > 1:
                zone &= cards.zones if trigger.event == "leaves" else to
            source, target = (zone, to) if trigger.event == "leaves" else (cards.zones, zone)
            is_seen = cards.faces or source <= in_sight or target <= in_sight
            arrived = Known(True, not target & effects.mixes or is_on_top, is_seen, target).given(is_followed)
            if trigger.event == "enters":
                self.fire([trigger], after.acting(True), [arrived])
                continue

            def afterwards(expr: x.Expr, known: Known, card: x.Local = trigger.given[0], now: Known = arrived) -> Known:
                if isinstance(expr, x.LocalValue) and expr.local is card:
                    return now
                return effects.on(known) if expr.type == t.CARD else known

            leaving = Known(True, cards.value or source <= in_sight, is_seen, source).given(is_followed)
            self.fire([trigger], before.acting(True), [leaving], afterwards)
