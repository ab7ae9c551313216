"""Finds the syntax tree of a kernel method."""

from __future__ import annotations

import ast
import threading
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

_PARSING = threading.Lock()  # In Python 3.11, two threads in `ast.parse` can make it raise SystemError.


def statements(body: list[ast.stmt]) -> Iterator[ast.AST]:
    """These statements and all that are nested in them. It is far quicker than `ast.walk`."""
    waiting: list[ast.AST] = list(body)
    for node in waiting:
        yield node
        if hasattr(node, "body") or isinstance(node, ast.Match):
            for part in ("body", "orelse", "finalbody", "handlers", "cases"):
                waiting += getattr(node, part, ())


def targets(body: list[ast.stmt]) -> Iterator[ast.expr]:
    """Whatever these statements assign to."""
    for node in statements(body):
        if isinstance(node, ast.Assign):
            yield from node.targets
        elif isinstance(node, ast.AugAssign | ast.AnnAssign | ast.For):
            yield node.target


@cache
def _definitions(loader: Any, file: str) -> dict[tuple[str, int], ast.FunctionDef]:
    # Read as package data, beside the module, since a frozen or zipped application has no file at `co_filename`.
    text = loader.get_data(str(Path(file).with_suffix(".py")))
    with _PARSING:
        module = ast.parse(text)
    functions = (node for node in statements(module.body) if isinstance(node, ast.FunctionDef))
    return {(node.name, min([node.lineno, *(d.lineno for d in node.decorator_list)])): node for node in functions}


def definition(function: Callable[..., Any]) -> ast.FunctionDef:
    """Raises OSError if the source is missing, or is not what is running."""
    module, code = function.__globals__, function.__code__
    found = _definitions(module["__loader__"], module["__file__"]) if "__file__" in module else {}
    if (code.co_name, code.co_firstlineno) not in found:
        raise OSError(f"the source of `{function.__qualname__}` is not at {code.co_filename}:{code.co_firstlineno}")
    return found[code.co_name, code.co_firstlineno]
