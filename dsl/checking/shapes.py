"""Reads nodes as the shapes that the format asks for, reporting those that do not fit."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import assert_never

from dsl import limits
from dsl.builtins import RESERVED
from dsl.codes import Code
from dsl.diagnostics import Report, Span, nearest, suggest
from dsl.format import ACTION, CARD, GAME, SHEET_SUFFIXES, VARIABLE, Record
from dsl.format import NAME as NAME
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence

FLAG_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE = r"[-+]?[0-9]{1,30}"
_RANGE = re.compile(rf"({_WHOLE})\s*(?:\.\.|[-\u2013])\s*({_WHOLE})")


def is_blank(node: Node | None) -> bool:
    return node is None or (isinstance(node, Scalar) and not node.text.strip())


def describe(node: Node) -> str:
    if isinstance(node, Scalar):
        return f"`{node.text[:60]}`" if node.text else "nothing"
    return "a list" if isinstance(node, Sequence) else "a set of keys"


def whole_number(text: str) -> int | None:
    return int(text) if re.fullmatch(_WHOLE, text.strip()) else None


def _list_help(node: Node) -> str | None:
    is_list = isinstance(node, Scalar) and ", " in node.text
    return f"a list goes in square brackets: `[{node.span.text[:100]}]`" if is_list else None


def _shorthand_help(node: Node, shape: Record) -> str | None:
    """For a value that stands where keys should: `shell: 6`."""
    text = node.text if isinstance(node, Scalar) else ""
    if text.casefold() in ("delete", "removed", "remove", "none"):
        return "to take it out of the base, write `remove`"
    if shape is VARIABLE and text:
        return f"write `{{{'type' if text in ('number', 'flag', 'player', 'card', 'zone') else 'start'}: {text[:40]}}}`"
    if shape is CARD and text.isdecimal():
        return f"write `{{copies: {text[:40]}}}`"
    if shape is CARD and text.lower().endswith(SHEET_SUFFIXES):
        return f"to read the cards from it, write `from: {text[:100]}`"
    if shape is ACTION:
        return "put its steps under `do:`"
    return "write its keys without dashes" if isinstance(node, Sequence) else suggest("", shape.keys)


class Shapes:
    def __init__(self, report: Report) -> None:
        self.report = report

    def expected(self, node: Node, what: str, help: str | None = None) -> None:
        self.report.error(Code.WRONG_SHAPE, node.span, f"expected {what} here, but found {describe(node)}", help)

    def excuse(self, node: Node | None) -> None:
        """Whatever this would have declared may be used without a further error."""
        match node:
            case Scalar():
                self.report.excused.update(NAME.findall(node.text[:1000]))
            case Sequence():
                for item in node.items:
                    self.excuse(item)
            case Mapping():
                self.report.excused.update(name.partition("(")[0].strip() for name in node.entries)
            case None:
                pass
            case _:
                assert_never(node)

    def record(self, node: Node, shape: Record, at: Span | None = None, more: Collection[str] = ()) -> dict[str, Node]:
        """The known keys of a mapping. `at` is where to point if a required one is missing."""
        if not isinstance(node, Mapping) and not is_blank(node):
            self.expected(node, f"the keys of {shape.what}", _shorthand_help(node, shape))
            return {}
        entries = node.entries if isinstance(node, Mapping) else {}
        found: dict[str, Node] = {}
        astray = False
        for name, (key, value) in entries.items():
            if name in shape.keys or name in more:
                found[name] = value
                continue
            self.excuse(value if isinstance(value, Mapping) else None)
            meant = self._unknown_key(key, shape, more, entries)
            if meant and meant not in entries and meant != "extends" and not shape.open:
                found[meant] = value  # so that what rests on it is checked as it was meant
            astray = astray or meant == "extends" or (meant is None and shape is not GAME)
        missing = [name for name, key in shape.keys.items() if key.required and name not in found]
        if missing and not astray:
            *others, last = (f"`{name}`" for name in missing)
            names = f"{', '.join(others)} and {last}" if others else last
            about = shape.keys[missing[0]].help
            help = "to change another game, begin with `extends: GAME`" if shape is GAME and missing[2:] else None
            self.report.error(
                Code.MISSING_KEY, at or node.span, f"{shape.what} needs {names}", help or f"`{missing[0]}`: {about}"
            )
        return found

    def _unknown_key(
        self, key: Scalar, shape: Record, more: Collection[str], beside: dict[str, tuple[Scalar, Node]]
    ) -> str | None:
        """Reports it, and gives the key that was probably meant."""
        name, help = key.text, None
        meant = nearest(name, [*shape.keys, *more])
        homes = [
            other for other, (_, section) in beside.items() if isinstance(section, Mapping) and name in section.entries
        ]
        if homes and shape is GAME:
            meant, help = None, f"indent it under `{homes[0]}:`"
        elif shape.open and not meant:
            help = "declare it under `attributes` first"
        message = f"unknown section `{name}`" if shape is GAME else f"unknown key `{name}` in {shape.what}"
        if shape.open and name in self.report.removed:
            self.report.unknown(Code.UNKNOWN_KEY, key.span, name, message, (), help)
        else:
            self.report.error(Code.UNKNOWN_KEY, key.span, message, help or suggest(name, [*shape.keys, *more]))
        return meant

    def entries(self, node: Node | None, what: str) -> Iterator[tuple[Scalar, Node]]:
        if isinstance(node, Mapping):
            yield from node.entries.values()
        elif node is not None and not is_blank(node):
            dash = ", without a leading dash" if isinstance(node, Sequence) else ""
            self.expected(node, what, f"write one `name: ...` a line{dash}")
            self.excuse(node)
            self.excuse(node.replaces)

    def items(self, node: Node | None) -> list[Node]:
        """A list's items. A single value counts as a list of one."""
        if node is None or is_blank(node):
            return []
        return node.items if isinstance(node, Sequence) else [node]

    def text(self, node: Node | None) -> str:
        if isinstance(node, Scalar):
            return node.text.strip()
        if node is not None:
            self.expected(node, "text", "put it in quotes if it begins with `{` or `[`, or has `: ` in it")
        return ""

    def name(self, node: Node | None) -> Scalar | None:
        """A scalar that can be used as a name in expressions."""
        if node is None:
            return None
        if not isinstance(node, Scalar) or not node.text:
            self.expected(node, "a name")
        elif not NAME.fullmatch(node.text):
            mended = re.sub(r"\W+", "_", node.text).strip("_")
            help = f"write `{mended}`" if NAME.fullmatch(mended) else "a name is a letter, then letters, digits or `_`"
            self.report.error(Code.BAD_NAME, node.span, f"`{node.text}` cannot be a name", help)
            self.report.excused.update((mended, *NAME.findall(node.text[:1000])))
        elif node.text in RESERVED:
            self.report.error(
                Code.NAME_TAKEN, node.span, f"`{node.text}` is a word of the language", "choose another name"
            )
        else:
            return node
        return None

    def word(
        self, node: Node | None, choices: Collection[str], what: str, code: Code = Code.UNKNOWN_VALUE
    ) -> str | None:
        if node is None:
            return None
        if not isinstance(node, Scalar) or not node.text:
            self.expected(node, f"the name of one {what}", suggest("", choices))
        elif node.text not in choices:
            self.report.unknown(code, node.span, node.text, f"unknown {what} `{node.text}`", choices, _list_help(node))
        else:
            return node.text
        return None

    def number(self, node: Node | None, default: int = 0) -> int:
        if node is None:
            return default
        value = whole_number(node.text) if isinstance(node, Scalar) else None
        if value is None:
            self.expected(node, "a whole number", _list_help(node))
        elif not limits.SMALLEST_NUMBER <= value <= limits.LARGEST_NUMBER:
            self.report.error(
                Code.OUT_OF_RANGE, node.span, "this number is too large", f"the limit is {limits.LARGEST_NUMBER:,}"
            )
        else:
            return value
        return default

    def flag(self, node: Node | None) -> bool:
        if isinstance(node, Scalar) and node.text.casefold() in FLAG_WORDS:
            return FLAG_WORDS[node.text.casefold()]
        if node is not None:
            self.expected(node, "`true` or `false`")
        return False

    def range(self, node: Node) -> tuple[int, int] | None:
        text = node.text.strip() if isinstance(node, Scalar) else ""
        single, both = whole_number(text), _RANGE.fullmatch(text)
        if single is None and both is None:
            self.expected(node, "a number or a range such as `2..4`")
            return None
        low, high = (int(both[1]), int(both[2])) if both else (int(text), int(text))
        if low > high:
            self.report.error(Code.BACKWARDS_RANGE, node.span, "this range runs backwards", f"write `{high}..{low}`")
        elif low < limits.SMALLEST_NUMBER or high > limits.LARGEST_NUMBER:
            self.report.error(
                Code.OUT_OF_RANGE, node.span, "this number is too large", f"the limit is {limits.LARGEST_NUMBER:,}"
            )
        else:
            return low, high
        return None
