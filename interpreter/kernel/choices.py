"""Counts how often each action and each kind of card is on offer, and taken."""

from __future__ import annotations

import math
from dataclasses import dataclass

from dsl.model import steps as s
from dsl.model import types as t
from interpreter.kernel.board import Board

# What is summed over games for each option. WINS is the takers' share of the win, `_2` marks a square, and two names
# together a product. All are whole numbers, so the order of adding makes no difference.
GAMES, OFFERS, TAKES, WINS, OFFERS_2, TAKES_2, WINS_2, OFFERS_TAKES, TAKES_WINS, GAMES_TAKEN, SUMS = range(11)
_MOST_KINDS_IN_MASK = 62


@dataclass(frozen=True)
class Option:
    group: str  # a menu, or a `choose` as `phase.name`
    name: str
    site: int  # the first that offers it


class Catalogue:
    """Numbers the options. A choice has one form of move, and an offer one for each action."""

    def __init__(self, board: Board) -> None:
        self.options: list[Option] = []
        self._numbers: dict[tuple[str, tuple[str, ...]], int] = {}
        self.first_form: list[int] = []
        self.done: list[int] = []  # by site
        self.action: list[int] = []  # by form; -1 for a choice
        self.first_kind: list[int] = []  # by form; -1 if it shows no card
        self.card_at: list[int] = []  # by form
        kinds = board.program.layout.rules.kinds.values
        for site in board.program.sites:
            self.first_form.append(len(self.action))
            if isinstance(site.step, s.Choose):
                group = f"{site.procedure.name}.{site.step.result.local.name}"
                shows_cards = site.step.source.type == t.CARDS and not site.blind
                self._form(-1, self._number(group, kinds, site.index) if shows_cards else -1, 0)
            else:
                group = site.step.menu.name
                for action in site.step.menu.actions:
                    at = next(
                        (n for n, local in enumerate(action.arguments, 1) if local.type == t.CARD and not local.blind),
                        0,
                    )
                    whole = self._number(group, [action.name], site.index)
                    by_kind = [f"{action.name} {kind}" for kind in kinds]
                    self._form(whole, self._number(group, by_kind, site.index) if at else -1, at)
            self.done.append(self._number(group, ["done"], site.index))

    def _number(self, group: str, names: list[str], site: int) -> int:
        """Of the first of these options, which the rest follow."""
        key = (group, tuple(names))
        if key not in self._numbers:
            self._numbers[key] = len(self.options)
            self.options += [Option(group, name, site) for name in names]
        return self._numbers[key]

    def _form(self, action: int, first_kind: int, card_at: int) -> None:
        self.action.append(action)
        self.first_kind.append(first_kind)
        self.card_at.append(card_at)


class Choices:
    """An option counts once in a decision, however many moves stand for it."""

    def __init__(self, board: Board, catalogue: Catalogue) -> None:
        layout, options = board.program.layout, len(catalogue.options)
        self.board, self.players, self.options_cell = board, layout.players, layout.options.base
        self.first_form, self.done, self.action = catalogue.first_form, catalogue.done, catalogue.action
        self.first_kind, self.card_at = catalogue.first_kind, catalogue.card_at
        self.kind_of = [layout.rules.kinds.positions[layout.face(card).kind] for card in range(layout.cards)]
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
        if listed > 0 and self.action[first] >= 0:
            cell = self.options_cell + player
            for move in range(listed):
                form = first + self.board.item(cell, move * stride)
                self._offer(self.action[form], player, move == pick)
                if self.first_kind[form] >= 0:
                    card = self.board.item(cell, move * stride + self.card_at[form])
                    self._offer_card(self.first_kind[form], card, player, move == pick)
        elif listed > 0 and self.first_kind[first] >= 0:
            self._offer_cards(self.first_kind[first], player, listed, pick)
        if count > listed:
            self._offer(self.done[site], player, pick == listed)

    def _offer_cards(self, first_kind: int, player: int, listed: int, pick: int) -> None:
        cell = self.options_cell + player
        if self.kinds > _MOST_KINDS_IN_MASK:
            for move in range(listed):
                self._offer_card(first_kind, self.board.item(cell, move), player, move == pick)
            return
        # Most decisions come here, and a mask spares them a hard-to-predict branch for each card.
        kinds = 0
        for move in range(self.board.length(cell)):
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

    def _offer_card(self, first_kind: int, card: int, player: int, taken: bool) -> None:
        if card >= 0:
            self._offer(first_kind + self.kind_of[card], player, taken)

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
        part = float(self.whole_win // max(1, winners.bit_count()))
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
