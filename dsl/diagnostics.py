"""Places in files, and what is said about them."""

from __future__ import annotations

import bisect
import difflib
import heapq
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Literal, NoReturn

from dsl import limits
from dsl.codes import WARNINGS, Code

_SHOWN_WIDTH = 160
_SEARCHED = 3_000
_COMPARED = 60  # difflib is slow, so among thousands of names it sees only the likeliest


@dataclass(frozen=True, eq=False)
class Source:
    """The decoded text of one file, with `\\n` line ends."""

    name: str
    text: str = field(repr=False)
    # The warnings that `# allow:` comments silence, by line.
    allowed: dict[int, frozenset[Code]] = field(default_factory=dict, repr=False, init=False)
    # Where other files name this one, as their base or their sheet.
    named_at: list[Span] = field(default_factory=list, repr=False, init=False)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        line = bisect.bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def describe(self, offset: int) -> str | None:
        """Another way to say where an offset is, for a source that is not lines of text."""
        return None

    def line(self, number: int) -> str:
        start = self.line_starts[number - 1]
        end = self.text.find("\n", start)
        return self.text[start:] if end < 0 else self.text[start:end]


@dataclass(frozen=True, slots=True)
class Span:
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def allows(self, code: Code) -> bool:
        """Whether a comment silences that warning here, or on a line that brings this file in."""
        places, seen = [self], set()
        for place in places:
            if code in place.source.allowed.get(place.source.locate(place.start)[0], ()):
                return True
            if place.source not in seen:
                seen.add(place.source)
                places += place.source.named_at
        return False

    def __str__(self) -> str:
        line, column = self.source.locate(self.start)
        return f"{self.source.name}:{line}:{column}"


