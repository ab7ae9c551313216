"""Gives a bot the game as if nobody else had answered the open question yet, so that it cannot matter who was first."""

from __future__ import annotations

from interpreter.play.restoring import from_the_start
from interpreter.play.state import History, State, moves_since


class Openings:
    def __init__(self) -> None:
        self._last: dict[int, State] = {}  # for each seat, the game where its last question opened

    def with_own_answers(self, state: State, player: int) -> State:
        opened = state._history
        for _ in range(state._watch().answers):
            opened = opened and opened[0]
        answers = [move for move, _ in moves_since(state._history, opened)]
        if all(move.player == player for move in answers):
            moment = state.copy()
        else:
            moment = self._opening(state, player, opened)
            for move in answers:
                if move.player == player:
                    moment.play(move)
        return moment

    def _opening(self, state: State, player: int, opened: History) -> State:
        """Plays on from the last, where it can, so that a long game is not replayed for every question."""
        last, history = self._last.get(player), opened
        while last and history is not None and history is not last._history:
            history = history[0]
        if last is None or history is not last._history or last._origin is not state._origin:
            last = from_the_start(state)
        last._advance(opened)
        last._watch()
        last._remember(player)
        self._last[player] = last
        return last.copy()
