"""Writes a position as an example that `rules-run test` passes."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Iterator
from typing import Any

import yaml

from dsl.diagnostics import RulesError
from dsl.format import VERSION
from dsl.model import types as t
from interpreter.errors import IllegalMove, SetupError
from interpreter.play.naming import seat_name
from interpreter.play.state import State
from interpreter.web.refusal import Refusal

_MOST_MOVES_BACK = 12
_MOST_OFFERS = 12
_TRIALS, _TRIAL_MOVES = 3, 300


class _Line(list[Any]):
    """A list that is written on one line."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


_Dumper.add_representer(_Line, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True))


def example_file(state: State) -> str:
    """Sets the cards out with `given`, at most a few moves back. Where that fails, gives the seed and every move."""
    setup = next((setup for setup in _setups(state) if _leads_to(setup, state)), None)
    if setup is None:
        raise Refusal("This position cannot be written as an example. Save a recording instead.", 409)
    example: dict[str, Any] = {"name": f"after {len(state.history)} moves of seed {state.seed}"}
    example["players"] = state.players
    if state.game.overrides:
        values = state.game.options(state.players)
        example["options"] = {name: values.get(name, text) for name, text in state.game.overrides.items()}
    example |= setup
    offers = [{seat_name(one.player): move.text} for one in state.decisions for move in one.moves[:_MOST_OFFERS]]
    example |= {"offered": offers, "expect": _expectations(state)}
    document = {"format": VERSION, "examples": [{key: value for key, value in example.items() if value != []}]}
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=88)


def _setups(state: State) -> Iterator[dict[str, Any]]:
    moves = [{seat_name(move.player): move.text} for move in state.history]
    rules, earlier = state.game.rules, state.copy()
    phases = [one.name for one in rules.procedures[1:] if one.role == "phase" and not one.parameters]
    entries = dict.fromkeys([*phases, *(menu.name for menu in rules.menus if not menu.parameters)])
    for back in range(min(len(moves), _MOST_MOVES_BACK)):
        if earlier.decisions:
            given, player = _given(earlier), seat_name(earlier.decisions[0].player)
            for entry in entries:
                yield {"given": given, "start": {"at": entry, "player": player}, "moves": moves[len(moves) - back :]}
        earlier.undo()
    yield {"seed": state.seed, "start": {"at": "game"}, "moves": moves}


def _contents(state: State) -> dict[str, Any]:
    """Every zone and variable, as `given` writes it."""
    naming, cells = state._compiled.naming, state._machine.cells

    def written(type: t.Type, value: Any) -> Any:
        if type.item:
            return _Line(written(type.item, item) for item in value)
        return naming.plain(type, value) if type in (t.NUMBER, t.FLAG) else naming.text(type, value)

    zones = range(naming.layout.named_zones)
    contents = {naming.zone_texts[zone]: _Line(naming.listed(state._machine, zone)) for zone in zones}
    for text, cell in naming.variables.items():
        variable = state.game.rules.variables[naming.layout.variable_cells[cell].store.name]
        if not variable.is_result:
            contents[text] = written(variable.type, cells[cell])
    return contents


def _given(state: State) -> dict[str, Any]:
    before_play = _contents(state.game.start(state.players, 0, at=None))
    return {name: value for name, value in _contents(state).items() if value != before_play[name]}


def _leads_to(setup: dict[str, Any], state: State) -> bool:
    start = setup["start"]
    player = int(start.get("player", "p1")[1:]) - 1
    try:
        tried = state.game.start(
            state.players, setup.get("seed", 0), given=setup.get("given"), at=start["at"], player=player
        )
        for move in setup["moves"]:
            [(seat, text)] = move.items()
            tried.play(text, int(seat[1:]) - 1)
    except (SetupError, RulesError, IllegalMove):
        return False
    if (tried.decisions, tried.result, _contents(tried)) != (state.decisions, state.result, _contents(state)):
        return False
    if _on_cards(tried) != _on_cards(state):
        return False
    return all(_goes_on_alike(tried.copy(), state.copy(), random.Random(trial)) for trial in range(_TRIALS))


def _on_cards(state: State) -> list[Any]:
    return [(zone.get("state"), zone.get("hints")) for zone in state.view(None)["zones"].values()]


def _goes_on_alike(tried: State, state: State, generator: random.Random) -> bool:
    """The same cards and question can belong to another point of the rules, such as a last turn. So play on."""
    tried._machine.random = state._machine.random
    with contextlib.suppress(RulesError):
        for _ in range(_TRIAL_MOVES):
            if tried.decisions != state.decisions or not state.decisions:
                break
            move = generator.choice(state.decisions[0].moves)
            state.play(move)
            tried.play(move)
    return (tried.decisions, tried.result, _contents(tried)) == (state.decisions, state.result, _contents(state))


def _expectations(state: State) -> list[str]:
    seats, rules = [seat_name(seat) for seat in range(state.players)], state.game.rules
    subjects = [f"{seat}.{pad}" for pad in rules.pads for seat in seats] + list(state._compiled.naming.variables)
    conditions = []
    for subject in subjects:
        with contextlib.suppress(RulesError):
            if state.game.question(subject, state.players).body.type == t.NUMBER:
                conditions.append(f"{subject} == {state.evaluate(subject)}")
    if state.result:
        winners = ", ".join(seats[seat] for seat in state.result.winners)
        conditions.append(f"over and winners == [{winners}]" if winners else "over and empty(winners)")
    return conditions
