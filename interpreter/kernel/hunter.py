"""Random play that checks the invariants at every decision, and notes which rules and cards it reaches."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.chance import Seed
from interpreter.kernel.board import STEP, Board, Watcher
from interpreter.kernel.moves import Moves
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.kernel.random_bot import RandomBot
from interpreter.lowering import ir

GOING, ENDED, RULE_FAILED, CHECK_FAILED, BROKEN = range(5)
MADE, INVARIANT = range(2)  # places in `facts`
_AURA_MOVES = 3  # from one look for modifiers at work to the next


class Hunter(Watcher):
    """One game at a time. Each entry gives the game's status. `play_to` lets a host check the time between moves."""

    def __init__(
        self,
        board: Board,
        invariants: Sequence[ir.Function],
        for_each_player: Sequence[bool],
        auras: Sequence[ir.Function],
    ) -> None:
        layout = board.program.layout
        self.board, self.moves, self.bot = board, Moves(board), RandomBot(board)
        self.players, self.face_of = layout.players, layout.face_of
        self.first_invariant, self.invariants = len(board.measures), len(invariants)
        self.checked_for = [layout.players if each else 1 for each in for_each_player]  # so many players
        board.measures += invariants
        self.first_aura, self.auras, self.aura_applied = len(board.measures), len(auras), [0] * len(auras)
        board.measures += auras
        board.watcher = self
        self.game = 0
        self.facts = [0] * 2
        self.picks = [0] * MOVE_LIMIT
        self.first_passed = [0] * len(board.program.marks)  # the number of the first game to pass each mark, or 0
        self.was_moved = [0] * len(layout.faces)

    def passed(self, mark: int) -> None:
        if self.first_passed[mark] == 0:
            self.first_passed[mark] = self.game

    def moving(self, cards: Sequence[int], to: int, how: int, pick: int, share: int, under: int, actor: int) -> None:
        for card in cards:
            if self.board.where(card) != to:
                self.was_moved[self.face_of[card]] = 1

    def begin(self, seed: Seed, game: int) -> int:
        """Starts a game as random bots would play it. `game` is its number from 1, or 0 to note nothing."""
        self.game = game
        self.facts[MADE] = 0
        self.board.reset()
        self.board.reseed(seed)
        self.bot.begin(seed)
        self.board.watch(game != 0)
        self.board.run(0)
        return self._status()

    def follow(self, seed: Seed, count: int, then_seed: Seed) -> int:
        """Starts a game and makes the first `count` of `picks`, each wrapped round to fit the moves on offer."""
        status = self.begin(seed, 0)
        while status == GOING and self.facts[MADE] < count:
            player = self.moves.asked()
            status = self._answer(player, self.picks[self.facts[MADE]] % self.moves.count(player))
        self.bot.begin(then_seed)
        return status

    def play_to(self, made: int) -> int:
        """Goes on at random until so many moves have been made in all, which is at most the move limit."""
        status = GOING
        while status == GOING and self.facts[MADE] < made:
            player = self.moves.asked()
            status = self._answer(player, self.bot.pick(player))
        return status

    def _answer(self, player: int, pick: int) -> int:
        self.picks[self.facts[MADE]] = pick
        self.facts[MADE] += 1
        self.board.answer(player, pick)
        return self._status()

    def _status(self) -> int:
        if self.board.failed():
            return RULE_FAILED
        if self.moves.waiting() == 0:
            return ENDED
        for invariant in range(self.invariants):
            for player in range(self.checked_for[invariant]):
                if self.board.measure(self.first_invariant + invariant, player) == 0:
                    self.facts[INVARIANT] = invariant
                    return CHECK_FAILED if self.board.failed() else BROKEN
        if self.auras > 0 and self.game != 0 and self.facts[MADE] % _AURA_MOVES == 0:
            self._note_auras()
        return GOING

    def _note_auras(self) -> None:
        """They are tried on every card, which play may never do. So a failure here is no fault."""
        for aura in range(self.auras):
            if not self.aura_applied[aura]:
                self.board.save(STEP)
                for player in range(self.players):
                    self.aura_applied[aura] |= self.board.measure(self.first_aura + aura, player)
                if self.board.failed():
                    self.board.load(STEP)
