"""The last few moves, as each seat perceived them."""

from __future__ import annotations

from collections.abc import Sequence

from dsl.model import steps as s
from interpreter.kernel.board import Board
from interpreter.kernel.knowledge import ALL, Knowledge
from interpreter.kernel.moves import Moves
from interpreter.kernel.picks import Picks, locals_of
from interpreter.kernel.rl.actions import BLIND, CARD, NONE, NUMBER, Alphabet


class History(Knowledge):
    """An entry has a mask of those who perceived each fact: who moved, each part of the move, and each face seen since.

    A choice of several things is one entry, as it is one event.
    """

    def __init__(self, board: Board, alphabet: Alphabet, length: int) -> None:
        super().__init__(board)
        layout, pickers = board.program.layout, board.program.picks
        self.alphabet, self.length, self.picks, self.moves = alphabet, length, Picks(board), Moves(board)
        self.first_action = layout.players
        self.first_face = self.first_action + len(alphabet.names)
        self.width = self.first_face + len(layout.faces)
        self.named = [alphabet.of_picker(picker) for picker in pickers]
        asked = [(local, not isinstance(picker, s.Random)) for picker in pickers for local in locals_of(picker)]
        self.kinds = [alphabet.kind(local) for local, _ in asked]
        self.first_values = [alphabet.first_value(local) if is_asked else 0 for local, is_asked in asked]
        self.masks = [0] * (length * self.width)  # a ring
        self.count = [0]  # of entries so far
        self.entry_of = [0] * len(self.picks.knowers)  # the last for each share of each pick, from 1
        self.memory += [self.masks, self.count, self.entry_of]
        self._digits = [0] * 16

    def forget(self) -> None:
        self.count[0] = 0
        for at in range(len(self.entry_of)):
            self.entry_of[at] = 0

    def first_mask(self, entry: int) -> int:
        return entry % self.length * self.width

    def _note(self, entry: int, fact: int, audience: int) -> None:
        if entry > max(0, self.count[0] - self.length):
            self.masks[self.first_mask(entry) + fact] |= audience

    def _note_part(self, action: int, audience: int) -> None:
        if action != NONE:
            self._note(self.count[0], self.first_action + action, audience)

    def _open(self, player: int) -> None:
        self.count[0] += 1
        first = self.first_mask(self.count[0])
        for at in range(first, first + self.width):
            self.masks[at] = 0
        self._note(self.count[0], player, self.everyone)

    def declined(self, site: int, player: int) -> None:
        self._open(player)
        self._note_part(self.alphabet.done, self.everyone)

    def picked(self, pick: int, player: int, values: Sequence[int]) -> None:
        super().picked(pick, player, values)
        if self.picks.by_chance[pick]:
            return
        self._open(player)
        self.entry_of[self.picks.index(pick, player)] = self.count[0]
        self._note_part(self.named[pick], self.everyone)
        audience = self.picks.audience(pick, player)
        for at in range(len(values)):
            value = values[at]
            argument = self.picks.first_kind[pick] + (at if self.picks.is_action[pick] else 0)
            kind = self.kinds[argument]
            if kind == NUMBER:
                for digit in range(self.alphabet.digits(value, self._digits, 0)):
                    self._note_part(self._digits[digit], audience)
            elif kind != CARD and kind != BLIND:
                self._note_part(self.alphabet.of_value[self.first_values[argument] + value], audience)
            elif kind == CARD and value >= 0:
                self._note_part(self.alphabet.of_card[value], audience & self.picks.seers(pick, player, at, value))
            elif value >= 0:
                self._note_part(self.alphabet.of_zone[self.board.where(value)], audience)
                self._note_part(self.alphabet.first_position + self.moves.position(value), audience)

    def _entry(self, pick: int, share: int) -> int:
        """Cards that everyone knows to be from a pick go with that pick, and any others with the last move."""
        entry = self.entry_of[pick * self.picks.players + share] if pick >= 0 and share >= 0 else 0
        return entry if entry > max(0, self.count[0] - self.length) else self.count[0]

    def moving(self, cards: Sequence[int], to: int, how: int, pick: int, share: int, under: int, actor: int) -> None:
        super().moving(cards, to, how, pick, share, under, actor)
        for at in range(0 if how == ALL else len(cards)):
            self._note(self._entry(pick, share), self.first_face + self.face_of[cards[at]], self.witnessed[cards[at]])

    def shown(self, cards: Sequence[int], audience: int, how: int, pick: int, share: int, why: int) -> None:
        super().shown(cards, audience, how, pick, share, why)
        for card in cards:
            learners = audience & ~self.seen_by[self.board.where(card)]
            self._note(self._entry(pick, share), self.first_face + self.face_of[card], learners)
