"""Watches a game, keeping what everyone knows and a log of what each one saw."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.sources import Selection
from interpreter.backends.python.board import PythonBoard
from interpreter.backends.python.machine import Failed, Machine
from interpreter.kernel.knowledge import Knowledge
from interpreter.lowering.program import Showing
from interpreter.play.values import Glimpse, glimpsed

if TYPE_CHECKING:
    from interpreter.play.compiled import Compiled

# A log's entry: its type, the mask of those who perceive it at all, whether it is minor, then its details.
Record = tuple[Any, ...]


@dataclass(eq=False)
class _Mention:
    """A card in a record of the current move. A move of the picked cards can still show it to more people."""

    card: int
    seen_by: int
    open: bool
    picks: frozenset[x.Local] | None  # the choices that it comes from, if that is known
    chooser: int = -1  # whose it is, where several choose at once


def _names_its_cards(step: object) -> bool:
    if isinstance(step, s.Pick) and step.say:
        return any(isinstance(value, x.LocalValue) and value.local is step.result.local for value in step.say.values)
    return isinstance(step, s.Action)


class Witness(Knowledge):
    """Runs a machine of its own, so that play that nobody looks at pays nothing for any of this."""

    narrates = True
    board: PythonBoard

    def __init__(self, compiled: Compiled, machine: Machine) -> None:
        super().__init__(PythonBoard(compiled.engine, machine=machine))
        self.compiled, self.program = compiled, compiled.program
        self.log: list[Record] = []
        self.counts = [0] * (compiled.players + 1)  # of the records that each observer perceives
        self.rounds: dict[int, int] = {}
        self.shared = False  # between states, none of which may then move it on
        self._fresh: list[list[Any]] = []
        self._mentions: list[tuple[_Mention, list[Any]]] = []
        self._deal: list[list[Any]] | None = None
        self._handled: frozenset[x.Local] | None = frozenset()  # the choices whose cards are being moved or revealed
        self._handler = -1  # whose they are, if they are the acting player's share of a sealed choice

    @property
    def machine(self) -> Machine:
        return self.board.machine

    def copy(self) -> Witness:
        other = Witness(self.compiled, self.machine.copy())
        other.known, other.placed, other.named_to, other.vague = (
            self.known[:],
            self.placed[:],
            self.named_to[:],
            self.vague[:],
        )
        other.log, other.counts, other.rounds = self.log[:], self.counts[:], dict(self.rounds)
        return other

    def close_move(self) -> None:
        """Call after each run of the machine."""
        if self.machine.cells[self.program.layout.over.base]:
            self._record("over", self.everyone, self.machine.cells[self.program.layout.winners.base])
        for record in self._fresh:
            self.log.append(self.compiled.shared(self._frozen(record)))
            for observer in range(len(self.counts)):
                self.counts[observer] += record[1] >> observer & 1
        self._fresh, self._mentions = [], []

    def _frozen(self, value: Any) -> Any:
        if isinstance(value, _Mention):
            return Glimpse(self.face_of[value.card], value.seen_by)
        return tuple(map(self._frozen, value)) if type(value) in (list, tuple) else value

    def _record(self, type: str, audience: int, *details: Any) -> list[Any]:
        self._fresh.append([type, audience, False, *details])
        return self._fresh[-1]

    def _mentioner(self, record: list[Any], expr: x.Expr) -> Callable[[int], _Mention]:
        source = self.program.layout.sources.of(expr)
        how = source.selection
        picks = source.picks if how == Selection.AS_PICKED else None

        def mention(card: int) -> _Mention:
            extra = (
                self.named_to[card]
                if how == Selection.AS_PICKED
                else self.placed[card]
                if how == Selection.BY_POSITION
                else 0
            )
            self._mentions.append((_Mention(card, self.sight(card) | extra, how == Selection.AS_PICKED, picks), record))
            return self._mentions[-1][0]

        return mention

    def _said(self, record: list[Any], template: x.Template | None, values: Sequence[Any]) -> tuple[Any, ...]:
        exprs = template.values if template else []
        pairs = zip(exprs, values, strict=True)
        return tuple(glimpsed(expr.type, value, self._mentioner(record, expr)) for expr, value in pairs)

    def _picks(self, record: list[Any], local: x.Local, value: Any) -> Any:
        chooser = record[4] if local.per_player else -1
        for earlier, _ in self._mentions:
            if earlier.picks and local in earlier.picks and earlier.chooser == chooser:
                earlier.open = False  # The name now stands for other cards.

        def mention(card: int) -> _Mention:
            self._mentions.append((_Mention(card, self.named_to[card], True, frozenset({local}), chooser), record))
            return self._mentions[-1][0]

        return glimpsed(local.type, value, mention)

    def handling(self, told: int, actor: int) -> None:
        step = self.program.told[told]
        assert isinstance(step, s.Move | s.Reveal)
        self._handled = self.program.layout.sources.of(step.cards).picks
        owners = {type(part.owner) for part in step.cards.walk() if isinstance(part, x.LocalValue) and part.owner}
        self._handler = actor if owners == {x.Me} else -1

    def _is_handled(self, mention: _Mention) -> bool:
        """That another choice fell on the same card is no reason to tell of this one."""
        if self._handler >= 0 and mention.chooser not in (-1, self._handler):
            return False
        return self._handled is None or mention.picks is None or bool(self._handled & mention.picks)

    def moving(self, cards: Sequence[int], to: int, how: int, under: int, actor: int) -> None:
        super().moving(cards, to, how, under, actor)
        where, by_source = self.machine.where, dict[int, list[Glimpse]]()
        for card in dict.fromkeys(cards):
            by_source.setdefault(where[card], []).append(Glimpse(self.face_of[card], self.witnessed[card]))
        if len(cards) == len(where) and how != Selection.BY_POSITION and not self.seen_by[to]:
            self._record("gather", self.everyone, to)
            by_source = {}
        repeats = self._follow_mentions(cards, how)
        for source, glimpses in sorted(by_source.items()):
            same = next((record for record in self._deal or () if record[4:6] == [source, to]), None)
            if same:
                same[6] += glimpses
                continue
            record = self._record(
                "move" if self._deal is None else "deal", self.everyone, actor, source, to, glimpses, under
            )
            record[2] = repeats or self.program.layout.zones[to].store.quiet
            if self._deal is not None:
                self._deal.append(record)

    def _follow_mentions(self, cards: Sequence[int], how: int) -> bool:
        """Names picked cards to those who now see them move. Gives whether a sentence has told of them all."""
        told = set()
        for mention, record in self._mentions:
            if mention.open and mention.card in cards and (how != Selection.AS_PICKED or self._is_handled(mention)):
                mention.open = False
                if how == Selection.AS_PICKED:
                    mention.seen_by |= self.witnessed[mention.card]
                    step = self.program.told[record[3]]
                    if isinstance(step, s.Pick) and not step.say:
                        record[2] = True
                    elif not record[2] and _names_its_cards(step):
                        told.add(mention.card)
        return bool(cards) and told == set(cards)

    def moved(self) -> None:
        self._note_new_tops()
        super().moved()

    def _note_new_tops(self) -> None:
        for zone in self.top_zones:
            cards = self.machine.zones[zone]
            if cards and (audience := self.everyone & ~self.placed[cards[-1]]):
                last = self._fresh[-1] if self._fresh else [""]
                just_told = last[0] == "move" and last[5] == zone and not (last[2] or last[7] or last[6][1:])
                self._record("top", audience, zone, self.face_of[cards[-1]])[2] = just_told

    def dealing(self) -> None:
        self._deal = []

    def dealt(self) -> None:
        self._deal = None

    def shuffled(self, zone: int) -> None:
        super().shuffled(zone)
        cards = self.machine.zones[zone]
        for mention, _ in self._mentions:
            mention.open = mention.open and mention.card not in cards
        self._record("shuffle", self.everyone, zone)
        if cards and self.shows_top[zone]:
            self._record("top", self.everyone, zone, self.face_of[cards[-1]])

    def shown(self, cards: Sequence[int], audience: int, how: int, why: int) -> None:
        by_zone: dict[int, list[int]] = {}
        for card in dict.fromkeys(cards):
            by_zone.setdefault(self.machine.where[card], []).append(card)
        for zone, shown in sorted(by_zone.items()):
            learners = audience & ~self.seen_by[zone]
            if why == Showing.ANNOUNCED or not (learners or why == Showing.REVEALED):
                continue
            positions: tuple[int, ...] = ()
            if self.tells_position(zone, how):
                order = self.machine.zones[zone][::-1]
                positions = tuple(sorted(map(order.index, shown)))
                shown = [order[position] for position in positions]
            seers = audience | self.seen_by[zone]
            glimpses = [Glimpse(self.face_of[card], seers) for card in (shown if positions else sorted(shown))]
            # How many cards a player may pick among can itself be a secret.
            hearers = self.everyone if why == Showing.REVEALED else learners
            self._record("reveal" if why == Showing.REVEALED else "look", hearers, zone, audience, glimpses, positions)
        for mention, _ in self._mentions:
            as_picked = how == Selection.AS_PICKED and (why != Showing.REVEALED or self._is_handled(mention))
            if mention.open and as_picked and mention.card in cards:
                mention.seen_by |= audience
        super().shown(cards, audience, how, why)

    def picked(self, told: int, player: int, value: Any, *said: Any) -> None:
        step = self.program.told[told]
        assert isinstance(step, s.Pick)
        local, record = step.result.local, self._record("pick", self.everyone, told, player)
        record[2] = local.quiet
        own = 1 << player if isinstance(step, s.Choose) else 0
        places: tuple[tuple[int, int], ...] = ()
        if local.blind:
            zones, where = self.machine.zones, self.machine.where
            cards = value if local.type.is_list else (value,)
            places = tuple((where[c], len(zones[where[c]]) - zones[where[c]].index(c)) for c in cards if c >= 0)
        record += [own if local.secret else self.everyone, self._picks(record, local, value), places]
        record.append(self._said(record, step.say, said))

    def acted(self, told: int, player: int, *values: Any) -> None:
        action = self.program.told[told]
        assert isinstance(action, s.Action)
        record, count = self._record("action", self.everyone, told, player), len(action.arguments)
        record[2] = action.quiet
        record.append(tuple(self._picks(record, local, v) for local, v in zip(action.arguments, values, strict=False)))
        record.append(self._said(record, action.say, values[count:]))

    def declined(self, told: int, player: int) -> None:
        self._record("done", self.everyone, told, player)[2] = True

    def said(self, told: int, player: int, audience: int, *values: Any) -> None:
        step = self.program.told[told]
        assert isinstance(step, s.Say)
        record = self._record("say", audience, told, player)
        record.append(self._said(record, step.text, values))

    def setting(self, cell: int, value: Any) -> None:
        described = self.program.layout.variable_cells[cell]
        assert isinstance(described.store, x.Variable)
        type, everyone = described.store.type, self.everyone
        # Whether a card variable changed could tell two identical cards apart.
        if described.seen_by and (value != self.machine.cells[cell] or t.CARD in (type, type.item)):
            shown = glimpsed(type, value, lambda card: Glimpse(self.face_of[card], everyone))
            self._record("set", described.seen_by, cell, shown)[2] = described.store.quiet

    def turned(self, player: int) -> None:
        self._record("turn", self.everyone, player)[2] = True

    def passed(self, mark: int) -> None:
        if mark in self.program.round_marks:
            self.rounds[mark] = self.rounds.get(mark, 0) + 1
            self._record("round", self.everyone, mark, self.rounds[mark])

    def garbled(self, failure: Failed) -> None:
        self._record("garbled", self.everyone, failure.fault)
