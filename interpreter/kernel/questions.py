"""Names the questions of a game."""

from __future__ import annotations

from collections import Counter

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.secrecy import Picker
from interpreter.lowering.program import Program, Site

_SAYS_NOTHING = {
    "card",
    "player",
    "number",
    "zone",
    "pile",
    "pick",
    "picked",
    "choice",
    "chosen",
    "one",
    "which",
    "who",
}


def telling_name(local: x.Local) -> str:
    """A pick's name in words, unless that would tell a player nothing."""
    name = local.name.replace("_", " ").strip()
    item = local.type.item or local.type
    is_idle = len(name) < 3 or name[-1].isdigit() or name.removesuffix("s") in _SAYS_NOTHING
    return "" if is_idle or (item.values and name.removesuffix("s") == item.values.name.replace("_", " ")) else name


def guarded_question(step: s.Choose) -> str:
    """For a choice whose step may be a secret. It rests on the name alone."""
    name = step.result.local.name.replace("_", " ").strip()
    return f"Make your choice ({name})."


def question_names(program: Program) -> list[str]:
    """For each site: a menu, or a `choose` as `phase.name`. Only steps that are one in the file share a name."""
    spans: dict[str, dict[object, int]] = {}
    names = []
    for site in program.sites:
        name = _name(site, program)
        if isinstance(site.step, s.Choose):
            known = spans.setdefault(name, {})
            use = known.setdefault((site.step.span.source.name, site.step.span.start), len(known) + 1)
            name += f" ({use})" * (use > 1)
        names.append(name)
    return names


def _name(site: Site, program: Program) -> str:
    if isinstance(site.step, s.Offer):
        return site.step.menu.name
    procedure, chosen = site.procedure, site.step.result.local.name
    namesakes = {
        other.procedure.title
        for other in program.sites
        if isinstance(other.step, s.Choose)
        and (other.procedure.name, other.step.result.local.name) == (procedure.name, chosen)
    }
    owners = Counter(face.kind for face in program.layout.rules.faces if procedure in face.effects.values())
    if len(namesakes) > 1 and owners:
        return f"{next(iter(owners))}.{procedure.name}.{chosen}"
    return f"{procedure.name}.{chosen}"


def arguments(picker: Picker) -> list[tuple[int, t.Type, bool]]:
    """Each value that a move names: its place among the move's numbers, its type, and whether it is picked blind."""
    if isinstance(picker, s.Action):
        return [(at, local.type, local.blind) for at, local in enumerate(picker.arguments, 1)]
    return [(0, picker.source.type.element, picker.result.local.blind)]
