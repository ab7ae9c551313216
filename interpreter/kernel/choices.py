"""Counts how often each option is on offer, and taken."""

from __future__ import annotations

import math

from interpreter.kernel.board import Board
from interpreter.kernel.options import Catalogue, Options
from interpreter.kernel.sides import is_cooperative

__all__ = ["Catalogue", "Choices", "whole_win"]

# What is summed over games for each option. WINS is the takers' share of the win, `_2` marks a square, and two names
# together a product. All are whole numbers, so the order of adding makes no difference.
GAMES, OFFERS, TAKES, WINS, OFFERS_2, TAKES_2, WINS_2, OFFERS_TAKES, TAKES_WINS, GAMES_TAKEN, SUMS = range(11)
_MOST_KINDS_IN_MASK = 62


class Choices:
    """An option counts once in a decision, however many moves stand for it."""

    def __init__(self, board: Board, catalogue: Catalogue) -> None:
        layout, options = board.program.layout, len(catalogue.options)
        self.board, self.players, self.options_cell = board, layout.players, layout.options.base
        self.first_form, self.done, self.action = catalogue.first_form, catalogue.done, catalogue.action
        self.first_kind, self.options = catalogue.first_kind, Options(board, catalogue)
        self.kind_of, self.together = self.options.kind_of, is_cooperative(layout.rules, layout.players)
        self.kinds = len(layout.rules.kinds.values)
        self.whole_win = whole_win(layout.players)
        self.offers, self.takes = [0] * options, [0] * (options * layout.players)
        self.last_offered = [0] * options
        self.offered = [0] * (options + 1)  # the options on offer so far in this game
        self.offered_count = self.decision = 0
        self.sums = [0.0] * (options * SUMS)

    def begin(self) -> None:
        for at in range(self.offered_count):
            option = self.offered[at]
            self.offers[option] = 0
            self.last_offered[option] = 0
            for player in range(self.players):
                self.takes[option * self.players + player] = 0
        self.offered_count = 0
        self.decision = 0

    def clear_sums(self) -> None:
        for at in range(len(self.sums)):
            self.sums[at] = 0.0

    def count_decision(self, site: int, stride: int, player: int, listed: int, count: int, pick: int) -> None:
        """A decision among `count` moves, which is one more than `listed` if the player may stop."""
        self.decision += 1
        first = self.first_form[site]
        cell = self.options_cell + player
        if self.action[first] < 0 and self.first_kind[first] >= 0 and self.kinds <= _MOST_KINDS_IN_MASK:
            self._offer_cards(self.first_kind[first], player, listed, pick)
        else:
            for move in range(listed):
                form = first
                if self.action[first] >= 0:
                    form += self.board.item(cell, move * stride)
                    self._offer(self.action[form], player, move == pick)
                option = self.options.within_form(form, cell, move * stride)
                if option >= 0:
                    self._offer(option, player, move == pick)
        if count > listed:
            self._offer(self.done[site], player, pick == listed)

    def _offer_cards(self, first_kind: int, player: int, listed: int, pick: int) -> None:
        cell = self.options_cell + player
        # Most decisions come here, and a mask spares them a hard-to-predict branch for each card.
        kinds = 0
        for move in range(listed):
            card = self.board.item(cell, move)
            if card >= 0:
                kinds |= 1 << self.kind_of[card]
        offered = self.offered_count
        while kinds != 0:
            option = first_kind + ((kinds & -kinds).bit_length() - 1)
            kinds &= kinds - 1
            offers = self.offers[option]
            self.offers[option] = offers + 1
            self.offered[offered] = option
            offered += int(offers == 0)
        self.offered_count = offered
        picked = self.board.item(cell, pick) if pick < listed else -1
        if picked >= 0:
            self.takes[(first_kind + self.kind_of[picked]) * self.players + player] += 1

    def _offer(self, option: int, player: int, taken: bool) -> None:
        last = self.last_offered[option]
        if last == 0:
            self.offered[self.offered_count] = option
            self.offered_count += 1
        self.last_offered[option] = self.decision
        self.offers[option] += int(last != self.decision)
        self.takes[option * self.players + player] += int(taken)

    def add_game(self, winners: int) -> None:
        """Adds a finished game to the sums."""
        part = float(self.whole_win // (1 if self.together else max(1, winners.bit_count())))
        for at in range(self.offered_count):
            option = self.offered[at]
            offers = float(self.offers[option])
            by_all = 0
            by_winners = 0
            for player in range(self.players):
                own = self.takes[option * self.players + player]
                by_all += own
                by_winners += own * (winners >> player & 1)
            takes = float(by_all)
            wins = by_winners * part
            first = option * SUMS
            self.sums[first + GAMES] += 1.0
            self.sums[first + OFFERS] += offers
            self.sums[first + TAKES] += takes
            self.sums[first + WINS] += wins
            self.sums[first + OFFERS_2] += offers * offers
            self.sums[first + TAKES_2] += takes * takes
            self.sums[first + WINS_2] += wins * wins
            self.sums[first + OFFERS_TAKES] += offers * takes
            self.sums[first + TAKES_WINS] += takes * wins
            self.sums[first + GAMES_TAKEN] += float(min(by_all, 1))


def whole_win(players: int) -> int:
    """A number of parts that up to ten winners can share evenly."""
    return math.lcm(*range(1, min(players, 10) + 1))
