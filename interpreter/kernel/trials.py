"""Plays whole games between bots, and writes a record of each."""

from __future__ import annotations

from collections.abc import Sequence

from dsl.model.banking import Banking
from interpreter.chance import Seed, later_seed
from interpreter.kernel.board import BEFORE_MEASURING, Board
from interpreter.kernel.bots import RANDOM, Bots, RandomBots
from interpreter.kernel.choices import Catalogue, Choices
from interpreter.kernel.course import Course, CourseObserver, CourseWatcher, regular_sites
from interpreter.kernel.forks import Forks, NoForks
from interpreter.kernel.moves import Moves
from interpreter.kernel.sampler import OUTCOMES
from interpreter.kernel.sides import score_direction
from interpreter.kernel.words import Wording
from interpreter.lowering import Lowering, ir

_FEWEST_RECORDS, _RECORDED_NUMBERS = 4096, 1 << 18
# A record has these, then the scores, the counts of round endings, and for each player the value of each row,
# of each metric and, if the rules have teams, of their team.
FINISHED, DECISIONS, MOVES, FORCED, WINNERS, STARTER = range(6)
ROUNDS, LEAD_CHANGES, HALFWAY, ENDING, HAS_ROWS, IN_DETAIL, SCORES = range(6, 13)
# Counting choices and working out who leads take longer than random play, so a long run of it does so in only some.
ALL_COUNTED, THEN_ONE_IN = 20_000, 32
_MOST_ROUNDS = 4096  # whose leaders are kept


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
        policies: int = 0,
        forks: bool = False,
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
            self.bots = Bots(board, self.watcher, lowering, invariants, policies)
            self.samples = self.bots.sampler.counts
        board.watcher = self.watcher
        self.players, self.everyone = layout.players, (1 << layout.players) - 1
        self.scores_cell, self.winners_cell = layout.scores.base, layout.winners.base
        self.sealed = [int(site.sealed) for site in board.program.sites]
        self.regular = regular_sites(board.program)
        self.direction = score_direction(layout.rules)
        teams = [lowering.team()] if layout.rules.winner.team else []
        self.score, self.rows, self.metrics = len(board.measures), len(rows), len(metrics) + len(teams)
        board.measures += [lowering.score(), *rows, *metrics, *teams]
        self.counts_at_the_end = list(map(int, Banking(layout.rules).counts_at_the_end))
        self.seat_codes, self.seat_strengths = [0] * self.players, [0] * self.players
        self.first_value = SCORES + self.players + len(course.round_endings)
        self.width = self.first_value + (self.rows + self.metrics) * self.players
        # The most games in one call. The quickest games take more, to spread what the host spends on each call.
        is_quick = set(self.codes) == {RANDOM} and not forks
        self.room = max(_FEWEST_RECORDS, is_quick * _RECORDED_NUMBERS // self.width)
        self.records = [0] * (self.room * self.width)
        self.forks: Forks | NoForks = NoForks()
        if forks:
            seated = self.seat_codes, self.seat_strengths
            self.forks = Forks(board, lowering, catalogue, self.watcher, self.bots, seated, self.room)
        self.has_forks, self.only_random = forks, set(self.codes) == {RANDOM}
        self.window = [0, 2**31 - 1]  # the decisions of a game at which choices are counted
        self.random = self.bots if isinstance(self.bots, RandomBots) else self.bots.random
        self.in_detail, self.has_order = True, not all(self.sealed)
        self.first_game = [0]  # the number in the whole run of the next call's first
        self.count_from = self.count_until = 0
        self.leaders = [0] * _MOST_ROUNDS  # by how many rounds had been played
        self.decisions = self.offered = self.forced = self.starter = self.measured = self.leading = self.changes = 0
        # A score may be undefined in mid-game, or a row at the end, though the rules never ask for it then. The first
        # such failure loses the game in play, so it is replayed; from then on the board is saved before measuring.
        self.saves_first = self.must_replay = 0

    def games(self, first_seed: Seed, count: int, limit: int, turn: int, step: int) -> int:
        """Plays games on successive seeds. The bots are rotated by `turn` seats, and `step` more each game.

        Gives how many were played, which is fewer if a rule fails.
        """
        self._clear()
        number = 0
        while number < count:
            seed = later_seed(first_seed, number)
            game = self.first_game[0] + number
            self.in_detail = not self.only_random or game < ALL_COUNTED or game % THEN_ONE_IN == 0
            self.begin(seed)
            self.forks.begin(seed)
            for seat in range(0 if self.only_random else self.players):
                bot = (seat - turn - number * step) % self.players
                self.seat_codes[seat] = self.codes[bot]
                self.seat_strengths[seat] = self.strengths[bot]
            if self.only_random and not self.in_detail:
                self._play_out(limit)
            while self.moves.waiting() != 0 and self.decisions < limit and not self.board.failed():
                player = self.moves.asked()
                pick = self.bots.choose(player, self.seat_codes[player], self.seat_strengths[player])
                self.forks.note(player, pick)
                self.play(player, pick)
            if self.record(number) and self._fork(number, limit):
                number += 1
            elif self.must_replay != 0:
                self.saves_first = 1
            else:
                return number
        return count

    def _play_out(self, limit: int) -> None:
        """What `play` comes to in a game that is not followed in detail."""
        decisions = 0
        offered = 0
        forced = 0
        starter = -1
        while decisions < limit and self.moves.waiting() != 0 and not self.board.failed():
            player = self.moves.asked()
            count = self.moves.count(player)
            decisions += 1
            offered += count
            forced += int(count == 1)
            if self.has_order and starter < 0 and self._shows_starter(self.moves.site(), decisions):
                starter = player
            self.board.answer(player, self.random.among(player, count))
        self.decisions = decisions
        self.offered = offered
        self.forced = forced
        self.starter = starter

    def _shows_starter(self, site: int, decisions: int) -> bool:
        return self.sealed[site] == 0 and (decisions == 1 or self.regular[site] != 0)

    def _fork(self, number: int, limit: int) -> bool:
        if not self.has_forks:
            return True
        self.course.count(False)
        is_sound = self.forks.play(number, limit)
        self.course.count(True)
        return is_sound

    def _clear(self) -> None:
        self.choices.clear_sums()
        for outcome in range(OUTCOMES):
            self.samples[outcome] = 0.0
        self.course.forget()

    def prepare(self) -> None:
        """Comes before games that the host plays move by move, with `begin`, `play` and `record`."""
        self._clear()
        self.saves_first = 1

    def begin(self, seed: Seed) -> None:
        self.board.reset()
        self.board.reseed(seed)
        self.watcher.begin()
        self.course.begin(self.in_detail)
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
        self.count_from = self.window[0]
        self.count_until = self.window[1] if self.in_detail else 0
        self.board.watch(True)
        self.watcher.run(0)

    def play(self, player: int, pick: int) -> None:
        site = self.moves.site()
        listed = self.moves.listed(player)
        count = listed + self.moves.may_stop(player)
        self.decisions += 1
        self.offered += count
        self.forced += int(count == 1)
        if self.count_from < self.decisions <= self.count_until and count > 1:
            self.choices.count_decision(site, self.moves.stride[site], player, listed, count, pick)
        if self.starter < 0 and self._shows_starter(site, self.decisions):
            self.starter = player
        self.watcher.answer(player, pick)
        if self.in_detail and self.course.rounds > self.measured and not self.board.failed():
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
        if self.in_detail:
            self._save_before_measuring()
            self._measure(at, 0, self.rows)
            self.records[at + HAS_ROWS] = int(self._measured_safely())
            self.records[at + IN_DETAIL] = 1
        self._measure(at, self.rows, self.rows + self.metrics)
        if self.board.failed():
            return False
        winners = self.board.cell(self.winners_cell)
        if self.in_detail:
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
            is_row = value < self.rows
            for player in range(self.players):
                total = int(self.course.totals[value * self.players + player]) if self.course.banks and is_row else 0
                if not is_row or self.counts_at_the_end[value] != 0:
                    total += self.board.measure(self.score + 1 + value, player)
                self.records[place + player] = max(-2147483648, min(2147483647, total))
