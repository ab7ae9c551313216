"""Reads nodes as the shapes that the format asks for, reporting those that do not fit."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from dsl import limits
from dsl.builtins import RESERVED
from dsl.diagnostics import Report, Span, suggest
from dsl.format import Record
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence

FLAG_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
NAME = re.compile(r"[^\W\d][\w\u0300-\u036f\u0590-\u167f\u1681-\u1fff\u3099\u309a]*")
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


class Shapes:
    def __init__(self, report: Report) -> None:
        self.report = report

    def expected(self, node: Node, what: str, help: str | None = None) -> None:
        self.report.error(node.span, f"expected {what} here, but found {describe(node)}", help)

    def record(self, node: Node, shape: Record, at: Span | None = None, more: Collection[str] = ()) -> dict[str, Node]:
        """The known keys of a mapping. `at` is where to point if a required one is missing."""
        if not isinstance(node, Mapping) and not is_blank(node):
            self.expected(node, f"the keys of {shape.what}", suggest("", shape.keys))
            return {}
        found: dict[str, Node] = {}
        misspelt = ""
        for name, (key, value) in node.entries.items() if isinstance(node, Mapping) else ():
            if name in shape.keys or name in more:
                found[name] = value
                continue
            help = suggest(name, [*shape.keys, *more])
            if shape.open and not (help or "").startswith("did"):
                help = "declare it under `attributes` first"
            self.report.error(key.span, f"unknown key `{name}` in {shape.what}", help)
            misspelt += help if help and help.startswith("did") else ""
        missing = [n for n, key in shape.keys.items() if key.required and n not in found and f"`{n}`" not in misspelt]
        if missing:
            names = " and ".join(f"`{name}`" for name in missing)
            self.report.error(at or node.span, f"{shape.what} needs {names}", shape.keys[missing[0]].help)
        return found

    def entries(self, node: Node | None, what: str) -> Iterator[tuple[Scalar, Node]]:
        if isinstance(node, Mapping):
            yield from node.entries.values()
        elif node is not None and not is_blank(node):
            self.expected(node, what, "write one `name: ...` a line, without a leading dash")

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
            self.report.error(node.span, f"`{node.text}` cannot be a name", help)
        elif node.text in RESERVED:
            self.report.error(node.span, f"`{node.text}` is a word of the language", "choose another name")
        else:
            return node
        return None

    def word(self, node: Node | None, choices: Collection[str], what: str) -> str | None:
        if node is None:
            return None
        if not isinstance(node, Scalar) or not node.text:
            self.expected(node, f"the name of one {what}", suggest("", choices))
        elif node.text not in choices:
            self.report.error(node.span, f"unknown {what} `{node.text}`", suggest(node.text, choices))
        else:
            return node.text
        return None

    def number(self, node: Node | None, default: int = 0) -> int:
        if node is None:
            return default
        value = whole_number(node.text) if isinstance(node, Scalar) else None
        if value is None:
            self.expected(node, "a whole number")
        elif not limits.SMALLEST_NUMBER <= value <= limits.LARGEST_NUMBER:
            self.report.error(node.span, "this number is too large", f"the limit is {limits.LARGEST_NUMBER:,}")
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
            self.report.error(node.span, "this range runs backwards", f"write `{high}..{low}`")
        elif low < limits.SMALLEST_NUMBER or high > limits.LARGEST_NUMBER:
            self.report.error(node.span, "this number is too large", f"the limit is {limits.LARGEST_NUMBER:,}")
        else:
            return low, high
        return None
