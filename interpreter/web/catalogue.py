"""What a page is told once about a game: its cards, their pictures, and the types of its values."""

from __future__ import annotations

import os
import zlib
from pathlib import Path
from typing import Any

from dsl.model import expressions as x
from dsl.model import types as t
from interpreter.lowering.analysis import by_card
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


def cards(game: Game, players: int) -> list[dict[str, Any]]:
    """`Game.cards`, with the formulas that a card's face alone settles, and an address in place of an image's path."""
    layout, attributes = game.compiled(players).layout, game.rules.attributes
    printed = {}
    for name, attribute in attributes.items():
        if attribute.form == "formula":
            this = x.Local("this", attribute.span, t.CARD)
            formula = x.AttributeOf(this.span, t.NUMBER, x.LocalValue(this.span, t.CARD, this), attribute)
            printed[name] = dict(zip(layout.face_of, by_card(layout, this, formula), strict=True))
    references = [name for name, attribute in attributes.items() if attribute.type.values is game.rules.kinds]
    described = game.cards(players)
    for number, card in enumerate(described):
        card["printed"] = {name: values.get(number) for name, values in printed.items()}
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
