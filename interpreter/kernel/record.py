"""A seat's record as numbers: all that its events and questions tell it, and nothing else.

While a game is played it is written. While one is replayed for a sample it is compared.
"""

from __future__ import annotations

LENGTH = 1 << 14  # numbers in one seat's record; a longer one is cut back to a later checkpoint
# What an entry begins with.
ANSWER, ASKED, PICK, SENTENCE, GARBLED, DONE, MOVE, DEAL, GATHER, SHUFFLE, SHOW, SET, TURN, ROUND, MARK = range(15)
HINT = 15
NOT_SEEN = -1


class Record:
    def __init__(self, books: int) -> None:
        self.values = [0] * (books * LENGTH)
        self.zones = [0] * (books * LENGTH)  # where a card was when its face was seen, plus one; else 0
        self.lengths = [0] * max(1, books)  # more than LENGTH once it is full
        self.book = self.start = self.following = self.cursor = self.end = self.strayed = 0

    def open(self, book: int) -> None:
        self.book = book
        self.start = book * LENGTH

    def follow(self, cursor: int) -> None:
        self.following = 1
        self.cursor = cursor
        self.end = self.lengths[self.book]
        self.strayed = 0

    def stop_following(self) -> None:
        self.following = 0

    def stray(self) -> None:
        self.strayed = 1

    def at(self, cursor: int) -> int:
        return self.values[self.start + cursor] if cursor < self.end else NOT_SEEN

    def put(self, value: int) -> None:
        if not self.following:
            self.write(value, 0)
        elif self.strayed or self.cursor >= self.end or self.at(self.cursor) != value:
            self.strayed = 1
        else:
            self.cursor += 1

    def write(self, value: int, zone: int) -> None:
        length = self.lengths[self.book]
        if length < LENGTH:
            self.values[self.start + length] = value
            self.zones[self.start + length] = zone
        self.lengths[self.book] = min(length, LENGTH) + 1

    def take(self) -> int:
        """The next number, whatever it is."""
        self.cursor += 1
        return self.at(self.cursor - 1)
