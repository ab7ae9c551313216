"""A pick of several items is several moves. A page tries them out here, and then plays them all at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from dsl.diagnostics import RulesError
from dsl.model import steps as s
from interpreter.errors import IllegalMove, SetupError
from interpreter.play.decisions import DONE, Move
from interpreter.play.state import State
from interpreter.play.views import Viewer
from interpreter.web.sight import Sight


def picked(state: State, seat: int) -> int:
    """How many answers the seat has given to the pick that is open to it."""
    return len(Viewer(state._compiled, state._watch(), seat).picked()["picked"]) if state.decision(seat) else 0


def _is_done(move: Move) -> bool:
    return move.text == DONE and not move.arguments and move.action is None


def _goes_on(trial: State, seat: int, move: Move | str) -> bool:
    """Plays one answer. What follows a pick's last answer is nobody's to see yet, a failing rule included."""
    before = picked(trial, seat)
    try:
        trial.play(move, seat)
    except (RulesError, SetupError):
        return False
    return picked(trial, seat) == before + 1


def _can_be_tried(state: State, seat: int) -> bool:
    """Trying shows how many may be picked and which go together, so neither may be a secret from the seat."""
    step = state._compiled.decisions.site(state._machine).step if state.decision(seat) else None
    if not isinstance(step, s.Choose) or step.count is None:
        return False
    secrecy, bounds = state.game.rules.secrecy, filter(None, (step.count.least, step.count.most))
    sight = Sight.of(state, seat)
    if step.where and step.trial:
        public = {name for name, known in secrecy.facts(step).names.items() if known.value}
        if step.result.local.blind or not sight.follows(step.where, seat, public | {step.trial}):
            return False
    return all(secrecy.of(bound).value or sight.value(bound, seat) is not None for bound in bounds)


def amounts(state: State, seat: int) -> dict[str, int | None] | None:
    """The fewest and the most items still to pick, if the seat may pick several. Under a condition they can vary."""
    if not _can_be_tried(state, seat):
        return None
    step = state._compiled.decisions.site(state._machine).step
    if isinstance(step, s.Choose) and step.where and step.count and step.count.least is not step.count.most:
        return {"least": None, "most": None}
    trial, picks, least = state.copy(), 0, None
    while decision := trial.decision(seat):
        if least is None and _is_done(decision.moves[-1]):
            least = picks
        if _is_done(decision.moves[0]):
            break
        picks += 1
        if not _goes_on(trial, seat, decision.moves[0]):
            break
    return {"least": picks if least is None else least, "most": picks} if picks > 1 else None


def tried(state: State, seat: int, moves: Sequence[str]) -> dict[str, Any] | None:
    """The seat's question after these answers to one pick, or None if they complete it. Raises IllegalMove."""
    if not _can_be_tried(state, seat):
        raise IllegalMove("this question takes one answer at a time")
    trial = state.copy()
    for count, move in enumerate(moves, 1):
        if not _goes_on(trial, seat, move):
            if count < len(moves):
                raise IllegalMove("that is more than may be picked")
            return None
    decision = trial.decision(seat)
    return Viewer(trial._compiled, trial._watch(), seat).decision(decision) if decision else None


def is_reaction(state: State, seat: int) -> bool:
    """Whether the seat is asked by a `react` step, which is checked into a loop and an offer with one span."""
    site = state._compiled.decisions.site(state._machine) if state.decision(seat) else None
    if not (site and isinstance(site.step, s.Offer) and state.game.rules.secrecy.is_named(site.step)):
        return False
    return any(isinstance(step, s.For) and step.span is site.step.span for step in s.walk(site.procedure.steps))
