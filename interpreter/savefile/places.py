"""The words in which a sampled save says where play rests, and what each running step remembers.

Users keep these words in their files, so none may change.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, assert_never

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model.memory import Owner, Part
from dsl.model.rules import Rules

TRIGGERS = "the triggers"  # what is running between a step and the triggers that it set off
START, END, TRIGGER = "start", "end", "trigger"  # where play rests, if not at a step


class Kept(NamedTuple):
    key: str
    owner: Owner
    part: Part | x.Local


class _Numbering(Counter[str]):
    def next(self, name: str) -> str:
        self[name] += 1
        return name if self[name] == 1 else f"{name} #{self[name]}"


def titles(rules: Rules) -> dict[s.Procedure, str]:
    """Each tells a procedure from the others that the same step can run."""
    found = {procedure: f"{procedure.role} {procedure.name}" for procedure in rules.procedures}
    for face in reversed(rules.faces):
        found |= {effect: f"{name} of {face.text}" for name, effect in face.effects.items()}
    for menu in rules.menus:
        numbering = _Numbering()
        found |= {action.body: numbering.next(found[action.body]) for action in menu.actions}
    return found


def words(step: s.Step) -> str:
    match step:
        case s.Move():
            return "move"
        case s.Deal():
            return "deal"
        case s.Fire():
            return f"{step.subject} {step.event}".lstrip()
        case s.Run():
            return f"run {step.procedure.name}"
        case s.RunEffect():
            return f"run card.{step.attribute.name}"
        case s.Offer():
            return f"offer {step.menu.name}"
        case s.Choose():
            return f"choose {step.result.local.name}"
        case s.Random():
            return f"random {step.result.local.name}"
        case s.Repeat():
            return "turns" if isinstance(step, s.Turns) else "repeat"
        case s.For():
            return f"for {step.local.name}" if step.local else "each"
        case s.Shuffle() | s.Reveal() | s.Tell() | s.Set() | s.Let() | s.Group() | s.End() | s.Win() | s.Say() | s.If():
            return ""  # Play never rests at these, and they remember nothing for the steps inside them.
        case _:
            assert_never(step)


def addresses(procedure: s.Procedure) -> dict[s.Step, str]:
    """`offer turn` for the first such step in the procedure, `offer turn #2` for the second."""
    numbering = _Numbering()
    return {step: numbering.next(words(step)) for step in s.walk(procedure.steps)}


def kept(procedure: s.Procedure, at: s.Step | None) -> list[Kept]:
    """All that a procedure may need to go on from a step, or from its start or end."""
    found = [Kept("me", procedure, Part.PLAYER), Kept("then end", procedure, Part.ENDING)]
    numbering = _Numbering()
    found += [Kept(numbering.next(local.name), procedure, local) for local in procedure.parameters]
    for earlier, step in _way(procedure.steps, at) if at else ():
        for other in (*earlier, step):
            found += _name_given_by(other, numbering)
        found += _remembered_by(step, numbering)
    return found


def _way(steps: list[s.Step], to: s.Step) -> list[tuple[list[s.Step], s.Step]]:
    """The steps that enclose one, outermost first, each with the steps before it in its list."""
    for position, step in enumerate(steps):
        inner = next(filter(None, (_way(body, to) for body in step.bodies())), [])
        if inner or step is to:
            return [(steps[:position], step), *inner]
    return []


def _name_given_by(step: s.Step, numbering: _Numbering) -> Iterator[Kept]:
    if isinstance(step, s.Let):
        yield Kept(numbering.next(step.local.name), step, step.local)
    elif isinstance(step, s.Pick):
        yield Kept(key := numbering.next(step.result.local.name), step, step.result.local)
        yield Kept(f"{key}: secret", step, Part.SECRET)
    elif isinstance(step, s.SealedOffer):
        for local in (step.taken, *step.held.values()):
            yield Kept(numbering.next(f"{words(step)}: {local.name}"), step, local)


def _remembered_by(step: s.Step, numbering: _Numbering) -> Iterator[Kept]:
    name = numbering.next(f"{words(step)}:")
    yield from (Kept(f"{name} {_word(part)}", step, part) for part in Part if part not in (Part.SECRET, Part.ENDING))
    if isinstance(step, s.For) and step.local:
        yield Kept(numbering.next(step.local.name), step, step.local)
    elif isinstance(step, s.Offer):
        yield from (Kept(f"{name} ({local.name})", step, local) for local in step.menu.parameters)


def _word(part: Part) -> str:
    return {
        Part.PLAYER: "player",
        Part.PLAYERS: "players",
        Part.PASSES_LEFT: "passes left",
        Part.ITEMS: "items",
        Part.POSITION: "passes begun",
        Part.LEAST: "least",
        Part.MOST: "most",
        Part.TAKEN: "taken",
    }[part]
