"""The questions put to players, and their moves."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from operator import itemgetter
from typing import Any, NamedTuple

from dsl.model import steps as s
from dsl.model import types as t
from interpreter.backends.python.engine import PythonEngine
from interpreter.backends.python.machine import Failed, Machine
from interpreter.errors import SetupError
from interpreter.lowering.program import Site
from interpreter.play.facing import in_order, place_of
from interpreter.play.naming import Naming, seat_name
from interpreter.play.prompts import among_actions, of_choice
from interpreter.play.sentences import Sentences
from interpreter.play.values import Glimpse, glimpsed

DONE = "done"
_MOST_REMEMBERED = 5_000
_FEW, _MOST_DECISIONS = 2, 10_000  # Decisions with one option, or few actions, recur, so they are kept.


@dataclass(frozen=True, slots=True)
class Move:
    """One answer to a decision. `str(move)` is its text, which `State.play` takes too."""

    player: int
    text: str
    action: str | None = None  # None for a choice, and for `done`
    arguments: tuple[str, ...] = ()  # the texts of the action's arguments, or of what is chosen

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Move {seat_name(self.player)}: {self.text}>"


@dataclass(frozen=True, slots=True)
class Decision:
    """A question to one player. Only that player may be shown it."""

    player: int
    prompt: str
    moves: tuple[Move, ...]

    def __repr__(self) -> str:
        return f"<Decision {seat_name(self.player)}: {self.prompt!r}, {len(self.moves)} moves>"


class _Draft:
    """Becomes a `Decision` once it is filled in. A frozen class's own way would be a fair part of a move's time."""

    __slots__ = Decision.__slots__


class Argument(NamedTuple):
    type: t.Type
    value: int
    blind: bool


def parts(site: Site, numbers: Sequence[int]) -> tuple[s.Action | None, list[Argument]]:
    """A listed move's action, if it has one, and its values."""
    if isinstance(site.step, s.Choose):
        return None, [Argument(site.step.source.type.element, numbers[0], site.blind)]
    action = site.step.menu.actions[numbers[0]]
    return action, [
        Argument(local.type, value, local.blind) for local, value in zip(action.arguments, numbers[1:], strict=False)
    ]


def _move(player: int, action: s.Action | None, texts: list[str]) -> Move:
    text = f"{action.name} {', '.join(texts)}".rstrip() if action else texts[0]
    return Move(player, text, action.name if action else None, tuple(texts))


class _Moves(dict[Any, Move]):
    """One player's moves at one site, by their numbers, so that most are made only once."""

    __slots__ = ("made", "naming", "player", "site")

    def __init__(self, naming: Naming, site: Site, player: int) -> None:
        self.naming, self.site, self.player = naming, site, player
        self.made: dict[Any, Move] = {}  # the same again, since a plain dict is read twice as fast

    def __missing__(self, numbers: int | tuple[int, ...]) -> Move:
        action, values = parts(self.site, numbers if isinstance(numbers, tuple) else (numbers,))
        move = _move(self.player, action, [self.naming.text(type, value) for type, value, _ in values])
        if len(self) < _MOST_REMEMBERED:
            self[numbers] = self.made[numbers] = move
        return move


class _Remembered:
    """A question to one player alone that nothing but its options tells from the last."""

    __slots__ = ("cell", "decisions", "few", "is_direct", "moves", "player", "prompt", "site")

    def __init__(self, moves: _Moves, prompt: str, cell: int) -> None:
        self.moves, self.site, self.player, self.prompt = moves, moves.site, moves.player, prompt
        self.cell = cell  # where the options are
        self.few = _FEW * moves.site.stride if isinstance(moves.site.step, s.Offer) else 1
        self.is_direct = moves.site.stride == 1 and bool(prompt)
        self.decisions: dict[tuple[int, ...], tuple[Decision, ...]] = {}  # by their options


