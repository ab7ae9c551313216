"""Between an editor's positions and offsets in the text that the checker reads.

That text has lost invisible marks and has its accents in one spelling, so its columns are not the editor's.
"""

from __future__ import annotations

import bisect
import re

from lsprotocol import types as lsp

from dsl.diagnostics import Source, Span
from dsl.reading.decoding import decode

_LINE_END = re.compile("\r\n|\r|\n")
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Document:
    """A text as the editor has it. `encoding` is what the editor counts columns in."""

    def __init__(self, name: str, text: str, encoding: str) -> None:
        self._lines = _LINE_END.split(text)
        self._codec, self._width = _UNITS[encoding]
        self.source = Source(name, decode("\n".join(self._lines)))

    def offset(self, position: lsp.Position) -> int:
        if position.line >= len(self.source.line_starts):
            return len(self.source.text)
        before = self._lines[position.line].encode(self._codec, "surrogatepass")[: position.character * self._width]
        return self.source.line_starts[position.line] + len(decode(before.decode(self._codec, "ignore")))

    def range(self, span: Span) -> lsp.Range:
        start = self._position(span.source, span.start, is_end=False)
        return lsp.Range(start, self._position(span.source, span.end, is_end=True) if span.text else start)

    def _position(self, source: Source, offset: int, *, is_end: bool) -> lsp.Position:
        number, column = source.locate(offset)
        line = self._lines[number - 1] if number <= len(self._lines) else ""
        if decode(line) != source.line(number):  # The span is from before an edit.
            line = source.line(number)
        # The longest beginning that has so many characters once decoded: accents stay with their letter.
        length = bisect.bisect_left(range(len(line) + 1), column, key=lambda end: len(decode(line[:end]))) - 1
        while is_end and length and not decode(line[length - 1]):
            length -= 1
        return lsp.Position(number - 1, len(line[:length].encode(self._codec, "surrogatepass")) // self._width)
