"""Says in a designer's words why a line does not parse."""

from __future__ import annotations

import re
from dataclasses import dataclass

import lark

from dsl.diagnostics import suggest

STEP_WORDS = ("move", "deal", "shuffle", "reveal", "set", "add", "subtract", "let", "run", "end", "skip", "win")


@dataclass(frozen=True)
class Mistake:
    start: int
    end: int
    message: str
    help: str | None = None


def explain(text: str, failure: lark.UnexpectedInput, *, is_step: bool) -> Mistake:
    if not text.strip():
        return Mistake(0, 0, "a step is missing here" if is_step else "an expression is missing here")
    if isinstance(failure, lark.UnexpectedToken) and failure.token.type == "$END":
        return Mistake(len(text) - 1, len(text), "this line ends too early")
    start = failure.pos_in_stream or 0
    found = re.match(r"\w+|.", text[start:], re.DOTALL)
    word = found.group() if found else ""
    if is_step and not text[:start].strip():
        return Mistake(start, start + len(word), f"`{word}` does not begin a step", suggest(word, STEP_WORDS))
    return Mistake(start, start + len(word), f"`{word}` does not fit here")
