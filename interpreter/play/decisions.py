"""The questions put to players, and their moves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple

from dsl.model import steps as s
from dsl.model import types as t
from interpreter.backends.python.engine import PythonEngine
from interpreter.backends.python.machine import Failed, Machine
from interpreter.errors import SetupError
from interpreter.lowering.program import Site
from interpreter.play.naming import Naming, seat_name
from interpreter.play.sentences import Sentences
from interpreter.play.values import Glimpse, glimpsed

DONE = "done"
_MOST_REMEMBERED = 5_000
_FEW, _MOST_DECISIONS = 6, 40_000  # Decisions with few options recur, so they are kept.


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


class _Remembered(dict[Any, Move]):
    """One player's moves at one site, by their numbers, so that most are made only once."""

    def __init__(self, naming: Naming, site: Site, player: int) -> None:
        self.naming, self.site, self.player = naming, site, player

    def __missing__(self, numbers: int | tuple[int, ...]) -> Move:
        action, values = parts(self.site, numbers if isinstance(numbers, tuple) else (numbers,))
        move = _move(self.player, action, [self.naming.text(type, value) for type, value, _ in values])
        if len(self) < _MOST_REMEMBERED:
            self[numbers] = move
        return move


class Decisions:
    def __init__(self, engine: PythonEngine, naming: Naming, sentences: Sentences) -> None:
        self.engine, self.naming, self.sentences = engine, naming, sentences
        self.layout = layout = engine.program.layout
        self.sites = engine.program.sites
        self._site, self._waiting = layout.site.base, layout.waiting.base
        self._may_stop, self._options = layout.may_stop.base, layout.options.base
        seats = range(layout.players)
        self._moves = [[_Remembered(naming, site, player) for player in seats] for site in self.sites]
        self._done = [(Move(player, DONE),) for player in seats]
        self._prompts = [sentences.question(site.step) for site in self.sites]
        self._asked_before: dict[tuple[Any, ...], tuple[Decision, ...]] = {}
        self._filled: dict[tuple[Any, ...], str] = {}

    def after(self, machine: Machine, before: tuple[Decision, ...], player: int) -> tuple[Decision, ...]:
        """The decisions once one of several players has answered. The others' stand, and so does the prompt."""
        waiting = machine.cells[self._waiting]
        still = (decision for decision in before if waiting >> decision.player & 1)
        return tuple([self._of(machine, player, d.prompt) if d.player == player else d for d in still])

    def pending(self, machine: Machine) -> tuple[Decision, ...]:
        cells = machine.cells
        waiting = cells[self._waiting]
        if waiting & (waiting - 1) or not waiting:
            return tuple([self._of(machine, p) for p in range(self.layout.players) if waiting >> p & 1])
        player = waiting.bit_length() - 1
        key = (cells[self._site], player, cells[self._may_stop], cells[self._options + player])
        if (decisions := self._asked_before.get(key)) is None:
            decisions, site = (self._of(machine, player),), self.sites[key[0]]
            if site.plain and not site.prompt and len(key[3]) <= _FEW and len(self._asked_before) < _MOST_DECISIONS:
                self._asked_before[key] = decisions
        return decisions

    def _of(self, machine: Machine, player: int, prompt: str | None = None) -> Decision:
        cells = machine.cells
        number = cells[self._site]
        site, options = self.sites[number], cells[self._options + player]
        if not site.plain:
            moves = self._by_place(site, machine, player)
        else:
            keys = options if site.stride == 1 else zip(*[iter(options)] * site.stride, strict=True)
            moves = tuple(map(self._moves[number][player].__getitem__, keys))
        if cells[self._may_stop] >> player & 1:
            moves += self._done[player]
        prompt = prompt or (self._prompt(site, machine, player) if site.prompt else self._prompts[number])
        return Decision(player, prompt, moves)

    def site(self, machine: Machine) -> Site:
        site: Site = self.sites[machine.cells[self._site]]
        return site

    def listed(self, machine: Machine, player: int) -> list[tuple[s.Action | None, list[Argument]]]:
        """`parts` of each of the player's moves but `done`."""
        site, options = self.site(machine), machine.cells[self._options + player]
        return [parts(site, options[at : at + site.stride]) for at in range(0, len(options), site.stride)]

    def _by_place(self, site: Site, machine: Machine, player: int) -> tuple[Move, ...]:
        """Moves whose text depends on where the cards lie: blind ones, and like cards in different zones."""
        listed, naming, where = self.listed(machine, player), self.naming, machine.where
        zones: dict[int, set[int]] = {}
        for _, card, blind in (value for _, values in listed for value in values if value.type == t.CARD):
            zones.setdefault(-1 if blind else self.layout.face_of[card], set()).add(where[card])

        def text(type: t.Type, value: int, blind: bool) -> str:
            if type != t.CARD:
                return naming.text(type, value)
            cards = machine.zones[where[value]]
            name = f"card {len(cards) - cards.index(value)}" if blind else naming.text(type, value)
            unclear = len(zones[-1 if blind else self.layout.face_of[value]]) > 1
            return f"{name} in {naming.zone_texts[where[value]]}" if unclear else name

        return tuple(_move(player, action, [text(*value) for value in values]) for action, values in listed)

    def _prompt(self, site: Site, machine: Machine, player: int) -> str:
        template = site.step.prompt
        assert template and site.prompt
        try:
            values = self.engine.call(site.prompt, machine, player)
        except Failed:
            return self._prompts[site.index]

        def glimpse(card: int) -> Glimpse:
            zone = machine.where[card]
            on_top = self.layout.shows_top[zone] and machine.zones[zone][-1] == card
            return Glimpse(self.layout.face_of[card], self.layout.everyone if on_top else self.layout.seen_by[zone])

        seen = tuple(glimpsed(expr.type, value, glimpse) for expr, value in zip(template.values, values, strict=True))
        if (key := (site.index, player, seen)) not in self._filled:
            text = self.sentences.filled(template, seen, player)
            if len(self._filled) >= _MOST_REMEMBERED:
                return text
            self._filled[key] = text
        return self._filled[key]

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
        written = [part.strip() for part in text.split(",")]
        if len(written) != len(values):
            return False
        orders = permutations(written) if action and action.unordered and len(written) < 7 else [tuple(written)]
        return any(all(map(self._names, order, move.arguments, values)) for order in orders)

    def _names(self, written: str, text: str, value: Argument) -> bool:
        if _folded(written) == _folded(text):
            return True
        try:
            is_seen = value.type == t.CARD and not value.blind
            return is_seen and self.layout.face_of[value.value] in self.naming.faces(written)
        except SetupError:
            return False


def _folded(text: str) -> str:
    return " ".join(text.replace(",", " , ").split()).casefold()
