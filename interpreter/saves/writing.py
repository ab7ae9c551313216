"""From a state to a save."""

from __future__ import annotations

import json
from typing import Any

from interpreter.play.naming import seat_name
from interpreter.play.origins import Start
from interpreter.play.state import State
from interpreter.saves.format import FORMAT, VERSION
from interpreter.saves.positions import position
from interpreter.saves.worlds import written_world


def save(state: State, rules: str | None = None) -> str:
    """One JSON object, a key to a line. `rules` stands in for the game's own."""
    origin = state._origin
    data = {
        "format": FORMAT,
        "version": VERSION,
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


def _start(origin: Start) -> dict[str, Any]:
    written: dict[str, Any] = {"seed": str(origin.seed)}
    usual = Start(origin.seed)
    for key in ("chance", "given", "at", "player"):
        if getattr(origin, key) != getattr(usual, key):
            written[key] = getattr(origin, key)
    return written
