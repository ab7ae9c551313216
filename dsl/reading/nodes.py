"""YAML as positioned nodes. Scalars stay text: the place where one stands decides what it means."""

from __future__ import annotations

from collections.abc import Sequence as Offsets
from dataclasses import dataclass, field

from dsl.diagnostics import Span


@dataclass(eq=False, slots=True)
class Scalar:
    """A piece of text. A key with nothing after it has the empty text."""

    span: Span
    text: str
    # Where each character of the text, and its end, stand in the file; None if it stands there unchanged.
    offsets: Offsets[int] | None = None
    # Which file of an `extends` chain this is from, counted from the first base.
    layer: int = 0
    # What a variant replaced with this node: the meaning of `base` inside it.
    replaces: Node | None = None

    def part(self, start: int, end: int) -> Span:
        """The place of `text[start:end]`."""
        if self.offsets is None:
            return Span(self.span.source, self.span.start + start, self.span.start + end)
        last = self.offsets[end - 1] + 1 if end > start else self.offsets[start]
        return Span(self.span.source, self.offsets[start], last)


@dataclass(eq=False, slots=True)
class Sequence:
    span: Span
    items: list[Node] = field(default_factory=list)
    replaces: Node | None = None


@dataclass(eq=False, slots=True)
class Mapping:
    span: Span
    entries: dict[str, tuple[Scalar, Node]] = field(default_factory=dict)
    replaces: Node | None = None

    def get(self, key: str) -> Node | None:
        entry = self.entries.get(key)
        return entry[1] if entry else None


Node = Scalar | Sequence | Mapping
