"""Reads a kernel method's parameters and result from its annotations."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from interpreter.backends.wasm.arithmetic import FLAG, INT, INT32, INT64, LISTS, NONE, Bounds, Type
from interpreter.backends.wasm.checks import Place
from interpreter.backends.wasm.source import definition


class Annotation(NamedTuple):
    text: str
    type: Type
    bounds: Bounds


class Signature(NamedTuple):
    node: ast.FunctionDef
    parameters: dict[str, Annotation]
    result: Annotation


_ANNOTATIONS = {
    annotation.text: annotation
    for annotation in (
        Annotation("bool", INT, FLAG),
        Annotation("Seed", INT, INT64),
        *(Annotation(type.value, type, INT64) for type in (INT, Type.FLOAT, NONE)),
        *(Annotation(type.value, type, (0, INT32[1])) for type in (Type.INTS, Type.FLOATS, Type.READ_ONLY)),
    )
}


@cache
def signature(function: Callable[..., Any]) -> Signature:
    node, file = definition(function), function.__code__.co_filename
    arguments, names = node.args, [argument.arg for argument in node.args.args]
    if arguments.posonlyargs or arguments.vararg or arguments.kwonlyargs or arguments.kwarg or names[:1] != ["self"]:
        raise Place(file, node).error("must take `self`, and then only plain parameters")

    def read(written: ast.expr | None, at: ast.stmt | ast.arg, refused: tuple[Type, ...]) -> Annotation:
        found = _ANNOTATIONS.get(ast.unparse(written)) if written else None
        if found is None or found.type in refused:
            allowed = ", ".join(text for text, other in _ANNOTATIONS.items() if other.type not in refused)
            raise Place(file, at).error(f"must be annotated with one of {allowed}")
        return found

    parameters = {argument.arg: read(argument.annotation, argument, (NONE,)) for argument in arguments.args[1:]}
    return Signature(node, parameters, read(node.returns, node, LISTS))
