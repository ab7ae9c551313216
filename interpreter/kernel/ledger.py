"""What one seat has worked out about the cards that it cannot see. It is told only what that seat perceives.

Each hidden zone is a list of slots, top first. A slot has a known face, or belongs to a pool: some slots that between
them hold certain cards, such as a shuffled deck and what has been dealt from it. It can also rule faces out. Slots that
are not `placed` may lie in any order among their zone's unplaced positions.

A hint rules faces out for a position, whichever slot's card lies there.

Where the truth cannot be said in these terms, the ledger says less, never more, and notes that it is no longer exact.
"""

from __future__ import annotations

from interpreter.lowering.layout import Layout

NONE = -1
WORD = 30  # faces in each number of a set of faces
FREE, EXACT, FACTS = range(3)


class Ledger:
    """Holds several books, of which `open` picks one."""

    def __init__(self, layout: Layout, books: int, has_exclusions: bool) -> None:
        self.cards, self.zones = cards, zones = layout.cards, len(layout.zones)
        self.first_card, self.seen_by = layout.first_card, layout.seen_by
        self.words = -(-len(layout.faces) // WORD) if has_exclusions else 0
        # By slot. A slot's number counts through all books, so that it needs no offset.
        self.next, self.face, self.pool = [0] * (books * cards), [0] * (books * cards), [0] * (books * cards)
        self.placed, self.arrived = [0] * (books * cards), [0] * (books * cards)
        self.excluded = [0] * (books * cards * self.words + 1)
        self.hint_words = self.words * layout.rules.secrecy.has_hints
        self.hinted = [0] * (books * cards * self.hint_words + 1)
        self.pool_of = [0] * (books * cards)  # for each copy of each face; NONE if it is in sight or a known slot
        self.pool_size = [0] * (books * cards)
        self.top, self.disturbed = [0] * (books * zones), [0] * (books * zones)
        self.facts = [0] * (books * FACTS)
        self.memory = [
            *(self.next, self.face, self.pool, self.placed, self.arrived, self.excluded, self.hinted),
            *(self.pool_of, self.pool_size, self.top, self.disturbed, self.facts),
        ]
        self.at = self.zone_at = self.fact_at = self.bit = 0
        # What the seat perceives of each card of a move: its zone, and its position and face or else NONE.
        self.sources, self.positions, self.faces = [0] * cards, [0] * cards, [0] * cards
        self.mask = [0] * (self.words + 1)  # for `exclude` and `hint`
        self._slots, self._taken = [0] * cards, [0] * (books * cards)
        self._forgotten, self._counts = [0] * len(layout.faces), [0] * (books * cards)

    def open(self, book: int, seat: int) -> None:
        self.at = book * self.cards
        self.zone_at = book * self.zones
        self.fact_at = book * FACTS
        self.bit = 1 << seat

    def copy_to(self, book: int) -> None:
        shift = book * self.cards - self.at
        for slot in range(self.at, self.at + self.cards):
            self.next[slot + shift] = self._shifted(self.next[slot], shift)
            self.face[slot + shift] = self.face[slot]
            self.pool[slot + shift] = self._shifted(self.pool[slot], shift)
            self.placed[slot + shift] = self.placed[slot]
            self.pool_of[slot + shift] = self._shifted(self.pool_of[slot], shift)
            self.pool_size[slot + shift] = self.pool_size[slot]
            for word in range(self.words):
                self.excluded[(slot + shift) * self.words + word] = self.excluded[slot * self.words + word]
            for word in range(self.hint_words):
                self.hinted[(slot + shift) * self.words + word] = self.hinted[slot * self.words + word]
        for zone in range(self.zones):
            self.top[book * self.zones + zone] = self._shifted(self.top[self.zone_at + zone], shift)
        self.facts[book * FACTS + EXACT] = self.facts[self.fact_at + EXACT]

    def _shifted(self, number: int, shift: int) -> int:
        return NONE if number == NONE else number + shift

    def clear(self) -> None:
        for slot in range(self.at, self.at + self.cards):
            self.next[slot] = slot + 1
            self.pool_of[slot] = NONE
            self.pool_size[slot] = 0
        for zone in range(self.zone_at, self.zone_at + self.zones):
            self.top[zone] = NONE
            self.disturbed[zone] = 0
        self.facts[self.fact_at + FREE] = self.at
        self.facts[self.fact_at + EXACT] = 1

    def is_exact(self) -> bool:
        return self.facts[self.fact_at + EXACT] != 0

    def lose_exactness(self) -> None:
        self.facts[self.fact_at + EXACT] = 0

    def sees(self, zone: int) -> bool:
        return self.seen_by[zone] & self.bit != 0

    def first(self, zone: int) -> int:
        return self.top[self.zone_at + zone]

    def push(self, zone: int, face: int, now: int) -> int:
        """Puts a new slot with a known face on top of a zone."""
        slot = self._new(face)
        self._link(zone, slot, 0, now)
        return slot

    def _new(self, face: int) -> int:
        slot = self.facts[self.fact_at + FREE]
        self.facts[self.fact_at + FREE] = self.next[slot]
        self.face[slot] = face
        self.pool[slot] = NONE
        self.placed[slot] = 1
        self._allow_all(slot)
        self._drop_hints(slot)
        return slot

    def _drop_hints(self, slot: int) -> None:
        for word in range(self.hint_words):
            self.hinted[slot * self.words + word] = 0

    def _allow_all(self, slot: int) -> None:
        for word in range(self.words):
            self.excluded[slot * self.words + word] = 0

    def _link(self, zone: int, slot: int, depth: int, now: int) -> None:
        self.arrived[slot] = now
        last = self.first(zone)
        if last == NONE or depth == 0:
            self.next[slot] = last
            self.top[self.zone_at + zone] = slot
            return
        while self.next[last] != NONE and depth > 1:
            last = self.next[last]
            depth -= 1
        self.next[slot] = self.next[last]
        self.next[last] = slot

    def _unlink(self, zone: int, slot: int) -> None:
        above = self.first(zone)
        if above == slot:
            self.top[self.zone_at + zone] = self.next[slot]
            return
        while self.next[above] != slot:
            above = self.next[above]
        self.next[above] = self.next[slot]

    def _slot_at(self, zone: int, position: int) -> int:
        slot = self.first(zone)
        for _ in range(position):
            slot = self.next[slot]
        return slot

    def new_pool(self) -> int:
        pool = self.at
        while self.pool_size[pool] != 0:
            pool += 1
        return pool

    def _copy_in(self, face: int, pool: int) -> int:
        for copy in range(self.at + self.first_card[face], self.at + self.first_card[face + 1]):
            if self.pool_of[copy] == pool:
                return copy
        return NONE

    def forget(self, slot: int, pool: int) -> None:
        """Makes a known slot one of a pool's."""
        self.pool_of[self._copy_in(self.face[slot], NONE)] = pool
        self.pool_size[pool] += 1
        self.face[slot] = NONE
        self.pool[slot] = pool

    def _learn(self, slot: int, face: int) -> None:
        if self.face[slot] == NONE:
            self.pool_of[self._copy_in(face, self.pool[slot])] = NONE
            self.pool_size[self.pool[slot]] -= 1
            self.face[slot] = face
            self.pool[slot] = NONE
            self._allow_all(slot)

    def _merge(self, pool: int, into: int) -> None:
        if pool != into:
            for each in range(self.at, self.at + self.cards):
                if self.pool_of[each] == pool:
                    self.pool_of[each] = into
                if self.pool[each] == pool:
                    self.pool[each] = into
            self.pool_size[into] += self.pool_size[pool]
            self.pool_size[pool] = 0

    def allows(self, slot: int, face: int) -> bool:
        return self.words == 0 or not self.excluded[slot * self.words + face // WORD] >> face % WORD & 1

    def fits_hints(self, slot: int, face: int) -> bool:
        return self.hint_words == 0 or not self.hinted[slot * self.words + face // WORD] >> face % WORD & 1

    def exclusions(self, slot: int) -> int:
        count = 0
        for word in range(self.words):
            count += self.excluded[slot * self.words + word].bit_count()
        return count

    def alike(self, slot: int, other: int) -> bool:
        for word in range(self.words):
            if self.excluded[slot * self.words + word] != self.excluded[other * self.words + word]:
                return False
        return self.face[slot] == self.face[other] and self.pool[slot] == self.pool[other]

    def _swap(self, slot: int, other: int) -> None:
        face = self.face[slot]
        pool = self.pool[slot]
        self.face[slot] = self.face[other]
        self.pool[slot] = self.pool[other]
        self.face[other] = face
        self.pool[other] = pool
        for word in range(self.words):
            excluded = self.excluded[slot * self.words + word]
            self.excluded[slot * self.words + word] = self.excluded[other * self.words + word]
            self.excluded[other * self.words + word] = excluded

    def _loose(self, slot: int) -> int:
        """The first slot from this one on that is unplaced, and not yet part of the move in hand."""
        while slot != NONE and (self.placed[slot] or self._taken[slot]):
            slot = self.next[slot]
        return slot

    def mix(self, zone: int, until: int, known_too: bool, now: int) -> None:
        """Loses the positions of the slots that had arrived by some time."""
        self.disturbed[self.zone_at + zone] = now
        changed = 0
        differ = 0
        model = NONE
        slot = self.first(zone)
        while slot != NONE:
            if known_too:
                self._drop_hints(slot)
            if self.placed[slot] and self.arrived[slot] <= until and (known_too or self.face[slot] == NONE):
                self.placed[slot] = 0
                changed = 1
            if not self.placed[slot]:
                model = slot if model == NONE else model
                differ |= not self.alike(slot, model)
            slot = self.next[slot]
        if changed and differ:
            self.lose_exactness()

    def _is_whole(self, zone: int, pool: int) -> bool:
        """Whether all of a pool lies loose in this zone, with no face ruled out."""
        count = 0
        slot = self._loose(self.first(zone))
        while slot != NONE:
            count += self.pool[slot] == pool and self.exclusions(slot) == 0
            slot = self._loose(self.next[slot])
        return count == self.pool_size[pool]

    def _could_be(self, slot: int, face: int) -> bool:
        return self.face[slot] == NONE and self.allows(slot, face) and self._copy_in(face, self.pool[slot]) != NONE

    def _find(self, zone: int, face: int) -> int:
        """The loose slot that a card just seen can be taken for, whichever it really was."""
        slot = self._loose(self.first(zone))
        while slot != NONE:
            if self.face[slot] == face:
                return slot
            slot = self._loose(self.next[slot])
        return self._find_unknown(zone, face)

    def _find_unknown(self, zone: int, face: int) -> int:
        best = NONE
        differ = False
        slot = self._loose(self.first(zone))
        while slot != NONE:
            if (best == NONE or not self.alike(slot, best)) and self._could_be(slot, face):
                differ = best != NONE
                best = slot if best == NONE or self.exclusions(slot) > self.exclusions(best) else best
            slot = self._loose(self.next[slot])
        if differ:
            best = self._stand_in(zone, face, best)
        self._learn(best, face)
        return best

    def _stand_in(self, zone: int, face: int, best: int) -> int:
        """Unlike slots could be the card. Any of them may stay behind in place of the one that is taken for it."""
        slot = self._loose(self.first(zone))
        while slot != NONE:
            if self._could_be(slot, face) and self._is_whole(zone, self.pool[slot]):
                return slot
            slot = self._loose(self.next[slot])
        slot = self._loose(self.first(zone))
        while slot != NONE:
            if self._could_be(slot, face):
                if self.pool[slot] != self.pool[best]:
                    self.lose_exactness()
                    self._merge(self.pool[slot], self.pool[best])
                for word in range(self.words):
                    common = self.excluded[slot * self.words + word] & self.excluded[best * self.words + word]
                    if common != self.excluded[slot * self.words + word]:
                        self.lose_exactness()
                        self.excluded[slot * self.words + word] = common
            slot = self._loose(self.next[slot])
        return best

    def _blend(self, zone: int, every_copy: bool) -> int:
        """Puts a zone's loose slots in one pool, and gives one. Of like known cards, only one can be about to leave."""
        first = self._loose(self.first(zone))
        model = NONE
        alike = True
        slot = first
        while slot != NONE:
            alike = alike and self.alike(slot, first)
            model = slot if model == NONE and self.face[slot] == NONE else model
            if self.face[slot] != NONE:
                self._forgotten[self.face[slot]] = 0
            slot = self._loose(self.next[slot])
        if alike:
            return first
        pool = self.new_pool() if model == NONE else self.pool[model]
        for word in range(self.words):
            self.mask[word] = 0 if model == NONE else self.excluded[model * self.words + word]
        slot = first
        while slot != NONE:
            face = self.face[slot]
            if face == NONE:
                if self.exclusions(slot) != 0:
                    self.lose_exactness()
                self._merge(self.pool[slot], pool)
                for word in range(self.words):
                    self.mask[word] &= self.excluded[slot * self.words + word]
            elif every_copy or not self._forgotten[face]:
                self._forgotten[face] = 1
                self.forget(slot, pool)
                model = slot
                if self.words > 0:
                    self.mask[face // WORD] &= ~(1 << face % WORD)
            slot = self._loose(self.next[slot])
        slot = first
        while slot != NONE:
            for word in range(self.words if self.face[slot] == NONE else 0):
                self.excluded[slot * self.words + word] = self.mask[word]
            slot = self._loose(self.next[slot])
        if not self._is_whole(zone, pool):
            self.lose_exactness()
        return model

    def shuffle(self, zone: int, now: int) -> None:
        self.disturbed[self.zone_at + zone] = now
        missing = 0  # slots of these pools that lie elsewhere
        slot = self.first(zone)
        while slot != NONE:
            self.placed[slot] = 0
            self._drop_hints(slot)
            if self.face[slot] == NONE:
                missing += (
                    self.exclusions(slot)
                    - 1
                    + (0 if self._counts[self.pool[slot]] else self.pool_size[self.pool[slot]])
                )
                self._counts[self.pool[slot]] = 1
            slot = self.next[slot]
        slot = self.first(zone)
        while slot != NONE:
            if self.face[slot] == NONE:
                self._counts[self.pool[slot]] = 0
            slot = self.next[slot]
        if missing == 0 and self.first(zone) != NONE:
            self._blend(zone, True)  # It loses nothing, and saves blending card by card.

    def locate(self, zone: int, position: int, face: int) -> None:
        slot = self._slot_at(zone, position)
        if not self.placed[slot]:
            self._swap(slot, self._find(zone, face))
            self.placed[slot] = 1
        self._learn(slot, face)

    def show(self, zone: int, face: int, count: int, now: int) -> None:
        """The zone holds at least so many cards with this face."""
        slot = self.first(zone)
        while slot != NONE:
            count -= self.face[slot] == face
            slot = self.next[slot]
        if count > 0:
            self.mix(zone, now, False, now)
        for _ in range(count):
            self._find_unknown(zone, face)

    def exclude(self, zone: int) -> None:
        """The zone holds none of the faces in `mask`."""
        slot = self.first(zone)
        while slot != NONE:
            for word in range(self.words if self.face[slot] == NONE else 0):
                self.excluded[slot * self.words + word] |= self.mask[word]
            slot = self.next[slot]

    def hint(self, zone: int, position: int, matches: bool) -> None:
        """The card there has one of the faces in `mask`, or has none of them."""
        slot = self._slot_at(zone, position)
        for word in range(self.words):
            ruled_out = self.mask[word] ^ ((1 << WORD) - 1 if matches else 0)
            self.hinted[slot * self.words + word] |= ruled_out
            if self.placed[slot] and self.face[slot] == NONE:
                self.excluded[slot * self.words + word] |= ruled_out

    def move(self, count: int, to: int, depth: int, picked: int, now: int) -> None:
        """Moves the cards described, each to under so many others at most.

        `picked` is when they were picked in the zone that they leave, or 0. If nothing has left it since, a card that
        came later is not among them.
        """
        for number in range(count):
            zone = self.sources[number]
            self._slots[number] = NONE
            if not self.sees(zone) and self.positions[number] != NONE:
                self._slots[number] = self._slot_at(zone, self.positions[number])
            elif not self.sees(zone) and self.disturbed[self.zone_at + zone] != now:
                self.mix(zone, picked if self.disturbed[self.zone_at + zone] < picked else now, True, now)
        for number in range(count):
            if self.faces[number] != NONE and not self.sees(self.sources[number]):
                self._take(number, self.faces[number])
        for number in range(count):
            if self.faces[number] == NONE and not self._all_loose_ones_leave(number, count):
                self._take(number, NONE)
        self._arrive(count, to, depth, now)

    def _take(self, number: int, face: int) -> None:
        zone = self.sources[number]
        slot = self._slots[number]
        if slot == NONE or not self.placed[slot]:
            found = self._blend(zone, False) if face == NONE else self._find(zone, face)
            slot = found if slot == NONE else slot
            self._swap(slot, found)
        if face != NONE:
            self._learn(slot, face)
        self._slots[number] = slot
        self._taken[slot] = 1
        self.placed[slot] = 1

    def _all_loose_ones_leave(self, number: int, count: int) -> bool:
        """If they do, they go along as they are, in some order."""
        zone = self.sources[number]
        own = self._slots[number]
        if own != NONE and (self.placed[own] or self._taken[own]):
            return self._taken[own] != 0
        staying = 0
        slot = self._loose(self.first(zone))
        while slot != NONE:
            staying += 1
            slot = self._loose(self.next[slot])
        if staying == 1 or staying > count - number:
            return False
        for other in range(number, count):
            own = self._slots[other]
            staying -= self.sources[other] == zone and (own == NONE or not self.placed[own])
        for other in range(number, count if staying == 0 else 0):
            if self.sources[other] == zone and self._slots[other] == NONE:
                self._slots[other] = self._loose(self.first(zone))
            if self.sources[other] == zone:
                self._taken[self._slots[other]] = 1
        return staying == 0

    def _arrive(self, count: int, to: int, depth: int, now: int) -> None:
        for number in range(count):
            if self._slots[number] != NONE:
                self._unlink(self.sources[number], self._slots[number])
                self._taken[self._slots[number]] = 0
                self.disturbed[self.zone_at + self.sources[number]] = now
        loose_from = NONE if self._loose(self.first(to)) == NONE else self.zones
        for number in range(count):
            slot = self._slots[number]
            if not self.sees(to):
                slot = self._new(self.faces[number]) if slot == NONE else slot
                self._link(to, slot, depth, now)
                if not self.placed[slot]:
                    self.disturbed[self.zone_at + to] = now
                    if loose_from != NONE and loose_from != self.sources[number]:
                        self.lose_exactness()  # Two lots of unplaced slots become one.
                    loose_from = self.sources[number]
            elif slot != NONE:
                self.next[slot] = self.facts[self.fact_at + FREE]
                self.facts[self.fact_at + FREE] = slot
