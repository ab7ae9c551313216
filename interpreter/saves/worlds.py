"""A sampled world by names, and back.

A sample has no seed and moves that lead to it, so its save holds the cards, the variables, and each running phase with
the step where it rests and its locals. The open question is not stored: reading asks it again and repeats the answers
given so far, so the moves on offer are always those that the rules allow.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from dsl.model import steps as s
from dsl.model import types as t
from interpreter.backends.python.machine import Failed, Machine
from interpreter.errors import SaveError, SetupError
from interpreter.lowering import ir
from interpreter.lowering.frames import FRAME
from interpreter.lowering.layout import MUST_ASK
from interpreter.lowering.program import Frame, Program, Site
from interpreter.play.compiled import Compiled
from interpreter.play.events import Event
from interpreter.play.origins import Snapshot
from interpreter.saves.format import brief, damaged, field, long_number, of_kind
from interpreter.saves.values import Values

_KNOWLEDGE = ("known", "placed", "named")


def outline(compiled: Compiled) -> list[str]:
    """What the names and numbers in a stored world stand for under some rules."""
    program, rules = compiled.program, compiled.rules
    ends = (step.name for procedure in rules.procedures for step in s.walk(procedure.steps) if isinstance(step, s.End))
    return [
        *(label.name for label in program.labels if label in program.live),
        *(trigger.body.title for trigger in rules.triggers),
        *(f"`end: {name}`" for name in dict.fromkeys(ends)),
    ]


def _lasting(program: Program) -> dict[str, ir.Slot]:
    """The slots that belong to no phase, and that neither the question nor the calls give back."""
    layout = program.layout
    derived = {layout.site, layout.waiting, layout.may_stop, layout.who, layout.pick, layout.work, layout.options}
    return {
        slot.name: slot
        for slot in layout.slots
        if (program.held[slot].lasting if slot in program.held else slot not in derived)
        and slot not in (layout.stack, program.depth)
    }


def _locals(program: Program, label: ir.Label) -> list[ir.Slot]:
    return [slot for slot in program.stacked.get(label) or program.live[label] if program.held[slot].type]


def written_world(compiled: Compiled, snapshot: Snapshot) -> dict[str, Any]:
    program, naming, world = compiled.program, compiled.naming, snapshot.world
    values, waiting = Values(compiled, world), world.cells[program.layout.waiting.base]
    site = compiled.decisions.site(world) if waiting else None
    return {
        "seed": str(snapshot.seed),
        "random": str(world.random),
        "viewer": snapshot.viewer,
        "zones": {
            name: [naming.text(t.CARD, card) for card in reversed(cards)]
            for name, cards in zip(naming.zone_texts, world.zones, strict=True)
            if cards
        },
        "values": values.write_slots(_lasting(program).values(), world.cells),
        "calls": _written_calls(program, site, values) if site else [],
        "waiting": [player for player in range(compiled.players) if waiting >> player & 1],
        "answers": _written_answers(program, site, values) if site else [],
        **{key: _places(values, getattr(snapshot, key)) for key in _KNOWLEDGE},
        "rounds": {program.marks[mark].procedure.name: count for mark, count in sorted(snapshot.rounds.items())},
        "events": {"viewer": snapshot.earlier(True), "public": snapshot.earlier(False)},
    }


def _places(values: Values, cards: Iterable[int]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for zone, position in sorted(values.write(t.CARD, card) for card in cards):
        places.setdefault(zone, []).append(position)
    return places


def _written_calls(program: Program, site: Site, values: Values) -> list[dict[str, Any]]:
    """The running phases, outermost first."""
    cells = values.machine.cells[:]
    stack = list(cells[program.layout.stack.base])
    label, frame, calls = site.ask, program.frames[site.procedure], []
    while True:
        calls.append({"at": label.name, "locals": values.write_slots(_locals(program, label), cells)})
        label = program.labels[cells[frame.back.base]]
        if label not in program.callers:
            return calls[::-1]
        frame = program.callers[label][0]
        if label in program.stacked:
            for slot in program.stacked[label]:
                cells[slot.base : slot.base + slot.width] = [0 if slot.capacity is None else ()] * slot.width
            start = len(stack) - 2 - stack[-1]
            for cell, value in zip(stack[start:-2:2], stack[start + 1 : -2 : 2], strict=True):
                cells[cell] = (*cells[cell], value) if isinstance(cells[cell], tuple) else value
            del stack[start:]


def _written_answers(program: Program, site: Site, values: Values) -> list[list[Any]]:
    """Each seat's picks so far, in a choice that takes several answers."""
    if site.picks is None or site.choosers is None:
        return []
    cells, answers = values.machine.cells, []
    for player in range(program.layout.players):
        picks = cells[site.picks.base + (player if site.sealed else 0)]
        if not isinstance(picks, tuple):
            picks = () if cells[program.layout.waiting.base] >> player & 1 else (picks,)
        chooses = cells[site.choosers.base] >> player & 1
        answers.append([values.write(values.type_at(site.picks), pick) for pick in picks if chooses])
    return answers


