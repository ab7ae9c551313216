"""Checks phases, menus, effects and the set-up, and what must hold along every path from `game`."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable

from dsl import format, limits
from dsl.checking import build
from dsl.checking.abilities import Ability
from dsl.checking.cards import content
from dsl.checking.declarations import Declarations
from dsl.checking.definitions import has_arguments_for, parameters_for
from dsl.checking.fitting import read
from dsl.checking.modifiers import Modifiers
from dsl.checking.names import Needs, Scope, Written
from dsl.checking.replacements import Replacements
from dsl.checking.results import Results
from dsl.checking.steps import Steps
from dsl.checking.triggers import Triggers
from dsl.codes import Code
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.rules import Face
from dsl.reading.nodes import Node, Scalar
from dsl.syntax import tree


class Procedures:
    def __init__(self, declared: Declarations, phases: dict[str, Written], menus: dict[str, Written]) -> None:
        self.declared, self.checker = declared, declared.checker
        checker = self.checker
        self.report = checker.report
        self.shapes = checker.shapes
        self.steps = Steps(checker, self)
        self.written_phases, self.written_menus = phases, menus
        for written in list(phases.values())[limits.PHASES :]:
            self.report.stop(Code.OVER_LIMIT, written.span, f"a game has at most {limits.PHASES:,} phases")
        self.needs: dict[s.Procedure, Needs] = {}
        self.triggers, self.modifiers, self.replacements = Triggers(self), Modifiers(self), Replacements(self)
        self.activated: list[Ability] = []
        self.menus: dict[tuple[Written, tuple[t.Type, ...]], s.Menu] = {}
        self._phases: dict[tuple[Written, tuple[t.Type, ...]], s.Procedure] = {}
        self._effects: dict[str, list[s.Procedure]] = {}
        self._waiting: dict[s.Procedure, Callable[[], None]] = {}
        self.phase_names: dict[s.Procedure, str] = {}  # for what a `run` calls, which may stand before the phase
        self.results = Results(self)

    def take(self, abilities: list[Ability], modified: set[str]) -> None:
        """Comes before any step is checked, since abilities change what `run`, `set` and attributes mean."""
        self.activated = [each for each in abilities if each.sort == "action"]
        self.triggers.written = [each for each in abilities if each.sort in ("after", "whenever")]
        self.modifiers.take([each for each in abilities if each.sort == "modify"], modified)
        self.replacements.take([each for each in abilities if each.sort == "instead"])
        for ability in self.activated:
            ability.heading(self.written_menus, "menu")

    def define(
        self, procedure: s.Procedure, node: Node | None, condition: Node | None = None, scope: Scope | None = None
    ) -> s.Procedure:
        """Puts off checking the steps, so that long chains of phases need no deep recursion."""
        inner = scope or Scope().with_local(*procedure.parameters)
        self.needs[procedure] = inner.needs

        def check() -> None:
            steps = self.steps.body(node, inner)
            if condition is not None:
                steps = [s.If(condition.span, self.checker.typed(condition, inner, t.FLAG), steps, [])]
            procedure.steps += steps

        self._waiting[procedure] = check
        return procedure

    def link(self, procedure: s.Procedure, steps: list[s.Step]) -> s.Procedure:
        """Takes in a procedure whose steps the checker has written."""
        procedure.steps, self.needs[procedure] = steps, Needs()
        runs = (step for step in s.walk(steps) if isinstance(step, s.Run))
        self.needs[procedure].calls += [(step.procedure, step.player is not None) for step in runs]
        return procedure

    def finish(self) -> None:
        while self._waiting:
            self._waiting.pop(next(iter(self._waiting)))()

    def check_from(self, start: s.Procedure | str, is_enough: Callable[[], bool]) -> None:
        """Checks what a call can run ahead of its turn, and then the triggers, for as long as that is needed."""
        triggers = [procedure for procedure in self._waiting if procedure.role == "trigger"]
        ahead, seen = [*reversed(triggers), *self._called(start)], set[s.Procedure]()
        while ahead and not is_enough():
            if (procedure := ahead.pop()) not in seen:
                seen.add(procedure)
                if check := self._waiting.pop(procedure, None):
                    check()
                ahead += [callee for called, _ in self.needs[procedure].calls for callee in self._called(called)]

    def _called(self, called: s.Procedure | str) -> list[s.Procedure]:
        return self._effects[called] if isinstance(called, str) else [called]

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
        if written is None:
            return None
        entry = self.replacements.entry(self.phase_instance(written, tuple(argument.type for argument in arguments)))
        self.phase_names[entry] = written.name
        return entry

    def phase_instance(self, written: Written, types: tuple[t.Type, ...]) -> s.Procedure:
        if (written, types) not in self._phases:
            title = f"phase `{written.name}`"
            procedure = s.Procedure("phase", written.name, title, written.span, parameters_for(written, types))
            self._phases[written, types] = self.define(procedure, written.node)
            self.triggers.meet(procedure, procedure.parameters)
        return self._phases[written, types]

    def menu(self, span: Span, name: tree.Name, arguments: tuple[x.Expr, ...]) -> s.Menu | None:
        written = self._find(span, name, len(arguments), "menu")
        return self.menu_instance(written, tuple(argument.type for argument in arguments)) if written else None

    def menu_instance(self, written: Written, types: tuple[t.Type, ...]) -> s.Menu:
        if (written, types) not in self.menus:
            menu = self.menus[written, types] = s.Menu(written.name, written.span, parameters_for(written, types))
            for key, node in self.shapes.entries(written.node, "the actions of a menu"):
                menu.actions.append(self._action(menu, key, self.shapes.record(node, format.ACTION, key.span)))
            for ability in (each for each in self.activated if each.subject == written.name):
                menu.actions.append(self._action(menu, ability.key, ability.keys, ability))
        return self.menus[written, types]

    def _action(self, menu: s.Menu, key: Scalar, keys: dict[str, Node], ability: Ability | None = None) -> s.Action:
        name = " ".join(key.text.split())
        if name in ("", "done") or "," in name:
            self.report.error(
                Code.BAD_NAME, key.span, f"an action cannot be called `{name}`", "a move's text would be unclear"
            )
        given = {local.name: local for local in menu.parameters}
        arguments = []
        if ability:
            given = {word.text: local for word, local in zip(ability.names, menu.parameters, strict=False)}
        if ability and ability.faces:
            arguments.append(x.Local("this", key.span, t.CARD, source=ability.own_cards(), picked=True))
        scope = Scope(locals=given, acting=True).with_local(*arguments)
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
        title = ability.title if ability else f"action `{name}`"
        body = s.Procedure("action", name, title, key.span, (*menu.parameters, *arguments))
        if ability and any(zone.visible != "all" for zone in ability.zones):
            # Which ability is used says which card it is, so nothing is gained by hiding that.
            body.steps.append(s.Reveal(key.span, build.listed(read(arguments[0])), None))
        unordered, text = self.shapes.flag(keys.get("unordered")), self.shapes.text(keys.get("text"))
        self.define(body, keys.get("do"), scope=Scope(locals=scope.locals))
        self.triggers.meet(body, tuple(arguments))
        quiet = self.shapes.flag(keys.get("quiet"))
        text = text or (ability.rules_text if ability else "")
        return s.Action(name, key.span, tuple(arguments), condition, unordered, say, text, body, quiet)

    def action_names(self) -> list[str]:
        menus = self.written_menus.values()
        written = [key.text for menu in menus for key, _ in self.shapes.entries(menu.node, "the actions of a menu")]
        return written + [each.key.text for each in self.activated]

    def effects(self, faces: list[Face]) -> None:
        for attribute in self.checker.attributes.values():
            checked: dict[Hashable, s.Procedure] = {}
            for face in faces if attribute.form == "steps" else ():
                if (node := face.written.get(attribute.name)) is None:
                    continue
                key = (face.kind, content(node))
                if key not in checked:
                    this, title = x.Local("this", face.span, t.CARD), f"`{attribute.name}` of `{face.kind}`"
                    checked[key] = self.define(s.Procedure("effect", attribute.name, title, face.span, (this,)), node)
                face.effects[attribute.name] = checked[key]
            if attribute.form == "steps":
                self._effects[attribute.name] = list(checked.values())

    def end(self, span: Span, words: tuple[tree.Tree, ...], scope: Scope) -> s.End | None:
        name = " ".join(word.text for word in words if isinstance(word, tree.Name))
        at = Span(span.source, words[0].span.start, words[-1].span.end)
        if (
            self.shapes.word(Scalar(at, name), [*self.written_phases, *self._effects], "phase", Code.UNKNOWN_NAME)
            is None
        ):
            return None
        if name in self.written_phases:
            self.checker.names.references.append((at, self.written_phases[name].span))
        scope.needs.ends.append((name, span))
        return s.End(span, name)

    def setup(self, node: Node) -> s.Procedure:
        return self.define(s.Procedure("phase", "set-up", "the set-up", node.span), node)

    def complete(self, game: s.Procedure, setup: s.Procedure | None) -> None:
        """Adds the steps that nobody writes, and checks the paths from `game`."""
        if setup:
            game.steps.insert(0, s.Run(setup.span, setup, (), None))
            self.needs[game].calls.append((setup, False))
        self.triggers.add_checks(self.reached(game, lambda callee, _: callee.role != "action"))
        self._check_paths(game)

    def reached(self, start: s.Procedure, passes: Callable[[s.Procedure, bool], bool]) -> dict[s.Procedure, str]:
        """The procedures reached from `start` by calls that pass the test, each with the way there."""
        ways, waiting = {start: start.title}, deque([start])
        while waiting:
            caller = waiting.popleft()
            for called, acting in self.needs[caller].calls:
                for callee in self._called(called):
                    if callee not in ways and passes(callee, acting):
                        ways[callee] = f"{ways[caller][-200:]}, then {callee.title}"
                        waiting.append(callee)
        return ways

    def _check_paths(self, game: s.Procedure) -> None:
        unattended = self.reached(game, lambda _, acting: not acting)
        phases = {procedure.name for procedure in unattended if procedure.role == "phase"}
        for trigger in self.triggers.played():
            if trigger.event in ("starts", "ends") and trigger.subject in phases:
                unattended = self.reached(trigger.body, lambda _, acting: not acting) | unattended
        for procedure, way in unattended.items():
            for span, word in self.needs[procedure].me:
                self._nobody_acts(span, word, [f"play gets here by {way}"] if procedure is not game else [])
        ended_from_afar = {
            name for own, needs in self.needs.items() for name, _ in needs.ends if not own.is_called(name)
        }
        for name in ended_from_afar - {"game"}:
            outside = self.reached(game, lambda callee, _: not callee.is_called(name))  # noqa: B023
            for procedure, way in outside.items():
                for span in (span for ended, span in self.needs[procedure].ends if ended == name):
                    message = f"`{name}` is not always running here, so it cannot be ended"
                    self.report.error(Code.PHASE_NOT_RUNNING, span, message, notes=[f"play can get here by {way}"])

    def _nobody_acts(self, span: Span, word: str, notes: list[str]) -> None:
        help = "put the step inside `each` or `turns`"
        if word in ("offer", "choose", "react"):
            help += ", or add `by`"
        elif word not in ("me", "others"):
            help += f", or say whose: `p1.{word}`, `players.{word}`"
        self.report.error(Code.NEEDS_PLAYER, span, f"`{word}` needs a player, but nobody is acting here", help, notes)

    def check_unused(self) -> None:
        """Looks for mistakes in what play never reaches, too."""
        checked = {written for written, _ in (*self._phases, *self.menus)}
        for written in self.written_phases.values():
            if written not in checked:
                self.replacements.entry(self.phase_instance(written, (t.UNKNOWN,) * len(written.parameters)))
        for written in self.written_menus.values():
            if written not in checked:
                self.menu_instance(written, (t.UNKNOWN,) * len(written.parameters))
        self.finish()
