"""Slips in YAML itself: what the designer did, and where possible the edit that lets reading go on."""

from __future__ import annotations

import re
from collections.abc import Sequence

from dsl import limits
from dsl.codes import Code
from dsl.reading.draft import Edit
from dsl.reading.problems import shown

FREE_TEXT_KEYS = frozenset({"say", "prompt", "text", "about", "name", "back", "image"})
CURLY_QUOTES = {"\u201c": "\u201d", "\u2018": "\u2019", "\u201e": "\u201c", "\u201d": "\u201d"}
TIGHT_COLON = re.compile(r"(\w[\w .]{0,80}(?:\([\w, ]{0,80}\))?):(?=[^\s:/\\])")
WIDE_COLON = re.compile(r"(\w[\w .]{0,80}?(?:\([\w, ]{0,80}\))?) ?([\uff1a\ufe55\ufe13\u2236])")

_KEY_START = re.compile(r"\{ *|, *")
_PARTS = re.compile(r"""((?:[ \t]|- )*+)(?:((?:[^\s"'\[{#](?:(?!: |:$| #).)*+|"[^"]*"|'[^']*') *):(?: +|$))?""")
_COMMENT = re.compile(r" #(?: |$)")
_QUOTED = {'"': re.compile(r'"(?:[^"\\]|\\.)*+"', re.DOTALL), "'": re.compile(r"'(?:[^']|'')*+'")}
_OPENS_QUOTE = re.compile(r"""(?::|-) ["']""")
_MEANING_AT_START = {
    "[": "a list",
    "{": "a set of keys",
    ">": "a block of lines",
    "|": "a block of lines",
    "*": "a reference to an `&anchor`",
    "&": "an anchor",
    "!": "a tag",
    '"': "a quotation that covers all of it",
    "'": "a quotation that covers all of it",
}


class Slip(Exception):
    """Places are those of the draft. Without a `repair`, reading stops here."""

    def __init__(
        self, code: Code, start: int, end: int, message: str, help: str | None, repair: Sequence[Edit] = ()
    ) -> None:
        super().__init__(message)
        self.code = code
        self.start, self.end, self.message, self.help, self.repair = start, end, message, help, repair


class Line:
    """The line around a place, cut into its indentation and dashes, its key and its value."""

    def __init__(self, text: str, index: int) -> None:
        self.whole = text
        self.start = text.rfind("\n", 0, index) + 1
        end = text.find("\n", index)
        self.end = len(text) if end < 0 else end
        parts = _PARTS.match(text, self.start, self.end)
        assert parts is not None
        self.content_start, self.value_start = parts.end(1), parts.end()
        self.key = parts[2].strip() if parts[2] else None
        comment = _COMMENT.search(text, max(self.start, self.value_start - 1), self.end)
        self.value = text[self.value_start : comment.start() if comment else self.end].rstrip()
        self.value_end = self.value_start + len(self.value)
        self.indent = self.end - self.start - len(text[self.start : self.end].lstrip(" \t"))

    @property
    def has_dash(self) -> bool:
        return self.content_start > self.start + self.indent

    @property
    def column(self) -> int:
        return self.content_start - self.start

    def above(self) -> Line | None:
        """The nearest earlier line with content, if it is near."""
        line = self
        for _ in range(200):
            if not line.start:
                break
            line = Line(self.whole, line.start - 1)
            if line.key or line.value[:1] not in ("", "#"):
                return line
        return None

    def slip(self, code: Code, message: str, help: str | None) -> Slip:
        return Slip(code, self.start + self.indent, max(self.value_end, self.content_start + 1), message, help)


def quoting(text: str, start: int, end: int) -> list[Edit]:
    inner = [Edit(index, "'") for index in range(start, end) if text[index] == "'"]
    return [Edit(start, "'"), *inner, Edit(end, "'")] if len(inner) < 20 else []


def quote_help(value: str) -> str:
    quote = "'" if '"' in value or "\\" in value else '"'
    fits = len(value) < 58 and quote not in value and "\n" not in value
    return f"put it in quotes: `{quote}{value}{quote}`" if fits else "put the whole value in quotes"


def tight_colon(found: re.Match[str]) -> Slip:
    colon = found.end() - 1
    message = f"the colon after {shown(found[1])} needs a space after it"
    return Slip(Code.YAML_COLON, colon, colon + 1, message, f"write `{found[1]}: ...`", [Edit(colon + 1, " ")])


def wide_colon(found: re.Match[str]) -> Slip:
    """Keyboards for Chinese and Japanese type a colon that YAML does not know."""
    at, key = found.start(2), found[1]
    message = f"a key is followed by `:`, not the full-width colon `{found[2]}`"
    return Slip(
        Code.YAML_COLON, at, at + 1, message, f"write `{key}: ...`", [Edit(at, ":", overwrite=True), Edit(at + 1, " ")]
    )


