"""Many games, each of which takes one action at a step. They take turns on one board."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from interpreter.chance import Dice, Seed
from interpreter.kernel.board import STEP, Board
from interpreter.kernel.bots import RANDOM, Bots, RandomBots
from interpreter.kernel.moves import Moves
from interpreter.kernel.observer import Observer
from interpreter.kernel.rl.actions import NONE, Actions, Alphabet
from interpreter.kernel.rl.observations import Observations
from interpreter.kernel.rl.rewards import Rewards
from interpreter.kernel.rl.shelves import ObserverShelf, Shelf
from interpreter.kernel.vectors import add_single, clear, zeros

if TYPE_CHECKING:
    from interpreter.play.compiled import Compiled

FINE, ILLEGAL, RULE_FAILED, NEVER_ASKED = range(4)
GOING_ON, OVER, TRUNCATED = range(3)
MOST_SKIPPED = 10_000  # deals in a row that end before a learner is asked
_SEEDS_STREAM = 1 << 21
_LOW_HALF = (1 << 32) - 1


class Seeds:
    """The seeds of the games that follow one another at a table."""

    def __init__(self) -> None:
        self.dice = Dice()

    def nth(self, first: Seed, number: int) -> Seed:
        if number == 0:
            return first
        self.dice.seed(first, _SEEDS_STREAM)
        self.dice.skip(2 * (number - 1))
        return self.dice.below(1 << 31) << 31 | self.dice.below(1 << 31)


class Plan(NamedTuple):
    size: int
    pays_scores: bool
    max_moves: int
    history: int
    codes: list[int]  # of the bot in each seat, or NONE for a learner
    strengths: list[int]
    policies: int
    last_seat: int  # whose observation of a finished game is kept, after the others; or NONE
    replaces: bool


class Tables:
    def __init__(self, board: Board, compiled: Compiled, plan: Plan) -> None:
        size, self.players = plan.size, compiled.players
        self.board, self.moves, self.size, self.max_moves = board, Moves(board), size, plan.max_moves
        self.actions, self.last_seat = Actions(board, Alphabet(compiled), size), plan.last_seat
        rows = size if plan.last_seat == NONE else 2 * size
        self.observations = Observations(board, compiled, self.actions, plan.history, rows)
        self.rewards, self.seeds = Rewards(board, plan.pays_scores), Seeds()
        self.first_snapshot = board.snapshots
        board.snapshots += size
        self.codes, self.strengths = plan.codes, plan.strengths
        self.has_bots = any(code != NONE for code in plan.codes)
        thinkers = [seat for seat, code in enumerate(plan.codes) if code not in (NONE, RANDOM)]
        self.has_thinkers = bool(thinkers)
        self.bots: Bots | RandomBots = RandomBots(board)
        words, made = self.bots.words, [0] * self.players
        if thinkers:
            seats = range(thinkers[-1] + 1) if thinkers[1:] else thinkers
            board.watcher = self.observer = Observer(board, compiled.secrecy(False), compiled.wording, seats)
            self.bots = Bots(board, self.observer, compiled.lowering, compiled.invariants, plan.policies)
            words, made = self.bots.random.words, self.bots.made
            self.minds = ObserverShelf(board, self.observer, size)
        self.shelf = Shelf([*self.observations.knowledge.memory, self.actions.so_far], size)
        self.luck = Shelf([words, made], size if self.has_bots else 0)
        # By game. The host writes the first two.
        self.first_seeds, self.chosen = zeros(2 * size), zeros(size)  # A seed is its upper half, then its lower.
        self.deals, self.played, self.asked, self.endings = (zeros(size) for _ in range(4))
        self.paid = zeros(size * self.players, "f")
        self.at_fault, self.replaces = [0], plan.replaces

    def seed_of(self, game: int) -> Seed:
        first: int = self.first_seeds[2 * game] << 32 | self.first_seeds[2 * game + 1] & _LOW_HALF
        return self.seeds.nth(first, self.deals[game])

    def reset(self, afresh: bool) -> int:
        """Deals each table its next game, or else its first."""
        clear(self.paid, 0, self.size * self.players)
        for game in range(self.size):
            self.at_fault[0] = game
            self.endings[game] = GOING_ON
            if afresh:
                self.deals[game] = -1
            trouble = self._deal(game)
            if trouble != FINE:
                return trouble
            self._put_away(game)
        return FINE

    def step(self) -> int:
        for game in range(self.size):
            if self.replaces:
                self.chosen[game] = self.actions.next_allowed(game, self.chosen[game])
            if not self.actions.allows(game, self.chosen[game]):
                self.at_fault[0] = game
                return ILLEGAL
        clear(self.paid, 0, self.size * self.players)
        for game in range(self.size):
            self._take_out(game)
            trouble = self._act(game)
            if trouble != FINE:
                self.at_fault[0] = game
                return trouble
            self._put_away(game)
        return FINE

    def _take_out(self, game: int) -> None:
        if self.has_bots:
            self.bots.begin(self.seed_of(game))
            self.luck.fetch(game)
        if self.has_thinkers:
            self.minds.fetch(game)
        self.shelf.fetch(game)
        self.board.load(self.first_snapshot + game)

    def _put_away(self, game: int) -> None:
        player = self.moves.asked()
        self.asked[game] = player
        self.actions.offer(player, game)
        self.observations.write(player, game)
        self.board.save(self.first_snapshot + game)
        self.shelf.keep(game)
        if self.has_bots:
            self.luck.keep(game)
        if self.has_thinkers:
            self.minds.keep(game)

    def _act(self, game: int) -> int:
        player = self.moves.asked()
        move = self.actions.take(player, game, self.chosen[game])
        self.endings[game] = GOING_ON
        if move == NONE:
            return FINE
        self._play(game, player, move)
        self._let_bots_play(game)
        if self.board.failed():
            return RULE_FAILED
        if self._goes_on(game):
            return FINE
        self.endings[game] = OVER if self.moves.waiting() == 0 else TRUNCATED
        for seat in range(self.players if self.moves.waiting() == 0 else 0):
            add_single(self.paid, game * self.players + seat, self.rewards.paid(seat))
        if self.last_seat != NONE:
            self.observations.write(self.last_seat, self.size + game)
        return self._deal(game)

    def _goes_on(self, game: int) -> bool:
        return self.moves.waiting() != 0 and self.played[game] < self.max_moves and not self.board.failed()

    def _play(self, game: int, player: int, move: int) -> None:
        if self.has_thinkers:  # A board tells one watcher at a time, and a move is nothing beside a thought.
            self.board.save(STEP)
            self.board.watch(True)
            self.observer.answer(player, move)
            self.board.load(STEP)
        self.board.look_on()
        self.board.answer(player, move)
        self.played[game] += 1

    def _let_bots_play(self, game: int) -> None:
        if self.has_bots:
            while self._goes_on(game) and self.codes[self.moves.asked()] != NONE:
                player = self.moves.asked()
                self._play(game, player, self.bots.choose(player, self.codes[player], self.strengths[player]))

    def _deal(self, game: int) -> int:
        for _ in range(MOST_SKIPPED):
            self.deals[game] += 1
            self.played[game] = 0
            self._start(self.seed_of(game))
            self._let_bots_play(game)
            if self.board.failed():
                return RULE_FAILED
            if self._goes_on(game):
                return FINE
        return NEVER_ASKED

    def _start(self, seed: Seed) -> None:
        if self.has_bots:
            self.bots.begin(seed)
        if self.has_thinkers:
            self.board.reset()
            self.board.reseed(seed)
            self.board.watch(True)
            self.observer.begin()
            self.observer.run(0)
        self.board.reset()
        self.board.reseed(seed)
        self.observations.begin(True)
        self.board.look_on()
        self.board.run(0)
