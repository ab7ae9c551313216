"""One game for learners, on the Python engine. Both environments are built on it."""

from __future__ import annotations

from typing import Any

import numpy as np

from interpreter.backends.python.board import PythonBoard
from interpreter.batch.settings import Settings
from interpreter.bots import Seats, parse_bots
from interpreter.errors import IllegalMove
from interpreter.kernel.rl.actions import NONE, Actions, Alphabet
from interpreter.kernel.rl.observations import Observations
from interpreter.kernel.rl.rewards import Rewards
from interpreter.play.origins import Start, whole
from interpreter.play.state import State, moves_since


class Table:
    """With `in_order`, the seats that are asked at once act one by one, in seat order."""

    state: State
    acting: list[int]  # the learners that may act now; none once the episode is over

    def __init__(self, settings: Settings, in_order: bool) -> None:
        self.settings, self._in_order = settings, in_order
        compiled = settings.game.compiled(settings.players)
        self._board = board = PythonBoard(compiled.engine)
        self._actions = Actions(board, Alphabet(compiled), settings.players)
        self._observations = Observations(board, compiled, self._actions, settings.history, 1)
        self._rewards, entries = Rewards(board, settings.pays_scores), self._observations.entries
        self.action_names, self.observation_names = self._actions.alphabet.names, entries.names
        self.bounds, self._row = entries.bounds, np.frombuffer(entries.rows, np.float32)
        self._leads_to = np.frombuffer(self._actions.leads_to, np.int32).reshape(settings.players, -1)
        self._seats: Seats | None = None
        self.so_far: dict[int, list[int]] = {}  # each acting seat's actions towards a move

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.settings, self._in_order), (self.state, self.so_far) if hasattr(self, "state") else None

    def __setstate__(self, stored: tuple[State, dict[int, list[int]]]) -> None:
        self.begin(*stored)

    def begin(self, state: State, so_far: dict[int, list[int]] | None = None) -> None:
        origin, board, settings = state._origin, self._board, self.settings
        assert isinstance(origin, Start)
        board.machine, label = origin.entered(state._compiled)
        board.look_on()
        self._observations.begin(not origin.from_position)
        assert label is not None
        board.run(label)
        moves = moves_since(state._history, None)
        for move, pick in moves:
            board.answer(move.player, pick)
        self.state, self._moves, self.so_far = state, len(moves), dict(so_far or {})
        if self._seats:
            self._seats.begin(state.seed)
        elif settings.bots:
            specs = [settings.bots.get(seat, parse_bots("random", 1)[0]) for seat in range(settings.players)]
            self._seats = Seats(settings.game, settings.players, specs, state.seed)
        self.go_on()

    def _asked(self) -> list[int]:
        waiting = self._actions.moves.waiting() if self._moves < self.settings.max_moves else 0
        asked = [seat for seat in range(self.settings.players) if waiting >> seat & 1]
        return asked[:1] if self._in_order else asked

    def _play(self, seat: int, pick: int) -> None:
        decision = self.state.decision(seat)
        assert decision
        self.state.play(decision.moves[pick], seat)
        self._board.answer(seat, pick)
        self._moves += 1
        self.so_far.pop(seat, None)

    def go_on(self) -> None:
        """Lets the bots play, and works out the masks."""
        while self._seats and (seat := next((n for n in self._asked() if n in self.settings.bots), None)) is not None:
            decision = self.state.decision(seat)
            assert decision
            self._play(seat, decision.moves.index(self._seats.choose(self.state, seat)))
        self.acting = self._asked()
        for seat in self.acting:
            self._recall(seat)
            self._actions.offer(seat, seat)

    def _recall(self, seat: int) -> None:
        taken = self.so_far.get(seat, ()) if seat in self.acting else ()
        self._actions.so_far[: 1 + len(taken)] = len(taken), *taken

    def observe(self, seat: int) -> dict[str, Any]:
        self._recall(seat)
        self._observations.write(seat, 0)
        if seat in self.acting:
            return {"observation": self._row.copy(), "action_mask": (self._leads_to[seat] != 0).view(np.int8)}
        return {"observation": self._row.copy(), "action_mask": np.zeros(len(self.action_names), np.int8)}

    def allowed(self, seat: int, action: Any) -> int:
        """The action as a number. Raises IllegalMove if the mask forbids it."""
        if (number := whole(action)) is not None and self.settings.replaces:
            number = self._actions.next_allowed(seat, number)
        if number is None or not self._actions.allows(seat, number):
            allowed = np.flatnonzero(self._leads_to[seat]).tolist()
            raise IllegalMove(f"player_{seat} cannot take action {action!r} now; the mask allows {allowed}")
        return number

    def act(self, seat: int, action: int) -> None:
        """Call `go_on` once every seat has acted that is going to."""
        self._recall(seat)
        if (pick := self._actions.take(seat, seat, action)) == NONE:
            self.so_far[seat] = self._actions.so_far[1 : 1 + self._actions.so_far[0]]
        elif self._moves < self.settings.max_moves:
            self._play(seat, pick)

    def paid(self, seat: int) -> float:
        return float(self._rewards.paid(seat)) if self.state.over else 0.0
