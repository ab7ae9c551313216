"""Lets bots think away from the event loop."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.bots import Seats
from interpreter.play.decisions import Move
from interpreter.play.state import State
from interpreter.web.threads import in_thread


class Thinker:
    """Keeps its bots between moves, since making them can mean compiling the game."""

    def __init__(self) -> None:
        self._idle: tuple[object, int, Seats] | None = None

    async def choose(self, state: State, player: int, bots: Sequence[str], deal: int) -> Move:
        """`deal` changes whenever the bots should forget the game so far."""
        # Seats serve one thread at a time, so those of an abandoned thought are never used again.
        idle, self._idle = self._idle, None
        moment, table = state.copy(), (state.game, *bots)

        def think() -> tuple[Seats, Move]:
            if idle is None or idle[0] != table:
                seats = Seats(moment.game, moment.players, ",".join(bots), moment.seed)
            else:
                seats = idle[2]
                if idle[1] != deal:
                    seats.begin(moment.seed)
                seats.resume()
            return seats, seats.choose(moment, player)

        seats, move = await in_thread(think)
        self._idle = table, deal, seats
        return move
