"""YAML text to positioned nodes.

Nodes are built here from the parser's events, without recursion, so that size and depth are refused as they are met.
After a slip with one likely repair the text is mended and read again, so that one run reports them all.
"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import yaml

from dsl import limits
from dsl.codes import WARNINGS, Code
from dsl.diagnostics import Report, Source, Span, suggest
from dsl.reading import traps
from dsl.reading.allowing import read_allow_comments
from dsl.reading.draft import Draft, FoldedOffsets
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from dsl.reading.problems import shown
from dsl.reading.slips import CURLY_QUOTES, FREE_TEXT_KEYS, Line, Slip, explain, special_start, too_deep

LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_PROPERTIES = re.compile(r"(?:[&!]\S*(?:\s|#.*)*+)*+")
_HARMLESS_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "bool", "seq", "map", "null")}
_NESTING = {yaml.SequenceStartEvent: 1, yaml.MappingStartEvent: 1, yaml.SequenceEndEvent: -1, yaml.MappingEndEvent: -1}
_FRAME_EVENTS = 4  # the start and end of the stream and of the document
_TOO_MANY = f"the rules hold more than {limits.YAML_NODES:,} keys and values, counting what `*` repeats"
_MOST_REPAIRS = 50
_REREAD_CHARACTERS = 500_000


@dataclass
class Allowance:
    """What is left of the limits that all the files of one game share."""

    nodes: int = limits.YAML_NODES
    rereading: int = _REREAD_CHARACTERS


def compose(
    source: Source, report: Report, allowance: Allowance, text: str | None = None, start: int = 0
) -> Node | None:
    """The nodes of a source, or of a `text` that stands in it at `start`. No content at all is an empty scalar."""
    draft = Draft.of(source.text if text is None else text, source, start)
    if found := _CONTROL.search(draft.text):
        message = f"there is a control character here (U+{ord(found[0]):04X})"
        report.error(
            Code.CONTROL_CHARACTER,
            draft.span(*found.span()),
            message,
            "delete it, and check that the file is plain text",
        )
        return None
    mended_line = None
    for _ in range(_MOST_REPAIRS):
        composer = _Composer(draft, allowance.nodes)
        try:
            node = composer.run()
        except Slip as slip:
            span = draft.span(slip.start, slip.end)
            line = source.locate(span.start)[0]
            # Trouble just after a repair is more likely the repair's fault than the designer's.
            if slip.repair or mended_line is None or not 0 <= line - mended_line <= 1:
                report.error(slip.code, span, slip.message, slip.help)
            allowance.rereading -= len(draft.text)
            if not slip.repair or allowance.rereading < 0:
                return None
            draft, mended_line = draft.edited(slip.repair), line
        else:
            allowance.nodes -= composer.count
            if text is None:
                read_allow_comments(source, node, report)
            for remark in composer.remarks:
                remark(report)
            return node
    return None


@dataclass(slots=True)
class _Open:
    """A list or a mapping whose end has not come yet."""

    node: Sequence | Mapping
    flow: bool
    anchor: str | None
    count_before: int
    height: int = 1
    key: Scalar | None = None
    # Where the latest key, and the latest plain value, start and end in the draft.
    key_at: tuple[int, int] = (0, 0)
    value_at: tuple[int, str] | None = None
    last_end: int = 0
    merged: list[Node] = field(default_factory=list)


class _Composer:
    def __init__(self, draft: Draft, most_nodes: int) -> None:
        self.draft = draft
        self.text = draft.text
        self.most_nodes = most_nodes
        self.count = self.warnings = 0
        self.remarks: list[Callable[[Report], None]] = []
        self.open: list[_Open] = []
        self.root: Node | None = None
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.unused_anchors: dict[str, Span] = {}

    def run(self) -> Node:
        if len(self.text) > self.most_nodes and 2 * sum(map(self.text.count, ",:-[{?")) > self.most_nodes:
            self.measure()
        parser = LOADER(self.text)
        handlers: dict[type, Callable[[Any], None]] = {
            yaml.ScalarEvent: self.scalar,
            yaml.AliasEvent: self.alias,
            yaml.SequenceStartEvent: self.begin,
            yaml.MappingStartEvent: self.begin,
            yaml.SequenceEndEvent: self.end,
            yaml.MappingEndEvent: self.end,
        }
        try:
            while (event := parser.get_event()) is not None:
                if handler := handlers.get(type(event)):
                    handler(event)
        except yaml.MarkedYAMLError as error:
            at = error.problem_mark.index if error.problem_mark else 0
            began = error.context_mark.index if error.context_mark else at
            raise explain(self.text, error.problem or "", at, error.context or "", began) from None
        except (yaml.YAMLError, ValueError):
            raise Slip(Code.YAML_SYNTAX, 0, 0, "this is not YAML", None) from None
        finally:
            parser.dispose()
        for name, span in self.unused_anchors.items():
            self.warn(
                Code.UNUSED_ANCHOR,
                span,
                f"YAML takes `&{name}` for an anchor and leaves it out",
                "put the whole value in quotes",
            )
        return self.root or Scalar(self.draft.span(0, 0), "")

    def measure(self) -> None:
        """Counting is several times quicker than building, so a file that may be too large is counted first."""
        parser, depth = LOADER(self.text), 0
        with contextlib.suppress(yaml.YAMLError, ValueError):
            for count, event in enumerate(iter(parser.get_event, None), -_FRAME_EVENTS):
                depth += _NESTING.get(type(event), 0)
                if depth > limits.YAML_DEPTH:
                    return
                if count > self.most_nodes:
                    raise Slip(Code.OVER_LIMIT, event.start_mark.index, event.end_mark.index, _TOO_MANY, None)

    def warn(self, code: Code, span: Span, message: str, help: str | None) -> None:
        if self.warnings < limits.DIAGNOSTICS:
            self.warnings += 1
            self.remarks.append(lambda report: report.warn(code, span, message, help))

    def error(self, code: Code, span: Span, message: str, help: str | None, *notes: str) -> None:
        if len(self.remarks) - self.warnings < limits.DIAGNOSTICS:
            self.remarks.append(lambda report: report.error(code, span, message, help, notes))

    def scalar(self, event: Any) -> None:
        start, end, value = event.start_mark.index, event.end_mark.index, event.value
        if event.tag is not None or event.anchor is not None:
            start = self.skip_properties(event, start, end)
        if event.style:
            node = self.styled(start, end, event.style, value)
        else:
            if self.open:
                self.check_plain(self.open[-1], start, end, value)
            else:
                traps.check_wide_colon(self.text, start, end, is_key=False, in_list=False)
            node = self.plain(start, end, value)
        if event.anchor is not None:
            self.anchors[event.anchor] = node, 1, 0
            self.unused_anchors[event.anchor] = self.draft.span(event.start_mark.index, event.start_mark.index + 1)
        self.add(node, 1, start, end)

    def skip_properties(self, event: Any, start: int, end: int) -> int:
        if event.tag is not None and event.tag not in _HARMLESS_TAGS:
            line = Line(self.text, start)
            if line.value_start == start:
                raise special_start(line)
            raise Slip(
                Code.NEEDS_QUOTES,
                start,
                start + 1,
                "YAML takes `!` for the start of a tag",
                "write `not`, or use quotes",
            )
        found = _PROPERTIES.match(self.text, start, end)
        return found.end() if found else start

    def plain(self, start: int, end: int, value: str) -> Scalar:
        draft = self.draft
        if (
            not value.isascii()
            and len(value) > 1
            and CURLY_QUOTES.get(value[0]) == value[-1]
            and value[0] not in value[1:-1]
        ):
            start, end, value = start + 1, end - 1, value[1:-1]
        elif value in ("~", "null"):
            end, value = start, ""
        span = draft.span(start, end) if draft.inserted else Span(draft.source, draft.start + start, draft.start + end)
        if len(value) == span.end - span.start:
            return Scalar(span, value)
        return Scalar(span, value, FoldedOffsets(draft, start, end, "", value))

    def styled(self, start: int, end: int, style: str, value: str) -> Scalar:
        if style in "'\"":
            span = self.draft.span(start, end)
            if len(value) == span.end - span.start - 2 and not self.draft.inserted:
                return Scalar(span, value, range(span.start + 1, span.end))
            return Scalar(span, value, FoldedOffsets(self.draft, start + 1, end - 1, style, value))
        if not value and self.text[start + 1 : start + 2].isdigit():
            raise special_start(Line(self.text, start))
        header_end = self.text.find("\n", start, end)
        body = self.text[header_end:end] if header_end >= 0 else ""
        if value := value.rstrip("\n"):
            start, end = end - len(body.lstrip(" \n")), header_end + len(body.rstrip())
        end = max(start, end) if value else start
        return Scalar(self.draft.span(start, end), value, FoldedOffsets(self.draft, start, end, style, value))

    def check_plain(self, parent: _Open, start: int, end: int, value: str) -> None:
        text, key = self.text, parent.key
        if ":" in value and self.could_be_key(parent, start, end, value):
            traps.check_unspaced_key(text, start, end)
        if not value.isascii():
            is_key = key is None and text.startswith(":", end)
            if is_key or self.could_be_key(parent, start, end, value):
                traps.check_wide_colon(text, start, end, is_key=is_key, in_list=isinstance(parent.node, Sequence))
        if parent.flow:
            if value:
                traps.check_split_item(text, start, end, value)
                if key is not None:
                    parent.value_at = start, key.text
            elif key is not None and ":" not in text[parent.key_at[1] : end + 1]:
                self.check_bare_key(parent)
        elif key is None:
            if end - start != len(value):
                traps.check_swallowed_item(text, start, end)
        elif self.holds_text(key.text) and (cut := traps.cut_by_comment(text, start, end, key.text)):
            say = self.warn if cut.code in WARNINGS else self.error
            say(cut.code, self.draft.span(cut.start, cut.end), cut.message, cut.help)

    def holds_text(self, key: str) -> bool:
        section = self.open[0].key
        return key in FREE_TEXT_KEYS or (len(self.open) > 2 and section is not None and section.text == "help")

    def could_be_key(self, parent: _Open, start: int, end: int, value: str) -> bool:
        if isinstance(parent.node, Sequence):
            return not value[0].isdigit()
        if parent.key is None:
            return not self.text.startswith(":", end)
        return not self.holds_text(parent.key.text) and "\n" in self.text[parent.key_at[1] : start]

    def check_bare_key(self, parent: _Open) -> None:
        if parent.value_at is not None:
            value_start, key = parent.value_at
            raise traps.key_without_value(self.text, value_start, *parent.key_at, self.holds_text(key))
        outer = self.open[-2] if len(self.open) > 1 else None
        if outer and not outer.flow and outer.key and outer.key.text in FREE_TEXT_KEYS:
            line = Line(self.text, parent.key_at[0])
            if line.value.startswith("{"):
                raise special_start(line)

    def alias(self, event: Any) -> None:
        start, end, name = event.start_mark.index, event.end_mark.index, event.anchor
        if any(outer.anchor == name for outer in self.open):
            raise Slip(Code.BAD_ANCHOR, start, end, f"`*{name}` stands inside the very thing that it repeats", None)
        if name not in self.anchors:
            line = Line(self.text, start)
            if line.value_start == start and line.key in FREE_TEXT_KEYS:
                raise special_start(line)
            help = suggest(name, self.anchors) or "if this is text, put it in quotes"
            raise Slip(
                Code.BAD_ANCHOR,
                start,
                end,
                f"YAML takes `*{name}` for a reference, but no `&{name}` comes before it",
                help,
            )
        node, size, height = self.anchors[name]
        self.unused_anchors.pop(name, None)
        self.check_depth(height, start)
        if self.open:
            self.open[-1].height = max(self.open[-1].height, height + 1)
        self.add(node, size, start, end)

    def check_depth(self, more: int, at: int) -> None:
        if len(self.open) + more > limits.YAML_DEPTH:
            raise too_deep(at)

    def begin(self, event: Any) -> None:
        start = event.start_mark.index
        if event.tag is not None:
            self.skip_properties(event, start, start)
        self.check_depth(1, start)
        span = self.draft.span(start, start)
        node = Sequence(span) if type(event) is yaml.SequenceStartEvent else Mapping(span)
        self.open.append(_Open(node, bool(event.flow_style), event.anchor, self.count, key_at=(start, start)))

    def end(self, event: Any) -> None:
        done = self.open.pop()
        node, end = done.node, event.end_mark.index if done.flow else done.last_end
        node.span = Span(node.span.source, node.span.start, max(node.span.start, self.draft.origin(end)))
        if done.merged and isinstance(node, Mapping):
            self.merge_keys(node, done.merged)
        if done.anchor is not None:
            self.anchors[done.anchor] = node, self.count - done.count_before + 2, done.height
        if self.open:
            self.open[-1].height = max(self.open[-1].height, done.height + 1)
        self.add(node, 2, end - 1, end)

    def merge_keys(self, node: Mapping, merged: list[Node]) -> None:
        entries: dict[str, tuple[Scalar, Node]] = {}
        for other in merged:
            if not isinstance(other, Mapping):
                self.error(Code.BAD_ANCHOR, other.span, "`<<` copies keys, and this has none", "write `<<: *name`")
                continue
            for name, entry in other.entries.items():
                entries.setdefault(name, entry)
        node.entries = entries | node.entries

    def add(self, node: Node, size: int, start: int, end: int) -> None:
        self.count += size
        if self.count > self.most_nodes:
            raise Slip(Code.OVER_LIMIT, start, end, _TOO_MANY, None)
        if not self.open:
            self.set_root(node, start)
            return
        parent = self.open[-1]
        parent.last_end = end
        if isinstance(parent.node, Sequence):
            parent.node.items.append(node)
        elif parent.key is not None:
            self.add_entry(parent, parent.node, parent.key, node)
            parent.key = None
        elif isinstance(node, Scalar):
            parent.key, parent.key_at = node, (start, end)
        else:
            line = Line(self.text, start)
            if line.key in FREE_TEXT_KEYS and line.value:
                raise special_start(line)
            raise line.slip(
                Code.NEEDS_QUOTES, "a key cannot be a list or a set of keys", "if this is text, put it in quotes"
            )

    def set_root(self, node: Node, at: int) -> None:
        if isinstance(node, Scalar) and not node.text:
            return
        if self.root is not None:
            marker = self.text.rfind("\n---", 0, at) + 1
            raise Slip(
                Code.YAML_SYNTAX,
                marker,
                marker + 3,
                "`---` starts a second document, and a file holds one",
                "delete this line",
            )
        self.root = node

    def add_entry(self, parent: _Open, mapping: Mapping, key: Scalar, value: Node) -> None:
        if key.text == "<<":
            parent.merged += value.items if isinstance(value, Sequence) else [value]
        elif key.text not in mapping.entries:
            mapping.entries[key.text] = key, value
        elif len(self.remarks) - self.warnings < limits.DIAGNOSTICS:
            first, earlier = mapping.entries[key.text]
            note = f"it is first given at {first.span}"
            self.error(
                Code.GIVEN_TWICE, key.span, f"{shown(key.text)} is given twice", "keep one, or join the two", note
            )
            if isinstance(earlier, Mapping) and isinstance(value, Mapping):
                # Keep the names of both, or each use of one would be reported too.
                mapping.entries[key.text] = first, Mapping(earlier.span, value.entries | earlier.entries)
