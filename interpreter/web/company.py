"""The people at a table, apart from the game: who is present, and what all have been told."""

from __future__ import annotations

import asyncio
import contextlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from interpreter.web.seating import Seating

_GRACE_SECONDS = 3  # so that a reload is not a departure
_MOST_ANNOUNCEMENTS = 30


@dataclass(frozen=True)
class Announcement:
    """For everyone, so it holds nothing of the game."""

    number: int
    text: str
    lasting: bool = False


class Company:
    def __init__(self, seating: Seating, on_change: Callable[[], None]) -> None:
        self.seating, self._on_change = seating, on_change
        self.announcements: list[Announcement] = []
        self.rematch: set[int] = set()  # the seats that have asked for one
        self.host_looking = 0  # pages of the host's that show more than their own seat
        self._pages: Counter[str] = Counter()

    def announce(self, text: str, lasting: bool = False) -> None:
        number = self.announcements[-1].number + 1 if self.announcements else 0
        self.announcements = [*self.announcements[1 - _MOST_ANNOUNCEMENTS :], Announcement(number, text, lasting)]

    def tell_friends(self, text: str, lasting: bool = False) -> None:
        """Of something that the host has done."""
        if self.seating.friends:
            self.announce(text, lasting)

    def is_present(self, seat: int) -> bool:
        own = self._pages[self.seating.designer_key] if seat == self.seating.host else 0
        return seat in self.seating.people and own + self._pages[self.seating.seats[seat].key] > 0

    @contextlib.contextmanager
    def attending(self, key: str) -> Iterator[None]:
        self._count(key, 1)
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._count, key, -1)

    def _count(self, key: str, change: int) -> None:
        before = self._pages[key]
        self._pages[key] += change
        if not (before and self._pages[key]):
            self._on_change()

    @contextlib.contextmanager
    def looking(self) -> Iterator[None]:
        self.host_looking += 1
        self._on_change()
        try:
            yield
        finally:
            self.host_looking -= 1
            self._on_change()
