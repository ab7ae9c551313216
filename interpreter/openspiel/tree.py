"""A game's tree, with a node for each action of a player or of chance."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from interpreter.backends.python.board import PythonBoard
from interpreter.batch.settings import Settings
from interpreter.errors import IllegalMove
from interpreter.kernel.rl.actions import NONE, Actions, Alphabet
from interpreter.kernel.rl.observations import Observations
from interpreter.kernel.rl.rewards import Rewards
from interpreter.openspiel.moments import Moment, Undecided
from interpreter.play.backstory import NOBODY, Answer, relive

CHANCE, OVER = -1, -4  # as OpenSpiel numbers them among the players
_FEW_CARDS, _MOST_KEPT = 8, 100_000  # Solvers walk a small tree again and again, so its nodes are kept.


class Sight:
    """Gives observations with so much history."""

    def __init__(self, tree: Tree, history: int) -> None:
        self._board = PythonBoard(tree.compiled.engine)
        actions = Actions(self._board, tree.alphabet, 1)
        self._observations = Observations(self._board, tree.compiled, actions, history, 1)
        self.names = self._observations.entries.names

    def _recall(self, memory: list[list[int]]) -> None:
        for items, values in zip(self._observations.knowledge.memory, memory, strict=True):
            items[:] = values

    def _after(self, moment: Moment, earlier: list[list[int]] | None) -> list[list[int]]:
        self._board.machine = (moment.before.machine if moment.before else moment.compiled.before_play).copy()
        if earlier is None:
            self._observations.begin(True)
        else:
            self._recall(earlier)
        relive(moment.compiled.engine, self._board.machine, moment.answer, self._observations.knowledge)
        return [items[:] for items in self._observations.knowledge.memory]

    def of(self, node: Node, seat: int) -> NDArray[np.float32]:
        if node.moment is None:
            return np.zeros(len(self.names), np.float32)
        self._recall(node.moment.folded(self, self._after))
        self._board.machine, taken = node.moment.machine, node.so_far if seat == node.player else ()
        self._observations.so_far[: 1 + len(taken)] = len(taken), *taken
        self._observations.write(seat, 0)
        return np.frombuffer(self._observations.entries.rows, np.float32).copy()


class Tree:
    """It belongs to one thread."""

    def __init__(self, settings: Settings, pickled: Callable[[list[int]], Any]) -> None:
        self.settings, self.compiled, self.pickled = settings, settings.game.compiled(settings.players), pickled
        self.board, self.alphabet = PythonBoard(self.compiled.engine), Alphabet(self.compiled)
        self.actions, self.rewards = Actions(self.board, self.alphabet, 1), Rewards(self.board, settings.pays_scores)
        self.room = _MOST_KEPT if self.compiled.layout.cards <= _FEW_CARDS else 0
        self._sights: dict[int, Sight] = {}
        self.root = Node(self, None, NONE, None).answered(Answer(NOBODY, 0))

    def sight(self, history: int) -> Sight:
        if history not in self._sights:
            self._sights[history] = Sight(self, history)
        return self._sights[history]


class Node:
    """It never changes once it is made, so copies of a state share it."""

    def __init__(self, tree: Tree, parent: Node | None, action: int, moment: Moment | None) -> None:
        self.tree, self.parent, self.action, self.moment = tree, parent, action, moment
        self.so_far: tuple[int, ...] = ()  # a player's actions towards a move, or the cards that a shuffle has placed
        self.answer, self.undecided = Answer(NOBODY, 0), Undecided((), False)  # the move that waits for chance
        self.player = CHANCE
        self.taken: tuple[str, ...] = parent.taken if parent else ("",) * tree.settings.players  # actions, by seat
        self._children: dict[int, Node] = {}

    def __deepcopy__(self, memo: object) -> Node:
        return self

    def __reduce__(self) -> Any:
        actions, node = [], self
        while node.parent:
            actions.append(node.action)
            node = node.parent
        return self.tree.pickled(actions[::-1])

    def answered(self, answer: Answer) -> Node:
        """Plays a move on this new node, as far as the next real choice."""
        while True:
            try:
                self.moment = Moment(self.tree.compiled, self.moment, answer)
                break
            except Undecided as undecided:
                if undecided.options[1:]:
                    self.answer, self.undecided = answer, undecided.with_traceback(None)
                    return self
                outcome = tuple(undecided.options) if undecided.is_shuffle else 1
                answer = answer._replace(outcomes=(*answer.outcomes, outcome))
        self._set_out()
        moves = self.tree.actions.moves
        self.player = moves.asked() if moves.waiting() and self.moment.moves < self.tree.settings.max_moves else OVER
        return self

    def _set_out(self) -> None:
        assert self.moment
        self.tree.board.machine = self.moment.machine
        self.tree.actions.so_far[: 1 + len(self.so_far)] = len(self.so_far), *self.so_far

    @cached_property
    def legal(self) -> list[int]:
        if self.player == CHANCE:
            return [option for option in self.undecided.options if option not in self.so_far]
        if self.player == OVER:
            return []
        self._set_out()
        self.tree.actions.offer(self.player, 0)
        return [action for action, move in enumerate(self.tree.actions.leads_to) if move]

    @cached_property
    def returns(self) -> list[float]:
        seats = range(self.tree.settings.players)
        if self.player != OVER:
            return [0.0 for _ in seats]
        self._set_out()
        is_cut = self.tree.actions.moves.waiting() != 0
        return [0.0 if is_cut else float(self.tree.rewards.paid(seat)) for seat in seats]

    def child(self, action: int) -> Node:
        if (child := self._children.get(action)) is None:
            if action not in self.legal:
                raise IllegalMove(f"action {action} is not legal now; the legal ones are {self.legal}")
            child = Node(self.tree, self, action, self.moment)
            child = self._after_chance(child) if self.player == CHANCE else self._after_player(child)
            if self.tree.room > 0:
                self.tree.room -= 1
                self._children[action] = child
        return child

    def _after_chance(self, child: Node) -> Node:
        placed, left = (*self.so_far, child.action), [each for each in self.legal if each != child.action]
        if self.undecided.is_shuffle and left[1:]:
            child.so_far, child.answer, child.undecided = placed, self.answer, self.undecided
            return child
        outcome = (*left, *reversed(placed)) if self.undecided.is_shuffle else child.action + 1
        return child.answered(self.answer._replace(outcomes=(*self.answer.outcomes, outcome)))

    def _after_player(self, child: Node) -> Node:
        actions = self.tree.actions
        child.taken = tuple(f"{own} {child.action}" if n == self.player else own for n, own in enumerate(self.taken))
        self._set_out()
        actions.offer(self.player, 0)
        if (pick := actions.take(self.player, 0, child.action)) != NONE:
            return child.answered(Answer(self.player, pick))
        child.player, child.so_far = self.player, tuple(actions.so_far[1 : 1 + actions.so_far[0]])
        return child

    def information(self, seat: int) -> str:
        """Events need not tell a seat which of two like cards it took, so its own actions are added."""
        return (self.moment.key(seat).hex() if self.moment else f"p{seat + 1}") + self.taken[seat]
