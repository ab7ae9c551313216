"""Draws worlds that could have given a seat its record. What it draws depends only on that record and the seed."""

from __future__ import annotations

from collections.abc import Sequence

from dsl.model import steps as s
from interpreter.chance import Dice, Seed
from interpreter.kernel.board import QUESTION, TRUTH, Board
from interpreter.kernel.books import FIRST, LAST_FOLLOWED, LAST_PLAIN, MISSING, STATUS
from interpreter.kernel.dealer import EVERYTHING, KNOWN_CARDS, POOLS
from interpreter.kernel.improviser import Improviser
from interpreter.kernel.moves import Moves
from interpreter.kernel.observer import Observer
from interpreter.kernel.random_bot import RandomMoves
from interpreter.kernel.replayer import Replayer
from interpreter.kernel.rests import CONTROL_SECRET, PLAIN
from interpreter.kernel.worlds import NOW, Worlds
from interpreter.lowering import ir

# How a sample came about. A replayed one agrees with the whole record, and a dealt one with the ledger. A relaxed one
# ignores some of what the seat knows, since nothing better was found.
REPLAYED, DEALT, RELAXED, NOT_FOUND, OUTCOMES = range(5)
# Questions played, for each checkpoint that a replay starts from.
EFFORT, SMALL_GAMES_EFFORT, BOTS_EFFORT = 5_000, 20_000, 2_000
_DEALS, _DEALS_WITH_INVARIANTS, _RELAXED_DEALS = 400, 200, 100
_STREAM = 1 << 20


