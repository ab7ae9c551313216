"""The features of a move: what it names, and what it changes at once in the sampled world."""

from __future__ import annotations

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.secrecy import Picker
from interpreter.kernel.board import WORLD, Board
from interpreter.kernel.ledger import NONE
from interpreter.kernel.moves import Moves
from interpreter.kernel.questions import arguments, question_names
from interpreter.kernel.trained.grids import Grids, grid_features
from interpreter.kernel.trained.position import Position
from interpreter.kernel.trained.relations import Relations, card_features
from interpreter.kernel.trained.rows import Names, Row
from interpreter.kernel.trained.states import StateWriter
from interpreter.kernel.trained.traits import TraitWriter

_CARD, _BLIND, _ZONE, _PLAYER, _VALUE, _NUMBER = range(6)
_PLACES, _NUMBERS = 16, 16  # positions and numbers that each have a feature
_FEW_FACES = 4


def _attribute_of(picker: Picker, at: int) -> str:
    """The attribute from whose values a number is picked, if the rules mention just one there."""
    source = picker.arguments[at - 1].source if isinstance(picker, s.Action) else picker.source
    names = {part.attribute.name for part in (source.walk() if source else ()) if isinstance(part, x.AttributeOf)}
    return names.pop() if len(names) == 1 else ""