def read_world(compiled: Compiled, data: dict[str, Any]) -> Snapshot:
    """Raises SaveError if the data is no world at all, and SetupError if it is none under these rules."""
    return _Reader(compiled, data).snapshot()


class _Reader:
    def __init__(self, compiled: Compiled, data: dict[str, Any]) -> None:
        self.compiled, self.program, self.layout, self.data = compiled, compiled.program, compiled.layout, data
        self.machine: Machine = compiled.before_play.copy()
        self.cells = self.machine.cells
        self.values = Values(compiled, self.machine)

    def snapshot(self) -> Snapshot:
        viewer = field(self.data, "viewer", int, "sample")
        if not 0 <= viewer <= self.compiled.players:
            raise damaged("`sample.viewer` is not a seat")
        self._set_out_cards()
        self._set_lasting()
        if site := self._enter_calls():
            self._ask_again(site)
        self._check_triggers()
        self.machine.random = long_number(self.data, "random", "sample") % 2**64
        known, placed, named = map(self._cards, _KNOWLEDGE)
        own, public = self._events("viewer"), self._events("public")
        seed = long_number(self.data, "seed", "sample")
        return Snapshot(
            seed,
            self.machine,
            viewer,
            sorted({*known, *placed}),
            placed,
            named,
            self._rounds(),
            lambda is_viewer: own if is_viewer else public,
        )

    def _set_out_cards(self) -> None:
        naming, layout = self.compiled.naming, self.layout
        zones, next_card = field(self.data, "zones", dict, "sample"), layout.first_card[:]
        if unknown := next((name for name in zones if name not in naming.zones), None):
            raise SetupError(f"the zone `{brief(unknown)}` is gone")
        faces = {text: face for face, text in enumerate(naming.face_texts)}
        for name, zone in naming.zones.items():
            cards = []
            for text in of_kind(zones.get(name, []), list, f"sample.zones.{name}"):
                face = faces.get(of_kind(text, str, f"sample.zones.{name}"))
                if face is None or next_card[face] == layout.first_card[face + 1]:
                    raise SetupError(f"the game has {'no' if face is None else 'too few of'} `{brief(text)}`")
                cards.append(next_card[face])
                next_card[face] += 1
            self.machine.zones[zone] = cards[::-1]
        for face, text in enumerate(naming.face_texts):
            if next_card[face] != layout.first_card[face + 1]:
                raise SetupError(f"the game has more of `{text}` than the save")
        self.machine.settle()

    def _set_lasting(self) -> None:
        written = field(self.data, "values", dict, "sample")
        for name, slot in _lasting(self.program).items():
            if name in written:
                self.values.read_slot(slot, written[name])

    def _check_triggers(self) -> None:
        triggers, *details = (self.cells[slot.base] for slot in self.program.queue)
        if any(len(items) != len(triggers) for items in details) or not all(
            0 <= trigger < len(self.compiled.rules.triggers) for trigger in triggers
        ):
            raise SetupError("the triggers that are waiting are not those of these rules")

    def _enter_calls(self) -> Site | None:
        program = self.program
        calls = [of_kind(call, dict, "sample.calls") for call in field(self.data, "calls", list, "sample")]
        if not calls:
            return None
        if self.cells[self.layout.over.base]:
            raise damaged("the sampled game is both over and running")
        sites = {site.ask.name: site for site in program.sites}
        returns = {label.name: label for label in program.callers}
        game = program.frames[self.compiled.rules.procedures[0]]
        back = next(label for label in game.returns if label not in program.callers)
        for call in calls[:-1]:
            label = returns.get(name := field(call, "at", str, "sample.calls"))
            if label is None:
                raise SetupError(f"the rules have no step {brief(name, 120)}")
            self._enter(program.callers[label][0], back, label, call)
            if label in program.stacked:
                self._put_on_stack(program.callers[label][0], program.stacked[label])
            back = label
        site = sites.get(name := field(calls[-1], "at", str, "sample.calls"))
        if site is None:
            raise SetupError(f"the rules have no step {brief(name, 120)}")
        self._enter(program.frames[site.procedure], back, site.ask, calls[-1])
        return site

    def _enter(self, frame: Frame, back: ir.Label, rests_at: ir.Label, call: dict[str, Any]) -> None:
        if back not in frame.returns or self.cells[frame.back.base] >= 0:
            raise SetupError(f"{frame.name} is not run from {back.name}")
        self.cells[frame.back.base] = back.index
        written = field(call, "locals", dict, "sample.calls")
        for slot in sorted(_locals(self.program, rests_at), key=lambda slot: slot.base):
            if slot.name not in written:
                raise SetupError(f"the save has no value for {slot.name}")
            self.values.read_slot(slot, written[slot.name])

    def _put_on_stack(self, frame: Frame, slots: list[ir.Slot]) -> None:
        pairs: list[int] = []
        for cell in (slot.base + offset for slot in slots for offset in range(slot.width)):
            held = self.cells[cell]
            pairs += [number for value in (held if isinstance(held, tuple) else (held,)) for number in (cell, value)]
        stack, depth = self.layout.stack, self.program.depth
        self.cells[stack.base] += (*pairs, FRAME, len(pairs))
        self.cells[depth.base] += 1
        self.cells[frame.back.base] = -1
        if len(self.cells[stack.base]) > (stack.capacity or 0) or self.cells[depth.base] > depth.bounds[1]:
            raise SetupError("its steps run themselves more deeply than any game can")

    def _ask_again(self, site: Site) -> None:
        seats = [of_kind(seat, int, "sample.waiting") for seat in field(self.data, "waiting", list, "sample")]
        answers = field(self.data, "answers", list, "sample")
        self.cells[self.layout.site.base] = MUST_ASK
        try:
            self.compiled.engine.run(self.machine, site.ask.index)
            for player, picks in zip(range(self.compiled.players), answers, strict=False):
                self._repeat(site, player, of_kind(picks, list, "sample.answers"), player in seats)
        except Failed as failure:
            raise SetupError(f"a rule fails: {self.compiled.diagnostic(failure).message}") from None
        except (SetupError, SaveError):
            raise
        except (LookupError, ValueError, ArithmeticError):
            raise damaged("the sampled world's values contradict each other") from None
        if not seats or [player for player in range(self.compiled.players) if self._asks(site, player)] != seats:
            raise SetupError(f"{site.ask.name} does not ask the same players")

    def _asks(self, site: Site, player: int) -> bool:
        asked = self.cells[self.layout.waiting.base] >> player & 1
        return bool(asked) and self.cells[self.layout.site.base] == site.index

    def _repeat(self, site: Site, player: int, picks: list[Any], still_asked: bool) -> None:
        if site.picks is None or not self._asks(site, player):
            return
        for written in picks:
            pick = self.values.read(self.values.type_at(site.picks), written)
            options = self.cells[self.layout.options.base + player]
            if not self._asks(site, player) or pick not in options:
                raise SetupError(f"p{player + 1} cannot have picked {brief(written)}")
            self.compiled.engine.answer(self.machine, player, options.index(pick))
        if not still_asked and self._asks(site, player) and self.cells[self.layout.may_stop.base] >> player & 1:
            self.compiled.engine.answer(self.machine, player, len(self.cells[self.layout.options.base + player]))

    def _cards(self, key: str) -> list[int]:
        return sorted(
            self.values.read(t.CARD, [zone, position])
            for zone, positions in field(self.data, key, dict, "sample").items()
            for position in of_kind(positions, list, f"sample.{key}")
        )

    def _rounds(self) -> dict[int, int]:
        written, marks = field(self.data, "rounds", dict, "sample"), self.program.marks
        names = {mark: marks[mark].procedure.name for mark in self.program.round_marks}
        return {mark: field(written, name, int, "sample.rounds") for mark, name in names.items() if name in written}

    def _events(self, whose: str) -> list[Event]:
        events = field(field(self.data, "events", dict, "sample"), whose, list, "sample.events")
        for index, event in enumerate(events):
            where = f"sample.events.{whose}[{index}]"
            for key, kind in (("index", int), ("type", str), ("minor", bool), ("sentence", str)):
                field(of_kind(event, dict, where), key, kind, where)
            if event["index"] != index or event.get("player", -1) not in (None, *range(self.compiled.players)):
                raise damaged(f"`{where}` has the wrong index or player")
        return events
