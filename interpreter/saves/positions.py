"""A state's position by names, which a save keeps to show that its moves still lead to the same game."""

from __future__ import annotations

from itertools import zip_longest
from typing import Any

from dsl.model import expressions as x
from interpreter.play.naming import seat_name
from interpreter.play.state import State
from interpreter.saves.format import brief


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
        },
        "waiting": [decision.player for decision in state.decisions],
        "result": result and {"scores": result.scores, "winners": result.winners},
    }


def difference(saved: dict[str, Any], now: dict[str, Any]) -> str | None:
    """The first way in which two positions differ. Rules may gain zones and variables, and lose those not in use."""
    for name, cards in saved["zones"].items():
        found = now["zones"].get(name)
        if found is None and cards:
            return f"the zone `{brief(name)}` is gone"
        if found is not None and len(found) != len(cards):
            return f"`{name}` has {len(found)} card{'s' * (len(found) != 1)} instead of {len(cards)}"
        for place, (was, card) in enumerate(zip_longest(cards, found or ()), 1):
            if was != card:
                return f"card {place} of `{name}` is `{card}` instead of `{brief(was)}`"
    for name, value in saved["variables"].items():
        if now["variables"].get(name, value) != value:
            return f"`{name}` is {brief(now['variables'][name])} instead of {brief(value)}"
    if _stage(saved) != _stage(now):
        return f"the game is {_stage(now)} instead of {brief(_stage(saved), 200)}"
    for key in ("scores", "winners") if now["result"] else ():
        if saved["result"][key] != now["result"][key]:
            return f"the {key} are {now['result'][key]} instead of {brief(saved['result'][key])}"
    return None


def _stage(position: dict[str, Any]) -> str:
    if position["result"]:
        return "over"
    return "waiting for " + ", ".join(map(seat_name, position["waiting"])) if position["waiting"] else "not begun"
