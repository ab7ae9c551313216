"""Reads the pending decisions off a board."""

from __future__ import annotations

from dsl.model import steps as s
from dsl.model import types as t
from interpreter.kernel.board import Board

_MODULUS = 2**31 - 1


class Moves:
    """A player's moves are numbered from 0; `done`, where it is allowed, is the last."""

    def __init__(self, board: Board) -> None:
        program, layout = board.program, board.program.layout
        self.board = board
        self.site_cell, self.waiting_cell = layout.site.base, layout.waiting.base
        self.may_stop_cell, self.options_cell = layout.may_stop.base, layout.options.base
        self.face_of, self.zones, self.cards = layout.face_of, len(layout.zones), layout.cards
        self.stride = [site.stride for site in program.sites]
        self.blind = [int(site.blind) for site in program.sites]
        self.is_offer = [int(isinstance(site.step, s.Offer)) for site in program.sites]
        # A choice has one form of move and an offer one for each action: a mask of which of its numbers are cards.
        self.first_form: list[int] = []
        self.card_positions: list[int] = []
        for site in program.sites:
            self.first_form.append(len(self.card_positions))
            if isinstance(site.step, s.Choose):
                self.card_positions.append(int(site.step.source.type == t.CARDS))
            else:
                for action in site.step.menu.actions:
                    cards = (n for n, local in enumerate(action.arguments[:29], 1) if local.type == t.CARD)
                    self.card_positions.append(sum(1 << position for position in cards))

    def site(self) -> int:
        return self.board.cell(self.site_cell)

    def waiting(self) -> int:
        """The mask of the players being asked; 0 once the game is over."""
        return self.board.cell(self.waiting_cell)

    def asked(self) -> int:
        """The first player being asked. Somebody must be."""
        waiting = self.waiting()
        return (waiting & -waiting).bit_length() - 1

    def listed(self, player: int) -> int:
        """How many moves a player who is being asked has, apart from `done`."""
        size = self.board.length(self.options_cell + player)
        stride = self.stride[self.site()]
        return size if stride == 1 else size // stride

    def may_stop(self, player: int) -> int:
        return self.board.cell(self.may_stop_cell) >> player & 1

    def count(self, player: int) -> int:
        return self.listed(player) + self.may_stop(player)

    def number(self, player: int, move: int, position: int) -> int:
        return self.board.item(self.options_cell + player, move * self.stride[self.site()] + position)

    def form(self, player: int, move: int) -> int:
        """Which entry of `card_positions` a listed move has."""
        site = self.site()
        return self.first_form[site] + (self.number(player, move, 0) if self.is_offer[site] else 0)

    def card_key(self, card: int) -> int:
        """What the chooser can tell of a card on offer, the same in every world that they cannot tell apart."""
        zone = self.board.where(card)
        if not self.blind[self.site()]:
            return self.face_of[card] * self.zones + zone
        position = 0
        while self.board.card(zone, position) != card:
            position += 1
        return position * self.zones + zone

    def key(self, player: int, move: int, position: int) -> int:
        value = self.number(player, move, position)
        return self.card_key(value) if self.card_positions[self.form(player, move)] >> position & 1 else value

    def digest(self, player: int) -> int:
        """A hash of a player's list of moves, as they see it."""
        digest = self.count(player)
        for move in range(self.listed(player)):
            for position in range(self.stride[self.site()]):
                digest = (digest * 1_000_003 + self.key(player, move, position) + _MODULUS + 1) % _MODULUS
        return digest
