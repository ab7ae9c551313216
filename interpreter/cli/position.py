"""Writes out one seat's view for the terminal."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from dsl.model import types as t
from dsl.model.rules import Rules
from interpreter.cli import common
from interpreter.play.naming import seat_name
from interpreter.play.sentences import spoken

_MOST_PILES = 6  # of one name, each on a line of its own
_MOST_REMEMBERED = 12  # different cards of a face-down pile that are worth a line
_MOST_NAMED = 3  # faces that an unseen card can still be


def position_rows(view: dict[str, Any], rules: Rules) -> Iterator[tuple[str, str]]:
    """Labelled lines: what is shared, then each other seat, then the viewer's own."""
    seat, players = view["seat"], view["players"]
    teams = rules.teams[players] if rules.teams else range(players)
    kind = f"{rules.kinds.values[0]} " if len(rules.kinds.values) == 1 else ""  # It would say nothing in a grid.
    for owner in (None, *((seat + step) % players for step in range(1, players + 1))):
        prefix = "" if owner is None else f"{seat_name(owner)}."
        whose = "" if owner is None else "your " if owner == seat else f"{seat_name(owner)} "
        values = {
            name.removeprefix(prefix): value
            for name, value in view["variables"].items()
            if (name.startswith(prefix) if prefix else "." not in name)
        }
        if owner is not None:
            shared = (each.name for each in rules.variables.values() if each.teams)
            firsts = tuple(f"{seat_name(teams[owner])}.{name}" for name in shared)
            for name in (name for name in view["variables"] if name.partition("[")[0] in firsts):
                values.pop(own_name := name.partition(".")[2], None)
                values[f"team {own_name}"] = view["variables"][name]
            values |= {"your partner": owner != seat and teams[owner] == teams[seat]}
            values |= {name: pads[owner]["total"] for name, pads in view["pads"].items()}
        facts = [_fact(name, value) for name, value in values.items() if value or type(value) is int]
        if facts:
            yield (f"you ({seat_name(seat)})" if owner == seat else whose.strip() or "game"), ", ".join(facts)
        own = {name.removeprefix(prefix): zone for name, zone in view["zones"].items() if zone["owner"] == owner}
        for name, family in groupby(own.items(), lambda entry: entry[1]["name"]):
            zones = dict(family)
            if "grid" in (first := next(iter(zones.values()))):
                lines = _grid_lines(zones.values(), kind)
                yield from ((f"{_whose(first, whose)}{name}" * (not n), line) for n, line in enumerate(lines))
                continue
            if len(zones) > _MOST_PILES and all(_is_one_kind(key, zone) for key, zone in zones.items()):
                yield whose + name, ", ".join(_contents(zone, rules) for zone in zones.values() if zone["size"])
                continue
            for key, zone in zones.items():
                if not zone.get("reserve") and (
                    zone["size"] or (owner is None and (zone["visible"] != "nobody" or "spread" in zone))
                ):
                    yield _whose(zone, whose) + key, _contents(zone, rules, kind)
    if view["picked"]:
        yield "picked so far", ", ".join("a card" if item is None else str(item) for item in view["picked"])


def _whose(zone: dict[str, Any], whose: str) -> str:
    return "+".join(map(seat_name, zone["team"])) + " " if "team" in zone else whose


def _grid_lines(slots: Collection[dict[str, Any]], kind: str) -> list[str]:
    """With the numbers of its rows and columns. An open grid shows its cards and one slot more each way."""
    used = [slot for slot in slots if slot["size"]] or [{"row": 0, "column": 0}]

    def numbers(key: str) -> list[int]:
        low, high = min(slot[key] for slot in used) - 1, max(slot[key] for slot in used) + 1
        return sorted({slot[key] for slot in slots if low <= slot[key] <= high or not slot["grid"]["open"]})

    def text(slot: dict[str, Any]) -> str:
        below = f" (+{slot['size'] - 1})" if slot["size"] > 1 else ""
        return _card(slot, 0, kind).removeprefix(kind) + below if slot["size"] else "."

    texts, columns = {(slot["row"], slot["column"]): text(slot) for slot in slots}, numbers("column")
    table = [["", *(f"[{column}]" for column in columns)]]
    table += [[f"[{row}]", *(texts[row, column] for column in columns)] for row in numbers("row")]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in table]


def _card(zone: dict[str, Any], position: int, kind: str) -> str:
    """With its state, and what hints have said of it."""
    card, state, hints, possible, is_up = (
        zone[key][position] if key in zone else None for key in ("cards", "state", "hints", "possible", "face_up")
    )
    said = [f"{spoken(name)} {'/'.join(map(str, values))}" for name, values in (hints or {}).items()]
    if possible and len(possible) <= _MOST_NAMED:
        said = [" or ".join(face.removeprefix(kind) for face in possible)]
    said += ["face down"] * (is_up is False and card is not None)
    return (card or "?") + _state(state or {}) + (f" ({', '.join(said)})" if said else "")


