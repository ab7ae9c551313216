"""The reference interpreter's facing, grids, hints and teams. Unlike the engine, it keeps each zone as one list.

- Everyone sees which cards of a zone with a facing are face up, and where cards come and go there.
- Anywhere else, a card that is put at a position is seen to go there by the acting player and those who see the zone.
- Everyone sees that a hint is given, to whom and about how many cards. Only they learn the test and its answers.
"""

from collections import Counter

from dsl.model import expressions as x
from dsl.model import steps as s
from interpreter.play.facing import in_order
from tests.secrecy.expressions import ME, NONE, Card, RuleFailed, present
from tests.secrecy.reference import Disagreement, Table


class LaidOut(Table):
    def _begin(self):
        self.up = {card for card, zone in enumerate(self.where) if self.cells[zone].store.facing == "up"}
        self._step = self._position = None

    def check(self, machine, layout):
        super().check(machine, layout)
        for zone, cards in enumerate(self.zones):
            theirs = [machine.where[card] != zone for card in in_order(layout, machine, zone)]
            if theirs != [card in self.up for card in cards]:
                raise Disagreement(f"other cards of {self.cells[zone].text} are face up in the reference")

    # What is perceived

    def _in_sight(self, card, seat):
        return card in self.up or super()._in_sight(card, seat)

    def _looks(self, zone, seat):
        return *super()._looks(zone, seat), tuple(card in self.up for card in self.zones[zone])

    def _sees_card(self, card, seat):
        return card in self.up or super()._sees_card(card, seat)

    def _is_open(self, card):
        return card in self.up or super()._is_open(card)

    def _card(self, card, seat, shown=False, handled=True):
        if handled and self.cells[self.where[card]].store.facing:
            card = Card(card, True, card.pick)
        return super()._card(card, seat, shown, handled)

    # Steps

    def _do_move(self, step, names):
        self._step, self._position = step, step.position and self.value(step.position, names)
        return super()._do_move(step, names)

    _do_turn = _do_move

    def _do_deal(self, step, names):
        self._step, self._position = step, None
        return super()._do_deal(step, names)

    def _put(self, card, source, to, under, me):
        depth, store = self.zones[source].index(card), self.cells[to].store
        super()._put(card, source, to, under, me)
        if self._position or isinstance(self._step, s.Turn):
            self.zones[to].remove(card)
            self.zones[to].insert(self._position - 1 if self._position else depth, int(card))
            is_open = store.facing or store.visible == "top"
            seers = [seat for seat in self.seats if is_open or seat == me or self._sees[seat][to]]
            self._tell(("placed", isinstance(self._step, s.Turn)))
            self._tell(self.zones[to].index(card), seers)
        self.up.discard(card)
        self.up |= {int(card)} if (self._step.facing or store.facing) == "up" else set()

    def _shuffled_places(self, zone):
        return [place for place, card in enumerate(self.zones[zone]) if card not in self.up]

    def _do_tell(self, step, names):
        cards, audience = self._candidates(step.cards, names), self._seats(step.to, names)
        passing = [bool(self.value(step.test, {**names, step.each: Card(card)})) for card in range(len(self.faces))]
        if cards:
            self._tell(("hint", names[ME], tuple(audience), *sorted(Counter(self.where[c] for c in cards).items())))
            answers = sorted((self.where[c], self.zones[self.where[c]].index(c), passing[c]) for c in cards)
            self._tell((tuple(passing), tuple(answers)), audience)

    # Expressions

    def _grid(self, store):
        return store.grid[self.players] if store.grid else None

    def _spot(self, zone):
        """Its grid's slots, and its own row and column."""
        cell = self.cells[zone]
        slots = [n for n, other in enumerate(self.cells) if (other.store, other.owner) == (cell.store, cell.owner)]
        numbers = cell.text.partition("[")[2].rstrip("]").split(", ")
        return slots, *(map(int, numbers) if numbers[1:] else (1, slots.index(zone) + 1))

    def _apart(self, one, other):
        (slots, *here), (_, *there) = self._spot(one), self._spot(other)
        return [abs(a - b) for a, b in zip(here, there, strict=True)] if other in slots else [9, 9]

    def _fits(self, zone):
        grid = self._grid(self.cells[zone].store)
        used = [self._apart(zone, slot) for slot in self._spot(zone)[0] if self.zones[slot]]
        return not (grid and grid.is_open) or all(high < grid.rows and wide < grid.columns for high, wide in used)

    def _beside(self, zone):
        return [slot for slot in self._spot(zone)[0] if sum(self._apart(zone, slot)) == 1]

    def place(self, expr, names):
        if not expr.column:
            return super().place(expr, names)
        wanted = [self.value(part, names) for part in (expr.key, expr.column)]
        slots = super()._Family(expr, names)
        return present(next((slot for slot in slots if list(self._spot(slot)[1:]) == wanted), NONE))

    def _Family(self, expr, names):
        slots = super()._Family(expr, names)
        if not (isinstance(expr.store, x.Zone) and expr.store.is_open_grid):
            return slots
        near = [n for n in slots if self.zones[n] or (self._fits(n) and any(self.zones[m] for m in self._beside(n)))]
        return tuple(near or (slot for slot in slots if self._spot(slot)[1:] == (0, 0)))

    def _is_up(self, card):
        zone = self.where[present(card)]
        return self._is_open(card) or (self.cells[zone].store.visible == "top" and self.zones[zone][0] == card)

    def _regions(self, cards):
        groups = []
        for card in cards:
            near = [g for g in groups if any(sum(self._apart(self.where[card], self.where[c])) <= 1 for c in g)]
            groups = [group for group in groups if group not in near] + [{card}.union(*near)]
        ordered = [tuple(card for card in cards if card in group) for group in groups]
        return tuple(sorted(ordered, key=lambda group: cards.index(group[0])))

    def _Call(self, expr, names):
        word = expr.builtin.word
        if word not in _WORDS:
            return super()._Call(expr, names)
        match word, *(self.value(argument, names) for argument in expr.arguments):
            case ("teams",):
                return tuple(sorted(set(self.teams)))
            case "team", player:
                return tuple(seat for seat in self.seats if self.teams[seat] == self.teams[present(player)])
            case "face_up" | "face_down", tuple(cards):
                return tuple(card for card in cards if self._is_up(card) == (word == "face_up"))
            case "face_up" | "face_down", card:
                return self._is_up(card) == (word == "face_up")
            case "row" | "column", zone if "[" in self.cells[present(zone)].text:
                return self._spot(zone)[1 if word == "row" else 2]
            case "rows" | "columns", zones:
                lines = {
                    zone: (self._spot(present(zone))[0][0], self._spot(zone)[1 + (word != "rows")]) for zone in zones
                }
                return tuple(tuple(zone for zone in zones if lines[zone] == line) for line in sorted({*lines.values()}))
            case "neighbours", zone:
                return tuple(filter(self._fits, self._beside(present(zone))))
            case "regions", cards:
                return self._regions([present(card) for card in dict.fromkeys(cards)])
        raise RuleFailed


_WORDS = ("team", "teams", "face_up", "face_down", "row", "column", "rows", "columns", "neighbours", "regions")
