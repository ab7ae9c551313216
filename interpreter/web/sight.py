"""Works out values from what one seat knows, now or as an earlier round ended."""

from __future__ import annotations

from collections.abc import Set
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from dsl.builtins import Reads
from dsl.model import expressions as x
from interpreter.backends.python.machine import Machine
from interpreter.play.compiled import Compiled
from interpreter.play.state import State, moves_since
from interpreter.play.views import Viewer
from interpreter.play.witness import Witness
from interpreter.web.refusal import Refusal

# A game compiles each definition that it is asked for, and keeps it.
_asked: WeakKeyDictionary[Compiled, dict[x.Expr, x.Definition]] = WeakKeyDictionary()


class Sight:
    def __init__(self, state: State, witness: Witness, seat: int | None) -> None:
        self.rules, self.players, self._compiled = state.game.rules, state.players, state._compiled
        self._viewer = Viewer(state._compiled, witness, state._observer(seat))

    @classmethod
    def of(cls, state: State, seat: int | None) -> Sight:
        return cls(state, state._watch(), seat)

    @classmethod
    def before_round(cls, state: State, seat: int | None, event: int) -> Sight:
        """The table as it lay just before the seat's event of that number, which begins a round."""
        later = state.events(seat, event)
        wanted = sum(state._watch().rounds.values()) - sum(each["type"] == "round" for each in later[1:])
        witness, found = state._origin.witness(state._compiled), list[Witness]()
        witness.before_round = lambda: found.append(witness.copy()) if sum(witness.rounds.values()) == wanted else None
        for move, pick in moves_since(state._history, None) if later and later[0]["type"] == "round" else ():
            witness.play(move.player, pick)
            if found:
                return cls(state, found[0], seat)
        raise Refusal("No round ended there.", 404)

    @cached_property
    def _world(self) -> Machine:
        return self._viewer.known_world()

    @cached_property
    def _sorted_world(self) -> Machine:
        """With an order made up for each zone whose cards are known, but not their order."""
        world = self._viewer.known_world()
        for zone, cards in enumerate(world.sets):
            if isinstance(cards, int) and not isinstance(world.zones[zone], list):
                world.zones[zone] = [card for card in range(cards.bit_length()) if cards >> card & 1]
        return world

    def view(self) -> dict[str, Any]:
        viewer, world = self._viewer, self._world
        return {
            "zones": viewer.zones(),
            "variables": viewer.variables(),
            "definitions": viewer.definitions(world),
            "pads": viewer.pads(world),
        }

    def value(self, expr: x.Expr, player: int, *, in_any_order: bool = False) -> Any:
        """None if the seat cannot know it, or if it needs a name that only a step around it gives."""
        if not stands_alone(expr):
            return None
        definition = _asked.setdefault(self._compiled, {}).setdefault(
            expr, x.Definition("value", expr.span, (), expr, True)
        )
        return self._viewer.known_value(definition, self._sorted_world if in_any_order else self._world, player)

    def follows(self, expr: x.Expr, player: int, given: Set[object]) -> bool:
        """Whether the seat could work a value out, for any values of the names `given`. False if in doubt."""
        if self.value(expr, player) is not None:
            return True
        if isinstance(expr, x.Filter | x.Map | x.Sorted | x.Flatten):
            given = given | {expr.local}
        match expr:
            case x.LocalValue():
                return expr.local in given
            case x.Place() | x.Family() | x.Contents() | x.AttributeOf(attribute=x.Attribute(form="formula")):
                return False
            case x.Call() if expr.builtin.value.reads not in (Reads.NOTHING, Reads.ACTOR):
                return False
            case x.Use(definition=used) if expr.player or not self.follows(used.body, player, {*used.parameters}):
                return False
            case _:
                return all(self.follows(part, player, given) for part in expr.children())


def stands_alone(expr: x.Expr) -> bool:
    bound = {getattr(part, "local", None) for part in expr.walk() if not isinstance(part, x.LocalValue)}
    return all(part.local in bound for part in expr.walk() if isinstance(part, x.LocalValue))


def moves_before(state: State, seat: int | None, event: int) -> int:
    """How many moves had been made once the seat had seen the event of that number."""
    compiled, observer = state._compiled, state._observer(seat)
    witness, past = state._origin.witness(compiled), len(state._origin.past(observer))
    moves = moves_since(state._history, None)
    for made, (move, pick) in enumerate(moves):
        if past + witness.counts[observer] > event:
            return made
        witness.play(move.player, pick)
    return len(moves)
