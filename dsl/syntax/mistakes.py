"""Says in a designer's words why a line does not parse.

The parser gives only the place where it stopped. The cause is read from the text around that place.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

import lark

from dsl import format
from dsl.builtins import RESERVED
from dsl.codes import Code
from dsl.diagnostics import nearest
from dsl.steps import LineStep

# The first two ways to write each step, which is as much as a line of help can hold.
USAGE = {kind.word: "` or `".join([*kind.ways][:2]) for kind in LineStep if kind.name == kind.word.upper()}
STEP_WORDS = tuple(USAGE)

_OTHER_VERBS = {
    **dict.fromkeys(("draw", "discard", "put", "place", "take", "give", "play", "pass", "remove"), "move"),
    **dict.fromkeys(("show", "look"), "reveal"),
    **dict.fromkeys(("flip", "expose"), "turn"),
    **dict.fromkeys(("hint", "clue"), "tell"),
    **dict.fromkeys(("gain", "score", "increase", "increment"), "add"),
    **dict.fromkeys(("lose", "decrease", "pay"), "subtract"),
    **dict.fromkeys(("create", "summon", "spawn"), "make"),
    **dict.fromkeys(("boost", "buff", "change"), "modify"),
    **dict.fromkeys(("call", "do", "goto", "go"), "run"),
    **dict.fromkeys(("stop", "break", "return", "exit"), "end"),
}
# What other languages and word processors write, and what this one does.
_OPERATORS = {
    **dict.fromkeys(("===", "=", "is", "equals"), "=="),
    **dict.fromkeys(("!==", "=/=", "<>", "~=", "\u2260", "is not"), "!="),
    **dict.fromkeys(("=>", "> =", "\u2265"), ">="),
    **dict.fromkeys(("=<", "< =", "\u2264"), "<="),
    **dict.fromkeys(("&&", "&"), "and"),
    **dict.fromkeys(("||", "|"), "or"),
    **dict.fromkeys(("\u00d7", "\u00b7", "x", "times"), "*"),
    **dict.fromkeys(("\u2212", "minus"), "-"),
    **dict.fromkeys(("...", "\u2026"), ".."),
    **dict.fromkeys(("sort by", "order by", "ordered by"), "sorted by"),
    "is in": "in",
    "is not in": "not in",
    "plus": "+",
    "%": "mod",
    "!": "not",
    "elif": "else",
    "otherwise": "else",
}
_USE_DIV = "write `div`, which rounds down"
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_SIGNS = {
    **dict.fromkeys(("/", "//", "\u00f7"), ("there is no `{}`, since all numbers are whole", _USE_DIV)),
    **dict.fromkeys(("**", "^"), ("there is no `{}`", "multiply, as in `n * n`, or look it up with `ladder`")),
    **dict.fromkeys("\u2013\u2014", ("this is a long dash", "write `-` to subtract, or `..` for a range")),
    **dict.fromkeys(_QUOTES, ("names are written without quotes", "write `crab`, not `\"crab\"`")),
    **dict.fromkeys("{}", ("braces belong only in text, as in `say`", "group with `(...)`, and list with `[...]`")),
    "?": ("there is no `?`", "write `A if CONDITION else B`"),
    ";": ("there is no `;`", "put commas between arguments, and each step on a line of its own"),
    "#": ("a comment cannot begin here", "put it on a line of its own; for how many, write `count(...)`"),
}  # fmt: skip
_FOREIGN = re.compile(
    "|".join(
        rf"\b{re.escape(sign)}\b" if sign[0].isalpha() else re.escape(sign)
        for sign in sorted([*_OPERATORS, *_SIGNS], key=len, reverse=True)
    )
)
_WORD = re.compile(r"\w+|[<>=!]=|\.\.|.", re.DOTALL)
_KEYWORDS = RESERVED - {"base", "false", "it", "me", "none", "remove", "this", "true"}


@dataclass(frozen=True)
class Mistake:
    start: int
    end: int
    message: str
    help: str | None = None


def explain(text: str, failure: lark.UnexpectedInput, *, is_step: bool) -> tuple[Code, Mistake]:
    general = Code.BAD_STEP if is_step else Code.BAD_EXPRESSION
    if not text.strip():
        return Code.MISSING_VALUE, Mistake(
            0, 0, "a step is missing here" if is_step else "an expression is missing here"
        )
    ended = isinstance(failure, lark.UnexpectedToken) and failure.token.type == "$END"
    stop = _Stop(text, len(text) if ended else failure.pos_in_stream or 0, is_step)
    if is_step and not stop.before:
        return Code.UNKNOWN_STEP, stop.not_a_step()
    if is_step and (phase := re.fullmatch(r"\s*((turn|tell)(?:\(.*\))?)\s*", text)):  # Both are likely names of phases.
        return Code.UNKNOWN_STEP, Mistake(
            *phase.span(2), f"`{phase[2]}` alone is not a step", f"if it is a phase, write `run {phase[1][:60]}`"
        )
    if mistake := stop.number():
        return Code.BAD_NUMBER, mistake
    if mistake := stop.sign():
        return Code.UNKNOWN_SIGN, mistake
    if mistake := stop.brackets():
        return Code.UNMATCHED_BRACKET, mistake
    return general, stop.phrase() or stop.otherwise()


class _Stop:
    """The place where the parser stopped."""

    def __init__(self, text: str, at: int, is_step: bool) -> None:
        self.text, self.at = text, at
        self.before = text[:at].rstrip()
        self.word = found[0] if (found := _WORD.match(text, at)) else ""
        self.previous = found[0] if (found := re.search(r"(?:\w{1,80}|[<>=!]=|\.\.|\S)$", self.before[-80:])) else ""
        self.verb = text.split()[0] if is_step else None

    def here(self, message: str, help: str | None = None) -> Mistake:
        return Mistake(self.at, self.at + len(self.word), message, help)

    def at_previous(self, message: str, help: str | None = None) -> Mistake:
        return Mistake(len(self.before) - len(self.previous), len(self.before), message, help)

    def around(self, pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        """The match that covers the place."""
        for found in re.finditer(pattern, self.text):
            if found.start() <= self.at < found.end():
                return found
        return None

    @property
    def usage(self) -> str | None:
        return f"write `{USAGE[self.verb]}`" if self.verb in USAGE else None

    def not_a_step(self) -> Mistake:
        word, lowered = self.word, self.word.lower()
        if word == "-":
            return self.here("a list's `-` needs a space after it", "write `- `")
        if assignment := re.match(r"\s*([\w.\[\]]+)\s*([-+]?)=(?!=)\s*(.{0,60})", self.text):
            target, sign, value = assignment.groups()
            step = {
                "": f"set {target} to {value}",
                "+": f"add {value} to {target}",
                "-": f"subtract {value} from {target}",
            }
            return Mistake(
                assignment.start(2), assignment.end(2) + 1, "a step does not use `=`", f"write `{step[sign]}`"
            )
        if lowered in USAGE:
            return self.here("a step's first word is in small letters", f"write `{lowered}`")
        if lowered in format.STEPS:
            return self.here(f"`{lowered}` needs a colon after it", f"write `{lowered}: ...`")
        message = f"`{word}` does not begin a step"
        if verb := _OTHER_VERBS.get(lowered):
            return self.here(message, f"write `{USAGE[verb]}`")
        if verb := nearest(word, STEP_WORDS):
            return self.here(message, f"did you mean `{verb}`?")
        if re.fullmatch(r"\w+(?:\(.*\))?", self.text):
            return self.here(message, f"if it is a phase, write `run {self.text[:60]}`")
        return self.here(message, "a step begins with " + ", ".join(f"`{verb}`" for verb in STEP_WORDS))

    def number(self) -> Mistake | None:
        if found := self.around(r"(?<![\w.])[0-9]{1,3}(?:,[0-9]{3})+\b"):
            return Mistake(*found.span(), "a number has no commas in it", f"write `{found[0].replace(',', '')}`")
        if found := self.around(r"(?<![\w.\])])[0-9]*\.[0-9]+|(?<![\w.])[0-9]+,[0-9]+|[\u00bc-\u00be]"):
            help = "multiply first and then `div`, as in `points * 3 div 2`"
            return Mistake(*found.span(), f"`{found[0]}` is not a whole number, and only those can be used", help)
        if found := self.around(r"\b([0-9]+)([^\W0-9]\w*)"):
            help = (
                f"to multiply, write `{found[1]} * {found[2]}`" if len(found[2]) > 2 else "a name begins with a letter"
            )
            return Mistake(*found.span(), f"`{found[0]}` is neither a number nor a name", help)
        return None

    def sign(self) -> Mistake | None:
        if found := self.around("['\u2019]s\\b"):
            return Mistake(*found.span(), "there is no `'s`", "write a dot, as in `rival.hand`")
        found = self.around(_FOREIGN)
        if found is None or (found[0] == "!" and self.word == "!=") or (found[0] == "=" and self.word[1:]):
            return None
        sign = found[0]
        if sign == "=" and not self.before:
            return self.here("an expression does not begin with `=`", "leave it out")
        if sign in ("=", "is") and self.verb in ("set", "let") and not re.search(r"\b(?:to|be)\b", self.before):
            return self.here(f"`{self.verb}` does not use `{sign}`", self.usage)
        if sign in _SIGNS:
            return Mistake(*found.span(), _SIGNS[sign][0].replace("`{}`", f"`{sign}`"), _SIGNS[sign][1])
        message = "`=` alone does not compare" if sign == "=" else f"`{sign}` is not part of the language"
        return Mistake(*found.span(), message, f"write `{_OPERATORS[sign]}`")

    def brackets(self) -> Mistake | None:
        opened = []
        for index, char in enumerate(self.before):
            if char in "([":
                opened.append(index)
            elif char in ")]" and opened:
                opened.pop()
        closer = {"(": ")", "[": "]"}[self.text[opened[-1]]] if opened else None
        if self.word in (")", "]") and self.word != closer:
            if closer is None:
                return self.here(
                    f"this `{self.word}` closes nothing", "leave it out, or add the bracket that it closes"
                )
            return self.here(f"this `{self.word}` closes a `{self.text[opened[-1]]}`", f"write `{closer}`")
        unclosed = self.text.count("(") + self.text.count("[") > self.text.count(")") + self.text.count("]")
        if opened and unclosed and self.word in ("", "to", "from", "as"):
            return Mistake(
                opened[-1], opened[-1] + 1, f"this `{self.text[opened[-1]]}` is never closed", f"add `{closer}`"
            )
        return None

    def phrase(self) -> Mistake | None:
        word, before = self.word, self.before
        if word != word.lower() and word.lower() in _KEYWORDS:
            return self.here(f"`{word.lower()}` is written in small letters", f"write `{word.lower()}`")
        if self.previous != self.previous.lower() and self.previous.lower() in _KEYWORDS:
            return self.at_previous(
                f"`{self.previous.lower()}` is written in small letters", f"write `{self.previous.lower()}`"
            )
        if (
            word in ("<", ">", "<=", ">=", "==", "!=")
            and re.search(r"[<>=]", before)
            and self.previous[-1] not in "<>="
        ):
            return self.here("comparisons cannot be chained", "join two with `and`, or write `n in 1..3`")
        if word == "if" and not before:
            return self.here("the condition comes second", "write `A if CONDITION else B`")
        if word == "if" and re.search(r"\bfor\b", before):
            return self.here("a `for` is narrowed with `where`", "write `where` in place of `if`")
        if word in ("", ")", "]", ",", "to") and (found := re.search(r"\bif\b(?!.*\belse\b)", before, re.DOTALL)):
            if self.verb and "(" not in before[: found.start()]:
                help = "put the step under `if: CONDITION` and `then:`; for a value, add `else`"
                return Mistake(*found.span(), "a step cannot end in `if`", help)
            return Mistake(*found.span(), "this `if` has no `else`", "write `A if CONDITION else B`")
        if word in ("if", "unless", "when", "until", "while") and self.verb:
            return self.here(f"a step cannot end in `{word}`", "put the step under `if: CONDITION` and `then:`")
        if self.verb in ("move", "deal", "turn") and (
            found := re.match(r"(?i)face[-_ ]?(up|down)", self.text[self.at :])
        ):
            help = f"write `face {found[1].lower()}` at the end of the step"
            return Mistake(self.at, self.at + found.end(), f"`{found[0]}` does not fit here", help)
        if word == "from" and self.verb == "move":
            return self.here("`move` needs no `from`", "say which cards, as in `move top(deck, 2) to hand`")
        if word == "." or (self.previous == "." and not word):
            return None if word else self.at_previous("a line does not end with a full stop", "leave it out")
        if self.previous in ("the", "a", "an") and word[:1].isalpha() and word not in _KEYWORDS:
            return self.at_previous(f"`{self.previous}` is not part of the language", "leave it out")
        if word in USAGE and self.verb:
            return self.here("a second step begins here", "give each step a line of its own that begins with `- `")
        if word == "contains":
            return self.here("`contains` is not part of the language", "write `ITEM in LIST`")
        return None

    def otherwise(self) -> Mistake:
        word, previous = self.word, self.previous
        complete = previous[-1:] in (")", "]") or (previous[-1:].isalnum() and previous not in _KEYWORDS)
        if not word:
            if self.verb and (complete or previous in ("to", "from", "be", "as")):
                return self.at_previous(f"this `{self.verb}` step is unfinished", self.usage)
            return self.at_previous(f"something must follow `{previous}`")
        if not (word[0].isalnum() or word[0] in "_()[],.+-*<>=!"):
            name = unicodedata.name(word[0], f"U+{ord(word[0]):04X}").lower()
            return self.here(f"`{word}` ({name}) is not part of the language", "delete it")
        if word in _KEYWORDS and (not complete or previous == self.verb):
            help = self.usage if word in ("to", "from", "be", "as") else None
            return self.here(f"a name or a value is missing before `{word}`", help)
        if word == "," and complete:
            return self.here("a comma does not fit here", "a list goes in square brackets: `[a, b]`")
        if not complete:
            return self.here(
                f"something is missing between `{previous}` and `{word}`"
                if previous
                else f"an expression cannot begin with `{word}`"
            )
        if self.verb and self.before.count("(") == self.before.count(")"):
            return self.here(f"`{word}` does not fit in this `{self.verb}` step", self.usage)
        if word == "to":
            return self.here("`to` does not fit here", "a range is written `1..3`")
        if word.isidentifier() and previous.isidentifier() and word not in _KEYWORDS:
            help = (
                f"a name has no spaces, as in `{previous}_{word}`; a function has brackets, as in `{previous}({word})`"
            )
            return self.here(f"`{word}` cannot follow `{previous}`", help)
        return self.here(f"`{word}` cannot follow `{previous}`", "is a comma, or a sign such as `+`, missing?")
