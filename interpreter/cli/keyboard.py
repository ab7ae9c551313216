"""People at one keyboard. Everything shown to a seat comes from its view and its events."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Any

import click

from dsl.model import types as t
from interpreter.cli import common
from interpreter.cli.narration import Narrator, paragraph, with_seat_colours
from interpreter.cli.teaching import rules_lines
from interpreter.errors import IllegalMove
from interpreter.play.decisions import DONE, Decision, Move
from interpreter.play.game import Game
from interpreter.play.naming import seat_name
from interpreter.play.sentences import spoken
from interpreter.play.state import State

_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the scrollback too, where the last player's cards would stay
_MOST_PILES = 6  # of one name, each on a line of its own
_HELP = "Type a move's number or text, `?` to have the cards explained, `rules`, `look` or `quit`."


class Quit(Exception):
    """The person has quit, or their input has ended."""


class Keyboard:
    def __init__(self, game: Game, seats: Collection[int], *, err: bool = False) -> None:
        variables = (*game.rules.variables.values(), *game.rules.card_variables.values())
        self._seat_variables = {variable.name for variable in variables if variable.type in (t.PLAYER, t.PLAYERS)}
        self.err = err
        self.narrators = {seat: Narrator(seat, err=err) for seat in seats}
        self.shared = len(self.narrators) > 1
        self.public = Narrator(None, err=err) if self.shared else next(iter(self.narrators.values()))
        self.holder: int | None = None  # the seat whose private view is on the screen
        self.has_chosen = False  # whether anybody has typed a move
        self._help_shown = False

    def _say(self, text: str = "") -> None:
        click.echo(text, err=self.err)

    def _read(self, prompt: str) -> str:
        click.echo(prompt, nl=False, err=self.err)
        try:
            line = sys.stdin.readline(10_000) if sys.stdin else ""
        except UnicodeDecodeError:
            line = "\ufffd\n"
        if not line or not sys.stdin.isatty():
            self._say()
        if not line or line.strip().casefold() in ("q", "exit"):
            raise Quit
        return line.strip()

    def show_public(self, state: State) -> None:
        """Hides what only the last player may see, and tells what everyone saw."""
        if self.shared and self.holder is not None:
            self.holder = None
            self._clear()
        self.public.tell(state)

    def _clear(self) -> None:
        if (sys.stderr if self.err else sys.stdout).isatty():
            click.echo(_CLEAR, nl=False, err=self.err)

    def choose(self, state: State, decision: Decision) -> Move:
        """Asks until the answer is a legal move. Raises Quit."""
        seat, moves = decision.player, decision.moves
        if self.shared and self.holder != seat:
            self.show_public(state)
            if self._read(with_seat_colours(f"Pass the keyboard to {seat_name(seat)}, and press Enter. ")) == "quit":
                raise Quit
            self._clear()
            self.holder = seat
        if len(moves) == 1 and moves[0].text == DONE and moves[0].action is None:
            return moves[0]
        self.narrators[seat].tell(state)
        view = _with_seat_names(state.view(seat), self._seat_variables)
        self._show(view)
        while True:
            entry = self._read(with_seat_colours(f"{seat_name(seat)}> "))
            try:
                move = self._parse_move(entry, state, decision)
            except IllegalMove as error:
                if entry.casefold() == "quit":
                    raise Quit from None
                if entry.casefold() == "look":
                    self._show(view)
                elif entry.casefold() == "rules":
                    self._say("\n".join(rules_lines(state.game, state.players, err=self.err)))
                elif entry.casefold() in ("?", "help"):
                    self._explain(state, view)
                else:
                    self._say(common.styled(str(error), "yellow"))
            else:
                self.has_chosen = True
                return move

    def _parse_move(self, entry: str, state: State, decision: Decision) -> Move:
        moves = decision.moves
        if not entry and len(moves) == 1:
            return moves[0]
        if entry.isdecimal() and len(entry) < 9 and 1 <= int(entry) <= len(moves):
            return moves[int(entry) - 1]
        if entry.isdecimal() or not entry:
            raise IllegalMove(f"type a number from 1 to {len(moves)}, or `?` for help")
        return state._find(entry, decision.player)[0]

    def _show(self, view: dict[str, Any]) -> None:
        self._say()
        rows = list(_position_rows(view))
        indent = min(24, max((len(label) for label, _ in rows), default=0)) + 4
        for label, text in rows:
            self._say(paragraph(f"  {label:<{indent - 4}}  {text}", indent, err=self.err))
        self._say()
        if not self._help_shown:
            self._help_shown = True
            self._say(common.styled(_HELP, dim=True))
        self._say(common.styled(view["decision"]["prompt"], bold=True))
        for number, move in enumerate(view["decision"]["moves"], 1):
            self._say(common.styled(f"{number:>4}", "green") + common.styled(f"  {move['text']}{_details(move, view)}"))

    def _explain(self, state: State, view: dict[str, Any]) -> None:
        zones = view["zones"].values()
        in_sight = {card for zone in zones for card in (*zone["cards"], *zone["known"])}
        texts = {move["action"]: move["help"] for move in view["decision"]["moves"]}
        texts |= {card["name"]: card["text"] for card in state.game.cards(state.players) if card["id"] in in_sight}
        for name, text in texts.items():
            if text:
                self._say(paragraph(f"  {name}: {text}", 4, err=self.err))
        self._say(_HELP)


def _position_rows(view: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Labelled lines: what is shared, then each other seat, then the viewer's own."""
    seat, players = view["seat"], view["players"]
    for owner in (None, *((seat + step) % players for step in range(1, players + 1))):
        prefix = "" if owner is None else f"{seat_name(owner)}."
        whose = "" if owner is None else "your " if owner == seat else f"{seat_name(owner)} "
        values = {
            name.removeprefix(prefix): value
            for name, value in view["variables"].items()
            if (name.startswith(prefix) if prefix else "." not in name)
        }
        if owner is not None:
            values |= {name: pads[owner]["total"] for name, pads in view["pads"].items()}
        facts = [_fact(name, value) for name, value in values.items() if value or type(value) is int]
        if facts:
            yield (f"you ({seat_name(seat)})" if owner == seat else whose.strip() or "game"), ", ".join(facts)
        own = {name.removeprefix(prefix): zone for name, zone in view["zones"].items() if zone["owner"] == owner}
        for name, family in groupby(own.items(), lambda entry: entry[1]["name"]):
            zones = dict(family)
            if len(zones) > _MOST_PILES and all(_is_one_kind(key, zone) for key, zone in zones.items()):
                yield whose + name, ", ".join(_contents(zone) for zone in zones.values() if zone["size"])
                continue
            for key, zone in zones.items():
                if not zone.get("reserve") and (zone["size"] or (owner is None and zone["visible"] != "nobody")):
                    yield whose + key, _contents(zone)
    if view["picked"]:
        yield "picked so far", ", ".join("a card" if item is None else str(item) for item in view["picked"])


