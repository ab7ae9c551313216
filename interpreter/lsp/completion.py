"""What could be typed at a cursor."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from dsl.builtins import BUILTINS, RESERVED
from dsl.format import STEPS, Leaf, Named, Record, Shape, Words
from dsl.reading.nodes import Mapping, Node
from dsl.syntax.mistakes import USAGE
from interpreter.lsp.analysis import Analysis, Symbol
from interpreter.lsp.cursor import ANY_STEP, Cursor, keyed

_IN_EXPRESSIONS = ("zone", "variable", "option", "definition", "pad", "value")
_TYPES = ("number", "numbers", "flag", "kind", "kinds")
# Keys whose value names one sort of thing.
_NAMES = {
    "offer": ("menu",),
    "reset": ("phase",),
    "horizon": ("phase",),
    "starts_in": ("zone",),
    "at": ("phase", "menu"),
}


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
    match shape:
        case Words(choices):
            return _words(choices)
        case Leaf.FLAG:
            return _words(("true", "false"))
        case Leaf.STEPS if re.fullmatch(r"\w*", typed):
            return [Suggestion(verb, "word", usage.replace("`", "")) for verb, usage in USAGE.items()]
        case Leaf.STEPS if re.fullmatch(r"(?:run|end) +\w*", typed):
            return _symbols(known.with_role("phase")) + [Suggestion(name, "local") for name in cursor.locals]
        case Leaf.NAME | Leaf.NAMES | Leaf.EXPRESSION if key in _NAMES and len(cursor.path) > 1 and "(" not in typed:
            return _symbols(known.with_role(*_NAMES[key]))
        case Leaf.NAMES if key == "per":
            return _words(("player", "kind", *listed))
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


def _expression(cursor: Cursor, known: Analysis) -> list[Suggestion]:
    if member := re.search(r"(\w*)(?<!\.)\.\w*$", cursor.typed):
        return _members(member[1], known)
    builtins = [
        Suggestion(each.word, "function" if each.is_function else "word", each.help) for each in BUILTINS.values()
    ]
    given = [Suggestion(name, "local") for name in cursor.locals]
    return given + _symbols(known.with_role(*_IN_EXPRESSIONS)) + builtins + _words(sorted(RESERVED - {"remove"}))


def _members(owner: str, known: Analysis) -> list[Suggestion]:
    if rows := [row for row in known.with_role("row") if row.within == owner]:
        return _symbols(rows)
    of_cards = _symbols(known.with_role("attribute"))
    of_players = _symbols(symbol for symbol in known.symbols if symbol.per_player)
    if re.fullmatch(r"me|players|others|p[0-9]+", owner):
        return of_players
    if owner == "this" or any(zone.name == owner for zone in known.with_role("zone")):
        return of_cards
    return of_cards + of_players
