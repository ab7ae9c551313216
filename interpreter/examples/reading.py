"""From the nodes under `examples:` to examples, each with the mistakes in its own shape."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from dsl.checking.shapes import Shapes, is_blank
from dsl.codes import Code
from dsl.diagnostics import Diagnostic, Report, RulesError, Span
from dsl.format import EXAMPLE, EXAMPLES_FILE, START, VERSION
from dsl.reading import Files, read_file
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from interpreter.play.game import Game

_SEAT = re.compile(r"[pP]([1-9][0-9]{0,3})")
_SEATED_MOVE = re.compile(r"([pP][0-9]+): *(.+)")


class WrittenMove(NamedTuple):
    player: int | None
    text: str
    span: Span
    seat_span: Span


@dataclass
class Example:
    name: str
    span: Span
    node: Node
    mistakes: list[Diagnostic] = field(default_factory=list)
    players: int | None = None
    options: dict[str, tuple[Scalar, Node]] = field(default_factory=dict)
    given: dict[str, Any] = field(default_factory=dict)
    at: list[str] | None = None  # None: no step runs
    player: int = 0
    seed: int = 0
    chance: Any = None
    moves: list[WrittenMove] = field(default_factory=list)
    offered: list[WrittenMove] = field(default_factory=list)
    not_offered: list[WrittenMove] = field(default_factory=list)
    expect: list[Node] = field(default_factory=list)

    def place(self, path: tuple[str | int, ...], *, key: bool = False) -> Span:
        """Where a path such as `("given", "p1.hand", 2)` leads, or as far as it does. `key` asks for its last name."""
        node, span = self.node, self.span
        for step in path:
            if isinstance(node, Mapping) and isinstance(step, str) and step in node.entries:
                name, node = node.entries[step]
                span = name.span if key or is_blank(node) or isinstance(node, Mapping) else node.span
            elif isinstance(node, Sequence) and isinstance(step, int) and step < len(node.items):
                node = node.items[step]
                span = node.span
        return span


def plain(node: Node) -> Any:
    """Texts, lists and dicts."""
    if isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(node, Sequence):
        return [plain(item) for item in node.items]
    return {name: plain(value) for name, (_, value) in node.entries.items()}


def examples_of(game: Game) -> list[Example]:
    """The examples in the game's own file."""
    return _examples(game.rules.examples)


def examples_in(path: str | os.PathLike[str]) -> list[Example]:
    """The examples in a file that holds nothing else. Raises RulesError if it is not such a file."""
    report = Report()
    root = read_file(Path(path), Files(), report)
    report.raise_errors()
    assert root is not None
    return examples_from(root, report)


def examples_from(root: Node, report: Report) -> list[Example]:
    """As `examples_in`, for a file that has been read."""
    shapes = Shapes(report)
    if isinstance(root, Mapping) and (root.get("phases") or root.get("extends")):
        help = "test one game at a time; any further files hold only `examples:`"
        raise RulesError(
            [Diagnostic.of(Code.WRONG_FILE, root.span, "this file is a game, not a file of examples", help)]
        )
    sections = shapes.record(root, EXAMPLES_FILE) if isinstance(root, Mapping) else {}
    if shapes.number(sections.get("format"), VERSION) > VERSION:
        report.error(
            Code.NEWER_FORMAT, sections["format"].span, f"this rules-run reads format {VERSION}", "upgrade rules-run"
        )
    examples = _examples(sections.get("examples"))
    if not examples and not report.errors:
        report.error(Code.MISSING_KEY, root.span, "this file has no examples", "list them under `examples:`")
    report.raise_errors()
    return examples


def _examples(node: Node | None) -> list[Example]:
    return [_Reader().example(item) for item in Shapes(Report()).items(node)]


