"""Writes a phase's result as a variable that nobody sees: `end ... with` sets it, and `let ... be run` takes it.

The variable is blank whenever no result is on its way, so a phase that ends in another way gives `none`, 0 or nothing.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dsl import limits
from dsl.checking import build
from dsl.checking.fitting import unknown
from dsl.codes import Code
from dsl.diagnostics import Span
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.syntax import tree

if TYPE_CHECKING:
    from dsl.checking.procedures import Procedures


@dataclass(eq=False)
class Inline(s.Group, does=s.Does.NOTHING):
    """Steps that take its place in their list, so that a name which they give lasts beyond them."""


class Results:
    def __init__(self, procedures: Procedures) -> None:
        self.procedures, self.checker, self.report = procedures, procedures.checker, procedures.report
        self._variables: dict[str, x.Variable] = {}  # by the name that `end` uses
        self._vague: dict[str, list[x.Expr]] = {}  # results that do not say their type, such as `none`
        self._taken: set[s.Step] = set()
        self._depth = 0

    def give(self, end: s.End, value: x.Expr) -> s.Step:
        name = end.name
        if name == "game":
            help = "set a variable, and read it under `winner`"
            self.report.error(Code.BAD_STEP, value.span, "nothing could use a result of `game`", help)
            return end
        if value.type.depth > 1:
            value = self.checker.mismatch(value, "one value or a plain list", "use `cards(...)` for the cards in them")
        if value.type.is_unknown or value.type == t.NONE or value.type.item in (t.NOTHING, t.NONE):
            self._vague.setdefault(name, []).append(value)
            return end
        if name not in self._variables:
            blank = () if value.type.is_list else t.NO_VALUE if value.type.may_be_none else 0
            start = x.ByPlayers((players, blank) for players in self.checker.players)
            self._variables[name] = x.Variable(
                f"the result of {name}", value.span, False, None, "nobody", value.type, start, is_result=True
            )
        place = self._place(name, end.span)
        return Inline(end.span, [s.Set(end.span, place, self.checker.fit(value, place.type)), end])

    def take(self, word: tree.Name, run: s.Step | None, called: tree.Tree) -> tuple[s.Step | None, x.Local]:
        name = self._name(run)
        if run and name is None:
            self.report.error(Code.BAD_STEP, called.span, "`base` gives no result", "write `run base` on its own")
        if run is None or name is None or not self._is_found(name, run, called.span):
            return run and Inline(run.span, [run]), x.Local(word.text, word.span, t.UNKNOWN, value=unknown(word.span))
        place = self._place(name, run.span)
        local = x.Local(word.text, word.span, place.type, value=place)
        self._taken.add(run)
        steps = [self._clear(name, run.span), run, s.Let(run.span, local, place), self._clear(name, run.span)]
        return Inline(run.span, steps), local

    def _name(self, step: s.Step | None) -> str | None:
        if isinstance(step, s.Run):
            return self.procedures.phase_names.get(step.procedure)
        return step.attribute.name if isinstance(step, s.RunEffect) else None

    def _is_found(self, name: str, run: s.Step, at: Span) -> bool:
        """Checks steps ahead of their turn, until one says what type the result has."""
        if self._depth >= limits.RESULT_DEPTH:
            message = f"more than {limits.RESULT_DEPTH} phases wait here for each other's results"
            self.report.stop(Code.NESTED_TOO_DEEP, at, message, "keep some of them in variables")
        self._depth += 1
        self.procedures.check_from(run.procedure if isinstance(run, s.Run) else name, lambda: name in self._variables)
        self._depth -= 1
        if name not in self._variables and not any(each.type.is_unknown for each in self._vague.get(name, ())):
            help = f"give it a step `end {name} with VALUE`, ahead of any step that needs its own result"
            self.report.error(Code.BAD_STEP, at, f"`{name}` gives no result here", help)
        return name in self._variables

    def _place(self, name: str, span: Span) -> x.Place:
        variable = self._variables[name]
        return x.Place(span, variable.type, variable, None, None)

    def _clear(self, name: str, span: Span) -> s.Step:
        place = self._place(name, span)
        blank = t.NO_VALUE if place.type.may_be_none else 0
        return s.Set(
            span, place, x.ListOf(span, place.type, ()) if place.type.is_list else x.Literal(span, place.type, blank)
        )

    def finish(self) -> dict[str, x.Variable]:
        """Adds the steps that keep the variables blank, and gives those."""
        for name, variable in self._variables.items():
            for value in self._vague.get(name, ()):
                self.checker.fit(value, variable.type)
        for procedure in list(self.procedures.needs) if self._variables else ():
            if procedure.role not in ("link", "replacement"):
                self._drop_unused(procedure)
            if procedure.role == "trigger":
                self._keep_aside(procedure)
        return {variable.name: variable for variable in self._variables.values()}

    def _drop_unused(self, procedure: s.Procedure) -> None:
        for body in [procedure.steps, *(body for step in s.walk(procedure.steps) for body in step.bodies())]:
            for position, step in reversed(list(enumerate(body))):
                if (name := self._name(step)) in self._variables and step not in self._taken:
                    body.insert(position + 1, self._clear(name or "", step.span))

    def _keep_aside(self, trigger: s.Procedure) -> None:
        """A trigger can run a phase while another result of it is on its way."""
        span, reached = trigger.span, self.procedures.reached(trigger, lambda *_: True)
        for name in (name for name in self._variables if any(each.is_called(name) for each in reached)):
            naming, kept = build.named(span, f"the waiting result of {name}", self._place(name, span))
            steps = [naming, self._clear(name, span), *trigger.steps, s.Set(span, self._place(name, span), kept)]
            trigger.steps = [build.branch(build.true(span), steps)]
