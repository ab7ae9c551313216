"""From a game that went wrong to what the designer is told."""

from __future__ import annotations

import json
from dataclasses import dataclass

from dsl.codes import Code
from dsl.diagnostics import Diagnostic
from interpreter.backends.python.machine import Failed
from interpreter.errors import PlayError
from interpreter.examples.explaining import values_in
from interpreter.hunt.driver import Run
from interpreter.kernel.hunter import GOING
from interpreter.kernel.playouts import MOVE_LIMIT
from interpreter.play.decisions import Move
from interpreter.play.game import Game
from interpreter.play.naming import seat_name
from interpreter.play.state import State


@dataclass(frozen=True)
class Finding:
    kind: str  # "invariant", "error", "dead end" or "sentence"
    diagnostic: Diagnostic
    players: int
    seed: int
    state: State | None  # the last position before the fault; None if the game fails before its first decision
    failing_move: Move | None = None

    @property
    def moves(self) -> list[str]:
        moves = [*(self.state.history if self.state else ()), *filter(None, [self.failing_move])]
        return [f"{seat_name(move.player)}: {move}" for move in moves]

    def recording(self) -> str | None:
        """A save of the last position before the fault. Its `fails` is the move that then goes wrong, if one does."""
        if self.state is None:
            return None
        text = self.state.to_json()
        return f'{text.rstrip()[:-1]},\n "fails": {json.dumps(self.moves[-1])}}}\n' if self.failing_move else text


def broken_invariants(state: State) -> list[Diagnostic]:
    """The invariants that do not hold at this decision, each with the values in it."""
    compiled, machine, found = state._compiled, state._machine, []
    for name, invariant in state.game.rules.invariants.items() if state.decisions else ():
        for player in range(state.players) if invariant.uses_me else (-1,):
            try:
                if compiled.value(invariant, machine, player):
                    continue
            except Failed as failure:
                found.append(compiled.diagnostic(failure))
                break
            message = f"the invariant `{name}` is broken" + (f" for {seat_name(player)}" if player >= 0 else "")
            notes = (*values_in(invariant, compiled, machine, player), *compiled._trail(machine.cells))
            found.append(Diagnostic.of(Code.BROKEN_INVARIANT, invariant.body.span, message, notes=notes))
            break
    return found


def endless(state: State, message: str) -> Diagnostic:
    """Points at the question that a game which does not end is asking."""
    compiled, machine = state._compiled, state._machine
    help = "check that each loop around this has an `until`, `times` or `end` that play can reach"
    return Diagnostic.of(
        Code.ENDLESS_GAME,
        compiled.decisions.site(machine).step.span,
        message,
        help,
        notes=compiled._trail(machine.cells),
    )


def replayed(
    game: Game, players: int, seed: int, picks: list[int]
) -> tuple[State | None, Move | None, PlayError | None]:
    """The last position reached, and the move and error that follow it if a rule fails."""
    state = move = None
    try:
        state = game.start(players, seed)
        for pick in picks:
            state.play(move := state.decisions[0].moves[pick])
    except PlayError as error:
        return state, move, error
    return state, None, None


def explained(game: Game, players: int, run: Run) -> Finding:
    """Plays the run again on the Python engine, to say what went wrong."""
    state, move, error = replayed(game, players, run.seed, run.picks)
    if error:
        return Finding("error", error.diagnostics[0], players, run.seed, state, move)
    assert state
    if run.status != GOING:
        return Finding("invariant", broken_invariants(state)[0], players, run.seed, state)
    where = "has reached a dead end: no random play ends it from here" if run.picks else "never ends in random play"
    if len(run.picks) == MOVE_LIMIT:
        where = f"has not ended after {MOVE_LIMIT:,} moves"
    return Finding("dead end", endless(state, f"the game {where}"), players, run.seed, state)
