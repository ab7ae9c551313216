"""Who saw what was picked, so that later sentences and moves can name it to them."""

from __future__ import annotations

from collections.abc import Sequence

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.secrecy import Picker, Secrecy
from dsl.secrecy.values import is_own_cards
from interpreter.kernel.board import Board
from interpreter.kernel.moves import code

IS_CARD, IS_BLIND, IS_APART = 1, 2, 4  # of a picked value; the last if like cards can be separate moves


def locals_of(picker: Picker) -> tuple[x.Local, ...]:
    return picker.arguments if isinstance(picker, s.Action) else (picker.result.local,)


def _is_from_one_zone(picker: Picker, secrecy: Secrecy) -> bool:
    """Whether everyone knows the zone that its cards are picked in, given who picks."""
    match locals_of(picker):
        case [x.Local(source=source)] if source and source.type == t.CARDS and len(secrecy.of(source).zones) == 1:
            (zone,) = secrecy.of(source).zones
            is_keyed = zone.per_value is not None or (isinstance(zone, x.Zone) and bool(zone.count))
            return not is_keyed and (not zone.per_player or is_own_cards(source))
        case _:
            return False


class Picks:
    """Kept by pick, never by card: that two picks fell on the same card must tell nobody anything."""

    def __init__(self, board: Board) -> None:
        layout, picks = board.program.layout, board.program.picks
        self.board, self.players, self.everyone, self.seen_by = board, layout.players, layout.everyone, layout.seen_by
        self.has_twins, marks = layout.has_twins, layout.rules.secrecy.marks
        self.is_action = [int(isinstance(each, s.Action)) for each in picks]
        self.by_chance = [int(isinstance(each, s.Random)) for each in picks]
        self.is_secret = [int(any(local.secret for local in locals_of(each))) for each in picks]
        self.is_sealed = [int(any(local.per_player for local in locals_of(each))) for each in picks]
        self.is_followed = [int(layout.rules.secrecy.is_followed(each)) for each in picks]
        self.has_home = [int(_is_from_one_zone(each, layout.rules.secrecy)) for each in picks]
        self.codes = [self._code(each, bool(followed)) for each, followed in zip(picks, self.is_followed, strict=True)]
        self.first_kind, self.kinds = [], list[int]()
        for each in picks:
            self.first_kind.append(len(self.kinds))
            self.kinds += [
                IS_CARD * (t.CARD in (n.type, n.type.item)) | IS_BLIND * n.blind | IS_APART * (n in marks)
                for n in locals_of(each)
            ]
        self.is_single = [int([local.type for local in locals_of(each)] == [t.CARD]) for each in picks]
        self.counts = [len(locals_of(each)) for each in picks]
        self.type_codes = [code(str(local.type)) // 2 for each in picks for local in locals_of(each)]
        self.knowers = [0] * (len(picks) * layout.players)  # for each share of each pick, who saw all its cards

    @staticmethod
    def _code(picker: Picker, is_named: bool) -> int:
        """The same for two picks whose events read alike."""
        if isinstance(picker, s.Action):
            return code(picker.name, picker.quiet, [(str(local.type), local.blind) for local in picker.arguments])
        local = picker.result.local
        return code(is_named and local.name, local.quiet, local.secret, isinstance(picker, s.Random))

    def kind(self, pick: int, position: int) -> int:
        return self.kinds[self.first_kind[pick] + (position if self.is_action[pick] else 0)]

    def type_code(self, pick: int, position: int) -> int:
        return self.type_codes[self.first_kind[pick] + (position if self.is_action[pick] else 0)]

    def audience(self, pick: int, player: int) -> int:
        """Who learns anything of what was picked."""
        if not self.is_secret[pick]:
            return self.everyone
        return 0 if self.by_chance[pick] else 1 << player

    def seers(self, pick: int, player: int, position: int, card: int) -> int:
        """Who sees which card is picked."""
        own = 0 if self.by_chance[pick] or self.kind(pick, position) & IS_BLIND else 1 << player
        return own if self.is_secret[pick] else own | self.seen_by[self.board.where(card)]

    def is_pointed(self, pick: int, position: int, card: int) -> bool:
        """Whether those who hear of a pick are told where its card lies: it is blind, or in sight and has a like."""
        kind = self.kind(pick, position)
        if not kind & IS_CARD or card < 0:
            return False
        return kind & IS_BLIND != 0 or (self.has_twins and self.seen_by[self.board.where(card)] == self.everyone)

    def index(self, pick: int, player: int) -> int:
        return pick * self.players + (player if self.is_sealed[pick] else 0)

    def note(self, pick: int, player: int, values: Sequence[int]) -> None:
        knowers = self.everyone
        for position in range(len(values)):
            if self.kind(pick, position) & IS_CARD and values[position] >= 0:
                knowers &= self.seers(pick, player, position, values[position])
        self.knowers[self.index(pick, player)] = knowers

    def onlookers(self, cards: Sequence[int], to: int, exposed: int) -> int:
        """Who sees the first of some cards that are about to move. The one numbered `exposed` ends up face up."""
        return self.everyone if exposed == 0 else self.seen_by[self.board.where(cards[0])] | self.seen_by[to]

    def widen(self, pick: int, share: int, cards: Sequence[int], audience: int) -> None:
        """Some of a pick's cards are shown. If that is all of them, the audience knows the pick too."""
        if self.is_single[pick] and len(cards) > 0:
            self.knowers[pick * self.players + share] |= audience

    def known_to(self, pick: int, share: int) -> int:
        return self.knowers[pick * self.players + share] if pick >= 0 and share >= 0 else 0
