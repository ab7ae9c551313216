"""What the word under a cursor means, and where it is declared."""

from __future__ import annotations

import re
from dataclasses import dataclass

from dsl.builtins import BUILTINS
from dsl.diagnostics import Source, Span
from dsl.format import Leaf
from dsl.syntax.mistakes import USAGE
from interpreter.lsp.analysis import Analysis
from interpreter.lsp.cursor import key_at, locate


@dataclass(frozen=True)
class Meaning:
    word: Span
    about: str
    declared: Span | None = None


def look_up(source: Source, offset: int, known: Analysis) -> Meaning | None:
    text = source.text
    words = re.compile(r"\w+").finditer(text, text.rfind("\n", 0, offset) + 1)
    found = next((word for word in words if word.end() >= offset), None)
    if found is None or found.start() > offset:
        return None
    name, word = found[0], Span(source, *found.span())
    for use, symbol in known.uses:
        if (use.source.name, use.start, use.text) == (source.name, word.start, name):
            return Meaning(word, f"{name}: {symbol.about}", symbol.span)
    cursor = locate(text, word.start)
    is_key = cursor.at_key and text.startswith(":", word.end)
    if is_key and (key := key_at(cursor, name)):
        return Meaning(word, key.help)
    is_text = cursor.shape is Leaf.TEXT and cursor.path[-1] not in ("after", "starts_in")
    if not is_key and (is_text or re.search(r"(?:^| )#", cursor.typed)):
        return None
    if name in USAGE and not cursor.typed and not is_key:
        return Meaning(word, USAGE[name].replace("`", ""))
    if name in BUILTINS and text.startswith("(", word.end) and not is_key:
        return _builtin(word)
    # The checker notes no use in data and examples, nor in a line that it cannot parse.
    if symbols := [symbol for symbol in known.symbols if symbol.name == name]:
        symbol = next((each for each in symbols if cursor.path[:1] == (f"{each.role}s",)), symbols[0])
        return Meaning(word, f"{name}: {symbol.about}", symbol.span)
    return _builtin(word) if name in BUILTINS and not is_key else None


def _builtin(word: Span) -> Meaning:
    builtin = BUILTINS[word.text]
    return Meaning(word, "\n".join([*builtin.usages, "", builtin.help]))
