"""Watches a game for some seats. It hands each seat's ledger and record only what that seat perceives."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.kernel import record as entry
from interpreter.kernel.books import CLOCK, Books
from interpreter.kernel.ledger import NONE, WORD
from interpreter.kernel.picks import IS_CARD
from interpreter.kernel.record import NOT_SEEN
from interpreter.lowering.program import Selection, Showing

BY_POSITION, ALL = int(Selection.BY_POSITION), int(Selection.ALL)
REVEALED, OFFERED = int(Showing.REVEALED), int(Showing.OFFERED)


class Observer(Books):
    def _tick(self) -> int:
        self.facts[CLOCK] += not self.record.following
        return self.facts[CLOCK]

    def _put_card(self, card: int, is_seen: bool, shows_back: bool) -> None:
        look = self.guide.look(card, is_seen) if is_seen or shows_back else NOT_SEEN
        if not self.record.following:
            self.record.write(look, self.board.where(card) + 1 if is_seen else 0)
        elif self.records and not self.record.strayed:
            self.guide.saw(card, look, self.record.take())

    def placing(self, depth: int, position: int, audience: int) -> None:
        self._depth = depth
        self._position = position
        self._sees_where = audience

    def moving(self, cards: Sequence[int], to: int, how: int, pick: int, share: int, under: int, actor: int) -> None:
        self._top_count = 0
        placed = self._depth
        self._depth = NONE
        self._gathering = to if how == ALL else NONE
        if len(cards) == 0 or how == ALL:
            return
        now = self._tick()
        exposed = NONE
        if self.shows_top[to] and placed <= 0 and (not under or self.board.size(to) == 0):
            exposed = 0 if under else len(cards) - 1
        self._note_pile(to)
        index = pick * self.players + share if pick >= 0 and share >= 0 else NONE
        picked = 0 if index == NONE else self.picked_at[index]
        for number in range(len(cards)):
            self.ledger.sources[number] = self.board.where(cards[number])
            picked = picked if picked and self.picked_in[index] == self.ledger.sources[number] else 0
            self._note_pile(self.ledger.sources[number])
        for book in range(self.first, self.last):
            bit = self.open(book)
            if self.records:
                self.record.put(entry.DEAL + 16 * self.dealing_now if self.dealing_now else entry.MOVE)
                self.record.put(((len(cards) * self.zones + to) * (self.players + 1) + actor + 1) * 2 + under)
            is_lost = placed != NONE and self._sees_where & bit == 0
            if self.records and placed != NONE and (is_lost or self._position != 0):
                self.record.put(NONE - 1 if is_lost else self._position)
            concerns = self.seen_by[to] & bit == 0
            for number in range(len(cards)):
                card = cards[number]
                in_sight = self.seen_by[self.ledger.sources[number]] & bit != 0
                is_seen = in_sight or self.seen_by[to] & bit != 0 or number == exposed
                is_followed = how == BY_POSITION or self.has_facing[self.ledger.sources[number]] != 0
                needs_position = is_followed if not in_sight else self.records
                self.ledger.positions[number] = self.moves.position(card) if needs_position else NONE
                knows = is_seen or self.picks.known_to(pick, share) & bit != 0
                self.ledger.faces[number] = self.face_of[card] if knows else NONE
                concerns = concerns or not in_sight
                if self.records:
                    self.record.put(self.ledger.positions[number] * self.zones + self.ledger.sources[number])
                    self._put_card(card, is_seen, True)
            if concerns and not self.record.following:
                depth = 0 if is_lost else max(placed, under * len(self._shown))
                self.ledger.move(len(cards), to, depth, picked, now)
                if is_lost:
                    self.ledger.mix(to, now, True, now)
        self.dealing_now = 2 * (self.dealing_now != 0)
        if pick >= 0 and share >= 0:
            self.picks.widen(pick, share, cards, self.picks.onlookers(cards, to, exposed))

    def _note_pile(self, zone: int) -> None:
        if self.shows_top[zone]:
            for at in range(self._top_count):
                if self._tops[at] == zone:
                    return
            self._tops[self._top_count] = zone
            self._top_count += 1

    def moved(self) -> None:
        for book in range(self.first, self.last if self._gathering != NONE else 0):
            self.open(book)
            if self.records:
                self.record.put(entry.GATHER)
                self.record.put(self._gathering)
            if not self.record.following:
                self._know_all()  # They lie in the order of the rules.
        for at in range(self._top_count):
            self._show_top(self._tops[at])

    def _show_top(self, zone: int) -> None:
        for book in range(self.first, self.last if self.board.size(zone) > 0 else 0):
            self.open(book)
            if self.records:
                self._put_card(self.board.card(zone, 0), True, False)
            if not self.record.following:
                self.ledger.locate(zone, 0, self.face_of[self.board.card(zone, 0)])

    def dealing(self) -> None:
        self.dealing_now = 1

    def dealt(self) -> None:
        self.dealing_now = 0

    def shuffled(self, zone: int) -> None:
        now = self._tick()
        for book in range(self.first, self.last):
            is_seen = self.seen_by[zone] & self.open(book) != 0
            if self.records and self.record.following:
                self.guide.shuffle(zone, is_seen)
            elif not is_seen:
                self.ledger.shuffle(zone, now)
            if self.records:
                size = self.board.size(zone) if is_seen or self.has_backs else 0
                self.record.put(entry.SHUFFLE)
                self.record.put(zone)
                self.record.put(size)
                for position in range(size):
                    self._put_card(self.board.card(zone, position), is_seen, True)
        if self.shows_top[zone]:
            self._show_top(zone)

    def pointing(self, cards: Sequence[int], chooser: int) -> None:
        now = self._tick()
        done = NONE
        for card in cards:
            zone = self.board.where(card)
            for book in range(self.first, self.last if zone != done and self.is_hand[zone] else 0):
                if self.seen_by[zone] & (self.open(book) | 1 << chooser) != 0:
                    continue
                if not self.record.following:
                    self.ledger.mix(zone, now, True, now)
                elif self.records and self.rearranging and self._has_all_of(zone, cards):
                    self.guide.rearrange(zone)
            done = zone

    def _has_all_of(self, zone: int, cards: Sequence[int]) -> bool:
        """If only some cards can be pointed at, their places tell something, and must stay."""
        count = 0
        for card in cards:
            count += self.board.where(card) == zone
        return count >= self.board.size(zone)

    def shown(self, cards: Sequence[int], audience: int, how: int, pick: int, share: int, why: int) -> None:
        if pick >= 0 and share >= 0:
            self.picks.widen(pick, share, cards, audience)
        if why == OFFERED and not self._teaches(cards, audience):
            return
        now = self._tick()
        for card in cards:
            self._shown[card] = 1
        for zone in range(self.zones):
            count = 0
            for card in cards:
                count += self.board.where(card) == zone and self._shown[card] == 1
                self._shown[card] = 2 if self.board.where(card) == zone else self._shown[card]
            for book in range(self.first, self.last if count > 0 else 0):
                bit = self.open(book)
                learns = audience & ~self.seen_by[zone] & bit != 0
                if learns or (why == REVEALED and self.records):
                    if self.records:
                        self.record.put(entry.SHOW + 16 * why)
                        self.record.put(audience)
                        self.record.put(count * self.zones + zone)
                    if learns or self.seen_by[zone] & bit != 0:
                        in_order = (BY_POSITION if self.board.size(zone) == 1 else how) <= self.shows_order[zone]
                        self._see(zone, in_order, learns and not self.record.following, now)
        for card in cards:
            self._shown[card] = 0

    def hinted(self, cards: Sequence[int], matching: Sequence[int], audience: int, actor: int) -> None:
        self._set_mask(matching)
        for card in cards:
            self._shown[card] = 1
        for zone in range(self.zones):
            for position in range(self.board.size(zone)):
                card = self.board.card(zone, position)
                for book in range(self.first, self.last if self._shown[card] else 0):
                    self._hint(book, zone, position, audience, actor)
                self._shown[card] = 0

    def _hint(self, book: int, zone: int, position: int, audience: int, actor: int) -> None:
        is_told = self.open(book) & audience != 0
        face = self.face_of[self.board.card(zone, position)]
        matches = self.ledger.mask[face // WORD] >> face % WORD & 1
        if self.records:
            self.record.put(entry.HINT + 16 * (actor + 1))
            self.record.put(audience)
            self.record.put(self.wholes[zone])
            self.record.put((position * self.zones + zone) * 2 + matches if is_told else NONE)
            for word in range(self.ledger.words if is_told else 0):
                self.record.put(self.ledger.mask[word])
        if is_told and not self.record.following and not self.ledger.sees(zone):
            self.ledger.hint(zone, position, matches != 0)

    def _teaches(self, cards: Sequence[int], audience: int) -> bool:
        for card in cards:  # noqa: SIM110
            if audience & ~self.seen_by[self.board.where(card)]:
                return True
        return False

    def _see(self, zone: int, with_positions: bool, learns: bool, now: int) -> None:
        if self.records:
            self.record.put(int(with_positions))
        for position in range(self.board.size(zone) if with_positions else 0):
            card = self.board.card(zone, position)
            if self._shown[card] and self.records:
                self.record.put(position)
                self._put_card(card, True, False)
            if self._shown[card] and learns:
                self.ledger.locate(zone, position, self.face_of[card])
        if self.records and not with_positions and self.record.following:
            self._compare_faces(zone)
        elif not with_positions:
            count = 0
            for card in range(len(self._shown)):  # In the order of the faces, so that theirs cannot show.
                if self._shown[card] and self.board.where(card) == zone:
                    count += 1
                    if self.records:
                        self._put_card(card, True, False)
                    if learns:
                        self.ledger.show(zone, self.face_of[card], count, now)
                count = 0 if card + 1 == self.first_card[self.face_of[card] + 1] else count

    def _compare_faces(self, zone: int) -> None:
        """Pairs the cards with the recorded faces, those that match first."""
        first = self.record.cursor
        count = 0
        for card in range(len(self._shown) if not self.record.strayed else 0):
            if self._shown[card] and self.board.where(card) == zone:
                self.ledger.sources[count] = card
                self.ledger.faces[count] = self.record.at(first + count)
                count += 1
        for exact in range(1, -1, -1):
            for number in range(count):
                card = self.ledger.sources[number]
                for other in range(count if card != NONE else 0):
                    face = self.ledger.faces[other]
                    if face >= 0 and (face == self.face_of[card] or not exact):
                        self.guide.saw(card, self.face_of[card], face)
                        self.ledger.sources[number] = NONE
                        self.ledger.faces[other] = NONE
                        break
        for _ in range(count):
            self.record.take()

    def picked(self, pick: int, player: int, values: Sequence[int]) -> None:
        self.answered = 1
        self.picks.note(pick, player, values)
        if not self.record.following:
            self.picked_at[self.picks.index(pick, player)] = self._tick()
            has_home = self.picks.has_home[pick] != 0 and len(values) > 0 and values[0] >= 0
            self.picked_in[self.picks.index(pick, player)] = self.board.where(values[0]) if has_home else NONE
        for book in range(self.first, self.last if self.records else 0):
            bit = self.open(book)
            is_told = self.picks.audience(pick, player) & bit != 0
            self.record.put(entry.PICK)
            self.record.put(self.picks.codes[pick])
            self.record.put(player)
            self.record.put(len(values) if is_told else NONE)
            for at in range(len(values) if is_told else 0):
                kind = self.picks.kind(pick, at) if values[at] >= 0 else 0
                if self.picks.is_pointed(pick, at, values[at]):
                    self.record.put(self.moves.card_key(values[at], 1))
                else:
                    self.record.put(NONE - self.picks.type_code(pick, at))
                if kind & IS_CARD:
                    self._put_card(values[at], self.picks.seers(pick, player, at, values[at]) & bit != 0, False)
                else:
                    self.record.put(values[at])

    def drawing(self, pick: int, drawn: int, items: Sequence[int]) -> None:
        if self.record.following:
            self.guide.draw(pick, drawn, items)

    def _announce(self, audience: int, kind: int, one: int, other: int) -> None:
        for book in range(self.first, self.last if self.records else 0):
            if self.open(book) & audience:
                self.record.put(kind)
                self.record.put(one)
                self.record.put(other)

    def declined(self, site: int, player: int) -> None:
        self.answered = 1
        self._announce(self.everyone, entry.DONE, 0, player)

    def turned(self, player: int) -> None:
        self._announce(self.everyone, entry.TURN, player, 0)

    def passed(self, mark: int) -> None:
        self.note_round(mark)

    def note_round(self, mark: int) -> None:
        if self.records and self.rounds[mark] != NONE:
            self._announce(self.everyone, entry.ROUND, self.rounds[mark], 0)

    def setting(self, cell: int, values: Sequence[int]) -> None:
        changes = self.holds_cards[cell] != 0
        if self.is_list[cell]:
            changes = changes or len(values) != self.board.length(cell)
            for at in range(0 if changes else len(values)):
                changes = changes or values[at] != self.board.item(cell, at)
        else:
            changes = changes or values[0] != self.board.cell(cell)
        for book in range(self.first, self.last if changes else 0):
            if self.open(book) & self.viewers[cell]:
                self.record.put(entry.SET)
                self.record.put(cell)
                self.record.put(len(values))
                for value in values:
                    if self.holds_cards[cell] and value >= 0:
                        self._put_card(value, True, False)
                    else:
                        self.record.put(value)

    def marking(self, variable: int, card: int, value: int) -> None:
        if self.state.count > 0 and value != self.state.value(variable, card):
            place = self.moves.card_key(card, 1)
            shown = self.state.shown(variable, value)
            self._announce(self.state.seen_by(variable, card), entry.MARK + 16 * variable, place, shown)

    def saying(self, sentence: int, audience: int) -> None:
        self.audience = audience
        self.sentence = sentence
        for book in range(self.books):
            self._hashes[book] = 0

    def part(self, number: int, pick: int, share: int, values: Sequence[int]) -> None:
        for book in range(self.first, self.last):
            bit = 1 << self.seats[book]
            self.words.resume(self._hashes[book])
            self.words.text(self.words.befores[number])
            if self.words.is_card[number]:
                self._name_cards(number, self.picks.known_to(pick, share) & bit, bit, values)
            else:
                self.words.values(number, values)
            self._hashes[book] = self.words.hash

    def _name_cards(self, part: int, knows: int, bit: int, cards: Sequence[int]) -> None:
        seen = 0
        unseen = 0
        for card in cards:
            if card < 0:
                continue
            zone = self.board.where(card)
            on_top = self.shows_top[zone] != 0 and self.board.card(zone, 0) == card
            if (on_top or knows | self.seen_by[zone] & bit != 0) and seen < len(self.words.faces):
                self.words.faces[seen] = self.face_of[card]
                seen += 1
            else:
                unseen += 1
        self.words.cards(part, seen, unseen)

    def said(self, player: int) -> None:
        for book in range(self.first, self.last):
            self.words.resume(self._hashes[book])
            self.words.text(self.words.afters[self.sentence])
            if self.open(book) & self.audience:
                self.record.put(entry.SENTENCE)
                self.record.put(self.words.hash)
                self.record.put(player if self.is_say[self.sentence] else NONE - 1 - self.is_prompt[self.sentence])

    def garbled(self) -> None:
        self._announce(self.audience, entry.GARBLED, self.lines[self.sentence], self.is_prompt[self.sentence])

    def _set_mask(self, cards: Sequence[int]) -> None:
        for word in range(self.ledger.words):
            self.ledger.mask[word] = 0
        for card in cards:
            self.ledger.mask[self.face_of[card] // WORD] |= 1 << self.face_of[card] % WORD

    def excluded(self, zone: int, cards: Sequence[int]) -> None:
        self._set_mask(cards)
        for book in range(0 if self.record.following else self.books):
            self.open(book)
            self.ledger.exclude(zone)
