"""Lays modifiers over attributes and definitions, as parts of the expression that gives the value.

Nothing is stored for an aura, and a timed modifier is a variable that the engine keeps. So no value is ever stale.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from dsl import limits
from dsl.builtins import Builtin
from dsl.checking import build
from dsl.checking.abilities import Ability
from dsl.checking.circles import check_circles
from dsl.checking.expressions import ABILITIES
from dsl.checking.fitting import read
from dsl.checking.names import Scope, Written
from dsl.codes import Code
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.reading.nodes import Scalar
from dsl.steps import LineStep
from dsl.syntax import tree

if TYPE_CHECKING:
    from dsl.checking.procedures import Procedures

_LAYERS = ("to", "by", "at_least", "at_most")
Change = Callable[[x.Expr], x.Expr]


@dataclass(eq=False)
class _Target:
    """An attribute or a definition, with the changes to its value in each layer."""

    definition: x.Definition
    printed: x.Expr
    subject: x.Expr | None  # the card or player whose value it is
    span: Span  # where it is first modified
    auras: dict[str, list[Change]] = field(default_factory=lambda: {layer: [] for layer in _LAYERS})
    timed: dict[str, list[tuple[x.Expiry | None, Change]]] = field(
        default_factory=lambda: {layer: [] for layer in _LAYERS}
    )


class Modifiers:
    def __init__(self, procedures: Procedures) -> None:
        self.procedures, self.checker, self.report = procedures, procedures.checker, procedures.report
        self.auras: dict[str, x.Definition] = {}
        self._abilities: list[Ability] = []
        self._targets: dict[str, _Target] = {}
        self._variables: dict[str, x.Variable] = {}
        self._steps: dict[Span, int] = {}

    def take(self, abilities: list[Ability], in_steps: set[str]) -> None:
        self._abilities = abilities
        names = in_steps | {getattr(ability.keys["modify"], "text", "") for ability in abilities}
        attributes = self.checker.attributes.values()
        self.checker.modified |= {each.name: None for each in attributes if each.name in names and _is_plain(each)}
        if ABILITIES in names and ABILITIES not in (*self.checker.attributes, *self.checker.names.meanings):
            kind = self.checker.attributes["kind"]
            card = x.Local("it", kind.span, t.CARD)
            printed = x.AttributeOf(kind.span, kind.type, read(card), kind)
            self.checker.modified[ABILITIES] = x.Definition(ABILITIES, kind.span, (card,), printed, False)

    def _target(self, name: Scalar, of_players: bool = False) -> _Target | None:
        """An attribute wins over a definition of the same name, unless it is players whose value changes."""
        checker, meaning = self.checker, self.checker.names.meanings.get(name.text)
        attribute = None if of_players and meaning else checker.attributes.get(name.text)
        key, definition = name.text if attribute else f"{name.text}()", None
        if not (attribute or meaning) and name.text in checker.modified:
            key, definition = ABILITIES, checker.modified[ABILITIES]
        elif attribute and name.text in checker.modified:
            checker.names.refer(name.span, attribute, attribute.span)
            if attribute.form == "data" or checker.definitions.formulas(attribute, name.span):
                definition = checker.in_play(attribute)
        elif not attribute and isinstance(meaning, Written) and not (meaning.parameters or meaning.is_pad):
            checker.names.refer(name.span, meaning, meaning.span)
            definition = checker.definitions.instance(meaning, (), name.span)
            if definition and definition.body.type not in (t.NUMBER, t.FLAG):
                return self._refuse(name, None) if not definition.body.type.is_unknown else None
        elif attribute or meaning:
            return self._refuse(
                name, "change a variable with `set` or `add`" if isinstance(meaning, x.Variable) else None
            )
        else:
            known = [*checker.attributes, *checker.names.meanings]
            self.report.unknown(Code.UNKNOWN_NAME, name.span, name.text, f"unknown name `{name.text}`", known)
        if definition and key not in self._targets:
            me = x.Me(name.span, t.PLAYER) if definition.uses_me else None
            subject = read(definition.parameters[0]) if definition.parameters else me
            self._targets[key] = _Target(definition, definition.body, subject, name.span)
        return self._targets.get(key)

    def _refuse(self, name: Scalar, help: str | None) -> _Target | None:
        message = "only an attribute, or a definition without brackets, that gives a number or a flag can be modified"
        self.report.error(Code.NOT_MODIFIABLE, name.span, message, help)
        return None

    def _is_suited(self, target: _Target, layer: str, span: Span, of: Span | None) -> bool:
        name = target.definition.name
        if layer != "to" and target.printed.type == t.FLAG:
            self.report.error(Code.WRONG_TYPE, span, f"`{name}` is true or false, so it can only be set", "use `to`")
        elif layer != "to" and target.printed.type != t.NUMBER:
            help = "write `to none`, or `to` the kind whose abilities it gets"
            self.report.error(Code.WRONG_TYPE, span, "a card's abilities can only be changed all together", help)
        elif of and target.subject is None:
            self.report.error(Code.CONFLICTING_KEYS, of, f"`{name}` is the same for everyone", "leave out `of`")
        else:
            return True
        return False

    def _aura(self, ability: Ability) -> None:
        keys, span, name = ability.keys, ability.span, self.checker.shapes.name(ability.keys["modify"])
        if name is None or (target := self._target(name)) is None:
            return
        if not any(layer in keys for layer in _LAYERS):
            self.report.error(Code.MISSING_KEY, span, "`modify` needs `by`, `to`, `at_least` or `at_most`")
        this = x.Local("this", span, t.CARD)
        it = [x.Local("it", span, target.subject.type)] if target.subject else []
        parameters = (*[this] * bool(ability.faces), *it, x.Local("base", span, target.printed.type))

        def part(key: str, wanted: t.Type | None) -> x.Definition:
            scope = Scope().with_local(*parameters[: -1 if keys[key].replaces else None])
            definition = self.checker.definitions.single(ability.title, span, keys[key], wanted, scope=scope)
            definition.parameters = parameters
            for at, word in scope.needs.me if not ability.has_holder else ():
                message = f"`{word}` needs a player, and this ability lies in nobody's zone"
                self.report.error(Code.NEEDS_PLAYER, at, message, "`it` is the card or player whose value changes")
            return definition

        tests = [part("when", t.FLAG)] if "when" in keys else []
        if it and "of" in keys:
            tests.insert(0, among := part("of", None))
            among.body = build.is_among(self.checker.one_or_more(among.body, it[0].type), read(it[0]))
        elif it and ability.faces and (it[0].type == t.CARD or ability.has_holder):
            own = read(this) if it[0].type == t.CARD else x.Me(span, t.PLAYER)
            tests.insert(0, x.Definition(ability.title, span, parameters, build.compare("==", read(it[0]), own), False))

        def applied(value: x.Definition | None, in_order: bool) -> x.Expr:
            """A list with the value for each card that brings it to bear."""
            cards = ability.in_order(build.players(span)) if ability.faces and in_order else None
            source = cards or (ability.all_cards() if ability.faces else build.listed(build.true(span)))
            card = build.item_of(source, "this")
            given = (*[read(card)] * bool(ability.faces), *filter(None, [target.subject]), target.printed)
            holds = [build.use(test, ability.holder(read(card)), *given) for test in tests]
            chosen = build.where(card, build.both(*holds)) if holds else source
            item = build.use(value, ability.holder(read(card)), *given) if value else build.true(span)
            return x.Map(span, t.list_of(item.type), chosen, card, item)

        for layer in (layer for layer in _LAYERS if layer in keys):
            if self._is_suited(target, layer, keys[layer].span, keys["of"].span if "of" in keys else None):
                target.auras[layer].append(_change(layer, applied(part(layer, target.printed.type), layer == "to")))
        self._note_use(ability, target, build.call(Builtin.ANY, t.FLAG, applied(None, False)))

    def _note_use(self, ability: Ability, target: _Target, applies: x.Expr) -> None:
        """For `rules-run test`, which lists what never came into play."""
        span, definition = ability.span, target.definition
        test = x.Definition(ability.title, span, definition.parameters, applies, definition.uses_me)
        if definition.parameters:
            card = build.item_of(x.Call(span, t.CARDS, Builtin.ALL_CARDS))
            applies = build.call(Builtin.ANY, t.FLAG, build.each(card, build.use(test, None, read(card))))
        self.auras[ability.title] = x.Definition(ability.title, span, (), applies, definition.uses_me)

    def timed(self, line: tree.Step, scope: Scope) -> s.Step | None:
        checker, span, layer = self.checker, line.span, "by" if line.kind == LineStep.MODIFY else "to"
        what, amount, *until = line.parts
        name, of = (what.name, checker.check(what.of, scope)) if isinstance(what, tree.Member) else (what, None)
        assert isinstance(name, tree.Name)
        target = self._target(Scalar(name.span, name.text), not of or t.PLAYER in (of.type, of.type.item))
        expiries = self._expiries([word for word in until if isinstance(word, tree.Name)], scope)
        if not (target and expiries and self._is_suited(target, layer, amount.span, of.span if of else None)):
            return None
        if target.subject and target.subject.type == t.CARD and not of:
            help = f"write `modify {name.text} of CARDS ...`"
            self.report.error(Code.NEEDS_CARD, name.span, f"`{name.text}` is an attribute of cards", help)
            return None
        written = checker.want(amount, scope, target.printed.type)
        naming, value = build.named(span, "the change", written)
        whom = None
        if target.subject:
            whom = checker.one_or_more(of or scope.me(span, name.text, t.PLAYER), target.subject.type)
        steps: list[s.Step] = []
        for expiry in expiries:
            change = self._timed_step(span, target, layer, expiry, whom, value, _unlike(written))
            is_mine = expiry and expiry.seat is not None and build.compare("==", x.Me(span, t.PLAYER), expiry.seat)
            steps += [build.branch(is_mine, change)] if is_mine else change
        return s.Group(span, [naming, *steps])

    def _expiries(self, words: list[tree.Name], scope: Scope) -> list[x.Expiry | None]:
        """One for each seat that `my` could mean. Empty after a mistake."""
        if not words:
            return [None]
        *my, phase, event = words if words[1:] else words * 2
        if event.text not in ("starts", "ends") or phase is event or [word.text for word in my] not in ([], ["my"]):
            at = Span(phase.span.source, words[0].span.start, event.span.end)
            help = "write `until PHASE ends`, `until PHASE starts` or `until my PHASE starts`"
            self.report.error(Code.UNKNOWN_EVENT, at, "this is not a time", help)
            return []
        phases = self.procedures.written_phases
        if self.checker.shapes.word(Scalar(phase.span, phase.text), phases, "phase", Code.UNKNOWN_NAME) is None:
            return []
        self.checker.names.references.append((phase.span, phases[phase.text].span))
        if not my:
            return [x.Expiry(phase.text, event.text, None)]
        scope.me(my[0].span, "me", t.PLAYER)
        return [x.Expiry(phase.text, event.text, seat) for seat in range(self.checker.players[-1])]

    def _timed_step(
        self,
        span: Span,
        target: _Target,
        layer: str,
        expiry: x.Expiry | None,
        whom: x.Expr | None,
        value: x.Expr,
        unset: int,
    ) -> list[s.Step]:
        subject, label = target.subject, target.definition.name
        among = whom if whom and self._is_printed(whom) else None
        if among:  # Nothing is kept on the cards, so it holds wherever they go.
            subject, label = None, f"{label} of {' '.join(among.span.text.split())}"
        label += f" {'set' if layer == 'to' else 'changed'}" if layer == "to" or not expiry else ""
        if expiry:
            whose = "" if expiry.seat is None else f"p{expiry.seat + 1}'s "
            label += f" until {whose}{expiry.phase} {expiry.event}"
        is_new = label not in self._variables
        amount = self._variable(label, value.type, target, subject, expiry)
        amount.adds = layer == "by"
        is_set = self._variable(f"has {label}", t.FLAG, target, subject, expiry, True) if layer == "to" else None
        if is_new:
            amount.start = x.ByPlayers((players, unset if is_set else 0) for players in self.checker.players)
            holds = among and target.subject and build.is_among(among, target.subject)
            change = _timed_change(_place(amount, subject), _place(is_set, subject) if is_set else None, holds)
            target.timed[layer].append((expiry, change))
        item = build.item_of(whom) if whom and subject else None
        own = read(item) if item else None
        place = _place(amount, own)
        steps: list[s.Step] = [
            s.Set(span, place, value if is_set else x.Operation(span, t.NUMBER, "+", (place, value)))
        ]
        if is_set:
            steps.append(s.Set(span, _place(is_set, own), build.true(span)))
        return [s.For(span, item, whom, steps)] if item and whom else steps

    def _is_printed(self, cards: x.Expr) -> bool:
        """Whether these are `all_cards`, or those of them with something printed on them."""
        if isinstance(cards, x.Filter):
            plain = (x.Literal, x.OptionValue, x.Operation, x.Contains, x.ListOf, x.Range)
            return self._is_printed(cards.source) and all(
                isinstance(part, plain)
                or (isinstance(part, x.LocalValue) and part.local is cards.local)
                or (isinstance(part, x.AttributeOf) and part.attribute.form == "data")
                for part in cards.condition.walk()
            )
        return isinstance(cards, x.Call) and cards.builtin == Builtin.ALL_CARDS

    def _variable(
        self,
        name: str,
        type: t.Type,
        target: _Target,
        subject: x.Expr | None,
        expiry: x.Expiry | None,
        quiet: bool = False,
    ) -> x.Variable:
        of, start = subject and subject.type, x.ByPlayers((players, 0) for players in self.checker.players)
        variable = x.Variable(name, target.span, of == t.PLAYER, None, "all", type, start, quiet=quiet, expiry=expiry)
        variable.per_card, variable.modifies = of == t.CARD, target.definition.name
        return self._variables.setdefault(name, variable)

    def _rank(self, expiry: x.Expiry | None) -> tuple[int, bool]:
        """What is likely to end sooner comes later, so that no longer change hides it for all of its time."""
        phases = list(self.procedures.written_phases)
        return (phases.index(expiry.phase), expiry.event == "ends") if expiry else (-1, False)

    def finish(self) -> tuple[dict[str, x.Variable], dict[str, x.Variable]]:
        """Gives the variables for timed modifiers: the plain ones, and those on cards."""
        for ability in self._abilities:
            self._aura(ability)
        for target in self._targets.values():
            for layer in _LAYERS:
                timed = sorted(target.timed[layer], key=lambda each: self._rank(each[0]))
                for change in (*target.auras[layer], *(change for _, change in timed)):
                    target.definition.body = change(target.definition.body)
        for name in self.checker.modified.keys() - self._targets.keys():
            del self.checker.modified[name]
        modified = {target.definition: target.span for target in self._targets.values()}
        if not check_circles(self.report, modified, self.checker.definitions.faces):
            for target in self._targets.values():
                target.definition.body = target.printed
        variables = self._variables.items()
        return {name: v for name, v in variables if not v.per_card}, {name: v for name, v in variables if v.per_card}


def _is_plain(attribute: x.Attribute) -> bool:
    return attribute.form != "steps" and attribute.type in (t.NUMBER, t.FLAG)


def _unlike(value: x.Expr) -> int:
    """What stands for "not set". Only a change is told, so it must differ from what a step will set."""
    if value.type == t.NUMBER:
        return limits.SMALLEST_NUMBER
    return int(isinstance(value, x.Literal) and value.value == 0)


def _place(variable: x.Variable, subject: x.Expr | None) -> x.Place:
    owner, key = (None, subject) if variable.per_card else (subject, None)
    return x.Place(variable.span, variable.type, variable, owner, key)


def _change(layer: str, values: x.Expr) -> Change:
    def change(value: x.Expr) -> x.Expr:
        if layer == "by":
            return x.Operation(values.span, t.NUMBER, "+", (value, build.call(Builtin.SUM, t.NUMBER, values)))
        builtin = {"to": Builtin.LAST, "at_least": Builtin.MAX, "at_most": Builtin.MIN}[layer]
        return build.call(builtin, value.type, build.joined([build.listed(value), values]))

    return change


def _timed_change(amount: x.Expr, is_set: x.Expr | None, holds: x.Expr | None) -> Change:
    def change(value: x.Expr) -> x.Expr:
        if is_set:
            return build.either(build.both(is_set, holds), amount, value)
        added = build.either(holds, amount, x.Literal(amount.span, t.NUMBER, 0)) if holds else amount
        return x.Operation(amount.span, t.NUMBER, "+", (value, added))

    return change
