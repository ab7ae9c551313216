"""The fields of each request, and the check of one against them."""

from __future__ import annotations

from typing import Any

from dsl.diagnostics import suggest


class BadRequest(Exception):
    pass


class UnknownState(Exception):
    pass


_TEXT, _NUMBER, _OBJECT, _LIST, _NULL = str, int, dict, list, type(None)
_WORDS = {_TEXT: "text", _NUMBER: "a whole number", _OBJECT: "an object", _LIST: "a list", _NULL: "null"}

Fields = dict[str, tuple[type, ...]]

_STATE: Fields = {"state": (_NUMBER,)}
_SEAT: Fields = _STATE | {"player": (_NUMBER,)}
_OBSERVER: Fields = _STATE | {"player": (_NUMBER, _NULL)}
_RULES: Fields = {"game": (_TEXT,), "rules": (_TEXT,), "options": (_OBJECT,)}
_PLAYERS: Fields = {"players": (_NUMBER,)}
_SEED: Fields = {"seed": (_NUMBER, _TEXT)}

# For each `op`, the fields that it needs and those that it may have. A seat is never implied, so that a reply meant
# for one player cannot be about another.
OPS: dict[str, tuple[Fields, Fields]] = {
    "hello": ({}, {}),
    "describe": ({}, _RULES | _PLAYERS),
    "start": ({}, _RULES | _PLAYERS | _SEED),
    "status": (_STATE, {}),
    "view": (_OBSERVER, {}),
    "moves": (_SEAT, {}),
    "play": (_SEAT | {"move": (_TEXT,)}, {}),
    "events": (_OBSERVER, {"since": (_NUMBER,)}),
    "undo": (_STATE, {}),
    "copy": (_STATE, {}),
    "sample": (_SEAT | _SEED, {}),
    "choose": (_SEAT, {"bot": (_TEXT,)} | _SEED),
    "playouts": (_STATE | {"count": (_NUMBER,)} | _SEED, {"sample_for": (_NUMBER,)}),
    "key": (_OBSERVER, {}),
    "estimate": (_SEAT, {}),
    "evaluate": (_STATE | {"expression": (_TEXT,)}, {}),
    "save": (_STATE, {}),
    "restore": ({"save": (_TEXT,)}, _RULES),
    "close": (_STATE, {}),
}


def checked(request: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The request's `op` and its other fields. An optional field that is null counts as left out."""
    op = request.get("op")
    if not isinstance(op, str):
        raise BadRequest(f"a request needs `op`; {suggest('', OPS)}")
    if op not in OPS:
        raise BadRequest(f"there is no op `{op[:40]}`; {suggest(op, OPS)}")
    needed, optional = OPS[op]
    allowed = needed | optional
    fields = {k: value for k, value in request.items() if k != "op" and not (k in optional and value is None)}
    for name, value in fields.items():
        if name not in allowed:
            help = suggest(name, allowed)
            raise BadRequest(f"`{op}` has no field `{name[:40]}`" + (f"; {help}" if help else ""))
        if type(value) not in allowed[name]:
            raise BadRequest(f"`{name}` should be " + " or ".join(_WORDS[kind] for kind in allowed[name]))
    for name in needed:
        if name not in fields:
            raise BadRequest(f"`{op}` needs `{name}`")
    return op, fields
