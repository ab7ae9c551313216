"""Who sits where, and the secret in each link."""

from __future__ import annotations

import re
import secrets
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from interpreter.bots import DEFAULT_BOT, parse_bots
from interpreter.play.naming import seat_name
from interpreter.savefile.playtest import Player
from interpreter.web.refusal import Refusal

PERSON = "person"
HOST, FRIEND = "host", "friend"  # to ask for a person's seat that is, or is not, the host's own
LONGEST_NAME = 24
_JOINERS = "\u200c\u200d"  # Some scripts and emoji need them; other invisible characters could only disguise a name.
_SEARCH = re.compile(r"search:[1-9][0-9]{0,3}")


@dataclass(frozen=True)
class Visitor:
    seat: int | None  # None for an onlooker
    designer: bool = False
    all_cards: bool = False
    benched: bool = False  # their seat is beyond this game's number of players


def _key() -> str:
    return secrets.token_urlsafe(16)


def _is_key(own: str, given: str) -> bool:
    return secrets.compare_digest(own.encode(), given.encode(errors="replace"))


def link(key: str) -> str:
    return f"/t/{key}/"


def tidy_name(text: str) -> str:
    visible = (c for c in text if c.isspace() or c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join("".join(visible).split()))


@dataclass(eq=False)
class Seat:
    occupant: str  # PERSON, or a bot's name
    name: str = ""
    key: str = field(default_factory=_key)  # opens nothing while a bot has the seat
    taken: bool = False  # somebody has opened its link
    stand_in: bool = False  # a bot plays for its person


