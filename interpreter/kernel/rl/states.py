"""The part of an observation that tells like cards apart: their variables, and their attributes as they are in play."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.rules import Rules
from dsl.secrecy.values import Facts, Known
from interpreter.kernel.board import STEP, Board
from interpreter.kernel.moves import Moves
from interpreter.kernel.rl.actions import NONE
from interpreter.kernel.rl.entries import Entries, Writer

if TYPE_CHECKING:
    from interpreter.play.compiled import Compiled

MOST_COPIES = 12  # of one face in one zone, from the top


def _is_open(rules: Rules, modified: x.Definition) -> bool:
    """Whether the value on a card is proved to follow from that card and what everyone sees."""
    secrecy = rules.secrecy.of_positions
    stores = (*rules.zone_parts, *rules.variables.values(), *rules.card_variables.values())
    secret = frozenset(store for store in stores if store.visible != "all") | rules.secrecy.flow.ever_secret
    card = Known(True, True, True, secrecy.flow.values.in_sight)
    return secrecy.flow.values.of(modified.body, Facts({modified.parameters[0]: card}, secret)).value


class StateEntries:
    """A *place* is the nth card with some face from the top of a zone, which is what the action `copy n` picks."""

    def __init__(self, board: Board, compiled: Compiled, entries: Entries) -> None:
        layout, rules = compiled.layout, compiled.rules
        variables = [variable for variable in rules.card_variables.values() if not variable.modifies]
        modified = {name: each for name, each in rules.modified.items() if _is_open(rules, each)}
        self.variables, self.modified, self.first_measure = len(variables), len(modified), len(board.measures)
        board.measures += map(compiled.lowering.of_card, modified.values())
        self.bases = [layout.card_variables[variable].base for variable in variables]
        self.holds_cards = [int(variable.type == t.CARD) for variable in variables]
        self.viewers = [mask for variable in variables for mask in layout.viewers(variable)]
        self.stride = 1 + self.variables + self.modified
        self.first_field = [NONE] * (len(layout.zones) * len(layout.faces))  # of the first place, in `fields`
        self.fields: list[
            int
        ] = []  # for each place: its position's entry, then a field for each variable and attribute
        for zone, cell in enumerate(layout.zones if self.stride > 1 else ()):
            for number, face in enumerate(layout.faces if cell.seen_by else ()):
                self.first_field[zone * len(layout.faces) + number] = len(self.fields)
                for copy in range(min(MOST_COPIES, face.copies(layout.players))):
                    place = f"{cell.text} {face.text} ({copy + 1})"
                    self.fields += entries.declare(place, ["position"], (0, layout.cards))
                    for variable in variables:
                        name = f"{place} {variable.name}"
                        if variable.type == t.CARD:
                            self.fields.append(entries.declare(name, ["zone"], (0, len(layout.zones)))[0])
                            entries.declare(name, ["position"], (0, layout.cards))
                        else:
                            self.fields.append(entries.declare_field(name, variable.type))
                    self.fields += (
                        entries.declare_field(f"{place} {n}", each.body.type) for n, each in modified.items()
                    )


class States:
    def __init__(self, board: Board, entries: StateEntries, writer: Writer) -> None:
        layout = board.program.layout
        self.board, self.moves, self.entries, self.writer = board, Moves(board), entries, writer
        self.face_of, self.seen_by, self.zones = layout.face_of, layout.seen_by, len(layout.zones)
        self.is_needed = entries.stride > 1
        self._copies = [0] * len(layout.faces)

    def write(self, seat: int) -> None:
        if self.entries.modified:
            self.board.save(STEP)
        for zone in range(self.zones):
            size = self.board.size(zone) if self.seen_by[zone] >> seat & 1 else 0
            for position in range(size):
                card = self.board.card(zone, position)
                face = self.face_of[card]
                if self._copies[face] < MOST_COPIES:
                    first = self.entries.first_field[zone * len(self._copies) + face]
                    self._write_card(seat, card, position, first + self._copies[face] * self.entries.stride)
                self._copies[face] += 1
            for position in range(size):
                self._copies[self.face_of[self.board.card(zone, position)]] = 0

    def _write_card(self, seat: int, card: int, position: int, first: int) -> None:
        self.writer.add(self.entries.fields[first], position + 1)
        for variable in range(self.entries.variables):
            if self.entries.viewers[variable * self.zones + self.board.where(card)] >> seat & 1:
                field = self.entries.fields[first + 1 + variable]
                value = self.board.cell(self.entries.bases[variable] + card)
                if not self.entries.holds_cards[variable]:
                    self.writer.value(field, value)
                elif value >= 0:  # A card that is held lies in everyone's sight.
                    self.writer.add(field, self.board.where(value) + 1)
                    self.writer.add(field + 1, self.moves.position(value) + 1)
        for attribute in range(self.entries.modified):
            value = self.board.measure(self.entries.first_measure + attribute, card)
            if self.board.failed():  # A view leaves such a value out too.
                self.board.load(STEP)
            else:
                self.writer.value(self.entries.fields[first + 1 + self.entries.variables + attribute], value)
