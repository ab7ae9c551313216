"""Deals the cards again in a way that one player could not tell from the truth."""

from __future__ import annotations

from interpreter.chance import Dice
from interpreter.kernel.board import Board
from interpreter.kernel.knowledge import Knowledge

UNKNOWN = -1


class Dealer:
    """Works on places, numbered through the zones from each one's top. `prepare` keeps only what the viewer knows."""

    def __init__(self, board: Board, knowledge: Knowledge, dice: Dice) -> None:
        layout = board.program.layout
        self.board, self.knowledge, self.dice = board, knowledge, dice
        self.face_of, self.first_card, self.zones = layout.face_of, layout.first_card, len(layout.zones)
        backs: dict[str, int] = {}
        self.back_of = [backs.setdefault(face.back, len(backs)) for face in layout.faces]
        self.first_place = [0] * (self.zones + 1)
        self.place_of = [0] * layout.cards  # in the true world
        self.fixed = [0] * layout.cards  # the face known to be at each place
        self.back_at = [0] * layout.cards
        self.pools = [0] * layout.cards  # faces known to be somewhere in a zone, from the zone's first place on
        self.pooled = [0] * self.zones
        self.free = [0] * layout.cards  # faces that could be anywhere
        self.free_count = 0
        self.faces = [0] * layout.cards  # the face dealt to each place
        self.from_pool = [0] * layout.cards
        self.card_at = [0] * layout.cards
        self._spare = [0] * layout.cards
        self._next_card = [0] * len(layout.faces)

    def prepare(self, viewer: int) -> None:
        bit = 1 << viewer
        place = 0
        for zone in range(self.zones):
            self.first_place[zone] = place
            self.pooled[zone] = 0
            for position in range(self.board.size(zone)):
                card = self.board.card(zone, position)
                self.place_of[card] = place
                self.fixed[place] = self.face_of[card] if self.knowledge.placed[card] & bit else UNKNOWN
                self.back_at[place] = self.back_of[self.face_of[card]]
                place += 1
        self.first_place[self.zones] = place
        # Going by card number sorts these lists by face, so that their order says nothing.
        self.free_count = 0
        for card in range(len(self.face_of)):
            if not self.knowledge.known[card] & bit:
                self.free[self.free_count] = self.face_of[card]
                self.free_count += 1
            elif not self.knowledge.placed[card] & bit:
                zone = self.board.where(card)
                self.pools[self.first_place[zone] + self.pooled[zone]] = self.face_of[card]
                self.pooled[zone] += 1

    def deal(self) -> None:
        """Rearranges the board, whose zones must have the sizes that they had in `prepare`."""
        for place in range(len(self.faces)):
            self.faces[place] = self.fixed[place]
            self.from_pool[place] = 0
        for zone in range(self.zones):
            if self.pooled[zone] > 0:
                self._deal_pool(zone)
        for number in range(self.free_count):
            self._spare[number] = self.free[number]
        left = self.free_count
        for face in range(len(self._next_card)):
            self._next_card[face] = self.first_card[face]
        for zone in range(self.zones):
            first = self.first_place[zone]
            for place in range(first, self.first_place[zone + 1]):
                if self.faces[place] == UNKNOWN:
                    drawn = self.dice.below(left)
                    while self.back_of[self._spare[drawn]] != self.back_at[place]:
                        drawn = self.dice.below(left)
                    self.faces[place] = self._spare[drawn]
                    left -= 1
                    self._spare[drawn] = self._spare[left]
                # Identical cards are numbered in order of place, so that a card's number says nothing either.
                face = self.faces[place]
                self.card_at[place] = self._next_card[face]
                self._next_card[face] += 1
                self.board.place(zone, place - first, self.card_at[place])
        self.board.settle()

    def _deal_pool(self, zone: int) -> None:
        first = self.first_place[zone]
        left = 0
        for place in range(first, self.first_place[zone + 1]):
            if self.faces[place] == UNKNOWN:
                self._spare[left] = place
                left += 1
        for number in range(self.pooled[zone]):
            face = self.pools[first + number]
            drawn = self.dice.below(left)
            while self.back_at[self._spare[drawn]] != self.back_of[face]:
                drawn = self.dice.below(left)
            self.faces[self._spare[drawn]] = face
            self.from_pool[self._spare[drawn]] = 1
            left -= 1
            self._spare[drawn] = self._spare[left]
