"""Comments such as `# allow: unused-zone`, which silence a warning on a line and on what is indented under it."""

from __future__ import annotations

import bisect
import re
from collections.abc import Iterator
from itertools import islice
from typing import assert_never

from dsl import limits
from dsl.codes import WARNINGS, Code
from dsl.diagnostics import Report, Source, Span, nearest
from dsl.reading.nodes import Mapping, Node, Scalar, Sequence
from dsl.reading.problems import shown

# Without its colon, `allow` is more likely the start of a sentence, unless a code follows.
ALLOW = re.compile(rf"#[^\S\n]*+allow(?:[^\S\n]*+[:\uff1a]|(?=[^\S\n]++(?:{'|'.join(Code)})\b))", re.IGNORECASE)

_COMMENT = re.compile(r"(?<!\S)#")
_WORD = re.compile(r"""((?:[^\S\n]|[,\[\]`'"])*+)(\w+(?:[-\u2010-\u2013]\w+)*)""")
_HYPHEN = re.compile("[_\u2010-\u2013]")
_ITEM = re.compile(r"[-\u2010-\u2015\u2212\u2022](?:\s|$)")
_CODES = {code.value: code for code in Code}
_WARNINGS = [code.value for code in Code if code in WARNINGS]


def read_allow_comments(source: Source, root: Node, report: Report) -> None:
    """Fills in `source.allowed`, and reports what such comments name that is not a warning."""
    if not ALLOW.search(source.text):
        return
    written: dict[int, set[Code]] = {}
    mistakes: list[tuple[Span, Span]] = []
    for comment in _comments(source, root):
        words = list(_words(comment))
        for word in words or [comment]:
            if (code := _CODES.get(_spelled(word.text))) in WARNINGS:
                written.setdefault(source.locate(word.start)[0], set()).add(code)
            else:
                mistakes.append((word, comment))
    source.allowed.update(_spread(source, written))
    for word, comment in mistakes[: limits.DIAGNOSTICS]:
        report.warn(Code.UNKNOWN_CODE, word, *_explain(word, comment))


def _comments(source: Source, root: Node) -> Iterator[Span]:
    """Each `# allow:` that is a comment, and not part of a text in quotes or in a block."""
    texts = sorted((scalar.span.start, scalar.span.end) for scalar in _scalars(root) if "#" in scalar.text)

    def in_text(at: int) -> bool:
        before = bisect.bisect_right(texts, at, key=lambda text: text[0])
        return before > 0 and at < texts[before - 1][1]

    for found in ALLOW.finditer(source.text):
        if _COMMENT.match(source.text, found.start()) and not in_text(found.start()):
            yield Span(source, *found.span())


def _scalars(root: Node) -> Iterator[Scalar]:
    waiting = [root]
    while waiting:
        match node := waiting.pop():
            case Scalar():
                yield node
            case Sequence():
                waiting += node.items
            case Mapping():
                waiting += (part for entry in node.entries.values() for part in entry)
            case _:
                assert_never(node)


def _words(comment: Span) -> Iterator[Span]:
    """The words that are meant for codes. Every code has a hyphen, and a reason may follow the last."""
    at = comment.end
    while found := _WORD.match(comment.source.text, at):
        word = _spelled(found[2])
        if at > comment.end and word not in _CODES and not ("-" in word and "," in found[1]):
            return
        yield Span(comment.source, *found.span(2))
        at = found.end()


def _spelled(word: str) -> str:
    return _HYPHEN.sub("-", word).casefold()


def _explain(word: Span, comment: Span) -> tuple[str, str]:
    example = "a warning's code stands in square brackets after its message, as in `[unused-zone]`"
    if word is comment:
        return "this comment names no warning to allow", example
    if _spelled(word.text) in _CODES:
        return f"{shown(word.text)} is an error, and only warnings can be silenced", "mend the mistake instead"
    # `unused zone` is nearer to a code than its first word is.
    rest = word.source.text[word.start : word.start + 80].partition("\n")[0]
    words = [_spelled(found[2]) for found in islice(_WORD.finditer(rest), 4)]
    guesses = ["-".join(words[:count]) for count in range(1, len(words) + 1)]
    near = next((guess for guess in guesses if guess in _WARNINGS), None) or nearest(guesses[0], _WARNINGS)
    return f"no warning has the code {shown(word.text)}", f"did you mean `{near}`?" if near else example


def _spread(source: Source, written: dict[int, set[Code]]) -> Iterator[tuple[int, frozenset[Code]]]:
    """Each line with the codes written on it, in comments just above it, or for a line that it is indented under."""
    outer: list[tuple[tuple[int, bool], frozenset[Code]]] = [((-1, False), frozenset())]
    above: frozenset[Code] = frozenset()
    for number, line in enumerate(source.text.split("\n"), 1):
        content = line.lstrip()
        if not content:
            continue
        above = above.union(written.get(number, ()))
        if not content.startswith("#"):
            # A list may stand in the same column as its key.
            depth = len(line) - len(content), bool(_ITEM.match(content))
            while outer[-1][0] >= depth:
                outer.pop()
            outer.append((depth, outer[-1][1] | above))
            above = frozenset()
        if codes := outer[-1][1] | above:
            yield number, codes
