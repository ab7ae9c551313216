"""Deals the unseen cards again, in a way that agrees with a seat's ledger."""

from __future__ import annotations

from interpreter.chance import Dice
from interpreter.kernel.board import Board
from interpreter.kernel.ledger import NONE, Ledger

# How much of the ledger a deal keeps to. The last can always be done.
EVERYTHING, POOLS, KNOWN_CARDS = range(3)
_GUESSES = 6  # for a card that fits a place, before counting those that do


class Dealer:
    """Works on places, numbered through the zones from each one's top.

    Of the board it reads only what the seat can see: the zones' sizes, their backs, and the zones in its sight.
    """

    def __init__(self, board: Board, ledger: Ledger, dice: Dice) -> None:
        layout = board.program.layout
        self.board, self.ledger, self.dice = board, ledger, dice
        self.cards, self.zones, self.faces_in_game = layout.cards, len(layout.zones), len(layout.faces)
        self.face_of, self.first_card = layout.face_of, layout.first_card
        self.back_of, self.has_backs = layout.back_of, layout.has_backs
        self.first_place = [0] * (self.zones + 1)
        self.back_at, self.is_placed = [0] * layout.cards, [0] * layout.cards
        self.slot_at = [0] * layout.cards  # NONE for a card in sight
        self.faces, self.card_at = [0] * layout.cards, [0] * layout.cards
        self._slots = [0] * layout.cards  # as the ledger lists them
        self._mixed, self._mixed_zones = [0] * self.zones, 0  # zones whose unplaced slots differ
        self._unknown, self._unknown_places = [0] * layout.cards, 0  # those with the most to keep to come first
        self._fussy = 0
        # Each pool's faces stand together. While dealing, those that are left come first.
        self._pool_faces, self._spare = [0] * layout.cards, [0] * layout.cards
        self._pool_start, self._left = [0] * layout.cards, [0] * layout.cards
        self._pools, self._pool_count, self._pooled = [0] * layout.cards, 0, 0
        self._next_card, self._open = [0] * len(layout.faces), [0] * layout.cards
        self._at = self._keeps = 0
        self._mixes_twins, self._numbered = layout.rules.secrecy.tells_twins_apart, list(range(layout.cards))

    def prepare(self) -> None:
        """Reads the ledger's open book."""
        self._at = self.ledger.at
        self._mixed_zones = 0
        self._pool_count = 0
        self._pooled = 0
        self._fussy = int(self.has_backs or self.ledger.hint_words > 0)
        for pool in range(self.cards):
            self._pool_start[pool] = NONE
        place = 0
        for zone in range(self.zones):
            self.first_place[zone] = place
            size = self.board.size(zone)
            for position in range(size if self.has_backs else 0):
                self.back_at[place + position] = self.back_of[self.face_of[self.board.card(zone, position)]]
            if self.ledger.sees(zone):
                for position in range(size):
                    self.faces[place + position] = self.face_of[self.board.card(zone, position)]
                    self._slots[place + position] = NONE
                    self.slot_at[place + position] = NONE
            elif size > 0:
                self._read_zone(zone, place)
            place += size
        self.first_place[self.zones] = place
        for copy in range(self.cards):
            pool = self.ledger.pool_of[self._at + copy]
            if pool != NONE:
                self._pool_faces[self._pool_start[pool - self._at] + self._left[pool - self._at]] = self.face_of[copy]
                self._left[pool - self._at] += 1
        self._list_unknown()

    def _read_zone(self, zone: int, place: int) -> None:
        model = NONE
        mixed = 0
        slot = self.ledger.first(zone)
        while slot != NONE:
            self._slots[place] = slot
            self.slot_at[place] = slot
            self.faces[place] = self.ledger.face[slot]
            self.is_placed[place] = self.ledger.placed[slot]
            if not self.is_placed[place]:
                model = slot if model == NONE else model
                mixed |= not self.ledger.alike(slot, model)
            pool = self.ledger.pool[slot] - self._at
            if self.faces[place] == NONE and self._pool_start[pool] == NONE:
                self._pool_start[pool] = self._pooled
                self._pooled += self.ledger.pool_size[pool + self._at]
                self._left[pool] = 0
                self._pools[self._pool_count] = pool
                self._pool_count += 1
            self._fussy |= self.ledger.exclusions(slot) > 0
            place += 1
            slot = self.ledger.next[slot]
        self._mixed[self._mixed_zones] = zone
        self._mixed_zones += mixed

    def _list_unknown(self) -> None:
        count = 0
        for wanted in range(self._fussy, -1, -1):
            for place in range(self.cards):
                slot = self.slot_at[place]
                if slot != NONE and self.ledger.face[slot] == NONE and int(self.ledger.exclusions(slot) > 0) == wanted:
                    self._unknown[count] = place
                    count += 1
        self._unknown_places = count

    def deal(self, keeps: int) -> bool:
        """Rearranges the board, whose zones must have the sizes that they had in `prepare`. False at a dead end."""
        self._keeps = keeps
        for number in range(self._mixed_zones):
            self._arrange(self._mixed[number])
        if self._mixed_zones > 0:
            self._list_unknown()
            if not self._known_cards_fit():
                return False
        for at in range(self._pooled):
            self._spare[at] = self._pool_faces[at]
        for number in range(self._pool_count):
            pool = self._pools[number]
            self._left[pool] = self._pooled if keeps == KNOWN_CARDS else self.ledger.pool_size[pool + self._at]
        for number in range(self._unknown_places):
            place = self._unknown[number]
            pool = self._pool(place)
            drawn = self._pool_start[pool] + self.dice.below(self._left[pool])
            if self._fussy and not self._fits(self._spare[drawn], place):
                drawn = self._fitting(pool, place)
                if drawn == NONE:
                    drawn = self._make_room(number)
                if drawn == NONE:
                    return False
            self.faces[place] = self._spare[drawn]
            self._left[pool] -= 1
            self._spare[drawn] = self._spare[self._pool_start[pool] + self._left[pool]]
        self._lay_out()
        return True

    def _known_cards_fit(self) -> bool:
        for place in range(self.cards if self.ledger.hint_words > 0 else 0):
            face = NONE if self.slot_at[place] == NONE else self.ledger.face[self.slot_at[place]]
            if face != NONE and not self.ledger.fits_hints(self._slots[place], face):
                return False
        return True

    def _pool(self, place: int) -> int:
        return self._pools[0] if self._keeps == KNOWN_CARDS else self.ledger.pool[self.slot_at[place]] - self._at

    def _fits(self, face: int, place: int) -> bool:
        if self.has_backs and self.back_of[face] != self.back_at[place]:
            return False
        if not self.ledger.fits_hints(self._slots[place], face):
            return False
        return self._keeps != EVERYTHING or self.ledger.allows(self.slot_at[place], face)

    def _fitting(self, pool: int, place: int) -> int:
        start = self._pool_start[pool]
        for _ in range(_GUESSES):
            drawn = start + self.dice.below(self._left[pool])
            if self._fits(self._spare[drawn], place):
                return drawn
        drawn = NONE
        count = 0
        for at in range(start, start + self._left[pool]):
            if self._fits(self._spare[at], place):
                count += 1
                drawn = at if self.dice.below(count) == 0 else drawn
        return drawn

    def _make_room(self, number: int) -> int:
        """No card that is left fits a place, so an earlier place gives up one that does, and takes another."""
        place = self._unknown[number]
        pool = self._pool(place)
        start = self.dice.below(max(1, number))
        for step in range(number):
            other = self._unknown[(start + step) % number]
            if self._pool(other) == pool and self._fits(self.faces[other], place):
                drawn = self._fitting(pool, other)
                if drawn != NONE:
                    face = self.faces[other]
                    self.faces[other] = self._spare[drawn]
                    self._spare[drawn] = face
                    return drawn
        return NONE

    def _arrange(self, zone: int) -> None:
        """Gives a zone's unplaced slots positions. Known cards go first, since their backs must match."""
        left = 0
        for place in range(self.first_place[zone], self.first_place[zone + 1]):
            if not self.is_placed[place]:
                self._open[left] = place
                left += 1
        for known in range(1, -1, -1):
            for listed in range(self.first_place[zone], self.first_place[zone + 1]):
                slot = self._slots[listed]
                if not self.is_placed[listed] and int(self.ledger.face[slot] != NONE) == known:
                    drawn = self.dice.below(left)
                    if self.has_backs:
                        drawn = self._matching_back(slot, drawn, left)
                    self.slot_at[self._open[drawn]] = slot
                    self.faces[self._open[drawn]] = self.ledger.face[slot]
                    left -= 1
                    self._open[drawn] = self._open[left]

    def _matching_back(self, slot: int, drawn: int, left: int) -> int:
        face = self.ledger.face[slot]
        if face == NONE:
            pool = self.ledger.pool[slot]
            face = self._pool_faces[self._pool_start[pool - self._at] + self.dice.below(self.ledger.pool_size[pool])]
        count = 0
        for at in range(left):
            if self.back_at[self._open[at]] == self.back_of[face]:
                count += 1
                drawn = at if self.dice.below(count) == 0 else drawn
        return drawn

    def _lay_out(self) -> None:
        """Like cards are numbered in order of place, or else at random, so that a card's number says nothing."""
        for face in range(self.faces_in_game):
            self._next_card[face] = self.first_card[face]
        if self._mixes_twins:
            for card in range(self.cards):
                other = card - self.dice.below(card + 1 - self.first_card[self.face_of[card]])
                self._numbered[card] = self._numbered[other]
                self._numbered[other] = card
        for zone in range(self.zones):
            first = self.first_place[zone]
            for place in range(first, self.first_place[zone + 1]):
                face = self.faces[place]
                self.card_at[place] = (
                    self._numbered[self._next_card[face]] if self._mixes_twins else self._next_card[face]
                )
                self._next_card[face] += 1
                self.board.place(zone, place - first, self.card_at[place])
        self.board.settle()

    def swap(self, card: int, other: int) -> bool:
        """Notes that two cards of the last deal change places, if the ledger allows that."""
        here = 0
        there = 0
        for place in range(self.cards):
            here = place if self.card_at[place] == card else here
            there = place if self.card_at[place] == other else there
        slot = self.slot_at[here]
        partner = self.slot_at[there]
        if slot == NONE or partner == NONE or (self.has_backs and self.back_at[here] != self.back_at[there]):
            return False
        for place in range(2):
            if not self.ledger.fits_hints(
                self._slots[here if place else there], self.face_of[other if place else card]
            ):
                return False
        zone = 0
        while self.first_place[zone + 1] <= here:
            zone += 1
        in_one_zone = self.first_place[zone] <= there < self.first_place[zone + 1]
        if in_one_zone and not self.is_placed[here] and not self.is_placed[there]:
            self.slot_at[here] = partner
            self.slot_at[there] = slot
        else:
            in_one_pool = self.ledger.pool[slot] != NONE and self.ledger.pool[slot] == self.ledger.pool[partner]
            if not (in_one_pool and self._fits(self.face_of[other], here) and self._fits(self.face_of[card], there)):
                return False
        self.card_at[here] = other
        self.card_at[there] = card
        return True

    def is_open(self, place: int) -> bool:
        """Whether the card at a place could be another."""
        slot = self.slot_at[place]
        return slot != NONE and (self.ledger.face[slot] == NONE or not self.is_placed[place])
