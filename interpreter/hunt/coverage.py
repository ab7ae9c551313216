"""What the games never reached, at any number of players."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

from dsl.diagnostics import Span
from dsl.model import steps as s
from dsl.model.rules import Face, Rules
from dsl.reading.nodes import Mapping
from interpreter.lowering.program import Mark, Program

_NEVER = {"action": "taken", "phase": "run", "effect": "run", "trigger": "set off", "replacement": "used"}
_BRANCHES = {"then": "never held", "else": "always held, so `else` never ran"}
_UNMOVED, _MOST_KINDS = "no step ever moved ", 5
_IF_NONE = "there was always something to pick, so `if_none` never ran"


@dataclass(frozen=True)
class Unused:
    kind: str  # "card", "action", "phase", "effect", "trigger", "replacement", "modifier" or "branch"
    span: Span
    message: str


class Coverage:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._moved: dict[Face, bool] = {}
        self._applied: set[str] = set()
        self._passed: dict[Mark, bool] = {}

    def add(self, program: Program, first_passed: Sequence[int], was_moved: Sequence[int]) -> None:
        for face, moved in zip(program.layout.faces, was_moved, strict=True):
            self._moved[face] = self._moved.get(face, False) or moved > 0
        for mark, game in zip(program.marks, first_passed, strict=True):
            self._passed[mark] = self._passed.get(mark, False) or game > 0

    def add_auras(self, applied: Sequence[int]) -> None:
        self._applied.update(title for title, seen in zip(self.rules.auras, applied, strict=True) if seen)

    def unused(self) -> list[Unused]:
        """In file order, leaving out whatever lies inside something that is unused itself."""
        started = {mark.procedure for mark, passed in self._passed.items() if passed and mark.what == "starts"}
        started_at = {(procedure.span, procedure.title) for procedure in started}
        taken = {(mark.what, mark.span) for mark, passed in self._passed.items() if passed}
        found, unreached = self._cards(), set[s.Step]()
        for title, aura in self.rules.auras.items():
            if title not in self._applied:
                found.append(Unused("modifier", aura.span, f"{title} was never seen to change a value"))
        for mark in self._passed:
            procedure, step = mark.procedure, mark.step
            if mark.what == "starts" and procedure.role in _NEVER:
                if (procedure.span, procedure.title) not in started_at:
                    message = f"{procedure.title} was never {_NEVER[procedure.role]}"
                    found.append(Unused(procedure.role, procedure.span, message))
            elif procedure in started and step not in unreached and (mark.what, mark.span) not in taken:
                if isinstance(step, s.If):
                    span = step.condition.span
                    message = f"`{shorten(span.text, 80, placeholder='...')}` {_BRANCHES[mark.what]}"
                    found.append(Unused("branch", span, message))
                    unreached.update(s.walk(step.then if mark.what == "then" else step.otherwise))
                elif isinstance(step, s.Pick | s.Offer) and _does_something(step.if_none or []):
                    found.append(Unused("branch", step.span, _IF_NONE))
                    unreached.update(s.walk(step.if_none or []))
        idle = self._written_on_unmoved_cards()
        found = [each for each in found if each.kind == "card" or each.span not in idle]
        return sorted(dict.fromkeys(found), key=lambda unused: (unused.span.source.name, unused.span.start))

    def _written_on_unmoved_cards(self) -> set[Span]:
        """The places of the effects and abilities that no card which moved has."""
        places: dict[bool, set[Span]] = {False: set(), True: set()}
        for face, moved in self._moved.items():
            places[moved].update(effect.span for effect in face.effects.values())
            if isinstance(abilities := face.written.get("abilities"), Mapping):
                places[moved].update(key.span for key, _ in abilities.entries.values())
        return places[False] - places[True]

    def _cards(self) -> list[Unused]:
        by_kind: dict[str, list[Face]] = {}
        for face in self._moved:
            by_kind.setdefault(face.kind, []).append(face)
        found = []
        for kind, faces in by_kind.items():
            if still := [face for face in faces if not self._moved[face]]:
                which = (
                    kind if still == faces else ", ".join(face.text for face in still[:8]) + "..." * (len(still) > 8)
                )
                found.append(Unused("card", still[0].span, f"{_UNMOVED}`{which}`"))
        if len(found) > _MOST_KINDS:  # as where a game uses only some of its cards
            rest = [each.message.removeprefix(_UNMOVED) for each in found]
            return [Unused("card", found[0].span, _UNMOVED + ", ".join(rest))]
        return found


def _does_something(steps: list[s.Step]) -> bool:
    return any(not isinstance(step, s.Group) for step in s.walk(steps))
