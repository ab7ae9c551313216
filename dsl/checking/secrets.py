"""Warns of hidden values that cannot be redrawn when a bot imagines the game, so that it would peek or guess badly.

Cards, hidden variables with a known range and secret picks are redrawn. A value that steps work out from them is not.
"""

from __future__ import annotations

from collections.abc import Iterable

from dsl.builtins import Builtin
from dsl.checking.names import Needs
from dsl.codes import Code
from dsl.diagnostics import Report
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.rules import Face

_WORK_IT_OUT_LATER = "work it out after the choice, or keep it in a hidden variable with a `range`"


def warn_of_secrets(
    report: Report, variables: Iterable[x.Variable], needs: dict[s.Procedure, Needs], faces: list[Face]
) -> None:
    for variable in variables:
        if variable.visible != "all" and variable.type == t.NUMBER and variable.range is None:
            message = f"bots cannot guess at the hidden number `{variable.name}`, and will take it for its first value"
            report.warn(Code.HIDDEN_NUMBER_RANGE, variable.span, message, "say what it can be, as in `range: 0..10`")
    flow = _Flow(needs)
    secrets = _Secrets(faces)
    for procedure in (procedure for procedure in needs if procedure in flow.asking):
        _warn_within(procedure.steps, report, flow, secrets)


def _warn_within(steps: list[s.Step], report: Report, flow: _Flow, secrets: _Secrets) -> None:
    for position, step in enumerate(steps):
        match step:
            case s.Let(local=local) if secrets.keeps(local) and flow.outlives_choice(local, steps[position + 1 :]):
                message = f"`{local.name}` rests on hidden cards or values and lasts past a choice, so bots could peek"
                report.warn(Code.SECRET_GIVEN_AWAY, local.span, message, _WORK_IT_OUT_LATER)
            case s.For(source=source) if not _of_cards(source.type) and flow.asks(step) and secrets.tells(source):
                message = "this list rests on hidden cards or values and lasts past a choice, so bots could peek"
                report.warn(
                    Code.SECRET_GIVEN_AWAY, source.span, message, "go through all of them, and test each with `if`"
                )
            case s.Reveal(cards=cards, to=None):
                secrets.show(cards)
            case s.Move(cards=cards, to=x.Place(store=x.Zone(visible="all"))):
                secrets.show(cards)
        for body in step.bodies():
            _warn_within(body, report, flow, secrets)


def _innermost(type: t.Type) -> t.Type:
    return _innermost(type.item) if type.item else type


def _of_cards(type: t.Type) -> bool:
    return _innermost(type) == t.CARD


class _Flow:
    """Where play can stop for a choice."""

    def __init__(self, needs: dict[s.Procedure, Needs]) -> None:
        callers: dict[s.Procedure | str, list[s.Procedure | str]] = {}
        for procedure, needed in needs.items():
            for callee, _ in needed.calls:
                callers.setdefault(callee, []).append(procedure)
            if procedure.role == "effect":
                callers.setdefault(procedure, []).append(procedure.name)
        waiting: list[s.Procedure | str] = [
            each for each in needs if any(s.Does.ASK in step.does for step in s.walk(each.steps))
        ]
        self.asking = set(waiting)  # procedures, and the names of `steps` attributes
        while waiting:
            found = set(callers.get(waiting.pop(), ())) - self.asking
            self.asking |= found
            waiting += found

    def _asks_itself(self, step: s.Step) -> bool:
        match step:
            case s.Run():
                return step.procedure in self.asking
            case s.RunEffect():
                return step.attribute.name in self.asking
        return s.Does.ASK in step.does

    def asks(self, step: s.Step) -> bool:
        return any(map(self._asks_itself, s.walk([step])))

    def outlives_choice(self, local: x.Local, steps: list[s.Step], asked: bool = False) -> bool:
        for step in steps:
            asks = self.asks(step)
            parts = (part for expr in step.reads() for part in expr.walk())
            used = any(isinstance(part, x.LocalValue) and part.local is local for part in parts)
            if used and (asked or (asks and isinstance(step, s.Repeat | s.Run | s.Offer))):
                return True
            again = asks and isinstance(step, s.Repeat | s.For)
            if any(self.outlives_choice(local, body, asked or again) for body in step.bodies()):
                return True
            asked = asked or asks
        return False


class _Secrets:
    """Which expressions rest on what some player cannot see. It errs towards silence."""

    def __init__(self, faces: list[Face]) -> None:
        self._formulas: dict[str, set[x.Definition]] = {}
        for face in faces:
            for name, formula in face.formulas.items():
                self._formulas.setdefault(name, set()).add(formula)
        self._tells: dict[object, bool] = {}
        self._hides: dict[object, bool] = {}

    def show(self, cards: x.Expr) -> None:
        self._hides |= {part.local: False for part in cards.walk() if isinstance(part, x.LocalValue)}

    def keeps(self, local: x.Local) -> bool:
        """Asked of each `let` in turn, which also keeps a long chain of them from recursing."""
        value = x.LocalValue(local.span, local.type, local)
        self.hides(value)
        return self.tells(value) and not _of_cards(local.type)

    def hides(self, expr: x.Expr) -> bool:
        """Whether it may give cards, or zones of cards, that somebody cannot see."""
        match expr:
            case x.Call(builtin=Builtin.FIRST, arguments=(x.Contents(zone=x.Place(store=x.Zone(visible="top"))),)):
                return False
            case x.Place(store=store) | x.Family(store=store):
                return store.visible != "all"
            case x.LocalValue(local=local):
                return self._remembered(self._hides, local, [local.value or local.source])
            case x.Use(definition=definition) if self._remembered(self._hides, definition, [definition.body]):
                return True
            case x.Filter(source=source) | x.Sorted(source=source) | x.Without(source=source):
                return self.hides(source)
        return any(self.hides(part) for part in expr.children() if _innermost(part.type) in (t.CARD, t.ZONE))

    def tells(self, expr: x.Expr) -> bool:
        """Whether its value depends on a hidden face or value. The size of a zone is no secret."""
        match expr:
            case x.Place(store=x.Variable(visible=visible)) | x.Family(store=x.Variable(visible=visible)):
                return visible != "all"
            case x.LocalValue(local=local) if local.picked:
                return local.secret and not _of_cards(local.type)
            case x.LocalValue(local=local):
                return self._remembered(self._tells, local, [local.value])
            case x.AttributeOf(card=cards) | x.Groups(source=cards) if self.hides(cards):
                return True
            case x.AttributeOf(attribute=attribute):
                formulas = (formula.body for formula in self._formulas.get(attribute.name, ()))
                if self._remembered(self._tells, attribute, formulas):
                    return True
            case x.Use(definition=definition):
                given = any(self.hides(argument) for argument in expr.arguments)
                looks = given and any(isinstance(part, x.AttributeOf | x.Groups) for part in definition.body.walk())
                if looks or self._remembered(self._tells, definition, [definition.body]):
                    return True
        return any(map(self.tells, expr.children()))

    def _remembered(self, table: dict[object, bool], key: object, exprs: Iterable[x.Expr | None]) -> bool:
        if key not in table:
            test = self.tells if table is self._tells else self.hides
            table[key] = any(test(expr) for expr in exprs if expr is not None)
        return table[key]
