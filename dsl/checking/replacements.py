"""Writes `instead` abilities as steps that stand between a `run` and its phase.

Each ability has a link, which offers the event to its cards one by one and then hands it to the next link. The last
link hands it to the phase. So no card gets a second chance at one event.
"""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from dsl.builtins import Builtin
from dsl.checking import build
from dsl.checking.abilities import Ability
from dsl.checking.fitting import read
from dsl.codes import Code
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t

if TYPE_CHECKING:
    from dsl.checking.procedures import Procedures


class Replacements:
    def __init__(self, procedures: Procedures) -> None:
        self.procedures, self.checker = procedures, procedures.checker
        self._abilities: list[Ability] = []
        self._entries: dict[s.Procedure, s.Procedure] = {}

    def take(self, abilities: list[Ability]) -> None:
        self._abilities = abilities
        for ability in abilities:
            node, phases = ability.keys["instead"], self.procedures.written_phases
            name = getattr(node, "text", "").partition("(")[0].strip()
            if name not in phases and name in self.procedures.action_names():
                message, help = f"`{name}` is an action, and only a phase can be replaced", "let it `run` a phase"
                self.checker.report.error(Code.UNKNOWN_NAME, node.span, message, help)
                continue
            if re.search(r" (?:enters|leaves|changes)\b", name):
                message, help = "only a phase can be replaced", "put that step in a phase of its own, and name it here"
                self.checker.report.error(Code.UNKNOWN_NAME, node.span, message, help)
                continue
            ability.heading(phases, "phase")
            if ability.subject == "game":
                self.checker.report.error(Code.BAD_STEP, ability.keys["instead"].span, "`game` cannot be replaced")

    def entry(self, phase: s.Procedure) -> s.Procedure:
        """What a `run` of the phase calls."""
        if phase not in self._entries:
            following = phase
            for ability in reversed(self._abilities):
                if ability.subject == phase.name:
                    following = _Link(self.procedures, ability, phase, following).entry
            self._entries[phase] = following
        return self._entries[phase]


class _Link:
    def __init__(self, procedures: Procedures, ability: Ability, phase: s.Procedure, following: s.Procedure) -> None:
        self.procedures, self.checker, self.ability, self.phase = procedures, procedures.checker, ability, phase
        span, has_cards = ability.span, bool(ability.faces)
        self.arguments = tuple(
            x.Local(word.text, word.span, local.type) if word else x.Local(f"{local.name} as given", span, local.type)
            for local, word in zip_longest(phase.parameters, ability.names)
        )
        self.player = x.Local("player", span, t.PLAYER)
        self.this, self.rest = x.Local("this", span, t.CARD), x.Local("cards to come", span, t.CARDS)
        passed_on, this = tuple(map(read, self.arguments)), (self.this,) * has_cards
        self.entry = self._procedure("link", "before", self.arguments)
        self.onward = (
            self._procedure("link", "each card with", (*self.arguments, self.rest)) if has_cards else following
        )
        own = (*self.arguments, self.player, *this)
        self.body = self._procedure("replacement", "", (*own, *(self.rest,) * has_cards))
        scope = ability.scope(*self.arguments, *this, player=self.player)
        procedures.define(self.body, ability.keys.get("do"), scope=replace(scope, replaced=self._base))
        scope.needs.calls.append((self.onward, True))
        self.test = None
        if when := ability.keys.get("when"):
            inner = ability.scope(*self.arguments, *this, player=self.player)
            self.test = self.checker.definitions.single(ability.title, when.span, when, t.FLAG, scope=inner)
            self.test.parameters = own
        given, declined = (*passed_on, build.acting(span)), s.Run(span, following, passed_on, None)
        if has_cards:
            cards = ability.in_order(build.from_the_actor(span))
            procedures.link(self.entry, [s.Run(span, self.onward, (*passed_on, cards), None)])
            procedures.link(self.onward, self._for_cards(given, declined))
        else:
            applies = build.use(self.test, None, *given) if self.test else build.true(span)
            procedures.link(self.entry, [build.branch(applies, [s.Run(span, self.body, given, None)], [declined])])

    def _procedure(self, role: str, lead: str, parameters: tuple[x.Local, ...]) -> s.Procedure:
        title = f"{lead} {self.ability.title}".strip()
        return s.Procedure(role, title.replace("`", ""), title, self.ability.span, parameters, is_written=not lead)

    def _for_cards(self, given: tuple[x.Expr, ...], declined: s.Step) -> list[s.Step]:
        ability, span, card = self.ability, self.ability.span, build.item_of(read(self.rest))
        applies = build.use(self.test, ability.holder(read(card)), *given, read(card)) if self.test else None
        is_able = build.both(build.is_among(ability.all_cards(), read(card)), applies)
        naming, able = build.named(span, "able", build.where(card, is_able))
        first = build.call(Builtin.FIRST, t.CARD, able)
        others = x.Without(span, t.CARDS, read(self.rest), build.listed(first))
        taken = s.Run(span, self.body, (*given, first, others), ability.holder(first))
        return [naming, build.branch(build.call(Builtin.EMPTY, t.FLAG, able), [declined], [taken])]

    def _base(self, span: Span, written: tuple[x.Expr, ...] | None, actor: x.Expr | None) -> s.Step | None:
        values = tuple(map(read, self.arguments)) if written is None else written
        if len(values) != len(self.arguments):
            names = ", ".join(local.name for local in self.phase.parameters)
            message = (
                f"`{self.phase.name}` takes {len(self.arguments) or 'no'} argument{'s' * (len(self.arguments) != 1)}"
            )
            self.checker.report.error(Code.BAD_CALL, span, message, f"write `run base{f'({names})' if names else ''}`")
            return None
        values = tuple(self.checker.fit(value, local.type) for value, local in zip(values, self.arguments, strict=True))
        values += (read(self.rest),) * bool(self.ability.faces)
        if actor:
            return s.Run(span, self.onward, values, actor)
        as_before, unattended = (s.Run(span, self.onward, values, player) for player in (read(self.player), None))
        return build.branch(build.compare("!=", read(self.player), t.NO_VALUE), [as_before], [unattended])
