"""The outer form of a save, and the checks that reading anyone's needs."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Any, TypeVar

from dsl.diagnostics import printable
from interpreter.errors import SaveError

FORMAT = "rules-run save"
VERSION = 2
VERSION_WITHOUT_SAMPLE = 1  # Version 2 changed only `sample`, so other saves still open in the first release.
MOST_BYTES = 100_000_000

_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}
_MOVE = re.compile(r"p([1-9][0-9]?): (.+)", re.DOTALL)
_DIGITS = re.compile(r"-?[0-9]{1,20}")
_MOST_DEPTH = 12

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Save:
    version: int
    game: str
    players: int
    options: dict[str, str]
    start: dict[str, Any] | None  # it has either this or a `sample`
    sample: dict[str, Any] | None
    moves: list[tuple[int, str]]
    position: dict[str, Any]
    rules: Any
    fails: tuple[int, str] | None  # a next move that made a rule fail
    table: Any = None  # read by `playtest`


def damaged(why: str) -> SaveError:
    return SaveError(f"the save is damaged: {printable(why)}")


def brief(value: object, most: int = 60) -> str:
    """Some of a value from a save, fit for a message."""
    text = value if isinstance(value, str) else json.dumps(value)
    return printable(text if len(text) <= most else text[:most] + "...")


def of_kind(value: object, kind: type[Kind], where: str) -> Kind:
    if type(value) is not kind:
        raise damaged(f"`{brief(where, 120)}` should be {_KINDS[kind]}")
    return value


def field(data: dict[str, Any], key: str, kind: type[Kind], where: str = "") -> Kind:
    name = f"{where}.{key}" if where else key
    if key not in data:
        raise damaged(f"`{name}` is missing")
    return of_kind(data[key], kind, name)


def long_number(data: dict[str, Any], key: str, where: str) -> int:
    """A number kept as text, since many JSON readers round one of 64 bits."""
    text = field(data, key, str, where)
    if not _DIGITS.fullmatch(text) or not -(2**63) <= int(text) < 2**64:
        raise damaged(f"`{where}.{key}` should be a number of at most 64 bits")
    return int(text)


def number(text: str) -> int | float:
    """For JSON from a language that writes every number with a point."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def parse(text: str | bytes) -> Save:
    data = _json(text)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise _foreign()
    version = field(data, "version", int)
    if version > VERSION:
        message = f"the save has format version {brief(version)}, and this rules-run reads up to {VERSION}"
        raise SaveError(message, "upgrade rules-run")
    if version < 1:
        raise damaged(f"there is no format version {brief(version)}")
    _check_depth(data)
    options = field(data, "options", dict)
    for name, value in options.items():
        of_kind(value, str, f"options.{name}")
    if "start" in data and "sample" in data:
        raise damaged("it has both `start` and `sample`")
    return Save(
        version,
        field(data, "game", str),
        field(data, "players", int),
        options,
        None if "sample" in data else field(data, "start", dict),
        field(data, "sample", dict) if "sample" in data else None,
        [parsed_move(f"move {count}", move) for count, move in enumerate(field(data, "moves", list), 1)],
        _position(field(data, "position", dict)),
        field(data, "rules", dict),
        parsed_move("`fails`", data["fails"]) if "fails" in data else None,
        data.get("table"),
    )


def _json(text: str | bytes) -> Any:
    if not isinstance(text, str | bytes):
        raise SaveError(f"a save is the text that `to_json` gave, not a {type(text).__name__}")
    if len(text) > MOST_BYTES:
        raise SaveError(f"a save has at most {MOST_BYTES:,} bytes")
    if isinstance(text, bytes):
        text = text.decode(json.detect_encoding(text), "replace")
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise SaveError("the save is empty")
    try:
        return json.loads(text, parse_constant=str, parse_float=number)
    except (ValueError, RecursionError) as error:
        opening, own = "".join(text[:200].split()), "".join(f'{{"format":"{FORMAT}"'.split())
        if not (opening.startswith(own) or own.startswith(opening)):
            raise _foreign() from None
        if not isinstance(error, json.JSONDecodeError):
            raise damaged("a value is too long or too deeply nested") from None
        rest = text[error.pos :].strip()  # at most part of a word or an escape, if the text just stops
        if (len(rest) <= 6 and not rest.endswith("}")) or error.msg.startswith("Unterminated string"):
            raise SaveError(f"the save is cut short, after {len(text):,} characters") from None
        raise damaged(f"it is not valid JSON at line {error.lineno}, column {error.colno}") from None


def _foreign() -> SaveError:
    return SaveError("this is not a rules-run save", "`--record FILE` and `state.to_json()` make one")


def _check_depth(data: dict[str, Any]) -> None:
    level: list[Any] = [data]
    for _ in range(_MOST_DEPTH):
        inside = (value.values() if type(value) is dict else value for value in level)
        level = [item for items in inside for item in items if type(item) in (dict, list)]
    if level:
        raise damaged("a value is too deeply nested")


def parsed_move(where: str, written: object) -> tuple[int, str]:
    if not isinstance(written, str) or not (match := _MOVE.fullmatch(written)):
        raise damaged(f"{where} should read like `p1: stop`, not `{brief(written)}`")
    return int(match[1]) - 1, match[2]


def _position(position: dict[str, Any]) -> dict[str, Any]:
    for name, cards in field(position, "zones", dict, "position").items():
        if not all(type(card) is str for card in of_kind(cards, list, f"position.zones.{name}")):
            raise damaged(f"`position.zones.{brief(name)}` should list cards")
    field(position, "variables", dict, "position")
    if not all(type(seat) is int and 0 <= seat < 100 for seat in field(position, "waiting", list, "position")):
        raise damaged("`position.waiting` should list seats")
    if position.setdefault("result", None) is not None:
        result = field(position, "result", dict, "position")
        for key in ("scores", "winners"):
            field(result, key, list, "position.result")
    return position
