"""The features of a position."""

from __future__ import annotations

from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.kernel.board import TRUTH, WORLD, Board
from interpreter.kernel.ledger import NONE, Ledger
from interpreter.kernel.moves import Moves
from interpreter.kernel.questions import question_names
from interpreter.kernel.trained.gauges import Gauges, is_internal
from interpreter.kernel.trained.groups import Groups, places
from interpreter.kernel.trained.rows import Names, Row
from interpreter.kernel.trained.states import States, StateWriter
from interpreter.kernel.trained.traits import Traits, TraitWriter
from interpreter.lowering import Lowering

_NUMBER, _PLAYER, _VALUE, _CARD, _LENGTH = range(5)
_MOST_TOPS = 8


class Position:
    def __init__(self, board: Board, ledger: Ledger, lowering: Lowering) -> None:
        layout = board.program.layout
        self.board, self.moves, self.players, self.face_of = board, Moves(board), layout.players, layout.face_of
        self.traits, self.groups, self.gauges = Traits(layout), Groups(board, ledger), Gauges(board, lowering)
        self.names = names = Names()
        asked = question_names(board.program)
        numbers = {name: names.add(f"question {name}") for name in dict.fromkeys(asked)}
        self.question = [numbers[name] for name in asked]
        self.seat = names.block("seat", range(1, self.players + 1))
        self.group_block = [names.block(name, self.traits.names) for name in self.groups.names]
        self.size_block = names.block("size", self.groups.names)
        piles = [n for n, zone in enumerate(layout.zones) if zone.owner < 0 and zone.store.visible in ("all", "top")]
        self.piles = [zone for zone in piles if not layout.zones[zone].store.per_value][:_MOST_TOPS]
        self.top_block = [names.block(f"top of {layout.zones[zone].text}", self.traits.names) for zone in self.piles]
        self.tops = [NONE] * (len(self.piles) + 1)  # the cards there that the seat knows
        whose = places(self.players)
        blocks = {name: names.block(name, self.gauges.names) for name in dict.fromkeys(whose)}
        self.gauge_block = [blocks[name] for name in whose]
        self.states = States(board, self.groups, lowering)
        self._find_cells(asked)
        self.state_block = self.states.blocks(names, "state")
        self.first_hindsight = len(names)
        blocks = {name: names.block(f"in truth, {name}", self.gauges.names) for name in dict.fromkeys(whose)}
        self.truth_block = [blocks[name] for name in whose]
        self.row = Row(len(names))
        self.writer = TraitWriter(self.traits, self.row)
        self.state_writer = StateWriter(self.states, self.row)
        # What moves are compared with.
        self.readings, self.is_known = [0] * (self.gauges.count * self.players), [0] * self.gauges.count
        self.held = NONE  # the face of a card that the question is about

    def _find_cells(self, asked: list[str]) -> None:
        """The variables that are no gauges, and at each site the names that are bound there."""
        program, layout = self.board.program, self.board.program.layout
        self.sort: list[int] = []
        self.cell: list[int] = []  # for each player
        self.block: list[int] = []
        blocks: dict[tuple[str, t.Type], int] = {}
        seats = range(self.players)

        def add(name: str, type: t.Type, cells: list[int]) -> None:
            if type.is_list or type in (t.NUMBER, t.FLAG):
                sort, words = _LENGTH if type.is_list else _NUMBER, ["number"]
            elif type == t.CARD:
                sort, words = _CARD, [*self.traits.names, *(f"state {name}" for name in self.states.names)]
            elif type == t.PLAYER:
                sort, words = _PLAYER, [f"seat +{place}" for place in range(self.players)]
            elif type.values:
                sort, words = _VALUE, type.values.values
            else:
                return
            if (name, type) not in blocks:
                blocks[name, type] = self.names.block(name, words)
            self.sort.append(sort)
            self.cell += cells
            self.block.append(blocks[name, type])

        for number, cell in layout.variable_cells.items():
            if (
                cell.owner <= 0
                and not is_internal(cell)
                and (type := layout.rules.variables[cell.store.name].type).may_be_none
            ):
                add(
                    cell.text.removeprefix("p1."),
                    type,
                    [number + layout.first_offset(cell.store, seat) for seat in seats],
                )
        self.first_local = [len(self.sort)]
        locals_ = {slots[0]: part for (_, part), slots in program.slots.items() if isinstance(part, x.Local)}
        for site, question in zip(program.sites, asked, strict=True):
            for slot in sorted(program.live[site.ask], key=lambda slot: slot.base):
                if slot in locals_ and locals_[slot].type.depth < 2 and not locals_[slot].blind:
                    type = t.NUMBERS if slot.capacity is not None else locals_[slot].type
                    add(
                        f"{locals_[slot].name} at {question}",
                        type,
                        [slot.base + seat * (slot.width > 1) for seat in seats],
                    )
            self.first_local.append(len(self.sort))

    def describe(self, seat: int) -> None:
        """The board must hold a sampled world that is saved as `WORLD`, and the ledger be open at the seat's book."""
        site = self.moves.site()
        self.row.clear()
        self.row.add(self.question[site], 1.0)
        self.row.add(self.seat + seat, 1.0)
        self._describe_cards(seat)
        self._describe_cells(0, self.first_local[0], seat)
        self.held = NONE
        self._describe_cells(self.first_local[site], self.first_local[site + 1], seat)
        self.states.read()
        self.state_writer.zones(self.state_block, seat)
        if self.board.failed():
            self.board.load(WORLD)
        for gauge in range(self.gauges.count):
            self.is_known[gauge] = 1
            is_for_all = self.gauges.is_personal[gauge] != 0 and gauge < self.gauges.with_pads
            for place in range(self.players if is_for_all else 1):
                value = self.gauges.read(gauge, (seat + place) % self.players)
                if self.board.failed():
                    self.board.load(WORLD)
                    self.is_known[gauge] = 0
                    value = 0
                self.readings[gauge * self.players + place] = value
                self.row.number(self.gauge_block[place] + gauge, value)

    def add_hindsight(self, seat: int) -> None:
        """Adds how far the true gauges are from those that were read, which helps training to tell luck from skill.

        Only its judge has weights on these, and play never calls this.
        """
        self.board.load(TRUTH)
        for gauge in range(self.gauges.watched):
            for place in range(self.players if self.gauges.is_personal[gauge] != 0 else 1):
                value = self.gauges.read(gauge, (seat + place) % self.players)
                if self.board.failed():
                    self.board.load(TRUTH)
                else:
                    self.row.number(
                        self.truth_block[place] + gauge, value - self.readings[gauge * self.players + place]
                    )
        self.board.load(WORLD)

    def _describe_cards(self, seat: int) -> None:
        self.groups.read(seat)
        for group in range(self.groups.count):
            first = group * self.groups.faces
            for at in range(first, first + self.groups.kinds[group]):
                face = self.groups.listed[at]
                self.writer.add(self.group_block[group], face, float(self.groups.copies[first + face]))
        for zone in range(self.groups.zones):
            if not self.groups.ledger.sees(zone):
                group = self.groups.of_zone[seat * self.groups.zones + zone]
                self.row.number(self.size_block + group, self.board.size(zone))
        for pile in range(len(self.piles)):
            face = self.groups.face_at(self.piles[pile], 0)
            self.tops[pile] = NONE if face == NONE else self.board.card(self.piles[pile], 0)
            if face != NONE:
                self.writer.add(self.top_block[pile], face, 1.0)

    def _describe_cells(self, first: int, last: int, seat: int) -> None:
        for at in range(first, last):
            cell = self.cell[at * self.players + seat]
            sort = self.sort[at]
            value = self.board.length(cell) if sort == _LENGTH else self.board.cell(cell)
            if sort == _NUMBER or sort == _LENGTH:  # noqa: SIM109
                self.row.number(self.block[at], value)
            elif value >= 0 and sort == _CARD:
                self.held = self.face_of[value]
                self.writer.add(self.block[at], self.held, 1.0)
                self.state_writer.card(self.block[at] + self.traits.count, value)
            elif value >= 0:
                self.row.add(self.block[at] + ((value - seat) % self.players if sort == _PLAYER else value), 1.0)
