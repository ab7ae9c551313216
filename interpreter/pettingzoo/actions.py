"""A fixed set of actions, in which every move of a game can be spelled.

Numbering whole moves would take the product of their arguments' ranges. Here an action is one part of a move (its
action, a card, a zone, a number), so the set grows with their sum, and most moves are still one action.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from dsl.model import steps as s
from dsl.model import types as t
from interpreter.lowering.program import Site
from interpreter.play.compiled import Compiled
from interpreter.play.naming import seat_name

Spelling = tuple[int, ...]

_BASE = 100
_DONE, _NONE, _MINUS, _HUNDREDS = "done", "none", "minus", "hundreds"


def arguments(site: Site) -> list[tuple[t.Type, bool]]:
    """The type of each, and whether it is blind."""
    if isinstance(site.step, s.Choose):
        return [(site.step.source.type.element, site.blind)]
    return [(local.type, local.blind) for action in site.step.menu.actions for local in action.arguments]


class Actions:
    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled
        # Where a seat cannot tell which step is asking, its moves must be spelled alike at all of them.
        doubtful = compiled.doubtful_sites
        self._with_zones = {site for site in compiled.program.sites if not site.plain}
        self._with_zones |= doubtful if doubtful & self._with_zones else set()
        names = (name for site in compiled.program.sites for name in self._needed_at(site))
        self.names = list(dict.fromkeys(names)) or [_DONE]
        self._numbers = {name: number for number, name in enumerate(self.names)}

    def _needed_at(self, site: Site) -> Iterator[str]:
        naming, step = self._compiled.naming, site.step
        if isinstance(step, s.Offer):
            yield from (f"action {action.name}" for action in step.menu.actions)
        if _may_stop(step):
            yield _DONE
        for type, blind in arguments(site):
            if type == t.CARD:
                if blind:
                    yield from (f"position {position}" for position in range(naming.layout.cards))
                else:
                    yield from (f"card {text}" for text in naming.face_texts)
                if site in self._with_zones:
                    yield from (f"zone {text}" for text in naming.zone_texts)
            elif type == t.NUMBER:
                yield from (*(f"number {number}" for number in range(_BASE)), _MINUS, _HUNDREDS)
            else:
                low, high = naming.layout.bounds(type)
                sort = type.values.name if type.values else type.sort
                yield from (self._part(sort, naming.plain(type, value)) for value in (*range(high + 1), low))

    @staticmethod
    def _part(sort: str, value: Any) -> str:
        if value is None:
            return _NONE
        return f"{sort} {seat_name(value) if sort == 'player' and isinstance(value, int) else value}"

    def spelling(self, move: dict[str, Any], site: Site) -> Spelling:
        """The actions for a move as a view describes it. Within a decision, no spelling begins another."""
        names = [f"action {move['action']}"] if move["action"] else []
        for argument in move["arguments"]:
            if "position" in argument:
                names += [f"zone {argument['zone']}", f"position {argument['position']}"]
            elif "zone" in argument:
                names += [f"card {argument['value']}", *[f"zone {argument['zone']}"] * (site in self._with_zones)]
            elif argument["type"] == "number" and isinstance(argument["value"], int):
                names += _digits(argument["value"])
            else:
                names.append(self._part(argument["type"], argument["value"]))
        return tuple(self._numbers[name] for name in names or [_DONE])


def _may_stop(step: s.Choose | s.Offer) -> bool:
    amount = step.count if isinstance(step, s.Choose) else step.times
    return amount is not None and amount.most is not amount.least


def _digits(number: int) -> list[str]:
    if number < 0:
        return [_MINUS, *_digits(-number)]
    higher = [_HUNDREDS, *_digits(number // _BASE)] if number >= _BASE else []
    return [*higher, f"number {number % _BASE}"]
