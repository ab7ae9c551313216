"""The faces that hints have ruled out for each card, for each observer who heard them and has followed the card."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.kernel.ledger import WORD
from interpreter.lowering.layout import Layout


class Hints:
    def __init__(self, layout: Layout) -> None:
        self.face_of, self.observers = layout.face_of, layout.players + 1
        self.words = -(-len(layout.faces) // WORD) if layout.rules.secrecy.has_hints else 0
        self.ruled_out = [0] * (layout.cards * self.observers * self.words + 1)
        self._every = [(1 << min(WORD, len(layout.faces) - word * WORD)) - 1 for word in range(self.words)] + [0]
        self._matching = [0] * (self.words + 1)

    def at(self, card: int, observer: int) -> int:
        return (card * self.observers + observer) * self.words

    def allows(self, card: int, observer: int, face: int) -> bool:
        return self.words == 0 or not self.ruled_out[self.at(card, observer) + face // WORD] >> face % WORD & 1

    def begin(self, matching: Sequence[int]) -> None:
        for word in range(self.words):
            self._matching[word] = 0
        for card in matching:
            self._matching[self.face_of[card] // WORD] |= 1 << self.face_of[card] % WORD

    def add(self, card: int, audience: int) -> None:
        matches = self._matching[self.face_of[card] // WORD] >> self.face_of[card] % WORD & 1
        for observer in range(self.observers):
            for word in range(self.words if audience >> observer & 1 else 0):
                self.ruled_out[self.at(card, observer) + word] |= self._matching[word] ^ self._every[word] * matches

    def drop(self, card: int, keep: int) -> None:
        for observer in range(self.observers if self.words > 0 else 0):
            for word in range(0 if keep >> observer & 1 else self.words):
                self.ruled_out[self.at(card, observer) + word] = 0


def faces_ruled_out(hints: Hints, card: int, observer: int) -> int:
    """With a bit for each."""
    return sum(hints.ruled_out[hints.at(card, observer) + word] << word * WORD for word in range(hints.words))


def set_ruled_out(hints: Hints, card: int, observer: int, faces: int) -> None:
    for word in range(hints.words):
        hints.ruled_out[hints.at(card, observer) + word] = faces >> word * WORD & (1 << WORD) - 1
