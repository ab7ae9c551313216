"""Writes the cards, the variables, and each running phase with the step where it rests and what it remembers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from dsl.model import types as t
from interpreter.backends.python.machine import Machine
from interpreter.lowering.layout import Layout
from interpreter.lowering.program import Program, Site
from interpreter.play.compiled import Compiled
from interpreter.play.origins import Snapshot
from interpreter.play.worlds.stories import written_story
from interpreter.play.worlds.values import Values


def written_world(compiled: Compiled, snapshot: Snapshot) -> dict[str, Any]:
    story, marks, values = snapshot.backstory, compiled.program.marks, Values(compiled, snapshot.world)
    hints = [{"card": values.write(t.CARD, card), "not": values.write_faces(n)} for card, n in snapshot.hints.items()]
    return {
        "seed": str(snapshot.seed),
        "random": str(snapshot.world.random),
        "viewer": snapshot.viewer,
        **(_base(compiled, story.base) if story.base else {}),
        **written_story(compiled, story),
        "known": _places(values, snapshot.known),
        "placed": _places(values, snapshot.placed),
        **({"hints": hints} if hints else {}),
        "rounds": {marks[mark].procedure.name: count for mark, count in sorted(snapshot.rounds.items())},
        "events": {"viewer": snapshot.earlier(True), "public": snapshot.earlier(False)},
    }


def _base(compiled: Compiled, world: Machine) -> dict[str, Any]:
    program, layout, naming = compiled.program, compiled.layout, compiled.naming
    values, cells = Values(compiled, world), world.cells
    site = compiled.decisions.site(world) if cells[layout.waiting.base] else None
    scores = [int(score) for score in cells[layout.scores.base :][: compiled.players]]
    result = {"scores": scores, "winners": values.seats(cells[layout.winners.base])}
    return {
        "zones": {
            name: [naming.text(t.CARD, card) for card in reversed(cards)]
            for name, cards in zip(naming.zone_texts, world.zones, strict=True)
            if cards
        },
        **_copies(layout, world),
        "variables": {name: values.write_variable(cell) for name, cell in naming.variables.items()}
        | {name: values.write(type, value) for name, type, value in naming.state(world)},
        "result": result if cells[layout.over.base] else None,
        "running": _running(compiled, site, values) if site else [],
        "triggers": _waiting_triggers(program, values) if site else [],
        "waiting": values.seats(cells[layout.waiting.base]),
    }


def _copies(layout: Layout, world: Machine) -> dict[str, Any]:
    """For the cards of `zones` in turn, which of its like cards each is. Left out if those come in order."""
    cards = [card for zone in world.zones for card in reversed(zone)]
    if sorted(cards, key=layout.face_of.__getitem__) == sorted(cards):
        return {}
    return {"copies": [card - layout.first_card[layout.face_of[card]] for card in cards]}


def _places(values: Values, cards: Iterable[int]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for zone, position in sorted(values.write(t.CARD, card) for card in cards):
        places.setdefault(zone, []).append(position)
    return places


def _running(compiled: Compiled, site: Site, values: Values) -> list[dict[str, Any]]:
    """Outermost first."""
    program, cells = compiled.program, values.machine.cells[:]
    stack, rests = list(cells[program.layout.stack.base]), {rest.label: rest for rest in compiled.rests}
    label, running = site.ask, []
    while rest := rests.get(label):
        if label in program.stacked:
            for slot in program.stacked[label]:
                cells[slot.base : slot.base + slot.width] = [0 if slot.capacity is None else ()] * slot.width
            start = len(stack) - 2 - stack[-1]
            for cell, value in zip(stack[start:-2:2], stack[start + 1 : -2 : 2], strict=True):
                cells[cell] = (*cells[cell], value) if isinstance(cells[cell], tuple) else value
            del stack[start:]
        kept = {each.key: values.write_kept(each, slots, live, cells) for each, slots, live in rest.kept(program)}
        running.append({"in": rest.title, "at": rest.at, "values": kept})
        label = program.labels[cells[rest.frame.back.base]]
    return running[::-1]


def _waiting_triggers(program: Program, values: Values) -> list[dict[str, Any]]:
    cells, triggers = values.machine.cells, program.layout.rules.triggers
    waiting = []
    for at in range(cells[program.next_event.base], len(cells[program.queue[0].base])):
        number, player, card = (cells[slot.base][at] for slot in program.queue[:3])
        body = triggers[number].body
        entry = {"trigger": body.name, "player": values.write(t.PLAYER, player), "card": values.write(t.CARD, card)}
        further = [
            each for each in zip(body.parameters, program.columns[body], strict=True) if each[1] in program.queue[3:]
        ]
        if further:
            entry["values"] = {local.name: values.write(local.type, cells[slot.base][at]) for local, slot in further}
        waiting.append(entry)
    return waiting
