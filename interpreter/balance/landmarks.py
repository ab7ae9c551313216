"""Finds where rounds start and where rounds and games end, under names that stay the same in a variant."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath

from dsl.diagnostics import Span
from dsl.model import steps as s
from dsl.model.banking import Banking
from interpreter.kernel.course import GAME_ENDING, ROUND_ENDING, ROUND_START
from interpreter.kernel.sides import is_cooperative
from interpreter.lowering.program import Mark, Program

_LONGEST_QUOTE = 50


class Landmarks:
    def __init__(self, program: Program) -> None:
        self.marks = program.marks
        rules = program.layout.rules
        self.together = is_cooperative(rules, program.layout.players)
        rows = [name for name, pad in rules.pads.items() for _ in pad.rows or ()]
        self.banked = {rows[each.row] for found in Banking(rules).steps.values() for each in found}  # pads
        main = program.layout.rules.procedures[0]
        rounds = {self.marks[mark].procedure for mark in program.round_marks}
        runs = (step.procedure for step in s.walk(main.steps) if isinstance(step, s.Run))
        self.round = next((phase.name for phase in runs if phase in rounds), None)
        self.game_endings = self._named(n for n, m in enumerate(self.marks) if m.what == "win" or _ends(m, main.name))
        self.round_endings = self._named(n for n, mark in enumerate(self.marks) if _ends(mark, self.round))
        self.roles = [
            ROUND_START * (mark.what == "starts" and mark.procedure.is_called(self.round or "")) for mark in self.marks
        ]
        for marks in self.game_endings.values():
            for mark in marks:
                self.roles[mark] = GAME_ENDING
        for role, marks in enumerate(self.round_endings.values(), ROUND_ENDING):
            for mark in marks:
                self.roles[mark] = role

    def _named(self, numbers: Iterable[int]) -> dict[str, list[int]]:
        """Marks by the procedure that they are in. One step has several marks if it was lowered more than once."""
        by_span: dict[Span, list[int]] = {}
        for number in numbers:
            by_span.setdefault(self.marks[number].span, []).append(number)
        named, uses = {}, Counter[str]()
        for marks in by_span.values():
            procedure = self.marks[marks[0]].procedure
            name = procedure.title.replace("`", "") if procedure.role == "effect" else procedure.name
            uses[name] += 1
            named[name if uses[name] == 1 else f"{name} ({uses[name]})"] = marks
        return named

    def never(self, seen: frozenset[int]) -> list[dict[str, str]]:
        """What no game reached, leaving out whatever lies inside something else that none did."""
        reached = {(self.marks[number].what, self.marks[number].span) for number in seen}
        entered = {self.marks[number].procedure for number in seen}
        missed = [mark for mark in self.marks if (mark.what, mark.span) not in reached and mark.what != "finishes"]
        inside = {step for mark in missed for step in s.walk(_body(mark))}
        found = {}
        for mark in missed:
            title = mark.procedure.title
            if mark.what == "starts" and mark.procedure.role != "dispatcher":
                found[mark.what, mark.span] = title
            elif mark.what != "starts" and mark.procedure in entered and mark.step not in inside:
                is_when = mark.procedure.role == "trigger" and mark.procedure.steps == [mark.step]
                found[mark.what, mark.span] = title if is_when else f"{_branch(mark)} in {title}"
        ordered = sorted(found, key=lambda key: (key[0] != "starts", key[1].source.name, key[1].start))
        return [{"what": found[key], "where": _place(key[1])} for key in ordered]


def _ends(mark: Mark, phase: str | None) -> bool:
    return isinstance(mark.step, s.End) and mark.step.name == phase


def _branch(mark: Mark) -> str:
    if not isinstance(mark.step, s.If):
        return f"the `{mark.what}`"
    condition = textwrap.shorten(mark.step.condition.span.text, _LONGEST_QUOTE, placeholder=" ...")
    return f"`{condition}` being {'true' if mark.what == 'then' else 'false'}"


def _body(mark: Mark) -> list[s.Step]:
    if isinstance(mark.step, s.If):
        return mark.step.then if mark.what == "then" else mark.step.otherwise
    return (mark.step.if_none or []) if isinstance(mark.step, s.Pick | s.Offer) else []


def _place(span: Span) -> str:
    """Without the folder, since reports are sent to other people."""
    return f"{PurePath(span.source.name).name}:{span.source.locate(span.start)[0]}"
