"""The sheets that a `cards` section names, and how it asks for each to be read."""

from __future__ import annotations

import codecs
import json
import re
from dataclasses import dataclass, field

from dsl.codes import Code
from dsl.diagnostics import Report, suggest
from dsl.format import SHEET, SHEET_SUFFIXES
from dsl.reading.merging import is_removal
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from dsl.reading.problems import shown

IGNORE = "ignore"
# Python's codecs that no program saves a file in.
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined")


@dataclass(frozen=True)
class SheetRequest:
    file: Scalar
    tabs: list[Scalar] = field(default_factory=list)
    # Each of the sheet's own headings, with what it holds.
    columns: list[tuple[Scalar, Scalar]] = field(default_factory=list)
    encoding: str | None = None
    # The keys that stand beside `from`; None where the file's name stands alone.
    keys: frozenset[str] | None = None
    in_list: bool = False
    ignores_others: bool = False

    def advice(self, key: str, value: str) -> str:
        """How to give this sheet a key, as the game's file now stands."""
        if self.keys is None:
            whole = f"{{from: {as_yaml(self.file.text)}, {key}: {value}}}"
            return f"list it as `{whole}`" if self.in_list else f"write `cards: {whole}`"
        if key not in self.keys:
            return f"add `{key}: {value}` beside `from`"
        return f"add `{value[1:-1]}` to `columns`" if key == "columns" else f"write `{key}: {value}`"

    def column_advice(self, heading: str, holds: str) -> str:
        return self.advice("columns", f"{{{as_yaml(heading)}: {holds}}}")


def as_yaml(text: str) -> str:
    """The text as it may be typed inside `{...}` or `[...]`."""
    plain = re.fullmatch(r"\w[\w ./+-]*", text) and text not in ("null", "remove")
    return text if plain else json.dumps(text, ensure_ascii=False)


def names_sheets(cards: Node | None) -> bool:
    """`from` is a word of the language, so it is never a kind of card."""
    if isinstance(cards, Sequence):
        return any(
            item.text.lower().endswith(SHEET_SUFFIXES) if isinstance(item, Scalar) else names_sheets(item)
            for item in cards.items
        )
    if isinstance(cards, Mapping):
        return isinstance(cards.get("from"), Scalar | Sequence)
    return cards is not None and bool(cards.text) and not is_removal(cards)


def sheet_requests(cards: Node, report: Report) -> list[SheetRequest] | None:
    """None once a mistake is reported."""
    errors = report.errors
    requests = []
    for item in cards.items if isinstance(cards, Sequence) else [cards]:
        if isinstance(item, Mapping):
            requests += _with_keys(item, report)
        else:
            requests += [
                SheetRequest(file, in_list=item is not cards) for file in _texts(item, "a file's name", report)
            ]
    for file in (request.file for request in requests if not request.file.text.lower().endswith(SHEET_SUFFIXES)):
        message = f"`cards` takes kinds of card, or a .csv, .xlsx or .ods file, and {shown(file.text)} is neither"
        report.error(
            Code.WRONG_FILE, file.span, message, "save a spreadsheet as .xlsx, .ods or .csv, and give its whole name"
        )
    return requests if report.errors == errors else None


def _with_keys(node: Mapping, report: Report) -> list[SheetRequest]:
    for name, (key, _) in node.entries.items():
        if name not in SHEET.keys:
            report.error(
                Code.UNKNOWN_KEY, key.span, f"unknown key {shown(name)} in {SHEET.what}", suggest(name, SHEET.keys)
            )
    files, tabs, columns, encoding = map(node.get, ("from", "tabs", "columns", "encoding"))
    if files is None:
        report.error(Code.MISSING_KEY, node.span, f"{SHEET.what} needs `from`", "write `from: deck.csv`")
        return []
    named = _texts(tabs, "a tab's name", report) if tabs else []
    headings = _columns(columns, report) if columns else []
    codec = _encoding(encoding, report) if encoding else None
    others = node.get("other_columns")
    if others and not (isinstance(others, Scalar) and others.text == IGNORE):
        report.error(
            Code.UNKNOWN_VALUE, others.span, f"expected `{IGNORE}` here", "to read a column, give it under `columns`"
        )
    return [
        SheetRequest(file, named, headings, codec, frozenset(node.entries), ignores_others=others is not None)
        for file in _texts(files, "a file's name", report)
    ]


def _texts(node: Node, what: str, report: Report) -> list[Scalar]:
    items = node.items if isinstance(node, Sequence) and node.items else [node]
    texts = [item for item in items if isinstance(item, Scalar) and item.text]
    if len(texts) < len(items):
        report.error(Code.WRONG_SHAPE, node.span, f"expected {what} here, or a list of them")
    return texts


def _columns(node: Node, report: Report) -> list[tuple[Scalar, Scalar]]:
    entries = list(node.entries.values()) if isinstance(node, Mapping) else []
    columns = [(key, value) for key, value in entries if isinstance(value, Scalar) and value.text]
    if len(columns) < len(entries) or not isinstance(node, Mapping):
        help = f"write them as in `{{Anzahl: copies, Art: {IGNORE}}}`"
        report.error(Code.WRONG_SHAPE, node.span, "expected the sheet's headings here, each with what it holds", help)
    return columns


def _encoding(node: Node, report: Report) -> str | None:
    name = node.text if isinstance(node, Scalar) else ""
    try:
        if codecs.lookup(name).name not in _NOT_FOR_FILES and "a".encode(name):
            return name
    except (LookupError, ValueError):
        pass
    help = "write one such as `windows-1250`, `windows-1251`, `mac-roman`, `shift-jis` or `gbk`"
    report.error(Code.UNKNOWN_VALUE, node.span, f"unknown encoding {shown(name)}", help)
    return None
