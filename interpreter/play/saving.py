"""From a state to a save."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from dsl.model import expressions as x
from interpreter.play.naming import seat_name
from interpreter.play.origins import Start
from interpreter.play.worlds.writing import written_world
from interpreter.savefile.format import FORMAT, VERSION, VERSION_WITHOUT_SAMPLE

if TYPE_CHECKING:
    from interpreter.play.state import State


def save(state: State, rules: str | None = None) -> str:
    """One JSON object, a key to a line. `rules` stands in for the game's own."""
    origin = state._origin
    data = {
        "format": FORMAT,
        "version": VERSION_WITHOUT_SAMPLE if isinstance(origin, Start) else VERSION,
        "game": state.game.name,
        "players": state.players,
        "options": state.game.overrides,
        **(
            {"start": _start(origin)}
            if isinstance(origin, Start)
            else {"sample": written_world(state._compiled, origin)}
        ),
        "moves": [f"{seat_name(move.player)}: {move.text}" for move in state.history],
        "position": position(state),
    }
    lines = [f'"{key}": {json.dumps(value, default=str)}' for key, value in data.items()]
    return "{" + ",\n ".join([*lines, f'"rules": {rules or state.game.bundle}']) + "}\n"


def position(state: State) -> dict[str, Any]:
    machine, naming, layout = state._machine, state._compiled.naming, state._compiled.layout
    texts, face_of, result = naming.face_texts, layout.face_of, state.result
    return {
        "zones": {
            name: [texts[face_of[card]] for card in reversed(cards)]
            for name, cards in zip(naming.zone_texts, machine.zones, strict=True)
            if cards or name != naming.zone_texts[layout.out_of_play]
        },
        "variables": {
            cell.text: naming.plain(cell.store.type, machine.cells[number])
            for number, cell in layout.variable_cells.items()
            if isinstance(cell.store, x.Variable)
        }
        | {name: naming.plain(type, value) for name, type, value in naming.state(machine)},
        "waiting": [decision.player for decision in state.decisions],
        "result": result and {"scores": result.scores, "winners": result.winners},
    }


def _start(origin: Start) -> dict[str, Any]:
    written: dict[str, Any] = {"seed": str(origin.seed)}
    usual = Start(origin.seed)
    for key in ("chance", "given", "at", "player"):
        if getattr(origin, key) != getattr(usual, key):
            written[key] = getattr(origin, key)
    return written
