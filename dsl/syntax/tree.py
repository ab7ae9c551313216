"""A parsed line, before any name in it has a meaning."""

from __future__ import annotations

from dataclasses import dataclass

from dsl.diagnostics import Span


@dataclass(frozen=True)
class Tree:
    span: Span


@dataclass(frozen=True)
class Number(Tree):
    value: int


@dataclass(frozen=True)
class Name(Tree):
    text: str
    layer: int


@dataclass(frozen=True)
class Member(Tree):
    of: Tree
    name: Name


@dataclass(frozen=True)
class Index(Tree):
    of: Tree
    position: Tree


@dataclass(frozen=True)
class Call(Tree):
    name: Name
    arguments: tuple[Tree, ...]
    player: Tree | None = None


@dataclass(frozen=True)
class List(Tree):
    items: tuple[Tree, ...]


@dataclass(frozen=True)
class Unary(Tree):
    operator: str
    operand: Tree


@dataclass(frozen=True)
class Binary(Tree):
    operator: str
    left: Tree
    right: Tree


@dataclass(frozen=True)
class Conditional(Tree):
    then: Tree
    condition: Tree
    otherwise: Tree


@dataclass(frozen=True)
class Loop(Tree):
    name: Name
    source: Tree
    condition: Tree | None
    order: Tree | None


@dataclass(frozen=True)
class Generator(Tree):
    item: Tree
    loops: tuple[Loop, ...]


@dataclass(frozen=True)
class Step(Tree):
    """A one-line step: the name of its rule in the grammar, and its parts in order."""

    verb: str
    parts: tuple[Tree | None, ...]
