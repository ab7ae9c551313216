"""The cards that a seat knows of, in groups such as "my hand" and "left all"."""

from __future__ import annotations

from interpreter.kernel.board import Board
from interpreter.kernel.ledger import NONE, Ledger
from interpreter.kernel.trained.rows import Names

_MOST_PILES_APART = 8
_NOBODY, _UNMET = -1, -2


def places(players: int) -> list[str]:
    """What a seat calls each seat, clockwise from its own."""
    return ["my", "left", *["other"] * (players - 3), "right"][: players if players < 3 else None]


class Groups:
    def __init__(self, board: Board, ledger: Ledger) -> None:
        layout = board.program.layout
        self.board, self.ledger, self.face_of = board, ledger, layout.face_of
        self.players, self.faces, self.cards = layout.players, len(layout.faces), layout.cards
        self.zones, self.owner = layout.out_of_play, [zone.owner for zone in layout.zones]
        self.whole, self.up = layout.whole, layout.up
        # By seat, and then by zone. A seat takes its team's zones for its own.
        self.holder = [
            seat if layout.owners(zone.store, zone.owner) >> seat & 1 else zone.owner
            for seat in range(self.players)
            for zone in layout.zones
        ]
        names, whose = Names(), places(layout.players)

        def group(name: str) -> int:
            return names.numbers[name] if name in names.numbers else names.add(name)

        def of_zone(zone: int, seat: int) -> str:
            cell = layout.zones[zone]
            if cell.owner >= 0:
                return f"{whose[(self.held_by(seat, zone) - seat) % self.players]} {cell.store.name}"
            is_apart = not cell.store.per_value and (layout.keys(cell.store) or 1) <= _MOST_PILES_APART
            return cell.text if is_apart and not layout.has_facing[zone] and not cell.grid else cell.store.name

        # The groups that matter most come first, since cards are related only to so many.
        self.unseen = group("unseen")
        has_several = len({cell.store.name for cell in layout.zones if cell.owner >= 0}) > 1
        self.together = [-1] * self.players  # by place
        for place in sorted(range(self.players), key=lambda place: min(place, self.players - place)):
            for zone in range(self.zones):
                if max(0, self.owner[zone]) == place:
                    group(of_zone(zone, 0))
            if has_several:
                self.together[place] = group(f"{whose[place]} all")
        self.of_zone = [group(of_zone(zone, seat)) for seat in range(self.players) for zone in range(self.zones)]
        self.names, self.count = list(names.numbers), len(names)
        self.copies, self.listed = [0] * (self.count * self.faces), [0] * (self.count * self.faces + 1)
        self.kinds = [0] * self.count  # how many different faces each has in `listed`
        self._pool_owner = [0] * layout.cards

    def held_by(self, seat: int, zone: int) -> int:
        return self.holder[seat * (self.zones + 1) + zone]

    def read(self, seat: int) -> None:
        """From the ledger's open book, and the zones in sight."""
        for group in range(self.count):
            for at in range(group * self.faces, group * self.faces + self.kinds[group]):
                self.copies[group * self.faces + self.listed[at]] = 0
            self.kinds[group] = 0
        for pool in range(self.cards):
            self._pool_owner[pool] = _UNMET
        for zone in range(self.zones):
            if self.board.size(zone) > 0:
                self._read_zone(zone, seat)
        for copy in range(self.cards):
            pool = self.ledger.pool_of[self.ledger.at + copy]
            if pool != NONE:
                # Cards that lie wholly within one player's zones, as a shuffled deck of their own does, are theirs.
                group = self._together(self._pool_owner[pool - self.ledger.at], seat)
                self._add(self.unseen if group < 0 else group, self.face_of[copy])

    def _together(self, owner: int, seat: int) -> int:
        return self.together[(owner - seat + self.players) % self.players] if owner >= 0 else -1

    def _read_zone(self, zone: int, seat: int) -> None:
        group = self.of_zone[seat * self.zones + zone]
        owner = self.held_by(seat, zone)
        together = self._together(owner, seat)
        if self.ledger.sees(zone):
            for position in range(self.board.size(zone)):
                face = self.face_of[self.board.card(zone, position)]
                self._add(group, face)
                if together >= 0:
                    self._add(together, face)
            return
        slot = self.ledger.first(zone)
        while slot != NONE:
            face = self.ledger.face[slot]
            if face == NONE:
                pool = self.ledger.pool[slot] - self.ledger.at
                met = self._pool_owner[pool]
                self._pool_owner[pool] = owner if met == _UNMET or met == owner else _NOBODY  # noqa: SIM109
            else:
                self._add(group, face)
                if together >= 0:
                    self._add(together, face)
            slot = self.ledger.next[slot]

    def _add(self, group: int, face: int) -> None:
        first = group * self.faces
        before = self.copies[first + face]
        self.copies[first + face] = before + 1
        if before == 0:
            self.listed[first + self.kinds[group]] = face
            self.kinds[group] += 1

    def slot_at(self, zone: int, position: int) -> int:
        """Of a zone that the seat does not see; NONE if it has lost track of what lies there."""
        slot = self.ledger.first(zone)
        for _ in range(position):
            slot = self.ledger.next[slot]
        return slot if self.ledger.placed[slot] else NONE

    def showing(self, zone: int) -> int:
        """The top face of a zone in sight, or of its face-up cards; else NONE. It holds after a move too."""
        part = self.up[zone]
        is_shown = self.board.size(part) > 0 and self.ledger.sees(part)
        return self.face_of[self.board.card(part, 0)] if is_shown else NONE

    def face_at(self, zone: int, position: int) -> int:
        """NONE unless there is such a card, and the seat knows it."""
        if position >= self.board.size(zone):
            return NONE
        if self.ledger.sees(zone):
            return self.face_of[self.board.card(zone, position)]
        slot = self.slot_at(zone, position)
        return NONE if slot == NONE else self.ledger.face[slot]