def _is_one_kind(name: str, zone: dict[str, Any]) -> bool:
    """Whether a pile's cards say which pile it is, as in a supply."""
    return all(card and f"[{card.split()[0]}]" in name for card in zone["cards"])


def _with_seat_names(view: dict[str, Any], seat_variables: Collection[str]) -> dict[str, Any]:
    states = (state for zone in view["zones"].values() for state in zone.get("state", ()))
    for values in (view["variables"], *states):
        values |= {name: _seats(v) for name, v in values.items() if name.split(".")[-1].split("[")[0] in seat_variables}
    return view


def _state(state: dict[str, Any]) -> str:
    facts = (f"not {spoken(name)}" if value is False else _fact(name, value) for name, value in state.items())
    return f" [{', '.join(facts)}]" if state else ""


def _details(move: dict[str, Any], view: dict[str, Any]) -> str:
    """What tells the like cards of a move from the others in their zone."""
    found = []
    for argument in (each for each in move["arguments"] if "place" in each):
        zone = view["zones"][argument["zone"]]
        if zone["cards"].count(argument["value"]) > 1:
            state = _state(zone["state"][argument["place"]]) if "state" in zone else ""
            found.append(f"{argument['value']}{state or ' at place ' + str(argument['place'] + 1)}")
    return f"  - {', '.join(found)}" if found else ""


def _seats(value: int | list[int] | None) -> Any:
    return [*map(_seats, value)] if isinstance(value, list) else None if value is None else seat_name(value)


def _fact(name: str, value: Any) -> str:
    if value is True:
        return spoken(name)
    if isinstance(value, dict):
        return f"{spoken(name)} {value['card']}"
    return f"{spoken(name)} {' '.join(map(str, value)) if isinstance(value, list) else value}"


def _contents(zone: dict[str, Any]) -> str:
    if not zone["size"]:
        return "empty"
    if zone["visible"] == "top":
        top, below = zone["cards"][0], zone["size"] - 1
        return f"{top}" + (f", on {common.counted(below, 'card')}" if below else "")
    states = zone.get("state") or [{}] * zone["size"]
    seen = [card + _state(state) for card, state in zip(zone["cards"], states, strict=True) if card] + zone["known"]
    order = sorted(seen, key=_natural_order) if zone["owner"] is not None else seen
    names = ", ".join(card if count == 1 else f"{card} x{count}" for card, count in Counter(order).items())
    if len(seen) == zone["size"]:
        return names
    return common.counted(zone["size"], "card") + (f", among them {names}" if names else "")


def _natural_order(card: str) -> list[str]:
    return [word.zfill(12) if word.isdecimal() else word for word in card.split()]
