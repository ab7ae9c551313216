"""The variables on cards, as one seat sees them. They go by place, since a sample numbers the cards afresh."""

from __future__ import annotations

from dsl.model import types as t
from interpreter.kernel.board import Board
from interpreter.kernel.moves import MODULUS, Moves


class CardState:
    def __init__(self, board: Board) -> None:
        layout = board.program.layout
        variables = layout.card_variables
        self.board, self.moves = board, Moves(board)
        self.count, self.cards, self.zones = len(variables), layout.cards, len(layout.zones)
        self.bases = [slot.base for slot in variables.values()]
        self.starts = [start for each in variables if isinstance(start := each.start[layout.players], int)]
        self.holds_cards = [int(variable.type == t.CARD) for variable in variables]
        self.viewers = [mask for variable in variables for mask in layout.viewers(variable)]
        self._kept = [0] * (self.count * self.cards)

    def seen_by(self, variable: int, card: int) -> int:
        return self.viewers[variable * self.zones + self.board.where(card)]

    def value(self, variable: int, card: int) -> int:
        return self.board.cell(self.bases[variable] + card)

    def shown(self, variable: int, value: int) -> int:
        """A value as it looks. A card that is held lies in everyone's sight."""
        return self.moves.card_key(value, 1) if self.holds_cards[variable] and value >= 0 else value

    def digest(self, seat: int) -> int:
        digest = 0
        for variable in range(self.count):
            for zone in range(self.zones):
                is_seen = self.viewers[variable * self.zones + zone] >> seat & 1
                for position in range(self.board.size(zone) if is_seen else 0):
                    value = self.value(variable, self.board.card(zone, position))
                    digest = (digest * 1_000_003 + self.shown(variable, value)) % MODULUS
        return digest

    def keep(self, seat: int, first_place: list[int]) -> None:
        """Notes what the seat sees. What it cannot see is taken to have its first value."""
        for variable in range(self.count):
            for zone in range(self.zones):
                is_seen = self.viewers[variable * self.zones + zone] >> seat & 1
                for position in range(self.board.size(zone)):
                    value = self.value(variable, self.board.card(zone, position)) if is_seen else self.starts[variable]
                    if self.holds_cards[variable] and value >= 0:
                        value = first_place[self.board.where(value)] + self.moves.position(value)
                    self._kept[variable * self.cards + first_place[zone] + position] = value

    def lay_out(self, card_at: list[int]) -> None:
        """Puts what was kept on the cards that have been dealt to those places."""
        for variable in range(self.count):
            for place in range(self.cards):
                value = self._kept[variable * self.cards + place]
                if self.holds_cards[variable] and value >= 0:
                    value = card_at[value]
                self.board.set_cell(self.bases[variable] + card_at[place], value)

    def exchange(self, card: int, other: int) -> None:
        for variable in range(self.count):
            value = self.value(variable, card)
            self.board.set_cell(self.bases[variable] + card, self.value(variable, other))
            self.board.set_cell(self.bases[variable] + other, value)
