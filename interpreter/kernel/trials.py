"""Plays whole games between bots, and writes a record of each."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.chance import Seed, later_seed
from interpreter.kernel.board import BEFORE_MEASURING, Board
from interpreter.kernel.bots import RANDOM, Bots
from interpreter.kernel.choices import Catalogue, Choices
from interpreter.kernel.course import Course, CourseObserver, CourseWatcher, regular_sites
from interpreter.kernel.moves import Moves
from interpreter.kernel.random_bot import RandomBot
from interpreter.kernel.sampler import OUTCOMES
from interpreter.kernel.words import Wording
from interpreter.lowering import Lowering, ir

RECORDS = 1024  # the most games in one call
# A record has these, then the scores, the counts of round endings, and each row's and metric's value for each player.
FINISHED, DECISIONS, MOVES, FORCED, WINNERS, STARTER = range(6)
ROUNDS, LEAD_CHANGES, HALFWAY, ENDING, HAS_ROWS, SCORES = range(6, 12)
_MOST_ROUNDS = 4096  # whose leaders are kept


class RandomBots(RandomBot):
    """Stands in for `Bots` when every seat is random, which spares compiling the sampler."""

    def choose(self, player: int, code: int, strength: int) -> int:
        return self.pick(player)


class Trials:
    def __init__(
        self,
        board: Board,
        lowering: Lowering,
        wording: Wording,
        invariants: Sequence[ir.Function],
        bots: Sequence[tuple[int, int]],
        course: Course,
        catalogue: Catalogue,
        rows: Sequence[ir.Function],
        metrics: Sequence[ir.Function],
    ) -> None:
        layout = board.program.layout
        self.board, self.moves, self.course, self.choices = board, Moves(board), course, Choices(board, catalogue)
        self.codes, self.strengths = [code for code, _ in bots], [strength for _, strength in bots]
        self.watcher: CourseWatcher | CourseObserver
        self.bots: RandomBots | Bots
        self.samples = [0.0] * OUTCOMES  # how many the bots drew in each way
        if set(self.codes) == {RANDOM}:
            self.watcher, self.bots = CourseWatcher(board, course), RandomBots(board)
        else:
            self.watcher = board.watcher = CourseObserver(board, wording, course)
            self.bots = Bots(board, self.watcher, lowering, invariants)
            self.samples = self.bots.sampler.counts
        board.watcher = self.watcher
        self.players, self.everyone = layout.players, (1 << layout.players) - 1
        self.scores_cell, self.winners_cell = layout.scores.base, layout.winners.base
        self.sealed = [int(site.sealed) for site in board.program.sites]
        self.regular = regular_sites(board.program)
        winner = layout.rules.winner
        self.direction = 1 if winner.payoff or not winner.rankings or winner.rankings[0].highest else -1
        self.score, self.rows, self.metrics = len(board.measures), len(rows), len(metrics)
        board.measures += [lowering.score(), *rows, *metrics]
        self.first_value = SCORES + self.players + len(course.round_endings)
        self.width = self.first_value + (self.rows + self.metrics) * self.players
        self.records = [0] * (RECORDS * self.width)
        self.leaders = [0] * _MOST_ROUNDS  # by how many rounds had been played
        self.decisions = self.offered = self.forced = self.starter = self.measured = self.leading = self.changes = 0
        # A score may be undefined in mid-game, or a row at the end, though the rules never ask for it then. The first
        # such failure loses the game in play, so it is replayed; from then on the board is saved before measuring.
        self.saves_first = self.must_replay = 0

    def games(self, first_seed: Seed, count: int, limit: int, turn: int, step: int) -> int:
        """Plays games on successive seeds. The bots are rotated by `turn` seats, and `step` more each game.

        Gives how many were played, which is fewer if a rule fails.
        """
        self.choices.clear_sums()
        for outcome in range(OUTCOMES):
            self.samples[outcome] = 0.0
        number = 0
        while number < count:
            self.begin(later_seed(first_seed, number))
            back = self.players - (turn + number * step) % self.players
            while self.moves.waiting() != 0 and self.decisions < limit and not self.board.failed():
                player = self.moves.asked()
                bot = player + back
                if bot >= self.players:
                    bot -= self.players
                self.play(player, self.bots.choose(player, self.codes[bot], self.strengths[bot]))
            if self.record(number):
                number += 1
            elif self.must_replay != 0:
                self.saves_first = 1
            else:
                return number
        return count

    def prepare(self) -> None:
        """Comes before games that the host plays move by move, with `begin`, `play` and `record`."""
        self.choices.clear_sums()
        self.saves_first = 1

    def begin(self, seed: Seed) -> None:
        self.board.reset()
        self.board.reseed(seed)
        self.watcher.begin()
        self.course.begin()
        self.choices.begin()
        self.bots.begin(seed)
        self.decisions = 0
        self.offered = 0
        self.forced = 0
        self.starter = -1
        self.measured = 1
        self.leading = self.everyone
        self.changes = 0
        self.must_replay = 0
        self.board.watch(True)
        self.watcher.run(0)

    def play(self, player: int, pick: int) -> None:
        site = self.moves.site()
        listed = self.moves.listed(player)
        count = listed + self.moves.may_stop(player)
        self.decisions += 1
        self.offered += count
        if count == 1:
            self.forced += 1
        else:
            self.choices.count_decision(site, self.moves.stride[site], player, listed, count, pick)
        if self.starter < 0 and self.sealed[site] == 0 and (self.decisions == 1 or self.regular[site] != 0):
            self.starter = player
        self.watcher.answer(player, pick)
        if self.course.rounds > self.measured and not self.board.failed():
            self._end_rounds()

    def _end_rounds(self) -> None:
        """Looks at the scores when the next round first asks somebody, by which time the last has been scored."""
        leaders = self.board.cell(self.winners_cell) if self.moves.waiting() == 0 else self._leaders()
        self._track_lead(leaders)
        for played in range(self.measured, min(self.course.rounds, _MOST_ROUNDS)):
            self.leaders[played] = leaders
        self.measured = self.course.rounds

    def _leaders(self) -> int:
        self._save_before_measuring()
        best = 0
        leaders = 0
        for player in range(self.players):
            score = self.direction * self.board.measure(self.score, player)
            if leaders == 0 or score > best:
                best = score
                leaders = 0
            if score == best:
                leaders |= 1 << player
        return leaders if self._measured_safely() else self.everyone

    def _track_lead(self, leaders: int) -> None:
        """The lead changes when none of those who held it has a share in it any more."""
        if leaders & self.leading != 0:
            self.leading &= leaders
        elif leaders != 0:
            self.leading = leaders
            self.changes += 1

    def _save_before_measuring(self) -> None:
        if self.saves_first != 0:
            self.board.save(BEFORE_MEASURING)

    def _measured_safely(self) -> bool:
        """If a measure has failed, restores the board, or else asks for the game to be replayed."""
        if not self.board.failed():
            return True
        if self.saves_first != 0:
            self.board.load(BEFORE_MEASURING)
        else:
            self.must_replay = 1
        return False

    def record(self, number: int) -> bool:
        """Writes down the game on the board, unless a rule has failed."""
        if self.board.failed():
            return False
        at = number * self.width
        for field in range(self.width):
            self.records[at + field] = 0
        self.records[at + DECISIONS] = self.decisions
        self.records[at + MOVES] = min(self.offered, 2147483647)
        self.records[at + FORCED] = self.forced
        self.records[at + STARTER] = self.starter
        self.records[at + ROUNDS] = self.course.rounds
        if self.moves.waiting() != 0:
            return True
        self._save_before_measuring()
        self._measure(at, 0, self.rows)
        self.records[at + HAS_ROWS] = int(self._measured_safely())
        self._measure(at, self.rows, self.rows + self.metrics)
        if self.board.failed():
            return False
        winners = self.board.cell(self.winners_cell)
        self._track_lead(winners)
        self.choices.add_game(winners)
        self.records[at + FINISHED] = 1
        self.records[at + WINNERS] = winners
        self.records[at + LEAD_CHANGES] = self.changes
        self.records[at + ENDING] = self.course.ending
        if self.measured > 1:
            self.records[at + HALFWAY] = self.leaders[min(self.measured // 2, _MOST_ROUNDS - 1)]
        for player in range(self.players):
            self.records[at + SCORES + player] = self.board.cell(self.scores_cell + player)
        for way in range(len(self.course.round_endings)):
            self.records[at + SCORES + self.players + way] = self.course.round_endings[way]
        return True

    def _measure(self, at: int, first: int, last: int) -> None:
        for value in range(first, last):
            place = at + self.first_value + value * self.players
            for player in range(self.players):
                self.records[place + player] = self.board.measure(self.score + 1 + value, player)
