"""Reads the pending decisions off a board."""

from __future__ import annotations

import zlib

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from interpreter.kernel.board import Board
from interpreter.kernel.questions import guarded_question
from interpreter.lowering.program import Site

MODULUS = 2**31 - 1


def code(*words: object) -> int:
    """A number that stands for these words, the same in every process."""
    return zlib.crc32(repr(words).encode()) % MODULUS


def _question(site: Site) -> str:
    step = site.step
    if step.prompt:
        return "" if step.prompt.values else "".join(map(str, step.prompt.parts)).strip()
    # Any further words follow from the moves, or from which step everyone knows to be asking.
    return guarded_question(step) if isinstance(step, s.Choose) else "among actions"


class Moves:
    """A player's moves are numbered from 0; `done`, where it is allowed, is the last."""

    def __init__(self, board: Board) -> None:
        program, layout = board.program, board.program.layout
        self.board = board
        self.site_cell, self.waiting_cell = layout.site.base, layout.waiting.base
        self.may_stop_cell, self.options_cell = layout.may_stop.base, layout.options.base
        self.face_of, self.zones, self.cards = layout.face_of, len(layout.zones), layout.cards
        self.stride = [site.stride for site in program.sites]
        self.is_offer = [int(isinstance(site.step, s.Offer)) for site in program.sites]
        self.questions = [code(_question(site)) for site in program.sites]
        # A choice has one form of move, and an offer one for each action. Each has a code for how it reads, and masks
        # of which of its numbers are cards, and blind ones.
        self.first_form: list[int] = []
        self.form_codes: list[int] = []
        self.card_positions: list[int] = []
        self.blind_positions: list[int] = []
        # Masks of the cards whose place tells them from like ones: if the chooser sees their zone, or in any case.
        self.twin_positions: list[int] = []
        self.open_positions: list[int] = []
        self.seen_by, self.faces = layout.seen_by, len(layout.faces)
        for site in program.sites:
            self.first_form.append(len(self.card_positions))
            if isinstance(site.step, s.Choose):
                self._add_form("", site, {0: site.step.result.local})
            else:
                for action in site.step.menu.actions:
                    self._add_form(f"{action.name}: {action.text}", site, dict(enumerate(action.arguments[:29], 1)))

    def _add_form(self, words: str, site: Site, picks: dict[int, x.Local]) -> None:
        numbers = [(position, local.type.item or local.type, local.blind) for position, local in picks.items()]
        twins = {position: site.twins[local] for position, local in picks.items() if local in site.twins}
        self.twin_positions.append(sum(1 << position for position in twins))
        self.open_positions.append(sum(marks.is_open << position for position, marks in twins.items()))
        self.form_codes.append(code(words, *((str(type), blind) for _, type, blind in numbers)))
        self.card_positions.append(sum(1 << position for position, type, _ in numbers if type == t.CARD))
        self.blind_positions.append(sum(1 << position for position, _, blind in numbers if blind))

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

    def position(self, card: int) -> int:
        zone = self.board.where(card)
        position = 0
        while self.board.card(zone, position) != card:
            position += 1
        return position

    def card_key(self, card: int, blind: int) -> int:
        """What the chooser can tell of a card on offer, the same in every world that they cannot tell apart."""
        return (self.position(card) if blind else self.face_of[card]) * self.zones + self.board.where(card)

    def key(self, player: int, move: int, position: int) -> int:
        return self.key_of(player, self.form(player, move), position, self.number(player, move, position))

    def key_of(self, player: int, form: int, position: int, value: int) -> int:
        if position >= 30 or not self.card_positions[form] >> position & 1 or value < 0:
            return value
        key = self.card_key(value, self.blind_positions[form] >> position & 1)
        if self.twin_positions[form] >> position & 1 and (
            self.open_positions[form] >> position & 1 or self.seen_by[self.board.where(value)] >> player & 1
        ):
            return (key + self.position(value) * self.faces * self.zones) % MODULUS
        return key

    def digest(self, player: int) -> int:
        """A hash of a player's question and moves as they see them, whichever step is asking."""
        site = self.site()
        digest = self.questions[site] + self.may_stop(player)
        for move in range(self.listed(player)):
            digest = (digest * 1_000_003 + self.form_codes[self.form(player, move)]) % MODULUS
            for position in range(self.is_offer[site], self.stride[site]):
                key = self.key(player, move, position)
                if key != 0:  # A longer action in the menu pads this one with zeros.
                    digest = (digest * 1_000_003 + key * 31 + position) % MODULUS
        return digest % MODULUS