class Seating:
    """The host's link shows the seat `host`. Seats beyond `players` are kept, so that their links outlive an edit."""

    def __init__(self, occupants: Sequence[str]) -> None:
        self.seats, self.players = [Seat(occupant) for occupant in occupants], len(occupants)
        built_in = [spec.name for spec in parse_bots("random,greedy,search", 3)]
        # A bot's name can import a module, so a page may choose only among these.
        self.bots = list(dict.fromkeys([*built_in, *(name for name in occupants if name != PERSON)]))
        self.designer_key, self.onlooker_key, self.invitation_key = _key(), _key(), _key()
        self.host_seat = min(self.people, default=None)

    def stored(self) -> dict[str, Any]:
        return vars(self) | {"seats": [asdict(seat) for seat in self.seats]}

    @classmethod
    def restored(cls, data: dict[str, Any]) -> Seating:
        seating = cls([])
        vars(seating).update({name: data[name] for name in vars(seating)})
        seating.seats = [Seat(**seat) for seat in data["seats"]]
        return seating

    @property
    def host(self) -> int | None:
        return self.host_seat if self.host_seat in self.people else None

    @property
    def occupants(self) -> list[str]:
        return [seat.occupant for seat in self.seats[: self.players]]

    @property
    def people(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.occupants) if occupant == PERSON]

    @property
    def friends(self) -> list[int]:
        """The people from whom the host has secrets to keep."""
        return [seat for seat in self.people if seat != self.host]

    @property
    def free(self) -> list[int]:
        return [seat for seat in self.friends if not self.seats[seat].taken]

    @property
    def keys(self) -> dict[int, str]:
        return {seat: self.seats[seat].key for seat in self.people}

    @property
    def links(self) -> list[str | None]:
        return [link(seat.key) if seat.occupant == PERSON else None for seat in self.seats[: self.players]]

    @property
    def invitation(self) -> str:
        return f"/join/{self.invitation_key}/"

    def bot_at(self, seat: int) -> str | None:
        own = self.seats[seat]
        return own.occupant if own.occupant != PERSON else DEFAULT_BOT if own.stand_in else None

    def visitor(self, key: str) -> Visitor:
        holders = {
            seat.key: Visitor(number) if number < self.players else Visitor(None, benched=True)
            for number, seat in enumerate(self.seats)
            if seat.occupant == PERSON
        }
        holders[self.onlooker_key] = Visitor(None)
        holders[self.designer_key] = Visitor(self.host, designer=True)
        for own, visitor in holders.items():
            if _is_key(own, key):
                return visitor
        raise Refusal("This link is not, or is no longer, a place at this table. Ask the host for a new one.", 404)

    def check_invitation(self, key: str) -> None:
        if not _is_key(self.invitation_key, key):
            raise Refusal("This is not, or is no longer, an invitation to this table. Ask the host for a new one.", 404)

    def renew_invitation(self) -> None:
        self.invitation_key = _key()

    def seat(self, seat: int, occupant: str) -> None:
        """A seat that goes to a bot loses its link for good."""
        if occupant not in (PERSON, HOST, FRIEND, *self.bots):
            raise Refusal(f"A seat takes one of: {', '.join((PERSON, HOST, FRIEND, *self.bots))}.")
        if occupant == HOST or (occupant == PERSON and not self.people):
            self.host_seat = seat
        elif seat == self.host_seat and occupant != PERSON:
            self.host_seat = None
        occupant = PERSON if occupant in (HOST, FRIEND) else occupant
        if occupant != self.seats[seat].occupant:
            self.seats[seat] = Seat(occupant)

    def vacate(self, seat: int) -> None:
        """Revokes a person's link, and offers their seat in the invitation again."""
        self.seats[seat] = Seat(self.seats[seat].occupant)

    def claim(self, seat: int, name: str) -> str:
        """The link for a free seat. It is a new one, so that nobody else holds it."""
        if seat not in self.free:
            raise Refusal("Somebody has just taken that seat. Choose another.", 409)
        if not tidy_name(name):
            raise Refusal("Give a name, so that the others know who you are.")
        self.rename(seat, name)
        self.seats[seat] = Seat(PERSON, self.seats[seat].name, taken=True)
        return link(self.seats[seat].key)

    def rename(self, seat: int, name: str) -> None:
        name = tidy_name(name)
        if len(name) > LONGEST_NAME:
            raise Refusal(f"A name has at most {LONGEST_NAME} characters.")
        for number, other in enumerate(self.seats):
            if name and number != seat and name.casefold() in (other.name.casefold(), seat_name(number)):
                raise Refusal(f"There is a {name} at the table already. Choose another name.", 409)
        self.seats[seat].name = name

    def resize(self, players: int) -> None:
        self.seats += [Seat(DEFAULT_BOT) for _ in range(players - len(self.seats))]
        self.players = players

    def saved(self) -> list[Player]:
        return [Player(seat.occupant, seat.name, n == self.host) for n, seat in enumerate(self.seats[: self.players])]

    def arrange(self, saved: Sequence[Player]) -> None:
        """Seats the table as a save says. People keep their links: each goes to the seat with their name, or stays."""
        own = None if self.host is None else self.seats[self.host]
        left = [seat for seat in self.seats if seat.occupant == PERSON]
        wanted = {n: tidy_name(each.name)[:LONGEST_NAME] for n, each in enumerate(saved) if each.occupant == PERSON}
        placed: dict[int, Seat] = {}
        tests: tuple[Callable[[int, Seat], object], ...] = (
            lambda n, seat: seat is own and saved[n].host,
            lambda n, seat: seat.name and seat.name.casefold() == wanted[n].casefold(),
            lambda n, seat: self.seats[n : n + 1] == [seat],
            lambda n, seat: seat.taken or seat is own,
        )
        for fits in tests:
            for n in wanted:
                if n not in placed and (found := next((seat for seat in left if fits(n, seat)), None)):
                    placed[n] = found
                    left.remove(found)
        self.seats = [placed.get(n) or Seat(self._allowed(each.occupant)) for n, each in enumerate(saved)]
        self.seats += [seat for seat in left if seat.taken]
        self.players = len(saved)
        for n, name in wanted.items():
            if not self.seats[n].name and name.casefold() not in (seat.name.casefold() for seat in self.seats):
                self.seats[n].name = name
        hosts = [n for n in wanted if saved[n].host and not self.seats[n].taken]
        self.host_seat = self.seats.index(own) if own and own in self.seats else min(hosts, default=None)

    def _allowed(self, occupant: str) -> str:
        """A save is anyone's file, so a bot that it names is never imported."""
        return occupant if occupant in (PERSON, *self.bots) or _SEARCH.fullmatch(occupant) else DEFAULT_BOT
