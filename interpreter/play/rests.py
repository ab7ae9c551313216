"""The places where play can rest, each under its name in a save and with its label and slots in the program."""

from __future__ import annotations

from dataclasses import dataclass
from typing import assert_never

from dsl.model import steps as s
from interpreter.lowering import ir
from interpreter.lowering.program import Cause, Frame, Moment, Program, Site
from interpreter.savefile import places


@dataclass(frozen=True)
class Rest:
    label: ir.Label
    frame: Frame
    title: str
    at: str
    step: s.Step | None
    callee: str | None  # the title of what is running there, unless a question is being asked
    site: Site | None

    @property
    def outline(self) -> str:
        """What must stay the same for a save to go on under edited rules."""
        where = f"`{places.words(self.step)}` in" if self.step else f"the {self.at} of"
        return f"{where} {self.title}" + (f", running {self.callee}" if self.callee else "")

    def kept(self, program: Program) -> list[tuple[places.Kept, list[ir.Slot], set[ir.Slot]]]:
        """Each value that is still needed here, with its slots and the live ones among them."""
        live = set(program.stacked.get(self.label) or program.live[self.label])
        found = ((each, program.slots.get(each[1:], [])) for each in places.kept(self.frame.procedure, self.step))
        return [(each, slots, live.intersection(slots)) for each, slots in found if not live.isdisjoint(slots)]


def rests(program: Program) -> list[Rest]:
    titles = places.titles(program.layout.rules)
    addresses = {step: at for procedure in titles for step, at in places.addresses(procedure).items()}

    def rest(label: ir.Label, frame: Frame, cause: Cause, callee: Frame | None, site: Site | None) -> Rest:
        called = titles.get(callee.procedure, places.TRIGGERS) if callee else None
        at, step = (_word(cause), None) if isinstance(cause, Moment) else (addresses[cause], cause)
        return Rest(label, frame, titles.get(frame.procedure, places.TRIGGERS), at, step, called, site)

    return [
        *(rest(site.ask, program.frames[site.procedure], site.step, None, site) for site in program.sites),
        *(rest(label, call.caller, call.cause, call.callee, None) for label, call in program.calls.items()),
    ]


def _word(moment: Moment) -> str:
    match moment:
        case Moment.START:
            return places.START
        case Moment.END:
            return places.END
        case Moment.TRIGGER:
            return places.TRIGGER
        case _:
            assert_never(moment)
