"""A seat's view as an array of fixed length."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dsl import limits
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from interpreter.lowering.program import Site
from interpreter.pettingzoo.actions import arguments
from interpreter.play.compiled import Compiled
from interpreter.play.naming import seat_name

_FLAG = (0, 1)
_ANY = (limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER)


def _question(site: Site) -> str:
    return site.step.menu.name if isinstance(site.step, s.Offer) else site.step.result.local.name


class Observations:
    """Each entry has a key, whose words are its name. The entries come from the rules; their values from a view."""

    def __init__(self, compiled: Compiled, actions: Sequence[str]) -> None:
        self._naming, self._actions = compiled.naming, actions
        self._index: dict[tuple[Any, ...], int] = {}
        self._bounds: list[tuple[int, int]] = []
        layout, sites = compiled.layout, compiled.program.sites
        self._seats = [seat_name(player) for player in range(layout.players)]
        self._add("seat", self._seats, _FLAG)
        self._add("waiting for", self._seats, _FLAG)
        self._add("question", map(_question, sites), _FLAG)
        # Which step is asking can be a secret. Then only the prompt and the moves may say anything of it.
        self._named = set(sites) - compiled.doubtful_sites
        self._add("so far", actions, (0, limits.LIST_ITEMS))
        self._add_zones(compiled)
        self._variables = {
            cell.text: cell.store.type for cell in layout.variable_cells.values() if isinstance(cell.store, x.Variable)
        }
        for name, type in self._variables.items():
            self._add(name, ["is known"], _FLAG)
            self._add_value(name, type)
        self._picks = {site: arguments(site)[0][0] for site in sites if site.picks}
        for type in self._picks.values():
            self._add_value("picked", t.list_of(type))
        self.names = [" ".join(map(str, key)).strip() for key in self._index]
        self.low, self.high = np.array(self._bounds, np.float32).T.copy()

    def _add(self, name: str, parts: Iterable[str], bounds: tuple[int, int]) -> None:
        for part in parts:
            if (name, part) not in self._index:
                self._index[name, part] = len(self._bounds)
                self._bounds.append(bounds)

    def _add_zones(self, compiled: Compiled) -> None:
        layout, faces = compiled.layout, compiled.naming.face_texts
        backs = list(dict.fromkeys(face.back for face in layout.faces))
        for cell in layout.zones[: layout.out_of_play]:
            self._add(cell.text, ["size"], (0, layout.cards))
            for face in layout.faces:
                self._add(cell.text, [f"has {face.text}"], (0, face.copies(layout.players)))
            if cell.store.visible != "owner":  # a hand's order means nothing
                self._add(cell.text, (f"top is {face}" for face in faces), _FLAG)
            if backs[1:]:
                self._add(cell.text, (f"backs {back}" for back in backs), (0, layout.cards))

    def _add_value(self, name: str, type: t.Type) -> None:
        item = type.item or type
        if type.is_list:
            self._add(name, ["size"], (0, limits.LIST_ITEMS))
        if item in (t.NUMBER, t.FLAG):
            self._add(name, ["sum" if type.is_list else ""], _FLAG if type == t.FLAG else _ANY)
        else:
            values = range(self._naming.layout.bounds(item)[1] + 1)
            verb, bounds = ("has", (0, limits.LIST_ITEMS)) if type.is_list else ("is", _FLAG)
            self._add(name, (f"{verb} {self._naming.text(item, value)}" for value in values), bounds)

    def array(self, view: dict[str, Any], site: Site | None, so_far: Sequence[int]) -> NDArray[np.float32]:
        """`site` is the step that is asking, and `so_far` the seat's actions towards a move."""
        entries: list[tuple[str, str, int]] = [("seat", self._seats[view["seat"]], 1)]
        entries += [("waiting for", self._seats[player], 1) for player in view["waiting"]]
        entries += [("so far", self._actions[action], 1) for action in so_far]
        if site and view["decision"] and site in self._named:
            entries.append(("question", _question(site), 1))
        if site and view["picked"]:
            entries += self._entries("picked", t.list_of(self._picks[site]), view["picked"])
        for name, zone in view["zones"].items():
            entries.append((name, "size", zone["size"]))
            entries += [(name, f"has {card}", 1) for card in (*zone["cards"], *zone["known"]) if card]
            entries += [(name, f"backs {back}", 1) for back in zone.get("backs", ())]
            if zone["visible"] != "owner" and zone["size"] and zone["cards"][0]:
                entries.append((name, f"top is {zone['cards'][0]}", 1))
        for name, value in view["variables"].items():
            entries += [(name, "is known", 1), *self._entries(name, self._variables[name], value)]
        places = [self._index[name, part] for name, part, _ in entries]
        array = np.bincount(places, [amount for _, _, amount in entries], len(self._bounds))
        clipped: NDArray[np.float32] = np.clip(array.astype(np.float32), self.low, self.high)
        return clipped

    def _entries(self, name: str, type: t.Type, value: Any) -> list[tuple[str, str, int]]:
        item, values = (type.item, value) if type.item else (type, [value])
        entries = [(name, "size", len(values))] if type.is_list else []
        if item in (t.NUMBER, t.FLAG):
            return [*entries, (name, "sum" if type.is_list else "", sum(filter(None, values)))]
        texts = (seat_name(one) if item == t.PLAYER else one for one in values if one is not None)
        return entries + [(name, f"{'has' if type.is_list else 'is'} {text}", 1) for text in texts]