def _in_order(zone: dict[str, Any], kind: str) -> str:
    """A column ends in its top card. Other zones begin with it, and give the numbers that blind moves use."""
    cards = [_card(zone, position, kind) for position in range(zone["size"])]
    if zone.get("spread") != "down" and (zone["owner"] is not None or "spread" in zone):
        return ", ".join(f"{number}: {card}" for number, card in enumerate(cards, 1))
    if "spread" not in zone and all(zone.get("face_up", [False])):
        return cards[0] + (f", on {common.counted(len(cards) - 1, 'card')}" if cards[1:] else "")
    runs = [(card, len(list(run))) for card, run in groupby(cards[::-1] if "spread" in zone else cards)]
    return ", ".join(f"{count} face down" if card == "?" else ", ".join([card] * count) for card, count in runs)


def _is_one_kind(name: str, zone: dict[str, Any]) -> bool:
    """Whether a pile's cards say which pile it is, as in a supply."""
    return all(card and f"[{card.split()[0]}]" in name for card in zone["cards"])


def with_seat_names(view: dict[str, Any], rules: Rules) -> dict[str, Any]:
    variables = (*rules.variables.values(), *rules.card_variables.values())
    seat_variables = {variable.name for variable in variables if variable.type in (t.PLAYER, t.PLAYERS)}
    states = (state for zone in view["zones"].values() for state in zone.get("state", ()))
    for values in (view["variables"], *states):
        values |= {name: _seats(v) for name, v in values.items() if name.split(".")[-1].split("[")[0] in seat_variables}
    return view


def _state(state: dict[str, Any]) -> str:
    facts = (f"not {spoken(name)}" if value is False else _fact(name, value) for name, value in state.items())
    return f" [{', '.join(facts)}]" if state else ""


def unsaid(cards: Sequence[dict[str, Any]]) -> dict[str, str]:
    """For each card, what its text leaves out of the attributes in which cards of its kind differ."""
    found = {}
    for _, group in groupby(sorted(cards, key=itemgetter("kind")), itemgetter("kind")):
        alike = list(group)
        names = [
            name for name, value in alike[0]["attributes"].items() if any(value != n["attributes"][name] for n in alike)
        ]
        for card in alike:
            values = ((name, card["attributes"][name]) for name in names)
            facts = (
                _fact(name, value) for name, value in values if value and not {str(value), name} & {*card["marks"]}
            )
            found[card["id"]] = ", ".join(facts)
    return found


def move_details(move: dict[str, Any], view: dict[str, Any], unsaid: Mapping[str, str]) -> str:
    """What tells the cards of a move from the others of their kind."""
    found, offered = [], [each for other in view["decision"]["moves"] for each in other["arguments"]]
    for argument in (each for each in move["arguments"] if "place" in each):
        zone = view["zones"][argument["zone"]]
        alike = [place for place, card in enumerate(zone["cards"]) if card == argument["value"]]
        differ = "state" in zone and any(zone["state"][place] != zone["state"][argument["place"]] for place in alike)
        if differ or any(each.get("copy", 1) > 1 and each["value"] == argument["value"] for each in offered):
            state = _state(zone["state"][argument["place"]]) if "state" in zone else ""
            found.append(f"{argument['value']}{state or ' at place ' + str(argument['place'] + 1)}")
    found += filter(None, (unsaid.get(each["value"]) for each in move["arguments"] if each["type"] == "card"))
    return f"  - {'; '.join(found)}" if found else ""


def _seats(value: int | list[int] | None) -> Any:
    return [*map(_seats, value)] if isinstance(value, list) else None if value is None else seat_name(value)


def _fact(name: str, value: Any) -> str:
    if value is True:
        return spoken(name)
    if value is None:
        return f"no {spoken(name)}"
    if isinstance(value, dict):
        return f"{spoken(name)} {value['card']}"
    return f"{spoken(name)} {' '.join(map(str, value)) if isinstance(value, list) else value}"


def _contents(zone: dict[str, Any], rules: Rules, kind: str = "") -> str:
    if not zone["size"]:
        return "empty"
    if "spread" in zone or "face_up" in zone or zone["visible"] == "others" or any(zone.get("hints", ())):
        return _in_order(zone, kind) + (f"; among them {', '.join(zone['known'])}" if zone["known"] else "")
    if zone["visible"] == "top":
        top, below = zone["cards"][0], zone["size"] - 1
        return f"{top}" + (f", on {common.counted(below, 'card')}" if below else "")
    states = zone.get("state") or [{}] * zone["size"]
    seen = [(card, card + _state(state)) for card, state in zip(zone["cards"], states, strict=True) if card]
    is_ordered = zone["name"] in rules.secrecy.ordered and len(seen) == zone["size"]
    if is_ordered and zone["visible"] in ("owner", "team"):
        return _in_order(zone, kind)
    seen += [(card, card) for card in zone["known"]]
    if not is_ordered:
        # A player sorts their own cards as the rules list them. Elsewhere like cards just come together.
        listed = [face.text for face in rules.faces] if zone["owner"] is not None else [card for card, _ in seen]
        ranks = {card: rank for rank, card in reversed(list(enumerate(listed)))}
        seen.sort(key=lambda entry: (ranks[entry[0]], entry[1]))
    runs = [(text, len(list(run))) for text, run in groupby(text for _, text in seen)]
    names = ", ".join(text if count == 1 else f"{text} x{count}" for text, count in runs)
    if zone["visible"] == "nobody" and len(runs) > _MOST_REMEMBERED:
        return common.counted(zone["size"], "card")
    if len(seen) == zone["size"]:
        return names
    return common.counted(zone["size"], "card") + (f", among them {names}" if names else "")
