"""Who knows where which card is.

For each card, `known` has a bit for each observer who knows that its zone holds such a card, and `placed` for those
who also know at which position. Only the faces matter: where an observer knows of one of two identical cards in a
zone, either may carry the bit, and every operation here gives the same knowledge whichever does.
"""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.kernel.board import Board, Watcher
from interpreter.kernel.hints import Hints
from interpreter.lowering.program import Selection

BY_POSITION, ALL = int(Selection.BY_POSITION), int(Selection.ALL)


class Knowledge(Watcher):
    def __init__(self, board: Board) -> None:
        layout = board.program.layout
        self.board = board
        self.everyone = layout.everyone
        self.face_of, self.first_card = layout.face_of, layout.first_card
        self.seen_by, self.shows_top, self.top_zones = layout.seen_by, layout.shows_top, layout.top_zones
        self.shows_order, self.has_facing = layout.shows_order, layout.has_facing
        self.hints = Hints(layout)
        self.depth, self.position, self.sees_where = -1, 0, 0  # what `placing` has said of the move in hand
        self._arriving = 0
        self.known = [0] * layout.cards
        self.placed = [0] * layout.cards
        self.vague = [0] * len(layout.zones)  # who may know of cards there without their positions
        # All that lasts from one move to the next.
        self.memory = [self.known, self.placed, self.vague, *[self.hints.ruled_out] * (self.hints.words > 0)]
        self.witnessed = [0] * layout.cards  # who saw the card's face in its last move
        self._leaving = [0] * layout.cards  # 1 for the cards being moved or shown, 2 once one has left
        self._losing = [0] * len(layout.zones)
        self._dropped = [0] * len(layout.faces)

    def begin(self, all_known: bool) -> None:
        """Starts from the cards as they lie: known to all, as at the start of a game, or only where in sight."""
        self.depth = -1
        for zone in range(len(self.vague)):
            self.vague[zone] = 0
        for card in range(len(self.known)):
            self.known[card] = self.everyone if all_known else self.sight(card)
            self.placed[card] = self.known[card]
            self.hints.drop(card, 0)

    def sight(self, card: int) -> int:
        """Who can see the card where it lies."""
        zone = self.board.where(card)
        if self.shows_top[zone] and self.board.card(zone, 0) == card:
            return self.everyone
        return self.seen_by[zone]

    def placing(self, depth: int, position: int, audience: int) -> None:
        self.depth = depth
        self.position = position
        self.sees_where = audience

    def moving(self, cards: Sequence[int], to: int, how: int, pick: int, share: int, under: int, actor: int) -> None:
        if how == ALL:  # They go in the order of the rules.
            self.begin(True)
            return
        for card in cards:
            self._leaving[card] = 1
            self._losing[self.board.where(card)] += 1
        exposed = self.exposed(cards, to, under)
        for number in range(len(cards)):
            self._leave(cards[number], to, how, number == exposed, len(cards) == 1)
        self._arriving = to
        for card in cards:
            if self.seen_by[to] == self.everyone:
                self.hints.drop(card, 0)
            self._leaving[card] = 0
            self._losing[self.board.where(card)] = 0

    def exposed(self, cards: Sequence[int], to: int, under: int) -> int:
        """Which of some moving cards ends face up on a pile, or -1."""
        if not self.shows_top[to] or (under and self.board.size(to) > 0) or self.depth > 0:
            return -1
        return 0 if under else len(cards) - 1

    def _leave(self, card: int, to: int, how: int, exposed: bool, alone: bool) -> None:
        zone = self.board.where(card)
        whole = self._losing[zone] == self.board.size(zone)
        if how != BY_POSITION and self.seen_by[zone] != self.everyone and not self.has_facing[zone]:
            self._lose_order(zone, 0)
        saw = self.placed[card] | self.seen_by[zone] | self.seen_by[to]
        if whole:
            # Whatever was known to be in the zone goes along. `moved` takes care of a card that ends up exposed.
            saw |= self.known[card] if alone else 0
            self.known[card] |= saw
            self.vague[to] |= self.vague[zone]
        else:
            saw |= self.everyone if exposed else 0
            self._drop_twin(zone, card, saw & ~self.known[card])
            self._drop_one_of_each(zone, card, self.everyone & ~saw)
            self.known[card] = saw
        self.placed[card] = saw
        self.witnessed[card] = self.everyone if exposed else saw
        self._leaving[card] = 2

    def _lose_order(self, zone: int, keep: int) -> None:
        """Positions mean nothing any more to those who cannot look, as when a card leaves from nobody knows where."""
        keep |= self.seen_by[zone]
        for position in range(self.board.size(zone)):
            card = self.board.card(zone, position)
            if self._leaving[card] != 2:
                self.vague[zone] |= self.placed[card] & ~keep
                self.placed[card] &= keep
                self.hints.drop(card, keep)

    def hinted(self, cards: Sequence[int], matching: Sequence[int], audience: int, actor: int) -> None:
        self.hints.begin(matching)
        for card in cards:
            if self.seen_by[self.board.where(card)] != self.everyone:
                self.hints.add(card, audience)

    def _drop_twin(self, zone: int, card: int, observers: int) -> None:
        """These observers have seen a card like one that they knew of, and must assume that it was that one."""
        observers &= self.vague[zone]
        if observers:
            face = self.face_of[card]
            for twin in range(self.first_card[face], self.first_card[face + 1]):
                if twin != card and self._leaving[twin] != 2 and self.board.where(twin) == zone:
                    lost = self.known[twin] & ~self.placed[twin] & observers
                    self.known[twin] &= ~lost
                    observers &= ~lost

    def _drop_one_of_each(self, zone: int, card: int, observers: int) -> None:
        """These observers did not see the card, so it could have been any of those that they knew of."""
        observers &= self.vague[zone]
        if observers == 0:
            return
        size = self.board.size(zone)
        self._dropped[self.face_of[card]] = self.known[card] & observers
        still = 0
        for position in range(size):
            other = self.board.card(zone, position)
            if other != card and self._leaving[other] != 2:
                lost = self.known[other] & ~self.placed[other] & observers & ~self._dropped[self.face_of[other]]
                self.known[other] &= ~lost
                self._dropped[self.face_of[other]] |= lost
                still |= self.known[other] & ~self.placed[other]
        for position in range(size):
            self._dropped[self.face_of[self.board.card(zone, position)]] = 0
        self.vague[zone] = still

    def moved(self) -> None:
        if self.depth >= 0 and self.sees_where != self.everyone:
            self._lose_order(self._arriving, self.sees_where)
        self.depth = -1
        for zone in self.top_zones:
            if self.board.size(zone) > 0:
                self._locate(self.board.card(zone, 0), self.everyone)

    def _locate(self, card: int, observers: int) -> None:
        self._drop_twin(self.board.where(card), card, observers & ~self.known[card])
        self.known[card] |= observers
        self.placed[card] |= observers

    def shuffled(self, zone: int) -> None:
        self.vague[zone] = 0
        for position in range(self.board.size(zone)):
            card = self.board.card(zone, position)
            self.known[card] = self.sight(card)
            self.placed[card] = self.known[card]
            self.hints.drop(card, 0)

    def pointing(self, cards: Sequence[int], chooser: int) -> None:
        """An owner may hold their hand in any order."""
        for card in cards:
            zone = self.board.where(card)
            if self.shows_order[zone] < 0 and not self.seen_by[zone] >> chooser & 1:
                self._lose_order(zone, 0)

    def tells_position(self, zone: int, how: int) -> bool:
        """Showing a hand tells what is in it, not in what order it was drawn."""
        return (BY_POSITION if self.board.size(zone) == 1 else how) <= self.shows_order[zone]

    def shown(self, cards: Sequence[int], audience: int, how: int, pick: int, share: int, why: int) -> None:
        for card in cards:
            self._leaving[card] = 1
        for card in cards:
            zone = self.board.where(card)
            if self.tells_position(zone, how):
                self._locate(card, audience)
            elif audience & ~self.seen_by[zone]:
                self._learn_of(zone, self.face_of[card], audience & ~self.seen_by[zone])
        for card in cards:
            self._leaving[card] = 0

    def _learn_of(self, zone: int, face: int, observers: int) -> None:
        """The observers now know of at least as many cards of this face in the zone as are being shown."""
        first = self.first_card[face]
        last = self.first_card[face + 1]
        self.vague[zone] |= observers
        while observers:
            observer = observers & -observers
            observers ^= observer
            missing = 0
            for twin in range(first, last):
                if self.board.where(twin) == zone:
                    missing += (1 if self._leaving[twin] else 0) - (1 if self.known[twin] & observer else 0)
            for twin in range(first, last):
                if missing > 0 and self.board.where(twin) == zone and not self.known[twin] & observer:
                    self.known[twin] |= observer
                    missing -= 1
