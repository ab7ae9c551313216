"""A JSON Schema for rules files, drawn from the shapes that the checker uses.

An editor applies it to YAML's own typing of the file, where `no` may be a flag and `010` a number, and cannot tell a
variant from a whole game but by `extends`. So it describes structure and help, and leaves values to the checker.
"""

from __future__ import annotations

from typing import Any

from dsl.format import GAME, SHEET, STEPS, Leaf, Listed, Named, Record, Shape, Words

Schema = dict[str, Any]

_SCALAR_TYPES = ["string", "number", "boolean"]
_SCALAR: Schema = {"type": _SCALAR_TYPES}
_SCALARS: Schema = {"type": [*_SCALAR_TYPES, "array"], "items": _SCALAR}
_REMOVE: Schema = {"const": "remove", "description": "In a variant: delete this from the base."}
_FLAG_WORDS = "^([Tt]rue|TRUE|[Ff]alse|FALSE|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF)$"
_LEAVES: dict[Leaf, Schema] = {
    Leaf.TEXT: _SCALAR,
    Leaf.TEMPLATE: _SCALAR,
    Leaf.NAME: _SCALAR,
    Leaf.NAMES: _SCALARS,
    Leaf.NUMBER: {"type": ["integer", "string"], "pattern": "^[-+]?[0-9]+$"},
    Leaf.FLAG: {"type": ["boolean", "string"], "pattern": _FLAG_WORDS},
    Leaf.RANGE: {"type": ["integer", "string"]},
    # A list such as `[1, 2]` reads the same as YAML and as an expression.
    Leaf.EXPRESSION: {"type": [*_SCALAR_TYPES, "array"]},
    Leaf.EXPRESSIONS: {"type": [*_SCALAR_TYPES, "array"]},
    Leaf.SETTING: {"type": [*_SCALAR_TYPES, "array", "object"]},
    Leaf.STEPS: {"$ref": "#/definitions/steps"},
    Leaf.DATA: {},
}


def json_schema() -> Schema:
    """Describes a game, a variant, or a file of examples."""
    game = _record(GAME, merged=True)
    file = {"type": "string", "description": "A .csv, .xlsx or .ods file, as a path from this one."}
    sheets = [file, _record(SHEET, merged=False)]
    game["properties"]["cards"] = {
        "description": GAME.keys["cards"].help,
        "anyOf": [
            _shape(GAME.keys["cards"].shape, merged=True),
            *sheets,
            {"type": "array", "items": {"anyOf": sheets}},
        ],
    }
    step = {"$ref": "#/definitions/step"}
    one_line = {"type": "string", "description": "A one-line step, such as `move top(deck) to hand`."}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A rules-run game",
        **game,
        "if": {"anyOf": [{"required": ["extends"]}, {"propertyNames": {"enum": ["format", "examples"]}}]},
        "else": {"required": [name for name, key in GAME.keys.items() if key.required]},
        "definitions": {
            "steps": {"anyOf": [step, {"type": "array", "items": _LEAVES[Leaf.STEPS]}]},
            "step": {"anyOf": [one_line, *(_step(word, record) for word, record in STEPS.items())]},
        },
    }


def _step(word: str, record: Record) -> Schema:
    schema = _record(record, merged=False)
    return schema | {"required": list(dict.fromkeys([word, *schema.get("required", [])]))}


def _shape(shape: Shape, *, merged: bool) -> Schema:
    """Where a variant's text is `merged` with its base's, any key may be absent or say `remove`."""
    match shape:
        case Leaf():
            return _LEAVES[shape]
        case Words(choices):
            return {"enum": list(choices)}
        case Listed(of):
            return {"type": ["array", "null"], "items": _shape(of, merged=False)}
        case Named(of, whole):
            return {"type": ["object", "null"], "additionalProperties": _entry(of, merged=merged and not whole)}
        case Record():
            return _record(shape, merged=merged) | {"type": ["object", "null"]}


def _entry(shape: Shape, *, merged: bool) -> Schema:
    schema = _shape(shape, merged=merged)
    return {"anyOf": [schema, _REMOVE]} if merged else schema


def _record(record: Record, *, merged: bool) -> Schema:
    properties = {
        name: {"description": key.help, "allOf": [_entry(key.shape, merged=merged)]}
        for name, key in record.keys.items()
    }
    schema: Schema = {"type": "object", "properties": properties, "additionalProperties": record.open}
    required = [name for name, key in record.keys.items() if key.required]
    return schema | {"required": required} if required and not merged else schema
