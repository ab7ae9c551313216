"""Decides chance and the other players' answers in a replay: as the record says, or else by a plan that can be mended.

A plan is a seed for each question and player, and a list of swaps. Cards are shuffled and picked by their labels, and a
swap exchanges two cards' labels from some time on. So when the record shows another card than the replay does, one swap
makes the right card have taken the wrong one's path.
"""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.chance import Dice
from interpreter.kernel.board import Board
from interpreter.kernel.moves import MODULUS, Moves
from interpreter.kernel.picks import IS_APART, IS_BLIND, IS_CARD, Picks
from interpreter.kernel.record import DONE, GARBLED, NOT_SEEN, PICK, SENTENCE, SHUFFLE, Record

MOST_QUESTIONS = 1_024  # in one replay
NONE = -1
_MISS = 1 << 32  # outweighs any luck


class Guide:
    def __init__(self, board: Board, record: Record, picks: Picks, active: bool) -> None:
        layout = board.program.layout
        self.board, self.record, self.picks, self.moves = board, record, picks, Moves(board)
        self.dice, self.shuffler = Dice(), Dice()
        self.cards, self.players, self.zones, self.pick_cell = (
            layout.cards,
            layout.players,
            len(layout.zones),
            layout.pick.base,
        )
        self.face_of, self.first_card = layout.face_of, layout.first_card
        self.back_of = [layout.back_of[face] for face in layout.face_of]
        numbers = {picker: number for number, picker in enumerate(board.program.picks)}
        self.pick_of_form = [numbers[picker] for site in board.program.sites for picker in site.pickers]
        choices = MOST_QUESTIONS * (layout.players + 1) if active else 1  # for each question: each player, then chance
        self.seeds, self.wishes = [0] * choices, [0] * choices
        self.free, self.free_count = [0] * choices, 0  # the choices of this pass that the record left open
        self.question = self.draws = 0
        swaps = 4 * layout.cards + 256 if active else 1
        self.times, self.ones, self.others, self.swaps = [0] * swaps, [0] * swaps, [0] * swaps, 0
        self._label, self._order = [0] * layout.cards, [0] * layout.cards
        # When each card was last seen, and last took part in a shuffle or an unseen pick. Copies are for going back.
        self.seen, self.mixed = [0] * (2 * layout.cards), [0] * (2 * layout.cards)
        self.fixes, self.fix_count = [0] * (3 * layout.cards), 0  # swaps to make: a time and two cards
        self.is_wrong = 0  # whether some card has been the wrong one

    def new_plan(self, seed: int, questions: int) -> None:
        self.dice.seed(seed, 0)
        self.swaps = 0
        for choice in range(questions * (self.players + 1)):
            self.reseed(choice)

    def reseed(self, choice: int) -> None:
        self.seeds[choice] = self.dice.below(1 << 30)
        self.wishes[choice] = MODULUS

    def now(self) -> int:
        """Decisions come at odd times, and sightings at even ones."""
        return 2 * self.record.cursor + 1

    def begin_pass(self) -> None:
        self.free_count = 0

    def begin_question(self, question: int) -> None:
        self.question = question
        self.draws = 0
        self.fix_count = 0
        self.is_wrong = 0

    def keep_tags(self, source: int, target: int) -> None:
        for card in range(self.cards):
            self.seen[target * self.cards + card] = self.seen[source * self.cards + card]
            self.mixed[target * self.cards + card] = self.mixed[source * self.cards + card]

    def swap(self, time: int, card: int, other: int) -> bool:
        """False if the plan is full."""
        at = self.swaps
        if at == len(self.times):
            return False
        while at > 0 and self.times[at - 1] > time:
            self.times[at] = self.times[at - 1]
            self.ones[at] = self._renamed(self.ones[at - 1], card, other)
            self.others[at] = self._renamed(self.others[at - 1], card, other)
            at -= 1
        self.times[at] = time
        self.ones[at] = card
        self.others[at] = other
        self.swaps += 1
        return True

    def _renamed(self, value: int, card: int, other: int) -> int:
        return other if value == card else card if value == other else value

    def _find_labels(self) -> None:
        for card in range(self.cards):
            self._label[card] = card
        for at in range(self.swaps):
            if self.times[at] <= self.now():
                label = self._label[self.ones[at]]
                self._label[self.ones[at]] = self._label[self.others[at]]
                self._label[self.others[at]] = label

    def _choice(self, player: int) -> int:
        return self.question * (self.players + 1) + player

    def _left_open(self, choice: int) -> None:
        for at in range(self.free_count - 1, -1, -1):
            if self.free[at] == choice:
                return
            if self.free[at] < self._choice(0):
                break
        self.free[self.free_count] = choice
        self.free_count += 1

    def _luck(self, choice: int, turn: int, value: int) -> int:
        self.shuffler.seed(self.seeds[choice] << 20 | turn & 0xFFFFF, value & 0xFFFFFFFF)
        return 1 + self.shuffler.below(1 << 24)

    def shuffle(self, zone: int, is_seen: bool) -> None:
        """Where the record shows faces or backs, cards that match are brought there."""
        self._find_labels()
        for card in range(self.cards):
            self._order[self._label[card]] = card
        size = 0
        for label in range(self.cards):
            card = self._order[label]
            if self.board.where(card) == zone:
                self._order[size] = card
                self.mixed[card] = self.now()
                size += 1
        self.draws += 1
        self._left_open(self._choice(self.players))
        self.shuffler.seed(self.seeds[self._choice(self.players)], self.draws)
        for last in range(size - 1, 0, -1):
            self._swap_order(last, self.shuffler.below(last + 1))
        cursor = self.record.cursor
        if self.record.at(cursor) == SHUFFLE and self.record.at(cursor + 2) == size:
            for position in range(size):
                at = position
                while at < size and self.look(self._order[at], is_seen) != self.record.at(cursor + 3 + position):
                    at += 1
                self._swap_order(position, at if at < size else position)
        for position in range(size):
            self.board.place(zone, position, self._order[position])

    def rearrange(self, zone: int) -> None:
        """A hand's owner holds it in any order that leaves the backs as they are."""
        for last in range(self.board.size(zone) - 1, 0, -1):
            other = self.dice.below(last + 1)
            card = self.board.card(zone, last)
            if self.back_of[card] == self.back_of[self.board.card(zone, other)]:
                self.board.place(zone, last, self.board.card(zone, other))
                self.board.place(zone, other, card)

    def _swap_order(self, one: int, other: int) -> None:
        card = self._order[one]
        self._order[one] = self._order[other]
        self._order[other] = card

    def look(self, card: int, is_seen: bool) -> int:
        """A card's face, or below 0 its back."""
        return self.face_of[card] if is_seen else NOT_SEEN - self.back_of[card]

    def _hint(self, player: int) -> int:
        """Where the record has this player's pick: its code, the player, a count, then a place and a value for each."""
        cursor = self.record.cursor
        while True:
            kind = self.record.at(cursor)
            if kind == PICK and (player == NONE or self.record.at(cursor + 2) == player):
                return cursor + 1
            is_anothers_pass = kind == DONE and player != NONE and self.record.at(cursor + 2) != player
            if kind != PICK and kind != SENTENCE and kind != GARBLED and not is_anothers_pass:
                return NONE
            cursor += 4 + 2 * max(0, self.record.at(cursor + 3)) if kind == PICK else 3

    def _rate(self, choice: int, turn: int, kind: int, value: int, wanted: int) -> int:
        """Lower is better. `wanted` is where the record has this item, if it does."""
        if not kind & IS_CARD:
            miss = wanted != NONE and self.record.at(wanted + 1) != value
            return _MISS * miss + (0 if self.wishes[choice] == value else self._luck(choice, turn, value))
        zone = self.board.where(value)
        face = self.face_of[value]
        luck = self._luck(choice, turn, self._label[value])
        miss = wanted != NONE and self.record.at(wanted + 1) >= 0 and self.record.at(wanted + 1) != face
        is_pointed = kind & IS_BLIND != 0 or (wanted != NONE and self.record.at(wanted) >= 0)
        if is_pointed:
            return luck + _MISS * (wanted != NONE and self.record.at(wanted) != self.moves.card_key(value, 1))
        are_one_move = choice != self._choice(self.players) and not kind & IS_APART
        for twin in range(self.first_card[face], self.first_card[face + 1] if are_one_move else 0):
            if twin != value and self.board.where(twin) == zone:
                luck = min(luck, self._luck(choice, turn, self._label[twin]))
        return luck + _MISS * miss

    def _mix_zone_of(self, card: int) -> None:
        zone = self.board.where(card)
        for position in range(self.board.size(zone) if self.mixed[card] != self.now() else 0):
            self.mixed[self.board.card(zone, position)] = self.now()

    def draw(self, pick: int, drawn: int, items: Sequence[int]) -> None:
        self._find_labels()
        self.draws += 1
        choice = self._choice(self.players)
        hint = self._hint(NONE)
        wanted = hint + 3 + 2 * drawn if hint != NONE and self.record.at(hint + 2) > drawn else NONE
        kind = self.picks.kind(pick, 0)
        best = 0
        lowest = 4 * _MISS
        for at in range(len(items)):
            rating = self._rate(choice, self.draws, kind, items[at], wanted)
            if not kind & IS_CARD and rating % _MISS != 0:  # An item that is listed twice is twice as likely.
                rating = rating - rating % _MISS + self._luck(choice, self.draws, at)
            if rating < lowest:
                best = at
                lowest = rating
            if kind & IS_CARD:
                self._mix_zone_of(items[at])
        if len(items) > 1 and (wanted == NONE or kind & IS_CARD):
            self._left_open(choice)
        self.board.set_cell(self.pick_cell, best + 1)

    def answer(self, player: int, turn: int) -> int:
        """The move for a player who has given so many answers to this question."""
        self._find_labels()
        choice = self._choice(player)
        hint = self._hint(player)
        count = NONE if hint == NONE else self.record.at(hint + 2)
        is_offer = self.moves.is_offer[self.moves.site()]
        listed = self.moves.listed(player)
        if self.moves.may_stop(player) and (hint == NONE if is_offer else count == turn):
            return listed
        best = listed
        lowest = self._luck(choice, turn, NONE) if self.moves.may_stop(player) and count == NONE else 1 << 60
        fitting = int(lowest < _MISS)
        for move in range(listed):
            pick = self.pick_of_form[self.moves.form(player, move)]
            rating = 64 * _MISS * (hint != NONE and self.record.at(hint) != self.picks.codes[pick])
            for position in range(self.picks.counts[pick]):
                at = position if is_offer else turn
                value = self.moves.number(player, move, position + is_offer)
                kind = self.picks.kind(pick, position)
                rating += self._rate(
                    choice, 32 * turn + position, kind, value, hint + 3 + 2 * at if at < count else NONE
                )
                if kind & IS_CARD:
                    self._mix_zone_of(value)
            fitting += rating < _MISS
            if rating < lowest:
                best = move
                lowest = rating
        if fitting > 1:
            self._left_open(choice)
        return best

    def is_free(self, card: int) -> bool:
        return self.mixed[card] > self.seen[card]

    def saw(self, card: int, look: int, wanted: int) -> None:
        """The replay shows a card, and the record shows `wanted` there."""
        now = self.now() + 1
        if look != wanted and (look < 0) != (wanted < 0):
            self.record.stray()
        elif look != wanted:
            self.is_wrong = 1
            other = self.partner(card, wanted) if self.is_free(card) else NONE
            if other != NONE and self.fix_count < len(self.fixes):
                self.fixes[self.fix_count] = self.parting(card, other)
                self.fixes[self.fix_count + 1] = card
                self.fixes[self.fix_count + 2] = other
                self.fix_count += 3
                self.seen[other] = now
                self.seen[card] = now
        if look >= 0:
            self.seen[card] = now

    def partner(self, card: int, wanted: int) -> int:
        """A card that looks as wanted and could have been in this one's place, at best one mixed with it."""
        best = NONE
        highest = 0
        for other in range(
            self.first_card[wanted] if wanted >= 0 else 0, self.first_card[wanted + 1] if wanted >= 0 else self.cards
        ):
            if other != card and self.is_free(other) and self.look(other, wanted >= 0) == wanted:
                rating = 1 + self.dice.below(16) + 14 * (self.mixed[other] == self.mixed[card])
                if rating > highest:
                    best = other
                    highest = rating
        return best

    def parting(self, card: int, other: int) -> int:
        """The time from which two cards should change paths."""
        if self.mixed[card] == self.mixed[other] and self.dice.below(4) != 0:
            return self.mixed[card]
        return max(self.seen[card], self.seen[other]) + 1
