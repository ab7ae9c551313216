"""Finds a way for play to have gone from a checkpoint that gives a seat exactly the record that it has.

Each pass plays the questions in turn. Where one goes wrong, cards are swapped as if they had always been the other way
round, and play goes on. Only a pass that needs no such swap counts.
"""

from __future__ import annotations

from interpreter.chance import Dice
from interpreter.kernel.board import QUESTION, Board
from interpreter.kernel.books import BEFORE_PLAY, KEPT, QUESTIONS
from interpreter.kernel.guide import MOST_QUESTIONS, NONE
from interpreter.kernel.moves import Moves
from interpreter.kernel.observer import Observer
from interpreter.kernel.record import ANSWER
from interpreter.kernel.worlds import Worlds

_TRIES = 12  # at one question in one pass, and twice as many for each time that passes have stuck there
_PASSES = 40  # with one plan, at most


class Replayer:
    def __init__(self, board: Board, observer: Observer, worlds: Worlds, dice: Dice) -> None:
        self.board, self.observer, self.worlds, self.dice, self.moves = board, observer, worlds, dice, Moves(board)
        self.record, self.guide = observer.record, observer.guide
        self.cards, self.players = board.program.layout.cards, board.program.layout.players
        self.face_of, self.seen_by = board.program.layout.face_of, board.program.layout.seen_by
        self.effort = self.book = self.checkpoint = self.questions = self.rearranges = 0
        self._start = self._reached = self._is_bent = self._patience = 0

    def begin(self, book: int, checkpoint: int, effort: int, rearranges: bool) -> None:
        self.book = book
        self.checkpoint = checkpoint
        self.effort = effort
        self.rearranges = int(rearranges)
        self.questions = self.observer.facts[QUESTIONS] - self.observer.questions_at[checkpoint]

    def search(self) -> bool:
        """Leaves the board where the present question has just been put. It can be called again for another way."""
        if self.questions > MOST_QUESTIONS:
            return False
        self.observer.keep_knowers(KEPT + 1)
        found = False
        while self.effort > 0 and not found:
            self.effort -= 1 + self.questions // 8
            if self.observer.kinds[self.checkpoint] == BEFORE_PLAY or self.worlds.draw_base(self.book, self.checkpoint):
                self.guide.new_plan(self.dice.below(1 << 31), self.questions)
                found = self._mend()
        self.record.stop_following()
        self.board.watch(False)
        self.observer.watch_only(0, self.observer.books, False)
        self.observer.restore_knowers(KEPT + 1)
        return found

    def _mend(self) -> bool:
        """When a pass sticks, one earlier choice is changed, and changed back if the next pass gets less far."""
        best = 0
        changed = NONE
        seed = 0
        wish = 0
        self._patience = 1 + self.dice.below(_TRIES)
        passes = 1 + self.dice.below(_PASSES)
        while passes > 0 and self.effort > 0:
            passes -= 1
            if self._pass():
                if not self._is_bent:
                    return True
                passes += self.dice.below(4) != 0
                changed = NONE
                continue
            wanted = self.record.at(self._reached)
            if changed != NONE and self._reached < best:
                self.guide.seeds[changed] = seed
                self.guide.wishes[changed] = wish
            passes += _PASSES // 4 * (self._reached > best > 0)
            best = max(best, self._reached)
            self._patience = min(4 * _TRIES, self._patience + 2)
            if self.guide.free_count == 0:
                return False
            changed = self.guide.free[self.dice.below(self.guide.free_count)]
            seed = self.guide.seeds[changed]
            wish = self.guide.wishes[changed]
            self.guide.reseed(changed)
            if self.dice.below(2) == 0:  # A number that the record shows is often one that was picked in secret.
                self.guide.wishes[changed] = wanted
        return False

    def _pass(self) -> bool:
        before_play = self.observer.kinds[self.checkpoint] == BEFORE_PLAY
        if before_play:
            self.board.reset()
        elif not self.worlds.load_base():
            self._reached = 0
            return False
        for card in range(self.cards):
            self.guide.seen[card] = NONE
            self.guide.mixed[card] = NONE
        for place in range(0 if before_play else self.cards):
            if self.worlds.dealer.is_open(place):
                self.guide.mixed[self.worlds.dealer.card_at[place]] = 0
        self.observer.restore_knowers(self.checkpoint)
        self.record.open(self.book)
        self.record.follow(self.observer.cursors[self.checkpoint * self.observer.books + self.book])
        self.guide.begin_pass()
        self._is_bent = 0
        for question in range(self.questions):  # noqa: SIM110
            if not self._get_past(question, before_play and question == 0):
                return False
        return True

    def _get_past(self, question: int, starts_game: bool) -> bool:
        self._start = self.record.cursor
        self.board.save(QUESTION)
        self.guide.keep_tags(0, 1)
        self.observer.keep_knowers(KEPT)
        self._reached = self._start
        for attempt in range(self._patience + self.cards):
            if self._play(question, starts_game):
                return True
            if not self.guide.is_wrong:
                self._reached = max(self._reached, self.record.cursor)
            self.board.watch(False)
            self.board.load(QUESTION)
            self.guide.keep_tags(1, 0)
            self.observer.restore_knowers(KEPT)
            self.record.follow(self._start)
            gives_up = attempt >= self._patience and self.guide.fix_count == 0
            if self.effort <= 0 or gives_up or not self._change(question, starts_game):
                break
        return False

    def _play(self, question: int, starts_game: bool) -> bool:
        self.effort -= 1
        is_last = question == self.questions - 1
        self.observer.watch_only(self.book, self.book + 1, is_last and self.rearranges != 0)
        self.guide.begin_question(question)
        self.board.watch(True)
        if starts_game:
            self.observer.run(0)
        else:
            self._answer()
        if self.record.strayed or self.guide.is_wrong or self.board.failed():
            return False
        # The viewer's next question is part of the record too, and what is wrong with it has gone wrong by now.
        viewer = self.observer.seats[self.book]
        if self.moves.waiting() >> viewer & 1:
            is_open = self.record.at(self.record.cursor) != ANSWER
            return self.moves.digest(viewer) == (
                self.worlds.digest if is_open else self.record.at(self.record.cursor + 1)
            )
        return True

    def _answer(self) -> None:
        viewer = self.observer.seats[self.book]
        while self.moves.waiting() >> viewer & 1 and self._goes_on():
            cursor = self.record.cursor
            if self.record.at(cursor) != ANSWER or self.record.at(cursor + 1) != self.moves.digest(viewer):
                self.record.stray()
            else:
                self.observer.answer(viewer, self.record.at(cursor + 2))
        for player in range(self.players):
            turn = 0
            while self.moves.waiting() >> player & 1 and self._goes_on():
                self.observer.answer(player, self.guide.answer(player, turn))
                turn += 1

    def _goes_on(self) -> bool:
        return not (self.observer.answered or self.record.strayed or self.board.failed())

    def _change(self, question: int, starts_game: bool) -> bool:
        """Makes the swaps that the last try found, or else tries something at random. False if that leads nowhere."""
        moved = 0
        for at in range(0, self.guide.fix_count, 3):
            moved |= self._swap(self.guide.fixes[at], self.guide.fixes[at + 1], self.guide.fixes[at + 2])
        if self.guide.fix_count == 0:
            for player in range(self.players + 1):
                if self.dice.below(4) != 0:
                    self.guide.reseed(question * (self.players + 1) + player)
            way = self.dice.below(3)
            moved = self._bring_what_is_seen() if way == 0 else self._swap_any() if way == 1 else 0
        if moved == 0:
            return True
        self._is_bent = 1
        self.guide.keep_tags(0, 1)
        if moved > 1 or not (starts_game or self.worlds.ask_again()):
            return False
        self.board.save(QUESTION)
        return True

    def _swap(self, time: int, card: int, other: int) -> int:
        """1 if the past has changed, and 2 if the plan is full."""
        if not self.guide.swap(time, card, other):
            return 2
        if time >= self.guide.now():
            return 0
        self.worlds.scrubber.exchange(card, other, False)
        mixed = self.guide.mixed[card]
        self.guide.mixed[card] = self.guide.mixed[other]
        self.guide.mixed[other] = mixed
        if time == 0 and self.observer.kinds[self.checkpoint] != BEFORE_PLAY:
            self.worlds.swap_in_base(card, other)
        return 1

    def _swap_any(self) -> int:
        for _ in range(8):
            card = self.dice.below(self.cards)
            other = self.dice.below(self.cards)
            if self.guide.is_free(card) and self.guide.is_free(other) and self.face_of[card] != self.face_of[other]:
                return self._swap(self.guide.parting(card, other), card, other)
        return 0

    def _bring_what_is_seen(self) -> int:
        """Puts the next cards that the record shows into their zones, so that the moves that need them are on offer."""
        moved = 0
        left = 1 + self.dice.below(self.cards)
        cursor = self._start
        while cursor < min(self.record.end, self._start + 8 * self.cards) and left > 0:
            zone = self.record.zones[self.record.start + cursor] - 1
            if zone >= 0 and not self.seen_by[zone] >> self.observer.seats[self.book] & 1:
                left -= 1
                moved |= self._bring(self.record.at(cursor), zone)
            cursor += 1
        for card in range(self.cards):
            self.guide.seen[card] = self.guide.seen[self.cards + card]
        return moved

    def _bring(self, face: int, zone: int) -> int:
        card = NONE
        count = 0
        for position in range(self.board.size(zone)):
            held = self.board.card(zone, position)
            if self.guide.seen[held] < self.guide.now():
                if self.face_of[held] == face:
                    self.guide.seen[held] = self.guide.now()
                    return 0
                count += self.guide.is_free(held)
                card = held if self.guide.is_free(held) and self.dice.below(count) == 0 else card
        other = NONE if card == NONE else self.guide.partner(card, face)
        if other == NONE:
            return 0
        moved = self._swap(self.guide.parting(card, other), card, other)
        self.guide.seen[other] = self.guide.now()
        return moved
