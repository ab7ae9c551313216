"""The built-in bots. They try moves only in sampled worlds, so a choice depends on nothing that its seat cannot see."""

from __future__ import annotations

import math
from collections.abc import Sequence

from interpreter.chance import Dice, Seed
from interpreter.kernel.board import TRUTH, WORLD, Board
from interpreter.kernel.lookahead import Lookahead
from interpreter.kernel.moves import Moves
from interpreter.kernel.observer import Observer
from interpreter.kernel.random_bot import RandomBot
from interpreter.kernel.sampler import Sampler
from interpreter.kernel.trained.player import MOST_MOVES, NoPlayer, Player
from interpreter.kernel.worlds import NOW
from interpreter.lowering import Lowering, ir

RANDOM, GREEDY, SEARCH, TRAINED = range(4)
MOST_CANDIDATES = 256  # of more moves than this, a random selection is weighed
_FIRST_DECISION_STREAM = 1 << 32  # each decision of each seat has a stream of its own
_USES_OF_A_REPLAY = 4  # It costs far more than a deal, so it serves several times with other luck.
_GREEDY_TRIALS, _GREEDY_WORLDS = 16, 8


class RandomBots(RandomBot):
    """Stands in for `Bots` when every seat is random, which spares compiling the sampler."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.allowed = [0] * ((board.program.layout.options.capacity or 0) + 1)

    def choose(self, player: int, code: int, strength: int) -> int:
        return self.pick(player)

    def choose_among(self, player: int, code: int, strength: int, count: int) -> int:
        self.pick(player)
        self.dice.seed(self.words[player], _FIRST_DECISION_STREAM)
        return self.allowed[self.dice.below(count)]

    def skip(self, player: int, code: int) -> None:
        self.pick(player)


class Bots:
    """Any bot but `RANDOM` needs the observer to be up to date, with a book for each seat or one for the seat asked.

    If the observer is the board's watcher, the board is watched again after thinking.
    """

    def __init__(
        self,
        board: Board,
        observer: Observer,
        lowering: Lowering,
        invariants: Sequence[ir.Function],
        policies: int = 0,
        spare: int = 0,
    ) -> None:
        self.board, self.moves, self.observer, self.watched = board, Moves(board), observer, board.watcher is observer
        self.sampler = Sampler(board, observer, invariants)
        self.lookahead = Lookahead(board, lowering)
        self.random, self.dice = RandomBots(board), Dice()
        self.players = board.program.layout.players
        self.seed = 0
        self.made = [0] * self.players  # decisions so far
        self.worlds = 0  # used for this decision
        # The moves still in the running come first, with their sums over the worlds so far.
        self.candidates = [0] * MOST_CANDIDATES
        self.leads, self.wins = [0.0] * MOST_CANDIDATES, [0.0] * MOST_CANDIDATES
        self.remaining = self.trials = 0
        self.lead_sum = self.lead_squares = 0.0
        self.player: Player | NoPlayer = NoPlayer()
        if policies:
            self.player = Player(board, observer.ledger, lowering, self.dice, self.candidates, policies, spare)
        self.allowed = self.random.allowed  # for `choose_among`
        self.is_limited = False

    def begin(self, seed: Seed) -> None:
        """Call at the start of each game."""
        self.seed = seed
        self.random.begin(seed)
        for player in range(self.players):
            self.made[player] = 0

    def keep(self, snapshot: int) -> None:
        """Lets a host that does the observing hand over the observer's checkpoints."""
        self.board.save(snapshot)

    def choose(self, player: int, code: int, strength: int) -> int:
        """The number of the move that a bot makes for a player who is being asked. The board is left as it was.

        `strength` is the playouts of `search`, or the number of a `trained` bot's policy.
        """
        if code == RANDOM:
            return self.random.pick(player)
        count = self.moves.count(player)
        self.made[player] += 1
        return 0 if count == 1 else self._think(player, code, strength, count)

    def choose_among(self, player: int, code: int, strength: int, count: int) -> int:
        """As `choose`, among the first `count` moves in `allowed`."""
        if code == RANDOM:
            return self.random.choose_among(player, code, strength, count)
        self.made[player] += 1
        if count == 1:
            return self.allowed[0]
        self.is_limited = True
        move = self._think(player, code, strength, count)
        self.is_limited = False
        return move

    def skip(self, player: int, code: int) -> None:
        """Uses up the luck of one decision, as `choose` would."""
        if code == RANDOM:
            self.random.pick(player)
        else:
            self.made[player] += 1

    def _think(self, player: int, code: int, strength: int, count: int) -> int:
        made = self.made[player] - 1
        self.dice.seed(self.seed, _FIRST_DECISION_STREAM + made * self.players + player)
        self.worlds = 0
        self.board.watch(False)
        book = min(player, self.observer.books - 1)
        self.sampler.prepare(book, True)
        best = 0
        if code == TRAINED:
            self._draw_candidates(count, MOST_MOVES)
            if self.sampler.draw(self.dice.below(1 << 31)):
                self.board.save(WORLD)
                self.observer.open(book)
                best = self.player.choose(player, strength, made, self.remaining)
        elif code == GREEDY:
            self._draw_candidates(count, MOST_CANDIDATES)
            self._try_all(player, max(1, min(_GREEDY_WORLDS, _GREEDY_TRIALS // count)), False)
            self._keep(1)
        else:
            self._draw_candidates(count, max(2, min(MOST_CANDIDATES, strength)))
            self._halve(player, strength)
        self.board.load(TRUTH)
        self.board.watch(self.watched)
        return self.candidates[best]

    def _draw_candidates(self, count: int, most: int) -> None:
        """Draws candidates in a random order, which is what breaks ties."""
        self.remaining = min(count, most)
        self.trials = 0
        self.lead_sum = 0.0
        self.lead_squares = 0.0
        for move in range(count):
            at = self.dice.below(move + 1)
            if move < self.remaining:
                self.candidates[move] = self.candidates[at]
                self.leads[move] = 0.0
                self.wins[move] = 0.0
            if at < self.remaining:
                self.candidates[at] = self.allowed[move] if self.is_limited else move

    def _halve(self, player: int, playouts: int) -> None:
        """Successive halving: each stage has an equal share of the playouts, and drops the worse half of the moves."""
        while self.remaining > 1:
            stages = (self.remaining - 1).bit_length()
            worlds = max(
                playouts // stages // self.remaining, 1 if playouts >= self.remaining or self.trials == 0 else 0
            )
            playouts = max(0, playouts - worlds * self.remaining)
            self._try_all(player, worlds, True)
            self._keep((self.remaining + 1) // 2)

    def _try_all(self, player: int, worlds: int, far: bool) -> None:
        """Every move meets the same worlds and the same luck, so that few are needed to tell the moves apart."""
        for _ in range(worlds):
            if self.worlds % _USES_OF_A_REPLAY != 0 and self.sampler.origin[0] != NOW:
                self.board.load(WORLD)
                self.board.reseed(self.dice.below(1 << 31))
            elif not self.sampler.draw(self.dice.below(1 << 31)):
                return  # It has tried all that it can, so asking again would only waste time.
            self.worlds += 1
            self.board.save(WORLD)
            luck = self.dice.below(1 << 31)
            for at in range(self.remaining):
                if at > 0:
                    self.board.load(WORLD)
                self.lookahead.trial(player, self.candidates[at], luck, far)
                lead = self.lookahead.lead
                self.leads[at] += lead
                self.wins[at] += self.lookahead.win
                self.lead_sum += lead
                self.lead_squares += lead * lead
                self.trials += 1

    def _keep(self, best: int) -> None:
        """Moves the best candidates to the front, and drops the rest."""
        # A game's points have no known scale, so a win is priced by how much the leads vary.
        trials = float(max(1, self.trials))
        mean = self.lead_sum / trials
        price = self.lookahead.win_weight * (1.0 + math.sqrt(max(0.0, self.lead_squares / trials - mean * mean)))
        for at in range(best):
            top = at
            for other in range(at + 1, self.remaining):
                if self.leads[other] + price * self.wins[other] > self.leads[top] + price * self.wins[top]:
                    top = other
            self._swap(at, top)
        self.remaining = best

    def _swap(self, one: int, other: int) -> None:
        move = self.candidates[one]
        lead = self.leads[one]
        win = self.wins[one]
        self.candidates[one] = self.candidates[other]
        self.leads[one] = self.leads[other]
        self.wins[one] = self.wins[other]
        self.candidates[other] = move
        self.leads[other] = lead
        self.wins[other] = win