class _Reader:
    def __init__(self) -> None:
        self.report = Report()
        self.shapes = Shapes(self.report)

    def example(self, node: Node) -> Example:
        example = Example("", node.span, node)
        try:
            self._fill(example)
        except RulesError as too_many:
            example.mistakes = too_many.diagnostics
        else:
            example.mistakes = self.report.diagnostics
        return example

    def _fill(self, example: Example) -> None:
        shapes = self.shapes
        keys = shapes.record(example.node, EXAMPLE)
        example.name = shapes.text(keys.get("name"))
        example.span = keys.get("name", example.node).span
        example.players = shapes.number(keys["players"]) if "players" in keys else None
        example.options = {key.text: (key, value) for key, value in shapes.entries(keys.get("options"), "options")}
        given = shapes.entries(keys.get("given"), "zones and variables with what they hold")
        example.given = {key.text: self._held(value) for key, value in given}
        example.seed = self._seed(keys.get("seed"))
        example.chance = plain(keys["chance"]) if not is_blank(keys.get("chance")) else None
        example.moves, example.offered, example.not_offered = (
            [move for item in shapes.items(keys.get(key)) for move in self._moves(item)]
            for key in ("moves", "offered", "not_offered")
        )
        example.expect = shapes.items(keys.get("expect"))
        asks = example.moves or example.offered or example.not_offered
        if "start" in keys:
            self._start(example, keys["start"])
        elif asks:
            example.at = ["game"]
        elif example.chance:
            help = "add `start: {at: game}`"
            self.report.error(
                Code.POINTLESS_EXAMPLE,
                example.place(("chance",)),
                "no step runs in this example, so `chance` does nothing",
                help,
            )
        if not (asks or example.expect or self.report.errors):
            self.report.error(
                Code.POINTLESS_EXAMPLE,
                example.span,
                "this example checks nothing",
                "add `expect`, `offered` or `moves`",
            )

    def _held(self, node: Node) -> Any:
        for item in self.shapes.items(node):
            if not isinstance(item, Scalar):
                self.shapes.expected(item, "a card or a value")
        return plain(node)

    def _seed(self, node: Node | None) -> int:
        if isinstance(node, Scalar) and re.fullmatch(r"[0-9]{1,20}", node.text):
            return int(node.text)  # Seeds are larger than the language's numbers.
        return self.shapes.number(node)

    def _start(self, example: Example, node: Node) -> None:
        if isinstance(node, Scalar) and node.text:
            self.shapes.expected(node, "`at` and `player`", f"write `{{at: {node.text[:40]}}}`")
            return
        keys = self.shapes.record(node, START)
        example.at = [self.shapes.text(name) for name in self.shapes.items(keys.get("at"))]
        if "at" in keys and not example.at:
            self.shapes.expected(keys["at"], "the name of a phase or menu")
        if "player" in keys:
            example.player = self._seat(self.shapes.text(keys["player"]), keys["player"].span)

    def _seat(self, text: str, span: Span) -> int:
        if found := _SEAT.fullmatch(text):
            return int(found[1]) - 1
        self.report.error(
            Code.UNKNOWN_SEAT, span, f"expected a seat here, but found `{text[:60]}`", "seats are `p1`, `p2` and so on"
        )
        return 0

    def _moves(self, node: Node) -> list[WrittenMove]:
        if isinstance(node, Scalar) and node.text.strip():
            found = _SEATED_MOVE.fullmatch(node.text.strip())
            player, text = (self._seat(found[1], node.span), found[2]) if found else (None, node.text.strip())
            return [WrittenMove(player, text, node.span, node.span)]
        if not isinstance(node, Mapping):
            self.shapes.expected(node, "a move such as `p1: stop`")
            return []
        moves = []
        for seat, written in node.entries.values():
            player = self._seat(seat.text, seat.span)
            if isinstance(written, Scalar) and written.text.strip():
                moves.append(WrittenMove(player, written.text.strip(), written.span, seat.span))
            else:
                self.shapes.expected(written, "one move", "write each move on a line of its own, as `- p1: stop`")
        return moves
