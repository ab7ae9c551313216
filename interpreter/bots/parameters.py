"""The parameters of a user's bot, written as in `my_bot:Rollouts(worlds=20, style=bold)`."""

from __future__ import annotations

import ast
import inspect
import re
import warnings
from typing import Any

from dsl.diagnostics import suggest
from interpreter.errors import SetupError

_EXAMPLE = "write it as `my_bot:MyBot(depth=3, style=bold)`"
_WORDS = {"true": True, "false": False, "none": None, "null": None}
_CALL = re.compile(r"\s*(?!trained:[^A-Z])[\w.]+:\w+\s*\(")
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|.""", re.DOTALL)
_LONGEST = 2_000


def split_names(text: str) -> list[str]:
    """The names in a list of bots. A comma between a bot's brackets belongs to its parameters."""
    names: list[str] = []
    while True:
        end = 0
        if call := _CALL.match(text):
            depth, end = 1, len(text)
            for token in _TOKEN.finditer(text, call.end()):
                depth += (token[0] == "(") - (token[0] == ")")
                if depth == 0:
                    end = token.end()
                    break
        if (comma := text.find(",", end)) < 0:
            return [*names, text.strip()]
        names.append(text[:comma].strip())
        text = text[comma + 1 :]


def read(name: str) -> tuple[str, dict[str, Any]]:
    """A bot's name without its parameters, and their values. Nothing in them is run. Raises SetupError."""
    if not (call := _CALL.match(name)):
        return name, {}
    bare, node = call[0][:-1].strip(), None
    try:
        with warnings.catch_warnings(action="ignore"):
            node = ast.parse("bot(" + name[call.end() :], mode="eval").body if len(name) <= _LONGEST else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        pass
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
        raise SetupError(f"the parameters of bot `{bare}` cannot be read", _EXAMPLE)
    values = {keyword.arg: _value(bare, keyword) for keyword in node.keywords if keyword.arg}
    if node.args or len(values) != len(node.keywords):
        raise SetupError(f"each parameter of bot `{bare}` needs a name of its own", _EXAMPLE)
    return bare, values


def _value(bot: str, keyword: ast.keyword) -> Any:
    if isinstance(keyword.value, ast.Name):
        return _WORDS.get(keyword.value.id, keyword.value.id)
    try:
        return ast.literal_eval(keyword.value)
    except (ValueError, TypeError):
        message = f"`{keyword.arg}` of bot `{bot}` is not a plain value"
        raise SetupError(message, "give a number, a word, a text in quotes, or a list of numbers or texts") from None


def check(bot: str, made_by: type, values: dict[str, Any]) -> None:
    """Raises SetupError for a parameter that the class does not take, so that no game need start to find that out."""
    try:
        signature = inspect.signature(made_by)
    except ValueError:  # A compiled class may have none.
        return
    known = signature.parameters
    if not any(each.kind is each.VAR_KEYWORD for each in known.values()):
        for name in sorted(values.keys() - known.keys()):
            help = suggest(name, list(known)) if known else "give its class an `__init__` that takes it"
            raise SetupError(f"bot `{bot}` has no parameter `{name}`", help)
