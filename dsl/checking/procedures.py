"""Checks phases, menus, effects and triggers, and what must hold along every path from `game`."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Hashable

from dsl import format, limits
from dsl.checking.cards import content
from dsl.checking.definitions import has_arguments_for, parameters_for
from dsl.checking.expressions import Expressions
from dsl.checking.names import Needs, Scope, Written
from dsl.checking.steps import Steps
from dsl.codes import Code
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.rules import Face, Trigger
from dsl.reading.nodes import Node, Scalar
from dsl.syntax import tree

_EVENTS = (
    re.compile(r"(?:a )?card (?P<event>enters|leaves) +(?P<subject>\S+)"),
    re.compile(r"(?:phase )?(?P<subject>\S+) +(?P<event>starts|ends)"),
    re.compile(r"(?:action )?(?P<subject>.+?) +is (?P<event>taken)"),
)


class Procedures:
    def __init__(self, checker: Expressions, phases: dict[str, Written], menus: dict[str, Written]) -> None:
        self.checker = checker
        self.report = checker.report
        self.shapes = checker.shapes
        self.steps = Steps(checker, self)
        self.written_phases, self.written_menus = phases, menus
        for written in list(phases.values())[limits.PHASES :]:
            self.report.stop(Code.OVER_LIMIT, written.span, f"a game has at most {limits.PHASES:,} phases")
        self.needs: dict[s.Procedure, Needs] = {}
        self.triggers: list[Trigger] = []
        self.menus: dict[tuple[Written, tuple[t.Type, ...]], s.Menu] = {}
        self._phases: dict[tuple[Written, tuple[t.Type, ...]], s.Procedure] = {}
        self._effects: dict[str, list[s.Procedure]] = {}
        self._waiting: deque[Callable[[], None]] = deque()

    def _define(self, procedure: s.Procedure, node: Node | None, condition: Node | None = None) -> s.Procedure:
        """Puts off checking the steps, so that long chains of phases need no deep recursion."""
        self.needs[procedure] = Needs()
        scope = Scope(self.needs[procedure]).with_local(*procedure.parameters)

        def check() -> None:
            procedure.steps = self.steps.body(node, scope)
            if condition is not None:
                test = self.checker.typed(condition, scope, t.FLAG)
                procedure.steps = [s.If(condition.span, test, procedure.steps, [])]

        self._waiting.append(check)
        return procedure

    def finish(self) -> None:
        while self._waiting:
            self._waiting.popleft()()

    def _find(self, span: Span, name: tree.Name, given: int, what: str) -> Written | None:
        own, other = (self.written_phases, self.written_menus)[:: 1 if what == "phase" else -1]
        written = own.get(name.text)
        if written is None:
            help = None
            if name.text in other:
                help = f"write `offer: {name.text}`" if what == "phase" else f"write `run {name.text}`"
            self.report.unknown(Code.UNKNOWN_NAME, name.span, name.text, f"unknown {what} `{name.text}`", own, help)
            return None
        self.checker.names.refer(name.span, written, written.span)
        return written if has_arguments_for(self.checker, span, written, given) else None

    def phase(self, span: Span, name: tree.Name, arguments: tuple[x.Expr, ...]) -> s.Procedure | None:
        written = self._find(span, name, len(arguments), "phase")
        return self.phase_instance(written, tuple(argument.type for argument in arguments)) if written else None

    def phase_instance(self, written: Written, types: tuple[t.Type, ...]) -> s.Procedure:
        if (written, types) not in self._phases:
            title = f"phase `{written.name}`"
            procedure = s.Procedure("phase", written.name, title, written.span, parameters_for(written, types))
            self._phases[written, types] = self._define(procedure, written.node)
        return self._phases[written, types]

    def menu(self, span: Span, name: tree.Name, arguments: tuple[x.Expr, ...]) -> s.Menu | None:
        written = self._find(span, name, len(arguments), "menu")
        return self.menu_instance(written, tuple(argument.type for argument in arguments)) if written else None

    def menu_instance(self, written: Written, types: tuple[t.Type, ...]) -> s.Menu:
        if (written, types) not in self.menus:
            menu = self.menus[written, types] = s.Menu(written.name, written.span, parameters_for(written, types))
            entries = self.shapes.entries(written.node, "the actions of a menu")
            menu.actions = [self._action(menu, key, node) for key, node in entries]
        return self.menus[written, types]

    def _action(self, menu: s.Menu, key: Scalar, node: Node) -> s.Action:
        keys = self.shapes.record(node, format.ACTION, key.span)
        name = " ".join(key.text.split())
        if name in ("", "done") or "," in name:
            self.report.error(
                Code.BAD_NAME, key.span, f"an action cannot be called `{name}`", "a move's text would be unclear"
            )
        scope = Scope(acting=True).with_local(*menu.parameters)
        arguments = []
        for argument, choices in self.shapes.entries(keys.get("with"), "arguments, each with its choices"):
            self.shapes.name(argument)
            source = self.steps.choices(choices, scope)
            arguments.append(x.Local(argument.text, argument.span, source.type.element, source=source, picked=True))
            scope = scope.with_local(arguments[-1])
        cards = {local.name: local for local in arguments if local.type == t.CARD or local.type.is_unknown}
        for item in self.shapes.items(keys.get("blind")):
            if blind := self.shapes.word(item, cards, "card argument"):
                cards[blind].blind = True
        condition = self.checker.optional(keys.get("when"), scope, t.FLAG)
        say = self.checker.template(keys.get("say"), scope)
        body = s.Procedure("action", name, f"action `{name}`", key.span, (*menu.parameters, *arguments))
        unordered, text = self.shapes.flag(keys.get("unordered")), self.shapes.text(keys.get("text"))
        self._define(body, keys.get("do"))
        quiet = self.shapes.flag(keys.get("quiet"))
        return s.Action(name, key.span, tuple(arguments), condition, unordered, say, text, body, quiet)

    def effects(self, faces: list[Face]) -> None:
        for attribute in self.checker.attributes.values():
            checked: dict[Hashable, s.Procedure] = {}
            for face in faces if attribute.form == "steps" else ():
                if (node := face.written.get(attribute.name)) is None:
                    continue
                key = (face.kind, content(node))
                if key not in checked:
                    this, title = x.Local("this", face.span, t.CARD), f"`{attribute.name}` of `{face.kind}`"
                    checked[key] = self._define(s.Procedure("effect", attribute.name, title, face.span, (this,)), node)
                face.effects[attribute.name] = checked[key]
            if attribute.form == "steps":
                self._effects[attribute.name] = list(checked.values())

    def end(self, span: Span, words: list[tree.Name], scope: Scope) -> s.Step | None:
        name, at = " ".join(word.text for word in words), Span(span.source, words[0].span.start, span.end)
        if (
            self.shapes.word(Scalar(at, name), [*self.written_phases, *self._effects], "phase", Code.UNKNOWN_NAME)
            is None
        ):
            return None
        if name in self.written_phases:
            self.checker.names.references.append((at, self.written_phases[name].span))
        scope.needs.ends.append((name, span))
        return s.End(span, name)

    def trigger(self, key: Scalar, node: Node, zones: dict[str, x.Zone]) -> None:
        keys = self.shapes.record(node, format.TRIGGER, key.span)
        after = keys.get("after")
        text = self.shapes.text(after)
        found = next(filter(None, (pattern.fullmatch(text) for pattern in _EVENTS)), None)
        if after is not None and found is None:
            self.report.error(
                Code.UNKNOWN_EVENT,
                after.span,
                "this is not an event",
                f"write {format.TRIGGER.keys['after'].help[:-1]}",
            )
        event = found["event"] if found else "enters"
        this = (x.Local("this", key.span, t.CARD),) if event in ("enters", "leaves") else ()
        body = s.Procedure("trigger", key.text, f"trigger `{key.text}`", key.span, this)
        self._define(body, keys.get("do"), keys.get("when"))
        if found and isinstance(after, Scalar):
            subject = Scalar(after.part(*found.span("subject")), found["subject"])
            known, what = (list(zones), "zone") if this else (list(self.written_phases), "phase")
            if event == "taken":
                menus = self.written_menus.values()
                known, what = [k.text for menu in menus for k, _ in self.shapes.entries(menu.node, "actions")], "action"
            if self.shapes.word(subject, known, what, Code.UNKNOWN_NAME):
                self.triggers.append(Trigger(event, subject.text, body))

    def _reached(self, start: s.Procedure, passes: Callable[[s.Procedure, bool], bool]) -> dict[s.Procedure, str]:
        """The procedures reached from `start` by calls that pass the test, each with the way there."""
        ways, waiting = {start: start.title}, deque([start])
        while waiting:
            caller = waiting.popleft()
            for called, acting in self.needs[caller].calls:
                for callee in self._effects[called] if isinstance(called, str) else [called]:
                    if callee not in ways and passes(callee, acting):
                        ways[callee] = f"{ways[caller][-200:]}, then {callee.title}"
                        waiting.append(callee)
        return ways

    def check_paths(self, game: s.Procedure) -> None:
        unattended = self._reached(game, lambda _, acting: not acting)
        phases = {procedure.name for procedure in unattended if procedure.role == "phase"}
        for trigger in self.triggers:
            if trigger.event in ("starts", "ends") and trigger.subject in phases:
                unattended = self._reached(trigger.body, lambda _, acting: not acting) | unattended
        for procedure, way in unattended.items():
            for span, word in self.needs[procedure].me:
                self._nobody_acts(span, word, [f"play gets here by {way}"] if procedure is not game else [])
        ended_from_afar = {
            name for own, needs in self.needs.items() for name, _ in needs.ends if not own.is_called(name)
        }
        for name in ended_from_afar - {"game"}:
            outside = self._reached(game, lambda callee, _: not callee.is_called(name))  # noqa: B023
            for procedure, way in outside.items():
                for span in (span for ended, span in self.needs[procedure].ends if ended == name):
                    message = f"`{name}` is not always running here, so it cannot be ended"
                    self.report.error(Code.PHASE_NOT_RUNNING, span, message, notes=[f"play can get here by {way}"])

    def _nobody_acts(self, span: Span, word: str, notes: list[str]) -> None:
        help = "put the step inside `each` or `turns`"
        if word in ("offer", "choose"):
            help += ", or add `by`"
        elif word not in ("me", "others"):
            help += f", or say whose: `p1.{word}`, `players.{word}`"
        self.report.error(Code.NEEDS_PLAYER, span, f"`{word}` needs a player, but nobody is acting here", help, notes)

    def check_unused(self) -> None:
        """Looks for mistakes in what play never reaches, too."""
        checked = {written for written, _ in (*self._phases, *self.menus)}
        for written in self.written_phases.values():
            if written not in checked:
                self.phase_instance(written, (t.UNKNOWN,) * len(written.parameters))
        for written in self.written_menus.values():
            if written not in checked:
                self.menu_instance(written, (t.UNKNOWN,) * len(written.parameters))
        self.finish()
