"""Compares positions. A save keeps its last one to show that its moves still lead to the same game."""

from __future__ import annotations

from itertools import zip_longest
from typing import Any

from interpreter.savefile.format import brief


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
    return (
        "waiting for " + ", ".join(f"p{seat + 1}" for seat in position["waiting"])
        if position["waiting"]
        else "not begun"
    )
