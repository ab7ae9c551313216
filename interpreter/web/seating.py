"""Who sits where, and the secret in each link."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from interpreter.bots import DEFAULT_BOT, parse_bots
from interpreter.web.refusal import Refusal

PERSON = "person"


@dataclass(frozen=True)
class Visitor:
    seat: int | None  # None for an onlooker
    designer: bool = False
    all_cards: bool = False


def _key() -> str:
    return secrets.token_urlsafe(16)


def link(key: str) -> str:
    return f"/t/{key}/"


class Seating:
    def __init__(self, occupants: Sequence[str]) -> None:
        self.occupants = list(occupants)  # PERSON, or a bot's name
        built_in = [spec.name for spec in parse_bots("random,greedy,search", 3)]
        # A bot's name can import a module, so a page may choose only among these.
        self.bots = list(dict.fromkeys([*built_in, *(name for name in occupants if name != PERSON)]))
        self.designer_key, self.onlooker_key = _key(), _key()
        self.keys = {seat: _key() for seat in self.people}

    @property
    def people(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.occupants) if occupant == PERSON]

    @property
    def links(self) -> list[str | None]:
        return [link(self.keys[seat]) if seat in self.keys else None for seat in range(len(self.occupants))]

    def visitor(self, key: str) -> Visitor:
        holders = {own: Visitor(seat) for seat, own in self.keys.items()}
        holders[self.onlooker_key] = Visitor(None)
        holders[self.designer_key] = Visitor(min(self.people, default=None), designer=True)
        for own, visitor in holders.items():
            if secrets.compare_digest(own.encode(), key.encode(errors="replace")):
                return visitor
        raise Refusal("This link is not, or is no longer, a place at this table. Ask the host for a new one.", 404)

    def seat(self, seat: int, occupant: str) -> None:
        """A seat that goes to a bot loses its link for good."""
        if occupant not in (PERSON, *self.bots):
            raise Refusal(f"A seat takes one of: {', '.join((PERSON, *self.bots))}.")
        self.occupants[seat] = occupant
        self._renew_keys()

    def resize(self, players: int) -> None:
        self.occupants = (self.occupants + [DEFAULT_BOT] * players)[:players]
        self._renew_keys()

    def _renew_keys(self) -> None:
        self.keys = {seat: self.keys.get(seat) or _key() for seat in self.people}
