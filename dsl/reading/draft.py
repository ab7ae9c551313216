"""The text that YAML's parser sees, and the way back from it to the file."""

from __future__ import annotations

import bisect
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import overload

from dsl.diagnostics import Source, Span

# Word processors' spaces, and the line breaks that YAML counts and editors do not.
_ODD_SPACE = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000\u0085\u2028\u2029\x0b\x0c]")
_ODD_BULLET = re.compile("^( *)[\u2010-\u2015\u2212\u2022](?=[ \t])", re.MULTILINE)
# A tab matters only in the indentation of a line that has content.
_HARMLESS_TABS = re.compile(r"^([ \t]*+(?=[^\s#]))?(.*)", re.MULTILINE)


@dataclass(frozen=True)
class Edit:
    """Insert `text` at `at`, or write it over as many characters."""

    at: int
    text: str
    overwrite: bool = False


@dataclass(frozen=True)
class Draft:
    """YAML text that stands in `source` from `start` on, but for the characters `inserted` to mend it."""

    text: str
    source: Source
    start: int = 0
    inserted: tuple[int, ...] = ()

    @classmethod
    def of(cls, text: str, source: Source, start: int = 0) -> Draft:
        """With look-alike characters made plain, one for one."""
        if not text.isascii() or "\x0b" in text or "\x0c" in text:
            text = _ODD_BULLET.sub(r"\1-", _ODD_SPACE.sub(" ", text))
        if "\t" in text:
            text = _HARMLESS_TABS.sub(lambda line: (line[1] or "") + line[2].replace("\t", " "), text)
        return cls(text, source, start)

    def origin(self, index: int) -> int:
        return self.start + min(index, len(self.text)) - bisect.bisect_left(self.inserted, index)

    def span(self, start: int, end: int) -> Span:
        return Span(self.source, self.origin(start), self.origin(end))

    def edited(self, edits: Iterable[Edit]) -> Draft:
        text, inserted = self.text, list(self.inserted)
        for edit in sorted(edits, key=lambda edit: -edit.at):
            size = len(edit.text)
            text = text[: edit.at] + edit.text + text[edit.at + size * edit.overwrite :]
            if not edit.overwrite:
                kept = bisect.bisect_left(inserted, edit.at)
                inserted[kept:] = [*range(edit.at, edit.at + size), *(index + size for index in inserted[kept:])]
        return Draft(text, self.source, self.start, tuple(inserted))


_ESCAPED_SPACE = r"\\(?:[nt \t\n]|(?:x|u00|U000000)(?:20|0[9aA]))"
_VISIBLE = {
    '"': re.compile(rf"{_ESCAPED_SPACE}|(\\x..|\\u.{{4}}|\\U.{{8}}|\\.|[^ \t\n])"),
    "'": re.compile(r"(''|[^ \t\n])"),
}
_VISIBLE_UNQUOTED = re.compile(r"([^ \t\n])")


class FoldedOffsets(Sequence[int]):
    """Where each character of a scalar stands, when folding or escapes have moved them. Worked out on first use.

    Every style keeps the visible characters in order and changes only the white space between them.
    """

    def __init__(self, draft: Draft, start: int, end: int, style: str, text: str) -> None:
        self._scalar = draft, start, end, style, text

    @cached_property
    def _offsets(self) -> list[int]:
        draft, start, end, style, text = self._scalar
        visible = (
            found for found in _VISIBLE.get(style, _VISIBLE_UNQUOTED).finditer(draft.text, start, end) if found[1]
        )
        offsets, after = [], start
        for char in text:
            found = None if char in " \t\n" else next(visible, None)
            offsets.append(found.start() if found else after)
            after = found.end() if found else after
        return [draft.origin(offset) for offset in (*offsets, after)]

    def __len__(self) -> int:
        return len(self._scalar[-1]) + 1

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[int]: ...
    def __getitem__(self, index: int | slice) -> int | Sequence[int]:
        return self._offsets[index]
