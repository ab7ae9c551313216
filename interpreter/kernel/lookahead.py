"""Plays a move out in a sampled world, and says how well it went."""

from __future__ import annotations

from interpreter.chance import Dice
from interpreter.kernel.board import STEP, Board
from interpreter.kernel.moves import Moves
from interpreter.kernel.random_bot import RandomMoves
from interpreter.kernel.sides import is_for_payoff
from interpreter.lowering import Lowering

_MOST_GREEDY_TRIES = 12
_MOST_FOLLOW_UPS = 4
_MOST_REPLIES = 12  # for each player
_MOST_PLAYOUT_MOVES = 400
_GREEDY_TURNS = 2
_NEAR_WEIGHT = 0.3
_RIVALRY = 0.9375  # under 1, so that players who all share one score still want it high


class Lookahead:
    def __init__(self, board: Board, lowering: Lowering) -> None:
        layout = board.program.layout
        rule = layout.rules.winner
        self.board, self.moves, self.dice = board, Moves(board), Dice()
        self.random = RandomMoves(board, self.dice)
        self.players = layout.players
        self.horizons_cell, self.winners_cell = layout.horizons.base, layout.winners.base
        self.estimate, self.team = len(board.measures), len(board.measures) + 1
        board.measures += [lowering.estimate(), lowering.team()]
        self.win_weight = 0.0 if is_for_payoff(layout.rules) else 2.0
        self.has_teams = rule.team is not None
        self.horizons = 0
        self.lead = self.win = 0.0  # how the last trial ended
        # Random play to the horizon is unbiased but noisy, so it counts for less where the designer gives an estimate.
        self.far_weight = 0.125 if layout.rules.estimate else 0.375

    def trial(self, player: int, move: int, luck: int, far: bool) -> None:
        """Plays a move and on to the player's next turn; if `far`, two more turns, then randomly to the horizon."""
        self.dice.seed(luck, 0)
        self.horizons = self.board.cell(self.horizons_cell)
        self._play_turn(player, move)
        self.lead = self._lead(player)
        if far and self._goes_on():
            for _ in range(_GREEDY_TURNS):
                if self._goes_on() and self.moves.waiting() >> player & 1:
                    self._play_turn(player, self._greedy_move(player))
            self.lead = _NEAR_WEIGHT * self.lead + (1.0 - _NEAR_WEIGHT - self.far_weight) * self._lead(player)
            self._play_randomly(_MOST_PLAYOUT_MOVES, 0)
            self.lead += self.far_weight * self._lead(player)
        self.win = self._win(player)

    def _play_turn(self, player: int, move: int) -> None:
        """Moves are compared when the player is next asked, so that those which take several decisions are finished."""
        waiting = self.moves.waiting()
        site = self.moves.site()
        self.board.answer(player, move)
        for _ in range(_MOST_FOLLOW_UPS):
            more_picks = self.moves.waiting() == waiting and self.moves.site() == site
            if not self._goes_on() or not (more_picks or self.moves.waiting() == 1 << player):
                break
            alone = self.moves.waiting() == 1 << player
            self.board.answer(player, self._greedy_move(player) if alone else self.random.pick(player))
        self._play_randomly(_MOST_REPLIES * self.players, 1 << player)

    def _play_randomly(self, limit: int, until_asked: int) -> None:
        for _ in range(limit):
            if not self._goes_on() or self.moves.waiting() & until_asked != 0:
                return
            player = self.moves.asked()
            self.board.answer(player, self.random.pick(player))

    def _goes_on(self) -> bool:
        if self.board.failed() or self.moves.waiting() == 0:
            return False
        return self.board.cell(self.horizons_cell) == self.horizons

    def _greedy_move(self, player: int) -> int:
        """The move that gives the greatest lead at once."""
        count = self.moves.count(player)
        best = self.random.pick(player)
        if count > 1:
            self.board.save(STEP)
            first = best
            site = self.moves.site()
            others = self.moves.waiting() & ~(1 << player)
            luck = self.dice.below(1 << 20)
            highest = 0.0
            for number in range(min(count, _MOST_GREEDY_TRIES)):
                move = (first + number) % count
                self.board.answer(player, move)
                self._answer_for_others(site, others, luck)
                value = self._lead(player)
                if number == 0 or value > highest:
                    best = move
                    highest = value
                self.board.load(STEP)
        return best

    def _answer_for_others(self, site: int, others: int, luck: int) -> None:
        """A simultaneous choice has no effect until the others have made theirs."""
        for other in range(self.players):
            if (
                others >> other & 1
                and self._goes_on()
                and self.moves.site() == site
                and self.moves.waiting() >> other & 1
            ):
                self.board.answer(other, (luck >> other) % self.moves.count(other))

    def _side(self, player: int) -> int:
        return self.board.measure(self.team, player) if self.has_teams else player

    def _lead(self, player: int) -> float:
        """The mean estimate of the player's side, less that of the rest. 0 where a rule has failed."""
        side = self._side(player)
        partners = 0
        ours = 0
        theirs = 0
        for other in range(self.players):
            if self._side(other) == side:
                partners += 1
                ours += self.board.measure(self.estimate, other)
            else:
                theirs += self.board.measure(self.estimate, other)
        if self.board.failed():
            return 0.0
        return float(ours) / float(partners) - _RIVALRY * float(theirs) / float(max(1, self.players - partners))

    def _win(self, player: int) -> float:
        """1 for a win, 0 for a loss, and a fair share while the game goes on. A failed rule counts as a loss."""
        if self.board.failed():
            return 0.0
        if self.moves.waiting() != 0:
            return 1.0 / float(max(2, self.players))
        return float(self.board.cell(self.winners_cell) >> player & 1)
