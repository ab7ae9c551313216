"""What an observer keeps for each seat: a ledger, a record, and checkpoints from which a replay can begin."""

from __future__ import annotations

from collections.abc import Sequence

from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.secrecy import Secrecy
from interpreter.kernel import record as entry
from interpreter.kernel.board import CHECKPOINTS, Board, Watcher
from interpreter.kernel.card_state import CardState
from interpreter.kernel.guide import Guide
from interpreter.kernel.ledger import NONE, Ledger
from interpreter.kernel.moves import MODULUS, Moves, code
from interpreter.kernel.picks import Picks
from interpreter.kernel.record import LENGTH, Record
from interpreter.kernel.rests import PLAIN, VALUES_SECRET, Rests
from interpreter.kernel.words import Wording, Words

SMALL = 12  # With no more cards than this, a sample is replayed from the start unless a deal is sure to be right.
# Checkpoints, from which a replay can begin: the first rest, and the last ones with no secret values or control.
FIRST, LAST_PLAIN, LAST_FOLLOWED, KEPT = range(4)
MISSING, BEFORE_PLAY, SAVED = range(3)
CLOCK, QUESTIONS, STATUS, FACTS = range(4)


class Books(Watcher):
    """Each seat that it watches has a book, numbered from 0."""

    def __init__(self, board: Board, secrecy: Secrecy, wording: Wording, seats: Sequence[int]) -> None:
        program, layout = board.program, board.program.layout
        self.board, self.moves, self.picks, self.rests = board, Moves(board), Picks(board), Rests(board, secrecy)
        self.seats, self.books, self.players, self.everyone = list(seats), len(seats), layout.players, layout.everyone
        self.is_small, self.shows_only_cards = layout.cards <= SMALL, secrecy.shows_only_cards
        self.records = self.narrates = self.is_small or not self.rests.all_plain
        self.deduces = not secrecy.hidden_start
        self.ledger = Ledger(layout, self.books * (1 + KEPT * self.records), program.has_exclusions)
        self.record, self.words = Record(self.books * self.records), Words(program, wording)
        self.guide = Guide(board, self.record, self.picks, self.records)
        self.face_of, self.first_card, self.seen_by = layout.face_of, layout.first_card, layout.seen_by
        self.shows_top, self.shows_order, self.zones = layout.shows_top, layout.shows_order, len(layout.zones)
        self.is_hand, self.has_facing = [int(x.is_hand(cell.store)) for cell in layout.zones], layout.has_facing
        self.wholes = layout.whole
        self.has_backs, self.state = layout.has_backs, CardState(board)
        self.scores, self.winners = layout.scores.base, layout.winners.base
        told = {*program.round_marks, *program.setup_marks[1:]}
        self.rounds = [code(mark.procedure.name) if n in told else NONE for n, mark in enumerate(program.marks)]
        self.lines = [each.line or 0 for each in program.sentences]
        self.is_say = [int(isinstance(each.owner, s.Say)) for each in program.sentences]
        self.is_prompt = [int(each.is_prompt) for each in program.sentences]
        self.viewers, self.holds_cards, self.is_list = [0] * layout.cells, [0] * layout.cells, [0] * layout.cells
        for cell, described in layout.variable_cells.items():
            assert isinstance(described.store, x.Variable)
            type = described.store.type
            self.viewers[cell], self.is_list[cell] = described.seen_by, int(type.is_list)
            self.holds_cards[cell] = int(t.CARD in (type, type.item))
        self.facts, self.picked_at = [0] * FACTS, [0] * len(self.picks.knowers)
        self.picked_in = [0] * len(self.picked_at)  # the zone, if everyone knows it
        self.kinds, self.statuses, self.questions_at = ([0] * KEPT for _ in range(3))
        self.cursors = [0] * (KEPT * self.books)
        self.kept_knowers = [0] * ((KEPT + 2) * len(self.picks.knowers))  # The last two are a replay's to use.
        self.memory = [
            *(
                self.seats,
                self.facts,
                self.picked_at,
                self.picked_in,
                self.picks.knowers,
                self.kept_knowers,
                self.record.lengths,
            ),
            *(self.kinds, self.statuses, self.questions_at, self.cursors, *self.ledger.memory),
            *(self.record.values, self.record.zones),
        ]
        self.first = self.answered = self.dealing_now = self.audience = self.sentence = self.rearranging = 0
        self.last = self.books
        self._hashes, self._shown = [0] * self.books, [0] * layout.cards
        self._tops, self._top_count = [0] * (self.zones + 1), 0  # the piles whose top card may be changing
        self._gathering = NONE
        self._depth, self._position, self._sees_where = NONE, 0, 0  # of a card that is being placed

    def open(self, book: int) -> int:
        """Gives the bit of the book's seat."""
        self.ledger.open(book, self.seats[book])
        self.record.open(book)
        return 1 << self.seats[book]

    def open_checkpoint(self, book: int, checkpoint: int) -> None:
        self.ledger.open(self.books * (1 + checkpoint) + book, self.seats[book])

    def watch_only(self, first: int, last: int, rearranging: bool) -> None:
        self.first = first
        self.last = last
        self.rearranging = int(rearranging)
        self.answered = 0

    def begin(self) -> None:
        """Call before play, with the cards where the rules start them."""
        self.forget_all()
        for book in range(self.books):
            self.open(book)
            self._know_all()
        if self.records:
            self.kinds[FIRST if self.is_small else LAST_PLAIN] = BEFORE_PLAY

    def forget_all(self) -> None:
        for fact in range(FACTS):
            self.facts[fact] = 0
        for checkpoint in range(KEPT):
            self.kinds[checkpoint] = MISSING
            self.statuses[checkpoint] = PLAIN
            self.questions_at[checkpoint] = 0
        for at in range(len(self.kept_knowers)):
            self.kept_knowers[at] = 0
        for at in range(len(self.cursors)):
            self.cursors[at] = 0
        for at in range(len(self.picked_at)):
            self.picked_at[at] = 0
            self.picked_in[at] = NONE
            self.picks.knowers[at] = 0
        for book in range(len(self.record.lengths)):
            self.record.lengths[book] = 0
        self.watch_only(0, self.books, False)

    def _know_all(self) -> None:
        self.ledger.clear()
        for zone in range(self.zones):
            for position in range(0 if self.ledger.sees(zone) else self.board.size(zone)):
                card = self.board.card(zone, self.board.size(zone) - 1 - position)
                self.ledger.push(zone, self.face_of[card], self.facts[CLOCK])

    def run(self, label: int) -> None:
        self.board.run(label)
        self._rest()

    def answer(self, player: int, pick: int) -> None:
        self.answered = 0
        for book in range(self.first, self.last if self.records else 0):
            if self.seats[book] == player:
                self.open(book)
                self.record.put(entry.ANSWER)
                self.record.put(self.moves.digest(player))
                self.record.put(pick)
        self.board.answer(player, pick)
        if self.answered:
            self._rest()

    def _rest(self) -> None:
        """A new question is open, or the game is over."""
        if not self.records or self.board.failed():
            return
        for book in range(self.first, self.last):
            self.open(book)
            self.record.put(entry.ASKED)
            self.record.put(self.moves.waiting())
            if self.has_backs:
                self.record.put(self._backs())
            if self.state.count > 0:
                self.record.put(self.state.digest(self.seats[book]))
            if self.moves.waiting() == 0:
                self.record.put(self.board.cell(self.winners))
                for player in range(self.players):
                    self.record.put(self.board.cell(self.scores + player))
        if not self.record.following:
            self.facts[QUESTIONS] += 1
            self.take_stock(self.rests.status())

    def _backs(self) -> int:
        """A hash of the order of all backs, which views show, and which an unseen move can change."""
        digest = 0
        for zone in range(self.zones):
            for position in range(self.board.size(zone)):
                digest = (digest * 1_000_003 + self.guide.back_of[self.board.card(zone, position)] + 1) % MODULUS
        return digest

    def take_stock(self, status: int) -> None:
        self.facts[STATUS] = status
        for book in range(self.books):
            for checkpoint in range(KEPT if self.record.lengths[book] > LENGTH else 0):
                self.kinds[checkpoint] = MISSING
        if self.moves.waiting() != 0 and not self.rests.all_plain and status <= VALUES_SECRET:
            self.kinds[LAST_FOLLOWED] = MISSING
            self.keep(LAST_PLAIN if status == PLAIN else LAST_FOLLOWED, status)

    def keep(self, checkpoint: int, status: int) -> None:
        self.kinds[checkpoint] = MISSING
        restarts = self.kinds[FIRST] == MISSING and self.kinds[LAST_PLAIN] == MISSING
        self.kinds[checkpoint] = SAVED
        self.statuses[checkpoint] = status
        self.questions_at[checkpoint] = self.facts[QUESTIONS]
        self.board.save(CHECKPOINTS + checkpoint)
        self.keep_knowers(checkpoint)
        for book in range(self.books):
            self.open(book)
            self.ledger.copy_to(self.books * (1 + checkpoint) + book)
            if restarts:
                self.record.lengths[book] = 0
            self.cursors[checkpoint * self.books + book] = self.record.lengths[book]

    def keep_knowers(self, copy: int) -> None:
        for at in range(len(self.picked_at)):
            self.kept_knowers[copy * len(self.picked_at) + at] = self.picks.knowers[at]

    def restore_knowers(self, copy: int) -> None:
        for at in range(len(self.picked_at)):
            self.picks.knowers[at] = self.kept_knowers[copy * len(self.picked_at) + at]
