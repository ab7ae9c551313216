"""Checks triggers and triggered abilities: what sets each off, who is listening, and what it is told."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from dsl import format
from dsl.checking import build
from dsl.checking.abilities import Ability
from dsl.checking.fitting import read
from dsl.checking.names import Past
from dsl.codes import Code
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.rules import Trigger
from dsl.reading.nodes import Scalar

if TYPE_CHECKING:
    from dsl.checking.procedures import Procedures

_MY = r"(?:(?P<my>my) +)?"
_EVENTS = (
    re.compile(rf"(?:(?:a )?card|(?P<this>this)) (?P<event>enters|leaves) +{_MY}(?P<subject>\S+)"),
    re.compile(rf"(?:phase )?{_MY}(?P<subject>[^\s(]+(?:\(.*\))?) +(?P<event>starts|ends)"),
    re.compile(rf"(?:action )?{_MY}(?P<subject>.+?) +is (?P<event>taken)"),
    re.compile(rf"(?:(?P<this>this)\.|card\.|{_MY})(?P<subject>\S+) +(?P<event>changes)(?: +from +(?P<old>\S+))?"),
)


@dataclass(eq=False)
class _Event:
    ability: Ability
    word: str
    subject: str = ""
    is_mine: bool = False  # only the cards of the player concerned listen
    is_own: bool = False  # only the card concerned listens
    card: x.Local | None = None
    old: x.Local | None = None


@dataclass(eq=False)
class _Made:
    ability: Ability
    trigger: Trigger
    values: dict[x.Local, x.Expr]  # each name that its steps may use, with its value at the event
    past: Past | None


class Triggers:
    def __init__(self, procedures: Procedures) -> None:
        self.procedures, self.declared, self.checker = procedures, procedures.declared, procedures.checker
        self.report, self.shapes = procedures.report, procedures.shapes
        self.written: list[Ability] = []
        self._with_arguments: list[_Event] = []
        self._made: list[_Made] = []
        self._watched: set[str] = set()
        self._names: Counter[str] = Counter()
        self._check: Trigger | None = None

    def declare(self) -> None:
        for ability in self.written:
            event = self._event(ability) if ability.sort == "after" else _Event(ability, "holds")
            if event and ability.names:
                self._with_arguments.append(event)
            elif event:
                self._make(event)

    def meet(self, procedure: s.Procedure, arguments: tuple[x.Local, ...]) -> None:
        """A trigger that names arguments is checked for each phase or action, since their types may differ."""
        for event in self._with_arguments:
            ability, role = event.ability, "action" if event.word == "taken" else "phase"
            if (role, event.subject) != (procedure.role, procedure.name):
                continue
            if ability.fits(ability.keys["after"].span, procedure.name, [each.name for each in arguments]):
                self._make(event, procedure, arguments)

    def _event(self, ability: Ability) -> _Event | None:
        after = ability.keys["after"]
        found = next(filter(None, (pattern.fullmatch(self.shapes.text(after)) for pattern in _EVENTS)), None)
        if found is None or not isinstance(after, Scalar):
            help = f"write {format.TRIGGER.keys['after'].help[:-1]}"
            help += "; for this card alone, `this enters ZONE` or `this leaves ZONE`" * bool(ability.faces)
            self.report.error(Code.UNKNOWN_EVENT, after.span, "this is not an event", help)
            return None
        parts = {name: Scalar(after.part(*found.span(name)), text) for name, text in found.groupdict().items() if text}
        event, subject = _Event(ability, found["event"], "", "my" in parts, "this" in parts), parts["subject"]
        known, what = list(self.declared.zones), "zone"
        if event.word == "changes":
            known, what = [*self.declared.variables, *self.declared.card_variables], "variable"
        elif event.word not in ("enters", "leaves"):
            known, what = list(self.procedures.written_phases), "phase"
            if event.word == "taken":
                known, what = self.procedures.action_names(), "action"
            if event.is_mine and f"my {subject.text}" in known:
                event.is_mine, subject = False, Scalar(subject.span, f"my {subject.text}")
            if subject.text not in known:
                subject, ability.names = self.declared.heading(subject)
        event.subject = self.shapes.word(subject, known, what, Code.UNKNOWN_NAME) or ""
        if event.is_own and not ability.faces:
            message, help = "no card carries this, so there is no `this`", "write `card`"
            self.report.error(Code.NOT_AVAILABLE_HERE, parts["this"].span, message, help)
        elif event.is_mine and not ability.has_holder:
            message = "`my` needs a card that lies in a player's zone"
            self.report.error(
                Code.NEEDS_PLAYER, parts["my"].span, message, "leave it out: `me` is the player concerned"
            )
        elif event.subject:
            return event if self._values(event, subject, parts.get("old")) else None
        return None

    def _values(self, event: _Event, subject: Scalar, old: Scalar | None) -> bool:
        """Gives the event its card and the old value."""
        span = event.ability.span
        variable = (self.declared.variables | self.declared.card_variables).get(event.subject)
        if event.word == "changes" and variable:
            self.declared.names.refer(subject.span, variable, variable.span)
            if variable.type.is_list or (variable.type == t.CARD and not variable.per_card):
                message = f"`{variable.name}` holds {variable.type}, whose changes cannot be watched"
                self.report.error(Code.WRONG_TYPE, subject.span, message, "watch a number or a flag beside it")
                return False
            if event.is_own and not variable.per_card:
                message, help = f"`{variable.name}` is not kept on cards", "leave out `this.`"
                self.report.error(Code.UNKNOWN_ATTRIBUTE, subject.span, message, help)
                return False
            self.shapes.name(old)
            self._watched.add(variable.name)
            event.old = x.Local(old.text if old else "the old value", old.span if old else span, variable.type)
        if event.word in ("enters", "leaves") or (event.old and variable and variable.per_card):
            event.card = x.Local("this" if event.is_own or event.ability.is_trigger else "card", span, t.CARD)
        return True

    def _make(self, event: _Event, of: s.Procedure | None = None, arguments: tuple[x.Local, ...] = ()) -> None:
        ability, span = event.ability, event.ability.span
        name = ability.key.text + (f" of {ability.faces[0].kind}" if ability.faces else "")
        self._names[name] += 1
        name += f" #{self._names[name]}" * (self._names[name] > 1)
        body = s.Procedure("trigger", name, ability.title, span)
        given = tuple(local for local in (event.card, event.old) if local)
        trigger = Trigger(event.word, event.subject, body, given, of)
        values: dict[x.Local, x.Expr] = {local: read(local) for local in given}
        for word, argument in zip(ability.names, arguments, strict=False):
            values[x.Local(word.text, word.span, argument.type)] = read(argument)
        if event.is_own and event.card:
            inside = build.is_among(ability.all_cards(), read(event.card)) if ability.zones else None
            trigger.condition = build.both(ability.is_on(read(event.card)), inside)
        elif ability.faces:
            players = build.from_the_actor(span)
            if event.is_mine:
                player = build.item_of(build.listed(build.acting(span)))
                players = build.where(player, build.compare("!=", read(player), t.NO_VALUE))
            trigger.listener = build.item_of(ability.in_order(players), "this")
            trigger.player, values[trigger.listener] = ability.holder(read(trigger.listener)), read(trigger.listener)
        player = x.Local("player", span, t.PLAYER)
        unwritten = {"card": event.card} if event.card else {}
        scope = ability.scope(*values, **unwritten, **({} if ability.is_trigger else {"player": player}))
        values[player] = build.acting(span)
        past = Past(event.card) if event.card and event.word == "leaves" else None
        self.procedures.define(body, ability.keys.get("do"), ability.keys.get("when"), replace(scope, past=past))
        self._made.append(_Made(ability, trigger, values, past))
        if ability.sort == "whenever":
            self._add_condition(ability, trigger)

    def _add_condition(self, ability: Ability, trigger: Trigger) -> None:
        this = (trigger.listener,) if trigger.listener else ()
        test = self.checker.definitions.single(ability.title, ability.span, ability.keys["whenever"], t.FLAG, this)
        if test.uses_me and not ability.faces:
            trigger.listener = build.item_of(build.from_the_actor(ability.span))
            trigger.player = read(trigger.listener)
        trigger.condition = build.use(test, trigger.player, *map(read, this))
        self.checker.names.used.update(this)
        if self._check is None:
            body = s.Procedure("trigger", "whenever", "the `whenever` rules", ability.span, is_written=False)
            self._check = Trigger("check", "", self.procedures.link(body, [s.Fire(ability.span, "holds")]))

    def watched(self, step: s.Set) -> s.Step:
        """The step, and if some trigger waits for the variable to change, the steps that tell it."""
        span, place = step.span, step.target
        if place.store.name not in self._watched:
            return step
        assert isinstance(place.store, x.Variable)
        steps: list[s.Step] = []

        def kept(name: str, value: x.Expr) -> x.Expr:
            naming, known = build.named(span, name, value)
            steps.append(naming)
            return known

        owner, key = place.owner and kept("whose", place.owner), place.key and kept("which", place.key)
        place = replace(place, owner=owner, key=key)
        values: tuple[x.Expr, ...] = (old := kept("the old value", place),)
        if key and key.type == t.CARD:
            owner, values = build.or_else(build.owner(key), build.acting(span)), (key, old)
        telling = build.branch(
            build.compare("!=", place, old), [s.Fire(span, "changes", place.store.name, values, owner)]
        )
        return s.Group(span, [*steps, s.Set(span, place, step.value), telling])

    def add_checks(self, outside_actions: Iterable[s.Procedure]) -> None:
        """Besides after an action, `whenever` is tested before a question and after a turn."""
        for procedure in outside_actions if self._check else ():
            steps = list(s.walk(procedure.steps))
            for body in (procedure.steps, *(body for step in steps for body in step.bodies())):
                asks = [(position, step) for position, step in enumerate(body) if s.Does.ASK in step.does]
                for position, step in reversed(asks):
                    body.insert(position, s.Fire(step.span, "check"))
            for step in steps:
                if isinstance(step, s.Turns):
                    step.body.append(s.Fire(step.span, "check"))

    def played(self) -> list[Trigger]:
        """In their order, once their steps have been checked."""
        made = sorted(self._made, key=lambda each: self.written.index(each.ability))
        for each in made:
            self._complete(each)
        return [each.trigger for each in made] + ([self._check] if self._check else [])

    def _complete(self, made: _Made) -> None:
        """A body is handed only the values that it uses."""
        ability, trigger, body = made.ability, made.trigger, made.trigger.body
        moved = trigger.given if ability.is_trigger and trigger.event in ("enters", "leaves") else ()
        values = {
            name: value for name, value in made.values.items() if name in self.checker.names.used or name in moved
        }
        values |= {name: value for value, name in made.past.names.items()} if made.past else {}
        for name in (name for name in values if name.type.is_list):
            message = f"`{name.name}` is {name.type}, and a trigger can be handed only single values"
            self.report.error(Code.WRONG_TYPE, name.span, message, "keep the list in a variable")
        body.parameters, trigger.arguments = tuple(values), tuple(values.values())
        if ability.is_trigger and ability.sort == "after":
            return
        # One step holds the rest, so that it can stand for a trigger of which nobody can tell whether it runs.
        if [getattr(step, "is_written", True) for step in body.steps] != [False]:
            test = trigger.condition if ability.sort == "whenever" else None
            body.steps = [
                build.branch(
                    replace(test, player=None) if isinstance(test, x.Use) else build.true(body.span), body.steps
                )
            ]
