"""All that a visitor is sent. But for the designer, it rests on that seat's view and events alone."""

from __future__ import annotations

import contextlib
import hashlib
import json
from dataclasses import asdict
from typing import Any

from dsl.diagnostics import RulesError
from interpreter.examples.explaining import pad_rows
from interpreter.play.state import State
from interpreter.web import catalogue
from interpreter.web.seating import Visitor, link
from interpreter.web.table import Table


def shown(table: Table, visitor: Visitor, story: str, since: int, address: str | None = None) -> dict[str, Any]:
    """A page that already follows `story` gets the events from `since` on; any other gets them all, and the cards.

    `stamp` digests the content. A counter would tell a seat how many secret choices others had made.
    """
    state, seat = table.state, visitor.seat
    current = f"{table.edition}.{seat}"
    since = since if story == current else 0
    events = state.events(seat, since)
    content: dict[str, Any] = {
        "story": current,
        "view": _opened(state, state.view(seat)) if visitor.all_cards else state.view(seat),
        "question": table.question(seat),
        "seats": table.seating.occupants[:],
        "halted": table.halted,
        "by": state.game.rules.by,
        "about": state.game.about,
        "sorts": catalogue.sorts(state.game),
    }
    if visitor.designer:
        content["designer"] = _for_designer(table, visitor, address)
    stamp = hashlib.sha256(json.dumps([content, since + len(events)]).encode()).hexdigest()[:20]
    if story != current:
        content["cards"] = catalogue.cards(state.game, state.players)
    return content | {"stamp": stamp, "since": since, "events": events}


def _for_designer(table: Table, visitor: Visitor, address: str | None) -> dict[str, Any]:
    seating, game, problem = table.seating, table.rulebook.game, table.mistake or table.fault
    people = seating.people
    return {
        "open": visitor.all_cards,
        "seed": str(table.state.seed),  # JavaScript would round a number of 64 bits
        "undo": any(move.player in people for move in table.state.history),
        "players": list(game.players),
        "bots": seating.bots,
        "address": address,
        "links": seating.links,
        "onlooker": link(seating.onlooker_key),
        "problem": problem and asdict(problem),
        "warnings": "\n".join(map(str, game.warnings)),
        "doubts": any(warning.doubt for warning in game.warnings),
        "news": table.news and asdict(table.news),
    }


def _opened(state: State, view: dict[str, Any]) -> dict[str, Any]:
    """The view with every card, variable and score in it."""
    compiled, machine = state._compiled, state._machine
    for text, zone in view["zones"].items():
        zone["cards"], zone["known"] = zone_contents(state, text), []
    for text in compiled.naming.variables:
        with contextlib.suppress(RulesError):
            view["variables"][text] = state.evaluate(text)
    for name, pad in state.game.rules.pads.items():
        rows = pad_rows(pad, compiled, machine)
        for seat, column in enumerate(view["pads"][name]):
            column["rows"] = own = {row: rows[row][seat] for row in column["rows"]}
            column["total"] = None if None in own.values() else sum(filter(None, own.values()))
    return view


def zone_contents(state: State, zone: str) -> list[str]:
    """Secret: the true cards, top first. Not by `evaluate`, since a game may have its own meaning for `cards`."""
    naming = state._compiled.naming
    return [naming.face_texts[naming.layout.face_of[card]] for card in state._machine.zones[naming.zones[zone]][::-1]]
