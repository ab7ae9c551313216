"""A fixed set of actions, in which every move of a game can be spelled.

Numbering whole moves would take the product of their arguments' ranges. Here an action is one part of a move (its
action, a card, a zone, a number), so the set grows with their sum, and most moves are still one action.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.secrecy import Picker
from interpreter.kernel.board import Board
from interpreter.kernel.moves import Moves
from interpreter.kernel.picks import locals_of
from interpreter.kernel.vectors import clear, zeros
from interpreter.lowering.layout import Layout
from interpreter.lowering.program import Site

if TYPE_CHECKING:
    from interpreter.play.compiled import Compiled

NONE = -1
FORBIDDEN, UNFINISHED = 0, -1  # in `leads_to`; anything else is the number of a move, plus one
CARD, BLIND, NUMBER, OTHER = range(4)  # the kinds of argument
_BASE, _MOST_PARTS = 100, 10  # The second is of one argument.
_DONE, _NONE, _MINUS, _HUNDREDS = "done", "none", "minus", "hundreds"


def item_type(local: x.Local) -> t.Type:
    return local.type.item or local.type


def _tells_copies_apart(layout: Layout) -> bool:
    """Without any of these a like card is seldom worth a choice, and policies that were trained so must still fit."""
    rules = layout.rules
    has_reserve = any(zone.is_reserve for zone in rules.zones.values())
    return bool(layout.card_variables or rules.modified or rules.setup or has_reserve or rules.secrecy.has_hints)


def _may_stop(step: s.Choose | s.Offer) -> bool:
    amount = step.count if isinstance(step, s.Choose) else step.times
    return amount is not None and amount.most is not amount.least


class Alphabet:
    """The names of the actions, and which of them stands for each value."""

    def __init__(self, compiled: Compiled) -> None:
        self._naming, layout, sites = compiled.naming, compiled.layout, compiled.program.sites
        # Where a seat cannot tell which step is asking, its moves must be spelled alike at all of them.
        doubtful = compiled.doubtful_sites
        self.with_zones = {site for site in sites if not site.plain}
        self.with_zones |= doubtful if doubtful & self.with_zones else set()
        self.with_copies = {site for site in sites if site.twins and _tells_copies_apart(layout)}
        self.with_copies |= doubtful if doubtful & self.with_copies else set()
        self._most_copies = max(face.copies(layout.players) for face in layout.faces)
        self.names = list(dict.fromkeys(name for site in sites for name in self._needed_at(site))) or [_DONE]
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self.done, self.minus, self.hundreds = (self.number_of(name) for name in (_DONE, _MINUS, _HUNDREDS))
        self.first_number, self.first_position = self.number_of("number 0"), self.number_of("position 0")
        self.first_copy = self.number_of("copy 1")
        self.of_card = [self.number_of(f"card {self._naming.face_texts[face]}") for face in layout.face_of]
        self.of_zone = [self.number_of(f"zone {text}") for text in self._naming.zone_texts]
        self.of_value = [NONE]
        self._first_values: dict[t.Type, int] = {}

    def number_of(self, name: str) -> int:
        return self._numbers.get(name, NONE)

    def _needed_at(self, site: Site) -> Iterator[str]:
        naming, step = self._naming, site.step
        if isinstance(step, s.Offer):
            yield from (f"action {action.name}" for action in step.menu.actions)
        if _may_stop(step):
            yield _DONE
        for local in (local for picker in site.pickers for local in locals_of(picker)):
            if (type := item_type(local)) == t.CARD:
                if local.blind:
                    yield from (f"position {position}" for position in range(naming.layout.cards))
                else:
                    yield from (f"card {text}" for text in naming.face_texts)
                if site in self.with_zones:
                    yield from (f"zone {text}" for text in naming.zone_texts)
                if site in self.with_copies and not local.blind:
                    yield from (f"copy {number + 1}" for number in range(self._most_copies))
            elif type == t.NUMBER:
                yield from (*(f"number {number}" for number in range(_BASE)), _MINUS, _HUNDREDS)
            else:
                low, high = naming.layout.bounds(type)
                yield from (self._name(type, value) for value in (*range(high + 1), low))

    def _name(self, type: t.Type, value: int) -> str:
        if (plain := self._naming.plain(type, value)) is None:
            return _NONE
        sort = type.values.name if type.values else type.sort
        return f"{sort} {self._naming.text(type, value) if type == t.PLAYER else plain}"

    def of_picker(self, picker: Picker) -> int:
        return self.number_of(f"action {picker.name}") if isinstance(picker, s.Action) else NONE

    def kind(self, local: x.Local) -> int:
        type = item_type(local)
        return (BLIND if local.blind else CARD) if type == t.CARD else NUMBER if type == t.NUMBER else OTHER

    def first_value(self, local: x.Local) -> int:
        """Where 0 stands in `of_value`, for an argument of the kind `OTHER`."""
        type = item_type(local)
        if self.kind(local) == OTHER and type not in self._first_values:
            low, high = self._naming.layout.bounds(type)
            self._first_values[type] = len(self.of_value) - low
            self.of_value += [self.number_of(self._name(type, value)) for value in range(low, high + 1)]
        return self._first_values.get(type, 0)

    def digits(self, number: int, parts: list[int], length: int) -> int:
        """Adds a number to a spelling of this length, and gives its new length."""
        if number < 0:
            parts[length] = self.minus
            return self.digits(-number, parts, length + 1)
        if number >= _BASE:
            parts[length] = self.hundreds
            length = self.digits(number // _BASE, parts, length + 1)
        parts[length] = self.first_number + number % _BASE
        return length + 1


class Actions:
    """Within a decision, no spelling begins another. Moves that are spelled alike count as the first of them."""

    def __init__(self, board: Board, alphabet: Alphabet, rows: int) -> None:
        layout, sites = board.program.layout, board.program.sites
        self.board, self.moves, self.alphabet, self.count = board, Moves(board), alphabet, len(alphabet.names)
        self.face_of, self.seen_by = layout.face_of, layout.seen_by
        # By form of move, as `Moves` numbers them, and then by argument.
        self.form_actions, self.first_argument = list[int](), [0]
        self.kinds, self.first_values, self.has_zone, self.has_copy = (list[int]() for _ in range(4))
        for site in sites:
            for picker in site.pickers:
                self.form_actions.append(alphabet.of_picker(picker))
                for local in locals_of(picker):
                    self.kinds.append(alphabet.kind(local))
                    self.first_values.append(alphabet.first_value(local))
                    self.has_zone.append(int(site in alphabet.with_zones))
                    self.has_copy.append(int(site in alphabet.with_copies))
                self.first_argument.append(len(self.kinds))
        self.any_copies = any(self.has_copy)
        longest = 1 + _MOST_PARTS * max((site.stride for site in sites), default=0)
        self.leads_to = zeros(rows * self.count)  # for each game, what each action does there
        self.so_far = [0] * (1 + longest)  # how many actions have been taken towards a move, and then those
        self._parts, self._other, self._met = [0] * longest, [0] * longest, [0] * layout.cards

    def spell(self, player: int, move: int, parts: list[int]) -> int:
        """Gives how many parts the move has."""
        form = self.moves.form(player, move)
        parts[0] = self.form_actions[form]
        length = int(parts[0] != NONE)
        position = length
        for argument in range(self.first_argument[form], self.first_argument[form + 1]):
            value = self.moves.number(player, move, position)
            kind = self.kinds[argument]
            if kind == CARD:
                parts[length] = self.alphabet.of_card[value]
                length += 1
                if self.has_zone[argument]:
                    parts[length] = self.alphabet.of_zone[self.board.where(value)]
                    length += 1
                if self.any_copies and self.has_copy[argument]:
                    parts[length] = self.alphabet.first_copy + self._copy(player, move, position, value)
                    length += 1
            elif kind == BLIND:
                parts[length] = self.alphabet.of_zone[self.board.where(value)]
                parts[length + 1] = self.alphabet.first_position + self.moves.position(value)
                length += 2
            elif kind == NUMBER:
                length = self.alphabet.digits(value, parts, length)
            else:
                parts[length] = self.alphabet.of_value[self.first_values[argument] + value]
                length += 1
            position += 1
        return length

    def _copy(self, player: int, move: int, position: int, card: int) -> int:
        """How many like cards come before this one: in its zone if the player sees that, and else among the moves."""
        zone = self.board.where(card)
        count = 0
        if self.seen_by[zone] >> player & 1:
            for above in range(self.moves.position(card)):
                count += self.face_of[self.board.card(zone, above)] == self.face_of[card]
            return count
        for earlier in range(move):
            if self._begin_alike(player, earlier, move, position):
                other = self.moves.number(player, earlier, position)
                if other == card:
                    break
                is_like = self.face_of[other] == self.face_of[card] and self.board.where(other) == zone
                if is_like and not self._is_among(other, count):
                    self._met[count] = other
                    count += 1
        return count

    def _begin_alike(self, player: int, move: int, other: int, length: int) -> bool:
        for at in range(length):  # noqa: SIM110
            if self.moves.number(player, move, at) != self.moves.number(player, other, at):
                return False
        return True

    def _is_among(self, card: int, count: int) -> bool:
        for at in range(count):  # noqa: SIM110
            if self._met[at] == card:
                return True
        return False

    def _goes_on(self, length: int) -> bool:
        """Whether the spelling in hand begins with the actions so far."""
        for at in range(self.so_far[0]):
            if at >= length or self._parts[at] != self.so_far[1 + at]:
                return False
        return length > self.so_far[0]

    def _shared(self, length: int) -> int:
        """How many of so many first parts are the same in the two spellings."""
        at = 0
        while at < length and self._parts[at] == self._other[at]:
            at += 1
        return at

    def offer(self, player: int, row: int) -> None:
        """Fills a row of `leads_to` for a player who is being asked."""
        first = row * self.count
        clear(self.leads_to, first, self.count)
        depth = self.so_far[0]
        listed = self.moves.listed(player)
        for move in range(listed):
            length = self.spell(player, move, self._parts)
            if depth == 0 or self._goes_on(length):
                at = first + self._parts[depth]
                if self.leads_to[at] == FORBIDDEN:
                    self.leads_to[at] = move + 1
                elif self.leads_to[at] != UNFINISHED:
                    self.spell(player, self.leads_to[at] - 1, self._other)
                    if self._shared(length) < length:
                        self.leads_to[at] = UNFINISHED
        if depth == 0 and self.moves.may_stop(player):
            self.leads_to[first + self.alphabet.done] = listed + 1

    def allows(self, row: int, action: int) -> bool:
        return 0 <= action < self.count and self.leads_to[row * self.count + action] != FORBIDDEN

    def next_allowed(self, row: int, action: int) -> int:
        """The action or the first after it, going round, that is allowed. What is no action at all stays as it is."""
        while 0 <= action < self.count and not self.allows(row, action):
            action = (action + 1) % self.count
        return action

    def take(self, player: int, row: int, action: int) -> int:
        """The move that an allowed action completes, or NONE. Call `offer` again before the next."""
        move: int = self.leads_to[row * self.count + action]
        if move != UNFINISHED:
            self.so_far[0] = 0
            return move - 1
        self._extend(player, action)
        return NONE

    def _extend(self, player: int, action: int) -> None:
        """Parts that all the remaining moves share are no choice, so nobody is asked for them."""
        shared = NONE
        for move in range(self.moves.listed(player)):
            length = self.spell(player, move, self._parts)
            if self._goes_on(length) and self._parts[self.so_far[0]] == action:
                shared = self.spell(player, move, self._other) if shared == NONE else self._shared(shared)
        self.so_far[0] = shared
        for at in range(shared):
            self.so_far[1 + at] = self._other[at]
