"""A parsed line, before any name in it has a meaning."""

from __future__ import annotations

from dataclasses import dataclass

from dsl.diagnostics import Span


@dataclass(eq=False, repr=False)
class Tree:
    span: Span


@dataclass(eq=False, repr=False)
class Number(Tree):
    value: int


@dataclass(eq=False, repr=False)
class Name(Tree):
    text: str
    layer: int


@dataclass(eq=False, repr=False)
class Member(Tree):
    of: Tree
    name: Name


@dataclass(eq=False, repr=False)
class Index(Tree):
    of: Tree
    position: Tree


@dataclass(eq=False, repr=False)
class Call(Tree):
    name: Name
    arguments: tuple[Tree, ...]
    player: Tree | None = None


@dataclass(eq=False, repr=False)
class List(Tree):
    items: tuple[Tree, ...]


@dataclass(eq=False, repr=False)
class Unary(Tree):
    operator: str
    operand: Tree


@dataclass(eq=False, repr=False)
class Binary(Tree):
    operator: str
    left: Tree
    right: Tree


@dataclass(eq=False, repr=False)
class Conditional(Tree):
    then: Tree
    condition: Tree
    otherwise: Tree


@dataclass(eq=False, repr=False)
class Loop(Tree):
    name: Name
    source: Tree
    condition: Tree | None
    order: Tree | None


@dataclass(eq=False, repr=False)
class Generator(Tree):
    item: Tree
    loops: tuple[Loop, ...]


@dataclass(eq=False, repr=False)
class Step(Tree):
    """A one-line step: the name of its rule in the grammar, and its parts in order."""

    verb: str
    parts: tuple[Tree | None, ...]
