"""What a page is told once about a game: its cards, their looks, and the types of its values."""

from __future__ import annotations

import zlib
from dataclasses import asdict
from typing import Any

from dsl.model import types as t
from dsl.model.faces import printed
from interpreter.looks import IMAGE_TYPES as IMAGE_TYPES
from interpreter.looks import image_file as image_file
from interpreter.looks import looks
from interpreter.looks.guide import guide, quantity
from interpreter.play.game import Game


def cards(game: Game, players: int) -> list[dict[str, Any]]:
    """`Game.cards`, with looks, the formulas that a face alone settles, and an address in place of an image's path."""
    attributes, described = game.rules.attributes, game.cards(players)
    references = [name for name, attribute in attributes.items() if attribute.type.values is game.rules.kinds]
    in_use = [(face, look) for face, look in looks(game.rules, players).items() if face.copies(players)]
    for number, (card, (face, look)) in enumerate(zip(described, in_use, strict=True)):
        card["printed"] = printed(face, players)
        card["references"] = references
        if card["image"]:
            card["image"] = f"image/{number}?{zlib.crc32(card['image'].encode(errors='replace'))}"
        card["look"] = {key: value for key, value in asdict(look).items() if key not in card or key == "name"}
    return described


def words(game: Game, players: int) -> dict[str, Any]:
    """The guide, and how the final score is worked out if that is not a row of the pad."""
    payoff = game.rules.winner.payoff
    return asdict(guide(game, players)) | {"payoff": payoff and quantity(payoff)}


def sorts(game: Game) -> dict[str, str]:
    """What each variable and definition holds, or holds a list of: a seat and a number look alike in JSON."""
    types = {name: variable.type for name, variable in game.rules.variables.items()}
    types |= {name: definition.body.type for name, definition in game.rules.definitions.items()}
    return {name: _sort(type) for name, type in types.items()}


def _sort(type: t.Type) -> str:
    return _sort(type.item) if type.item else type.sort
