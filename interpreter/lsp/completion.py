"""What could be typed at a cursor."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from dsl.builtins import BUILTINS, RESERVED
from dsl.format import ABILITY, STEPS, TRIGGER, Leaf, Named, Record, Shape, Words
from dsl.reading.nodes import Mapping, Node
from dsl.syntax.mistakes import USAGE
from interpreter.lsp.analysis import Analysis, Symbol
from interpreter.lsp.cursor import ANY_STEP, Cursor, keyed, shape_at

_IN_EXPRESSIONS = ("zone", "variable", "option", "definition", "pad", "value")
_TYPES = ("number", "numbers", "flag", "kind", "kinds")
# Keys whose value names one sort of thing.
_NAMES = {
    "offer": ("menu",),
    "react": ("menu",),
    "reset": ("phase",),
    "horizon": ("phase",),
    "at": ("phase", "menu"),
}
_MODIFIABLE = ("attribute", "definition")
_IN_ABILITIES = {"in": ("zone",), "action": ("menu",), "instead": ("phase",), "modify": _MODIFIABLE}
_EVENTS = {"phase": ("starts", "ends"), "variable": ("changes",)}


@dataclass(frozen=True)
class Suggestion:
    text: str
    role: str  # a symbol's, or "key", "word" or "function"
    about: str = ""


def complete(cursor: Cursor, known: Analysis, shipped: Iterable[str]) -> list[Suggestion]:
    if re.search(r"(?:^| )#", cursor.typed):
        return []
    if cursor.path == ("extends",):
        return _words(shipped)
    shape = _resolved(cursor, known)
    if cursor.path[-1:] == ("cases",) and isinstance(shape, Named):
        return _expression(cursor, known)
    found = _keys(cursor, shape, known) if cursor.at_key and re.fullmatch(r"\w*", cursor.typed) else []
    if not found or (shape is Leaf.STEPS and not cursor.siblings):
        found += _values(cursor, shape, known)
    return list({suggestion.text: suggestion for suggestion in reversed(found)}.values())[::-1]


def _resolved(cursor: Cursor, known: Analysis) -> Shape | None:
    """The shape at the cursor, given what the game's attributes hold."""
    if cursor.path[:1] == ("cards",) and cursor.shape is Leaf.DATA:
        about = next((each.about for each in known.with_role("attribute") if each.name == cursor.path[-1]), "")
        if about.endswith(": steps"):
            return Leaf.STEPS
        if about.endswith(": a formula"):
            return Leaf.EXPRESSION
    return cursor.shape


def _words(words: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(word, "word") for word in words]


def _symbols(symbols: Iterable[Symbol]) -> list[Suggestion]:
    return [Suggestion(symbol.name, symbol.role, symbol.about) for symbol in symbols]


def _keys(cursor: Cursor, shape: Shape | None, known: Analysis) -> list[Suggestion]:
    record = keyed(shape)
    if record is ANY_STEP:
        record = next((STEPS[word] for word in reversed(cursor.siblings) if word in STEPS), None)
        if record is None:
            return [Suggestion(word, "key", step.keys[word].help) for word, step in STEPS.items()]
    attributes = [
        Suggestion(each.name, "key", each.about) for each in known.with_role("attribute") if each.name != "kind"
    ]
    if isinstance(record, Record):
        keys = [Suggestion(name, "key", key.help) for name, key in record.keys.items()] + attributes * record.open
        return [key for key in keys if key.text not in cursor.siblings]
    if not isinstance(record, Named):
        return []
    if cursor.path[-1] == "vary":
        return attributes
    # In a variant, the names that the base has here.
    node: Node | None = known.root
    for name in cursor.path:
        node = node.get(name) if isinstance(node, Mapping) else None
    return (
        [Suggestion(name, "key") for name in node.entries if name not in cursor.siblings]
        if isinstance(node, Mapping)
        else []
    )


