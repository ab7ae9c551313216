"""What a page is told once about a game: its cards, their pictures, and the types of its values."""

from __future__ import annotations

import os
import zlib
from pathlib import Path
from typing import Any

from dsl.model import expressions as x
from dsl.model import types as t
from dsl.model.constants import Constants, NotConstant
from dsl.model.rules import Face
from interpreter.play.game import Game

IMAGE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".svg": "image/svg+xml",
}
_MOST_STEPS = 500  # to work out one formula of one card


class _Printed(Constants):
    """Works out a formula that depends on nothing but the card, and so could be printed on it."""

    def __init__(self, players: int, face: Face) -> None:
        super().__init__(players)
        self.face, self.steps = face, 0
        self.this = {formula.parameters[0] for formula in face.formulas.values()}
        self.arguments: dict[x.Local, x.Constant] = {}

    def number(self, formula: x.Definition) -> int | None:
        self.steps = 0
        try:
            return self._number(formula.body)
        except (NotConstant, RecursionError):
            return None

    def value(self, expr: x.Expr) -> x.Constant:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise NotConstant(expr)
        match expr:
            case x.AttributeOf(card=x.LocalValue(local=card), attribute=attribute) if card in self.this:
                if attribute.name in self.face.data:
                    return self.face.data[attribute.name]
            case x.LocalValue(local=local) if local in self.arguments:
                return self.arguments[local]
            case x.Use(definition=definition, player=None) if expr.arguments:
                self.arguments |= dict(zip(definition.parameters, map(self.value, expr.arguments), strict=True))
                return self.value(definition.body)
            case x.Operation(operands=(first, *_)) if first.type.is_list:
                raise NotConstant(expr)
        return super().value(expr)


def cards(game: Game, players: int) -> list[dict[str, Any]]:
    """`Game.cards`, with the formulas that a card's face alone settles, and an address in place of an image's path."""
    attributes, described = game.rules.attributes, game.cards(players)
    references = [name for name, attribute in attributes.items() if attribute.type.values is game.rules.kinds]
    for number, (card, face) in enumerate(zip(described, game.compiled(players).layout.faces, strict=True)):
        printed = _Printed(players, face)
        card["printed"] = {name: printed.number(formula) for name, formula in face.formulas.items()}
        card["references"] = references
        if card["image"]:
            card["image"] = f"image/{number}?{zlib.crc32(card['image'].encode(errors='replace'))}"
    return described


def sorts(game: Game) -> dict[str, str]:
    """What each variable and definition holds, or holds a list of: a seat and a number look alike in JSON."""
    types = {name: variable.type for name, variable in game.rules.variables.items()}
    types |= {name: definition.body.type for name, definition in game.rules.definitions.items()}
    return {name: _sort(type) for name, type in types.items()}


def _sort(type: t.Type) -> str:
    return _sort(type.item) if type.item else type.sort


def image_file(name: str, folder: Path) -> Path | None:
    """The picture of that name, if it lies under the folder once links are followed."""
    if not name or "\0" in name:
        return None
    path = Path(os.path.realpath(folder / name.replace("\\", "/")))
    allowed = path.is_relative_to(os.path.realpath(folder)) and path.suffix.lower() in IMAGE_TYPES
    return path if allowed and os.path.isfile(path) else None  # noqa: PTH113 - it never raises