class Candidates:
    def __init__(self, board: Board, position: Position) -> None:
        layout = board.program.layout
        self.board, self.moves, self.position, self.players = board, Moves(board), position, layout.players
        self.traits, self.groups, self.gauges = position.traits, position.groups, position.gauges
        self.ledger, self.face_of, self.first_card = self.groups.ledger, layout.face_of, layout.first_card
        self.winners_cell = layout.winners.base
        self.sealed = [int(site.sealed) for site in board.program.sites]
        self.names = names = Names()
        for name in card_features(position):
            names.add(name)
        self.second = names.block("second card", self.traits.names)
        self.matches = names.block("both cards match in", self.traits.class_names)
        self.gaps = names.block("gap between the cards", self.traits.ladder_names)
        self.lies_in = names.block("lies in", self.groups.names)
        self.lies_at = names.block("lies at", range(1, _PLACES + 1))
        self.doubt = names.block("blind card", ("is narrowed down", "could be", *self.traits.class_names))
        self.zone = names.block("zone", self.groups.names)
        self.zone_size = names.add("size of the zone")
        self.player = names.block("player", (f"seat +{place}" for place in range(self.players)))
        self.of_player = names.block("that player", self.gauges.names[: self.gauges.with_pads])
        self.number = names.block("number", ("itself", *range(_NUMBERS)))
        self.value = names.block("value", self.traits.names)
        self.with_value = names.block("with the value", self.groups.names)
        self.touched = names.block("cards with the value", ("count", *range(1, _PLACES + 1)))
        self.change = names.block("change in", self.gauges.names[: self.gauges.watched])
        self.others_change = names.block("change in the others'", self.gauges.names[: self.gauges.with_pads])
        self.sequel = names.block("then", ("a rule fails", "I have won", "I have lost", "I am asked"))
        self._find_forms()
        self.state = names.block("card's state", position.states.names)
        self.second_state = names.block("second card's state", position.states.names)
        self.state_change = position.states.blocks(names, "change of")
        self.face_up = names.add("face-up cards in the zone")
        self.around = names.block("where it lies", ("face-up cards above it", "face-down cards"))
        grid_block = grid_features(position, names)
        self.row = Row(len(names))
        self.grids = Grids(position, self.row, grid_block)
        self.relations, self.writer = Relations(position, self.row), TraitWriter(self.traits, self.row)
        self.states = StateWriter(position.states, self.row)
        self._faces, self._copies = [0] * self.traits.faces, [0] * self.traits.faces
        self.first_face = self.second_face = self.whose = self.action = self.touched_zone = self.slot = 0

    def _find_forms(self) -> None:
        """`Moves` numbers the forms. An *action* is the forms that have one name, or `done` at one question."""
        program = self.board.program
        actions: dict[str, int] = {}
        self.action_of: list[int] = []
        self.done: list[int] = []
        self.first_argument = [0]
        self.sort: list[int] = []
        self.at: list[int] = []
        self.first_value: list[int] = []  # in `value_traits`
        self.first_number: list[int] = []  # in `number_traits`
        self.number_traits = [-1]
        self.value_traits, self.value_zones = [-1], [-1]
        piles = {
            cell.store.per_value: n for n, cell in reversed(list(enumerate(program.layout.zones))) if cell.owner < 0
        }
        numbers = {name: number for number, name in enumerate(self.traits.names)}
        sorts = {t.CARD: _CARD, t.ZONE: _ZONE, t.PLAYER: _PLAYER}
        for site, question in zip(program.sites, question_names(program), strict=True):
            self.done.append(actions.setdefault(f"{question}: (done)", len(actions)))
            for picker in site.pickers:
                name = f"{question}: {picker.name}" if isinstance(picker, s.Action) else question
                self.action_of.append(actions.setdefault(name, len(actions)))
                for at, type, blind in arguments(picker):
                    self.first_number.append(len(self.number_traits))
                    attribute = _attribute_of(picker, at) if type == t.NUMBER else ""
                    self.number_traits += [numbers.get(f"{attribute} {n}", -1) for n in range(_NUMBERS)]
                    self.sort.append(_BLIND if blind else _VALUE if type.values else sorts.get(type, _NUMBER))
                    self.at.append(at)
                    self.first_value.append(len(self.value_traits))
                    if type.values:
                        self.value_traits += [numbers.get(f"{type.values.name} {v}", -1) for v in type.values.values]
                        pile = piles.get(type.values)
                        self.value_zones += [-1 if pile is None else pile + n for n in range(len(type.values.values))]
                self.first_argument.append(len(self.sort))
        self.actions = list(actions)
        self.action_block = self.names.block("action", self.actions)

    def describe(self, seat: int, move: int, luck: int) -> None:
        """Call after `Position.describe`. The world is left as it was."""
        self.row.clear()
        self.touched_zone = NONE
        self.slot = NONE
        self.first_face = NONE
        self.action = self.done[self.moves.site()]
        if move < self.moves.listed(seat):
            form = self.moves.form(seat, move)
            self.action = self.action_of[form]
            self._describe_arguments(seat, move, form)
        self.row.add(self.action_block + self.action, 1.0)
        self._try(seat, move, luck)
        self.board.load(WORLD)

    def _describe_arguments(self, seat: int, move: int, form: int) -> None:
        self.second_face = NONE
        self.whose = seat
        for argument in range(self.first_argument[form], self.first_argument[form + 1]):
            value = self.moves.number(seat, move, self.at[argument])
            sort = self.sort[argument]
            if sort == _NUMBER:
                self.row.number(self.number, value)
                if 0 <= value < _NUMBERS:
                    self.row.add(self.number + 1 + value, 1.0)
                    self._value(self.number_traits[self.first_number[argument] + value])
            elif value < 0:
                continue
            elif sort == _ZONE:
                self._zone(seat, value)
            elif sort == _PLAYER:
                self._player(seat, value)
            elif sort == _VALUE and self.whose == seat and self.value_zones[self.first_value[argument] + value] >= 0:
                self._zone(seat, self.value_zones[self.first_value[argument] + value])  # It names one of the piles.
            elif sort == _VALUE:
                self._value(self.value_traits[self.first_value[argument] + value])
            else:
                self._card(seat, value, sort == _BLIND)
        if self.position.held != NONE:
            self._face(self.position.held)
        if self.second_face != NONE:
            self._pair(self.first_face, self.second_face)

    def _face(self, face: int) -> None:
        if self.first_face == NONE:
            self.first_face = face
            self.relations.add(face, 1.0)
        elif self.second_face == NONE:
            self.second_face = face

    def _pair(self, first: int, second: int) -> None:
        self.writer.add(self.second, second, 1.0)
        for each in range(self.traits.classes):
            table = each * self.traits.faces
            if self.traits.class_of[table + first] == self.traits.class_of[table + second]:
                self.row.add(self.matches + each, 1.0)
        for ladder in range(self.traits.ladders):
            table = ladder * self.traits.faces
            gap = self.traits.level_of[table + first] - self.traits.level_of[table + second]
            self.row.number(self.gaps + ladder, gap)

    def _card(self, seat: int, card: int, is_blind: bool) -> None:
        zone = self.board.where(card)
        if zone < self.groups.zones:
            self.row.add(self.lies_in + self.groups.of_zone[seat * self.groups.zones + zone], 1.0)
        self.touched_zone = zone
        whole = self.groups.whole[zone]
        if self.slot == NONE:
            self.slot = whole
        if whole != zone:
            self.row.number(self.around, self.moves.position(card))
            self.row.number(self.around + 1, self.board.size(whole))
        if not is_blind:
            if self.second_face == NONE:
                self.states.card(self.state if self.first_face == NONE else self.second_state, card)
            if self.board.failed():
                self.board.load(WORLD)
            self._face(self.face_of[card])
            return
        position = self.moves.position(card)
        self.row.add(self.lies_at + min(position, _PLACES - 1), 1.0)
        face = self.groups.face_at(zone, position)
        if face != NONE:
            self._face(face)
        elif self.groups.slot_at(zone, position) != NONE:
            self._guess(self.groups.slot_at(zone, position))

    def _guess(self, slot: int) -> None:
        """A card that the seat knows something of has the mean features of what it could be."""
        if self.ledger.exclusions(slot) == 0 and self.ledger.pool_size[self.ledger.pool[slot]] > _FEW_FACES:
            return
        count = 0
        total = 0
        for face in range(self.traits.faces):
            copies = 0
            for copy in range(
                self.first_card[face], self.first_card[face + 1] if self.ledger.allows(slot, face) else 0
            ):
                copies += int(self.ledger.pool_of[self.ledger.at + copy] == self.ledger.pool[slot])
            if copies > 0:
                self._faces[count] = face
                self._copies[count] = copies
                count += 1
                total += copies
        for at in range(count):
            self.relations.add(self._faces[at], float(self._copies[at]) / float(total))
        self.row.add(self.doubt, 1.0)
        self.row.number(self.doubt + 1, count)
        for each in range(self.traits.classes if count > 0 else 0):
            table = each * self.traits.faces
            is_known = True
            for at in range(count):
                trait = self.traits.class_of[table + self._faces[at]]
                is_known = is_known and trait == self.traits.class_of[table + self._faces[0]]
            self.row.number(self.doubt + 2 + each, int(is_known))

    def _zone(self, seat: int, zone: int) -> None:
        if zone < self.groups.zones:
            self.row.add(self.zone + self.groups.of_zone[seat * self.groups.zones + zone], 1.0)
            self.row.number(self.zone_size, self.board.size(zone))
            self.slot = zone
            up = self.groups.up[zone]
            self.row.number(self.face_up, self.board.size(up) if up != zone else 0)
            face = self.groups.face_at(up if self.board.size(up) > 0 else zone, 0)
            if face != NONE:
                self._face(face)

    def _player(self, seat: int, player: int) -> None:
        self.whose = player
        place = (player - seat) % self.players
        self.row.add(self.player + place, 1.0)
        for gauge in range(self.gauges.with_pads):
            self.row.number(self.of_player + gauge, self.position.readings[gauge * self.players + place])

    def _value(self, trait: int) -> None:
        """A value stands for the cards in sight that have it, of the player who was named or else of the seat."""
        if trait < 0:
            return
        self.row.add(self.value + trait, 1.0)
        for group in range(self.groups.count):
            self.row.add(self.with_value + group, self.position.row.sums[self.position.group_block[group] + trait])
        count = 0
        for zone in range(self.groups.zones):
            if self.groups.owner[zone] == self.whose and self.ledger.sees(zone):
                for position in range(self.board.size(zone)):
                    face = self.face_of[self.board.card(zone, position)]
                    if self._has(face, trait) and count < len(self._faces):
                        self._faces[count] = face
                        count += 1
                        self.row.add(self.touched + 1 + min(position, _PLACES - 1), 1.0)
        self.row.number(self.touched, count)
        for at in range(count):
            self.relations.add(self._faces[at], 1.0 / float(count))

    def _has(self, face: int, trait: int) -> bool:
        for at in range(self.traits.first[face], self.traits.first[face + 1]):  # noqa: SIM110
            if self.traits.trait[at] == trait:
                return True
        return False

    def _fetched(self, seat: int) -> None:
        """A move that names no card is about the one that it has brought the seat from the top of a pile, if any."""
        for card in self.position.tops:
            if card != NONE and self.groups.held_by(seat, self.board.where(card)) == seat:
                self._face(self.face_of[card])
                return

    def _try(self, seat: int, move: int, luck: int) -> None:
        site = self.moves.site()
        others = self.moves.waiting() & ~(1 << seat) if self.sealed[site] else 0
        self.board.answer(seat, move)
        for other in range(self.players):  # A sealed choice has no effect until the others have made theirs.
            is_asked = not self.board.failed() and self.moves.waiting() >> other & 1 != 0
            if others >> other & 1 and is_asked and self.moves.site() == site:
                self.board.answer(other, (luck >> other) % self.moves.count(other))
        if self.board.failed():
            self.row.add(self.sequel, 1.0)
            return
        if self.moves.waiting() == 0:
            self.row.add(self.sequel + 2 - (self.board.cell(self.winners_cell) >> seat & 1), 1.0)
        elif self.moves.waiting() >> seat & 1:
            self.row.add(self.sequel + 3, 1.0)
        if self.first_face == NONE:
            self._fetched(seat)
        if self.slot != NONE:
            self.grids.add(self.slot)
        self.states.changes(self.state_change, seat, self.touched_zone)
        for gauge in range(self.gauges.watched):
            is_for_all = self.gauges.is_personal[gauge] != 0 and gauge < self.gauges.with_pads
            for place in range((self.players if is_for_all else 1) * self.position.is_known[gauge]):
                value = self.gauges.read(gauge, (seat + place) % self.players)
                if self.board.failed():
                    return
                change = value - self.position.readings[gauge * self.players + place]
                self.row.number((self.change if place == 0 else self.others_change) + gauge, change)
