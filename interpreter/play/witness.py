"""Watches a game, keeping what everyone knows and a log of what each one saw.

An observer's records must tell them exactly what `kernel.observer` takes that seat to perceive.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Any

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.secrecy import Picker
from interpreter.backends.python.board import PythonBoard
from interpreter.backends.python.machine import Machine
from interpreter.kernel.knowledge import ALL, BY_POSITION, Knowledge
from interpreter.kernel.picks import locals_of
from interpreter.lowering.program import Showing
from interpreter.play.decisions import Move, copy_of
from interpreter.play.facing import in_order, place_of
from interpreter.play.values import Glimpse, glimpsed
from interpreter.play.waypoints import only_passes_on

if TYPE_CHECKING:
    from interpreter.play.compiled import Compiled

# A log's entry: its type, the mask of those who perceive it at all, whether it is minor, then its details.
Record = tuple[Any, ...]
_ANY = -1  # of an action's arguments


@dataclass(eq=False)
class _Mention:
    """A card in a record of the current move. Until the pick that it is from moves, more people can be told of it."""

    card: int
    seen_by: int
    pick: int
    share: int
    arguments: int
    record: list[Any] = field(default_factory=list)


def _names_its_cards(picker: Picker) -> bool:
    if isinstance(picker, s.Pick) and picker.say:
        return any(isinstance(each, x.LocalValue) and each.local is picker.result.local for each in picker.say.values)
    return isinstance(picker, s.Action)


def _telling(moves: Sequence[Move]) -> list[str]:
    says_more = any(" in " in text or copy_of(text)[1] > 1 for move in moves for text in move.arguments)
    return [move.text for move in moves if says_more]


class Witness(Knowledge):
    """Runs a machine of its own, so that play that nobody looks at pays nothing for any of this."""

    narrates = True
    board: PythonBoard
    before_round: Callable[[], None] | None = None  # called while the round before still lies as it ended

    def __init__(self, compiled: Compiled, machine: Machine) -> None:
        super().__init__(PythonBoard(compiled.engine, machine=machine))
        self.compiled, self.program = compiled, compiled.program
        self.picks = copy.copy(compiled.picks)
        self.picks.board, self.picks.knowers = self.board, self.picks.knowers[:]
        self.log: list[Record] = []
        self.counts = [0] * (compiled.players + 1)  # of the records that each observer perceives
        self.rounds: dict[int, int] = {}
        self.answers = 0  # given to the open question so far
        self._answered: dict[int, tuple[Move, ...]] = {}  # by player, where like cards can be separate moves
        self.shared = False  # between states, none of which may then move it on
        self._fresh: list[list[Any]] = []
        self._mentions: list[_Mention] = []
        self._deal: list[list[Any]] | None = None
        self._setup_from: int | None = None  # among the fresh records
        self._arguments = _ANY
        self._audience = self._sentence = 0
        self._parts: list[Any] = []  # of the sentence being said
        self._in_parts: list[_Mention] = []

    @property
    def machine(self) -> Machine:
        return self.board.machine

    def copy(self) -> Witness:
        other = Witness(self.compiled, self.machine.copy())
        other.known, other.placed, other.vague = self.known[:], self.placed[:], self.vague[:]
        other.log, other.counts, other.rounds = self.log[:], self.counts[:], dict(self.rounds)
        other.hints.ruled_out, other._answered = self.hints.ruled_out[:], dict(self._answered)
        other.picks.knowers, other.answers = self.picks.knowers[:], self.answers
        return other

    def play(self, player: int, pick: int) -> None:
        self.note_answer(player, pick)
        self.compiled.engine.answer(self.machine, player, pick, self)
        self.close_move()

    def note_answer(self, player: int, pick: int) -> None:
        """Call before the machine is given it. A player remembers which of some like cards they meant."""
        if player >= 0 and ((site := self.compiled.decisions.site(self.machine)).twins or not site.plain):
            move = self.compiled.decisions.moves(self.machine, player)[pick]
            self._answered[player] = self._answered.get(player, ()) + (move,) * bool(move.arguments)

    def answered(self, player: int) -> list[str]:
        """The texts of the player's moves in a choice that is still open, if their values alone would say less."""
        return _telling(self._answered.get(player, ()))

    def close_move(self) -> None:
        """Call after each run of the machine."""
        if self.machine.cells[self.program.layout.over.base]:
            self._record("over", self.everyone, self.machine.cells[self.program.layout.winners.base])
        self.answers = 0 if self._fresh else self.answers + 1
        for record in self._fresh:
            self.log.append(self.compiled.shared(self._frozen(record)))
            for observer in range(len(self.counts)):
                self.counts[observer] += record[1] >> observer & 1
        self.drop_move()

    def drop_move(self) -> None:
        """Call in place of `close_move` to leave the log as it was."""
        self._fresh, self._mentions, self._setup_from = [], [], None

    def _frozen(self, value: Any) -> Any:
        if isinstance(value, _Mention):
            return Glimpse(self.face_of[value.card], value.seen_by)
        return tuple(map(self._frozen, value)) if type(value) in (list, tuple) else value

    def _record(self, type: str, audience: int, *details: Any) -> list[Any]:
        self._fresh.append([type, audience, False, *details])
        return self._fresh[-1]

    def _place(self, card: int) -> tuple[int, int]:
        return place_of(self.program.layout, self.machine, card)

    def naming(self, arguments: int) -> None:
        self._arguments = arguments

    def _mentioned(self, cards: Sequence[int], pick: int, share: int) -> list[_Mention]:
        """The mentions that everyone knows to be of these cards. That two picks fell on one card must not show."""
        arguments, self._arguments = self._arguments, _ANY
        return [
            mention
            for mention in self._mentions
            if mention.pick == pick
            and (share < 0 or mention.share == share)
            and mention.card in cards
            and (arguments == _ANY or (mention.arguments and not mention.arguments & ~arguments))
        ]

    def moving(self, cards: Sequence[int], to: int, how: int, pick: int, share: int, under: int, actor: int) -> None:
        mentions = self._mentioned(cards, pick, share)
        super().moving(cards, to, how, pick, share, under, actor)
        if how == ALL:
            self._record("gather", self.everyone, to)
            return
        if cards and pick >= 0 and share >= 0:
            self.picks.widen(pick, share, cards, self.picks.onlookers(cards, to, self.exposed(cards, to, under)))
        is_minor = self._name_in_passing(cards, mentions) or self.program.layout.zones[to].store.quiet
        if self.depth >= 0 and self.position < 0:
            (card,) = cards
            glimpse, is_over = Glimpse(self.face_of[card], self.witnessed[card]), self.machine.where[card] != to
            self._record("flip", self.everyone, actor, to, self._place(card)[1], glimpse)[2] = is_minor or not is_over
            return
        by_source = dict[int, list[int]]()
        for number, card in enumerate(cards):
            by_source.setdefault(self.program.layout.whole[self.machine.where[card]], []).append(number)
        begin = len(self._fresh)
        for source, numbers in sorted(by_source.items()):
            glimpses = [Glimpse(self.face_of[cards[n]], self.witnessed[cards[n]]) for n in numbers]
            if self._deal is not None:
                self._add_to_deal(self._deal, actor, source, to, glimpses)
                continue
            told = self.everyone if how == BY_POSITION or self.has_facing[source] else self.seen_by[source]
            positions = [self._place(cards[number])[1] for number in numbers]
            order = numbers if len(by_source) > 1 else ()
            placed = (self.position, self.sees_where) if self.depth >= 0 else None
            details = (actor, source, to, glimpses, under, positions, told, order, placed)
            earlier, faces = chain(reversed(self._fresh), reversed(self.log)), [each.face for each in glimpses]
            passes_on = only_passes_on(self.program.layout, earlier, source, to, faces)
            self._record("move", self.everyone, *details, [])[2] = is_minor or passes_on
        self._tell_slots_together(self._fresh[begin:] if self._deal is None else [], 4)

    def _tell_slots_together(self, records: list[list[Any]], at: int) -> None:
        """Of the records for one grid's slots, the first gets all their cards to speak of, and the rest are minor."""
        firsts: dict[tuple[x.Store, int], list[Any]] = {}
        for record in records:
            cell = self.program.layout.zones[record[at]]
            if cell.grid and (first := firsts.setdefault((cell.store, cell.owner), record)) is not record:
                first[-1], record[2] = (first[-1] or first[6]) + record[6], True

    def _add_to_deal(self, deal: list[list[Any]], actor: int, source: int, to: int, glimpses: list[Glimpse]) -> None:
        record = next((record for record in deal if record[4:6] == [source, to]), None)
        if record is None:
            deal.append(record := self._record("deal", self.everyone, actor, source, to, [], [], []))
            record[2] = self.program.layout.zones[to].store.quiet
        record[7].append(sum(len(each[6]) for each in deal))
        record[6] += glimpses

    def _name_in_passing(self, cards: Sequence[int], mentions: list[_Mention]) -> bool:
        """Names picked cards to those who now see them move. Gives whether a sentence has told of them all."""
        told = set()
        for mention in mentions:
            self._mentions.remove(mention)
            mention.seen_by |= self.witnessed[mention.card]
            if (record := mention.record)[0] == "say":
                continue
            picker = self.program.picks[record[3]]
            if isinstance(picker, s.Pick) and not picker.say:
                record[2] = True
            elif not record[2] and _names_its_cards(picker):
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
                is_quiet = last[0] == "move" and last[5] == zone and self.program.layout.zones[zone].store.quiet
                just_told = last[0] == "move" and last[5] == zone and not (last[2] or last[7] or last[6][1:])
                self._record("top", audience, zone, self.face_of[cards[-1]])[2] = just_told or is_quiet

    def dealing(self) -> None:
        self._deal = []

    def dealt(self) -> None:
        self._tell_slots_together(self._deal or [], 5)
        self._deal = None

    def shuffled(self, zone: int) -> None:
        super().shuffled(zone)
        cards, seen_by = self.machine.zones[zone], self.seen_by[zone]
        shows = seen_by or self.program.layout.has_backs
        self._record("shuffle", self.everyone, zone, [Glimpse(self.face_of[c], seen_by) for c in cards[::-1] if shows])
        if cards and self.shows_top[zone]:
            self._record("top", self.everyone, zone, self.face_of[cards[-1]])

    def shown(self, cards: Sequence[int], audience: int, how: int, pick: int, share: int, why: int) -> None:
        by_zone: dict[int, list[int]] = {}
        for card in dict.fromkeys(cards):
            by_zone.setdefault(self.machine.where[card], []).append(card)
        for zone, shown in sorted(by_zone.items()):
            # How many cards a player may pick among can itself be a secret.
            hearers = self.everyone if why == Showing.REVEALED else audience & ~self.seen_by[zone]
            if not hearers:
                continue
            positions: tuple[int, ...] = ()
            if self.tells_position(zone, how):
                positions = tuple(sorted(map(self.machine.position, shown)))
                shown = [self.machine.zones[zone][-1 - position] for position in positions]
                positions = tuple(self._place(card)[1] for card in shown)
            seers = audience | self.seen_by[zone]
            glimpses = [Glimpse(self.face_of[card], seers) for card in (shown if positions else sorted(shown))]
            record = self._record(
                "look" if why == Showing.OFFERED else "reveal", hearers, zone, audience, glimpses, positions
            )
            record[2] = why == Showing.ANNOUNCED
        for mention in self._mentioned(cards, pick, share):
            mention.seen_by |= audience
        if pick >= 0 and share >= 0:
            self.picks.widen(pick, share, cards, audience)
        super().shown(cards, audience, how, pick, share, why)

    def hinted(self, cards: Sequence[int], matching: Sequence[int], audience: int, actor: int) -> None:
        faces, by_zone = sorted(self.face_of[card] for card in matching), dict[int, list[tuple[int, bool]]]()
        for (zone, position), card in sorted((self._place(card), card) for card in set(cards)):
            by_zone.setdefault(zone, []).append((position, self.face_of[card] in faces))
        for zone, answers in by_zone.items():
            size = len(in_order(self.program.layout, self.machine, zone))
            self._record("hint", self.everyone, actor, zone, audience, faces, answers, size)
        super().hinted(cards, matching, audience, actor)

    def picked(self, pick: int, player: int, values: Sequence[int]) -> None:
        picker, picks = self.program.picks[pick], self.picks
        picks.note(pick, player, values)
        share, is_action = player if picks.is_sealed[pick] else 0, isinstance(picker, s.Action)
        self._mentions = [each for each in self._mentions if (each.pick, each.share) != (pick, share)]
        record = self._record("action" if is_action else "pick", self.everyone, pick, player)
        record[2] = picker.quiet if isinstance(picker, s.Action) else picker.result.local.quiet
        told: list[Any] = []
        places: list[tuple[int, int] | None] = []
        for at, value in enumerate(values):
            local = locals_of(picker)[at if is_action else 0]
            is_card = t.CARD in (local.type, local.type.item) and value >= 0
            told.append(
                _Mention(value, picks.seers(pick, player, at, value), pick, share, 1 << at, record)
                if is_card
                else int(value)
            )
            places.append(self._place(value) if picks.is_pointed(pick, at, value) else None)
        self._mentions += [each for each in told if isinstance(each, _Mention)]
        own = [] if isinstance(picker, s.Random) else _telling(self._answered.pop(player, ()))
        record += [picks.audience(pick, player), told, places, own, None]  # The last is for its `say`.

    def declined(self, site: int, player: int) -> None:
        self._record("done", self.everyone, site, player)[2] = True

    def saying(self, sentence: int, audience: int) -> None:
        self._sentence, self._audience, self._parts, self._in_parts = sentence, audience, [], []

    def part(self, number: int, pick: int, share: int, values: Sequence[int]) -> None:
        part, knowers = self.program.parts[number], self.picks.known_to(pick, share)
        arguments, self._arguments = self._arguments, _ANY

        def mention(card: int) -> _Mention:
            seen_by = self.sight(card) | knowers | (self.placed[card] if part.is_placed else 0)
            self._in_parts.append(_Mention(card, seen_by, pick, share, arguments))
            return self._in_parts[-1]

        self._parts.append(glimpsed(part.type, values if part.type.is_list else values[0], mention))

    def said(self, player: int) -> None:
        if (sentence := self.program.sentences[self._sentence]).is_prompt:
            return
        if isinstance(sentence.owner, s.Say):
            record = self._record("say", self._audience, self._sentence, player, self._parts)
        else:
            record = self._fresh[-1]
            record[-1] = self._parts
        for mention in self._in_parts:
            mention.record = record
        self._mentions += [each for each in self._in_parts if each.pick >= 0 and each.share >= 0]

    def garbled(self) -> None:
        if not (sentence := self.program.sentences[self._sentence]).is_prompt:
            self._record("garbled", self._audience, sentence.line)

    def setting(self, cell: int, values: Sequence[int]) -> None:
        described = self.program.layout.variable_cells[cell]
        assert isinstance(described.store, x.Variable)
        type, everyone = described.store.type, self.everyone
        value = tuple(values) if type.is_list else values[0]
        # Whether a card variable changed could tell two identical cards apart.
        if described.seen_by and (value != self.machine.cells[cell] or t.CARD in (type, type.item)):
            shown = glimpsed(type, value, lambda card: Glimpse(self.face_of[card], everyone))
            self._record("set", described.seen_by, cell, shown)[2] = described.store.quiet

    def marking(self, variable: int, card: int, value: int) -> None:
        layout = self.program.layout
        declared, slot = list(layout.card_variables.items())[variable]
        audience = self.compiled.viewers[declared][self.machine.where[card]]
        if audience and value != self.machine.cells[slot.base + card]:
            held = (self.face_of[value], self._place(value)) if declared.type == t.CARD and value >= 0 else int(value)
            self._record("change", audience, variable, self.face_of[card], self._place(card), held)[2] = declared.quiet

    def turned(self, player: int) -> None:
        self._record("turn", self.everyone, player)[2] = True

    def passed(self, mark: int) -> None:
        if mark in self.program.round_marks:
            self.rounds[mark] = self.rounds.get(mark, 0) + 1
            self._record("round", self.everyone, mark, self.rounds[mark])
            if self.before_round:
                self.before_round()
        elif mark in self.program.setup_marks[:1]:
            self._setup_from = len(self._fresh)
        elif mark in self.program.setup_marks:
            # One that has stopped to ask somebody is told in full.
            steps = [] if self._setup_from is None else self._fresh[self._setup_from :]
            for record in steps:
                record[2] = record[0] != "say"
            is_said = any(record[0] == "say" and record[1] == self.everyone for record in steps)
            self._record("setup", self.everyone)[2] = is_said
