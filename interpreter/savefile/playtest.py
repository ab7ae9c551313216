"""What the table adds to a save, under `table`: who sat where, and their notes. Play never reads it."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from interpreter.savefile.format import Save, damaged, field, of_kind

_SEATS, _NOTES = "table.seats", "table.notes"


@dataclass(frozen=True)
class Player:
    occupant: str  # `person`, or a bot's name
    name: str = ""
    host: bool = False


@dataclass(frozen=True)
class Note:
    move: int  # how many moves had been made
    seat: int | None  # None for a host who has no seat
    by: str
    text: str
    event: int = 0  # how many events that seat had seen
    undone: bool = False  # it was about a later move, which has been taken back


@dataclass(frozen=True)
class Playtest:
    seats: Sequence[Player] = ()  # none if the save does not say
    notes: Sequence[Note] = ()


def with_playtest(save: str, playtest: Playtest) -> str:
    """`save` is as `State.to_json` writes it. Its bulky `rules` stay last."""
    head, rules, tail = save.partition(',\n "rules": ')
    return f'{head},\n "table": {json.dumps(asdict(playtest))}{rules}{tail}'


def playtest_in(save: Save) -> Playtest:
    """Raises SaveError."""
    if save.table is None:
        return Playtest()
    data: dict[str, Any] = {"seats": [], "notes": []} | of_kind(save.table, dict, "table")
    seats = [_player(of_kind(each, dict, _SEATS)) for each in field(data, "seats", list, "table")]
    if seats and len(seats) != save.players:
        raise damaged(f"`{_SEATS}` should list {save.players} seats")
    return Playtest(seats, [_note(of_kind(each, dict, _NOTES), save) for each in field(data, "notes", list, "table")])


def _player(data: dict[str, Any]) -> Player:
    data = {"name": "", "host": False} | data
    return Player(
        field(data, "occupant", str, _SEATS), field(data, "name", str, _SEATS), field(data, "host", bool, _SEATS)
    )


def _note(data: dict[str, Any], save: Save) -> Note:
    data = {"seat": None, "by": "", "event": 0, "undone": False} | data
    move, seat = field(data, "move", int, _NOTES), None if data["seat"] is None else field(data, "seat", int, _NOTES)
    if not 0 <= move <= len(save.moves):
        raise damaged(f"a note is pinned to a move that the save lacks: it has {len(save.moves)}")
    by, text = field(data, "by", str, _NOTES), field(data, "text", str, _NOTES)
    return Note(move, seat, by, text, field(data, "event", int, _NOTES), field(data, "undone", bool, _NOTES))