def _values(cursor: Cursor, shape: Shape | None, known: Analysis) -> list[Suggestion]:
    key, typed = cursor.path[-1] if cursor.path else "", cursor.typed
    listed = [each.within for each in known.with_role("value") if each.within != "kind"]
    record = shape_at(cursor.path[:-1])
    match shape:
        case _ if record is ABILITY and key in _IN_ABILITIES:
            names = _symbols(known.with_role(*_IN_ABILITIES[key])) + _words(["abilities"] * (key == "modify"))
            return [] if "(" in typed else names
        case _ if record in (ABILITY, TRIGGER) and key == "after":
            return _event(typed, known, is_on_card=cursor.path[0] == "cards")
        case Leaf.STEPS if re.fullmatch(r"modify +\w*", typed):
            return _symbols(known.with_role(*_MODIFIABLE)) + _words(["abilities"])
        case Leaf.STEPS if time := re.fullmatch(r"modify .* until +(?:my +)?(\w+ +)?\w*", typed):
            return _words(_EVENTS["phase"]) if time[1] else _symbols(known.with_role("phase")) + _words(["my"])
        case Leaf.TEXT if key == "starts_in":
            zones = _symbols(zone for zone in known.with_role("zone") if zone.per_player == ("." in typed))
            return zones if "." in typed else zones + _words(("players", "reserve"))
        case Words(choices):
            return _words(choices)
        case Leaf.FLAG:
            return _words(("true", "false"))
        case Leaf.STEPS if re.fullmatch(r"\w*", typed):
            return [Suggestion(verb, "word", usage.replace("`", "")) for verb, usage in USAGE.items()]
        case Leaf.STEPS if re.fullmatch(r"(?:(?:let +\w+ +be +)?run|end) +\w*", typed):
            return _symbols(known.with_role("phase")) + [Suggestion(name, "local") for name in cursor.locals]
        case Leaf.NAME | Leaf.NAMES | Leaf.EXPRESSION if key in _NAMES and len(cursor.path) > 1 and "(" not in typed:
            return _symbols(known.with_role(*_NAMES[key]))
        case Leaf.NAMES if key == "per":
            return _words(("player", "team", "kind", *listed, *["card"] * (cursor.path[0] == "variables")))
        case Leaf.NAME if key == "type":
            return _words((*_TYPES, "player", "players", "card", "cards", "zone", *listed))
        case Leaf.DATA if cursor.path[0] == "attributes":
            return _words((*_TYPES, "formula", "steps"))
        case Leaf.DATA:
            values = known.with_role("value")
            return _symbols([each for each in values if each.within == key] or values)
        case Leaf.TEMPLATE if typed.rfind("{") > typed.rfind("}"):
            return _expression(cursor, known)
        case Leaf.STEPS | Leaf.EXPRESSION | Leaf.EXPRESSIONS | Leaf.SETTING:
            return _expression(cursor, known)
        case _:
            return []


def _event(typed: str, known: Analysis, is_on_card: bool) -> list[Suggestion]:
    """The next word of what stands under `after`."""
    if re.search(r"\.\w*$", typed):
        return _symbols(symbol for symbol in known.symbols if symbol.per_card)
    words = [word for word in re.sub(r"\(.*\)|\bthis\.", "", typed).split(" ")[:-1] if word not in ("", "my")]
    mine = ["my"] * (is_on_card and "my" not in typed.split())
    match words:
        case []:
            return _words(("card", *["this"] * is_on_card, *mine)) + _symbols(known.with_role(*_EVENTS, "action"))
        case ["card" | "this"]:
            return _words(("enters", "leaves"))
        case ["card" | "this", _]:
            return _symbols(known.with_role("zone")) + _words(mine)
        case _:
            roles = [symbol.role for symbol in known.with_role(*_EVENTS, "action") if symbol.name == " ".join(words)]
            return _words(word for role in roles for word in _EVENTS.get(role, ["is taken"]))


def _expression(cursor: Cursor, known: Analysis) -> list[Suggestion]:
    if member := re.search(r"(\w*)(?<!\.)\.\w*$", cursor.typed):
        return _members(member[1], known)
    builtins = [
        Suggestion(each.word, "function" if each.is_function else "word", each.help) for each in BUILTINS.values()
    ]
    given = [Suggestion(name, "local") for name in cursor.locals]
    own = [symbol for symbol in known.with_role(*_IN_EXPRESSIONS) if not symbol.per_card]
    return given + _symbols(own) + builtins + _words(sorted(RESERVED - {"remove"}))


def _members(owner: str, known: Analysis) -> list[Suggestion]:
    if rows := [row for row in known.with_role("row") if row.within == owner]:
        return _symbols(rows)
    of_cards = _symbols(symbol for symbol in known.symbols if symbol.role == "attribute" or symbol.per_card)
    of_players = _symbols(symbol for symbol in known.symbols if symbol.per_player)
    if re.fullmatch(r"me|players|others|p[0-9]+", owner):
        return of_players
    if owner == "this" or any(zone.name == owner for zone in known.with_role("zone")):
        return of_cards
    return of_cards + of_players
