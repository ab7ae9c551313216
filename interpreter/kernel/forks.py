"""Measures what options are worth: a game is played again from one decision on, with the other answer there."""

from __future__ import annotations

from interpreter.chance import Dice, Seed
from interpreter.kernel.board import Board
from interpreter.kernel.bots import Bots, RandomBots
from interpreter.kernel.choices import whole_win
from interpreter.kernel.course import CourseObserver, CourseWatcher
from interpreter.kernel.moves import Moves
from interpreter.kernel.options import NONE, Catalogue, Options
from interpreter.kernel.sides import Sides
from interpreter.lowering import Lowering

# A fork is written down as its option, how many decisions it stands for, and what taking the option gained.
OPTION, WEIGHT, WINS, LEAD, FIELDS = range(5)
MOST_FORKS = 12  # of one game
LEAD_PARTS = 12  # of a point
_MOST_DECISIONS = 1 << 15  # at which a game may be forked
_STREAM = 2


class NoForks:
    def begin(self, seed: Seed) -> None:
        """It stands in for `Forks`, and does nothing."""

    def note(self, player: int, pick: int) -> None:
        """Nor here."""

    def play(self, number: int, limit: int) -> bool:
        return True


class Forks:
    """The game as it was played is one branch of each fork, so a fork costs one more.

    Each option is forked at one of the decisions that offered it, and weighed by how many did. Without that weight,
    options would be judged mostly by the games in which they came up seldom.
    """

    def __init__(
        self,
        board: Board,
        lowering: Lowering,
        catalogue: Catalogue,
        watcher: CourseWatcher | CourseObserver,
        bots: Bots | RandomBots,
        seated: tuple[list[int], list[int]],
        games: int,
    ) -> None:
        self.board, self.moves, self.watcher, self.bots, self.dice = board, Moves(board), watcher, bots, Dice()
        self.options, self.sides = Options(board, catalogue), Sides(board, lowering)
        self.codes, self.strengths = seated
        self.players, count = board.program.layout.players, len(catalogue.options)
        self.whole_win = whole_win(self.players)
        self.picks = [0] * _MOST_DECISIONS
        self.offers, self.last_offered, self.forked_at = [0] * count, [0] * count, [0] * count
        self.offered = [0] * count
        self.shares, self.leads = [0.0] * self.players, [0.0] * self.players
        self.records = [0] * (games * MOST_FORKS * FIELDS)
        self.seed = self.decisions = self.offered_count = self.chooser = self.was_taken = 0

    def begin(self, seed: Seed) -> None:
        for at in range(self.offered_count):
            self.offers[self.offered[at]] = 0
            self.last_offered[self.offered[at]] = 0
        self.offered_count = 0
        self.decisions = 0
        self.seed = seed
        self.dice.seed(seed, _STREAM)

    def note(self, player: int, pick: int) -> None:
        """Call before each move of the game."""
        if self.decisions == _MOST_DECISIONS:
            return
        self.picks[self.decisions] = pick
        self.decisions += 1
        site = self.moves.site()
        picked = self.options.of_move(site, player, pick)
        for move in range(self.moves.count(player)):
            option = self.options.of_move(site, player, move)
            if option != picked:
                self._offer(option)
                self._offer(picked)

    def _offer(self, option: int) -> None:
        if option == NONE or self.last_offered[option] == self.decisions:
            return
        self.last_offered[option] = self.decisions
        if self.offers[option] == 0:
            self.offered[self.offered_count] = option
            self.offered_count += 1
        self.offers[option] += 1
        if self.dice.below(self.offers[option]) == 0:
            self.forked_at[option] = self.decisions - 1

    def play(self, number: int, limit: int) -> bool:
        """Forks the game that has just been played. False if a rule fails in a fork."""
        self.sides.read()
        for player in range(self.players):
            self.shares[player] = self.sides.shares[player]
            self.leads[player] = self.sides.leads[player]
        count = self.offered_count
        for fork in range(MOST_FORKS):
            at = (number * MOST_FORKS + fork) * FIELDS
            self.records[at + WEIGHT] = 0
            if fork < count:
                drawn = fork + self.dice.below(count - fork)
                option = self.offered[drawn]
                self.offered[drawn] = self.offered[fork]
                self.offered[fork] = option
                self._fork(option, limit)
                if self.board.failed():
                    return False
                self.sides.read()
                sign = float(2 * self.was_taken - 1)
                wins = sign * (self.shares[self.chooser] - self.sides.shares[self.chooser])
                lead = sign * (self.leads[self.chooser] - self.sides.leads[self.chooser])
                self.records[at + OPTION] = option
                self.records[at + WEIGHT] = self.offers[option] * max(count, MOST_FORKS)
                self.records[at + WINS] = self._rounded(wins * float(self.whole_win))
                self.records[at + LEAD] = self._rounded(lead * float(LEAD_PARTS))
        return True

    def _rounded(self, number: float) -> int:
        return max(-2147483647, min(2147483647, int(number + (0.5 if number > 0.0 else -0.5))))

    def _fork(self, option: int, limit: int) -> None:
        """Chance and the bots' luck run on as they did, so the branches differ only by what follows from the move."""
        self.board.reset()
        self.board.reseed(self.seed)
        self.watcher.begin()
        self.bots.begin(self.seed)
        self.board.watch(True)
        self.watcher.run(0)
        made = self.forked_at[option]
        for earlier in range(made):
            player = self.moves.asked()
            self.bots.skip(player, self.codes[player])
            self.watcher.answer(player, self.picks[earlier])
        player = self.moves.asked()
        site = self.moves.site()
        self.chooser = player
        self.was_taken = int(self.options.of_move(site, player, self.picks[made]) == option)
        count = 0
        for move in range(self.moves.count(player)):
            if int(self.options.of_move(site, player, move) == option) != self.was_taken:
                self.bots.allowed[count] = move
                count += 1
        self.watcher.answer(player, self.bots.choose_among(player, self.codes[player], self.strengths[player], count))
        made += 1
        while self.moves.waiting() != 0 and made < limit and not self.board.failed():
            player = self.moves.asked()
            self.watcher.answer(player, self.bots.choose(player, self.codes[player], self.strengths[player]))
            made += 1