@dataclass(frozen=True)
class Diagnostic:
    """One mistake or doubt: where it is, what it is and how to mend it."""

    span: Span
    message: str
    help: str | None = None
    severity: Literal["error", "warning"] = "error"
    notes: tuple[str, ...] = ()
    # A warning that the files may not have been read as they were meant. Every command shows these.
    doubt: bool = False
    # None only in one that another program has built: rules-run builds its own with `of`.
    code: Code | None = None

    @classmethod
    def of(cls, code: Code, span: Span, message: str, help: str | None = None, notes: Iterable[str] = ()) -> Diagnostic:
        """An error or a warning, as its code says."""
        return cls(span, message, help, "warning" if code in WARNINGS else "error", tuple(notes), code=code)

    @property
    def file(self) -> str:
        return self.span.source.name

    @property
    def line(self) -> int:
        return self.span.source.locate(self.span.start)[0]

    @property
    def column(self) -> int:
        return self.span.source.locate(self.span.start)[1]

    def __str__(self) -> str:
        code = f" [{self.code}]" if self.code else ""
        lines = [f"{self.span}: {self.severity}: {self.message}{code}", *self._excerpt()]
        if place := self.span.source.describe(self.span.start):
            lines.append(f"  note: this is {place}")
        lines += [f"  note: {note}" for note in self.notes]
        if self.help:
            lines.append(f"  help: {self.help}")
        return "\n".join(printable(line) for line in lines)

    def _excerpt(self) -> list[str]:
        source = self.span.source
        text = source.line(self.line)
        if not text.strip():
            return []
        start = self.span.start - source.line_starts[self.line - 1]
        skipped = max(0, start - _SHOWN_WIDTH // 2) if len(text) > _SHOWN_WIDTH else 0
        text, start = printable(text[skipped : skipped + _SHOWN_WIDTH]), start - skipped
        marked = text[start : start + self.span.end - self.span.start]
        underline = " " * _width(text[:start]) + "^" * max(1, _width(marked))
        return [f"{self.line:>5} | {text}", f"      | {underline}"]


def printable(text: str) -> str:
    """The text with nothing left in it that a terminal would obey. Its length is unchanged."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " if char.isspace() else "\ufffd" for char in text)


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


class RulesError(Exception):
    """A rules file has mistakes. `diagnostics` lists them all."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(list(diagnostics))
        self.diagnostics = list(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


_listeners: list[Callable[[Diagnostic], None] | None] = [None]


@contextmanager
def reporting_doubts(listener: Callable[[Diagnostic], None] | None) -> Iterator[None]:
    """Meanwhile, whatever reads a game, a save or examples, in any thread, tells this listener alone of each doubt."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.pop()


class Report:
    """Collects diagnostics, one for each place. Past `limits.DIAGNOSTICS` errors it raises RulesError with them."""

    def __init__(self) -> None:
        self._found: dict[tuple[Span, str], Diagnostic] = {}
        self._places = self._doubts = 0
        self.errors = 0
        # Names whose declarations could not be read: their uses are not further mistakes.
        self.excused: set[str] = set()
        # Names that a variant took out of its base: where it did so, and how to say that.
        self.removed: dict[str, tuple[Span, str]] = {}

    def error(self, code: Code, span: Span, message: str, help: str | None = None, notes: Iterable[str] = ()) -> None:
        assert code not in WARNINGS
        self.errors += 1
        if (span, "error") in self._found:
            return
        self._places += 1
        if self._places == limits.DIAGNOSTICS:
            notes = (*notes, f"checking stopped here, after {limits.DIAGNOSTICS} errors")
        self._found[span, "error"] = Diagnostic.of(code, span, _brief(message), help and _brief(help), notes)
        if self._places >= limits.DIAGNOSTICS:
            self.raise_errors()

    def warn(self, code: Code, span: Span, message: str, help: str | None = None) -> None:
        assert code in WARNINGS
        if len(self._found) - self._places < limits.DIAGNOSTICS and not span.allows(code):
            found = Diagnostic.of(code, span, _brief(message), help and _brief(help))
            self._found.setdefault((span, "warning"), found)

    def doubt(self, code: Code, span: Span, message: str, help: str, notes: Iterable[str] = ()) -> None:
        """A warning that the deck, or a file's text, may be wrong. Other warnings never crowd it out."""
        assert code in WARNINGS
        if span.allows(code):
            return
        self._doubts += 1
        if self._doubts <= limits.DIAGNOSTICS:
            found = replace(Diagnostic.of(code, span, _brief(message), _brief(help), notes), doubt=True)
            self._found[span, message] = found
            if listener := _listeners[-1]:
                listener(found)

    def stop(self, code: Code, span: Span, message: str, help: str | None = None) -> NoReturn:
        """An error after which checking on could take too long."""
        self.error(code, span, message, help)
        raise RulesError([found for found in self.diagnostics if found.severity == "error"])

    def unknown(
        self, code: Code, span: Span, name: str, message: str, choices: Iterable[str], help: str | None = None
    ) -> None:
        """A name that is not among the choices, unless the fault lies where it was declared or removed."""
        if (span, "error") in self._found or (name in self.excused and self.errors):
            self.errors += 1
        elif name in self.removed and self.removed[name][0].source is not span.source:
            self._still_used(name, span)
        else:
            self.error(code, span, message, help or suggest(name, choices))

    def _still_used(self, name: str, use: Span) -> None:
        self.errors += 1
        span, how = self.removed[name]
        help = "replace or remove what uses it, too"
        first = Diagnostic.of(Code.REMOVED_BUT_USED, span, f"{how}, but the rules still use it", help)
        found = self._found.setdefault((span, name + " removed"), first)
        notes = tuple(dict.fromkeys([*found.notes, f"it is used at {use}"]))
        self._found[span, name + " removed"] = replace(found, notes=notes[:10])

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Errors, then doubts, then other warnings, each in file order."""
        return sorted(
            self._found.values(), key=lambda each: (each.severity, not each.doubt, each.file, each.span.start)
        )

    @property
    def doubts(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics if found.doubt]

    def raise_errors(self) -> None:
        if self.errors:
            raise RulesError([found for found in self.diagnostics if found.severity == "error"])


def _brief(text: str) -> str:
    return text if len(text) <= 500 else f"{text[:200]}...{text[-200:]}"


def nearest(word: str, choices: Iterable[str], likeness: float = 0.7) -> str | None:
    """The choice that the word is most likely a slip for, whatever its case."""
    word = word.casefold()[:80]
    alike = (choice for choice in choices if len(choice) <= 2 * len(word))
    by_folded = {choice.casefold(): choice for choice in islice(alike, _SEARCHED)}
    if len(by_folded) > 5 * _COMPARED:
        letters = set(word)
        likeliest = heapq.nsmallest(_COMPARED, by_folded, key=lambda other: len(letters.symmetric_difference(other)))
        by_folded = {other: by_folded[other] for other in likeliest}
    swapped = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1))
    found = [other for other in (word, *swapped) if other in by_folded]
    found = found or difflib.get_close_matches(word, by_folded, n=1, cutoff=likeness)
    return by_folded[found[0]] if found else None


def suggest(word: str, choices: Iterable[str]) -> str | None:
    """A line of help with the nearest of the choices, or with all of them where they are few."""
    distinct = dict.fromkeys(islice(choices, _SEARCHED))
    if near := nearest(word, distinct):
        return f"did you mean `{near}`?"
    if 0 < len(distinct) <= 24:
        return "the choices are " + ", ".join(f"`{choice}`" for choice in distinct)
    return None
