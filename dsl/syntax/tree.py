"""A parsed line, before any name in it has a meaning."""

from __future__ import annotations

from dataclasses import dataclass

from dsl.diagnostics import Span
from dsl.steps import LineStep


@dataclass(eq=False, repr=False)
class _Tree:
    span: Span


@dataclass(eq=False, repr=False)
class Number(_Tree):
    value: int


@dataclass(eq=False, repr=False)
class Name(_Tree):
    text: str
    layer: int


@dataclass(eq=False, repr=False)
class Member(_Tree):
    of: Tree
    name: Name


@dataclass(eq=False, repr=False)
class Index(_Tree):
    of: Tree
    position: Tree
    column: Tree | None = None


@dataclass(eq=False, repr=False)
class Call(_Tree):
    name: Name
    arguments: tuple[Tree, ...]
    player: Tree | None = None


@dataclass(eq=False, repr=False)
class List(_Tree):
    items: tuple[Tree, ...]


@dataclass(eq=False, repr=False)
class Unary(_Tree):
    operator: str
    operand: Tree


@dataclass(eq=False, repr=False)
class Binary(_Tree):
    operator: str
    left: Tree
    right: Tree


@dataclass(eq=False, repr=False)
class Conditional(_Tree):
    then: Tree
    condition: Tree
    otherwise: Tree


@dataclass(eq=False, repr=False)
class Loop(_Tree):
    name: Name
    source: Tree
    condition: Tree | None
    order: Tree | None


@dataclass(eq=False, repr=False)
class Generator(_Tree):
    item: Tree
    loops: tuple[Loop, ...]


@dataclass(eq=False, repr=False)
class Named(_Tree):
    """`body with name as value`"""

    body: Tree
    name: Name
    value: Tree


@dataclass(eq=False, repr=False)
class Step(_Tree):
    """A one-line step. An optional part that was left out is not among its parts."""

    kind: LineStep
    parts: tuple[Tree, ...]
    facing: Name | None = None  # `face up` or `face down`


Tree = Number | Name | Member | Index | Call | List | Unary | Binary | Conditional | Generator | Named
