"""Parses one scalar with Lark, and gives every part of the tree its place in the file."""

from __future__ import annotations

import re
import sys
import threading
from functools import cache, lru_cache, reduce
from pathlib import Path
from typing import Any, Literal, cast

import lark

from dsl import limits
from dsl.codes import Code
from dsl.diagnostics import Report, Span
from dsl.format import SCRIPTS_WITH_MARKS
from dsl.reading.nodes import Scalar
from dsl.steps import LineStep
from dsl.syntax import tree
from dsl.syntax.mistakes import explain

Start = Literal["line", "step"]
_ONLY_FOR_PLACES = frozenset({"OPEN", "CLOSE", "OPEN_LIST", "CLOSE_LIST", "FOR"})
_LONGEST_REMEMBERED = 80  # a tree takes hundreds of bytes a character
_building = threading.Lock()


@cache
def grammar() -> lark.Lark:
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    # Building the table is a quarter of start-up. Its cache is a pickle, so it goes where bytecode is trusted already,
    # not in the shared temporary folder. Lark builds the table again if the cache is stale, damaged or unwritable.
    table = Path(__file__).with_name("__pycache__") / f"grammar.{sys.implementation.cache_tag}.lalr"
    return lark.Lark(text, parser="lalr", start=["line", "step"], cache=str(table))


def _parsed(text: str, start: Start) -> lark.ParseTree:
    if not text.isascii():  # compiling these ranges into each of Lark's lexers would slow start-up
        text = re.sub(rf"(?<=\w)[{SCRIPTS_WITH_MARKS}]+", lambda marks: "_" * len(marks[0]), text)
    with _building:  # Lark reads its grammar with `ast`, which in Python 3.11 can fail if two threads use it at once.
        parser = grammar()
    return parser.parse(text, start=start)


_remembered = lru_cache(maxsize=4096)(_parsed)


class _TooDeep(Exception):
    pass


def parse_expression(scalar: Scalar, report: Report, begin: int = 0, end: int | None = None) -> tree.Tree | None:
    """The tree for a scalar, or for a stretch of it. None once a mistake has been reported."""
    return cast("tree.Tree | None", _parse(scalar, "line", report, begin, end))


def parse_step(scalar: Scalar, report: Report) -> tree.Step | None:
    return cast("tree.Step | None", _parse(scalar, "step", report, 0, None))


def _parse(scalar: Scalar, start: Start, report: Report, begin: int, end: int | None) -> Any:
    text = scalar.text[begin:end]
    if len(text) > limits.LINE_CHARACTERS:
        report.error(
            Code.OVER_LIMIT, scalar.span, f"this line is longer than the limit of {limits.LINE_CHARACTERS:,} characters"
        )
        return None
    builder = _Builder(scalar, begin)
    try:
        parsed = (_remembered if len(text) <= _LONGEST_REMEMBERED else _parsed)(text, start)
        built = builder.build(parsed, 0)[0]
        if isinstance(built, tree.Step):
            built.span = builder.span(len(text) - len(text.lstrip()), len(text.rstrip()))
        return built
    except lark.UnexpectedInput as failure:
        code, mistake = explain(text, failure, is_step=start == "step")
        span = builder.span(mistake.start, mistake.end) if scalar.text else scalar.span
        report.error(code, span, mistake.message, mistake.help)
    except _TooDeep:
        report.stop(
            Code.NESTED_TOO_DEEP,
            scalar.span,
            f"this expression nests deeper than the limit of {limits.EXPRESSION_DEPTH}",
            "name parts of it under `define`, or add up a list with `sum([...])`",
        )
    return None


class _Builder:
    def __init__(self, scalar: Scalar, begin: int) -> None:
        self.scalar = scalar
        self.begin = begin

    def span(self, start: int, end: int) -> Span:
        return self.scalar.part(self.begin + start, self.begin + end)

    def build(self, node: Any, depth: int) -> tuple[Any, int, int]:
        """With its start and end, brackets included. Lark can work those out too, but then takes twice as long."""
        if isinstance(node, lark.Token):
            start, end = node.start_pos or 0, node.end_pos or 0
            if node.type in _ONLY_FOR_PLACES:
                return None, start, end
            written = self.scalar.text[self.begin + start : self.begin + end]
            return tree.Name(self.span(start, end), written, self.scalar.layer), start, end
        if depth > limits.EXPRESSION_DEPTH:
            raise _TooDeep
        parts: list[Any] = []
        start = end = -1
        for child in node.children:
            if child is None:
                parts.append(None)
                continue
            part, first, end = self.build(child, depth + 1)
            start = first if start < 0 else start
            if part is not None:
                parts.append(part)
        start, end = max(start, 0), max(end, 0)
        return self.joined(node, self.span(start, end), parts), start, end

    def joined(self, node: Any, span: Span, parts: list[Any]) -> Any:
        match str(node.data), parts:
            case "number", [digits]:
                # Any longer run of digits is out of range too, and `int` refuses very long ones.
                return tree.Number(span, int(digits.text.lstrip("0")[:20] or "0"))
            case "name" | "bracketed", [only]:
                return only
            case "member", [of, name]:
                return tree.Member(span, of, name)
            case "modified", [name, of]:
                return tree.Member(span, of, name) if of else name
            case "index", [of, position, column]:
                return tree.Index(span, of, position, column)
            case "call", [name, arguments]:
                return tree.Call(span, name, arguments or ())
            case "method", [player, name, arguments]:
                return tree.Call(span, name, arguments or (), player)
            case "list", [(tree.Generator() as generator,)] if node.children[1].data == "generator_argument":
                return generator
            case "list", [items]:
                return tree.List(span, items or ())
            case "arguments", _:
                return tuple(parts)
            case "generator", [item, *loops]:
                return tree.Generator(span, item, tuple(loops))
            case "generator_argument", [item, *loops]:
                return (tree.Generator(span, item, tuple(loops)),)
            case "naming", [name, value]:
                return name, value
            case "named", [body, *namings]:
                return reduce(lambda inner, naming: tree.Named(span, inner, *naming), reversed(namings), body)
            case "loop", [name, _, source, condition, order]:
                return tree.Loop(span, name, source, condition, order)
            case "unary", [operator, operand]:
                return tree.Unary(span, operator.text, operand)
            case "binary", [left, operator, right]:
                return tree.Binary(span, operator.text, left, right)
            case "not_in", [left, _, _, right]:
                return tree.Unary(span, "not", tree.Binary(span, "in", left, right))
            case "where" | "sorted_by" as operator, [left, right]:
                return tree.Binary(span, operator.replace("_", " "), left, right)
            case "conditional", [then, condition, otherwise]:
                return tree.Conditional(span, then, condition, otherwise)
            case "move" | "move_under" | "move_into" | "deal" | "turn" as rule, [*others, facing]:
                return tree.Step(span, LineStep[rule.upper()], tuple(others), facing)
            case rule, _:
                return tree.Step(span, LineStep[rule.upper()], tuple(filter(None, parts)))
