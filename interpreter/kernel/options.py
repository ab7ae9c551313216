"""The options that reports speak of: actions, kinds of card, and the numbers, players, zones and values picked."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass
from typing import Literal

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.secrecy import Picker
from interpreter.kernel.board import Board
from interpreter.kernel.questions import arguments, question_names
from interpreter.lowering.layout import Layout

NONE = -1
_MOST_COMBINATIONS = 1024  # of an action's arguments; past that, only the first tells its moves apart
_LOWEST, _HIGHEST, _HIGHEST_ROUND = -20, 130, 1000  # Numbers between these, and round ones, are each an option.


@dataclass(frozen=True)
class Option:
    group: str  # its question
    name: str
    site: int  # the first that offers it
    sort: Literal["action", "card", "number", "value", "done"] = "done"
    action: str = ""  # that takes the card or value


def _edges(picker: Picker, layout: Layout) -> list[int]:
    """Where each stretch of numbers begins. Those that the rules name stand alone."""
    sources = [each.source for each in picker.arguments] if isinstance(picker, s.Action) else [picker.source]
    named = {*range(_LOWEST, _HIGHEST), *range(_HIGHEST, _HIGHEST_ROUND + 1, 10)}
    for part in (part for source in sources if source for part in source.walk()):
        if isinstance(part, x.Literal | x.OptionValue):
            value = part.value if isinstance(part, x.Literal) else part.option.values[layout.players]
            named |= {value} if isinstance(value, int) else set(value[:100])
    return sorted({-(2**31), *named, *(number + 1 for number in named if number + 1 < 2**31)})


def _stretches(edges: list[int]) -> list[str]:
    within = [str(low) if low + 1 == past else f"{low} to {past - 1}" for low, past in itertools.pairwise(edges[1:])]
    return [f"{edges[1] - 1} or less", *within, f"{edges[-1]} or more"]


def _words(type: t.Type, layout: Layout) -> list[str]:
    """From `none` on."""
    if type.values:
        return ["none", *type.values.values]
    if type == t.ZONE:
        return ["none", *(zone.text for zone in layout.zones)]
    return ["none", *(["false", "true"] if type == t.FLAG else (f"p{seat + 1}" for seat in range(layout.players)))]


class Catalogue:
    """Numbers the options. A choice has one form of move, and an offer one for each action."""

    def __init__(self, board: Board) -> None:
        self.options: list[Option] = []
        self._numbers: dict[tuple[str, tuple[str, ...]], int] = {}
        self._layout = board.program.layout
        self.first_form: list[int] = []
        self.done: list[int] = []  # by site
        # By form: its action's option, the first of its kinds' and its values' options, and where its card is.
        self.action: list[int] = []
        self.first_kind: list[int] = []
        self.first_value: list[int] = []
        self.card_at: list[int] = []
        self.first_digit = [0]
        # By digit, which is a value that tells a form's moves apart. A number's stretches begin in `edges`.
        self.digit_at: list[int] = []
        self.base: list[int] = []
        self.first_edge: list[int] = []
        self.edges: list[int] = []
        for site, group in zip(board.program.sites, question_names(board.program), strict=True):
            self.first_form.append(len(self.action))
            for picker in site.pickers:
                self._add_form(picker, Option(group, "", site.index))
            self.done.append(self._number(Option(group, "", site.index), ["done"]))

    def _add_form(self, picker: Picker, like: Option) -> None:
        action = picker.name if isinstance(picker, s.Action) else ""
        prefix, named = f"{action} " * bool(action), arguments(picker)
        self.action.append(self._number(Option(like.group, "", like.site, "action"), [action]) if action else NONE)
        cards = [at for at, type, blind in named if type == t.CARD and not blind]
        kinds = [prefix + kind for kind in self._layout.rules.kinds.values]
        self.card_at.append(cards[0] if cards else 0)
        self.first_kind.append(
            self._number(Option(like.group, "", like.site, "card", action), kinds) if cards else NONE
        )
        digits = [(at, type) for at, type, _ in named if type != t.CARD and not type.is_list and not cards]
        edges = _edges(picker, self._layout) if any(type == t.NUMBER for _, type in digits) else []
        words = [_stretches(edges) if type == t.NUMBER else _words(type, self._layout) for _, type in digits]
        if math.prod(map(len, words)) > _MOST_COMBINATIONS:
            del digits[1:], words[1:]
        for (at, type), own in zip(digits, words, strict=True):
            self.digit_at.append(at)
            self.base.append(len(own))
            self.first_edge.append(len(self.edges) if type == t.NUMBER else NONE)
        self.edges += edges
        self.first_digit.append(len(self.digit_at))
        names = [prefix + ", ".join(combination) for combination in itertools.product(*words)]
        like = Option(like.group, "", like.site, "number" if edges else "value", action)
        self.first_value.append(self._number(like, names) if digits else NONE)

    def _number(self, like: Option, names: list[str]) -> int:
        """Of the first of these options, which the rest follow."""
        key = (like.group, tuple(names))
        if key not in self._numbers:
            self._numbers[key] = len(self.options)
            self.options += [Option(like.group, name, like.site, like.sort, like.action) for name in names]
        return self._numbers[key]


class Options:
    """Finds the option that a move stands for."""

    def __init__(self, board: Board, catalogue: Catalogue) -> None:
        layout = board.program.layout
        self.board, self.catalogue, self.options_cell = board, catalogue, layout.options.base
        self.stride = [site.stride for site in board.program.sites]
        self.kind_of = [layout.rules.kinds.positions[layout.face(card).kind] for card in range(layout.cards)]

    def of_move(self, site: int, player: int, move: int) -> int:
        """The narrowest: a card's kind, or else the values, or else the action. `NONE` for a blind pick."""
        cell = self.options_cell + player
        at = move * self.stride[site]
        if at >= self.board.length(cell):
            return self.catalogue.done[site]
        form = self.catalogue.first_form[site]
        if self.catalogue.action[form] != NONE:
            form += self.board.item(cell, at)
        option = self.within_form(form, cell, at)
        return self.catalogue.action[form] if option == NONE else option

    def within_form(self, form: int, cell: int, at: int) -> int:
        """For the move whose numbers begin at this place in a cell."""
        if self.catalogue.first_kind[form] != NONE:
            card = self.board.item(cell, at + self.catalogue.card_at[form])
            return NONE if card < 0 else self.catalogue.first_kind[form] + self.kind_of[card]
        number = 0
        for digit in range(self.catalogue.first_digit[form], self.catalogue.first_digit[form + 1]):
            value = self.board.item(cell, at + self.catalogue.digit_at[digit])
            base = self.catalogue.base[digit]
            first = self.catalogue.first_edge[digit]
            number = number * base + (value + 1 if first == NONE else self._stretch(first, base, value))
        return self.catalogue.first_value[form] + number

    def _stretch(self, first: int, count: int, number: int) -> int:
        low = 0
        while count > 1:
            half = count >> 1
            low += half * int(self.catalogue.edges[first + low + half] <= number)
            count -= half
        return low