class Sampler:
    def __init__(self, board: Board, observer: Observer, invariants: Sequence[ir.Function]) -> None:
        program, layout = board.program, board.program.layout
        self.board, self.observer, self.moves, self.dice = board, observer, Moves(board), Dice()
        self.random = RandomMoves(board, self.dice)
        self.worlds = Worlds(board, observer, self.dice)
        self.replayer = Replayer(board, observer, self.worlds, self.dice)
        self.improviser = Improviser(board, observer, self.worlds, self.dice)
        self.players, self.records = layout.players, observer.records
        self.effort = SMALL_GAMES_EFFORT if observer.is_small else EFFORT
        self.first_invariant, self.invariants = len(board.measures), len(invariants)
        board.measures += invariants
        self.leftovers = [layout.who.base, layout.pick.base, layout.work.base]
        self.picks = [site.picks.base if site.picks else -1 for site in program.sites]
        self.answers = [site.answers.base if site.answers else -1 for site in program.sites]
        self.own_answer, self.answered_digest = -1, 0  # to a sealed offer that is still open
        self.sealed = [int(site.sealed) for site in program.sites]
        self.several = [int(isinstance(site.step, s.Choose) and bool(site.step.count)) for site in program.sites]
        self.into_hands = [int(site.into_hands) for site in program.sites]
        self.book = self.viewer = self.waiting = self.digest = self.own_count = self.for_bot = self.rearranges = 0
        self.given_up = 0  # a bit for each checkpoint from which a bot's replay has failed
        self.own = [0] * max((site.picks.capacity or 1 for site in program.sites if site.picks), default=0)
        self.origin = [NOW, DEALT]  # the last sample's checkpoint and outcome
        self.counts = [0.0] * OUTCOMES

    def prepare(self, book: int, for_bot: bool) -> None:
        """The board must hold the true game, and must not be watched until it is loaded from `TRUTH`.

        A bot's worlds have the question as it was put, with its own answers alone, whoever else has answered since.
        """
        self.board.save(TRUTH)
        self.book = book
        self.viewer = self.observer.seats[book]
        self.for_bot = int(for_bot)
        self.given_up = 0
        self.waiting = self.moves.waiting()
        site = self.moves.site()
        asked = self.waiting >> self.viewer & 1
        self.digest = self.moves.digest(self.viewer) if asked else 0
        self.worlds.forget(self.digest)
        self.own_count = 0
        self.own_answer = -1
        if self.waiting and self.answers[site] >= 0 and self.viewer < self.players:
            self.own_answer = self.board.cell(self.answers[site] + self.viewer)
            self.answered_digest = self.moves.digest(self.viewer) if self.own_answer >= 0 else 0
        self.rearranges = 0  # A hand that the viewer can point into may be held in any order.
        for move in range(self.moves.listed(self.viewer) if asked and self.into_hands[site] else 0):
            self.rearranges |= self.moves.blind_positions[self.moves.form(self.viewer, move)] != 0
        if self.waiting and self.picks[site] >= 0 and self.viewer < self.players and (asked or self.sealed[site]):
            cell = self.picks[site] + (self.viewer if self.sealed[site] else 0)
            if self.several[site]:
                for at in range(self.board.length(cell)):
                    self._note_own(self.board.item(cell, at))
            elif not asked:
                self._note_own(self.board.cell(cell))

    def _note_own(self, value: int) -> None:
        form = self.moves.first_form[self.moves.site()]
        self.own[self.own_count] = self.moves.key_of(self.viewer, form, 0, value)
        self.own_count += 1

    def draw(self, seed: Seed) -> bool:
        """Puts a sampled world on the board. If none can be found, gives False and leaves the board unusable."""
        self.dice.seed(seed, _STREAM)
        outcome = self._find()
        self.origin[1] = outcome
        self.counts[outcome] += 1.0
        if outcome == NOT_FOUND:
            return False
        self.board.reseed(self.dice.below(1 << 31) << 31 | self.dice.below(1 << 31))
        for cell in self.leftovers:
            self.board.set_cell(cell, 0)
        return True

    def _find(self) -> int:
        status = self.observer.facts[STATUS]
        if self.records:
            self.observer.open(self.book)
            exact = self.observer.shows_only_cards and self.observer.ledger.is_exact() and self.waiting != 0
            doubtful = self.observer.kinds[FIRST] != MISSING and (status != PLAIN or not exact)
            if doubtful and self._replay(FIRST):
                return REPLAYED if self.observer.statuses[FIRST] == PLAIN else RELAXED
            if status != PLAIN and self._replay(LAST_PLAIN):
                return REPLAYED
        if status != CONTROL_SECRET:
            for attempt in range(_DEALS + 2 * _RELAXED_DEALS):
                keeps = EVERYTHING if attempt < _DEALS else POOLS if attempt < _DEALS + _RELAXED_DEALS else KNOWN_CARDS
                if self._deal(keeps) and (attempt >= _DEALS_WITH_INVARIANTS or self._is_sound()):
                    return DEALT if keeps == EVERYTHING and status == PLAIN else RELAXED
        elif self.records and self._replay(LAST_FOLLOWED):
            return RELAXED
        if self.records and self.waiting != 0 and self._improvise():
            return RELAXED
        return NOT_FOUND

    def _improvise(self) -> bool:
        self.origin[0] = NOW
        self.improviser.begin(self.book, BOTS_EFFORT if self.for_bot else self.effort)
        while self.improviser.search():
            if self._catch_up():
                return True
        return False

    def _deal(self, keeps: int) -> bool:
        self.origin[0] = NOW
        return self.worlds.deal(self.book, NOW, keeps) and self._catch_up()

    def _replay(self, checkpoint: int) -> bool:
        if self.observer.kinds[checkpoint] == MISSING or self.given_up >> checkpoint & 1:
            return False
        self.origin[0] = checkpoint
        self.replayer.begin(self.book, checkpoint, BOTS_EFFORT if self.for_bot else self.effort, self.rearranges != 0)
        while self.replayer.search():
            if self._catch_up():
                return True
        self.given_up |= self.for_bot << checkpoint
        return False

    def _is_asked(self, player: int) -> bool:
        return not self.board.failed() and self.moves.waiting() >> player & 1 != 0

    def _catch_up(self) -> bool:
        """The question has just been put. Repeats the viewer's answers to it, and draws those of the others."""
        if self.waiting == 0:
            return True
        needed = 1 << self.viewer if self.for_bot else self.waiting
        if self.moves.waiting() & needed != needed:
            return False
        if self.own_answer >= 0:
            if not self._is_asked(self.viewer) or self.moves.digest(self.viewer) != self.answered_digest:
                return False
            self.board.answer(self.viewer, self.own_answer)
        elif self._is_asked(self.viewer) and not self._repeat_own():
            return False
        for player in range(0 if self.for_bot else self.players):
            if player == self.viewer:
                continue
            while not self.waiting >> player & 1 and self._is_asked(player):
                self.board.answer(player, self.random.pick(player))
            if self.several[self.moves.site()] and self._is_asked(player):
                self._pick_some(player)
        return not self.board.failed()

    def _repeat_own(self) -> bool:
        """The others have yet to answer, or else the viewer alone is asked, so the question stays open."""
        is_alone = self.moves.waiting() == 1 << self.viewer
        for number in range(self.own_count):
            move = 0
            listed = self.moves.listed(self.viewer) if self._is_asked(self.viewer) else 0
            while move < listed and self.moves.key(self.viewer, move, 0) != self.own[number]:
                move += 1
            if move == listed or not self._stays_open(self.viewer, move, is_alone):
                return False
        if self.waiting >> self.viewer & 1:
            return self._is_asked(self.viewer) and self.moves.digest(self.viewer) == self.digest
        if self._is_asked(self.viewer) and self.moves.may_stop(self.viewer) and self.answers[self.moves.site()] < 0:
            self.board.answer(self.viewer, self.moves.listed(self.viewer))
        return not self._is_asked(self.viewer)

    def _stays_open(self, player: int, move: int, is_alone: bool) -> bool:
        """Answers, and gives whether the question is still open."""
        if not is_alone:
            self.board.answer(player, move)
            return not self.board.failed()
        site = self.moves.site()
        cell = self.picks[site] + (player if self.sealed[site] else 0)
        picked = self.board.length(cell)
        self.board.answer(player, move)
        return self._is_asked(player) and self.moves.site() == site and self.board.length(cell) == picked + 1

    def _pick_some(self, player: int) -> None:
        """Nobody sees how far a player has got with picking several."""
        while self.moves.listed(player) > 0 and self.dice.below(2) == 0:
            self.board.save(QUESTION)
            is_alone = self.moves.waiting() == 1 << player
            if not self._stays_open(player, self.dice.below(self.moves.listed(player)), is_alone) or not self._is_asked(
                player
            ):
                self.board.load(QUESTION)
                return

    def _is_sound(self) -> bool:
        for number in range(self.first_invariant, self.first_invariant + (self.invariants if self.waiting else 0)):
            for player in range(self.players):
                if not self.board.measure(number, player):
                    return False
        return True