def wide_colon_near(text: str, at: int) -> Slip | None:
    """One that stands after a key, on the line where reading failed or the line above."""
    here = Line(text, min(at, len(text.rstrip())))
    for line in filter(None, (here.above(), here)):
        starts = [] if line.key and not re.search(r'[{\["]', line.key) else [line.content_start]
        if line.key not in FREE_TEXT_KEYS and (brace := text.find("{", line.start, line.value_end)) >= 0:
            starts += [found.end() for found in _KEY_START.finditer(text, brace, line.value_end)]
        if found := next(filter(None, (WIDE_COLON.match(text, start, line.end) for start in starts)), None):
            return wide_colon(found)
    return None


def too_deep(at: int) -> Slip:
    message = f"lists and keys are nested more than {limits.YAML_DEPTH} deep here"
    return Slip(Code.NESTED_TOO_DEEP, at, at + 1, message, "move the inner part into a phase or a definition")


def special_start(line: Line) -> Slip:
    """A value whose first character means something to YAML."""
    text, start, first = line.whole, line.value_start, line.value[:1]
    if first == "*" and line.key is None and line.value[1:2] == " ":
        message = "a list's items begin with `-`, not `*`"
        return Slip(Code.YAML_LIST, start, start + 1, message, "write `- `", [Edit(start, "-", overwrite=True)])
    if line.value.startswith("```"):
        return Slip(
            Code.YAML_SYNTAX,
            start,
            line.value_end,
            "this is Markdown's fence around code",
            "delete the line",
            [Edit(start, "#", True)],
        )
    meaning = _MEANING_AT_START.get(first)
    message = f"YAML takes a value that begins with `{first}` for {meaning}"
    if meaning is None:
        message = "YAML lets no value begin with " + ("a backtick" if first == "`" else f"`{first}`")
    if line.key not in FREE_TEXT_KEYS:
        if first == "!" and line.value[1:2] not in ("=", "!"):
            return Slip(
                Code.NEEDS_QUOTES,
                start,
                start + 1,
                message,
                "write `not` in place of `!`",
                [Edit(start, " ", overwrite=True)],
            )
        if first in "!>*&|":
            return Slip(
                Code.NEEDS_QUOTES,
                start,
                start + 1,
                message,
                "an expression needs something before it, as in `total > 3`",
            )
    repair = quoting(text, start, line.value_end) if first in "[{" or line.key in FREE_TEXT_KEYS else []
    return Slip(Code.NEEDS_QUOTES, start, start + 1, message, quote_help(line.value), repair)


def explain(text: str, problem: str, at: int, context: str, began: int) -> Slip:
    """The cause of a failure of YAML's parser at `at`, in a construct that `began` earlier."""
    if "depth" in problem or "depth" in context:
        return too_deep(began)
    if slip := wide_colon_near(text, began if "simple key" in context else at):
        return slip
    at = min(at, len(text.rstrip()))
    line, first_line = Line(text, at), Line(text, min(began, at))
    if "simple key" in context:
        line = first_line
    for suspect in (line, line.above()):
        if suspect and "\t" in text[suspect.start : suspect.start + suspect.indent]:
            tab = text.index("\t", suspect.start)
            help = "indent every line with spaces, two for each level"
            return Slip(
                Code.YAML_INDENTATION, tab, tab + 1, "this line is indented with a tab, which YAML does not allow", help
            )
    if "escape" in problem or "hexdecimal" in problem or "hexadecimal" in problem:
        slash = max(text.rfind("\\", 0, at + 1), 0)
        help = "write `/` in a path; elsewhere write `\\\\`, or use single quotes"
        return Slip(
            Code.YAML_SYNTAX, slash, slash + 2, "inside double quotes, `\\` starts an escape, and this is not one", help
        )
    if unclosed := _unclosed_quote(text, line, at, began if "quoted scalar" in context else None):
        return unclosed
    if "simple key" in context:
        return _lacks_colon(line)
    if "flow" in context and "node" not in context:
        return _in_brackets(text, first_line, began, at)
    if "mapping values" in problem:
        return _extra_colon(line, at)
    if line.value and line.value[0] in "[{>|*&!\"'@`%,]}?" and at >= line.value_start and not _misplaced(line, at):
        return special_start(line)
    if at > line.content_start or "flow" in context:
        return Slip(
            Code.YAML_SYNTAX, at, at + 1, f"YAML cannot read {shown(text[at : at + 1])} here", quote_help(line.value)
        )
    return _misaligned(line, first_line)


def _misplaced(line: Line, at: int) -> bool:
    return at == line.content_start and line.value[0] in "[{\"'"


def _unclosed_quote(text: str, line: Line, at: int, began: int | None) -> Slip | None:
    """A quotation left open runs on to the next quote mark, so the parser fails far below it."""
    if began is None:
        for opening in reversed(list(_OPENS_QUOTE.finditer(text, max(0, line.start - 20_000), line.start))):
            start = opening.end() - 1
            quoted = _QUOTED[text[start]].match(text, start)
            if quoted and line.start <= quoted.end() <= at + 1 and Line(text, start).value_start == start:
                began = start
                break
    if began is None:
        return None
    help = "close it with a straight quote at the end of the text"
    return Slip(Code.UNCLOSED_QUOTE, began, began + 1, f"this `{text[began]}` is never closed", help)


