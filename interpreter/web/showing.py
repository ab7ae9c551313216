"""All that a visitor is sent of a game. Unless the designer asks for more, it rests on what their seat knows."""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from dsl.diagnostics import RulesError
from interpreter.examples.explaining import pad_rows
from interpreter.play.decisions import Move
from interpreter.play.facing import in_order
from interpreter.play.naming import seat_name
from interpreter.play.state import State
from interpreter.web import catalogue, picking
from interpreter.web.requests import Body
from interpreter.web.seating import Visitor, link
from interpreter.web.sight import Sight
from interpreter.web.table import Table
from interpreter.web.working import teams, verdict, working


def shown(table: Table, visitor: Visitor, story: str, since: int, addresses: Sequence[str] = ()) -> Body:
    """A page that already follows `story` gets the events from `since` on; any other gets them all, and the cards.

    `stamp` digests the content. A counter would tell a seat how many secret choices others had made.
    """
    state, seat, company = table.state, visitor.seat, table.company
    current = f"{table.edition}.{seat}"
    since = since if story == current else 0
    events, result = state.events(seat, since), state.result
    content: Body = {
        "story": current,
        "view": _opened(state, state.view(seat)) if visitor.all_cards else state.view(seat),
        "question": table.question(seat),
        "amounts": None if seat is None else picking.amounts(state, seat),
        "reaction": seat is not None and picking.is_reaction(state, seat),
        "teams": teams(state, seat),
        "verdict": result and verdict(Sight.of(state, seat), result.winners),
        "seats": table.seating.occupants,
        "people": _people(table),
        "benched": visitor.benched,
        "announcements": [asdict(each) for each in company.announcements],
        "host_looking": company.host_looking > 0,
        "notes": _notes(table, visitor),
        "halted": table.halted,
        "paused": table.paused,
        "by": state.game.rules.by,
        "about": state.game.about,
        "sorts": catalogue.sorts(state.game),
    }
    if visitor.designer:
        content["designer"] = _for_designer(table, visitor, addresses)
    stamp = hashlib.sha256(json.dumps([content, since + len(events)]).encode()).hexdigest()[:20]
    if story != current:
        content["cards"] = catalogue.cards(state.game, state.players)
        content["guide"] = catalogue.words(state.game, state.players)
        content["layout"] = catalogue.layout(state.game, state.players)
    return content | {"stamp": stamp, "since": since, "events": events}


def working_shown(state: State, seat: int | None, before_event: int | None) -> Body:
    sight = Sight.of(state, seat) if before_event is None else Sight.before_round(state, seat, before_event)
    return {"view": sight.view(), "working": [working(sight, player) for player in range(state.players)]}


def invitation(table: Table) -> Body:
    game = table.state.game
    return {"game": game.name, "about": game.about, "seats": table.seating.occupants, "people": _people(table)}


def _people(table: Table) -> list[Body]:
    seating, company = table.seating, table.company
    return [
        {
            "name": seat.name,
            "host": number == seating.host,
            "free": number in seating.free,
            "present": company.is_present(number),
            "stand_in": seat.stand_in,
            "rematch": number in company.rematch,
        }
        for number, seat in enumerate(seating.seats[: seating.players])
    ]


def _notes(table: Table, visitor: Visitor) -> list[Body]:
    """A note may give its writer's cards away, so it is theirs until the game is over. Then the host reads it too."""
    sees_all = visitor.designer and (table.state.over or visitor.all_cards)
    has_own, moves = visitor.designer or visitor.seat is not None, table.state.history if table.notes else []
    return [
        {
            "by": note.by,
            "text": note.text,
            "undone": note.undone,
            "event": note.event if note.seat == visitor.seat else None,
        }
        | ({"move": note.move, "after": _move_text(moves, note.move)} if sees_all else {})
        for note in table.notes
        if sees_all or (has_own and note.seat == visitor.seat)
    ]


def _move_text(moves: Sequence[Move], number: int) -> str | None:
    return f"{seat_name(moves[number - 1].player)}: {moves[number - 1].text}" if number else None


def _for_designer(table: Table, visitor: Visitor, addresses: Sequence[str]) -> Body:
    """A host among friends is sent nothing that could give a card away, unless they have asked for all cards."""
    seating, rulebook, state = table.seating, table.rulebook, table.state
    game, people = rulebook.game, seating.people
    sees_all = visitor.all_cards or not seating.friends
    problem, news = table.mistake or table.fault or table.unsaved, table.news
    if problem and problem.secret and not sees_all:
        problem = replace(problem, text="")
    return {
        "open": visitor.all_cards,
        "seat": seating.host,
        "seed": str(state.seed) if sees_all or state.over else None,  # JavaScript would round a number of 64 bits
        "undo": any(move.player in people for move in state.history),
        "lines": len(table.lines.kept),
        "own_rules": state.game is not game,
        "overrides": [
            {"name": name, "value": value, "file": rulebook.overridden.get(name)}
            for name, value in game.overrides.items()
        ],
        "players": list(game.players),
        "bots": seating.bots,
        "address": addresses[0] if addresses else None,
        "addresses": list(addresses),
        "links": seating.links,
        "invitation": seating.invitation,
        "onlooker": link(seating.onlooker_key),
        "playtests": table.playtests and str(table.playtests.folder),
        "problem": problem and asdict(problem),
        "warnings": "\n".join(map(str, game.warnings)),
        "doubts": any(warning.doubt for warning in game.warnings),
        "news": news and asdict(news if sees_all else replace(news, secret="")),
    }


def _opened(state: State, view: dict[str, Any]) -> dict[str, Any]:
    """The view with every card, variable and score in it."""
    compiled, naming, machine = state._compiled, state._compiled.naming, state._machine
    for text, zone in view["zones"].items():
        cards = in_order(compiled.layout, machine, naming.zones[text])
        zone["cards"], zone["known"] = [naming.face_texts[compiled.layout.face_of[card]] for card in cards], []
    for text, cell in naming.variables.items():
        if not state.game.rules.variables[compiled.layout.variable_cells[cell].store.name].is_result:
            with contextlib.suppress(RulesError):
                view["variables"][text] = state.evaluate(text)
    for name, pad in state.game.rules.pads.items():
        rows = pad_rows(pad, compiled, machine)
        for seat, column in enumerate(view["pads"][name]):
            column["rows"] = own = {row: rows[row][seat] for row in column["rows"]}
            column["total"] = None if None in own.values() else sum(filter(None, own.values()))
    return view