class Decisions:
    def __init__(self, engine: PythonEngine, naming: Naming, sentences: Sentences) -> None:
        self.engine, self.naming, self.sentences = engine, naming, sentences
        self.layout = layout = engine.program.layout
        self.sites = engine.program.sites
        self._site, self._waiting = layout.site.base, layout.waiting.base
        self._may_stop, self._options = layout.may_stop.base, layout.options.base
        seats = range(layout.players)
        self._moves = [[_Moves(naming, site, player) for player in seats] for site in self.sites]
        self._done = [(Move(player, DONE),) for player in seats]
        self._prompts = [self._fixed_prompt(site) for site in self.sites]
        self._asking: dict[tuple[Any, ...], str] = {}  # prompts of offers, by the actions that are on offer
        # By site and by the mask of those asked. The last two are for when play rests at no site.
        self._simple = [
            {1 << each.player: _Remembered(each, prompt, self._options + each.player) for each in moves}
            if site.plain and not (site.prompt or site.twins)
            else {}
            for site, moves, prompt in zip(self.sites, self._moves, self._prompts, strict=True)
        ] + [{}, {}]
        self._kept = 0
        self._filled: dict[tuple[Any, ...], str] = {}  # prompts, by what the player sees of their values
        self._cardless: dict[tuple[Any, ...], str] = {}  # those that name no card, by the values themselves

    def _fixed_prompt(self, site: Site) -> str:
        """It also stands in for values that cannot be worked out. Empty if the prompt follows from the moves."""
        if (written := site.step.prompt) and not written.values:
            return self.sentences.filled(written, (), -1)
        return of_choice(site, self.sentences) if isinstance(site.step, s.Choose) else ""

    def _among_actions(self, site: Site, options: tuple[int, ...], may_stop: bool) -> str:
        if not isinstance(site.step, s.Offer):
            return ""
        key = (site.index, may_stop, *dict.fromkeys(options[:: site.stride]))
        if (prompt := self._asking.get(key)) is None:
            prompt = among_actions([site.step.menu.actions[number] for number in key[2:]], may_stop)
            if len(self._asking) < _MOST_REMEMBERED:
                self._asking[key] = prompt
        return prompt

    def after(self, machine: Machine, before: tuple[Decision, ...], player: int) -> tuple[Decision, ...]:
        """The decisions once one of several players has answered. The others' stand, and so does the prompt."""
        still, place = [*before], 0
        while still[place].player != player:
            place += 1
        if machine.cells[self._waiting] >> player & 1:
            still[place] = self._of(machine, player, still[place].prompt)
        else:
            del still[place]
        return tuple(still)

    def pending(self, machine: Machine) -> tuple[Decision, ...]:
        cells = machine.cells
        waiting = cells[self._waiting]
        known = self._simple[cells[self._site]].get(waiting)
        if known is None or cells[self._may_stop]:
            return self._each(machine, waiting)
        options = cells[known.cell]
        if len(options) <= known.few:
            return known.decisions.get(options) or self._keep(known, options, self._of(machine, known.player))
        if not known.is_direct:
            return (self._of(machine, known.player),)
        draft: Any = _Draft()  # As in `_of`, which is written again for the commonest kind of question.
        draft.player, draft.prompt = known.player, known.prompt
        try:
            draft.moves = itemgetter(*options)(known.moves.made)
        except KeyError:
            draft.moves = itemgetter(*options)(known.moves)
        draft.__class__ = Decision
        return (draft,)

    def _each(self, machine: Machine, waiting: int) -> tuple[Decision, ...]:
        if not waiting:
            return ()
        return tuple([self._of(machine, player) for player in range(self.layout.players) if waiting >> player & 1])

    def _keep(self, known: _Remembered, options: tuple[int, ...], decision: Decision) -> tuple[Decision, ...]:
        if self._kept < _MOST_DECISIONS:
            self._kept += 1
            known.decisions[options] = (decision,)
        return (decision,)

    def _of(self, machine: Machine, player: int, prompt: str | None = None) -> Decision:
        cells = machine.cells
        number = cells[self._site]
        site, options = self.sites[number], cells[self._options + player]
        if not site.plain or site.twins:
            moves = self._by_place(site, machine, player)
        elif site.stride == 1 and len(options) > 1:
            try:
                moves = itemgetter(*options)(self._moves[number][player].made)
            except KeyError:
                moves = itemgetter(*options)(self._moves[number][player])
        else:
            keys = options if site.stride == 1 else zip(*[iter(options)] * site.stride, strict=True)
            moves = tuple(map(self._moves[number][player].__getitem__, keys))
        if cells[self._may_stop] >> player & 1:
            moves += self._done[player]
        draft: Any = _Draft()
        draft.player, draft.moves = player, moves
        prompt = prompt or (self._prompt(site, machine, player) if site.prompt else self._prompts[number])
        draft.prompt = prompt or self._among_actions(site, options, bool(cells[self._may_stop] >> player & 1))
        draft.__class__ = Decision
        return draft  # type: ignore[no-any-return]

    def moves(self, machine: Machine, player: int) -> tuple[Move, ...]:
        """What the open question offered a player, who may have answered it already."""
        return self._of(machine, player).moves

    def site(self, machine: Machine) -> Site:
        site: Site = self.sites[machine.cells[self._site]]
        return site

    def listed(self, machine: Machine, player: int) -> list[tuple[s.Action | None, list[Argument]]]:
        """`parts` of each of the player's moves but `done`."""
        site, options = self.site(machine), machine.cells[self._options + player]
        return [parts(site, options[at : at + site.stride]) for at in range(0, len(options), site.stride)]

    def _by_place(self, site: Site, machine: Machine, player: int) -> tuple[Move, ...]:
        """Moves whose text depends on where the cards lie: blind ones, and like cards that are separate moves."""
        listed, naming, layout = self.listed(machine, player), self.naming, self.layout
        where = [layout.whole[zone] for zone in machine.where] if any(layout.has_facing) else machine.where
        zones: dict[int, set[int]] = {}
        for _, card, blind in (value for _, values in listed for value in values if value.type == t.CARD):
            zones.setdefault(-1 if blind else self.layout.face_of[card], set()).add(where[card])

        copies: dict[tuple[Any, ...], dict[int, int]] = {}  # the like cards that are on offer after the same beginning

        def text(action: s.Action | None, before: list[Argument], type: t.Type, value: int, blind: bool) -> str:
            if type != t.CARD:
                return naming.text(type, value)
            if blind and layout.zones[where[value]].grid and len(in_order(layout, machine, where[value])) == 1:
                return naming.zone_texts[where[value]]
            name = f"card {place_of(layout, machine, value)[1] + 1}" if blind else naming.text(type, value)
            if site.twins and not blind:
                alike = copies.setdefault((action, name, where[value], *before), {})
                name += f" ({number})" if (number := alike.setdefault(value, len(alike) + 1)) > 1 else ""
            unclear = len(zones[-1 if blind else self.layout.face_of[value]]) > 1
            return f"{name} in {naming.zone_texts[where[value]]}" if unclear else name

        return tuple(
            _move(player, action, [text(action, values[:at], *value) for at, value in enumerate(values)])
            for action, values in listed
        )

    def _prompt(self, site: Site, machine: Machine, player: int) -> str:
        assert site.prompt
        try:
            values = self.engine.call(site.prompt, machine, player)
        except Failed:
            return self._prompts[site.index]

        return self._cardless.get((site.index, player, *values)) or self._fill(site, machine, player, values)

    def _fill(self, site: Site, machine: Machine, player: int, values: list[Any]) -> str:
        template = site.step.prompt
        assert template

        def glimpse(card: int) -> Glimpse:
            zone = machine.where[card]
            on_top = self.layout.shows_top[zone] and machine.zones[zone][-1] == card
            return Glimpse(self.layout.face_of[card], self.layout.everyone if on_top else self.layout.seen_by[zone])

        seen = tuple(glimpsed(expr.type, value, glimpse) for expr, value in zip(template.values, values, strict=True))
        if (text := self._filled.get(key := (site.index, player, seen))) is None:
            text = self.sentences.filled(template, seen, player)
            if len(self._filled) < _MOST_REMEMBERED:
                self._filled[key] = text
                if all(t.CARD not in (expr.type, expr.type.item) for expr in template.values):
                    self._cardless[site.index, player, *values] = text
        return text

    def find(self, machine: Machine, decision: Decision, text: str) -> list[int]:
        """The places of the moves that a text could mean, allowing for case, spacing and other ways to name a card."""
        exact = [place for place, move in enumerate(decision.moves) if move.text == text]
        wanted = _folded(text)
        loose = exact or [place for place, move in enumerate(decision.moves) if _folded(move.text) == wanted]
        if loose:
            return loose
        listed = enumerate(zip(decision.moves, self.listed(machine, decision.player), strict=False))
        return [place for place, (move, (action, values)) in listed if self._means(text, move, action, values)]

    def _means(self, text: str, move: Move, action: s.Action | None, values: list[Argument]) -> bool:
        text = " ".join(text.split())
        if action:
            if not text.casefold().startswith(action.name.casefold() + " "):
                return False
            text = text[len(action.name) :]
        written = arguments_in(text)
        if len(written) != len(values):
            return False
        orders = permutations(written) if action and action.unordered and len(written) < 7 else [tuple(written)]
        return any(all(map(self._names, order, move.arguments, values)) for order in orders)

    def _names(self, written: str, text: str, value: Argument) -> bool:
        if _folded(written) == _folded(text):
            return True
        try:
            card, copy = copy_of(written)
            is_seen = value.type == t.CARD and not value.blind
            return is_seen and copy == copy_of(text)[1] and self.layout.face_of[value.value] in self.naming.faces(card)
        except SetupError:
            return False


def arguments_in(text: str) -> list[str]:
    """Parts a move's text at its commas, but for those inside a slot's brackets."""
    return [part.strip() for part in re.split(r",(?![^\[\]]{0,12}\])", text)]


def copy_of(text: str) -> tuple[str, int]:
    """A card's text without its number among like cards, and that number: `ogre (2)` is the second."""
    found = re.search(r" ?\(([0-9]{1,9})\)", text)
    return (text.replace(found[0], ""), int(found[1])) if found else (text, 1)


def _folded(text: str) -> str:
    return " ".join(text.replace(",", " , ").split()).casefold()
