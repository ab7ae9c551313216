"""Where in the format a cursor stands. Worked out from indentation, since text being typed is seldom valid YAML."""

from __future__ import annotations

import re
from dataclasses import dataclass

from dsl.format import GAME, STEPS, Key, Leaf, Listed, Named, Record, Shape
from dsl.reading.slips import Line

ANY_STEP = Record("a step", {name: key for step in STEPS.values() for name, key in step.keys.items()})
_GIVES_NAME = re.compile(r"\b(?:let|for|for:|choose:|random:) +(\w+)")
_ARGUMENTS = re.compile(r"^( *)with:(.*(?:\n\1 .*)*)", re.MULTILINE)
_HEADING = re.compile(r"\b(after|instead|action|whenever|modify): +((?:\([^()\n]*\)|[^,\n])*)")
_FLOW_PART = re.compile(r"""\{|\}|(?:(?<=[{,]) *)(\w+): |,|\([^()]*\)|\[[^\[\]{}]*\]|"[^"]*"|'[^']*'""")


@dataclass(frozen=True)
class Cursor:
    # The keys that enclose it, outermost first.
    path: tuple[str, ...]
    # What is typed of the current key or value, up to the cursor.
    typed: str
    # Whether a key could be written here.
    at_key: bool
    # The other keys in the same step or record, above the cursor.
    siblings: tuple[str, ...]
    # Names given by the steps and parameters above it.
    locals: tuple[str, ...]

    @property
    def shape(self) -> Shape | None:
        return shape_at(self.path)


def shape_at(path: tuple[str, ...]) -> Shape | None:
    shape: Shape | None = GAME
    for name in path:
        match shape := keyed(shape):
            case Named(of):
                shape = of
            case Record(keys=keys) if name in keys:
                shape = keys[name].shape
            case Record(open=True):
                shape = Leaf.STEPS if name != path[-1] else Leaf.DATA
            case _:
                return None
    return shape


def keyed(shape: Shape | None) -> Shape | None:
    """The shape whose keys can stand directly inside this one."""
    return ANY_STEP if shape is Leaf.STEPS else shape.of if isinstance(shape, Listed) else shape


def key_at(cursor: Cursor, name: str) -> Key | None:
    record = keyed(cursor.shape)
    if record is ANY_STEP:
        record = next((STEPS[word] for word in (*cursor.siblings[::-1], name) if word in STEPS), record)
    return record.keys.get(name) if isinstance(record, Record) else None


def locate(text: str, offset: int) -> Cursor:
    line = Line(text[:offset], offset)
    path, siblings, given = _enclosing(line)
    typed, at_key = text[line.value_start : offset], line.key is None
    if line.key:
        path.append(line.key)
        given += _parameters(line.key)
    if typed.startswith(("{", "[")) and shape_at(tuple(path)) is not Leaf.TEMPLATE:
        inner, typed, at_key = _inside_braces(typed)
        path, siblings = path + inner, []
    end = text.find("\n", offset)
    given += _GIVES_NAME.findall(text[line.start : end if end >= 0 else None])
    return Cursor(tuple(path), typed, at_key, tuple(siblings), tuple(dict.fromkeys(given)))


def _enclosing(line: Line) -> tuple[list[str], list[str], list[str]]:
    """The keys above a line that enclose it, those at its own level, and the names that it can see."""
    parents: list[Line] = []
    siblings: list[str] = []
    column, in_same_item = line.column, not line.has_dash
    above = line.above()
    while above and column:
        if above.key and above.column < column:
            parents.insert(0, above)
            column = above.column
        elif above.column == column and in_same_item and not parents:
            siblings += [above.key] if above.key else []
            in_same_item = not above.has_dash
        above = above.above()
    path = [parent.key or "" for parent in parents]
    # A phase, a card or an action is as far as a name can reach.
    owner = parents[2 if path[:1] == ["actions"] else 1 :][:1]
    block = line.whole[owner[0].start : line.start] if owner else ""
    given = [name for key in path for name in _parameters(key)] + _GIVES_NAME.findall(block)
    given += _given_by_ability(block + line.whole[line.start :], "abilities" in path or "abilities" in block)
    if arguments := _ARGUMENTS.search(block):
        given += re.findall(r"(\w+): ", arguments[2])
    return path, siblings, given


def _given_by_ability(text: str, is_ability: bool) -> list[str]:
    """The names that the last event or heading in the text gives."""
    *_, (key, heading) = [("", ""), *_HEADING.findall(text)]
    names = _parameters(heading.partition(")")[0]) + re.findall(r"changes +from +(\w+)", heading)
    if is_ability and key in ("after", "instead"):
        names += ["player", *["card"] * bool(re.search("enters|leaves|changes", heading))]
    return names


def _parameters(key: str) -> list[str]:
    return re.findall(r"\w+", key.partition("(")[2])


def _inside_braces(typed: str) -> tuple[list[str], str, bool]:
    """For `{per: player, vis`: the keys opened within the braces, what is typed, and whether that is a key."""
    keys: list[str | None] = []
    start = 0
    for part in _FLOW_PART.finditer(typed):
        if part[0] == "{":
            keys.append(None)
        elif part[0] == "}":
            keys = keys[:-1]
        elif keys and (part[1] or part[0] == ","):
            keys[-1] = part[1]
        elif part[0] != ",":
            continue
        start = part.end()
    return [key for key in keys if key], typed[start:].lstrip(" ["), bool(keys) and keys[-1] is None