def _lacks_colon(line: Line) -> Slip:
    text, start = line.whole, line.content_start
    if found := TIGHT_COLON.match(text, start, line.end):
        return tight_colon(found)
    if text.startswith("-", start) and start + 1 < line.end:
        return Slip(
            Code.YAML_LIST,
            start,
            start + 1,
            "a list's `-` needs a space after it",
            "write `- `",
            [Edit(start + 1, " ")],
        )
    if found := re.compile(r"(\w[\w ]{0,80}?) ?([=;])(?!=)").match(text, start, line.end):
        at, message = found.start(2), f"a key is followed by `:`, not `{found[2]}`"
        repair = [Edit(at, ":", overwrite=True), Edit(at + 1, " ")]
        return Slip(Code.YAML_COLON, at, at + 1, message, f"write `{found[1]}: ...`", repair)
    if line.value.startswith("//"):
        return Slip(
            Code.YAML_SYNTAX,
            start,
            start + 2,
            "a comment begins with `#`",
            "write `#`",
            [Edit(start, "#", overwrite=True)],
        )
    if line.value.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return line.slip(
            Code.YAML_SYNTAX, "this line is left over from a merge conflict", "keep one version and delete the markers"
        )
    if line.value[:1] in ("*", "`") and line.key is None:
        return special_start(line)
    above = line.above()
    if above and above.has_dash and not line.has_dash and above.indent == line.indent:
        return line.slip(Code.YAML_LIST, "this line stands in a list but has no `-`", "begin it with `- `")
    help = "write `key: value`; a line that continues the one above is indented further"
    if line.value.isidentifier() or line.has_dash:
        help = f"write `{line.value.split()[0][:40]}:`" if line.value else help
    return line.slip(Code.YAML_COLON, "this line has no colon", help)


def _extra_colon(line: Line, at: int) -> Slip:
    text, start, value = line.whole, line.value_start, line.value
    if line.key is not None and at >= start:
        if value[:1] in CURLY_QUOTES:
            message = "curly quotes do not protect the `: ` in this text"
            return Slip(
                Code.NEEDS_QUOTES,
                start,
                start + 1,
                message,
                'use straight quotes: `"`',
                quoting(text, start, line.value_end),
            )
        message = "YAML takes this colon for the end of a second key on the line"
        if line.key in FREE_TEXT_KEYS:
            return Slip(Code.NEEDS_QUOTES, at, at + 1, message, quote_help(value), quoting(text, start, line.value_end))
        if at + 1 == line.value_end:
            return Slip(Code.YAML_COLON, at, at + 1, message, "leave the colon out", [Edit(at, " ", overwrite=True)])
        return Slip(
            Code.YAML_COLON,
            at,
            at + 1,
            message,
            "give each key a line of its own, or put the value in quotes if it is text",
        )
    above = line.above()
    if above and above.key is None and (not above.has_dash or above.column == line.column):
        return _lacks_colon(above)
    help = "line it up with the key that it belongs beside; if it continues a text, put the text in quotes"
    return line.slip(Code.YAML_INDENTATION, "this key is indented under a line that already has its value", help)


def _in_brackets(text: str, line: Line, began: int, at: int) -> Slip:
    opener = text[began : began + 1]
    closer = "]" if opener == "[" else "}"
    if began == line.value_start and line.key in FREE_TEXT_KEYS:
        return special_start(line)
    still_open = text.count(opener, began, at) > text.count(closer, began, at + 1)
    if still_open and (at >= line.value_end or text[at : at + 1] in "]}"):
        return Slip(
            Code.UNMATCHED_BRACKET,
            began,
            began + 1,
            f"this `{opener}` is never closed",
            f"add the `{closer}` that ends it",
        )
    help = "put a comma between items, and quotes around an item that holds `:`, `,` or brackets"
    return Slip(Code.YAML_SYNTAX, at, at + 1, f"YAML expects a comma or `{closer}` here", help)


def _misaligned(line: Line, first: Line) -> Slip:
    above = line.above()
    if line.indent == first.indent and first.has_dash and not line.has_dash:
        help = "indent it two more spaces to join the item above, or begin it with `- `"
        return line.slip(Code.YAML_LIST, "this line stands in a list but has no `-`", help)
    if line.has_dash and above and not above.has_dash and line.indent == above.indent:
        return line.slip(
            Code.YAML_LIST, "this list item stands among keys", "leave out the `-`, or put the item under a key"
        )
    help = "items of one list, and keys of one section, start in the same column"
    return line.slip(Code.YAML_INDENTATION, "this line is not lined up with the lines above it", help)
