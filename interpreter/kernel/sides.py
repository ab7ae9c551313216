"""Who plays with whom, and how a game went for each of them."""

from __future__ import annotations

from dsl.builtins import Builtin
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model.rules import Rules
from interpreter.kernel.board import Board
from interpreter.lowering import Lowering


def is_cooperative(rules: Rules, players: int) -> bool:
    """Whether the rules make everyone win or lose together, as a lone player always does."""
    winner = rules.winner
    if players == 1 or (winner.team and not _is_personal(winner.team)):
        return True
    deciding = [ranking.key for ranking in winner.rankings] + ([winner.condition] if winner.condition else [])
    steps = (step for procedure in rules.procedures for step in s.walk(procedure.steps))
    named = [step.players for step in steps if isinstance(step, s.Win)]
    deciding = deciding or ([winner.payoff] if winner.payoff else [])
    return bool(deciding or named) and not any(map(_is_personal, deciding)) and all(map(_is_all_or_none, named))


def _is_personal(expr: x.Expr) -> bool:
    return any(
        isinstance(part, x.Me)
        or (isinstance(part, x.Use) and part.player is None and part.definition.uses_me)
        or (isinstance(part, x.Call) and part.builtin is Builtin.OTHERS)
        for part in expr.walk()
    )


def _is_all_or_none(players: x.Expr) -> bool:
    if isinstance(players, x.Conditional):
        return _is_all_or_none(players.then) and _is_all_or_none(players.otherwise)
    if isinstance(players, x.ListOf):
        return all(isinstance(item, x.Literal) and item.value < 0 for item in players.items)
    return isinstance(players, x.Call) and players.builtin is Builtin.PLAYERS


def is_for_payoff(rules: Rules) -> bool:
    """Whether a payoff is all that there is to play for, as in poker, so that coming first is worth nothing more."""
    winner = rules.winner
    return bool(winner.payoff and not winner.rankings and not winner.condition)


def score_direction(rules: Rules) -> int:
    """1 where a high score is good, and -1 where a low one is."""
    winner = rules.winner
    return 1 if winner.payoff or not winner.rankings or winner.rankings[0].highest else -1


class Sides:
    """After `read`, has each seat's result. A side is a team, a lone player, or in a co-operative game everyone."""

    def __init__(self, board: Board, lowering: Lowering) -> None:
        layout = board.program.layout
        self.board, self.players, self.direction = board, layout.players, score_direction(layout.rules)
        self.together = is_cooperative(layout.rules, layout.players)
        self.has_teams = layout.rules.winner.team is not None and not self.together
        self.over_cell, self.winners_cell, self.scores_cell = layout.over.base, layout.winners.base, layout.scores.base
        self.score, self.team = len(board.measures), len(board.measures) + 1
        board.measures += [lowering.score(), lowering.team()]
        self.side = [0 if self.together else seat for seat in range(layout.players)]  # the first seat of each one's
        self.shares = [0.0] * layout.players  # of the win, for the seat's whole side
        self.leads = [0.0] * layout.players  # the side's mean score less that of the rest, higher being better
        self._teams, self._scores = [0] * layout.players, [0] * layout.players

    def find(self) -> None:
        for player in range(self.players if self.has_teams else 0):
            self._teams[player] = self.board.measure(self.team, player)
            first = 0
            while self._teams[first] != self._teams[player]:
                first += 1
            self.side[player] = first

    def read(self) -> None:
        """Nobody has won a game that is not over, and its scores are those so far. The board may be left failed."""
        self.find()
        is_over = self.board.cell(self.over_cell) != 0
        winners = self.board.cell(self.winners_cell) if is_over else 0
        winning = 0
        for player in range(self.players):
            winning |= (winners >> player & 1) << self.side[player]
            self._scores[player] = (
                self.board.cell(self.scores_cell + player) if is_over else self.board.measure(self.score, player)
            )
        for player in range(self.players):
            self.shares[player] = float(winning >> self.side[player] & 1) / float(max(1, winning.bit_count()))
            partners = 0
            ours = 0
            theirs = 0
            for other in range(self.players):
                if self.side[other] == self.side[player]:
                    partners += 1
                    ours += self._scores[other]
                else:
                    theirs += self._scores[other]
            lead = float(ours) / float(partners) - float(theirs) / float(max(1, self.players - partners))
            self.leads[player] = lead * float(self.direction)
